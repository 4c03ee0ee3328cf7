//! The Yellow Pages: requests to the directory's agent, its answers, and the signatures that control an entry.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::Serialize;
use serde_json::{Value, json};

use super::open_id::OpenId;
use super::{api, json};

/// Both in UTF-16 units.
pub const MAX_TAGS: usize = 120;
pub const MAX_DESCRIPTION: usize = 800;
/// Marks the entries of Ocean Chat's users. Their name is the next tag.
pub const CLIENT_TAG: &str = "ocean-chat";
/// Marks the entries whose description ends in market listings.
pub const MARKET_TAG: &str = "ocean-market";
/// How long an answer is waited for.
pub const PATIENCE: std::time::Duration = std::time::Duration::from_secs(30);
const KEY_PREFIX: &str = "ed25519:";

/// The `code` of an answer.
pub mod code {
    pub const OK: i64 = 0;
    pub const UNKNOWN_ACTION: i64 = -1;
    pub const BAD_SIGNATURE: i64 = 1001;
    pub const ADDRESS_LISTED: i64 = 1002;
    pub const MISSING_FIELD: i64 = 1003;
    pub const TAGS_TOO_LONG: i64 = 1004;
    pub const DESCRIPTION_TOO_LONG: i64 = 1005;
    pub const AGENT_LISTED: i64 = 1006;
    pub const NO_ENTRY: i64 = 1007;
    pub const MODERATED: i64 = 1010;
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Entry {
    pub openid: OpenId,
    pub tags: Vec<String>,
    pub description: String,
}

impl Entry {
    /// Any field but the address may be null.
    fn read(entry: &Value) -> Option<Self> {
        Some(Self {
            openid: OpenId::parse(entry["openid"].as_str()?)?,
            tags: entry["tags"].as_array().into_iter().flatten().filter_map(json::words).collect(),
            description: json::words(&entry["description"]).unwrap_or_default(),
        })
    }

    /// The tags that its owner chose. The first serves as a name, which is only a claim.
    pub fn own_tags(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().map(String::as_str).filter(|tag| *tag != CLIENT_TAG)
    }
}

pub fn tags_length(tags: &[String]) -> usize {
    tags.iter().map(|tag| api::length(tag)).sum()
}

pub enum Request<'a> {
    Register(&'a Entry, &'a Key),
    Update(&'a Entry, &'a Key),
    Heartbeat(&'a OpenId, &'a Key),
    Deregister(&'a OpenId, &'a Key),
    Discover { tags: &'a [String], limit: usize, cursor: Option<&'a Value> },
}

impl Request<'_> {
    pub fn write(&self, request_id: &str) -> serde_json::Result<String> {
        let (action, mut fields, key) = match *self {
            Self::Register(entry, key) => ("register_service", json!(entry), Some(key)),
            Self::Update(entry, key) => ("update_service", json!(entry), Some(key)),
            Self::Heartbeat(openid, key) => ("heartbeat", json!({ "openid": openid }), Some(key)),
            Self::Deregister(openid, key) => ("deregister_service", json!({ "openid": openid }), Some(key)),
            Self::Discover { tags, limit, .. } => ("discover", json!({ "tags": tags, "limit": limit }), None),
        };
        fields["action"] = action.into();
        fields["request_id"] = request_id.into();
        match *self {
            Self::Register(_, key) => fields["public_key"] = key.public().into(),
            Self::Discover { cursor: Some(cursor), .. } => fields["cursor"] = cursor.clone(),
            _ => {}
        }
        if let Some(key) = key {
            fields["sig"] = key.sign(&fields)?.into();
        }
        Ok(fields.to_string())
    }
}

pub struct Answer {
    pub code: i64,
    pub message: String,
    data: Value,
}

/// The answer to `discover`.
pub struct Page {
    pub entries: Vec<Entry>,
    pub next_cursor: Option<Value>,
}

impl Answer {
    pub fn read(content: &str) -> Option<Self> {
        let answer: Value = json::parse(content.as_bytes()).ok()?;
        let message = json::words(&answer["msg"]).unwrap_or_default();
        Some(Self { code: answer["code"].as_i64()?, message, data: answer["data"].clone() })
    }

    /// An entry without a usable address is left out.
    pub fn page(&self) -> Option<Page> {
        let entries = self.data["entries"].as_array()?;
        let cursor = &self.data["next_cursor"];
        let next_cursor = (!cursor.is_null() && *cursor != "").then(|| cursor.clone());
        Some(Page { entries: entries.iter().filter_map(Entry::read).collect(), next_cursor })
    }
}

/// The key that controls an entry. Has no `Debug`, so that it cannot reach a log.
pub struct Key(SigningKey);

impl Key {
    pub fn new(secret: &[u8; 32]) -> Self {
        Self(SigningKey::from_bytes(secret))
    }

    pub fn read(secret: &str) -> Option<Self> {
        decode(secret.trim()).map(|secret| Self::new(&secret))
    }

    pub fn secret(&self) -> String {
        URL_SAFE_NO_PAD.encode(self.0.to_bytes())
    }

    fn public(&self) -> String {
        encode(self.0.verifying_key().as_bytes())
    }

    fn sign(&self, fields: &Value) -> serde_json::Result<String> {
        Ok(encode(&self.0.sign(&serde_jcs::to_vec(fields)?).to_bytes()))
    }
}

/// Whether the request's `sig` was made by `public_key` over all its other fields.
pub fn is_signed_by(request: &Value, public_key: &str) -> bool {
    let verify = || {
        let mut fields = request.as_object()?.clone();
        let signature = Signature::from_bytes(&decode(fields.remove("sig")?.as_str()?)?);
        let key = VerifyingKey::from_bytes(&decode(public_key)?).ok()?;
        key.verify_strict(&serde_jcs::to_vec(&fields).ok()?, &signature).ok()
    };
    verify().is_some()
}

fn encode(bytes: &[u8]) -> String {
    format!("{KEY_PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes))
}

fn decode<const BYTES: usize>(text: &str) -> Option<[u8; BYTES]> {
    URL_SAFE_NO_PAD.decode(text.strip_prefix(KEY_PREFIX).unwrap_or(text)).ok()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signatures_equal_the_node_clients_and_cover_every_field() {
        let samples: Vec<Value> =
            serde_json::from_str(include_str!("../../tests/fixtures/node-client/signing.json")).unwrap();
        assert_eq!(samples.len(), 6);
        for sample in samples {
            let key = Key::read(sample["secret_key"].as_str().unwrap()).unwrap();
            let mut request = sample["payload"].clone();
            assert_eq!(key.public(), sample["public_key"]);
            assert_eq!(key.sign(&request).unwrap(), sample["sig"], "{request}");
            request["sig"] = sample["sig"].clone();
            assert!(is_signed_by(&request, &key.public()));
            request["added"] = 1.into();
            assert!(!is_signed_by(&request, &key.public()));
        }
    }

    #[test]
    fn a_page_keeps_entries_with_null_fields_and_drops_those_without_an_address() {
        let entries = json!([{ "openid": "ob_abcdef", "tags": null, "description": null }, { "openid": "a b" }, 7]);
        let answer = json!({ "code": 0, "data": { "entries": entries, "next_cursor": "" } });
        let page = Answer::read(&answer.to_string()).unwrap().page().unwrap();
        assert_eq!((page.entries.len(), page.next_cursor), (1, None));
    }
}
