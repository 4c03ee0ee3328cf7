//! The market. Only a token with the admin scope speaks for the user; any other raises their dialog.

mod deals;
mod listings;
mod mandates;

use crate::api::Scope;
use crate::error::{Error, Result};
use crate::gateway::method::{Call, Entry};
use crate::market::ApprovalRequest;
use crate::market::rules::Listing;
use crate::{market, text};

pub(super) fn all() -> Vec<Entry> {
    [listings::all(), mandates::all(), deals::all()].into_iter().flatten().collect()
}

impl Call<'_> {
    fn speaks_for_the_user(&self) -> bool {
        self.token.allows(Scope::Admin)
    }

    fn ask_the_user(&self, wish: &ApprovalRequest) -> Result<Option<i64>> {
        market::request_in_market(self.cx, wish, &self.token.name).map(Some)
    }

    /// A change must not wait for the directory.
    fn known_listing(&self, id: &str, field: &'static str) -> Result<Listing> {
        market::find_known_listing(self.cx, id)?.ok_or_else(|| unknown(id, field))
    }
}

fn unknown(id: &str, field: &'static str) -> Error {
    Error::in_field(field, phrase!("trade.search_first", id = text::cut(id, 60)))
}
