//! A poll's grid: a row for each time and a column for each member, the user first. Every answer has its own glyph.

use chrono::{Datelike, Local};
use ratatui::text::{Line, Span};

use super::PollCard;
use crate::meetings::rules::Moment;
use crate::oceanbus::OpenId;
use crate::text;
use crate::tui::canvas::{cells, fitted, span};

/// The user's column, with the gap before it.
const OWN_COLUMN: usize = 5;
/// The cells for a name and the spare ones beside it, from the most comfortable down to one Han character.
const NAME_CELLS: [(usize, usize); 6] = [(12, 1), (8, 1), (6, 1), (6, 0), (4, 0), (2, 0)];
/// Rather than cut a name below this, the times lose their month.
const SHORTEST_GOOD_NAME: (usize, usize) = (6, 0);
/// Within so many days, the day of the month is enough to tell a date.
const DAYS_WITHOUT_A_MONTH: i64 = 27;

/// A name, and the width of its column.
type Heading = (Span<'static>, usize);

/// How the other members are shown, by how much room there is.
enum Columns {
    Named(Vec<Heading>),
    /// One cell for each.
    Strip,
    /// Their share of so many cells.
    Bar(usize),
}

impl PollCard<'_> {
    pub(super) fn grid(&self, width: u16) -> Vec<Line<'static>> {
        let others = self.others();
        let room_beside = |labels: &[String]| {
            let count = self.poll.members().len().to_string().len() + 4;
            usize::from(width).saturating_sub(self.margin() + widest(labels) + OWN_COLUMN + count)
        };
        let mut labels = self.labels(true);
        if self.headings(&others, SHORTEST_GOOD_NAME, room_beside(&labels)).is_none() {
            labels = self.labels(false);
        }
        let room = room_beside(&labels);
        let columns = match NAME_CELLS.into_iter().find_map(|most| self.headings(&others, most, room)) {
            Some(names) => Columns::Named(names),
            None if others.len() < room => Columns::Strip,
            None => Columns::Bar(room.saturating_sub(1)),
        };
        let label_width = widest(&labels);
        let mut lines = vec![self.heading_row(label_width, &columns, others.len())];
        let best = self.poll.best(self.now.to_utc());
        for (index, label) in labels.iter().enumerate() {
            lines.push(self.time_row(index, best == Some(index), &text::pad(label, label_width), &columns, &others));
        }
        lines.into_iter().map(|line| fitted(line, width)).collect()
    }

    fn others(&self) -> Vec<&OpenId> {
        let mut members = self.poll.members();
        members.retain(|member| **member != self.poll.group.own_address);
        members
    }

    /// The pointer, a time's number and a gap.
    fn margin(&self) -> usize {
        usize::from(self.cursor.is_some()) + self.poll.terms.times.len().to_string().len() + 2
    }

    fn labels(&self, wants_month: bool) -> Vec<String> {
        let today = self.now.date_naive();
        let times: Vec<_> = self.poll.terms.times.iter().map(|time| time.with_timezone(&Local)).collect();
        let are_near =
            times.iter().all(|at| (0..=DAYS_WITHOUT_A_MONTH).contains(&(at.date_naive() - today).num_days()));
        let day = |at: &chrono::DateTime<Local>| {
            if wants_month || !are_near {
                text::dates::date(at.date_naive(), today)
            } else {
                tr!("poll_card.day", weekday = text::dates::weekday(at.weekday()), day = at.day())
            }
        };
        let days: Vec<_> = times.iter().map(day).collect();
        let width = widest(&days);
        days.iter().zip(&times).map(|(day, at)| format!("{} {}", text::pad(day, width), at.format("%H:%M"))).collect()
    }

    /// Their names in at most `most` cells each, unless those need more than `room` together.
    fn headings(&self, members: &[&OpenId], (most, spare): (usize, usize), room: usize) -> Option<Vec<Heading>> {
        let heading = |member: &&OpenId| {
            let name = self.name(member);
            let words = shortened(&name.content, most);
            let width = text::width(&words).max(1) + spare;
            (Span::styled(words, name.style), width)
        };
        let names: Vec<_> = members.iter().map(heading).collect();
        (names.iter().map(|(_, width)| width + 1).sum::<usize>() <= room).then_some(names)
    }

    fn heading_row(&self, label_width: usize, columns: &Columns, others: usize) -> Line<'static> {
        let mut line = Line::from(" ".repeat(self.margin() + label_width));
        line.extend(centred(self.name(&self.poll.group.own_address), OWN_COLUMN - 1));
        match columns {
            Columns::Named(names) => line.extend(names.iter().flat_map(|(name, width)| centred(name.clone(), *width))),
            _ => line.push_span(span(format!(" {}", tr!("poll_card.others", count = others)), self.theme.muted)),
        }
        line
    }

    fn time_row(
        &self,
        index: usize,
        is_best: bool,
        label: &str,
        columns: &Columns,
        others: &[&OpenId],
    ) -> Line<'static> {
        let theme = self.theme;
        let time = self.poll.terms.times[index];
        let style = match (time > self.now, is_best) {
            (false, _) => theme.muted,
            (_, true) => theme.strong,
            _ => theme.text,
        };
        let digits = self.poll.terms.times.len().to_string().len();
        let mut line = Line::from_iter(self.cursor.map(|cursor| theme.pointer(cursor == index)));
        line.extend([span(format!("{:>digits$}) ", index + 1), theme.accent), span(label, style)]);
        line.extend(centred(self.own_mark(index), OWN_COLUMN - 1));
        let marks = others.iter().map(|member| self.mark_of(member, index));
        match columns {
            Columns::Named(names) => line.extend(marks.zip(names).flat_map(|(mark, (_, width))| centred(mark, *width))),
            Columns::Strip => line.extend([" ".into()].into_iter().chain(marks)),
            Columns::Bar(length) => line.extend(self.bar(time, *length)),
        }
        let digits = self.poll.members().len().to_string().len();
        line.push_span(span(format!("  {:>digits$}", self.poll.votes(time).len()), style));
        line.extend(is_best.then(|| span(" ★", theme.warning)));
        line
    }

    fn mark_of(&self, member: &OpenId, index: usize) -> Span<'static> {
        match self.poll.ballot(member).map(|ballot| ballot[index]) {
            Some(true) => span("✓", self.theme.success),
            Some(false) => span("·", self.theme.muted),
            None => span("?", self.theme.muted),
        }
    }

    /// In brackets until it is sent.
    fn own_mark(&self, index: usize) -> Span<'static> {
        let clashes = self.fits.get(index).is_some_and(|fit| !fit.clashes.is_empty());
        let sent = self.mark_of(&self.poll.group.own_address, index);
        let style = if clashes { self.theme.warning } else { self.theme.accent };
        match self.ticks.as_ref().map(|ticks| ticks.get(index) == Some(&true)) {
            Some(true) => span("[✓]", style.patch(self.theme.strong)),
            Some(false) => span(if clashes { "[!]" } else { "[ ]" }, style),
            None if clashes && sent.content != "✓" => span("!", style),
            None => sent,
        }
    }

    fn bar(&self, time: Moment, length: usize) -> [Span<'static>; 3] {
        let filled = (self.poll.votes(time).len() * length).div_ceil(self.poll.members().len().max(1)).min(length);
        [" ".into(), span("■".repeat(filled), self.theme.success), span("·".repeat(length - filled), self.theme.muted)]
    }
}

