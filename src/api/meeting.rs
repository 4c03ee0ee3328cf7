//! Meetings, their moves and polls as programs get them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::meetings::rules::{Notice, State};
use crate::meetings::wire::MoveType;
use crate::messaging::model::Direction;
use crate::oceanbus::OpenId;

/// A negotiation with the terms of its latest offer, or a poll that was decided.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Meeting")]
pub struct MeetingView {
    pub id: String,
    /// The other side, or in a group the organiser.
    #[schemars(with = "String")]
    pub peer: OpenId,
    pub contact: Option<String>,
    pub state: State,
    /// How many offers have been made, of at most three.
    pub round: usize,
    /// ISO 8601 with an offset. Absent when the offer names no time that can be read.
    pub time: Option<String>,
    pub location: Option<String>,
    pub duration_minutes: u32,
    pub notes: Option<String>,
    pub title: Option<String>,
    /// The id of the meeting that this one would move, or has moved.
    pub replaces: Option<String>,
    /// For a poll, the id of its group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
}

/// A meeting that is about to begin.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Reminder {
    #[serde(flatten)]
    pub meeting: MeetingView,
    /// In words, for the user.
    pub text: String,
}

/// One move in a negotiation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MeetingMove")]
pub struct MeetingMoveView {
    /// `proposal`, `counter`, `accept`, `reject`, `withdraw` or `cancel`.
    #[serde(rename = "type")]
    #[schemars(with = "String")]
    pub kind: MoveType,
    pub direction: Direction,
    pub title: Option<String>,
    pub time: Option<String>,
    pub time_as_sent: Option<String>,
    /// The time came in words, so `time` is only what we make of them.
    pub our_reading: bool,
    pub location: Option<String>,
    #[serde(rename = "locationDetail")]
    pub location_detail: Option<String>,
    pub notes: Option<String>,
    /// Neither an id nor a time said which negotiation it is for.
    pub assumed: bool,
    /// Why the move did not simply do what it says, such as `out_of_turn`.
    #[schemars(with = "Option<String>")]
    pub notice: Option<Notice>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PollState {
    Open,
    Decided,
    Cancelled,
}

/// A group's choice among times.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Poll")]
pub struct PollView {
    pub id: String,
    /// The id of its group.
    pub group: String,
    pub state: PollState,
    pub options: Vec<PollOptionView>,
    #[schemars(with = "String")]
    pub organiser: OpenId,
    pub title: Option<String>,
    pub location: Option<String>,
    pub duration_minutes: u32,
    pub notes: Option<String>,
    /// The number of the option that suits the most, from 1. Absent until a member has voted for one.
    pub best: Option<usize>,
    /// The number of the option that the organiser has chosen.
    pub decided: Option<usize>,
    /// Those for whom the decided time is booked.
    #[schemars(with = "Vec<String>")]
    pub coming: Vec<OpenId>,
    /// Those who have yet to vote, or once it is decided to say whether they can come.
    #[schemars(with = "Vec<String>")]
    pub awaited: Vec<OpenId>,
    /// The id of the poll whose meeting this one would move, or has moved.
    pub replaces: Option<String>,
    /// A later poll has decided another time.
    pub moved: bool,
    /// It is open and cannot be decided: its times have passed, or its organiser has left the group.
    pub lapsed: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PollOption")]
pub struct PollOptionView {
    /// ISO 8601 with an offset.
    pub time: String,
    /// The OpenIDs of the members whom it suits.
    #[schemars(with = "Vec<String>")]
    pub votes: Vec<OpenId>,
}

/// One member's step in a poll.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "PollStep")]
pub struct PollStepView {
    /// The poll's.
    pub id: String,
    /// `open`, `vote`, `decide`, `cancel` or `drop_out`.
    pub action: String,
    /// Those that suit its author.
    pub times: Vec<String>,
    /// The time that is decided, as far as its author knows.
    pub decision: Option<String>,
    pub notes: Option<String>,
}
