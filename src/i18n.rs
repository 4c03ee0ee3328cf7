//! The English and Chinese catalogues in `assets/locales`. Every string that a user reads goes through [`tr!`].

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicBool, Ordering};

/// The [`Key`] with this name. A name that the catalogue lacks does not compile.
macro_rules! key {
    ($name:literal) => {{
        const KEY: $crate::i18n::Key = $crate::i18n::Key::find($name).expect("the key is not in assets/locales");
        KEY
    }};
}

/// A [`Phrase`]: a key, as its name or as a [`Key`], and a value for each `%{name}`.
macro_rules! phrase {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        phrase!(key!($key) $(, $name = $value)*)
    };
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::i18n::Phrase::new($key, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*])
    };
}

/// As `phrase!`, translated at once.
macro_rules! tr {
    ($($arguments:tt)*) => {
        phrase!($($arguments)*).translated()
    };
}

/// Where a text starts and ends in [`TEXTS`]. Unlike a pointer, it is not for the loader to set at every start.
#[derive(Clone, Copy)]
struct Span(u32, u32);

impl Span {
    const fn text(self) -> &'static str {
        TEXTS.split_at(self.1 as usize).0.split_at(self.0 as usize).1
    }
}

struct Entry {
    key: Span,
    en: Span,
    zh: Span,
    /// The entry `KEY_one`, which a `count` of 1 prefers.
    singular: Option<Key>,
}

/// Written by `build.rs`, in the order of the keys.
static CATALOGUE: &[Entry] = include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));
static TEXTS: &str = include_str!(concat!(env!("OUT_DIR"), "/catalogue.txt"));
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

/// An entry of the catalogue. `key!` makes one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key(u16);

impl Key {
    /// For `key!`, which calls it while compiling.
    pub const fn find(name: &str) -> Option<Self> {
        let mut low = 0;
        let mut high = CATALOGUE.len();
        while low < high {
            let middle = low.midpoint(high);
            match compare(CATALOGUE[middle].key.text().as_bytes(), name.as_bytes()) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return Some(Self(middle as u16)),
            }
        }
        None
    }

    fn entry(self) -> &'static Entry {
        &CATALOGUE[usize::from(self.0)]
    }

    /// With its placeholders unfilled.
    pub fn text(self, language: Language) -> &'static str {
        match language {
            Language::En => self.entry().en.text(),
            Language::Zh => self.entry().zh.text(),
        }
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.entry().key.text())
    }
}

/// `Ord::cmp`, which a `const fn` cannot call.
const fn compare(left: &[u8], right: &[u8]) -> std::cmp::Ordering {
    let mut at = 0;
    while at < left.len() && at < right.len() && left[at] == right[at] {
        at += 1;
    }
    if at == left.len() && at == right.len() {
        std::cmp::Ordering::Equal
    } else if at == left.len() || (at < right.len() && left[at] < right[at]) {
        std::cmp::Ordering::Less
    } else {
        std::cmp::Ordering::Greater
    }
}

/// The description of a command or an argument. Only these are found by name, since clap knows them only by name.
pub fn help(name: &str) -> Option<&'static str> {
    Key::find(name).map(|key| key.text(Language::current()))
}

/// Words for the user that are not yet in a language. Displaying them translates them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Phrase(Words);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Words {
    Entry(Key, Vec<(&'static str, String)>),
    Verbatim(String),
}

impl Phrase {
    /// For `phrase!`.
    pub fn new(key: Key, values: &[(&'static str, &dyn Display)]) -> Self {
        let values = values.iter().map(|&(name, value)| (name, value.to_string()));
        Self(Words::Entry(key, values.collect()))
    }

    pub fn translated(&self) -> String {
        self.in_language(Language::current())
    }

    pub fn in_language(&self, language: Language) -> String {
        match &self.0 {
            Words::Entry(key, values) => {
                let is_one = values.iter().any(|(name, text)| *name == "count" && text == "1");
                let key = key.entry().singular.filter(|_| is_one).unwrap_or(*key);
                fill(key.text(language), values)
            }
            Words::Verbatim(text) => text.clone(),
        }
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(Words::Verbatim(text))
    }
}

impl Display for Phrase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.translated())
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_found_in_both_languages() {
        for Entry { key, en, zh, .. } in CATALOGUE {
            let found = Key::find(key.text()).unwrap();
            assert_eq!([Language::En, Language::Zh].map(|language| found.text(language)), [en.text(), zh.text()]);
        }
        assert_eq!(key!("dialog.copy").text(Language::Zh), "复制");
    }

    #[test]
    fn a_name_that_is_no_key_is_not_found_while_compiling() {
        const FOUND: [Option<Key>; 4] = [Key::find(""), Key::find("dialog"), Key::find("dialog.copy_"), Key::find("~")];
        assert_eq!(FOUND, [None; 4]);
    }

    #[test]
    fn a_phrase_takes_its_language_and_its_number_when_it_is_shown() {
        let events = |count: usize| phrase!("calendar.events", count = count);
        assert_eq!(events(1).in_language(Language::En), "1 busy event");
        assert_eq!(events(2).in_language(Language::En), "2 busy events");
        assert!(events(2).in_language(Language::Zh).contains("个"));
        assert_eq!(Phrase::from("%{count}".to_owned()).in_language(Language::Zh), "%{count}");
    }

    #[test]
    fn only_the_templates_own_placeholders_are_filled() {
        let values = [("name", "%{share}".to_owned()), ("share", "50".to_owned())];
        assert_eq!(fill("%{name}：%{share}% {name} %{other} %{", &values), "%{share}：50% {name} %{other} %{");
    }
}
