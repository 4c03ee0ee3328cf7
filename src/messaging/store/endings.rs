//! When seats ended, and what has been asked about the mail that came from them afterwards.

use crate::error::Result;
use crate::messaging::model::{ConversationId, Group, GroupId, Position};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::columns::time;
use crate::time::Time;

const OF_SEAT: &str = "group_id = ?1 AND address = ?2 AND number = ?3";

/// A group, an address and the number of its seat.
pub type SeatKey<'a> = (&'a GroupId, &'a OpenId, u32);

/// By the server's clock.
#[derive(Clone, Copy)]
pub struct Ending {
    /// Mail that the server took from then on is late.
    pub at: Time,
    /// Until then we took in whatever came from the seat.
    pub heard_at: Time,
}

/// The message's id and author, the emoji, whether it is on, and since when.
pub type GivenReaction = (String, OpenId, String, bool, i64);

impl Db<'_> {
    pub(in crate::messaging) fn ending(&self, seat: SeatKey) -> Result<Option<Ending>> {
        let sql = format!("SELECT ended_at, heard_at FROM seat_endings WHERE {OF_SEAT}");
        self.one(&sql, seat, |row| Ok(Ending { at: time(row.get(0)?), heard_at: time(row.get(1)?) }))
    }

    pub(in crate::messaging) fn save_ending(&self, (group, address, number): SeatKey, ending: Ending) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO seat_endings (group_id, address, number, ended_at, heard_at)
                   VALUES (?, ?, ?, ?, ?)";
        self.run(sql, (group, address, number, ending.at.timestamp_millis(), ending.heard_at.timestamp_millis()))?;
        Ok(())
    }

    pub(in crate::messaging) fn note_late_mail(&self, seat: SeatKey) -> Result<()> {
        self.run(&format!("UPDATE seat_endings SET has_late_mail = 1 WHERE {OF_SEAT}"), seat)?;
        Ok(())
    }

    /// In accepted groups, since nothing is sent for the others.
    pub(in crate::messaging) fn seats_with_late_mail(&self) -> Result<Vec<(GroupId, OpenId, u32)>> {
        let sql = "SELECT group_id, address, number FROM seat_endings CROSS JOIN groups ON id = group_id
                   WHERE has_late_mail AND accepted";
        self.all(sql, [], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))
    }

    pub(in crate::messaging) fn clear_late_mail(&self, seat: SeatKey) -> Result<()> {
        self.run(&format!("UPDATE seat_endings SET has_late_mail = 0 WHERE {OF_SEAT}"), seat)?;
        Ok(())
    }

    /// Returns false if this was the last question too, or if all would then have taken more than `most` sends.
    pub(in crate::messaging) fn claim_question(
        &self,
        (group, address, number): SeatKey,
        digest: &str,
        sends: u32,
        most: u32,
    ) -> Result<bool> {
        let sql = format!(
            "UPDATE seat_endings SET asked = ?4, sends = sends + ?5
             WHERE {OF_SEAT} AND asked IS NOT ?4 AND sends + ?5 <= ?6"
        );
        Ok(self.run(&sql, (group, address, number, digest, sends, most))? > 0)
    }

    /// With those that were taken back.
    pub(in crate::messaging) fn reactions_given(&self, group: &Group, by: &OpenId) -> Result<Vec<GivenReaction>> {
        let sql = "SELECT message_id, coalesce(openid, ?), emoji, is_on, at
                   FROM reactions LEFT JOIN peers ON key = author WHERE conversation = ? AND reactor = ?";
        let conversation = self.conversation_key(&ConversationId::Group(group.id.clone()))?;
        self.all(sql, (&group.own_address, conversation, by), |row| row.try_into())
    }

    pub(in crate::messaging) fn note_deleted_for_me(&self, message: Position) -> Result<()> {
        self.run("INSERT OR IGNORE INTO deleted_for_me VALUES (?)", [message])?;
        Ok(())
    }

    pub(in crate::messaging) fn is_deleted_for_me(&self, message: Position) -> Result<bool> {
        Ok(self.value("SELECT 1 FROM deleted_for_me WHERE message = ?", [message])?.unwrap_or(false))
    }
}
