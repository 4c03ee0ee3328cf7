//! Deciding to fetch a file, and how that ends. `download` and `collecting` move the bytes.

use super::store::{FileKey, StoredFile};
use super::{cleanup, collecting, folder};
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::messaging::model::{ConversationId, FileState, LARGEST_SMALL_FILE, Position};
use crate::messaging::{self, Party};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::Db;

/// From one sender. Each costs us questions, which count towards the day's sends.
const MOST_UNFINISHED: usize = 16;

/// Has a running client fetch the file, or try again.
pub fn fetch(cx: &Context, position: Position) -> Result<()> {
    cx.write(|db| {
        let file = db.file_of(position)?;
        let is_here = folder::is_here(cx, &file.attachment);
        match file.state {
            _ if file.sender().is_none() && !is_here => Err(folder::vanished()),
            _ if file.sender().is_none() => Ok(()),
            FileState::Ready if is_here => Ok(()),
            // The sender is asked again at once.
            FileState::Fetching => db.set_file_asks(file.key, 0, 0),
            _ => db.set_file_state(&file, FileState::Fetching),
        }
    })
}

/// Stops fetching their file. Ours is discarded with its message.
pub fn cancel(cx: &Context, position: Position) -> Result<()> {
    let file = cx.read(|db| db.file_of(position))?;
    match (file.state, file.sender()) {
        (FileState::Sending | FileState::Failed, None) => {
            messaging::discard(cx, position)?;
            cleanup::remove_deleted(cx)
        }
        (FileState::Fetching, _) => {
            end(cx, file.key, |db, file| {
                forget_chunks(db, file)?;
                db.set_file_state(file, FileState::Offered)
            })?;
            folder::remove_file(&folder::partial(cx, &file.attachment.id()))
        }
        _ => Err(Error::failed(phrase!("file.not_moving", name = file.attachment.name()))),
    }
}

/// Starts on the small files that have come from people whom the user knows.
pub(super) fn consider_new_files(cx: &Context) -> Result<()> {
    if cx.read(|db| db.new_files())?.is_empty() {
        return Ok(());
    }
    cx.write(|db| {
        let mut unfinished = Vec::new();
        for file in db.moving_files()? {
            if collecting::lacks_chunks(db, &file)? {
                unfinished.extend(file.sender().cloned());
            }
        }
        for file in db.new_files()? {
            let message = &file.message;
            let is_welcome = match file.sender() {
                Some(sender) => message.protection.is_believed() && is_known(cx, db, sender, &message.conversation)?,
                None => false,
            };
            let mut is_wanted = is_welcome && file.attachment.size <= LARGEST_SMALL_FILE;
            if is_wanted && collecting::lacks_chunks(db, &file)? {
                is_wanted = unfinished.iter().filter(|it| Some(*it) == file.sender()).count() < MOST_UNFINISHED;
                unfinished.extend(file.sender().filter(|_| is_wanted).cloned());
            }
            db.set_file_state(&file, if is_wanted { FileState::Fetching } else { file.state })?;
        }
        Ok(())
    })
}

/// A contact, or anyone in a group that the user has accepted.
pub(super) fn is_known(cx: &Context, db: &Db, sender: &OpenId, conversation: &ConversationId) -> Result<bool> {
    let roster = cx.roster();
    if db.is_blocked(sender)? {
        return Ok(false);
    }
    Ok(match Party::of(db, &roster, conversation)? {
        Party::Group(group) => group.is_accepted,
        Party::Person(_) => roster.owner(sender).is_some(),
    })
}

/// The file is whole, and has its name in the profile.
pub(super) fn finish(cx: &Context, file: &StoredFile) -> Result<()> {
    end(cx, file.key, |db, file| {
        db.set_file_state(file, FileState::Ready)?;
        forget_chunks(db, file)?;
        db.log(Event::FileReceived.caused_by(&file.message))
    })?;
    // Its message may have been deleted at the last moment.
    cleanup::remove_unless_used(cx, &file.attachment.id())
}

pub(super) fn fail(cx: &Context, file: &StoredFile, error: &Error) -> Result<()> {
    // First, since the disk may be too full to note the failure.
    folder::remove_file(&folder::partial(cx, &file.attachment.id()))?;
    end(cx, file.key, |db, file| abandon(db, file, error))
}

pub(super) fn abandon(db: &Db, file: &StoredFile, error: &Error) -> Result<()> {
    forget_chunks(db, file)?;
    db.fail_file(file, error)
}

fn forget_chunks(db: &Db, file: &StoredFile) -> Result<()> {
    match file.sender() {
        Some(sender) => db.remove_chunks(sender, &file.attachment.id()),
        None => Ok(()),
    }
}

pub(super) fn damaged() -> Error {
    Error::failed(phrase!("file.damaged"))
}

/// Changes nothing if the file is no longer being fetched.
fn end(cx: &Context, key: FileKey, change: impl FnOnce(&Db, &StoredFile) -> Result<()>) -> Result<()> {
    cx.write(|db| match db.file(key)? {
        Some(file) if file.state == FileState::Fetching => change(db, &file),
        _ => Ok(()),
    })
}
