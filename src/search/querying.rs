//! One search. The index only proposes rows: each is read and judged, so what is gone is never a hit.

use std::cmp::Ordering;

use super::candidates::{Scope, count};
use super::folders::is_behind_a_link;
use super::rules::{Fit, Hit, Label, PassageId, Place, SearchResults, Searched, SourceKind, Terms, excerpt};
use super::{Query, databases, indexing};
use crate::error::{Error, Result};
use crate::messaging::Party;
use crate::messaging::model::{Author, Kind, Message};
use crate::profile::Context;
use crate::profile::database::{Db, Store};
use crate::text::inert_line;
use crate::threads::rules::Thread;
use crate::time::Time;
use crate::{messaging, threads, workflows};

/// A hit with less than this share of the best one's strength is noise beside it.
const NEAR_THE_BEST: f32 = 0.6;

/// A row that fits, before its hit is made.
struct Found {
    fit: Fit,
    at: Option<Time>,
    row: i64,
}

struct Search<'a> {
    cx: &'a Context,
    query: &'a Query,
    terms: Terms,
    history: &'a Db<'a>,
    thread: Option<Thread>,
}

/// Never waits for a long backlog: [`SearchResults::unindexed`] tells of one, and [`super::catch_up_index`] ends it.
pub fn recall(cx: &Context, query: &Query) -> Result<SearchResults> {
    messaging::remove_expired(cx)?;
    search_after(cx, |index| indexing::index_the_latest(cx, index), &confined(cx, query)?)
}

/// In a run that someone's message caused, a search keeps to their conversation.
fn confined(cx: &Context, query: &Query) -> Result<Query> {
    let Some(sender) = workflows::confined_to(cx)? else { return Ok(query.clone()) };
    if query.with.as_ref().is_some_and(|party| !party.overlaps(&sender)) {
        return Err(refuse_other_conversations(cx));
    }
    Ok(Query { with: Some(sender), only_person: true, ..query.clone() })
}

pub fn refuse_other_conversations(cx: &Context) -> Error {
    cx.refuse("read", "recall", tr!("recall.only_the_sender"))
}

/// Searches the index as it stands, for one who asks many times in a row.
pub fn recall_indexed(cx: &Context, query: &Query) -> Result<Vec<Hit>> {
    Ok(search_after(cx, |_| Ok(0), query)?.hits)
}

fn search_after(cx: &Context, catch_up: impl Fn(&Store) -> Result<usize>, query: &Query) -> Result<SearchResults> {
    let sources = if query.only_person || query.thread.is_some() { None } else { databases::existing_sources(cx)? };
    indexing::with_index(cx, |index| {
        let unindexed = catch_up(index)?;
        cx.read(|history| {
            let thread = query.thread.map(|key| threads::stored(history, key)).transpose()?;
            let mut search = Search { cx, query, terms: Terms::new(&query.text), history, thread };
            search.weigh(index, sources.as_ref())?;
            let mut hits = index.read(|index| search.messages(index))?;
            let mut searched = search.conversations();
            if let Some(sources) = &sources {
                hits.extend(sources.read(|db| search.passages(db))?);
                let mut all = sources.read(|db| db.sources())?;
                all.retain(|source| !super::sources::is_missing(source));
                searched.extend(all.iter().map(|it| Searched::Source(it.kind, inert_line(&it.name).into_owned())));
            }
            let best = hits.iter().map(|hit| hit.strength).fold(0.0, f32::max);
            hits.retain(|hit| hit.strength >= best * NEAR_THE_BEST);
            Ok(SearchResults { hits, searched, unindexed })
        })
    })
}

