//! Bringing our entry up to date with the market's listings. They change in the database first, and the directory
//! follows as soon as it can be reached.

use std::time::Duration;

use super::inquiry::Inquiry;
use super::listing;
use super::listing::{LOCK, list};
use crate::api::event::Event;
use crate::error::{Error, ErrorCode, Result};
use crate::oceanbus::block_on;
use crate::oceanbus::directory::{Request, code};
use crate::profile::Context;
use crate::profile::database::{Pause, StateKey};

const AFTER_SILENCE: Duration = Duration::from_mins(1);
const AFTER_A_REFUSAL: Duration = Duration::from_hours(24);

/// Uses the network. An error of the kind `Unavailable` is passing: the update is tried again by itself.
pub fn relist(cx: &Context) -> Result<()> {
    let _only_one = cx.lock(LOCK)?;
    // A running client may have been quicker.
    if !is_entry_behind(cx)? {
        return Ok(());
    }
    block_on(async { send_entry(cx, &mut Inquiry::open(cx).await?).await })
}

/// Whether the directory lacks a change to the user's listings.
pub fn is_entry_behind(cx: &Context) -> Result<bool> {
    cx.read(|db| Ok(db.state(StateKey::ListingsVersion)? != db.state(StateKey::ListingsVersionListed)?))
}

pub fn is_relisting_due(cx: &Context) -> Result<bool> {
    Ok(is_entry_behind(cx)? && cx.read(|db| db.pause_left(Pause::Relisting))?.is_none())
}

pub async fn relist_if_due(cx: &Context) -> Result<()> {
    if !is_relisting_due(cx)? {
        return Ok(());
    }
    let Some(_only_one) = cx.lock_if_free(LOCK)? else { return Ok(()) };
    let mut inquiry = Inquiry::open(cx).await?;
    // Set first, since a command stops waiting for a silent directory.
    cx.write(|db| db.pause(Pause::Relisting, AFTER_SILENCE))?;
    match send_entry(cx, &mut inquiry).await {
        Err(error) if error.code != ErrorCode::Unavailable => cx.write(|db| {
            db.pause(Pause::Relisting, AFTER_A_REFUSAL)?;
            db.warn(not_updated(&error))
        }),
        outcome => outcome,
    }
}

async fn send_entry(cx: &Context, inquiry: &mut Inquiry<'_>) -> Result<()> {
    // Read before the listings, so that a change in between is sent again.
    let version = cx.read(|db| db.state(StateKey::ListingsVersion))?;
    let key = listing::signing_key(cx)?;
    let answer = match listing::entry_with(cx, listing::listing(cx)?.as_ref())? {
        Some(entry) => list(inquiry, &entry, &key).await?,
        None => inquiry.ask(Request::Deregister(&cx.identity()?.openid, &key)).await?,
    };
    if answer.code != code::NO_ENTRY {
        listing::entry_accepted(cx, answer)?;
    }
    cx.write(|db| {
        db.stamp(StateKey::HeartbeatAt)?;
        db.set_state(StateKey::ListingsVersionListed, version)?;
        db.log(Event::ListingsChanged)
    })
}

/// Says that a change is saved, and why the directory does not have it yet.
pub fn not_updated(cause: &Error) -> String {
    tr!("listings.not_updated", cause = cause)
}
