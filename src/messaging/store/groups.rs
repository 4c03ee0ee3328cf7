//! Groups as their records have left them.

use rusqlite::Row;
use rusqlite::types::{FromSql, FromSqlResult, ToSql, ToSqlOutput, ValueRef};

use crate::error::Result;
use crate::messaging::model::header::{LATEST_CLOCK, later_than};
use crate::messaging::model::{ConversationId, Group, GroupId, Moment, Role, Seat};
use crate::messaging::party::unknown_group;
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::columns::stored_by_name;
use crate::profile::database::damage::salvage;

const SEATS: &str = "
    SELECT address, number, identity, coalesce(claimed_name, name), role, since_clock, since_at, ended_clock, ended_at
    FROM seats LEFT JOIN peers ON openid = address WHERE group_id = ?";

stored_by_name!(Role);

impl ToSql for GroupId {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        self.0.to_sql()
    }
}

impl FromSql for GroupId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        String::column_result(value).map(Self)
    }
}

fn read_seat(row: &Row) -> rusqlite::Result<Seat> {
    let ended = Option::zip(row.get(7)?, row.get(8)?);
    Ok(Seat {
        address: row.get(0)?,
        number: row.get(1)?,
        identity: row.get(2)?,
        name: salvage(row, 3).unwrap_or_default(),
        role: salvage(row, 4).unwrap_or(Role::Former),
        since: Moment { clock: row.get(5)?, time: row.get(6)? },
        ended: ended.map(|(clock, time)| Moment { clock, time }),
    })
}

impl Db<'_> {
    pub fn group_name(&self, id: &GroupId) -> Result<Option<String>> {
        self.value("SELECT name FROM groups WHERE id = ?", [id])
    }

    pub fn group(&self, id: &GroupId) -> Result<Option<Group>> {
        let Some(group) = self.group_without_seats(id)? else { return Ok(None) };
        let seats = self.all(&format!("{SEATS} ORDER BY seats.rowid"), [id], read_seat)?;
        Ok(Some(Group { seats, ..group }))
    }

    pub fn stored_group(&self, id: &GroupId) -> Result<Group> {
        self.group(id)?.ok_or_else(|| unknown_group(&id.0))
    }

    /// With only the seats of one address and of the user, so that mail costs the same in a group of any size.
    pub(in crate::messaging) fn group_around(&self, id: &GroupId, address: &OpenId) -> Result<Option<Group>> {
        let Some(group) = self.group_without_seats(id)? else { return Ok(None) };
        let seats =
            self.all(&format!("{SEATS} AND address IN (?, ?)"), (id, address, &group.own_address), read_seat)?;
        Ok(Some(Group { seats, ..group }))
    }

    fn group_without_seats(&self, id: &GroupId) -> Result<Option<Group>> {
        self.one("SELECT name, own_address, digest, added_by, accepted FROM groups WHERE id = ?", [id], |row| {
            Ok(Group {
                id: id.clone(),
                name: salvage(row, 0).unwrap_or_default(),
                own_address: row.get(1)?,
                digest: salvage(row, 2).unwrap_or_default(),
                added_by: salvage(row, 3),
                is_accepted: salvage(row, 4).unwrap_or_default(),
                seats: Vec::new(),
            })
        })
    }

    /// Oldest first.
    pub fn group_names(&self) -> Result<Vec<(GroupId, String)>> {
        let sql = "SELECT id, name FROM groups ORDER BY rowid";
        self.all(sql, [], |row| Ok((row.get(0)?, salvage(row, 1).unwrap_or_default())))
    }

    /// Oldest first.
    pub fn accepted_groups(&self) -> Result<Vec<GroupId>> {
        self.all("SELECT id FROM groups WHERE accepted ORDER BY rowid", [], |row| row.get(0))
    }

    pub fn groups(&self) -> Result<Vec<Group>> {
        self.group_names()?.iter().map(|(id, _)| self.stored_group(id)).collect()
    }

    pub(in crate::messaging) fn save_group(&self, group: &Group) -> Result<()> {
        let sql = "INSERT INTO groups VALUES (?1, ?2, ?3, ?4, 0, ?5, ?6)
                   ON CONFLICT DO UPDATE SET name = ?2, own_address = ?3, digest = ?4, added_by = ?5, accepted = ?6";
        let id = &group.id;
        self.run(sql, (id, &group.name, &group.own_address, &group.digest, &group.added_by, group.is_accepted))?;
        self.ensure_conversation(&ConversationId::Group(id.clone()))?;
        self.run("DELETE FROM seats WHERE group_id = ?", [id])?;
        for Seat { address, number, identity, name, role, since, ended } in &group.seats {
            let clock = ended.map(|ending| ending.clock);
            let time = ended.map(|ending| ending.time);
            let row = (id, address, number, identity, name, role, since.clock, since.time, clock, time);
            self.run("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        }
        Ok(())
    }

    /// Returns whether it was waiting.
    pub(in crate::messaging) fn set_group_accepted(&self, id: &GroupId) -> Result<bool> {
        Ok(self.run("UPDATE groups SET accepted = 1 WHERE id = ? AND NOT accepted", [id])? > 0)
    }

    pub fn add_group_card(&self, id: &GroupId, address: &OpenId, card: &str) -> Result<()> {
        self.run("INSERT OR REPLACE INTO group_cards VALUES (?, ?, ?)", (id, address, card))?;
        Ok(())
    }

    pub(in crate::messaging) fn take_group_cards(&self, id: &GroupId) -> Result<Vec<(OpenId, String)>> {
        let sql = "DELETE FROM group_cards WHERE group_id = ? RETURNING address, card";
        self.all(sql, [id], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// A clock for something of ours, above all that has been seen in the group.
    pub fn next_group_clock(&self, id: &GroupId) -> Result<i64> {
        let seen = self.value("SELECT clock FROM groups WHERE id = ?", [id])?.unwrap_or(0);
        let clock = later_than(seen, self.now.timestamp_millis());
        self.run("UPDATE groups SET clock = ? WHERE id = ?", (clock, id))?;
        Ok(clock)
    }

    /// Following any value would leave ours no room to rise.
    pub fn see_group_clock(&self, id: &GroupId, clock: i64) -> Result<()> {
        self.run("UPDATE groups SET clock = ?1 WHERE id = ?2 AND clock < ?1", (clock.min(LATEST_CLOCK), id))?;
        Ok(())
    }

    /// Notes that an address has other membership records than ours.
    pub fn note_other_digest(&self, id: &GroupId, address: &OpenId, digest: &str) -> Result<()> {
        let sql = "INSERT INTO group_digests VALUES (?1, ?2, ?3, NULL, NULL) ON CONFLICT DO UPDATE SET shown = ?3";
        self.run(sql, (id, address, digest))?;
        Ok(())
    }

    /// The groups in which the address has or had a seat.
    pub fn groups_with(&self, address: &OpenId) -> Result<Vec<GroupId>> {
        self.all("SELECT DISTINCT group_id FROM seats WHERE address = ?", [address], |row| row.get(0))
    }

    /// Whether the address has a seat in a group that the user has accepted.
    pub fn is_fellow_member(&self, address: &OpenId) -> Result<bool> {
        let sql = "SELECT 1 FROM seats CROSS JOIN groups ON id = group_id
                   WHERE address = ? AND role != 'former' AND accepted";
        Ok(self.value(sql, [address])?.unwrap_or(false))
    }
}
