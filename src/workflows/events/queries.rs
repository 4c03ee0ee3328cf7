//! Looking events up, following them as they come, and counting them.

use chrono::{Duration, Utc};
use serde_json::{Value, json};

use super::{BUILT_IN_AGENT, envelopes, queue, quoted};
use crate::api::{Envelope, Pattern, Permissions};
use crate::error::{Error, Result};
use crate::messaging;
use crate::profile::{Context, Permission};
use crate::time::{Time, iso};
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
    fn wants(&self, head: &Head, granted: Option<&Permissions>) -> bool {
        head.is_event()
            && (self.types.is_empty() || self.types.iter().any(|pattern| pattern.matches(&head.event_type)))
            && granted.is_none_or(|granted| granted.may_receive(&head.event_type))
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
    let granted = cx.permissions()?;
    let last = messaging::last_event(cx)?;
    let most = query.limit.unwrap_or(usize::MAX);
    let after = query.after.unwrap_or(0);
    let newest_first = query.after.is_none();
    let mut span = Span { after, before: last + 1, since: query.since, newest_first };
    let mut found = Vec::new();
    while found.len() < most {
        let heads = cx.read(|db| db.heads(span, PAGE))?;
        let Some(end) = heads.last() else { break };
        *(if newest_first { &mut span.before } else { &mut span.after }) = end.position;
        found.extend(heads.iter().filter(|head| query.wants(head, granted.as_ref())).map(|head| head.position));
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
    let granted = cx.permissions()?;
    let found = cx.read(|db| envelopes::event_in(cx, db, id.trim()))?;
    let found = found.filter(|(_, event)| granted.is_none_or(|granted| granted.may_receive(&event.event_type)));
    found.ok_or_else(|| Error::failed(phrase!("publishing.no_such_event", id = quoted(id))))
}

/// While the result lives, [`Context::rings`] also changes after a commit in another process. It is absent if the
/// system has run out of watches.
pub fn hear_other_processes(cx: &Context) -> Result<Option<impl Sized + use<>>> {
    cx.run_file("bell").map(|_| cx.signal().relay())
}

/// The state of the bus, as `events status` prints it.
pub fn bus_status(cx: &Context) -> Result<Value> {
    let (events, position, agents, (keys, _)) =
        cx.read(|db| Ok((db.tally_events(None)?, db.last_event()?, db.count_agents()?, db.context_size()?)))?;
    let settings = &cx.settings().automation;
    Ok(json!({
        "events": events.total,
        "oldest": events.oldest.map(iso),
        "position": position,
        "keep_days": settings.events_kept().num_days(),
        "max_event_kb": settings.max_event_bytes() >> 10,
        "agents": agents,
        "context_keys": keys,
        "queue": queue::queue_status(cx),
    }))
}

/// Counts of the events that the log holds, as `events metrics` prints them.
pub fn event_metrics(cx: &Context) -> Result<Value> {
    let (mut all, hour, day, refused) = cx.read(|db| {
        let within = |hours| db.tally_events(Some(Utc::now() - Duration::hours(hours))).map(|it| it.total);
        Ok((db.tally_events(None)?, within(1)?, within(24)?, db.count_refusals()?))
    })?;
    let own = all.total - all.by_source.values().sum::<u32>();
    if own > 0 {
        *all.by_source.entry(BUILT_IN_AGENT.into()).or_default() += own;
    }
    Ok(json!({
        "events": all.total,
        "last_hour": hour,
        "last_day": day,
        "by_type": all.by_type,
        "by_source": all.by_source,
        "refused": refused,
    }))
}
