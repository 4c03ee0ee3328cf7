//! Reading a sentence as a meeting.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::MAX_CLASHES;
use crate::error::Result;
use crate::meetings;
use crate::meetings::drafting::filled;
use crate::meetings::polls::Invitees;
use crate::meetings::{OptionView, Question};
use crate::ops::{Effect, Entry, Operation, Right, entry};
use crate::profile::{Context, Person};

pub fn all() -> Vec<Entry> {
    vec![entry::<MeetingsRead>()]
}

/// How a sentence was read. What it did not say, or left in doubt, is absent. The rest suits `meetings.propose`, or for
/// a group `polls.create`.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MeetingPlan {
    /// The one person.
    pub who: Option<String>,
    /// Their name in the roster.
    pub contact: Option<String>,
    /// The id of the group that is named, or that has just the people named and the user.
    pub group: Option<String>,
    /// A WHO for each person, when there is no such group. `groups.create` makes one.
    pub people: Vec<String>,
    pub title: Option<String>,
    /// ISO 8601 with an offset. Absent when a poll would offer several.
    pub time: Option<String>,
    pub options: Vec<OptionView>,
    /// The words from which the times were read.
    pub time_words: Option<String>,
    pub duration_minutes: u32,
    pub location: Option<String>,
    pub notes: Option<String>,
    /// The titles of what is in the way, which are for the user's eyes only.
    pub clashes: Vec<String>,
    /// Propose nothing until the user has answered these.
    pub questions: Vec<Question>,
}

/// Reads a sentence in English or Chinese as a proposal or a poll, and sends nothing. A name that is not exactly one
/// contact's or group's is refused.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct MeetingsRead {
    pub sentence: String,
}

impl Operation for MeetingsRead {
    const NAME: &str = "meetings.read";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = MeetingPlan;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let plan = meetings::plan(cx, &self.sentence)?;
        let preview = meetings::preview(cx, &plan)?;
        if let Some(error) = preview.unknown_name() {
            return Err(error.clone());
        }
        let (person, group, people) = match &preview.invitees {
            Some(Invitees::One(person)) => (Some(person), None, std::slice::from_ref(person)),
            Some(Invitees::Group(group)) => (None, Some(group), [].as_slice()),
            Some(Invitees::Several(people)) => (None, None, people.as_slice()),
            None => Default::default(),
        };
        Ok(MeetingPlan {
            who: person.map(Person::who),
            contact: person.and_then(Person::saved_name),
            group: group.map(|group| group.id.0.clone()),
            people: people.iter().map(Person::who).collect(),
            time: preview.time().map(|time| time.to_rfc3339()),
            options: preview.option_views(),
            time_words: filled(&plan.time_words),
            duration_minutes: preview.minutes,
            notes: filled(&preview.notes),
            clashes: preview.clashes(cx)?.into_iter().flat_map(|(_, titles)| titles).take(MAX_CLASHES).collect(),
            questions: preview.questions(),
            title: preview.title,
            location: preview.place,
        })
    }
}
