//! Finding what was said.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::appending;
use super::rules::{Passage, PassageId, Surroundings};
use crate::error::{Error, Result};
use crate::ops::{Effect, Entry, Limit, Operation, Right, checked_limit, entry, fitting};
use crate::profile::Context;
use crate::search::{HitView, Query, ResultsView};
use crate::time::{Time, iso};
use crate::{messaging, search, text};

pub fn all() -> Vec<Entry> {
    vec![entry::<RecallSearch>(), entry::<RecallAround>(), entry::<RecallAppend>()]
}

const USUAL_HITS: u32 = 10;
const USUAL_AROUND: u32 = 11;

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
    /// It has only a little of the query, or is merely next to a match or of the right day. Read it before trusting it.
    pub weak: bool,
    /// Who wrote it. Absent for a note.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// The other side's OpenID, for a message. In a group it is the author's, and absent for the user's own words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub peer: Option<String>,
    /// The id of the message's group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// For `conversations.history` as `around`, or in tier 3 for `recall.around`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thread_id: Option<String>,
    /// The path of a note or of an archive's file, or the name of a message's attachment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub full_text: String,
}

impl From<HitView> for RecallHit {
    fn from(hit: HitView) -> Self {
        Self {
            tier: hit.tier,
            source: hit.source,
            text: hit.text,
            marks: hit.marks.into_iter().map(Vec::from).collect(),
            at: hit.at,
            strength: hit.strength,
            weak: hit.weak,
            speaker: hit.speaker,
            peer: hit.peer,
            group: hit.group,
            message_id: hit.message_id,
            thread_id: hit.thread_id,
            file: hit.file,
            full_text: hit.full_text,
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Recalled {
    /// The close hits by tier, then the weak ones. The best come first.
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

/// A message of another channel, or a passage of a note.
#[derive(Serialize, JsonSchema)]
pub struct NearbyPassage {
    pub id: String,
    /// As a hit's.
    pub source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    pub text: String,
    #[serde(skip)]
    pub time: Option<Time>,
}

#[derive(Serialize, JsonSchema)]
pub struct NearbyPassages {
    /// In their order. There may be fewer than were asked for, when they are long.
    pub messages: Vec<NearbyPassage>,
}

/// Gives a hit of tier 3 among what comes before and after it in its chat or note.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RecallAround {
    /// The hit's `message_id`, such as `passage:12`.
    pub id: String,
    /// 11 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for RecallAround {
    const NAME: &str = "recall.around";
    const RIGHT: Right = Right::ReadAll;
    const EFFECT: Effect = Effect::Reads;
    type Output = NearbyPassages;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let most = checked_limit(self.limit.or(Some(Limit::Most(USUAL_AROUND))))?;
        let unknown = || Error::failed(phrase!("recall.unknown_passage", id = text::quoted(&self.id)));
        let id = PassageId::read(&self.id).ok_or_else(unknown)?;
        let Surroundings { source, document, passages, focus } =
            search::passage_with_neighbours(cx, id, most)?.ok_or_else(unknown)?;
        let view = |number: &usize| {
            let (id, passage) = &passages[*number];
            let Passage { at, speaker, text, .. } = passage.clone();
            let speaker = (!speaker.is_empty()).then_some(speaker);
            let source = source.label(&document, passage);
            Ok(NearbyPassage { id: id.to_string(), source, speaker, at: at.map(iso), text, time: at })
        };
        let nearest =
            messaging::outwards(focus, (0..focus).rev().collect(), (focus + 1..passages.len()).collect(), most);
        let mut messages: Vec<_> = nearest.iter().zip(fitting(self.limit, nearest.iter().map(view))?).collect();
        messages.sort_by_key(|(number, _)| **number);
        Ok(NearbyPassages { messages: messages.into_iter().map(|(_, message)| message).collect() })
    }
}

/// Makes messages of another channel searchable, as they happen. A result of `chat.history` with a `channel` added is
/// valid input. What the channel already has is not added again.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RecallAppend {
    /// Your name for where they come from, such as `telegram`.
    pub channel: String,
    /// The conversation of the messages that name none. Without it, `sessionKey` or else the channel.
    pub chat: Option<String>,
    /// As in `chat.history`. It also names the speaker whose role is `assistant`.
    pub session_key: Option<String>,
    /// Oldest first, and at most 5,000 with 8 MB of text: `{text, from?, time?, id?, chat?}`, or as in `chat.history`.
    pub messages: Vec<Value>,
    /// As in `chat.history`. It changes nothing.
    #[serde(rename = "truncated")]
    pub _truncated: Option<bool>,
}

#[derive(Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Appended {
    /// As it is spelled, if it was there before.
    pub channel: String,
    pub added: usize,
    /// Messages that the channel already had.
    pub known: usize,
    /// Those of the known that came with their id and new words.
    pub corrected: usize,
    /// Messages without words, and those of the system or of tools.
    pub left_out: usize,
}

impl Operation for RecallAppend {
    const NAME: &str = "recall.append";
    const RIGHT: Right = Right::WriteAll;
    // It writes to the sources, so it must not hold the history meanwhile, and it is safe to run again.
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = Appended;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let session = self.session_key.as_deref().filter(|key| !key.trim().is_empty());
        let chat = self.chat.as_deref().filter(|chat| !chat.trim().is_empty()).or(session);
        appending::append(cx, &self.channel, chat, session, &self.messages)
    }
}
