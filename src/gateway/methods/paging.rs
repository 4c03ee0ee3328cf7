//! Every list is bounded, by count and by bytes, so that no answer outgrows a frame.

use schemars::JsonSchema;
use serde::Serialize;

use crate::api::MessageView;
use crate::error::{Error, Result};
use crate::messaging;
use crate::messaging::model::Position;
use crate::profile::Context;

const USUAL_LIMIT: u32 = 50;
const HIGHEST_LIMIT: u32 = 500;
/// A page ends with the item that takes it past this.
pub const FULL_PAGE_BYTES: usize = 256 << 10;

/// Part of a list. It may hold fewer items than were asked for, when they are long.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "{T}Page")]
pub struct Page<T> {
    pub items: Vec<T>,
    /// The length of the whole list.
    pub total: usize,
    /// The `offset` of the next page. Absent on the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_offset: Option<usize>,
}

/// A stretch of history. It may hold fewer messages than were asked for, when they are long.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct HistoryPage {
    /// Oldest first.
    pub messages: Vec<MessageView>,
    /// The `before` of the page of earlier messages. Absent when there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_before: Option<Position>,
    /// The position of the page's latest message, for `conversations.markRead`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub through: Option<Position>,
}

pub fn checked_limit(limit: Option<u32>) -> Result<usize> {
    match limit.unwrap_or(USUAL_LIMIT) {
        limit @ 1..=HIGHEST_LIMIT => Ok(limit as usize),
        _ => Err(Error::in_field("limit", phrase!("paging.bad_limit", most = HIGHEST_LIMIT))),
    }
}

/// The first of the items that fill a page, and at least one.
pub fn fitting<T: Serialize>(items: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut page = Vec::new();
    let mut bytes = 0;
    for item in items {
        let item = item?;
        bytes += serde_json::to_vec(&item)?.len();
        page.push(item);
        if bytes >= FULL_PAGE_BYTES {
            break;
        }
    }
    Ok(page)
}

impl<T: Serialize> Page<T> {
    pub fn of<S>(all: &[S], offset: Option<u32>, limit: Option<u32>, shape: impl Fn(&S) -> Result<T>) -> Result<Self> {
        let start = offset.unwrap_or(0) as usize;
        let items = fitting(all.iter().skip(start).take(checked_limit(limit)?).map(shape))?;
        let next_offset = Some(start + items.len()).filter(|next| *next < all.len());
        Ok(Self { items, total: all.len(), next_offset })
    }
}

impl HistoryPage {
    /// `fetch` gives at most so many messages before a position, newest first.
    pub fn of(
        cx: &Context,
        before: Option<Position>,
        limit: Option<u32>,
        fetch: impl FnOnce(Position, usize) -> Result<Vec<crate::messaging::model::Message>>,
    ) -> Result<Self> {
        let limit = checked_limit(limit)?;
        let found = fetch(before.unwrap_or(Position::MAX), limit + 1)?;
        let mut messages = fitting(found.iter().take(limit).map(|message| Ok(messaging::view_in(cx, message))))?;
        let oldest = found.iter().take(messages.len()).next_back();
        let next_before = oldest.filter(|_| found.len() > messages.len()).map(|message| message.position);
        messages.reverse();
        Ok(Self { messages, next_before, through: found.first().map(|message| message.position) })
    }
}
