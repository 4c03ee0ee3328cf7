//! Removing the files of messages that are gone, here and on the hub.

use std::time::Duration;

use super::folder::{self, FileLock};
use crate::error::{Error, Result};
use crate::messaging::HeldMessage;
use crate::oceanbus::{BusError, api, block_on, explain};
use crate::private_file;
use crate::profile::Context;
use crate::profile::database::StateKey;
use crate::profile::database::approvals::Approval;

const BETWEEN_SWEEPS: chrono::Duration = chrono::Duration::hours(6);
/// A copy that has no message is left alone for this long, since its message may be about to be stored.
const GRACE: Duration = Duration::from_secs(3600);

/// Needs no network, and only reads when there is nothing to remove.
pub fn remove_deleted(cx: &Context) -> Result<()> {
    for leftover in cx.read(|db| db.leftovers())? {
        // A damaged id must not name another file.
        let id = leftover.id.filter(|id| api::is_file_id(id));
        if let Some(id) = &id {
            remove_unless_used(cx, id)?;
        }
        if !leftover.is_withdrawn || id.is_none() {
            cx.write(|db| {
                if let Some(id) = &id
                    && !db.has_file(id)?
                {
                    db.remove_all_chunks(id)?;
                }
                db.forget_file(leftover.key)
            })?;
        }
    }
    Ok(())
}

/// A message that waits for the user's approval uses its file too.
pub fn remove_unless_used(cx: &Context, id: &str) -> Result<()> {
    let is_held = |approval: Approval| {
        let held = approval.request.and_then(|request| serde_json::from_value::<HeldMessage>(request.params).ok());
        held.and_then(|held| held.header.file).is_some_and(|file| file.id() == id)
    };
    let is_used = cx.read(|db| Ok(db.has_file(id)? || db.waiting_approvals()?.into_iter().any(is_held)))?;
    if is_used { Ok(()) } else { folder::remove(cx, id) }
}

/// Deletes the hub's copies of our files that nobody is to fetch any more.
pub fn withdraw(cx: &Context) -> Result<()> {
    remove_deleted(cx)?;
    for leftover in cx.read(|db| db.leftovers())? {
        let Some(id) = leftover.id.filter(|_| leftover.is_withdrawn) else { continue };
        // An upload that has not noticed yet would put it back.
        let Some(_lock) = FileLock::take(cx, &id)? else { continue };
        let bus = cx.bus()?;
        match block_on(async { Ok(bus.delete_file(&id).await) })? {
            // A hub that refuses lets it expire.
            Ok(()) | Err(BusError::Refused(_)) => cx.write(|db| db.forget_file(leftover.key))?,
            Err(error) => return Err(explain(&cx.identity()?.hub, &error)),
        }
    }
    Ok(())
}

/// Now and then removes old chunks, and what a kill has left between a copy and its message.
pub(super) fn sweep(cx: &Context) -> Result<()> {
    let (last_sweep, since) =
        cx.read(|db| Ok((db.state(StateKey::FilesSweptAt)?, db.since(StateKey::FilesSweptAt)?)))?;
    if since.abs() < BETWEEN_SWEEPS {
        return Ok(());
    }
    cx.write(|db| {
        db.prune_chunks()?;
        db.stamp(StateKey::FilesSweptAt)
    })?;
    let folder = folder::folder(cx);
    if last_sweep == 0 || !folder.is_dir() {
        return Ok(());
    }
    // What is older than this history may belong to one that was lost, and that may yet be put back.
    let ages = GRACE..since.to_std().unwrap_or_default() + GRACE;
    for entry in folder.read_dir().map_err(Error::at(&folder))? {
        let entry = entry.map_err(Error::at(&folder))?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let age = entry.metadata().and_then(|file| file.modified()).ok().and_then(|at| at.elapsed().ok());
        if age.is_none_or(|age| !ages.contains(&age)) {
            continue;
        }
        match name.strip_suffix(private_file::PARTIAL) {
            None if api::is_file_id(&name) => remove_unless_used(cx, &name)?,
            Some(id) if !cx.read(|db| db.has_file(id))? => folder::remove_file(&entry.path())?,
            _ => {}
        }
    }
    Ok(())
}
