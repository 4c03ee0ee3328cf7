//! What one client tells another about messages that are already written. None of it is history.

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::header::is_number;
use super::{MessageId, Reference, Timer};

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
        }
    }
}

/// The sender may know newer emoji than we do, so any one sign that is no letter will do.
fn may_be_emoji(text: &str) -> bool {
    let is_one_sign = text.len() <= LONGEST_EMOJI && text.graphemes(true).count() == 1;
    let is_wordless = !text.chars().all(|sign| sign.is_ascii() || sign.is_alphanumeric() || sign.is_whitespace());
    is_one_sign && is_wordless && !text.contains(char::is_control)
}
