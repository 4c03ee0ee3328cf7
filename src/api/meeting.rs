//! A meeting and its moves as programs get them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::meetings::rules::{Notice, State};
use crate::meetings::wire::MoveType;
use crate::messaging::model::Direction;
use crate::oceanbus::OpenId;

/// A negotiation, with the terms of its latest offer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "Meeting")]
pub struct MeetingView {
    pub id: String,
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
}

/// One move in a negotiation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "MeetingMove")]
pub struct MeetingMoveView {
    /// `proposal`, `counter`, `accept`, `reject` or `withdraw`.
    #[serde(rename = "type")]
    #[schemars(with = "String")]
    pub kind: MoveType,
    pub direction: Direction,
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
