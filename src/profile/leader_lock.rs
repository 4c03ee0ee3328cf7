//! A job that one process at a time should do, decided by OS file locks.
//!
//! A lock passes on by itself when its holder dies, but not when it is suspended. So the holder keeps touching its
//! lock file, and others pass a stale one for the next in the row. Whoever holds the first lock and is awake has
//! the job.

use std::fs::{File, TryLockError};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::context::Context;
use crate::error::{Error, Result};
use crate::private_file;

pub const HEARTBEAT: Duration = Duration::from_secs(1);
const STALE_AFTER: Duration = Duration::from_secs(3);
const LOCKS_IN_THE_ROW: usize = 16;

pub struct LeaderLock {
    file: File,
    /// The locks before this one, whose holders were asleep.
    passed: Vec<PathBuf>,
}

impl LeaderLock {
    /// `None` while a process that is awake has the job.
    pub fn take(cx: &Context, job: &str) -> Result<Option<Self>> {
        let mut passed = Vec::new();
        for number in 0..LOCKS_IN_THE_ROW {
            let path = cx.run_file(&format!("{job}-{number}.lock"))?;
            let file = private_file::open(&path).map_err(Error::at(&path))?;
            match file.try_lock() {
                Ok(()) => return Ok(Some(Self { file, passed }).filter(Self::keep)),
                Err(TryLockError::WouldBlock) if is_fresh(&path) => break,
                Err(TryLockError::WouldBlock) => passed.push(path),
                Err(TryLockError::Error(cause)) => return Err(Error::at(&path)(cause)),
            }
        }
        Ok(None)
    }

    /// Shows that the holder is awake. Returns false once it should give way to an earlier lock.
    pub fn keep(&self) -> bool {
        // Without it another process takes over, which does no harm.
        let _ = self.file.set_modified(SystemTime::now());
        !self.passed.iter().any(|path| is_fresh(path))
    }

    /// Keeps the lead until it has to give way.
    pub async fn hold(&self) {
        while self.keep() {
            tokio::time::sleep(HEARTBEAT).await;
        }
    }
}

fn is_fresh(path: &std::path::Path) -> bool {
    let age = |touched: SystemTime| touched.elapsed().unwrap_or_else(|ahead| ahead.duration());
    path.metadata().and_then(|file| file.modified()).is_ok_and(|touched| age(touched) < STALE_AFTER)
}
