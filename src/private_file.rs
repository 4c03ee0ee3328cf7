//! Files and folders that only their owner can read.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

/// Ends the name of a file that is not whole yet.
pub const PARTIAL: &str = ".partial";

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

/// `None` if there is no such file.
pub fn read_if_there(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match std::fs::read(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some),
    }
}

/// Creates the file if it is missing, and never opens one that exists: closing any handle on a database drops
/// every lock that SQLite holds on it in this process.
pub fn create_if_missing(path: &Path) -> io::Result<()> {
    if path.exists() { Ok(()) } else { open(path).map(drop) }
}

/// Replaces the file so that a reader, or a crash, sees all of the old content or all of the new.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let draft = Draft::new(path)?;
    draft.file().write_all(content)?;
    draft.publish(true)
}

/// A file that gets its name only once it is whole and on disk.
///
/// Where the system allows, it has no name at all until then, so a killed process leaves nothing behind. Elsewhere it
/// is in plain sight, named after its target.
pub struct Draft<'a> {
    target: &'a Path,
    file: File,
    name: Option<TempPath>,
}

impl<'a> Draft<'a> {
    pub fn new(target: &'a Path) -> io::Result<Self> {
        if let Ok(file) = unnamed::create_in(folder_of(target)) {
            return Ok(Self { target, file, name: None });
        }
        let (file, name) = beside(target, |names, folder| names.tempfile_in(folder))?.into_parts();
        Ok(Self { target, file, name: Some(name) })
    }

    /// For a file whose name depends on what it holds. The folder stays the same.
    pub fn retarget(self, target: &Path) -> Draft<'_> {
        Draft { target, file: self.file, name: self.name }
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    /// Without `overwrite` it fails with `AlreadyExists` if the target is there.
    pub fn publish(self, overwrite: bool) -> io::Result<()> {
        let Self { target, file, name } = self;
        file.sync_all()?;
        match (name, overwrite) {
            (None, false) => unnamed::link(&file, target)?,
            (None, true) => {
                let linked = beside(target, |names, folder| names.make_in(folder, |name| unnamed::link(&file, name)))?;
                linked.into_temp_path().persist(target)?;
            }
            (Some(name), false) => name.persist_noclobber(target)?,
            (Some(name), true) => name.persist(target)?,
        }
        sync_folder(folder_of(target))
    }
}

/// Makes a file with a name such as `chat.tar.Ab12Cd.partial`.
fn beside<T>(target: &Path, make: impl FnOnce(&Builder, &Path) -> io::Result<T>) -> io::Result<T> {
    // Cut, so that the whole stays within the 255 bytes of a file name.
    let start: String = target.file_name().unwrap_or_default().to_string_lossy().chars().take(50).collect();
    make(Builder::new().prefix(&format!("{start}.")).suffix(PARTIAL), folder_of(target))
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    const OPEN_FILES: &str = "/proc/self/fd";

    pub fn create_in(folder: &Path) -> io::Result<File> {
        // Without this folder the file could never be given a name.
        Path::new(OPEN_FILES).metadata()?;
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        Ok(rustix::fs::open(folder, flags, Mode::RUSR | Mode::WUSR)?.into())
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let handle = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, handle, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create_in(_folder: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// Makes the renames in a folder survive a power cut, on the systems that need and allow it.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(path)?.sync_all() } else { Ok(()) }
}

/// Like [`replace`] for a reader, but a power cut may lose the content.
pub fn replace_quickly(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut draft = beside(path, |names, folder| names.tempfile_in(folder))?;
    draft.as_file_mut().write_all(content)?;
    draft.persist(path)?;
    Ok(())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Files that this process holds open, and which another may delete or replace meanwhile.
pub struct OpenFiles(Vec<(PathBuf, u64)>);

impl OpenFiles {
    /// Leaves out those that do not exist.
    pub fn at(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(paths.into_iter().filter_map(|path| inode(&path).map(|inode| (path, inode))).collect())
    }

    /// A path that no longer leads to the file that was opened.
    pub fn moved(&self) -> Option<&Path> {
        self.0.iter().find(|(path, opened)| inode(path) != Some(*opened)).map(|(path, _)| path.as_path())
    }
}

#[cfg(unix)]
fn inode(path: &Path) -> Option<u64> {
    path.metadata().ok().map(|file| std::os::unix::fs::MetadataExt::ino(&file))
}

/// Elsewhere an open file cannot be deleted.
#[cfg(not(unix))]
fn inode(_path: &Path) -> Option<u64> {
    None
}
