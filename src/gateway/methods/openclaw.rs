//! Sending and reading in the shapes that OpenClaw's clients know. They send more params than these, which are ignored.

use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::api::Scope;
use crate::error::{Error, Result};
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::messaging::model::{Direction, Kind, Message};
use crate::oceanbus::api;
use crate::threads;
use crate::threads::Session;

const USUAL_HISTORY: u16 = 200;
const LONGEST_HISTORY: u16 = 1000;
/// The messages of one answer take at most this much JSON, so that it fits in a frame.
const HISTORY_BYTES: usize = 900 << 10;

pub(super) fn all() -> Vec<Entry> {
    vec![entry::<SendText>(), entry::<ChatSend>(), entry::<ChatHistory>()]
}

/// Queues a message. The event `message.sent` or `message.failed` tells what became of it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SendText {
    /// A contact's whole name, alias or id, an OpenID, or a thread's whole id.
    to: String,
    message: String,
    /// One of that person's threads. Without it, a message to a person goes outside threads.
    thread_id: Option<String>,
    #[serde(default)]
    #[schemars(skip)]
    media_url: String,
    #[serde(default)]
    #[schemars(skip)]
    media_urls: Vec<IgnoredAny>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SendReceipt {
    /// The idempotency key.
    run_id: String,
    message_id: String,
    /// Always `oceanbus`.
    channel: &'static str,
}

impl Method for SendText {
    const NAME: &str = "send";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = SendReceipt;

    fn handle(self, call: &Call) -> Result<SendReceipt> {
        refuse_files("mediaUrl", !self.media_url.is_empty())?;
        refuse_files("mediaUrls", !self.media_urls.is_empty())?;
        let mut session = session(call, "to", &self.to)?;
        if let Some(id) = self.thread_id.as_deref().map(str::trim).filter(|id| !id.is_empty()) {
            session = threads::session_in_thread(call.cx, session, id)?;
        }
        let message_id = queue(call, &session, &self.message)?.id.0;
        Ok(SendReceipt { run_id: call.key.unwrap_or_default().to_owned(), message_id, channel: "oceanbus" })
    }
}

/// Queues a message, as `send` does.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChatSend {
    /// A contact's whole name, alias or id, an OpenID, or a thread's whole id.
    session_key: String,
    message: String,
    #[serde(default)]
    #[schemars(skip)]
    attachments: Vec<IgnoredAny>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChatRun {
    /// The idempotency key.
    run_id: String,
    /// `started`, or `ok` for a repeat.
    status: &'static str,
}

impl Method for ChatSend {
    const NAME: &str = "chat.send";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = ChatRun;

    fn handle(self, call: &Call) -> Result<ChatRun> {
        refuse_files("attachments", !self.attachments.is_empty())?;
        queue(call, &session(call, "sessionKey", &self.session_key)?, &self.message)?;
        Ok(ChatRun { run_id: call.key.unwrap_or_default().to_owned(), status: "started" })
    }

    fn repeat(first: &mut Value) {
        first["status"] = "ok".into();
    }
}

/// The latest messages with a person or in a thread, oldest first. It marks nothing as read.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChatHistory {
    /// A contact's whole name, alias or id, an OpenID, or a thread's whole id.
    session_key: String,
    /// 200 unless given.
    #[schemars(range(min = 1, max = 1000))]
    limit: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Transcript {
    session_key: String,
    messages: Vec<TranscriptMessage>,
    /// Present when older messages within the limit were left out, for the answer to fit in a frame.
    truncated: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
pub struct TranscriptMessage {
    /// `user` for our side, and `assistant` for the other.
    role: &'static str,
    content: Vec<TranscriptText>,
    /// Milliseconds since 1970.
    timestamp: i64,
}

#[derive(Serialize, JsonSchema)]
pub struct TranscriptText {
    /// Always `text`.
    r#type: &'static str,
    text: String,
}

impl Method for ChatHistory {
    const NAME: &str = "chat.history";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Transcript;

    fn handle(self, call: &Call) -> Result<Transcript> {
        let limit = self.limit.map_or(Some(USUAL_HISTORY), |limit| limit.try_into().ok());
        let limit = limit.filter(|limit| (1..=LONGEST_HISTORY).contains(limit));
        let limit =
            limit.ok_or_else(|| Error::in_field("limit", phrase!("method.bad_limit", most = LONGEST_HISTORY)))?;
        let mut messages = Vec::new();
        let mut bytes = 0;
        let mut truncated = None;
        threads::walk_back(call.cx, &session(call, "sessionKey", &self.session_key)?, |message| {
            let message = TranscriptMessage::from(message);
            bytes += serde_json::to_string(&message).map_or(0, |json| json.len() + 1);
            if bytes > HISTORY_BYTES && !messages.is_empty() {
                truncated = Some(true);
                return false;
            }
            messages.push(message);
            messages.len() < usize::from(limit)
        })?;
        messages.reverse();
        Ok(Transcript { session_key: self.session_key, messages, truncated })
    }
}

impl From<Message> for TranscriptMessage {
    fn from(message: Message) -> Self {
        let role = if message.direction() == Direction::Out { "user" } else { "assistant" };
        let timestamp = message.at.timestamp_millis();
        let text = if message.kind == Kind::TEXT { message.text } else { message.summary() };
        Self { role, content: vec![TranscriptText { r#type: "text", text }], timestamp }
    }
}

fn session(call: &Call, field: &'static str, name: &str) -> Result<Session> {
    if name.trim().is_empty() || name.len() > 1024 {
        return Err(Error::in_field(field, phrase!("method.bad_session")));
    }
    threads::session(call.cx, name)
}

fn queue(call: &Call, session: &Session, text: &str) -> Result<Message> {
    let length = api::length(text);
    if length > api::MAX_CONTENT {
        return Err(Error::in_field("message", phrase!("error.too_long", length = length, most = api::MAX_CONTENT)));
    }
    if text.trim().is_empty() {
        return Err(Error::in_field("message", phrase!("error.empty_message")));
    }
    threads::send_text(call.cx, &session.person, text, session.route(), None)
}

/// Sending the words without their files would lose something unnoticed.
fn refuse_files(field: &'static str, has_files: bool) -> Result<()> {
    if has_files { Err(Error::in_field(field, phrase!("method.text_only"))) } else { Ok(()) }
}
