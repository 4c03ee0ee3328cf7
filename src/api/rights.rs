//! What the user has granted an agent or taken from it, and the questions that agents put to the user.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::i18n::Key;

/// Something that an agent has to ask for, unless the user has granted it.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::EnumIter,
    strum::IntoStaticStr,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schemars(rename = "AgentGrant")]
pub enum Grant {
    Strangers,
    Meetings,
    Files,
    Contacts,
    Groups,
    Publish,
    Market,
    Workflows,
}

impl Grant {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it lets an agent do, to follow "may".
    pub fn description(self) -> Key {
        match self {
            Self::Strangers => key!("grant.strangers"),
            Self::Meetings => key!("grant.meetings"),
            Self::Files => key!("grant.files"),
            Self::Contacts => key!("grant.contacts"),
            Self::Groups => key!("grant.groups"),
            Self::Publish => key!("grant.publish"),
            Self::Market => key!("grant.market"),
            Self::Workflows => key!("grant.workflows"),
        }
    }
}

/// Less than an agent has by default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Narrowing {
    pub read_only: bool,
    /// Each is `id:CONTACT`, `tag:TAG`, a group's id or an address, as `agents::resolve_only` makes them.
    pub only: Option<Vec<String>>,
}

impl Narrowing {
    pub const NONE: Self = Self { read_only: false, only: None };
    pub const TAG: &str = "tag:";
}

/// What the user has decided about one agent.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AgentRights {
    pub grants: Vec<Grant>,
    pub narrowing: Narrowing,
    /// It may do nothing at all.
    pub is_revoked: bool,
    /// For a workflow that an agent has added. It is revoked and narrowed whenever that agent is.
    pub author: Option<String>,
    /// The flags with which a host last started it. They hold for that start alone, and are kept only to be shown.
    pub started_with: Narrowing,
}

/// The people and groups that exist for a caller.
#[derive(Debug, Clone)]
pub enum Visibility {
    Everyone,
    /// Addresses, groups' ids, and `id:CONTACT` for each contact.
    Only(HashSet<String>),
}

impl Visibility {
    pub fn is_narrowed(&self) -> bool {
        matches!(self, Self::Only(_))
    }

    /// `conversation` is an address or a group's id.
    pub fn includes(&self, conversation: &str) -> bool {
        match self {
            Self::Everyone => true,
            Self::Only(visible) => visible.contains(conversation),
        }
    }

    pub fn includes_contact(&self, id: &str) -> bool {
        !self.is_narrowed() || self.includes(&format!("id:{id}"))
    }

    pub fn intersect(self, other: Self) -> Self {
        match (self, other) {
            (Self::Only(one), Self::Only(other)) => Self::Only(&one & &other),
            (Self::Everyone, narrower) | (narrower, Self::Everyone) => narrower,
        }
    }
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::EnumString, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ApprovalState {
    Waiting,
    Approved,
    Dismissed,
    Failed,
    Expired,
    Closed,
}

impl ApprovalState {
    /// For one that waits no more.
    pub fn label(self) -> String {
        tr!(match self {
            Self::Waiting | Self::Closed => key!("approval.state.closed"),
            Self::Approved => key!("approval.state.approved"),
            Self::Dismissed => key!("approval.state.dismissed"),
            Self::Failed => key!("approval.state.failed"),
            Self::Expired => key!("approval.state.expired"),
        })
    }
}

/// It holds none of the request's words, since other agents hear of it too.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ApprovalChange {
    pub id: String,
    pub agent: String,
    /// The grant that it lacks, or `loop` for a message that the loop guard holds.
    pub kind: String,
    pub state: ApprovalState,
}
