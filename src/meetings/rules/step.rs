//! One move in a negotiation: what was said, how we read it and what it came to.

use chrono::{DateTime, Duration, TimeZone};
use serde::{Deserialize, Serialize};

use super::{MeetingKey, Moment};
use crate::language::when;
use crate::meetings::wire::MeetingMove;
use crate::messaging::model::{Direction, Position};
use crate::text;
use crate::time::Time;

pub const USUAL_MINUTES: u32 = 120;
/// A longer meeting would let one accepted offer block the calendar for good.
pub const LONGEST_MINUTES: u32 = 7 * 24 * 60;
/// In characters.
pub const LONGEST_TITLE: usize = 120;
/// How a clause of the notes ends when it offers another time.
const WELCOMING: &[&str] =
    &["也可以", "也行", "可以吗", "行吗", "可以", "also works", "works too", "works", "is fine too", "is fine"];
const CLAUSES_READ: usize = 20;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub position: Position,
    pub direction: Direction,
    /// When it was made.
    pub at: Time,
    /// As it travelled: the kind, the place, the notes and the time in the sender's words.
    pub said: MeetingMove,
    /// `None` when it names no time, or none that can be read.
    pub time: Option<Moment>,
    /// The time came in words, so `time` is only what we make of them.
    pub is_our_reading: bool,
    /// `None` when it belongs to no negotiation with that person.
    pub meeting: Option<MeetingKey>,
    /// Neither an id nor a time said which negotiation it is for.
    pub is_assumed: bool,
    pub notice: Option<Notice>,
    /// For a proposal that moves a meeting which is known here: that one's time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub old_time: Option<Moment>,
    /// A cancel of ours that the server refused. It counts all the same.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_untold: bool,
    /// Its length if it names none: for a counter, that of the offer which it answers. A move that was stored without
    /// this lasts the usual time, also when it is played again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) earlier_minutes: Option<u32>,
}

/// Why a move did not do simply what it says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Notice {
    NoMeeting,
    OutOfTurn,
    Repeat,
    /// An accept that names another time or place.
    Mismatch,
    /// An accept of an offer whose time cannot be read.
    NoTime,
    /// Made after the offer had expired.
    TooLate,
    /// A cancel that was made after the meeting.
    Over,
    /// An offer or accept of a move, after the meeting was cancelled or moved to yet another time.
    Overtaken,
    /// Ends the negotiation, and is answered with a reject.
    FourthOffer,
    /// An accept that crossed a withdraw, and wins.
    AcceptWins,
    /// A withdraw that crossed an accept, and loses.
    AlreadyAccepted,
    /// A withdraw that crossed a counter or a reject, and wins.
    WithdrawWins,
    /// A counter or a reject that crossed a withdraw, and loses.
    AlreadyWithdrawn,
    /// The server refused it, so the other side never heard of it.
    Refused,
}

impl Move {
    /// Reads a time in words relative to `sent`, the message's own time in the local zone.
    pub fn read<Tz: TimeZone>(
        position: Position,
        direction: Direction,
        said: MeetingMove,
        sent: &DateTime<Tz>,
    ) -> Self {
        let words = said.time.as_deref().map(str::trim);
        let exact = words.and_then(|words| DateTime::parse_from_rfc3339(words).ok());
        let time = exact.or_else(|| Some(when::read(words?, sent).ok()?.fixed_offset()));
        let at = said.made_at.unwrap_or(sent.to_utc());
        let is_our_reading = exact.is_none() && time.is_some();
        Self {
            position,
            direction,
            at,
            said,
            time,
            is_our_reading,
            meeting: None,
            is_assumed: false,
            notice: None,
            old_time: None,
            is_untold: false,
            earlier_minutes: Some(USUAL_MINUTES),
        }
    }

    pub fn is_ours(&self) -> bool {
        self.direction == Direction::Out
    }

    pub fn minutes(&self) -> u32 {
        let said = self.said.minutes.filter(|minutes| (1..=LONGEST_MINUTES).contains(minutes));
        said.or(self.earlier_minutes).unwrap_or(USUAL_MINUTES)
    }

    pub fn end(&self) -> Option<Moment> {
        self.time.map(|time| time + Duration::minutes(self.minutes().into()))
    }

    /// The other times that the notes offer, as in `周六中午，周日中午也可以`, read in `zone`.
    pub fn alternatives<Tz: TimeZone>(&self, zone: &Tz) -> Vec<Moment> {
        let notes = self.said.notes.as_deref().unwrap_or_default().to_lowercase();
        let sent = self.at.with_timezone(zone);
        let mut times = Vec::new();
        let mut is_in_a_list = false;
        for clause in notes.rsplit([',', '，', '、', ';', '；', '。', '?', '？', '!', '！']).take(CLAUSES_READ) {
            let clause = clause.trim().trim_end_matches('.');
            let welcomed = WELCOMING.iter().find_map(|ending| clause.strip_suffix(ending));
            let time = welcomed.or(is_in_a_list.then_some(clause)).and_then(|words| when::read(words, &sent).ok());
            is_in_a_list = time.is_some();
            times.extend(time.map(|time| time.fixed_offset()));
        }
        times.reverse();
        times
    }

    pub(super) fn has_passed(&self, now: Time) -> bool {
        self.time.is_some_and(|time| time <= now)
    }

    pub(super) fn repeats_time_of(&self, offer: &Self) -> bool {
        (self.time.is_some() && self.time == offer.time)
            || (self.said.time.is_some() && self.said.time == offer.said.time)
    }

    /// Whether all that it names is as in `offer`.
    pub(super) fn agrees_with(&self, offer: &Self) -> bool {
        let place = |step: &Self| step.said.location.as_deref().map(text::fold);
        (self.said.time.is_none() || self.repeats_time_of(offer))
            && (place(self).is_none() || place(self) == place(offer))
    }

    pub(super) fn is_repeat_of(&self, earlier: &Self) -> bool {
        self.direction == earlier.direction && self.said == earlier.said && self.time == earlier.time
    }
}
