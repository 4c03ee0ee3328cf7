//! Fetching a file from the hub, from wherever an earlier attempt has got to.

use std::fs::{self, File};
use std::io;
use std::sync::atomic::{AtomicU64, Ordering};

use super::cipher::{CHUNK, Cipher};
use super::copying::Writer;
use super::store::StoredFile;
use super::transfer::Halt;
use super::{fetching, folder};
use crate::error::Error;
use crate::oceanbus::{Bus, BusError};
use crate::private_file;
use crate::profile::Context;

/// In chunks: 1 MiB.
const OPENED_AT_ONCE: u32 = 64;

pub async fn download(cx: &Context, bus: &Bus, file: &StoredFile, done: &AtomicU64) -> Result<(), Halt> {
    let attachment = &file.attachment;
    let id = attachment.id();
    let folder = folder::create(cx)?;
    let on_disk = Error::at(&folder);
    let cipher = Cipher::new(attachment).map_err(Error::from)?;
    let path = folder::partial(cx, &id);
    // The last chunk is always fetched, so there is always something to ask for.
    let kept = path.metadata().map_or(0, |partial| partial.len() / CHUNK as u64);
    let mut next = kept.min(u64::from(cipher.count() - 1)) as u32;
    folder::require_room_beside_mail(&folder, attachment.size - cipher.offset(next))?;
    let mut body = bus.download(&id, cipher.sealed_offset(next)).await?;

    let partial = private_file::open(&path).map_err(&on_disk)?;
    let mut hasher = resume(&partial, cipher.offset(next)).map_err(&on_disk)?;
    let mut writer = Writer::new(&partial).map_err(&on_disk)?;
    let mut buffer = Vec::new();
    while next < cipher.count() {
        let Some(piece) = body.next().await? else { return Err(BusError::Unknown(tr!("bus.garbled")).into()) };
        let mut piece = piece.as_ref();
        while !piece.is_empty() && next < cipher.count() {
            let end = cipher.count().min(next + OPENED_AT_ONCE);
            let lacking = (cipher.sealed_offset(end) - cipher.sealed_offset(next)) as usize - buffer.len();
            let (taken, rest) = piece.split_at(lacking.min(piece.len()));
            piece = rest;
            buffer.reserve_exact(lacking);
            buffer.extend_from_slice(taken);
            done.store(attachment.size.min(cipher.offset(next) + buffer.len() as u64), Ordering::Relaxed);
            if taken.len() < lacking {
                break;
            }
            if !cipher.open(next, &mut buffer) {
                return Err(fetching::damaged().into());
            }
            hasher.update(&buffer);
            writer.write(std::mem::replace(&mut buffer, writer.spare())).map_err(&on_disk)?;
            buffer.clear();
            next = end;
        }
    }
    writer.finish().map_err(&on_disk)?;
    if hasher.finalize() != attachment.hash.0 {
        return Err(fetching::damaged().into());
    }
    partial.sync_data().map_err(&on_disk)?;
    fs::rename(&path, folder::whole(cx, &id)).map_err(&on_disk)?;
    Ok(private_file::sync_folder(&folder).map_err(&on_disk)?)
}

/// Cuts the file to `length`, hashes that much, and leaves it standing at its end.
fn resume(partial: &File, length: u64) -> io::Result<blake3::Hasher> {
    let mut hasher = blake3::Hasher::new();
    if partial.metadata()?.len() > 0 {
        partial.set_len(length)?;
        hasher.update_reader(partial)?;
    }
    Ok(hasher)
}
