//! Clearing what workflows have kept of words that have left the history.
//!
//! Only what comes of the message itself is rewritten. Otherwise anybody could change a stored value by sending its
//! text and deleting that.

use std::collections::HashSet;

use serde_json::Value;

use crate::error::Result;
use crate::messaging::{Fate, OldWords};
use crate::oceanbus::json;
use crate::profile::Context;
use crate::profile::database::Db;

/// Shorter words may be part of an id or a name by chance.
const SHORTEST_TELLING: usize = 8;

pub fn forget_old_words(cx: &Context, lost: &[&OldWords]) -> Result<()> {
    let by_id = OldWords::by_id(lost);
    let (events, runs) = cx.read(|db| {
        let ids: Vec<_> = by_id.keys().copied().collect();
        Ok((db.run_events_about(&ids)?, db.runs_that_name(&HashSet::from_iter(ids))?))
    })?;
    if events.is_empty() && runs.is_empty() {
        return Ok(());
    }
    cx.write(|db| {
        for (event_id, message_id) in &events {
            forget_in_chain(db, event_id, by_id.get(message_id.as_str()).map_or(&[], Vec::as_slice))?;
        }
        for run in &runs {
            db.make_run_forget(*run)?;
        }
        Ok(())
    })
}

/// For an event about the message, and all that has come of it.
fn forget_in_chain(db: &Db, event_id: &str, versions: &[&OldWords]) -> Result<()> {
    let Some(mut event) = db.run_event(event_id)? else { return Ok(()) };
    let versions = event.payload.as_object().map(|fields| OldWords::of_copy(versions, fields)).unwrap_or_default();
    let is_gone = versions.iter().any(|old| old.fate == Fate::Gone);
    let has_lost_words =
        event.payload["deleted"] != true && (is_gone || versions.iter().any(|old| event.payload["text"] == old.text));
    let Some(fields) = event.payload.as_object_mut().filter(|_| has_lost_words) else { return Ok(()) };
    // A run that has yet to start gets the message as it is now.
    let now = versions.last().map(|old| db.message(old.position)).transpose()?.flatten().filter(|_| !is_gone);
    fields.insert("text".into(), now.map(|message| message.text).unwrap_or_default().into());
    fields.insert(if is_gone { "deleted" } else { "edited" }.into(), true.into());
    fields.shift_remove("raw");
    if is_gone {
        fields.insert("file".into(), Value::Null);
        db.cancel_runs_of(event_id)?;
    }
    db.replace_run_event(&event)?;

    let words: Vec<_> = versions.iter().flat_map(|old| old.lost()).collect();
    let mut causes = vec![event_id.to_owned()];
    while let Some(cause) = causes.pop() {
        db.make_runs_of_event_forget(&cause)?;
        db.rewrite_events_caused_by(&cause, |payload| cut_out(payload, &words))?;
        for mut later in db.run_events_caused_by(&cause)? {
            cut_out(&mut later.payload, &words);
            db.replace_run_event(&later)?;
            causes.push(later.event_id);
        }
    }
    Ok(())
}

fn cut_out(payload: &mut Value, lost: &[&str]) {
    json::visit_all(payload, &mut |value| {
        let Value::String(text) = value else { return };
        let is_prose = text.contains(|character: char| character == ' ' || !character.is_ascii());
        for words in lost {
            if text == words || is_prose || words.len() >= SHORTEST_TELLING {
                *text = text.replace(words, "…");
            }
        }
    });
}

/// A run needs its data while it goes on. Returns whether any has now lost it.
pub fn forget_in_ended_runs(cx: &Context) -> Result<bool> {
    if cx.read(|db| db.ended_runs_that_forget())?.is_empty() {
        return Ok(false);
    }
    cx.write(|db| {
        for run in db.ended_runs_that_forget()? {
            // Progress that cannot be read goes altogether.
            let mut progress = db.run_progress(run).ok().flatten();
            if let Some(progress) = &mut progress {
                progress.forget_data();
            }
            db.clear_run(run, progress.as_ref(), &tr!("messages.run_forgot"))?;
        }
        Ok(true)
    })
}
