//! Which of someone's messages have arrived.

use serde::{Deserialize, Serialize};

/// Keeps a receipt short. A range that is dropped for it is only sent again.
const MOST: usize = 64;

/// Each message stands for the numbers above its predecessor's, up to its own. So those that follow each other make
/// one range, however far apart their numbers are. The ranges are in order, and do not touch.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ranges(Vec<(i64, i64)>);

impl Ranges {
    pub fn add(&mut self, mut above: i64, mut through: i64) {
        self.0.retain(|&(start, end)| {
            let is_apart = end < above || through < start;
            if !is_apart {
                above = above.min(start);
                through = through.max(end);
            }
            is_apart
        });
        let place = self.0.partition_point(|&(start, _)| start < above);
        self.0.insert(place, (above, through));
        if self.0.len() > MOST {
            // Repairs come oldest first, and new mail joins the last range.
            self.0.remove(MOST - 1);
        }
    }

    pub fn contains(&self, number: i64) -> bool {
        self.0.iter().any(|&(above, through)| above < number && number <= through)
    }

    /// The number up to which nothing is missing.
    pub fn whole_through(&self) -> i64 {
        match self.0.first() {
            Some(&(0, through)) => through,
            _ => 0,
        }
    }

    pub fn highest(&self) -> i64 {
        self.0.last().map_or(0, |&(_, through)| through)
    }

    pub fn iter(&self) -> impl Iterator<Item = (i64, i64)> {
        self.0.iter().copied()
    }

    /// The ranges that are missing, up to a number.
    pub fn gaps(&self, through: i64) -> Vec<(i64, i64)> {
        let mut gaps = Vec::new();
        let mut above = 0;
        for (start, end) in self.iter().chain([(through, through)]) {
            if above < start.min(through) {
                gaps.push((above, start.min(through)));
            }
            above = end;
        }
        gaps
    }

    /// For ranges that someone else has written.
    pub fn is_sound(&self, largest: i64) -> bool {
        let bounds = self.iter().flat_map(|(above, through)| [above, through]);
        self.0.len() <= MOST && [-1].into_iter().chain(bounds).chain([largest + 1]).is_sorted_by(|a, b| a < b)
    }
}
