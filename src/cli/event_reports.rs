//! `events status`, `metrics` and `audit`.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::Cli;
use super::events::local_time;
use crate::error::Result;
use crate::profile::database::{Audit, Outcome};
use crate::time::{Time, iso};
use crate::workflows::ops::events::EventsMetrics;
use crate::workflows::ops::runs::RunsMetrics;
use crate::workflows::{EndedRuns, EventCounts, RunCounts};
use crate::{text, workflows};

#[derive(Serialize)]
struct Metrics<'a> {
    #[serde(flatten)]
    events: &'a EventCounts,
    runs: PrintedRunCounts<'a>,
}

#[derive(Serialize)]
struct PrintedRunCounts<'a> {
    #[serde(flatten)]
    ended: PrintedTotals,
    queued: u64,
    running: u64,
    waiting: u64,
    #[serde(serialize_with = "in_order")]
    by_workflow: &'a [(String, EndedRuns)],
}

impl<'a> From<&'a RunCounts> for PrintedRunCounts<'a> {
    fn from(counts: &'a RunCounts) -> Self {
        let RunCounts { queued, running, waiting, .. } = *counts;

        Self { ended: (&counts.ended).into(), queued, running, waiting, by_workflow: &counts.by_workflow }
    }
}

fn in_order<S: Serializer>(totals: &[(String, EndedRuns)], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_map(totals.iter().map(|(id, ended)| (id, PrintedTotals::from(ended))))
}

/// With null for the average that the gateway leaves out.
#[derive(Serialize)]
struct PrintedTotals {
    completed: u64,
    failed: u64,
    average_ms: Option<i64>,
}

impl From<&EndedRuns> for PrintedTotals {
    fn from(&EndedRuns { completed, failed, average_ms }: &EndedRuns) -> Self {
        Self { completed, failed, average_ms }
    }
}

/// With null for the user, where the gateway leaves the agent out.
#[derive(Serialize)]
struct PrintedAudit<'a> {
    at: String,
    agent: Option<&'a str>,
    action: &'a str,
    subject: &'a str,
    outcome: &'a Outcome,
    detail: &'a str,
}

impl<'a> From<&'a (Time, Audit)> for PrintedAudit<'a> {
    fn from((at, entry): &'a (Time, Audit)) -> Self {
        let Audit { agent, action, subject, outcome, detail } = entry;
        Self { at: iso(*at), agent: agent.as_deref(), action, subject, outcome, detail }
    }
}

impl Cli {
    pub(super) fn bus_status(&self) -> Result<()> {
        let status = workflows::bus_status(&self.cx)?;
        let is_needed = status.workflows + status.subscriptions > 0 || status.queue.is_some();
        let engine = match (status.engine_running, is_needed) {
            (true, _) => tr!("bus_status.running"),
            (false, true) => tr!("bus_status.stopped"),
            (false, false) => tr!("bus_status.idle"),
        };
        let queue = match &status.queue {
            Some(queue) => {
                tr!("bus_status.queue_holds", path = queue.folder, waiting = queue.waiting, failed = queue.failed)
            }
            None => tr!("bus_status.no_queue"),
        };
        let rows = [
            vec![tr!("bus_status.engine"), engine],
            vec![tr!("bus_status.events"), tr!("bus_status.kept", events = status.events, days = status.keep_days)],
            vec![tr!("bus_status.workflows"), status.workflows.to_string()],
            vec![tr!("bus_status.subscriptions"), status.subscriptions.to_string()],
            vec![tr!("bus_status.agents"), status.agents.to_string()],
            vec![tr!("bus_status.queue"), queue],
        ];
        self.console.result(|| &status, || text::columns(rows.into_iter()))
    }

    pub(super) fn bus_metrics(&self) -> Result<()> {
        let events = self.perform(EventsMetrics {})?;
        let runs = self.perform(RunsMetrics {})?;
        self.console.result(|| Metrics { events: &events, runs: (&runs).into() }, || metrics_lines(&events, &runs))
    }

    pub(super) fn audit(&self, count: usize, only_refused: bool) -> Result<()> {
        let entries = self.cx.audit_log(only_refused.then_some(Outcome::Refused), count)?;
        self.console.list(&entries, PrintedAudit::from, audit_row, &tr!("audit_log.empty"))
    }
}

fn metrics_lines(events: &EventCounts, runs: &RunCounts) -> Vec<String> {
    let totals = tr!(
        "bus_metrics.totals",
        all = events.events,
        day = events.last_day,
        hour = events.last_hour,
        refused = events.refused
    );
    let mut lines = vec![totals];
    lines.extend(table(&tr!("bus_metrics.by_type"), highest_first(&events.by_type)));
    lines.extend(table(&tr!("bus_metrics.by_source"), highest_first(&events.by_source)));
    let rows = runs.by_workflow.iter().map(|(id, ended)| {
        let average = ended.average_ms.map_or_else(|| "-".into(), |average| average.to_string());
        vec![id.clone(), ended.completed.to_string(), ended.failed.to_string(), average]
    });
    lines.extend(table(&tr!("bus_metrics.by_workflow"), rows.collect()));
    lines
}

fn highest_first(counts: &BTreeMap<String, u32>) -> Vec<Vec<String>> {
    let mut counts: Vec<_> = counts.iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    counts.into_iter().map(|(name, count)| vec![name.clone(), count.to_string()]).collect()
}

/// After a blank line, or nothing if it has no rows. `headings` are separated by `|`.
fn table(headings: &str, rows: Vec<Vec<String>>) -> Vec<String> {
    if rows.is_empty() {
        return Vec::new();
    }
    let headings = headings.split('|').map(Into::into).collect();
    std::iter::once(String::new()).chain(text::columns(std::iter::once(headings).chain(rows))).collect()
}

fn audit_row((at, entry): &(Time, Audit)) -> Vec<String> {
    let Audit { agent, action, subject, outcome, detail } = entry.clone();
    vec![local_time(*at), outcome.label(), agent.unwrap_or_else(|| "-".into()), action, subject, detail]
}
