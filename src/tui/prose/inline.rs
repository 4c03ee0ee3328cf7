//! Emphasis, code and links within one line.
//!
//! The parser only says where they are. What shows is always the source without their markers, so an entity, a tag
//! or a backslash stays as it was typed.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use crate::text;
use crate::tui::theme::{Depth, Theme};

/// Before the line, so that the parser finds no block in it.
const LEAD_IN: &str = "x ";
/// Punctuation that means nothing to the parser.
const MASK: u8 = b'.';

/// Text with a style for each of its bytes.
#[derive(Default)]
pub struct Styled {
    pub text: String,
    styles: Vec<Style>,
}

impl Styled {
    pub fn plain(words: &str, style: Style) -> Self {
        Self { text: words.to_owned(), styles: vec![style; words.len()] }
    }

    fn push(&mut self, words: &str, style: Style) {
        self.text.push_str(words);
        self.styles.resize(self.text.len(), style);
    }

    pub fn patch(&mut self, place: Range<usize>, patch: Style) {
        for style in self.styles.get_mut(place).unwrap_or_default() {
            *style = style.patch(patch);
        }
    }

    pub fn line(&self, place: Range<usize>) -> Line<'static> {
        let mut line = Line::default();
        let mut at = place.start;
        for run in self.styles.get(place).unwrap_or_default().chunk_by(PartialEq::eq) {
            line.push_span(Span::styled(self.text.get(at..at + run.len()).unwrap_or_default().to_owned(), run[0]));
            at += run.len();
        }
        line
    }
}

pub fn styled(line: &str, style: Style, theme: &Theme) -> Styled {
    let has_markers = line.contains(['*', '_', '~', '`', '[']);
    with_links(if has_markers { parse(line, style, theme) } else { Styled::plain(line, style) }, theme)
}

pub fn with_links(mut styled: Styled, theme: &Theme) -> Styled {
    for (place, _) in text::links(&styled.text) {
        styled.patch(place, theme.accent.add_modifier(Modifier::UNDERLINED));
    }
    styled
}

/// Copies a line from left to right, leaving its markers out.
struct Copier<'a> {
    source: &'a str,
    at: usize,
    styled: Styled,
}

impl Copier<'_> {
    fn copy_until(&mut self, end: usize, style: Style) {
        self.styled.push(self.source.get(self.at..end).unwrap_or_default(), style);
        self.at = self.at.max(end);
    }
}

fn parse(line: &str, mut style: Style, theme: &Theme) -> Styled {
    let links: Vec<_> = text::links(line).into_iter().map(|(place, _)| place).collect();
    let masked = [LEAD_IN, &masked(line, &links)].concat();
    let mut copier = Copier { source: line, at: 0, styled: Styled::default() };
    // For each open emphasis, the style around it and the length of its markers.
    let mut open = Vec::new();
    let mut last_end = 0;
    let mut link_start = None;
    for (event, place) in Parser::new_ext(&masked, Options::ENABLE_STRIKETHROUGH).into_offset_iter() {
        let place = place.start.saturating_sub(LEAD_IN.len())..place.end.saturating_sub(LEAD_IN.len());
        match event {
            Event::Start(tag @ (Tag::Emphasis | Tag::Strong | Tag::Strikethrough)) => {
                let (marker, modifier) = match tag {
                    Tag::Emphasis => (1, Modifier::ITALIC),
                    Tag::Strong => (2, Modifier::BOLD),
                    _ => (2, Modifier::CROSSED_OUT),
                };
                let is_meant = is_meant_as_emphasis(line, &place, marker);
                copier.copy_until(place.start, style);
                open.push((style, if is_meant { marker } else { 0 }));
                if is_meant {
                    copier.at += marker;
                    style = style.add_modifier(modifier);
                }
            }
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough) => {
                let (outer, marker) = open.pop().unwrap_or((style, 0));
                copier.copy_until(place.end - marker, style);
                copier.at = place.end;
                style = outer;
            }
            // A backtick inside a word is an apostrophe.
            Event::Code(_) if !before(line, place.start).is_ascii_alphanumeric() => {
                let code = line.get(place.clone()).unwrap_or_default();
                // Without colour, only its backticks set it off.
                let ticks =
                    if theme.depth == Depth::None { 0 } else { code.len() - code.trim_start_matches('`').len() };
                copier.copy_until(place.start, style);
                copier.at += ticks;
                copier.copy_until(place.end - ticks, style.patch(theme.thread));
                copier.at = place.end;
            }
            Event::Start(Tag::Link { .. }) => {
                copier.copy_until(place.start, style);
                link_start = Some(copier.styled.text.len());
            }
            Event::End(TagEnd::Link) => {
                // `[label](address)` shows as `label (address)`, and `cells[0](x)` as it is.
                let has_address = links.binary_search_by_key(&(last_end + "](".len()), |link| link.start).is_ok();
                if let Some(bracket) = link_start.take().filter(|_| has_address && last_end > place.start) {
                    copier.copy_until(last_end, style);
                    copier.styled.text.remove(bracket);
                    copier.styled.styles.remove(bracket);
                    copier.styled.push(" ", style);
                    copier.at += "]".len();
                }
            }
            _ => {}
        }
        last_end = place.end;
    }
    copier.copy_until(line.len(), style);
    copier.styled
}

