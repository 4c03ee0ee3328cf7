//! The roster file as other programs leave it: read through a cache and an index, with our last good copy to fall back on.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use super::cache::{self, Cache, Loaded};
use super::disk::{self, FileStamp, Lock, PendingCopy, Seen};
use super::index::{Content, IndexFolder};
use super::recovery::RecoveryFiles;
use super::rendering::Rendered;
use super::{ContactId, Edit, Losses, Roster, RosterError, document, losses};
use crate::oceanbus::json;

const LOCK_TIMEOUT: Duration = Duration::from_secs(10);
/// A file that is unreadable this soon after it changed may only be half written.
const WRITING_TIME: Duration = Duration::from_secs(2);
const REREAD_PAUSES_MS: [u64; 5] = [10, 20, 40, 80, 150];

/// Clones share one cache.
#[derive(Debug, Clone)]
pub struct RosterFile(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    path: PathBuf,
    recovery_files: RecoveryFiles,
    cache: Mutex<Cache>,
}

impl RosterFile {
    /// The copy and the index are kept in the `profile` folder.
    pub fn new(path: PathBuf, profile: &Path) -> Self {
        let recovery_files = RecoveryFiles::new(&path, profile);
        Self(Arc::new(Shared { path, recovery_files, cache: Mutex::default() }))
    }

    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// The same `Arc` until the content changes. An unreadable file gives our last good copy: see [`Self::trouble`].
    pub fn read(&self) -> Arc<Roster> {
        let mut cache = self.cache();
        if self.has_changed(&cache) && self.load_unread(&mut cache).is_none() {
            self.refresh(&mut cache).ok();
        }
        Arc::clone(&cache.roster)
    }

    /// A contact with every field that the file has, such as other programs' `apps`. It reads the file again,
    /// since that text is not kept in memory.
    pub fn record(&self, id: &ContactId) -> Option<serde_json::Map<String, serde_json::Value>> {
        let mut cache = self.cache();
        let loaded = self.refresh(&mut cache).ok().or_else(|| self.load_copy(&mut cache))?;
        json::parse(loaded.layout.contact(&loaded.text, loaded.roster.position(id)?)?.as_bytes()).ok()
    }

    /// Why the file, as last read, cannot be edited: it is unreadable, or of a newer version.
    pub fn trouble(&self) -> Option<RosterError> {
        self.cache().trouble.clone()
    }

    /// Whether the file, as last read, is damaged and we have a good copy.
    pub fn can_restore(&self) -> bool {
        self.cache().restorable
    }

    /// What has vanished from the file. Nothing is read for this unless something had when it was last read.
    pub fn losses(&self) -> Arc<Losses> {
        let mut cache = self.cache();
        if !cache.review.losses.is_empty()
            && (self.has_changed(&cache) || self.recovery_files().has_changed_since(&cache.review))
        {
            self.refresh(&mut cache).ok();
        }
        Arc::clone(&cache.review.losses)
    }

    /// Lets these go for good, in every profile that uses this file.
    pub fn give_up(&self, losses: &Losses) -> Result<(), RosterError> {
        let _lock = Lock::take(self.path(), LOCK_TIMEOUT)?;
        self.recovery_files().record(&losses.giving_up())?;
        self.refresh(&mut self.cache()).map(drop)
    }

    /// Puts our last good copy in place of a damaged file, and returns where that file went.
    pub fn restore(&self) -> Result<PathBuf, RosterError> {
        let path = self.path();
        let lock = Lock::take(path, LOCK_TIMEOUT)?;
        let damaged = disk::read(path).map_err(|error| RosterError::unreadable(path, &error))?;
        let mut cache = self.cache();
        if self.refresh(&mut cache).is_ok() {
            return Err(RosterError::Write { path: path.into(), reason: tr!("cause.roster_not_damaged") });
        }
        let no_copy = || RosterError::Write { path: path.into(), reason: tr!("cause.roster_no_copy") };
        let copy = self.load_copy(&mut cache).ok_or_else(no_copy)?;
        let seen = Seen { fingerprint: damaged.map(|(bytes, _)| disk::fingerprint(&[&bytes])), trusted: None };
        let replaced = lock.replace(seen, &[copy.text.as_bytes()], Some("damaged"));
        let kept = replaced.map_err(|error| RosterError::write(path, &error))?.and_then(|replaced| replaced.backup);
        self.refresh(&mut cache).ok();
        kept.ok_or_else(|| RosterError::Busy { path: path.into() })
    }

