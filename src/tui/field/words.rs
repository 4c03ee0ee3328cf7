//! How far a word key goes.

use crate::text;

/// Without spaces to go by, a step is the length of most Chinese words.
const UNSPACED_STEP: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Space,
    Letter,
    /// A letter of a script that is written without spaces.
    Unspaced,
    Punctuation,
    Symbol,
}

fn kind(cluster: &str) -> Kind {
    let first = cluster.chars().next().map_or(' ', text::narrow);
    let thai_to_khmer = matches!(first, '\u{E00}'..='\u{109F}' | '\u{1780}'..='\u{17FF}');
    match first {
        _ if first.is_whitespace() => Kind::Space,
        _ if first.is_ascii_alphanumeric() || first == '_' => Kind::Letter,
        _ if first.is_ascii() => Kind::Punctuation,
        _ if !first.is_alphanumeric() => Kind::Symbol,
        _ if thai_to_khmer || text::width(cluster) > 1 => Kind::Unspaced,
        _ => Kind::Letter,
    }
}

/// The bytes in one step over `clusters`, which lead away from the caret: any spaces, then one word.
pub fn step<'a>(clusters: impl Iterator<Item = &'a str>) -> usize {
    let mut clusters = clusters.map(|cluster| (kind(cluster), cluster.len())).peekable();
    let mut bytes = 0;
    while let Some((_, length)) = clusters.next_if(|&(kind, _)| kind == Kind::Space) {
        bytes += length;
    }
    let Some(&(word, _)) = clusters.peek() else { return bytes };
    let longest = match word {
        Kind::Unspaced => UNSPACED_STEP,
        Kind::Symbol => 1,
        _ => usize::MAX,
    };
    bytes + clusters.take(longest).take_while(|&(kind, _)| kind == word).map(|(_, length)| length).sum::<usize>()
}
