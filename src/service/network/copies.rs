//! Two copies of one profile each get part of its mail. So a restored copy stays offline until the user says that it
//! replaces the other, and our hub tells a copy when another has been fetching.

use chrono::Duration;
use sha2::{Digest, Sha256};

use super::Link;
use crate::error::{Error, Result};
use crate::private_file;
use crate::service::{Identity, Service};
use crate::store::Fact;

const WARN_EVERY: Duration = Duration::minutes(10);
const STILL_LIVE_FOR: Duration = Duration::hours(1);

impl Service {
    /// Lets a restored copy go online, in every process. Returns whether it was offline.
    pub fn activate(&self) -> Result<bool> {
        let _only_one = self.lock("identity")?;
        self.reload_identity()?;
        let mut identity = Identity::clone(&*self.identity()?);
        if !std::mem::take(&mut identity.standby) {
            return Ok(false);
        }
        self.save_identity(&identity)?;
        tracing::info!("a restored copy goes online");
        Ok(true)
    }

    pub(super) async fn wait_until_activated(&self) {
        let mut rings = self.profile.bell.listen();
        if self.is_standby() {
            self.publish_link(Link::Offline(tr!("restore.standby")), 0);
        }
        while self.is_standby() && rings.changed().await.is_ok() {}
    }

    /// What tells this copy from others, for a server that has announced that it counts them.
    ///
    /// It comes from a file's place on the disk, since anything in a file would be copied along with the folder.
    pub(super) fn copy_id(&self) -> Result<Option<String>> {
        if self.read(|db| db.fact(Fact::ServerCountsCopies))? == 0 {
            return Ok(None);
        }
        let path = self.run_file("copy")?;
        let file = private_file::create_if_missing(&path).and_then(|()| path.metadata()).map_err(Error::at(&path))?;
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
    pub(super) fn note_copies(&self, copies: Option<u32>) -> Result<bool> {
        let Some(copies) = copies else { return Ok(false) };
        if copies > 1 && self.read(|db| db.since(Fact::OtherCopySeenAt))?.abs() > WARN_EVERY {
            self.write(|db| {
                db.stamp(Fact::OtherCopySeenAt)?;
                db.warn(tr!("warning.other_copy"))
            })?;
        }
        let is_first = self.read(|db| db.fact(Fact::ServerCountsCopies))? == 0;
        if is_first {
            self.write(|db| db.set_fact(Fact::ServerCountsCopies, 1))?;
        }
        Ok(is_first)
    }

    pub(in crate::service) fn is_another_copy_live(&self) -> Result<bool> {
        Ok(self.read(|db| db.since(Fact::OtherCopySeenAt))?.abs() < STILL_LIVE_FOR)
    }
}
