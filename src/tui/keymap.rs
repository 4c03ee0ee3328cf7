//! Which key runs which action, from `assets/keymap.toml` and then the user's `[keys]`.

use std::collections::BTreeMap;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use strum::IntoEnumIterator;

use super::action::Action;
use crate::profile::{RawSetting, Settings};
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
    /// Users' settings know it by this name.
    #[serde(rename = "contacts")]
    #[strum(serialize = "contacts")]
    ChatList,
    Messages,
    ContactsView,
    ContactsSearch,
    Meetings,
    Directory,
    Market,
    MarketSearch,
    Automations,
    Agents,
}

/// A key with its modifiers, in one spelling for the several that terminals and input methods send.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Key {
    pub code: KeyCode,
    pub modifiers: KeyModifiers,
}

impl Key {
    /// Whether a text field needs this key for typing.
    pub fn types(self) -> bool {
        matches!(self.code, KeyCode::Char(_) | KeyCode::Backspace) && self.modifiers.is_empty()
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        let shift = event.modifiers.contains(KeyModifiers::SHIFT);
        let others = event.modifiers - KeyModifiers::SHIFT;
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
        let mut rest = written.as_str();
        let mut modifiers = KeyModifiers::NONE;
        while let Some((modifier, after)) = MODIFIERS.iter().find_map(|(prefix, modifier)| {
            let (start, after) = rest.split_at_checked(prefix.len())?;
            start.eq_ignore_ascii_case(prefix).then_some((modifier, after))
        }) {
            modifiers |= *modifier;
            rest = after;
        }
        let named = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(rest)).map(|(_, code)| *code);
        let function =
            || Some(KeyCode::F(rest.strip_prefix(['f', 'F'])?.parse().ok().filter(|n| (1..=24).contains(n))?));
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

/// One line of the user's `[keys]`.
struct Binding {
    place: Place,
    action: Action,
    keys: Vec<Key>,
}

impl Binding {
    fn read(written: &RawSetting) -> Result<Self, String> {
        let (place, action) = match written.path.as_slice() {
            [_, action] => ("everywhere", action),
            [_, place, action] => (place.as_str(), action),
            _ => return Err(tr!("settings.keys_shape")),
        };
        let place: Place = named(place).ok_or_else(|| {
            let known = Place::iter().map(<&str>::from).collect::<Vec<_>>().join(", ");
            tr!("settings.unknown_place", name = place, known = known)
        })?;
        let action: Action = named(action).ok_or_else(|| {
            let nearest = Action::iter().map(<&str>::from).min_by_key(|name| strsim::levenshtein(name, action));
            tr!("settings.unknown_action", name = action, nearest = nearest.unwrap_or_default())
        })?;
        let values = written.value.as_array().map_or(std::slice::from_ref(&written.value), Vec::as_slice);
        let key =
            |value: &toml::Value| Key::try_from(value.as_str().ok_or_else(|| tr!("settings.keys_shape"))?.to_owned());
        let keys = values.iter().map(key).collect::<Result<Vec<_>, _>>()?;
        let has_text_field = matches!(
            place,
            Place::Everywhere | Place::Compose | Place::ContactsSearch | Place::Directory | Place::MarketSearch
        );
        match keys.iter().find(|key| has_text_field && key.types()) {
            Some(key) => Err(tr!("settings.key_types", key = key)),
            None => Ok(Self { place, action, keys }),
        }
    }
}

fn named<T: IntoEnumIterator + Copy + Into<&'static str>>(name: &str) -> Option<T> {
    T::iter().find(|it| Into::<&str>::into(*it) == name)
}

#[derive(Debug, Clone, Default, serde::Deserialize)]
pub struct Keymap(BTreeMap<Place, BTreeMap<Action, Vec<Key>>>);

impl Keymap {
    pub fn load() -> Self {
        toml::from_str(DEFAULTS).unwrap_or_default()
    }

