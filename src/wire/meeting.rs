//! `ocean-date/negotiate/v1`.

use serde_json::Value;

use super::json;

pub const PROTOCOL: &str = "ocean-date/negotiate/v1";

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum MoveType {
    Proposal,
    Counter,
    Accept,
    Reject,
    Withdraw,
}

#[derive(Debug, Clone, PartialEq)]
pub struct MeetingMove {
    pub kind: MoveType,
    /// ISO 8601 from us; words, nonsense or nothing from others.
    pub time: Option<String>,
    pub location: Option<String>,
    pub location_detail: Option<String>,
    pub notes: Option<String>,
}

impl MeetingMove {
    pub(super) fn read(structured: &Value) -> Option<Self> {
        let field = |name| json::words(&structured["payload"][name]);
        Some(Self {
            kind: structured["type"].as_str()?.parse().ok()?,
            time: field("time"),
            location: field("location"),
            location_detail: field("locationDetail"),
            notes: field("notes"),
        })
    }

    /// The sender's own words, on one line.
    pub fn details(&self) -> String {
        let parts = [&self.time, &self.location, &self.location_detail, &self.notes];
        parts.into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join(" · ")
    }
}
