//! Adding the messages of another channel as they happen. Like imported ones, they only become searchable.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde_json::Value;

use super::correcting::Correction;
use super::importing::{checked_channel, source_of};
use super::merging::{likeness, new_chat};
use super::ops::Appended;
use super::rules::{ChatId, DocumentId, Passage, PassageId, SourceId, SourceKind};
use super::store::appended::APPENDED;
use super::{databases, reach};
use crate::error::{Error, Result};
use crate::formats::archive::{Line, LiveMessage, read_live_message};
use crate::profile::Context;
use crate::profile::database::Db;

/// In one call, which is one transaction.
pub const MOST_MESSAGES: usize = 5_000;
pub const MOST_BYTES: usize = 8 << 20;
/// With this many sources, appending opens no further channel. Every search names them all.
const MOST_SOURCES: usize = 200;
/// Messages without a time or an id are looked for among this many of their chat's latest.
const LOOKED_BACK: usize = 1_000;

/// Takes all of the messages or none. `chat` is that of those that name none, and `other_side` speaks as `assistant`.
pub fn append(
    cx: &Context,
    channel: &str,
    chat: Option<&str>,
    other_side: Option<&str>,
    messages: &[Value],
) -> Result<Appended> {
    reach::require_sources(cx)?;
    let channel = checked_channel(cx, channel)?;
    let read = read_all(messages, chat.unwrap_or(&channel), other_side)?;
    let mut outcome = Appended { channel, left_out: messages.len() - read.len(), ..Appended::default() };
    if read.is_empty() {
        return Ok(outcome);
    }
    let mut chats = Vec::<Vec<LiveMessage>>::new();
    let mut numbers = HashMap::new();
    for message in read {
        let number = *numbers.entry(message.line.chat.clone()).or_insert(chats.len());
        chats.resize_with(chats.len().max(number + 1), Vec::new);
        chats[number].push(message);
    }
    let by = cx.caller.name.as_deref().unwrap_or_default();
    databases::open_sources(cx)?.write(|db| {
        if source_of(db, &outcome.channel)?.is_none() && db.sources()?.len() >= MOST_SOURCES {
            return Err(Error::failed(phrase!("append.too_many_channels", most = MOST_SOURCES)));
        }
        let source = db.ensure_source(SourceKind::Archive, &outcome.channel, "")?;
        for messages in &chats {
            let name = &messages[0].line.chat;
            let document = db.save_document(source, &format!("{APPENDED}:{name}"), APPENDED)?;
            let chat = Chat { db, source, document, id: new_chat(APPENDED, name), by };
            chat.take(messages, &mut outcome)?;
        }
        Ok(())
    })?;
    Ok(outcome)
}

/// Without those that have no words.
fn read_all(messages: &[Value], chat: &str, other_side: Option<&str>) -> Result<Vec<LiveMessage>> {
    if messages.len() > MOST_MESSAGES {
        return Err(too_much());
    }
    let mut read = Vec::new();
    let mut bytes = 0;
    for (number, message) in (1..).zip(messages) {
        let message = read_live_message(message, chat, other_side, &chrono::Local).map_err(|reason| {
            Error::in_field("messages", phrase!("append.bad_message", number = number, reason = reason.words()))
        })?;
        bytes += message.as_ref().map_or(0, |message| message.line.text.len());
        if bytes > MOST_BYTES {
            return Err(too_much());
        }
        read.extend(message);
    }
    Ok(read)
}

pub fn too_much() -> Error {
    Error::in_field("messages", phrase!("append.too_much", most = MOST_MESSAGES, megabytes = MOST_BYTES >> 20))
}

/// One chat of a channel, while messages are added to it.
struct Chat<'a> {
    db: &'a Db<'a>,
    source: SourceId,
    document: DocumentId,
    id: ChatId,
    by: &'a str,
}

/// What the channel has of the messages with one time, speaker and text.
struct Copies {
    in_channel: usize,
    /// In this chat, and not yet taken for one of the new messages. Each says whether it has an id.
    unmatched: Vec<(PassageId, bool)>,
}

