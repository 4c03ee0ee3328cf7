//! `ocean-chat mcp`, as a host meets it.

mod clients;
mod protocol;
mod rights;
mod tools;
mod untrusted;
mod waiting;

use serde_json::{Value, json};

use crate::commands::each;
use crate::support::mcp::Host;

/// The texts that one wait gives.
#[track_caller]
fn wait(host: &mut Host, seconds: u32) -> Vec<String> {
    theirs(&host.call("wait_for_messages", json!({ "timeout_seconds": seconds })))
}

#[track_caller]
fn theirs(result: &Value) -> Vec<String> {
    each(&result["messages"], "untrusted_text")
}
