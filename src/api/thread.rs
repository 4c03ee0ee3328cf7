//! A thread as programs get it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::oceanbus::OpenId;
use crate::threads::rules::ThreadStatus;

/// A topic within a conversation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Thread")]
pub struct ThreadView {
    pub thread_id: String,
    /// The other side's OpenID. Absent in a group.
    #[schemars(with = "Option<String>")]
    pub peer: Option<OpenId>,
    /// The id of its group.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    pub contact: Option<String>,
    pub subject: String,
    pub status: ThreadStatus,
    /// Whatever its creator attached.
    #[schemars(skip_serializing_if = "Value::is_null")]
    pub payload: Value,
    pub unread: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ThreadChange {
    pub thread_id: String,
    /// The other side's OpenID. Absent in a group.
    #[schemars(with = "Option<String>")]
    pub peer: Option<OpenId>,
    /// The id of its group.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    pub subject: Option<String>,
    pub status: ThreadStatus,
}
