//! A mandate on other people's listings, which closes one deal however many it opens.

use chrono::Duration;

use super::automatic::{Next, new_deal, save_opened};
use super::recording::has_had_enough_deals;
use super::rules::{DealKey, DealRecord, DealState, Ending, Listing, MandateRecord, MandateState, Side};
use super::{automatic, mandates};
use crate::error::Result;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::time::Time;

/// How long the seller of a better listing may take to answer again before the lesser ones go on.
const HEAD_START: Duration = Duration::minutes(5);
/// How long to wait before asking again for a listing that was sold out, the first time and each time after.
const PAUSES: [Duration; 4] = [Duration::minutes(15), Duration::hours(1), Duration::hours(4), Duration::hours(12)];
const LONGEST_PAUSE: Duration = Duration::days(1);

/// Keeps a mandate on other people's listings to one purchase: it haggles with all until one agrees, then leaves
/// the others, and goes back to them if that one falls through.
pub fn pursue(cx: &Context, db: &Db, mandate: &MandateRecord) -> Result<()> {
    let deals = db.deals_under(&mandate.id)?;
    open_what_is_due(cx, db, mandate)?;
    // The second pass leaves those that were answered before another was accepted.
    for deal in deals.iter().chain(&deals) {
        automatic::advance(cx, db, deal.key)?;
    }

    let deals = db.deals_under(&mandate.id)?;
    let has_bought = deals.iter().any(|deal| deal.state().holds_stock() && deal.state() != DealState::Ordered);
    let next_tries = mandate.subjects.iter().filter_map(|listing| next_try(&deals, listing, db.now));
    // One that is due and yet not open is held up: its owner is blocked, or has had enough deals for today.
    let retry_at = next_tries.map(|at| if at > db.now { at } else { db.now + PAUSES[0] }).min();
    let retry_at = if chosen(&deals).is_none() { retry_at } else { None };
    if has_bought || (retry_at.is_none() && deals.iter().all(|deal| deal.state().has_ended())) {
        mandates::stop_mandate(cx, db, mandate.clone(), MandateState::Finished)
    } else {
        db.save_mandate(&MandateRecord { retry_at, ..mandate.clone() })
    }
}

/// The server has refused a step, so what the mandate took for its purchase may be none.
pub fn pursue_again(cx: &Context, db: &Db, mandate: MandateRecord) -> Result<()> {
    if mandate.state_at(db.now) == MandateState::Running { pursue(cx, db, &mandate) } else { Ok(()) }
}

/// The owner's client says that the listing can be had again.
pub fn return_to_listing(cx: &Context, db: &Db, mandate: &MandateRecord, listing: &Listing) -> Result<()> {
    let deals = db.deals_under(&mandate.id)?;
    let last = deals.iter().rfind(|deal| is_on(deal, listing));
    let is_due = last.is_some_and(was_sold_out) && chosen(&deals).is_none();
    // As the user was shown it, since the opening offer takes up its conditions.
    let Some(shown) = mandate.rank(listing).filter(|_| is_due).map(|at| &mandate.subjects[at]) else { return Ok(()) };
    open_by_mandate(cx, db, mandate, shown)?;
    pursue(cx, db, mandate)
}

fn open_what_is_due(cx: &Context, db: &Db, mandate: &MandateRecord) -> Result<()> {
    let deals = db.deals_under(&mandate.id)?;
    if chosen(&deals).is_some() {
        return Ok(());
    }
    for listing in &mandate.subjects {
        if next_try(&deals, listing, db.now).is_some_and(|at| at <= db.now) {
            open_by_mandate(cx, db, mandate, listing)?;
        }
    }
    Ok(())
}

fn open_by_mandate(cx: &Context, db: &Db, mandate: &MandateRecord, listing: &Listing) -> Result<()> {
    // Their client would turn the deal away without an answer.
    if has_had_enough_deals(db, &listing.owner)? {
        return Ok(());
    }
    let mut deal = new_deal(db, listing, Some(mandate.clone()));
    if let Next::Take(automatic) = automatic::next_step(cx, db, &deal)? {
        save_opened(db, &mut deal)?;
        automatic::post_automatic(cx, db, &deal, automatic)?;
    }
    Ok(())
}

