//! Reading a server's reply: its data, or which kind of failure it is.

use std::time::Duration;

use chrono::Datelike;
use reqwest::StatusCode;
use reqwest::header::{DATE, HeaderMap, RETRY_AFTER};
use serde_json::Value;

use super::api::code;
use super::open_id::OpenId;
use super::{Failure, api, json, tls};
use crate::error::in_words_or;
use crate::text;
use crate::time::Time;

const WAIT_WHEN_NOT_TOLD: Duration = Duration::from_secs(5);
const LONGEST_WAIT: Duration = Duration::from_secs(24 * 3600);

#[derive(Debug, Clone, PartialEq)]
pub enum BusError {
    /// For good: trying again would change nothing.
    Refused(Failure),
    KeyRefused,
    RateLimited(Duration),
    /// No connection was made, so nothing arrived.
    Unreachable(Obstacle),
    /// The request may or may not have arrived.
    Unknown(String),
}

/// Why no connection was made.
#[derive(Debug, Clone, PartialEq)]
pub enum Obstacle {
    Network(String),
    /// The server has no TLS, or not the pinned key. The words say what to do.
    Untrusted(String),
}

impl BusError {
    /// For the log: without the server's wording of a refusal, which might quote a key or a message.
    pub fn redacted(&self) -> String {
        match self {
            Self::Refused(Failure::Refused { code, .. }) => format!("refused with code {code}"),
            _ => format!("{self:?}"),
        }
    }

    pub(super) fn garbled() -> Self {
        Self::Unknown(tr!("bus.garbled"))
    }
}

impl std::fmt::Display for BusError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&match self {
            Self::Refused(failure) => failure.to_string(),
            Self::KeyRefused => tr!("bus.key_refused"),
            Self::RateLimited(wait) => tr!("bus.rate_limited", seconds = wait.as_secs().max(1)),
            Self::Unreachable(Obstacle::Network(cause)) => tr!("bus.unreachable", cause = cause),
            Self::Unreachable(Obstacle::Untrusted(words)) => words.clone(),
            Self::Unknown(cause) => tr!("bus.unknown", cause = cause),
        })
    }
}