    /// The whole document, from our last good copy if the file is unreadable.
    pub fn text(&self) -> Option<String> {
        let mut cache = self.cache();
        self.refresh(&mut cache).ok().or_else(|| self.load_copy(&mut cache)).map(|loaded| loaded.text)
    }

    /// Replaces the whole document, and returns where the old file went, if there was one. What only that held is
    /// given up, and not lost.
    pub fn put(&self, text: &str) -> Result<Option<PathBuf>, RosterError> {
        let path = self.path();
        let lock = Lock::take(path, LOCK_TIMEOUT)?;
        let old = disk::read(path).map_err(|error| RosterError::unreadable(path, &error))?;
        let seen = Seen { fingerprint: old.map(|(bytes, _)| disk::fingerprint(&[&bytes])), trusted: None };
        if let Some(earlier) = self.text()
            && let Ok(arriving) = Cache::default().load(Some(text.into()), None)
        {
            self.recovery_files().record(&losses::replacing(&earlier, &arriving))?;
        }
        let replaced = lock.replace(seen, &[text.as_bytes()], Some("replaced"));
        let replaced = replaced.map_err(|error| RosterError::write(path, &error))?;
        self.refresh(&mut self.cache()).ok();
        replaced.map(|replaced| replaced.backup).ok_or_else(|| RosterError::Busy { path: path.into() })
    }

    /// Takes the lock, waiting up to ten seconds for it, and reads the file afresh.
    pub fn edit(&self) -> Result<Edit, RosterError> {
        let lock = Lock::take(self.path(), LOCK_TIMEOUT)?;
        Ok(Edit::new(self.clone(), lock, self.load_for_editing()?))
    }

    pub(super) fn load_for_editing(&self) -> Result<Loaded, RosterError> {
        let mut cache = self.cache();
        let loaded = self.refresh(&mut cache)?;
        match &cache.trouble {
            Some(error) => Err(error.clone()),
            None => Ok(loaded),
        }
    }

    /// False, with nothing written, if the file is no longer what `base` was read from.
    pub(super) fn save(&self, lock: &Lock, base: &Loaded, new: Rendered, roster: &Roster) -> Result<bool, RosterError> {
        let version = base.layout.version;
        let backup = (version < document::VERSION).then(|| format!("v{version}-backup"));
        let pieces = new.pieces();
        let write_others = || {
            let fingerprint = disk::fingerprint(&pieces);
            let mut roster = roster.clone();
            roster.sections = new.sections.clone();
            cache::store(&self.index().index_of(fingerprint), &mut roster, &new.layout);
            (fingerprint, roster, PendingCopy::write(&self.recovery_files().copy, &pieces))
        };
        // The index and the spare copy are written while the roster itself waits for the disk.
        let (replaced, (fingerprint, roster, copy)) = std::thread::scope(|scope| {
            let helper = std::thread::Builder::new().spawn_scoped(scope, write_others);
            let replaced = lock.replace(base.seen, &pieces, backup.as_deref());
            (replaced, helper.ok().and_then(|helper| helper.join().ok()).unwrap_or_else(write_others))
        });
        let is_replaced = matches!(replaced, Ok(Some(_)));
        self.index().keep_only(if is_replaced { Some(fingerprint) } else { base.seen.fingerprint });
        let Some(replaced) = replaced.map_err(|error| RosterError::write(self.path(), &error))? else {
            return Ok(false);
        };
        let mut cache = self.cache();
        let review = std::mem::take(&mut cache.review);
        *cache = Cache { roster: Arc::new(roster), fingerprint: Some(fingerprint), review, ..Cache::default() };
        if let Ok(copy) = copy
            && base.may_replace_copy
        {
            self.recovery_files().keep(copy, replaced.stamp);
        }
        Ok(true)
    }

