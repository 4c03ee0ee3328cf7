//! `ocean-thread/v1`.

use serde_json::{Value, json};

use crate::messaging::model::content;
use crate::oceanbus::json;

pub const PROTOCOL: &str = "ocean-thread/v1";
const MAX_ID: usize = 200;

/// A thread's id on the wire. It is unique only within one person's threads.
#[derive(Debug, Clone, PartialEq, Eq, Hash, serde::Serialize)]
pub struct ThreadId(pub String);

impl ThreadId {
    pub fn new(day: chrono::NaiveDate, random: u32) -> Self {
        Self(format!("th_{}_{:06x}", day.format("%Y%m%d"), random & 0xff_ffff))
    }

    /// `th_20261225_7e40d9` as `th_7e40d9`. Other ids stay whole.
    pub fn short(&self) -> String {
        match self.0.strip_prefix("th_").and_then(|rest| rest.split_once('_')) {
            Some((day, random)) if day.len() == 8 => format!("th_{random}"),
            _ => self.0.clone(),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct ThreadMove {
    pub thread_id: ThreadId,
    pub subject: Option<String>,
    pub action: ThreadAction,
}

#[derive(Debug, Clone, PartialEq)]
pub enum ThreadAction {
    Create {
        payload: Value,
    },
    Reply {
        text: String,
    },
    /// How many of the other side's replies and reopens had arrived. The Node client leaves both out.
    Resolve {
        seen: Option<u64>,
        seen_reopens: Option<u64>,
    },
    Reopen,
}

impl ThreadMove {
    pub fn in_content(raw: &str) -> Option<Self> {
        Self::read(&content::structured(raw, PROTOCOL)?)
    }

    pub fn read(structured: &Value) -> Option<Self> {
        let thread_id = json::words(&structured["thread_id"]).filter(|id| id.chars().count() <= MAX_ID)?;
        let payload = &structured["payload"];
        let action = match structured["action"].as_str()? {
            "create" => ThreadAction::Create { payload: if payload.is_null() { json!({}) } else { payload.clone() } },
            // A reply without text still belongs in its thread, where its payload shows instead.
            "reply" => ThreadAction::Reply { text: payload["text"].as_str().map_or(payload.to_string(), Into::into) },
            "resolve" => ThreadAction::Resolve {
                seen: structured["seen"].as_u64(),
                seen_reopens: structured["seen_reopens"].as_u64(),
            },
            "reopen" => ThreadAction::Reopen,
            _ => return None,
        };
        Some(Self { thread_id: ThreadId(thread_id), subject: json::words(&structured["subject"]), action })
    }

    pub fn write(&self) -> String {
        let (action, extra) = match &self.action {
            ThreadAction::Create { payload } => ("create", vec![("payload", payload.clone())]),
            ThreadAction::Reply { text } => ("reply", vec![("payload", json!({ "text": text }))]),
            ThreadAction::Resolve { seen, seen_reopens } => {
                ("resolve", vec![("seen", json!(seen)), ("seen_reopens", json!(seen_reopens))])
            }
            ThreadAction::Reopen => ("reopen", Vec::new()),
        };
        let subject = self.subject.as_deref().unwrap_or_default();
        let mut structured = json!({ "action": action, "thread_id": self.thread_id, "subject": subject });
        for (field, value) in extra.into_iter().filter(|(_, value)| !value.is_null()) {
            structured[field] = value;
        }
        content::write_protocol(PROTOCOL, &structured)
    }
}
