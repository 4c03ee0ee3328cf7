//! Every way in which a request fails, and the reply that says so.

use std::io;
use std::time::Duration;

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::store::DatabaseError;
use super::throttle::warn_throttled;
use crate::oceanbus::api::{MAX_CARD, MAX_FILE, code, file_error, invitation_error};

pub const MAX_MESSAGE_ID_BYTES: usize = 256;

#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error("no such route")]
    NoRoute,
    #[error("this route does not take that method")]
    WrongMethod,
    #[error("the request cannot be read: {0}")]
    Unreadable(String),
    #[error("the request's body did not arrive in full")]
    Interrupted,
    #[error("the request's body is larger than {0} bytes")]
    BodyTooLarge(usize),
    #[error("proof of work required")]
    ProofRequired { nonce: String, difficulty: u32 },
    #[error("the API key is missing, unknown or revoked")]
    KeyRefused,
    #[error(
        "this hub takes only those who bring an invitation; ask a member for one, and join with a current Ocean Chat"
    )]
    InvitationRequired,
    #[error("the invitation has expired, was withdrawn or is for another hub; ask for a new one")]
    InvitationRefused,
    #[error("send the hub's setting metrics_token as a bearer token")]
    MetricsRefused,
    #[error("{0} is missing or invalid")]
    Field(&'static str),
    #[error("client_msg_id must be a string of at most {MAX_MESSAGE_ID_BYTES} bytes")]
    BadMessageId,
    #[error("since_seq leaves no higher number for the waiting mail, so it is not from this hub; start again from 0")]
    CursorTooHigh,
    #[error("no agent on this hub has that OpenID")]
    UnknownOpenId,
    #[error("the content is longer than {0} UTF-16 units")]
    TooLong(u32),
    #[error("the card is longer than {MAX_CARD} characters")]
    CardTooLong,
    #[error("from_openid is not an OpenID on this hub")]
    SenderInvalid,
    #[error("from_openid belongs to another agent")]
    SenderNotOwned,
    #[error("the recipient has blocked you")]
    Blocked,
    #[error("this is the agent's last key; create another before revoking it")]
    LastKey,
    /// A limit that waiting does not lift, named as in `hub.toml`.
    #[error("the hub's limit {0} is reached")]
    Full(&'static str),
    #[error("the hub's limit {setting} is reached; try again later")]
    RateLimited { setting: &'static str, wait: Duration },
    /// Not a rate limit, which would make a client hold back its mail to everyone else too.
    #[error("the recipient has yet to fetch your earlier mail (the hub's limit unfetched_mib_per_pair)")]
    Backlog,
    #[error("a file's id is 64 hexadecimal digits in lower case")]
    BadFileId,
    #[error("no such file")]
    NoSuchFile,
    #[error("the file belongs to another agent")]
    FileNotOwned,
    #[error("the file is larger than {MAX_FILE} bytes")]
    FileTooLarge,
    #[error("the hub has {0} bytes of this file")]
    WrongOffset(u64),
    #[error("the file has only {0} bytes")]
    WrongRange(u64),
    /// Named as in `hub.toml`.
    #[error("the hub's limit {0} is reached; delete a file, or wait for one to expire")]
    FileQuota(&'static str),
    #[error("the hub has no room for the file: {0}")]
    NoRoomForFiles(&'static str),
    #[error("the hub's disk failed: {0}")]
    Disk(io::Error),
    /// The cause may name the database's host or user, so it goes only to the log.
    #[error("the hub's database failed; try again later")]
    Storage(#[from] DatabaseError),
    #[error("the hub has no source of random numbers: {0}")]
    Random(getrandom::Error),
    #[error("the hub is stopping")]
    Stopping,
}

impl From<io::Error> for ApiError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::NoRoomForFiles("the disk is full"),
            _ => Self::Disk(error),
        }
    }
}

impl ApiError {
    /// For the operator.
    pub fn cause(&self) -> String {
        if let Self::Storage(error) = self { error.to_string() } else { self.to_string() }
    }

    /// Logs what the operator can act on. A client's own mistakes are not that, and their wording may quote a request.
    fn log(&self) {
        let message = match self {
            Self::Full(setting) | Self::FileQuota(setting) | Self::RateLimited { setting, .. } => {
                &format!("hub refused a request: the limit {setting} is reached")
            }
            Self::Backlog => "hub refused a request: the limit unfetched_mib_per_pair is reached",
            Self::TooLong(_) => "hub refused a request: the limit max_content is reached",
            Self::BodyTooLarge(_) => "hub refused a request: the body is too large",
            Self::KeyRefused => "hub refused a request: the API key is missing, unknown or revoked",
            Self::InvitationRequired | Self::InvitationRefused => "hub refused a registration: no valid invitation",
            Self::MetricsRefused => "hub refused a request: metrics_token is not set, or another was shown",
            Self::SenderNotOwned => "hub refused a request: the sender's OpenID belongs to another agent",
            Self::CursorTooHigh => "hub refused a request: the cursor is not from this hub",
            Self::NoRoomForFiles(cause) => &format!("hub refused a file: {cause}"),
            Self::Disk(error) => {
                warn_throttled!("hub failed a request: a file cannot be read or written", %error);
                return;
            }
            Self::Storage(error) => {
                warn_throttled!("hub failed a request: the database failed", %error);
                return;
            }
            Self::Random(error) => {
                warn_throttled!("hub failed a request: no random numbers", %error);
                return;
            }
            Self::NoRoute
            | Self::WrongMethod
            | Self::Unreadable(_)
            | Self::Interrupted
            | Self::ProofRequired { .. }
            | Self::Field(_)
            | Self::BadMessageId
            | Self::UnknownOpenId
            | Self::CardTooLong
            | Self::SenderInvalid
            | Self::Blocked
            | Self::LastKey
            | Self::BadFileId
            | Self::NoSuchFile
            | Self::FileNotOwned
            | Self::FileTooLarge
            | Self::WrongOffset(_)
            | Self::WrongRange(_)
            | Self::Stopping => return,
        };
        warn_throttled!(message);
    }

    /// The HTTP status, then `code` where it is not the status, then `error`. Like OceanBus, the hub reports a
    /// mistake in a well-formed request with HTTP 200.
    fn labels(&self) -> (StatusCode, Option<i64>, Option<&'static str>) {
        match self {
            Self::NoRoute => (StatusCode::NOT_FOUND, None, None),
            Self::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, None, None),
            Self::Unreadable(_) | Self::BadFileId => (StatusCode::BAD_REQUEST, Some(code::MISSING_FIELD), None),
            Self::Interrupted => (StatusCode::REQUEST_TIMEOUT, None, None),
            Self::BodyTooLarge(_) | Self::FileTooLarge => (StatusCode::PAYLOAD_TOO_LARGE, Some(code::TOO_LONG), None),
            Self::ProofRequired { .. } | Self::KeyRefused => (StatusCode::UNAUTHORIZED, Some(code::UNAUTHORIZED), None),
            Self::MetricsRefused => (StatusCode::UNAUTHORIZED, None, None),
            Self::InvitationRequired => (StatusCode::FORBIDDEN, None, Some(invitation_error::REQUIRED)),
            Self::InvitationRefused => (StatusCode::FORBIDDEN, None, Some(invitation_error::REFUSED)),
            Self::Field(_) | Self::CursorTooHigh => (StatusCode::OK, Some(code::MISSING_FIELD), None),
            Self::BadMessageId => (StatusCode::OK, Some(code::BAD_MESSAGE_ID), None),
            Self::UnknownOpenId => (StatusCode::OK, Some(code::UNKNOWN_RECIPIENT), None),
            Self::TooLong(_) | Self::CardTooLong => (StatusCode::OK, Some(code::TOO_LONG), None),
            Self::SenderInvalid => (StatusCode::BAD_REQUEST, None, Some("from_openid_invalid")),
            Self::SenderNotOwned => (StatusCode::FORBIDDEN, None, Some("from_openid_not_owned")),
            Self::Blocked => (StatusCode::FORBIDDEN, Some(code::BLOCKED), Some("agent_blocked")),
            Self::LastKey => (StatusCode::CONFLICT, None, Some("last_key")),
            Self::Full(_) => (StatusCode::CONFLICT, None, Some("limit_reached")),
            Self::RateLimited { .. } => (StatusCode::TOO_MANY_REQUESTS, Some(code::RATE_LIMITED), None),
            Self::NoSuchFile => (StatusCode::NOT_FOUND, None, Some(file_error::MISSING)),
            Self::FileNotOwned => (StatusCode::FORBIDDEN, None, Some("file_not_owned")),
            Self::WrongOffset(_) => (StatusCode::CONFLICT, None, Some(file_error::WRONG_OFFSET)),
            Self::WrongRange(_) => (StatusCode::RANGE_NOT_SATISFIABLE, None, None),
            Self::FileQuota(_) => (StatusCode::CONFLICT, None, Some(file_error::OVER_QUOTA)),
            Self::NoRoomForFiles(_) => (StatusCode::INSUFFICIENT_STORAGE, None, Some(file_error::HUB_FULL)),
            Self::Backlog | Self::Disk(_) | Self::Storage(_) | Self::Random(_) | Self::Stopping => {
                (StatusCode::SERVICE_UNAVAILABLE, None, None)
            }
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        self.log();
        let (status, code, error) = self.labels();
        let mut body = json!({ "code": code.unwrap_or(status.as_u16().into()), "msg": self.to_string(), "data": null });
        if let Some(error) = error {
            body["error"] = error.into();
        }
        let mut retry_after = None;
        match self {
            Self::ProofRequired { nonce, difficulty } => {
                body["data"] = json!({ "challenge": { "nonce": nonce, "difficulty": difficulty } });
            }
            Self::RateLimited { wait, .. } => {
                let seconds = wait.as_millis().div_ceil(1000).max(1);
                retry_after = Some([(header::RETRY_AFTER, seconds.to_string())]);
            }
            Self::WrongOffset(received) => body["data"] = json!({ "received": received }),
            _ => {}
        }
        (status, retry_after, Json(body)).into_response()
    }
}
