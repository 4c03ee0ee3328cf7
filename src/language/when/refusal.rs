//! Why a phrase was not read.

use std::fmt;

use super::{LONGEST, length};
use crate::error::Error;
use crate::text;

/// It displays in the user's language, with the next step.
#[derive(Debug, Clone, PartialEq)]
pub enum Refusal {
    Empty,
    TooLong,
    /// Holds the text from the first word that is not about time.
    Unknown(String),
    /// The words are known, but do not make one time.
    Unclear,
    /// `next week`, `明天凌晨`.
    Vague,
    Ambiguous,
    Impossible,
    Contradictory,
    Past,
    /// The clocks jump over it.
    Skipped,
    /// The clocks pass it twice.
    Repeated,
    Several,
    /// `10 to 11`.
    SpanOrMinutes,
    /// It turns a time down and gives no other.
    OnlyRefuses,
    /// `an hour earlier`, where nothing was offered.
    NoOffer,
    /// `CST`.
    WhichZone,
    /// The system has no rules for the zone.
    NoZoneRules,
    NoLength,
    /// `2`, which as a length could be hours or minutes.
    NoUnit,
    LengthOutOfRange,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&match self {
            Self::Empty => tr!("when.empty"),
            Self::TooLong => tr!("when.too_long", most = LONGEST),
            Self::Unknown(words) => tr!("when.unknown", words = text::inert_line(words)),
            Self::Unclear => tr!("when.unclear"),
            Self::Vague => tr!("when.vague"),
            Self::Ambiguous => tr!("when.ambiguous"),
            Self::Impossible => tr!("when.impossible"),
            Self::Contradictory => tr!("when.contradictory"),
            Self::Past => tr!("when.past"),
            Self::Skipped => tr!("when.skipped"),
            Self::Repeated => tr!("when.repeated"),
            Self::Several => tr!("when.several"),
            Self::SpanOrMinutes => tr!("when.span_or_minutes"),
            Self::OnlyRefuses => tr!("when.only_refuses"),
            Self::NoOffer => tr!("when.no_offer"),
            Self::WhichZone => tr!("when.which_zone"),
            Self::NoZoneRules => tr!("when.no_zone_rules"),
            Self::NoLength => tr!("when.no_length"),
            Self::NoUnit => tr!("when.no_unit"),
            Self::LengthOutOfRange => tr!("when.length_out_of_range", most = length::LONGEST_MEETING),
        })
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::failed(refusal.to_string())
    }
}
