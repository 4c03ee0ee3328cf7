//! Which messages of an archive file are new to their channel.
//!
//! A message is known by its likeness (its time, speaker and text), its chat, and how many just like it came before
//! it in that chat. Which stored chat a chat in the file continues is told from the messages that they share.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use sha2::{Digest, Sha256};

use super::rules::{ChatId, Passage, PassageId, SourceId};
use crate::error::Result;
use crate::formats::archive::{Line, Naming, Outline, Overlap};
use crate::profile::database::Db;

#[derive(Default)]
pub struct ArchiveFile<'a> {
    pub lines: &'a [Line],
    pub digest: &'a str,
    pub guessed_chat: Option<&'a str>,
    /// What the file's name calls its chat, as did an older reader that missed the names inside.
    pub chat_by_name: String,
    /// The same bytes have been imported whole.
    pub is_known: bool,
    /// They may now give messages that they did not give then.
    pub is_read_anew: bool,
    /// Stored chats that were corrected from this file.
    pub corrected_chats: HashSet<ChatId>,
}

/// The stored copies of each likeness that has any, each with its chat and title.
type Copies = HashMap<i64, Vec<(PassageId, ChatId, String)>>;

/// What a channel has of a file.
#[derive(Default)]
struct Comparison {
    copies: Copies,
    /// The stored chats that each of the file's continues.
    continued: HashMap<String, Vec<ChatId>>,
}

/// A chat of the file.
struct Chat<'a> {
    name: &'a str,
    /// How often each likeness occurs in it, and who says it.
    said: HashMap<i64, (usize, &'a str)>,
    outline: Outline,
}

impl ArchiveFile<'_> {
    /// In the file's order. `source` is absent for a channel that is new.
    pub fn new_passages(&self, db: &Db, source: Option<SourceId>) -> Result<Vec<Passage>> {
        let likenesses: Vec<_> = self.lines.iter().map(likeness).collect();
        let comparison = source.map(|source| self.compare(db, source, &likenesses)).transpose()?;
        let Comparison { copies, mut continued } = comparison.unwrap_or_default();
        let mut passages = Vec::new();
        let mut matched = HashMap::new();
        let mut added = HashMap::new();
        for (line, likeness) in self.lines.iter().zip(likenesses) {
            let stored = continued.entry(line.chat.clone()).or_default();
            if stored.is_empty() {
                stored.push(new_chat(self.digest, &line.chat));
            }
            let copies = copies.get(&likeness).map_or(&[][..], Vec::as_slice);
            // A known file's local times read differently in another zone. It can lack only what another chat has.
            if self.is_known && !self.is_read_anew && copies.is_empty() {
                continue;
            }
            let own = copies.iter().filter(|(_, chat, _)| stored.contains(chat)).count();
            if own > 0 && *matched.entry((stored[0], likeness)).and_modify(|count| *count += 1).or_insert(1) <= own {
                continue;
            }
            let earlier = *added.entry(likeness).and_modify(|count| *count += 1).or_insert(copies.len() as i64);
            let fingerprint = Some(likeness.wrapping_add(earlier));
            let Line { at, speaker, chat: title, text, .. } = line.clone();
            passages.push(Passage { at, speaker, title, text, fingerprint, chat: Some(stored[0]), appended_by: None });
        }
        Ok(passages)
    }

    /// The stored message that each line is, if any.
    pub fn stored_as(&self, db: &Db, source: SourceId) -> Result<Vec<Option<(PassageId, ChatId)>>> {
        // A file that began a chat put all its lines there.
        self.stored_in(db, source, |chats, own| {
            if chats.contains(&own) {
                *chats = vec![own];
            }
        })
    }

    /// Likewise, in the chats that other files began.
    pub fn stored_by_others(&self, db: &Db, source: SourceId) -> Result<Vec<Option<(PassageId, ChatId)>>> {
        self.stored_in(db, source, |chats, own| chats.retain(|chat| *chat != own))
    }

    /// `narrow` gets the stored chats that one of the file's continues, and the id that it would have begun.
    fn stored_in(
        &self,
        db: &Db,
        source: SourceId,
        narrow: fn(&mut Vec<ChatId>, ChatId),
    ) -> Result<Vec<Option<(PassageId, ChatId)>>> {
        let likenesses: Vec<_> = self.lines.iter().map(likeness).collect();
        let Comparison { mut copies, mut continued } = self.compare(db, source, &likenesses)?;
        for (name, chats) in &mut continued {
            narrow(chats, new_chat(self.digest, name));
        }
        let mut take = |line: &Line, likeness: i64| {
            let chats = continued.get(&line.chat)?;
            let copies = copies.get_mut(&likeness)?;
            let (id, chat, _) = copies.remove(copies.iter().position(|(_, chat, _)| chats.contains(chat))?);
            Some((id, chat))
        };
        Ok(self.lines.iter().zip(likenesses).map(|(line, likeness)| take(line, likeness)).collect())
    }

    fn compare(&self, db: &Db, source: SourceId, likenesses: &[i64]) -> Result<Comparison> {
        let mut copies = Copies::new();
        for &likeness in likenesses {
            if let Entry::Vacant(entry) = copies.entry(likeness) {
                entry.insert(db.copies(source, likeness)?);
            }
        }
        copies.retain(|_, copies| !copies.is_empty());
        let chats = self.chats(likenesses);
        let mut merging = Merging { db, source, file: self, chats: &chats, copies: &copies, outlines: HashMap::new() };
        let mut continued = HashMap::new();
        for chat in &chats {
            continued.insert(chat.name.to_owned(), merging.continued_by(chat)?);
        }
        Ok(Comparison { copies, continued })
    }

    fn chats(&self, likenesses: &[i64]) -> Vec<Chat<'_>> {
        let mut by_name = BTreeMap::<&str, Vec<(&Line, i64)>>::new();
        for (line, likeness) in self.lines.iter().zip(likenesses) {
            by_name.entry(&line.chat).or_default().push((line, *likeness));
        }
        let mut chats = Vec::new();
        for (name, lines) in by_name {
            let mut said = HashMap::new();
            for (line, likeness) in &lines {
                said.entry(*likeness).or_insert((0, line.speaker.as_str())).0 += 1;
            }
            let speakers: BTreeSet<_> = said.values().map(|(_, speaker)| *speaker).collect();
            let times = lines.iter().map(|(line, _)| line.at).collect();
            let outline = Outline::new(times, speakers.into_iter().map(str::to_owned).collect());
            chats.push(Chat { name, said, outline });
        }
        chats
    }
}

