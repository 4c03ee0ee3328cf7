//! Conversations, their history, and the outbox.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::paging::{HistoryPage, Page};
use crate::api::{MessageView, Scope};
use crate::client::Chat;
use crate::error::Result;
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::messaging::Mark;
use crate::messaging::model::Position;
use crate::profile::{Context, Person};
use crate::time::iso;
use crate::{client, messaging};

pub(super) fn all() -> Vec<Entry> {
    vec![
        entry::<ConversationsList>(),
        entry::<ConversationsHistory>(),
        entry::<ConversationsMarkRead>(),
        entry::<ConversationsUpdate>(),
        entry::<OutboxList>(),
        entry::<OutboxRetry>(),
        entry::<OutboxDiscard>(),
    ]
}

/// All that has passed with one person, over all their addresses.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Conversation {
    /// Names them wherever a WHO is wanted.
    who: String,
    /// Their name in the roster. Absent for a stranger.
    #[serde(skip_serializing_if = "Option::is_none")]
    contact: Option<String>,
    /// What a stranger calls themselves, which proves nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    claimed_name: Option<String>,
    open_ids: Vec<String>,
    unread: u32,
    active_threads: u32,
    blocked: bool,
    muted: bool,
    pinned: bool,
    /// False until the user's first message, which they should see before it goes.
    written_to: bool,
    /// When the last message was.
    #[serde(skip_serializing_if = "Option::is_none")]
    last_at: Option<String>,
    /// How the last message begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    preview: Option<String>,
}

impl Conversation {
    fn of(chat: &Chat) -> Result<Self> {
        let Person { contact, addresses } = &chat.person;
        Ok(Self {
            who: match contact {
                Some(contact) => format!("id:{}", contact.id),
                None => chat.person.address()?.to_string(),
            },
            contact: contact.as_ref().map(|contact| contact.name.clone()),
            claimed_name: chat.claimed_name.clone().filter(|_| contact.is_none()),
            open_ids: addresses.iter().map(ToString::to_string).collect(),
            unread: chat.unread,
            active_threads: chat.active_threads,
            blocked: chat.blocked,
            muted: chat.muted,
            pinned: chat.pinned,
            written_to: chat.written_to,
            last_at: chat.preview.as_ref().map(|(at, _)| iso(*at)),
            preview: chat.preview.as_ref().map(|(_, start)| start.clone()),
        })
    }

    /// As it stands after a change.
    fn with(cx: &Context, person: Person) -> Result<Self> {
        let key = person.chat_key();
        Self::of(&client::chats(cx)?.into_iter().find(|chat| chat.is(&key)).unwrap_or_else(|| Chat::new(person)))
    }
}

/// Lists everyone with whom a message has passed, the latest first, with their unread counts.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ConversationsList {
    unread_only: Option<bool>,
    /// How many to pass over: a page's `nextOffset`.
    offset: Option<u32>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for ConversationsList {
    const NAME: &str = "conversations.list";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Page<Conversation>;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let mut chats = client::chats(call.cx)?;
        chats.retain(|chat| chat.last_message > 0 && (chat.unread > 0 || self.unread_only != Some(true)));
        Page::of(&chats, self.offset, self.limit, Conversation::of)
    }
}

/// Pages back through the messages with one person, their threads included. The unread marks stay.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ConversationsHistory {
    /// A name, alias, `id:ID` or OpenID.
    who: String,
    /// A page's `nextBefore`. Without it, the latest messages.
    before: Option<Position>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for ConversationsHistory {
    const NAME: &str = "conversations.history";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = HistoryPage;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let cx = call.cx;
        let person = call.cx.who(&self.who)?;
        HistoryPage::of(cx, self.before, self.limit, |before, most| {
            messaging::history_before(cx, &person, before, most)
        })
    }
}

/// Clears the user's unread marks in a conversation. Call it once the user has seen the messages, not an agent.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ConversationsMarkRead {
    /// A name, alias, `id:ID` or OpenID.
    who: String,
    /// A history page's `through`, so that what came since stays unread. Without it, everything is read.
    through: Option<Position>,
}

impl Method for ConversationsMarkRead {
    const NAME: &str = "conversations.markRead";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = Conversation;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let person = call.cx.who(&self.who)?;
        client::mark_all_seen(call.cx, &person, self.through.unwrap_or(Position::MAX))?;
        Conversation::with(call.cx, person)
    }
}

/// Mutes or pins a conversation, or ends that. The other side is not told.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ConversationsUpdate {
    /// A name, alias, `id:ID` or OpenID.
    who: String,
    muted: Option<bool>,
    pinned: Option<bool>,
}

impl Method for ConversationsUpdate {
    const NAME: &str = "conversations.update";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = Conversation;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let person = call.cx.who(&self.who)?;
        for (mark, is_on) in [(Mark::Muted, self.muted), (Mark::Pinned, self.pinned)] {
            if let Some(is_on) = is_on {
                messaging::set_mark(call.cx, &person, mark, is_on)?;
            }
        }
        Conversation::with(call.cx, person)
    }
}

/// Lists the queued and failed messages, oldest first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OutboxList {
    /// How many to pass over: a page's `nextOffset`.
    offset: Option<u32>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for OutboxList {
    const NAME: &str = "outbox.list";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Page<MessageView>;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        Page::of(&messaging::outbox(call.cx)?, self.offset, self.limit, |message| {
            Ok(messaging::view_in(call.cx, message))
        })
    }
}

/// Queues a failed message again, under the same id. `message.sent` or `message.failed` follows.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OutboxRetry {
    /// The message's id, or any unique part of it.
    id: String,
}

impl Method for OutboxRetry {
    const NAME: &str = "outbox.retry";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = MessageView;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        Ok(messaging::view_in(
            call.cx,
            &messaging::retry(call.cx, messaging::find_unsent(call.cx, &self.id)?.position)?,
        ))
    }
}

/// Takes an unsent message out of the outbox and out of history. The words may be the user's and cannot be brought
/// back, so this needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct OutboxDiscard {
    /// The message's id, or any unique part of it.
    id: String,
}

impl Method for OutboxDiscard {
    const NAME: &str = "outbox.discard";
    const SCOPE: Scope = Scope::Admin;
    const CHANGES: bool = true;
    type Payload = MessageView;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        Ok(messaging::view_in(
            call.cx,
            &messaging::discard(call.cx, messaging::find_unsent(call.cx, &self.id)?.position)?,
        ))
    }
}
