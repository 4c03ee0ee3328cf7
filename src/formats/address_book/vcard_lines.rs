//! A vCard file's lines, unfolded and with their numbers. This works on bytes, because phones fold in the middle of a
//! character and vCard 2.1 lets each property have a character set of its own.
//!
//! `calcard` cannot do this part: it takes only text, gives no line numbers, and either drops a line that it cannot
//! read or gives up the card.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use encoding_rs::Encoding;

use crate::formats::quoted_printable;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const BEGIN: &[u8] = b"BEGIN:VCARD";
const END: &[u8] = b"END:VCARD";
/// A program that folds by length leaves no shorter line.
const SHORTEST_FOLDED: usize = 60;
/// In any case these start a property, where `Office:` or `https:` at the start of a line is only text.
const NAMES: &str = "BEGIN END VERSION FN N NICKNAME TEL EMAIL NOTE ORG CATEGORIES ADR LABEL BDAY ANNIVERSARY PHOTO LOGO \
                     SOUND URL TITLE ROLE UID REV PRODID KIND MEMBER AGENT IMPP GENDER GEO TZ KEY LANG RELATED SOURCE";

pub struct Property {
    pub line: usize,
    /// In upper case, without its group. Empty for a line that is no property, which is all in `value`.
    pub name: String,
    /// In upper case.
    parameters: String,
    value: Vec<u8>,
}

fn starts_with(line: &[u8], start: &[u8]) -> bool {
    line.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
}

fn is_begin(line: &[u8]) -> bool {
    starts_with(line.trim_ascii(), b"BEGIN") && Property::split(0, line).is("BEGIN", "VCARD")
}

pub fn starts_with_a_card(bytes: &[u8]) -> bool {
    lines(bytes).find(|(line, _)| !line.trim_ascii().is_empty()).is_some_and(|(line, _)| is_begin(line))
}

pub fn holds_a_card(bytes: &[u8]) -> bool {
    lines(bytes).any(|(line, _)| is_begin(line))
}

/// With any mixture of line ends. Files joined end to end have a byte-order mark on any line.
fn plain_lines(bytes: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    let ended = bytes.split(|byte| *byte == b'\n').flat_map(|line| {
        let end = line.iter().rposition(|byte| *byte != b'\r').map_or(0, |last| last + 1);
        line[..end].split(|byte| *byte == b'\r')
    });
    ended.map(|line| line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line)).zip(1..)
}

/// Parts the cards of files that were joined without a line end, and takes away the indentation of a pasted card.
fn lines(bytes: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    let mut lines = plain_lines(bytes).peekable();
    let mut rest = None;
    let mut indentation: &[u8] = &[];
    std::iter::from_fn(move || {
        let is_after_end = rest.is_some();
        let (line, number) = rest.take().or_else(|| lines.next())?;
        let has_version_next = lines.peek().is_some_and(|(next, _)| starts_with(next.trim_ascii(), b"VERSION:"));
        let is_indented = matches!(line, [b' ' | b'\t', ..]);
        if is_begin(line) && (has_version_next || !is_indented || number == 1) {
            let next = lines.peek().map_or(line, |(next, _)| next);
            indentation = &next[..next.iter().position(|byte| !matches!(byte, b' ' | b'\t')).unwrap_or(0)];
        }
        let line = line.strip_prefix(indentation).unwrap_or(line);
        let last = line.trim_ascii_end().len().saturating_sub(BEGIN.len());
        let is_joined = starts_with(&line[last..], BEGIN) && (has_version_next || is_after_end);
        let cut = if starts_with(line, END) {
            END.len()
        } else if is_joined {
            last
        } else {
            0
        };
        let (first, after) = line.split_at(cut);
        let after = after.strip_prefix(BYTE_ORDER_MARK).unwrap_or(after).trim_ascii();
        if first.is_empty() || after.is_empty() {
            return Some((line, number));
        }
        rest = Some((after, number));
        Some((first, number))
    })
}

/// Every line that is not blank, with those that continue it.
pub fn properties(bytes: &[u8]) -> impl Iterator<Item = Property> {
    let mut lines = lines(bytes).peekable();
    let is_folded = |line: &[u8]| {
        matches!(line, [b' ' | b'\t', ..]) && !is_begin(line) && !line.trim_ascii().eq_ignore_ascii_case(END)
    };
    let mut is_version_2 = false;
    let mut is_in_note = false;
    std::iter::from_fn(move || {
        let (first, line) = lines.find(|(line, _)| !line.trim_ascii().is_empty())?;
        let mut whole = first.to_vec();
        let mut has_value = first.contains(&b':');
        while !has_value && let Some((more, _)) = lines.next_if(|(next, _)| is_folded(next)) {
            has_value = more.contains(&b':');
            whole.extend(&more[1..]);
        }
        let mut property = Property::split(line, &whole);
        // Among properties in capitals, `Tel: 555 0199` is the next line of a note.
        if is_in_note && !is_in_capitals(first) && property.parameters.is_empty() && !property.is_edge() {
            property = Property::stray(line, &whole);
        }
        is_in_note = first.starts_with(b"NOTE") || is_in_note && property.name.is_empty();
        if property.name == "VERSION" {
            is_version_2 = property.is("VERSION", "2.1");
        }
        let is_short = first.len() < SHORTEST_FOLDED;
        let is_quoted_printable = property.is_quoted_printable();
        let is_edge = property.is_edge();
        loop {
            // A file whose line ends were converted twice has an empty line after each.
            while lines.next_if(|(next, _)| next.is_empty()).is_some() {}
            let is_soft_break = is_quoted_printable && property.value.ends_with(b"=");
            let is_indented_property =
                |next: &[u8]| is_short && is_in_capitals(next) && is_standard(&Property::split(0, next).name);
            let continues = |next: &[u8]| {
                (is_folded(next) && !is_edge && !is_indented_property(next))
                    || (is_soft_break && !property.ends_before(next))
            };
            match lines.next_if(|(next, _)| continues(next)) {
                Some((more, _)) if is_soft_break => {
                    property.value.pop();
                    property.value.extend(more);
                }
                // Version 2.1 folds at a space and keeps it, though some programs cut long lines as version 3 does.
                Some((more, _)) if is_version_2 && is_short && !is_quoted_printable => property.value.extend(more),
                Some((more, _)) => property.value.extend(&more[1..]),
                None => return Some(property),
            }
        }
    })
}

