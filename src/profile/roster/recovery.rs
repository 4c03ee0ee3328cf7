//! The files in which a profile keeps a roster safe: its last good copy, and what it has lost. Its index is named
//! here too.
//!
//! The copy is replaced only once all that it holds is in the roster, or on disk among the losses.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::cache::Loaded;
use super::decisions::{Decision, Decisions};
use super::disk::{self, FileStamp, Lock, PendingCopy};
use super::index::IndexFolder;
use super::{Losses, RosterError, document};
use crate::private_file;

/// Another process holds the lock for one comparison, unless it is suspended.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub struct RecoveryFiles {
    roster: PathBuf,
    pub copy: PathBuf,
    losses: PathBuf,
    decisions: PathBuf,
    pub index: IndexFolder,
}

/// The outcome of holding one reading of the roster against what is kept.
#[derive(Debug, Clone, Default)]
pub struct Review {
    pub losses: Arc<Losses>,
    /// Nothing is in the copy alone, so it may be replaced.
    pub is_safe: bool,
    /// The roster's fingerprint and the stamps of the losses and decisions that it was worked out from.
    basis: Option<(Option<u64>, [Option<FileStamp>; 2])>,
}

impl RecoveryFiles {
    /// Any roster but the usual one gets files of its own, so that two are never compared.
    pub fn new(roster: &Path, profile: &Path) -> Self {
        let absolute = std::path::absolute(roster).unwrap_or_else(|_| roster.to_owned());
        let usual = directories::BaseDirs::new().map(|folders| folders.home_dir().join(".oceanbus/roster.json"));
        let mut stem = "roster".to_owned();
        if usual.is_none_or(|usual| usual != absolute) {
            let digest = Sha256::digest(absolute.as_os_str().as_encoded_bytes());
            stem.push('-');
            stem.extend(digest.iter().take(6).map(|byte| format!("{byte:02x}")));
        }
        let copy = profile.join(format!("{stem}.last-good.json"));
        let losses = profile.join(format!("{stem}.lost.json"));
        let index = IndexFolder(profile.join("run").join(format!("{stem}-index")));
        let decisions = disk::follow_links(roster).with_added_extension("edits");
        Self { roster: roster.to_owned(), copy, losses, decisions, index }
    }

    /// For the holder of the roster's lock.
    pub fn record(&self, decisions: &[Decision]) -> Result<(), RosterError> {
        Decisions::append(&self.decisions, decisions).map_err(|error| RosterError::write(&self.decisions, &error))
    }

    /// Whether another process has since found, restored or let go of anything.
    pub fn has_changed_since(&self, review: &Review) -> bool {
        review.basis.is_none_or(|(_, stamps)| stamps != self.stamps())
    }

    /// The review of a text of this length, if the copy is up to date and nothing is lost. It costs two `stat`s.
    pub fn review_unread(&self, fingerprint: Option<u64>, length: usize, stamp: Option<FileStamp>) -> Option<Review> {
        let stamps = self.stamps();
        let is_clean = stamps[0].is_none() && self.is_copied(length, stamp);
        is_clean.then(|| Review { losses: Arc::default(), is_safe: true, basis: Some((fingerprint, stamps)) })
    }

    /// Notes what `file` has lost and brings the copy up to date. `stamp` is `None` for a missing file.
    pub fn review(&self, file: &Loaded, stamp: Option<FileStamp>, review: &mut Review) {
        if let Some(clean) = self.review_unread(file.seen.fingerprint, file.text.len(), stamp) {
            *review = clean;
            return;
        }
        let basis = Some((file.seen.fingerprint, self.stamps()));
        let is_copied = self.is_copied(file.text.len(), stamp);
        if review.basis == basis && (is_copied || !review.is_safe) {
            return;
        }
        let lock = Lock::take(&self.losses, LOCK_TIMEOUT);
        // The copy may by now be of a later version than ours, which would look like a loss.
        if FileStamp::of(&self.roster).ok() != Some(stamp) {
            review.is_safe = false;
            review.basis = None;
            return;
        }
        let stored = self.stored_losses();
        let mut losses = stored.as_ref().cloned().unwrap_or_default();
        let decisions = Decisions::read(&self.decisions);
        let copy = if self.is_copied(file.text.len(), stamp) { Ok(None) } else { disk::read(&self.copy) };
        if let Ok(Some((bytes, copied))) = &copy {
            losses.add_since(&String::from_utf8_lossy(bytes), copied.modified_millis(), file, &decisions);
        }
        losses.settle(file, &decisions);
        let mut is_safe = false;
        if lock.is_ok()
            && copy.is_ok()
            && let Ok(stored) = stored
        {
            is_safe = stored == losses || self.store(&losses).is_ok();
        }
        if is_safe && !self.is_copied(file.text.len(), stamp) {
            // Failing to keep a spare copy is no reason to refuse the roster itself.
            PendingCopy::write(&self.copy, &[file.text.as_bytes()]).and_then(|copy| copy.keep(stamp)).ok();
        }
        *review = Review { losses: Arc::new(losses), is_safe, basis: Some((file.seen.fingerprint, self.stamps())) };
    }

    /// Makes what we have just written the copy, in turn with other processes' reviews.
    pub fn keep(&self, copy: PendingCopy, written: FileStamp) {
        if let Ok(_turn) = Lock::take(&self.losses, LOCK_TIMEOUT) {
            copy.keep(Some(written)).ok();
        }
    }

    /// The copy carries the original's date, so an unchanged one costs a `stat`.
    fn is_copied(&self, length: usize, original: Option<FileStamp>) -> bool {
        match (FileStamp::of(&self.copy).ok().flatten(), original) {
            (Some(copy), Some(original)) => copy.size == length as u64 && copy.modified == original.modified,
            (Some(copy), None) => copy.size == document::EMPTY.len() as u64,
            (None, original) => original.is_none(),
        }
    }

    /// The decisions matter only while something is lost.
    fn stamps(&self) -> [Option<FileStamp>; 2] {
        let losses = FileStamp::of(&self.losses).ok().flatten();
        [losses, losses.and_then(|_| FileStamp::of(&self.decisions).ok().flatten())]
    }

    /// A damaged file is put aside, since contacts may yet be picked out of it.
    fn stored_losses(&self) -> io::Result<Losses> {
        let bytes = match std::fs::read(&self.losses) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Losses::default()),
            bytes => bytes?,
        };
        serde_json::from_slice(&bytes).or_else(|_| {
            std::fs::rename(&self.losses, self.losses.with_added_extension("damaged"))?;
            Ok(Losses::default())
        })
    }

    fn store(&self, losses: &Losses) -> io::Result<()> {
        if losses.is_empty() {
            return std::fs::remove_file(&self.losses);
        }
        private_file::replace(&self.losses, &serde_json::to_vec(losses)?)
    }
}
