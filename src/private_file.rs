//! Files and folders that only their owner can read.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

/// Creates the folder and its missing parents. One that exists keeps its mode.
pub fn create_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Opens the file for reading and writing, creating it if needed and keeping what it holds.
pub fn open(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create(true).truncate(false).open(path)
}

/// Creates the file if it is missing, and never opens one that exists: closing any handle on a database drops
/// every lock that SQLite holds on it in this process.
pub fn create_if_missing(path: &Path) -> io::Result<()> {
    if path.exists() { Ok(()) } else { open(path).map(drop) }
}

/// Replaces the file so that a reader, or a crash, sees all of the old content or all of the new.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let draft = draft_beside(path, content)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    sync_folder(folder_of(path))
}

/// Makes the renames in a folder survive a power cut, on the systems that need and allow it.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(path)?.sync_all() } else { Ok(()) }
}

/// Like [`replace`] for a reader, but a power cut may lose the content.
pub fn replace_quickly(path: &Path, content: &[u8]) -> io::Result<()> {
    draft_beside(path, content)?.persist(path)?;
    Ok(())
}

fn draft_beside(path: &Path, content: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let mut draft = tempfile::NamedTempFile::new_in(folder_of(path))?;
    draft.as_file_mut().write_all(content)?;
    Ok(draft)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
