//! Clearing away the words of messages that were edited or deleted, or have disappeared.
//!
//! The change itself only notes the old words, so mail never waits for this. They then leave what has copied them, the
//! index, that note and the write-ahead logs, in this order. After a crash every step can be taken again.

use std::collections::HashMap;

use serde_json::Value;

use crate::error::Result;
use crate::messaging::{Fate, OldWords};
use crate::oceanbus::json;
use crate::profile::Context;
use crate::profile::database::{ALL_WIPED, Db, StateKey};
use crate::{contacts, messaging, search, workflows};

const AT_ONCE: usize = 2_000;

/// For a command. It only reads when nothing is due.
pub fn forget_old_words(cx: &Context) -> Result<()> {
    messaging::remove_expired(cx)?;
    if clear_copies(cx)? {
        cx.store()?.empty_log()?;
    }
    wipe_when_due(cx)
}

/// The same for a running client, which also empties the log after a command that could not.
#[derive(Default)]
pub(super) struct Forgetting {
    /// The key of the last old words that the log is known not to hold.
    emptied_through: Option<i64>,
}

impl Forgetting {
    pub fn go_on(&mut self, cx: &Context) {
        let outcome = self.try_to_go_on(cx);
        messaging::log_failure(cx, "forgetting", outcome);
    }

    fn try_to_go_on(&mut self, cx: &Context) -> Result<()> {
        let last = cx.read(|db| db.last_old_words())?;
        if clear_copies(cx)? || (last > 0 && self.emptied_through != Some(last)) {
            self.emptied_through = None;
            cx.store()?.empty_log()?;
            self.emptied_through = Some(last);
        }
        wipe_when_due(cx)
    }
}

/// After any words have gone, with a pause that grows with the history. A large one takes several turns.
fn wipe_when_due(cx: &Context) -> Result<()> {
    let (last, wiped_through, since) = cx.read(|db| {
        let waiting = db.old_words(1)?.pop();
        let last = waiting.map_or_else(|| db.last_old_words(), |first| Ok(first.key - 1))?;
        Ok((last, db.state(StateKey::WipedThrough)?, db.since(StateKey::WipedAt)?))
    })?;
    if last == wiped_through {
        return Ok(());
    }
    let history = cx.store()?;
    if since.num_seconds().unsigned_abs() < history.pause_between_wipings()?.as_secs() {
        return Ok(());
    }
    // First, so that an attempt which fails, as on a full disk, is followed by the pause too.
    let (through, history_done, index_done) = history.write(|db| {
        db.stamp(StateKey::WipedAt)?;
        let history_done = progress(db, StateKey::HistoryWiped)?;
        let through = if history_done == 0 { last } else { db.state(StateKey::WipingThrough)? };
        Ok((through, history_done, progress(db, StateKey::IndexWiped)?))
    })?;
    let history_done = history.wipe_unused_space(history_done)?;
    let index_done = if history_done == ALL_WIPED { search::wipe_index(cx, index_done)? } else { 0 };
    history.write(|db| {
        if index_done == ALL_WIPED {
            db.forget_state(StateKey::HistoryWiped)?;
            db.forget_state(StateKey::IndexWiped)?;
            return db.set_state(StateKey::WipedThrough, through);
        }
        db.set_state(StateKey::WipingThrough, through)?;
        db.set_state(StateKey::HistoryWiped, history_done.into())?;
        db.set_state(StateKey::IndexWiped, index_done.into())?;
        // The next turn needs no pause.
        db.forget_state(StateKey::WipedAt)
    })
}

fn progress(db: &Db, key: StateKey) -> Result<u32> {
    Ok(db.state(key)?.try_into().unwrap_or(0))
}

/// Returns whether there were any.
fn clear_copies(cx: &Context) -> Result<bool> {
    let mut has_cleared = false;
    loop {
        let batch = cx.read(|db| db.old_words(AT_ONCE))?;
        let Some(last) = batch.last() else { break };
        let lost: Vec<_> = batch.iter().filter(|old| old.lost().next().is_some()).collect();
        if !lost.is_empty() {
            forget_in_answers(cx, &lost)?;
            workflows::forget_old_words(cx, &lost)?;
            contacts::forget_quotes(cx, &lost)?;
        }
        search::forget_old_words(cx)?;
        cx.store()?.write(|db| db.drop_old_words(last.key))?;
        has_cleared = true;
    }
    Ok(workflows::forget_in_ended_runs(cx)? || has_cleared)
}

/// The gateway keeps its answers, to give them again when a request is repeated.
fn forget_in_answers(cx: &Context, lost: &[&OldWords]) -> Result<()> {
    let by_id = OldWords::by_id(lost);
    let mut changed = Vec::new();
    for (row, stored) in cx.read(|db| db.idempotency_results_with_words())? {
        if let Ok(mut answer) = serde_json::from_str(&stored)
            && blank(&mut answer, &by_id)
        {
            changed.push((row, stored, answer));
        }
    }
    if changed.is_empty() {
        return Ok(());
    }
    cx.store()?.write(|db| {
        for (row, stored, answer) in &changed {
            db.replace_idempotency_result(*row, stored, answer)?;
        }
        Ok(())
    })
}

/// Returns whether it has changed anything.
fn blank(answer: &mut Value, by_id: &HashMap<&str, Vec<&OldWords>>) -> bool {
    let mut has_changed = false;
    json::visit_all(answer, &mut |value| {
        let Value::Object(fields) = value else { return };
        // Nothing says of which message a conversation's preview is.
        has_changed |= fields.shift_remove("preview").is_some();
        let versions = fields.get("id").and_then(|id| by_id.get(id.as_str()?)).map_or(&[][..], Vec::as_slice);
        let versions = OldWords::of_copy(versions, fields);
        let is_gone = versions.iter().any(|old| old.fate == Fate::Gone);
        if fields.get("text").is_some_and(|text| is_gone || versions.iter().any(|old| *text == old.text)) {
            fields.insert("text".into(), "".into());
            fields.retain(|name, _| name != "raw" && (name != "file" || !is_gone));
            has_changed = true;
        }
    });
    has_changed
}
