//! Each message's file, and how far it has come.

use crate::api::event::{Event, FileFailure};
use crate::error::{Error, Result};
use crate::messaging::model::{Attachment, Author, FileState, Message, Position};
use crate::oceanbus::{Failure, OpenId};
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;

/// Names a message's file even when the message moves.
pub type FileKey = i64;

#[derive(Clone)]
pub struct StoredFile {
    pub key: FileKey,
    pub message: Message,
    pub attachment: Attachment,
    pub state: FileState,
    pub done: u64,
    pub problem: Option<String>,
    pub asks: usize,
    pub ask_at: i64,
}

impl StoredFile {
    /// `None` for one of ours.
    pub fn sender(&self) -> Option<&OpenId> {
        match &self.message.author {
            Author::User => None,
            Author::Peer(address) => Some(address),
        }
    }
}

/// What is left of a file whose message is gone.
pub struct Leftover {
    pub key: FileKey,
    pub id: Option<String>,
    pub is_withdrawn: bool,
}

pub fn no_file(is_deleted: bool) -> Error {
    Error::failed(if is_deleted { phrase!("revise.is_deleted") } else { phrase!("file.none") })
}

impl Db<'_> {
    pub(in crate::files) fn file(&self, key: FileKey) -> Result<Option<StoredFile>> {
        Ok(self.files_where("key = ?", [key])?.pop())
    }

    pub(in crate::files) fn file_of(&self, message: Position) -> Result<StoredFile> {
        match self.files_where("message = ?", [message])?.pop() {
            Some(file) => Ok(file),
            None => Err(no_file(self.message(message)?.is_some_and(|message| message.is_deleted))),
        }
    }

    pub(in crate::files) fn files_with_id(&self, id: &str) -> Result<Vec<StoredFile>> {
        self.files_where("id = ?", [id])
    }

    /// Whether any file is new, on its way, asked for or to be removed.
    pub(in crate::files) fn has_file_work(&self) -> Result<bool> {
        let sql =
            "SELECT EXISTS (SELECT 1 FROM files WHERE id IS NULL) OR EXISTS (SELECT 1 FROM files WHERE message IS NULL)
                       OR EXISTS (SELECT 1 FROM messages WHERE file_state IN ('sending', 'fetching'))
                       OR EXISTS (SELECT 1 FROM file_pushes WHERE wanted != '[]')";
        Ok(self.value(sql, [])?.unwrap_or(false))
    }

    /// Those for which nothing has been decided yet.
    pub(in crate::files) fn new_files(&self) -> Result<Vec<StoredFile>> {
        self.files_where("id IS NULL AND +message IS NOT NULL", [])
    }

    pub(in crate::files) fn moving_files(&self) -> Result<Vec<StoredFile>> {
        let moving = "SELECT position FROM messages WHERE file_state IN ('sending', 'fetching')";
        self.files_where(&format!("message IN ({moving})"), [])
    }

    /// Leaves out those whose message is too damaged to say what they are.
    fn files_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<StoredFile>> {
        let sql = format!("SELECT message, key, done, problem, asks, ask_at FROM files WHERE {condition}");
        let rows = self.all(&sql, params, |row| {
            let number = |column| salvage::<i64>(row, column).unwrap_or(0);
            Ok((salvage::<Position>(row, 0), number(1), number(2), salvage(row, 3), number(4), number(5)))
        })?;
        let mut files = Vec::new();
        for (position, key, done, problem, asks, ask_at) in rows {
            if let Some(position) = position
                && let Some(message) = self.message(position)?
                && let Some((attachment, state)) = message.header.file.clone().zip(message.file_state)
            {
                let done = done.unsigned_abs();
                let asks = asks.unsigned_abs() as usize;
                files.push(StoredFile { key, message, attachment, state, done, problem, asks, ask_at });
            }
        }
        Ok(files)
    }

    /// Our message is in the outbox, where it now waits for its file.
    pub(in crate::files) fn add_own_file(&self, message: Position, attachment: &Attachment) -> Result<()> {
        let sql = "REPLACE INTO files (message, id, is_on_hub) VALUES (?, ?, ?)";
        self.run(sql, (message, attachment.id(), attachment.is_on_hub))?;
        self.run("UPDATE messages SET file_state = ? WHERE position = ?", (FileState::Sending, message))?;
        self.run("UPDATE outbox SET waits_for_file = 1 WHERE message = ?", [message])?;
        Ok(())
    }

    /// Notes that its upload begins. Returns false if one has begun before.
    pub(in crate::files) fn begin_first_upload(&self, key: FileKey) -> Result<bool> {
        Ok(self.run("UPDATE files SET was_sealed = 1 WHERE key = ? AND NOT was_sealed", [key])? > 0)
    }

    /// Any of ours may have gone out since the backup was made.
    pub(in crate::files) fn mark_files_restored(&self) -> Result<()> {
        self.run("UPDATE files SET is_restored = 1, was_sealed = 1 WHERE is_on_hub", [])?;
        Ok(())
    }

    /// Also forgets its progress, its failure and our questions about it.
    pub(in crate::files) fn set_file_state(&self, file: &StoredFile, state: FileState) -> Result<()> {
        let sql = "UPDATE files SET id = ?, done = 0, problem = NULL, asks = 0, ask_at = 0 WHERE key = ?";
        self.run(sql, (file.attachment.id(), file.key))?;
        self.run("UPDATE messages SET file_state = ? WHERE position = ?", (state, file.message.position))?;
        self.log(Event::FileProgressed.caused_by(&file.message))
    }

    pub(in crate::files) fn set_file_progress(&self, file: &StoredFile, done: u64) -> Result<()> {
        self.run("UPDATE files SET done = ? WHERE key = ?", (done.cast_signed(), file.key))?;
        self.log(Event::FileProgressed.caused_by(&file.message))
    }

    pub(in crate::files) fn set_file_asks(&self, key: FileKey, asks: usize, ask_at: i64) -> Result<()> {
        self.run("UPDATE files SET asks = ?, ask_at = ? WHERE key = ?", (asks as i64, ask_at, key))?;
        Ok(())
    }

    /// The error must not name the file, since the event log outlives a deletion.
    ///
    /// Our own message fails with its file, and can be tried again or discarded like any other.
    pub(in crate::files) fn fail_file(&self, file: &StoredFile, error: &Error) -> Result<()> {
        let reason = error.to_string();
        self.set_file_state(file, FileState::Failed)?;
        self.run("UPDATE files SET problem = ? WHERE key = ?", (&reason, file.key))?;
        let failure = Failure::File { detail: reason.clone() };
        let sql = "UPDATE outbox SET failure = ? WHERE message = ? AND waits_for_file";
        if self.run(sql, (Json(&failure), file.message.position))? > 0 {
            self.log(Event::MessageFailed((&failure).into()).caused_by(&file.message))?;
        }
        self.log(Event::FileFailed(FileFailure { reason }).caused_by(&file.message))
    }

    /// Those for whom our message waits for its file.
    pub(in crate::files) fn awaiting_file(&self, message: Position) -> Result<Vec<OpenId>> {
        let sql = "SELECT to_openid FROM outbox WHERE message = ? AND waits_for_file ORDER BY key";
        self.all(sql, [message], |row| row.get(0))
    }

    /// Lets the message go. It joins the end of the queue, since a row that has passed it may be half sent.
    pub(in crate::files) fn release_offer(&self, message: Position, to: &OpenId) -> Result<()> {
        let sql =
            "UPDATE outbox SET waits_for_file = 0, key = (SELECT seq + 1 FROM sqlite_sequence WHERE name = 'outbox')
                   WHERE message = ? AND to_openid = ? AND waits_for_file";
        self.run(sql, (message, to))?;
        self.run("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'outbox'", [])?;
        Ok(())
    }

    pub(in crate::files) fn leftovers(&self) -> Result<Vec<Leftover>> {
        self.all("SELECT key, id, is_withdrawn FROM files WHERE message IS NULL", [], |row| {
            Ok(Leftover { key: row.get(0)?, id: salvage(row, 1), is_withdrawn: salvage(row, 2).unwrap_or(false) })
        })
    }

    /// Whether a message has the file with this id.
    pub(in crate::files) fn has_file(&self, id: &str) -> Result<bool> {
        Ok(self.value("SELECT 1 FROM files WHERE id = ? AND +message IS NOT NULL", [id])?.unwrap_or(false))
    }

    pub(in crate::files) fn forget_file(&self, key: FileKey) -> Result<()> {
        self.run("DELETE FROM files WHERE key = ?", [key])?;
        Ok(())
    }
}
