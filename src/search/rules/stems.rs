//! The stem that the forms of an English word share: `running` and `ran` both give `run`.

use std::collections::HashMap;
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};

/// Each irregular form, with its word.
static IRREGULAR: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("../../../assets/search/en-irregular.txt").lines().filter(|line| !line.starts_with('#'));
    let entries = lines.flat_map(|line| line.split(", ")).filter_map(|entry| entry.split_once(' '));
    entries.flat_map(|(word, forms)| forms.split(' ').map(move |form| (form, word))).collect()
});

/// Takes a folded word. `None` if it is its own stem.
pub(super) fn stem(word: &str) -> Option<String> {
    if word.len() <= 2 {
        return None;
    }
    if !word.bytes().all(|letter| letter.is_ascii_lowercase()) {
        // The rules are for English letters alone, but `mp3s` is a plural all the same.
        return word.strip_suffix('s').filter(|rest| rest.len() > 2).map(str::to_owned);
    }
    let regular = IRREGULAR.get(word).copied().unwrap_or(word);
    let stem = Stemmer::create(Algorithm::English).stem(regular);
    (stem != word).then(|| stem.into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forms_of_a_word_share_a_stem() {
        for forms in ["run runs running ran", "adopt adopted adoption", "child children", "fly flies flew", "mp3 mp3s"]
        {
            let stems: Vec<_> = forms.split(' ').map(|form| stem(form).unwrap_or(form.to_owned())).collect();
            assert!(stems.iter().all(|stem| *stem == stems[0]), "{stems:?}");
        }
        assert_eq!([stem("news"), stem("rose")], [None, None]);
    }
}
