//! How often the client may write unasked. A server allows 5,000 sends a day, and they are the user's.

const SECOND: i64 = 1_000;
const MINUTE: i64 = 60 * SECOND;
/// No debt outlasts this, so a clock that was once far ahead stops nothing for long.
const LONGEST_DEBT: i64 = 2 * 24 * 60 * MINUTE;

/// A token bucket. Its whole state is the time, in milliseconds, at which it is full again.
#[derive(Clone, Copy)]
pub struct Budget {
    burst: i64,
    /// Milliseconds for each further send.
    interval: i64,
}

impl Budget {
    pub const RECEIPTS_TO_EACH: Self = Self { burst: 12, interval: 20 * SECOND };
    pub const RECEIPTS: Self = Self { burst: 200, interval: 5 * MINUTE };
    pub const REPAIRS_TO_EACH: Self = Self { burst: 200, interval: 5 * MINUTE };
    pub const REPAIRS: Self = Self { burst: 500, interval: 2 * MINUTE };
    pub const TYPING: Self = Self { burst: 60, interval: 5 * MINUTE };
    pub const READS: Self = Self { burst: 100, interval: 5 * MINUTE };
    /// For files that go as messages. The user asks for those, but would not guess what they cost.
    pub const FILES: Self = Self { burst: 2_000, interval: MINUTE };
    /// Apart from the others, so that strangers cannot use up what contacts need.
    pub const STRANGERS: Self = Self { burst: 150, interval: 10 * MINUTE };
    /// For what anyone could have forged, such as a hello.
    pub const CARDS_TO_EACH: Self = Self { burst: 4, interval: 6 * 60 * MINUTE };

    /// When the next send is allowed, which may be in the past.
    pub fn ready_at(self, full_at: i64, now: i64) -> i64 {
        if full_at > now + 2 * LONGEST_DEBT { now } else { full_at - (self.burst - 1) * self.interval }
    }

    /// Returns the new state. An envelope in many fragments may leave it in debt.
    pub fn spend(self, full_at: i64, sends: u32, now: i64) -> i64 {
        let from = if full_at > now + 2 * LONGEST_DEBT { now } else { full_at.max(now) };
        (from + i64::from(sends) * self.interval).min(now + LONGEST_DEBT)
    }
}