    pub(super) fn index(&self) -> &IndexFolder {
        &self.recovery_files().index
    }

    pub(super) fn recovery_files(&self) -> &RecoveryFiles {
        &self.0.recovery_files
    }

    fn has_changed(&self, cache: &Cache) -> bool {
        cache.trusted.is_none() || FileStamp::of(self.path()).ok().flatten() != cache.trusted
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.0.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn trouble_with(&self, version: u64) -> Option<RosterError> {
        (version > document::VERSION).then(|| RosterError::NewerVersion { path: self.path().into(), version })
    }

    /// Fills the cache from the index alone, if the file's stamp vouches for that.
    fn load_unread(&self, cache: &mut Cache) -> Option<()> {
        let stamp = FileStamp::of(self.path()).ok()??;
        let Content { fingerprint, version, length } = self.index().content_at(stamp)?;
        let review = self.recovery_files().review_unread(Some(fingerprint), length, Some(stamp))?;
        cache.take(Some(fingerprint), || Roster::load(&self.index().index_of(fingerprint))).then(|| {
            cache.trusted = Some(stamp);
            cache.trouble = self.trouble_with(version);
            cache.restorable = false;
            cache.review = review;
        })
    }

    /// Leaves in the index only what the file holds now.
    fn note_reading(&self, Loaded { seen, layout, text, .. }: &Loaded) {
        if seen.trusted.and_then(|stamp| self.index().content_at(stamp)).is_some() {
            return;
        }
        self.index().keep_only(seen.fingerprint);
        if let Some((stamp, fingerprint)) = seen.trusted.zip(seen.fingerprint) {
            self.index().note_content(stamp, Content { fingerprint, version: layout.version, length: text.len() });
        }
    }

    /// Reads the file whatever its stamp says, and leaves the outcome in the cache.
    fn refresh(&self, cache: &mut Cache) -> Result<Loaded, RosterError> {
        let outcome = self.load_with_retries(cache);
        cache.trouble = match &outcome {
            Ok(loaded) => self.trouble_with(loaded.layout.version),
            Err(error) => Some(error.clone()),
        };
        cache.restorable = outcome.is_err() && self.load_copy(cache).is_some();
        outcome
    }

    fn load_with_retries(&self, cache: &mut Cache) -> Result<Loaded, RosterError> {
        let mut pauses = REREAD_PAUSES_MS.into_iter();
        loop {
            cache.trusted = None;
            let started = SystemTime::now();
            let found = disk::read(self.path()).map_err(|error| RosterError::unreadable(self.path(), &error))?;
            let (bytes, stamp) = found.unzip();
            cache.trusted = stamp.filter(|stamp| stamp.was_settled_at(started));
            let reason = match cache.load(bytes, Some(self.index())) {
                Ok(loaded) => {
                    self.note_reading(&loaded);
                    self.recovery_files().review(&loaded, stamp, &mut cache.review);
                    return Ok(Loaded { may_replace_copy: cache.review.is_safe, ..loaded });
                }
                Err(reason) => reason,
            };
            let may_be_mid_write = stamp.is_some_and(|stamp| stamp.changed_within(WRITING_TIME));
            match pauses.next() {
                Some(pause) if may_be_mid_write => std::thread::sleep(Duration::from_millis(pause)),
                _ => return Err(RosterError::Unreadable { path: self.path().into(), reason }),
            }
        }
    }

    fn load_copy(&self, cache: &mut Cache) -> Option<Loaded> {
        let (bytes, _) = disk::read(&self.recovery_files().copy).ok()??;
        cache.load(Some(bytes), None).ok()
    }
}
