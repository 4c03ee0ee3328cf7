//! Upkeep that any process may do, and that is cheap when none is due.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use chrono::Duration;

use crate::error::{Error, Result};
use crate::messaging::{disappearing, encryption, inbox, late_mail, presence, protocol};
use crate::profile::database::StateKey;
use crate::profile::roster::Patch;
use crate::profile::{Context, scratch};

/// A task that fails is logged, and stops neither the others nor a command whose mail has moved.
pub fn run_maintenance(cx: &Context) {
    log_failure(cx, "pruning", prune(cx));
    log_failure(cx, "overdue mail", inbox::take_in_overdue(cx));
    log_failure(cx, "disappearing", disappearing::remove_expired(cx));
    run_protocol_upkeep(cx);
    log_failure(cx, "roster", bring_roster_up_to_date(cx));
    log_failure(cx, "scratch", scratch::clear_scratch(cx));
}

/// Only for a process that knows the mailbox to have been read. Returns whether it queued anything.
pub fn queue_receipts_and_repairs(cx: &Context) -> bool {
    let queue = || Ok::<_, Error>(presence::queue_read_receipts(cx)? | encryption::queue_upkeep(cx)?);
    let queued = queue();
    let has_queued = queued.as_ref().is_ok_and(|has_queued| *has_queued);
    log_failure(cx, "receipts", queued.map(drop));
    has_queued
}

pub fn run_protocol_upkeep(cx: &Context) {
    log_failure(cx, "late mail", late_mail::ask_members(cx));
    for protocol in protocol::all() {
        log_failure(cx, protocol.name(), protocol.time_passed(cx));
    }
}

/// A task is tried every second, so only the first failure in a row is logged.
pub fn log_failure(cx: &Context, task: &'static str, outcome: Result<()>) {
    let tasks = cx.shared::<FailingTasks>();
    let mut failing = tasks.0.lock().unwrap_or_else(PoisonError::into_inner);
    match outcome {
        Ok(()) => {
            failing.remove(task);
        }
        Err(error) if failing.insert(task) => tracing::warn!(task, %error, "upkeep failed"),
        Err(_) => {}
    }
}

fn prune(cx: &Context) -> Result<()> {
    if cx.read(|db| db.since(StateKey::PrunedAt))?.abs() < Duration::hours(6) {
        return Ok(());
    }
    cx.write(|db| {
        db.prune_outbox()?;
        db.prune_waiting()?;
        db.prune_updates()?;
        db.prune_answered_approvals()?;
        let oldest = db.now - cx.settings().automation.events_kept();
        let records_done = db.prune_idempotency_records()?;
        let events_done = db.prune_events(oldest)?;
        if records_done && events_done {
            db.stamp(StateKey::PrunedAt)?;
        }
        Ok(())
    })
}

/// Writes `lastContactAt` at most once a minute, and finishes any change that a crash cut off.
fn bring_roster_up_to_date(cx: &Context) -> Result<()> {
    let (cut_off, contacts, through) = cx.read(|db| {
        let after = db.state(StateKey::RosterTouchedThrough)?;
        let through = db.last_position()?;
        let due = through > after && db.since(StateKey::RosterTouchedAt)?.abs() >= Duration::minutes(1);
        let contacts = if due { db.last_contacts_after(after)? } else { Vec::new() };
        Ok((!db.unapplied_roster_changes::<Patch>(&cx.roster_name())?.is_empty(), contacts, through))
    })?;
    let roster = cx.roster_file().read();
    if cx.roster_trouble().is_some() {
        return Ok(());
    }
    let touched = contacts.iter().any(|(address, _)| roster.owner(address).is_some());
    if touched {
        cx.write(|db| db.stamp(StateKey::RosterTouchedAt))?;
    }
    if cut_off || touched {
        cx.change_roster(|edit, _, _| cx.add_last_contacts(edit))?;
    }
    if !contacts.is_empty() {
        cx.write(|db| db.set_state(StateKey::RosterTouchedThrough, through))?;
    }
    Ok(())
}

#[derive(Default)]
struct FailingTasks(Mutex<HashSet<&'static str>>);