    /// The defaults with the user's changes, and the line and cause of each change that was refused.
    pub fn of(settings: &Settings) -> (Self, Vec<(usize, String)>) {
        let mut keymap = Self::load();
        let mut mistakes = Vec::new();
        let mut chosen = Vec::new();
        let mut bindings: Vec<_> = settings.keys.iter().map(|it| (it.line, Binding::read(it))).collect();
        // A new key for quitting frees the old one, wherever in the file it stands.
        bindings.sort_by_key(|(_, it)| !it.as_ref().is_ok_and(|it| it.action == Action::Quit && !it.keys.is_empty()));
        for (line, binding) in bindings {
            match binding.map(|binding| (keymap.with(&binding, &chosen), binding)) {
                Ok((changed, binding)) if changed.can_always_quit() => {
                    keymap = changed;
                    chosen.push((binding.place, binding.action));
                }
                Ok(_) => mistakes.push((line, tr!("settings.last_quit"))),
                Err(cause) => mistakes.push((line, cause)),
            }
        }
        (keymap, mistakes)
    }

    /// A key that is new to an action is taken from the defaults that would hide it, but not from `chosen` bindings.
    fn with(&self, binding: &Binding, chosen: &[(Place, Action)]) -> Self {
        let is_new = |key: &Key| !self.actions(binding.place, *key).any(|action| action == binding.action);
        let mut changed = self.clone();
        for (place, table) in &mut changed.0 {
            let is_affected = [*place, Place::Everywhere].contains(&binding.place);
            for (_, keys) in table.iter_mut().filter(|(it, _)| is_affected && !chosen.contains(&(*place, **it))) {
                keys.retain(|key| !(binding.keys.contains(key) && is_new(key)));
            }
        }
        changed.0.entry(binding.place).or_default().insert(binding.action, binding.keys.clone());
        changed
    }

    fn can_always_quit(&self) -> bool {
        Place::iter().all(|place| {
            let mut keys =
                self.table(Place::Everywhere).filter(|(it, _)| *it == Action::Quit).flat_map(|(_, keys)| keys);
            keys.any(|key| self.actions(place, *key).next() == Some(Action::Quit))
        })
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

    fn first(keymap: &Keymap, place: Place, key: &str) -> Option<Action> {
        keymap.actions(place, key.to_owned().try_into().unwrap()).next()
    }

    #[test]
    fn the_users_keys_replace_unbind_and_win_over_defaults() {
        let text = "[keys]\npalette = ['ctrl-p', 'ctrl-c']\nsuspend = []\nquit = 'ctrl-q'\ncontacts.invite = 'a'";
        let (keymap, mistakes) = Keymap::of(&Settings::parse(text));
        assert_eq!(mistakes, []);
        assert_eq!(first(&keymap, Place::Directory, "ctrl-p"), Some(Action::Palette));
        assert_eq!(first(&keymap, Place::ChatList, "a"), Some(Action::Invite));
        assert_eq!(first(&keymap, Place::Messages, "a"), Some(Action::AddContact));
        assert_eq!(["ctrl-k", "ctrl-z"].map(|key| first(&keymap, Place::Compose, key)), [None, None]);
    }

    #[test]
    fn typing_and_quitting_cannot_be_lost() {
        for line in [
            "quit = []",
            "palette = 'ctrl-c'",
            "compose.send = 'ctrl-c'",
            "compose.send = 's'",
            "directory.publish = 'shift-p'",
            "help = 'space'",
            "help = 'f99'",
            "help = 7",
            "hlep = 'f9'",
            "nowhere.help = 'f9'",
        ] {
            let (keymap, mistakes) = Keymap::of(&Settings::parse(&format!("[keys]\n{line}")));
            assert_eq!(mistakes.iter().map(|(line, _)| *line).collect::<Vec<_>>(), [2], "{line}");
            assert_eq!(keymap.0, Keymap::load().0, "{line}");
        }
    }
}
