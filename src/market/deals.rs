//! Looking deals up.

use super::listings::quoted;
use super::protocol::{deal_note_of, stored_form};
use super::rules::{DealKey, DealNote, DealRecord};
use crate::error::{Error, Result};
use crate::messaging::model::Message;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::text;

const MAX_CANDIDATES: usize = 20;

/// Whether the user has ever posted, searched or dealt.
pub fn is_used(cx: &Context) -> Result<bool> {
    cx.read(|db| Ok(db.has_listings()? || db.has_deals_or_mandates()?))
}

/// The latest activity first.
pub fn deals(cx: &Context) -> Result<Vec<DealRecord>> {
    cx.visible(cx.read(|db| db.deals())?, |deal| deal.peer.to_string())
}

/// Those with a [`DealRecord::need`], the latest activity first.
pub fn deals_needing_user(cx: &Context) -> Result<Vec<DealRecord>> {
    cx.read(|db| db.deals_needing_user())
}

pub fn deal(cx: &Context, key: DealKey) -> Result<DealRecord> {
    cx.read(|db| stored(db, key))
}

/// The deal's messages, oldest first, with those that changed nothing.
pub fn deal_messages(cx: &Context, key: DealKey) -> Result<Vec<Message>> {
    cx.read(|db| db.deal_messages(key))
}

/// As [`deal_messages`], but a workflow's program gets no explanations, since one can give a limit away.
pub fn deal_history(cx: &Context, key: DealKey) -> Result<Vec<Message>> {
    let mut messages = deal_messages(cx, key)?;
    if !cx.caller.is_admin() {
        for message in &mut messages {
            if let Some(note) = deal_note_of(message) {
                message.note = Some(stored_form(&DealNote { why: None, ..note })?);
            }
        }
    }
    Ok(messages)
}

/// The one deal whose id is or holds `part`.
pub fn find_deal(cx: &Context, part: &str) -> Result<DealRecord> {
    let mut found = deals(cx)?;
    let part = part.trim();
    found.retain(|deal| !part.is_empty() && deal.id.as_str().contains(part));
    if found.iter().any(|deal| deal.id.as_str() == part) {
        found.retain(|deal| deal.id.as_str() == part);
    }
    if found.len() > 1 {
        let headline = Error::failed(phrase!("dealing.ambiguous", count = found.len(), id = quoted(part)));
        let row = |it: &DealRecord| vec![format!("  {}", it.id), cx.person_at(&it.peer).name(), it.title.clone()];
        return Err(text::columns(found.iter().take(MAX_CANDIDATES).map(row)).into_iter().fold(headline, Error::and));
    }
    found.pop().ok_or_else(|| Error::failed(phrase!("dealing.unknown", id = quoted(part))))
}

pub fn stored(db: &Db, key: DealKey) -> Result<DealRecord> {
    db.deal(key)?.ok_or_else(|| Error::failed(phrase!("dealing.gone")))
}
