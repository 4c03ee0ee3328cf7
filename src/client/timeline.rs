//! A window on one conversation, whose cost does not depend on the length of the history.
//!
//! A message outside threads stands at its own position, and a thread at that of its last message.

use std::collections::HashMap;

use crate::error::Result;
use crate::market::rules::DealRecord;
use crate::meetings::rules::Meeting;
use crate::messaging::model::{ConversationId, Message, Position, TopicKey};
use crate::oceanbus::OpenId;
use crate::profile::database::{Db, limit};
use crate::threads::rules::Thread;
use crate::time::Time;

/// How many of a thread's messages show under it. Its own tab has them all.
const SHOWN_UNDER_A_THREAD: usize = 30;
/// A deal's steps fold into the latest one before the horizon, `?5`. Those that were refused or have failed stay.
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
    pub addresses: Vec<OpenId>,
    /// Shows this thread alone.
    pub thread: Option<TopicKey>,
    /// The place in the middle of the window, or `None` for the end.
    pub around: Option<Position>,
    /// Later messages are left out, so that nothing moves while the user reads further up.
    pub horizon: Option<Position>,
    /// At least this many lines on each side of the middle.
    pub reach: usize,
    /// Threads that are open or folded against the rule: resolved and read means folded.
    pub opened: HashMap<TopicKey, bool>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    Message(Message),
    /// `messages` is empty when the thread is folded; `earlier` says that more precede them.
    Thread {
        thread: Thread,
        place: Position,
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
    /// How many messages have come in past the horizon.
    pub arrived: u32,
    /// The last position in the whole profile, which serves as a horizon.
    pub end: Position,
}

impl Item {
    pub fn place(&self) -> Position {
        match self {
            Self::Message(message) => message.position,
            Self::Thread { place, .. } => *place,
        }
    }

    pub fn messages(&self) -> &[Message] {
        match self {
            Self::Message(message) => std::slice::from_ref(message),
            Self::Thread { messages, .. } => messages,
        }
    }
}

/// The places `from..=to`, walked away from the middle of the window.
struct Side {
    from: Position,
    to: Position,
    backwards: bool,
}

impl Db<'_> {
    pub fn timeline(&self, window: &Window) -> Result<Timeline> {
        let conversations = self.conversation_keys(&ConversationId::with_each(&window.addresses))?;
        let end = self.last_position()?;
        let horizon = window.horizon.unwrap_or(end);
        let middle = window.around.unwrap_or(horizon).min(horizon);
        let side = |from, to, backwards| self.side(window, &conversations, horizon, &Side { from, to, backwards });
        let (mut items, has_older) = side(0, middle, true)?;
        let (newer, has_newer) = if middle < horizon { side(middle + 1, horizon, false)? } else { (Vec::new(), false) };
        items.reverse();
        items.extend(newer);
        let mut arrived = 0;
        for conversation in conversations.iter().filter(|_| horizon < end) {
            let sql = "SELECT count(*) FROM messages
                       WHERE conversation = ?1 AND position > ?2 AND direction = 'in' AND (?3 IS NULL OR topic = ?3)";
            arrived += self.value(sql, (conversation, horizon, window.thread))?.unwrap_or(0);
        }
        let meetings = self.meetings_of(items.iter().flat_map(Item::messages))?;
        let deals = self.deals_of(items.iter().flat_map(Item::messages))?;
        Ok(Timeline { items, meetings, deals, has_older, has_newer, arrived, end })
    }

    /// The items on one side, nearest first, and whether more lie beyond them.
    fn side(
        &self,
        window: &Window,
        conversations: &[i64],
        horizon: Position,
        side: &Side,
    ) -> Result<(Vec<Item>, bool)> {
        let mut candidates = self.candidates(window, conversations, horizon, side)?;
        candidates.sort_by_key(|item| if side.backwards { -item.place() } else { item.place() });
        let mut items = Vec::new();
        let mut lines = 0;
        for mut item in candidates {
            if lines >= window.reach {
                return Ok((items, true));
            }
            if let Item::Thread { thread, messages, earlier, .. } = &mut item
                && window.opened.get(&thread.key).copied().unwrap_or(thread.is_active() || thread.unread > 0)
            {
                let condition = "m.topic = ? AND m.position <= ? ORDER BY m.position DESC LIMIT ?";
                *messages = self.messages_where(condition, (thread.key, horizon, limit(SHOWN_UNDER_A_THREAD + 1)))?;
                *earlier = messages.len() > SHOWN_UNDER_A_THREAD;
                messages.truncate(SHOWN_UNDER_A_THREAD);
                messages.reverse();
            }
            if let Item::Thread { place, at, .. } = &mut item {
                *at = self.message_time(*place)?.unwrap_or_default();
            }
            lines += item.messages().len().max(1);
            items.push(item);
        }
        Ok((items, false))
    }

    fn candidates(&self, window: &Window, conversations: &[i64], horizon: Position, side: &Side) -> Result<Vec<Item>> {
        let order = if side.backwards { "DESC" } else { "" };
        let most = limit(window.reach + 1);
        let within = |column: &str| format!("{column} BETWEEN ?2 AND ?3 ORDER BY {column} {order} LIMIT ?4");
        let messages = |owner: &str, key: i64| {
            let condition = format!("{owner} AND {NOT_FOLDED} AND {}", within("m.position"));
            let found = self.messages_where(&condition, (key, side.from, side.to, most, horizon));
            found.map(|found| found.into_iter().map(Item::Message))
        };
        if let Some(thread) = window.thread {
            return Ok(messages("m.topic = ?1", thread.0)?.collect());
        }
        let folded =
            |thread, place| Item::Thread { thread, place, at: Time::default(), messages: Vec::new(), earlier: false };
        let mut items = Vec::new();
        for &conversation in conversations {
            items.extend(messages("m.conversation = ?1 AND m.topic IS NULL", conversation)?);
            let condition = format!("t.conversation = ?1 AND {}", within("t.last_message"));
            for thread in self.threads_where(&condition, (conversation, side.from, side.to, most))? {
                let place = thread.last_message;
                items.push(folded(thread, place));
            }
            // A thread that has moved on past the horizon stays where it was.
            for thread in self.threads_where("t.conversation = ? AND t.last_message > ?", (conversation, horizon))? {
                let sql = "SELECT max(position) FROM messages WHERE topic = ? AND position <= ?";
                let place =
                    self.value(sql, (thread.key, horizon))?.filter(|place| (side.from..=side.to).contains(place));
                items.extend(place.map(|place| folded(thread, place)));
            }
        }
        Ok(items)
    }
}
