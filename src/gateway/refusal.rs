//! The `error` of a response, and which one each failure of the service becomes.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::error::{Error, ErrorCode};
use crate::text;

/// What a refusal quotes of the request is cut to this many cells.
const LONGEST_QUOTE: usize = 300;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Code {
    InvalidRequest,
    Forbidden,
    Unavailable,
}

/// Why a request failed.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Refusal {
    pub code: Code,
    /// For people, in the user's language.
    pub message: String,
    /// For programs: the bad `field`, the `candidates` for a name, or the `missingScope`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub details: Option<Value>,
    /// Whether the same request may succeed later.
    pub retryable: bool,
    /// How long to wait before trying again.
    #[serde(rename = "retryAfterMs", skip_serializing_if = "Option::is_none")]
    pub retry_after_ms: Option<u64>,
}

impl Refusal {
    pub fn new(code: Code, message: String) -> Self {
        Self { code, message, details: None, retryable: code == Code::Unavailable, retry_after_ms: None }
    }

    pub fn invalid(message: String) -> Self {
        Self::new(Code::InvalidRequest, message)
    }

    pub fn with(self, details: Value) -> Self {
        Self { details: Some(details), ..self }
    }

    pub fn unknown_method(name: &str) -> Self {
        Self::invalid(tr!("method.unknown", name = quote(name)))
    }

    pub fn bad_field(field: &str, cause: &str) -> Self {
        let field = quote(field);
        Self::invalid(tr!("method.bad_field", field = field, cause = quote(cause))).with(json!({ "field": field }))
    }

    pub fn bad_params(cause: &str) -> Self {
        Self::invalid(tr!("method.bad_params", cause = quote(cause)))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error.code {
            ErrorCode::Failed | ErrorCode::NoProfile | ErrorCode::NeedsYes | ErrorCode::Usage => Self::invalid(message),
            ErrorCode::Forbidden => Self::new(Code::Forbidden, message),
            ErrorCode::MissingScope(scope) => {
                Self::new(Code::Forbidden, message).with(json!({ "missingScope": scope }))
            }
            ErrorCode::Input(field) => Self::bad_field(&field, &message),
            ErrorCode::Field(field) => Self::bad_field(field, &message),
            ErrorCode::NoMatch(candidates) => Self::invalid(message).with(json!({ "candidates": candidates })),
            ErrorCode::Unavailable | ErrorCode::Storage(_) | ErrorCode::Queued => Self::new(Code::Unavailable, message),
        }
    }
}

fn quote(words: &str) -> String {
    text::cut(&text::inert_line(words), LONGEST_QUOTE).to_string()
}
