//! A window on one conversation, whose cost does not depend on the length of the history.
//!
//! Every message stands at its own position, so that an answer is never above its question. A thread's messages
//! that follow one another share a heading, and a folded thread is one line where its last message would be.

use std::collections::HashMap;
use std::rc::Rc;

use crate::error::Result;
use crate::files;
use crate::market::rules::DealRecord;
use crate::meetings::polls::Poll;
use crate::meetings::rules::Meeting;
use crate::messaging::model::{ConversationId, FileState, Message, Position, TopicKey};
use crate::profile::Context;
use crate::profile::database::{Db, limit};
use crate::threads::rules::Thread;
use crate::time::Time;

/// A deal's steps fold into the latest one up to `Window::up_to`, `?5`. Those that were refused or have failed stay.
/// So do a poll's votes, which its grid shows, unless they carry a note.
const NOT_FOLDED: &str = "
    (m.protocol IS NOT 'deal' OR m.object IS NULL
        OR EXISTS (SELECT 1 FROM outbox WHERE message = m.position AND failure IS NOT NULL)
        OR iif(json_valid(m.note), m.note ->> 'refusal', 'damaged') IS NOT NULL
        OR NOT EXISTS (
            SELECT 1 FROM messages later
            WHERE later.protocol = 'deal' AND later.object = m.object
                AND later.position > m.position AND later.position <= ?5
                AND iif(json_valid(later.note), later.note ->> 'refusal', 'damaged') IS NULL
                AND NOT EXISTS (SELECT 1 FROM outbox WHERE message = later.position AND failure IS NOT NULL)))
    AND (m.protocol IS NOT 'poll' OR m.object IS NULL
        OR EXISTS (SELECT 1 FROM outbox WHERE message = m.position AND failure IS NOT NULL)
        OR iif(json_valid(m.note), m.note ->> 'action' IS NOT 'vote' OR m.note ->> 'notes' IS NOT NULL, TRUE)
        OR NOT EXISTS (
            SELECT 1 FROM messages later
            WHERE later.protocol = 'poll' AND later.object = m.object
                AND later.position > m.position AND later.position <= ?5))";

#[derive(Debug, Clone, Default)]
pub struct Window {
    pub conversations: Vec<ConversationId>,
    /// Shows this thread alone.
    pub thread: Option<TopicKey>,
    /// The position in the middle of the window, or `None` for the end.
    pub around: Option<Position>,
    /// Later messages are left out, so that nothing moves while the user reads further up.
    pub up_to: Option<Position>,
    /// At least this many lines on each side of the middle.
    pub min_lines: usize,
    /// Threads that are open or folded against the rule: resolved and read means folded.
    pub opened: HashMap<TopicKey, bool>,
}

