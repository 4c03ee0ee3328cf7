//! The demo's seller. The haggling is a real mandate's, and the script only takes the steps that a person would.

use super::Actor;
use crate::service::deal_key_of;

use crate::chat::Message;
use crate::error::Result;
use crate::market::{Currency, DealAction, Delivery, Limits, ListingKind, Need, Price, Wishes};
use crate::service::{NewListing, Route};

const LISTED_CENTS: u64 = 90_000;
const LEAST_CENTS: u64 = 68_000;

impl Actor {
    pub(super) fn set_up_stall(&self) -> Result<()> {
        let listing = self.service.draft_listing(NewListing {
            kind: ListingKind::Offer,
            title: tr!("demo.seller.title"),
            description: tr!("demo.seller.description"),
            price: Price::from_cents(LISTED_CENTS)?,
            currency: Currency::default(),
            delivery: vec![Delivery::Mail],
            region: None,
            quantity: None,
        })?;
        self.service.post_listing(&listing)?;
        self.service.set_payment_code(&tr!("demo.seller.code"))?;
        let limits = Limits { price: Some(Price::from_cents(LEAST_CENTS)?), ..Limits::default() };
        let mandate = self.service.draft_mandate(&[listing], Wishes { limits, ..Wishes::default() })?;
        self.service.start_mandate(&mandate)?;
        Ok(())
    }

    /// Takes each step that the deal waits for. A script cannot judge a condition, so it declines one.
    pub(super) fn serve(&self, message: &Message) -> Result<()> {
        let Some(key) = deal_key_of(message) else { return Ok(()) };
        let mut deal = self.service.deal(key)?;
        while let Some(Need::Step(due)) = deal.need() {
            self.take_a_moment()?;
            let action = if due == DealAction::Accept { DealAction::Decline } else { due };
            if action == DealAction::Decline {
                self.say(key!("demo.seller.no_conditions"), Route::OutsideThreads)?;
            }
            deal = self.service.take_step(key, deal.step(action)?, deal.version)?.0;
        }
        Ok(())
    }
}
