//! A failure as a tool's result, from which a model can tell what to do next.

use serde_json::{Value, json};

use super::untrusted;
use crate::error::{Error, ErrorCode};

pub fn of_error(error: &Error) -> Value {
    let mut failure = error.to_json();
    // It may quote an offer, a subject or a group's name. What is taken out is left null, and then dropped.
    failure["untrusted_detail"] = failure["message"].take();
    if let ErrorCode::NoMatch(candidates) = &error.code {
        failure["candidates"] = candidates.iter().map(candidate).collect();
    }
    untrusted::clean(&mut failure);
    failure
}

fn candidate(contact: &Value) -> Value {
    let who = contact["id"].as_str().map(|id| format!("id:{id}"));
    json!({ "who": who, "name": contact["name"], "tags": contact["tags"] })
}
