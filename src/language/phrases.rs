//! A list of words and phrases that is quick to look for in text made `plain`.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use crate::text::is_han;

type Index = BTreeMap<char, Vec<Vec<char>>>;

/// Phrases in lower case and simplified characters, separated by `|`. None matches a part of an English word.
pub struct Phrases {
    list: &'static str,
    by_initial: OnceLock<Index>,
    by_final: OnceLock<Index>,
}

/// A letter of a script that puts spaces between its words.
pub fn is_letter(character: char) -> bool {
    !is_han(character) && character.is_alphabetic()
}

/// Whether a word or a number can begin or end here.
pub fn is_edge(text: &[char], at: usize) -> bool {
    let (Some(before), Some(after)) = (at.checked_sub(1).and_then(|at| text.get(at)), text.get(at)) else {
        return true;
    };
    !(is_letter(*before) && is_letter(*after) || before.is_ascii_digit() && after.is_ascii_digit())
}

impl Phrases {
    pub const fn new(list: &'static str) -> Self {
        Self { list, by_initial: OnceLock::new(), by_final: OnceLock::new() }
    }

    fn index(&self, key: fn(&[char]) -> Option<&char>) -> Index {
        let mut index = Index::new();
        for phrase in self.list.split('|') {
            let phrase: Vec<char> = phrase.chars().collect();
            if let Some(&key) = key(&phrase) {
                index.entry(key).or_default().push(phrase);
            }
        }
        index
    }

    fn ends<'a>(&'a self, text: &'a [char], start: usize) -> impl Iterator<Item = usize> + 'a {
        let index = self.by_initial.get_or_init(|| self.index(<[char]>::first));
        let candidates = text.get(start).filter(|_| is_edge(text, start)).and_then(|initial| index.get(initial));
        let found = candidates.into_iter().flatten().filter(move |phrase| text[start..].starts_with(phrase));
        found.map(move |phrase| start + phrase.len()).filter(|end| is_edge(text, *end))
    }

    /// The end of the longest phrase that starts here.
    pub fn after(&self, text: &[char], start: usize) -> Option<usize> {
        self.ends(text, start).max()
    }

    /// The start of the longest phrase that ends here.
    pub fn before(&self, text: &[char], end: usize) -> Option<usize> {
        let index = self.by_final.get_or_init(|| self.index(<[char]>::last));
        let before = text.get(..end).filter(|_| is_edge(text, end))?;
        let found = index.get(before.last()?)?.iter().filter(|phrase| before.ends_with(phrase));
        found.map(|phrase| end - phrase.len()).filter(|start| is_edge(text, *start)).min()
    }

    /// The first phrase that lies within the range.
    pub fn find(&self, text: &[char], within: Range<usize>) -> Option<Range<usize>> {
        let limit = within.end;
        within.into_iter().find_map(|start| Some(start..self.ends(text, start).filter(|end| *end <= limit).max()?))
    }
}
