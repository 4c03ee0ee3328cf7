//! What may stand in a chat for a word of a question. It counts for less than the word itself.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::keys::Key;
use super::stems::stem;
use super::tokens::{Word, words};

/// Words that share this many first letters are mostly of one family, as `photographer` and `photography` are.
const FAMILY_LETTERS: usize = 6;

static RELATED: LazyLock<HashMap<Key, Vec<Key>>> = LazyLock::new(|| {
    let keys = |entries: &str| -> Vec<Key> {
        entries.split_whitespace().flat_map(|entry| Key::all_at(&words(entry), 0, |_| true)).collect()
    };
    let mut related = HashMap::<Key, Vec<Key>>::new();
    for line in include_str!("../../../assets/search/related.txt").lines().filter(|line| !line.starts_with('#')) {
        let (asked, said) = line.split_once(':').unwrap_or((line, line));
        let said = keys(said);
        for key in keys(asked) {
            let others: Vec<_> = said.iter().filter(|other| **other != key).cloned().collect();
            related.entry(key).or_default().extend(others);
        }
    }
    related
});

/// Other everyday words for the same thing, and the usual things of a kind.
pub(super) fn related(key: &Key) -> &'static [Key] {
    RELATED.get(key).map_or(&[], Vec::as_slice)
}

/// A Chinese character without its neighbours, or the beginning of a long word.
pub(super) fn fragment(word: &Word) -> Option<Key> {
    if word.unspaced {
        return Some(Key::whole(word));
    }
    let head = word.folded.get(..FAMILY_LETTERS).filter(|head| head.bytes().all(|it| it.is_ascii_lowercase()))?;
    Some(Key::Start(head.to_owned(), stem(head).unwrap_or_else(|| head.to_owned())))
}
