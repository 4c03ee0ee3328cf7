//! `sources.db`: passages by their time, by their place in a chat, and those whose words wait to be indexed.

use std::ops::{Range, RangeInclusive};

use crate::error::Result;
use crate::profile::database::columns::time;
use crate::profile::database::{Db, limit};
use crate::search::rules::{PassageId, tokens};
use crate::time::Time;

/// Where a file mixes chats, a message's neighbours are looked for among this many lines for each that is wanted.
const LINES_FOR_A_NEIGHBOUR: usize = 100;

impl Db<'_> {
    pub(in crate::search) fn passage_time(&self, id: PassageId) -> Result<Option<Time>> {
        Ok(self.value::<Option<i64>>("SELECT at FROM passages WHERE key = ?", [id.0])?.flatten().map(time))
    }

    /// Keys that include every passage between these times.
    pub(in crate::search) fn passages_between(
        &self,
        from: Option<Time>,
        to: Option<Time>,
    ) -> Result<RangeInclusive<i64>> {
        let sql = "SELECT coalesce(min(key), 1), coalesce(max(key), 0) FROM passages WHERE at >= ? AND at < ?";
        let span = (from.map_or(i64::MIN, |it| it.timestamp_millis()), to.map_or(i64::MAX, |it| it.timestamp_millis()));
        let (first, last) = self.one(sql, span, |row| Ok((row.get(0)?, row.get(1)?)))?.unwrap_or((1, 0));
        Ok(first..=last)
    }

    /// The latest first.
    pub(in crate::search) fn passages_during(&self, span: Range<Time>, most: usize) -> Result<Vec<i64>> {
        let sql = "SELECT key FROM passages WHERE at >= ? AND at < ? ORDER BY at DESC LIMIT ?";
        self.all(sql, (span.start.timestamp_millis(), span.end.timestamp_millis(), limit(most)), |row| row.get(0))
    }

    /// The passage with up to `each_side` before and after it in its note or chat, in their order.
    pub(in crate::search) fn passages_around(&self, id: PassageId, each_side: usize) -> Result<Vec<i64>> {
        let Some((passage, _, document)) = self.passage(id)? else { return Ok(Vec::new()) };
        let side = |sign: &str, order: &str| -> Result<Vec<i64>> {
            // Older messages may be appended after newer ones, where a file has its own order.
            if let Some(at) = passage.at.filter(|_| passage.appended_by.is_some()) {
                let appended = "SELECT key FROM passages INDEXED BY appended_passages
                                WHERE document = ?1 AND appended_by IS NOT NULL";
                let sql = format!(
                    "SELECT * FROM ({appended} AND at = ?2 AND key {sign} ?3 ORDER BY key {order} LIMIT ?4) UNION ALL
                     SELECT * FROM ({appended} AND at {sign} ?2 ORDER BY at {order}, key {order} LIMIT ?4) LIMIT ?4"
                );
                return self.all(&sql, (document.0, at.timestamp_millis(), id.0, limit(each_side)), |row| row.get(0));
            }
            let sql = format!(
                "SELECT key FROM (SELECT key, chat FROM passages WHERE document = ? AND key {sign} ?
                                  ORDER BY key {order} LIMIT ?) WHERE chat IS ? LIMIT ?"
            );
            let lines = limit(each_side.saturating_mul(LINES_FOR_A_NEIGHBOUR));
            let chat = passage.chat.map(|chat| chat.0);
            self.all(&sql, (document.0, id.0, lines, chat, limit(each_side)), |row| row.get(0))
        };
        Ok(side("<", "DESC")?.into_iter().rev().chain([id.0]).chain(side(">", "ASC")?).collect())
    }

    /// The keys of the passages that an upgrade has left without words.
    pub(in crate::search) fn unindexed_passages(&self) -> Result<Option<(i64, i64)>> {
        self.one("SELECT first, last FROM unindexed", [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    pub(in crate::search) fn index_next_passages(&self, most: usize) -> Result<()> {
        let Some((first, last)) = self.unindexed_passages()? else { return Ok(()) };
        let sql = "SELECT key FROM passages WHERE key BETWEEN ? AND ? ORDER BY key LIMIT ?";
        let keys: Vec<i64> = self.all(sql, (first, last, limit(most)), |row| row.get(0))?;
        for key in &keys {
            if let Some((passage, ..)) = self.passage(PassageId(*key))? {
                self.add_words(*key, &tokens(&passage.searchable(), &[]))?;
            }
        }
        match keys.last().filter(|key| **key < last) {
            Some(key) => self.run("UPDATE unindexed SET first = ?", [key + 1])?,
            None => self.run("DELETE FROM unindexed", [])?,
        };
        Ok(())
    }
}
