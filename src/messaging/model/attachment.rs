//! A file that goes with a message.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

use crate::text;

pub const LARGEST_FILE: u64 = 2 << 30;
/// The limit for a file that travels as messages, and for one that is fetched unasked.
pub const LARGEST_SMALL_FILE: u64 = 10 << 20;
/// In bytes.
const LONGEST_NAME: usize = 1024;

/// The offer of a file, as it travels in the message's header.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    /// As the sender gave it. [`Attachment::name`] is the one to show.
    #[serde(rename = "name")]
    pub claimed_name: String,
    pub size: u64,
    pub key: Bytes32,
    /// BLAKE3, of the file itself.
    pub hash: Bytes32,
    /// Otherwise it travels as messages.
    #[serde(rename = "hub", default)]
    pub is_on_hub: bool,
    /// A picture's width and height as it is shown, by the sender's word.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pixels: Option<[u32; 2]>,
    /// Where one of ours was copied from, to show a user who is asked about it. It is neither stored nor sent.
    #[serde(skip)]
    pub origin: Option<std::path::PathBuf>,
}

impl Attachment {
    /// Whether it keeps to the format's limits.
    pub fn is_sound(&self) -> bool {
        let largest = if self.is_on_hub { LARGEST_FILE } else { LARGEST_SMALL_FILE };
        (1..=LONGEST_NAME).contains(&self.claimed_name.len())
            && self.size <= largest
            && self.pixels.is_none_or(|sides| !sides.contains(&0))
    }

    /// Names it on the hub, in its chunks and in the profile. Nobody without the offer can work it out, and no offer
    /// of other bytes has the same.
    pub fn id(&self) -> String {
        let material = [&self.key.0[..], &self.hash.0, &self.size.to_be_bytes()].concat();
        blake3::Hash::from(blake3::derive_key("ocean-chat file id v1", &material)).to_string()
    }

    /// One line that is safe for a terminal and names no folder.
    pub fn name(&self) -> String {
        let last_part = self.claimed_name.rsplit(['/', '\\']).next().unwrap_or_default();
        let name = text::inert_line(last_part);
        let name = name.trim();
        if name.chars().all(|character| character == '.') { "file".into() } else { name.into() }
    }
}

/// Written in base64url. A key must not reach a log, so it is never printed.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Bytes32(pub [u8; 32]);

impl std::fmt::Debug for Bytes32 {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("..")
    }
}

impl From<Bytes32> for String {
    fn from(bytes: Bytes32) -> Self {
        URL_SAFE_NO_PAD.encode(bytes.0)
    }
}

impl TryFrom<String> for Bytes32 {
    type Error = &'static str;

    fn try_from(encoded: String) -> Result<Self, Self::Error> {
        let bytes = URL_SAFE_NO_PAD.decode(encoded).ok().and_then(|bytes| bytes.try_into().ok());
        bytes.map(Self).ok_or("not 32 bytes in base64url")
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
    // Ours, and on its way. Its message waits for it.
    Sending,
    // Theirs, and not fetched.
    Offered,
    Fetching,
    // It is whole in the profile, and if it is ours, it has gone.
    Ready,
    Failed,
}
