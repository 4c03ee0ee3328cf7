//! Making text that people mean as the same compare as the same.

use unicode_normalization::UnicodeNormalization;

use super::is_han;

/// A key for matching: NFKC, lower case and no whitespace.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    let visible = |character: &char| !character.is_whitespace();
    if text.chars().all(|character| character.is_ascii() || is_han(character)) {
        folded.extend(text.chars().filter(visible));
        folded.make_ascii_lowercase();
    } else {
        // Greek has two lower-case sigmas for one capital.
        let one_sigma = |letter| if letter == 'ς' { 'σ' } else { letter };
        folded.extend(text.nfkc().filter(visible).flat_map(char::to_lowercase).map(one_sigma));
    }
    folded
}

/// The ASCII character behind a full-width form, as input methods type them. Anything else is unchanged.
pub fn narrow(character: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match character {
        '\u{3000}' => ' ',
        '！'..='～' => char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET).unwrap_or(character),
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_width_spacing_and_composition_do_not_matter() {
        assert_eq!(fold(" Alice\tChen 老 王"), "alicechen老王");
        assert_eq!(fold("Ａｌｉｃｅ　Chen老王"), "alicechen老王");
        assert_eq!(fold("JOSE\u{301}"), "josé");
        assert_eq!(fold("ΝΙΚΟΣ"), fold("νικος"));
    }

    #[test]
    fn full_width_forms_become_ascii() {
        assert_eq!("／？１４：３０　～好。".chars().map(narrow).collect::<String>(), "/?14:30 ~好。");
    }
}
