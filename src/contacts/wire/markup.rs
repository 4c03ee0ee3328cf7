//! Undoing what messengers, mail programs and web pages do to text.

use unicode_normalization::UnicodeNormalization;

const LINE_TAGS: [&str; 6] = ["br", "p", "div", "blockquote", "pre", "li"];
const INLINE_TAGS: [&str; 7] = ["wbr", "span", "b", "i", "em", "strong", "code"];
const LONGEST_TAG: usize = 200;
const LONGEST_ENTITY: usize = 10;

/// The text without HTML, escapes, invisible characters and full-width forms.
pub fn remove(pasted: &str) -> String {
    let invisible = |c: &char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    let text: String = pasted.nfkc().filter(|c| !invisible(c)).collect();
    // Forwarding escapes what was already escaped.
    unescape(&unescape(&text))
}

fn unescape(mut text: &str) -> String {
    let mut plain = String::new();
    let mut characters = text.chars();
    while let Some(first) = characters.next() {
        let after = characters.as_str();
        let escape = match first {
            '&' => entity(after),
            '<' => tag(after),
            '%' => percent(after),
            '\\' => Some(after.strip_prefix(['n', 'r']).map_or((None, after), |rest| (Some('\n'), rest))),
            _ => None,
        };
        let meant;
        (meant, text) = escape.unwrap_or((Some(first), after));
        plain.extend(meant);
        characters = text.chars();
    }
    plain
}

/// What an escape stands for, and the text after it.
type Escape<'a> = Option<(Option<char>, &'a str)>;

fn until(text: &str, end: u8, longest: usize) -> Option<(&str, &str)> {
    let (inside, rest) = text.split_at_checked(text.bytes().take(longest).position(|byte| byte == end)?)?;
    Some((inside, rest.get(1..)?))
}

fn entity(text: &str) -> Escape<'_> {
    let (name, rest) = until(text, b';', LONGEST_ENTITY)?;
    let meant = match (name, name.strip_prefix('#')) {
        (_, Some(number)) => char::from_u32(match number.strip_prefix(['x', 'X']) {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => number.parse().ok()?,
        }),
        ("amp", _) => Some('&'),
        ("lt", _) => Some('<'),
        ("gt", _) => Some('>'),
        ("quot" | "apos", _) => Some('"'),
        ("nbsp", _) => Some(' '),
        _ if name.chars().all(|c| c.is_ascii_alphabetic()) => None,
        _ => return None,
    };
    Some((meant, rest))
}

fn tag(text: &str) -> Escape<'_> {
    let (inside, rest) = until(text, b'>', LONGEST_TAG)?;
    let name = inside.trim_start_matches('/').split([' ', '/']).next()?.to_ascii_lowercase();
    let ends_line = LINE_TAGS.contains(&name.as_str());
    (ends_line || INLINE_TAGS.contains(&name.as_str())).then_some((ends_line.then_some('\n'), rest))
}

fn percent(text: &str) -> Escape<'_> {
    let (hex, rest) = text.split_at_checked(2)?;
    Some((Some(u8::from_str_radix(hex, 16).ok()?.into()), rest))
}
