//! Copying the Node client's threads into history.

use chrono::Duration;

use super::files::OldThread;
use crate::error::Result;
use crate::messaging::model::Direction;
use crate::profile::database::{Db, StateKey};
use crate::threads::imported_move;
use crate::threads::wire::ThreadAction;

/// Stores the threads that are not here yet, as read and sent. None of it is news, so it logs no event.
pub fn copy(db: &Db, threads: &[OldThread]) -> Result<()> {
    let mut messages = Vec::new();
    for old in threads {
        let mut thread = old.thread.clone();
        let Some(peer) = thread.conversation.peer().cloned() else { continue };
        if db.thread_with(std::slice::from_ref(&thread.conversation), &thread.id)?.is_some() {
            continue;
        }
        db.save_thread(&mut thread)?;
        let last_seq = old.messages.iter().filter_map(|message| message.seq).max();
        db.note_taken_over_thread(thread.key, old.updated_at, last_seq.unwrap_or(0))?;
        if let Some(name) = &old.participant_name {
            db.set_claimed_name(&peer, name)?;
        }
        // The file does not say who opened or resolved a thread, so those moves count as ours.
        let create = ThreadAction::Create { payload: thread.payload.clone() };
        messages.push(imported_move(&thread, Direction::Out, create, old.created_at)?);
        for message in &old.messages {
            if let Some(seq) = message.seq {
                db.note_imported_mail(seq, &message.text)?;
            }
            if message.direction == Direction::Out {
                db.set_written_to(&peer)?;
            }
            let reply = ThreadAction::Reply { text: message.text.clone() };
            messages.push(imported_move(&thread, message.direction, reply, message.at)?);
        }
        if !thread.is_active() {
            messages.push(imported_move(
                &thread,
                Direction::Out,
                ThreadAction::Resolve { seen: None, seen_reopens: None },
                old.updated_at,
            )?);
        }
    }
    messages.sort_by_key(|message| message.at);
    for message in &mut messages {
        db.add_message(message)?;
    }
    if let Some(latest) = threads.iter().map(|old| old.updated_at).max() {
        // The day allows for a clock that is behind the server's.
        db.set_state(StateKey::ImportedUntil, (latest.max(db.now) + Duration::days(1)).timestamp_millis())?;
    }
    // The roster already has these times of last contact.
    db.set_state(StateKey::RosterTouchedThrough, db.last_position()?)
}
