//! The operations on conversations, whose list spans the features.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Chat, open_chat};
use crate::error::{Error, Result};
use crate::messaging;
use crate::messaging::model::Position;
use crate::messaging::ops::{HistoryPage, StoredMessage};
use crate::messaging::{Mark, Party};
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::{Context, Permission};
use crate::time::iso;

pub fn all() -> Vec<Entry> {
    vec![
        entry::<ConversationsList>(),
        entry::<ConversationsHistory>(),
        entry::<ConversationsMarkRead>(),
        entry::<ConversationsUpdate>(),
        entry::<ConversationsSetTimer>(),
        entry::<ProfileRename>(),
    ]
}

/// All that has passed in a group, or with one person over all their addresses.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Conversation {
    /// Names them wherever a WHO is wanted.
    pub who: String,
    /// Their name in the roster. Absent for a stranger.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contact: Option<String>,
    /// What a stranger calls themselves, which proves nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claimed_name: Option<String>,
    /// The group's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// As an admin has chosen it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group_name: Option<String>,
    /// A person's. `groups.get` gives a group's members.
    pub open_ids: Vec<String>,
    pub unread: u32,
    /// An unread message mentions the user.
    pub mentioned: bool,
    /// The seconds after which new messages disappear, or 0.
    pub timer: u32,
    pub active_threads: u32,
    pub blocked: bool,
    pub muted: bool,
    pub pinned: bool,
    /// False until the user's first message, which they should see before it goes. For a group: false while it waits
    /// in Requests.
    pub written_to: bool,
    /// When the last message was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_at: Option<String>,
    /// How the last message begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preview: Option<String>,
    /// That message's id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_id: Option<String>,
}

impl Conversation {
    fn of(chat: &Chat) -> Result<Self> {
        let contact = chat.party.contact();
        Ok(Self {
            who: match contact {
                Some(contact) => format!("id:{}", contact.id),
                None => chat.party.who(),
            },
            contact: contact.map(|contact| contact.name.clone()),
            claimed_name: if contact.is_none() { chat.claimed_name.clone() } else { None },
            group: chat.party.group().map(|group| group.id.0.clone()),
            group_name: chat.party.group().map(|group| group.name.clone()),
            open_ids: chat.party.addresses().iter().map(ToString::to_string).collect(),
            unread: chat.unread,
            mentioned: chat.has_mention,
            timer: chat.lifetime,
            active_threads: chat.active_threads,
            blocked: chat.blocked,
            muted: chat.muted,
            pinned: chat.pinned,
            written_to: chat.written_to,
            last_at: chat.preview.as_ref().map(|(at, _)| iso(*at)),
            preview: chat.preview.as_ref().map(|(_, start)| start.clone()),
            last_id: chat.last_id.as_ref().map(|id| id.0.clone()),
        })
    }

    /// As it stands after a change.
    fn with(cx: &Context, party: Party) -> Result<Self> {
        Self::of(&super::chat_list::chat_with(cx, party)?)
    }
}

/// Lists the groups and everyone with whom a message has passed, the latest first, with their unread counts.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ConversationsList {
    pub unread_only: Option<bool>,
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for ConversationsList {
    const NAME: &str = "conversations.list";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<Conversation>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let fetch = |range| super::chat_paging::latest_chats(cx, self.unread_only == Some(true), range);
        Page::read(self.offset, self.limit, fetch, |chat| Conversation::of(&chat))
    }
}

/// Pages back through the messages with one person or group, their threads included. The unread marks stay.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ConversationsHistory {
    /// A name, alias, `id:ID` or OpenID, or a group's name or id.
    pub who: String,
    /// A page's `nextBefore`. Without it, the latest messages.
    pub before: Option<Position>,
    /// A message's id, or any unique part of it: the page then has that message in its middle. Not with `before`.
    pub around: Option<String>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for ConversationsHistory {
    const NAME: &str = "conversations.history";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = HistoryPage;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let party = cx.party(&self.who)?;
        if let Some(id) = &self.around {
            if self.before.is_some() {
                return Err(Error::in_field("around", phrase!("recall.around_or_before")));
            }
            return HistoryPage::around(cx, &party, id, self.limit);
        }
        HistoryPage::of(cx, self.before, self.limit, |before, most| messaging::history_before(cx, &party, before, most))
    }
}

/// Clears the user's unread marks in a conversation. That hides mail from them and tells its senders, so it
/// needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ConversationsMarkRead {
    /// A name, alias, `id:ID` or OpenID, or a group's name or id.
    pub who: String,
    /// A history page's `through`, so that what came since stays unread. Without it, everything is read.
    pub through: Option<Position>,
}

impl Operation for ConversationsMarkRead {
    const NAME: &str = "conversations.markRead";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = Conversation;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let party = cx.party(&self.who)?;
        open_chat::mark_all_seen(cx, &party, self.through.unwrap_or(Position::MAX))?;
        Conversation::with(cx, party)
    }
}

/// Mutes or pins a conversation, or ends that. The other side is not told.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ConversationsUpdate {
    /// A name, alias, `id:ID` or OpenID, or a group's name or id.
    pub who: String,
    pub muted: Option<bool>,
    pub pinned: Option<bool>,
}

impl Operation for ConversationsUpdate {
    const NAME: &str = "conversations.update";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = Conversation;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let party = cx.party(&self.who)?;
        for (mark, is_on) in [(Mark::Muted, self.muted), (Mark::Pinned, self.pinned)] {
            if let Some(is_on) = is_on {
                messaging::set_mark(cx, &party, mark, is_on)?;
            }
        }
        Conversation::with(cx, party)
    }
}

/// Makes new messages in a conversation disappear, for everyone in it, or ends that. It decides what history keeps, so
/// it needs the admin scope. Gives the notice that tells the others.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ConversationsSetTimer {
    /// A name, alias, `id:ID` or OpenID, or a group's name or id.
    pub who: String,
    /// At most a year. 0 is off.
    pub seconds: u32,
}

impl Operation for ConversationsSetTimer {
    const NAME: &str = "conversations.setTimer";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = StoredMessage;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        cx.require(Permission::Manage(Self::NAME))?;
        let notice = messaging::set_lifetime(cx, &cx.addressee(&self.who)?, self.seconds)?;
        Ok(StoredMessage::of(cx, notice))
    }
}

/// Changes the user's own name, and tells those with a key whom they have written to or share a group with.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ProfileRename {
    /// At most 100 characters.
    pub name: String,
}

#[derive(Serialize, JsonSchema)]
pub struct OwnName {
    pub name: String,
    /// How many people are told.
    pub told: usize,
}

impl Operation for ProfileRename {
    const NAME: &str = "profile.rename";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = OwnName;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        cx.require(Permission::Manage(Self::NAME))?;
        let told = messaging::set_own_name(cx, &self.name)?;
        Ok(OwnName { name: cx.identity()?.name.clone(), told })
    }
}
