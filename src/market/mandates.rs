//! Starting, changing and stopping mandates.

use chrono::Duration;

use super::drafting::{MandateDraft, check_still_stands};
use super::listings::{completed, quoted};
use super::rules::{DealRecord, Listing, MandateId, MandateRecord, MandateState};
use super::shown::forget_shown_draft;
use super::views::public_mandate_view;
use super::{automatic, choosing, stock};
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::ops::Right;
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};

/// A client that is running notices a deadline well within this.
const NOTICED_WITHIN: Duration = Duration::minutes(1);

/// Starts or changes a mandate that the user has confirmed, and queues its first moves.
pub fn start_mandate(cx: &Context, draft: &MandateDraft) -> Result<MandateRecord> {
    Right::Admin.require(cx, "market mandate")?;
    cx.write(|db| {
        stop_expired_mandates(cx, db)?;
        check_still_stands(db, draft)?;
        rule_out_resuming(db, &draft.listings)?;
        forget_shown_draft(db, &draft.listings)?;
        if db.running_mandates()?.is_empty() {
            db.stamp(StateKey::MarketReportedAt)?;
        }
        let mut started_at = db.now;
        for old in draft.replaces.iter().filter_map(|id| db.mandate(id).transpose()) {
            let old = old?;
            if old.id == draft.mandate.id {
                started_at = old.started_at;
                withdraw_unsent_moves(cx, db, &old.id)?;
            } else {
                stop_mandate(cx, db, old, MandateState::Revoked)?;
            }
        }
        let record = MandateRecord {
            mandate: draft.mandate.clone(),
            subjects: draft.listings.clone(),
            state: MandateState::Running,
            started_at,
            retry_at: None,
            may_resume: false,
        };
        db.save_mandate(&record)?;
        let event = if draft.replaces.is_empty() { Event::MandateStarted } else { Event::MandateChanged };
        db.log(event(public_mandate_view(&record)))?;
        take_over_deals(cx, db, &record)?;
        Ok(db.mandate(&record.id)?.unwrap_or(record))
    })
}

/// Stops it at once, and takes back the moves that it has not sent yet. Its deals become the user's.
pub fn revoke_mandate(cx: &Context, id: &MandateId) -> Result<MandateRecord> {
    cx.write(|db| {
        let record = db.mandate(id)?.ok_or_else(|| unknown(id.as_str()))?;
        // One that only seems to have expired can be revoked too, so that it does not come back with the clock.
        if record.state != MandateState::Running && !record.may_resume {
            return Err(Error::failed(phrase!("mandating.has_stopped", id = id, state = record.state.label())));
        }
        stop_mandate(cx, db, MandateRecord { may_resume: false, ..record.clone() }, MandateState::Revoked)?;
        Ok(MandateRecord { state: MandateState::Revoked, ..record })
    })
}

/// Those that run first, then the latest.
pub fn mandates(cx: &Context) -> Result<Vec<MandateRecord>> {
    Ok(some_mandates(cx, 0, usize::MAX)?.0)
}

/// Part of [`mandates`], and how many there are in all.
pub fn some_mandates(cx: &Context, skipped: usize, most: usize) -> Result<(Vec<MandateRecord>, usize)> {
    cx.read(|db| {
        let as_of_now = |record: MandateRecord| MandateRecord { state: record.state_at(db.now), ..record };
        Ok((db.some_mandates(skipped, most)?.into_iter().map(as_of_now).collect(), db.count_mandates()?))
    })
}

/// The mandate with this id, or the one that runs on the listing with this id.
pub fn find_mandate(cx: &Context, id: &str) -> Result<MandateRecord> {
    let mut found = mandates(cx)?;
    let id = &completed(id, found.iter().map(|it| it.id.as_str())).to_owned();
    let runs_on = |it: &MandateRecord| it.listings.iter().any(|listing| listing.as_str() == id);
    found.retain(|it| it.id.as_str() == id || (it.state == MandateState::Running && runs_on(it)));
    if found.len() == 1 { Ok(found.remove(0)) } else { Err(unknown(id)) }
}

pub fn stop_expired_mandates(cx: &Context, db: &Db) -> Result<()> {
    for record in db.running_mandates()?.into_iter().filter(|it| it.has_expired(db.now)) {
        let may_resume = record.has_expired(db.now - NOTICED_WITHIN);
        stop_mandate(cx, db, MandateRecord { may_resume, ..record }, MandateState::Expired)?;
    }
    Ok(())
}

/// Starts again the mandates that a jump of the clock made expire, now that it has come back.
pub fn resume_mandates(cx: &Context, db: &Db) -> Result<()> {
    for record in db.mandates_expired_early()? {
        let record = MandateRecord { state: MandateState::Running, may_resume: false, ..record };
        db.save_mandate(&record)?;
        db.log(Event::MandateStarted(public_mandate_view(&record)))?;
        let text = tr!("mandating.resumed", title = record.titles(), id = record.id);
        db.warn(text)?;
        take_over_deals(cx, db, &record)?;
        if record.is_on_my_listing
            && let Some(listing) = record.subjects.first()
        {
            stock::settle_listing(cx, db, listing)?;
        }
    }
    Ok(())
}

pub fn stop_mandate(cx: &Context, db: &Db, record: MandateRecord, state: MandateState) -> Result<()> {
    let record = MandateRecord { state, ..record };
    db.save_mandate(&record)?;
    db.log(Event::MandateStopped(public_mandate_view(&record)))?;
    for held in db.deals_under(&record.id)?.into_iter().filter(|deal| deal.held_until.is_some()) {
        db.save_deal(&mut DealRecord { held_until: None, ..held })?;
    }
    if state == MandateState::Finished { Ok(()) } else { withdraw_unsent_moves(cx, db, &record.id) }
}

fn withdraw_unsent_moves(cx: &Context, db: &Db, id: &MandateId) -> Result<()> {
    let unsent = db.unsent_moves_of(id)?;
    for message in &unsent {
        db.remove_message(message.position)?;
        db.log(Event::MessageDiscarded.about(message.peer()?, Some(message.position)))?;
    }
    for message in &unsent {
        automatic::revise_deal(cx, db, message)?;
    }
    Ok(())
}

fn take_over_deals(cx: &Context, db: &Db, record: &MandateRecord) -> Result<()> {
    for dropped in db.deals_under(&record.id)?.into_iter().filter(|deal| !record.covers(&deal.listing)) {
        db.save_deal(&mut DealRecord { held_until: None, ..dropped.under(None) })?;
    }
    for listing in &record.subjects {
        for deal in db.deals_before_order(listing)? {
            let mut deal = deal.under(Some(record.clone()));
            db.save_deal(&mut deal)?;
            if record.is_on_my_listing {
                automatic::follow_up(cx, db, deal.key)?;
            }
        }
    }
    if record.is_on_my_listing { Ok(()) } else { choosing::pursue(cx, db, record) }
}

pub fn running_on(db: &Db, listing: &Listing) -> Result<Option<MandateRecord>> {
    Ok(db.running_mandates()?.into_iter().find(|it| it.covers(listing) && !it.has_expired(db.now)))
}

/// The user has taken these listings in hand, so no mandate that seemed to have expired on them comes back.
pub fn rule_out_resuming(db: &Db, listings: &[Listing]) -> Result<()> {
    for record in db.mandates()? {
        if record.may_resume && listings.iter().any(|listing| record.covers(listing)) {
            db.save_mandate(&MandateRecord { may_resume: false, ..record })?;
        }
    }
    Ok(())
}

fn unknown(id: &str) -> Error {
    Error::failed(phrase!("mandating.unknown", id = quoted(id)))
}
