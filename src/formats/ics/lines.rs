//! The syntax of a calendar file: folded lines, properties and their parameters, each with its line number.

use std::borrow::Cow;

use super::report::Fault;
use crate::formats::quoted_printable;
use crate::text::{self, Encoding};

const DATED: [&str; 5] = ["DTSTART", "DTEND", "RECURRENCE-ID", "EXDATE", "RDATE"];
const QUOTED_PRINTABLE: &str = "QUOTED-PRINTABLE";

/// Whether an event or a zone cannot be trusted without this property.
pub fn bears_on_time(name: &str) -> bool {
    DATED.contains(&name) || ["DURATION", "RRULE", "TZOFFSETFROM", "TZOFFSETTO"].contains(&name)
}

#[derive(Debug)]
pub struct Property {
    pub line: usize,
    /// In upper case.
    pub name: String,
    parameters: Vec<(String, String)>,
    pub value: String,
}

#[derive(Debug, Default)]
pub struct Component {
    pub line: usize,
    pub name: String,
    pub properties: Vec<Property>,
    pub children: Vec<Component>,
    /// It was cut short, or has a broken line that bears on its times.
    pub fault: Option<Fault>,
}

fn outside_quotes(wanted: char) -> impl FnMut(char) -> bool {
    let mut quoted = false;
    move |c| {
        quoted ^= c == '"';
        c == wanted && !quoted
    }
}

/// Splits at the colon before a date, since programs leave the quotes off a zone such as `GMT+08:00`.
fn split_before_date(content: &str) -> Option<(&str, &str)> {
    let name = content.split(';').next()?;
    if !DATED.iter().any(|it| it.eq_ignore_ascii_case(name)) {
        return None;
    }
    content.match_indices(':').find_map(|(at, _)| {
        let (head, rest) = content.split_at(at);
        let value = rest.strip_prefix(':')?;
        let digits = value.trim_start().bytes().take_while(|it| it.is_ascii_digit() || *it == b'-').take(8);
        (digits.count() == 8).then_some((head, value))
    })
}

impl Property {
    pub fn read(line: usize, content: &str) -> Option<Self> {
        let (head, value) = split_before_date(content).or_else(|| content.split_once(outside_quotes(':')))?;
        let mut head = head.split(outside_quotes(';'));
        let is_name =
            |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        let name = head.next().map(str::trim).filter(is_name)?.to_ascii_uppercase();
        let mut parameters = Vec::<(String, String)>::new();
        for piece in head {
            match (piece.split_once('='), parameters.last_mut()) {
                (Some((key, value)), _) => {
                    parameters.push((key.trim().to_ascii_uppercase(), value.trim().trim_matches('"').into()));
                }
                // A semicolon in a zone's name that has no quotes.
                (None, Some((key, value))) if key == "TZID" && piece.starts_with(' ') => value.extend([";", piece]),
                (None, _) => {}
            }
        }
        Some(Self { line, name, parameters, value: value.trim().to_owned() })
    }

    /// The items of a value that is a list.
    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.value.split(',').map(str::trim).filter(|value| !value.is_empty())
    }

    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.parameters.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The value without its escapes, as one short line.
    pub fn text(&self) -> String {
        let unescape = |part: &str| part.replace("\\n", " ").replace("\\N", " ").replace('\\', "");
        excerpt(&self.decoded().split("\\\\").map(unescape).collect::<Vec<_>>().join("\\"), 200)
    }

    fn decoded(&self) -> Cow<'_, str> {
        if !self.parameter("ENCODING").is_some_and(|it| it.eq_ignore_ascii_case(QUOTED_PRINTABLE)) {
            return self.value.as_str().into();
        }
        let named = self.parameter("CHARSET").and_then(|label| Encoding::for_label(label.as_bytes()));
        text::decode_export(&quoted_printable::decode(self.value.as_bytes()), named).text.into()
    }

    pub fn fault(&self, reason: String) -> Fault {
        Fault { line: self.line, reason }
    }

    pub fn unreadable(&self) -> Fault {
        self.fault(tr!("calendar.bad_value", name = self.name, value = excerpt(&self.value, 60)))
    }
}

pub fn excerpt(text: &str, cells: usize) -> String {
    let start: String = text.chars().take(4 * cells).collect();
    text::cut(&text::inert_line(&start), cells).into_owned()
}

impl Component {
    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Property> {
        self.properties.iter().filter(move |property| property.name == name && !property.value.is_empty())
    }

    pub fn get(&self, name: &'static str) -> Option<&Property> {
        self.all(name).next()
    }

    pub fn require(&self, name: &'static str) -> Result<&Property, Fault> {
        self.get(name).ok_or_else(|| self.lacks(name))
    }

    pub fn lacks(&self, name: &str) -> Fault {
        Fault { line: self.line, reason: tr!("calendar.lacks", part = self.name, name = name) }
    }

    pub fn whole(&self) -> Result<(), Fault> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    pub fn says(&self, name: &'static str, value: &str) -> bool {
        self.all(name).any(|property| property.value.eq_ignore_ascii_case(value))
    }

    pub fn parts(&self, name: &'static str) -> impl Iterator<Item = &Component> {
        self.children.iter().filter(move |part| part.name == name)
    }

    /// What a calendar calls itself.
    pub fn title(&self) -> Option<String> {
        self.get("X-WR-CALNAME").or(self.get("NAME")).map(Property::text)
    }
}

/// Joins folded lines before they are decoded, since a fold may cut a character in two (RFC 5545, 3.1). An empty line
/// follows for each fold, so that the others keep their numbers.
pub fn join_folds(bytes: &[u8]) -> Vec<u8> {
    let mut joined = Vec::with_capacity(bytes.len());
    let mut folds = 0;
    let mut rest = bytes;
    while !rest.is_empty() {
        let is_break = |byte: &u8| matches!(byte, b'\r' | b'\n');
        let (content, after) = rest.split_at(rest.iter().position(is_break).unwrap_or(rest.len()));
        // A file whose line ends were converted twice has several at each break.
        let (breaks, after) = after.split_at(after.iter().take_while(|byte| is_break(byte)).count());
        let line_feeds = breaks.iter().filter(|byte| **byte == b'\n').count();
        joined.extend(content);
        if line_feeds > 0 && matches!(after, [b' ' | b'\t', ..]) {
            folds += line_feeds;
            rest = &after[1..];
        } else {
            joined.extend(if line_feeds == 0 { breaks } else { b"" });
            joined.extend(std::iter::repeat_n(b'\n', line_feeds + std::mem::take(&mut folds)));
            rest = after;
        }
    }
    joined
}

pub fn unfolded(text: &str) -> impl Iterator<Item = (usize, String)> {
    let mut lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.is_empty()).peekable();
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut whole = first.trim_start_matches('\u{feff}').to_owned();
        while let Some((_, more)) = lines.next_if(|(_, line)| line.starts_with([' ', '\t'])) {
            whole.extend(more.chars().skip(1));
        }
        let is_encoded =
            whole.ends_with('=') && whole.split(':').next().is_some_and(|it| it.contains(QUOTED_PRINTABLE));
        // There a line that goes on ends in `=`, and so may one that does not.
        while let Some((_, more)) =
            lines.next_if(|(_, line)| is_encoded && whole.ends_with('=') && !is_in_capitals(line))
        {
            whole.pop();
            whole.push_str(more);
        }
        Some((number, whole))
    })
}

/// Whether the line starts with a property's name as programs write it.
pub fn is_in_capitals(line: &str) -> bool {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_uppercase() || c == '-');
    line.split_once([':', ';']).is_some_and(|(name, _)| is_name(name))
}
