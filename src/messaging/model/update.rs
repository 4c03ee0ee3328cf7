//! What one client tells another about messages that are already written. None of it is history.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::header::{is_address, is_number};
use super::{Header, MessageId, Reference, Timer};
use crate::oceanbus::OpenId;

const LONGEST_EMOJI: usize = 64;
const LONGEST_NAME: usize = 100;

/// Of two that change the same thing, the one with the later `at` wins.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "update", rename_all = "snake_case")]
pub enum Update {
    /// These two are about a message of the sender's own.
    Edit {
        id: MessageId,
        text: String,
        at: i64,
    },
    Delete {
        id: MessageId,
    },
    React {
        message: Reference,
        emoji: String,
        on: bool,
        at: i64,
    },
    /// The sender has read this message of the recipient's, and the earlier ones of its topic.
    Read {
        id: MessageId,
    },
    /// Tells a new member how the timer stands.
    Timer(Timer),
    Name {
        name: String,
        at: i64,
    },
    /// Asks a group's members which of these they had before the seat ended.
    Ask(Marks),
    /// The answer.
    Vouch(Marks),
    /// The answer about a message that the asker has in no version like ours.
    Copy(Box<MessageCopy>),
}

/// Digests of messages, edits, deletions and reactions from a seat that has ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub address: OpenId,
    pub seat: u32,
    /// When the seat ended for the one who asks.
    pub ended: i64,
    pub marks: BTreeSet<String>,
    /// Those of the ids that the late mail names, and of those messages as the asker has them.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub held: BTreeSet<String>,
}

/// Another's message, as it stood when their seat ended.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MessageCopy {
    pub address: OpenId,
    pub id: MessageId,
    pub header: Header,
    /// The `at` of its last edit, or 0.
    pub edited: i64,
    pub body: String,
    /// Its words alone, as an edit has them.
    pub text: String,
}

impl Marks {
    pub const MOST: usize = 500;
}

impl Update {
    pub fn read(content: &str) -> Option<Self> {
        serde_json::from_str(content).ok().filter(Self::is_sound)
    }

    fn is_sound(&self) -> bool {
        match self {
            Self::Edit { id, at, .. } => id.is_sound() && is_number(*at),
            Self::Delete { id } | Self::Read { id } => id.is_sound(),
            Self::React { message, emoji, at, .. } => message.id.is_sound() && is_number(*at) && may_be_emoji(emoji),
            Self::Timer(timer) => timer.is_sound(),
            Self::Name { name, at } => (1..=LONGEST_NAME).contains(&name.chars().count()) && is_number(*at),
            Self::Copy(copy) => copy.id.is_sound() && copy.header.is_sound() && is_number(copy.edited),
            Self::Ask(about) | Self::Vouch(about) => {
                is_address(&about.address) && is_number(about.ended) && about.marks.len() <= Marks::MOST
            }
        }
    }
}

/// The sender may know newer emoji than we do, so any one sign that is no letter will do.
fn may_be_emoji(text: &str) -> bool {
    let is_one_sign = text.len() <= LONGEST_EMOJI && text.graphemes(true).count() == 1;
    let is_wordless = !text.chars().all(|sign| sign.is_ascii() || sign.is_alphanumeric() || sign.is_whitespace());
    is_one_sign && is_wordless && !text.contains(char::is_control)
}
