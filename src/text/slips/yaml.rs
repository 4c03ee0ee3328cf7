//! The usual slips in YAML.

use super::{Slip, lone_backslash, lookalike, quoted_length};
use crate::i18n::Key;

/// A line that holds syntax: it is not empty, a comment, or part of a block of text.
struct Line<'a> {
    number: usize,
    text: &'a str,
    /// The byte at which its content starts, after the indentation and any dashes.
    start: usize,
}

/// For an error that `serde_norway` found in this text.
pub fn in_yaml(text: &str, error: &serde_norway::Error) -> Slip {
    if let Some(at) = text.find(|c: char| c.is_control() && !"\n\r\t\u{85}".contains(c)) {
        return Slip::at(text, at, key!("slip.control"));
    }
    let stop = error.location().map(|it| (it.line(), it.column()));
    let lines = lines_with_syntax(text, stop.map_or(0, |(line, _)| line));
    let Some((line, column)) = stop else {
        let second = lines.iter().skip(1).find(|it| it.text.starts_with("---")).map_or(1, |it| it.number);
        return Slip { line: second, column: 1, cause: key!("cause.yaml_documents") };
    };
    let read = lines.split_at(lines.partition_point(|it| it.number <= line)).0;
    let own = read.last().filter(|it| it.number == line);
    let is_at_start = own.is_some_and(|it| column <= it.start + 1);
    let cause = if is_at_start { key!("slip.indentation") } else { key!("slip.yaml_other") };
    own.and_then(Line::bad_indentation)
        .or_else(|| {
            read.iter().find_map(|it| it.find("```", key!("slip.fence")).filter(|_| it.content().starts_with("```")))
        })
        .or_else(|| read.iter().rev().find_map(Line::open_quote))
        .or_else(|| open_bracket(&lines).filter(|slip| slip.line <= line))
        // Words without a colon run on into the next line, where the parser then stops.
        .or_else(|| read.iter().rev().take(3).find_map(|it| it.bad_indentation().or_else(|| it.bad_entry())))
        .or_else(|| own.map(|it| it.slip(0, cause)).filter(|_| is_at_start))
        .or_else(|| under_a_value(read))
        .unwrap_or(Slip { line, column, cause })
}

fn lines_with_syntax(text: &str, stop: usize) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut block_depth = None;
    for (number, text) in (1..).zip(text.split('\n')) {
        let depth = text.len() - text.trim_start_matches(' ').len();
        let is_text = block_depth.is_some_and(|block| depth > block);
        if number != stop && (is_text || text.trim().is_empty() || text.trim_start().starts_with('#')) {
            continue;
        }
        let mut content = text.trim_start();
        while let Some(item) = content.strip_prefix("- ") {
            content = item.trim_start();
        }
        let line = Line { number, text: text.trim_end(), start: text.len() - content.len() };
        block_depth = line.value().is_some_and(|(_, value)| value.starts_with(['|', '>'])).then_some(line.start);
        lines.push(line);
    }
    lines
}

/// The innermost bracket that the file never closes.
fn open_bracket(lines: &[Line]) -> Option<Slip> {
    let mut open = Vec::new();
    for line in lines {
        let (mut at, value) = line.value().unwrap_or((line.start, line.content()));
        if open.is_empty() && !value.starts_with(['[', '{']) {
            continue;
        }
        while let Some(rest) = line.text.get(at..).filter(|rest| !rest.starts_with(" #"))
            && let Some(first) = rest.chars().next()
        {
            match first {
                '[' | '{' => open.push((line, at)),
                ']' | '}' => drop(open.pop()),
                _ => {}
            }
            let quoted = matches!(first, '"' | '\'').then(|| quoted_length(rest)).flatten();
            at += quoted.unwrap_or(first.len_utf8());
        }
    }
    open.pop().map(|(line, at)| line.slip(at, key!("slip.open_bracket")))
}

/// An entry that is indented under one which already has its value.
fn under_a_value(read: &[Line]) -> Option<Slip> {
    let [.., above, own] = read else { return None };
    let has_value = above.value().is_some_and(|(_, value)| !value.is_empty());
    (has_value && own.start > above.start).then(|| own.slip(0, key!("slip.indentation")))
}