fn before(line: &str, at: usize) -> char {
    line.get(..at).and_then(|start| start.chars().next_back()).unwrap_or(' ')
}

fn after(line: &str, at: usize) -> char {
    line.get(at..).and_then(|rest| rest.chars().next()).unwrap_or(' ')
}

/// Chinese, Japanese and Korean, with their punctuation.
fn is_east_asian(character: char) -> bool {
    character >= '\u{2E80}' || matches!(character, '“' | '”' | '‘' | '’' | '…' | '—')
}

/// Tells emphasis from what only has its shape: `*_*`, `^_^ ^_^`, `__init__`, `好~~行~~`.
fn is_meant_as_emphasis(line: &str, place: &Range<usize>, marker: usize) -> bool {
    let inside = line.get(place.start + marker..place.end - marker).unwrap_or_default();
    let left = before(line, place.start);
    let right = after(line, place.end);
    let stands_apart = (" (*[".contains(left) || (is_east_asian(left) && !left.is_alphanumeric()))
        && (" )*].,;:!?".contains(right) || is_east_asian(right));
    let has_words = inside.contains(|it: char| it.is_alphanumeric() || is_east_asian(it));
    has_words
        && match after(line, place.start) {
            '*' => true,
            '_' => stands_apart && (inside.contains(' ') || (marker == 1 && !inside.starts_with('_'))),
            _ => stands_apart && after(line, place.start + 1) == '~',
        }
}

/// The line as the parser is to see it, with every byte in its place.
fn masked(line: &str, links: &[Range<usize>]) -> String {
    let mut bytes: Vec<u8> = line.bytes().map(|byte| if byte == b'<' { MASK } else { byte }).collect();
    let mut start = 0;
    for run in line.as_bytes().chunk_by(PartialEq::eq) {
        let place = start..start + run.len();
        start = place.end;
        if run[0] != b'*' {
            continue;
        }
        let left = before(line, place.start);
        let right = after(line, place.end);
        if are_plain_stars(left, run.len(), right) {
            bytes[place].fill(MASK);
            continue;
        }
        // CommonMark wants a space beside punctuation, as in `**注意：** 这`, and Chinese has none. It asks for no
        // space between two letters or between two marks, so the Chinese side passes for what the other side is.
        let like = |other: char| if other.is_ascii_punctuation() { MASK } else { b'x' };
        if is_east_asian(left) {
            bytes[place.start - left.len_utf8()..place.start].fill(like(right));
        }
        if is_east_asian(right) {
            bytes[place.end..place.end + right.len_utf8()].fill(like(left));
        }
    }
    for link in links {
        for byte in bytes[link.clone()].iter_mut().filter(|byte| b"*_~".contains(byte)) {
            *byte = MASK;
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Stars that multiply, hide digits or match file names: `2*3`, `长*宽`, `138****5678`, `src/*`, `*.rs`.
fn are_plain_stars(left: char, count: usize, right: char) -> bool {
    let is_operand = |it: char| it.is_ascii_alphanumeric() || (count == 1 && it.is_alphanumeric());
    let multiplies = (is_operand(left) || (count == 1 && ")]".contains(left)))
        && (is_operand(right) || (count == 1 && "([".contains(right)));
    let matches_names = match count {
        1 => left == '/' || right == '/' || (right == '.' && !left.is_alphanumeric()),
        _ => left == '/' && right == '/',
    };
    multiplies || matches_names
}
