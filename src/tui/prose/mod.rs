//! A message's text as inert rows, with the Markdown that agents write.
//!
//! People type in the same box, so a line is always a line, with its indent, and a mark counts only where it can
//! hardly mean anything else. That is why blocks are told here, line by line, and only `inline` asks a parser.

mod inline;
#[cfg(test)]
mod tests;

use std::ops::Range;

use inline::Styled;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use super::theme::Theme;
use crate::text;

const TAB_STOP: usize = 4;
/// The bar beside code or a quotation, and the space after it.
const GUTTER: usize = 2;
/// A line that is indented this far, and is no item of a list, is code that somebody has pasted.
const CODE_INDENT: usize = 4;
/// In characters: more than fill any row.
const LONGEST_OPENING: usize = 400;
const DEEPEST_QUOTATION: usize = 4;

/// Words that a search has found, and the line of the source that they are on, from 0.
#[derive(Debug, Clone, PartialEq)]
pub struct Found {
    pub line: usize,
    pub words: String,
}

pub fn lines(words: &str, width: u16, style: Style, theme: &Theme) -> Vec<Line<'static>> {
    lines_marking(words, None, width, style, theme).0
}

/// How a text begins, on one line and without its markers.
pub fn opening(words: &str, theme: &Theme) -> String {
    let start: String = words.chars().take(LONGEST_OPENING).collect();
    let rows = lines(&start, u16::MAX, Style::new(), theme);
    let rows: Vec<String> = rows.iter().map(Line::to_string).collect();
    rows.iter().flat_map(|row| row.split_whitespace()).filter(|word| *word != "┃").collect::<Vec<_>>().join(" ")
}

/// Like [`lines`], with what was found set off. Also returns the row that it is in.
pub fn lines_marking(
    words: &str,
    found: Option<&Found>,
    width: u16,
    style: Style,
    theme: &Theme,
) -> (Vec<Line<'static>>, Option<usize>) {
    let words = text::inert_with_tabs(words);
    let lines: Vec<String> = words.split('\n').map(expand_tabs).collect();
    let starts_with = |mark| lines.iter().filter(|line| line.trim_start().starts_with(mark)).count();
    let mut writer = Writer {
        theme,
        width: width.into(),
        style,
        // One dash is a dash, and dashes among plus signs are a diff.
        has_bullets: starts_with("- ") + starts_with("* ") > 1 && starts_with("+ ") == 0,
        lines: &lines,
        found,
        number: 0,
        found_row: None,
        rows: Vec::new(),
    };
    while let Some(line) = lines.get(writer.number) {
        match fence(line) {
            Some((run, language)) => writer.code_block(run, language),
            None => writer.prose(line),
        }
    }
    (writer.rows, writer.found_row)
}

/// The run of backticks or tildes that a line starts with, if it is long enough for a fence, and what follows it.
fn fence(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (run, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (run.len() >= 3 && !rest.contains(mark)).then_some((run, rest))
}

/// A heading has something beneath it. One `#` directly above other words is more likely a comment in pasted code.
fn heading<'a>(line: &'a str, next: Option<&str>) -> Option<&'a str> {
    let next = next?;
    let rest = line.trim_start_matches('#');
    let title = rest.strip_prefix(' ').filter(|title| !title.trim().is_empty())?;
    match line.len() - rest.len() {
        1 if next.is_empty() || list_marker(next).is_some() => Some(title),
        2..=6 => Some(title),
        _ => None,
    }
}

/// The dash, star or number that starts an item of a list, with the space after it.
fn list_marker(line: &str) -> Option<&str> {
    let (marker, _) = line.split_once(' ').filter(|(_, item)| !item.trim().is_empty())?;
    let is_number = marker.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u16>().is_ok());
    line.get(..=marker.len()).filter(|_| is_number || matches!(marker, "-" | "*" | "+" | "•"))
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

/// Rows broken at the edge, so that every space still shows.
fn code_rows(line: &str, width: usize) -> Vec<Range<usize>> {
    let mut rows = Vec::new();
    let mut start = 0;
    let mut used = 0;
    for cluster in text::clusters(line) {
        if used > 0 && used + cluster.cells > width {
            rows.push(start..cluster.offset);
            start = cluster.offset;
            used = 0;
        }
        used += cluster.cells;
    }
    rows.push(start..line.len());
    rows
}

