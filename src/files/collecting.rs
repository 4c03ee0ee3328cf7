//! Receiving a file as messages: keeping its chunks, asking for the missing ones, and putting it together.

use std::io::Write;

use chrono::Duration;

use super::cipher::{CHUNK, Cipher, SEALED_CHUNK, chunk_count};
use super::status::percent;
use super::store::StoredFile;
use super::wire::{Note, Says};
use super::{fetching, folder, pushing};
use crate::error::{Error, Result};
use crate::messaging;
use crate::messaging::model::{ConversationId, FileState, LARGEST_SMALL_FILE};
use crate::oceanbus::OpenId;
use crate::private_file::Draft;
use crate::profile::Context;
use crate::profile::database::Db;

/// How long each question in a row waits for an answer. The sender may be away for days.
const PATIENCE: [Duration; 6] = [
    Duration::seconds(10),
    Duration::minutes(1),
    Duration::minutes(15),
    Duration::hours(3),
    Duration::days(1),
    Duration::days(5),
];

/// Keeps chunks even of a file that has not been offered yet, within limits.
pub fn keep_chunks(
    cx: &Context,
    db: &Db,
    conversation: &ConversationId,
    sender: &OpenId,
    id: &str,
    first: u32,
    data: &[u8],
) -> Result<()> {
    let file = offered_by(db, sender, id)?;
    let state = file.as_ref().map(|file| file.state);
    let is_stranger = !fetching::is_known(cx, db, sender, conversation)?;
    let is_kept = match state {
        Some(FileState::Ready | FileState::Failed) => false,
        // Other strangers must not be able to keep out a file that the user has asked for.
        Some(FileState::Fetching) => true,
        _ => !is_stranger || db.has_room_for_strangers_chunks()?,
    };
    let count = chunk_count(file.as_ref().map_or(LARGEST_SMALL_FILE, |file| file.attachment.size));
    if !is_kept || first >= count || !db.has_room_for_chunks_from(sender)? {
        return Ok(());
    }
    for (number, chunk) in (first..count).zip(data.chunks(SEALED_CHUNK)) {
        db.add_chunk(sender, id, number, is_stranger, chunk)?;
    }
    if let Some(file) = file.filter(|file| file.state == FileState::Fetching) {
        db.set_file_asks(file.key, 0, (db.now + PATIENCE[0]).timestamp_millis())?;
        let size = file.attachment.size;
        let done = size.saturating_sub((missing(db, &file)?.len() * CHUNK) as u64);
        if percent(done, size) / 5 != percent(file.done, size) / 5 {
            db.set_file_progress(&file, done)?;
        }
    }
    Ok(())
}

/// The sender cannot send the rest.
pub fn give_up(db: &Db, sender: &OpenId, id: &str) -> Result<()> {
    match offered_by(db, sender, id)? {
        Some(file) if file.state == FileState::Fetching && !missing(db, &file)?.is_empty() => {
            fetching::abandon(db, &file, &Error::failed(phrase!("file.sender_lacks_it")))
        }
        _ => Ok(()),
    }
}

fn offered_by(db: &Db, sender: &OpenId, id: &str) -> Result<Option<StoredFile>> {
    let mut files = db.files_with_id(id)?;
    files.retain(|file| file.sender() == Some(sender) && !file.attachment.is_on_hub);
    Ok(files.into_iter().max_by_key(|file| file.state == FileState::Fetching))
}

pub fn missing(db: &Db, file: &StoredFile) -> Result<Vec<u32>> {
    let Some(sender) = file.sender() else { return Ok(Vec::new()) };
    let here = db.chunk_numbers(sender, &file.attachment.id())?;
    Ok((0..chunk_count(file.attachment.size)).filter(|number| here.binary_search(number).is_err()).collect())
}

/// Whether it comes as messages, and its sender would have to be asked for some.
pub fn lacks_chunks(db: &Db, file: &StoredFile) -> Result<bool> {
    Ok(!file.attachment.is_on_hub && !missing(db, file)?.is_empty())
}

/// Asks the sender for what is missing, if it is time to. Returns whether it has.
pub fn ask_if_due(cx: &Context, file: &StoredFile) -> Result<bool> {
    if !is_due(file) {
        return Ok(false);
    }
    cx.write(|db| {
        let file = db.file(file.key)?.filter(|file| file.state == FileState::Fetching && is_due(file));
        let Some((file, sender)) = file.as_ref().and_then(|file| Some((file, file.sender()?))) else {
            return Ok(false);
        };
        let conversation = &file.message.conversation;
        let is_reachable = pushing::is_reachable(cx, db, conversation, sender)?;
        let Some(patience) = PATIENCE.get(file.asks).filter(|_| is_reachable) else {
            fetching::abandon(db, file, &Error::failed(phrase!("file.never_completed")))?;
            return Ok(false);
        };
        let note = Note { id: file.attachment.id(), says: Says::Missing(missing(db, file)?) };
        messaging::post_sealed_aside(cx, db, conversation, sender, &note.write())?;
        db.set_file_asks(file.key, file.asks + 1, (db.now + *patience).timestamp_millis())?;
        Ok(true)
    })
}

fn is_due(file: &StoredFile) -> bool {
    until_next_question(file).is_zero()
}

/// A time too far ahead comes of a clock that was put back.
pub fn until_next_question(file: &StoredFile) -> std::time::Duration {
    let [.., longest] = PATIENCE;
    let wait = file.ask_at.saturating_sub(chrono::Utc::now().timestamp_millis());
    let is_ahead = (1..=longest.num_milliseconds()).contains(&wait);
    std::time::Duration::from_millis(if is_ahead { wait.unsigned_abs() } else { 0 })
}

/// For a file whose chunks have all come.
pub fn assemble(cx: &Context, file: &StoredFile) -> Result<()> {
    let attachment = &file.attachment;
    let Some(sender) = file.sender() else { return Ok(()) };
    let id = attachment.id();
    let folder = folder::create(cx)?;
    folder::require_room_beside_mail(&folder, attachment.size)?;
    let path = folder::whole(cx, &id);
    let draft = Draft::new(&path).map_err(Error::at(&folder))?;
    let cipher = Cipher::new(attachment)?;
    let mut hasher = blake3::Hasher::new();
    for number in 0..cipher.count() {
        let mut chunk = cx.read(|db| db.chunk(sender, &id, number))?;
        if !cipher.open(number, &mut chunk) {
            break;
        }
        hasher.update(&chunk);
        draft.file().write_all(&chunk).map_err(Error::at(&folder))?;
    }
    if hasher.count() != attachment.size || hasher.finalize() != attachment.hash.0 {
        return Err(fetching::damaged());
    }
    draft.publish(true).map_err(Error::at(&folder))
}
