//! What is known about the words of a name.

use std::sync::LazyLock;

use crate::profile::roster::Map;

const DOUBLE_SURNAMES: [&str; 14] =
    ["欧阳", "歐陽", "司马", "司馬", "上官", "诸葛", "司徒", "慕容", "皇甫", "令狐", "夏侯", "东方", "尉迟", "公孙"];

/// A word that is not itself part of a person's name. `assets/likeness/words.txt` lists them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Word {
    Title,
    Man,
    Woman,
    Generation,
    Relative,
    Line,
    Role,
    Company,
    Place,
    Mailbox,
    Nobody,
}

fn lines(list: &'static str) -> impl Iterator<Item = std::str::SplitWhitespace<'static>> {
    list.lines().filter(|line| !line.starts_with('#')).map(str::split_whitespace)
}

/// The words of names, and those of email addresses.
static WORDS: LazyLock<[Map<&str, Word>; 2]> = LazyLock::new(|| {
    let mut maps = [Map::default(), Map::default()];
    for mut line in lines(include_str!("../../../../assets/likeness/words.txt")) {
        if let Some(kind) = line.next().and_then(|kind| kind.parse().ok()) {
            maps[usize::from(matches!(kind, Word::Mailbox | Word::Nobody))].extend(line.map(|word| (word, kind)));
        }
    }
    maps
});

static SURNAMES: LazyLock<Vec<char>> = LazyLock::new(|| {
    let mut surnames: Vec<_> = include_str!("../../../../assets/likeness/surnames.txt").chars().collect();
    surnames.sort_unstable();
    surnames
});

pub fn in_name(word: &str) -> Option<Word> {
    WORDS[0].get(word).copied()
}

pub fn in_email(word: &str) -> Option<Word> {
    WORDS[1].get(word).copied()
}

/// The Chinese surname with which this starts, and the rest.
pub fn split_surname(name: &str) -> Option<(&str, &str)> {
    let double = DOUBLE_SURNAMES.into_iter().find(|surname| name.starts_with(surname)).map(str::len);
    let single = || name.chars().next().filter(|first| SURNAMES.binary_search(first).is_ok()).map(char::len_utf8);
    Some(name.split_at(double.or_else(single)?))
}

pub fn is_surname(text: &str) -> bool {
    split_surname(text).is_some_and(|(_, rest)| rest.is_empty())
}
