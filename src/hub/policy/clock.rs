//! The hub's own clock, by which mail and directory entries grow old.
//!
//! Time spent running is measured, and counts in full. Time spent stopped or asleep shows only as a gap in the wall
//! clock, and so does a wrong date. So one gap counts for at most a tenth of the shortest TTL, and that much is always
//! held in doubt: one jump expires nothing early, while a hub that is seldom up gets there over several starts.

use std::sync::Mutex;
use std::time::Instant;

use chrono::{TimeDelta, Utc};

use crate::hub::lock;
use crate::hub::store::{Database, DatabaseError, values};

const GAPS_PER_TTL: i64 = 10;
/// Less than this is not worth a flush: if it is lost, the next start counts it as a gap.
const WORTH_SAVING: TimeDelta = TimeDelta::minutes(10);

/// A reading of the clock, in milliseconds.
#[derive(Debug, Clone, Copy)]
pub struct ClockReading {
    /// What the wall clock said. It is shown to clients, and ages nothing.
    pub wall: i64,
    /// The hub's age if the gaps were real.
    likely: i64,
    /// The hub's age without what is in doubt. It never goes back.
    sure: i64,
}

impl ClockReading {
    /// The time to record on something new.
    pub fn stamp(self) -> i64 {
        self.likely.max(self.sure)
    }

    /// Anything with an earlier stamp is older than `ttl`.
    pub fn oldest_alive(self, ttl: TimeDelta) -> i64 {
        self.sure - ttl.num_milliseconds()
    }

    /// Of several hubs, the one that has counted furthest is believed.
    pub fn save(self, database: &dyn Database) -> Result<(), DatabaseError> {
        let sql = "UPDATE hub SET clock_wall = ?1, clock_likely = ?2, clock_sure = ?3 WHERE clock_sure <= ?3";
        database.execute(sql, values![self.wall, self.likely, self.sure])
    }

    /// A gap backwards counts too, so that correcting a wrong date takes back what it added.
    fn after(self, running: i64, wall: i64, max_gap: i64) -> Self {
        let wall_elapsed = wall.saturating_sub(self.wall);
        let gap = wall_elapsed.saturating_sub(running).clamp(-max_gap, max_gap);
        let likely = self.likely + running + gap;
        let sure = (self.sure + running).max(likely - max_gap);
        Self { wall, likely: likely.max(sure - max_gap), sure }
    }
}

pub struct Clock {
    started: Instant,
    max_gap: i64,
    /// The last reading, and how long the hub had been running by then.
    last: Mutex<(ClockReading, i64)>,
}

impl Clock {
    /// Also returns its first reading, if that should be saved.
    pub fn start(
        database: &dyn Database,
        shortest_ttl: TimeDelta,
    ) -> Result<(Self, Option<ClockReading>), DatabaseError> {
        let row = database.row("SELECT clock_wall, clock_likely, clock_sure FROM hub", &[])?;
        let saved_wall: Option<i64> = row.get(0)?;
        let wall = saved_wall.unwrap_or_else(|| Utc::now().timestamp_millis());
        let saved = ClockReading { wall, likely: row.get(1)?, sure: row.get(2)? };
        let max_gap = shortest_ttl.num_milliseconds() / GAPS_PER_TTL;
        let clock = Self { started: Instant::now(), max_gap, last: Mutex::new((saved, 0)) };
        let now = clock.now();
        let is_stale = now.wall.abs_diff(saved.wall) > WORTH_SAVING.num_milliseconds().unsigned_abs();
        Ok((clock, (saved_wall.is_none() || is_stale).then_some(now)))
    }

    pub fn now(&self) -> ClockReading {
        let mut last = lock(&self.last);
        let (before, uptime_before) = *last;
        let uptime = self.started.elapsed().as_millis() as i64;
        let now = before.after(uptime - uptime_before, Utc::now().timestamp_millis(), self.max_gap);
        *last = (now, uptime);
        now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY: i64 = 86_400_000;
    const TTL: TimeDelta = TimeDelta::days(90);
    const START: ClockReading = ClockReading { wall: 0, likely: 0, sure: 0 };

    fn later(moment: ClockReading, running: i64, wall: i64) -> ClockReading {
        moment.after(running, wall, TTL.num_milliseconds() / GAPS_PER_TTL)
    }

    #[test]
    fn a_hub_that_stays_up_counts_exactly_whatever_the_date() {
        for wall in [-200 * DAY, 0, 90 * DAY] {
            assert_eq!(later(START, 90 * DAY, wall).oldest_alive(TTL), START.stamp());
        }
    }

    #[test]
    fn a_date_that_is_wrong_again_and_again_expires_nothing_early_and_everything_in_the_end() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut now = START;
            let mut real = 0;
            let mut stamps = Vec::new();
            for _ in 0..100 {
                let passed = random.i64(0..5 * DAY);
                real += passed;
                now = later(now, random.choice([0, passed / 2, passed]).unwrap(), real);
                stamps.push((now.stamp(), real));
                let wrong = later(now, 0, real + random.i64(-3000 * DAY..3000 * DAY));
                now = later(wrong, 0, real);
                for (stamp, posted) in &stamps {
                    let is_alive = *stamp >= now.oldest_alive(TTL);
                    assert!(is_alive || real - posted > 90 * DAY, "seed {seed}");
                    assert!(!is_alive || real - posted <= 108 * DAY, "seed {seed}");
                }
            }
        }
    }
}
