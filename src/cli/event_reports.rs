//! `events status`, `metrics` and `audit`.

use serde_json::json;

use super::Cli;
use super::events::local_time;
use crate::error::Result;
use crate::profile::audit_json;
use crate::profile::database::{Audit, Outcome};
use crate::time::Time;
use crate::{text, workflows};

impl Cli {
    pub(super) fn bus_status(&self) -> Result<()> {
        let mut status = workflows::bus_status(&self.cx)?;
        let workflows = workflows::list(&self.cx)?.len();
        let is_running = workflows::engine_is_running(&self.cx);
        let subscriptions = workflows::subscriptions(&self.cx)?.len();
        status["workflows"] = json!(workflows);
        status["subscriptions"] = json!(subscriptions);
        status["engine_running"] = json!(is_running);
        let is_needed = workflows + subscriptions > 0 || !status["queue"].is_null();
        let queue = &status["queue"];
        let engine = match (is_running, is_needed) {
            (true, _) => tr!("bus_status.running"),
            (false, true) => tr!("bus_status.stopped"),
            (false, false) => tr!("bus_status.idle"),
        };
        let queue = queue["folder"].as_str().map_or_else(
            || tr!("bus_status.no_queue"),
            |folder| tr!("bus_status.queue_holds", path = folder, waiting = queue["waiting"], failed = queue["failed"]),
        );
        let rows = [
            (tr!("bus_status.engine"), engine),
            (tr!("bus_status.events"), tr!("bus_status.kept", events = status["events"], days = status["keep_days"])),
            (tr!("bus_status.workflows"), workflows.to_string()),
            (tr!("bus_status.subscriptions"), subscriptions.to_string()),
            (tr!("bus_status.agents"), status["agents"].to_string()),
            (tr!("bus_status.queue"), queue),
        ];
        self.console
            .result(|| status.clone(), || text::columns(rows.into_iter().map(|(name, value)| vec![name, value])))
    }

    pub(super) fn bus_metrics(&self) -> Result<()> {
        let mut metrics = workflows::event_metrics(&self.cx)?;
        let workflows = workflows::workflow_metrics(&self.cx)?;
        let all = &metrics["events"];
        let day = &metrics["last_day"];
        let hour = &metrics["last_hour"];
        let mut lines =
            vec![tr!("bus_metrics.totals", all = all, day = day, hour = hour, refused = metrics["refused"])];
        for (field, heading) in [("by_type", key!("bus_metrics.by_type")), ("by_source", key!("bus_metrics.by_source"))]
        {
            let mut counts: Vec<_> = metrics[field].as_object().into_iter().flatten().collect();
            counts.sort_by_key(|(_, count)| std::cmp::Reverse(count.as_u64()));
            let rows = counts.into_iter().map(|(name, count)| vec![name.clone(), count.to_string()]);
            lines.extend(table(&tr!(heading), rows.collect()));
        }
        let runs = workflows["by_workflow"].as_object().into_iter().flatten().map(|(id, totals)| {
            let cell = |field: &str| totals[field].as_i64().map_or_else(|| "-".into(), |count| count.to_string());
            vec![id.clone(), cell("completed"), cell("failed"), cell("average_ms")]
        });
        lines.extend(table(&tr!("bus_metrics.by_workflow"), runs.collect()));
        metrics["runs"] = workflows;
        self.console.result(|| metrics, || lines)
    }

    pub(super) fn audit(&self, count: usize, only_refused: bool) -> Result<()> {
        let entries = self.cx.audit_log(only_refused.then_some(Outcome::Refused), count)?;
        self.console.list(&entries, audit_json, audit_row, &tr!("audit_log.empty"))
    }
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
    let outcome = match outcome {
        Outcome::Done => tr!("audit_log.done"),
        Outcome::Failed => tr!("audit_log.failed"),
        Outcome::Refused => tr!("audit_log.refused"),
    };
    vec![local_time(*at), outcome, agent.unwrap_or_else(|| "-".into()), action, subject, detail]
}
