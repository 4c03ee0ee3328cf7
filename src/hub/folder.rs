//! The hub's folder: private to its owner, used by one hub at a time, and never started afresh by accident.
//!
//! Every hub leaves its lock file behind, so a lock file without a database means that the database was lost. The one
//! exception is a first start that did not finish, which is known by the draft that it made before the lock file.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::store::sqlite::file;
use super::{HubError, Loss};
use crate::oceanbus::Fingerprint;
use crate::private_file;

const DATABASE: &str = "hub.db";
const DRAFT: &str = "hub.db.new";
const LOCK: &str = "hub.lock";
/// Keeps a hub whose database is left unnamed from serving an old one, or starting an empty one.
const MARK: &str = "on-postgresql";

/// Whether the caller knows that the folder has held a hub.
#[derive(Clone, Copy, PartialEq)]
pub enum Expected {
    NewOrExisting,
    Existing,
}

pub struct Folder {
    path: PathBuf,
    lock: Option<File>,
    expected: Expected,
}

impl Folder {
    /// Without the lock, and creating nothing: beside a running hub, or for one whose data is in PostgreSQL.
    pub fn visit(path: &Path, expected: Expected) -> Self {
        Self { path: path.to_owned(), lock: None, expected }
    }

    pub fn claim(path: &Path, expected: Expected) -> Result<Self, HubError> {
        let failed = |error| HubError::storage(path, error);
        let mut folder = Self::visit(path, expected);
        folder.create()?;
        if folder.is_unused() && expected == Expected::NewOrExisting {
            private_file::create_if_missing(&path.join(DRAFT)).map_err(failed)?;
            private_file::sync_folder(path).map_err(failed)?;
        }
        let lock_path = path.join(LOCK);
        let lock = private_file::open(&lock_path).map_err(|error| HubError::storage(&lock_path, error))?;
        match lock.try_lock() {
            Ok(()) => folder.lock = Some(lock),
            Err(TryLockError::WouldBlock) => return Err(HubError::AlreadyRunning),
            Err(TryLockError::Error(error)) => return Err(HubError::storage(&lock_path, error)),
        }
        Ok(folder)
    }

    fn create(&self) -> Result<(), HubError> {
        private_file::create_folder(&self.path).map_err(|error| HubError::storage(&self.path, error))?;
        restrict(&self.path, 0o700);
        Ok(())
    }

    pub fn expected(&self) -> Expected {
        self.expected
    }

    /// Whether no SQLite hub has ever lived here.
    pub fn is_unused(&self) -> bool {
        let database = self.path.join(DATABASE);
        [self.path.join(LOCK), file::wal_path(&database), database].iter().all(|it| it.symlink_metadata().is_err())
    }

    pub fn has_sqlite_file(&self) -> bool {
        self.path.join(DATABASE).exists()
    }

    /// The file that says that this hub's data is in PostgreSQL, if it is there.
    pub fn postgres_mark(&self) -> Option<PathBuf> {
        Some(self.path.join(MARK)).filter(|mark| mark.exists())
    }

    pub fn mark_as_on_postgres(&self) -> std::io::Result<()> {
        let note = "This hub keeps its data in PostgreSQL. While this file is here, it does not start on SQLite.\n";
        private_file::replace(&self.path.join(MARK), note.as_bytes())
    }

    pub fn settings(&self) -> PathBuf {
        self.path.join("hub.toml")
    }

    pub fn files(&self) -> PathBuf {
        self.path.join("files")
    }

    /// A file that the settings name. A relative path starts here.
    pub fn file(&self, path: &Path) -> PathBuf {
        self.path.join(path)
    }

    /// Where the hub keeps the TLS key that it makes.
    pub fn key(&self) -> PathBuf {
        let path = self.path.join("tls-key.pem");
        if path.is_file() {
            restrict(&path, 0o600);
        }
        path
    }

    /// Leaves the fingerprint where a profile that hosts this hub finds it for its invitations.
    pub fn publish(&self, fingerprint: Fingerprint) -> Result<(), HubError> {
        let path = self.path.join(Fingerprint::FILE);
        let line = format!("{fingerprint}\n");
        // An ordinary start writes nothing, so that a full disk does not stop it.
        if fs::read(&path).is_ok_and(|there| there == line.as_bytes()) {
            return Ok(());
        }
        self.create()?;
        private_file::replace(&path, line.as_bytes()).map_err(|error| HubError::storage(&path, error))
    }

    /// Creates the database at the first start, all at once. SQLite gives its side files the same mode.
    pub fn database(&self) -> Result<PathBuf, HubError> {
        let path = self.path.join(DATABASE);
        let draft = self.path.join(DRAFT);
        let failed = |error| HubError::storage(&path, error);
        if let Some(mark) = self.postgres_mark() {
            return Err(HubError::OnPostgres { mark });
        }
        if path.try_exists().map_err(failed)? {
            // The loser of two first starts at once may have left one.
            if let Err(error) = fs::remove_file(&draft)
                && error.kind() != ErrorKind::NotFound
            {
                tracing::warn!(%error, "hub cannot delete a leftover {DRAFT}");
            }
        } else if draft.exists() && self.expected == Expected::NewOrExisting {
            file::create(&draft).map_err(|error| HubError::storage(&path, error))?;
            fs::rename(&draft, &path).map_err(failed)?;
            private_file::sync_folder(&self.path).map_err(failed)?;
            tracing::info!("hub created a new database");
        } else {
            return Err(HubError::Lost { path, loss: Loss::Missing });
        }
        restrict(&path, 0o600);
        Ok(path)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is just starting shares the handle.
        if let Some(Err(error)) = self.lock.as_ref().map(File::unlock) {
            tracing::warn!(%error, "hub cannot unlock its folder");
        }
    }
}

/// A folder made by hand or a restored backup is often readable by all. Some file systems have no modes to set.
#[cfg(unix)]
fn restrict(path: &Path, mode: u32) {
    let permissions = std::os::unix::fs::PermissionsExt::from_mode(mode);
    if let Err(error) = fs::set_permissions(path, permissions) {
        super::throttle::warn_throttled!("hub cannot make its files private", path = %path.display(), %error);
    }
}

#[cfg(not(unix))]
fn restrict(_path: &Path, _mode: u32) {}
