mod files;
mod references;
mod runs;
mod schedules;
mod schemas;
mod values;

use serde_json::{Value, json};

use super::*;
use crate::api::Envelope;

fn event(payload: Value) -> Envelope {
    Envelope { event_id: "evt_1".into(), event_type: "test.happened".into(), payload, ..Envelope::default() }
}

fn with_steps(steps: Value) -> Value {
    json!({ "workflow_id": "w", "trigger": { "event_type": "test.*" }, "steps": steps })
}

#[track_caller]
fn workflow(steps: Value) -> Workflow {
    Workflow::from_value(with_steps(steps)).unwrap()
}
