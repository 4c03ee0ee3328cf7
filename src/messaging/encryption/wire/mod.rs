//! How envelopes travel in a message's `content`, and the letter that is inside one.

mod letter;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
pub use letter::{Item, Letter};
use serde::Deserialize;
use serde_json::json;

use crate::messaging::model::content::Content;
use crate::oceanbus::OpenId;

/// Enough characters to tell one person's addresses apart.
const ADDRESS_END: usize = 8;
pub const PROTOCOL: &str = "ocean-sealed/v1";
const OPENING: &str = r#"{"type":"protocol","protocol":"ocean-sealed/v1""#;
/// The longest text fits, with every character escaped, beside a card.
pub const LARGEST_ENVELOPE: usize = 1 << 20;
/// Enough for the largest envelope on the smallest server.
pub const MOST_FRAGMENTS: u32 = 800;
/// No server may refuse content of this many units as too long.
pub const SMALLEST_LIMIT: usize = 2_000;
/// All that a fragment's content holds besides its data, and some to spare.
const FRAGMENT_OVERHEAD: usize = 140;
const LONGEST_SET: usize = 32;

#[derive(Debug, PartialEq)]
pub enum Packet {
    /// Anything that has nothing to do with encryption.
    Bare,
    /// With the end of the address that it was sent to.
    Hello(String),
    Envelope(Vec<u8>),
    Fragment(Fragment),
    /// It begins as an envelope does.
    Damaged,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Fragment {
    /// The same for all the fragments of an envelope.
    pub set: String,
    pub index: u32,
    pub count: u32,
    pub data: Vec<u8>,
}

#[derive(Deserialize)]
struct Wrapper<'a> {
    #[serde(rename = "type")]
    form: Cow<'a, str>,
    protocol: Cow<'a, str>,
    #[serde(borrow)]
    structured: Structured<'a>,
}

#[derive(Deserialize)]
struct Structured<'a> {
    #[serde(borrow)]
    data: Cow<'a, str>,
    set: Option<String>,
    index: Option<u32>,
    count: Option<u32>,
}

#[derive(Deserialize)]
struct Hello {
    #[serde(rename = "type")]
    form: String,
    status: String,
    ocean_sealed: String,
}

impl Packet {
    pub fn read(content: &str) -> Self {
        if !content.starts_with('{') {
            return Self::Bare;
        }
        match serde_json::from_str::<Wrapper>(content) {
            Ok(it) if it.form == "protocol" && it.protocol == PROTOCOL => {
                unwrap(it.structured).unwrap_or(Self::Damaged)
            }
            _ if content.starts_with(OPENING) => Self::Damaged,
            _ => read_hello(content).unwrap_or(Self::Bare),
        }
    }
}

/// Whether this content would be taken for part of the encryption.
pub fn claims(content: &str) -> bool {
    Packet::read(content) != Packet::Bare
}

/// Whether this is the notice with which an older Ocean Chat answers an envelope, in any language.
pub fn is_refusal_of_envelopes(content: &str) -> bool {
    content.contains(PROTOCOL) && matches!(Content::read(content), Content::System(_))
}

fn read_hello(content: &str) -> Option<Packet> {
    let hello: Hello = serde_json::from_str(content).ok()?;
    let is_sound = hello.form == "status" && hello.status == "done" && is_address_end(&hello.ocean_sealed);
    is_sound.then_some(Packet::Hello(hello.ocean_sealed))
}

/// Clients that know nothing of it show nothing for a `done` status.
pub fn hello(to: &OpenId) -> String {
    json!({ "type": "status", "status": "done", "content": "", "ocean_sealed": address_end(to) }).to_string()
}

fn is_address_end(text: &str) -> bool {
    (1..=ADDRESS_END).contains(&text.chars().count())
}

pub fn address_end(address: &OpenId) -> String {
    let length = address.as_str().chars().count();
    address.as_str().chars().skip(length.saturating_sub(ADDRESS_END)).collect()
}

fn unwrap(Structured { data, set, index, count }: Structured) -> Option<Packet> {
    if data.len() > LARGEST_ENVELOPE.div_ceil(3) * 4 {
        return None;
    }
    let data = decode(&data)?;
    let Some(set) = set else { return Some(Packet::Envelope(data)) };
    let index = index?;
    let count = count?;
    let is_sound = set.len() <= LONGEST_SET && index < count && count <= MOST_FRAGMENTS && !data.is_empty();
    is_sound.then_some(Packet::Fragment(Fragment { set, index, count, data }))
}

/// The contents that carry an envelope, none longer than `limit`.
pub fn write(envelope: &[u8], limit: usize, set: u64) -> Vec<String> {
    let whole = format!(r#"{OPENING},"structured":{{"data":"{}"}}}}"#, encode(envelope));
    if whole.len() <= limit {
        return vec![whole];
    }
    let room = (limit.max(SMALLEST_LIMIT) - FRAGMENT_OVERHEAD) / 4 * 3;
    let count = envelope.len().div_ceil(room);
    let fragment = |(index, data)| {
        let place = format!(r#""set":"{set:016x}","index":{index},"count":{count}"#);
        format!(r#"{OPENING},"structured":{{{place},"data":"{}"}}}}"#, encode(data))
    };
    envelope.chunks(room).enumerate().map(fragment).collect()
}

pub fn encode(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(bytes)
}

pub fn decode(text: &str) -> Option<Vec<u8>> {
    URL_SAFE_NO_PAD.decode(text).ok()
}
