//! A window on one conversation, whose cost does not depend on the length of the history.
//!
//! A message outside threads stands at its own position, and a thread at that of its last message.

use std::collections::HashMap;

use crate::error::Result;
use crate::market::rules::DealRecord;
use crate::meetings::rules::Meeting;
use crate::messaging::model::{ConversationId, Message, Position, TopicKey};
use crate::profile::database::{Db, limit};
use crate::threads::rules::Thread;
use crate::time::Time;

/// How many of a thread's messages show under it. Its own tab has them all.
const SHOWN_UNDER_A_THREAD: usize = 30;
/// A deal's steps fold into the latest one up to `Window::up_to`, `?5`. Those that were refused or have failed stay.
const NOT_FOLDED: &str = "
    (m.protocol IS NOT 'deal' OR m.object IS NULL
        OR EXISTS (SELECT 1 FROM outbox WHERE message = m.position AND failure IS NOT NULL)
        OR iif(json_valid(m.note), m.note ->> 'refusal', 'damaged') IS NOT NULL
        OR NOT EXISTS (
            SELECT 1 FROM messages later
            WHERE later.protocol = 'deal' AND later.object = m.object
                AND later.position > m.position AND later.position <= ?5
                AND iif(json_valid(later.note), later.note ->> 'refusal', 'damaged') IS NULL
                AND NOT EXISTS (SELECT 1 FROM outbox WHERE message = later.position AND failure IS NOT NULL)))";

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
pub enum Item {
    Message(Message),
    /// `messages` is empty when the thread is folded; `earlier` says that more precede them.
    Thread {
        thread: Thread,
        position: Position,
        at: Time,
        messages: Vec<Message>,
        earlier: bool,
    },
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Timeline {
    pub items: Vec<Item>,
    /// The negotiations that the items have moves in, as they stand now.
    pub meetings: Vec<Meeting>,
    /// The same for deals.
    pub deals: Vec<DealRecord>,
    pub has_older: bool,
    pub has_newer: bool,
    /// How many messages have come in past `Window::up_to`.
    pub new_messages: u32,
    /// The last position in the whole profile, which serves as `Window::up_to`.
    pub end: Position,
}

impl Item {
    pub fn position(&self) -> Position {
        match self {
            Self::Message(message) => message.position,
            Self::Thread { position, .. } => *position,
        }
    }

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

    let (mut items, has_older) = loader.items(&Range { from: 0, to: middle, backwards: true })?;
    items.reverse();
    let mut has_newer = false;
    if middle < up_to {
        let (newer, has_more) = loader.items(&Range { from: middle + 1, to: up_to, backwards: false })?;
        items.extend(newer);
        has_newer = has_more;
    }
    let new_messages = if up_to < end { loader.count_new_messages()? } else { 0 };
    let meetings = db.meetings_of(items.iter().flat_map(Item::messages))?;
    let deals = db.deals_of(items.iter().flat_map(Item::messages))?;
    Ok(Timeline { items, meetings, deals, has_older, has_newer, new_messages, end })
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

    /// The items on one side of the middle, nearest first, and whether more lie beyond them.
    fn items(&self, range: &Range) -> Result<(Vec<Item>, bool)> {
        let mut candidates = self.candidates(range)?;
        candidates.sort_by_key(|item| if range.backwards { -item.position() } else { item.position() });
        let mut items = Vec::new();
        let mut lines = 0;
        for mut item in candidates {
            if lines >= self.window.min_lines {
                return Ok((items, true));
            }
            if let Item::Thread { thread, position, at, messages, earlier } = &mut item {
                *at = self.db.message_time(*position)?.unwrap_or_default();
                if self.is_open(thread) {
                    *messages = self.db.topic_messages_before(
                        thread.key,
                        self.up_to.saturating_add(1),
                        SHOWN_UNDER_A_THREAD + 1,
                    )?;
                    *earlier = messages.len() > SHOWN_UNDER_A_THREAD;
                    messages.truncate(SHOWN_UNDER_A_THREAD);
                    messages.reverse();
                }
            }
            lines += item.messages().len().max(1);
            items.push(item);
        }
        Ok((items, false))
    }

    fn is_open(&self, thread: &Thread) -> bool {
        self.window.opened.get(&thread.key).copied().unwrap_or(thread.is_active() || thread.unread > 0)
    }

    /// Enough items to fill the range's side of the window, in no order and with every thread folded.
    fn candidates(&self, range: &Range) -> Result<Vec<Item>> {
        let order = if range.backwards { "DESC" } else { "" };
        let most = limit(self.window.min_lines + 1);
        let within = |column: &str| format!("{column} BETWEEN ?2 AND ?3 ORDER BY {column} {order} LIMIT ?4");
        let messages = |owner: &str, key: i64| -> Result<Vec<Item>> {
            let condition = format!("{owner} AND {NOT_FOLDED} AND {}", within("m.position"));
            let found = self.db.messages_where(&condition, (key, range.from, range.to, most, self.up_to))?;
            Ok(found.into_iter().map(Item::Message).collect())
        };
        if let Some(thread) = self.window.thread {
            return messages("m.topic = ?1", thread.0);
        }
        let mut items = Vec::new();
        for &conversation in &self.conversations {
            items.extend(messages("m.conversation = ?1 AND m.topic IS NULL", conversation)?);
            let condition = format!("t.conversation = ?1 AND {}", within("t.last_message"));
            for thread in self.db.threads_where(&condition, (conversation, range.from, range.to, most))? {
                let position = thread.last_message;
                items.push(folded(thread, position));
            }
            // A thread that has moved on past `up_to` stays where it was.
            for thread in
                self.db.threads_where("t.conversation = ? AND t.last_message > ?", (conversation, self.up_to))?
            {
                let sql = "SELECT max(position) FROM messages WHERE topic = ? AND position <= ?";
                if let Some(position) = self.db.value(sql, (thread.key, self.up_to))?
                    && (range.from..=range.to).contains(&position)
                {
                    items.push(folded(thread, position));
                }
            }
        }
        Ok(items)
    }
}

fn folded(thread: Thread, position: Position) -> Item {
    Item::Thread { thread, position, at: Time::default(), messages: Vec::new(), earlier: false }
}
