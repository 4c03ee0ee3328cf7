//! Splitting text into words that compare without case, width, accents, endings or Chinese script, and into the tokens of the index.
//!
//! Scripts without spaces have no dictionary here. Each character is a word, and the index also holds each pair of
//! neighbours, so that 体检 is one look-up however common 体 and 检 are. A change here needs a new index.

use std::fmt::Write;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::stems::stem;
use crate::messaging::model::ConversationId;
use crate::oceanbus::OpenId;
use crate::text::{is_han, one_script};
use crate::threads::wire::ThreadId;

/// A word's beginnings are tokens too, since FTS5 answers `tomo*` by reading every mention of every such word.
pub(super) const LONGEST_HEAD: usize = 12;
pub(super) const HEAD_MARK: char = '·';
const LONGEST_WORD: usize = 80;
/// In words. A longer line is told from others by its phrases.
const LONGEST_LINE: usize = 8;
/// Phrases and lines share this many tokens each, which keeps the index small. They only narrow what words have found.
const BUCKETS: u64 = 1 << 12;

#[derive(Debug, Clone)]
pub(super) struct Word {
    pub folded: String,
    pub bytes: Range<usize>,
    /// One character of a script without spaces.
    pub unspaced: bool,
    pub has_capital: bool,
    /// `None` where it is the same as `folded`.
    stem: Option<String>,
}

impl Word {
    pub fn pairs_with(&self, next: &Self) -> bool {
        self.unspaced && next.unspaced && self.bytes.end == next.bytes.start
    }

    /// Without the `s` of a plural. Unlike a stem it is still a word, which can be searched for.
    pub fn singular(&self) -> &str {
        let singular = self.folded.strip_suffix('s').filter(|rest| rest.len() > 2 && !rest.ends_with('s'));
        singular.filter(|_| self.stem.is_some()).unwrap_or(&self.folded)
    }

    pub fn stem(&self) -> &str {
        self.stem.as_deref().unwrap_or(&self.folded)
    }
}

/// A token that says where a message is. No text can produce one.
#[derive(Clone, Copy)]
pub enum Label<'a> {
    Conversation(&'a ConversationId),
    Thread(&'a ThreadId),
    /// Of a message in a group.
    Author(&'a OpenId),
}

impl std::fmt::Display for Label<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (kind, name) = match self {
            Self::Conversation(ConversationId::Person(address)) => ('p', address.as_str()),
            Self::Conversation(ConversationId::Group(id)) => ('g', id.0.as_str()),
            Self::Thread(id) => ('t', id.0.as_str()),
            Self::Author(address) => ('a', address.as_str()),
        };
        write!(formatter, "§{kind}{:x}", hash(name.bytes()))
    }
}

