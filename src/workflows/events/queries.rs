//! Looking events up, and following them as they come.

use super::{BUILT_IN_AGENT, envelopes, quoted};
use crate::api::{Envelope, Pattern};
use crate::error::{Error, Result};
use crate::messaging;
use crate::profile::EventFilter;
use crate::profile::{Context, Permission};
use crate::time::Time;
use crate::workflows::store::published::{Head, Span};

const PAGE: usize = 1_000;

#[derive(Debug, Clone, Default)]
pub struct EventQuery {
    /// None stands for all that the caller may see.
    pub types: Vec<Pattern>,
    pub source: Option<String>,
    /// By when they entered the log.
    pub since: Option<Time>,
    /// With a position, `limit` takes the first events after it. Without, it takes the latest.
    pub after: Option<i64>,
    pub limit: Option<usize>,
}

impl EventQuery {
    fn wants(&self, head: &Head, filter: &EventFilter) -> bool {
        head.is_event()
            && (self.types.is_empty() || self.types.iter().any(|pattern| pattern.matches(&head.event_type)))
            && filter.allows(&head.event_type, head.conversation.as_deref())
            && self.source.as_ref().is_none_or(|source| source == head.source.as_deref().unwrap_or(BUILT_IN_AGENT))
    }
}

/// Shows each event with its position, oldest first, and returns the position from which to go on.
pub fn each_event(
    cx: &Context,
    query: &EventQuery,
    mut show: impl FnMut((i64, Envelope)) -> Result<()>,
) -> Result<i64> {
    for pattern in &query.types {
        cx.require(Permission::Subscribe(pattern))?;
    }
    let filter = cx.event_filter()?;
    messaging::remove_expired(cx)?;
    let last = messaging::last_event(cx)?;
    let most = query.limit.unwrap_or(usize::MAX);
    let after = query.after.unwrap_or(0);
    let newest_first = query.after.is_none();
    let mut span = Span { after, before: last + 1, since: query.since, newest_first };
    let mut found = Vec::new();
    while found.len() < most {
        let heads = cx.read(|db| db.heads(span, PAGE))?;
        let Some(end) = heads.last() else { break };
        if newest_first {
            span.before = end.position;
        } else {
            span.after = end.position;
        }
        found.extend(heads.iter().filter(|head| query.wants(head, &filter)).map(|head| head.position));
    }
    let is_cut_short = !newest_first && found.len() >= most;
    found.truncate(most);
    found.sort_unstable();
    for &position in &found {
        if let Some(envelope) = envelopes::envelope_at(cx, position)? {
            show((position, envelope))?;
        }
    }
    Ok(if is_cut_short { found.last().copied().unwrap_or(after) } else { last })
}

pub fn query_events(cx: &Context, query: &EventQuery) -> Result<Vec<(i64, Envelope)>> {
    let mut events = Vec::new();
    each_event(cx, query, |event| {
        events.push(event);
        Ok(())
    })?;
    Ok(events)
}

/// The event with this id, if the caller may see it.
pub fn event(cx: &Context, id: &str) -> Result<(i64, Envelope)> {
    let filter = cx.event_filter()?;
    messaging::remove_expired(cx)?;
    let found = cx.read(|db| envelopes::event_in(cx, db, id.trim()))?;
    let found = found.filter(|(_, event)| {
        let is_ours = event.source_agent == BUILT_IN_AGENT;
        let conversation = event.payload["group"].as_str().or(event.payload["peer"].as_str());
        filter.allows(&event.event_type, conversation.filter(|_| is_ours))
    });
    found.ok_or_else(|| Error::failed(phrase!("publishing.no_such_event", id = quoted(id))))
}

/// While the result lives, `client::rings` also changes after a commit in another process. It is absent if the
/// system has run out of watches.
pub fn hear_other_processes(cx: &Context) -> Result<Option<impl Sized + use<>>> {
    // The folder that is watched must exist.
    cx.run_file("bell")?;
    Ok(cx.signal().relay())
}
