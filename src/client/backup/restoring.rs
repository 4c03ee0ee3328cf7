//! Putting a backup in place. All of it is unpacked and checked first, and what it replaces is kept.
//!
//! An old cursor is safe: it acknowledges only mail that the restored history holds. An old outbox is not, since its
//! messages may have been sent or discarded since, so they wait for the user.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::swap::Swap;
use super::{BackupFile, DATA, FILES, IDENTITY, REPLACED, ROSTER, TRAVELLING_ROSTER};
use crate::client::registry;
use crate::error::{Error, Result};
use crate::messaging::{encryption, protocol};
use crate::private_file;
use crate::profile::database::Db;
use crate::profile::scratch::Scratch;
use crate::profile::{Context, HISTORY, Identity};

/// These belong to one address, and must not stay behind under another.
const OF_ONE_ADDRESS: [&str; 5] = [IDENTITY, HISTORY, encryption::KEYS, "signing-key.json", "listing.json"];

/// What the user allows a restore to replace.
#[derive(Clone, Copy)]
pub struct Replacing {
    pub force: bool,
    pub keep_roster: bool,
}

pub struct Restored {
    /// How many unsent messages wait for a retry.
    pub held: usize,
    /// Where whatever was replaced is now.
    pub kept: Vec<PathBuf>,
}

/// The profile is then offline until [`crate::messaging::activate`], unless it has replaced a live one of the same address.
pub fn restore(cx: &Context, backup: &BackupFile, replacing: Replacing) -> Result<Restored> {
    let contents = backup.check()?;
    let scratch = Scratch::new(cx)?;
    let _journal = cx.lock_journal()?;
    let _nothing_runs = take_every_lock(cx, &scratch)?;
    backup.unpack(&contents, scratch.path())?;
    let data = scratch.path().join(DATA);
    let roster = scratch.path().join(ROSTER);
    let roster = if !replacing.keep_roster && roster.exists() { Some(fs::read_to_string(&roster)?) } else { None };
    let mut arriving = BTreeSet::new();
    for entry in data.read_dir()? {
        arriving.insert(entry?.file_name());
    }

    let Prepared { held, is_same_address } = prepare(cx, scratch.path(), roster.is_some())?;
    if is_same_address && replacing.force {
        keep_pins(cx, scratch.path());
    }
    let mut leaving = arriving.clone();
    if is_same_address {
        // The key may have been renewed since, and the backup's revoked.
        arriving.remove(&OsString::from(IDENTITY));
        leaving.clone_from(&arriving);
    } else if data.join(IDENTITY).exists() {
        leaving.extend(OF_ONE_ADDRESS.map(OsString::from));
    }
    // They belong to the history that leaves, even if the backup has none to put in their place.
    if arriving.contains(&OsString::from(HISTORY)) {
        leaving.insert(FILES.into());
    }
    let with_side_files =
        |name: OsString| ["", "-wal", "-shm"].map(|end| OsString::from_iter([name.clone(), end.into()]));
    let mut leaving: Vec<_> = leaving.into_iter().flat_map(with_side_files).collect();
    leaving.retain(|name| cx.folder().join(name).symlink_metadata().is_ok());

    let roster = roster.filter(|text| cx.roster_file().text().as_ref() != Some(text));
    if !replacing.force && !leaving.is_empty() {
        return Err(Error::failed(phrase!("restore.profile_exists", folder = cx.folder().display())));
    }
    let file = &cx.roster_file();
    if !replacing.force && roster.is_some() && file.path().exists() {
        return Err(Error::failed(phrase!("restore.roster_exists", path = file.path().display())));
    }

    let aside = cx.folder().join(REPLACED).join(chrono::Local::now().format("%Y%m%d-%H%M%S%.3f").to_string());
    let mut kept = Vec::new();
    if !leaving.is_empty() {
        private_file::create_folder(&aside).map_err(Error::at(&aside))?;
        kept.push(aside.clone());
        if is_same_address {
            // The history that is put aside opens only with an identity, which must take no mail.
            let mut offline = Identity::clone(&*cx.identity()?);
            offline.standby = true;
            registry::open(aside.clone(), aside.join(ROSTER), cx.on_migration()).save_identity(&offline)?;
        }
    }
    let swap =
        Swap { folder: cx.folder(), unpacked: &data, aside: &aside, leaving, arriving: Vec::from_iter(arriving) };
    let earlier_roster = swap.run(|| {
        private_file::sync_folder(cx.folder()).map_err(Error::at(cx.folder()))?;
        match &roster {
            Some(text) => Ok(file.put(text)?),
            None => Ok(None),
        }
    })?;
    kept.extend(earlier_roster);
    cx.forget_identity();
    tracing::info!("restored from a backup");
    Ok(Restored { held, kept })
}

