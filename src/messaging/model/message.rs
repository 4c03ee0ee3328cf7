//! One stored message.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::content::Content;
use super::conversation::{ConversationId, TopicKey};
use super::{FileState, Header, Reference};
use crate::error::{Error, Result};
use crate::oceanbus::{Failure, OpenId};
use crate::time::Time;

const NOTICE: &str = "chg_";
const LONGEST_ID: usize = 64;
const SHORT_ID: usize = 8;

/// A message's place in this profile's history. Later messages have higher positions.
pub type Position = i64;

/// Names a message together with its conversation and author, who chooses it.
///
/// OceanBus does not hand the sender's id to the recipient. So mail that comes in no envelope is named after
/// its time and its number in the mailbox.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MessageId(pub String);

impl MessageId {
    /// It has the form that servers ask of a `client_msg_id`.
    pub fn new(now: Time) -> Self {
        Self(format!("msg_{}_{}", now.timestamp_millis(), uuid::Uuid::new_v4()))
    }

    pub fn of_mail(sent_at: Time, seq: i64) -> Self {
        Self(format!("msg_{}_{seq}", sent_at.timestamp_millis()))
    }

    /// Its end, which is nearly always enough to name it.
    pub fn short(&self) -> &str {
        self.0.get(self.0.len().saturating_sub(SHORT_ID)..).unwrap_or(&self.0)
    }

    /// For a notice that each side makes for itself. No mail may use such an id, and so keep the notice out.
    pub fn of_notice(name: &str) -> Self {
        Self(format!("{NOTICE}{name}"))
    }

    pub fn is_of_notice(&self) -> bool {
        self.0.starts_with(NOTICE)
    }

    /// Whether an envelope may carry it.
    pub fn is_sound(&self) -> bool {
        (1..=LONGEST_ID).contains(&self.0.len()) && self.0.chars().all(OpenId::allows)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Author {
    User,
    Peer(OpenId),
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
    schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    In,
    Out,
}

/// What sort of thing a message is. Each protocol adds its own to these.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Kind(pub &'static str);

impl Kind {
    pub const TEXT: Self = Self("text");
    pub const SYSTEM: Self = Self("system");
    /// A protocol that this version does not know.
    pub const PROTOCOL: Self = Self("protocol");
    /// Stands for an envelope that would not open.
    pub const UNREADABLE: Self = Self("unreadable");
    /// Says that the timer for disappearing messages has changed.
    pub const TIMER: Self = Self("timer");
    /// Says that a group's name or members have changed.
    pub const GROUP_CHANGE: Self = Self("group_change");
}

/// How a message travelled, or will travel.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Protection {
    /// Bare, with an address that has no key.
    #[default]
    Clear,
    /// The server could read it, and could not change it.
    Signed,
    Sealed,
    /// Ours, and never confirmed by an identity that has been replaced since.
    SealedForOldKey,
    /// Bare, from an address whose key is pinned.
    Unverified,
    /// Signed by an identity that the user has not accepted.
    NewKey,
    /// It would not open, and has been asked for again.
    Damaged,
    /// It was sealed for keys that we do not have.
    ForOtherKeys,
}

impl Protection {
    /// Whether it may move a protocol or start a workflow.
    pub fn is_believed(self) -> bool {
        matches!(self, Self::Clear | Self::Signed | Self::Sealed | Self::SealedForOldKey)
    }

    /// Whether both sides know it by one id.
    pub fn has_shared_id(self) -> bool {
        matches!(self, Self::Signed | Self::Sealed)
    }

    pub fn is_encrypted(self) -> bool {
        matches!(self, Self::Sealed | Self::SealedForOldKey | Self::NewKey)
    }

    /// The words that go with a message that may not be from its sender, or may not have reached its recipient.
    pub fn caution(self) -> Option<String> {
        match self {
            Self::Unverified => Some(tr!("encryption.unverified")),
            Self::NewKey => Some(tr!("encryption.from_new_key")),
            Self::SealedForOldKey => Some(tr!("encryption.to_old_key")),
            _ => None,
        }
    }
}

/// What the recipient has said of a message.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
    schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Receipt {
    Delivered,
    Read,
}

/// How far one of our messages has got in a group.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reach {
    pub recipients: u32,
    pub delivered: u32,
    pub read: u32,
}

