//! What the messages of one text export have in common. WeChat's layouts are so loose that a line of someone's words, such
//! as `截止 2024-01-09 09:00`, fits them too.

use std::collections::HashSet;

use super::Format;
use super::layout::{Layout, Opening, Row, day_of_separator, rows};

#[derive(Default)]
pub struct Habits<'a> {
    /// Most messages have an empty line above them.
    is_spaced: bool,
    /// Of the messages that keep to that.
    speakers: HashSet<&'a str>,
}

fn is_set_apart(row: Row) -> bool {
    row.above.trim().is_empty() || day_of_separator(row.above).is_some()
}

impl<'a> Habits<'a> {
    pub fn of(text: &'a str, layout: Layout) -> Self {
        if !matches!(layout.format(), Format::WeChat | Format::Qq) {
            return Self::default();
        }
        let mut speakers = HashSet::new();
        let mut other_speakers = HashSet::new();
        let mut spaced = 0;
        let mut unspaced = 0;
        for row in rows(text) {
            let Some(opening) = layout.opening(row) else { continue };
            if is_set_apart(row) {
                spaced += 1;
                speakers.insert(opening.speaker);
            } else {
                unspaced += 1;
                other_speakers.insert(opening.speaker);
            }
        }
        let is_spaced = spaced > 1 && spaced > unspaced;
        if !is_spaced {
            speakers.extend(other_speakers);
        }
        Self { is_spaced, speakers }
    }

    /// Whether a line that fits the layout is more likely to be part of the message above.
    pub fn rule_out(&self, row: Row, opening: &Opening) -> bool {
        self.is_spaced && !is_set_apart(row) && opening.text.is_none() && !self.speakers.contains(opening.speaker)
    }

    /// Whether a line that only half fits it opens a message all the same.
    pub fn vouch_for(&self, row: Row, opening: &Opening) -> bool {
        self.speakers.contains(opening.speaker) || is_set_apart(row)
    }
}
