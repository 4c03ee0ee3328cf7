//! The encoding of values in vCard 2.1 and vCalendar 1.0.

/// An `=` that starts no byte stays as it is.
pub fn decode(value: &[u8]) -> Vec<u8> {
    let mut pieces = value.strip_suffix(b"=").unwrap_or(value).split(|byte| *byte == b'=');
    let mut content = pieces.next().unwrap_or_default().to_vec();
    for piece in pieces {
        let byte = piece.get(..2).and_then(|hex| u8::from_str_radix(std::str::from_utf8(hex).ok()?, 16).ok());
        content.push(byte.unwrap_or(b'='));
        content.extend(&piece[if byte.is_some() { 2 } else { 0 }..]);
    }
    content
}
