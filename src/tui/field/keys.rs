//! Which keys edit text. Every other key is left to the screen around the field.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    Up,
    Down,
    LineStart,
    LineEnd,
    TextStart,
    TextEnd,
}

pub enum Command {
    Type(char),
    Move(Motion),
    Select(Motion),
    Delete(Motion),
    Undo,
    Redo,
}

pub fn command(key: KeyEvent) -> Option<Command> {
    use Command::*;
    use KeyCode::Char;
    use Motion::*;
    const PLAIN: KeyModifiers = KeyModifiers::NONE;
    const CTRL: KeyModifiers = KeyModifiers::CONTROL;
    const ALT: KeyModifiers = KeyModifiers::ALT;
    /// How Windows reports AltGr.
    const ALT_GR: KeyModifiers = CTRL.union(ALT);

    if key.kind == KeyEventKind::Release {
        return None;
    }
    let shift = key.modifiers.contains(KeyModifiers::SHIFT);
    let go = if shift { Select } else { Move };
    Some(match (key.modifiers - KeyModifiers::SHIFT, key.code) {
        (_, Char(character)) if character.is_control() => return None,
        (PLAIN, Char(character)) => Type(character),
        (ALT_GR, Char(character)) if !character.is_ascii_alphabetic() => Type(character),
        (PLAIN, KeyCode::Left) => go(Left),
        (PLAIN, KeyCode::Right) => go(Right),
        (PLAIN, KeyCode::Up) => go(Up),
        (PLAIN, KeyCode::Down) => go(Down),
        (CTRL | ALT, KeyCode::Left) | (ALT, Char('b')) => go(WordLeft),
        (CTRL | ALT, KeyCode::Right) | (ALT, Char('f')) => go(WordRight),
        (PLAIN, KeyCode::Home) | (CTRL, Char('a')) => go(LineStart),
        (PLAIN, KeyCode::End) | (CTRL, Char('e')) => go(LineEnd),
        (CTRL, KeyCode::Home) => go(TextStart),
        (CTRL, KeyCode::End) => go(TextEnd),
        (PLAIN, KeyCode::Backspace) | (CTRL, Char('h')) => Delete(Left),
        (PLAIN, KeyCode::Delete) | (CTRL, Char('d')) => Delete(Right),
        (CTRL | ALT, KeyCode::Backspace) | (CTRL, Char('w')) => Delete(WordLeft),
        (CTRL | ALT, KeyCode::Delete) | (ALT, Char('d')) => Delete(WordRight),
        (CTRL, Char('u')) => Delete(LineStart),
        (ALT, Char('u')) if shift => Redo,
        (ALT, Char('U')) | (CTRL, Char('y')) => Redo,
        // Terminals report Ctrl-_ in all of these ways.
        (ALT, Char('u')) | (CTRL, Char('_' | '7' | '/' | '-')) => Undo,
        _ => return None,
    })
}
