//! Sending and reading in the shapes that OpenClaw's clients know. `foreign_params` judges the rest of their params.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::messaging::model::{Author, Direction, Kind, Message};
use crate::oceanbus::api;
use crate::ops::{Effect, Entry, Operation, Right, entry};
use crate::profile::Context;
use crate::threads::{Outgoing, Session};
use crate::{messaging, threads};

/// Our name among OpenClaw's channels.
pub const CHANNEL: &str = "oceanbus";
const USUAL_HISTORY: u16 = 200;
const LONGEST_HISTORY: u16 = 1000;
/// The messages of one answer take at most this much JSON, so that it fits in a frame.
const HISTORY_BYTES: usize = 900 << 10;

pub fn all() -> Vec<Entry> {
    vec![entry::<SendText>(), entry::<ChatSend>(), entry::<ChatHistory>()]
}

/// Queues a message. The event `message.sent` or `message.failed` tells what became of it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SendText {
    /// A contact's whole name, alias or id, an OpenID, a group's name or id, or a thread's whole id.
    pub to: String,
    pub message: String,
    /// One of that person's threads. Without it, a message to a person goes outside threads.
    pub thread_id: Option<String>,
    /// The id of the message that this answers. The answer goes into that message's thread.
    pub reply_to_id: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SendReceipt {
    /// The idempotency key.
    pub run_id: String,
    pub message_id: String,
    /// Always `oceanbus`.
    pub channel: &'static str,
}

impl Operation for SendText {
    const NAME: &str = "send";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = SendReceipt;

    fn run(self, cx: &Context) -> Result<SendReceipt> {
        let mut session = session(cx, "to", &self.to)?;
        if let Some(id) = self.thread_id.as_deref().map(str::trim).filter(|id| !id.is_empty()) {
            session = threads::session_in_thread(cx, session, id)?;
        }
        let message_id = queue(cx, &session, &self.message, self.reply_to_id)?.id.0;
        Ok(SendReceipt { run_id: cx.caller.idempotency_key.clone().unwrap_or_default(), message_id, channel: CHANNEL })
    }
}

/// Queues a message, as `send` does.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ChatSend {
    /// A contact's whole name, alias or id, an OpenID, a group's name or id, or a thread's whole id.
    pub session_key: String,
    pub message: String,
    /// The id of the message that this answers. The answer goes into that message's thread.
    pub reply_to_id: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChatRun {
    /// The idempotency key.
    pub run_id: String,
    /// `started`, or `ok` for a repeat.
    pub status: &'static str,
}

impl Operation for ChatSend {
    const NAME: &str = "chat.send";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = ChatRun;

    fn run(self, cx: &Context) -> Result<ChatRun> {
        queue(cx, &session(cx, "sessionKey", &self.session_key)?, &self.message, self.reply_to_id)?;
        Ok(ChatRun { run_id: cx.caller.idempotency_key.clone().unwrap_or_default(), status: "started" })
    }

    fn repeat(first: &mut Value) {
        first["status"] = "ok".into();
    }
}

/// The latest messages with a person, in a group or in a thread, oldest first. It marks nothing as read.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ChatHistory {
    /// A contact's whole name, alias or id, an OpenID, a group's name or id, or a thread's whole id.
    pub session_key: String,
    /// 200 unless given.
    #[schemars(range(min = 1, max = 1000))]
    pub limit: Option<i64>,
    /// How many of the latest to pass over.
    pub offset: Option<u32>,
    /// A longer text is cut to this many characters, the last of which is `…`.
    pub max_chars: Option<NonZeroU32>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Transcript {
    pub session_key: String,
    pub messages: Vec<TranscriptMessage>,
    /// Present when older messages within the limit were left out, for the answer to fit in a frame.
    pub truncated: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TranscriptMessage {
    /// `user` for our side, and `assistant` for the other.
    pub role: &'static str,
    pub content: Vec<TranscriptText>,
    /// Milliseconds since 1970.
    pub timestamp: i64,
    /// In a group: who wrote it. A name that starts with `~` is not in the roster, and is only a claim.
    pub sender_label: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct TranscriptText {
    /// Always `text`.
    r#type: &'static str,
    pub text: String,
}

impl Operation for ChatHistory {
    const NAME: &str = "chat.history";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Transcript;

    fn run(self, cx: &Context) -> Result<Transcript> {
        let limit = self.limit.map_or(Some(USUAL_HISTORY), |limit| limit.try_into().ok());
        let limit = limit.filter(|limit| (1..=LONGEST_HISTORY).contains(limit));
        let limit =
            limit.ok_or_else(|| Error::in_field("limit", phrase!("method.bad_limit", most = LONGEST_HISTORY)))?;
        let mut messages = Vec::new();
        let mut bytes = 0;
        let mut truncated = None;
        let session = session(cx, "sessionKey", &self.session_key)?;
        messaging::remove_expired(cx)?;
        let mut to_pass = self.offset.unwrap_or(0);
        threads::walk_back(cx, &session, |message| {
            if to_pass > 0 {
                to_pass -= 1;
                return true;
            }
            let message = TranscriptMessage::of(cx, &session, message, self.max_chars);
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

impl TranscriptMessage {
    fn of(cx: &Context, session: &Session, message: Message, max_chars: Option<NonZeroU32>) -> Self {
        let role = if message.direction() == Direction::Out { "user" } else { "assistant" };
        let timestamp = message.at.timestamp_millis();
        // This shape has no field for it.
        let caution = message.protection.caution().map(|words| format!("[{words}] ")).unwrap_or_default();
        let sender_label = match (session.party.group(), &message.author) {
            (Some(group), Author::Peer(address)) => Some(group.label_of(&cx.roster(), address)),
            _ => None,
        };
        let is_words_alone = message.kind == Kind::TEXT && !message.is_deleted && message.header.file.is_none();
        let mut text = caution + &if is_words_alone { message.text } else { message.summary() };
        if let Some(most) = max_chars.map(|most| most.get() as usize)
            && text.chars().count() > most
        {
            text = text.chars().take(most - 1).chain(['…']).collect();
        }
        Self { role, content: vec![TranscriptText { r#type: "text", text }], timestamp, sender_label }
    }
}

fn session(cx: &Context, field: &'static str, name: &str) -> Result<Session> {
    if name.trim().is_empty() || name.len() > 1024 {
        return Err(Error::in_field(field, phrase!("method.bad_session")));
    }
    threads::session(cx, name)
}

fn queue(cx: &Context, session: &Session, text: &str, reply_to_id: Option<String>) -> Result<Message> {
    let length = api::length(text);
    if length > api::MAX_CONTENT {
        return Err(Error::in_field("message", phrase!("error.too_long", length = length, most = api::MAX_CONTENT)));
    }
    if text.trim().is_empty() {
        return Err(Error::in_field("message", phrase!("error.empty_message")));
    }
    let answered = reply_to_id.filter(|id| !id.trim().is_empty());
    let reply_to = answered.map(|id| messaging::find_message(cx, &id)).transpose()?.map(|message| message.position);
    threads::send(cx, &session.party, Outgoing { text, route: session.route(), reply_to, ..Outgoing::default() })
}
