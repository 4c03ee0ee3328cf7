//! Finding where each key, paste and reply ends in the bytes from a Unix terminal.
//!
//! crossterm's reader gives up in the middle of a sequence that it does not know, so the rest is typed, and waits for
//! ever for the end of others, so what follows is eaten. It cannot be given bytes that we have looked at first.
//! Here a sequence is cut out by its grammar alone, and only then asked what it means.

mod sequences;
#[cfg(test)]
mod tests;

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};

use super::Reply;
use crate::tui::field::LONGEST_DRAFT;

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// More characters than any field takes, however they are encoded. The rest of a longer paste is not kept.
const KEPT_OF_A_PASTE: usize = 4 * (LONGEST_DRAFT + 1);

/// Esc, and Alt with `[` or `O`, are also how sequences start. Nobody presses a second key this soon.
const KEY_OR_START: Duration = Duration::from_millis(50);
/// What is certainly part of a sequence waits this long for the rest, which a slow link may have held up.
const REST_OF_A_SEQUENCE: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Decoder {
    /// The start of something that has not ended yet.
    pending: Vec<u8>,
    /// The paste that is under way.
    pasted: Option<Vec<u8>>,
    replies: Vec<Reply>,
}

/// A whole key or sequence: its length in bytes, and what it means, if anything.
struct Token {
    length: usize,
    event: Option<Event>,
}

impl Token {
    fn dropped(length: usize) -> Self {
        Self { length, event: None }
    }

    fn esc() -> Self {
        Self { length: 1, event: Some(Event::Key(KeyCode::Esc.into())) }
    }

    /// The same key with an escape before it, which is how terminals say Alt.
    fn with_alt(mut self) -> Self {
        if let Some(Event::Key(key)) = &mut self.event {
            key.modifiers |= KeyModifiers::ALT;
        }
        Self { length: self.length + 1, ..self }
    }
}

impl Decoder {
    /// Takes what one read gave.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        // Alt and its letter come in one read, so an escape that came alone was the Esc key.
        let was_esc = self.pending == [ESC] && !matches!(bytes.first(), Some(b'[' | b'O' | b']' | b'P' | b'_'));
        let mut events = if was_esc { self.time_out() } else { Vec::new() };
        self.pending.extend(bytes);
        events.extend(self.decode(false));
        events
    }

    /// How long to wait for more before calling [`Decoder::time_out`].
    ///
    /// A paste has no time limit: the rest of one that was held up would otherwise arrive as keys, with an Enter among them.
    pub fn timeout(&self) -> Option<Duration> {
        match self.pending.as_slice() {
            _ if self.pasted.is_some() => None,
            [] => None,
            [ESC] | [ESC, _] | [ESC, ESC, _] => Some(KEY_OR_START),
            _ => Some(REST_OF_A_SEQUENCE),
        }
    }

    /// Nothing more has come, so what waits is a key after all, or else a broken sequence.
    pub fn time_out(&mut self) -> Vec<Event> {
        self.decode(true)
    }

    /// The answers to our query that have come since this was last called.
    pub fn take_replies(&mut self) -> Vec<Reply> {
        std::mem::take(&mut self.replies)
    }

    fn decode(&mut self, is_all: bool) -> Vec<Event> {
        let mut events = Vec::new();
        let mut rest = self.pending.as_slice();
        loop {
            if let Some(pasted) = &mut self.pasted {
                let Some(end) = memchr::memmem::find(rest, PASTE_END) else {
                    // The last bytes may be the start of the end mark.
                    let (text, last) = rest.split_at(rest.len().saturating_sub(PASTE_END.len()));
                    pasted.extend(text);
                    pasted.truncate(KEPT_OF_A_PASTE);
                    rest = last;
                    break;
                };
                pasted.extend(&rest[..end]);
                events.push(Event::Paste(String::from_utf8_lossy(pasted).into_owned()));
                self.pasted = None;
                rest = &rest[end + PASTE_END.len()..];
            } else if let Some(after) = rest.strip_prefix(PASTE_START) {
                self.pasted = Some(Vec::new());
                rest = after;
            } else if let Some(token) = token(rest, is_all) {
                events.extend(token.event);
                self.replies.extend(Reply::read(&rest[..token.length]));
                rest = &rest[token.length..];
            } else {
                break;
            }
        }
        self.pending = rest.to_vec();
        events
    }
}

