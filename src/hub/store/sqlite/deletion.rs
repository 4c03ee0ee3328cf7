//! Deleting mail that was fetched or has expired, even from a full disk or around a damaged row.

use rusqlite::{Connection, Error};

use super::damage::{integer, is_damage};
use super::disk::Disk;
use super::execute;
use crate::hub::store::{AgentId, Deletion};
use crate::hub::throttle::warn_throttled;

/// So few rows that deleting them fits in the WAL's reserve.
const CHUNK_ROWS: i64 = 16;
const EXPIRY_SCAN_ROWS: i64 = 200;

impl Deletion {
    pub fn run(self, database: &Connection) -> rusqlite::Result<()> {
        let sql = "DELETE FROM mail WHERE recipient = ? AND seq <= ? AND seq NOT IN undeletable";
        execute(database, sql, [self.agent.0, self.through])?;
        // A row whose number is damaged is passed over without an error, and stays in the index.
        if self.next_chunk(database)?.is_empty() { Ok(()) } else { Err(Error::QueryReturnedNoRows) }
    }

    /// Oldest first, so that the message which the client's cursor names is there until the last.
    pub fn run_in_chunks(self, disk: &mut Disk) -> rusqlite::Result<()> {
        loop {
            let chunk = self.next_chunk(disk.database())?;
            if chunk.is_empty() {
                return Ok(());
            }
            let deleted = disk.commit_or_checkpoint(|database| delete_all(database, &chunk));
            if deleted.is_err() {
                for seq in chunk {
                    delete_or_skip(disk, seq)?;
                }
            }
        }
    }

    fn next_chunk(self, database: &Connection) -> rusqlite::Result<Vec<i64>> {
        let mut query = database.prepare_cached(
            "SELECT seq FROM mail INDEXED BY mail_by_recipient
             WHERE recipient = ? AND seq <= ? AND seq NOT IN undeletable ORDER BY seq LIMIT ?",
        )?;
        query.query_map([self.agent.0, self.through, CHUNK_ROWS], |row| row.get(0))?.collect()
    }
}

fn delete_all(database: &Connection, seqs: &[i64]) -> rusqlite::Result<()> {
    for &seq in seqs {
        delete(database, seq)?;
    }
    Ok(())
}

fn mark_undeletable(database: &Connection, seq: i64) -> rusqlite::Result<()> {
    execute(database, "INSERT INTO undeletable VALUES (?)", [seq])?;
    Ok(())
}

fn delete(database: &Connection, seq: i64) -> rusqlite::Result<()> {
    match execute(database, "DELETE FROM mail WHERE seq = ?", [seq])? {
        0 => Err(Error::QueryReturnedNoRows),
        _ => Ok(()),
    }
}

fn delete_or_skip(disk: &mut Disk, seq: i64) -> rusqlite::Result<()> {
    match disk.commit_or_checkpoint(|database| delete(database, seq)) {
        Err(error) if is_damage(&error) => {
            warn_throttled!("hub sets aside a damaged message that it cannot delete", seq, %error);
            disk.commit_or_checkpoint(|database| mark_undeletable(database, seq))
        }
        outcome => outcome,
    }
}

/// Names the next few messages after `seq` that were stamped before `oldest_alive`. Mail is numbered in the order in
/// which it came, so the first that is still alive ends the search.
pub fn expired_after(database: &Connection, seq: i64, oldest_alive: i64) -> rusqlite::Result<Vec<Deletion>> {
    let mut numbers = database.prepare_cached("SELECT seq FROM mail WHERE seq > ? ORDER BY seq LIMIT ?")?;
    let mut details = database.prepare_cached("SELECT recipient, stored_at FROM mail WHERE seq = ?")?;
    let mut expired = Vec::new();
    for through in numbers.query_map([seq, EXPIRY_SCAN_ROWS], |row| row.get(0))? {
        let through = through?;
        match details.query_row([through], |row| Ok(integer(row, 0).zip(integer(row, 1)))) {
            Ok(Some((agent, stamp))) if stamp < oldest_alive => {
                expired.push(Deletion { agent: AgentId(agent), through })
            }
            Ok(Some(_)) => break,
            Err(error) if !is_damage(&error) => return Err(error),
            // A damaged row goes with the next of its mailbox.
            Err(error) => {
                warn_throttled!("hub cannot tell the age of a damaged message", seq = through, %error);
            }
            Ok(None) => {}
        }
    }
    Ok(expired)
}
