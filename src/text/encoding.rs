//! Turns a file's bytes into text, however an editor saved them.

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Text with plain line ends, or the reason why there is none. Broken characters are never guessed at, because the
/// guess would be written back.
pub fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let declared = Encoding::for_bom(&bytes).or(match bytes[..] {
        [1..=0x7f, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=0x7f, ..] => Some((UTF_16BE, 0)),
        _ => None,
    });
    let text = match declared {
        Some((encoding, mark)) => convert(encoding, &bytes[mark..])?,
        None => String::from_utf8(bytes).or_else(|error| convert(guess(error.as_bytes()), error.as_bytes()))?,
    };
    Ok(if text.contains('\r') { text.replace("\r\n", "\n") } else { text })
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
fn guess(bytes: &[u8]) -> &'static Encoding {
    let (mut whole, mut broken) = (0, 0);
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
    } else {
        GB18030
    }
}
