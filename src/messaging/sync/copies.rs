//! Two copies of one profile each get part of its mail. So a restored copy stays offline until the user says that it
//! replaces the other, and our hub tells a copy when another has been fetching.

use chrono::Duration;
use sha2::{Digest, Sha256};

use super::link;
use super::link::Link;
use crate::error::{Error, Result};
use crate::private_file;
use crate::profile::database::StateKey;
use crate::profile::{Context, Identity};

const WARN_EVERY: Duration = Duration::minutes(10);
const STILL_LIVE_FOR: Duration = Duration::hours(1);

/// Lets a restored copy go online, in every process. Returns whether it was offline.
pub fn activate(cx: &Context) -> Result<bool> {
    let _only_one = cx.lock("identity")?;
    cx.reload_identity()?;
    let mut identity = Identity::clone(&*cx.identity()?);
    if !std::mem::take(&mut identity.standby) {
        return Ok(false);
    }
    cx.save_identity(&identity)?;
    tracing::info!("a restored copy goes online");
    Ok(true)
}

pub async fn wait_until_activated(cx: &Context) {
    let mut changes = cx.signal().listen();
    if cx.is_standby() {
        link::publish_link(cx, Link::Offline(tr!("restore.standby")));
    }
    while cx.is_standby() && changes.changed().await.is_ok() {}
}

/// What tells this copy from others, for a server that has announced that it counts them.
///
/// It comes from a file's place on the disk, since anything in a file would be copied along with the folder.
pub fn copy_id(cx: &Context) -> Result<Option<String>> {
    if cx.read(|db| db.state(StateKey::ServerCountsCopies))? == 0 {
        return Ok(None);
    }
    let path = cx.run_file("copy")?;
    private_file::create_if_missing(&path).map_err(Error::at(&path))?;
    let file = path.metadata().map_err(Error::at(&path))?;
    #[cfg(unix)]
    let place = {
        use std::os::unix::fs::MetadataExt;
        format!("{} {} {}", file.ino(), file.ctime(), file.ctime_nsec())
    };
    #[cfg(not(unix))]
    let place = format!("{:?}", file.created());
    Ok(Some(format!("{:.16x}", Sha256::digest(place))))
}

/// Takes in how many live copies a reply counted. Returns whether this is the first reply that did.
pub fn note_copies(cx: &Context, copies: Option<u32>) -> Result<bool> {
    let Some(copies) = copies else { return Ok(false) };
    if copies > 1 && cx.read(|db| db.since(StateKey::OtherCopySeenAt))?.abs() > WARN_EVERY {
        cx.write(|db| {
            db.stamp(StateKey::OtherCopySeenAt)?;
            db.warn(tr!("warning.other_copy"))
        })?;
    }
    let is_first = cx.read(|db| db.state(StateKey::ServerCountsCopies))? == 0;
    if is_first {
        cx.write(|db| db.set_state(StateKey::ServerCountsCopies, 1))?;
    }
    Ok(is_first)
}

pub fn is_another_copy_live(cx: &Context) -> Result<bool> {
    Ok(cx.read(|db| db.since(StateKey::OtherCopySeenAt))?.abs() < STILL_LIVE_FOR)
}
