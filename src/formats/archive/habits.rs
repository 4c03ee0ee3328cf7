//! Which lines of a text export really open a message. WeChat's layouts are so loose that someone's own words, such as
//! `截止 2024-01-09 09:00`, fit them too, so each such line is held against the rest of the file.

use std::collections::HashSet;

use chrono::TimeDelta;

use super::layout::{Layout, day_of_separator, rows};
use super::lookalikes::Fit;
use super::stamp::Date;
use super::{Format, Order, notices, qq};
use crate::time::Time;

/// How many lines of a schedule may stand between two messages.
const LONGEST_DETOUR: usize = 20;
/// Two clocks may differ by this much, as may one over a change of daylight saving.
const SLACK: TimeDelta = TimeDelta::hours(1);
/// A time as near as this to that of the message before is no appointment.
const AT_ONCE: TimeDelta = TimeDelta::minutes(5);

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Opens,
    Text,
    /// The user is told.
    ProbablyText,
}

#[derive(Default)]
pub struct Habits<'a> {
    /// By line, so that text is not parsed again. Empty for a layout whose own word is enough.
    verdicts: Vec<Verdict>,
    /// Those who say something in a message that is beyond doubt.
    speakers: HashSet<&'a str>,
}

/// A line that fits the layout.
struct Candidate<'a> {
    line: usize,
    speaker: &'a str,
    at: Option<Time>,
    fit: Fit,
    /// By an empty line, or by having its text on the same line.
    stands_out: bool,
    has_empty_line_above: bool,
    /// It is where the text of the one before would be.
    is_under_name: bool,
    has_text: bool,
    /// The times of the others go on as if it were not there.
    is_detour: bool,
}

impl<'a> Habits<'a> {
    pub fn of(text: &'a str, layout: Layout, order: Order) -> Self {
        if !matches!(layout.format(), Format::WeChat | Format::Qq) {
            return Self::default();
        }
        let mut candidates = candidates(text, layout, order);
        mark_detours(&mut candidates);
        let likely = || candidates.iter().filter(|it| !it.is_under_name && !it.is_detour);
        let spaced = likely().filter(|it| it.has_empty_line_above).count();
        let is_spaced = spaced > 1 && spaced * 2 > likely().count();
        let certain = likely().filter(|it| it.has_text && (it.stands_out || !is_spaced) && !it.speaker.is_empty());
        let verdicts = vec![Verdict::Text; text.lines().count() + 1];
        let mut habits = Self { verdicts, speakers: certain.map(|it| it.speaker).collect() };
        let mut last_opened = None;
        for (place, candidate) in candidates.iter().enumerate() {
            let above = place.checked_sub(1).filter(|above| candidate.is_under_name && last_opened == Some(*above));
            let verdict = match above {
                _ if habits.knows(candidate.speaker) => Verdict::Opens,
                Some(above) => candidate.under(&candidates[above], candidates.get(place + 1)),
                None if last_opened.is_none() => Verdict::Opens,
                None => candidate.among_text(is_spaced),
            };
            habits.verdicts[candidate.line] = verdict;
            if verdict == Verdict::Opens {
                last_opened = Some(place);
            }
        }
        habits
    }

    pub fn verdict(&self, line: usize) -> Verdict {
        self.verdicts.get(line).copied().unwrap_or(Verdict::Opens)
    }

    pub fn knows(&self, speaker: &str) -> bool {
        self.speakers.contains(speaker) || qq::is_account(speaker)
    }
}

impl Candidate<'_> {
    /// What stands right under a name is its text, unless that message was only a picture.
    fn under(&self, above: &Self, next: Option<&Self>) -> Verdict {
        let (Some(before), Some(at), Some(after)) = (above.at, self.at, next.and_then(|next| next.at)) else {
            return Verdict::Text;
        };
        if !self.has_text || !(before..=after).contains(&at) {
            Verdict::Text
        } else if at - before <= AT_ONCE {
            Verdict::Opens
        } else {
            Verdict::ProbablyText
        }
    }

    fn among_text(&self, is_spaced: bool) -> Verdict {
        if self.fit == Fit::Partial && !self.has_text && !self.stands_out {
            Verdict::Text
        } else if self.is_detour || is_spaced && !self.stands_out {
            Verdict::ProbablyText
        } else {
            Verdict::Opens
        }
    }
}

fn candidates(text: &str, layout: Layout, order: Order) -> Vec<Candidate<'_>> {
    let mut candidates = Vec::<Candidate>::new();
    // Any day does for comparing times that have none.
    let mut day = Date::Known([2000, 1, 1]);
    let mut awaits_text = false;
    let mut rows = (1..).zip(rows(text));
    while let Some((line, row)) = rows.next() {
        if let Some(date) = day_of_separator(row.line).filter(|_| layout == Layout::Mail) {
            day = date;
            continue;
        }
        let found = layout.any_opening(row);
        let is_under_name = awaits_text && found.as_ref().is_some_and(|(opening, _)| opening.text.is_none());
        let is_empty = row.line.trim().is_empty();
        if let Some(last) = candidates.last_mut() {
            last.has_text |= is_under_name || found.is_none() && !is_empty;
        }
        let Some((opening, fit)) = found else {
            awaits_text &= is_empty && layout == Layout::Mail;
            continue;
        };
        let has_empty_line_above = row.above.trim().is_empty() || day_of_separator(row.above).is_some();
        candidates.push(Candidate {
            line,
            speaker: opening.speaker,
            at: opening.stamp(Some(day)).and_then(|stamp| stamp.moment(order, &|time| Some(time.and_utc()))),
            fit,
            stands_out: has_empty_line_above || opening.text.is_some(),
            has_empty_line_above,
            is_under_name,
            has_text: opening.text.is_some(),
            is_detour: false,
        });
        awaits_text = opening.text.is_none() && !notices::is_wechat_notice(row.line);
        if layout == Layout::Stacked {
            rows.next();
        }
    }
    candidates
}

fn mark_detours(candidates: &mut [Candidate]) {
    let mut last = None;
    for place in 0..candidates.len() {
        let Some(at) = candidates[place].at else { continue };
        let ahead = candidates[place + 1..].iter().take(LONGEST_DETOUR).filter_map(|it| it.at);
        let is_detour = last.is_some_and(|last: Time| {
            ahead.filter(|next| *next >= last).any(|next| at + SLACK < last || at > next + SLACK)
        });
        candidates[place].is_detour = is_detour;
        if !is_detour {
            last = Some(at);
        }
    }
}
