//! Awkward text for property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "a", "word", "Supercalifragilistic", " ", "  ", "\n", "-", ".", "(", "老", "体检预约", "，", "。", "「", "」", "Ａ", "　",
    "e\u{301}", "\u{301}", "❤️", "👨‍👩‍👧", "🇨🇳", "🇨", "👍🏽", "1️⃣", "\u{200D}", "\u{FE0F}", "한", "\u{1100}", "لا", "\u{600}", "क्षि",
    "\t", "\r", "\r\n", "\x1b[2J", "\u{9B}", "\u{202E}", "\u{200B}", "\u{2028}", "🏴", "\u{E0067}",
];

/// The same cases on every run.
pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

/// A mix of scripts, emoji, controls and arbitrary characters.
pub fn awkward_text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        9 => prop::sample::select(PIECES).prop_map(str::to_owned),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}