impl Reach {
    /// What all have said.
    pub fn receipt(self) -> Option<Receipt> {
        let is_all = |count: u32| count > 0 && count >= self.recipients;
        if is_all(self.read) { Some(Receipt::Read) } else { is_all(self.delivered).then_some(Receipt::Delivered) }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reaction {
    /// Not yet safe for a terminal.
    pub emoji: String,
    pub by: Vec<Author>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Delivery {
    Queued,
    Sent,
    Failed(Failure),
    Received,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Message {
    pub position: Position,
    pub id: MessageId,
    pub conversation: ConversationId,
    pub author: Author,
    pub topic: Option<TopicKey>,
    pub kind: Kind,
    pub text: String,
    /// The content as it travelled, when that is more than `text`.
    pub raw: Option<String>,
    pub note: Option<Note>,
    /// The agent that sent it for the user.
    pub agent: Option<String>,
    pub delivery: Delivery,
    pub protection: Protection,
    pub receipt: Option<Receipt>,
    pub reach: Option<Reach>,
    pub unread: bool,
    pub at: Time,
    pub header: Header,
    /// By its author's clock, or 0.
    pub edited_at: i64,
    pub is_deleted: bool,
    pub mentions_user: bool,
    pub reactions: Vec<Reaction>,
    pub file_state: Option<FileState>,
}

/// What the protocol that has read a message keeps with it.
#[derive(Debug, Clone, PartialEq)]
pub struct Note {
    pub protocol: &'static str,
    /// The protocol's key for what the message is about, by which its messages can be found.
    pub object: Option<i64>,
    pub json: String,
}

impl Note {
    pub fn new(protocol: &'static str, object: Option<i64>, value: &impl Serialize) -> Result<Self> {
        Ok(Self { protocol, object, json: serde_json::to_string(value)? })
    }
}

impl Message {
    /// One that is not stored yet, with all of its content as text.
    pub fn new(id: MessageId, conversation: ConversationId, author: Author, content: &str, at: Time) -> Self {
        let is_incoming = author != Author::User;
        Self {
            position: 0,
            id,
            conversation,
            author,
            topic: None,
            kind: Kind::TEXT,
            text: content.to_owned(),
            raw: None,
            note: None,
            agent: None,
            delivery: if is_incoming { Delivery::Received } else { Delivery::Queued },
            protection: Protection::Clear,
            receipt: None,
            reach: None,
            unread: is_incoming,
            at,
            header: Header::default(),
            edited_at: 0,
            is_deleted: false,
            mentions_user: false,
            reactions: Vec::new(),
            file_state: None,
        }
    }

    pub fn is_edited(&self) -> bool {
        self.edited_at > 0 && !self.is_deleted
    }

    /// How the user names it to the others.
    pub fn reference(&self) -> Reference {
        let by = match &self.author {
            Author::User => None,
            Author::Peer(address) => Some(address.clone()),
        };
        Reference { id: self.id.clone(), by }
    }

    pub fn direction(&self) -> Direction {
        match self.author {
            Author::User => Direction::Out,
            Author::Peer(_) => Direction::In,
        }
    }

    /// The other side, for what works only between two people.
    pub fn peer(&self) -> Result<&OpenId> {
        self.conversation.peer().ok_or_else(|| Error::failed(phrase!("error.not_in_groups")))
    }

    /// The other side, or in a group the author. `None` for the user's own words in a group.
    pub fn correspondent(&self) -> Option<&OpenId> {
        match &self.author {
            Author::Peer(address) => Some(address),
            Author::User => self.conversation.peer(),
        }
    }

    /// The content as it travelled, inside its envelope if it had one.
    pub fn wire_content(&self) -> &str {
        self.raw.as_deref().unwrap_or(&self.text)
    }

    pub fn content(&self) -> Option<Content> {
        self.raw.as_deref().map(Content::read)
    }

    /// What this protocol has noted. `None` also for a damaged note, which must not hide the message.
    pub fn note_of<T: DeserializeOwned>(&self, protocol: &str) -> Option<T> {
        let note = self.note.as_ref().filter(|note| note.protocol == protocol)?;
        serde_json::from_str(&note.json).ok()
    }
}