/// FNV-1a, which unlike the standard hasher is the same in every build.
fn hash(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn bucket(words: &[Word]) -> u64 {
    (hash(words.iter().flat_map(|word| word.stem().bytes().chain([b' ']))) >> 16) % BUCKETS
}

/// For two neighbours, unless they are a pair already. By it, a phrase is found behind any number of its words.
pub(super) fn phrase_token(neighbours: &[Word]) -> Option<String> {
    let [first, second] = neighbours else { return None };
    (!first.pairs_with(second)).then(|| format!("»{:x}", bucket(neighbours)))
}

/// For all the words of a short line.
pub(super) fn line_token(words: &[Word]) -> Option<String> {
    (1..=LONGEST_LINE).contains(&words.len()).then(|| format!("¶{:x}", bucket(words)))
}

/// What the index keeps of `text`, separated by spaces. No token spans two lines, so some of a text's lines give only
/// tokens that the whole has too.
pub fn tokens(text: &str, labels: &[Label]) -> String {
    let mut tokens = String::with_capacity(text.len() * 6);
    for words in text.lines().map(words) {
        for (number, word) in words.iter().enumerate() {
            tokens.extend([word.stem(), " "]);
            if let Some(next) = words.get(number + 1).filter(|next| word.pairs_with(next)) {
                tokens.extend([&word.folded, &next.folded, " "]);
            } else if !word.unspaced {
                for length in 1..word.folded.chars().take(LONGEST_HEAD + 1).count() {
                    tokens.extend(word.folded.chars().take(length).chain([HEAD_MARK, ' ']));
                }
            }
        }
        for token in words.windows(2).filter_map(phrase_token).chain(line_token(&words)) {
            tokens.extend([&token, " "]);
        }
    }
    for label in labels {
        // Writing to a string cannot fail.
        let _ = write!(tokens, "{label} ");
    }
    tokens
}

pub(super) fn words(text: &str) -> Vec<Word> {
    let mut words = Vec::new();
    for (start, character) in text.char_indices() {
        let bytes = start..start + character.len_utf8();
        if character.is_ascii() || is_han(character) {
            take(&mut words, character.to_ascii_lowercase(), bytes);
        } else if is_accent(character) {
            if let Some(it) = words.last_mut().filter(|last| last.bytes.end == start) {
                it.bytes.end = bytes.end;
            }
        } else {
            for letter in character.nfkd().flat_map(char::to_lowercase).filter(|it| !is_accent(*it)).nfc() {
                match plain_spelling(letter) {
                    Some(letters) => {
                        for letter in letters.chars() {
                            take(&mut words, letter, bytes.clone());
                        }
                    }
                    None => take(&mut words, letter, bytes.clone()),
                }
            }
        }
    }
    for word in words.iter_mut().filter(|word| !word.unspaced) {
        word.stem = stem(&word.folded);
        word.has_capital = text.split_at(word.bytes.start).1.starts_with(char::is_uppercase);
    }
    words
}

fn take(words: &mut Vec<Word>, letter: char, bytes: Range<usize>) {
    let is_letter = letter.is_alphanumeric() || (!letter.is_ascii() && is_combining_mark(letter));
    if !is_letter && !is_picture(letter) {
        return;
    }
    let unspaced = !is_letter || is_unspaced(letter);
    match words.last_mut().filter(|last| !unspaced && !last.unspaced && last.bytes.end >= bytes.start) {
        Some(last) => {
            if last.folded.len() < LONGEST_WORD {
                last.folded.push(letter);
            }
            last.bytes.end = bytes.end;
        }
        None => {
            let folded = if unspaced { one_script(letter) } else { letter }.into();
            words.push(Word { folded, bytes, unspaced, has_capital: false, stem: None });
        }
    }
}

/// Also the selectors and skin tones that only change how an emoji looks, and the soft hyphen.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36F}' | '\u{AD}' | '\u{FE00}'..='\u{FE0F}' | '\u{1F3FB}'..='\u{1F3FF}')
}

fn is_picture(character: char) -> bool {
    matches!(character, '\u{2600}'..='\u{27BF}' | '\u{1F000}'..='\u{1FAFF}')
}

/// Thai and Lao, Han and kana, and Hangul, whose particles join their word.
fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{E00}'..='\u{EFF}' | '\u{3005}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{20000}'..='\u{3FFFF}')
}

/// Letters that Unicode does not take apart, as people type them without the key.
fn plain_spelling(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'ø' => "o",
        'ł' => "l",
        'đ' => "d",
        'ı' => "i",
        'ς' => "σ",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folded(text: &str) -> String {
        words(text).into_iter().map(|word| word.folded).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn case_width_and_accents_do_not_matter() {
        assert_eq!(
            folded("CAFÉ cafe\u{301}s Ｑ３－ｐｌａｎ Straße ŁÓDŹ İzmir"),
            "cafe cafes q3 plan strasse lodz izmir"
        );
        assert_eq!(folded("用Rust写👍🏽，ｶﾅ"), "用 rust 写 👍 カ ナ");
    }

    #[test]
    fn neighbours_pair_up_and_words_have_heads() {
        assert!(tokens("體檢，好 Plans", &[]).starts_with("体 体检 检 好 plan p· pl· pla· plan· »"));
    }
}
