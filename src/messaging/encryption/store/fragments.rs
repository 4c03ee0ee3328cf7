//! The fragments of envelopes that are too long for the server, in both directions.

use crate::error::Result;
use crate::messaging::encryption::rules::Sent;
use crate::messaging::encryption::wire::{Fragment, LARGEST_ENVELOPE};
use crate::messaging::model::MessageId;
use crate::messaging::store::outbox::OutboxRow;
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;

/// A sender finishes one envelope before it begins the next, so older sets are those that have lost a fragment.
const SETS_FROM_EACH: u32 = 4;
const SETS: u32 = 64;
const KEPT: chrono::Duration = chrono::Duration::days(30);

pub struct OutgoingFragment {
    pub client_msg_id: String,
    pub content: String,
    pub is_last: bool,
}

impl Db<'_> {
    /// Returns the envelope that this fragment completes.
    pub(in crate::messaging::encryption) fn add_fragment(
        &self,
        from: &OpenId,
        is_stranger: bool,
        fragment: &Fragment,
    ) -> Result<Option<Vec<u8>>> {
        let set = self.ensure_fragment_set(from, is_stranger, fragment)?;
        if self.run("INSERT OR IGNORE INTO fragments VALUES (?, ?, ?)", (set, fragment.index, &fragment.data))? == 0 {
            return Ok(None);
        }
        let sql = "UPDATE fragment_sets SET arrived = arrived + 1, bytes = bytes + length(?), at = ? WHERE key = ?
                   RETURNING arrived, bytes";
        let params = (&fragment.data, self.now.timestamp_millis(), set);
        let (arrived, bytes): (u32, u32) = self.one(sql, params, |row| row.try_into())?.unwrap_or_default();
        let fits = bytes as usize <= LARGEST_ENVELOPE;
        if fits && arrived < fragment.count {
            return Ok(None);
        }
        let mut envelope = None;
        if fits {
            let sql = "SELECT data FROM fragments WHERE fragment_set = ? ORDER BY place";
            envelope = Some(self.all(sql, [set], |row| Ok(salvage::<Vec<u8>>(row, 0).unwrap_or_default()))?.concat());
        }
        self.run("DELETE FROM fragment_sets WHERE key = ?", [set])?;
        Ok(envelope)
    }

    /// A new set pushes out its sender's oldest, and then strangers' before anybody else's.
    fn ensure_fragment_set(&self, from: &OpenId, is_stranger: bool, fragment: &Fragment) -> Result<i64> {
        let sql = "SELECT key FROM fragment_sets WHERE address = ? AND name = ? AND count = ?";
        if let Some(key) = self.value(sql, (from, &fragment.set, fragment.count))? {
            return Ok(key);
        }
        let sql = "DELETE FROM fragment_sets WHERE at < ? OR key IN (
                       SELECT key FROM fragment_sets WHERE address = ? ORDER BY key DESC LIMIT -1 OFFSET ?)";
        self.run(sql, ((self.now - KEPT).timestamp_millis(), from, SETS_FROM_EACH - 1))?;
        let sql = "DELETE FROM fragment_sets WHERE key IN (
                       SELECT key FROM fragment_sets ORDER BY is_strangers, at DESC, key DESC LIMIT -1 OFFSET ?)";
        self.run(sql, [SETS - 1])?;
        let sql = "INSERT INTO fragment_sets (address, name, count, is_strangers, at) VALUES (?, ?, ?, ?, ?)";
        self.insert(sql, (from, &fragment.set, fragment.count, is_stranger, self.now.timestamp_millis()))
    }

    /// Does nothing for a row that has left the outbox meanwhile.
    pub(in crate::messaging::encryption) fn split_row(
        &self,
        row: &OutboxRow,
        sent: &Sent,
        contents: &[String],
    ) -> Result<()> {
        self.drop_outgoing_fragments(row)?;
        if self.run("UPDATE outbox SET letter = ? WHERE client_msg_id = ?", (Json(sent), &row.client_msg_id))? == 0 {
            return Ok(());
        }
        for content in contents {
            let sql = "INSERT INTO outbox_fragments (outbox, client_msg_id, content) VALUES (?, ?, ?)";
            self.run(sql, (&row.client_msg_id, MessageId::new(self.now).0, content))?;
        }
        Ok(())
    }

    /// The next fragment of a row that has been split, and what to note after its last.
    pub(in crate::messaging::encryption) fn next_fragment(
        &self,
        row: &OutboxRow,
    ) -> Result<Option<(OutgoingFragment, Sent)>> {
        let sql =
            "SELECT f.client_msg_id, f.content, f.key = (SELECT max(key) FROM outbox_fragments WHERE outbox = ?1),
                       (SELECT letter FROM outbox WHERE client_msg_id = ?1)
                   FROM outbox_fragments f WHERE f.outbox = ?1 ORDER BY f.key LIMIT 1";
        let found = self.one(sql, [&row.client_msg_id], |row| {
            let read = || {
                let (client_msg_id, content) = salvage(row, 0).zip(salvage(row, 1))?;
                let Json(sent) = salvage(row, 3)?;
                Some((OutgoingFragment { client_msg_id, content, is_last: salvage(row, 2)? }, sent))
            };
            Ok(read())
        })?;
        Ok(found.flatten())
    }

    pub(in crate::messaging::encryption) fn remove_fragment(&self, row: &OutboxRow, client_msg_id: &str) -> Result<()> {
        let sql = "DELETE FROM outbox_fragments WHERE key = (SELECT min(key) FROM outbox_fragments WHERE outbox = ?)
                   AND client_msg_id = ?";
        self.run(sql, (&row.client_msg_id, client_msg_id))?;
        Ok(())
    }

    pub(in crate::messaging::encryption) fn drop_outgoing_fragments(&self, row: &OutboxRow) -> Result<()> {
        self.run("DELETE FROM outbox_fragments WHERE outbox = ?", [&row.client_msg_id])?;
        Ok(())
    }

    /// What waits for this address is sealed again when its turn comes.
    pub(in crate::messaging::encryption) fn drop_fragments_to(&self, address: &OpenId) -> Result<()> {
        let sql = "DELETE FROM outbox_fragments WHERE outbox IN (SELECT client_msg_id FROM outbox WHERE to_openid = ?)";
        self.run(sql, [address])?;
        Ok(())
    }
}
