//! Cuts a message into cues, fillers and subjects, by the patterns in `assets/continuation.txt`. No dictionary is needed.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use crate::search::rules::tokens::words;
use crate::text::narrow;

/// Stands among the tokens for any punctuation that ends a clause.
const PAUSE: &str = ",";

#[derive(Debug, Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Cue,
    Pointer,
    Done,
    Subject,
    Filler,
    Pause,
}

#[derive(Debug)]
pub struct Piece<'a> {
    pub role: Role,
    pub tokens: &'a [String],
}

/// The choices for one place in a pattern, each as tokens.
type Slot = Vec<Vec<String>>;

/// One way to begin a pattern, and what must follow it.
struct Pattern {
    role: Role,
    opening: Vec<String>,
    rest: Arc<[Slot]>,
}

/// By their first token.
static PATTERNS: LazyLock<HashMap<String, Vec<Pattern>>> = LazyLock::new(|| {
    let mut patterns = HashMap::<_, Vec<_>>::default();
    let mut role = Role::Filler;
    for line in include_str!("../../../../assets/continuation.txt").lines().filter(|line| !line.starts_with('#')) {
        if let Some(heading) = line.strip_prefix('[').and_then(|name| name.trim_end_matches(']').parse().ok()) {
            role = heading;
            continue;
        }
        let mut slots = line.split_whitespace().map(|slot| slot.split('|').map(tokens).collect::<Slot>());
        let openings = slots.next().unwrap_or_default();
        let rest: Arc<[Slot]> = slots.collect();
        for opening in openings {
            let first = opening.first().cloned().unwrap_or_default();
            patterns.entry(first).or_default().push(Pattern { role, opening, rest: rest.clone() });
        }
    }
    patterns
});

/// The words as the index has them, and the pauses between them.
pub fn tokens(text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    let mut end = None;
    for word in words(text).iter().filter(|word| word.folded.starts_with(char::is_alphanumeric)) {
        let gap = end.and_then(|end| text.get(end..word.bytes.start)).unwrap_or_default();
        end = Some(word.bytes.end);
        if gap.contains(|it| ",.!?;:。、—…\n".contains(narrow(it))) {
            tokens.push(PAUSE.into());
        }
        tokens.push(word.singular().into());
    }
    tokens
}

/// The most tokens that the slots can take from the start of `tokens`.
fn longest(slots: &[Slot], tokens: &[String]) -> Option<usize> {
    let Some((choices, rest)) = slots.split_first() else { return Some(0) };
    choices
        .iter()
        .filter_map(|choice| Some(choice.len() + longest(rest, tokens.strip_prefix(choice.as_slice())?)?))
        .max()
}

fn phrase_at(tokens: &[String]) -> Option<(Role, usize)> {
    let length =
        |it: &Pattern| Some(it.opening.len() + longest(&it.rest, tokens.strip_prefix(it.opening.as_slice())?)?);
    // Of two that are as long, the earlier in the file wins.
    let patterns = PATTERNS.get(tokens.first()?)?.iter().rev();
    patterns.filter_map(|it| Some((it.role, length(it)?))).max_by_key(|(_, length)| *length)
}

/// Subjects that touch are one piece.
pub fn pieces(tokens: &[String]) -> Vec<Piece<'_>> {
    let mut pieces = Vec::<Piece>::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let unknown = (if token == PAUSE { Role::Pause } else { Role::Subject }, 1);
        let (role, length) = phrase_at(&tokens[at..]).unwrap_or(unknown);
        let joined = pieces.pop_if(|last| role == Role::Subject && last.role == role).map_or(0, |it| it.tokens.len());
        pieces.push(Piece { role, tokens: &tokens[at - joined..at + length] });
        at += length;
    }
    pieces
}
