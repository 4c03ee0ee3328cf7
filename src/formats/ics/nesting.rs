//! Putting a file's lines into their components. A missing `BEGIN` or `END` costs at most the part that lacks it.

use super::lines::{Component, Property, bears_on_time, excerpt, is_in_capitals, unfolded};
use super::report::{Effect, Fault, Report};

const DEEPEST: usize = 8;
const MAX_EVENTS: usize = 100_000;
const MAX_LINES: usize = 2_000_000;
const CALENDAR: &str = "VCALENDAR";
/// These stand directly in a calendar, so the start of one ends any other.
const ENTRIES: [&str; 6] = ["VEVENT", "VTIMEZONE", "VTODO", "VJOURNAL", "VFREEBUSY", "VAVAILABILITY"];
const INNER_PARTS: [&str; 7] = ["VALARM", "STANDARD", "DAYLIGHT", "AVAILABLE", "PARTICIPANT", "VLOCATION", "VRESOURCE"];

struct Tree<'a> {
    open: Vec<Component>,
    calendars: Vec<Component>,
    /// The outermost open part is a calendar that the file never began, so it need not end it.
    is_implied: bool,
    /// How many of the open calendar's properties are known not to be a loose event's.
    settled: usize,
    report: &'a mut Report,
}

/// Each `VCALENDAR` in the text. Only a limit makes it fail.
pub fn read(text: &str, report: &mut Report) -> Result<Vec<Component>, Fault> {
    let mut tree = Tree { open: Vec::new(), calendars: Vec::new(), is_implied: false, settled: 0, report };
    let mut events = 0;
    let mut is_in_description = false;
    for (line, content) in unfolded(text).filter(|(_, content)| !content.trim().is_empty()) {
        let fault = |reason| Fault { line, reason };
        if line > MAX_LINES {
            return Err(fault(tr!("calendar.too_many_lines", most = MAX_LINES)));
        }
        // Files that were joined with no line break between them.
        if content.trim().eq_ignore_ascii_case("END:VCALENDARBEGIN:VCALENDAR") {
            tree.end(line, CALENDAR);
            tree.begin(line, CALENDAR.into());
            continue;
        }
        let property = Property::read(line, &content).filter(|it| !is_in_description || !is_prose(&content, it));
        let Some(property) = property else {
            tree.pass_over(line, &content);
            continue;
        };
        is_in_description = ["DESCRIPTION", "LOCATION", "COMMENT"].iter().any(|name| content.starts_with(name));
        match (property.name.as_str(), part_named_by(&property)) {
            ("BEGIN", Some(name)) => {
                events += usize::from(name == "VEVENT");
                tree.begin(line, name);
            }
            ("END", Some(name)) => tree.end(line, &name),
            ("BEGIN" | "END", None) => tree.pass_over(line, &content),
            _ => match tree.open.last_mut() {
                Some(part) => part.properties.push(property),
                None => tree.pass_over(line, &content),
            },
        }
        if events > MAX_EVENTS {
            return Err(fault(tr!("calendar.too_many_events", most = MAX_EVENTS)));
        }
        if tree.open.len() > DEEPEST {
            return Err(fault(tr!("calendar.too_deep", most = DEEPEST)));
        }
    }
    Ok(tree.finish())
}

/// "Status: cancelled", in a description whose line breaks were not escaped, says nothing of the event.
fn is_prose(content: &str, property: &Property) -> bool {
    let has_space_after_name = content.get(property.name.len()..).is_some_and(|rest| rest.starts_with(": "));
    has_space_after_name && !is_in_capitals(content) && part_named_by(property).is_none()
}

/// "End: 5 pm", in a description whose line breaks were not escaped, names no part.
fn part_named_by(property: &Property) -> Option<String> {
    if !matches!(property.name.as_str(), "BEGIN" | "END") {
        return None;
    }
    let name = property.value.to_ascii_uppercase();
    let is_known = name == CALENDAR || ENTRIES.contains(&&*name) || INNER_PARTS.contains(&&*name);
    let is_extension = (name.starts_with("X-") || property.value.starts_with('V'))
        && property.value.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '-');
    (is_known || is_extension).then(|| excerpt(&name, 40))
}

