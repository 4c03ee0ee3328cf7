//! Names, event types, the patterns that match them, and an agent's permissions.

use serde::{Deserialize, Serialize};

use crate::text::quoted;

const LONGEST_NAME: usize = 64;
const LONGEST_TYPE: usize = 128;

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'))
}

/// For a workflow, agent or action. Agents and actions become parts of a path, so none can leave a folder or look
/// like a flag.
pub fn check_name(name: &str) -> Result<(), String> {
    let fits = name.chars().count() <= LONGEST_NAME && !name.starts_with('-') && name.split('.').all(is_word);
    if fits { Ok(()) } else { Err(tr!("definition.bad_name", name = quoted(name), most = LONGEST_NAME)) }
}

pub fn check_event_type(name: &str) -> Result<(), String> {
    let fits = name.chars().count() <= LONGEST_TYPE && name.split('.').all(is_word);
    if fits { Ok(()) } else { Err(tr!("definition.bad_type", name = quoted(name), most = LONGEST_TYPE)) }
}

/// An event type, all the types below a prefix (`research.*`), or all types (`*`).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(String);

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let fits = text == "*" || check_event_type(text.strip_suffix(".*").unwrap_or(text)).is_ok();
        if fits { Ok(Self(text.to_owned())) } else { Err(tr!("definition.bad_pattern", name = quoted(text))) }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What matching types start with, dot included, unless this is one exact type.
    pub fn prefix(&self) -> Option<&str> {
        self.0.strip_suffix('*')
    }

    pub fn matches(&self, event_type: &str) -> bool {
        self.prefix().map_or(self.0 == event_type, |prefix| event_type.starts_with(prefix))
    }

    /// Whether this matches all that `other` does.
    pub fn covers(&self, other: &Self) -> bool {
        self.matches(&other.0)
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text)
    }
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// What an agent may do. Whatever is not granted is denied.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Permissions {
    #[serde(alias = "can_publish")]
    pub publish: Vec<Pattern>,
    #[serde(alias = "can_subscribe")]
    pub subscribe: Vec<Pattern>,
    /// Workflow ids, or `*` for all.
    pub workflows: Vec<String>,
}

impl Permissions {
    pub fn may_publish(&self, event_type: &str) -> bool {
        self.publish.iter().any(|granted| granted.matches(event_type))
    }

    pub fn may_receive(&self, event_type: &str) -> bool {
        self.subscribe.iter().any(|granted| granted.matches(event_type))
    }

    pub fn may_subscribe(&self, pattern: &Pattern) -> bool {
        self.subscribe.iter().any(|granted| granted.covers(pattern))
    }

    pub fn may_run(&self, workflow_id: &str) -> bool {
        self.workflows.iter().any(|granted| granted == "*" || granted == workflow_id)
    }
}
