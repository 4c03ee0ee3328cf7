//! The demo's seller. The haggling is a real mandate's, and the script only takes the steps that a person would.

use super::Actor;
use crate::error::Result;
use crate::market;
use crate::market::rules::{Currency, DealAction, Delivery, Limits, ListingKind, MandateInput, Need, Price};
use crate::market::{NewListing, deal_key_of};
use crate::messaging::model::Message;
use crate::threads::Route;

const LISTED_CENTS: u64 = 90_000;
const LEAST_CENTS: u64 = 68_000;

impl Actor {
    pub(super) fn post_listing(&self) -> Result<()> {
        let listing = market::draft_listing(
            &self.cx,
            NewListing {
                kind: ListingKind::Offer,
                title: tr!("demo.seller.title"),
                description: tr!("demo.seller.description"),
                price: Price::from_cents(LISTED_CENTS)?.into(),
                currency: Currency::default(),
                delivery: vec![Delivery::Mail],
                region: None,
                quantity: None,
                conditions: Vec::new(),
            },
        )?;
        market::post_listing(&self.cx, &listing)?;
        market::set_payment_code(&self.cx, &tr!("demo.seller.code"))?;
        let limits = Limits { price: Some(Price::from_cents(LEAST_CENTS)?), ..Limits::default() };
        let mandate = market::draft_mandate(&self.cx, &[listing], MandateInput { limits, ..MandateInput::default() })?;
        market::start_mandate(&self.cx, &mandate)?;
        Ok(())
    }

    /// Takes each step that the deal waits for. A script cannot judge a condition, so it declines one.
    pub(super) fn serve(&self, message: &Message) -> Result<()> {
        let Some(key) = deal_key_of(message) else { return Ok(()) };
        let mut deal = market::deal(&self.cx, key)?;
        while let Some(Need::Step(due)) = deal.need() {
            self.show_typing()?;
            let action = if due == DealAction::Accept { DealAction::Decline } else { due };
            if action == DealAction::Decline {
                self.say(key!("demo.seller.no_conditions"), Route::OutsideThreads)?;
            }
            deal = market::take_step(&self.cx, key, deal.step(action)?, deal.version)?.0;
        }
        Ok(())
    }
}
