//! `remember`, with which one channel can recall another.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::Result;
use crate::mcp::tool::{Call, Hint, Object, Tool};
use crate::ops::perform;
use crate::search::ops::RecallAppend;

/// Stores what was said in another channel, such as this chat with the user, so that `search` finds it later. Nothing is
/// sent to anyone, and what the channel already has is not stored twice.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Remember {
    /// Your name for where they come from, such as `telegram`.
    channel: String,
    /// The conversation within that channel.
    chat: Option<String>,
    /// Oldest first. Each is `{text, from?, time?, id?}`, with the time in ISO 8601.
    messages: Vec<Object>,
}

#[derive(Serialize, JsonSchema)]
pub struct Remembered {
    added: usize,
    /// Those that the channel already had.
    known: usize,
    /// Those without words.
    left_out: usize,
}

impl Tool for Remember {
    const NAME: &str = "remember";
    const HINT: Hint = Hint::Stores;
    type Output = Remembered;

    async fn run(self, call: Call) -> Result<Remembered> {
        let messages = self.messages.into_iter().map(Value::Object).collect();
        let append =
            RecallAppend { channel: self.channel, chat: self.chat, session_key: None, messages, _truncated: None };
        let appended = call.work(|cx| perform(cx, append)).await?;
        Ok(Remembered { added: appended.added, known: appended.known, left_out: appended.left_out })
    }
}
