//! The file operations behind the roster: noticing a change, locking, and replacing a file in one step.

use std::fs::{self, File, Metadata, TryLockError};
use std::hash::{BuildHasher, Hasher};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use tempfile::NamedTempFile;

use super::RosterError;
use crate::private_file;
use crate::suspend::{self, Postponed};

/// The largest roster that is read or written: about 100,000 contacts.
pub const SIZE_LIMIT: u64 = 64 << 20;
/// File times move in ticks, so a file this new could change again and keep its stamp.
const CLOCK_TICK: Duration = Duration::from_millis(20);
/// The same where they are whole seconds. FAT counts them in twos.
const COARSE_CLOCK_TICK: Duration = Duration::from_secs(3);

/// What one `stat` says about a file's content.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileStamp {
    pub size: u64,
    pub modified: SystemTime,
    /// The inode and its time of change catch a file that was given its old date again. No program can set them.
    inode: u64,
    changed: SystemTime,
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
        let modified = metadata.modified()?;
        #[cfg(unix)]
        let (inode, changed) = {
            use std::os::unix::fs::MetadataExt;
            let since = Duration::new(metadata.ctime().unsigned_abs(), metadata.ctime_nsec() as u32);
            (metadata.ino(), UNIX_EPOCH.checked_add(since).unwrap_or(modified))
        };
        #[cfg(not(unix))]
        let (inode, changed) = (0, modified);
        Ok(Self { size: metadata.len(), modified, inode, changed })
    }

    /// Whether any write after that moment gives the file another stamp.
    pub fn was_settled_at(&self, moment: SystemTime) -> bool {
        let is_coarse = self.changed.duration_since(UNIX_EPOCH).is_ok_and(|since| since.subsec_nanos() == 0);
        let distance = moment.duration_since(self.changed).unwrap_or_else(|ahead| ahead.duration());
        distance >= if is_coarse { COARSE_CLOCK_TICK } else { CLOCK_TICK }
    }

    pub fn modified_millis(&self) -> i64 {
        chrono::DateTime::<chrono::Utc>::from(self.modified).timestamp_millis()
    }

    pub fn changed_within(&self, span: Duration) -> bool {
        self.modified.elapsed().unwrap_or_else(|ahead| ahead.duration()) < span
    }
}

/// Tells two contents apart without keeping either. How one is cut into pieces makes no difference.
pub fn fingerprint(pieces: &[&[u8]]) -> u64 {
    const BLOCK: usize = 8 << 10;
    let mut hasher = foldhash::quality::FixedState::default().build_hasher();
    let mut block = Vec::with_capacity(BLOCK);
    for mut rest in pieces.iter().copied() {
        while let Some((head, tail)) = rest.split_at_checked(BLOCK - block.len()) {
            block.extend_from_slice(head);
            hasher.write(&block);
            block.clear();
            rest = tail;
        }
        block.extend_from_slice(rest);
    }
    hasher.write(&block);
    hasher.finish()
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
    pub fn write(path: &'a Path, content: &[&[u8]]) -> io::Result<Self> {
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
fn draft(path: &Path, content: &[&[u8]]) -> io::Result<NamedTempFile> {
    let draft = NamedTempFile::new_in(folder(path))?;
    let mut writer = BufWriter::new(draft.as_file());
    for piece in content {
        writer.write_all(piece)?;
    }
    writer.into_inner()?;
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
    pub fn replace(&self, seen: Seen, content: &[&[u8]], backup: Option<&str>) -> io::Result<Option<Replaced>> {
        check_size(content.iter().map(|piece| piece.len() as u64).sum())?;
        let draft = draft(&self.target, content)?;
        draft.as_file().sync_all()?;
        let mut expected = seen.trusted;
        let mut kept = None;
        if expected.is_none() || backup.is_some() {
            let (bytes, stamp) = read(&self.target)?.unzip();
            if bytes.as_deref().map(|bytes| fingerprint(&[bytes])) != seen.fingerprint {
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
