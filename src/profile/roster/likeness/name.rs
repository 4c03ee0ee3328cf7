//! Taking a saved name apart: `Dr. Okafor, Chidi (work)`, `保险 沈红梅`, `Leo's mum`.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::han::HanName;
use super::words::{self, Word};
use crate::text::is_han;

const LONGEST_READ: usize = 80;

#[derive(Debug, Default)]
pub struct Name {
    /// Every word, in lower case and without accents, sorted.
    pub written: Vec<String>,
    pub han: Option<HanName>,
    /// The name itself in other scripts, with the surname last where a comma shows which that is.
    pub words: Vec<String>,
    /// What was added to say which person this is, such as a company.
    pub remarks: Vec<String>,
    /// Numbers, Jr or III, and the 老 or 小 before a surname.
    pub marks: Vec<String>,
    /// `mum`, in `Leo's mum`.
    pub relative: Option<String>,
    /// [`Word::Man`] or [`Word::Woman`], by a title.
    pub sex: Option<Word>,
    /// It says which of someone's numbers this is, as in `Tom (work)`.
    pub names_a_line: bool,
    pub is_business: bool,
    /// With one, as in `Dr. Osei` or `Grandma Rose`, a single word is a real name and no nickname.
    pub has_title: bool,
}

/// In lower case and without accents.
fn plain(name: &str) -> String {
    let name = name.chars().take(LONGEST_READ);
    if name.clone().all(|character| character.is_ascii() || is_han(character)) {
        return name.map(|character| character.to_ascii_lowercase()).collect();
    }
    let mut plain = String::new();
    for letter in name.nfkd().filter(|it| !is_combining_mark(*it)).flat_map(char::to_lowercase) {
        match letter {
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' | 'ð' => plain.push('d'),
            'ı' => plain.push('i'),
            '’' => plain.push('\''),
            _ => plain.push(letter),
        }
    }
    plain
}

/// Runs of Han characters, of digits and of other letters. A hyphen or an apostrophe does not end a word.
fn split_words(text: &str) -> Vec<String> {
    let class = |character: char| (is_han(character), character.is_numeric());
    let mut words: Vec<String> = Vec::new();
    let mut previous = None;
    for character in text.chars() {
        if character.is_alphanumeric() {
            match words.last_mut() {
                Some(word) if previous == Some(class(character)) => word.push(character),
                _ => words.push(character.into()),
            }
            previous = Some(class(character));
        } else if !matches!(character, '-' | '\'') || previous != Some((false, false)) {
            previous = None;
        }
    }
    words
}

fn generation(word: &str) -> &str {
    match word {
        "jnr" | "junior" => "jr",
        "snr" | "senior" => "sr",
        _ => word,
    }
}

impl Name {
    pub fn read(name: &str) -> Self {
        let plain = plain(name);
        let mut read = Self::default();
        // An email address that stands in for a name often spells it.
        let is_email = plain.contains('@') && !plain.contains(' ');
        let text = if is_email { plain.split('@').next().unwrap_or_default() } else { &plain };
        let mut han = Vec::new();
        let pieces = text.split(" - ").flat_map(|piece| piece.split(['(', '[', '【', '|', '/', '@', '–', '—', '<']));
        for piece in pieces {
            let (piece, after) = piece.split_once([')', ']', '】']).unwrap_or((piece, ""));
            let has_name = !read.words.is_empty();
            let is_opening_remark = after.chars().any(char::is_alphabetic);
            read.take_piece(piece, has_name || is_opening_remark, &mut han);
            read.take_piece(after, false, &mut han);
        }
        // `Grandma Rose` is Rose, but `Assistant to Rose` is not.
        let is_title = read.written.first() == read.relative.as_ref() && !read.words.is_empty();
        if is_title && !matches!(read.words[0].as_str(), "of" | "to") {
            read.relative = None;
            read.has_title = true;
        }
        read.take_han(han);
        if is_email {
            read.written = vec![plain];
        }
        read.written.sort_unstable();
        read
    }

    /// Whether the two differ only in case, accents, punctuation and the order of their words.
    pub fn is_written_as(&self, other: &Self) -> bool {
        !self.written.is_empty() && self.written == other.written && self.marks == other.marks
    }

    /// Whether it has both a given name and a surname.
    pub fn is_full(&self) -> bool {
        !self.is_business && (self.han.as_ref().is_some_and(HanName::is_full) || self.words.len() > 1)
    }

    /// Whether many people have such a name: `Anna`, 老王 or 王伟.
    pub fn is_short(&self) -> bool {
        self.han.as_ref().map_or(self.words.len() < 2, |han| han.surname.chars().chain(han.rest.chars()).count() < 3)
    }

    /// Whether it says only what someone is, as `Mum` or 房东 does.
    pub fn is_label(&self) -> bool {
        self.han.is_none() && self.words.is_empty()
    }

    fn take_piece(&mut self, piece: &str, is_remark: bool, han: &mut Vec<String>) {
        let mut before_comma = 0;
        for (index, part) in piece.split(',').enumerate() {
            let start = self.words.len();
            for word in split_words(part) {
                self.written.push(word.clone());
                if word.starts_with(is_han) {
                    han.push(word);
                } else if word.starts_with(char::is_numeric) {
                    self.marks.push(word);
                } else if !self.take_known(&word) {
                    // In `Ada Brook, Norcross Capital` the comma does not follow a surname.
                    let is_added = is_remark || index > 1 || (before_comma > 1 && part.trim().contains(' '));
                    if is_added { self.remarks.push(word) } else { self.words.push(word) }
                }
            }
            match index {
                0 => before_comma = self.words.len() - start,
                1 if before_comma == 1 && self.words.len() > start => self.words.rotate_left(start),
                _ => {}
            }
        }
        if self.relative.is_some()
            && piece.contains("'s ")
            && let Some(owner) = self.words.last_mut().filter(|word| word.ends_with('s'))
        {
            owner.pop();
        }
    }

    /// False if the word belongs to the name itself.
    pub(super) fn take_known(&mut self, word: &str) -> bool {
        match words::in_name(word) {
            None | Some(Word::Mailbox | Word::Nobody) => return false,
            Some(Word::Title) => self.has_title = true,
            Some(sex @ (Word::Man | Word::Woman)) => {
                self.sex = Some(sex);
                self.has_title = true;
            }
            Some(Word::Generation) => self.marks.push(generation(word).into()),
            Some(Word::Relative) => self.relative = Some(word.into()),
            Some(Word::Line) => self.names_a_line = true,
            Some(Word::Role) => self.remarks.push(word.into()),
            Some(Word::Company) => self.is_business |= self.remarks.is_empty(),
            Some(Word::Place) => {
                self.is_business |= self.remarks.is_empty();
                return false;
            }
        }
        true
    }
}
