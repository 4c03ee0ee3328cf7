//! `list_meetings`, `propose_meeting` and `answer_meeting`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::message::{Names, Who};
use super::paging::{PAGE, cursor, read_cursor};
use crate::api::MeetingView;
use crate::error::{Error, Result};
use crate::mcp::tool::{Call, Hint, Tool};
use crate::meetings::ops::bookings::MeetingsList;
use crate::meetings::ops::negotiations::{MeetingsAccept, MeetingsCounter, MeetingsPropose, MeetingsReject};
use crate::meetings::rules::State;
use crate::ops::perform;
use crate::text;

const WORDS_CELLS: usize = 500;

/// A meeting with the terms of its latest offer.
#[derive(Serialize, JsonSchema)]
pub struct Meeting {
    id: Option<String>,
    #[serde(flatten)]
    with: Who,
    state: State,
    /// How many offers have been made, of at most three.
    round: usize,
    time: Option<String>,
    duration_minutes: u32,
    untrusted_title: Option<String>,
    untrusted_location: Option<String>,
    untrusted_notes: Option<String>,
}

impl Meeting {
    fn of(names: &mut Names, view: MeetingView) -> Self {
        let short = |words: String| text::cut(&words, WORDS_CELLS).into_owned();
        Self {
            with: names.of(view.group.as_deref().unwrap_or(view.peer.as_str())),
            id: Some(view.id),
            state: view.state,
            round: view.round,
            time: view.time,
            duration_minutes: view.duration_minutes,
            untrusted_title: view.title.map(short),
            untrusted_location: view.location.map(short),
            untrusted_notes: view.notes.map(short),
        }
    }
}

/// Lists the meetings that are agreed or being arranged, the latest activity first. `our_turn` waits for an answer.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListMeetings {
    /// Only those with this person or group.
    with: Option<String>,
    state: Option<State>,
    /// A result's `next_cursor`.
    cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Meetings {
    meetings: Vec<Meeting>,
    next_cursor: Option<String>,
}

impl Tool for ListMeetings {
    const NAME: &str = "list_meetings";
    const HINT: Hint = Hint::Reads;
    type Output = Meetings;

    async fn run(self, call: Call) -> Result<Meetings> {
        let offset = read_cursor(self.cursor.as_deref())?;
        call.work(move |cx| {
            let page = perform(cx, MeetingsList { with: self.with, state: self.state, offset, limit: Some(PAGE) })?;
            let mut names = Names::new(cx);
            let meetings = page.items.into_iter().map(|view| Meeting::of(&mut names, view)).collect();
            Ok(Meetings { meetings, next_cursor: cursor(page.next_offset) })
        })
        .await
    }
}

/// Proposes a meeting to one person. It fails if the time clashes with the user's calendar.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProposeMeeting {
    /// A contact's name, or a result's `who`.
    with: String,
    /// ISO 8601, or words such as “Friday 7pm”.
    time: String,
    location: String,
    /// Such as “Dinner”.
    title: Option<String>,
    duration_minutes: Option<u32>,
    notes: Option<String>,
}

impl Tool for ProposeMeeting {
    const NAME: &str = "propose_meeting";
    const HINT: Hint = Hint::Sends;
    type Output = Meeting;

    async fn run(self, call: Call) -> Result<Meeting> {
        let Self { with, time, location, title, duration_minutes, notes } = self;
        let propose = MeetingsPropose { who: with, time, location, notes, title, duration_minutes, force: None };
        call.work(|cx| Ok(Meeting::of(&mut Names::new(cx), perform(cx, propose)?.meeting))).await
    }
}

/// Accepts, rejects or counters the other side's offer of a meeting. Accepting needs the user's approval.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AnswerMeeting {
    /// From `list_meetings`.
    id: String,
    answer: Answer,
    /// The round that you saw. If another offer has come since, nothing is answered.
    round: Option<u32>,
    /// For a counter. What is left out stays as they offered it.
    time: Option<String>,
    /// For a counter.
    location: Option<String>,
    notes: Option<String>,
    /// The person, if two use the same id.
    with: Option<String>,
}

#[derive(PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Answer {
    Accept,
    Reject,
    Counter,
}

impl Tool for AnswerMeeting {
    const NAME: &str = "answer_meeting";
    const HINT: Hint = Hint::Commits;
    type Output = Meeting;

    async fn run(self, call: Call) -> Result<Meeting> {
        let Self { id, answer, round, time, location, notes, with } = self;
        if answer != Answer::Counter && (time.is_some() || location.is_some()) {
            return Err(Error::in_field("answer", phrase!("mcp.only_for_a_counter")));
        }
        call.work(move |cx| {
            let moved = match answer {
                Answer::Accept => perform(cx, MeetingsAccept { id, with, round, notes, force: None })?,
                Answer::Reject => perform(cx, MeetingsReject { id, with, round, notes })?,
                Answer::Counter => perform(
                    cx,
                    MeetingsCounter {
                        id,
                        with,
                        round,
                        time,
                        location,
                        notes,
                        title: None,
                        duration_minutes: None,
                        force: None,
                    },
                )?,
            };
            Ok(Meeting::of(&mut Names::new(cx), moved.meeting))
        })
        .await
    }
}
