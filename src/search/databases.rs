//! The search's two databases.
//!
//! `recall.db` is worked out from the history and may be lost at any time. `sources.db` is the user's data.
//! Both are opened for one piece of work at a time, so that an idle client holds no memory for them.

use super::rules::{PassageId, Surroundings};
use crate::error::Result;
use crate::profile::database::{Db, Store};
use crate::profile::{Context, SOURCES};

pub const INDEX: &str = "recall.db";

const NEIGHBOURS: usize = 20;

/// `None` once the passage's note has changed or its source is gone.
pub fn passage_with_neighbours(cx: &Context, id: PassageId) -> Result<Option<Surroundings>> {
    read_sources(cx, |db| db.surroundings(id, NEIGHBOURS))
}

/// Gives the default, and creates nothing, while no source has ever been added.
pub fn read_sources<T: Default>(cx: &Context, look: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
    existing_sources(cx)?.map_or_else(|| Ok(T::default()), |sources| sources.read(look))
}

pub fn existing_sources(cx: &Context) -> Result<Option<Store>> {
    let has_existed = cx.folder().join(SOURCES).exists() || cx.are_sources_missing();
    has_existed.then(|| open_sources(cx)).transpose()
}

/// Keep it for the whole of an import or a scan, and `write` to it in batches.
pub fn open_sources(cx: &Context) -> Result<Store> {
    // Creates the profile's folder, if this is its first use.
    cx.run_file("bell")?;
    let was_missing = cx.are_sources_missing();
    let sources = Store::open_sources(&cx.folder().join(SOURCES))?;
    if was_missing {
        cx.note_started_afresh(SOURCES);
    }
    Ok(sources)
}
