//! Names as they are typed without an input method: pinyin, initials, and letters without their accents.

use pinyin::{ToPinyin, ToPinyinMulti};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::text::is_han;

/// A name is followed this far, so that the places reached fit in one word of bits.
const MAX_PARTS: usize = 100;

/// Characters with two everyday readings, the one in names first. 吕 is LYU in a passport.
#[rustfmt::skip]
const TWO_READINGS: &[(char, [&str; 2])] = &[
    ('曾', ["zeng", "ceng"]), ('单', ["shan", "dan"]), ('單', ["shan", "dan"]), ('解', ["xie", "jie"]),
    ('仇', ["qiu", "chou"]), ('区', ["ou", "qu"]), ('區', ["ou", "qu"]), ('查', ["zha", "cha"]),
    ('朴', ["piao", "pu"]), ('乐', ["yue", "le"]), ('樂', ["yue", "le"]), ('盖', ["ge", "gai"]),
    ('缪', ["miao", "mou"]), ('翟', ["zhai", "di"]), ('覃', ["qin", "tan"]), ('尉', ["yu", "wei"]),
    ('万', ["wan", "mo"]), ('俟', ["qi", "si"]), ('长', ["chang", "zhang"]), ('長', ["chang", "zhang"]),
    ('朝', ["chao", "zhao"]), ('重', ["chong", "zhong"]), ('种', ["chong", "zhong"]), ('行', ["xing", "hang"]),
    ('秘', ["bi", "mi"]), ('繁', ["po", "fan"]), ('召', ["shao", "zhao"]), ('折', ["she", "zhe"]),
    ('员', ["yuan", "yun"]), ('黑', ["hei", "he"]), ('藏', ["zang", "cang"]), ('都', ["du", "dou"]),
    ('柏', ["bai", "bo"]), ('薄', ["bo", "bao"]), ('卜', ["bu", "bo"]), ('隗', ["wei", "kui"]),
    ('茜', ["qian", "xi"]), ('蔚', ["wei", "yu"]), ('会', ["hui", "kuai"]), ('厦', ["xia", "sha"]),
    ('吕', ["lü", "lyu"]), ('呂', ["lü", "lyu"]),
];

pub enum Part {
    /// With its everyday readings, which may be the same twice.
    Han(char, [&'static str; 2]),
    Word(String),
}

#[derive(Debug, PartialEq)]
pub enum Reach {
    Whole,
    Some,
}

/// Each Han character, and each word in other scripts.
pub fn parts(text: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut in_word = false;
    let mut take = |character: char| {
        let reading = character.to_pinyin().map(|reading| reading.plain());
        let is_letter = reading.is_none() && character.is_alphanumeric();
        match (reading, parts.last_mut()) {
            (Some(usual), _) => {
                let two = TWO_READINGS.iter().find(|(listed, _)| *listed == character);
                parts.push(Part::Han(character, two.map_or([usual; 2], |(_, readings)| *readings)));
            }
            (None, Some(Part::Word(word))) if is_letter && in_word => word.extend(character.to_lowercase()),
            (None, _) if is_letter => parts.push(Part::Word(character.to_lowercase().collect())),
            (None, _) => {}
        }
        in_word = is_letter;
    };
    if text.chars().all(|character| character.is_ascii() || is_han(character)) {
        for character in text.chars() {
            take(character);
        }
    } else {
        for character in text.nfkd().filter(|character| !is_combining_mark(*character)) {
            take(character);
        }
    }
    parts.truncate(MAX_PARTS);
    parts
}

pub fn written(parts: &[Part]) -> String {
    let written = |part: &Part| match part {
        Part::Han(character, _) => character.to_string(),
        Part::Word(word) => word.clone(),
    };
    parts.iter().map(written).collect()
}

pub fn spelled(parts: &[Part]) -> String {
    parts.iter().map(|part| part.readings()[0]).collect()
}

impl Part {
    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    fn readings(&self) -> [&str; 2] {
        match self {
            Self::Han(_, readings) => *readings,
            Self::Word(word) => [word; 2],
        }
    }

    /// Rare readings too.
    pub fn each_spelling(&self, mut take: impl FnMut(&str)) {
        for reading in self.readings() {
            take(reading);
        }
        if let Self::Han(character, _) = self {
            take(character.encode_utf8(&mut [0; 4]));
            for reading in character.to_pinyin_multi().into_iter().flatten() {
                take(reading.plain());
            }
        }
    }
}

/// How many bytes at the start of `typed` follow `spelling`, and whether they are all of it. ü is typed v or u.
fn follow(spelling: &str, typed: &str) -> (usize, bool) {
    let mut typed = typed.chars();
    let mut length = 0;
    for letter in spelling.chars() {
        match typed.next().filter(|key| *key == letter || (letter == 'ü' && matches!(key, 'u' | 'v'))) {
            Some(key) => length += key.len_utf8(),
            None => return (length, false),
        }
    }
    (length, true)
}

/// Whether `typed` spells neighbouring parts, each in full or by its initial, the last perhaps unfinished.
/// A rare reading counts only in full, and in the whole of a longer name: 王 is also yù, but `yu` does not mean it.
pub fn reach(parts: &[Part], typed: &str) -> Option<Reach> {
    if typed.is_empty() || typed.len() >= u128::BITS as usize {
        return None;
    }
    // Bit N is set when the parts so far can take up N bytes: all of the parts, or the last few of them.
    let mut whole = 1_u128;
    let mut some = 0_u128;
    let end = 1_u128 << typed.len();
    let mut reached = None;
    for part in parts {
        let starts = (some | 1, whole);
        whole = 0;
        some = 0;
        for (at, _) in typed.char_indices().filter(|(at, _)| (starts.0 | starts.1) >> at & 1 == 1) {
            let rest = typed.split_at(at).1;
            let mut ends = 0;
            for reading in part.readings() {
                let (length, is_all) = follow(reading, rest);
                let initial = if ["zh", "ch", "sh"].iter().any(|pair| reading.starts_with(pair)) { 2 } else { 1 };
                for length in 1..=length.min(initial) {
                    ends |= 1 << (at + length);
                }
                ends |= u128::from(is_all || length == rest.len()) << (at + length);
            }
            if let Part::Han(character, _) = part {
                ends |= u128::from(rest.starts_with(*character)) << (at + character.len_utf8()).min(typed.len());
            }
            some |= if starts.0 >> at & 1 == 1 { ends } else { 0 };
            if starts.1 >> at & 1 == 1 {
                whole |= ends;
                part.each_spelling(|spelling| {
                    let (length, is_all) = follow(spelling, rest);
                    whole |= u128::from(is_all && parts.len() > 1) << (at + length);
                });
            }
        }
        if some & end != 0 {
            reached = Some(Reach::Some);
        }
    }
    if whole & end != 0 { Some(Reach::Whole) } else { reached }
}
