//! A message's text as inert lines. Code keeps its layout, and links, inline code and quotations are set off.

use std::ops::Range;

use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use super::theme::Theme;
use crate::text;

const TAB_STOP: usize = 4;
/// The bar beside code or a quotation, and the space after it.
const GUTTER: usize = 2;

/// The run of backticks or tildes that a line starts with, if it is long enough for a fence, and what follows it.
fn fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (run, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (run.len() >= 3 && !rest.contains(mark)).then_some((run, rest))
}

pub fn lines(words: &str, width: u16, style: Style, theme: &Theme) -> Vec<Line<'static>> {
    let words = text::inert_with_tabs(words);
    let width = usize::from(width);
    let beside_bar = width.saturating_sub(GUTTER).max(1);
    let mut lines = Vec::new();
    let mut opening = None;
    for line in words.split('\n') {
        let line = expand_tabs(line);
        let mut code = |style| lines.extend(code_rows(&line, beside_bar, style, theme));
        match (opening.as_deref(), fence(&line)) {
            (None, Some((run, _))) => {
                opening = Some(run.to_owned());
                code(theme.muted);
            }
            (Some(opened), Some((run, ""))) if run.starts_with(opened) => {
                opening = None;
                code(theme.muted);
            }
            (Some(_), _) => code(style),
            (None, None) => match line.strip_prefix("> ").or((line == ">").then_some("")) {
                Some(quoted) => lines.extend(prose_rows(quoted, beside_bar, theme.muted, theme).map(|mut row| {
                    row.spans.insert(0, Span::styled("┆ ", theme.muted));
                    row
                })),
                None => lines.extend(prose_rows(&line, width, style, theme)),
            },
        }
    }
    lines
}

fn expand_tabs(line: &str) -> String {
    let mut expanded = String::with_capacity(line.len());
    let mut column = 0;
    for part in line.split_inclusive('\t') {
        let Some(before) = part.strip_suffix('\t') else { return expanded + part };
        column += text::width(before);
        let gap = TAB_STOP - column % TAB_STOP;
        column += gap;
        expanded.extend([before, &" ".repeat(gap)]);
    }
    expanded
}

/// A line that is too long carries on behind an arrow, broken at the edge so that every space still shows.
fn code_rows(line: &str, width: usize, style: Style, theme: &Theme) -> Vec<Line<'static>> {
    let mut rows = Vec::new();
    let mut row = String::new();
    let mut used = 0;
    for cluster in text::clusters(line) {
        if used > 0 && used + cluster.cells > width {
            rows.push(std::mem::take(&mut row));
            used = 0;
        }
        row.push_str(cluster.text);
        used += cluster.cells;
    }
    rows.push(row);
    let gutter = |index| Span::styled(if index == 0 { "┃ " } else { "┃↳" }, theme.border);
    rows.into_iter().enumerate().map(|(index, row)| vec![gutter(index), Span::styled(row, style)].into()).collect()
}

fn prose_rows(line: &str, width: usize, style: Style, theme: &Theme) -> impl Iterator<Item = Line<'static>> {
    let mut marked = marked(line, theme).into_iter().peekable();
    let mut row_start = 0;
    text::wrap(line, width).into_iter().map(move |row| {
        let mut at = row_start;
        let end = row_start + row.trim_end().len();
        row_start += row.len();
        let mut spans = Line::default();
        while at < end {
            while marked.next_if(|(place, _)| place.end <= at).is_some() {}
            let (until, style) = match marked.peek() {
                Some((place, mark)) if place.start <= at => (place.end.min(end), style.patch(*mark)),
                Some((place, _)) => (place.start.min(end), style),
                None => (end, style),
            };
            spans.push_span(Span::styled(line.get(at..until).unwrap_or_default().to_owned(), style));
            at = until;
        }
        spans
    })
}

/// The links and inline code of a line, by where they start.
fn marked(line: &str, theme: &Theme) -> Vec<(Range<usize>, Style)> {
    let ticks: Vec<usize> = line.match_indices('`').map(|(at, _)| at).collect();
    let code = ticks.chunks_exact(2).map(|pair| (pair[0]..pair[1] + 1, theme.thread));
    let link = theme.accent.add_modifier(Modifier::UNDERLINED);
    let mut marked: Vec<_> = text::links(line).into_iter().map(|(place, _)| (place, link)).chain(code).collect();
    marked.sort_by_key(|(place, _)| place.start);
    marked
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(words: &str, width: u16) -> Vec<String> {
        lines(words, width, Style::new(), &Theme::default()).iter().map(Line::to_string).collect()
    }

    #[test]
    fn code_keeps_its_columns_and_every_character() {
        let rows = shown("````\r\na\tb\n```\n  x = 你好 + 1\n````\n> so\n```a``` b", 10);
        assert_eq!(rows, ["┃ ````", "┃ a   b", "┃ ```", "┃   x = 你", "┃↳好 + 1", "┃ ````", "┆ so", "```a``` b"]);
    }

    #[test]
    fn a_link_is_underlined_on_each_row_that_it_takes() {
        let rows = lines("看https://a.example/long吧", 12, Style::new(), &Theme::default());
        let spans = rows.iter().flat_map(|row| &row.spans);
        let underlined = spans.filter(|span| span.style.add_modifier.contains(Modifier::UNDERLINED));
        assert_eq!(underlined.map(|span| &*span.content).collect::<String>(), "https://a.example/long");
    }
}
