//! Attaching a file to a message. It is copied at once, so that what happens to the original no longer matters.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use super::status::size_in_words;
use super::{copying, folder, pictures, pushing, saving, wire};
use crate::error::{Error, Result};
use crate::i18n::Key;
use crate::messaging::model::{Attachment, Bytes32, Kind, LARGEST_FILE, Message, Position};
use crate::messaging::{self, Party, encryption};
use crate::oceanbus::{OpenId, block_on, explain};
use crate::private_file::Draft;
use crate::profile::Context;
use crate::profile::database::StateKey;
use crate::threads::{self, Outgoing};
use crate::{random, text};

pub enum Source {
    Path(PathBuf),
    Bytes { name: String, bytes: Vec<u8> },
}

/// How a file can reach a party.
struct Transport {
    is_hub: bool,
    largest: u64,
}

impl Transport {
    fn to(cx: &Context, party: &Party) -> Result<Self> {
        let conversation = party.conversation()?;
        if !cx.store()?.is_in_transaction() {
            ask_server(cx, conversation.peer())?;
        }
        if let Some(address) = conversation.peer() {
            cx.read(|db| encryption::refuse_unless_protected(cx, db, address))?;
        }
        let is_hub = cx.read(|db| db.state(StateKey::ServerHasFiles))? > 0;
        let recipients = party.group().map_or(1, |group| group.others().len());
        let as_messages = wire::largest_file(cx.read(encryption::server_limit)?, recipients);
        Ok(Self { is_hub, largest: if is_hub { LARGEST_FILE } else { as_messages } })
    }

    fn admit(&self, name: &str, size: u64) -> Result<()> {
        if size <= self.largest {
            return Ok(());
        }
        let key = if self.is_hub { key!("file.too_large") } else { key!("file.too_large_for_server") };
        Err(too_large(key, name, size, self.largest))
    }
}

/// Finds out the person's key and whether the server keeps files, where no earlier exchange has told.
fn ask_server(cx: &Context, person: Option<&OpenId>) -> Result<()> {
    // What it learns commits by itself, or the caller's transaction would hold the database during the copy.
    let apart = || cx.detach().attach();
    if let Some(address) = person
        && !encryption::security(cx, address)?.is_encrypted()
    {
        encryption::look_up_card(&apart(), address)?;
    }
    if cx.read(|db| db.state(StateKey::ServerHasFiles))? == 0 {
        let identity = cx.identity()?;
        let bus = cx.bus()?;
        block_on(async { bus.peek(&identity.openid).await.map_err(|error| explain(&identity.hub, &error)) })?;
        apart().note_announcements(&bus)?;
    }
    Ok(())
}

pub(super) fn too_large(key: Key, name: &str, size: u64, largest: u64) -> Error {
    let mut sizes = [size_in_words(size), size_in_words(largest)];
    if sizes[0] == sizes[1] {
        sizes[0] = format!("{size} B");
    }
    Error::failed(phrase!(key, name = text::quoted(name), size = sizes[0], most = sizes[1]))
}

/// The size of the file, or why it cannot go to this party.
pub fn check(cx: &Context, party: &Party, path: &Path) -> Result<u64> {
    let (_, size) = open_source(path)?;
    Transport::to(cx, party)?.admit(&name_of(path), size)?;
    Ok(size)
}

/// Queues a message that waits for its file.
pub fn attach(cx: &Context, party: &Party, source: Source, outgoing: Outgoing) -> Result<Message> {
    let attachment = match source {
        Source::Path(path) => {
            let (file, size) = open_source(&path)?;
            copy_in(cx, party, &name_of(&path), &path, file, size)?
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
    let source = saving::path(cx, &message)?;
    let transport = Transport::to(cx, party)?;
    transport.admit(&original.name(), original.size)?;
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
    transport.admit(name, size)?;
    let folder = folder::create(cx)?;
    folder::require_room(&folder, size)?;
    let picture = pictures::prepare(&mut source, from, size)?;
    // The id depends on the hash, so the copy gets its name last.
    let unnamed = folder.join("new");
    let draft = Draft::new(&unnamed).map_err(Error::at(&folder))?;
    let (size, hash) = match &picture {
        Some(picture) => copying::copy(picture.bytes.as_slice(), from, draft.file(), &folder)?,
        None => copying::copy(source.take(transport.largest + 1), from, draft.file(), &folder)?,
    };
    // It may have grown meanwhile.
    transport.admit(name, size)?;
    let attachment = Attachment {
        claimed_name: name.to_owned(),
        size,
        key: Bytes32(random::bytes()?),
        hash: Bytes32(hash),
        is_on_hub: transport.is_hub,
        pixels: picture.and_then(|picture| picture.pixels),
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
        db.add_own_file(position, &attachment)?;
        // A small file then stands in the outbox before whatever is written next.
        pushing::queue_due_chunks(cx, db)?;
        messaging::stored(db, position)
    });
    if queued.is_err()
        && let Err(error) = folder::remove(cx, &attachment.id())
    {
        tracing::warn!(%error, "the copy of a file that was not sent could not be removed");
    }
    queued
}
