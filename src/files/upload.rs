//! Sealing a file and sending it to the hub, from wherever the hub has got to.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use futures_util::{Stream, stream};

use super::cipher::{Cipher, SEALED_CHUNK};
use super::copying::{FLUSH_EVERY, release_cache};
use super::folder;
use super::store::{FileKey, StoredFile};
use super::transfer::Halt;
use crate::error::{Error, Result};
use crate::messaging::model::FileState;
use crate::oceanbus::{Bus, BusError, Failure, FileError};
use crate::profile::Context;
use crate::profile::database::Db;

/// In chunks. A request starts under the 1 MiB that any proxy has to take, and grows to 240 MiB, since the hub waits
/// for its disk after each.
const SMALLEST_PART: u32 = 60;
const LARGEST_PART: u32 = SMALLEST_PART << 8;
const GROWTH: u32 = 16;
const SEALED_AT_ONCE: u32 = 16;

pub async fn upload(
    cx: &Context,
    bus: &Bus,
    stored: &StoredFile,
    done: &Arc<AtomicU64>,
) -> std::result::Result<(), Halt> {
    let attachment = &stored.attachment;
    let id = attachment.id();
    let path = folder::whole(cx, &id);
    let cipher = Arc::new(Cipher::new(attachment).map_err(Error::from)?);
    let size = cipher.sealed_offset(cipher.count());
    folder::open(cx, attachment)?;
    let mut received = bus.reserve_file(&id, size).await?;
    if received < size && !cx.write(|db| db.begin_first_upload(stored.key))? {
        folder::require_unchanged(cx, attachment)?;
    }
    let mut part = SMALLEST_PART;
    let mut largest_part = LARGEST_PART;
    while received < size {
        let first = (received / SEALED_CHUNK as u64) as u32;
        let end = cipher.count().min(first + part);
        let offset = cipher.sealed_offset(first);
        let mut file = folder::open(cx, attachment)?;
        file.seek(SeekFrom::Start(cipher.offset(first))).map_err(Error::at(&path))?;
        let unreadable = Arc::new(OnceLock::new());
        let body = sealed_stream(file, cipher.clone(), first..end, done.clone(), unreadable.clone());
        let answer = bus.upload(&id, offset, cipher.sealed_offset(end) - offset, body).await;
        if let Some(kind) = unreadable.get() {
            return Err(Error::at(&path)((*kind).into()).into());
        }
        match answer {
            Err(FileError::Bus(BusError::Refused(Failure::TooLong))) if part > SMALLEST_PART => {
                largest_part = (part / GROWTH).max(SMALLEST_PART);
            }
            Ok(now) if now == received => return Err(BusError::Unknown(tr!("bus.garbled")).into()),
            answer => received = answer?,
        }
        part = largest_part.min(part * GROWTH);
    }
    Ok(())
}

/// The request would report a failure to read as one of the network, so that is left in `unreadable`.
fn sealed_stream(
    mut file: File,
    cipher: Arc<Cipher>,
    chunks: std::ops::Range<u32>,
    done: Arc<AtomicU64>,
    unreadable: Arc<OnceLock<io::ErrorKind>>,
) -> impl Stream<Item = io::Result<Vec<u8>>> + Send + 'static {
    let end = chunks.end;
    let mut released = 0;
    stream::iter(chunks.step_by(SEALED_AT_ONCE as usize).map(move |first| {
        let offset = cipher.offset(first);
        done.store(offset, Ordering::Relaxed);
        if offset - released >= FLUSH_EVERY as u64 {
            release_cache(&file, offset);
            released = offset;
        }
        cipher.seal(&mut file, first, end.min(first + SEALED_AT_ONCE)).inspect_err(|cause| {
            unreadable.get_or_init(|| cause.kind());
        })
    }))
}

/// The hub has it all, so its message may go.
pub fn finish(cx: &Context, key: FileKey) -> Result<()> {
    end(cx, key, |db, file| {
        for to in db.awaiting_file(file.message.position)? {
            db.release_offer(file.message.position, &to)?;
        }
        db.set_file_state(file, FileState::Ready)
    })
}

pub fn fail(cx: &Context, key: FileKey, error: &Error) -> Result<()> {
    end(cx, key, |db, file| db.fail_file(file, error))
}

fn end(cx: &Context, key: FileKey, change: impl FnOnce(&Db, &StoredFile) -> Result<()>) -> Result<()> {
    cx.write(|db| match db.file(key)? {
        Some(file) if file.state == FileState::Sending => change(db, &file),
        _ => Ok(()),
    })
}