#[derive(Debug, Clone, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "most items are messages, so boxing them would save nothing")]
pub enum Item {
    Message(Message),
    /// A run of a thread's messages, at the position and time of the first. It has none when the thread is folded.
    Thread {
        thread: Thread,
        position: Position,
        at: Time,
        messages: Vec<Message>,
    },
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Timeline {
    pub items: Vec<Item>,
    /// The negotiations that the items have moves in, as they stand now.
    pub meetings: Vec<Meeting>,
    /// The same for polls and deals.
    pub polls: Vec<Poll>,
    pub deals: Vec<DealRecord>,
    /// What each reply points at, if that is here.
    pub answered: HashMap<Position, Message>,
    /// For each message with a file.
    pub files: HashMap<Position, FileStatus>,
    pub has_older: bool,
    pub has_newer: bool,
    /// How many messages have come in past `Window::up_to`.
    pub new_messages: u32,
    /// The last position in the whole profile, which serves as `Window::up_to`.
    pub end: Position,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FileStatus {
    /// Its size, and how far it has come.
    pub status: String,
    pub problem: Option<String>,
}

impl Timeline {
    pub(super) fn with_files(mut self, cx: &Context) -> Result<Self> {
        for message in self.items.iter().flat_map(Item::messages).filter(|message| message.header.file.is_some()) {
            let status = files::status_in_words(cx, message)?;
            let has_failed = message.file_state == Some(FileState::Failed);
            let problem = if has_failed { files::transfer(cx, message)?.problem } else { None };
            self.files.insert(message.position, FileStatus { status, problem });
        }
        Ok(self)
    }
}

impl Item {
    pub fn messages(&self) -> &[Message] {
        match self {
            Self::Message(message) => std::slice::from_ref(message),
            Self::Thread { messages, .. } => messages,
        }
    }
}

/// The positions `from..=to`, walked away from the middle of the window.
struct Range {
    from: Position,
    to: Position,
    backwards: bool,
}

impl Range {
    fn contains(&self, position: Position) -> bool {
        (self.from..=self.to).contains(&position)
    }

    /// Keeps the nearest `most` entries, and gives up the positions beyond them.
    fn keep_nearest(&mut self, entries: &mut Vec<Entry>, most: usize) {
        entries.sort_by_key(|entry| if self.backwards { -entry.position } else { entry.position });
        entries.truncate(most);
        if let Some(farthest) = entries.get(most - 1) {
            *(if self.backwards { &mut self.from } else { &mut self.to }) = farthest.position;
        }
    }
}

/// A message, or a folded thread. Most are found only to make way for nearer ones, so no message is read until the end.
struct Entry {
    position: Position,
    thread: Option<Rc<Thread>>,
    is_folded: bool,
}

/// Reads one window from the database.
struct Loader<'a> {
    db: &'a Db<'a>,
    window: &'a Window,
    conversations: Vec<i64>,
    up_to: Position,
}

pub fn load(db: &Db, window: &Window) -> Result<Timeline> {
    let conversations = db.conversation_keys(&window.conversations)?;
    let end = db.last_position()?;
    let up_to = window.up_to.unwrap_or(end);
    let middle = window.around.unwrap_or(up_to).min(up_to);
    let loader = Loader { db, window, conversations, up_to };

    let (mut entries, has_older) = loader.entries(Range { from: 0, to: middle, backwards: true })?;
    entries.reverse();
    let mut has_newer = false;
    if middle < up_to {
        let (newer, has_more) = loader.entries(Range { from: middle + 1, to: up_to, backwards: false })?;
        entries.extend(newer);
        has_newer = has_more;
    }
    let items = loader.in_runs(entries)?;
    let new_messages = if up_to < end { loader.count_new_messages()? } else { 0 };
    let meetings = db.meetings_of(items.iter().flat_map(Item::messages))?;
    let polls = db.polls_of(items.iter().flat_map(Item::messages))?;
    let deals = db.deals_of(items.iter().flat_map(Item::messages))?;
    let mut answered = HashMap::new();
    for message in items.iter().flat_map(Item::messages) {
        answered.extend(db.replied_to(message)?.map(|earlier| (message.position, earlier)));
    }
    Ok(Timeline {
        items,
        meetings,
        polls,
        deals,
        answered,
        files: HashMap::new(),
        has_older,
        has_newer,
        new_messages,
        end,
    })
}

impl Loader<'_> {
    fn count_new_messages(&self) -> Result<u32> {
        let sql = "SELECT count(*) FROM messages
                   WHERE conversation = ?1 AND position > ?2 AND direction = 'in' AND (?3 IS NULL OR topic = ?3)";
        let mut count = 0;
        for conversation in &self.conversations {
            count += self.db.value(sql, (conversation, self.up_to, self.window.thread))?.unwrap_or(0);
        }
        Ok(count)
    }