struct Prepared {
    held: usize,
    /// The backup is of the profile that it replaces.
    is_same_address: bool,
}

/// Makes the profile that is unpacked in `scratch` safe to put in place: offline, with nothing about to run or go out.
fn prepare(cx: &Context, scratch: &Path, with_roster: bool) -> Result<Prepared> {
    let unpacked = registry::open(scratch.join(DATA), scratch.join(ROSTER), |_, _| {});
    let hold = |db: &Db| {
        if with_roster {
            db.rename_roster(TRAVELLING_ROSTER, &cx.roster_name())?;
        }
        db.hold_workflows(&tr!("engine.restored"))?;
        for protocol in protocol::all() {
            protocol.restored(db)?;
        }
        encryption::restored(db)?;
        db.hold_outbox()
    };
    let held = if unpacked.folder().join(HISTORY).exists() { unpacked.write(hold)? } else { 0 };
    let Some(identity) = unpacked.find_identity()? else { return Ok(Prepared { held, is_same_address: false }) };
    // Before it is in place, so that a crash cannot leave it there and online.
    let mut offline = Identity::clone(&identity);
    offline.standby = true;
    unpacked.save_identity(&offline)?;
    // A live identity that cannot be read is replaced like anybody else's.
    let live = cx.find_identity().ok().flatten();
    let is_same_address = live.is_some_and(|live| live.agent_id == identity.agent_id && live.openid == identity.openid);
    Ok(Prepared { held, is_same_address })
}

/// Going back to older mail must not go back to sending in clear, or to a key that the user has since replaced.
fn keep_pins(cx: &Context, scratch: &Path) {
    // Contexts of their own, so that both databases are closed again before they are moved.
    let live = registry::open(cx.folder().to_owned(), scratch.join(ROSTER), cx.on_migration());
    let unpacked = registry::open(scratch.join(DATA), scratch.join(ROSTER), |_, _| {});
    // The live history may be what the restore is meant to mend.
    if [&live, &unpacked].iter().all(|it| it.folder().join(HISTORY).exists())
        && let Err(error) = encryption::copy_pins(&live, &unpacked)
    {
        tracing::warn!(%error, "the keys that were pinned since the backup could not be kept");
    }
}

/// Holds the locks of the poller, the sender and the hub, or fails if another process has one.
fn take_every_lock(cx: &Context, scratch: &Scratch) -> Result<Vec<File>> {
    let entries = ["run", "hub"].into_iter().flat_map(|name| cx.folder().join(name).read_dir()).flatten();
    let is_ours = |path: &PathBuf| path.ends_with("roster.lock") || *path == scratch.path().with_extension("lock");
    let is_job = |path: &PathBuf| path.extension().is_some_and(|it| it == "lock") && !is_ours(path);
    let claim = |path: PathBuf| {
        let file = private_file::open(&path).map_err(Error::at(&path))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(Error::failed(phrase!("restore.in_use"))),
            Err(TryLockError::Error(cause)) => Err(Error::at(&path)(cause)),
        }
    };
    entries.flatten().map(|entry| entry.path()).filter(is_job).map(claim).collect()
}