fn is_on(deal: &DealRecord, listing: &Listing) -> bool {
    deal.listing.id == listing.id && deal.listing.owner == listing.owner
}

fn was_sold_out(deal: &DealRecord) -> bool {
    deal.ending() == Some((Side::Peer, Some(Ending::SoldOut)))
}

fn has_lapsed(deal: &DealRecord) -> bool {
    deal.ending() == Some((Side::Peer, Some(Ending::Lapsed)))
}

/// When to open a deal on the listing. `None` while one is alive, or once one has ended for good.
fn next_try(deals: &[DealRecord], listing: &Listing, now: Time) -> Option<Time> {
    let deals: Vec<_> = deals.iter().filter(|deal| is_on(deal, listing)).collect();
    let Some(last) = deals.last() else { return Some(now) };
    let pause = if last.ending() == Some((Side::Me, Some(Ending::BoughtElsewhere))) {
        return Some(now);
    } else if was_sold_out(last) {
        let in_a_row = deals.iter().rev().take_while(|deal| was_sold_out(deal)).count();
        PAUSES.get(in_a_row - 1).copied().unwrap_or(LONGEST_PAUSE)
    } else if has_lapsed(last) && deals.iter().filter(|deal| has_lapsed(deal)).count() == 1 {
        // Only once, or a user who is away would hold the seller's stock day after day.
        PAUSES[0]
    } else {
        return None;
    };
    // A deal that opened in the future did so under a wrong clock, and is no reason to wait.
    let ended_at = last.moves().last().map_or(now, |it| it.at).max(last.opened_at);
    Some(if ended_at > now + LONGEST_PAUSE { now } else { ended_at + pause })
}

/// The one among a mandate's deals that it buys.
pub fn chosen(deals: &[DealRecord]) -> Option<DealKey> {
    let ordered = deals.iter().find(|deal| deal.state().holds_stock());
    ordered.or_else(|| deals.iter().find(|deal| deal.state() == DealState::Agreed)).map(|deal| deal.key)
}

/// Until when their offer waits, because a seller whom the user likes better is answering too.
pub fn held_until(db: &Db, deal: &DealRecord) -> Result<Option<Time>> {
    let is_answerable = deal.is_my_turn() && deal.state() == DealState::Negotiating;
    let Some(mandate) = deal.running_mandate(db.now).filter(|it| is_answerable && it.subjects.len() > 1) else {
        return Ok(None);
    };
    let mut better = db.deals_under(&mandate.id)?;
    better.retain(|it| it.state() == DealState::Negotiating && mandate.rank(&it.listing) < mandate.rank(&deal.listing));
    let until = better.iter().filter_map(|it| it.last_offer(Side::Peer)).map(|offer| offer.at + HEAD_START).max();
    Ok(until.filter(|until| is_ahead(*until, HEAD_START * 2, db.now)))
}

/// Whether a wait is still to end. One that seems longer than any can be was set under a wrong clock.
fn is_ahead(end: Time, longest: Duration, now: Time) -> bool {
    now < end && end <= now + longest
}

/// The running mandates in which an offer or a listing has waited long enough.
pub fn done_waiting(db: &Db) -> Result<Vec<MandateRecord>> {
    let mut found = Vec::new();
    for mandate in db.running_mandates()?.into_iter().filter(|it| !it.has_expired(db.now)) {
        let deals = if mandate.subjects.len() > 1 { db.deals_under(&mandate.id)? } else { Vec::new() };
        let mut holds = deals.iter().filter_map(|deal| deal.held_until);
        let is_retry_due = mandate.retry_at.is_some_and(|at| !is_ahead(at, LONGEST_PAUSE * 2, db.now));
        if is_retry_due || holds.any(|until| !is_ahead(until, HEAD_START * 2, db.now)) {
            found.push(mandate);
        }
    }
    Ok(found)
}
