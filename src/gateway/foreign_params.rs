//! The params that OpenClaw's protocol has and our methods lack. One passes only if ignoring it changes nothing about
//! what is sent, to whom, or what is read. Any that is not listed here is refused as unknown.

use serde_json::{Map, Value};

use super::openclaw::CHANNEL;
use super::refusal::Refusal;
use crate::i18n::Key;

enum Rule {
    /// It tunes OpenClaw's model or bookkeeping, or how a file looks.
    Harmless,
    /// Only this value is what we do anyway.
    Flag(bool, Key),
    /// The same, and blank text.
    Word(&'static str, Key),
    /// Only an empty one asks for nothing.
    Empty(Key),
}

fn rule(method: &str, param: &str) -> Option<Rule> {
    Some(match (method, param) {
        ("health", "probe")
        | ("status", "includeChannelSummary")
        | ("send" | "chat.send" | "chat.history", "agentId")
        | ("send", "sessionKey" | "gifPlayback" | "forceDocument")
        | ("chat.send", "thinking" | "fastMode" | "fastAutoOnSeconds" | "timeoutMs" | "queueMode" | "sessionId")
        | ("chat.send", "suppressCommandInterpretation") => Rule::Harmless,

        ("send" | "chat.send", "deliver") => Rule::Flag(true, key!("foreign.deliver")),
        ("send", "silent" | "asVoice") => Rule::Flag(false, key!("foreign.unsupported")),
        ("send" | "chat.send", "channel") | ("chat.send", "originatingChannel") => {
            Rule::Word(CHANNEL, key!("foreign.channel"))
        }
        ("send", "accountId") | ("chat.send", "originatingAccountId") => Rule::Word("default", key!("foreign.account")),

        ("send", "mediaUrl" | "mediaUrls" | "buffer" | "filename" | "contentType") | ("chat.send", "attachments") => {
            Rule::Empty(key!("method.text_only"))
        }
        ("send", "parseMode")
        | ("chat.send", "originatingTo" | "originatingThreadId" | "intent" | "toolBindings")
        | ("chat.send", "systemInputProvenance" | "systemProvenanceReceipt" | "expectedLeafEntryId")
        | ("chat.send", "expectedSessionRoutingContract" | "expectedPermissionMode" | "expectedToolOverrides")
        | ("chat.history", "cursor" | "messageId" | "sessionId" | "pendingBefore" | "inputRunIds") => {
            Rule::Empty(key!("foreign.unsupported"))
        }
        _ => return None,
    })
}

impl Rule {
    fn objection(&self, value: &Value) -> Option<Key> {
        let (passes, reason) = match *self {
            Self::Harmless => return None,
            Self::Flag(ours, reason) => (*value == ours, reason),
            Self::Word(ours, reason) => {
                let word = value.as_str().map(str::trim);
                (word.is_some_and(|word| word.is_empty() || word.eq_ignore_ascii_case(ours)), reason)
            }
            Self::Empty(reason) => (is_empty(value), reason),
        };
        (!passes).then_some(reason)
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        _ => false,
    }
}

/// Takes out those that may be ignored, and refuses one that asks for what we do not do.
pub fn take_out(method: &str, params: &mut Map<String, Value>) -> Result<(), Refusal> {
    for (param, value) in params.iter() {
        if let Some(reason) = rule(method, param).and_then(|rule| rule.objection(value)) {
            return Err(Refusal::bad_field(param, &tr!(reason)));
        }
    }
    params.retain(|param, _| rule(method, param).is_none());
    Ok(())
}
