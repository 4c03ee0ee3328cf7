//! The English and Chinese catalogues in `assets/locales`. Every string that a user reads goes through [`tr!`].

use std::sync::atomic::{AtomicBool, Ordering};

/// The catalogue's text for a key, with each `%{name}` filled in.
macro_rules! tr {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::i18n::translate($key, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*])
    };
}

struct Entry {
    key: &'static str,
    en: &'static str,
    zh: &'static str,
}

/// Written by `build.rs`, in the order of the keys.
static CATALOGUE: &[Entry] = include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));
static IS_CHINESE: AtomicBool = AtomicBool::new(false);

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    En,
    Zh,
}

impl Language {
    pub fn of_system() -> Self {
        let chinese = sys_locale::get_locale().is_some_and(|locale| locale.to_lowercase().starts_with("zh"));
        if chinese { Self::Zh } else { Self::En }
    }

    pub fn current() -> Self {
        if IS_CHINESE.load(Ordering::Relaxed) { Self::Zh } else { Self::En }
    }

    pub fn activate(self) {
        IS_CHINESE.store(self == Self::Zh, Ordering::Relaxed);
    }
}

/// A `count` of 1 prefers the key `KEY_one`. A `cause` or `reason` is [localised](localise).
pub fn translate(key: &str, values: &[(&str, &dyn std::fmt::Display)]) -> String {
    let values: Vec<(&str, String)> = values
        .iter()
        .map(|&(name, value)| match name {
            "cause" | "reason" => (name, localise(&value.to_string())),
            _ => (name, value.to_string()),
        })
        .collect();
    let singular = values.iter().any(|(name, text)| *name == "count" && text == "1");
    let language = Language::current();
    let template = singular.then(|| lookup(language, &format!("{key}_one"))).flatten();
    fill(template.or_else(|| lookup(language, key)).unwrap_or(key), &values)
}

pub fn lookup(language: Language, key: &str) -> Option<&'static str> {
    let entry = &CATALOGUE[CATALOGUE.binary_search_by_key(&key, |entry| entry.key).ok()?];
    Some(if language == Language::Zh { entry.zh } else { entry.en })
}

/// In one pass, so a peer's `%{name}` stays text. So does a placeholder that has no value.
fn fill(template: &str, values: &[(&str, String)]) -> String {
    let mut parts = template.split("%{");
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let known = part.split_once('}').and_then(|(name, after)| {
            values.iter().find(|(known, _)| *known == name).map(|(_, value)| [value.as_str(), after])
        });
        filled.extend(known.unwrap_or(["%{", part]));
    }
    filled
}

const LIBRARY_MESSAGES: &str = include_str!("../assets/library-messages.txt");
/// Longer text is no library's message.
const LONGEST_MESSAGE: usize = 600;

/// An English message from the system, a parser or a lower layer in the user's language, if it is a known one.
pub fn localise(message: &str) -> String {
    if Language::current() == Language::Zh { in_chinese(message) } else { message.to_owned() }
}

fn in_chinese(message: &str) -> String {
    let patterns = LIBRARY_MESSAGES.lines().filter(|_| message.len() <= LONGEST_MESSAGE);
    let mut pairs = patterns.filter_map(|line| line.split_once(" => "));
    let translated = pairs.find_map(|(english, chinese)| Some(fill(chinese, &captures(english, message)?)));
    translated.unwrap_or_else(|| message.to_owned())
}

/// What stands for each `%{name}`, if the whole message fits the pattern.
fn captures<'a>(pattern: &'a str, message: &str) -> Option<Vec<(&'a str, String)>> {
    let mut parts = pattern.split("%{").peekable();
    let mut rest = message.strip_prefix(parts.next()?)?;
    let mut found = Vec::new();
    while let Some(part) = parts.next() {
        let (name, after) = part.split_once('}')?;
        let value;
        (value, rest) = if parts.peek().is_some() { rest.split_once(after)? } else { (rest.strip_suffix(after)?, "") };
        found.push((name, if name == "cause" { in_chinese(value) } else { value.to_owned() }));
    }
    rest.is_empty().then_some(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_found_in_both_languages() {
        for Entry { key, en, zh } in CATALOGUE {
            assert_eq!([Language::En, Language::Zh].map(|language| lookup(language, key)), [Some(*en), Some(*zh)]);
        }
        assert_eq!(lookup(Language::Zh, "dialog.copy"), Some("复制"));
        assert_eq!(lookup(Language::En, "dialog"), None);
    }

    #[test]
    fn only_the_templates_own_placeholders_are_filled() {
        let values = [("name", "%{share}".to_owned()), ("share", "50".to_owned())];
        assert_eq!(fill("%{name}：%{share}% {name} %{other} %{", &values), "%{share}：50% {name} %{other} %{");
    }

    #[test]
    fn what_parsers_really_say_is_translated() {
        for json in ["", "{", "[1", "{a", "{\"a\" 1", "[1 2", "[1,]", "{} x", "\"\\q\"", "nope", "\"a", "-", "[1;"] {
            let said = in_chinese(&serde_json::from_str::<serde_json::Value>(json).unwrap_err().to_string());
            assert!(!said.contains(|c: char| c.is_ascii_lowercase()), "{said}");
        }
        for yaml in
            ["a:\n  - b: c\n d: e", "a:\n\t- b", "a: b: c", "a: \"b", "a: [b\nc: d", "a: 1\nb\nc: 2", "a\n---\nb"]
        {
            let said = in_chinese(&serde_norway::from_str::<serde_json::Value>(yaml).unwrap_err().to_string());
            assert!(!said.contains(|c: char| c.is_ascii_lowercase()), "{said}");
        }
        assert_eq!(in_chinese("Permission denied (os error 13)"), "没有权限（系统错误 13）");
        assert_eq!(in_chinese("something new"), "something new");
    }
}
