//! An event as workflows, programs and the queue folder see it.

use chrono::{DateTime, SecondsFormat, Utc};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::messaging::model::GroupId;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Envelope {
    pub event_id: String,
    pub event_type: String,
    #[serde(serialize_with = "to_the_millisecond")]
    #[schemars(with = "String")]
    pub timestamp: DateTime<Utc>,
    pub source_agent: String,
    pub payload: Value,
    /// `priority`, `caused_by` and `depth`, and whatever else its publisher gave.
    #[serde(default)]
    #[schemars(with = "Value", !default)]
    pub metadata: Metadata,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Metadata {
    #[serde(default)]
    pub priority: Priority,
    /// The id of the event that led to this one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caused_by: Option<String>,
    /// How many events stand before this one in its chain.
    #[serde(default, skip_serializing_if = "is_first")]
    pub depth: u32,
    #[serde(flatten)]
    pub other: Map<String, Value>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Priority {
    Low,
    #[default]
    Normal,
    High,
}

impl Priority {
    pub fn word(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Normal => "normal",
            Self::High => "high",
        }
    }

    pub fn parse(word: &str) -> Option<Self> {
        [Self::Low, Self::Normal, Self::High].into_iter().find(|priority| priority.word() == word)
    }
}

impl Envelope {
    /// `unique` tells apart the events of one second.
    pub fn id_at(time: DateTime<Utc>, unique: u32) -> String {
        format!("evt_{}_{unique:08x}", time.format("%Y%m%d_%H%M%S"))
    }

    /// The group in which it has happened. A script that passes an event on keeps this with the payload.
    pub fn group(&self) -> Option<GroupId> {
        Some(GroupId(self.payload["group"].as_str()?.to_owned())).filter(GroupId::is_sound)
    }

    pub fn to_json(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}

fn is_first(depth: &u32) -> bool {
    *depth == 0
}

fn to_the_millisecond<S: serde::Serializer>(time: &DateTime<Utc>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&time.to_rfc3339_opts(SecondsFormat::Millis, true))
}
