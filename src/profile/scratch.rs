//! The folders in which a backup or a restore keeps its working copies, so that a killed one's are found again.

use std::fs::File;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::private_file;
use crate::profile::Context;

/// Each has a lock of its name. There are several, so that a suspended backup holds up no other.
const FOLDERS: [&str; 3] = ["scratch", "scratch-2", "scratch-3"];

/// An empty folder, which is removed when this is dropped.
pub struct Scratch {
    path: PathBuf,
    _only_one: File,
}

impl Scratch {
    pub fn new(cx: &Context) -> Result<Self> {
        for name in FOLDERS {
            if let Some(only_one) = cx.lock_if_free(name)? {
                return Self::at(cx.run_file(name)?, only_one);
            }
        }
        Err(Error::unavailable(phrase!("error.other_command_stuck")))
    }

    fn at(path: PathBuf, only_one: File) -> Result<Self> {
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

/// Removes the copies that a killed backup or restore has left.
pub fn clear_scratch(cx: &Context) -> Result<()> {
    for name in FOLDERS {
        let path = cx.folder().join("run").join(name);
        if path.exists()
            && let Some(_only_one) = cx.lock_if_free(name)?
        {
            std::fs::remove_dir_all(&path).map_err(Error::at(&path))?;
        }
    }
    Ok(())
}
