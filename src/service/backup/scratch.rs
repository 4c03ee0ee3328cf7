//! The one folder in which a backup or a restore keeps its working copies, so that a killed one's are found again.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::private_file;
use crate::service::Service;

pub const SCRATCH: &str = "scratch";

/// An empty folder, which is removed when this is dropped.
pub struct Scratch {
    path: PathBuf,
    _only_one: File,
}

impl Scratch {
    pub fn new(service: &Service) -> Result<Self> {
        let only_one = service.lock(SCRATCH)?;
        let path = service.run_file(SCRATCH)?;
        if path.exists() {
            std::fs::remove_dir_all(&path).map_err(Error::at(&path))?;
        }
        private_file::create_folder(&path).map_err(Error::at(&path))?;
        Ok(Self { path, _only_one: only_one })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // What stays is removed by the next upkeep.
        let _ = std::fs::remove_dir_all(&self.path);
    }
}

impl Service {
    /// Removes the copies that a killed backup or restore has left.
    pub(in crate::service) fn clear_scratch(&self) -> Result<()> {
        let path = self.folder().join("run").join(SCRATCH);
        if path.exists()
            && let Some(_only_one) = self.lock_if_free(SCRATCH)?
        {
            std::fs::remove_dir_all(&path).map_err(Error::at(&path))?;
        }
        Ok(())
    }
}
