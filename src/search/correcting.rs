//! Putting right the stored messages that a file shows to have been misread, so that they are not kept twice.
//!
//! Only two kinds are ever changed: those that came from the same bytes, by an earlier reader or with other options,
//! and those of a doubtful document. Even then, most of a stored chat has to agree with the file.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::merging::likeness;
use super::rules::{ChatId, DocumentId, PassageId};
use crate::error::Result;
use crate::formats::archive::{self, Line};
use crate::profile::database::Db;
use crate::time::Time;

/// As many shared lines may be a few words that were sent to two people.
const MOST_BY_CHANCE: usize = 3;

/// The messages of one chat that came from one document.
type Group = (DocumentId, ChatId);

struct Stored {
    id: PassageId,
    group: Group,
    likeness: i64,
    speaker: String,
}

/// Stored messages, by what a misreading leaves of them.
#[derive(Default)]
pub struct Suspects {
    /// They came from the very bytes that are being read, so their times and speakers count for nothing.
    are_of_same_file: bool,
    by_gist: HashMap<(u64, Option<Time>), VecDeque<Stored>>,
    /// The size of each, and its title.
    groups: HashMap<Group, (usize, String)>,
}

#[derive(Default)]
pub struct Corrections {
    /// Each with the place of the line that it should be.
    pub misread: Vec<(PassageId, usize)>,
    /// Stored chats that are surely in the file, whatever it now calls them.
    pub chats: HashSet<ChatId>,
}

#[derive(Default)]
struct Agreement<'a> {
    count: usize,
    speakers: BTreeSet<&'a str>,
    has_same_title: bool,
    misread: Vec<(PassageId, usize)>,
}

fn hash_of_gist(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    archive::gist(text).hash(&mut hasher);
    hasher.finish()
}

impl Suspects {
    pub fn load(db: &Db, documents: &[DocumentId], are_of_same_file: bool) -> Result<Self> {
        let mut suspects = Self { are_of_same_file, ..Self::default() };
        for &document in documents {
            db.each_message(document, |id, chat, line| {
                let group = (document, chat);
                let key = (hash_of_gist(&line.text), line.at.filter(|_| !are_of_same_file));
                let likeness = likeness(&line);
                suspects.groups.entry(group).or_insert((0, line.chat)).0 += 1;
                suspects.by_gist.entry(key).or_default().push_back(Stored {
                    id,
                    group,
                    likeness,
                    speaker: line.speaker,
                });
            })?;
        }
        Ok(suspects)
    }

    /// Those that have been put right, or may have been, are no longer suspected.
    pub fn forget(&mut self, corrections: &Corrections) {
        let corrected: HashSet<_> = corrections.misread.iter().map(|(id, _)| *id).collect();
        if !corrected.is_empty() {
            for stored in self.by_gist.values_mut() {
                stored.retain(|it| !corrected.contains(&it.id));
            }
        }
    }

    /// `is_stored` says whether the channel has a message with this likeness.
    pub fn corrections(&self, lines: &[Line], is_stored: impl Fn(i64) -> Result<bool>) -> Result<Corrections> {
        let mut corrections = Corrections::default();
        if self.by_gist.is_empty() {
            return Ok(corrections);
        }
        for (group, agreement) in self.agreements(lines, is_stored)? {
            let size = self.groups.get(&group).map_or(0, |(size, _)| *size);
            let is_named_or_long = self.are_of_same_file || agreement.has_same_title || agreement.count > 1;
            if 2 * agreement.count <= size.min(lines.len()) || !is_named_or_long {
                continue;
            }
            corrections.misread.extend(agreement.misread);
            if self.are_of_same_file || agreement.count > MOST_BY_CHANCE && agreement.speakers.len() > 1 {
                corrections.chats.insert(group.1);
            }
        }
        corrections.misread.sort_unstable_by_key(|(id, _)| id.0);
        Ok(corrections)
    }

    fn agreements<'a>(
        &self,
        lines: &'a [Line],
        is_stored: impl Fn(i64) -> Result<bool>,
    ) -> Result<HashMap<Group, Agreement<'a>>> {
        let likenesses: Vec<_> = lines.iter().map(likeness).collect();
        let in_file: HashSet<_> = likenesses.iter().copied().collect();
        let mut agreements = HashMap::<Group, Agreement>::new();
        // Of each list that has been looked at, those that are not in the file as they stand.
        let mut unmatched = HashMap::<_, VecDeque<&Stored>>::new();
        let mut exact = HashMap::<i64, Vec<&Stored>>::new();
        for (place, (line, likeness)) in lines.iter().zip(likenesses).enumerate() {
            let gist = hash_of_gist(&line.text);
            let times =
                if self.are_of_same_file { vec![None] } else { archive::misread_times(line.at, &chrono::Local) };
            let keys: Vec<_> =
                times.into_iter().map(|at| (gist, at)).filter(|key| self.by_gist.contains_key(key)).collect();
            for key in &keys {
                unmatched.entry(*key).or_insert_with(|| {
                    let (same, others): (VecDeque<_>, _) =
                        self.by_gist[key].iter().partition(|it| in_file.contains(&it.likeness));
                    for stored in same {
                        exact.entry(stored.likeness).or_default().push(stored);
                    }
                    others
                });
            }
            let mut found = exact.get_mut(&likeness).and_then(Vec::pop);
            if found.is_none() && !keys.is_empty() && (self.are_of_same_file || !is_stored(likeness)?) {
                let fits =
                    |it: &&Stored| self.are_of_same_file || archive::may_be_misread_speaker(&it.speaker, &line.speaker);
                found = keys.iter().find_map(|key| {
                    let others = unmatched.get_mut(key)?;
                    others.remove(others.iter().position(fits)?)
                });
            }
            let Some(stored) = found else { continue };
            let agreement = agreements.entry(stored.group).or_default();
            agreement.count += 1;
            agreement.speakers.insert(&line.speaker);
            agreement.has_same_title |= self.groups.get(&stored.group).is_some_and(|(_, title)| *title == line.chat);
            if stored.likeness != likeness {
                agreement.misread.push((stored.id, place));
            }
        }
        Ok(agreements)
    }
}
