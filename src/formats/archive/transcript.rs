//! Text exports, in which a message runs from the line that opens it to the next such line.

use std::collections::HashMap;

use super::habits::{Habits, Verdict};
use super::layout::{Layout, Opening, day_of_separator, rows};
use super::lookalikes::Fit;
use super::output::{Output, RawMessage};
use super::stamp::{Clock, Date, Stamp};
use super::{Filler, Format, Reason, notices, qq};

const MAX_TITLE_LINES: usize = 10;
const MAX_DOUBTFUL_SPEAKERS: usize = 10;

struct Message<'a> {
    number: usize,
    first_line: &'a str,
    opening: Opening<'a>,
    /// Its first line is not quite what the layout calls for.
    is_doubtful: bool,
    day: Option<Date>,
    chat: &'a str,
    text: String,
}

/// `day` is for times that have none, until the file gives another.
pub fn read(text: &str, layout: Layout, mut day: Option<Date>, output: &mut Output) {
    let day_heading = |line| if layout == Layout::Mail { day_of_separator(line) } else { None };
    output.detect_date_order(rows(text).filter_map(|row| match day_heading(row.line) {
        Some(date) => Some(Stamp { date, clock: Clock::default() }),
        None => layout.opening(row)?.stamp(None),
    }));
    let habits = Habits::of(text, layout, output.date_order());
    if layout == Layout::NameAlone {
        note_doubtful_speaker(text, output);
    }
    let mut open = None::<Message>;
    let mut chat = "";
    let mut title_lines = 0;
    let mut rows = (1..).zip(rows(text));
    while let Some((number, row)) = rows.next() {
        if let Some(date) = day_heading(row.line) {
            day = Some(date);
        } else if layout == Layout::Qq && qq::is_heading(row) {
            chat = qq::chat(row).unwrap_or(chat);
        } else if habits.verdict(number) == Verdict::Opens
            && let Some((opening, fit)) = layout.any_opening(row)
        {
            let is_doubtful = fit != Fit::Sound;
            let text = opening.text.unwrap_or_default().to_owned();
            if let Some(previous) = open {
                previous.close(layout, &habits, output);
            }
            open = Some(Message { number, first_line: row.line, opening, is_doubtful, day, chat, text });
            if layout == Layout::Stacked {
                rows.next();
            }
        } else if layout.format() == Format::WeChat && row.above.trim().is_empty() && notices::is_recall(row.line) {
            output.leave_out(number, Filler::Notice);
        } else if let Some(message) = &mut open {
            if habits.verdict(number) == Verdict::ProbablyText {
                output.note_joined(number);
            }
            message.text.extend(["\n", row.line]);
        } else if !row.line.trim().is_empty() {
            title_lines += 1;
            if title_lines > MAX_TITLE_LINES {
                output.skip(number, Reason::Stray);
            } else {
                output.leave_out(number, Filler::Title);
            }
        }
    }
    if let Some(message) = open {
        message.close(layout, &habits, output);
    }
}

/// Without times, nothing tells a third person who speaks once from a heading such as `注意事项:`.
fn note_doubtful_speaker(text: &str, output: &mut Output) {
    let mut lines = HashMap::<&str, Vec<usize>>::new();
    for (number, row) in (1..).zip(rows(text)) {
        if let Some(opening) = Layout::NameAlone.opening(row) {
            lines.entry(opening.speaker).or_default().push(number);
        }
    }
    let mut once: Vec<_> = lines.values().filter(|lines| lines.len() == 1).map(|lines| lines[0]).collect();
    once.sort_unstable();
    if lines.len() > 2 && !once.is_empty() {
        let listed: Vec<_> = once.iter().take(MAX_DOUBTFUL_SPEAKERS).map(usize::to_string).collect();
        output.notes.push(tr!("archive.speaks_once", all = once.len(), lines = listed.join(", ")));
    }
}

impl Message<'_> {
    fn close(self, layout: Layout, habits: &Habits, output: &mut Output) {
        let Opening { speaker, text, .. } = self.opening;
        let line = self.number;
        let is_bare = text.is_none() && self.text.trim().is_empty();
        let is_notice = match layout {
            Layout::Qq => qq::is_system(speaker),
            Layout::TimeThenName => is_bare && notices::is_wechat_notice(speaker),
            _ => speaker.is_empty(),
        };
        if is_notice {
            return output.leave_out(line, Filler::Notice);
        }
        let (speaker, text) = match layout {
            _ if habits.knows(speaker) => (speaker, self.text.as_str()),
            // What looked like a name over nothing may be the words themselves.
            Layout::TimeThenName if is_bare => speaker.split_once(' ').unwrap_or(("", speaker)),
            Layout::NameThenTime | Layout::Mail if is_bare => ("", self.first_line),
            _ => (speaker, self.text.as_str()),
        };
        let text = notices::words_in(text, layout.format());
        let stamp = self.opening.stamp(self.day);
        let is_as_written = !self.is_doubtful && stamp.is_some() == self.opening.clock.is_some();
        match output.push(&RawMessage { line, stamp, speaker, chat: self.chat, text }) {
            Err(reason) => output.skip(line, reason),
            Ok(()) if is_as_written || text.trim().is_empty() => {}
            Ok(()) if stamp.is_some() => output.note_other_layout(line),
            Ok(()) => output.note_undated(line),
        }
    }
}
