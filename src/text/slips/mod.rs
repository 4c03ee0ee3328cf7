//! Why a parser stopped, in words that say what to change. A parser names its own state and often a later line, so
//! the cause is looked for in the text. No cause quotes the text, which may hold a key.

mod json;
mod toml;
mod yaml;

pub use json::in_json;
pub use toml::in_toml;
pub use yaml::in_yaml;

use crate::i18n::Key;

/// A mistake in a file that people write by hand.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Slip {
    /// From 1, as is the column, which counts characters.
    pub line: usize,
    pub column: usize,
    cause: Key,
}

impl Slip {
    /// What is wrong, and what to do about it.
    pub fn cause(&self) -> String {
        tr!(self.cause)
    }

    /// At a byte of the text.
    fn at(text: &str, offset: usize, cause: Key) -> Self {
        let before = text.get(..text.floor_char_boundary(offset)).unwrap_or(text);
        let column = before.chars().rev().take_while(|c| *c != '\n').count() + 1;
        Self { line: before.matches('\n').count() + 1, column, cause }
    }
}

impl std::fmt::Display for Slip {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&tr!("slip.at", line = self.line, column = self.column, cause = self.cause()))
    }
}

/// What a word processor, a web page or a Chinese keyboard puts in place of a sign of the syntax.
fn lookalike(sign: char) -> Option<Key> {
    match sign {
        '“' | '”' | '‘' | '’' | '＂' | '「' | '」' => Some(key!("slip.curly_quote")),
        '：' | '，' | '＝' | '｛' | '｝' | '［' | '］' | '【' | '】' | '、' => Some(key!("slip.full_width")),
        '\u{a0}' | '\u{3000}' | '\u{200b}' | '\u{feff}' => Some(key!("slip.odd_space")),
        _ => None,
    }
}

/// The length of the quoted text with which this starts, if it is closed.
fn quoted_length(text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    let (_, quote) = characters.next()?;
    while let Some((at, character)) = characters.next() {
        if character == quote {
            return Some(at + 1);
        }
        if character == '\\' && quote == '"' {
            characters.next();
        }
    }
    None
}

/// Where a backslash starts no escape, as in a Windows path.
fn lone_backslash(text: &str, escapes: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        if character != '\\' {
            continue;
        }
        let is_escape = match characters.next()?.1 {
            'u' | 'U' | 'x' => characters.clone().take(2).all(|(_, digit)| digit.is_ascii_hexdigit()),
            other => escapes.contains(other),
        };
        if !is_escape {
            return Some(at);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]

        #[test]
        fn any_refused_text_gets_a_place_inside_it(text in r#"(a|名|1|- |: |\n| |[-:,=#|*"'\\{}\[\]\t\r：“\x{a0}\x{3000}]){0,24}"#) {
            let json = serde_json::from_str::<serde_json::Value>(&text).err().map(|it| in_json(&text, &it));
            let yaml = serde_norway::from_str::<serde_json::Value>(&text).err().map(|it| in_yaml(&text, &it));
            for slip in json.into_iter().chain(yaml) {
                prop_assert!((1..=text.split(['\n', '\r']).count() + 1).contains(&slip.line) && slip.column >= 1);
            }
            for line in text.lines() {
                in_toml(line);
            }
        }
    }
}
