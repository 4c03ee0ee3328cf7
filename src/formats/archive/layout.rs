//! The ways in which a text export opens a message. One file keeps to one of them.

use super::Format;
use super::partial_stamp::{is_partial_stamp, name_and_partial_stamp};
use super::periods::Periods;
use super::stamp::{Clock, Date, Stamp, is_blank, skip_blanks};

const LONGEST_STAMP_BYTES: usize = 150;
const LONGEST_NAME_BYTES: usize = 150;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// `2024-01-05T10:30:00+08 - name: text`, or with only `10:30:00` in older logs.
    Profanity,
    /// `05/01/2024, 10:30 - name: text`
    Android,
    /// `[05/01/2024, 10:30:00] name: text`
    Ios,
    /// `2024-01-05 10:30:00 name`, with the text beneath or after a colon.
    TimeThenName,
    /// `name 2024-01-05 10:30` or `name (2024-01-05 10:30:00)`, with the text beneath or after a colon.
    NameThenTime,
    /// `name  10:30`, under a rule that gives the day if the file has any.
    Mail,
    /// The name, the time and the text, each on a line of its own.
    Stacked,
    /// `name:` after an empty line, with the text beneath and no time.
    NameAlone,
    /// `2024-01-05 10:30:00 name(12345)`, with the text beneath.
    Qq,
}

/// A line, with those around it. Each is empty where the file has none.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub above: &'a str,
    pub line: &'a str,
    pub below: &'a str,
}

pub fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let mut lines = text.lines().peekable();
    let mut above = "";
    std::iter::from_fn(move || {
        let line = lines.next()?;
        Some(Row { above: std::mem::replace(&mut above, line), line, below: lines.peek().copied().unwrap_or_default() })
    })
}

#[derive(Default)]
pub struct Opening<'a> {
    pub date: Option<Date>,
    pub clock: Option<Clock>,
    /// Empty for a notice from the program.
    pub speaker: &'a str,
    /// None if the text starts on a later line.
    pub text: Option<&'a str>,
}

impl<'a> Opening<'a> {
    fn new(stamp: Stamp, speaker: &'a str, text: Option<&'a str>) -> Self {
        Self { date: Some(stamp.date), clock: Some(stamp.clock), speaker, text }
    }

    pub fn stamp(&self, day: Option<Date>) -> Option<Stamp> {
        Some(Stamp { date: self.date.or(day)?, clock: self.clock? })
    }
}

impl Layout {
    pub fn format(self) -> Format {
        match self {
            Self::Profanity => Format::Profanity,
            Self::Android | Self::Ios => Format::WhatsApp,
            Self::Qq => Format::Qq,
            _ => Format::WeChat,
        }
    }

    pub fn opening(self, row: Row<'_>) -> Option<Opening<'_>> {
        let line = skip_blanks(row.line);
        match self {
            Self::Profanity => profanity(line),
            Self::Android | Self::Ios => {
                let (when, said) = stamp_and_rest(self, line)?;
                let stamp = Stamp::of_whole(when)?;
                let (speaker, text) = whatsapp_speaker(said).unwrap_or_default();
                Some(Opening::new(Stamp { date: stamp.date.of_a_phone(), ..stamp }, speaker, Some(text)))
            }
            Self::Qq => {
                let (stamp, rest) = Stamp::start_of(line)?;
                let speaker = rest.strip_prefix(is_blank)?.trim();
                (speaker.len() <= LONGEST_NAME_BYTES).then(|| Opening::new(stamp, speaker, None))
            }
            Self::TimeThenName => {
                let (stamp, rest) = Stamp::start_of(line)?;
                let rest = rest.strip_prefix(is_blank)?.trim();
                let as_on_irc = rest.strip_prefix('<').and_then(|it| it.split_once("> "));
                let parts = as_on_irc.or_else(|| rest.split_once([':', '：', '\t']));
                let (speaker, text) = parts.map_or((rest, None), |(name, text)| (name, Some(text)));
                let speaker = speaker.trim_matches('\'');
                is_name(speaker).then(|| Opening::new(stamp, speaker, text.filter(|text| !text.is_empty())))
            }
            Self::NameThenTime => name_then_time(line),
            Self::Mail if is_partial_stamp(line) || name_and_partial_stamp(line).is_some() => None,
            Self::Mail => splits(line).find_map(|(speaker, rest)| {
                let clock = Clock::of_whole(rest)?;
                // As in `时间：2024/1/20 09:00`.
                let is_sentence = tidy(speaker).contains([':', '：']);
                (!is_sentence).then(|| Opening { clock: Some(clock), speaker: tidy(speaker), ..Opening::default() })
            }),
            Self::Stacked => {
                let stamp = Stamp::of_whole(row.below)?;
                is_name(line).then(|| Opening::new(stamp, tidy(line), None))
            }
            Self::NameAlone => {
                let speaker = line.trim_end().strip_suffix([':', '：']).filter(|name| is_name(name))?;
                let opens = row.above.trim().is_empty() && !row.below.trim().is_empty();
                opens.then(|| Opening { speaker, ..Opening::default() })
            }
        }
    }
}

/// `—————  2024-01-05  —————`
pub fn day_of_separator(line: &str) -> Option<Date> {
    let is_dash = |character: char| matches!(character, '—' | '-' | '─' | '–');
    let (date, rest) = Date::start_of(line.trim().strip_prefix(is_dash)?.trim_start_matches(is_dash))?;
    (!rest.is_empty() && rest.trim().chars().all(is_dash)).then_some(date)
}

pub fn is_name(text: &str) -> bool {
    !text.trim().is_empty() && text.len() <= LONGEST_NAME_BYTES
}

/// Each way to part a name from what follows a space or a bracket.
pub fn splits(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let near = line.char_indices().take_while(|(at, _)| *at <= LONGEST_NAME_BYTES);
    let gaps = near.filter(|(at, it)| *at > 0 && (it.is_whitespace() || matches!(it, '(' | '（' | '[')));
    gaps.map(move |(at, gap)| (line.split_at(at).0, line.split_at(at + gap.len_utf8()).1))
}

fn name_then_time(line: &str) -> Option<Opening<'_>> {
    splits(line).find_map(|(speaker, rest)| {
        let (stamp, rest) = Stamp::start_of(rest)?;
        let rest = rest.trim_start_matches([')', '）', ']']).trim();
        let text = if rest.is_empty() { rest } else { rest.strip_prefix([':', '：'])? };
        Some(Opening::new(stamp, tidy(speaker), Some(text).filter(|it| !it.is_empty())))
    })
}

