//! An offer by hand, from a command or the gateway, which may leave terms out and name a listing or a deal.

use serde_json::{Value, json};

use super::automatic::new_deal;
use super::deal_note_of;
use super::mandates::running_on;
use crate::chat::{Direction, Message};
use crate::error::{Error, Result};
use crate::market::{DealKey, DealRecord, Delivery, Listing, Payment, Price, Side, Step, Terms, usual_terms};
use crate::service::{Service, iso};

pub struct Bid {
    pub price: Price,
    pub days: Option<u32>,
    pub delivery: Option<Delivery>,
    pub payment: Option<Payment>,
    pub conditions: Option<Vec<String>>,
}

impl Bid {
    /// The terms on the table, with the usual ones in place of those that this names. `None` if it names them all.
    pub(super) fn terms_taken_up(&self, deal: &DealRecord) -> Option<Terms> {
        let leaves_terms_out = self.days.is_none() || self.delivery.is_none() || self.payment.is_none();
        let theirs = deal.terms().filter(|_| leaves_terms_out)?;
        let usual = usual_terms(&deal.listing);
        Some(Terms {
            days: if self.days.is_some() { usual.days } else { theirs.days },
            payment: if self.payment.is_some() { usual.payment } else { theirs.payment },
            ..theirs
        })
    }

    /// What is left out stays as we last offered it, so that naming a price concedes nothing else. Our first offer
    /// takes up their terms, but never their conditions.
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
        deal.offer(terms, self.conditions.or(ours.map(|offer| offer.conditions.to_vec())).unwrap_or_default())
    }
}

impl Service {
    /// The deal that `typed` names, by its own id or by that of a known listing.
    pub fn deal_to_offer_in(&self, typed: &str) -> Result<Option<DealRecord>> {
        match self.find_known_listing(typed)? {
            Some(listing) => self.deal_on(&listing).map(Some),
            None if self.deals()?.iter().any(|it| it.id.as_str().contains(typed.trim())) => {
                self.find_deal(typed).map(Some)
            }
            None => Ok(None),
        }
    }

    /// The deal that is being haggled over someone's listing, or else a new one that is not stored yet.
    pub fn deal_on(&self, listing: &Listing) -> Result<DealRecord> {
        if listing.owner == self.identity()?.openid {
            return Err(Error::failed(phrase!("dealing.own_listing")));
        }
        self.read(|db| {
            let open = db.deals_before_order(listing)?.into_iter().rfind(|deal| deal.state().is_haggling());
            Ok(open.unwrap_or(new_deal(db, listing, running_on(db, listing)?)))
        })
    }

    /// Takes a step in the deal as the user was shown it, which may be one from [`Service::deal_on`].
    pub fn take_shown_step(&self, deal: &DealRecord, step: Step) -> Result<(DealRecord, Message)> {
        match step {
            Step::Offer { terms, conditions, .. } if deal.key == DealKey::default() => {
                self.make_offer(&deal.listing, terms, conditions)
            }
            step => self.take_step(deal.key, step, deal.version),
        }
    }
}

impl DealRecord {
    /// The seller's payment code, while payment is due.
    pub fn code_to_pay(&self) -> Option<&str> {
        self.payment_code().filter(|_| self.is_payment_due())
    }
}

/// One of a deal's messages. Its explanation can give a limit away, so it is for the user's eyes only.
pub fn deal_move_json(message: &Message) -> Option<Value> {
    let note = deal_note_of(message)?;
    let mut shown = crate::service::Person::deal_note_json(&note);
    shown["direction"] = json!(if message.direction() == Direction::In { "in" } else { "out" });
    shown["conditions"] = json!(note.step.as_ref().map_or(&[][..], Step::conditions));
    shown["explanation"] = json!(note.why.map(|why| why.to_string()));
    shown["at"] = json!(iso(message.at));
    Some(shown)
}
