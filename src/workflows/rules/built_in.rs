//! The names of the built-in agent's actions, and the check of their keys. See `docs/reference/built-ins.md`.

use std::sync::OnceLock;

use schemars::{JsonSchema, SchemaGenerator};
use serde_json::Value;
use strum::{EnumCount, IntoEnumIterator};

use super::{inputs, quoted};

#[derive(Debug, Clone, Copy, PartialEq, strum::EnumCount, strum::EnumIter, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum BuiltIn {
    Send,
    Reply,
    SendProtocol,
    ThreadCreate,
    ThreadResolve,
    Tag,
    Meetings,
    Recall,
    Notify,
    ContextGet,
    ContextSet,
    Call,
}

impl BuiltIn {
    pub const AGENT: &str = "ocean-chat";

    pub fn named(action: &str) -> Result<Self, String> {
        action.parse().map_err(|_| {
            let all = Self::iter().map(<&str>::from).collect::<Vec<_>>().join(", ");
            tr!("built_in.unknown_action", action = quoted(action), all = all)
        })
    }

    fn keys(self) -> &'static Keys {
        // A workflow is read again for each of its runs.
        static KEYS: [OnceLock<Keys>; BuiltIn::COUNT] = [const { OnceLock::new() }; BuiltIn::COUNT];
        KEYS[self as usize].get_or_init(match self {
            Self::Send => Keys::of::<inputs::Send>,
            Self::Reply => Keys::of::<inputs::Reply>,
            Self::SendProtocol => Keys::of::<inputs::SendProtocol>,
            Self::ThreadCreate => Keys::of::<inputs::ThreadCreate>,
            Self::ThreadResolve => Keys::of::<inputs::ThreadResolve>,
            Self::Tag => Keys::of::<inputs::Tag>,
            Self::Meetings => Keys::of::<inputs::Meetings>,
            Self::Recall => Keys::of::<inputs::Recall>,
            Self::Notify => Keys::of::<inputs::Notify>,
            Self::ContextGet => Keys::of::<inputs::ContextGet>,
            Self::ContextSet => Keys::of::<inputs::ContextSet>,
            Self::Call => Keys::of::<inputs::Method>,
        })
    }

    /// Checks a step as it is written. An input that is left out or is one placeholder is known only when it runs.
    pub(super) fn check(action: &str, input: Option<&Value>) -> Result<(), String> {
        let Keys { known, needed } = Self::named(action)?.keys();
        let Some(written) = input.and_then(Value::as_object) else { return Ok(()) };

        if let Some(key) = written.keys().find(|key| !known.contains(key)) {
            return Err(tr!("built_in.unknown_key", action = action, key = quoted(key), all = known.join(", ")));
        }
        if let Some(key) = needed.iter().find(|key| !written.contains_key(*key)) {
            return Err(tr!("built_in.missing", key = key));
        }
        Ok(())
    }
}

/// The keys of an action's input, in the order of its struct.
struct Keys {
    known: Vec<String>,
    needed: Vec<String>,
}

impl Keys {
    fn of<Input: JsonSchema>() -> Self {
        let schema = Input::json_schema(&mut SchemaGenerator::default()).to_value();
        let known = schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys());
        let needed = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        Self { known: known.cloned().collect(), needed: needed.map(str::to_owned).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reference_page_gives_the_keys_that_each_action_takes_and_needs() {
        let page = include_str!("../../../docs/reference/built-ins.md");
        for action in BuiltIn::iter() {
            let start = format!("| `{}` |", <&str>::from(action));
            let cell = page.lines().find_map(|line| line.strip_prefix(&start)?.split('|').next()).unwrap();
            let mut documented: Vec<_> = cell.trim().split(", ").collect();
            let Keys { known, needed } = action.keys();
            let marked = |key| if needed.contains(key) { format!("**`{key}`**") } else { format!("`{key}`") };
            let mut taken: Vec<_> = known.iter().map(marked).collect();
            documented.sort();
            taken.sort();
            assert_eq!(taken, documented, "{action:?}");
        }
    }
}
