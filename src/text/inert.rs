//! Making other people's text safe to show: it cannot command the terminal, reorder a row or spill out of one.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthChar;

use super::is_han;

const TAB: &str = "    ";
/// Marks on one letter. Tibetan and pointed Hebrew need this many.
const MAX_MARKS: usize = 5;
/// Characters in one cluster. The longest emoji has ten.
const MAX_CLUSTER: usize = 16;
/// Flags such as Scotland's are this character followed by invisible tag letters.
const BLACK_FLAG: char = '🏴';

/// `text` with controls shown as visible stand-ins, invisible formatting dropped, stacked marks bounded, tabs as
/// spaces and every kind of line ending as `\n`.
pub fn inert(text: &str) -> Cow<'_, str> {
    neutralise(text, '\n')
}

/// Like [`inert`], with a space for each line ending.
pub fn inert_line(text: &str) -> Cow<'_, str> {
    neutralise(text, ' ')
}

/// Like [`inert`], for code and drafts, whose tabs matter.
pub fn inert_with_tabs(text: &str) -> String {
    text.split('\t').map(inert).collect::<Vec<_>>().join("\t")
}

/// JSON that means the same, with whatever could steer a terminal written as an escape.
pub fn inert_json(json: String) -> String {
    let steers = |c| matches!(c, '\u{7f}'..='\u{9f}' | '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !json.contains(steers) {
        return json;
    }
    json.chars().map(|c| if steers(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }).collect()
}

fn neutralise(text: &str, line_ending: char) -> Cow<'_, str> {
    if text.chars().all(|character| is_plain(character) || character == line_ending) {
        return Cow::Borrowed(text);
    }
    let safe: String = replace_characters(text, line_ending)
        .graphemes(true)
        .map(|cluster| if cluster.chars().nth(MAX_CLUSTER).is_some() { "\u{FFFD}" } else { cluster })
        .collect();
    if safe == text { Cow::Borrowed(text) } else { Cow::Owned(safe) }
}

fn is_plain(character: char) -> bool {
    matches!(character, ' '..='~' | '‐'..='‧' | '、'..='】' | '！'..='～') || is_han(character)
}

fn replace_characters(text: &str, line_ending: char) -> String {
    let mut safe = String::with_capacity(text.len());
    let mut marks = 0;
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\r' if characters.peek() == Some(&'\n') => continue,
            '\n' | '\r' | '\u{2028}' | '\u{2029}' => safe.push(line_ending),
            '\t' => safe.push_str(TAB),
            '\0'..='\x1f' => safe.extend(char::from_u32(u32::from('␀') + u32::from(character))),
            '\x7f' => safe.push('␡'),
            // Direction overrides have no honest use in a chat, so the reader sees that one was there.
            '\u{80}'..='\u{9F}' | '\u{202D}' | '\u{202E}' => safe.push(char::REPLACEMENT_CHARACTER),
            _ if is_tag(character) => {
                if continues_flag(&safe) {
                    safe.push(character);
                }
                continue;
            }
            _ if is_invisible(character) => continue,
            _ if character.width() == Some(0) => {
                marks += 1;
                if marks <= MAX_MARKS {
                    safe.push(character);
                }
                continue;
            }
            _ => safe.push(character),
        }
        marks = 0;
    }
    safe
}

fn is_tag(character: char) -> bool {
    matches!(character, '\u{E0000}'..='\u{E007F}')
}

fn continues_flag(before: &str) -> bool {
    before.chars().rev().take(7).find(|&character| !is_tag(character)) == Some(BLACK_FLAG)
}

/// Formatting that takes no room. The joiners are not here, because emoji and Persian need them.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202C}' // direction marks and embeddings
        | '\u{2060}'..='\u{206F}' // word joiner, invisible operators, isolates
        | '\u{AD}' | '\u{180E}' | '\u{200B}' | '\u{FEFF}' // soft hyphen, spaces without width
        | '\u{115F}' | '\u{1160}' | '\u{3164}' | '\u{FFA0}' // Hangul fillers
        | '\u{FFF9}'..='\u{FFFB}' | '\u{1D173}'..='\u{1D17A}' // annotation and music controls
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::text::samples::{awkward_text, seeded};

    #[test]
    fn controls_become_visible_and_formatting_goes() {
        assert_eq!(inert("\x1b]0;title\x07\x7f\u{9B}2J"), "␛]0;title␇␡�2J");
        assert_eq!(inert("a\u{202E}fdp.exe"), "a�fdp.exe");
        assert_eq!(inert("\u{2067}老\u{200B}王\u{2069}\u{E0041}"), "老王");
    }

    #[test]
    fn every_line_ending_is_one_break() {
        assert_eq!(inert("a\r\nb\rc\u{2028}d\n\te"), "a\nb\nc\nd\n    e");
        assert_eq!(inert_line("a\r\nb\nc"), "a b c");
    }

    #[test]
    fn honest_text_is_untouched() {
        let scotland = "🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}";
        for text in ["好，“订3点”。\nok", "👨‍👩‍👧❤️🇨🇳👍🏽1️⃣", scotland, "Vie\u{323}\u{302}t", "می\u{200C}روم", "क्षि"]
        {
            assert!(matches!(inert(text), Cow::Borrowed(same) if same == text), "{text}");
        }
    }

    #[test]
    fn one_cluster_cannot_grow_without_bound() {
        assert_eq!(inert(&format!("z{}a", "\u{301}\u{200B}".repeat(500))), format!("z{}a", "\u{301}".repeat(5)));
        assert_eq!(inert(&"👨\u{200D}".repeat(500)), "�");
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn nothing_active_survives_and_a_second_pass_changes_nothing(text in awkward_text()) {
            let active = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
            let safe = inert(&text);
            prop_assert!(!safe.contains(|c| c != '\n' && active(c)));
            prop_assert!(!inert_line(&text).contains(active));
            prop_assert_eq!(&inert(&safe), &safe);
        }
    }
}
