//! Finding what was said.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::ops::{Effect, Entry, Limit, Operation, Right, checked_limit, entry, fitting};
use crate::profile::Context;
use crate::search;
use crate::search::{HitView, Query, ResultsView};

pub fn all() -> Vec<Entry> {
    vec![entry::<RecallSearch>()]
}

const USUAL_HITS: u32 = 10;

// Unlike `--json`, the gateway leaves out what is absent.
#[derive(Serialize, JsonSchema)]
pub struct RecallHit {
    /// 1: with this person or group. 2: any other conversation. 3: notes and archives.
    pub tier: u8,
    /// A person or a group and its speaker, with the thread; a note or a channel.
    pub source: String,
    /// One line around the best match.
    pub text: String,
    /// The start and end of each match in `text`, in Unicode code points.
    pub marks: Vec<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    /// The share of the query that matched, from 0 to 1.
    pub strength: f64,
    /// The other side's OpenID, for a message. In a group it is the author's, and absent for the user's own words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peer: Option<String>,
    /// The id of the message's group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message_id: Option<String>,
    pub full_text: String,
}

impl From<HitView> for RecallHit {
    fn from(hit: HitView) -> Self {
        let HitView { tier, source, text, marks, at, strength, peer, group, message_id, full_text } = hit;
        let marks = marks.into_iter().map(Vec::from).collect();
        Self { tier, source, text, marks, at, strength, peer, group, message_id, full_text }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Recalled {
    /// By tier, then the best first.
    pub hits: Vec<RecallHit>,
    /// Where it looked.
    pub searched: Vec<String>,
    /// Further hits were left out, because these are long.
    pub truncated: bool,
    /// About how many of the latest messages were not searched, because the index is still being built.
    pub unindexed: usize,
}

/// Searches the messages with one person, then the other conversations, then the user's notes and archives.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RecallSearch {
    /// Any words, or a sentence.
    pub query: String,
    /// The WHO of tier 1.
    pub with: Option<String>,
    /// Leaves out all but the messages with that person or group.
    pub only: Option<bool>,
    /// Leaves out all but this thread.
    pub thread_id: Option<String>,
    /// An ISO 8601 time or day.
    pub from: Option<String>,
    /// A day given here is included.
    pub to: Option<String>,
    /// The most hits in each tier: 10 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for RecallSearch {
    const NAME: &str = "recall.search";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Recalled;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let only_person = self.only == Some(true);
        let query = Query::typed(self.query, self.from.as_deref(), self.to.as_deref())?;
        let limit = checked_limit(self.limit.or(Some(Limit::Most(USUAL_HITS))))?;

        // `only` without a person is refused as a blank name is.
        let with = self.with.or(only_person.then(String::new)).map(|who| cx.party(&who)).transpose()?;
        let query = query.within(cx, with, self.thread_id.as_deref())?;
        let found = search::recall(cx, &Query { only_person, limit, ..query })?;
        let ResultsView { hits, searched } = ResultsView::from(&found);
        let hits = fitting(self.limit, hits.into_iter().map(|hit| Ok(RecallHit::from(hit))))?;
        Ok(Recalled { truncated: hits.len() < found.hits.len(), hits, searched, unindexed: found.unindexed })
    }
}
