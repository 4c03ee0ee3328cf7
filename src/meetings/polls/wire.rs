//! `ocean-date/poll/v1`, which only groups speak.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::error::Result;
use crate::meetings::rules::{LONGEST_MINUTES, LONGEST_TITLE, Moment, is_plausible};
use crate::messaging::model::{GroupId, content};
use crate::oceanbus::OpenId;

pub const PROTOCOL: &str = "ocean-date/poll/v1";
pub const MOST_TIMES: usize = 10;
const PREFIX: &str = "pl_";
const ID_BYTES: usize = 10;

/// A hash of the group, the organiser and the terms. So nobody can change the terms under a vote, or decide a poll that
/// is not theirs.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PollId(pub String);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// Tells two polls with the same terms apart.
    pub nonce: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub times: Vec<Moment>,
    pub minutes: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub location: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaces: Option<Replaced>,
}

/// The organiser's meeting that a poll would move.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Replaced {
    pub poll_id: PollId,
    pub time: Moment,
    /// The poll with which the series began.
    pub first: PollId,
    /// Of the new poll.
    pub generation: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Open,
    Vote,
    Decide,
    Cancel,
    /// A member who was booked is not coming after all.
    DropOut,
}

/// One message of a poll. The organiser's carry the terms, so that someone who has joined since can follow.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub action: Action,
    pub poll_id: PollId,
    /// Orders one author's steps: their clock in milliseconds, or one more than their last.
    pub stamp: i64,
    /// As they travel, since the id is a hash of every field, known or not.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub terms: Value,
    /// The times that suit its author.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub times: Vec<Moment>,
    /// The time that is decided, as far as its author knows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub decision: Option<Moment>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
}

impl PollId {
    pub fn of(group: &GroupId, organiser: &OpenId, terms: &Value) -> Result<Self> {
        let digest = Sha256::digest(serde_jcs::to_vec(&(group, organiser, terms))?);
        let digits: String = digest.iter().take(ID_BYTES).map(|byte| format!("{byte:02x}")).collect();
        Ok(Self(format!("{PREFIX}{digits}")))
    }

    fn is_sound(&self) -> bool {
        let digits = self.0.strip_prefix(PREFIX).unwrap_or_default();
        digits.len() == 2 * ID_BYTES && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    }
}

impl Terms {
    /// `None` for terms past the limits.
    pub fn read(terms: &Value) -> Option<Self> {
        let terms = Self::deserialize(terms).ok()?;
        let times = &terms.times;
        let is_within_limits = (1..=MOST_TIMES).contains(&times.len())
            && times.iter().enumerate().all(|(index, time)| is_plausible(time) && !times[..index].contains(time))
            && (1..=LONGEST_MINUTES).contains(&terms.minutes)
            && terms.title.as_ref().is_none_or(|title| title.chars().count() <= LONGEST_TITLE)
            && terms
                .replaces
                .as_ref()
                .is_none_or(|it| is_plausible(&it.time) && it.poll_id.is_sound() && it.first.is_sound());
        is_within_limits.then_some(terms)
    }

    /// Names the series of the poll with these terms. It has the organiser in it, so that nobody moves another's meeting.
    pub fn identity(&self, group: &GroupId, organiser: &OpenId, id: &PollId) -> String {
        let first = self.replaces.as_ref().map_or(id, |replaced| &replaced.first);
        format!("{} {organiser} {}", group.0, first.0)
    }
}

impl Action {
    pub fn is_the_organisers(self) -> bool {
        matches!(self, Self::Open | Self::Decide | Self::Cancel)
    }
}

impl Step {
    pub fn read(structured: &Value) -> Option<Self> {
        let step = Self::deserialize(structured).ok()?;
        let mut times = step.times.iter().chain(&step.decision);
        if !step.poll_id.is_sound() || step.times.len() > MOST_TIMES || !times.all(is_plausible) {
            return None;
        }
        if step.action.is_the_organisers() {
            let terms = Terms::read(&step.terms)?;
            let is_offered = |time: Moment| terms.times.contains(&time);
            if !step.decision.map_or(step.action != Action::Decide, is_offered) {
                return None;
            }
        }
        Some(step)
    }

    pub fn write(&self) -> Result<String> {
        Ok(content::write_protocol(PROTOCOL, &serde_json::to_value(self)?))
    }
}
