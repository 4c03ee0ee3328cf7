//! What travels in a letter beside a message's content. It is stored as its author wrote it.

use serde::{Deserialize, Serialize};

use super::{Attachment, GroupId, MessageId};
use crate::oceanbus::OpenId;
use crate::time::Time;

/// The largest whole number that every JSON reader holds exactly.
pub const LARGEST_NUMBER: i64 = (1 << 53) - 1;
/// No clock gives a later value.
pub const LATEST_CLOCK: i64 = 1 << 50;
pub const MOST_PREDECESSORS: usize = 4;
/// In seconds: a year.
pub const LONGEST_LIFETIME: u32 = 366 * 24 * 3600;
const MOST_MENTIONS: usize = 100;
const LONGEST_ADDRESS: usize = 256;
const LONGEST_DIGEST: usize = 64;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<GroupStamp>,
    /// The latest messages that its author had. It never stands above them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<MessageId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply_to: Option<Reference>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mentions: Vec<OpenId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Attachment>,
    #[serde(rename = "forwarded", skip_serializing_if = "std::ops::Not::not")]
    pub is_forwarded: bool,
    /// Whether an agent or the client wrote it, and not a person. Other clients, and older ones, do not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automatic: Option<bool>,
    /// The seconds after which it disappears.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifetime: Option<u32>,
    /// Makes it the notice that the conversation's timer has changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timer: Option<Timer>,
}

/// Places something in a group, and says how its author saw that group.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct GroupStamp {
    pub id: GroupId,
    /// The number of the author's seat.
    pub seat: u32,
    /// The author's time, or more where that is needed to be above all that they had seen in the group.
    pub clock: i64,
    /// The author's time, in milliseconds.
    pub time: i64,
    /// Of the author's membership records.
    pub digest: String,
}

/// Names a message of the same conversation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub id: MessageId,
    /// Its author, unless that is whoever refers to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub by: Option<OpenId>,
}

/// A conversation's setting for disappearing messages. The later one wins, and then the longer.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Timer {
    pub set_at: i64,
    /// 0 is off.
    pub seconds: u32,
}

impl Header {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether it keeps to the format's limits.
    pub fn is_sound(&self) -> bool {
        self.group.as_ref().is_none_or(GroupStamp::is_sound)
            && self.after.len() <= MOST_PREDECESSORS
            && self.predecessors().all(MessageId::is_sound)
            && self.mentions.len() <= MOST_MENTIONS
            && self.mentions.iter().all(is_address)
            && self.file.as_ref().is_none_or(Attachment::is_sound)
            && self.lifetime.is_none_or(|seconds| (1..=LONGEST_LIFETIME).contains(&seconds))
            && self.timer.is_none_or(Timer::is_sound)
    }

    /// The messages that have to stand above it.
    pub fn predecessors(&self) -> impl Iterator<Item = &MessageId> {
        self.after.iter().chain(self.reply_to.as_ref().map(|reference| &reference.id))
    }

    /// Whether the content alone would be misunderstood, so that it must never go bare.
    pub fn needs_envelope(&self) -> bool {
        self.group.is_some() || self.file.is_some() || self.lifetime.is_some() || self.timer.is_some()
    }
}

impl GroupStamp {
    fn is_sound(&self) -> bool {
        self.id.is_sound() && is_number(self.clock) && is_number(self.time) && self.digest.len() <= LONGEST_DIGEST
    }
}

impl Timer {
    /// As it counts when it was sent at this time.
    pub fn capped(self, sent_at: Time) -> Self {
        Self { set_at: self.set_at.min(highest_clock(sent_at)), ..self }
    }

    pub fn is_sound(self) -> bool {
        is_number(self.set_at) && self.seconds <= LONGEST_LIFETIME
    }
}

pub fn is_address(address: &OpenId) -> bool {
    (1..=LONGEST_ADDRESS).contains(&address.as_str().len()) && address.as_str().chars().all(OpenId::allows)
}

/// The most that another's clock may say. It rises, so that a change made at the very limit can still be outdone.
pub fn highest_clock(now: Time) -> i64 {
    LATEST_CLOCK + now.timestamp_millis()
}

pub fn is_number(number: i64) -> bool {
    (0..=LARGEST_NUMBER).contains(&number)
}

/// A time for a change that has to win over one made at `earlier`, whatever the clock says.
pub fn later_than(earlier: i64, now: i64) -> i64 {
    now.max(earlier.saturating_add(1)).clamp(0, LARGEST_NUMBER)
}
