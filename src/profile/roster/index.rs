//! The files that spare a command from parsing the roster. Any of them may be missing or damaged, and is then made again.
//!
//! ```text
//! roster-index/stamp             the stamp of the roster file, and what it held then
//! roster-index/FINGERPRINT/PART  what has been worked out from the content with that fingerprint
//! ```
//!
//! Nothing here waits for the disk or takes a lock: a file that is not whole fails its checksum.

use std::fs;
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::disk::{self, FileStamp};
use crate::private_file;

const STAMP: &str = "stamp";

/// The index depends on hash functions and word lists, so no build reads what another has written.
static BUILD: LazyLock<Option<u64>> =
    LazyLock::new(|| Some(digest(FileStamp::of(&std::env::current_exe().ok()?).ok()??)));

/// Holds the index of one roster file.
#[derive(Debug)]
pub struct IndexFolder(pub PathBuf);

/// The index of one content of that file.
#[derive(Debug, Clone)]
pub struct Index(PathBuf);

/// What a reading of the file has found.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Content {
    pub fingerprint: u64,
    pub version: u64,
    /// Of its text as UTF-8.
    pub length: usize,
}

impl IndexFolder {
    pub fn index_of(&self, fingerprint: u64) -> Index {
        Index(self.0.join(format!("{fingerprint:016x}")))
    }

    /// What the file holds, if it is known to have this stamp only with that.
    pub fn content_at(&self, stamp: FileStamp) -> Option<Content> {
        let (known, content): (u64, Content) = postcard::from_bytes(&read(&self.0.join(STAMP))?).ok()?;
        (known == digest(stamp)).then_some(content)
    }

    /// `stamp` has to be one that any later write changes.
    pub fn note_content(&self, stamp: FileStamp, content: Content) {
        // Elsewhere a stamp has only the date, which a program can put back.
        if cfg!(unix) {
            store(&self.0.join(STAMP), &(digest(stamp), content));
        }
    }

    /// Deletes all that was worked out from any other content, and with it whatever has been removed from the roster.
    pub fn keep_only(&self, fingerprint: Option<u64>) {
        let kept = fingerprint.map(|fingerprint| self.index_of(fingerprint).0);
        for entry in fs::read_dir(&self.0).into_iter().flatten().flatten() {
            let path = entry.path();
            if Some(&path) != kept.as_ref() {
                let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
                log_failure(if is_folder { fs::remove_dir_all(path) } else { fs::remove_file(path) });
            }
        }
    }
}

impl Index {
    /// Parts are stored only from now until the index is deleted, so a late one cannot bring back what was removed.
    pub fn create(&self) {
        log_failure(private_file::create_folder(&self.0));
    }

    pub fn read(&self, part: &str) -> Option<Vec<u8>> {
        read(&self.0.join(part))
    }

    pub fn write(&self, part: &str, pieces: &[&[u8]]) {
        log_failure(write(&self.0.join(part), pieces));
    }

    pub fn load<T: DeserializeOwned>(&self, part: &str) -> Option<T> {
        postcard::from_bytes(&self.read(part)?).ok()
    }

    pub fn store(&self, part: &str, value: &impl Serialize) {
        store(&self.0.join(part), value);
    }
}

fn digest(value: impl std::hash::Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// It covers the names of the file and its folder too, so that no part can pass for another.
fn checksum(path: &Path, pieces: &[&[u8]]) -> Option<[u8; 8]> {
    let names: Vec<_> = path.iter().rev().take(2).collect();
    Some(digest(((*BUILD)?, names, disk::fingerprint(pieces))).to_le_bytes())
}

fn read(path: &Path) -> Option<Vec<u8>> {
    let (mut bytes, _) = disk::read(path).ok()??;
    let (content, stored) = bytes.split_last_chunk()?;
    if checksum(path, &[content])? != *stored {
        return None;
    }
    bytes.truncate(content.len());
    Some(bytes)
}

fn store(path: &Path, value: &impl Serialize) {
    log_failure(postcard::to_allocvec(value).map_err(io::Error::other).and_then(|bytes| write(path, &[&bytes])));
}

fn write(path: &Path, pieces: &[&[u8]]) -> io::Result<()> {
    let Some(checksum) = checksum(path, pieces) else { return Ok(()) };
    // Writing over a file, or renaming another onto it, makes some file systems flush it.
    log_failure(fs::remove_file(path));
    let mut file = private_file::open(path)?;
    for piece in pieces {
        file.write_all(piece)?;
    }
    file.write_all(&checksum)
}

/// Without an index a command is only slower. Another process may delete any part of it at any time.
fn log_failure(outcome: io::Result<()>) {
    if let Err(error) = outcome
        && error.kind() != io::ErrorKind::NotFound
    {
        tracing::debug!(%error, "cannot keep the roster's index");
    }
}
