//! Full listings, which clients ask of each other. Neither the question nor the answer is history.

use std::time::{Duration, Instant};

use super::mandates::running_on;
use super::rules::{Ending, Listing, ListingId, Side, line};
use super::store::listings::FoundListing;
use super::{browsing, choosing, wire};
use crate::api::event::Event;
use crate::error::Result;
use crate::messaging;
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::Db;

/// Each answer spends one of the day's sends, which deals need more.
const ANSWERS_A_DAY_TO_EACH: u32 = 30;
const ANSWERS_A_DAY: u32 = 300;
/// How many of those who were turned away hear that a listing is back. The others' mandates ask again by themselves.
const TOLD_AT_ONCE: u32 = 20;
/// A question waits in its owner's mailbox, so asking again soon gains nothing.
const ASK_AGAIN_AFTER: chrono::Duration = chrono::Duration::hours(6);
/// How many of a search's results a command asks about, and how long it waits for their owners.
const ASKED_AT_ONCE: usize = 10;
const PATIENCE: Duration = Duration::from_millis(2_500);
const PAUSE: Duration = Duration::from_millis(150);

/// Queues a question to the owner, unless the full listing is known or has just been asked for.
/// Returns whether it did. The answer shows in [`browsing::seen_listing`].
pub fn ask_for_listing(cx: &Context, listing: &Listing) -> Result<bool> {
    let me = &cx.identity()?.openid;
    cx.write(|db| {
        let asks = listing.owner != *me && !db.is_blocked(&listing.owner)?;
        if !asks || !db.claim_describe(listing, ASK_AGAIN_AFTER)? {
            return Ok(false);
        }
        messaging::post_aside(cx, db, &listing.owner, wire::write_describe(&listing.id))?;
        Ok(true)
    })
}

/// Fills in the first few of `found` whose owners answer within moments. Uses the network.
pub fn fetch_full_listings(cx: &Context, found: &mut [FoundListing]) -> Result<()> {
    let mut awaited = Vec::new();
    for one in found.iter_mut().take(ASKED_AT_ONCE).filter(|one| !one.is_full) {
        if ask_for_listing(cx, &one.listing)? {
            awaited.push(one);
        }
    }
    let mut started = Instant::now();
    let mut sealed = count_sealed(cx, &awaited)?;
    while !awaited.is_empty() && started.elapsed() < PATIENCE {
        // The lines are an answer already, so trouble here only ends the wait.
        if let Err(error) = messaging::exchange_mail(cx) {
            tracing::warn!(%error, "cannot fetch the details of listings");
            break;
        }
        // An owner whose card has just come is there, and answers as soon as it has ours.
        let now_sealed = count_sealed(cx, &awaited)?;
        if now_sealed > sealed {
            started = Instant::now();
        }
        for one in &mut awaited {
            if let Some(seen) = browsing::seen_listing(cx, &one.listing.owner, &one.listing.id)? {
                **one = seen;
            }
        }
        awaited.retain(|one| !one.is_full);
        sealed = count_sealed(cx, &awaited)?;
        if !awaited.is_empty() {
            std::thread::sleep(PAUSE);
        }
    }
    Ok(())
}

fn count_sealed(cx: &Context, awaited: &[&mut FoundListing]) -> Result<usize> {
    let mut count = 0;
    for one in awaited {
        count += usize::from(messaging::encryption::security(cx, &one.listing.owner)?.is_encrypted());
    }
    Ok(count)
}

/// Answers `describe`.
pub fn describe_listing(cx: &Context, db: &Db, to: &OpenId, id: &ListingId) -> Result<()> {
    let Some(listing) = db.listing(id)? else { return Ok(()) };
    if db.is_blocked(to)? || !db.claim_description(to, ANSWERS_A_DAY_TO_EACH, ANSWERS_A_DAY)? {
        return Ok(());
    }
    messaging::post_aside(cx, db, to, wire::write_listing(&listing))
}

/// Sends the listing, unasked, to those who were last told that it was sold out.
pub fn tell_those_turned_away(cx: &Context, db: &Db, listing: &Listing) -> Result<()> {
    for deal in db.last_failed_deals(listing, TOLD_AT_ONCE)? {
        if deal.ending() == Some((Side::Me, Some(Ending::SoldOut))) {
            describe_listing(cx, db, &deal.peer, &listing.id)?;
        }
    }
    Ok(())
}

/// Takes in `listing`, if it is from its owner and is what their line in the directory promised.
pub fn take_in_listing(cx: &Context, db: &Db, from: &OpenId, listing: &Listing) -> Result<()> {
    if let Some(mandate) = running_on(db, listing)?.filter(|it| listing.owner == *from && !it.is_on_my_listing) {
        choosing::return_to_listing(cx, db, &mandate, listing)?;
    }
    let stands_for_it =
        |seen: &FoundListing| !seen.is_full && listing.owner == *from && line::agrees(&seen.listing, listing);
    let Some(seen) = db.seen_listing(from, &listing.id)?.filter(stands_for_it) else { return Ok(()) };
    db.save_seen_listing(&FoundListing { listing: listing.clone(), is_full: true, ..seen })?;
    db.log(Event::ListingsChanged)
}
