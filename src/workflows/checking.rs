//! What a workflow's file alone cannot tell: whether its agents exist here, and what it would do.

use std::path::Path;

use chrono::Utc;
use serde_json::json;

use super::actions;
use super::engine::calls;
use super::events::publishing::NewEvent;
use super::events::queries::EventQuery;
use super::events::{BUILT_IN_AGENT, context, queries, schemas};
use super::rules::{BuiltIn, DryRun, LARGEST_FILE, Mistake, Workflow};
use crate::api::{Envelope, check_event_type};
use crate::error::{Error, Result};
use crate::profile::{Context, read_start};

/// A workflow, or all that is wrong with it.
pub type Checked = std::result::Result<Workflow, Vec<Mistake>>;

pub fn read_file(path: &Path) -> Result<Checked> {
    Ok(Workflow::read(read_start(path, LARGEST_FILE as u64 + 1)?).and_then(with_known_methods))
}

/// A `call` whose method is written out must name one that there is.
pub fn with_known_methods(workflow: Workflow) -> Checked {
    let mut mistakes = Vec::new();
    for (step, call) in workflow.calls() {
        if call.built_in() == Some(BuiltIn::Call)
            && call.is_written("method")
            && let Some(input) = &call.written_input
            && let Err(error) = actions::method_named(input["method"].as_str().unwrap_or_default())
        {
            mistakes.push(Mistake::new(step.as_str(), error.to_string()));
        }
    }
    if mistakes.is_empty() { Ok(workflow) } else { Err(mistakes) }
}

/// The steps whose agent has no program yet. That may be put right before they run. Also those with a `timeout`, which
/// may be meant for the program.
pub fn warnings(cx: &Context, workflow: &Workflow) -> Vec<Mistake> {
    let outside = workflow.calls().into_iter().filter(|(_, call)| call.agent != BUILT_IN_AGENT);
    let lacks =
        outside.filter_map(|(step, call)| Some((step, calls::program_of(cx, &call.agent, &call.action).err()?)));
    let mut warnings: Vec<_> = lacks.map(|(step, error)| Mistake::new(step.as_str(), error.to_string())).collect();
    for (step, call) in workflow.calls() {
        if call.extra.contains_key("timeout") && call.time_limit.is_none() {
            warnings.push(Mistake::new(step.as_str(), tr!("definition.not_a_time_limit")));
        }
    }
    warnings
}

/// Changes nothing. With no event given it tries a scheduled time, or else the latest event that the workflow
/// listens to, or else an empty one. Returns the event that it tried.
pub fn rehearse(cx: &Context, workflow: &Workflow, given: Option<NewEvent>) -> Result<(Option<Envelope>, DryRun)> {
    let trigger = &workflow.trigger;
    let is_given = given.is_some();
    let event = match given {
        Some(given) => Some(imagined(given)?),
        None if trigger.schedule.is_some() => None,
        None => {
            let query = EventQuery { types: trigger.event_types.clone(), limit: Some(1), ..EventQuery::default() };
            let empty = || imagined(NewEvent::new(&trigger.sample_type(), json!({})));
            Some(queries::query_events(cx, &query)?.pop().map_or_else(empty, |(_, latest)| Ok(latest))?)
        }
    };
    let mut rehearsal = super::rules::rehearse(workflow, event.as_ref(), &context::whole(cx)?);
    if let Some(event) = event.as_ref().filter(|_| is_given && rehearsal.mismatch.is_none()) {
        rehearsal.mismatch = cx.read(|db| schemas::misfit(cx, db, &event.event_type, &event.payload))?;
    }
    Ok((event, rehearsal))
}

/// As it would be if it were published now. Our own types are allowed, since nothing hears of it.
fn imagined(new: NewEvent) -> Result<Envelope> {
    check_event_type(&new.event_type).map_err(Error::usage)?;
    let timestamp = new.timestamp.unwrap_or_else(Utc::now);
    Ok(Envelope {
        event_id: new.event_id.unwrap_or_else(|| Envelope::id_at(timestamp, 0)),
        event_type: new.event_type,
        timestamp,
        source_agent: new.source_agent.unwrap_or_else(|| "user".into()),
        payload: if new.payload.is_null() { json!({}) } else { new.payload },
        metadata: new.metadata,
    })
}
