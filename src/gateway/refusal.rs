//! The `error` of a response, and which one each failure of the service becomes.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value, json};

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

/// The `code` in a refusal's `details`. OpenClaw's client stops reconnecting at the first four.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Reason {
    AuthTokenMissing,
    AuthTokenMismatch,
    AuthRateLimited,
    ProtocolMismatch,
    BadFrame,
    UnknownMethod,
    BadParams,
    NoMatch,
    Failed,
    MissingScope,
    Forbidden,
    NeedsApproval,
    Unavailable,
}

impl Reason {
    fn code(self) -> Code {
        match self {
            Self::MissingScope | Self::Forbidden | Self::NeedsApproval => Code::Forbidden,
            Self::Unavailable => Code::Unavailable,
            _ => Code::InvalidRequest,
        }
    }
}

/// Why a request failed.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Refusal {
    pub code: Code,
    /// For people, in the user's language.
    pub message: String,
    /// For programs: a finer `code`, and the bad `field`, the `candidates` for a name, the `missingScope`, or
    /// the `approval` that waits for the user.
    pub details: Map<String, Value>,
    /// Whether the same request may succeed later.
    pub retryable: bool,
    /// How long to wait before trying again.
    #[serde(rename = "retryAfterMs", skip_serializing_if = "Option::is_none")]
    pub retry_after_ms: Option<u64>,
}

impl Refusal {
    pub fn new(reason: Reason, message: String) -> Self {
        let code = reason.code();
        let details = Map::from_iter([("code".to_owned(), json!(reason))]);
        Self { code, message, details, retryable: code == Code::Unavailable, retry_after_ms: None }
    }

    /// For a frame that is malformed or out of turn.
    pub fn bad_frame(message: String) -> Self {
        Self::new(Reason::BadFrame, message)
    }

    pub fn with(mut self, detail: &str, value: impl Serialize) -> Self {
        self.details.insert(detail.to_owned(), json!(value));
        self
    }

    pub fn unknown_method(name: &str) -> Self {
        Self::new(Reason::UnknownMethod, tr!("method.unknown", name = quote(name)))
    }

    pub fn bad_field(field: &str, cause: &str) -> Self {
        let field = quote(field);
        Self::new(Reason::BadParams, tr!("method.bad_field", field = field, cause = quote(cause))).with("field", field)
    }

    pub fn bad_params(cause: &str) -> Self {
        Self::new(Reason::BadParams, tr!("method.bad_params", cause = quote(cause)))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error.code {
            ErrorCode::Failed | ErrorCode::NoProfile | ErrorCode::NeedsYes => Self::new(Reason::Failed, message),
            ErrorCode::Usage => Self::new(Reason::BadParams, message),
            ErrorCode::Forbidden => Self::new(Reason::Forbidden, message),
            ErrorCode::NeedsApproval(id) => Self::new(Reason::NeedsApproval, message).with("approval", id),
            ErrorCode::MissingScope(scope) => {
                Self::new(Reason::MissingScope, message).with("missingScope", scope).with("requiredScopes", [scope])
            }
            ErrorCode::Input(field) => Self::bad_field(&field, &message),
            ErrorCode::Field(field) => Self::bad_field(field, &message),
            ErrorCode::NoMatch(candidates) => Self::new(Reason::NoMatch, message).with("candidates", candidates),
            ErrorCode::Unavailable | ErrorCode::Storage(_) | ErrorCode::Queued => {
                Self::new(Reason::Unavailable, message)
            }
        }
    }
}

fn quote(words: &str) -> String {
    text::cut(&text::inert_line(words), LONGEST_QUOTE).to_string()
}
