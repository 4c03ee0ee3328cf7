//! The user's workflows in the demo. They run once the screen opens, on the threads of the opening scene.

use serde_json::json;

use crate::api::event::EventType;
use crate::error::{Error, Result};
use crate::profile::Context;
use crate::workflows;
use crate::workflows::BUILT_IN_AGENT;
use crate::workflows::rules::{Mistake, Workflow};

/// None of them writes to anybody, so every line in a conversation is the user's or a script's.
pub fn add(user: &Context) -> Result<()> {
    let step = |action, input| json!({ "agent": BUILT_IN_AGENT, "action": action, "input": input });
    let briefing = Workflow::from_value(json!({
        "workflow_id": "thread-briefing",
        "name": tr!("demo.workflow"),
        "trigger": { "event_type": EventType::ThreadCreated.name() },
        "steps": [
            step("recall", json!({ "query": "{{payload.subject}}", "with": "{{payload.peer}}" })),
            step("meetings", json!({ "days": 14 })),
            step("context_set", json!({ "key": "latest_thread", "value": "{{payload.subject}}" })),
        ],
    }));
    let briefing = briefing.map_err(|mistakes| Error::failed(Mistake::report("demo", &mistakes)))?;
    let morning = workflows::examples().into_iter().map(|it| it.0).filter(|it| it.trigger.schedule.is_some());
    for workflow in [briefing].into_iter().chain(morning) {
        workflows::add(user, workflow)?;
    }
    Ok(())
}
