//! A week as a grid: a column for each day, and a row for each stretch of hours. Every kind of time has its own glyph.

use chrono::{Datelike, Days, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use crate::i18n::Key;
use crate::text;
use crate::tui::canvas::{cells, fitted, span, width_of};
use crate::tui::theme::Theme;

const MINUTES_OF_A_DAY: i64 = 24 * 60;
/// The hours that show unless a meeting starts outside them, in minutes from midnight.
const WAKING: (i64, i64) = (8 * 60, 23 * 60);
const MINUTES_OF_A_ROW: [i64; 6] = [30, 60, 120, 180, 240, 360];
const HOUR_COLUMN: usize = 3;
const NARROWEST_FOR_TITLES: usize = 7;

/// What time is used for. Where several meet in a cell, the later one here shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum BlockKind {
    Free,
    Busy,
    Offered,
    Agreed,
    Clash,
}

impl BlockKind {
    fn appearance(self, theme: &Theme) -> (&'static str, Style, Key) {
        match self {
            Self::Free => ("·", theme.success, key!("week.free")),
            Self::Busy => ("░", theme.text, key!("week.busy")),
            Self::Agreed => ("█", theme.success, key!("week.agreed")),
            Self::Offered => ("▒", theme.accent, key!("week.offered")),
            Self::Clash => ("╳", theme.danger, key!("week.clash")),
        }
    }
}

/// A stretch of time on the user's own clock.
#[derive(Debug, Clone)]
pub struct Block {
    pub start: NaiveDateTime,
    pub end: NaiveDateTime,
    pub used: BlockKind,
    pub title: String,
}

impl Block {
    fn overlaps(&self, start: NaiveDateTime, end: NaiveDateTime) -> bool {
        self.start < end && start < self.end
    }
}

pub struct Week<'a> {
    pub monday: NaiveDate,
    pub now: NaiveDateTime,
    pub blocks: &'a [Block],
    /// The selected meeting's start, which must be in view.
    pub focus: Option<NaiveDateTime>,
}

pub fn monday_of(day: NaiveDate) -> NaiveDate {
    day.checked_sub_days(Days::new(day.weekday().num_days_from_monday().into())).unwrap_or(day)
}

impl Week<'_> {
    pub fn lines(&self, width: u16, height: u16, theme: &Theme) -> Vec<Line<'static>> {
        let column = (usize::from(width).saturating_sub(HOUR_COLUMN) / 7).max(2);
        let days: Vec<_> = self.monday.iter_days().take(7).collect();
        let heading = |words: &dyn Fn(NaiveDate) -> String| {
            let cell = |day: &NaiveDate| {
                let is_today = *day == self.now.date();
                let has_focus = self.focus.is_some_and(|focus| focus.date() == *day);
                let style = if is_today {
                    theme.accent.patch(theme.strong).add_modifier(Modifier::UNDERLINED)
                } else if has_focus {
                    theme.strong
                } else {
                    theme.muted
                };
                centre(&words(*day), column, style)
            };
            Line::from_iter([" ".repeat(HOUR_COLUMN).into()].into_iter().chain(days.iter().flat_map(cell)))
        };
        let weekday = |day: NaiveDate| {
            let name = text::dates::weekday(day.weekday());
            // 周一 is told from 周二 by its end.
            if text::width(&name) < column {
                name
            } else {
                name.trim_start_matches('周').chars().take(column - 1).collect()
            }
        };
        let mut lines = vec![heading(&weekday), heading(&|day| day.day().to_string())];
        let legend = legend(width, theme);
        let rows = usize::from(height).saturating_sub(lines.len() + legend.len());
        let (first, step, count) = self.scale(rows as i64);
        for minute in (0..count).map(|row| first + row * step) {
            let hour = if minute % 60 == 0 { format!("{:02}", minute / 60) } else { String::new() };
            let mut line = Line::from(span(text::pad(&hour, HOUR_COLUMN), theme.muted));
            for day in &days {
                let start = day.and_time(NaiveTime::MIN) + TimeDelta::minutes(minute);
                line.extend(self.cell(start, TimeDelta::minutes(step), minute == first, column, theme));
            }
            lines.push(line);
        }
        lines.resize(usize::from(height).saturating_sub(legend.len()).max(lines.len()), Line::default());
        lines.extend(legend);
        lines
    }

    /// The hours in which this week's meetings start, in minutes from midnight.
    fn meeting_hours(&self) -> impl Iterator<Item = i64> {
        let meetings =
            self.blocks.iter().filter(|it| it.used > BlockKind::Busy && monday_of(it.start.date()) == self.monday);
        meetings.map(|block| i64::from(block.start.hour()) * 60)
    }

    /// The first row's minute of the day, the minutes of a row, and how many rows there are.
    fn scale(&self, rows: i64) -> (i64, i64, i64) {
        let hour = self.focus.map(|focus| i64::from(focus.hour()) * 60);
        let (from, to) = hour.map_or(WAKING, |hour| (WAKING.0.min(hour), WAKING.1.max(hour + 60)));
        let (from, to) = self.meeting_hours().fold((from, to), |(from, to), hour| (from.min(hour), to.max(hour + 60)));
        let fits = |step: &i64| to - from / step * step <= rows * step;
        let step = MINUTES_OF_A_ROW.into_iter().find(fits).unwrap_or(MINUTES_OF_A_DAY / 2);
        let count = rows.min(MINUTES_OF_A_DAY / step);
        ((from / step * step).min(MINUTES_OF_A_DAY - count * step), step, count)
    }

    /// Half a block where meetings take only that half of the row.
    fn agreed_glyph(&self, start: NaiveDateTime, length: TimeDelta) -> &'static str {
        let is_taken = |from: NaiveDateTime| {
            self.blocks.iter().any(|block| block.used == BlockKind::Agreed && block.overlaps(from, from + length / 2))
        };
        match (is_taken(start), is_taken(start + length / 2)) {
            (true, false) => "▀",
            (false, true) => "▄",
            _ => "█",
        }
    }

    fn cell(
        &self,
        start: NaiveDateTime,
        length: TimeDelta,
        is_top: bool,
        column: usize,
        theme: &Theme,
    ) -> Vec<Span<'static>> {
        let end = start + length;
        let here = self.blocks.iter().filter(|block| block.overlaps(start, end));
        let Some(block) =
            here.filter(|block| block.used != BlockKind::Free || end > self.now).max_by_key(|block| block.used)
        else {
            return vec![" ".repeat(column).into()];
        };
        let (glyph, style, _) = block.used.appearance(theme);
        let glyph = if block.used == BlockKind::Agreed { self.agreed_glyph(start, length) } else { glyph };
        let room = column - 1;
        if block.used == BlockKind::Free {
            return centre(glyph, column, style).into();
        }
        let is_named = column >= NARROWEST_FOR_TITLES && (is_top || block.start >= start);
        let mut line = fitted(span(if is_named { block.title.as_str() } else { "" }, style), cells(room - 1));
        let filled = usize::from(width_of(&line));
        line.extend([span(glyph.repeat(room.saturating_sub(filled)), style), " ".into()]);
        line.spans
    }
}

