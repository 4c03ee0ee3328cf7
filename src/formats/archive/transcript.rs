//! Text exports, in which a message runs from the line that opens it to the next such line.

use super::layout::{Layout, Opening, day_of_separator, rows};
use super::output::{Output, RawMessage};
use super::stamp::{Clock, Date, Stamp};
use super::{Reason, notices};

const MAX_TITLE_LINES: usize = 10;

struct Message<'a> {
    number: usize,
    first_line: &'a str,
    opening: Opening<'a>,
    day: Option<Date>,
    text: String,
}

/// `day` is for times that have none, until the file gives another.
pub fn read(text: &str, layout: Layout, mut day: Option<Date>, output: &mut Output) {
    let day_heading = |line| if layout == Layout::Mail { day_of_separator(line) } else { None };
    output.detect_date_order(rows(text).filter_map(|row| match day_heading(row.line) {
        Some(date) => Some(Stamp { date, clock: Clock::default() }),
        None => layout.opening(row)?.stamp(None),
    }));
    let mut open = None::<Message>;
    let mut title_lines = 0;
    let mut rows = (1..).zip(rows(text));
    while let Some((number, row)) = rows.next() {
        if let Some(date) = day_heading(row.line) {
            day = Some(date);
            continue;
        }
        // What stands right under a name is its text, even if it ends in a time.
        let awaits_text = open.as_ref().is_some_and(|message| match layout {
            Layout::Mail => message.text.trim_start().is_empty(),
            Layout::TimeThenName if notices::is_wechat_notice(message.first_line) => false,
            _ => message.opening.text.is_none() && message.text.is_empty(),
        });
        if let Some(opening) = layout.opening(row).filter(|it| !awaits_text || it.text.is_some()) {
            let text = opening.text.unwrap_or_default().to_owned();
            if let Some(previous) = open {
                previous.close(layout, output);
            }
            open = Some(Message { number, first_line: row.line, opening, day, text });
            if layout == Layout::Stacked {
                rows.next();
            }
        } else if let Some(message) = &mut open {
            message.text.extend(["\n", row.line]);
        } else if !row.line.trim().is_empty() {
            title_lines += 1;
            if title_lines > MAX_TITLE_LINES {
                output.skip(number, Reason::Stray);
            }
        }
    }
    if let Some(message) = open {
        message.close(layout, output);
    }
}

impl Message<'_> {
    fn close(self, layout: Layout, output: &mut Output) {
        let Opening { speaker, text, .. } = self.opening;
        let is_bare = text.is_none() && self.text.trim().is_empty();
        let (speaker, text) = match layout {
            // What looked like a name over nothing may be the words themselves.
            Layout::TimeThenName if is_bare && !notices::is_wechat_notice(speaker) => {
                speaker.split_once(' ').unwrap_or_default()
            }
            Layout::NameThenTime | Layout::Mail if is_bare => ("", self.first_line),
            _ if speaker.is_empty() => return,
            _ => (speaker, self.text.as_str()),
        };
        let text = notices::words_in(text, layout.format());
        if let Err(reason) = output.push(&RawMessage { stamp: self.opening.stamp(self.day), speaker, chat: "", text }) {
            output.skip(self.number, reason);
        }
    }
}