/// The first token, or `None` if it has not ended yet. With `is_all`, no more bytes will come.
fn token(bytes: &[u8], is_all: bool) -> Option<Token> {
    let unended = || is_all.then(|| Token::dropped(bytes.len()));
    match bytes {
        [] => None,
        [ESC] => is_all.then(Token::esc),
        [ESC, ESC] | [ESC, ESC, b'[' | b'O'] => is_all.then(Token::esc),
        [ESC, ESC, b'[' | b'O', ..] => doubled_escape(bytes, is_all),
        [ESC, ESC, ..] => Some(Token::esc()),
        [ESC, b'[' | b'O' | b']' | b'P' | b'_'] if !is_all => None,
        [ESC, b'[', _, ..] => control_sequence(bytes).or_else(unended),
        [ESC, b'O', _, ..] => single_shift(bytes).or_else(unended),
        [ESC, ..] if starts_a_string(bytes) => string(bytes).or_else(unended),
        [ESC, key @ ..] => character(key).map(Token::with_alt).or_else(unended),
        _ => character(bytes).or_else(unended),
    }
}

/// rxvt's Alt with an arrow or a function key. Before anything that rxvt would not send so, the first is the Esc key.
fn doubled_escape(bytes: &[u8], is_all: bool) -> Option<Token> {
    let sequence = &bytes[1..];
    let inner = token(sequence, is_all)?;
    let is_key = matches!(inner.event, None | Some(Event::Key(_)));
    let is_reply = sequence.starts_with(b"\x1b[?") || Reply::read(&sequence[..inner.length]).is_some();
    let is_separate =
        !is_key || is_reply || sequence.starts_with(PASTE_START) || sequence[..inner.length].ends_with(b"u");
    Some(if is_separate { Token::esc() } else { inner.with_alt() })
}

/// `ESC [`, parameters and a final byte.
fn control_sequence(bytes: &[u8]) -> Option<Token> {
    match bytes {
        // The old mouse report, whose three bytes may be anything.
        [_, _, b'M', button, column, row, ..] => {
            return Some(Token { length: 6, event: sequences::old_mouse(*button, *column, *row) });
        }
        [_, _, b'M', ..] | [_, _, b'['] => return None,
        [_, _, b'[', last @ b'@'..=b'~', ..] => {
            return Some(Token { length: 4, event: sequences::linux_console(*last) });
        }
        _ => {}
    }
    for (index, &byte) in bytes.iter().enumerate().skip(2) {
        let parameters = &bytes[2..index];
        // In the standard `$` is never final, but rxvt ends its shifted keys with it.
        let ends_rxvt_key = byte == b'$' && matches!(parameters, [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9']);
        if ends_rxvt_key || matches!(byte, b'@'..=b'~') {
            return Some(Token { length: index + 1, event: sequences::control_sequence(parameters, byte) });
        }
        if !matches!(byte, b' '..=b'?') {
            return Some(Token::dropped(index));
        }
    }
    None
}

/// `ESC O` and one byte, before which some terminals put the modifiers.
fn single_shift(bytes: &[u8]) -> Option<Token> {
    let end = 2 + bytes[2..].iter().position(|byte| !matches!(byte, b'0'..=b'9' | b';'))?;
    Some(match bytes[end] {
        last @ b' '..=b'~' => Token { length: end + 1, event: sequences::single_shift(&bytes[2..end], last) },
        _ => Token::dropped(end),
    })
}

/// Whether this is a terminal's reply in the form of a string, rather than Alt with `]`, `P`, `_`, `^` or `X`.
fn starts_a_string(bytes: &[u8]) -> bool {
    match bytes {
        [_, b']', b'0'..=b'9' | b'L' | b'l', ..] | [_, b'P', b'0'..=b'9' | b'>' | b'!', ..] | [_, b'_', b'G', ..] => {
            true
        }
        [_, b']' | b'P' | b'_' | b'^' | b'X', body @ ..] => {
            let end = body.iter().position(u8::is_ascii_control).unwrap_or(body.len());
            matches!(body[end..], [BELL, ..] | [ESC, b'\\', ..])
        }
        _ => false,
    }
}

/// A string runs to its terminator. Any other control character breaks it off, and is a key.
fn string(bytes: &[u8]) -> Option<Token> {
    let end = 2 + bytes[2..].iter().position(u8::is_ascii_control)?;
    match bytes[end..] {
        [BELL, ..] => Some(Token::dropped(end + 1)),
        [ESC, b'\\', ..] => Some(Token::dropped(end + 2)),
        [ESC] => None,
        _ => Some(Token::dropped(end)),
    }
}

/// One character of UTF-8. Bytes that are none are dropped, without the ones after them.
fn character(bytes: &[u8]) -> Option<Token> {
    let start = &bytes[..bytes.len().min(4)];
    match start.utf8_chunks().next()?.valid().chars().next() {
        Some(letter) => Some(Token { length: letter.len_utf8(), event: Some(sequences::character(letter)) }),
        None => std::str::from_utf8(start).err()?.error_len().map(Token::dropped),
    }
}
