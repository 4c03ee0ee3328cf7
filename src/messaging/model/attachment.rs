//! A file that goes with a message.

use serde::{Deserialize, Serialize};

/// The offer of a file, as it travels in the message's header.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    /// As the sender gave it.
    pub name: String,
    pub size: u64,
}

impl Attachment {
    /// Whether it keeps to the format's limits.
    pub fn is_sound(&self) -> bool {
        (1..=1024).contains(&self.name.len())
    }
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
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum FileState {
    /// Theirs, and not fetched.
    Offered,
}
