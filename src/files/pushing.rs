//! Sending a file as messages. Each recipient has one of them in the outbox at a time, so text never waits for more.

use std::io::{Seek, SeekFrom};

use super::cipher::{Cipher, chunk_count};
use super::status::percent;
use super::store::{Push, StoredFile};
use super::wire::{self, Note, Says};
use super::{fetching, folder, transport};
use crate::error::{Error, Result};
use crate::messaging::model::{ConversationId, FileState};
use crate::messaging::{self, Party, encryption};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};

/// One recipient gets a file's chunks this many times over, at most.
const MOST_REPEATS: u32 = 4;
/// Questions about files that we do not have are answered this seldom, since anyone can make those up.
const BETWEEN_REFUSALS: chrono::Duration = chrono::Duration::minutes(1);

/// Queues the next chunks for each recipient whose last ones have gone. Returns whether it has changed the outbox.
pub fn queue_chunks(cx: &Context) -> Result<bool> {
    if cx.read(|db| Ok(db.due_pushes()?.is_empty() && unplanned(db)?.is_empty()))? {
        return Ok(false);
    }
    cx.write(|db| queue_due_chunks(cx, db))?;
    Ok(true)
}

pub fn queue_due_chunks(cx: &Context, db: &Db) -> Result<()> {
    for (file, recipients) in unplanned(db)? {
        let all: Vec<u32> = (0..chunk_count(file.attachment.size)).collect();
        for to in recipients {
            db.save_push(&Push::new(file.key, &to, all.clone()))?;
        }
        note_progress(db, &file)?;
    }
    for push in db.due_pushes()? {
        match db.file(push.file)? {
            Some(file) if file.state != FileState::Failed => advance(cx, db, &file, push)?,
            _ => db.remove_pushes(push.file)?,
        }
    }
    Ok(())
}

/// The files that are on their way with recipients for whom nothing is planned, or with nobody left to wait for.
fn unplanned(db: &Db) -> Result<Vec<(StoredFile, Vec<OpenId>)>> {
    let mut unplanned = Vec::new();
    for file in db.moving_files()? {
        if file.state != FileState::Sending || file.attachment.is_on_hub {
            continue;
        }
        let mut recipients = db.awaiting_file(file.message.position)?;
        let is_done = recipients.is_empty();
        let pushes = db.pushes_of(file.key)?;
        recipients.retain(|to| !pushes.iter().any(|push| push.to == *to && !push.wanted.is_empty()));
        if is_done || !recipients.is_empty() {
            unplanned.push((file, recipients));
        }
    }
    Ok(unplanned)
}

fn advance(cx: &Context, db: &Db, file: &StoredFile, mut push: Push) -> Result<()> {
    let conversation = &file.message.conversation;
    let is_held_member = conversation.group().is_some() && !encryption::can_seal_to(db, &push.to)?;
    if push.is_refused || is_held_member || !is_reachable(cx, db, conversation, &push.to)? {
        // The message goes on alone. If it is refused too, the user hears of that, and if it arrives, chunks are asked for.
        push.wanted.clear();
    } else {
        let says = match next_chunks(cx, db, file, &mut push) {
            Ok(chunks) => chunks,
            Err(error) if file.state == FileState::Sending => {
                db.remove_pushes(file.key)?;
                return db.fail_file(file, &error);
            }
            Err(error) => {
                tracing::warn!(code = ?error.code, "a file that was asked for again cannot be sent");
                push.wanted.clear();
                Says::Gone
            }
        };
        let note = Note { id: file.attachment.id(), says };
        messaging::post_sealed_aside(cx, db, conversation, &push.to, &note.write())?;
        push.row = db.latest_outbox_row()?;
    }
    db.save_push(&push)?;
    if push.wanted.is_empty() {
        db.release_offer(file.message.position, &push.to)?;
    }
    note_progress(db, file)
}

/// In a group, both sides have to be members still.
pub(super) fn is_reachable(cx: &Context, db: &Db, conversation: &ConversationId, address: &OpenId) -> Result<bool> {
    let party = Party::of(db, &cx.roster(), conversation)?;
    Ok(party.group().is_none_or(|group| !group.has_left() && group.member(address).is_some()))
}

