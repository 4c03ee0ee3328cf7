//! `get_approval`. No tool answers one: a host can answer an elicitation by itself, so the user does it in Ocean Chat.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::api::ApprovalState;
use crate::client::approvals::ops::ApprovalsGet;
use crate::error::Result;
use crate::mcp::tool::{Call, Hint, Tool};
use crate::ops::perform;

/// Says what has become of a call that failed with `needs_approval`. Once it is `approved`, it has been done.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetApproval {
    /// The failure's `approval`.
    id: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Approval {
    id: String,
    state: ApprovalState,
    /// What the user is shown, while it waits.
    untrusted_summary: Option<String>,
    /// What the operation gave.
    untrusted_result: Option<Value>,
    /// Why it has `failed`.
    untrusted_detail: Option<String>,
}

impl Tool for GetApproval {
    const NAME: &str = "get_approval";
    const HINT: Hint = Hint::Reads;
    type Output = Approval;

    async fn run(self, call: Call) -> Result<Approval> {
        let found = call.work(|cx| perform(cx, ApprovalsGet { id: self.id })).await?;
        Ok(Approval {
            id: found.id,
            state: found.state,
            untrusted_summary: found.summary,
            untrusted_result: found.result,
            untrusted_detail: found.error,
        })
    }
}
