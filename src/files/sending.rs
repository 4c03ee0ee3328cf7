//! Attaching a file to a message. It is copied at once, so that what happens to the original no longer matters.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use super::transport::{self, Transport};
use super::{copying, films, folder, pictures, pushing, saving};
use crate::error::ErrorCode;
use crate::error::{Error, Result};
use crate::messaging::HeldMessage;
use crate::messaging::model::{Attachment, Bytes32, Kind, Message, Position};
use crate::messaging::{self, Party};
use crate::private_file::Draft;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::random;
use crate::threads::{self, Outgoing};

pub enum Source {
    Path(PathBuf),
    Bytes { name: String, bytes: Vec<u8> },
}

/// The size of the file, or why it cannot go to this party.
pub fn check(cx: &Context, party: &Party, path: &Path) -> Result<u64> {
    let (_, size) = open_source(path)?;
    Transport::to(cx, party)?.admit(size)?;
    Ok(size)
}

/// Queues a message that waits for its file.
pub fn attach(cx: &Context, party: &Party, source: Source, outgoing: Outgoing) -> Result<Message> {
    let attachment = match source {
        Source::Path(path) => {
            let (file, size) = open_source(&path)?;
            Attachment { origin: path.canonicalize().ok(), ..copy_in(cx, party, &name_of(&path), &path, file, size)? }
        }
        Source::Bytes { name, bytes } => {
            let size = bytes.len() as u64;
            copy_in(cx, party, &name, Path::new(&name), std::io::Cursor::new(bytes), size)?
        }
    };
    queue(cx, party, attachment, outgoing)
}

/// Sends any message on as the user's own, marked as forwarded and without its author. A file goes again under a new
/// key, so that its first sender cannot take it away.
pub fn forward(cx: &Context, position: Position, party: &Party) -> Result<Message> {
    let message = cx.read(|db| messaging::stored(db, position))?;
    if message.kind != Kind::TEXT || message.is_deleted {
        return Err(Error::failed(phrase!("revise.cannot_forward")));
    }
    let outgoing = Outgoing { text: &message.text, is_forwarded: true, ..Outgoing::default() };
    let Some(original) = &message.header.file else { return threads::send(cx, party, outgoing) };
    let source = saving::checked_path(cx, &message)?;
    let transport = Transport::to(cx, party)?;
    transport.admit(original.size)?;
    let attachment = Attachment { key: Bytes32(random::bytes()?), is_on_hub: transport.is_hub, ..original.clone() };
    saving::link_or_copy(&source, &folder::whole(cx, &attachment.id()))?;
    queue(cx, party, attachment, outgoing)
}

/// Refuses a pipe or a device, which could keep us waiting for ever.
fn open_source(path: &Path) -> Result<(File, u64)> {
    let metadata = path.metadata().map_err(Error::at(path))?;
    if !metadata.is_file() {
        let key = if metadata.is_dir() { key!("file.is_folder") } else { key!("import.not_a_file") };
        return Err(Error::failed(phrase!(key, path = path.display())));
    }
    Ok((File::open(path).map_err(Error::at(path))?, metadata.len()))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn copy_in(
    cx: &Context,
    party: &Party,
    name: &str,
    from: &Path,
    mut source: impl Read + Seek,
    size: u64,
) -> Result<Attachment> {
    let transport = Transport::to(cx, party)?;
    transport.admit(size)?;
    let folder = folder::create(cx)?;
    folder::require_room_beside_mail(&folder, size)?;
    let picture = pictures::prepare(&mut source, from, size)?;
    // The id depends on the hash, so the copy gets its name last.
    let unnamed = folder.join("new");
    let draft = Draft::new(&unnamed).map_err(Error::at(&folder))?;
    let (size, hash) = match &picture {
        Some(picture) => copying::copy(picture.bytes.as_slice(), from, draft.file(), &folder)?,
        None => {
            let locations = films::locations(&mut source, from, size)?;
            copying::copy(locations.over(source.take(transport.largest + 1)), from, draft.file(), &folder)?
        }
    };
    // It may have grown meanwhile.
    transport.admit(size)?;
    let attachment = Attachment {
        claimed_name: name.to_owned(),
        size,
        key: Bytes32(random::bytes()?),
        hash: Bytes32(hash),
        is_on_hub: transport.is_hub,
        pixels: picture.and_then(|picture| picture.pixels),
        origin: None,
    };
    if !attachment.is_sound() {
        return Err(Error::in_field("name", phrase!("file.bad_name")));
    }
    let path = folder::whole(cx, &attachment.id());
    draft.retarget(&path).publish(false).map_err(Error::at(&folder))?;
    Ok(attachment)
}

fn queue(cx: &Context, party: &Party, attachment: Attachment, outgoing: Outgoing) -> Result<Message> {
    let queued = cx.write(|db| {
        let position = threads::post(cx, db, party, Outgoing { file: Some(attachment.clone()), ..outgoing })?.position;
        start_sending(cx, db, party, position, &attachment)
    });
    // The copy is what the user is asked about.
    if queued.as_ref().is_err_and(|error| !matches!(error.code, ErrorCode::NeedsApproval(_)))
        && let Err(error) = folder::remove(cx, &attachment.id())
    {
        tracing::warn!(%error, "the copy of a file that was not sent could not be removed");
    }
    queued
}

/// Queues a message that was held for the user's approval, with its file if it has one.
pub fn release(cx: &Context, held: HeldMessage) -> Result<Message> {
    let attachment = held.header.file.clone();
    if let Some(attachment) = &attachment {
        folder::require_unchanged(cx, attachment)?;
    }
    cx.write(|db| {
        let (party, message) = messaging::release(cx, db, held)?;
        match &attachment {
            Some(attachment) => start_sending(cx, db, &party, message.position, attachment),
            None => Ok(message),
        }
    })
}

fn start_sending(cx: &Context, db: &Db, party: &Party, position: Position, file: &Attachment) -> Result<Message> {
    db.add_own_file(position, file)?;
    transport::charge(db, party, file)?;
    // A small file then stands in the outbox before whatever is written next.
    pushing::queue_due_chunks(cx, db)?;
    messaging::stored(db, position)
}
