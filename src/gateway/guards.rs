//! Keeps out web pages and guessers. Any page that the user opens can reach loopback.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::time::{Duration, Instant};

const MAX_FAILURES: usize = 10;
const PERIOD: Duration = Duration::from_secs(60);
const MAX_REMEMBERED: usize = 4_096;

pub fn is_allowed(origin: &[u8], allowed: &[String]) -> bool {
    allowed.iter().any(|it| it.trim().trim_end_matches('/').as_bytes().eq_ignore_ascii_case(origin))
}

/// The wrong tokens of the last minute.
///
/// On loopback everyone has the same address. So a client that keeps trying one stale token, which is not guessing,
/// shuts out only that token.
#[derive(Default)]
pub struct Throttle {
    hasher: RandomState,
    failures: VecDeque<(Instant, IpAddr, u64)>,
}

impl Throttle {
    /// How long until this attempt would be looked at, if it is not now.
    pub fn wait(&mut self, from: IpAddr, secret: &str, now: Instant) -> Option<Duration> {
        self.failures.retain(|(at, ..)| now < *at + PERIOD);
        let theirs = || self.failures.iter().filter(|(_, address, _)| *address == from);
        let secret = self.hasher.hash_one(secret);
        let mut guesses = theirs().map(|it| it.2).collect::<Vec<_>>();
        let repeats = guesses.iter().filter(|guess| **guess == secret).count();
        guesses.sort_unstable();
        guesses.dedup();
        let (oldest, ..) = theirs().next()?;
        (repeats.max(guesses.len()) >= MAX_FAILURES).then(|| *oldest + PERIOD - now)
    }

    pub fn failed(&mut self, from: IpAddr, secret: &str, now: Instant) {
        if self.failures.len() == MAX_REMEMBERED {
            self.failures.pop_front();
        }
        self.failures.push_back((now, from, self.hasher.hash_one(secret)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn guessing_shuts_out_one_address_for_the_wait_that_it_is_told() {
        let mut throttle = Throttle::default();
        let start = Instant::now();
        let guesser = IpAddr::from([127, 0, 0, 1]);
        let other = IpAddr::from([127, 0, 0, 2]);
        for guess in 0..MAX_FAILURES {
            assert_eq!(throttle.wait(guesser, "next", start), None);
            throttle.failed(guesser, &guess.to_string(), start);
        }
        let later = start + Duration::from_secs(15);
        assert_eq!(throttle.wait(guesser, "next", later), Some(Duration::from_secs(45)));
        assert_eq!(throttle.wait(other, "next", later), None);
        assert_eq!(throttle.wait(guesser, "next", start + PERIOD), None);
    }
}
