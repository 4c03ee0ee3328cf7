//! A group's records, how they compare with each member's, and the secrets of our invitations.

use super::wire::{Entry, Signed};
use crate::error::Result;
use crate::messaging::model::GroupId;
use crate::oceanbus::OpenId;
use crate::profile::database::columns::time;
use crate::profile::database::damage::salvage;
use crate::profile::database::{Db, limit};
use crate::time::Time;

impl Db<'_> {
    /// A damaged one is left out. That shows in the digest, and so it comes again.
    pub(in crate::groups) fn group_records(&self, group: &GroupId) -> Result<Vec<Entry>> {
        let found = self.all("SELECT id, json, signature FROM group_records WHERE group_id = ?", [group], |row| {
            let id: Option<String> = salvage(row, 0);
            let signed = salvage(row, 1).zip(salvage(row, 2)).map(|(record, signature)| Signed { record, signature });
            Ok(signed.and_then(Entry::read).filter(|entry| Some(&entry.id) == id.as_ref()))
        })?;
        Ok(found.into_iter().flatten().collect())
    }

    pub(in crate::groups) fn add_group_record(&self, entry: &Entry) -> Result<()> {
        let row = (entry.group(), &entry.id, &entry.signed.signature, &entry.signed.record);
        self.run("INSERT OR REPLACE INTO group_records VALUES (?, ?, ?, ?)", row)?;
        Ok(())
    }

    /// Of the records of groups in which the user has no seat.
    pub(in crate::groups) fn keep_latest_stray_records(&self, most: usize) -> Result<()> {
        let sql = "DELETE FROM group_records WHERE rowid IN (
                       SELECT rowid FROM group_records WHERE group_id NOT IN (SELECT id FROM groups)
                       ORDER BY rowid DESC LIMIT -1 OFFSET ?)";
        self.run(sql, [limit(most)])?;
        Ok(())
    }

    pub(in crate::groups) fn has_other_digests(&self) -> Result<bool> {
        let sql = "SELECT 1 FROM group_digests CROSS JOIN groups ON id = group_id WHERE shown IS NOT NULL AND accepted";
        Ok(self.value(sql, [])?.unwrap_or(false))
    }

    /// Those in accepted groups who have shown a digest that is still not ours. Each difference is answered once, so
    /// that two who cannot agree fall silent.
    pub(in crate::groups) fn take_other_digests(&self) -> Result<Vec<(GroupId, OpenId)>> {
        let sql = "UPDATE group_digests SET answered = digest || shown FROM groups
                   WHERE id = group_id AND accepted AND shown IS NOT NULL AND shown != digest
                     AND answered IS NOT digest || shown
                   RETURNING group_id, address";
        let mut found = self.all(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))?;
        found.sort();
        let sql = "UPDATE group_digests SET shown = NULL
                   WHERE shown IS NOT NULL AND group_id IN (SELECT id FROM groups WHERE accepted)";
        self.run(sql, [])?;
        Ok(found)
    }

    pub(in crate::groups) fn forget_tellings(&self) -> Result<()> {
        self.run("DELETE FROM group_digests", [])?;
        Ok(())
    }

    /// Notes that an address is being told of the records with this digest. Returns false if it has been.
    pub(in crate::groups) fn claim_telling(&self, group: &GroupId, address: &OpenId, digest: &str) -> Result<bool> {
        let sql = "INSERT INTO group_digests VALUES (?1, ?2, NULL, ?3, NULL)
                   ON CONFLICT DO UPDATE SET told = ?3 WHERE told IS NOT ?3";
        Ok(self.run(sql, (group, address, digest))? > 0)
    }

    /// Each group that waits in Requests, with whoever added the user.
    pub(in crate::groups) fn waiting_groups(&self) -> Result<Vec<(GroupId, OpenId)>> {
        let sql = "SELECT id, added_by FROM groups WHERE NOT accepted AND added_by IS NOT NULL";
        self.all(sql, [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub(in crate::groups) fn add_group_invitation(&self, group: &GroupId, secret: &str) -> Result<()> {
        self.run("INSERT INTO group_invitations VALUES (?, ?, ?)", (secret, group, self.now.timestamp_millis()))?;
        Ok(())
    }

    /// Its group, and when it was made.
    pub(in crate::groups) fn group_invitation(&self, secret: &str) -> Result<Option<(GroupId, Time)>> {
        let sql = "SELECT group_id, made_at FROM group_invitations WHERE secret = ?";
        self.one(sql, [secret], |row| Ok((row.get(0)?, time(row.get(1)?))))
    }

    /// They stay known, so that whoever uses one can be told.
    pub(in crate::groups) fn expire_group_invitations(&self, group: &GroupId) -> Result<()> {
        self.run("UPDATE group_invitations SET made_at = 0 WHERE group_id = ?", [group])?;
        Ok(())
    }
}
