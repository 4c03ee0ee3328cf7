//! What an agent has to ask the user for among workflows. A registered agent's permissions decide for it instead.

use serde_json::{Value, json};

use super::rules::Workflow;
use crate::api::Grant;
use crate::error::Result;
use crate::i18n::Key;
use crate::profile::{ApprovalRequest, Context};

pub fn to_add(cx: &Context, workflow: &Workflow) -> Result<()> {
    ask(cx, || {
        let replaces = cx.read(|db| db.workflow(&workflow.id))?.is_some();
        let headline = if replaces { key!("approval.replace_workflow") } else { key!("approval.add_workflow") };
        let params = json!({ "workflow": workflow.source });
        let request = ApprovalRequest::new("workflows.add", params, phrase!(headline, id = workflow.id));
        Ok(request.with_body(format!("{:#}", workflow.source)))
    })
}

/// `params` are the operation's own.
pub fn to_steer(cx: &Context, workflow_id: &str, method: &'static str, headline: Key, params: Value) -> Result<()> {
    ask(cx, || {
        // It may be another by the time of the answer.
        let definition = cx.read(|db| super::definitions::find(db, workflow_id))?.definition_key;
        let body = params.get("payload").map(|payload| format!("{payload:#}")).unwrap_or_default();
        let request = ApprovalRequest::new(method, params, phrase!(headline, id = workflow_id));
        Ok(request.and([phrase!("approval.workflow_version", version = definition)]).with_body(body))
    })
}

fn ask(cx: &Context, request: impl FnOnce() -> Result<ApprovalRequest>) -> Result<()> {
    if cx.bound_agent()?.is_some() { Ok(()) } else { cx.ask(Grant::Workflows, request) }
}
