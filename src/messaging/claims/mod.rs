//! Other agents' protocols. We carry their `structured` part and read nothing into it. An agent *claims* one to say
//! that it handles it, and the peer is then not told that it is unsupported.

pub mod ops;
mod protocol;
mod store;
mod summary;

pub use protocol::Claimed;
use serde_json::Value;

use super::model::content::{self, Content};
use super::model::{Author, Kind, Message, Note};
use super::{Party, encryption, outbox};
use crate::error::{Error, Result};
use crate::oceanbus::{api, json};
use crate::profile::Context;
use crate::profile::database::Db;
use crate::text;

/// One level goes to the object around it.
const DEEPEST: usize = json::MAX_DEPTH - 1;

/// Whether this client speaks the protocol itself.
pub fn is_ours(name: &str) -> bool {
    name == encryption::PROTOCOL || super::protocol::all().any(|protocol| protocol.wire_name() == Some(name))
}

/// Queues a message of a protocol that is not ours. Ours have operations of their own, with their own rights.
pub fn send(cx: &Context, party: &Party, name: &str, structured: &Value) -> Result<Message> {
    check_name(name)?;
    if json::depth(structured) > DEEPEST {
        return Err(Error::in_field("structured", phrase!("claims.too_deep", most = DEEPEST)));
    }
    let content = content::write_protocol(name, structured);
    let length = api::length(&content);
    if length > api::MAX_CONTENT {
        return Err(Error::in_field("structured", phrase!("error.too_long", length = length, most = api::MAX_CONTENT)));
    }
    outbox::send_raw(cx, party, &content)
}

fn check_name(name: &str) -> Result<()> {
    let is_plain = text::inert_line(name) == name && name.trim() == name;
    if !is_plain || !(1..=content::MAX_NAME).contains(&name.chars().count()) {
        return Err(Error::in_field("protocol", phrase!("claims.bad_name", most = content::MAX_NAME)));
    }
    if is_ours(name) {
        return Err(Error::in_field("protocol", phrase!("claims.ours", name = name)));
    }
    Ok(())
}

/// Marks mail of this protocol if it is claimed, so that history still says so after a release.
pub(super) fn mark_if_claimed(db: &Db, name: &str, message: &mut Message) -> Result<()> {
    if db.is_protocol_claimed(name)? && !is_ours(name) {
        message.note = Some(Note::new(protocol::NAME, None, &())?);
    }
    Ok(())
}

impl Message {
    /// The name and the `structured` part, for a message of a protocol that is not ours.
    pub fn foreign_protocol(&self) -> Option<(String, Value)> {
        if self.kind != Kind::PROTOCOL {
            return None;
        }
        match self.content()? {
            Content::Protocol { name, structured } if !is_ours(&name) => Some((name, structured)),
            _ => None,
        }
    }

    /// Whether its protocol was claimed when it came.
    pub fn was_claimed(&self) -> bool {
        self.note.as_ref().is_some_and(|note| note.protocol == protocol::NAME)
    }

    /// What it holds, on one short line, if it is of a foreign protocol that we have sent or claimed.
    pub fn structured_line(&self) -> Option<String> {
        if self.author != Author::User && !self.was_claimed() {
            return None;
        }
        self.foreign_protocol().map(|(_, structured)| summary::line(&structured))
    }
}
