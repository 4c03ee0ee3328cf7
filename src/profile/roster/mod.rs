//! The address book that all OceanBus programs share: `~/.oceanbus/roster.json`.
//!
//! [`RosterFile::read`] gives a [`Roster`] and never fails. [`RosterFile::edit`] takes the lock and gives an
//! [`Edit`], whose [`Patch`] can be stored first and applied again after a crash. Whatever we do not understand is
//! written back as it was read, and a file that we cannot read is never overwritten. What another program drops
//! from it is kept as [`Losses`]. Each content of the file is parsed once, and from then on read from an index.

mod book;
mod cache;
mod contact;
mod decisions;
mod derived;
mod disk;
mod document;
mod edit;
mod file;
mod index;
mod keys;
pub mod likeness;
mod lookup;
mod losses;
mod merge;
mod outline;
mod packed;
mod patch;
mod raw;
mod record;
mod recovery;
mod rendering;
mod section;
mod staleness;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use book::Roster;
pub use contact::{Contact, ContactId, Status};
pub use edit::Edit;
pub use file::RosterFile;
pub use losses::{Loss, Losses};
pub use patch::Patch;

use crate::error::in_words;

type Map<K, V> = std::collections::HashMap<K, V, foldhash::fast::RandomState>;

/// Why the roster cannot be read or changed. These are translated where they become an `Error`.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum RosterError {
    /// For damaged content the reason gives the line and column.
    #[error("cannot read {path}: {reason}")]
    Unreadable { path: PathBuf, reason: String },
    #[error("{path} has version {version}, which is read but not written")]
    NewerVersion { path: PathBuf, version: u64 },
    /// Another program holds the lock, or keeps writing.
    #[error("another program is writing {path}")]
    Busy { path: PathBuf },
    #[error("cannot write {path}: {reason}")]
    Write { path: PathBuf, reason: String },
}

impl RosterError {
    fn unreadable(path: &Path, cause: &std::io::Error) -> Self {
        Self::Unreadable { path: path.into(), reason: in_words(cause) }
    }

    fn write(path: &Path, cause: &std::io::Error) -> Self {
        Self::Write { path: path.into(), reason: in_words(cause) }
    }
}
