//! The named readers' positions in the event log.

use crate::error::Result;
use crate::profile::database::log_pruning::mail_kinds;
use crate::profile::database::{Db, StateKey};

/// The arrivals `e` of the messages `m` after the position `?1`. The kinds `?2` and `?3` are those of [`mail_kinds`].
const ARRIVALS: &str = "
    (SELECT position, kind, message FROM events UNION ALL SELECT position, kind, message FROM kept_mail) e
    CROSS JOIN messages m ON m.position = e.message WHERE e.position > ?1 AND e.kind IN (?2, ?3)";

impl Db<'_> {
    /// Each reader's name and position, by name.
    pub(in crate::messaging) fn readers(&self) -> Result<Vec<(String, i64)>> {
        let sql =
            "SELECT substr(name, length('reader:') + 1), value FROM facts WHERE name GLOB 'reader:*' ORDER BY name";
        self.all(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// A position never moves back, whichever of two processes is the slower.
    pub(in crate::messaging) fn advance_reader(&self, name: &str, event: i64) -> Result<()> {
        self.set_state(StateKey::Reader(name), event.max(self.state(StateKey::Reader(name))?))
    }

    /// The first event after a position that brought a message with this id.
    pub(in crate::messaging) fn arrival_after(&self, event: i64, id: &str) -> Result<Option<i64>> {
        let [received, unverified] = mail_kinds();
        let sql = format!("SELECT e.position FROM {ARRIVALS} AND m.id = ?4 ORDER BY e.position LIMIT 1");
        self.value(&sql, (event, received, unverified, id))
    }

    pub(in crate::messaging) fn count_arrivals_after(&self, event: i64) -> Result<u32> {
        let [received, unverified] = mail_kinds();
        Ok(self.value(&format!("SELECT count(*) FROM {ARRIVALS}"), (event, received, unverified))?.unwrap_or(0))
    }
}
