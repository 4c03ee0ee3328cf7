//! Counts of events and runs, and the state of the bus.

use std::collections::BTreeMap;

use chrono::{Duration, Utc};
use schemars::JsonSchema;
use serde::Serialize;

use super::engine::starter::engine_is_running;
use super::events::BUILT_IN_AGENT;
use super::events::queue::{QueueStatus, queue_status};
use super::store::definitions::Totals;
use super::store::runs::RunState;
use super::{definitions, subscriptions};
use crate::error::Result;
use crate::profile::Context;
use crate::time::iso;

#[derive(Serialize)]
pub struct BusStatus {
    pub events: u32,
    pub oldest: Option<String>,
    pub position: i64,
    pub keep_days: i64,
    pub max_event_kb: usize,
    pub agents: u32,
    pub context_keys: u32,
    pub queue: Option<QueueStatus>,
    pub workflows: usize,
    pub subscriptions: usize,
    pub engine_running: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct EventCounts {
    pub events: u32,
    pub last_hour: u32,
    pub last_day: u32,
    pub by_type: BTreeMap<String, u32>,
    pub by_source: BTreeMap<String, u32>,
    /// The refusals in the audit log.
    pub refused: u32,
}

#[derive(Serialize, JsonSchema)]
pub struct EndedRuns {
    pub completed: u64,
    pub failed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub average_ms: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
pub struct RunCounts {
    pub queued: u64,
    pub running: u64,
    pub waiting: u64,
    #[serde(flatten)]
    pub ended: EndedRuns,
    #[serde(serialize_with = "by_id")]
    #[schemars(with = "BTreeMap<String, EndedRuns>")]
    pub by_workflow: Vec<(String, EndedRuns)>,
}

fn by_id<S: serde::Serializer>(totals: &[(String, EndedRuns)], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    let sorted: BTreeMap<_, _> = totals.iter().map(|(id, ended)| (id, ended)).collect();
    sorted.serialize(serializer)
}

impl EndedRuns {
    fn of(totals: &[Totals]) -> Self {
        let sum = |field: fn(&Totals) -> i64| totals.iter().map(field).sum::<i64>();
        let completed = sum(|it| it.completed);
        let failed = sum(|it| it.failed);
        let average_ms = sum(|it| it.milliseconds).checked_div(completed + failed);
        Self { completed: completed as u64, failed: failed as u64, average_ms }
    }
}

pub fn bus_status(cx: &Context) -> Result<BusStatus> {
    let (events, position, agents, (context_keys, _)) =
        cx.read(|db| Ok((db.tally_events(None)?, db.last_event()?, db.count_agents()?, db.context_size()?)))?;
    let settings = &cx.settings().automation;
    Ok(BusStatus {
        events: events.total,
        oldest: events.oldest.map(iso),
        position,
        keep_days: settings.events_kept().num_days(),
        max_event_kb: settings.max_event_bytes() >> 10,
        agents,
        context_keys,
        queue: queue_status(cx),
        workflows: definitions::list(cx)?.len(),
        subscriptions: subscriptions::subscriptions(cx)?.len(),
        engine_running: engine_is_running(cx),
    })
}

/// Of the events that the log holds.
pub fn event_counts(cx: &Context) -> Result<EventCounts> {
    cx.read(|db| {
        let within = |hours| db.tally_events(Some(Utc::now() - Duration::hours(hours)));
        let mut all = db.tally_events(None)?;
        let own = all.total - all.by_source.values().sum::<u32>();
        if own > 0 {
            *all.by_source.entry(BUILT_IN_AGENT.into()).or_default() += own;
        }
        Ok(EventCounts {
            events: all.total,
            last_hour: within(1)?.total,
            last_day: within(24)?.total,
            by_type: all.by_type,
            by_source: all.by_source,
            refused: db.count_refusals()?,
        })
    })
}

/// How many runs are under way, and how many have ended since each workflow or subscription was added.
pub fn run_counts(cx: &Context) -> Result<RunCounts> {
    let granted = cx.permissions()?;
    cx.read(|db| {
        let mut totals = db.workflow_totals()?;
        totals.retain(|it| granted.as_ref().is_none_or(|granted| granted.may_run(&it.workflow)));
        let each = totals.iter().map(|it| (it.workflow.clone(), EndedRuns::of(std::slice::from_ref(it))));
        Ok(RunCounts {
            queued: db.count_runs(RunState::Queued)? as u64,
            running: db.count_runs(RunState::Running)? as u64,
            waiting: db.count_runs(RunState::Waiting)? as u64,
            ended: EndedRuns::of(&totals),
            by_workflow: each.collect(),
        })
    })
}
