//! The folders beside the queue, in which its files stay for a while once they have been taken in or refused.
//!
//! They may hold other programs' files too. So only what we have put there is deleted, and only while it is unchanged.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::Duration;

use crate::error::{Error, Result};
use crate::private_file;
use crate::profile::Context;
use crate::time::Time;

pub const PROCESSED: &str = "processed";
pub const FAILED: &str = "failed";
/// A file that was refused is the only copy of its event, so it stays this much longer.
const TIME_TO_MEND: Duration = Duration::days(30);
const DELETED_AT_ONCE: usize = 500;

pub struct Filed {
    path: PathBuf,
    was_refused: bool,
}

pub fn last_written(path: &Path) -> Option<SystemTime> {
    path.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()
}

fn written_at(path: &Path) -> Option<i64> {
    Some(Time::from(last_written(path)?).timestamp_millis())
}

/// Never over an earlier file of the same name. The reason for a refusal goes beside it, in `NAME.reason.txt`.
pub fn move_away(queue: &Path, path: &Path, refusal: Option<&Error>) -> Result<Vec<Filed>> {
    let was_refused = refusal.is_some();
    let folder = queue.with_file_name(if was_refused { FAILED } else { PROCESSED });
    private_file::create_folder(&folder).map_err(Error::at(&folder))?;
    let mut target = folder.join(path.file_name().unwrap_or_default());
    if target.exists() {
        target.set_extension(format!("{:08x}.json", fastrand::u32(..)));
    }
    fs::rename(path, &target).map_err(Error::at(path))?;
    let mut filed = vec![Filed { path: target.clone(), was_refused }];
    if let Some(refusal) = refusal {
        target.set_extension("reason.txt");
        fs::write(&target, format!("{refusal}\n")).map_err(Error::at(&target))?;
        filed.push(Filed { path: target, was_refused });
    }
    Ok(filed)
}

/// Notes when each file may go.
pub fn remember(cx: &Context, filed: &[Filed]) -> Result<()> {
    let usual = cx.settings().automation.events_kept();
    cx.write(|db| {
        for Filed { path, was_refused } in filed {
            let kept = if *was_refused { usual + TIME_TO_MEND } else { usual };
            if let Some(written_at) = written_at(path) {
                db.note_filed(&std::path::absolute(path)?.to_string_lossy(), written_at, db.now + kept)?;
            }
        }
        Ok(())
    })
}

/// Returns whether there may be more whose time is up.
pub fn delete_some_old(cx: &Context) -> Result<bool> {
    let old = cx.read(|db| db.overdue_filed(DELETED_AT_ONCE))?;
    if old.is_empty() {
        return Ok(false);
    }
    for (path, written) in &old {
        if written_at(Path::new(path)) == Some(*written)
            && let Err(error) = fs::remove_file(path)
        {
            tracing::warn!(%error, "an old file beside the queue folder was not deleted");
        }
    }
    cx.write(|db| old.iter().try_for_each(|(path, _)| db.forget_filed(path)))?;
    Ok(true)
}
