//! The syntax of a calendar file: folded lines, parameters and nested components, each with its line number.

use super::Fault;
use crate::text;

const DEEPEST: usize = 8;
const MAX_EVENTS: usize = 100_000;
const MAX_LINES: usize = 2_000_000;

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
    properties: Vec<Property>,
    pub children: Vec<Component>,
}

impl Property {
    fn read(line: usize, content: &str) -> Option<Self> {
        let outside_quotes = |wanted: char| {
            let mut quoted = false;
            move |c: char| {
                quoted ^= c == '"';
                c == wanted && !quoted
            }
        };
        let (head, value) = content.split_once(outside_quotes(':'))?;
        let mut head = head.split(outside_quotes(';'));
        let is_name =
            |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        let name = head.next().map(str::trim).filter(is_name)?.to_ascii_uppercase();
        let parameters = head.filter_map(|it| it.split_once('='));
        let parameters = parameters.map(|(key, value)| (key.to_ascii_uppercase(), value.trim_matches('"').into()));
        Some(Self { line, name, parameters: parameters.collect(), value: value.trim().to_owned() })
    }

    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.parameters.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The value without its escapes, as one short line.
    pub fn text(&self) -> String {
        let unescape = |part: &str| part.replace("\\n", " ").replace("\\N", " ").replace('\\', "");
        excerpt(&self.value.split("\\\\").map(unescape).collect::<Vec<_>>().join("\\"), 200)
    }

    pub fn fault(&self, reason: String) -> Fault {
        Fault { line: self.line, reason }
    }

    pub fn unreadable(&self) -> Fault {
        self.fault(tr!("calendar.bad_value", name = self.name, value = excerpt(&self.value, 60)))
    }
}

pub fn excerpt(text: &str, cells: usize) -> String {
    text::cut(&text::inert_line(text), cells).into_owned()
}

impl Component {
    pub fn all(&self, name: &'static str) -> impl Iterator<Item = &Property> {
        self.properties.iter().filter(move |property| property.name == name && !property.value.is_empty())
    }

    pub fn get(&self, name: &'static str) -> Option<&Property> {
        self.all(name).next()
    }

    pub fn require(&self, name: &'static str) -> Result<&Property, Fault> {
        self.get(name)
            .ok_or_else(|| Fault { line: self.line, reason: tr!("calendar.lacks", part = self.name, name = name) })
    }

    pub fn says(&self, name: &'static str, value: &str) -> bool {
        self.get(name).is_some_and(|property| property.value.eq_ignore_ascii_case(value))
    }
}

/// Joins folded lines before they are decoded, since a fold may cut a character in two (RFC 5545, 3.1). An empty line
/// follows for each fold, so that the others keep their numbers.
pub fn join_folds(bytes: &[u8]) -> Vec<u8> {
    let mut joined = Vec::with_capacity(bytes.len());
    let mut folds = 0;
    let mut rest = bytes;
    while let [byte, after @ ..] = rest {
        if let [b'\r', b'\n', b' ' | b'\t', more @ ..] | [b'\n', b' ' | b'\t', more @ ..] = rest {
            folds += 1;
            rest = more;
            continue;
        }
        joined.push(*byte);
        if *byte == b'\n' {
            joined.extend(std::iter::repeat_n(b'\n', std::mem::take(&mut folds)));
        }
        rest = after;
    }
    joined
}

fn unfolded(text: &str) -> impl Iterator<Item = (usize, String)> {
    let mut lines = (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !line.is_empty()).peekable();
    std::iter::from_fn(move || {
        let (number, first) = lines.next()?;
        let mut whole = first.trim_start_matches('\u{feff}').to_owned();
        while let Some((_, more)) = lines.next_if(|(_, line)| line.starts_with([' ', '\t'])) {
            whole.extend(more.chars().skip(1));
        }
        Some((number, whole))
    })
}

/// Each `VCALENDAR` in the text.
pub fn read(text: &str) -> Result<Vec<Component>, Fault> {
    let mut open = Vec::<Component>::new();
    let mut calendars = Vec::new();
    let mut events = 0;
    for (line, content) in unfolded(text).filter(|(_, content)| !content.trim().is_empty()) {
        let fault = |reason| Fault { line, reason };
        if line > MAX_LINES {
            return Err(fault(tr!("calendar.too_many_lines", most = MAX_LINES)));
        }
        if open.is_empty() && !content.trim().eq_ignore_ascii_case("BEGIN:VCALENDAR") {
            return Err(fault(tr!("calendar.not_a_calendar")));
        }
        let property = Property::read(line, &content);
        let property = property.ok_or_else(|| fault(tr!("calendar.bad_line", text = excerpt(&content, 40))))?;
        match property.name.as_str() {
            "BEGIN" => {
                let name = excerpt(&property.value.to_ascii_uppercase(), 40);
                events += usize::from(name == "VEVENT");
                if events > MAX_EVENTS {
                    return Err(fault(tr!("calendar.too_many_events", most = MAX_EVENTS)));
                }
                if open.len() == DEEPEST {
                    return Err(fault(tr!("calendar.too_deep", most = DEEPEST)));
                }
                if name == "VEVENT"
                    && let Some(outer) = open.get(1)
                {
                    return Err(unclosed(outer));
                }
                open.push(Component { line, name, ..Component::default() });
            }
            "END" => {
                let Some(ended) = open.pop() else { continue };
                if !ended.name.eq_ignore_ascii_case(&property.value) {
                    let found = excerpt(&property.value, 40);
                    return Err(fault(tr!("calendar.wrong_end", found = found, part = ended.name, line = ended.line)));
                }
                open.last_mut().map_or(&mut calendars, |outer| &mut outer.children).push(ended);
            }
            _ => {
                for (outer, it) in open.last_mut().into_iter().zip([property]) {
                    outer.properties.push(it);
                }
            }
        }
    }
    match open.last() {
        Some(unended) => Err(unclosed(unended)),
        None if calendars.is_empty() => Err(Fault { line: 1, reason: tr!("calendar.not_a_calendar") }),
        None => Ok(calendars),
    }
}

fn unclosed(component: &Component) -> Fault {
    Fault { line: component.line, reason: tr!("calendar.never_ended", part = component.name) }
}
