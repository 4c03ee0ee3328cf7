//! Waits that bind every process, such as a server's `Retry-After`.

use std::time::Duration;

use super::Db;
use super::state::StateKey;
use crate::error::Result;

/// No pause is longer, and one that was stored without its length may be this long.
const LONGEST: Duration = Duration::from_secs(24 * 3600);

#[derive(Debug, Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Pause {
    Sending,
    Syncing,
    /// Of updates to our directory entry.
    Relisting,
}

impl Db<'_> {
    pub fn pause(&self, pause: Pause, length: Duration) -> Result<()> {
        let milliseconds = i64::try_from(length.min(LONGEST).as_millis()).unwrap_or_default();
        self.set_state(StateKey::PauseLength(pause), milliseconds)?;
        self.set_state(StateKey::PausedUntil(pause), self.now.timestamp_millis() + milliseconds)
    }

    /// `None` once it is over. More than its length can be left only if the clock has been put back, which ends it.
    pub fn pause_left(&self, pause: Pause) -> Result<Option<Duration>> {
        let Ok(left) = (-self.since(StateKey::PausedUntil(pause))?).to_std() else { return Ok(None) };
        let length = match self.state(StateKey::PauseLength(pause))? {
            0 => LONGEST,
            milliseconds => Duration::from_millis(milliseconds.unsigned_abs()),
        };
        Ok((left <= length).then_some(left))
    }
}
