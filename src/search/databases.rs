//! The search's two databases.
//!
//! `recall.db` is worked out from the history and may be lost at any time. `sources.db` is the user's data.
//! Both are opened for one piece of work at a time, so that an idle client holds no memory for them.

use super::folders::is_behind_a_link;
use super::reach;
use super::rules::{PassageId, Surroundings};
use super::sources::PASSAGES_AT_ONCE;
use crate::error::Result;
use crate::profile::database::{Db, Store};
use crate::profile::{Context, SOURCES};

pub const INDEX: &str = "recall.db";

/// The passage with up to `each_side` before and after it. `None` once its note has changed or its source is gone.
pub fn passage_with_neighbours(cx: &Context, id: PassageId, each_side: usize) -> Result<Option<Surroundings>> {
    reach::require_sources(cx)?;
    let found = read_sources(cx, |db| db.surroundings(id, each_side))?;
    Ok(found.filter(|found| !is_behind_a_link(&found.source, &found.document)))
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
    // After an upgrade. Each batch stands, so a run that is cut off is finished by the next.
    while sources.read(|db| db.unindexed_passages())?.is_some() {
        sources.write(|db| db.index_next_passages(PASSAGES_AT_ONCE))?;
    }
    Ok(sources)
}