/// Compares the chats of one file with the stored ones.
struct Merging<'a> {
    db: &'a Db<'a>,
    source: SourceId,
    file: &'a ArchiveFile<'a>,
    chats: &'a [Chat<'a>],
    copies: &'a Copies,
    outlines: HashMap<ChatId, Outline>,
}

impl<'a> Merging<'a> {
    /// The stored chats that are earlier exports of this one.
    fn continued_by(&mut self, chat: &Chat<'a>) -> Result<Vec<ChatId>> {
        let mut same = Vec::new();
        let mut remnants = Vec::new();
        for (id, overlap) in self.overlaps(chat) {
            let is_same_file =
                self.file.is_known && overlap.naming == Naming::FilesAlike || self.file.corrected_chats.contains(&id);
            let names = [chat.name, &self.file.chat_by_name];
            let is_begun_by_file = names.iter().any(|name| id == new_chat(self.file.digest, name));
            if overlap.is_plainly_one_chat(&chat.outline) || is_same_file || is_begun_by_file {
                same.push(id);
                continue;
            }
            let stored = match self.outlines.entry(id) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => {
                    let (times, speakers) = self.db.chat_outline(self.source, id)?;
                    entry.insert(Outline::new(times, speakers))
                }
            };
            if overlap.is_one_chat(&chat.outline, stored) {
                same.push(id);
            } else if id.0 > 0 && overlap.count == stored.count() {
                remnants.push(id);
            }
        }
        // Where chats were grouped by title alone, the few lines that a renamed export added stand apart.
        if !same.is_empty() && self.file.guessed_chat == Some(chat.name) {
            same.extend(remnants);
        }
        Ok(same)
    }

    fn overlaps(&self, chat: &Chat<'a>) -> BTreeMap<ChatId, Overlap<'a>> {
        let is_guessed = self.file.guessed_chat == Some(chat.name);
        let mut overlaps = BTreeMap::<ChatId, Overlap>::new();
        for (likeness, (count, speaker)) in &chat.said {
            let mut shared = HashMap::<ChatId, usize>::new();
            for (_, id, title) in self.copies.get(likeness).into_iter().flatten() {
                // The file itself says that this is another chat.
                if title != chat.name && self.chats.binary_search_by_key(&title.as_str(), |it| it.name).is_ok() {
                    continue;
                }
                let naming = Naming::of(chat.name, is_guessed, title);
                let overlap = overlaps.entry(*id).or_insert(Overlap { count: 0, speakers: BTreeSet::new(), naming });
                overlap.naming = overlap.naming.min(naming);
                overlap.speakers.insert(speaker);
                let shared = shared.entry(*id).or_default();
                *shared += 1;
                overlap.count += usize::from(*shared <= *count);
            }
        }
        overlaps
    }
}

fn number_of(digest: Sha256) -> i64 {
    digest.finalize().iter().take(8).fold(0, |number: i64, byte| number << 8 | i64::from(*byte))
}

pub fn likeness(line: &Line) -> i64 {
    let mut digest = Sha256::new();
    digest.update(line.at.map_or(i64::MIN, |at| at.timestamp()).to_le_bytes());
    digest.update((line.speaker.len() as u64).to_le_bytes());
    number_of(digest.chain_update(&line.speaker).chain_update(&line.text))
}

/// Negative, and the same each time, so that an import that was cut off finds its own chats again.
pub fn new_chat(digest: &str, name: &str) -> ChatId {
    ChatId(number_of(Sha256::new().chain_update(digest).chain_update(name)) | i64::MIN)
}
