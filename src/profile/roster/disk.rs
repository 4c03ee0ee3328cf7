//! The file operations behind the roster: noticing a change, locking, and replacing a file in one step.

use std::fs::{self, File, Metadata, TryLockError};
use std::hash::BuildHasher;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use tempfile::NamedTempFile;

use super::RosterError;
use crate::private_file;
use crate::suspend::{self, Postponed};

/// The largest roster that is read or written: about 100,000 contacts.
pub const SIZE_LIMIT: u64 = 64 << 20;

/// What one `stat` says about a file's content.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileStamp {
    pub size: u64,
    pub modified: SystemTime,
    /// The inode and its time of change, which catch a file put back with its old date.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl FileStamp {
    /// `None` for a missing file.
    pub fn of(path: &Path) -> io::Result<Option<Self>> {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_file() => Self::new(&metadata).map(Some),
            Ok(_) => Err(io::Error::other(tr!("cause.not_a_file"))),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn new(metadata: &Metadata) -> io::Result<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Ok(Self {
            size: metadata.len(),
            modified: metadata.modified()?,
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        })
    }

    pub fn modified_millis(&self) -> i64 {
        chrono::DateTime::<chrono::Utc>::from(self.modified).timestamp_millis()
    }

    pub fn changed_within(&self, span: Duration) -> bool {
        self.modified.elapsed().unwrap_or_else(|ahead| ahead.duration()) < span
    }
}

/// Tells two contents apart without keeping either.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    foldhash::quality::FixedState::default().hash_one(bytes)
}

pub fn check_size(size: u64) -> io::Result<()> {
    if size > SIZE_LIMIT {
        return Err(io::Error::other(tr!("cause.over_mb", most = SIZE_LIMIT >> 20)));
    }
    Ok(())
}

/// The content and the stamp from just before it was read, or `None` for a missing file.
pub fn read(path: &Path) -> io::Result<Option<(Vec<u8>, FileStamp)>> {
    let Some(stamp) = FileStamp::of(path)? else { return Ok(None) };
    check_size(stamp.size)?;
    let mut bytes = Vec::with_capacity(stamp.size as usize + 1);
    File::open(path)?.take(SIZE_LIMIT + 1).read_to_end(&mut bytes)?;
    Ok(Some((bytes, stamp)))
}

/// A copy that is written, but has not yet taken the place of the last one. Dropping it discards it.
pub struct PendingCopy<'a> {
    path: &'a Path,
    draft: NamedTempFile,
}

impl<'a> PendingCopy<'a> {
    pub fn write(path: &'a Path, content: &[u8]) -> io::Result<Self> {
        private_file::create_folder(folder(path))?;
        Ok(Self { path, draft: draft(path, content)? })
    }

    pub fn keep(self, original: Option<FileStamp>) -> io::Result<()> {
        if let Some(original) = original {
            self.draft.as_file().set_modified(original.modified)?;
        }
        self.draft.persist(self.path)?;
        Ok(())
    }
}

/// A file with mode 0600 beside `path`, ready to be renamed.
fn draft(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let mut draft = NamedTempFile::new_in(folder(path))?;
    draft.as_file_mut().write_all(content)?;
    Ok(draft)
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The right to write the roster. The system takes it back when the process ends, so it cannot go stale.
pub struct Lock {
    /// The file itself, so that a link to it stays a link and all links share one lock.
    target: PathBuf,
    _held: File,
    _not_now: Postponed,
}

impl Lock {
    pub fn take(path: &Path, patience: Duration) -> Result<Self, RosterError> {
        let failed = |error: io::Error| RosterError::write(path, &error);
        let target = follow_links(path);
        private_file::create_folder(folder(&target)).map_err(failed)?;
        let file = private_file::open(&target.with_added_extension("lock")).map_err(failed)?;
        let started = Instant::now();
        loop {
            let not_now = suspend::postpone();
            match file.try_lock() {
                Ok(()) => return Ok(Self { target, _held: file, _not_now: not_now }),
                Err(TryLockError::Error(error)) => return Err(failed(error)),
                Err(_) if started.elapsed() >= patience => return Err(RosterError::Busy { path: path.into() }),
                Err(_) => std::thread::sleep(Duration::from_millis(3)),
            }
        }
    }

    /// Replaces the file if it is still as we saw it. With a `backup` label, what it held is first kept beside it.
    pub fn replace(&self, seen: Seen, content: &[u8], backup: Option<&str>) -> io::Result<Option<Replaced>> {
        check_size(content.len() as u64)?;
        let draft = draft(&self.target, content)?;
        draft.as_file().sync_all()?;
        let mut expected = seen.trusted;
        let mut kept = None;
        if expected.is_none() || backup.is_some() {
            let (bytes, stamp) = read(&self.target)?.unzip();
            if bytes.as_deref().map(fingerprint) != seen.fingerprint {
                return Ok(None);
            }
            if let Some(bytes) = bytes
                && let Some(label) = backup
            {
                kept = Some(self.back_up(&bytes, label)?);
            }
            expected = stamp;
        }
        // Last of all, so that a writer who takes no lock has only the gap between two system calls to be missed in.
        if FileStamp::of(&self.target)? != expected {
            return Ok(None);
        }
        let stamp = FileStamp::new(&draft.as_file().metadata()?)?;
        draft.persist(&self.target)?;
        #[cfg(unix)]
        File::open(folder(&self.target))?.sync_all()?;
        Ok(Some(Replaced { stamp, backup: kept }))
    }

    /// Never over an earlier backup.
    fn back_up(&self, content: &[u8], label: &str) -> io::Result<PathBuf> {
        let mut path = self.target.with_added_extension(label);
        let mut number = 1;
        while path.symlink_metadata().is_ok() {
            number += 1;
            path = self.target.with_added_extension(format!("{label}-{number}"));
        }
        private_file::replace(&path, content)?;
        Ok(path)
    }
}

/// How to recognise the file that was read.
#[derive(Clone, Copy)]
pub struct Seen {
    /// `None` for a missing file.
    pub fingerprint: Option<u64>,
    /// A stamp old enough that any write changes it, which saves reading the file again.
    pub trusted: Option<FileStamp>,
}

pub struct Replaced {
    pub stamp: FileStamp,
    pub backup: Option<PathBuf>,
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet.
pub fn follow_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let next = |link: &PathBuf| fs::read_link(link).ok().map(|target| folder(link).join(target));
    std::iter::successors(Some(path.to_path_buf()), next).take(MAX_LINKS).last().unwrap_or_default()
}