/// Takes them off the push's list.
fn next_chunks(cx: &Context, db: &Db, file: &StoredFile, push: &mut Push) -> Result<Says> {
    let attachment = &file.attachment;
    // The server's limit may have shown only since the file was attached.
    let limit = encryption::server_limit(db)?;
    let recipients = if file.state == FileState::Sending { db.pushes_of(file.key)?.len() } else { 1 };
    let largest = wire::largest_file(limit, recipients);
    if attachment.size > largest {
        return Err(transport::too_large(key!("file.too_large_for_server"), attachment.size, largest));
    }
    let is_repeat = !db.awaiting_file(file.message.position)?.contains(&push.to);
    if is_repeat || push.sent == 0 {
        folder::require_unchanged(cx, attachment)?;
    }
    let first = push.wanted.first().copied().unwrap_or(0);
    let in_a_row = push.wanted.iter().zip(first..).take_while(|(wanted, next)| *wanted == next);
    let count = in_a_row.take(wire::chunks_in_a_note(limit)).count();
    let cipher = Cipher::new(attachment)?;
    let mut source = folder::open(cx, attachment)?;
    let sealed = source
        .seek(SeekFrom::Start(cipher.offset(first)))
        .and_then(|_| cipher.seal(&mut source, first, first + count as u32));
    let data = sealed.map_err(Error::at(&folder::whole(cx, &attachment.id())))?;
    push.wanted.drain(..count);
    push.sent += count as u32;
    Ok(Says::Chunks { first, data })
}

fn note_progress(db: &Db, file: &StoredFile) -> Result<()> {
    if file.state != FileState::Sending {
        return Ok(());
    }
    if db.awaiting_file(file.message.position)?.is_empty() {
        return db.set_file_state(file, FileState::Ready);
    }
    let size = file.attachment.size;
    let pushes = db.pushes_of(file.key)?;
    let all = u64::from(chunk_count(size)) * pushes.len() as u64;
    let left: u64 = pushes.iter().map(|push| push.wanted.len() as u64).sum();
    let done = size * all.saturating_sub(left) / all.max(1);
    // In steps of 5%, since on a near server a hundred of these would come in a second.
    if percent(done, size) / 5 != percent(file.done, size) / 5 {
        db.set_file_progress(file, done)?;
    }
    Ok(())
}

/// A recipient lacks these chunks. Nobody else gets any.
pub fn answer(
    cx: &Context,
    db: &Db,
    conversation: &ConversationId,
    asker: &OpenId,
    id: &str,
    numbers: &[u32],
) -> Result<()> {
    if !is_reachable(cx, db, conversation, asker)? {
        return Ok(());
    }
    for file in db.files_with_id(id)? {
        if file.sender().is_some() || file.attachment.is_on_hub {
            continue;
        }
        // They have no offer yet, and all of its chunks are on their way.
        if db.awaiting_file(file.message.position)?.contains(asker) {
            return Ok(());
        }
        if !db.progress(&file.message)?.iter().any(|(recipient, _)| recipient == asker) {
            continue;
        }
        let count = chunk_count(file.attachment.size);
        let earlier = db.pushes_of(file.key)?.into_iter().find(|push| push.to == *asker);
        let mut push = earlier.unwrap_or_else(|| Push::new(file.key, asker, Vec::new()));
        if push.sent < MOST_REPEATS * count {
            push.wanted = (0..count).filter(|number| numbers.contains(number)).collect();
            push.row = push.row.filter(|_| !push.is_refused);
            return db.save_push(&push);
        }
    }
    if fetching::is_known(cx, db, asker, conversation)? && db.since(StateKey::FileRefusedAt)?.abs() > BETWEEN_REFUSALS {
        db.stamp(StateKey::FileRefusedAt)?;
        let note = Note { id: id.to_owned(), says: Says::Gone };
        messaging::post_sealed_aside(cx, db, conversation, asker, &note.write())?;
    }
    Ok(())
}
