//! Handing a file that is here to the user: as a copy, or for another program to show.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use super::store::no_file;
use super::{copying, folder, names};
use crate::error::{Error, Result};
use crate::messaging::model::{Attachment, Author, FileState, Message};
use crate::private_file::{self, Draft};
use crate::profile::Context;

const MOST_OF_ONE_NAME: u32 = 10_000;
const START_BYTES: u64 = 1024;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SavedFile")]
pub struct Saved {
    /// Where it was written.
    pub file: PathBuf,
    pub bytes: u64,
}

pub fn default_folder() -> PathBuf {
    let Some(folders) = directories::UserDirs::new() else { return PathBuf::from(".") };
    let downloads = folders.download_dir().map_or_else(|| folders.home_dir().join("Downloads"), Path::to_owned);
    if downloads.is_dir() { downloads } else { folders.home_dir().to_owned() }
}

pub(super) fn attachment_of(message: &Message) -> Result<&Attachment> {
    message.header.file.as_ref().ok_or_else(|| no_file(message.is_deleted))
}

/// The profile's own copy, which is only to be read.
pub fn path(cx: &Context, message: &Message) -> Result<PathBuf> {
    let attachment = attachment_of(message)?;
    if message.author != Author::User && message.file_state != Some(FileState::Ready) {
        return Err(Error::failed(phrase!("file.not_fetched", name = attachment.name())));
    }
    if !folder::is_here(cx, attachment) {
        offer_again(cx, message)?;
        return Err(folder::vanished());
    }
    Ok(folder::whole(cx, &attachment.id()))
}

/// As [`path`], and reads the file to check its hash.
pub(super) fn checked_path(cx: &Context, message: &Message) -> Result<PathBuf> {
    let path = path(cx, message)?;
    if let Err(error) = folder::require_unchanged(cx, attachment_of(message)?) {
        offer_again(cx, message)?;
        return Err(error);
    }
    Ok(path)
}

/// For their file, whose copy here is lost. It may still be where it came from.
fn offer_again(cx: &Context, message: &Message) -> Result<()> {
    if message.author == Author::User {
        return Ok(());
    }
    cx.write(|db| {
        let file = db.file_of(message.position)?;
        if file.state == FileState::Ready {
            folder::remove(cx, &file.attachment.id())?;
            db.set_file_state(&file, FileState::Offered)?;
        }
        Ok(())
    })
}

/// Why the message's file could not be saved to `target`, if that is plain before trying.
pub fn refuse_bad_target(message: &Message, target: &Path, overwrite: bool) -> Result<()> {
    choose_file(attachment_of(message)?, target, overwrite)?;
    Ok(())
}

/// The file that saving to `target` will write, or why it cannot.
pub(super) fn choose_file(attachment: &Attachment, target: &Path, overwrite: bool) -> Result<PathBuf> {
    if target.is_dir() {
        folder::require_room(target, attachment.size)?;
        return free_name(target, attachment);
    }
    if !overwrite && target.symlink_metadata().is_ok() {
        return Err(exists(target));
    }
    let names_a_folder = target.to_string_lossy().ends_with(std::path::is_separator);
    let folder = if names_a_folder { target } else { private_file::folder_of(target) };
    folder.metadata().map_err(Error::at(folder))?;
    folder::require_room(folder, attachment.size)?;
    Ok(target.to_owned())
}

fn exists(path: &Path) -> Error {
    Error::failed(phrase!("file.exists", path = path.display()))
}

/// `target` is a file, or a folder, in which the file gets a name that is free. It appears only once it is whole.
pub fn save(cx: &Context, message: &Message, target: &Path, overwrite: bool) -> Result<Saved> {
    let source = path(cx, message)?;
    let attachment = attachment_of(message)?;
    let file = choose_file(attachment, target, overwrite)?;
    let draft = Draft::new(&file).map_err(Error::at(&file))?;
    let (bytes, hash) = copying::copy(folder::open(cx, attachment)?, &source, draft.file(), &file)?;
    if hash != attachment.hash.0 {
        offer_again(cx, message)?;
        return Err(Error::failed(phrase!("file.copy_damaged", name = attachment.name())));
    }
    publish(draft, &file, overwrite && file == target)?;
    Ok(Saved { file, bytes })
}

pub(super) fn publish(draft: Draft, file: &Path, overwrite: bool) -> Result<()> {
    draft.publish(overwrite).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => exists(file),
        _ => Error::at(file)(cause),
    })
}

fn free_name(folder: &Path, attachment: &Attachment) -> Result<PathBuf> {
    let name = attachment.name();
    let mut candidates = (0..MOST_OF_ONE_NAME).map(|attempt| folder.join(names::on_disk(&name, attempt)));
    candidates
        .find(|path| path.symlink_metadata().is_err())
        .ok_or_else(|| exists(&folder.join(names::on_disk(&name, 0))))
}

/// A copy under the file's own name, for the system's opener. It is read-only, and goes when its message does.
pub fn path_to_open(cx: &Context, message: &Message) -> Result<PathBuf> {
    let source = path(cx, message)?;
    let attachment = attachment_of(message)?;
    let name = names::on_disk(&attachment.name(), 0);
    let mut start = Vec::new();
    File::open(&source).and_then(|file| file.take(START_BYTES).read_to_end(&mut start)).map_err(Error::at(&source))?;
    if !names::is_safe_to_open(&name, &start) {
        return Err(Error::failed(phrase!("file.not_opened", name = attachment.name())));
    }
    let folder = folder::opened(cx, &attachment.id());
    private_file::create_folder(&folder).map_err(Error::at(&folder))?;
    let path = folder.join(name);
    folder::remove_file(&path)?;
    folder::require_room_beside_mail(&folder, attachment.size)?;
    // Through a link, the other program could change the profile's copy.
    save(cx, message, &path, false)?;
    // Windows would then refuse to delete it.
    #[cfg(unix)]
    fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o400)).map_err(Error::at(&path))?;
    // A relative path might be taken for an option.
    std::path::absolute(&path).map_err(Error::at(&path))
}

/// Gives a file of the profile a second name.
pub(super) fn link_or_copy(source: &Path, target: &Path) -> Result<()> {
    if fs::hard_link(source, target).is_ok() {
        return Ok(());
    }
    let draft = Draft::new(target).map_err(Error::at(target))?;
    copying::copy(File::open(source).map_err(Error::at(source))?, source, draft.file(), target)?;
    draft.publish(false).map_err(Error::at(target))
}
