//! Bringing our entry up to date with the market's listings. They change in the database first, and the directory
//! follows as soon as it can be reached.

use std::time::Duration;

use serde_json::json;

use super::listing::{LOCK, list};
use crate::chat::{Event, event};
use crate::error::{Error, ErrorCode, Result};
use crate::service::Service;
use crate::service::network::{Inquiry, block_on};
use crate::store::{Fact, Pause};
use crate::wire::directory::{Request, code};

const AFTER_SILENCE: Duration = Duration::from_mins(1);
const AFTER_A_REFUSAL: Duration = Duration::from_hours(24);

impl Service {
    /// Uses the network. An error of the kind `Unavailable` is passing: the update is tried again by itself.
    pub(in crate::service) fn relist(&self) -> Result<()> {
        let _only_one = self.lock(LOCK)?;
        // A running client may have been quicker.
        if !self.is_entry_behind()? {
            return Ok(());
        }
        block_on(async { self.send_entry(&mut Inquiry::open(self).await?).await })
    }

    /// Whether the directory lacks a change to the user's listings.
    pub fn is_entry_behind(&self) -> Result<bool> {
        self.read(|db| Ok(db.fact(Fact::ListingsVersion)? != db.fact(Fact::ListingsVersionListed)?))
    }

    pub(super) fn is_relisting_due(&self) -> Result<bool> {
        Ok(self.is_entry_behind()? && self.read(|db| db.pause_left(Pause::Relisting))?.is_none())
    }

    pub(super) async fn relist_if_due(&self) -> Result<()> {
        if !self.is_relisting_due()? {
            return Ok(());
        }
        let Some(_only_one) = self.lock_if_free(LOCK)? else { return Ok(()) };
        let mut inquiry = Inquiry::open(self).await?;
        // Set first, since a command stops waiting for a silent directory.
        self.write(|db| db.pause(Pause::Relisting, AFTER_SILENCE))?;
        match self.send_entry(&mut inquiry).await {
            Err(error) if error.code != ErrorCode::Unavailable => self.write(|db| {
                db.pause(Pause::Relisting, AFTER_A_REFUSAL)?;
                db.log(Event::new(event::WARNED).with(json!({ "text": not_updated(&error) })))
            }),
            outcome => outcome,
        }
    }

    async fn send_entry(&self, inquiry: &mut Inquiry<'_>) -> Result<()> {
        // Read before the listings, so that a change in between is sent again.
        let version = self.read(|db| db.fact(Fact::ListingsVersion))?;
        let key = self.signing_key()?;
        let answer = match self.entry_with(self.listing()?.as_ref())? {
            Some(entry) => list(inquiry, &entry, &key).await?,
            None => inquiry.ask(Request::Deregister(&self.identity()?.openid, &key)).await?,
        };
        if answer.code != code::NO_ENTRY {
            self.entry_accepted(answer)?;
        }
        self.write(|db| {
            db.stamp(Fact::HeartbeatAt)?;
            db.set_fact(Fact::ListingsVersionListed, version)?;
            db.log(Event::new(event::LISTINGS_CHANGED))
        })
    }
}

/// Says that a change is saved, and why the directory does not have it yet.
pub(in crate::service) fn not_updated(cause: &Error) -> String {
    tr!("listings.not_updated", cause = cause)
}
