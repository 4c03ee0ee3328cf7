//! Reading one span of a day: `after 7pm`, `9-5`, `晚上七点到十点`, `mornings`.

use std::ops::Range;

use super::tokens::{Part, Token};
use crate::meetings::availability::rules::{DAY, Minutes, clock};

const HOUR: Minutes = 60;
const NOON: Minutes = 12 * HOUR;

/// A time as it was said, which may not tell the half of the day.
#[derive(Clone, Copy)]
struct ClockTime {
    minute: Minutes,
    is_certain: bool,
    /// It ends in something like `pm`, which may speak for the start too: `7-10pm`.
    has_half: bool,
    part: Option<Part>,
}

impl Part {
    pub fn hours(self) -> Range<Minutes> {
        match self {
            Self::SmallHours => 0..6 * HOUR,
            Self::Morning => 8 * HOUR..NOON,
            Self::Noon => NOON..14 * HOUR,
            Self::Afternoon => NOON..18 * HOUR,
            Self::Evening => 18 * HOUR..DAY,
            Self::Daytime => 9 * HOUR..18 * HOUR,
            Self::AllDay => 0..DAY,
        }
    }
}

impl ClockTime {
    fn within(self, part: Option<Part>) -> Self {
        let part = match part {
            Some(part) if !self.is_certain => part,
            _ => return Self { part: self.part.or(part), ..self },
        };
        let early = self.minute % NOON;
        let minute = match part {
            Part::SmallHours | Part::Morning => early,
            Part::Noon | Part::Daytime if early >= 7 * HOUR => early,
            Part::Evening if early < 4 * HOUR => early + DAY,
            Part::AllDay => return self,
            _ => early + NOON,
        };
        Self { minute, is_certain: true, part: Some(part), ..self }
    }

    /// Nobody is free "after 7" in the morning, but "after 8" could be either.
    fn alone(self) -> Result<Minutes, String> {
        match self.minute / HOUR {
            _ if self.is_certain => Ok(self.minute),
            1..=7 => Ok(self.minute + NOON),
            8 | 9 => Err(tr!("availability.which_half", time = clock(self.minute))),
            _ => Ok(self.minute),
        }
    }
}

/// A clock time with its part of the day on either side, or noon.
fn time(tokens: &[Token]) -> Option<(ClockTime, &[Token])> {
    let (part, rest) = match tokens {
        [Token::Part(part), rest @ ..] => (Some(*part), rest),
        _ => (None, tokens),
    };
    let [Token::Clock { hour, minute, exact }, rest @ ..] = rest else {
        return (part == Some(Part::Noon))
            .then_some((ClockTime { minute: NOON, is_certain: true, has_half: false, part }, rest));
    };
    let said = ClockTime { minute: hour * HOUR + minute, is_certain: *exact, has_half: false, part: None };
    Some(match rest {
        [Token::Half(half), rest @ ..] => (ClockTime { part: None, has_half: true, ..said.within(Some(*half)) }, rest),
        // 上午12点 is noon, though 12 am is midnight.
        _ if part == Some(Part::Morning) && *hour == 12 => (ClockTime { is_certain: true, ..said }, rest),
        _ => (said.within(part), rest),
    })
}

/// The end is the first such time after the start, which may be on the next day.
fn between(start: ClockTime, end: ClockTime) -> Range<Minutes> {
    let late = start.minute % NOON + NOON;
    let start = match (start.is_certain, end.is_certain) {
        (true, _) => start.minute,
        (false, true) if end.minute <= 6 * HOUR && end.minute <= start.minute % NOON => late,
        (false, true) if late < end.minute && (end.has_half || start.minute < 6 * HOUR) => late,
        (false, true) if end.minute == DAY && start.minute < 8 * HOUR => late,
        (false, false) if start.minute < 8 * HOUR => late,
        _ => start.minute,
    };
    let step = if end.is_certain { DAY } else { NOON };
    start..start + step - (start + 2 * DAY - end.minute) % step
}

