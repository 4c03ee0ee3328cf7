//! Whether two sets of messages with some in common are exports of one chat, or two chats with the same line.
//!
//! Names alone cannot tell: one chat is saved under many file names, and many chats as `chat.txt`. In doubt they are two,
//! since a message that is kept twice does less harm than one that is lost.

use std::collections::BTreeSet;

use crate::time::Time;

/// More shared lines than this are not a few words sent to two people of one name.
const MAX_LINES_TO_NAMESAKES: usize = 3;

/// The messages of one chat, without their words.
#[derive(Debug)]
pub struct Outline {
    /// In order, with those that have none first.
    times: Vec<Option<Time>>,
    speakers: BTreeSet<String>,
}

/// How the name of a chat in a file compares with that of a stored one. The more alike comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    Same,
    Different,
    /// The chat is only named after its file, which is called much like the other's.
    FilesAlike,
    FilesUnlike,
}

/// The messages that a chat in a file shares with a stored one.
#[derive(Debug)]
pub struct Overlap<'a> {
    pub count: usize,
    pub speakers: BTreeSet<&'a str>,
    pub naming: Naming,
}

impl Naming {
    pub fn of(name: &str, is_guessed: bool, stored: &str) -> Self {
        // As `chat` and `chat copy` are.
        let extends = |long: &str, short: &str| {
            long.strip_prefix(short).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        if !is_guessed {
            return if name == stored { Self::Same } else { Self::Different };
        }
        if extends(name, stored) || extends(stored, name) { Self::FilesAlike } else { Self::FilesUnlike }
    }
}

impl Outline {
    pub fn new(mut times: Vec<Option<Time>>, speakers: BTreeSet<String>) -> Self {
        times.sort_unstable();
        Self { times, speakers }
    }

    pub fn count(&self) -> usize {
        self.times.len()
    }

    fn has_times(&self) -> bool {
        self.times.last().is_some_and(Option::is_some)
    }

    /// How many of its messages the other would have too, if both were one chat.
    fn count_within(&self, other: &Self) -> usize {
        match (other.times.first(), other.times.last()) {
            (Some(first @ Some(_)), Some(last)) => {
                self.times.partition_point(|at| at <= last) - self.times.partition_point(|at| at < first)
            }
            // Without times, all that can be asked is that the longer holds the shorter.
            _ => self.count().min(other.count()),
        }
    }
}

impl Overlap<'_> {
    /// Whether the name and the shared messages settle it, with no look at the rest of the stored chat.
    pub fn is_plainly_one_chat(&self, new: &Outline) -> bool {
        let is_enough = self.speakers.len() > 1 || self.count > MAX_LINES_TO_NAMESAKES;
        self.naming == Naming::Same && is_enough && new.has_times()
    }

    pub fn is_one_chat(&self, new: &Outline, stored: &Outline) -> bool {
        // Two people greet and thank each other in the same words every day. Only their times would tell those apart.
        if !new.has_times() && 20 * self.count < 19 * new.count().min(stored.count()) {
            return false;
        }
        let in_new = new.count_within(stored);
        let in_stored = stored.count_within(new);
        let is_dialogue = self.speakers.len() > 1;
        let have_other_people = !new.speakers.is_subset(&stored.speakers) && !stored.speakers.is_subset(&new.speakers);
        // What one person sends to many is the usual way for two chats to share lines.
        let is_broadcast = !is_dialogue && have_other_people;
        // A few messages may have been edited or deleted between two exports.
        let nearly_all_agree = 5 * self.count >= 4 * in_new.max(in_stored);
        match self.naming {
            // Two people may go by one name.
            Naming::Same => nearly_all_agree || self.count == stored.count(),
            Naming::Different => is_dialogue && nearly_all_agree,
            Naming::FilesAlike => !is_broadcast && 2 * self.count > in_new.min(in_stored),
            Naming::FilesUnlike => !is_broadcast && self.count > 1 && nearly_all_agree,
        }
    }
}
