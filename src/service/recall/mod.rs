//! Finding what was said, in three tiers: with one person, in every other conversation, and in notes and archives.
//!
//! `recall.db` is worked out from the history and may be lost at any time. `sources.db` is the user's data.
//! Both are opened for one piece of work at a time, so that an idle client holds no memory for them.

mod candidates;
mod folders;
mod importing;
mod indexing;
mod merging;
mod noticing;
mod search;
mod showing;
mod sources;
mod walking;
mod watching;

pub use folders::{AddedFolder, checked_folder};
pub use showing::{hit_json, recalled_json, searched_json};
pub use sources::{ListedSource, Progress};

pub use noticing::may_continue;

use super::{Person, Service};
use crate::chat::{Position, Time, TopicKey};
use crate::error::Result;
use crate::recall::{PassageId, Surroundings};
use crate::store::{Db, Store};

pub(super) const INDEX: &str = "recall.db";
pub(super) const SOURCES: &str = "sources.db";
const NEIGHBOURS: usize = 20;

#[derive(Debug, Clone)]
pub struct Query {
    /// Any words, or a sentence. The last word may be unfinished, unless a space or punctuation follows it.
    pub text: String,
    /// The person of tier 1.
    pub with: Option<Person>,
    /// Leaves out tiers 2 and 3.
    pub only_person: bool,
    /// Leaves out all but this thread.
    pub thread: Option<TopicKey>,
    pub from: Option<Time>,
    /// The first moment that is too late.
    pub to: Option<Time>,
    /// The most hits in each tier.
    pub limit: usize,
    /// Leaves out the message at this position and all later ones.
    pub before: Option<Position>,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            text: String::new(),
            with: None,
            only_person: false,
            thread: None,
            from: None,
            to: None,
            limit: 10,
            before: None,
        }
    }
}

impl Service {
    /// `None` once the passage's note has changed or its source is gone.
    pub fn passage_with_neighbours(&self, id: PassageId) -> Result<Option<Surroundings>> {
        self.read_sources(|db| db.surroundings(id, NEIGHBOURS))
    }

    /// Gives the default, and creates nothing, while no source has ever been added.
    fn read_sources<T: Default>(&self, look: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.existing_sources()?.map_or_else(|| Ok(T::default()), |sources| sources.read(look))
    }

    fn existing_sources(&self) -> Result<Option<Store>> {
        let has_existed = self.folder().join(SOURCES).exists() || self.are_sources_missing();
        has_existed.then(|| self.open_sources()).transpose()
    }

    /// Keep it for the whole of an import or a scan, and `write` to it in batches.
    fn open_sources(&self) -> Result<Store> {
        self.run_file("bell")?;
        let was_missing = self.are_sources_missing();
        let sources = Store::open_sources(&self.folder().join(SOURCES))?;
        if was_missing {
            self.note_started_afresh(SOURCES);
        }
        Ok(sources)
    }
}
