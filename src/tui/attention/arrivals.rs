//! Gathering new messages, so that a flood or a catch-up is announced once.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::Source;
use crate::messaging::model::Position;

/// A burst is over after this long without a message.
const LULL: Duration = Duration::from_millis(700);
/// A burst that does not end is announced after this long, and from then on at the longer interval.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
const LONGEST_WAIT_IN_A_FLOOD: Duration = Duration::from_secs(300);
const SHORTEST_GAP: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Arrival {
    pub count: u32,
    pub last: Position,
}

pub type Batch = HashMap<Source, Arrival>;

#[derive(Default)]
pub struct Arrivals {
    batch: Batch,
    /// When the batch is announced even without a lull.
    deadline: Option<Instant>,
    lull_at: Option<Instant>,
    not_before: Option<Instant>,
}

impl Arrivals {
    pub fn add(&mut self, from: &Source, position: Position, now: Instant) {
        let arrival = self.batch.entry(from.clone()).or_default();
        arrival.count += 1;
        arrival.last = position;
        let is_flood = self.lull_at.replace(now + LULL).is_some_and(|at| now < at);
        self.deadline.get_or_insert(now + if is_flood { LONGEST_WAIT_IN_A_FLOOD } else { LONGEST_WAIT });
    }

    pub fn due(&self) -> Option<Instant> {
        let ready = self.deadline?.min(self.lull_at?);
        Some(self.not_before.map_or(ready, |at| at.max(ready)))
    }

    pub fn take_due(&mut self, now: Instant) -> Option<Batch> {
        self.due().filter(|due| *due <= now)?;
        self.deadline = None;
        self.not_before = Some(now + SHORTEST_GAP);
        Some(std::mem::take(&mut self.batch))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The size of each announcement, when a message comes at each of the first `count` tenths of a second.
    fn announced(count: u32) -> Vec<u32> {
        let mut arrivals = Arrivals::default();
        let start = Instant::now();
        let from = Source::of_person("a");
        let mut sizes = Vec::new();
        for tenth in 0..count + 100 {
            let now = start + Duration::from_millis(100) * tenth;
            if tenth < count {
                arrivals.add(&from, tenth.into(), now);
            }
            sizes.extend(arrivals.take_due(now).map(|batch| batch[&from].count));
        }
        assert_eq!(arrivals.due(), None, "nothing is left to wake for");
        sizes
    }

    #[test]
    fn a_burst_is_announced_once_and_a_long_flood_at_its_start_and_end() {
        assert_eq!((announced(1), announced(50)), (vec![1], vec![50]));
        assert_eq!(announced(2_000), [101, 1_899]);
    }
}
