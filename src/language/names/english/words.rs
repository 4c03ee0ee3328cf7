//! The words of a text, and what the lists say of each.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use crate::language::names::table::{Table, table};
use crate::text;

static WORDS: Table = table!("en-words");
static GIVEN: Table = table!("en-given");
static SURNAMES: Table = table!("en-surnames");
static THINGS: Table = table!("en-things");

/// In bits, as in the lists: a name that one person in 4,000 has, or more.
const COMMON_NAME: u8 = 12;
/// SCOWL's size for the commonest words.
const EVERYDAY_WORD: u8 = 10;

pub struct Word<'a> {
    pub text: &'a str,
    pub lower: String,
    pub start: usize,
    /// What lies between the word before and this one.
    gap: &'a str,
    pub is_possessive: bool,
    /// How rare it is as each of these, if it is one at all.
    pub given: Option<u8>,
    pub surname: Option<u8>,
    pub ordinary: Option<u8>,
    /// A place, a people or a brand.
    pub is_thing: bool,
}

impl Word<'_> {
    pub fn is_capitalised(&self) -> bool {
        self.text.starts_with(char::is_uppercase)
            && self.text.trim_end_matches(is_combining_mark).ends_with(char::is_lowercase)
    }

    /// The B of Sara B.
    pub fn is_initial(&self) -> bool {
        matches!(self.text.as_bytes(), [letter] if letter.is_ascii_uppercase() && !b"AIUX".contains(letter))
    }

    pub fn is_lower_case(&self) -> bool {
        !self.text.contains(char::is_uppercase)
    }

    pub fn follows_closely(&self) -> bool {
        matches!(self.gap, " " | "\u{a0}" | "\u{3000}")
    }

    pub fn follows_a_title(&self) -> bool {
        self.follows_closely() || self.gap.trim() == "."
    }

    pub fn follows_a_hyphen(&self) -> bool {
        self.gap == "-"
    }

    pub fn follows_a_comma(&self) -> bool {
        self.gap.trim() == ","
    }

    pub fn is_common_given(&self) -> bool {
        self.given.is_some_and(|cost| cost <= COMMON_NAME)
    }

    pub fn is_common_surname(&self) -> bool {
        self.surname.is_some_and(|cost| cost <= COMMON_NAME)
    }

    pub fn is_everyday(&self) -> bool {
        self.ordinary == Some(EVERYDAY_WORD)
    }

    /// Whether it is nothing but a name, as far as the lists know.
    pub fn is_unclaimed(&self) -> bool {
        let is_spelt = self.lower.trim_start_matches("o'").trim_start_matches("d'").chars().all(char::is_alphabetic);
        is_spelt && self.ordinary.is_none() && !self.is_thing && self.text.chars().count() > 1
    }
}

/// The lists have no capitals or accents.
fn listed_form(word: &str) -> String {
    let lower = word.to_lowercase().replace('’', "'");
    if lower.is_ascii() { lower } else { lower.nfd().filter(|it| !is_combining_mark(*it)).collect() }
}

/// The words without their possessive endings, leaving out handles, tags, links and mail addresses.
pub fn words(text: &str) -> Vec<Word<'_>> {
    let mut words: Vec<Word> = Vec::new();
    let mut offset = 0;
    let mut end = 0;
    let divides = |it: char| it.is_whitespace() || text::is_han(it) || "，。！？、".contains(it);
    for chunk in text.split_inclusive(divides) {
        let is_prose = !chunk.contains(['@', '#', '/', '\\', '_', '=']);
        let prose = if is_prose { chunk.trim_end_matches(divides) } else { "" };
        for (at, whole) in prose.unicode_word_indices() {
            let word = ["'s", "’s"].iter().find_map(|ending| whole.strip_suffix(ending)).unwrap_or(whole);
            let start = offset + at;
            let lower = listed_form(word);
            words.push(Word {
                text: word,
                start,
                gap: text.get(end..start).unwrap_or_default(),
                is_possessive: word != whole,
                given: GIVEN.get(&lower),
                surname: SURNAMES.get(&lower),
                ordinary: WORDS.get(&lower),
                is_thing: THINGS.has(&lower),
                lower,
            });
            end = start + word.len();
        }
        offset += chunk.len();
    }
    words
}