/// The whole file as it would be with no folds, and with no quoted-printable in the file's own encoding.
pub fn unfolded(bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    for property in properties(bytes).filter(|property| !property.is_picture()) {
        file.extend(property.name.bytes().chain([b':']));
        if !(property.is_encoded() && property.declared_encoding().is_some()) {
            file.extend(property.content());
        }
        file.push(b'\n');
    }
    file
}

impl Property {
    fn split(line: usize, whole: &[u8]) -> Self {
        let mut quoted = false;
        let outside_quotes = whole.iter().position(|byte| {
            quoted ^= *byte == b'"';
            *byte == b':' && !quoted
        });
        let colon = outside_quotes.or_else(|| whole.iter().position(|byte| *byte == b':'));
        let head = String::from_utf8_lossy(&whole[..colon.unwrap_or(0)]);
        let (written, parameters) = head.split_once(';').unwrap_or((&head, ""));
        let written = written.rsplit('.').next().unwrap_or_default().trim();
        let name = written.to_ascii_uppercase();
        let is_capitals = name.starts_with(|it: char| it.is_ascii_alphabetic())
            && written.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || matches!(it, '-' | '_'));
        let is_name = is_capitals || name.starts_with("X-") || is_standard(&name);
        match colon.filter(|_| is_name) {
            Some(colon) => {
                Self { line, name, parameters: parameters.to_ascii_uppercase(), value: whole[colon + 1..].to_vec() }
            }
            None => Self::stray(line, whole),
        }
    }

    fn stray(line: usize, whole: &[u8]) -> Self {
        Self { line, name: String::new(), parameters: String::new(), value: whole.to_vec() }
    }

    pub fn is(&self, name: &str, value: &str) -> bool {
        self.name == name && self.value.trim_ascii().eq_ignore_ascii_case(value.as_bytes())
    }

    pub fn is_edge(&self) -> bool {
        self.is("BEGIN", "VCARD") || self.is("END", "VCARD")
    }

    pub fn is_empty(&self) -> bool {
        self.value.iter().all(|byte| byte.is_ascii_whitespace() || *byte == b';')
    }

    pub fn is_picture(&self) -> bool {
        matches!(self.name.as_str(), "PHOTO" | "LOGO" | "SOUND" | "KEY")
            || self.name.starts_with("X-") && self.is_base64()
    }

    /// One of several that say the same in different languages.
    pub fn is_alternative(&self) -> bool {
        self.parameters.contains("ALTID=") || self.parameters.contains("LANGUAGE=")
    }

    /// Android ends a value with a soft break, though the `next` line starts another property.
    fn ends_before(&self, next: &[u8]) -> bool {
        let next = Self::split(0, next);
        let is_property = is_standard(&next.name) || next.name.starts_with("X-");
        // Outlook breaks after each line of a note, and the next may well start with "Tel:".
        let is_within_text = self.value.ends_with(b"=0D=0A=") && next.parameters.is_empty();
        next.is_edge() || (is_property && !is_within_text)
    }

    pub fn is_quoted_printable(&self) -> bool {
        self.parameters.contains("QUOTED-PRINTABLE")
    }

    fn is_base64(&self) -> bool {
        self.parameters.split(';').any(|it| matches!(it.trim(), "ENCODING=B" | "ENCODING=BASE64" | "BASE64"))
    }

    /// Whether the value is written in ASCII, whatever it holds.
    pub fn is_encoded(&self) -> bool {
        self.is_quoted_printable() || self.is_base64()
    }

    pub fn declared_encoding(&self) -> Option<&'static Encoding> {
        let label = self.parameters.split(';').find_map(|parameter| parameter.trim().strip_prefix("CHARSET="))?;
        Encoding::for_label_no_replacement(label.trim_matches('"').as_bytes())
    }

    pub fn content(&self) -> Vec<u8> {
        if self.is_base64() {
            let digits: Vec<_> = self.value.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
            return STANDARD.decode(digits).unwrap_or_else(|_| self.value.clone());
        }
        if self.is_quoted_printable() { quoted_printable::decode(&self.value) } else { self.value.clone() }
    }

    /// The line without its parameters, to quote it.
    pub fn whole(&self, encoding: &'static Encoding) -> String {
        let value = encoding.decode_without_bom_handling(&self.value).0;
        if self.name.is_empty() { value.into_owned() } else { format!("{}:{value}", self.name) }
    }
}

/// Whether the name that starts the line is, after any group such as `item1.`.
fn is_in_capitals(line: &[u8]) -> bool {
    let head = line.split(|byte| matches!(byte, b':' | b';')).next().unwrap_or_default();
    let name = head.rsplit(|byte| *byte == b'.').next().unwrap_or_default();
    name.starts_with(b"X-") || !name.iter().any(u8::is_ascii_lowercase)
}

fn is_standard(name: &str) -> bool {
    NAMES.split(' ').any(|it| it == name)
}
