//! The count of each name's mentions, and the text that is still to be counted.

use crate::error::Result;
use crate::language::names::Evidence;
use crate::messaging::model::Position;
use crate::oceanbus::OpenId;
use crate::profile::database::columns::{Json, time};
use crate::profile::database::damage::salvage;
use crate::profile::database::{Db, limit};
use crate::time::Time;

#[derive(Debug, Clone)]
pub struct Tally {
    pub name: String,
    pub evidence: Evidence,
    pub first_at: Time,
    pub last_at: Time,
    /// Whether anyone but a stranger has mentioned it.
    pub vouched: bool,
    pub quotes: Vec<String>,
}

/// The start of a message that someone wrote.
pub struct Passage {
    pub position: Position,
    pub peer: OpenId,
    pub written_to: bool,
    /// Whether the conversation was still in its opening messages.
    pub is_early: bool,
    pub at: Time,
    pub text: String,
}

impl Db<'_> {
    /// At most `most` passages of at most `longest` characters. A conversation's first `early` messages are early.
    /// None is from a group, whose members need no discovering, or would be quoted after it has disappeared.
    pub(in crate::contacts) fn passages_after(
        &self,
        after: Position,
        most: usize,
        longest: usize,
        early: usize,
    ) -> Result<Vec<Passage>> {
        let sql = "SELECT position, address, coalesce(written_to, FALSE), at, substr(text, 1, ?3), position < coalesce(
                (SELECT position FROM messages WHERE conversation = c.key ORDER BY position LIMIT 1 OFFSET ?4),
                position + 1)
            FROM messages m CROSS JOIN conversations c ON c.key = conversation LEFT JOIN peers ON openid = address
            WHERE position > ?1 AND m.kind IN ('text', 'thread_create') AND blocked IS NOT TRUE AND c.kind = 'person'
                AND iif(json_valid(header), header ->> 'lifetime', NULL) IS NULL
            ORDER BY position LIMIT ?2";
        self.all(sql, (after, limit(most), limit(longest), limit(early)), |row| {
            Ok(Passage {
                position: row.get(0)?,
                peer: row.get(1)?,
                written_to: row.get(2)?,
                at: time(salvage(row, 3).unwrap_or_default()),
                text: salvage(row, 4).unwrap_or_default(),
                is_early: row.get(5)?,
            })
        })
    }

    pub(in crate::contacts) fn tally(&self, key: &str) -> Result<Option<Tally>> {
        Ok(self.tallies_where("key = ?", [key])?.pop())
    }

    /// The most mentioned first, and those that only strangers mentioned last.
    pub(in crate::contacts) fn tallies_from(&self, count: u32) -> Result<Vec<Tally>> {
        self.tallies_where("count >= ? ORDER BY vouched DESC, count DESC, key", [count])
    }

    fn tallies_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<Tally>> {
        let sql =
            format!("SELECT name, evidence, first_at, last_at, vouched, quotes FROM name_tallies WHERE {condition}");
        self.all(&sql, params, |row| {
            let Json(evidence) = row.get(1)?;
            let first_at = time(row.get(2)?);
            let last_at = time(row.get(3)?);
            let Json(quotes) = row.get(5)?;
            Ok(Tally { name: row.get(0)?, evidence, first_at, last_at, vouched: row.get(4)?, quotes })
        })
    }

    pub(in crate::contacts) fn save_tally(&self, key: &str, tally: &Tally) -> Result<()> {
        let first_at = tally.first_at.timestamp_millis();
        let last_at = tally.last_at.timestamp_millis();
        let count = tally.evidence.count();
        let row =
            (key, &tally.name, count, first_at, last_at, tally.vouched, Json(&tally.quotes), Json(&tally.evidence));
        self.run("INSERT OR REPLACE INTO name_tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        Ok(())
    }

    pub(in crate::contacts) fn forget_tally(&self, key: &str) -> Result<()> {
        self.run("DELETE FROM name_tallies WHERE key = ?", [key])?;
        Ok(())
    }

    /// Keeps this many names, and as many in doubt, so that neither crowds the other out. What only strangers mentioned
    /// goes first, and then what was mentioned longest ago.
    pub(in crate::contacts) fn keep_tallies(&self, most: usize) -> Result<()> {
        let sql = "DELETE FROM name_tallies WHERE key IN (SELECT key FROM name_tallies WHERE (count > 0) = ?
                   ORDER BY vouched DESC, last_at DESC, count DESC LIMIT -1 OFFSET ?)";
        for counts in [true, false] {
            self.run(sql, (counts, limit(most)))?;
        }
        Ok(())
    }
}
