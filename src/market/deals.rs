//! Looking deals up.

use super::listings::quoted;
use super::protocol::{deal_note_of, stored_form};
use super::rules::{DealId, DealKey, DealNote, DealRecord, DealState};
use super::store::deal_lists::DealFilter;
use crate::api::Visibility;
use crate::error::{Error, Result};
use crate::messaging::model::Message;
use crate::profile::database::Db;
use crate::profile::{Context, Person};
use crate::text;

const MAX_CANDIDATES: usize = 20;

/// Whether the user has ever posted, searched or dealt.
pub fn is_used(cx: &Context) -> Result<bool> {
    cx.read(|db| Ok(db.has_listings()? || db.has_deals_or_mandates()?))
}

/// The latest activity first.
pub fn deals(cx: &Context) -> Result<Vec<DealRecord>> {
    let filter = visible(cx, None)?;
    cx.read(|db| db.deals(&filter, 0, usize::MAX))
}

/// Part of [`deals`], and how many fit in all.
pub fn some_deals(
    cx: &Context,
    with: Option<&Person>,
    state: Option<DealState>,
    skipped: usize,
    most: usize,
) -> Result<(Vec<DealRecord>, usize)> {
    let filter = DealFilter { state, ..visible(cx, with)? };
    cx.read(|db| Ok((db.deals(&filter, skipped, most)?, db.count_deals(&filter)?)))
}

/// The deals that the caller may see, with anyone or with one person.
fn visible(cx: &Context, with: Option<&Person>) -> Result<DealFilter<'static>> {
    let addresses = match (with, cx.visibility()?) {
        (Some(person), visibility) => {
            Some(person.addresses.iter().map(ToString::to_string).filter(|it| visibility.includes(it)).collect())
        }
        (None, Visibility::Only(addresses)) => Some(addresses.into_iter().collect()),
        (None, Visibility::Everyone) => None,
    };
    Ok(DealFilter { addresses, ..DealFilter::default() })
}

/// Those with a [`DealRecord::need`], the latest activity first.
pub fn deals_needing_user(cx: &Context) -> Result<Vec<DealRecord>> {
    cx.read(|db| db.deals_needing_user())
}

pub fn count_deals_needing_user(cx: &Context) -> Result<u32> {
    cx.read(|db| db.count_deals_needing_user())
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
    deal_called(cx, part)?.ok_or_else(|| Error::failed(phrase!("dealing.unknown", id = quoted(part.trim()))))
}

/// As [`find_deal`], but it is no error when there is none.
pub fn deal_called(cx: &Context, part: &str) -> Result<Option<DealRecord>> {
    let part = part.trim();
    if part.is_empty() {
        return Ok(None);
    }
    let visibility = cx.visibility()?;
    let exact = cx.read(|db| db.deal_with_id(&DealId(part.to_owned())))?;
    if let Some(deal) = exact.filter(|deal| visibility.includes(deal.peer.as_str())) {
        return Ok(Some(deal));
    }
    let filter = DealFilter { id_part: Some(part), ..visible(cx, None)? };
    let (mut found, count) = cx.read(|db| Ok((db.deals(&filter, 0, MAX_CANDIDATES)?, db.count_deals(&filter)?)))?;
    if count > 1 {
        let headline = Error::failed(phrase!("dealing.ambiguous", count = count, id = quoted(part)));
        let row = |it: &DealRecord| vec![format!("  {}", it.id), cx.person_at(&it.peer).name(), it.title.clone()];
        return Err(text::columns(found.iter().map(row)).into_iter().fold(headline, Error::and));
    }
    Ok(found.pop())
}

pub fn stored(db: &Db, key: DealKey) -> Result<DealRecord> {
    db.deal(key)?.ok_or_else(|| Error::failed(phrase!("dealing.gone")))
}
