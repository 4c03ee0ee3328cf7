//! Moving files for a command, which stays for as long as that gets anywhere.

use std::time::{Duration, Instant};

use super::status::percent;
use super::store::{FileKey, StoredFile};
use super::transfer::{self, Outcome};
use super::{cleanup, collecting, fetching, pushing, worker};
use crate::error::{Error, Result};
use crate::messaging::model::{FileState, LARGEST_SMALL_FILE, Message};
use crate::messaging::{self, FlushMode, Sender};
use crate::oceanbus::{BusError, block_on, explain};
use crate::profile::Context;

/// How long a command goes on trying without getting further.
const PATIENCE: Duration = Duration::from_secs(4);
/// The same while it waits for another process, or for the sender's answer.
const PATIENCE_WITH_OTHERS: Duration = Duration::from_secs(20);
const PAUSE: Duration = Duration::from_millis(50);
const BETWEEN_POLLS: Duration = Duration::from_millis(500);

/// Hears the file's name and how many percent of it have moved.
pub type Progress<'a> = &'a dyn Fn(&str, u64);

/// As [`messaging::deliver`], which it is for a message without a file.
pub fn deliver(cx: &Context, message: &mut Message, progress: Progress) -> Result<Option<Error>> {
    if message.header.file.is_none() {
        return messaging::deliver(cx, message);
    }
    let file = cx.read(|db| db.file_of(message.position))?;
    let held_up =
        if file.attachment.is_on_hub { complete(cx, &file, progress)? } else { push(cx, Some(&file), progress)? };
    if cx.read(|db| db.file(file.key))?.is_none() {
        return cleanup::withdraw(cx).map(|()| None);
    }
    let held_up = match held_up {
        Some(reason) => Some(reason),
        None => messaging::deliver(cx, message)?,
    };
    if let Some(file) = cx.read(|db| db.file(file.key))? {
        *message = file.message;
    }
    Ok(held_up)
}

/// As [`messaging::exchange_mail`]. It also finishes sending the user's files, and fetches the small ones that are wanted.
pub fn exchange_mail(cx: &Context, progress: Progress) -> Result<()> {
    messaging::exchange_mail(cx)?;
    if !cx.read(|db| db.has_file_work())? {
        return Ok(());
    }
    let mut held_up = None;
    for file in worker::plan(cx)?.0 {
        let is_small = file.attachment.size <= LARGEST_SMALL_FILE;
        if held_up.is_none() && is_small {
            held_up = complete(cx, &file, progress)?;
        } else if held_up.is_none() && file.sender().is_none() {
            // A large one that another process is sending is not worth waiting for.
            held_up = attempt(cx, &file, progress)?.err().map(|error| trouble(cx, &error)).transpose()?;
        }
    }
    push(cx, None, progress)?;
    cleanup::withdraw(cx)?;
    held_up.map_or(Ok(()), Err)
}

/// Returns the message once its file is here.
pub fn fetch_now(cx: &Context, message: &Message, progress: Progress) -> Result<Message> {
    fetching::fetch(cx, message.position)?;
    let mut file = cx.read(|db| db.file_of(message.position))?;
    let mut moved_at = Instant::now();
    while file.state == FileState::Fetching {
        if file.attachment.is_on_hub || is_complete(cx, &file)? {
            if let Some(reason) = complete(cx, &file, progress)? {
                return Err(reason.and(phrase!("file.resumes")));
            }
        } else if moved_at.elapsed() > PATIENCE_WITH_OTHERS {
            return Err(Error::unavailable(phrase!("file.asked_sender", name = file.attachment.name())));
        } else {
            show(&file, file.done, progress);
            messaging::exchange_mail(cx)?;
            if !is_complete(cx, &file)? && !collecting::ask_if_due(cx, &file)? {
                std::thread::sleep(BETWEEN_POLLS);
            }
        }
        let now = stored(cx, file.key)?;
        if now.done != file.done {
            moved_at = Instant::now();
        }
        file = now;
    }
    match (file.state, file.sender()) {
        (FileState::Failed, Some(_)) => Err(Error::failed(file.problem.unwrap_or_default())),
        (FileState::Offered, _) => Err(Error::failed(phrase!("cli.cancelled"))),
        _ => Ok(file.message),
    }
}

fn is_complete(cx: &Context, file: &StoredFile) -> Result<bool> {
    Ok(cx.read(|db| collecting::missing(db, file))?.is_empty())
}

fn stored(cx: &Context, key: FileKey) -> Result<StoredFile> {
    cx.read(|db| db.file(key))?.ok_or_else(|| Error::failed(phrase!("file.none")))
}

/// Sees the transfer to its end, in this process or another. Returns what has held it up.
fn complete(cx: &Context, file: &StoredFile, progress: Progress) -> Result<Option<Error>> {
    let mut done = file.done;
    let mut moved_at = Instant::now();
    loop {
        let attempted = attempt(cx, file, progress)?;
        let Some(now) = cx.read(|db| db.file(file.key))? else { return Ok(None) };
        if !matches!(now.state, FileState::Sending | FileState::Fetching) {
            return Ok(None);
        }
        show(&now, now.done, progress);
        if std::mem::replace(&mut done, now.done) < now.done {
            moved_at = Instant::now();
        }
        match attempted {
            Ok(()) if moved_at.elapsed() > PATIENCE_WITH_OTHERS => {
                return Ok(Some(Error::unavailable(phrase!("error.other_command_stuck"))));
            }
            Err(error) if !matches!(error, BusError::Unknown(_)) || moved_at.elapsed() > PATIENCE => {
                return trouble(cx, &error).map(Some);
            }
            _ => std::thread::sleep(PAUSE),
        }
    }
}

fn attempt(cx: &Context, file: &StoredFile, progress: Progress) -> Result<std::result::Result<(), BusError>> {
    let observer = |done| {
        show(file, done, progress);
        true
    };
    Ok(match transfer::attempt(cx, file.key, &observer)? {
        Outcome::Over | Outcome::Taken => Ok(()),
        Outcome::Interrupted(error) => Err(error),
    })
}

fn trouble(cx: &Context, error: &BusError) -> Result<Error> {
    Ok(explain(&cx.identity()?.hub, error))
}

fn show(file: &StoredFile, done: u64, progress: Progress) {
    progress(&file.attachment.name(), percent(done, file.attachment.size));
}

/// Sends the outbox, and chunks until none is left to queue. Returns what has held the rest up.
fn push(cx: &Context, watched: Option<&StoredFile>, progress: Progress) -> Result<Option<Error>> {
    let bus = cx.bus()?;
    pushing::queue_chunks(cx)?;
    block_on(async {
        loop {
            let held_up = Sender::new(cx, &bus).flush(FlushMode::Flush).await?;
            // A running client may have queued the next ones first.
            let is_moving =
                pushing::queue_chunks(cx)? || (held_up.is_none() && !cx.read(|db| db.next_rows())?.is_empty());
            if !is_moving {
                return Ok(held_up);
            }
            if let Some(file) = watched
                && let Some(now) = cx.read(|db| db.file(file.key))?
                && now.state == FileState::Sending
            {
                show(&now, now.done, progress);
            }
        }
    })
}