/// The span at the start of the tokens, and the tokens after it. It may run past midnight.
pub fn read(tokens: &[Token]) -> Result<(Range<Minutes>, &[Token]), String> {
    use Token::{After, And, Before, Between, Earlier, Onwards, To};
    let unclear = || tr!("availability.no_span");
    let (setting, tokens) = match tokens {
        [Token::Part(part), After | Before | Between, ..] => (Some(*part), &tokens[1..]),
        _ => (None, tokens),
    };
    let (lead, rest) = match tokens {
        [lead @ (After | Before | Between), rest @ ..] => (Some(*lead), rest),
        _ => (None, tokens),
    };
    let first = time(rest).map(|(said, rest)| (said.within(setting), rest));
    if let Some((start, rest)) = first {
        let second = match (lead, rest) {
            (Some(Before), _) => None,
            (Some(Between), [And, rest @ ..]) | (_, [To | Before, rest @ ..] | [Onwards, To, rest @ ..]) => time(rest),
            (Some(After), [And | Token::Comma, Before, rest @ ..]) => time(rest),
            (None, [Onwards, Token::Comma, rest @ ..] | [Onwards, rest @ ..]) => {
                time(rest).filter(|(_, rest)| rest.first() == Some(&Earlier))
            }
            _ => None,
        };
        if let Some((end, rest)) = second {
            return Ok((between(start, end), rest.strip_prefix(&[Earlier]).unwrap_or(rest)));
        }
        let around = setting.or(start.part.filter(|part| *part == Part::Evening)).map_or(0..DAY, Part::hours);
        let open_ended = match (lead, rest) {
            (Some(After), rest) | (None, [Onwards, rest @ ..]) => Some((start.alone()?..around.end, rest)),
            (Some(Before), rest) | (None, [Earlier, rest @ ..]) => {
                let end = Some(start.alone()?).filter(|end| *end > 0).unwrap_or(DAY);
                Some((if around.start < end { around.start } else { 0 }..end, rest))
            }
            _ => None,
        };
        if let Some((span, rest)) = open_ended {
            return if span.is_empty() { Err(unclear()) } else { Ok((span, rest)) };
        }
    }
    match (lead, rest) {
        (_, [_, Token::Clock { .. }, ..]) => Err(unclear()),
        (None | Some(After), [Token::Part(first), To, rest @ ..]) => {
            let start = ClockTime { minute: first.hours().start, is_certain: true, has_half: false, part: None };
            match (time(rest), rest) {
                (Some((end, rest)), _) => Ok((between(start, end), rest)),
                (None, [Token::Part(last), rest @ ..]) if start.minute < last.hours().end => {
                    Ok((start.minute..last.hours().end, rest))
                }
                _ => Err(unclear()),
            }
        }
        (None, [Token::Part(part), Onwards, rest @ ..]) => Ok((part.hours().start..DAY, rest)),
        (None, [Token::Part(part), rest @ ..]) => Ok((part.hours(), rest)),
        _ => Err(unclear()),
    }
}

/// `until 11` or `from 4`, with the other end taken from the hours said before.
pub fn amend<'a>(usual: &Range<Minutes>, tokens: &'a [Token]) -> Option<(Range<Minutes>, &'a [Token])> {
    let (lead, rest) = tokens.split_first()?;
    let (said, rest) = time(rest)?;
    if matches!(rest, [Token::To | Token::Before | Token::And, next, ..] if !matches!(next, Token::Days(_))) {
        return None;
    }
    let span = if *lead == Token::Before {
        between(ClockTime { minute: usual.start, is_certain: true, has_half: false, part: None }, said)
    } else {
        // Of the two halves of the day, the one nearer the usual start.
        let halves = [said.minute % NOON, said.minute % NOON + NOON];
        let nearest =
            halves.into_iter().filter(|start| *start < usual.end).min_by_key(|start| start.abs_diff(usual.start));
        (if said.is_certain { said.minute } else { nearest? })..usual.end
    };
    (!span.is_empty() && span.end <= DAY + 5 * HOUR).then_some((span, rest))
}
