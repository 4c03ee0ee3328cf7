//! The three kinds of frame, as text. Absent fields are left out: a `null` makes some clients drop the frame.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use super::dispatch::leave_out_nulls;
use super::refusal::Refusal;
use crate::error::in_words;

/// The largest frame that a client may send, before its handshake and after.
pub const LARGEST_FIRST_FRAME: usize = 64 << 10;
pub const LARGEST_FRAME: usize = 1 << 20;
/// Stands in for the id of a frame that has none to answer to.
const NO_ID: &str = "invalid";

pub struct Request {
    pub id: String,
    pub method: String,
    pub params: Value,
}

impl Request {
    /// Fails with the response that says what is wrong.
    pub fn read(frame: &[u8]) -> Result<Self, String> {
        let refuse = |id: &str, cause: String| refused(id, Refusal::bad_frame(tr!("serve.bad_frame", cause = cause)));
        let mut frame: Value = serde_json::from_slice(frame).map_err(|cause| refuse(NO_ID, in_words(&cause)))?;
        let word = |field: &str| frame[field].as_str().filter(|it| !it.is_empty()).map(String::from);
        let lacks = |id: &str, field: &str| refuse(id, tr!("serve.needs_field", field = field));
        let id = word("id").ok_or_else(|| lacks(NO_ID, "id"))?;
        word("type").filter(|it| it == "req").ok_or_else(|| lacks(&id, "type"))?;
        let method = word("method").ok_or_else(|| lacks(&id, "method"))?;
        let params = Some(frame["params"].take()).filter(|it| !it.is_null()).unwrap_or_else(|| json!({}));
        Ok(Self { id, method, params })
    }
}

pub fn response(id: &str, outcome: Result<Value, Refusal>) -> String {
    match outcome {
        Ok(Value::Null) => json!({ "type": "res", "id": id, "ok": true }).to_string(),
        Ok(payload) => format!(r#"{{"type":"res","id":{},"ok":true,"payload":{payload}}}"#, json!(id)),
        Err(refusal) => refused(id, refusal),
    }
}

pub fn refused(id: &str, refusal: Refusal) -> String {
    let mut error = json!(refusal);
    leave_out_nulls(&mut error);
    json!({ "type": "res", "id": id, "ok": false, "error": error }).to_string()
}

pub fn put_off(id: &str, refusal: Refusal, wait: Duration) -> String {
    refused(id, Refusal { retryable: true, retry_after_ms: Some(wait.as_millis().max(1) as u64), ..refusal })
}

/// An event frame that lacks only its `seq`, so that it is serialised once for all connections.
pub struct EventFrame(String);

impl EventFrame {
    pub fn new(name: &str, payload: impl Serialize) -> Self {
        Self(format!(r#"{{"type":"event","event":{},"payload":{}"#, json!(name), json!(payload)))
    }

    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    pub fn numbered(&self, seq: u64) -> String {
        format!(r#"{},"seq":{seq}}}"#, self.0)
    }

    pub fn unnumbered(self) -> String {
        self.0 + "}"
    }
}

/// The protocol's `ts`.
pub fn now() -> i64 {
    chrono::Utc::now().timestamp_millis()
}
