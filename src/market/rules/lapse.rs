//! When an unconfirmed order lapses under a clock that may have jumped. A cancellation cannot be taken back.

use chrono::TimeDelta;

use super::order::TIME_TO_CONFIRM;
use super::{DealRecord, Instant};

/// An order that seems to be overdue by more than this gets a short wait, in which the clock may come back.
const SUSPICIOUSLY_LATE: TimeDelta = TimeDelta::days(7);
const WAIT_FOR_THE_CLOCK: TimeDelta = TimeDelta::minutes(10);
/// The server's clock and ours differ a little.
const SKEW: TimeDelta = TimeDelta::hours(1);

impl DealRecord {
    /// No order lapses later than this, unless it was made under a clock that ran ahead.
    pub fn latest_lapse(now: Instant) -> Instant {
        now + TIME_TO_CONFIRM + SKEW
    }

    /// What [`DealRecord::lapse_moved_to`] should be now.
    pub fn corrected_lapse(&self, now: Instant) -> Option<Instant> {
        let is_credible = |at: &Instant| (now - SUSPICIOUSLY_LATE..=Self::latest_lapse(now)).contains(at);
        let usual = self.lapses_at().filter(|at| !is_credible(at))?;
        let wait = if usual > now { TIME_TO_CONFIRM } else { WAIT_FOR_THE_CLOCK };
        // Once its wait is over an order stays due, however seldom the client runs.
        let stands = |at: &Instant| *at <= Self::latest_lapse(now) && (usual < *at || is_credible(at));
        Some(self.lapse_moved_to.filter(stands).unwrap_or(now + wait))
    }
}
