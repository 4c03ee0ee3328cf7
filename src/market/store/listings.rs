//! The user's own listings, those of others that searches have found, and the payment code.

use std::collections::HashSet;

use chrono::Duration;
use rusqlite::Params;
use schemars::JsonSchema;
use serde::Serialize;

use crate::api::event::Event;
use crate::error::Result;
use crate::market::rules::{Listing, ListingId};
use crate::oceanbus::OpenId;
use crate::profile::database::columns::Json;
use crate::profile::database::{Db, Pause, StateKey};

/// How long a listing that no search finds any more is remembered.
const REMEMBERED: Duration = Duration::days(30);
/// When a listing was last seen is kept only so exactly, so that a search writes little but what has changed.
const SEEN_AGAIN_AFTER: Duration = Duration::days(1);

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct OwnListing {
    #[serde(flatten)]
    pub listing: Listing,
    /// Orders hold all of it, so it is not in the directory for now.
    #[serde(rename = "sold_out")]
    pub is_sold_out: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct FoundListing {
    #[serde(flatten)]
    pub listing: Listing,
    /// Only a claim.
    pub owner_name: String,
    /// False while only its line in the directory is known, which has no description or quantity.
    #[serde(rename = "full")]
    pub is_full: bool,
}

impl Db<'_> {
    fn own_listings_where(&self, condition: &str, params: impl Params) -> Result<Vec<OwnListing>> {
        self.all(&format!("SELECT listing, is_sold_out FROM listings WHERE {condition} ORDER BY key"), params, |row| {
            Ok(OwnListing { listing: row.get::<_, Json<_>>(0)?.0, is_sold_out: row.get(1)? })
        })
    }

    /// Those that have not been taken down, oldest first.
    pub fn own_listings(&self) -> Result<Vec<OwnListing>> {
        self.own_listings_where("is_listed", [])
    }

    /// One of the user's own, sold out or not, unless it has been taken down.
    pub(in crate::market) fn listing(&self, id: &ListingId) -> Result<Option<Listing>> {
        Ok(self.own_listings_where("id = ? AND is_listed", [id.as_str()])?.pop().map(|own| own.listing))
    }

    /// One of the user's own, even if it has been taken down.
    pub(in crate::market) fn listing_ever_posted(&self, id: &ListingId) -> Result<Option<Listing>> {
        Ok(self.own_listings_where("id = ?", [id.as_str()])?.pop().map(|own| own.listing))
    }

    /// Whether the user has ever posted or found a listing.
    pub(in crate::market) fn has_listings(&self) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM listings) OR EXISTS (SELECT 1 FROM seen_listings)";
        Ok(self.value(sql, [])?.unwrap_or(false))
    }

    pub(in crate::market) fn add_listing(&self, listing: &Listing) -> Result<()> {
        self.change_listing("INSERT INTO listings (id, listing) VALUES (?, ?)", (listing.id.as_str(), Json(listing)))?;
        Ok(())
    }

    pub(in crate::market) fn unlist(&self, id: &ListingId) -> Result<()> {
        self.change_listing("UPDATE listings SET is_listed = FALSE WHERE id = ? AND is_listed", [id.as_str()])?;
        Ok(())
    }

    /// For one that never reached the directory. If it was the only change, the entry needs no update.
    pub(in crate::market) fn remove_listing(&self, id: &ListingId) -> Result<()> {
        let was_only_change =
            self.state(StateKey::ListingsVersion)? == self.state(StateKey::ListingsVersionListed)? + 1;
        self.change_listing("DELETE FROM listings WHERE id = ?", [id.as_str()])?;
        if was_only_change {
            self.set_state(StateKey::ListingsVersionListed, self.state(StateKey::ListingsVersion)?)?;
        }
        Ok(())
    }

    /// Takes the listing out of the directory entry, or puts it back. Returns whether that was a change.
    pub(in crate::market) fn set_sold_out(&self, id: &ListingId, is_sold_out: bool) -> Result<bool> {
        let sql = "UPDATE listings SET is_sold_out = ?2 WHERE id = ?1 AND is_sold_out != ?2";
        self.change_listing(sql, (id.as_str(), is_sold_out))
    }

    fn change_listing(&self, sql: &str, params: impl Params) -> Result<bool> {
        if self.run(sql, params)? == 0 {
            return Ok(false);
        }
        self.raise(StateKey::ListingsVersion)?;
        self.forget_state(StateKey::PausedUntil(Pause::Relisting))?;
        self.log(Event::ListingsChanged)?;
        Ok(true)
    }

    fn seen_where(&self, condition: &str, params: impl Params) -> Result<Vec<FoundListing>> {
        self.all(&format!("SELECT listing, owner_name, is_full FROM seen_listings WHERE {condition}"), params, |row| {
            Ok(FoundListing { listing: row.get::<_, Json<_>>(0)?.0, owner_name: row.get(1)?, is_full: row.get(2)? })
        })
    }

    /// What was in the directory at the last search.
    pub(in crate::market) fn seen_listings(&self) -> Result<Vec<FoundListing>> {
        self.seen_where("is_listed", [])
    }

    /// One for each owner that claims the id.
    pub(in crate::market) fn seen_listings_with(&self, id: &ListingId) -> Result<Vec<FoundListing>> {
        self.seen_where("id = ? AND is_listed", [id.as_str()])
    }

    /// Even if it has left the directory since.
    pub(in crate::market) fn seen_listing(&self, owner: &OpenId, id: &ListingId) -> Result<Option<FoundListing>> {
        Ok(self.seen_where("id = ? AND owner = ?", (id.as_str(), owner))?.pop())
    }

    pub(in crate::market) fn save_seen_listing(&self, found: &FoundListing) -> Result<()> {
        let sql = "INSERT INTO seen_listings (id, owner, owner_name, listing, is_full, seen_at)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE
                   SET owner_name = ?3, listing = ?4, is_full = ?5, seen_at = ?6, is_listed = TRUE
                   WHERE (owner_name, listing, is_full, is_listed) != (?3, ?4, ?5, TRUE) OR abs(seen_at - ?6) > ?7";
        let FoundListing { listing, owner_name, is_full } = found;
        let now = self.now.timestamp_millis();
        let stale = SEEN_AGAIN_AFTER.num_milliseconds();
        self.run(sql, (listing.id.as_str(), &listing.owner, owner_name, Json(listing), is_full, now, stale))?;
        Ok(())
    }

    /// For when a search of the whole directory has found only these.
    pub(in crate::market) fn retire_seen_listings(&self, found: &HashSet<(ListingId, OpenId)>) -> Result<()> {
        let sql = "SELECT id, owner FROM seen_listings WHERE is_listed";
        let listed = self.all(sql, [], |row| Ok((ListingId(row.get(0)?), row.get(1)?)))?;
        for (id, owner) in listed.iter().filter(|listing| !found.contains(listing)) {
            self.run("UPDATE seen_listings SET is_listed = FALSE WHERE id = ? AND owner = ?", (id.as_str(), owner))?;
        }
        Ok(())
    }

    /// After any search, since none is whole in a large market. A mandate may come back to a listing that it has dealt on.
    pub(in crate::market) fn prune_seen_listings(&self) -> Result<()> {
        let sql = "DELETE FROM seen_listings AS seen WHERE seen_at < ? AND NOT (is_listed AND EXISTS (
                       SELECT 1 FROM deals WHERE listing_id = seen.id AND owner = seen.owner))";
        self.run(sql, [(self.now - REMEMBERED).timestamp_millis()])?;
        Ok(())
    }

    /// Whether to ask its owner for the full listing: it is not known, and was not asked for within `pause`.
    pub(in crate::market) fn claim_describe(&self, listing: &Listing, pause: Duration) -> Result<bool> {
        let sql = "UPDATE seen_listings SET asked_at = ?1 WHERE id = ?2 AND owner = ?3 AND NOT is_full
                   AND (asked_at IS NULL OR abs(?1 - asked_at) >= ?4)";
        let now = self.now.timestamp_millis();
        Ok(self.run(sql, (now, listing.id.as_str(), &listing.owner, pause.num_milliseconds()))? > 0)
    }

    /// Whether `peer` may have another description today, which then counts.
    pub(in crate::market) fn claim_description(&self, peer: &OpenId, most_each: u32, most_in_all: u32) -> Result<bool> {
        let today = [self.now.timestamp_millis(), Duration::days(1).num_milliseconds()];
        self.run("DELETE FROM descriptions WHERE abs(at - ?) > ?", today)?;
        let sql = "INSERT INTO descriptions SELECT ?1, ?2
                   WHERE (SELECT count(*) FILTER (WHERE peer = ?1) < ?3 AND count(*) < ?4 FROM descriptions)";
        Ok(self.run(sql, (peer, self.now.timestamp_millis(), most_each, most_in_all))? > 0)
    }

    pub(in crate::market) fn payment_code(&self) -> Result<Option<String>> {
        self.value("SELECT code FROM payment_code", [])
    }

    pub(in crate::market) fn set_payment_code(&self, code: &str) -> Result<()> {
        self.run("REPLACE INTO payment_code VALUES (1, ?)", [code])?;
        self.log(Event::ListingsChanged)
    }
}