impl Line<'_> {
    fn slip(&self, at: usize, cause: Key) -> Slip {
        Slip { line: self.number, ..Slip::at(self.text, at, cause) }
    }

    fn find(&self, sign: &str, cause: Key) -> Option<Slip> {
        Some(self.slip(self.text.find(sign)?, cause))
    }

    fn content(&self) -> &str {
        self.text.get(self.start..).unwrap_or_default()
    }

    /// What follows the entry's name, with the byte at which that starts.
    fn value(&self) -> Option<(usize, &str)> {
        let content = self.content();
        if content.starts_with(['[', '{']) {
            return None;
        }
        let name = if content.starts_with(['"', '\'']) { quoted_length(content)? } else { 0 };
        let rest = content.split_at(name).1;
        let value = rest.split_once(": ").map(|(_, value)| value.trim_start()).or(rest.ends_with(':').then_some(""))?;
        Some((self.text.len() - value.len(), value))
    }

    fn bad_indentation(&self) -> Option<Slip> {
        let mut indentation =
            self.text.char_indices().take_while(|(at, sign)| *at < self.start || *sign == '-' || *sign == '\t');
        indentation
            .find_map(|(at, sign)| Some(self.slip(at, if sign == '\t' { key!("slip.tab") } else { lookalike(sign)? })))
    }

    fn open_quote(&self) -> Option<Slip> {
        let (at, value) = self.value().unwrap_or((self.start, self.content()));
        (value.starts_with(['"', '\'']) && quoted_length(value).is_none())
            .then(|| self.slip(at, key!("slip.open_quote")))
    }

    fn bad_entry(&self) -> Option<Slip> {
        let content = self.content();
        if content.starts_with("//") {
            return Some(self.slip(self.start, key!("slip.toml_comment")));
        }
        if content.starts_with('-') && content.chars().nth(1).is_some_and(char::is_alphabetic) {
            return Some(self.slip(self.start, key!("slip.dash")));
        }
        let is_item = self.text.trim_start().starts_with("- ");
        let name = content.find(|c: char| !c.is_alphanumeric() && !"_-.".contains(c)).unwrap_or(content.len());
        let after = content.split_at(name).1.trim_start_matches(' ');
        let at = self.text.len().saturating_sub(after.len());
        // An item of a list may well be a URL or a time of day.
        let is_value = |next: char| is_item && (next == '/' || next.is_ascii_digit());
        let mut signs = after.chars().filter(|_| name > 0);
        match (signs.next(), signs.next()) {
            (Some('：'), _) => Some(self.slip(at, key!("slip.full_width"))),
            (Some(':'), Some(next)) if next != ' ' && next != '\t' && !is_value(next) => {
                let odd_space = lookalike(next).filter(|_| next.is_whitespace());
                Some(self.slip(at, odd_space.unwrap_or(key!("slip.colon_space"))))
            }
            (Some('='), _) => Some(self.slip(at, key!("slip.yaml_colon"))),
            _ => match self.value() {
                Some((at, value)) => self.bad_value(at, value),
                None if name > 0 && !is_item && !content.ends_with([',', ']', '}']) && !content.starts_with("---") => {
                    Some(self.slip(self.start, key!("slip.yaml_colon")))
                }
                None => self.bad_value(self.start, content),
            },
        }
    }

    fn bad_value(&self, at: usize, value: &str) -> Option<Slip> {
        let plain = value.split(" #").next().unwrap_or(value);
        let (offset, cause) = match value.chars().next()? {
            '"' | '\'' => {
                let (quoted, after) = value.split_at(quoted_length(value)?);
                let escapes = "0abtnvfre \"/\\N_LP";
                match lone_backslash(quoted, escapes).filter(|_| value.starts_with('"')) {
                    Some(backslash) => (backslash, key!("slip.backslash")),
                    None if after.is_empty() || after.trim_start().starts_with(['#', ',', '\'', ']', '}']) => {
                        return None;
                    }
                    None => (quoted.len(), key!("slip.inner_quote")),
                }
            }
            '*' | '@' | '`' | '%' => (0, key!("slip.yaml_sign")),
            '{' if value.starts_with("{{") => (0, key!("slip.yaml_sign")),
            '[' | '{' => {
                let bare = [": {{", ": *", ", {{", "[{{"].iter().find_map(|bare| value.find(bare));
                match bare {
                    Some(bare) => (bare + 1, key!("slip.yaml_sign")),
                    None if value.contains('，') && value.matches(": ").count() > 1 => {
                        (value.find('，')?, key!("slip.full_width"))
                    }
                    None if plain.ends_with([']', '}', ',', '[', '{']) || plain.contains(',') => return None,
                    None => (0, key!("slip.yaml_sign")),
                }
            }
            first => {
                let colon = plain.find(": ").or(plain.strip_suffix(':').map(str::len))?;
                lookalike(first).map_or((colon, key!("slip.second_colon")), |cause| (0, cause))
            }
        };
        Some(self.slip(at + offset, cause))
    }
}
