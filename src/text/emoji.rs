//! The emoji of Unicode, with their English names and short codes.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Written by `build.rs`: a line for each, with its name and its codes after tabs. One with a skin tone has a fourth field.
const TABLE: &str = include_str!(concat!(env!("OUT_DIR"), "/emoji.txt"));
/// Asks for the coloured form, and is often left out.
const VARIATION_SELECTOR: char = '\u{fe0f}';

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Emoji {
    /// In its fully qualified form.
    pub text: &'static str,
    pub name: &'static str,
    codes: &'static str,
    has_skin_tone: bool,
}

impl Emoji {
    /// In Unicode's order, without the skin tones.
    pub fn listed() -> impl Iterator<Item = Self> {
        all().filter(|emoji| !emoji.has_skin_tone)
    }

    pub fn of(text: &str) -> Option<Self> {
        static BY_TEXT: LazyLock<HashMap<String, Emoji>> =
            LazyLock::new(|| all().map(|emoji| (emoji.text.replace(VARIATION_SELECTOR, ""), emoji)).collect());
        BY_TEXT.get(&text.replace(VARIATION_SELECTOR, "")).copied()
    }

    pub fn with_code(code: &str) -> Option<Self> {
        all().find(|emoji| emoji.codes().any(|own| own == code))
    }

    /// Such as `tada`, without colons.
    pub fn codes(self) -> impl Iterator<Item = &'static str> {
        self.codes.split_whitespace()
    }
}

fn all() -> impl Iterator<Item = Emoji> {
    TABLE.lines().filter_map(|line| {
        let mut fields = line.split('\t');
        Some(Emoji {
            text: fields.next()?,
            name: fields.next()?,
            codes: fields.next()?,
            has_skin_tone: fields.next().is_some(),
        })
    })
}
