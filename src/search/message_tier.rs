//! Tiers 1 and 2: the messages of the history.

use std::ops::RangeInclusive;

use super::Query;
use super::rules::{Hit, Label, NEIGHBOURS, Place, Ranked, Row, Span, Terms, joined};
use super::tier::Tier;
use crate::error::Result;
use crate::messaging;
use crate::messaging::model::{Author, ConversationId, Kind, Message};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::profile::roster::Contact;
use crate::text::inert_line;
use crate::threads::rules::Thread;
use crate::time::Time;

/// A first name may be that of many contacts.
const MOST_NAMED: usize = 20;

#[derive(Clone, Copy)]
pub struct Messages<'a> {
    pub cx: &'a Context,
    pub query: &'a Query,
    pub terms: &'a Terms,
    pub history: &'a Db<'a>,
    pub index: &'a Db<'a>,
    pub thread: Option<&'a Thread>,
    pub number: u8,
    /// The tier has these conversations, or all, apart from those `without`.
    pub within: Option<&'a [ConversationId]>,
    pub without: &'a [ConversationId],
}

/// The FTS5 expression for the messages of at least one conversation.
pub fn any_of(conversations: &[ConversationId]) -> String {
    any_label(conversations.iter().map(Label::Conversation))
}

fn any_label<'a>(labels: impl Iterator<Item = Label<'a>>) -> String {
    format!("({})", labels.map(|label| format!("\"{label}\"")).collect::<Vec<_>>().join(" OR "))
}

fn all_names(contact: &Contact) -> String {
    [&contact.name].into_iter().chain(&contact.aliases).map(String::as_str).collect::<Vec<_>>().join("\n")
}

impl Messages<'_> {
    /// The user's own name, and a contact's. What a stranger calls themselves is only a claim.
    fn names_of(&self, author: Option<&OpenId>) -> String {
        match author {
            None => self.cx.identity().map(|user| user.name.clone()).unwrap_or_default(),
            Some(address) => self.cx.roster().owner(address).map(|contact| all_names(contact)).unwrap_or_default(),
        }
    }

    /// Who wrote a message, and where: with the other side, or in a group.
    fn speaker_and_source(&self, message: &Message) -> Result<(String, String)> {
        let group = message.conversation.group().map(|id| self.history.stored_group(id)).transpose()?;
        let other_side = || messaging::correspondent(self.cx, message).name();
        let speaker = match (&message.author, &group) {
            (Author::User, _) => inert_line(&self.cx.identity()?.name).into_owned(),
            (Author::Peer(address), Some(group)) => group.label_of(&self.cx.roster(), address),
            (Author::Peer(_), None) => other_side(),
        };
        let source = group.map_or_else(other_side, |group| format!("{} · {speaker}", group.name));
        Ok((speaker, source))
    }
}

impl Tier for Messages<'_> {
    fn index(&self) -> &Db<'_> {
        self.index
    }

    fn condition(&self) -> String {
        let thread = self.thread.map(|thread| format!("AND \"{}\"", Label::Thread(&thread.id)));
        let within = self.within.map(|conversations| format!("AND {}", any_of(conversations)));
        let without = (!self.without.is_empty()).then(|| format!("NOT {}", any_of(self.without)));
        [thread, within, without].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn condition_of_speakers(&self) -> Option<String> {
        if !self.terms.has_several_keywords() {
            return None;
        }
        let roster = self.cx.roster();
        let named = roster.contacts().filter(|it| !it.open_ids.is_empty() && self.terms.names(&all_names(it)));
        let addresses: Vec<_> = named.take(MOST_NAMED).flat_map(|contact| &contact.open_ids).collect();
        let conversations: Vec<_> = addresses.iter().map(|address| ConversationId::with(address)).collect();
        let labels = conversations.iter().map(Label::Conversation).chain(addresses.iter().copied().map(Label::Author));
        (!addresses.is_empty()).then(|| format!("AND {} {}", any_label(labels), self.condition()))
    }

    fn rows_between(&self, (from, to): Span) -> Result<RangeInclusive<i64>> {
        let (first, last) = self.index.positions_between(from, to)?.into_inner();
        Ok(first..=last.min(self.query.last_position()))
    }

    fn rows_during(&self, from: Time, to: Time, most: usize) -> Result<Vec<i64>> {
        self.history.positions_during(self.within, &self.rows_between((Some(from), Some(to)))?, from..to, most)
    }

    fn time_of(&self, row: i64) -> Result<Option<Time>> {
        self.history.message_time(row)
    }

    fn read(&self, row: i64) -> Result<Option<Row>> {
        let Some(said) = self.history.searchable(row)? else { return Ok(None) };
        let is_of_tier = self.within.is_none_or(|within| within.contains(&said.conversation))
            && !self.without.contains(&said.conversation)
            && row <= self.query.last_position()
            // Two people may use the same id for a thread.
            && self.query.thread.is_none_or(|thread| said.topic == Some(thread));
        Ok((is_of_tier && !said.text.is_empty()).then(|| Row {
            id: row,
            chat: Some(said.conversation_key),
            at: Some(said.at),
            speaker: self.names_of(said.author.as_ref()),
            text: said.text,
        }))
    }

    fn stretch(&self, row: i64) -> Result<Vec<i64>> {
        self.history.positions_around(row, NEIGHBOURS)
    }

    fn hit(&self, ranked: &Ranked) -> Result<Option<Hit>> {
        let Some((message, said)) = self.history.message(ranked.row)?.zip(self.history.searchable(ranked.row)?) else {
            return Ok(None);
        };
        let thread = message.topic.map(|key| self.history.thread(key)).transpose()?.flatten();
        let (speaker, name) = self.speaker_and_source(&message)?;
        let (speaker, source) = match message.protection.is_believed() {
            true => (speaker, joined(&[&name, thread.as_ref().map_or("", Thread::title)])),
            false => (format!("▲ {speaker}"), joined(&[&format!("▲ {name}"), "unverified"])),
        };
        // A meeting reads better in words, as long as those still show the match.
        let in_words = [Kind::MEETING, Kind::POLL].contains(&message.kind).then(|| message.summary());
        let shows_match = |text: &String| self.terms.marks(&said.text).is_empty() || !self.terms.marks(text).is_empty();
        let text = in_words.filter(shows_match).unwrap_or(said.text);
        let peer = message.correspondent().cloned();
        let Message { conversation, id, topic: thread, position, .. } = message;
        let place = Place::Message { conversation, peer, id, thread, position };
        Ok(Some(Hit {
            speaker: Some(speaker),
            thread_id: said.thread.map(|id| id.0),
            file: said.file_name,
            ..Hit::new(self.number, ranked, self.terms, source, text, place)
        }))
    }
}
