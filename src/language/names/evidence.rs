//! What all the mentions of one name say together, where no single one is enough.

use serde::{Deserialize, Serialize};

use super::{Certainty, Mention};
use crate::text;

/// One sure mention outweighs this many uses as an ordinary word.
const WEIGHT_OF_SURE: u32 = 3;
/// One use as an ordinary word outweighs this many likely mentions.
const WEIGHT_OF_ORDINARY: u32 = 4;

/// This is stored. It holds none of the words around a name, which the user may later delete.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    sure: u32,
    likely: u32,
    possible: u32,
    ordinary: u32,
    before: Neighbour,
    after: Neighbour,
}

/// What has stood on one side of the likely mentions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Neighbour {
    #[default]
    Unseen,
    /// Punctuation, or the end of the message.
    Edge,
    /// The same word each time, known by one byte of checksum.
    Always(u8),
    Varies,
}

impl Evidence {
    pub fn of(words: &str, mention: &Mention) -> Self {
        let none = Self::default();
        match mention.certainty {
            Certainty::Sure => Self { sure: 1, ..none },
            Certainty::Likely => {
                let before = Neighbour::first_of(words.get(..mention.at.start).unwrap_or_default().chars().rev());
                let after = Neighbour::first_of(words.get(mention.at.end..).unwrap_or_default().chars());
                Self { likely: 1, before, after, ..none }
            }
            Certainty::Possible => Self { possible: 1, ..none },
            Certainty::Ordinary => Self { ordinary: 1, ..none },
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.sure = self.sure.saturating_add(other.sure);
        self.likely = self.likely.saturating_add(other.likely);
        self.possible = self.possible.saturating_add(other.possible);
        self.ordinary = self.ordinary.saturating_add(other.ordinary);
        self.before = self.before.and(other.before);
        self.after = self.after.and(other.after);
    }

    pub fn has_mentions(&self) -> bool {
        self.sure > 0 || self.likely > 0 || self.possible > 0
    }

    /// How many mentions count.
    pub fn count(&self) -> u32 {
        let weak = if self.is_confirmed() { self.likely.saturating_add(self.possible) } else { 0 };
        self.sure.saturating_add(weak)
    }

    pub fn counts(&self, certainty: Certainty) -> bool {
        match certainty {
            Certainty::Sure => true,
            Certainty::Likely | Certainty::Possible => self.is_confirmed(),
            Certainty::Ordinary => false,
        }
    }

    fn is_confirmed(&self) -> bool {
        // With the same neighbour each time, it is a piece of a longer word or of a set phrase.
        let recurs = matches!(
            (self.before, self.after),
            (Neighbour::Varies, Neighbour::Varies | Neighbour::Edge) | (Neighbour::Edge, Neighbour::Varies)
        );
        self.sure.saturating_mul(WEIGHT_OF_SURE) > self.ordinary
            || recurs && self.likely > self.ordinary.saturating_mul(WEIGHT_OF_ORDINARY)
    }
}

impl Neighbour {
    /// One Chinese character, or one word of another script.
    fn first_of(characters: impl Iterator<Item = char>) -> Self {
        let mut checksum = None;
        for character in characters.skip_while(|it| *it == ' ').take_while(|it| it.is_alphanumeric()) {
            checksum = Some((u32::from(checksum.unwrap_or(0_u8)) * 31 + u32::from(character)).to_le_bytes()[0]);
            if text::is_han(character) {
                break;
            }
        }
        checksum.map_or(Self::Edge, Self::Always)
    }

    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unseen, only) | (only, Self::Unseen) => only,
            _ if self == other => self,
            _ => Self::Varies,
        }
    }
}
