//! Workflows, runs and rehearsals as lines for a person.

use serde_json::Value;

use super::events::{glimpse, local_time};
use crate::api::Envelope;
use crate::i18n::Key;
use crate::text;
use crate::workflows::rules::{DryRun, Outlook, StepPath, StepState};
use crate::workflows::{Run, RunDetails, RunState, SavedWorkflow};

/// `--json` has the whole of a value.
const VALUE_CELLS: usize = 600;

pub fn workflow_row(saved: &SavedWorkflow) -> Vec<String> {
    let workflow = &saved.workflow;
    vec![
        workflow.id.clone(),
        tr!(if saved.enabled { key!("steering.on") } else { key!("steering.off") }),
        workflow.trigger.to_string(),
        saved.next_run.map(|time| tr!("steering.next", time = local_time(time))).unwrap_or_default(),
        workflow.name.clone().unwrap_or_default(),
    ]
}

pub fn run_row(run: &Run) -> Vec<String> {
    let outcome = match (&run.error, run.wake_at) {
        (Some(error), _) => text::cut(&text::inert_line(error), 100).into_owned(),
        (None, time) => time.map(|time| tr!("steering.next", time = local_time(time))).unwrap_or_default(),
    };
    let state = tr!(match run.state {
        RunState::Queued => key!("steering.state_queued"),
        RunState::Running => key!("steering.state_running"),
        RunState::Waiting => key!("steering.state_waiting"),
        RunState::Completed => key!("steering.state_completed"),
        RunState::Failed => key!("steering.state_failed"),
        RunState::Cancelled => key!("steering.state_cancelled"),
    });
    vec![run.id.clone(), local_time(run.queued_at), run.workflow_id.clone(), run.event_type.clone(), state, outcome]
}

pub fn workflow_lines(saved: &SavedWorkflow, runs: &[Run]) -> Vec<String> {
    let mut lines = text::columns([workflow_row(saved)].into_iter());
    lines.extend(saved.workflow.description.clone());
    lines.extend(saved.owner.as_ref().map(|agent| tr!("steering.owner", agent = agent)));
    let if_any = |tests: String| Some(tests).filter(|tests| !tests.is_empty());
    lines.extend(if_any(saved.workflow.trigger.conditions.to_string()).map(|it| tr!("steering.only_if", text = it)));
    lines.push(String::new());
    for step in saved.workflow.all_steps() {
        let call = step.call();
        let mut shown = StepLines::new(&mut lines, &step.path, call.map(|it| (&it.agent, &it.action)), "");
        shown.add(key!("steering.step_id"), step.id.clone());
        shown.add(key!("steering.only_if"), if_any(step.conditions.to_string()));
        shown.add(key!("steering.input"), call.and_then(|call| call.written_input.as_ref()).map(value));
        let time_limit = call.and_then(|call| call.time_limit);
        shown.add(key!("steering.time_limit"), time_limit.map(|limit| limit.as_secs_f64().to_string()));
        shown.add(key!("steering.publishes"), step.output_event.clone());
    }
    lines.push(String::new());
    if runs.is_empty() {
        lines.push(tr!("steering.no_runs"));
    }
    lines.extend(text::columns(runs.iter().map(run_row)));
    lines
}

pub fn run_lines(details: &RunDetails) -> Vec<String> {
    let mut lines = text::columns([run_row(&details.run)].into_iter());
    lines.extend([event_line(&details.event), String::new()]);
    for record in details.progress.records() {
        let mut state = vec![tr!(match record.state {
            StepState::Waiting => key!("steering.state_waiting"),
            StepState::Running => key!("steering.state_running"),
            StepState::Skipped => key!("steering.skipped"),
            StepState::Done => key!("steering.state_completed"),
            StepState::Failed if record.continued => key!("steering.continued"),
            StepState::Failed => key!("steering.state_failed"),
        })];
        if record.attempts > 1 {
            state.push(tr!("steering.attempts", count = record.attempts));
        }
        if let Some((start, end)) = record.started_at.zip(record.finished_at) {
            state.push(format!("{} ms", (end - start).num_milliseconds()));
        }
        let call = record.agent.as_ref().zip(record.action.as_ref());
        let mut shown = StepLines::new(&mut lines, &record.step, call, &state.join("  "));
        shown.add(key!("steering.step_id"), record.id.clone());
        shown.add(key!("steering.unmet"), record.unmet.clone());
        shown.add(key!("steering.input"), (record.attempts > 0).then(|| value(&record.input)));
        if record.error.is_none() {
            shown.add(key!("steering.missing"), joined(&record.missing));
        }
        shown.add(key!("steering.result"), (call.is_some() && !record.result.is_null()).then(|| value(&record.result)));
        shown.add(key!("steering.error"), record.error.clone());
    }
    lines
}

pub fn rehearsal_lines(event: Option<&Envelope>, rehearsal: &DryRun) -> Vec<String> {
    let verdict = match &rehearsal.mismatch {
        Some(why) => tr!("steering.would_not_start", text = why),
        None => tr!("steering.would_start"),
    };
    let mut lines = vec![event.map_or_else(|| tr!("steering.on_schedule"), event_line), verdict, String::new()];
    for step in &rehearsal.steps {
        let (outlook, reason) = match step.outlook {
            Outlook::Runs => (key!("steering.would_run"), key!("steering.unmet")),
            Outlook::Depends => (key!("steering.depends"), key!("steering.only_if")),
            Outlook::OnError => (key!("steering.on_error"), key!("steering.only_if")),
            Outlook::Fails => (key!("steering.would_fail"), key!("steering.error")),
            Outlook::Skipped => (key!("steering.skipped"), key!("steering.unmet")),
        };
        let mut shown =
            StepLines::new(&mut lines, &step.step, step.agent.as_ref().zip(step.action.as_ref()), &tr!(outlook));
        shown.add(key!("steering.step_id"), step.id.clone());
        shown.add(reason, step.reason.clone());
        shown.add(key!("steering.input"), step.input.as_ref().map(value));
        if step.outlook != Outlook::Fails {
            shown.add(key!("steering.missing"), joined(&step.missing));
        }
        if step.outlook != Outlook::Skipped {
            shown.add(key!("steering.publishes"), step.output_event.clone());
        }
    }
    lines
}

fn event_line(event: &Envelope) -> String {
    tr!("steering.event", name = event.event_type, id = event.event_id, text = glimpse(&event.payload))
}

fn value(value: &Value) -> String {
    text::cut(&value.to_string(), VALUE_CELLS).into_owned()
}

fn joined(paths: &[String]) -> Option<String> {
    (!paths.is_empty()).then(|| paths.join(", "))
}

/// A step's heading, with its details beneath.
struct StepLines<'a> {
    lines: &'a mut Vec<String>,
    margin: String,
}

impl<'a> StepLines<'a> {
    fn new(lines: &'a mut Vec<String>, step: &StepPath, call: Option<(&String, &String)>, state: &str) -> Self {
        let margin = "  ".repeat(step.depth());
        let call = call.map(|(agent, action)| format!("  {agent} {action}")).unwrap_or_default();
        lines.push(format!("{margin}{step}{call}  {state}").trim_end().to_owned());
        Self { lines, margin }
    }

    fn add(&mut self, key: Key, detail: Option<String>) {
        if let Some(detail) = detail {
            self.lines.push(format!("{}    {}", self.margin, tr!(key, text = text::inert_line(&detail))));
        }
    }
}
