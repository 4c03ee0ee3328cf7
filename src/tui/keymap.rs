//! Which key runs which action, from `assets/keymap.toml`.

use std::collections::BTreeMap;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::action::Action;
use crate::text;

const DEFAULTS: &str = include_str!("../../assets/keymap.toml");

const NAMED: [(&str, KeyCode); 14] = [
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Space", KeyCode::Char(' ')),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
];
const MODIFIERS: [(&str, KeyModifiers); 3] =
    [("Ctrl-", KeyModifiers::CONTROL), ("Alt-", KeyModifiers::ALT), ("Shift-", KeyModifiers::SHIFT)];

/// Where a key applies. Each but the first is a pane that can have the focus.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize, strum::EnumIter, strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Place {
    Everywhere,
    Compose,
    Contacts,
    Messages,
    Meetings,
    Directory,
}

/// A key with its modifiers, in one spelling for the several that terminals and input methods send.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Key {
    pub code: KeyCode,
    pub modifiers: KeyModifiers,
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        let (shift, others) = (event.modifiers.contains(KeyModifiers::SHIFT), event.modifiers - KeyModifiers::SHIFT);
        let (code, modifiers) = match event.code {
            KeyCode::BackTab => (KeyCode::Tab, others | KeyModifiers::SHIFT),
            KeyCode::Char(letter) if shift => (KeyCode::Char(text::narrow(letter).to_ascii_uppercase()), others),
            KeyCode::Char(letter) => (KeyCode::Char(text::narrow(letter)), others),
            code => (code, event.modifiers),
        };
        Self { code, modifiers }
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let (mut rest, mut modifiers) = (written.as_str(), KeyModifiers::NONE);
        while let Some((modifier, after)) = MODIFIERS.iter().find_map(|(prefix, modifier)| {
            let (start, after) = rest.split_at_checked(prefix.len())?;
            start.eq_ignore_ascii_case(prefix).then_some((modifier, after))
        }) {
            (modifiers, rest) = (modifiers | *modifier, after);
        }
        let named = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(rest)).map(|(_, code)| *code);
        let function = || Some(KeyCode::F(rest.strip_prefix(['f', 'F'])?.parse().ok()?));
        let plain = modifiers.is_empty();
        let letter = || {
            rest.parse()
                .ok()
                .map(|letter: char| KeyCode::Char(if plain { letter } else { letter.to_ascii_lowercase() }))
        };
        let code = named.or_else(function).or_else(letter).ok_or_else(|| tr!("keys.unknown", key = written))?;
        Ok(KeyEvent::new(code, modifiers).into())
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        for (prefix, _) in MODIFIERS.iter().filter(|(_, modifier)| self.modifiers.contains(*modifier)) {
            formatter.write_str(prefix)?;
        }
        match (self.code, NAMED.iter().find(|(_, code)| *code == self.code)) {
            (KeyCode::Up, _) => formatter.write_str("↑"),
            (KeyCode::Down, _) => formatter.write_str("↓"),
            (KeyCode::Left, _) => formatter.write_str("←"),
            (KeyCode::Right, _) => formatter.write_str("→"),
            (_, Some((name, _))) => formatter.write_str(name),
            (KeyCode::Char(letter), _) if !self.modifiers.is_empty() => {
                write!(formatter, "{}", letter.to_ascii_uppercase())
            }
            (code, _) => write!(formatter, "{code}"),
        }
    }
}

#[derive(Debug, Default, serde::Deserialize)]
pub struct Keymap(BTreeMap<Place, BTreeMap<Action, Vec<Key>>>);

impl Keymap {
    pub fn load() -> Self {
        toml::from_str(DEFAULTS).unwrap_or_default()
    }

    /// The bindings of this place alone, in the order of the actions.
    pub fn table(&self, place: Place) -> impl Iterator<Item = (Action, &[Key])> {
        self.0.get(&place).into_iter().flatten().map(|(action, keys)| (*action, keys.as_slice()))
    }

    fn in_force(&self, place: Place) -> impl Iterator<Item = (Action, &[Key])> {
        self.table(place).chain(self.table(Place::Everywhere))
    }

    pub fn actions(&self, place: Place, key: Key) -> impl Iterator<Item = Action> {
        self.in_force(place).filter(move |(_, keys)| keys.contains(&key)).map(|(action, _)| action)
    }

    /// The key to show for an action.
    pub fn key(&self, place: Place, action: Action) -> Option<Key> {
        self.in_force(place).filter(|(bound, _)| *bound == action).find_map(|(_, keys)| keys.first().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_keymap_reads_and_takes_full_width_keys() {
        let keymap: Keymap = toml::from_str(DEFAULTS).unwrap();
        let pressed = |code, modifiers| keymap.actions(Place::Messages, KeyEvent::new(code, modifiers).into()).next();
        assert_eq!(pressed(KeyCode::Char('？'), KeyModifiers::NONE), Some(Action::Help));
        assert_eq!(pressed(KeyCode::Char('g'), KeyModifiers::SHIFT), Some(Action::Last));
        assert_eq!(pressed(KeyCode::BackTab, KeyModifiers::SHIFT), Some(Action::PreviousPane));
        assert_eq!(keymap.key(Place::Compose, Action::NewLine).unwrap().to_string(), "Ctrl-J");
    }
}
