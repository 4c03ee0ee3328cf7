//! Turns bytes into text. Our own formats are UTF-8; what other programs export is in whatever `chardetng` finds.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs::UTF_8;

pub struct Decoded {
    pub text: String,
    pub encoding: &'static Encoding,
    /// Whether bytes that the encoding does not allow have become U+FFFD.
    is_damaged: bool,
}

/// Where a text first has bytes that its encoding does not allow.
#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
#[error("{}", tr!("error.broken_text", encoding = self.encoding.name(), line = self.line, column = self.column))]
pub struct Damage {
    encoding: &'static Encoding,
    pub line: usize,
    column: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("encoding.not_utf8", cause = self.0))]
pub struct NotUtf8(pub Damage);

/// Text in a format that we define: UTF-8, unless a byte-order mark says otherwise. It has plain line ends.
pub fn decode(bytes: &[u8]) -> Result<String, NotUtf8> {
    let text = decode_export(bytes, Some(UTF_8)).whole().map_err(NotUtf8)?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n") } else { text })
}

/// The same, without a copy of text that needs no change.
pub fn decode_owned(bytes: Vec<u8>) -> Result<String, NotUtf8> {
    if Encoding::for_bom(&bytes).is_some() || memchr::memchr(b'\r', &bytes).is_some() {
        return decode(&bytes);
    }
    String::from_utf8(bytes).or_else(|error| decode(error.as_bytes()))
}

/// What another program wrote. A byte-order mark outranks the encoding that the user has `named`.
pub fn decode_export(bytes: &[u8], named: Option<&'static Encoding>) -> Decoded {
    let (text, encoding, is_damaged) = named.unwrap_or_else(|| detect(bytes)).decode(bytes);
    Decoded { text: text.into_owned(), encoding, is_damaged }
}

pub fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// Whether a file's lines can be told apart before it is decoded, which those of UTF-16 cannot.
pub fn has_ascii_lines(bytes: &[u8], named: Option<&'static Encoding>) -> bool {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    marked.or(named).is_none_or(Encoding::is_ascii_compatible)
}

/// The name of an encoding that an import must mention.
pub fn unusual_encoding(encoding: &'static Encoding) -> Option<&'static str> {
    (encoding != UTF_8).then(|| encoding.name())
}

impl Decoded {
    pub fn damage(&self) -> Option<Damage> {
        if !self.is_damaged {
            return None;
        }
        let before = self.text.split('\u{fffd}').next()?;
        let line = before.split('\n').count();
        let column = before.rsplit('\n').next()?.chars().count() + 1;
        Some(Damage { encoding: self.encoding, line, column })
    }

    pub fn whole(self) -> Result<String, Damage> {
        match self.damage() {
            Some(damage) => Err(damage),
            None => Ok(self.text),
        }
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, UTF_16LE};

    use super::*;

    #[test]
    fn our_own_formats_are_utf8_or_carry_a_mark() {
        let text = "name,note\n\0Alice,a line of the usual length";
        assert_eq!(decode(text.as_bytes()).unwrap(), text);
        let wide: Vec<_> = "\u{feff}名字\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode(&wide).unwrap(), "名字\n");
        let refusal = decode(&GBK.encode("a\nb名字").0).unwrap_err().to_string();
        assert_eq!(refusal, "broken UTF-8 text at line 2 column 2; save it as UTF-8");
    }

    #[test]
    fn a_mark_outranks_a_named_encoding_which_outranks_detection() {
        let wide: Vec<_> = "名字\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode_export(&wide, Some(UTF_16LE)).whole().unwrap(), "名字\n");
        let marked = decode_export("\u{feff}名字".as_bytes(), Some(GBK));
        assert_eq!((marked.text.as_str(), unusual_encoding(marked.encoding)), ("名字", None));
    }

    #[test]
    fn a_replacement_character_that_was_written_on_purpose_is_no_damage() {
        assert_eq!(decode_export("a\u{fffd}".as_bytes(), None).damage(), None);
        assert_eq!(
            decode_export(b"a\n\xff", Some(UTF_8)).damage(),
            Some(Damage { encoding: UTF_8, line: 2, column: 1 })
        );
    }
}
