//! What the properties of one card say about a person, or about a group.

use calcard::vcard::VCardValue;
use calcard::{Entry, Parser};
use encoding_rs::{Encoding, UTF_8};

use super::Reason;
use super::card::{Draft, Field, MAX_VALUES, holds};
use super::report::{Report, Source, WarningKind};
use super::vcard_lines::Property;
use crate::text;

pub const OPEN_ID: &str = "X-OCEANBUS-OPENID";
const ANDROID_NICKNAME: &str = "vnd.android.cursor.item/nickname;";
/// These describe the card or another of its properties, and say nothing about the person.
const BOOKKEEPING: &str = "VERSION PRODID REV CLASS PROFILE SOURCE MAILER CREATED CLIENTPIDMAP SORT-STRING X-ABLABEL \
                           X-ABADR X-ABSHOWAS X-IMAGEHASH X-IMAGETYPE X-MOZILLA-HTML X-EVOLUTION-FILE-AS \
                           X-MS-OL-DESIGN X-MS-OL-DEFAULT-POSTAL-ADDRESS";

/// Where one of a property's components goes.
#[derive(Clone, Copy)]
enum Part {
    To(Field),
    LeftOut(&'static str),
}

/// The last takes any components that follow.
fn parts_of(property: &str) -> Option<&'static [Part]> {
    use Part::{LeftOut, To};
    Some(match property {
        "FN" => &[To(Field::Name)],
        "N" => &[To(Field::Family), To(Field::Given), To(Field::Middle), LeftOut("HONORIFIC")],
        "ORG" => &[To(Field::Company), LeftOut("DEPARTMENT")],
        "NICKNAME" | "X-NICKNAME" => &[To(Field::Alias)],
        "CATEGORIES" => &[To(Field::Tag)],
        "TEL" => &[To(Field::Phone)],
        "EMAIL" => &[To(Field::Email)],
        "NOTE" => &[To(Field::Note)],
        OPEN_ID => &[To(Field::Address)],
        _ => return None,
    })
}

#[derive(Clone, Copy)]
pub struct Encodings {
    pub named: Option<&'static Encoding>,
    pub file: &'static Encoding,
}

impl Encodings {
    fn of(self, property: &Property) -> &'static Encoding {
        // An editor that saves the file again changes its bytes and leaves the labels.
        let is_label_stale = self.file == UTF_8 && !property.is_encoded();
        let declared = property.declared_encoding().filter(|_| !is_label_stale);
        self.named.or(declared).unwrap_or(self.file)
    }
}

/// A card as far as it has been read.
#[derive(Default)]
pub struct Person {
    pub line: usize,
    pub draft: Draft,
    /// What a group may call it.
    pub ids: Vec<String>,
    /// The ids or emails of its members, if it is a group.
    pub members: Option<Vec<String>>,
    has_version: bool,
    has_name_parts: bool,
    has_broken_value: bool,
    /// The name and line of the latest property, which a stray line may continue.
    latest: (String, usize),
    is_in_picture: bool,
    /// The stray lines after `FN`, and the line of that.
    after_name: Vec<(usize, String, usize)>,
    honorifics: Vec<(usize, String)>,
}

