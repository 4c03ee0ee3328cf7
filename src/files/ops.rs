//! The operations on files. A path reaches all of the user's files, so only an admin's token may give one.

use std::io::{Read, Seek, SeekFrom};
use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Saved, Source, folder, saving};
use crate::api::Grant;
use crate::error::{Error, Result};
use crate::messaging;
use crate::messaging::model::{Author, Message};
use crate::messaging::ops::StoredMessage;
use crate::ops::{Effect, Entry, FULL_PAGE_BYTES, Operation, Right, entry};
use crate::profile::Context;
use crate::threads::Outgoing;

pub fn all() -> Vec<Entry> {
    vec![
        entry::<FilesSend>(),
        entry::<FilesStatus>(),
        entry::<FilesFetch>(),
        entry::<FilesCancel>(),
        entry::<FilesRead>(),
        entry::<FilesSave>(),
    ]
}

/// Queues a message with a file, outside threads unless it is a reply. Give `name` and `content`, or `path`.
/// `message.sent` follows once the file has gone, or `message.failed`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FilesSend {
    /// A name, alias, `id:ID` or OpenID, or a group's name or id.
    pub who: String,
    /// The caption.
    pub text: Option<String>,
    /// The id of the message that this answers.
    pub reply_to: Option<String>,
    pub name: Option<String>,
    /// The file in base64, which has to fit in one frame.
    pub content: Option<String>,
    /// An absolute path on the gateway's machine. It needs the admin scope, on a token that is tied to no agent.
    pub path: Option<PathBuf>,
}

impl Operation for FilesSend {
    const NAME: &str = "files.send";
    const RIGHT: Right = Right::Ask(Grant::Files);
    const EFFECT: Effect = Effect::Changes;
    type Output = StoredMessage;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let source = match (self.path, self.name, self.content) {
            (Some(path), None, None) => Source::Path(permitted(cx, Self::NAME, path)?),
            (None, Some(name), Some(content)) => {
                let bytes =
                    STANDARD.decode(content).map_err(|_| Error::in_field("content", phrase!("file.bad_content")))?;
                Source::Bytes { name, bytes }
            }
            _ => return Err(Error::in_field("content", phrase!("file.content_or_path"))),
        };
        let party = cx.addressee(&self.who)?;
        let answered = self.reply_to.map(|id| messaging::find_message(cx, &id)).transpose()?;
        let text = self.text.unwrap_or_default();
        let outgoing = Outgoing { text: &text, reply_to: answered.map(|it| it.position), ..Outgoing::default() };
        Ok(StoredMessage::of(cx, super::attach(cx, &party, source, outgoing)?))
    }
}

fn permitted(cx: &Context, method: &str, path: PathBuf) -> Result<PathBuf> {
    if !cx.caller.stands_for_the_user() {
        return Err(cx.refuse("path", method, tr!("file.path_needs_admin", method = method)));
    }
    if !path.is_absolute() {
        return Err(Error::in_field("path", phrase!("file.relative_path")));
    }
    Ok(path)
}

#[derive(Serialize, JsonSchema)]
pub struct FileTransfer {
    pub message: StoredMessage,
    /// How many of the file's bytes have moved.
    pub done: u64,
    /// Why it has failed.
    pub problem: Option<String>,
}

impl FileTransfer {
    fn of(cx: &Context, message: Message) -> Result<Self> {
        let super::Transfer { done, problem } = super::transfer(cx, &message)?;
        Ok(Self { message: StoredMessage::of(cx, message), done, problem })
    }
}

/// Says how far a message's file has come.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FilesStatus {
    /// The message's id, or any unique part of it.
    pub id: String,
}

impl Operation for FilesStatus {
    const NAME: &str = "files.status";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = FileTransfer;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        FileTransfer::of(cx, messaging::find_message(cx, &self.id)?)
    }
}

/// Starts fetching a message's file, or tries again. Unless it is ready already, `file.received` or `file.failed`
/// follows.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FilesFetch {
    /// The message's id, or any unique part of it.
    pub id: String,
}

impl Operation for FilesFetch {
    const NAME: &str = "files.fetch";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = FileTransfer;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let position = messaging::find_message(cx, &self.id)?.position;
        super::fetch(cx, position)?;
        FileTransfer::of(cx, cx.read(|db| messaging::stored(db, position))?)
    }
}

/// Stops fetching a message's file, and drops what has come. `outbox.discard` cancels one of ours.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FilesCancel {
    /// The message's id, or any unique part of it.
    pub id: String,
}

impl Operation for FilesCancel {
    const NAME: &str = "files.cancel";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = FileTransfer;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let message = messaging::find_message(cx, &self.id)?;
        if message.author == Author::User {
            return Err(Error::failed(phrase!("file.cancel_own")));
        }
        super::cancel(cx, message.position)?;
        FileTransfer::of(cx, cx.read(|db| messaging::stored(db, message.position))?)
    }
}

/// Gives up to 256 KiB of a file that is ready.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FilesRead {
    /// The message's id, or any unique part of it.
    pub id: String,
    /// 0 unless given.
    pub offset: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FilePart {
    /// In base64.
    pub content: String,
    /// Present while there is more.
    pub next_offset: Option<u64>,
}

impl Operation for FilesRead {
    const NAME: &str = "files.read";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = FilePart;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let message = messaging::find_message(cx, &self.id)?;
        let path = super::path(cx, &message)?;
        let attachment = saving::attachment_of(&message)?;
        let offset = self.offset.unwrap_or(0).min(attachment.size);
        let mut file = folder::open(cx, attachment)?;
        file.seek(SeekFrom::Start(offset)).map_err(Error::at(&path))?;
        let mut bytes = Vec::new();
        let end = offset + file.take(FULL_PAGE_BYTES as u64).read_to_end(&mut bytes).map_err(Error::at(&path))? as u64;
        Ok(FilePart { content: STANDARD.encode(bytes), next_offset: (end < attachment.size).then_some(end) })
    }
}

/// Writes a file that is ready to the gateway's machine. The token must be tied to no agent.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct FilesSave {
    /// The message's id, or any unique part of it.
    pub id: String,
    /// An absolute path. In a folder, the file gets a name that is free.
    pub path: PathBuf,
    pub overwrite: Option<bool>,
}

impl Operation for FilesSave {
    const NAME: &str = "files.save";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = Saved;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let path = permitted(cx, Self::NAME, self.path)?;
        super::save(cx, &messaging::find_message(cx, &self.id)?, &path, self.overwrite == Some(true))
    }
}
