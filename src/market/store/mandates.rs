//! Mandates, and the moves of theirs that still wait in the outbox.

use rusqlite::Params;

use crate::error::Result;
use crate::market::rules::{DealKey, Mandate, MandateId, MandateRecord, MandateState};
use crate::messaging::model::{Message, Position};
use crate::profile::database::columns::Json;
use crate::profile::database::{Db, limit};

impl Db<'_> {
    fn mandates_where(&self, condition: &str, params: impl Params) -> Result<Vec<MandateRecord>> {
        let sql = format!("SELECT mandate FROM mandates WHERE {condition}");
        self.all(&sql, params, |row| Ok(row.get::<_, Json<_>>(0)?.0))
    }

    /// Those that run first, then the latest.
    pub(in crate::market) fn mandates(&self) -> Result<Vec<MandateRecord>> {
        self.some_mandates(0, usize::MAX)
    }

    pub(in crate::market) fn some_mandates(&self, skipped: usize, most: usize) -> Result<Vec<MandateRecord>> {
        let order = "ORDER BY state != 'running', key DESC";
        let condition = format!("key IN (SELECT key FROM mandates {order} LIMIT ? OFFSET ?) {order}");
        self.mandates_where(&condition, [limit(most), limit(skipped)])
    }

    pub(in crate::market) fn count_mandates(&self) -> Result<usize> {
        Ok(self.value::<u32>("SELECT count(*) FROM mandates", [])?.unwrap_or(0) as usize)
    }

    /// Those that ran when last saved, so some may have expired.
    pub(in crate::market) fn running_mandates(&self) -> Result<Vec<MandateRecord>> {
        self.mandates_where("state = 'running'", [])
    }

    /// Those that expired under a clock that has since come back, the latest first.
    pub(in crate::market) fn mandates_expired_early(&self) -> Result<Vec<MandateRecord>> {
        let condition = "state = 'expired' AND deadline > ? ORDER BY key DESC";
        let mut found = self.mandates_where(condition, [self.now.timestamp_millis()])?;
        found.retain(|record| record.may_resume && record.started_at <= self.now);
        Ok(found)
    }

    pub(in crate::market) fn mandate(&self, id: &MandateId) -> Result<Option<MandateRecord>> {
        Ok(self.mandates_where("id = ?", [id.as_str()])?.pop())
    }

    pub(in crate::market) fn save_mandate(&self, record: &MandateRecord) -> Result<()> {
        let sql = "INSERT INTO mandates (id, state, deadline, mandate) VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT (id) DO UPDATE SET state = ?2, deadline = ?3, mandate = ?4";
        let deadline = record.deadline.map(|at| at.timestamp_millis());
        self.run(sql, (record.id.as_str(), <&str>::from(record.state), deadline, Json(record)))?;
        Ok(())
    }

    /// For a restored profile, whose mandates the user may have revoked or fulfilled since the backup.
    pub(in crate::market) fn revoke_running_mandates(&self) -> Result<()> {
        for record in self.mandates()? {
            let state = if record.state == MandateState::Running { MandateState::Revoked } else { record.state };
            self.save_mandate(&MandateRecord { state, may_resume: false, ..record })?;
        }
        Ok(())
    }

    /// Lets a queued message go out only while the mandate lasts.
    pub(in crate::market) fn tie_to_mandate(&self, message: Position, mandate: &Mandate) -> Result<()> {
        let sql = "UPDATE outbox SET held_by = ?, expires_at = ? WHERE message = ?";
        self.run(sql, (mandate.id.as_str(), mandate.deadline.map(|at| at.timestamp_millis()), message))?;
        Ok(())
    }

    /// The user has built on the deal's unsent moves, which makes them the user's own.
    pub(in crate::market) fn untie_from_mandate(&self, deal: DealKey) -> Result<()> {
        let sql = "UPDATE outbox SET held_by = NULL, expires_at = NULL
                   WHERE message IN (SELECT position FROM messages WHERE protocol = 'deal' AND object = ?)";
        self.run(sql, [deal.0])?;
        Ok(())
    }

    pub(in crate::market) fn unsent_moves_of(&self, mandate: &MandateId) -> Result<Vec<Message>> {
        self.messages_where("m.position IN (SELECT message FROM outbox WHERE held_by = ?)", [mandate.as_str()])
    }
}
