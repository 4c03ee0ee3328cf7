//! JSON as JavaScript writes it.

use serde::de::DeserializeOwned;
use serde_json::Value;

/// Deeper JSON is not interpreted, which leaves room to wrap a peer's value in our own output.
pub const MAX_DEPTH: usize = 64;

pub fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// A string or a number as text, unless it is blank.
pub fn words(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// Parses JSON that may hold half a surrogate pair, as a JavaScript peer sends after cutting an emoji in two.
/// Refusing it would refuse the whole page of mail around it, so the half becomes U+FFFD.
pub fn parse<T: DeserializeOwned>(json: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(json).or_else(|_| serde_json::from_slice(&mend(json)))
}

fn mend(json: &[u8]) -> Vec<u8> {
    let mut bytes = String::from_utf8_lossy(json).into_owned().into_bytes();
    let mut at = 0;
    while at < bytes.len() {
        at += match (bytes[at], escaped_unit(&bytes, at)) {
            (_, Some(0xD800..=0xDBFF)) if matches!(escaped_unit(&bytes, at + 6), Some(0xDC00..=0xDFFF)) => 12,
            (_, Some(0xD800..=0xDFFF)) => {
                bytes[at..at + 6].copy_from_slice(br"\ufffd");
                6
            }
            (b'\\', _) => 2,
            _ => 1,
        };
    }
    bytes
}

fn escaped_unit(bytes: &[u8], at: usize) -> Option<u16> {
    let digits = bytes.get(at..at + 6)?.strip_prefix(br"\u")?;
    u16::from_str_radix(std::str::from_utf8(digits).ok()?, 16).ok()
}

/// Calls `visit` on the value, and then on all that is in it.
pub fn visit_all(value: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    visit(value);
    let inner: Vec<_> = match value {
        Value::Object(fields) => fields.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    for value in inner {
        visit_all(value, visit);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn half_an_emoji_does_not_spoil_the_rest() {
        let parsed: Vec<String> = super::parse(br#"["a\ud83d", "\ud83d\ude00", "\\ud83d", "\ude00b"]"#).unwrap();
        assert_eq!(parsed, ["a\u{fffd}", "😀", r"\ud83d", "\u{fffd}b"]);
    }
}
