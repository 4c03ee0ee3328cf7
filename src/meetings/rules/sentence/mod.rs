//! Reads one sentence of asking into who, what, when, where and wishes. `docs/reference/sentences.md` has the rules.
//!
//! Each step claims its words, so a word belongs to one part. What nobody claims is a doubt unless it is known to
//! be harmless: a wrong meeting is far worse than a question.

mod activities;
mod doubts;
mod leftovers;
mod line;
mod memories;
mod numbers;
mod people;
mod places;
mod roles;
#[cfg(test)]
mod tests;
mod times;
mod title;
mod vocabulary;

use chrono::{DateTime, TimeZone};
use line::Line;

/// In characters. What follows is kept as one wish, unread.
const LONGEST: usize = 300;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sentence {
    /// People and groups, in the order said: as `names` spells them when known, else as written.
    pub people: Vec<String>,
    /// What the meeting is, short and in the user's words.
    pub title: Option<String>,
    /// For `when::read_options`, with any hint of a meal. Empty when the sentence names no time.
    pub time_words: String,
    /// A length that is said apart from the time words.
    pub minutes: Option<u32>,
    /// The venue, or failing that the area.
    pub place: Option<String>,
    /// Everything else that carries meaning.
    pub wishes: Vec<String>,
    /// What has to be asked before anything is sent. A part that is simply not said is empty, and no doubt.
    pub doubts: Vec<Doubt>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Doubt {
    pub part: Part,
    /// The words that raise it, as written.
    pub words: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    Person,
    Time,
    Place,
}

impl Sentence {
    /// `names` are those of contacts, aliases and groups.
    pub fn read<Tz: TimeZone>(text: &str, now: &DateTime<Tz>, names: &[&str]) -> Self {
        let mut line = Line::new(text.trim().chars().take(LONGEST).collect());
        let mentions = people::Mentions::new(&line, names);

        // The surer a step is of its words, the earlier it comes.
        places::claim_links(&mut line);
        memories::claim(&mut line, &mentions);
        people::claim_introduced(&mut line, &mentions);
        times::claim(&mut line, &mentions);
        places::claim_introduced(&mut line, &mentions);
        people::claim_others(&mut line, &mentions);
        places::claim_evident(&mut line, &mentions);
        activities::claim(&mut line);
        leftovers::claim(&mut line);
        title::widen(&mut line);
        let is_mealtime = times::is_mealtime(&line, now);
        places::unmarked::claim(&mut line, &mentions, is_mealtime);

        let people = people::settle(&mut line);
        let title = title::settle(&mut line);
        let minutes = times::lengths::settle(&mut line);
        times::return_to_place(&mut line, now);
        let place = places::settle(&mut line);
        let (time_words, said) = times::settle(&mut line, title.as_deref(), place.as_deref(), now);
        doubts::raise(&mut line, &mentions, said);
        numbers::raise_doubts(&mut line);
        let mut wishes = leftovers::wishes(&line);
        let mut doubts = line.doubts;

        let unread: String = text.trim().chars().skip(LONGEST).collect();
        if !unread.is_empty() {
            let words: String = unread.chars().take(24).collect();
            doubts.extend([Part::Person, Part::Time].map(|part| Doubt { part, words: words.clone() }));
            wishes.push(unread);
        }
        Self { people, title, time_words, minutes, place, wishes, doubts }
    }
}
