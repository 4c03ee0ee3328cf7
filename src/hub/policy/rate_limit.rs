//! Rate limits, as token buckets: a whole period's tokens may be spent at once, and they come back evenly.

use std::time::Duration;

use crate::hub::error::ApiError;
use crate::hub::store::{Database, DatabaseError};

#[derive(Clone, Copy)]
pub struct Rate {
    /// The name in `hub.toml`, for the refusal.
    pub setting: &'static str,
    pub count: u32,
    pub period: Duration,
}

/// One that is there to be spent.
pub struct Token {
    bucket: String,
    full_at: i64,
}

/// The caller holds a lock that covers the bucket.
pub fn check(database: &dyn Database, bucket: String, rate: Rate) -> Result<Token, ApiError> {
    let full_at = rate.after_one_use(database.bucket(&bucket)?, database.ticks())?;
    Ok(Token { bucket, full_at })
}

impl Token {
    pub fn spend(self, database: &dyn Database) -> Result<(), DatabaseError> {
        database.save_bucket(&self.bucket, self.full_at)
    }
}

impl Rate {
    /// A bucket is kept as the time at which all that was spent will have come back.
    fn after_one_use(self, full_at: Option<i64>, now: i64) -> Result<i64, ApiError> {
        let period = self.period.as_micros() as i64;
        // A time far beyond that is from before the database's clock was set back.
        let full_at = full_at.filter(|full_at| *full_at <= now + 2 * period).unwrap_or(now);
        let full_at = full_at.max(now) + period / i64::from(self.count);
        match full_at - now - period {
            ..=0 => Ok(full_at),
            wait => Err(ApiError::RateLimited { setting: self.setting, wait: Duration::from_micros(wait as u64) }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: Rate = Rate { setting: "test", count: 3, period: Duration::from_secs(60) };

    #[test]
    fn a_spent_allowance_returns_after_the_wait_that_it_names() {
        let spent = (0..3).fold(None, |bucket, _| RATE.after_one_use(bucket, 0).ok());
        let Err(ApiError::RateLimited { wait, .. }) = RATE.after_one_use(spent, 0) else { panic!("not limited") };
        assert_eq!(wait, Duration::from_secs(20));
        let later = wait.as_micros() as i64;
        let spent_again = RATE.after_one_use(spent, later).unwrap();
        assert!(RATE.after_one_use(Some(spent_again), later).is_err());
    }

    #[test]
    fn a_clock_that_is_set_back_locks_nobody_out() {
        assert_eq!(RATE.after_one_use(Some(86_400_000_000), 0).unwrap(), 20_000_000);
    }
}
