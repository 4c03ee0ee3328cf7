//! `recall.db`: the words of the history's messages. These methods are for that database only.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::error::Result;
use crate::messaging::model::Position;
use crate::profile::database::Db;
use crate::time::Time;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Progress {
    /// Every message up to here is indexed.
    pub through: Position,
    /// The position and id of the last of them that can never be discarded. A history without it is another history.
    pub witness: (Position, String),
    /// The key of the last of the history's old words that it has taken out.
    pub revised: i64,
}

fn day(at: Time) -> i64 {
    at.timestamp().div_euclid(86_400)
}

impl Db<'_> {
    pub(in crate::search) fn index_progress(&self) -> Result<Progress> {
        let read = |row: &rusqlite::Row| {
            Ok(Progress { through: row.get(0)?, witness: (row.get(1)?, row.get(2)?), revised: row.get(3)? })
        };
        Ok(self.one("SELECT through, witness, witness_id, revised FROM progress", [], read)?.unwrap_or_default())
    }

    /// Takes each message's position, time and tokens, oldest first.
    pub(in crate::search) fn extend_index(
        &self,
        messages: &[(Position, Time, String)],
        progress: &Progress,
    ) -> Result<()> {
        let mut days = BTreeMap::new();
        for (position, at, tokens) in messages {
            self.add_words(*position, tokens)?;
            days.entry(day(*at)).or_insert((position, position)).1 = position;
        }
        for (day, (first, last)) in days {
            let sql = "INSERT INTO days VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET last = max(last, excluded.last)";
            self.run(sql, (day, first, last))?;
        }
        let Progress { through, witness: (witness, id), revised } = progress;
        let sql = "UPDATE progress SET through = ?, witness = ?, witness_id = ?, revised = ?";
        self.run(sql, (through, witness, id, revised))?;
        Ok(())
    }

    /// Takes each position with tokens that it has in the index, oldest first.
    pub(in crate::search) fn remove_words(&self, messages: &[(Position, String)]) -> Result<()> {
        for (position, tokens) in messages {
            self.run("INSERT INTO words (words, rowid, tokens) VALUES ('delete', ?, ?)", (position, tokens))?;
        }
        // The same rows may be about to get new words.
        self.run("INSERT INTO words (words) VALUES ('flush')", [])?;
        Ok(())
    }

    pub(in crate::search) fn clear_index(&self) -> Result<()> {
        self.run("INSERT INTO words (words) VALUES ('delete-all')", [])?;
        self.run("DELETE FROM days", [])?;
        self.extend_index(&[], &Progress::default())
    }

    /// Positions that include every message between these times.
    pub(in crate::search) fn positions_between(
        &self,
        from: Option<Time>,
        to: Option<Time>,
    ) -> Result<RangeInclusive<Position>> {
        let sql = "SELECT coalesce(min(first), 1), coalesce(max(last), 0) FROM days WHERE day BETWEEN ? AND ?";
        let days = (from.map_or(i64::MIN, day), to.map_or(i64::MAX, day));
        let (first, last) = self.one(sql, days, |row| Ok((row.get(0)?, row.get(1)?)))?.unwrap_or((1, 0));
        Ok(first..=last)
    }
}
