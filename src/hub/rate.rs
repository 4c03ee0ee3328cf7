//! Rate limits: a whole period's allowance may be spent at once, and it comes back evenly.

use std::time::{Duration, Instant};

use super::failure::Failure;

#[derive(Clone, Copy)]
pub struct Rate {
    /// The name in `hub.toml`, for the refusal.
    pub setting: &'static str,
    pub count: u32,
    pub period: Duration,
}

/// What one client has spent, kept as the time at which all of it will have come back.
#[derive(Clone, Copy, Default)]
pub struct Allowance {
    whole_at: Option<Instant>,
}

impl Allowance {
    /// The allowance that remains after one more use.
    pub fn spend(self, rate: Rate, now: Instant) -> Result<Self, Failure> {
        let whole_at = self.whole_at.unwrap_or(now).max(now) + rate.period / rate.count;
        match (whole_at - now).saturating_sub(rate.period) {
            Duration::ZERO => Ok(Self { whole_at: Some(whole_at) }),
            wait => Err(Failure::RateLimited { setting: rate.setting, wait }),
        }
    }

    pub fn is_whole(self, now: Instant) -> bool {
        self.whole_at.is_none_or(|whole_at| whole_at <= now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_allowance_returns_after_the_wait_that_it_names() {
        let rate = Rate { setting: "test", count: 3, period: Duration::from_secs(60) };
        let now = Instant::now();
        let spent = (0..3).fold(Allowance::default(), |allowance, _| allowance.spend(rate, now).unwrap());
        let Err(Failure::RateLimited { wait, .. }) = spent.spend(rate, now) else { panic!("not limited") };
        assert_eq!(wait, Duration::from_secs(20));
        assert!(spent.spend(rate, now + wait).unwrap().spend(rate, now + wait).is_err());
    }
}
