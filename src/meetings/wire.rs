//! `ocean-date/negotiate/v1`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::rules::{LONGEST_TITLE, is_plausible};
use crate::messaging::model::content;
use crate::oceanbus::json;

pub const PROTOCOL: &str = "ocean-date/negotiate/v1";
const LONGEST_ID: usize = 200;
/// Stands between the title and the notes.
const AFTER_TITLE: &str = " · ";

/// Names a negotiation among those with one person.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MeetingId(pub String);

impl MeetingId {
    pub fn new(day: chrono::NaiveDate, random: u32) -> Self {
        Self(format!("mt_{}_{:06x}", day.format("%Y%m%d"), random & 0xff_ffff))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum MoveType {
    Proposal,
    Counter,
    Accept,
    Reject,
    Withdraw,
    Cancel,
}

impl MoveType {
    pub fn is_offer(self) -> bool {
        matches!(self, Self::Proposal | Self::Counter)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MeetingMove {
    pub kind: MoveType,
    /// The Node client sends no id, round, title, length or `made_at`.
    pub id: Option<MeetingId>,
    /// An offer's own number, or that of the offer which is answered or withdrawn.
    pub round: Option<usize>,
    /// When the sender decided. It may then have waited in an outbox until after the offer's time.
    pub made_at: Option<chrono::DateTime<chrono::Utc>>,
    pub minutes: Option<u32>,
    /// ISO 8601 from us; words, nonsense or nothing from others.
    pub time: Option<String>,
    pub location: Option<String>,
    pub location_detail: Option<String>,
    pub notes: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// For a proposal that would move an agreed meeting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<Replaced>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replaced {
    pub negotiation_id: MeetingId,
    /// Finds a meeting that began without an id, for which each side has made up its own.
    pub time: chrono::DateTime<chrono::FixedOffset>,
}

impl MeetingMove {
    pub fn bare(kind: MoveType) -> Self {
        Self {
            kind,
            id: None,
            round: None,
            made_at: None,
            minutes: None,
            time: None,
            location: None,
            location_detail: None,
            notes: None,
            title: None,
            replaces: None,
        }
    }

    pub fn write(&self) -> String {
        let filled = |mut object: Value| {
            if let Some(fields) = object.as_object_mut() {
                fields.retain(|_, value| !value.is_null());
            }
            object
        };
        // Other clients show only the notes, so those begin with the title.
        let notes = match (&self.title, &self.notes) {
            (Some(title), Some(notes)) => Some(format!("{title}{AFTER_TITLE}{notes}")),
            (title, notes) => title.clone().or(notes.clone()),
        };
        let payload = json!({ "time": self.time, "location": self.location, "locationDetail": self.location_detail,
                              "notes": notes, "durationMinutes": self.minutes, "title": self.title });
        let structured = json!({ "type": self.kind, "payload": filled(payload), "negotiation_id": self.id,
                                 "round": self.round, "made_at": self.made_at, "replaces": self.replaces });
        content::write_protocol(PROTOCOL, &filled(structured))
    }

    #[cfg(test)]
    pub fn in_content(raw: &str) -> Option<Self> {
        Self::read(&content::structured(raw, PROTOCOL)?)
    }

    pub fn read(structured: &Value) -> Option<Self> {
        let field = |name| json::words(&structured["payload"][name]);
        let title = field("title").map(|title| title.chars().take(LONGEST_TITLE).collect::<String>());
        let notes = field("notes").filter(|notes| Some(notes) != title.as_ref()).map(|notes| {
            let own = title.as_ref().and_then(|title| notes.strip_prefix(title)?.strip_prefix(AFTER_TITLE));
            own.unwrap_or(&notes).to_owned()
        });
        Some(Self {
            kind: structured["type"].as_str()?.parse().ok()?,
            id: json::words(&structured["negotiation_id"]).map(|id| MeetingId(id.chars().take(LONGEST_ID).collect())),
            round: json::words(&structured["round"]).and_then(|round| round.parse().ok()),
            made_at: structured["made_at"].as_str().and_then(|time| time.parse().ok()).filter(is_plausible),
            minutes: field("durationMinutes").and_then(|minutes| minutes.parse().ok()),
            time: field("time"),
            location: field("location"),
            location_detail: field("locationDetail"),
            notes: notes.filter(|notes| !notes.trim().is_empty()),
            title: title.filter(|title| !title.trim().is_empty()),
            replaces: Replaced::deserialize(&structured["replaces"]).ok().filter(|it| is_plausible(&it.time)),
        })
    }

    /// The sender's own words, on one line.
    pub fn details(&self) -> String {
        let parts = [&self.title, &self.time, &self.location, &self.location_detail, &self.notes];
        parts.into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join(" · ")
    }
}
