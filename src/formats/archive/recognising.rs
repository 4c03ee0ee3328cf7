//! Which layout a text export has, by how many of its lines each would open a message with.

use super::layout::{Layout, Row, day_of_separator, rows};
use super::periods::Periods;
use super::stamp::{Clock, Stamp, skip_blanks};
use super::{Format, qq};

const SAMPLE_LINES: usize = 2000;
/// The earlier wins a tie.
const DATED: [Layout; 7] = [
    Layout::Profanity,
    Layout::Android,
    Layout::Ios,
    Layout::Mail,
    Layout::Stacked,
    Layout::TimeThenName,
    Layout::NameThenTime,
];

/// Whether it starts in one of the layouts that nothing else resembles.
pub fn starts_as_transcript(text: &str) -> bool {
    let Some(row) = rows(skip_blanks(text)).next() else { return false };
    [Layout::Profanity, Layout::Android, Layout::Ios].into_iter().any(|layout| layout.opening(row).is_some())
}

pub struct Sample<'a>(Vec<Row<'a>>);

impl<'a> Sample<'a> {
    pub fn of(text: &'a str) -> Self {
        Self(rows(text).take(SAMPLE_LINES).collect())
    }

    fn count(&self, layout: Layout) -> usize {
        self.0.iter().filter(|row| is_evidence(layout, **row)).count()
    }

    /// Any that fits, if the user has `named` the format.
    pub fn layout(&self, named: Option<Format>) -> Option<Layout> {
        let sample = &self.0;
        if named == Some(Format::Qq) {
            return (self.count(Layout::Qq) > 0).then_some(Layout::Qq);
        }
        // A long first message may quote more lines of another format than the sample has of its own.
        let first = sample.iter().find(|row| !skip_blanks(row.line).is_empty())?;
        let allows = |layout: &Layout| named.is_none_or(|format| layout.format() == format);
        let mut unmistakable = DATED.into_iter().take(3).filter(allows);
        if let Some(layout) = unmistakable.find(|layout| layout.opening(*first).is_some()) {
            return Some(layout);
        }
        let has_rule = sample.iter().any(|row| day_of_separator(row.line).is_some());
        let possible = DATED.into_iter().filter(|layout| *layout != Layout::Mail || has_rule).filter(allows);
        let (best, dated) =
            possible.map(|layout| (layout, self.count(layout))).rev().max_by_key(|(_, count)| *count)?;
        // Any prose has a line that ends in a colon, so most paragraphs must start with one.
        let paragraphs = sample.iter().filter(|row| row.above.trim().is_empty() && !row.line.trim().is_empty()).count();
        let names = self.count(Layout::NameAlone);
        if allows(&Layout::NameAlone) && names >= 2 && names > dated && names * 2 > paragraphs {
            return Some(Layout::NameAlone);
        }
        // A copy of recent messages has times, and at most a part of each date.
        let timed = |layout: Layout| {
            sample
                .iter()
                .filter(|row| layout.opening(**row).or_else(|| layout.partial_opening(**row)).is_some())
                .count()
        };
        if dated == 0 && allows(&Layout::Mail) {
            let counts = [Layout::TimeThenName, Layout::Stacked, Layout::Mail].map(|layout| (layout, timed(layout)));
            let (layout, count) = counts.into_iter().max_by_key(|(_, count)| *count)?;
            return (count >= 2 && count * 5 >= sample.len()).then_some(layout);
        }
        if best == Layout::TimeThenName && named.is_none() && self.is_qq(dated) {
            return Some(Layout::Qq);
        }
        // Nor does a date or two make a long document a chat.
        let is_enough = dated * 50 >= sample.len() && dated > self.unexplained_stamps(best, dated);
        (dated > 0 && (named.is_some() || is_enough)).then_some(best)
    }

    /// Lines that start with a time, though the layout has no place for one there. They are the mark of another program.
    fn unexplained_stamps(&self, layout: Layout, dated: usize) -> usize {
        if layout.format() != Format::WeChat {
            return 0;
        }
        let starts_with_time = |line: &str| {
            let line = skip_blanks(line).trim_start_matches('[');
            Stamp::start_of(line).is_some() || Clock::start_of(line, Periods::Unmistakable).is_some()
        };
        let is_explained = |row: &Row| match layout {
            Layout::Stacked => !row.above.trim().is_empty(),
            // What stands right under a name is its text.
            _ => layout.opening(*row).is_some() || layout.opening(Row { line: row.above, ..*row }).is_some(),
        };
        // Among several messages, such a line may be part of a timetable, unless it is a whole stamp that stands apart.
        let is_foreign = |row: &Row| match dated {
            0 | 1 => starts_with_time(row.line),
            _ => row.above.trim().is_empty() && Stamp::of_whole(row.line).is_some(),
        };
        self.0.iter().filter(|row| is_foreign(row) && !is_explained(row)).count()
    }

    fn is_qq(&self, dated: usize) -> bool {
        let openings = self.0.iter().filter_map(|row| Layout::Qq.opening(*row));
        let accounts = openings.filter(|opening| qq::is_account(opening.speaker)).count();
        accounts > 0 && accounts * 2 >= dated || self.0.iter().any(|row| qq::chat(*row).is_some())
    }

    /// Another format that opens about as many of the lines that `chosen` takes for text, and the first of those.
    pub fn rival(&self, chosen: Layout) -> Option<(Format, usize)> {
        let own = self.count(chosen);
        let is_text = |row: &Row| chosen.opening(*row).is_none() && chosen.doubtful_opening(*row).is_none();
        let others = DATED.into_iter().filter(|it| it.format() != chosen.format() && *it != Layout::Mail);
        others.into_iter().find_map(|other| {
            let opened = (1..).zip(&self.0).filter(|(_, row)| is_text(row) && other.opening(**row).is_some());
            let lines: Vec<usize> = opened.map(|(number, _)| number).collect();
            (lines.len() >= 2 && lines.len() * 2 >= own).then(|| (other.format(), lines[0]))
        })
    }
}

/// WhatsApp's punctuation shows even where its stamp cannot be read. Such a line would pass for a time and a long name.
fn is_evidence(layout: Layout, row: Row) -> bool {
    let is_whatsapp = layout == Layout::Android || layout == Layout::Ios && skip_blanks(row.line).starts_with('[');
    layout.opening(row).is_some()
        || is_whatsapp && layout.unreadable_opening(row).is_some_and(|it| !it.speaker.is_empty())
}