impl Person {
    pub fn new(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    pub fn is_past_its_version(&self) -> bool {
        self.has_version && self.draft.name().is_some()
    }

    pub fn read(&mut self, property: &Property, encodings: Encodings, report: &mut Report) {
        let Property { line, name, .. } = property;
        if name.is_empty() {
            return self.read_stray_line(property, encodings, report);
        }
        self.latest = (name.clone(), *line);
        self.is_in_picture = property.is_picture();
        self.has_version |= name == "VERSION";
        let plain = || property.content().escape_ascii().to_string();
        match name.as_str() {
            _ if property.is_empty() => {}
            "UID" | "X-ABUID" => self.ids.push(plain()),
            "MEMBER" | "X-ADDRESSBOOKSERVER-MEMBER" => self.members.get_or_insert_default().push(plain()),
            "KIND" | "X-ADDRESSBOOKSERVER-KIND" | "X-EVOLUTION-LIST" => {
                if property.is(name, "group") || property.is("X-EVOLUTION-LIST", "true") {
                    self.members.get_or_insert_default();
                }
            }
            "X-ANDROID-CUSTOM" if property.content().starts_with(ANDROID_NICKNAME.as_bytes()) => {
                let text = self.text(property, Field::Alias, encodings, report).unwrap_or_default();
                self.draft.add(Field::Alias, components("ORG", &text).get(1).map_or("", |(_, nickname)| nickname));
            }
            _ if BOOKKEEPING.split(' ').any(|it| it == name) => {}
            _ => match parts_of(name) {
                Some(parts) => self.read_value(property, parts, encodings, report),
                None => report.leave_out(*line, &Source::Property(name.clone())),
            },
        }
    }

    fn read_value(&mut self, property: &Property, parts: &[Part], encodings: Encodings, report: &mut Report) {
        let Some(&Part::To(first_field)) = parts.first() else { return };
        let Some(text) = self.text(property, first_field, encodings, report) else { return };
        let values = components(&property.name, &text);
        let is_second_name = match property.name.as_str() {
            "FN" => self.draft.first(Field::Name).is_some(),
            "N" => std::mem::replace(&mut self.has_name_parts, true),
            _ => false,
        };
        let mut second_name = Draft::default();
        let draft = if is_second_name { &mut second_name } else { &mut self.draft };
        for (index, value) in &values {
            match parts.get(*index).or(parts.last()) {
                Some(Part::To(field)) => draft.add(*field, without_scheme(*field, value)),
                Some(Part::LeftOut(_)) if value.trim().is_empty() => {}
                Some(Part::LeftOut("HONORIFIC")) => self.honorifics.push((property.line, value.clone())),
                Some(Part::LeftOut(what)) => report.leave_out(property.line, &Source::Property((*what).to_owned())),
                None => {}
            }
        }
        if let Some(name) = second_name.name().filter(|name| Some(name) != self.draft.name().as_ref()) {
            self.draft.add(Field::Alias, &name);
            if !property.is_alternative() {
                report.warn(property.line, WarningKind::SecondName(name));
            }
        }
    }

    /// The value as vCard 3 would write it, unless it is broken.
    fn text(&mut self, property: &Property, field: Field, encodings: Encodings, report: &mut Report) -> Option<String> {
        let encoding = encodings.of(property);
        let content = property.content();
        let (text, is_damaged) = encoding.decode_without_bom_handling(&content);
        if !text.is_ascii() {
            report.encoding = report.encoding.or(text::unusual_encoding(encoding));
        }
        if is_damaged && !field.is_prose() {
            self.has_broken_value = true;
            report.warn(property.line, WarningKind::BrokenValue);
            return None;
        }
        if is_damaged {
            report.mended_line.get_or_insert(property.line);
        }
        let text = if property.is_encoded() {
            // Here a backslash is itself, unless a separator follows.
            text.replace('\\', r"\\").replace(r"\\;", r"\;").replace(r"\\,", r"\,")
        } else {
            escape_stray_backslashes(&text)
        };
        Some(text.replace("\r\n", "\n").replace(['\r', '\n'], r"\n"))
    }

    /// Some programs write a value's line breaks as they are.
    fn read_stray_line(&mut self, stray: &Property, encodings: Encodings, report: &mut Report) {
        let text = stray.whole(encodings.file);
        let (name, line) = self.latest.clone();
        let is_base64 = |it: char| it.is_ascii_alphanumeric() || matches!(it, '+' | '/' | '=');
        match name.as_str() {
            _ if self.is_in_picture && text.trim().chars().all(is_base64) => {}
            "NOTE" => {
                let text = self.text(stray, Field::Note, encodings, report).unwrap_or_default();
                for (_, more) in components("NOTE", &text) {
                    self.draft.extend(Field::Note, &more);
                }
                report.warn(stray.line, WarningKind::Continues(line));
            }
            "FN" if self.after_name.len() < MAX_VALUES => self.after_name.push((stray.line, text, line)),
            _ => report.warn(stray.line, WarningKind::Unreadable(text)),
        }
    }

    /// Settles what needs the whole card.
    pub fn finish(&mut self, report: &mut Report) {
        for (line, text, name_line) in std::mem::take(&mut self.after_name) {
            // Only the name's parts can show that the line is more of the name.
            if self.draft.joined_name().is_some_and(|full| holds(&full, &text)) {
                self.draft.extend(Field::Name, &text);
                report.warn(line, WarningKind::Continues(name_line));
            } else {
                report.warn(line, WarningKind::Unreadable(text));
            }
        }
        let name = self.draft.name();
        for (line, honorific) in &self.honorifics {
            if !name.as_ref().is_some_and(|name| holds(name, honorific)) {
                report.leave_out(*line, &Source::Property("HONORIFIC".to_owned()));
            }
        }
        if self.has_broken_value && name.is_none() {
            self.draft.refuse(Reason::BrokenText);
        }
        if let Some(members) = &mut self.members {
            members.extend(self.draft.all(Field::Email));
        }
    }
}

fn without_scheme(field: Field, value: &str) -> &str {
    let scheme = match field {
        Field::Phone => "tel:",
        Field::Email => "mailto:",
        _ => return value,
    };
    value
        .split_at_checked(scheme.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(scheme))
        .map_or(value, |it| it.1)
}

/// The values without their escapes, each with the number of its component.
fn components(name: &str, text: &str) -> Vec<(usize, String)> {
    // A property at a time, so that one stray backslash cannot run on into the next.
    let card = format!("BEGIN:VCARD\r\n{name}:{text} \r\nEND:VCARD\r\n");
    let Entry::VCard(card) = Parser::new(&card).entry() else { return vec![(0, text.to_owned())] };
    let mut values = Vec::new();
    for (index, value) in card.entries.iter().take(1).flat_map(|entry| &entry.values).enumerate() {
        match value {
            VCardValue::Component(parts) => values.extend(parts.iter().map(|part| (index, part.clone()))),
            value => values.push((index, value.as_text().unwrap_or_default().to_owned())),
        }
    }
    values
}

/// A backslash that escapes nothing, as in `C:\dir`, is itself.
fn escape_stray_backslashes(text: &str) -> String {
    let mut escaped = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        escaped.push(character);
        if character == '\\' {
            escaped.push(characters.next_if(|next| r#"\,;:"nN"#.contains(*next)).unwrap_or('\\'));
        }
    }
    escaped
}
