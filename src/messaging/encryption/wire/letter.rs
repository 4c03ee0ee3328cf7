//! A letter: any messages, and how the exchange stands as its writer sees it.

use serde::{Deserialize, Serialize};

use crate::messaging::encryption::rules::Ranges;
use crate::messaging::encryption::sealing::Period;
use crate::messaging::model::header::{LARGEST_NUMBER, is_number};
use crate::messaging::model::{Header, MessageId};
use crate::oceanbus::api;

const MOST_ITEMS: usize = 1_000;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Letter {
    /// The end of the address that it is sent to, since a server need not say at which of them mail has arrived.
    pub to: String,
    /// Higher in each letter to one recipient. It follows the clock, so it goes on rising after a restore.
    pub stamp: i64,
    /// The number of the writer's latest message to the recipient.
    pub last: i64,
    /// The highest stamp that the writer has had from the recipient.
    pub seen: i64,
    /// The recipient's messages that the writer has. It is both the receipt and the request for the others.
    pub have: Ranges,
    /// The period of the recipient's card that the writer holds.
    pub held: Period,
    /// The writer wants a letter in return.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ask: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<Item>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    /// When it was written, in milliseconds.
    pub time: i64,
    /// The stamp of the letter in which it first went. 0 for what is not history, which is never sent again.
    #[serde(default)]
    pub number: i64,
    /// The number of the message before it.
    #[serde(default)]
    pub previous: i64,
    /// It may also have arrived as bare content, in an attempt from before the recipient's card was known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_clear: bool,
    /// With that: how many earlier messages of the writer's had the same content and went bare.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bare_twins: Option<usize>,
    /// It is for the recipient's client, and is not history.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aside: bool,
    #[serde(default, skip_serializing_if = "Header::is_empty")]
    pub header: Header,
    /// A message that has been edited or deleted goes as it is now. This is the `at` of its last edit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edited: Option<i64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub deleted: bool,
    /// Content in any form. Empty for a message that its writer no longer has.
    pub body: String,
}

impl Letter {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let letter: Self = serde_json::from_slice(bytes).ok()?;
        let is_sound = super::is_address_end(&letter.to)
            && [letter.stamp, letter.last, letter.seen].into_iter().all(is_number)
            && letter.have.is_sound(LARGEST_NUMBER)
            && letter.messages.len() <= MOST_ITEMS
            && letter.messages.iter().all(Item::is_sound);
        is_sound.then_some(letter)
    }

    /// Whether any of its messages goes for the first time.
    pub fn has_new_message(&self) -> bool {
        self.messages.iter().any(|item| item.number == self.stamp)
    }
}

impl Item {
    /// Whether it only fills its number, since its writer no longer has it.
    pub fn is_void(&self) -> bool {
        self.body.is_empty() && !self.deleted && self.header.file.is_none()
    }

    fn is_sound(&self) -> bool {
        MessageId(self.id.clone()).is_sound()
            && self.header.is_sound()
            && [self.time, self.number, self.previous, self.edited.unwrap_or(0)].into_iter().all(is_number)
            && (self.number == 0 || self.previous < self.number)
            && api::length(&self.body) <= api::MAX_CONTENT
    }
}
