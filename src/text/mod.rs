//! Text as a terminal shows it: made safe, measured in cells, cut, wrapped and folded for matching.
//!
//! Everything here is pure, and works by grapheme cluster, so that no character is ever split.

mod cells;
mod columns;
pub mod dates;
mod emoji;
mod encoding;
mod fold;
mod inert;
mod links;
#[cfg(test)]
pub mod samples;
pub mod search;
mod simplified;
pub mod slips;
pub mod table;
mod wrap;

pub use cells::{clusters, cut, cut_middle, pad, width};
pub use columns::columns;
pub use emoji::Emoji;
pub use encoding::{
    Decoded, Encoding, NotUtf8, decode, decode_export, decode_owned, detect, has_ascii_lines, unusual_encoding,
};
pub use fold::{fold, narrow};
pub use inert::{inert, inert_json, inert_line, inert_with_tabs};
pub use links::links;
pub use simplified::{one_script, simplified};
pub use wrap::wrap;

/// The common Han characters: two cells wide, without case, and unchanged by normalisation.
pub fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{4DBF}' | '\u{4E00}'..='\u{9FFF}')
}

/// The runs of letters and digits in a name.
pub fn name_words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|it: char| !is_han(it) && !it.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Somebody's text, fit to stand inside a message.
pub fn quoted(text: &str) -> String {
    cut(&inert_line(text), 60).into_owned()
}
