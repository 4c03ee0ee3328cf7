//! Where messages are exchanged, and who writes them.

use super::group::GroupId;
use super::message::Position;
use crate::oceanbus::OpenId;

/// A conversation is with one address or with a group. A person who has several addresses has one for each, and
/// whatever shows the person reads them together.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ConversationId {
    Person(OpenId),
    Group(GroupId),
}

/// Names a part of a conversation that has its own draft and unread marks. A protocol makes it and gives it meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct TopicKey(pub i64);

#[derive(Debug, Clone)]
pub struct Conversation {
    pub id: ConversationId,
    pub muted: bool,
    pub pinned: bool,
    /// The user has hidden it from Requests, and nothing has come since.
    pub ignored: bool,
    pub unread: u32,
    /// An unread message mentions the user.
    pub has_mention: bool,
    /// The seconds after which new messages disappear, or 0.
    pub lifetime: u32,
    pub last_message: Position,
    /// The start of its latest draft.
    pub draft: Option<String>,
}

/// What is known of an address, in whichever conversation it writes.
#[derive(Debug, Clone, Default)]
pub struct Peer {
    pub claimed_name: Option<String>,
    pub blocked: bool,
    pub written_to: bool,
}

impl ConversationId {
    pub fn with(address: &OpenId) -> Self {
        Self::Person(address.clone())
    }

    /// From what [`Self::as_str`] gives.
    pub fn named(name: String) -> Self {
        let group = GroupId(name);
        if group.is_sound() { Self::Group(group) } else { Self::Person(OpenId::new(group.0)) }
    }

    /// The conversation with each of a person's addresses.
    pub fn with_each(addresses: &[OpenId]) -> Vec<Self> {
        addresses.iter().map(Self::with).collect()
    }

    /// The other side, unless this is a group.
    pub fn peer(&self) -> Option<&OpenId> {
        match self {
            Self::Person(address) => Some(address),
            Self::Group(_) => None,
        }
    }

    pub fn group(&self) -> Option<&GroupId> {
        match self {
            Self::Person(_) => None,
            Self::Group(id) => Some(id),
        }
    }

    /// The address, or the group's id.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Person(address) => address.as_str(),
            Self::Group(id) => &id.0,
        }
    }
}
