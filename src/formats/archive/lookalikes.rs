//! Lines that look as if they open a message, though their stamp cannot be read. Taken for text, they would put one
//! person's words in the mouth of the one before.

use super::layout::{Layout, Opening, Row, is_name, speaker_and_text, splits, stamp_and_rest, tidy, whatsapp_speaker};
use super::partial_stamp::{after_partial_stamp, is_partial_stamp, name_and_partial_stamp};
use super::stamp::{Clock, Date, Stamp, digit, is_blank, skip_blanks};

/// A date, a time and a few words.
const LONGEST_STAMP_CHARACTERS: usize = 48;

/// How well a line fits a layout.
#[derive(Clone, Copy, PartialEq)]
pub enum Fit {
    Sound,
    /// Its stamp lacks the year, or the whole date.
    Partial,
    Doubtful,
}

impl Layout {
    pub fn any_opening(self, row: Row<'_>) -> Option<(Opening<'_>, Fit)> {
        let partial = || Some((self.partial_opening(row)?, Fit::Partial));
        let doubtful = || Some((self.doubtful_opening(row)?, Fit::Doubtful));
        self.opening(row).map(|opening| (opening, Fit::Sound)).or_else(partial).or_else(doubtful)
    }

    /// What may open a message, where [`Self::opening`] finds none. It has a time only if it is in WhatsApp's other layout.
    pub fn doubtful_opening(self, row: Row<'_>) -> Option<Opening<'_>> {
        let other = match self {
            Self::Android => Self::Ios,
            Self::Ios => Self::Android,
            _ => return self.unreadable_opening(row),
        };
        self.unreadable_opening(row).or_else(|| other.opening(row).filter(|it| !it.speaker.is_empty()))
    }

    pub fn partial_opening(self, row: Row<'_>) -> Option<Opening<'_>> {
        let line = skip_blanks(row.line);
        let (speaker, text) = match self {
            Self::Mail => (name_and_partial_stamp(line)?, None),
            Self::NameThenTime => {
                let before_clock = || Some(Self::Mail.opening(row)?.speaker);
                (name_and_partial_stamp(line).or_else(before_clock)?, None)
            }
            Self::Stacked => {
                let is_stamp = is_partial_stamp(row.below) || Clock::of_whole(row.below).is_some();
                (is_stamp && is_name(line)).then(|| (tidy(line), None))?
            }
            Self::TimeThenName | Self::Qq => {
                let said = after_partial_stamp(line)?.strip_prefix(is_blank)?.trim();
                let (speaker, text) = speaker_and_text(said).map_or((said, None), |(name, text)| (name, Some(text)));
                is_name(speaker).then_some((speaker, text))?
            }
            _ => return None,
        };
        Some(Opening { speaker, text, ..Opening::default() })
    }

    pub fn unreadable_opening(self, row: Row<'_>) -> Option<Opening<'_>> {
        let line = skip_blanks(row.line);
        let (speaker, text) = match self {
            Self::Android | Self::Ios | Self::Profanity => {
                let (when, said) = stamp_and_rest(self, line)?;
                let (speaker, text) = whatsapp_speaker(said).unwrap_or(("", said));
                // A sentence may start with a date and a time too. A weekday before them is no sentence.
                let first_word = when.split(|it| digit(it).is_some()).next().unwrap_or_default();
                let is_delimited = self != Self::Ios || line.starts_with('[') || Date::start_of(when).is_some();
                let is_prose = !is_delimited || speaker.is_empty() || first_word.split_whitespace().count() > 1;
                (!is_prose && resembles_stamp(when)).then_some((speaker, Some(text)))?
            }
            Self::TimeThenName | Self::Qq => {
                let (_, rest) = Date::start_of(line)?;
                let rest = skip_blanks(rest.trim_start_matches(','));
                let (clock, said) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
                // A sound stamp with nothing beside it may be the answer to "when?".
                let is_answer = Stamp::of_whole(line).is_some() && !row.above.trim().is_empty();
                let (speaker, text) = speaker_and_text(said).map_or((said, None), |(name, text)| (name, Some(text)));
                (has_colon_by_digit(clock) && !is_answer && (said.is_empty() || is_name(speaker)))
                    .then_some((speaker, text))?
            }
            Self::NameThenTime => splits(line).find_map(|(speaker, rest)| {
                let (when, text) = rest.split_once("):").map_or((rest, None), |(when, text)| (when, Some(text)));
                let (_, clock) = Date::start_of(when)?;
                let stands_out = text.is_some() || row.above.trim().is_empty() || Stamp::start_of(when).is_none();
                (stands_out && has_colon_by_digit(clock) && resembles_stamp(when)).then_some((speaker, text))
            })?,
            Self::Stacked => {
                let is_stamp = row.below.starts_with(|it| digit(it).is_some()) && resembles_stamp(row.below);
                (is_stamp && row.above.trim().is_empty() && is_name(line)).then_some((line, None))?
            }
            Self::Mail => {
                let (speaker, clock) = line.trim_end().split_once("  ")?;
                let stands_out = row.above.trim().is_empty() && is_name(speaker);
                (stands_out && has_colon_by_digit(clock) && clock.chars().count() <= 20).then_some((speaker, None))?
            }
            Self::NameAlone => return None,
        };
        Some(Opening { speaker, text, ..Opening::default() })
    }
}

/// Enough numbers for a date and a time, or a date with something beside it.
fn resembles_stamp(text: &str) -> bool {
    let numbers = text.split(|it| digit(it).is_none()).filter(|number| !number.is_empty()).count();
    let follows_date = Date::start_of(text).is_some_and(|(_, rest)| rest.chars().any(char::is_alphanumeric));
    text.chars().count() <= LONGEST_STAMP_CHARACTERS
        && (follows_date || numbers >= 4 && has_colon_by_digit(text) || numbers >= 5)
}

fn has_colon_by_digit(text: &str) -> bool {
    let is_colon = |it: char| matches!(it, ':' | '：');
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(one, next)| is_colon(one) && digit(next).is_some() || digit(one).is_some() && is_colon(next))
}
