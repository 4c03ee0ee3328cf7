//! An error as programs get it. `docs/reference/json.md` lists the codes, which never change.

use serde_json::{Map, Value, json};

use super::{Error, ErrorCode, StorageFault};

impl ErrorCode {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::NoProfile => "no_profile",
            Self::NeedsYes => "needs_yes",
            Self::Usage | Self::Field(_) | Self::Input(_) => "usage",
            Self::MissingScope(_) | Self::Forbidden => "forbidden",
            Self::NeedsApproval(_) => "needs_approval",
            Self::Unavailable => "unavailable",
            Self::NoMatch(_) => "no_match",
            Self::Queued => "queued",
            Self::Storage(StorageFault::Full) => "storage_full",
            Self::Storage(StorageFault::Busy) => "storage_busy",
            Self::Storage(StorageFault::Damaged) => "storage_damaged",
            Self::Storage(StorageFault::Io | StorageFault::Other) => "storage_failed",
        }
    }

    /// What a program needs beside the name.
    fn data(&self) -> Option<(&'static str, Value)> {
        match self {
            Self::Field(field) => Some(("field", json!(field))),
            Self::Input(field) => Some(("field", json!(field))),
            Self::MissingScope(scope) => Some(("scope", json!(scope))),
            Self::NeedsApproval(id) => Some(("approval", json!(id))),
            Self::NoMatch(candidates) => Some(("candidates", json!(candidates))),
            Self::Failed
            | Self::NoProfile
            | Self::NeedsYes
            | Self::Usage
            | Self::Forbidden
            | Self::Unavailable
            | Self::Queued
            | Self::Storage(_) => None,
        }
    }
}

impl Error {
    /// `{error: CODE, message: WORDS}`, and the code's data.
    pub fn to_json(&self) -> Value {
        let fields = [("error", json!(self.code.name())), ("message", json!(self.to_string()))];
        let fields = fields.into_iter().chain(self.code.data());
        Value::Object(fields.map(|(name, value)| (name.to_owned(), value)).collect::<Map<_, _>>())
    }
}
