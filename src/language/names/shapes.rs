//! Names by their shape alone, for where the Chinese dictionary would cost too much. It misses more than the detector.

use std::sync::LazyLock;

use super::chinese::COUNTERS;
use super::english::English;
use super::{Words, list};
use crate::text;

/// Surnames that are words too, but too common to do without.
const ALSO_SURNAMES: &[&str] = &["张", "周", "黄", "马"];
/// They begin like 小程 and 老陈.
const LOOKALIKES: &[&str] = &["小程序", "小范围", "老陈醋", "小苏打", "老黄历", "小马虎", "小周末"];

struct Lists {
    surnames: Words,
    given: Words,
    given_or_words: Words,
    titles: Words,
    not_names: Words,
}

static ENGLISH: LazyLock<English> = LazyLock::new(English::load);
static CHINESE: LazyLock<Lists> = LazyLock::new(|| Lists {
    surnames: list(include_str!("../../../assets/names/zh-surnames.txt")),
    given: list(include_str!("../../../assets/names/zh-given.txt")),
    given_or_words: list(include_str!("../../../assets/names/zh-given-or-words.txt")),
    titles: list(include_str!("../../../assets/names/zh-titles.txt")),
    not_names: list(include_str!("../../../assets/names/zh-not-names.txt")),
});

pub fn by_shape(words: &str) -> Vec<&str> {
    let mut found: Vec<_> = ENGLISH.find(words).into_iter().filter_map(|at| words.get(at)).collect();
    let mut free_from = 0;
    for (at, _) in words.match_indices(text::is_han) {
        let (before, rest) = words.split_at(at);
        let is_measure_word =
            rest.starts_with(['张', '周']) && before.ends_with(|it: char| it.is_numeric() || COUNTERS.contains(it));
        if at >= free_from
            && !is_measure_word
            && let Some(name) = CHINESE.name_at(rest)
        {
            free_from = at + name.len();
            found.push(name);
        }
    }
    found
}

impl Lists {
    fn is_surname(&self, word: &str) -> bool {
        self.surnames.contains(word) || ALSO_SURNAMES.contains(&word)
    }

    fn name_at<'a>(&self, words: &'a str) -> Option<&'a str> {
        let mut characters = words.split_inclusive(|_| true);
        let first = characters.next()?;
        let second = characters.next()?;
        let third = characters.next().unwrap_or_default();
        let is_familiar = ["老", "小"].contains(&first) && self.is_surname(second);
        if !is_familiar && !self.is_surname(first) {
            return None;
        }
        let (two, three) =
            (words.get(..first.len() + second.len())?, words.get(..[first, second, third].concat().len())?);
        let may_be_given = self.given.contains(second) || self.given_or_words.contains(second);
        if self.not_names.contains(two) || self.not_names.contains(three) || LOOKALIKES.contains(&three) {
            None
        } else if is_familiar {
            Some(two)
        } else if self.titles.contains(three.strip_prefix(first)?) || may_be_given && self.given.contains(third) {
            Some(three)
        } else {
            (self.given.contains(second) || self.titles.contains(second)).then_some(two)
        }
    }
}
