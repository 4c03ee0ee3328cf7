//! Whether a message takes up an earlier subject, what that is, and whether a passage is about it.
//!
//! A wrong hint costs more than a missed one, so a cue alone is never enough: there must be a subject to look for.

mod files;
mod phrases;
#[cfg(test)]
mod tests;

use phrases::{Piece, Role, pieces, tokens};

use crate::language::names;
use crate::text;

/// Whoever takes up a subject says so early.
const CHARACTERS_READ: usize = 400;
const MAX_LEADS: usize = 3;
const LONGEST_SUBJECT: usize = 12;
/// As in 涨价了.
const VERB: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    /// The message says that it continues something.
    Cue,
    /// It names a file or a person, which counts only if they are new to the conversation.
    File,
    Name,
}

/// Something that a message may be taking up.
#[derive(Debug, Clone, PartialEq)]
pub struct Lead {
    pub sign: Sign,
    subject: Vec<String>,
}

/// What to look for, the surest first. An ordinary message has nothing.
pub fn leads(message: &str) -> Vec<Lead> {
    // What is quoted or is code is not the sender's own way of speaking.
    let prose = message.split("```").step_by(2).flat_map(str::lines).filter(|line| !line.starts_with('>'));
    let mut words: String = prose.flat_map(|line| line.chars().chain(['\n'])).take(CHARACTERS_READ).collect();
    for (link, _) in text::links(&words).into_iter().rev() {
        words.replace_range(link, "\n");
    }
    let all = tokens(&words);
    let pieces = pieces(&all);
    let cued = (0..pieces.len()).filter_map(|at| subject_at(&pieces, at)).map(|it| (Sign::Cue, it.to_vec()));
    let files = files::file_names(&words).map(|(stem, ending)| (Sign::File, file_subject(stem, ending)));
    let people = names::sure(&words).into_iter().map(|name| (Sign::Name, tokens(name)));
    let mut leads: Vec<Lead> = Vec::new();
    for (sign, mut subject) in cued.chain(files).chain(people) {
        subject.retain(|token| token.starts_with(char::is_alphanumeric));
        subject.truncate(LONGEST_SUBJECT);
        if leads.len() < MAX_LEADS && is_specific(&subject) && leads.iter().all(|lead| lead.subject != subject) {
            leads.push(Lead { sign, subject });
        }
    }
    leads
}

/// The subject of the cue or pointer at `at`, if there is one.
fn subject_at<'a>(pieces: &[Piece<'a>], at: usize) -> Option<&'a [String]> {
    let subject = |at: usize| {
        let words = pieces.get(at).filter(|piece| piece.role == Role::Subject)?.tokens;
        let ends_in_a_verb = pieces.get(at + 1).is_some_and(|next| next.role == Role::Done)
            && words.len() >= 2 * VERB
            && words.iter().rev().take(VERB).all(|token| is_han(token));
        let words = if ends_in_a_verb { &words[..words.len() - VERB] } else { words };
        is_specific(words).then_some(words)
    };
    match pieces[at].role {
        Role::Pointer => subject(at + 1),
        Role::Cue => {
            let goes_on = |at: &usize| pieces[*at].role != Role::Pause;
            let end = (at..pieces.len()).take_while(goes_on).last()?;
            let start = (0..=at).rev().take_while(goes_on).last()?;
            let after = || (at..=end).find_map(subject);
            let before = || (start..at).rev().find_map(subject);
            // English puts the subject first, as in "the flat you mentioned".
            let is_english = !pieces[at].tokens.iter().any(|token| is_han(token));
            let just_before = if is_english { at.checked_sub(1).and_then(subject) } else { None };
            let next_clause = || (end + 2..pieces.len()).take_while(goes_on).find_map(subject);
            let last_clause = || (0..start.saturating_sub(1)).rev().take_while(goes_on).find_map(subject);
            just_before.or_else(after).or_else(before).or_else(next_clause).or_else(last_clause)
        }
        _ => None,
    }
}

/// In 请看装修预算.xlsx, the name begins after the last word of the sentence.
fn file_subject(stem: &str, ending: &str) -> Vec<String> {
    let all = tokens(stem);
    let is_sentence = |piece: &Piece| piece.role != Role::Subject && piece.tokens.iter().any(|token| is_han(token));
    let length: usize = pieces(&all).iter().rev().take_while(|it| !is_sentence(it)).map(|it| it.tokens.len()).sum();
    let name = if length == 0 { &all[..] } else { &all[all.len() - length..] };
    [name, &tokens(ending)].concat()
}

fn is_han(token: &str) -> bool {
    token.starts_with(text::is_han)
}

/// One Han character, one letter or a bare number could be about anything.
fn is_specific(subject: &[String]) -> bool {
    subject.iter().flat_map(|token| token.chars()).filter(|it| it.is_alphabetic()).count() >= 2
}

impl Lead {
    /// The subject, as a query.
    pub fn words(&self) -> String {
        let mut words = String::new();
        for token in &self.subject {
            let touches = words.is_empty() || is_han(token) && words.ends_with(text::is_han);
            words.extend([if touches { "" } else { " " }, token]);
        }
        words
    }

    /// Whether this is what someone of that name is called.
    pub fn names(&self, name: &str) -> bool {
        self.sign == Sign::Name && self.is_whole_in(&tokens(name))
    }

    /// Whether a passage is a strong match: it has the whole of a name, or two thirds of another subject.
    pub fn is_in(&self, passage: &str) -> bool {
        let mut passage = tokens(passage);
        if self.sign != Sign::Cue {
            passage.retain(|token| token.starts_with(char::is_alphanumeric));
            return self.is_whole_in(&passage);
        }
        let subject = &self.subject;
        let has_pair = |at: usize| subject.get(at..at + 2).is_some_and(|pair| passage.windows(2).any(|it| it == pair));
        // A Han character means something only beside its neighbour, and is half a word.
        let is_found = |at: usize| {
            if is_han(&subject[at]) {
                has_pair(at) || at.checked_sub(1).is_some_and(has_pair)
            } else {
                passage.contains(&subject[at])
            }
        };
        let weight = |at: usize| if is_han(&subject[at]) { 1 } else { 2 };
        let found: usize = (0..subject.len()).filter(|at| is_found(*at)).map(weight).sum();
        3 * found >= 2 * (0..subject.len()).map(weight).sum::<usize>()
    }

    fn is_whole_in(&self, passage: &[String]) -> bool {
        passage.windows(self.subject.len()).any(|run| run == self.subject)
    }
}
