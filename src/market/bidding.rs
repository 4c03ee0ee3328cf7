//! An offer by hand, from a command or the gateway, which may leave terms out and name a listing or a deal.

use super::automatic::new_deal;
use super::mandates::running_on;
use super::rules::{DealKey, DealRecord, Delivery, Listing, Payment, Price, Side, Step, Terms, usual_terms};
use super::wire::tidy_conditions;
use super::{browsing, deals, orders};
use crate::error::{Error, Result};
use crate::messaging::model::Message;
use crate::profile::Context;

pub struct Bid {
    pub price: Price,
    pub days: Option<u32>,
    pub delivery: Option<Delivery>,
    pub payment: Option<Payment>,
    pub conditions: Option<Vec<String>>,
}

impl Bid {
    /// The terms on the table, with the usual ones in place of those that this names. `None` if it names them all.
    pub fn terms_taken_up(&self, deal: &DealRecord) -> Option<Terms> {
        let leaves_terms_out = self.days.is_none() || self.delivery.is_none() || self.payment.is_none();
        if !leaves_terms_out {
            return None;
        }
        let theirs = deal.terms()?;
        let usual = usual_terms(&deal.listing);
        Some(Terms {
            days: if self.days.is_some() { usual.days } else { theirs.days },
            payment: if self.payment.is_some() { usual.payment } else { theirs.payment },
            ..theirs
        })
    }

    /// What is left out stays as we last offered it, so that naming a price concedes nothing else. Our first offer
    /// takes up their terms, but never their conditions. Our hard conditions go only when an empty list is given.
    pub fn step_in(self, deal: &DealRecord) -> Step {
        let ours = deal.last_offer(Side::Me);
        let table =
            ours.as_ref().map(|offer| offer.terms).or(deal.terms()).unwrap_or_else(|| usual_terms(&deal.listing));
        let terms = Terms {
            price: self.price,
            days: self.days.unwrap_or(table.days),
            delivery: self.delivery.unwrap_or(table.delivery),
            payment: self.payment.unwrap_or(table.payment),
        };
        let conditions = match (self.conditions.map(tidy_conditions), ours) {
            (Some(given), _) if given.is_empty() => given,
            (Some(given), _) => deal.with_hard(&given),
            (None, ours) => deal.with_hard(ours.map_or(&[], |offer| offer.conditions)),
        };
        deal.offer(terms, conditions)
    }
}

/// The deal that `typed` names, by its own id or by that of a known listing.
pub fn deal_to_offer_in(cx: &Context, typed: &str) -> Result<Option<DealRecord>> {
    match browsing::find_known_listing(cx, typed)? {
        Some(listing) => deal_on(cx, &listing).map(Some),
        None => deals::deal_called(cx, typed),
    }
}

/// The deal that is being haggled over someone's listing, or else a new one that is not stored yet.
pub fn deal_on(cx: &Context, listing: &Listing) -> Result<DealRecord> {
    if listing.owner == cx.identity()?.openid {
        return Err(Error::failed(phrase!("dealing.own_listing")));
    }
    cx.read(|db| {
        let open = db.deals_before_order(listing)?.into_iter().rfind(|deal| deal.state().is_haggling());
        Ok(open.unwrap_or(new_deal(db, listing, running_on(db, listing)?)))
    })
}

/// Takes a step in the deal as the user was shown it, which may be one from [`deal_on`].
pub fn take_shown_step(cx: &Context, deal: &DealRecord, step: Step) -> Result<(DealRecord, Message)> {
    match step {
        Step::Offer { terms, conditions, .. } if deal.key == DealKey::default() => {
            orders::make_offer(cx, &deal.listing, terms, conditions)
        }
        step => orders::take_step(cx, deal.key, step, deal.version),
    }
}

impl DealRecord {
    /// The seller's payment code, while payment is due.
    pub fn code_to_pay(&self) -> Option<&str> {
        if self.is_payment_due() { self.payment_code() } else { None }
    }
}
