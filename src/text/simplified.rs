//! Traditional Chinese characters as simplified ones.

use std::sync::LazyLock;

const COMMON: &str = include_str!("../../assets/names/zh-traditional.txt");
const VARIANTS: &str = include_str!("../../assets/search/zh-variants.txt");

type Pairs = Vec<(char, char)>;

/// Of a common character that is only ever traditional. Any other is unchanged.
pub fn simplified(character: char) -> char {
    static PAIRS: LazyLock<Pairs> = LazyLock::new(|| pairs(&[COMMON]));
    look_up(&PAIRS, character)
}

/// One form for all the ways to write a character. It is for comparing only: 乾 becomes 干 even in 乾隆.
pub fn one_script(character: char) -> char {
    static PAIRS: LazyLock<Pairs> = LazyLock::new(|| pairs(&[COMMON, VARIANTS]));
    look_up(&PAIRS, character)
}

fn pairs(lists: &[&str]) -> Pairs {
    let lines = lists.iter().flat_map(|list| list.lines()).filter(|line| !line.starts_with('#'));
    let written = lines.flat_map(str::split_whitespace);
    let mut pairs: Pairs = written.filter_map(|pair| pair.chars().next().zip(pair.chars().nth(1))).collect();
    pairs.sort_unstable();
    pairs
}

fn look_up(pairs: &Pairs, character: char) -> char {
    pairs.binary_search_by_key(&character, |pair| pair.0).map_or(character, |index| pairs[index].1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_character_ends_in_one_form() {
        assert_eq!("關於檸檬餅乾，爲著裡裏麵".chars().map(one_script).collect::<String>(), "关于柠檬饼干，为着里里面");
        for (character, form) in pairs(&[COMMON, VARIANTS]) {
            assert_eq!(one_script(form), form, "{character}");
        }
    }
}
