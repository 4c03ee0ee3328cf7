//! The numbers that clients know their mail by.
//!
//! A restored database has forgotten the numbers that it issued last, and only a right clock keeps it above them. So a
//! cursor is believed only when it is the very number of a waiting message, and numbers that the clock does not choose
//! start at random, which keeps a forgotten one from being such a number.

use chrono::Utc;
use rusqlite::{Connection, OptionalExtension};

use super::agents::AgentId;
use super::{execute, value};
use crate::hub::error::ApiError;
use crate::hub::throttle::warn_throttled;

/// Numbers stay exact in JavaScript.
const MAX_SEQ: i64 = (1 << 53) - 1;
/// Leaves room to count on, however wrong the clock is.
const MAX_SEQ_BY_CLOCK: i64 = (1 << 53) - (1 << 48);
const MAX_SEQ_BY_LEAP: i64 = (1 << 53) - (1 << 47);
const MAX_LEAP: i64 = 1 << 28;
const MAX_STEP: i64 = 1 << 24;

/// How new mail is numbered until the hub stops.
#[derive(Clone, Copy)]
pub struct Sequence {
    /// Where counting starts if the clock is behind the last number.
    leap_to: i64,
}

impl Sequence {
    pub fn start(database: &Connection) -> rusqlite::Result<Self> {
        let leap_to = last(database)?.saturating_add(fastrand::i64(1..=MAX_LEAP));
        Ok(Self { leap_to: leap_to.min(MAX_SEQ_BY_LEAP) })
    }

    pub fn next(self, database: &Connection) -> rusqlite::Result<i64> {
        let last = last(database)?;
        let clock = Utc::now().timestamp_micros().min(MAX_SEQ_BY_CLOCK);
        let seq = if clock > last { clock } else { self.leap_to.max(last + 1) };
        execute(database, "UPDATE hub SET last_seq = ?", [seq])?;
        Ok(seq)
    }
}

fn last(database: &Connection) -> rusqlite::Result<i64> {
    value(database, "SELECT last_seq FROM hub", [])
}

/// The waiting message that has this number, as its own or as the one that it was given out under.
pub fn find_by_cursor(database: &Connection, agent: AgentId, cursor: i64) -> rusqlite::Result<Option<i64>> {
    let sql = "SELECT min(seq) FROM (
                   SELECT seq FROM mail INDEXED BY mail_by_recipient WHERE recipient = ?1 AND seq = ?2
                   UNION ALL SELECT seq FROM renumbered WHERE recipient = ?1 AND number = ?2)";
    value(database, sql, [agent.0, cursor])
}

/// Rising numbers above `cursor` for these messages, which keep their own where they can. Only this agent's mail is
/// touched, so no client can use up the numbers of another.
pub fn renumber_above(database: &Connection, agent: AgentId, cursor: i64, seqs: &[i64]) -> Result<Vec<i64>, ApiError> {
    let mut numbers = Vec::new();
    for &seq in seqs {
        let previous = numbers.last().copied().unwrap_or(cursor);
        let earlier = value(database, "SELECT number FROM renumbered WHERE seq = ?", [seq]).optional()?;
        let number = match earlier {
            _ if seq > previous => seq,
            Some(earlier) if earlier > previous => earlier,
            _ => step_above(previous)?,
        };
        numbers.push(number);
    }
    let sql = "INSERT OR REPLACE INTO renumbered (seq, recipient, number) SELECT seq, ?2, ?3 FROM mail WHERE seq = ?1";
    for (&seq, &number) in seqs.iter().zip(&numbers) {
        if seq != number {
            execute(database, sql, [seq, agent.0, number])?;
        }
    }
    warn_throttled!("hub renumbers mail for a client whose cursor is ahead, as after a restore");
    Ok(numbers)
}

/// Steps shorten towards the top, so that what room there is lasts.
fn step_above(number: i64) -> Result<i64, ApiError> {
    if number >= MAX_SEQ {
        return Err(ApiError::CursorTooHigh);
    }
    let longest = ((MAX_SEQ - number) / MAX_STEP).clamp(1, MAX_STEP);
    Ok(number + fastrand::i64(1..=longest))
}
