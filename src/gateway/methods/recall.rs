//! Finding what was said.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::paging::{checked_limit, fitting};
use crate::api::Scope;
use crate::error::{Error, Result};
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::gateway::methods::typed;
use crate::profile::search_period;
use crate::search::{Query, hit_json, searched_json};
use crate::{search, threads};

pub(super) fn all() -> Vec<Entry> {
    vec![entry::<RecallSearch>()]
}

const USUAL_HITS: u32 = 10;

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct RecallHit {
    /// 1: with this person. 2: any other conversation. 3: notes and archives.
    tier: u8,
    /// A person and thread, a note or a channel.
    source: String,
    /// One line around the best match.
    text: String,
    /// The start and end of each match in `text`, in Unicode code points.
    marks: Vec<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<String>,
    /// The share of the query that matched, from 0 to 1.
    strength: f64,
    /// The other side's OpenID, for a message.
    #[serde(skip_serializing_if = "Option::is_none")]
    peer: Option<String>,
    full_text: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Recalled {
    /// By tier, then the best first.
    hits: Vec<RecallHit>,
    /// Where it looked.
    searched: Vec<String>,
    /// Further hits were left out, because these are long.
    truncated: bool,
    /// About how many of the latest messages were not searched, because the index is still being built.
    unindexed: usize,
}

/// Searches the messages with one person, then the other conversations, then the user's notes and archives.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RecallSearch {
    /// Any words, or a sentence.
    query: String,
    /// The WHO of tier 1.
    with: Option<String>,
    /// Leaves out all but the messages with that person.
    only: Option<bool>,
    /// Leaves out all but this thread.
    thread_id: Option<String>,
    /// An ISO 8601 time or day.
    from: Option<String>,
    /// A day given here is included.
    to: Option<String>,
    /// The most hits in each tier: 10 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for RecallSearch {
    const NAME: &str = "recall.search";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Recalled;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let cx = call.cx;
        let only_person = self.only == Some(true);
        if self.query.trim().is_empty() {
            return Err(Error::usage(phrase!("recall.empty")));
        }
        let limit = checked_limit(self.limit.or(Some(USUAL_HITS)))?;
        let (from, to) = search_period(self.from.as_deref(), self.to.as_deref())?;
        // `only` without a person is refused as a blank name is.
        let with = self.with.or(only_person.then(String::new)).map(|who| cx.who(&who)).transpose()?;
        let thread = self.thread_id.map(|id| threads::find(cx, &id, with.as_ref())).transpose()?.map(|it| it.key);
        let found =
            search::recall(cx, &Query { text: self.query, with, only_person, thread, from, to, limit, before: None })?;
        let hits = fitting(found.hits.iter().map(|hit| typed(hit_json(hit))))?;
        let searched = typed(found.searched.iter().map(searched_json).collect())?;
        Ok(Recalled { truncated: hits.len() < found.hits.len(), hits, searched, unindexed: found.unindexed })
    }
}
