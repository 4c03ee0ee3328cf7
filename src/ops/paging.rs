//! Every list is bounded, by count and by bytes, so that no answer outgrows a frame.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::profile::database;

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

/// How many items a page may hold.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(from = "u32")]
#[schemars(inline, from = "u32")]
pub enum Limit {
    Most(u32),
    /// For a front end that has no frames to fit. No request can ask for it.
    All,
}

impl From<u32> for Limit {
    fn from(most: u32) -> Self {
        Self::Most(most)
    }
}

pub fn checked_limit(limit: Option<Limit>) -> Result<usize> {
    match limit.unwrap_or(Limit::Most(USUAL_LIMIT)) {
        Limit::All => Ok(usize::MAX),
        Limit::Most(most @ 1..=HIGHEST_LIMIT) => Ok(most as usize),
        Limit::Most(_) => Err(Error::in_field("limit", phrase!("paging.bad_limit", most = HIGHEST_LIMIT))),
    }
}

/// The first of the items that fill a page, and at least one.
pub fn fitting<T: Serialize>(limit: Option<Limit>, items: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    if matches!(limit, Some(Limit::All)) {
        return items.collect();
    }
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

/// The items of a list that a page may show.
#[derive(Debug, Clone, Copy)]
pub struct PageRange {
    pub skip: usize,
    pub most: usize,
}

impl PageRange {
    pub const ALL: Self = Self { skip: 0, most: usize::MAX };

    /// For `LIMIT ? OFFSET ?`.
    pub fn limit_and_offset(self) -> (i64, i64) {
        (database::limit(self.most), database::limit(self.skip))
    }

    pub fn of<S>(self, all: impl IntoIterator<Item = S>) -> Vec<S> {
        all.into_iter().skip(self.skip).take(self.most).collect()
    }
}

impl<T: Serialize> Page<T> {
    /// `fetch` gives the items in a range and the length of the whole list, so that no more is read than is shown.
    pub fn read<S>(
        offset: Option<u32>,
        limit: Option<Limit>,
        fetch: impl FnOnce(PageRange) -> Result<(Vec<S>, usize)>,
        shape: impl FnMut(S) -> Result<T>,
    ) -> Result<Self> {
        let range = PageRange { skip: offset.unwrap_or(0) as usize, most: checked_limit(limit)? };
        let (found, total) = fetch(range)?;
        Self::starting_at(range.skip, total, limit, found.into_iter().map(shape))
    }

    /// The same for a caller that has fetched them: `rest` begins with the item at `start`.
    pub fn starting_at(
        start: usize,
        total: usize,
        limit: Option<Limit>,
        rest: impl Iterator<Item = Result<T>>,
    ) -> Result<Self> {
        let items = fitting(limit, rest.take(checked_limit(limit)?))?;
        let next_offset = Some(start + items.len()).filter(|next| *next < total);
        Ok(Self { items, total, next_offset })
    }

    /// For a list that is at hand. Only the items that are shown are shaped.
    pub fn of<S>(
        all: &[S],
        offset: Option<u32>,
        limit: Option<Limit>,
        shape: impl Fn(&S) -> Result<T>,
    ) -> Result<Self> {
        Self::read(offset, limit, |range| Ok((range.of(all), all.len())), shape)
    }
}
