//! How long to wait after a failure whose cause is unknown.

use std::time::{Duration, Instant};

const FIRST: Duration = Duration::from_millis(60);
const LONGEST_IN_THE_FIRST_MINUTE: Duration = Duration::from_secs(4);
const LONGEST: Duration = Duration::from_secs(15);

/// A run of failures. A success replaces it with a fresh one.
#[derive(Debug, Default)]
pub struct Backoff {
    pub failures: u32,
    since: Option<Instant>,
}

impl Backoff {
    /// Counts a failure and returns the wait, jittered so that clients do not come back all at once.
    pub fn after_failure(&mut self, now: Instant) -> Duration {
        let failing_for = now - *self.since.get_or_insert(now);
        let longest = if failing_for < Duration::from_secs(60) { LONGEST_IN_THE_FIRST_MINUTE } else { LONGEST };
        let wait = (FIRST * (1 << self.failures.min(16))).min(longest);
        self.failures = self.failures.saturating_add(1);
        wait.mul_f64(0.5 + fastrand::f64() / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_start_under_a_second_and_stay_under_five_for_a_minute() {
        let mut backoff = Backoff::default();
        let start = Instant::now();
        let mut elapsed = backoff.after_failure(start);
        assert!(elapsed < Duration::from_secs(1));
        while elapsed < Duration::from_secs(60) {
            let wait = backoff.after_failure(start + elapsed);
            assert!(wait < Duration::from_secs(5));
            elapsed += wait;
        }
        assert!(backoff.after_failure(start + elapsed) > Duration::from_secs(5));
    }
}