impl Chat<'_> {
    fn take(&self, messages: &[LiveMessage], outcome: &mut Appended) -> Result<()> {
        let is_bare = |message: &LiveMessage| message.id.is_none() && message.line.at.is_none();
        let bare: Vec<_> = messages.iter().filter(|it| is_bare(it)).map(|it| likeness(&it.line)).collect();
        let mut repeated = self.repeats_among(&bare)?;
        let mut copies = HashMap::new();
        for message in messages {
            if is_bare(message) && repeated > 0 {
                repeated -= 1;
                outcome.known += 1;
            } else if let Some(is_changed) = self.revise(message)? {
                outcome.known += 1;
                outcome.corrected += usize::from(is_changed);
                if is_changed {
                    // A correction renumbers the copies.
                    copies.clear();
                }
            } else if self.add(message, &mut copies)? {
                outcome.added += 1;
            } else {
                outcome.known += 1;
            }
        }
        Ok(())
    }

    /// How many of the first of these messages, which have only their order to go by, the chat has already: all if it
    /// has them in a row, and otherwise those with which it ends.
    fn repeats_among(&self, new: &[i64]) -> Result<usize> {
        // One message alone may well say again what was said a while ago.
        let most = if new.len() > 1 { new.len() + LOOKED_BACK } else { new.len() };
        let stored: Vec<_> = self.db.last_appended(self.document, most)?.iter().map(likeness).collect();
        if !new.is_empty() && stored.windows(new.len()).any(|run| run == new) {
            return Ok(new.len());
        }
        Ok((1..new.len()).rev().find(|count| stored.ends_with(&new[..*count])).unwrap_or(0))
    }

    /// Gives the message with this one's id its new words. `None` if there is none, and otherwise whether it changed.
    fn revise(&self, LiveMessage { id, line }: &LiveMessage) -> Result<Option<bool>> {
        let Some(id) = id else { return Ok(None) };
        let Some(id) = self.db.with_given_id(self.document, id)? else { return Ok(None) };
        let Some((stored, ..)) = self.db.passage(id)? else { return Ok(None) };
        // Only whoever appended a message may change it.
        let is_changed = stored.text != line.text && stored.appended_by.as_deref() == Some(self.by);
        if is_changed {
            let line = &Line { at: stored.at, speaker: stored.speaker, ..line.clone() };
            let correction = Correction { id, line, chat: self.id, moves: false, is_surplus: false };
            self.db.correct_message(&correction, likeness(line))?;
        }
        Ok(Some(is_changed))
    }

    /// Returns false for a message that the chat has by its time, speaker and text, as an import knows it.
    fn add(&self, message: &LiveMessage, known: &mut HashMap<i64, Copies>) -> Result<bool> {
        let line = Line { at: message.line.at.or(Some(self.db.now)), ..message.line.clone() };
        let likeness = likeness(&line);
        let copies = match known.entry(likeness) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(self.copies(likeness, &line.chat)?),
        };
        let is_same = |(_, has_id): &(_, bool)| message.line.at.is_some() && !(*has_id && message.id.is_some());
        if let Some(number) = copies.unmatched.iter().position(is_same) {
            let (copy, _) = copies.unmatched.remove(number);
            if let Some(id) = &message.id {
                self.db.set_given_id(copy, id)?;
            }
            return Ok(false);
        }
        let fingerprint = Some(likeness.wrapping_add(copies.in_channel as i64));
        copies.in_channel += 1;
        let Line { at, speaker, chat: title, text, .. } = line;
        let appended_by = Some(self.by.to_owned());
        let passage = Passage { at, speaker, title, text, fingerprint, chat: Some(self.id), appended_by };
        self.db.add_appended(self.document, passage, message.id.as_deref())
    }

    fn copies(&self, likeness: i64, chat: &str) -> Result<Copies> {
        let all = self.db.copies(self.source, likeness)?;
        let own = all.iter().filter(|(.., title)| title == chat);
        let unmatched = own.map(|(id, ..)| Ok((*id, self.db.has_given_id(*id)?))).collect::<Result<_>>()?;
        Ok(Copies { in_channel: all.len(), unmatched })
    }
}