/// Without the punctuation that parts it from a stamp.
pub fn tidy(speaker: &str) -> &str {
    speaker.trim_end().trim_end_matches([':', '：', ','])
}

pub fn speaker_and_text(said: &str) -> Option<(&str, &str)> {
    let colon =
        |(at, found): &(usize, &str)| *found == "：" || said.split_at(at + 1).1.chars().next().is_none_or(is_blank);
    let (at, found) = said.match_indices([':', '：']).find(colon)?;
    Some((said.split_at(at).0, said.split_at(at + found.len()).1))
}

/// Parts a line at the punctuation that WhatsApp or Profanity puts after a stamp, whatever stands before that.
pub fn stamp_and_rest(layout: Layout, line: &str) -> Option<(&str, &str)> {
    let near = line.split_at(line.floor_char_boundary(LONGEST_STAMP_BYTES)).0;
    if layout != Layout::Ios {
        let mut dashes =
            near.match_indices(['-', '–']).map(|(at, dash)| (line.split_at(at).0, line.split_at(at + dash.len()).1));
        return dashes.find_map(|(when, said)| Some((when, said.strip_prefix(is_blank)?)));
    }
    match line.strip_prefix('[') {
        Some(inside) => inside.split_once(']').filter(|(when, _)| when.len() <= LONGEST_STAMP_BYTES),
        // Old versions have a colon in place of the brackets.
        None => near.find(": ").map(|at| (line.split_at(at).0, line.split_at(at + 2).1)),
    }
}

/// The speaker and the text, or `None` for a notice.
pub fn whatsapp_speaker(said: &str) -> Option<(&str, &str)> {
    // A notice may quote a group's name that has a colon in it.
    let is_whole = |name: &str| name.matches(['"', '“', '”']).count().is_multiple_of(2);
    let (speaker, text) = speaker_and_text(said).filter(|(name, _)| is_name(name) && is_whole(name))?;
    // A tilde marks someone who is not in the phone's contacts.
    Some((skip_blanks(speaker).trim_start_matches('~'), text))
}

fn profanity(line: &str) -> Option<Opening<'_>> {
    let (when, said) = line.split_once(" - ").filter(|(when, _)| when.is_ascii() && !when.contains([' ', ',']))?;
    let (date, clock) = match Stamp::start_of(when) {
        Some((stamp, "")) => (Some(stamp.date), stamp.clock),
        _ if when.len() != "10:30:00".len() => return None,
        _ => (None, Clock::start_of(when, Periods::Unmistakable).filter(|(_, rest)| rest.is_empty())?.0),
    };
    let action =
        said.strip_prefix('*').and_then(|action| action.split_once(' ')).filter(|(name, _)| !name.ends_with(':'));
    let (speaker, text) = action.or_else(|| speaker_and_text(said))?;
    Some(Opening { date, clock: Some(clock), speaker, text: Some(text) })
}
