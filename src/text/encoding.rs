//! Turns a file's bytes into text, however an editor saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The bytes outside ASCII that it takes to tell Big5, Shift JIS or Cyrillic from GBK.
const ENOUGH_TO_DETECT: usize = 24;

/// Text with plain line ends, or the reason why there is none. Broken characters are never guessed at, because the
/// guess would be written back.
pub fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let declared = Encoding::for_bom(&bytes).or_else(|| match bytes[..] {
        _ if has_stray_nuls(&bytes) => None,
        [1..=0x7f, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=0x7f, ..] => Some((UTF_16BE, 0)),
        // Text that starts in Chinese shows its width at the first line end.
        _ => bytes.chunks(2).take(2048).find_map(|unit| match unit {
            [b'\n', 0] => Some((UTF_16LE, 0)),
            [0, b'\n'] => Some((UTF_16BE, 0)),
            _ => None,
        }),
    });
    let text = match declared {
        Some((encoding, mark)) => convert(encoding, &bytes[mark..])?,
        None => {
            String::from_utf8(bytes).or_else(|error| convert(guess_encoding(error.as_bytes()), error.as_bytes()))?
        }
    };
    Ok(if text.contains('\r') { text.replace("\r\n", "\n") } else { text })
}

/// Whether this is UTF-8 with the odd NUL from a database. UTF-16 has many, or is no valid UTF-8.
pub fn has_stray_nuls(bytes: &[u8]) -> bool {
    let nuls = || bytes.iter().filter(|byte| **byte == 0).count();
    bytes.contains(&0) && nuls() * 20 < bytes.len() && std::str::from_utf8(bytes).is_ok()
}

fn convert(encoding: &'static Encoding, bytes: &[u8]) -> Result<String, String> {
    let (text, broken) = encoding.decode_without_bom_handling(bytes);
    if !broken {
        return Ok(text.into_owned());
    }
    let before = text.split('\u{fffd}').next().unwrap_or_default();
    let line = before.split('\n').count();
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    Err(tr!("error.broken_text", encoding = encoding.name(), line = line, column = column))
}

/// For bytes that are not valid UTF-8.
pub fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut whole = 0;
    let mut broken = 0;
    for chunk in bytes.utf8_chunks() {
        whole += chunk.valid().chars().filter(|character| character.len_utf8() > 2).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    // Chinese comes in runs of high bytes, and accented letters come alone.
    let high = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    let alone = bytes.split(u8::is_ascii).filter(|run| run.len() == 1).count();
    if whole >= broken {
        UTF_8
    } else if alone * 2 > high {
        WINDOWS_1252
    } else if high < ENOUGH_TO_DETECT {
        GB18030
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..bytes.len().min(1 << 18)], false);
        // Names are unusual text, so the detector is told to expect Chinese when most bytes pair up as GB 2312's do.
        let paired: usize = bytes.split(|byte| *byte < 0xa1).map(<[u8]>::len).filter(|run| run % 2 == 0).sum();
        let region = (paired * 4 >= high * 3).then_some(&b"cn"[..]);
        Some(detector.guess(region, Utf8Detection::Deny)).filter(|guess| *guess != GBK).unwrap_or(GB18030)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stray_nul_does_not_make_a_file_utf16() {
        let text = "name,note\n\0Alice,a line of the usual length";
        assert_eq!(decode(text.replace("note", "notes").into()).unwrap(), text.replace("note", "notes"));
        assert_eq!(decode(text.into()).unwrap(), text);
        assert_eq!(decode("名字\n".encode_utf16().flat_map(u16::to_le_bytes).collect()).unwrap(), "名字\n");
    }
}