impl Search<'_> {
    fn last_position(&self) -> i64 {
        self.query.before.map_or(i64::MAX, |before| before - 1)
    }

    fn weigh(&mut self, index: &Store, sources: Option<&Store>) -> Result<()> {
        let messages = index.read(|db| db.index_progress())?.through.min(self.last_position());
        let person = self.person_expression();
        if self.query.only_person && !person.is_empty() {
            // Otherwise a hit's strength would tell whether a word occurs in other conversations.
            let count = |expression: &str| index.read(|db| count(db, expression, messages));
            return self.terms.weigh(count(&person)?, |expression| count(&format!("{expression} AND ({person})")));
        }
        let passages = sources.map_or(Ok(0), |sources| sources.read(|db| db.last_passage()))?;
        self.terms.weigh(usize::try_from(messages + passages).unwrap_or(0), |expression| {
            let in_sources = sources.map_or(Ok(0), |sources| sources.read(|db| count(db, expression, passages)))?;
            Ok(in_sources + index.read(|db| count(db, expression, messages))?)
        })
    }

    /// What matches the messages of tier 1. Empty if there can be none.
    fn person_expression(&self) -> String {
        let conversations = self.query.with.iter().flat_map(Party::conversations);
        conversations.map(|id| format!("\"{}\"", Label::Conversation(&id))).collect::<Vec<_>>().join(" OR ")
    }

    fn conversations(&self) -> Vec<Searched> {
        match (&self.thread, &self.query.with) {
            (Some(thread), _) => vec![Searched::Thread(inert_line(thread.title()).into_owned())],
            (None, Some(person)) if self.query.only_person => vec![Searched::Person(person.name())],
            (None, Some(person)) => vec![Searched::Person(person.name()), Searched::OtherConversations],
            (None, None) => vec![Searched::AllConversations],
        }
    }

    fn is_dated(&self) -> bool {
        self.query.from.is_some() || self.query.to.is_some()
    }

    fn is_in_time(&self, at: Option<Time>) -> bool {
        at.is_some_and(|at| self.query.from.is_none_or(|from| from <= at) && self.query.to.is_none_or(|to| at < to))
    }

    /// Tiers 1 and 2.
    fn messages(&self, index: &Db) -> Result<Vec<Hit>> {
        let person = self.person_expression();
        let thread = self.thread.as_ref().map(|it| format!("AND \"{}\"", Label::Thread(&it.id))).unwrap_or_default();
        let mut tiers = match person.as_str() {
            "" => vec![(2, thread)],
            person => vec![(1, format!("{thread} AND ({person})")), (2, format!("{thread} NOT ({person})"))],
        };
        tiers.retain(|(tier, _)| *tier == 1 || !self.query.only_person || self.query.with.is_none());

        let (first, last) = index.positions_between(self.query.from, self.query.to)?.into_inner();
        let keep = |row| Ok(!self.is_dated() || self.is_in_time(self.history.message_time(row)?));
        let mut hits = Vec::new();
        for (tier, condition) in tiers {
            let scope = Scope { db: index, condition, rows: first..=last.min(self.last_position()), keep: &keep };
            let read = |row| {
                // Two people may use the same id for a thread.
                if self.thread.is_some() && self.history.message(row)?.and_then(|it| it.topic) != self.query.thread {
                    return Ok(None);
                }
                Ok(self.history.searchable(row)?.map(|said| (said.text, Some(said.at))))
            };
            for found in self.best(&scope, read)? {
                hits.extend(self.message_hit(tier, &found)?);
            }
        }
        Ok(hits)
    }

    fn message_hit(&self, tier: u8, found: &Found) -> Result<Option<Hit>> {
        let Some((message, said)) = self.history.message(found.row)?.zip(self.history.searchable(found.row)?) else {
            return Ok(None);
        };
        let thread = message.topic.map(|key| self.history.thread(key)).transpose()?.flatten();
        let name = self.source_name(&message)?;
        let source = match message.protection.is_believed() {
            true => joined(&[&name, thread.as_ref().map_or("", Thread::title)]),
            false => joined(&[&format!("▲ {name}"), "unverified"]),
        };
        // A meeting reads better in words, as long as those still show the match.
        let in_words = [Kind::MEETING, Kind::POLL].contains(&message.kind).then(|| message.summary());
        let text = in_words.filter(|text| !self.terms.marks(text).is_empty()).unwrap_or(said.text);
        let peer = message.correspondent().cloned();
        let Message { conversation, id, topic: thread, position, .. } = message;
        Ok(Some(self.hit(tier, found, source, text, Place::Message { conversation, peer, id, thread, position })))
    }

    /// The other side, or the group and whoever spoke in it.
    fn source_name(&self, message: &Message) -> Result<String> {
        let Some(id) = message.conversation.group() else {
            return Ok(messaging::correspondent(self.cx, message).name());
        };
        let group = self.history.stored_group(id)?;
        let speaker = match &message.author {
            Author::User => self.cx.identity()?.name.clone(),
            Author::Peer(address) => group.label_of(&self.cx.roster(), address),
        };
        Ok(format!("{} · {speaker}", group.name))
    }

    /// Tier 3.
    fn passages(&self, db: &Db) -> Result<Vec<Hit>> {
        let passage = |row| db.passage(PassageId(row));
        let keep = |row| Ok(!self.is_dated() || self.is_in_time(passage(row)?.and_then(|(passage, ..)| passage.at)));
        let scope = Scope { db, condition: String::new(), rows: 1..=i64::MAX, keep: &keep };
        let sources = db.sources()?;
        let mut hits = Vec::new();
        for found in self.best(&scope, |row| Ok(passage(row)?.map(|(it, ..)| (it.searchable(), it.at))))? {
            let Some((passage, source, document)) = passage(found.row)? else { continue };
            let source = match sources.iter().find(|it| it.id == source).zip(db.document(document)?) {
                // The next scan forgets such a note, and a search may come first.
                Some((source, note)) if is_behind_a_link(source, &note) => continue,
                Some((source, note)) if source.kind == SourceKind::Folder => joined(&[&source.name, &note.path]),
                Some((source, _)) => joined(&[&source.name, &passage.title, &passage.speaker]),
                None => continue,
            };
            let text = if self.terms.marks(&passage.text).is_empty() { passage.searchable() } else { passage.text };
            hits.push(self.hit(3, &found, source, text, Place::Passage { id: PassageId(found.row) }));
        }
        Ok(hits)
    }

    /// The rows that fit best, and among equals the newest. `read` gives a row's text and time.
    fn best(&self, scope: &Scope, read: impl Fn(i64) -> Result<Option<(String, Option<Time>)>>) -> Result<Vec<Found>> {
        let mut found = Vec::new();
        for row in scope.candidates(&self.terms, self.query.limit)? {
            if let Some((text, at)) = read(row)?
                && let Some(fit) = self.terms.fit(&text)
            {
                found.push(Found { fit, at, row });
            }
        }
        found.sort_by(|a, b| (b.fit, b.at, b.row).partial_cmp(&(a.fit, a.at, a.row)).unwrap_or(Ordering::Equal));
        found.truncate(self.query.limit);
        Ok(found)
    }

    fn hit(&self, tier: u8, found: &Found, source: String, text: String, place: Place) -> Hit {
        let (excerpt, marks) = excerpt(&text, &self.terms);
        Hit { tier, source, at: found.at, text, excerpt, marks, strength: found.fit.strength, place }
    }
}

/// Without empty parts, and without the speaker after a chat of the same name.
fn joined(parts: &[&str]) -> String {
    let mut parts: Vec<_> = parts.iter().filter(|part| !part.is_empty()).map(|part| inert_line(part)).collect();
    parts.dedup();
    parts.join(" · ")
}
