//! What the words beside a name say of it.

use super::words::Word;
use crate::language::names::table::{Table, table};

pub static PLACES: Table = table!("en-places");

/// What people do, and things mostly do not.
const AFTER_A_PERSON: &[&str] = &[
    "said",
    "says",
    "asked",
    "asks",
    "told",
    "thinks",
    "thought",
    "wants",
    "wanted",
    "texted",
    "emailed",
    "called",
    "recommended",
    "mentioned",
    "replied",
    "knows",
    "likes",
    "loves",
    "agreed",
    "suggested",
    "promised",
    "who",
];
const BEFORE_A_PERSON: &[&str] = &[
    "ask",
    "asked",
    "tell",
    "told",
    "met",
    "meet",
    "thank",
    "thanks",
    "invite",
    "invited",
    "remind",
    "ping",
    "cc",
    "dear",
    "hi",
    "hey",
    "congrats",
    "friend",
    "colleague",
    "brother",
    "sister",
    "cousin",
    "son",
    "daughter",
    "wife",
    "husband",
    "neighbour",
    "neighbor",
    "boss",
];
/// These go with people more often than not.
const HINTS_BEFORE: &[&str] =
    &["with", "call", "called", "text", "email", "saw", "help", "let", "give", "did", "could"];
const HINTS_AFTER: &[&str] =
    &["will", "can", "can't", "won't", "just", "needs", "sent", "left", "gave", "took", "went"];
/// These go with any noun, so they only say that a word is one.
const BESIDE_A_NOUN: &[&str] = &["and", "is", "was", "has", "had"];
const AFTER_A_VERB: &[&str] = &[
    "the", "a", "an", "my", "your", "our", "this", "that", "it", "you", "we", "i", "he", "she", "they", "me", "us",
    "you're",
];
const BEFORE_A_THING: &[&str] = &["the", "a", "an", "in"];
pub const BEFORE_A_PLACE: &[&str] = &["st", "saint", "san", "santa", "fort", "lake", "mount", "port", "los", "las"];
const HINTS_OF_A_THING: &[&str] =
    &["at", "on", "my", "our", "your", "new", "via", "using", "use", "near", "into", "this"];

pub struct Surroundings {
    pub is_mid_sentence: bool,
    pub is_person: bool,
    pub hints_at_a_person: bool,
    pub is_noun: bool,
    /// As in "Will you" and "Mark the date".
    pub is_verb: bool,
    pub is_place: bool,
    pub is_thing: bool,
    pub hints_at_a_thing: bool,
    /// It is one of several capitalised words, as in the name of a film or a firm.
    pub is_in_a_title: bool,
}

impl Surroundings {
    pub fn of(before: Option<&Word>, first: &Word, last: &Word, after: Option<&Word>) -> Self {
        let previous = before.filter(|_| first.follows_closely());
        let next = after.filter(|it| it.follows_closely());
        let is_in = |word: Option<&Word>, list: &[&str]| word.is_some_and(|it| list.contains(&it.lower.as_str()));
        let has_a_capital = |word: &&Word| word.is_capitalised() && !word.lower.starts_with("i'");
        let capital_before = previous.filter(has_a_capital).filter(|it| it.follows_closely());
        let capital_after = next.filter(has_a_capital);
        let is_mid_sentence = previous.is_some() || first.follows_a_comma();
        Self {
            is_mid_sentence,
            is_person: is_in(previous, BEFORE_A_PERSON) || is_in(next, AFTER_A_PERSON),
            hints_at_a_person: last.is_possessive || is_in(previous, HINTS_BEFORE) || is_in(next, HINTS_AFTER),
            is_noun: is_in(previous, BESIDE_A_NOUN) || is_in(next, BESIDE_A_NOUN),
            is_verb: !is_mid_sentence && is_in(next, AFTER_A_VERB),
            is_place: first.follows_a_title() && is_in(before, BEFORE_A_PLACE)
                || capital_after.is_some_and(|it| PLACES.has(&it.lower)),
            is_thing: is_in(previous, BEFORE_A_THING) && !last.is_possessive,
            hints_at_a_thing: is_in(previous, HINTS_OF_A_THING) && !last.is_possessive,
            is_in_a_title: capital_before.or(capital_after).is_some(),
        }
    }
}
