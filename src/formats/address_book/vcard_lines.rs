//! A vCard file's lines, unfolded and decoded. This works on bytes, because phones fold in the middle of a character
//! and vCard 2.1 lets each property have a character set of its own.

use encoding_rs::{Encoding, UTF_8};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub struct Property {
    pub line: usize,
    /// In upper case, without its group.
    pub name: String,
    /// In upper case.
    parameters: String,
    value: Vec<u8>,
}

pub fn holds_a_card(bytes: &[u8]) -> bool {
    lines(bytes).take(30).any(|line| line.trim_ascii().eq_ignore_ascii_case(b"BEGIN:VCARD"))
}

/// Files joined end to end have a byte-order mark on any line.
fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let ending = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    bytes.split(move |byte| *byte == ending).map(|line| {
        let end = line.iter().rposition(|byte| *byte != b'\r').map_or(0, |last| last + 1);
        line[..end].strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line[..end])
    })
}

pub fn properties(bytes: &[u8]) -> impl Iterator<Item = Property> {
    let mut lines = lines(bytes).zip(1..).peekable();
    let is_edge =
        |line: &[u8]| [&b"END:VCARD"[..], b"BEGIN:VCARD"].iter().any(|it| line.trim_ascii().eq_ignore_ascii_case(it));
    let is_folded = move |line: &[u8]| matches!(line, [b' ' | b'\t', ..]) && !is_edge(line);
    std::iter::from_fn(move || {
        let (first, line) = lines.next()?;
        let mut whole = first.to_vec();
        let mut has_value = first.contains(&b':');
        while !has_value && let Some((more, _)) = lines.next_if(|(next, _)| is_folded(next)) {
            has_value = more.contains(&b':');
            whole.extend(&more[1..]);
        }
        let mut property = Property::split(line, &whole);
        let is_quoted_printable = property.is_quoted_printable();
        loop {
            let is_soft_break = is_quoted_printable && property.value.ends_with(b"=");
            match lines.next_if(|(next, _)| is_folded(next) || (is_soft_break && !is_edge(next))) {
                Some((more, _)) if is_soft_break => {
                    property.value.pop();
                    property.value.extend(more);
                }
                Some((more, _)) => property.value.extend(&more[1..]),
                None => return Some(property),
            }
        }
    })
}

/// The unfolded values, one on each line, of the `wanted` properties that are in the file's own encoding.
pub fn values(bytes: &[u8], wanted: impl Fn(&str) -> bool) -> Vec<u8> {
    let mut values = Vec::new();
    for property in properties(bytes).filter(|property| wanted(&property.name)) {
        if !(property.is_quoted_printable() && property.declared_encoding().is_some()) {
            values.extend(property.content());
            values.push(b'\n');
        }
    }
    values
}

impl Property {
    fn split(line: usize, whole: &[u8]) -> Self {
        let mut quoted = false;
        let colon = whole.iter().position(|byte| {
            quoted ^= *byte == b'"';
            *byte == b':' && !quoted
        });
        let (head, value) = colon.map_or((&[][..], &[][..]), |colon| (&whole[..colon], &whole[colon + 1..]));
        let head = String::from_utf8_lossy(head).to_ascii_uppercase();
        let (name, parameters) = head.split_once(';').unwrap_or((&head, ""));
        let name = name.rsplit('.').next().unwrap_or_default().trim().to_owned();
        Self { line, name, parameters: parameters.to_owned(), value: value.to_vec() }
    }

    pub fn is(&self, name: &str, value: &str) -> bool {
        self.name == name && self.value.trim_ascii().eq_ignore_ascii_case(value.as_bytes())
    }

    fn is_quoted_printable(&self) -> bool {
        self.parameters.contains("QUOTED-PRINTABLE")
    }

    fn declared_encoding(&self) -> Option<&'static Encoding> {
        let label = self.parameters.split(';').find_map(|parameter| parameter.trim().strip_prefix("CHARSET="))?;
        Encoding::for_label(label.trim_matches('"').as_bytes())
    }

    fn content(&self) -> Vec<u8> {
        if !self.is_quoted_printable() {
            return self.value.clone();
        }
        let mut pieces = self.value.strip_suffix(b"=").unwrap_or(&self.value).split(|byte| *byte == b'=');
        let mut content = pieces.next().unwrap_or_default().to_vec();
        for piece in pieces {
            let byte = piece.get(..2).and_then(|hex| u8::from_str_radix(std::str::from_utf8(hex).ok()?, 16).ok());
            content.push(byte.unwrap_or(b'='));
            content.extend(&piece[if byte.is_some() { 2 } else { 0 }..]);
        }
        content
    }

    /// Its `CHARSET`, or else the `usual` one of the file.
    pub fn encoding(&self, usual: &'static Encoding) -> &'static Encoding {
        // An editor that saves the file again changes the bytes and leaves the label.
        let was_saved_again = usual == UTF_8 && !self.is_quoted_printable();
        if was_saved_again { usual } else { self.declared_encoding().unwrap_or(usual) }
    }

    /// Phones cut these off in mid-character, and a visible `\u{fffd}` there is better than losing the person.
    pub fn is_prose(&self) -> bool {
        matches!(self.name.as_str(), "NOTE" | "ORG")
    }

    /// The value as vCard 3 would write it, and whether it had broken characters.
    pub fn text(&self, encoding: &'static Encoding) -> (String, bool) {
        let content = self.content();
        let (text, is_damaged) = encoding.decode_without_bom_handling(&content);
        let text = if self.is_quoted_printable() {
            // Here a backslash is itself, unless a separator follows.
            text.replace('\\', r"\\").replace(r"\\;", r"\;").replace(r"\\,", r"\,")
        } else {
            escape_stray_backslashes(&text)
        };
        (text.replace("\r\n", "\n").replace(['\r', '\n'], r"\n"), is_damaged)
    }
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
