//! Logging what a client can cause at will. A flood adds one line a minute, so it cannot push the rest out of the log.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::lock;

const INTERVAL: Duration = Duration::from_secs(60);

/// One for the process, as the log is.
pub static THROTTLE: Mutex<Throttle> = Mutex::new(Throttle::new());

/// Logs a warning with `tracing` fields, unless the same message was logged within the last minute, and returns whether
/// it did. Every message is remembered, so whatever varies belongs in a field.
macro_rules! warn_throttled {
    ($message:expr $(, $($fields:tt)+)?) => {{
        let message: &str = $message;
        let admitted = $crate::hub::lock(&$crate::hub::throttle::THROTTLE).admit(message, std::time::Instant::now());
        if let Some(skipped) = admitted {
            tracing::warn!($($($fields)+,)? skipped = std::num::NonZero::new(skipped), "{message}");
            true
        } else {
            false
        }
    }};
}
pub(super) use warn_throttled;

pub struct Throttle {
    messages: BTreeMap<String, Repeats>,
}

struct Repeats {
    logged_at: Instant,
    skipped: u64,
}

impl Throttle {
    const fn new() -> Self {
        Self { messages: BTreeMap::new() }
    }

    /// If the message is to be logged now, how often it was skipped since the last time.
    pub fn admit(&mut self, message: &str, now: Instant) -> Option<u64> {
        if let Some(repeats) = self.messages.get_mut(message)
            && now.duration_since(repeats.logged_at) < INTERVAL
        {
            repeats.skipped += 1;
            return None;
        }
        let previous = self.messages.insert(message.to_owned(), Repeats { logged_at: now, skipped: 0 });
        Some(previous.map_or(0, |repeats| repeats.skipped))
    }
}

/// Logs the counts that no later line has carried.
pub fn flush() {
    let messages = std::mem::take(&mut lock(&THROTTLE).messages);
    for (message, Repeats { skipped, .. }) in messages {
        if skipped > 0 {
            tracing::warn!(skipped, "{message}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeat_is_counted_for_a_minute_and_hides_no_other_message() {
        let mut throttle = Throttle::new();
        let start = Instant::now();
        assert_eq!(throttle.admit("flood", start), Some(0));
        for second in 0..60 {
            assert_eq!(throttle.admit("flood", start + Duration::from_secs(second)), None);
        }
        assert_eq!(throttle.admit("other", start), Some(0));
        assert_eq!(throttle.admit("flood", start + INTERVAL), Some(60));
        assert_eq!(throttle.admit("flood", start + INTERVAL * 2), Some(0));
    }
}
