//! The English and Chinese catalogues in `assets/locales`. Every string that a user reads goes through [`tr!`].

/// The catalogue's text for a key, with each `%{name}` filled in.
macro_rules! tr {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::i18n::translate($key, &[$((stringify!($name), &$value as &dyn std::fmt::Display)),*])
    };
}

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
        if &*rust_i18n::locale() == "zh" { Self::Zh } else { Self::En }
    }

    pub fn activate(self) {
        rust_i18n::set_locale(self.code());
    }

    pub fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Zh => "zh",
        }
    }
}

/// Fills placeholders in one pass, so a peer's `%{name}` stays text. A `count` of 1 prefers the key `KEY_one`.
pub fn translate(key: &str, values: &[(&str, &dyn std::fmt::Display)]) -> String {
    let names: Vec<&str> = values.iter().map(|(name, _)| *name).collect();
    let texts: Vec<String> = values.iter().map(|(_, value)| value.to_string()).collect();
    let singular = names.iter().zip(&texts).any(|(name, text)| *name == "count" && text == "1");
    let language = Language::current();
    let template = singular.then(|| lookup(language, &format!("{key}_one"))).flatten();
    let template = template.or_else(|| lookup(language, key)).unwrap_or_else(|| key.to_owned());
    if values.is_empty() { template } else { rust_i18n::replace_patterns(&template, &names, &texts) }
}

pub fn lookup(language: Language, key: &str) -> Option<String> {
    crate::_rust_i18n_try_translate(language.code(), key).map(Into::into)
}
