//! Chinese names: a name has one of a few shapes, and lies where the dictionary finds no ordinary word.

use std::ops::Range;

use jieba_rs::{Jieba, Tag};

use super::{Words, list};

/// A compound surname and a title, as in 欧阳老师.
const MAX_CHARACTERS: usize = 4;
/// The dictionary tags many ordinary words as names. Those of two characters are mostly more frequent than this.
const RARE: usize = 60;
/// After these, 张 and 周 count things and weeks.
pub(super) const COUNTERS: &str = "一二两三四五六七八九十几半这那哪每上下本多整";
/// Made rare, so that 王总和我 is not read as 王, 总和 and 我.
const HIDING_A_TITLE: &[&str] = &["总和", "总是", "总会", "总要", "总能", "总得", "总有", "总想"];

pub struct Chinese {
    dictionary: Jieba,
    surnames: Words,
    surnames_or_words: Words,
    given: Words,
    given_or_words: Words,
    titles: Words,
    not_names: Words,
}

impl Chinese {
    pub fn load() -> Self {
        let mut dictionary = Jieba::new();
        for word in HIDING_A_TITLE {
            dictionary.add_word(word, Some(1), None);
        }
        Self {
            dictionary,
            surnames: list(include_str!("../../../assets/names/zh-surnames.txt")),
            surnames_or_words: list(include_str!("../../../assets/names/zh-surnames-or-words.txt")),
            given: list(include_str!("../../../assets/names/zh-given.txt")),
            given_or_words: list(include_str!("../../../assets/names/zh-given-or-words.txt")),
            titles: list(include_str!("../../../assets/names/zh-titles.txt")),
            not_names: list(include_str!("../../../assets/names/zh-not-names.txt")),
        }
    }

    pub fn find(&self, text: &str) -> Vec<Range<usize>> {
        // Guessing at unknown words would glue a name to the verb after it.
        let words = self.dictionary.tag(text, false);
        let mut found = Vec::new();
        let mut next = 0;
        while let Some(first) = words.get(next) {
            let before = next.checked_sub(1).map_or("", |before| words[before].word);
            let mut runs = (1..=MAX_CHARACTERS).rev().filter_map(|length| words.get(next..next + length));
            let name = runs.find(|run| self.is_name(before, run));
            found.extend(name.and_then(<[Tag]>::last).map(|last| first.byte_start..last.byte_end));
            next += name.map_or(1, <[Tag]>::len);
        }
        found
    }

    fn is_name(&self, before: &str, run: &[Tag]) -> bool {
        let length: usize = run.iter().map(|word| word.end - word.start).sum();
        if !(2..=MAX_CHARACTERS).contains(&length) {
            return false;
        }
        let name: String = run.iter().map(|word| word.word).collect();
        let counts = name.starts_with(['张', '周']) && before.ends_with(|it: char| it.is_numeric());
        let may_count = name.starts_with(['张', '周']) && before.chars().count() == 1 && COUNTERS.contains(before);
        if counts || may_count || self.not_names.contains(name.as_str()) {
            return false;
        }
        let splits = name.char_indices().skip(1).take(2).map(|(at, _)| name.split_at(at));
        splits.into_iter().any(|(head, rest)| {
            self.is_address(head, rest, run) || self.is_familiar(head, rest, run) || self.is_full(head, rest, run)
        })
    }

    /// 张医生, 王总.
    fn is_address(&self, surname: &str, title: &str, run: &[Tag]) -> bool {
        // 总 is also "always": 钱总不够花.
        let is_doubtful = ["总", "工", "导"].contains(&title) && "钱毛万常向于金包管白安".contains(surname);
        let is_word = matches!(run, [word] if !is_tagged_as_name(word) && "总工导伯".contains(title));
        self.is_surname(surname) && self.titles.contains(title) && !is_doubtful && !is_word
    }

    /// 老赵, 小敏, 阿杰, 婷婷.
    fn is_familiar(&self, head: &str, rest: &str, run: &[Tag]) -> bool {
        let has_the_shape = match head {
            "老" => self.is_surname(rest),
            "小" => self.is_surname(rest) || self.given.contains(rest),
            "阿" => self.given.contains(rest),
            "大" => self.surnames.contains(rest) && run.len() == 2,
            _ => head == rest && self.given.contains(rest),
        };
        has_the_shape && !matches!(run, [word] if !is_tagged_as_name(word) && !self.is_rare(word))
    }

    /// 李丽, 陈志强.
    fn is_full(&self, surname: &str, given: &str, run: &[Tag]) -> bool {
        let characters: Vec<_> = given.split_inclusive(|_| true).collect();
        let is_given = |character: &str| self.given.contains(character);
        let may_be_given = |character: &str| is_given(character) || self.given_or_words.contains(character);
        let has_the_shape = match characters[..] {
            [only] => is_given(only),
            [first, second] => {
                may_be_given(first) && is_given(second) || is_given(first) && "生成华光".contains(second)
            }
            _ => false,
        };
        let is_plain_surname = self.surnames.contains(surname) || "张周黄马".contains(surname);
        let is_unclaimed = match run {
            [word] => is_tagged_as_name(word) && (is_plain_surname || characters.len() == 2 || self.is_rare(word)),
            // 于/海洋 is two words, and 高德/利 a brand and a word.
            _ => run.iter().all(|word| {
                let is_the_given_name =
                    word.word == given && is_plain_surname && characters.iter().all(|it| is_given(it));
                word.end - word.start == 1
                    || word.word == surname
                    || !self.not_names.contains(word.word)
                        && (is_the_given_name || is_tagged_as_name(word) || self.is_rare(word))
            }),
        };
        self.is_surname(surname) && has_the_shape && is_unclaimed
    }

    fn is_surname(&self, word: &str) -> bool {
        self.surnames.contains(word) || self.surnames_or_words.contains(word)
    }

    fn is_rare(&self, word: &Tag) -> bool {
        self.dictionary.suggest_freq(word.word) < RARE
    }
}

fn is_tagged_as_name(word: &Tag) -> bool {
    word.tag.starts_with("nr")
}
