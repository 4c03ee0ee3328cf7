//! The names of the built-in agent's actions, and the input that each takes. `docs/built-ins.md` describes them.

use serde_json::Value;
use strum::IntoEnumIterator;

use super::quoted;

#[derive(Debug, Clone, Copy, PartialEq, strum::EnumIter, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum BuiltIn {
    Send,
    Reply,
    Tag,
    Meetings,
    Recall,
    Notify,
    ContextGet,
    ContextSet,
}

impl BuiltIn {
    pub const AGENT: &str = "ocean-chat";

    pub fn named(action: &str) -> Result<Self, String> {
        action.parse().map_err(|_| {
            let all = Self::iter().map(<&str>::from).collect::<Vec<_>>().join(", ");
            tr!("built_in.unknown_action", action = quoted(action), all = all)
        })
    }

    /// The keys that it needs, and the others that it takes.
    fn keys(self) -> (&'static [&'static str], &'static [&'static str]) {
        match self {
            Self::Send => (&["to", "text"], &["thread"]),
            Self::Reply => (&["text"], &["thread"]),
            Self::Tag => (&[], &["who", "add", "remove"]),
            Self::Meetings => (&[], &["day", "days", "calendars"]),
            Self::Recall => (&["query"], &["with", "from", "to", "limit"]),
            Self::Notify => (&["text"], &[]),
            Self::ContextGet => (&["key"], &["default"]),
            Self::ContextSet => (&["key", "value"], &[]),
        }
    }

    /// Checks a step as it is written. An input that is left out or is one placeholder is known only when it runs.
    pub(super) fn check(action: &str, input: Option<&Value>) -> Result<(), String> {
        let (needed, optional) = Self::named(action)?.keys();
        let Some(written) = input.and_then(Value::as_object) else { return Ok(()) };
        let known = [needed, optional].concat();
        if let Some(key) = written.keys().find(|key| !known.contains(&key.as_str())) {
            return Err(tr!("built_in.unknown_key", action = action, key = quoted(key), all = known.join(", ")));
        }
        let missing = needed.iter().find(|key| !written.contains_key(**key));
        if let Some(key) = missing {
            Err(tr!("built_in.missing", key = key))?;
        }
        Ok(())
    }
}
