//! What a whole sequence means in xterm, kitty, rxvt and the Linux console. One that is not listed here means nothing.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

const PLAIN: KeyModifiers = KeyModifiers::NONE;
const SHIFT: KeyModifiers = KeyModifiers::SHIFT;
const CTRL: KeyModifiers = KeyModifiers::CONTROL;

/// In the order of their bits. The two above these are Caps Lock and Num Lock.
const MODIFIERS: [KeyModifiers; 6] =
    [SHIFT, KeyModifiers::ALT, CTRL, KeyModifiers::SUPER, KeyModifiers::HYPER, KeyModifiers::META];

fn key(code: KeyCode, modifiers: KeyModifiers) -> Event {
    Event::Key(KeyEvent::new(code, modifiers))
}

pub fn character(letter: char) -> Event {
    match letter {
        '\r' => key(KeyCode::Enter, PLAIN),
        '\t' => key(KeyCode::Tab, PLAIN),
        '\x7f' => key(KeyCode::Backspace, PLAIN),
        '\0' => key(KeyCode::Char(' '), CTRL),
        '\x01'..='\x1a' => key(KeyCode::Char(char::from(letter as u8 - 0x01 + b'a')), CTRL),
        '\x1c'..='\x1f' => key(KeyCode::Char(char::from(letter as u8 - 0x1c + b'4')), CTRL),
        _ => key(KeyCode::Char(letter), if letter.is_uppercase() { SHIFT } else { PLAIN }),
    }
}

/// `ESC [`, then `parameters` and `last`.
pub fn control_sequence(parameters: &[u8], last: u8) -> Option<Event> {
    if let Some(report) = parameters.strip_prefix(b"<") {
        return match (numbers(report)?.as_slice(), last) {
            (&[button, column, row], b'M') => mouse(button, column, row),
            _ => None,
        };
    }
    Some(match (numbers(parameters)?.as_slice(), last) {
        ([], b'I') => Event::FocusGained,
        ([], b'O') => Event::FocusLost,
        ([], b'Z') => key(KeyCode::BackTab, SHIFT),
        (&[code], b'u') => key(unicode_key(code)?, PLAIN),
        (&[code, held, ..], b'u') | (&[27, held, code], b'~') => key(unicode_key(code)?, modifiers(held)),
        (&[number], b'~') => key(numbered_key(number)?, PLAIN),
        (&[number, held], b'~') => key(numbered_key(number)?, modifiers(held)),
        // rxvt has the modifiers in the last byte.
        (&[number], b'$') => key(numbered_key(number)?, SHIFT),
        (&[number], b'^') => key(numbered_key(number)?, CTRL),
        (&[number], b'@') => key(numbered_key(number)?, CTRL | SHIFT),
        ([], b'a'..=b'd') => key(lettered_key(last.to_ascii_uppercase())?, SHIFT),
        // F3 with a modifier cannot be told from a report of the cursor's position.
        (_, b'R') => return None,
        ([], _) => key(lettered_key(last)?, PLAIN),
        (&[held] | &[0 | 1, held], _) => key(lettered_key(last)?, modifiers(held)),
        _ => return None,
    })
}

/// `ESC O`, then `parameters` and `last`.
pub fn single_shift(parameters: &[u8], last: u8) -> Option<Event> {
    Some(match (numbers(parameters)?.as_slice(), last) {
        ([], b'a'..=b'd') => key(lettered_key(last.to_ascii_uppercase())?, CTRL),
        ([], _) => key(lettered_key(last)?, PLAIN),
        (&[held] | &[1, held], _) => key(lettered_key(last)?, modifiers(held)),
        _ => return None,
    })
}

/// `ESC [ [`, then `last`.
pub fn linux_console(last: u8) -> Option<Event> {
    matches!(last, b'A'..=b'E').then(|| key(KeyCode::F(last - b'A' + 1), PLAIN))
}

/// `ESC [ M`, then three numbers that each have 32 added.
pub fn old_mouse(button: u8, column: u8, row: u8) -> Option<Event> {
    let number = |byte: u8| byte.checked_sub(32).map(u32::from);
    mouse(number(button)?, number(column)?, number(row)?)
}

/// A press or a turn of the wheel. The screen has no use for releases and movements.
fn mouse(button: u32, column: u32, row: u32) -> Option<Event> {
    const MODIFIER_BITS: u32 = 0b1_1100;
    let kind = match button & !MODIFIER_BITS {
        0 => MouseEventKind::Down(MouseButton::Left),
        1 => MouseEventKind::Down(MouseButton::Middle),
        2 => MouseEventKind::Down(MouseButton::Right),
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let from_zero = |number: u32| u16::try_from(number.checked_sub(1)?).ok();
    let modifiers = modifiers(1 + ((button & MODIFIER_BITS) >> 2));
    Some(Event::Mouse(MouseEvent { kind, column: from_zero(column)?, row: from_zero(row)?, modifiers }))
}

/// The numbers between semicolons. `None` if there is anything else, or if they tell of a key's release.
fn numbers(parameters: &[u8]) -> Option<Vec<u32>> {
    let mut numbers = Vec::new();
    for (index, parameter) in std::str::from_utf8(parameters).ok()?.split_terminator(';').enumerate() {
        let (number, detail) = parameter.split_once(':').unwrap_or((parameter, ""));
        if index == 1 && detail == "3" {
            return None;
        }
        numbers.push(if number.is_empty() { 0 } else { number.parse().ok()? });
    }
    Some(numbers)
}

fn modifiers(parameter: u32) -> KeyModifiers {
    let bits = parameter.saturating_sub(1);
    MODIFIERS.into_iter().enumerate().filter(|(bit, _)| (bits >> bit) & 1 == 1).map(|(_, held)| held).collect()
}

fn lettered_key(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'F' => KeyCode::End,
        b'H' => KeyCode::Home,
        b'P'..=b'S' => KeyCode::F(letter - b'P' + 1),
        _ => return None,
    })
}

fn numbered_key(number: u32) -> Option<KeyCode> {
    Some(match u8::try_from(number).ok()? {
        1 | 7 => KeyCode::Home,
        2 => KeyCode::Insert,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        number @ 11..=15 => KeyCode::F(number - 10),
        number @ 17..=21 => KeyCode::F(number - 11),
        number @ 23..=26 => KeyCode::F(number - 12),
        number @ 28..=29 => KeyCode::F(number - 13),
        number @ 31..=34 => KeyCode::F(number - 14),
        _ => return None,
    })
}

/// A key by its code point. kitty puts the keys that have none in the Private Use Area.
fn unicode_key(code: u32) -> Option<KeyCode> {
    use KeyCode::*;
    const KEYPAD_TEXT: &[u8] = b"0123456789./*-+\r=,";
    const KEYPAD_MOVES: [KeyCode; 10] = [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete];
    Some(match code {
        9 => Tab,
        13 => Enter,
        27 => Esc,
        8 | 127 => Backspace,
        57376..=57398 => F((code - 57376) as u8 + 13),
        57399..=57416 => return unicode_key(KEYPAD_TEXT[(code - 57399) as usize].into()),
        57417..=57426 => KEYPAD_MOVES[(code - 57417) as usize],
        0xE000..=0xF8FF => return None,
        _ => Char(char::from_u32(code).filter(|letter| !letter.is_control())?),
    })
}