impl Tree<'_> {
    fn begin(&mut self, line: usize, name: String) {
        if name == CALENDAR {
            self.break_off();
            self.is_implied = false;
        } else if ENTRIES.contains(&&*name) {
            self.close_down_to(1);
            if self.open.is_empty() {
                self.open.push(Component { line, name: CALENDAR.into(), ..Component::default() });
                self.is_implied = true;
            }
        } else if self.open.is_empty() {
            return self.pass_over(line, &format!("BEGIN:{name}"));
        } else if self.open.last().is_some_and(|last| last.name == name && INNER_PARTS.contains(&&*name)) {
            self.close_down_to(self.open.len() - 1);
        }
        self.open.push(Component { line, name, ..Component::default() });
    }

    fn end(&mut self, line: usize, name: &str) {
        match self.open.iter().rposition(|part| part.name == name) {
            Some(depth) => {
                self.close_down_to(depth + 1);
                self.close();
            }
            None if name == "VEVENT" && self.take_loose_event() => {
                self.report.note(Effect::Skipped, Fault { line, reason: tr!("calendar.never_begun") });
            }
            None => self.pass_over(line, &format!("END:{name}")),
        }
    }

    /// Whether an event's lines have landed in the calendar itself, whose id its `UID` must not become.
    fn take_loose_event(&mut self) -> bool {
        let Some(calendar) = self.open.first_mut() else { return false };
        let mut recent = calendar.properties.split_off(self.settled);
        let is_loose = recent.iter().any(|it| it.name == "DTSTART");
        if is_loose {
            recent.retain(|it| !matches!(it.name.as_str(), "DTSTART" | "UID"));
        }
        calendar.properties.append(&mut recent);
        self.settled = calendar.properties.len();
        is_loose
    }

    fn close(&mut self) {
        let Some(ended) = self.open.pop() else { return };
        match self.open.last_mut() {
            Some(outer) => outer.children.push(ended),
            None => {
                self.calendars.push(ended);
                self.settled = 0;
            }
        }
    }

    /// Ends the parts that lack their `END`.
    fn close_down_to(&mut self, depth: usize) {
        while let Some(part) = self.open.get(depth..).and_then(<[_]>::last) {
            let reason = tr!("calendar.end_assumed", part = part.name);
            self.report.note(Effect::Assumed, Fault { line: part.line, reason });
            self.close();
        }
    }

    /// Ends a calendar that stops short. The entry that was cut may have lost its end or its repeats.
    fn break_off(&mut self) {
        let cut_short =
            |part: &Component| Fault { line: part.line, reason: tr!("calendar.never_ended", part = part.name) };
        if let Some(entry) = self.open.get_mut(1) {
            entry.fault = Some(cut_short(entry));
        }
        let is_inside_an_entry = self.open.len() > 1;
        if let Some(calendar) = self.open.first_mut().filter(|_| !self.is_implied || is_inside_an_entry) {
            self.report.note(Effect::Assumed, cut_short(calendar));
            calendar.fault = Some(cut_short(calendar));
        }
        while !self.open.is_empty() {
            self.close();
        }
    }

    fn finish(mut self) -> Vec<Component> {
        self.break_off();
        self.calendars
    }

    /// A line that is no property of any part.
    fn pass_over(&mut self, line: usize, content: &str) {
        let text = excerpt(content, 40);
        let is_inside = self.open.len() > 1;
        let Some(part) = self.open.last_mut() else {
            return self.report.note(Effect::Ignored, Fault { line, reason: tr!("calendar.outside", text = text) });
        };
        let first_word = content.trim_start().split(|c: char| !c.is_ascii_alphabetic() && c != '-').next();
        let reads_times = is_inside && matches!(part.name.as_str(), "VEVENT" | "STANDARD" | "DAYLIGHT");
        if reads_times && first_word.is_some_and(bears_on_time) {
            part.fault.get_or_insert(Fault { line, reason: tr!("calendar.bad_line", text = text) });
            return;
        }
        let is_like_a_rule =
            content.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || ",;=-".contains(c));
        match part.properties.last().filter(|last| is_like_a_rule && bears_on_time(&last.name)) {
            Some(last) => {
                let reason = tr!("calendar.lost_fold", text = text, name = last.name);
                self.report.note(Effect::Assumed, Fault { line, reason });
            }
            None => self.report.note(Effect::Ignored, Fault { line, reason: tr!("calendar.stray", text = text) }),
        }
    }
}
