//! The market. An agent raises the user's dialog for every commitment, unless it has the grant.

pub mod deals;
pub mod listings;
pub mod mandates;

use crate::error::{Error, Result};
use crate::market::rules::Listing;
use crate::ops::Entry;
use crate::profile::Context;
use crate::{market, text};

pub fn all() -> Vec<Entry> {
    [listings::all(), mandates::all(), deals::all()].into_iter().flatten().collect()
}

fn unknown(id: &str, field: &'static str) -> Error {
    Error::in_field(field, phrase!("trade.search_first", id = text::cut(id, 60)))
}

/// A change must not wait for the directory.
fn known_listing(cx: &Context, id: &str, field: &'static str) -> Result<Listing> {
    market::find_known_listing(cx, id)?.ok_or_else(|| unknown(id, field))
}