fn widest(words: &[String]) -> usize {
    words.iter().map(|words| text::width(words)).max().unwrap_or(0)
}

/// A gap, and the words in the middle of `width` cells.
fn centred(words: Span<'static>, width: usize) -> Vec<Span<'static>> {
    let words = fitted(words, cells(width)).spans;
    let spare = width.saturating_sub(words.iter().map(|it| text::width(&it.content)).sum());
    let gap = |count: usize| Span::raw(" ".repeat(count));
    [vec![gap(1 + spare / 2)], words, vec![gap(spare - spare / 2)]].concat()
}

/// A name's start, or of a Chinese name its end, which tells 老王 from 老李. The mark of a claimed name stays.
fn shortened(name: &str, most: usize) -> String {
    if text::width(name) <= most {
        return name.to_owned();
    }
    let (mark, name) = name.strip_prefix('~').filter(|_| most > 2).map_or(("", name), |rest| ("~", rest));
    let name = name.trim_start_matches('~').trim_end_matches('…');
    let room = most - mark.len();
    if name.chars().all(text::is_han) {
        let skipped = name.chars().count().saturating_sub(room / 2);
        return mark.chars().chain(name.chars().skip(skipped)).collect();
    }
    let first_word = name.split_whitespace().next().unwrap_or_default();
    let mut kept = mark.to_owned();
    for cluster in text::clusters(first_word) {
        if text::width(&kept) + cluster.cells > most {
            break;
        }
        kept.push_str(cluster.text);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_heading_keeps_what_tells_a_name_from_others() {
        let cases = [
            ("Alice Chen", 8, "Alice"),
            ("Alice Chen", 4, "Alic"),
            ("~Alice", 4, "~Ali"),
            ("~Alice", 2, "Al"),
            ("老王", 2, "王"),
            ("欧阳小明", 4, "小明"),
            ("~小陈", 4, "~陈"),
        ];
        for (name, most, expected) in cases {
            assert_eq!(shortened(name, most), expected);
        }
    }
}
