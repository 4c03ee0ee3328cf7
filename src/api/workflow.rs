//! An event in its envelope as programs get it, and what events say of workflows.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Envelope;

/// An event as workflows and agents get it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BusEvent")]
pub struct EventView {
    #[serde(flatten)]
    pub envelope: Envelope,
    /// Its place in the event log.
    pub position: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RunChange {
    #[serde(flatten)]
    pub failure: Option<RunFailure>,
    pub workflow_id: String,
    pub run_id: String,
    /// Of the event that started the run.
    pub event_id: String,
    pub event_type: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RunFailure {
    /// The step that failed, such as `steps[1]`.
    // It may be null but not missing, or every run would be read as a failure.
    #[serde(deserialize_with = "Option::deserialize")]
    pub step: Option<String>,
    pub error: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Notification {
    pub text: String,
    pub workflow: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ScheduledTime {
    pub scheduled_at: String,
}