impl From<reqwest::Error> for BusError {
    fn from(error: reqwest::Error) -> Self {
        let mut root: &(dyn std::error::Error + 'static) = &error;
        while let Some(source) = root.source() {
            root = source;
        }
        if error.is_connect() {
            let network = || Obstacle::Network(in_words_or(root, phrase!("cause.not_connected", detail = root)));
            Self::Unreachable(tls::refusal(&error).map_or_else(network, Obstacle::Untrusted))
        } else {
            Self::Unknown(in_words_or(root, phrase!("cause.connection_lost", detail = root)))
        }
    }
}

impl From<tokio::time::error::Elapsed> for BusError {
    fn from(_: tokio::time::error::Elapsed) -> Self {
        Self::Unknown(tr!("bus.timed_out"))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Mail {
    pub seq: i64,
    /// The number under which a hub may have given it out before it was restored from a backup.
    pub original_seq: Option<i64>,
    pub from: OpenId,
    pub content: String,
    pub sent_at: Option<Time>,
}

#[derive(Debug, Clone, Default)]
pub struct Page {
    /// In the order of `seq`.
    pub mail: Vec<Mail>,
    pub has_more: bool,
    /// Whether this server holds a sync until mail arrives.
    pub can_wait: bool,
    /// How many copies of this profile are fetching, from a server that counts them.
    pub copies: Option<u32>,
    /// By the server's clock.
    pub answered_at: Option<Time>,
}

pub(super) struct Reply {
    status: StatusCode,
    retry_after: Option<Duration>,
    can_wait: bool,
    copies: Option<u32>,
    answered_at: Option<Time>,
    /// Null when the body is not JSON.
    pub body: Value,
}

impl Reply {
    pub fn new(status: StatusCode, headers: &HeaderMap, body: &[u8]) -> Self {
        let seconds = headers.get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.trim().parse().ok());
        Self {
            status,
            retry_after: seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            can_wait: headers.get(api::WAIT_HEADER).is_some_and(|value| value == "supported"),
            copies: headers.get(api::COPIES_HEADER).and_then(|value| value.to_str().ok()?.parse().ok()),
            answered_at: date_in(headers),
            body: json::parse(body).unwrap_or_default(),
        }
    }

    pub fn is_not_found(&self) -> bool {
        self.status == StatusCode::NOT_FOUND || self.body["code"] == 404
    }

    /// A failure may come with HTTP 200, so the body decides first.
    pub fn data(mut self) -> Result<Value, BusError> {
        let status = self.status.as_u16();
        let code = integer(&self.body["code"]);
        let error = self.body["error"].as_str().unwrap_or_default();
        let refused = |failure| Err(BusError::Refused(failure));
        let unknown = || Err(BusError::Unknown(format!("HTTP {}", self.status)));
        match (status, code) {
            (200..300, Some(code::OK)) => Ok(self.body["data"].take()),
            (429, _) | (_, Some(code::RATE_LIMITED | 429)) => {
                let wait = self.retry_after.unwrap_or(WAIT_WHEN_NOT_TOLD);
                Err(BusError::RateLimited(wait.clamp(Duration::from_millis(250), LONGEST_WAIT)))
            }
            (500.. | 408, _) | (_, Some(500..600)) => unknown(),
            (401, _) | (_, Some(code::KEY_REFUSED | code::UNAUTHORIZED)) => Err(BusError::KeyRefused),
            _ if code == Some(code::BLOCKED) || error == "agent_blocked" => refused(Failure::Blocked),
            _ if matches!(error, "from_openid_not_owned" | "from_openid_invalid") => refused(Failure::WrongSender),
            (_, Some(code::UNKNOWN_RECIPIENT)) => refused(Failure::UnknownRecipient),
            (413, _) | (_, Some(code::TOO_LONG)) => refused(Failure::TooLong),
            (200..300, None) => Err(BusError::garbled()),
            (_, None) => unknown(),
            (_, Some(code)) => {
                let detail = one_line(self.body["msg"].as_str().unwrap_or(error));
                refused(Failure::Refused { code, detail })
            }
        }
    }

    pub fn page(self) -> Result<Page, BusError> {
        let Self { status, can_wait, copies, answered_at, .. } = self;
        let reason = self.body["error"].as_str().map(one_line);
        let mut data = match (self.data(), reason) {
            // An address is refused in words and with no code.
            (Err(BusError::Unknown(_)), Some(detail)) if matches!(status.as_u16(), 400 | 403) => {
                return Err(BusError::Refused(Failure::Refused { code: status.as_u16().into(), detail }));
            }
            (data, _) => data?,
        };
        let has_more = data["has_more"] == true;
        let messages = match data.get_mut("messages").map(Value::take) {
            Some(Value::Array(messages)) => messages,
            Some(Value::Null) => Vec::new(),
            _ => return Err(BusError::garbled()),
        };
        // Skipping a message that has no number would acknowledge it unseen, so the whole page is refused.
        let mut mail: Vec<Mail> =
            messages.into_iter().map(mail).collect::<Option<_>>().ok_or_else(BusError::garbled)?;
        mail.sort_by_key(|mail| mail.seq);
        Ok(Page { mail, has_more, can_wait, copies, answered_at })
    }
}

pub(super) fn date_in(headers: &HeaderMap) -> Option<Time> {
    let date = headers.get(DATE)?.to_str().ok()?;
    Some(chrono::DateTime::parse_from_rfc2822(date).ok()?.to_utc())
}

fn one_line(words: &str) -> String {
    text::inert_line(words).chars().take(200).collect()
}

fn integer(value: &Value) -> Option<i64> {
    value.as_i64().or_else(|| value.as_str()?.trim().parse().ok())
}

fn mail(mut message: Value) -> Option<Mail> {
    let sent_at = match &message["created_at"] {
        Value::String(time) => time.parse().ok(),
        other => other.as_i64().and_then(Time::from_timestamp_millis),
    };
    Some(Mail {
        seq: integer(&message["seq_id"])?,
        original_seq: integer(&message["original_seq_id"]),
        from: OpenId::new(message["from_openid"].as_str().unwrap_or("unknown")),
        content: match message["content"].take() {
            Value::String(content) => content,
            other => other.to_string(),
        },
        sent_at: sent_at.filter(|at| (1970..=9999).contains(&at.year())),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reply(status: u16, body: &str) -> Reply {
        let headers = HeaderMap::from_iter([(RETRY_AFTER, 7.into())]);
        Reply::new(StatusCode::from_u16(status).unwrap(), &headers, body.as_bytes())
    }

    #[test]
    fn each_failure_is_told_apart() {
        let refused = BusError::Refused;
        let limited = BusError::RateLimited(Duration::from_secs(7));
        for (status, body, meaning) in [
            (200, r#"{"code":1001,"msg":"m"}"#, refused(Failure::Refused { code: 1001, detail: "m".into() })),
            (400, r#"{"code":1003,"msg":"m"}"#, refused(Failure::Refused { code: 1003, detail: "m".into() })),
            (200, r#"{"code":1002}"#, refused(Failure::UnknownRecipient)),
            (200, r#"{"code":1004}"#, refused(Failure::TooLong)),
            (200, r#"{"code":2001}"#, refused(Failure::Blocked)),
            (403, r#"{"error":"agent_blocked"}"#, refused(Failure::Blocked)),
            (403, r#"{"code":403,"error":"from_openid_not_owned"}"#, refused(Failure::WrongSender)),
            (400, r#"{"error":"from_openid_invalid"}"#, refused(Failure::WrongSender)),
            (401, "", BusError::KeyRefused),
            (200, r#"{"code":1005}"#, BusError::KeyRefused),
            (200, r#"{"code":1007}"#, limited.clone()),
            (429, "slow down", limited),
            (502, "<h1>", BusError::Unknown("HTTP 502 Bad Gateway".into())),
            (200, r#"{"code":0,"ms"#, BusError::garbled()),
            (200, "[]", BusError::garbled()),
        ] {
            assert_eq!(reply(status, body).data(), Err(meaning), "{status} {body}");
        }
        assert!(reply(201, r#"{"code":0}"#).data().is_ok());
    }

    #[test]
    fn odd_mail_does_not_spoil_its_page() {
        let body = r#"{"code":0,"data":{"messages":[{"seq_id":"12","content":{"a":1},"created_at":"soon"},
                       {"seq_id":9,"from_openid":"x","content":"cut \ud83d"}]}}"#;
        let mail = reply(200, body).page().unwrap().mail;
        let read: Vec<_> = mail.iter().map(|mail| (mail.seq, mail.content.as_str())).collect();
        assert_eq!(read, [(9, "cut \u{fffd}"), (12, r#"{"a":1}"#)]);
    }
}
