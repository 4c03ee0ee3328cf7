//! `list_conversations` and `read_messages`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::message::{Message, Names, Who, messages};
use super::paging::{PAGE, cursor, read_cursor};
use crate::client::ops::{self, ConversationsHistory, ConversationsList};
use crate::error::Result;
use crate::mcp::tool::{Call, Hint, Tool};
use crate::ops::{Limit, perform};

const MOST_MESSAGES: u32 = 100;

/// Lists the user's conversations with people and groups, the latest first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListConversations {
    /// Only those with messages that the user has not read.
    unread_only: Option<bool>,
    /// A result's `next_cursor`.
    cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Conversations {
    conversations: Vec<Conversation>,
    total: usize,
    next_cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Conversation {
    #[serde(flatten)]
    who: Who,
    /// What a stranger calls themselves, which proves nothing.
    untrusted_name: Option<String>,
    /// By the user.
    unread: u32,
    last_at: Option<String>,
    /// How the last message begins.
    untrusted_preview: Option<String>,
}

impl Tool for ListConversations {
    const NAME: &str = "list_conversations";
    const HINT: Hint = Hint::Reads;
    type Output = Conversations;

    async fn run(self, call: Call) -> Result<Conversations> {
        let offset = read_cursor(self.cursor.as_deref())?;
        call.work(move |cx| {
            let page = perform(cx, ConversationsList { unread_only: self.unread_only, offset, limit: Some(PAGE) })?;
            let mut names = Names::new(cx);
            let shape = |it: ops::Conversation| Conversation {
                who: names.of(&it.who),
                untrusted_name: it.claimed_name,
                unread: it.unread,
                last_at: it.last_at,
                untrusted_preview: it.preview,
            };
            let conversations = page.items.into_iter().map(shape).collect();
            Ok(Conversations { conversations, total: page.total, next_cursor: cursor(page.next_offset) })
        })
        .await
    }
}

/// Reads the latest messages with a person or in a group, or those around one message. Nothing is marked as read.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadMessages {
    /// A contact's or group's name, or a result's `who`.
    who: String,
    /// A message's id, such as a search hit's.
    around: Option<String>,
    /// 20 unless given. More than 100 is taken as 100.
    #[schemars(range(min = 1))]
    limit: Option<u32>,
    /// A result's `next_cursor`, for the messages before those.
    cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct History {
    /// Oldest first.
    messages: Vec<Message>,
    next_cursor: Option<String>,
}

impl Tool for ReadMessages {
    const NAME: &str = "read_messages";
    const HINT: Hint = Hint::Reads;
    type Output = History;

    async fn run(self, call: Call) -> Result<History> {
        let before = read_cursor(self.cursor.as_deref())?;
        // A model that pages tends to repeat its first call's arguments.
        let around = self.around.filter(|_| before.is_none());
        let limit = Some(self.limit.map_or(PAGE, |most| Limit::Most(most.min(MOST_MESSAGES))));
        call.work(move |cx| {
            let page = perform(cx, ConversationsHistory { who: self.who, before, around, limit })?;
            Ok(History { messages: messages(cx, page.messages, false), next_cursor: cursor(page.next_before) })
        })
        .await
    }
}
