//! Words for parts of the day, such as `pm`, `abends` and `晚上`. Each means twelve hours, and is known by the first.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::stamp::{after_word, digit, is_blank, skip_blanks};

const LONGEST_BYTES: usize = 100;
/// Those that are nobody's name.
const UNMISTAKABLE: &[(u32, &[&str])] = &[
    (0, &["上午", "凌晨", "清晨", "早上", "午前", "오전", "am", "a.m.", "a. m.", "vorm.", "ص"]),
    (6, &["中午"]),
    (12, &["下午", "傍晚", "午後", "오후", "pm", "p.m.", "p. m.", "nachm.", "م"]),
    (15, &["晚上"]),
];

static ALL: LazyLock<HashMap<String, u32>> = LazyLock::new(|| {
    let mut periods = HashMap::new();
    for line in include_str!("../../../assets/day-periods.txt").lines() {
        if let Some((start, words)) = line.split_once(' ')
            && let Ok(start) = start.parse()
        {
            periods.extend(words.split('|').map(|word| (key(word), start)));
        }
    }
    periods
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Periods {
    /// For a time that a name may follow. Em and Sera are people, as well as the afternoon and the evening.
    Unmistakable,
    /// For a stamp whose end is known.
    All,
}

impl Periods {
    /// The first hour of the part of the day that the text starts with, and the rest of the text.
    pub fn start_of(self, text: &str) -> Option<(u32, &str)> {
        let text = skip_blanks(text);
        if !text.starts_with(char::is_alphabetic) {
            return None;
        }
        let unmistakable = || {
            let mut periods = UNMISTAKABLE.iter();
            periods.find_map(|(start, words)| Some((*start, words.iter().find_map(|it| after_word(text, it))?)))
        };
        if self == Self::Unmistakable {
            return unmistakable();
        }
        let (words, rest) = text.split_at(text.find(|it| it == ',' || digit(it).is_some()).unwrap_or(text.len()));
        let known = if words.len() <= LONGEST_BYTES { ALL.get(&key(words)) } else { None };
        known.map(|start| (*start, rest)).or_else(unmistakable)
    }
}

fn key(words: &str) -> String {
    let letters = words.chars().filter(|it| !is_blank(*it) && *it != '.');
    letters.map(|it| if it == '’' { '\'' } else { it }).flat_map(char::to_lowercase).collect()
}
