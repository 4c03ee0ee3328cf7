//! Where the profile keeps files: each under its id, which nobody else chooses.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::status::size_in_words;
use crate::error::{Error, Result};
use crate::messaging::model::Attachment;
use crate::private_file;
use crate::profile::Context;

pub const FOLDER: &str = "files";
/// Inside it: files under their real names, for other programs to show.
pub const OPENED: &str = "opened";
/// A file leaves this much of the disk free, so that mail can still be stored.
const ROOM_FOR_MAIL: u64 = 16 << 20;

pub fn folder(cx: &Context) -> PathBuf {
    cx.folder().join(FOLDER)
}

pub fn create(cx: &Context) -> Result<PathBuf> {
    let folder = folder(cx);
    private_file::create_folder(&folder).map_err(Error::at(&folder))?;
    Ok(folder)
}

/// Only a file whose hash was right gets this name.
pub fn whole(cx: &Context, id: &str) -> PathBuf {
    folder(cx).join(id)
}

pub fn partial(cx: &Context, id: &str) -> PathBuf {
    folder(cx).join(format!("{id}{}", private_file::PARTIAL))
}

pub fn opened(cx: &Context, id: &str) -> PathBuf {
    folder(cx).join(OPENED).join(id)
}

pub fn is_here(cx: &Context, attachment: &Attachment) -> bool {
    whole(cx, &attachment.id()).metadata().is_ok_and(|file| file.len() == attachment.size)
}

pub fn open(cx: &Context, attachment: &Attachment) -> Result<File> {
    let path = whole(cx, &attachment.id());
    if !is_here(cx, attachment) {
        return Err(vanished());
    }
    File::open(&path).map_err(Error::at(&path))
}

/// Other bytes must never be sealed under a key and nonces that have been used, which would give both away.
pub fn require_unchanged(cx: &Context, attachment: &Attachment) -> Result<()> {
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(open(cx, attachment)?).map_err(Error::at(&whole(cx, &attachment.id())))?;
    if hasher.finalize() == attachment.hash.0 { Ok(()) } else { Err(Error::failed(phrase!("file.copy_changed"))) }
}

pub fn vanished() -> Error {
    Error::failed(phrase!("file.vanished"))
}

/// As [`require_room`], for a file that the profile keeps.
pub fn require_room_beside_mail(folder: &Path, bytes: u64) -> Result<()> {
    require_room(folder, bytes + ROOM_FOR_MAIL)
}

/// Refuses at once what would fill the disk half way.
pub fn require_room(folder: &Path, bytes: u64) -> Result<()> {
    match fs4::available_space(folder) {
        Ok(free) if free < bytes => Err(Error::unavailable(phrase!(
            "file.no_room",
            folder = folder.display(),
            needed = size_in_words(bytes),
            free = size_in_words(free)
        ))),
        // Some file systems cannot tell, and the write will.
        _ => Ok(()),
    }
}

pub fn remove(cx: &Context, id: &str) -> Result<()> {
    let opened = opened(cx, id);
    unless_missing(fs::remove_dir_all(&opened)).map_err(Error::at(&opened))?;
    remove_file(&partial(cx, id))?;
    remove_file(&whole(cx, id))
}

pub fn remove_file(path: &Path) -> Result<()> {
    unless_missing(fs::remove_file(path)).map_err(Error::at(path))
}

fn unless_missing(removed: io::Result<()>) -> io::Result<()> {
    match removed {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed,
    }
}

/// Keeps other processes from moving the same file. Two at once would only write the same bytes twice.
pub struct FileLock {
    path: PathBuf,
    _held: File,
}

impl FileLock {
    pub fn take(cx: &Context, id: &str) -> Result<Option<Self>> {
        let name = format!("file-{id}");
        let path = cx.run_file(&format!("{name}.lock"))?;
        Ok(cx.lock_if_free(&name)?.map(|held| Self { path, _held: held }))
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        // One that stays is empty, and is used again.
        let _ = fs::remove_file(&self.path);
    }
}
