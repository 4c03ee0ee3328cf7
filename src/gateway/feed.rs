//! The one follower of the event log, and the latest frames that it has made.
//!
//! A connection owns no queue, only a position. It takes what follows from [`Recent`], or from the table when it is
//! further behind, so one that is slow costs the others nothing.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;

use super::events::{self, Gap, GapReason, Rendered};
use super::frames::EventFrame;
use crate::api::event::EventType;
use crate::error::Result;
use crate::messaging::model::ConversationId;
use crate::profile::Context;
use crate::profile::EventFilter;
use crate::{client, messaging};

const PAGE_EVENTS: usize = 256;
/// A page ends with the frame that takes it past this.
const PAGE_BYTES: usize = 64 << 10;
const RECENT_BYTES: usize = 2 << 20;
const RECENT_PAGES: usize = 4_096;
/// A read that failed is tried again after this long.
const GLANCE: Duration = Duration::from_secs(1);

struct Told {
    position: i64,
    /// The type that an agent's permissions must grant. Everybody hears of a gap.
    event_type: Option<String>,
    /// The group or address that it is about.
    conversation: Option<String>,
    frame: EventFrame,
}

impl Told {
    /// The one place that decides whether a connection may see an event.
    fn is_visible(&self, filter: Option<&EventFilter>) -> bool {
        let allows =
            |(filter, event_type): (&EventFilter, &String)| filter.allows(event_type, self.conversation.as_deref());
        filter.zip(self.event_type.as_ref()).is_none_or(allows)
    }
}

/// The frames for a stretch of the log.
#[derive(Default)]
pub struct Page {
    after: i64,
    pub through: i64,
    frames: Vec<Told>,
    bytes: usize,
    rights_changes: u64,
}

impl Page {
    /// What follows a position. Entries that are no longer there, or cannot be read, become a [`Gap`].
    pub fn read(cx: &Context, after: i64) -> Result<Self> {
        let last = messaging::last_event(cx)?;
        let entries = messaging::events_after(cx, after, PAGE_EVENTS)?;
        let mut page = Self { after, through: after, ..Self::default() };
        if entries.is_empty() {
            page.skip_to(last);
        }
        for entry in entries {
            page.skip_to(entry.position - 1);
            page.rights_changes +=
                u64::from(entry.event.is(EventType::TokenRevoked) || entry.event.is(EventType::RightsChanged));
            page.through = entry.position;
            match events::frame(cx, &entry)? {
                Rendered::Told(event_type, frame) => page.add(Some((event_type, entry.conversation())), frame),
                Rendered::Nothing => {}
                Rendered::Unreadable => {
                    tracing::warn!("unreadable event: {}", entry.event.name());
                    let position = entry.position;
                    let gap = Gap { reason: GapReason::Unreadable, after: position - 1, position };
                    page.add(None, EventFrame::new(events::GAP, gap));
                }
            }
            if page.bytes >= PAGE_BYTES {
                break;
            }
        }
        Ok(page)
    }

    /// Each with its position. With a filter, only those that it allows.
    pub fn frames_after(
        &self,
        position: i64,
        filter: Option<&EventFilter>,
    ) -> impl Iterator<Item = (i64, &EventFrame)> {
        let visible = self.frames.iter().filter(move |told| told.position > position && told.is_visible(filter));
        visible.map(|told| (told.position, &told.frame))
    }

    fn skip_to(&mut self, position: i64) {
        if position > self.through {
            let gap = Gap { reason: GapReason::Pruned, after: self.through, position };
            self.through = position;
            self.add(None, EventFrame::new(events::GAP, gap));
        }
    }

    fn add(&mut self, about: Option<(String, Option<ConversationId>)>, frame: EventFrame) {
        let (event_type, conversation) = about.unzip();
        let conversation = conversation.flatten().map(|it| it.as_str().to_owned());
        self.bytes += frame.bytes();
        self.frames.push(Told { position: self.through, event_type, conversation, frame });
    }
}

#[derive(Default)]
pub struct Recent {
    pages: VecDeque<Arc<Page>>,
    held_bytes: usize,
    /// How far the follower has read.
    pub position: i64,
    /// The size of every frame made so far.
    pub total_bytes: usize,
    /// How often a token has been revoked or an agent's rights have changed so far.
    pub rights_changes: u64,
}

impl Recent {
    pub fn starting_at(position: i64) -> Self {
        Self { position, ..Self::default() }
    }

    /// The page that goes on from a position, if it is held.
    pub fn page_after(&self, position: i64) -> Option<Arc<Page>> {
        let next = self.pages.get(self.pages.partition_point(|page| page.through <= position))?;
        (next.after <= position).then(|| next.clone())
    }

    fn push(&mut self, page: Page) {
        self.position = page.through;
        self.held_bytes += page.bytes;
        self.total_bytes += page.bytes;
        self.rights_changes += page.rights_changes;
        self.pages.push_back(Arc::new(page));
        while self.held_bytes > RECENT_BYTES || self.pages.len() > RECENT_PAGES {
            self.held_bytes -= self.pages.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }
}

/// Blocks its thread with each read. Returns once nobody holds the other end of `recent`.
pub async fn follow(cx: Context, recent: watch::Sender<Recent>) {
    let mut rings = client::watch_changes(&cx);
    let mut last_trouble = None;
    while !recent.is_closed() {
        let position = recent.borrow().position;
        let read = Page::read(&cx, position);
        let trouble = read.as_ref().err().cloned();
        if let Some(error) = &trouble
            && trouble != last_trouble
        {
            tracing::warn!(%error, "the gateway cannot read the event log");
        }
        last_trouble = trouble;
        match read {
            Ok(page) if page.through > position => recent.send_modify(|recent| recent.push(page)),
            _ => tokio::select! {
                () = recent.closed() => {}
                _ = tokio::time::timeout(GLANCE, rings.changed()) => {}
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_page_that_leaves_no_hole_is_offered() {
        let mut recent = Recent::starting_at(0);
        for after in [0, 10, 20] {
            recent.push(Page { after, through: after + 10, bytes: RECENT_BYTES / 2, ..Page::default() });
        }
        let offered = [0, 9, 10, 19, 20, 30].map(|position| recent.page_after(position).map(|page| page.through));
        assert_eq!(offered, [None, None, Some(20), Some(20), Some(30), None]);
    }
}
