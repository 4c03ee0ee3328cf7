//! The order of names in an address book: by their letters, with Han characters among them as pinyin.

use std::fmt::Write;

use super::sound::{self, Part};

/// Surnames of two characters, of which the first is read otherwise than on its own.
const COMPOUND_SURNAMES: [(&str, &str); 8] = [
    ("万俟", "mo"),
    ("萬俟", "mo"),
    ("长孙", "zhang"),
    ("長孫", "zhang"),
    ("单于", "chan"),
    ("單于", "chan"),
    ("澹台", "tan"),
    ("澹臺", "tan"),
];
/// Letters whose stroke or ligature Unicode does not take apart.
const PLAIN_LETTERS: [(char, &str); 7] =
    [('ø', "o"), ('ł', "l"), ('đ', "d"), ('ı', "i"), ('æ', "ae"), ('œ', "oe"), ('ß', "ss")];
/// Numbers are padded to this, so that 9 comes before 10.
const DIGITS: usize = 12;

/// Sorts as the name does. Those who share a surname stay together, apart from another that sounds the same.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortKey(String);

impl SortKey {
    pub fn of(name: &str) -> Self {
        let mut surname = COMPOUND_SURNAMES.iter().find(|(written, _)| name.starts_with(written)).map(|(_, it)| *it);
        let mut key = String::new();
        for part in sound::parts(name) {
            match part {
                Part::Han(character, [reading, _]) => {
                    key.push_str(surname.take().unwrap_or(reading));
                    key.extend(['\u{1}', character]);
                }
                Part::Word(word) => push_word(&mut key, &word),
            }
            key.push('\0');
        }
        Self(key)
    }

    /// The capital that it is filed under, or `#`.
    pub fn initial(&self) -> char {
        let letter = self.0.chars().next().filter(|first| first.is_alphabetic());
        letter.and_then(|letter| letter.to_uppercase().next()).unwrap_or('#')
    }
}

fn push_word(key: &mut String, word: &str) {
    let letters = word.trim_end_matches(|character: char| character.is_ascii_digit());
    for letter in letters.chars() {
        match PLAIN_LETTERS.iter().find(|(listed, _)| *listed == letter) {
            Some((_, plain)) => key.push_str(plain),
            None => key.push(letter),
        }
    }
    if let Some(number) = word.strip_prefix(letters).filter(|number| !number.is_empty()) {
        // Writing to a string cannot fail.
        let _ = write!(key, "{number:0>DIGITS$}");
    }
}