fn prose_rows(line: &str, width: usize) -> Vec<Range<usize>> {
    let mut rows = Vec::new();
    let mut start = 0;
    for row in text::wrap(line, width) {
        rows.push(start..start + row.trim_end().len());
        start += row.len();
    }
    rows
}

struct Writer<'a> {
    theme: &'a Theme,
    width: usize,
    style: Style,
    has_bullets: bool,
    lines: &'a [String],
    found: Option<&'a Found>,
    /// The next line of the source.
    number: usize,
    found_row: Option<usize>,
    rows: Vec<Line<'static>>,
}

impl Writer<'_> {
    fn code_block(&mut self, opening: &str, language: &str) {
        let lines = self.lines;
        let rest = lines.get(self.number + 1..).unwrap_or_default();
        let closes =
            |line: &String| fence(line).is_some_and(|(run, after)| run.starts_with(opening) && after.is_empty());
        let end = rest.iter().position(closes);
        // An empty block, or tildes that nothing closes, were only ever meant to be seen.
        if end.unwrap_or(rest.len()) == 0 || (end.is_none() && opening.starts_with('~')) {
            for line in &lines[self.number..=self.number + end.map_or(rest.len(), |end| end + 1)] {
                self.prose(line);
            }
            return;
        }
        match language.trim() {
            "" => self.number += 1,
            language => self.code(language, self.theme.muted),
        }
        for line in rest.iter().take_while(|line| !closes(line)) {
            self.code(line, self.style);
        }
        self.number += 1;
    }

    /// A line that is too long carries on behind an arrow.
    fn code(&mut self, line: &str, style: Style) {
        let rows = code_rows(line, self.width.saturating_sub(GUTTER).max(1));
        let gutters = ["┃ ", "┃↳"].map(|gutter| Span::styled(gutter, self.theme.border));
        self.add(Styled::plain(line, style), rows, gutters);
    }

    fn prose(&mut self, mut line: &str) {
        let mut style = self.style;
        let mut depth = 0;
        while depth < DEEPEST_QUOTATION
            && let Some(quoted) = line.strip_prefix("> ").or((line == ">").then_some(""))
        {
            line = quoted;
            style = self.theme.muted;
            depth += 1;
        }
        if let Some(title) = heading(line, self.lines.get(self.number + 1).map(String::as_str)) {
            line = title;
            style = style.patch(self.theme.strong);
        }
        let bars = "┆ ".repeat(depth);
        let room = self.width.saturating_sub(GUTTER * depth).max(1);
        let (indent, rest) = line.split_at(line.len() - line.trim_start_matches(' ').len());
        // The later rows of an item stand beneath its first word, where there is room for that.
        let marker = list_marker(rest).filter(|marker| 2 * (indent.len() + text::width(marker)) <= room);
        let (lead, line) = match marker {
            Some("- " | "* ") if self.has_bullets => (format!("{indent}• "), rest.split_at("- ".len()).1),
            Some(marker) => (format!("{indent}{marker}"), rest.split_at(marker.len()).1),
            None => (String::new(), line),
        };
        let is_code = marker.is_none() && indent.len() >= CODE_INDENT;
        let styled = if is_code {
            inline::with_links(Styled::plain(line, style), self.theme)
        } else {
            inline::styled(line, style, self.theme)
        };
        let hanging = text::width(&lead);
        let rows = prose_rows(&styled.text, room - hanging);
        let gutters = [format!("{bars}{lead}"), format!("{bars}{:hanging$}", "")];
        self.add(styled, rows, gutters.map(|gutter| Span::styled(gutter, style)));
    }

    /// Adds the rows of one line, with one gutter before the first and another before the rest.
    fn add(&mut self, mut styled: Styled, rows: Vec<Range<usize>>, gutters: [Span<'static>; 2]) {
        if let Some(found) = self.found.filter(|found| self.found_row.is_none() && found.line <= self.number) {
            let start = styled.text.find(&found.words);
            if let Some(start) = start {
                styled.patch(start..start + found.words.len(), Style::new().add_modifier(Modifier::REVERSED));
            }
            let row = rows.iter().rposition(|row| Some(row.start) <= start);
            self.found_row = Some(self.rows.len() + row.unwrap_or(0));
        }
        for (index, row) in rows.into_iter().enumerate() {
            let mut line = styled.line(row);
            let gutter = &gutters[index.min(1)];
            if !gutter.content.is_empty() {
                line.spans.insert(0, gutter.clone());
            }
            self.rows.push(line);
        }
        self.number += 1;
    }
}
