//! One attempt to move a file to or from the hub: its lock, its progress, and the ways in which it ends early.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::folder::{self, FileLock};
use super::status::percent;
use super::store::{FileKey, StoredFile};
use super::{collecting, download, fetching, upload};
use crate::error::{Error, Result};
use crate::messaging::model::FileState;
use crate::oceanbus::{BusError, FileError, block_on, explain};
use crate::profile::Context;
use crate::profile::database::StateKey;

const LOOK_EVERY: Duration = Duration::from_millis(250);
/// Long enough for a slow line to empty the system's buffers.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);

/// Hears how many of the file's bytes have moved, and returns whether to go on.
pub type Observer<'a> = &'a dyn Fn(u64) -> bool;

pub enum Outcome {
    /// It has arrived or failed, or was cancelled or stopped.
    Over,
    /// Another process is at it.
    Taken,
    /// The network is in the way, and another attempt may get further.
    Interrupted(BusError),
}

pub enum Halt {
    /// For good, until the user tries again.
    Failed(Error),
    Hub(FileError),
    /// The user has cancelled it, or this process is ending.
    Stopped,
}

impl From<FileError> for Halt {
    fn from(error: FileError) -> Self {
        Self::Hub(error)
    }
}

impl From<BusError> for Halt {
    fn from(error: BusError) -> Self {
        Self::Hub(error.into())
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Blocks, and is for a file that is on the hub or whose chunks have all come.
pub fn attempt(cx: &Context, key: FileKey, observer: Observer) -> Result<Outcome> {
    let Some(file) = cx.read(|db| db.file(key))? else { return Ok(Outcome::Over) };
    let Some(_lock) = FileLock::take(cx, &file.attachment.id())? else { return Ok(Outcome::Taken) };
    // The last holder of the lock may have finished it.
    let Some(file) = cx.read(|db| db.file(key))? else { return Ok(Outcome::Over) };
    let moved = match file.state {
        FileState::Fetching if folder::is_here(cx, &file.attachment) => Ok(()),
        FileState::Fetching if !file.attachment.is_on_hub => collecting::assemble(cx, &file).map_err(Halt::Failed),
        FileState::Fetching | FileState::Sending if cx.read(|db| db.state(StateKey::ServerHasFiles))? < 0 => {
            Err(Error::failed(phrase!("file.server_keeps_none")).into())
        }
        FileState::Fetching | FileState::Sending => move_over_the_network(cx, &file, observer)?,
        FileState::Offered | FileState::Ready | FileState::Failed => return Ok(Outcome::Over),
    };
    let is_ours = file.sender().is_none();
    let error = match moved {
        Ok(()) if is_ours => return upload::finish(cx, key).map(|()| Outcome::Over),
        Ok(()) => return fetching::finish(cx, &file).map(|()| Outcome::Over),
        Err(Halt::Stopped) => {
            if !is_ours && current(cx, &file)?.is_none() {
                folder::remove_file(&folder::partial(cx, &file.attachment.id()))?;
            }
            return Ok(Outcome::Over);
        }
        Err(Halt::Failed(error)) => error,
        // The hub has dropped an upload that had stood still, and the next attempt starts it again.
        Err(Halt::Hub(FileError::Missing)) if is_ours => {
            return Ok(Outcome::Interrupted(BusError::Unknown(tr!("file.upload_dropped"))));
        }
        Err(Halt::Hub(FileError::Missing)) => Error::failed(phrase!("file.not_on_hub")),
        Err(Halt::Hub(FileError::OverQuota)) => Error::failed(phrase!("file.over_quota")),
        Err(Halt::Hub(FileError::HubFull)) => Error::failed(phrase!("file.hub_full")),
        Err(Halt::Hub(FileError::Bus(error @ BusError::Refused(_)))) => explain(&cx.identity()?.hub, &error),
        Err(Halt::Hub(FileError::Bus(error))) => return Ok(Outcome::Interrupted(error)),
    };
    if is_ours { upload::fail(cx, key, &error) } else { fetching::fail(cx, &file, &error) }?;
    Ok(Outcome::Over)
}

fn move_over_the_network(cx: &Context, file: &StoredFile, observer: Observer) -> Result<std::result::Result<(), Halt>> {
    // The key may have been renewed since this thread read it.
    cx.reload_identity()?;
    let bus = cx.bus()?;
    let done = Arc::new(AtomicU64::new(file.done));
    let work = async {
        match file.sender() {
            None => upload::upload(cx, &bus, file, &done).await,
            Some(_) => download::download(cx, &bus, file, &done).await,
        }
    };
    block_on(async {
        tokio::select! {
            moved = work => Ok(moved),
            halt = supervise(cx, file, &done, observer) => halt.map(Err),
        }
    })
}

/// Notes the progress, and returns when the transfer has to end.
async fn supervise(cx: &Context, file: &StoredFile, done: &AtomicU64, observer: Observer<'_>) -> Result<Halt> {
    let mut seen = file.done;
    // Counted in looks, since the time that the transfer spends hashing on this thread is no silence.
    let mut silence = Duration::ZERO;
    loop {
        tokio::time::sleep(LOOK_EVERY).await;
        let done = done.load(Ordering::Relaxed);
        let Some(file) = current(cx, file)?.filter(|_| observer(done)) else { return Ok(Halt::Stopped) };
        silence += LOOK_EVERY;
        if std::mem::replace(&mut seen, done) != done {
            silence = Duration::ZERO;
        } else if silence > LONGEST_SILENCE {
            return Ok(BusError::Unknown(tr!("bus.timed_out")).into());
        }
        if percent(done, file.attachment.size) != percent(file.done, file.attachment.size) {
            cx.write(|db| db.set_file_progress(&file, done))?;
        }
    }
}

/// The file as it is stored now, if it is still in the same state.
fn current(cx: &Context, file: &StoredFile) -> Result<Option<StoredFile>> {
    Ok(cx.read(|db| db.file(file.key))?.filter(|now| now.state == file.state))
}
