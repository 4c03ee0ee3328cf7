//! `ocean-deal/v1`. A message that is wrong is still a deal message, so that it can be shown with the reason.

mod fault;
mod hard_conditions;
mod ids;
mod listing;
mod price;
mod range;
mod step;
mod terms;
#[cfg(test)]
mod tests;

pub use fault::Fault;
pub use hard_conditions::{BETWEEN_CONDITIONS, hard_conditions};
pub use ids::{DealId, ListingId, MandateId};
pub use listing::{Listing, ListingKind};
pub use price::{Currency, Price};
pub use range::PriceRange;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
pub use step::{DealAction, Ending, Step, tidy_conditions};
pub use terms::{Delivery, MAX_DAYS, Payment, Terms};

use crate::messaging::model::content;

pub const PROTOCOL: &str = "ocean-deal/v1";

#[derive(Debug, Clone, PartialEq)]
pub enum DealMessage {
    Move(DealMove),
    /// Asks the owner for the full listing.
    Describe(ListingId),
    Listing(Box<Listing>),
    Malformed {
        deal_id: Option<DealId>,
        listing_id: Option<ListingId>,
        action: Option<DealAction>,
        fault: Fault,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct DealMove {
    pub deal_id: DealId,
    pub listing_id: ListingId,
    /// Without one, it is the listing's.
    pub currency: Option<Currency>,
    pub step: Step,
}

impl DealMove {
    pub fn write(&self) -> String {
        let mut structured = json!({ "action": self.step.action(), "deal_id": self.deal_id,
                                     "listing_id": self.listing_id, "currency": self.currency });
        if let (Some(fields), Value::Object(details)) = (structured.as_object_mut(), json!(self.step)) {
            fields.extend(details);
            fields.retain(|_, value| !value.is_null() && *value != json!([]));
        }
        content::write_protocol(PROTOCOL, &structured)
    }
}

pub fn write_describe(listing: &ListingId) -> String {
    content::write_protocol(PROTOCOL, &json!({ "action": "describe", "listing_id": listing }))
}

pub fn write_listing(listing: &Listing) -> String {
    content::write_protocol(PROTOCOL, &json!({ "action": "listing", "listing_id": listing.id, "listing": listing }))
}

impl DealMessage {
    pub fn in_content(raw: &str) -> Option<Self> {
        Some(Self::read(&content::structured(raw, PROTOCOL)?))
    }

    pub fn read(structured: &Value) -> Self {
        let deal_id = structured["deal_id"].as_str().and_then(DealId::parse);
        let listing_id = structured["listing_id"].as_str().and_then(ListingId::parse);
        let listed = || listing_id.clone().ok_or(Fault::field("listing_id"));
        let message = match structured["action"].as_str() {
            Some("describe") => listed().map(Self::Describe),
            Some("listing") => Listing::read(&structured["listing"]).map(|listing| Self::Listing(Box::new(listing))),
            _ => Step::read(structured).and_then(|step| {
                let deal_id = deal_id.clone().ok_or(Fault::field("deal_id"))?;
                Ok(Self::Move(DealMove { deal_id, listing_id: listed()?, currency: currency(structured)?, step }))
            }),
        };
        let action = field(structured, "action").ok();
        message.unwrap_or_else(|fault| Self::Malformed { deal_id, listing_id, action, fault })
    }
}

/// We write it beside the terms. One that is named inside them must not be overlooked.
fn currency(structured: &Value) -> Result<Option<Currency>, Fault> {
    let named = |within| field::<Option<Currency>>(within, "currency").or(Err(Fault::NotACurrency));
    match (named(structured)?, named(&structured["terms"])?) {
        (Some(expected), Some(found)) if found != expected => Err(Fault::OtherCurrency { found, expected }),
        (beside, inside) => Ok(beside.or(inside)),
    }
}

fn field<T: DeserializeOwned>(object: &Value, name: &str) -> Result<T, Fault> {
    T::deserialize(&object[name]).map_err(|_| Fault::field(name))
}

/// The first of each, in their order. For the few values of an enum.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}
