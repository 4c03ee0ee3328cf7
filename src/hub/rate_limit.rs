//! Rate limits, as token buckets: a whole period's tokens may be spent at once, and they come back evenly.

use std::time::{Duration, Instant};

use super::error::ApiError;

#[derive(Clone, Copy)]
pub struct Rate {
    /// The name in `hub.toml`, for the refusal.
    pub setting: &'static str,
    pub count: u32,
    pub period: Duration,
}

/// What one client has spent, kept as the time at which all of it will have come back.
#[derive(Clone, Copy, Default)]
pub struct TokenBucket {
    full_at: Option<Instant>,
}

impl TokenBucket {
    /// The bucket that remains after one more use.
    pub fn spend(self, rate: Rate, now: Instant) -> Result<Self, ApiError> {
        let full_at = self.full_at.unwrap_or(now).max(now) + rate.period / rate.count;
        match (full_at - now).saturating_sub(rate.period) {
            Duration::ZERO => Ok(Self { full_at: Some(full_at) }),
            wait => Err(ApiError::RateLimited { setting: rate.setting, wait }),
        }
    }

    pub fn is_full(self, now: Instant) -> bool {
        self.full_at.is_none_or(|full_at| full_at <= now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_allowance_returns_after_the_wait_that_it_names() {
        let rate = Rate { setting: "test", count: 3, period: Duration::from_secs(60) };
        let now = Instant::now();
        let spent = (0..3).fold(TokenBucket::default(), |bucket, _| bucket.spend(rate, now).unwrap());
        let Err(ApiError::RateLimited { wait, .. }) = spent.spend(rate, now) else { panic!("not limited") };
        assert_eq!(wait, Duration::from_secs(20));
        assert!(spent.spend(rate, now + wait).unwrap().spend(rate, now + wait).is_err());
    }
}
