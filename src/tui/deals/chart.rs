//! Both sides' prices as two stepped lines that close in on each other, against the user's limit.

use std::cmp::Ordering;

use ratatui::style::Style;
use ratatui::text::Line;

use crate::text;
use crate::tui::canvas::{fitted, span};
use crate::tui::theme::Theme;

pub const MINE: &str = "●";
pub const THEIRS: &str = "○";
pub const LIMIT: &str = "┄";
const AGREED: &str = "◆";
/// A few offers are not stretched over the whole width, which would make it look like a long haggle.
const WIDEST_STEP: usize = 5;

#[derive(Debug, Clone, Copy)]
pub struct Point {
    pub is_mine: bool,
    pub cents: u64,
}

pub struct Chart<'a> {
    /// In the order that they were made.
    pub offers: &'a [Point],
    pub limit: Option<u64>,
    /// Whether the last offer was accepted.
    pub is_agreed: bool,
    pub label: &'a dyn Fn(u64) -> String,
}

type Grid = Vec<Vec<(&'static str, Style)>>;

impl Chart<'_> {
    /// Nothing, when there are no two prices to tell apart or no room.
    pub fn lines(&self, width: u16, height: u16, theme: &Theme) -> Vec<Line<'static>> {
        let prices = || self.offers.iter().map(|offer| offer.cents).chain(self.limit);
        let low = prices().min().unwrap_or(0);
        let high = prices().max().unwrap_or(0);
        let labels = [high, low].map(self.label);
        let margin = labels.iter().map(|label| text::width(label)).max().unwrap_or(0);
        let columns = usize::from(width).saturating_sub(margin + 2);
        let bottom = usize::from(height.max(1)) - 1;
        if low == high || bottom < 2 || columns < WIDEST_STEP {
            return Vec::new();
        }
        let nearest_row = |cents: u64| {
            let range = u128::from(high - low);
            ((u128::from(high - cents) * bottom as u128 + range / 2) / range) as usize
        };
        // Rounding must never show a price on the limit's line, or across it, when it is not.
        let row_of = |cents: u64| {
            let Some(limit) = self.limit else { return nearest_row(cents) };
            let line = nearest_row(limit).clamp(usize::from(limit < high), bottom - usize::from(limit > low));
            match cents.cmp(&limit) {
                Ordering::Greater => nearest_row(cents).min(line - 1),
                Ordering::Equal => line,
                Ordering::Less => nearest_row(cents).max(line + 1),
            }
        };
        let mut grid = vec![vec![(" ", theme.text); columns]; bottom + 1];
        if let Some(limit) = self.limit {
            grid[row_of(limit)].fill((LIMIT, theme.warning));
        }
        self.plot(&mut grid, columns, row_of, theme);

        let line = |(row, cells): (usize, Vec<(&str, Style)>)| {
            let label = [0, bottom].iter().position(|end| *end == row).map_or("", |end| labels[end].as_str());
            let axis = if label.is_empty() { " │" } else { " ┤" };
            let gap = " ".repeat(margin - text::width(label));
            let mut line = Line::from(vec![span(gap + label, theme.muted), span(axis, theme.border)]);
            let runs = cells.chunk_by(|left, right| left.1 == right.1);
            line.extend(runs.map(|run| span(run.iter().map(|cell| cell.0).collect::<String>(), run[0].1)));
            fitted(line, width)
        };
        grid.into_iter().enumerate().map(line).collect()
    }

    fn plot(&self, grid: &mut Grid, columns: usize, row_of: impl Fn(u64) -> usize, theme: &Theme) {
        let gaps = self.offers.len().saturating_sub(1).max(1);
        let reach = (gaps * WIDEST_STEP).min(columns - 2);
        let places =
            self.offers.iter().enumerate().map(|(turn, it)| (it.is_mine, 1 + turn * reach / gaps, row_of(it.cents)));
        let places: Vec<_> = places.collect();
        let style_of = |is_mine| if is_mine { theme.me } else { theme.accent };
        for side in [false, true] {
            let own: Vec<_> = places.iter().filter(|place| place.0 == side).collect();
            for it in own.windows(2) {
                join(grid, (it[0].1, it[0].2), (it[1].1, it[1].2), style_of(side));
            }
        }
        for &(is_mine, column, row) in &places {
            grid[row][column] = (if is_mine { MINE } else { THEIRS }, style_of(is_mine));
        }
        if let Some(&(_, column, row)) = places.last()
            && self.is_agreed
        {
            grid[row][column] = (AGREED, theme.success.patch(theme.strong));
        }
    }
}

/// An offer stands until the next, so the line runs level and turns just before that one.
fn join(grid: &mut Grid, (from, row): (usize, usize), (to, next_row): (usize, usize), style: Style) {
    for cell in grid[row].iter_mut().take(to).skip(from + 1) {
        *cell = ("─", style);
    }
    if row != next_row && from + 1 < to {
        let (leaving, arriving) = if next_row > row { ("╮", "╰") } else { ("╯", "╭") };
        for between in &mut grid[row.min(next_row)..row.max(next_row)] {
            between[to - 1] = ("│", style);
        }
        grid[row][to - 1] = (leaving, style);
        grid[next_row][to - 1] = (arriving, style);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(prices: &[u64], limit: Option<u64>, width: u16) -> Vec<String> {
        let offers: Vec<_> = (0..).zip(prices).map(|(turn, &cents)| Point { is_mine: turn % 2 == 0, cents }).collect();
        let chart = Chart { offers: &offers, limit, is_agreed: true, label: &|cents| cents.to_string() };
        chart.lines(width, 5, &Theme::default()).iter().map(|line| line.to_string().trim_end().to_owned()).collect()
    }

    #[test]
    fn the_two_sides_close_in_beneath_the_limit() {
        let expected = "\
100 ┤    ○─────╮
    │┄┄┄┄┄┄┄┄┄┄╰○┄┄┄┄
    │              ╭◆
    │       ╭●─────╯
 60 ┤ ●─────╯";
        assert_eq!(drawn(&[60, 100, 70, 90, 80], Some(90), 21).join("\n"), expected);
    }

    #[test]
    fn a_price_one_cent_from_the_limit_is_on_its_own_side_of_the_line() {
        for limit in [101, 500, 899] {
            let row_with =
                |price, mark| drawn(&[100, 900, price], Some(limit), 40).iter().position(|it| it.contains(mark));
            assert!(row_with(limit + 1, AGREED).unwrap() < row_with(limit + 1, LIMIT).unwrap());
            assert!(row_with(limit - 1, AGREED).unwrap() > row_with(limit - 1, LIMIT).unwrap());
        }
    }

    #[test]
    fn any_haggle_fits_any_width() {
        let wild: Vec<u64> = (0..60).map(|turn| [0, u64::MAX, 1][turn % 3]).collect();
        for (count, width) in (0..=wild.len()).flat_map(|count| (0..70).map(move |width| (count, width))) {
            assert!(drawn(&wild[..count], Some(5), width).iter().all(|row| text::width(row) <= width.into()));
        }
        assert_eq!(drawn(&[80, 80], None, 40), [""; 0]);
    }
}
