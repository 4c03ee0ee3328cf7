//! The engine's watch on the wall clock, which may be wrong for a while and then be put right.

use std::time::{Duration, Instant};

use chrono::{DateTime, TimeDelta};

use crate::time::Time;

/// A clock is believed about what has expired once it has kept its story for this long.
const PROBATION: Duration = Duration::from_secs(3_600);
const JITTER: TimeDelta = TimeDelta::seconds(1);

pub struct ClockWatch {
    latest: Time,
    /// The reading that is on probation, and since when.
    candidate: (Time, Instant),
    confirmed: Time,
}

impl ClockWatch {
    pub fn new(now: Time, instant: Instant) -> Self {
        Self { latest: now, candidate: (now, instant), confirmed: DateTime::UNIX_EPOCH }
    }

    /// Takes a reading, and returns whether the clock has been put back since the last.
    pub fn read(&mut self, now: Time, instant: Instant) -> bool {
        let (candidate, since) = self.candidate;
        if instant - since >= PROBATION {
            self.confirmed = candidate;
            self.candidate = (now, instant);
        }
        self.confirmed = self.confirmed.min(now);
        now < std::mem::replace(&mut self.latest, now) - JITTER
    }

    /// A time that has surely come.
    pub fn confirmed(&self) -> Time {
        self.confirmed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_confirmed_only_once_it_has_lasted() {
        let start = DateTime::UNIX_EPOCH + TimeDelta::days(20_000);
        let began = Instant::now();
        let mut watch = ClockWatch::new(start, began);
        let mut read = |minutes: u32, days_ahead: i64| {
            let now = start + TimeDelta::minutes(minutes.into()) + TimeDelta::days(days_ahead);
            let is_put_back = watch.read(now, began + Duration::from_secs(60) * minutes);
            (is_put_back, (watch.confirmed() - start).num_days().max(0))
        };
        assert_eq!(
            [read(59, 200), read(60, 200), read(61, 0), read(120, 0)],
            [(false, 0), (false, 0), (true, 0), (false, 0)]
        );
        assert_eq!([read(121, 200), read(180, 200), read(240, 200)], [(false, 0), (false, 0), (false, 200)]);
    }
}