    /// The entries on one side of the middle, nearest first, and whether more lie beyond them.
    fn entries(&self, mut range: Range) -> Result<(Vec<Entry>, bool)> {
        let most = self.window.min_lines + 1;
        let mut entries = Vec::new();
        if let Some(thread) = self.window.thread {
            entries = self.messages("m.topic = ?1", thread.0, None, &range)?;
        } else {
            for &conversation in &self.conversations {
                entries.extend(self.messages("m.conversation = ?1 AND m.topic IS NULL", conversation, None, &range)?);
                range.keep_nearest(&mut entries, most);
                for thread in self.threads(conversation, &range)? {
                    entries.extend(self.entries_of(thread, &range)?);
                    range.keep_nearest(&mut entries, most);
                }
            }
        }
        let has_more = entries.len() == most;
        entries.truncate(self.window.min_lines);
        Ok((entries, has_more))
    }

    /// Enough of one owner's messages to fill the range's side of the window, nearest first.
    fn messages(&self, owner: &str, key: i64, thread: Option<Rc<Thread>>, range: &Range) -> Result<Vec<Entry>> {
        let order = if range.backwards { "DESC" } else { "" };
        let sql = format!(
            "SELECT m.position FROM messages m
             WHERE {owner} AND {NOT_FOLDED} AND m.position BETWEEN ?2 AND ?3 ORDER BY m.position {order} LIMIT ?4"
        );
        let most = limit(self.window.min_lines + 1);
        self.db.all(&sql, (key, range.from, range.to, most, self.up_to), |row| {
            Ok(Entry { position: row.get(0)?, thread: thread.clone(), is_folded: false })
        })
    }

    /// The threads that may show in the range: the nearest that end in it, and those that run through it.
    fn threads(&self, conversation: i64, range: &Range) -> Result<Vec<Thread>> {
        let order = if range.backwards { "DESC" } else { "" };
        let most = self.window.min_lines + 1;
        let ending =
            format!("t.conversation = ? AND t.last_message BETWEEN ? AND ? ORDER BY t.last_message {order} LIMIT ?");
        let mut threads = self.db.threads_where(&ending, (conversation, range.from, range.to, limit(most)))?;
        // Each of those fills a line, so nothing beyond the last of them will show.
        let (from, to) = match threads.get(most - 1) {
            Some(farthest) if range.backwards => (farthest.last_message, range.to),
            Some(farthest) => (range.from, farthest.last_message),
            None => (range.from, range.to),
        };
        let running = "t.conversation = ?1 AND t.last_message > ?3
                       AND EXISTS (SELECT 1 FROM messages WHERE topic = t.key AND position BETWEEN ?2 AND ?3)";
        threads.extend(self.db.threads_where(running, (conversation, from, to))?);
        Ok(threads)
    }

    fn entries_of(&self, thread: Thread, range: &Range) -> Result<Vec<Entry>> {
        let is_open = self.window.opened.get(&thread.key).copied().unwrap_or(thread.is_active() || thread.unread > 0);
        if is_open {
            return self.messages("m.topic = ?1", thread.key.0, Some(thread.into()), range);
        }
        // One that has moved on past `up_to` stays where it was.
        let sql = "SELECT max(position) FROM messages WHERE topic = ? AND position <= ?";
        let position = self.db.value(sql, (thread.key, self.up_to))?.filter(|position| range.contains(*position));
        Ok(position
            .map(|position| Entry { position, thread: Some(thread.into()), is_folded: true })
            .into_iter()
            .collect())
    }

    fn in_runs(&self, entries: Vec<Entry>) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        for Entry { position, thread, is_folded } in entries {
            let message = if is_folded { None } else { self.db.message(position)? };
            match (thread, items.last_mut()) {
                (None, _) => items.extend(message.map(Item::Message)),
                (Some(thread), Some(Item::Thread { thread: above, messages, .. })) if above.key == thread.key => {
                    messages.extend(message);
                }
                (Some(thread), _) => {
                    let at = self.db.message_time(position)?.unwrap_or_default();
                    let thread = Rc::unwrap_or_clone(thread);
                    items.push(Item::Thread { thread, position, at, messages: message.into_iter().collect() });
                }
            }
        }
        Ok(items)
    }
}