/// Words in the middle of a day's column, whose last cell is the gap to the next.
fn centre(words: &str, column: usize, style: Style) -> [Span<'static>; 3] {
    let spare = column.saturating_sub(text::width(words));
    let before = spare.saturating_sub(1) / 2;
    [" ".repeat(before).into(), span(words, style), " ".repeat(spare - before).into()]
}

fn legend(width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let mut rows: Vec<Line> = Vec::new();
    for used in [BlockKind::Free, BlockKind::Busy, BlockKind::Agreed, BlockKind::Offered, BlockKind::Clash] {
        let (glyph, style, key) = used.appearance(theme);
        let entry = Line::from(vec![span(glyph, style), span(format!(" {}  ", tr!(key)), theme.muted)]);
        match rows.last_mut().filter(|row| width_of(row) + width_of(&entry) <= width + 2) {
            Some(row) => row.extend(entry.spans),
            None => rows.push(entry),
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(focus: &str, width: u16, height: u16) -> Vec<String> {
        let start: NaiveDateTime = focus.parse().unwrap();
        let blocks =
            [Block { start, end: start + TimeDelta::hours(1), used: BlockKind::Offered, title: "老王".into() }];
        let week = Week { monday: monday_of(start.date()), now: start, blocks: &blocks, focus: Some(start) };
        week.lines(width, height, &Theme::default()).iter().map(ToString::to_string).collect()
    }

    #[test]
    fn a_meeting_stands_under_its_day_and_beside_its_hour() {
        let rows = drawn("2027-01-06T19:00:00", 31, 20);
        assert_eq!(rows[1].trim_end(), "    4   5   6   7   8   9  10");
        assert!(rows.iter().any(|row| row.trim_end() == "19         ▒▒▒"), "{rows:#?}");
    }

    #[test]
    fn a_short_meeting_takes_half_a_row_and_a_long_one_runs_on_through_the_days() {
        let agreed = |start: &str, minutes| {
            let start: NaiveDateTime = start.parse().unwrap();
            Block { start, end: start + TimeDelta::minutes(minutes), used: BlockKind::Agreed, title: String::new() }
        };
        let blocks = [agreed("2027-01-04T06:30:00", 15), agreed("2027-01-08T18:00:00", 40 * 60)];
        let week = Week { monday: blocks[0].start.date(), now: blocks[0].start, blocks: &blocks, focus: None };
        let rows: Vec<_> = week.lines(31, 22, &Theme::default()).iter().map(ToString::to_string).collect();
        for row in ["06 ▄▄▄                 ███ ███", "18                 ███ ███"] {
            assert!(rows.iter().any(|it| it.trim_end() == row), "{rows:#?}");
        }
    }

    #[test]
    fn an_offer_does_not_hide_what_is_agreed() {
        let start: NaiveDateTime = "2027-01-04T19:00:00".parse().unwrap();
        let block = |used| Block { start, end: start + TimeDelta::hours(1), used, title: String::new() };
        let blocks = [BlockKind::Agreed, BlockKind::Offered].map(block);
        let week = Week { monday: start.date(), now: start, blocks: &blocks, focus: None };
        let rows: Vec<_> = week.lines(31, 20, &Theme::default()).iter().map(ToString::to_string).collect();
        assert!(rows.iter().any(|row| row.trim_end() == "19 ███"), "{rows:#?}");
    }

    #[test]
    fn the_selected_meeting_is_in_view_at_any_hour_and_height() {
        for (hour, height) in (0..24).flat_map(|hour| (7..60).map(move |height| (hour, height))) {
            let rows = drawn(&format!("2027-01-09T{hour:02}:00:00"), 31, height);
            assert_eq!(rows.len(), usize::from(height));
            assert!(rows.iter().any(|row| row.contains("▒▒▒")), "{hour} at {height}: {rows:#?}");
        }
    }
}
