//! The hub's folder: private to its owner, and used by one hub at a time.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use super::HubError;
use crate::private_file;

pub struct Folder {
    path: PathBuf,
    lock: File,
}

impl Folder {
    pub fn claim(path: &Path) -> Result<Self, HubError> {
        private_file::create_folder(path).map_err(|error| HubError::storage(path, error))?;
        restrict(path, 0o700);
        let lock_path = path.join("hub.lock");
        let lock = private_file::open(&lock_path).map_err(|error| HubError::storage(&lock_path, error))?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.to_owned(), lock }),
            Err(TryLockError::WouldBlock) => Err(HubError::AlreadyRunning),
            Err(TryLockError::Error(error)) => Err(HubError::storage(&lock_path, error)),
        }
    }

    pub fn settings(&self) -> PathBuf {
        self.path.join("hub.toml")
    }

    /// Creates the file if it is missing. SQLite gives its side files the same mode.
    pub fn database(&self) -> Result<PathBuf, HubError> {
        let path = self.path.join("hub.db");
        private_file::create_if_missing(&path).map_err(|error| HubError::storage(&path, error))?;
        restrict(&path, 0o600);
        Ok(path)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is just starting shares the handle.
        let _ = self.lock.unlock();
    }
}

/// A folder made by hand or a restored backup is often readable by all. Some file systems have no modes to set.
#[cfg(unix)]
fn restrict(path: &Path, mode: u32) {
    let _ = std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode));
}

#[cfg(not(unix))]
fn restrict(_path: &Path, _mode: u32) {}
