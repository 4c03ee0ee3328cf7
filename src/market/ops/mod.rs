//! The market. Only a token with the admin scope speaks for the user; any other raises their dialog.

pub mod deals;
pub mod listings;
pub mod mandates;

use crate::api::Scope;
use crate::error::{Error, Result};
use crate::market::rules::Listing;
use crate::market::{ApprovalRequest, requests};
use crate::ops::Entry;
use crate::profile::Context;
use crate::{market, text};

pub fn all() -> Vec<Entry> {
    [listings::all(), mandates::all(), deals::all()].into_iter().flatten().collect()
}

fn unknown(id: &str, field: &'static str) -> Error {
    Error::in_field(field, phrase!("trade.search_first", id = text::cut(id, 60)))
}

fn speaks_for_the_user(cx: &Context) -> bool {
    cx.caller.has_scope(Scope::Admin) && !cx.caller.automatic
}

fn ask_the_user(cx: &Context, request: &ApprovalRequest) -> Result<i64> {
    requests::request_approval(cx, request, cx.caller.label())
}

/// A change must not wait for the directory.
fn known_listing(cx: &Context, id: &str, field: &'static str) -> Result<Listing> {
    market::find_known_listing(cx, id)?.ok_or_else(|| unknown(id, field))
}
