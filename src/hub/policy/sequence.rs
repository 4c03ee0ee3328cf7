//! The numbers that clients know their mail by.
//!
//! A restored database has forgotten the numbers that it issued last, and only a right clock keeps it above them. So a
//! cursor is believed only when it is the very number of a waiting message, and numbers that the clock does not choose
//! start at random, which keeps a forgotten one from being such a number.

use chrono::Utc;

use crate::hub::error::ApiError;
use crate::hub::store::{AgentId, Database, DatabaseError, values};
use crate::hub::throttle::warn_throttled;

/// Numbers stay exact in JavaScript.
const MAX_SEQ: i64 = (1 << 53) - 1;
/// Leaves room to count on, however wrong the clock is.
const MAX_SEQ_BY_CLOCK: i64 = (1 << 53) - (1 << 48);
const MAX_SEQ_BY_LEAP: i64 = (1 << 53) - (1 << 47);
const MAX_LEAP: i64 = 1 << 28;
const MAX_STEP: i64 = 1 << 24;
/// A database may also go back while hubs run on, as when a standby takes over, so counting is not by ones.
const MAX_STRIDE: i64 = 1 << 10;

/// How new mail is numbered until the hub stops.
#[derive(Clone, Copy)]
pub struct Sequence {
    /// Where counting starts if the clock is behind the last number.
    leap_to: i64,
}

impl Sequence {
    pub fn start(database: &dyn Database) -> Result<Self, DatabaseError> {
        let leap_to = database.highest_seq()?.saturating_add(fastrand::i64(1..=MAX_LEAP));
        Ok(Self { leap_to: leap_to.min(MAX_SEQ_BY_LEAP) })
    }

    /// The mailbox's agent must be locked.
    pub fn next(self, database: &dyn Database, mailbox: AgentId) -> Result<i64, DatabaseError> {
        let last = database.last_seq(mailbox)?;
        let clock = Utc::now().timestamp_micros().min(MAX_SEQ_BY_CLOCK);
        let seq = if clock > last { clock } else { self.leap_to.max(last + fastrand::i64(1..=MAX_STRIDE)) };
        database.save_last_seq(mailbox, seq)?;
        Ok(seq)
    }
}

/// Rising numbers above `cursor` for these messages, which keep their own where they can. Only this agent's mail is
/// touched, so no client can use up the numbers of another.
pub fn renumber_above(
    database: &dyn Database,
    agent: AgentId,
    cursor: i64,
    seqs: &[i64],
) -> Result<Vec<i64>, ApiError> {
    let mut numbers = Vec::new();
    for &seq in seqs {
        let previous = numbers.last().copied().unwrap_or(cursor);
        let sql = "SELECT number FROM renumbered WHERE recipient = ?1 AND seq = ?2";
        let earlier = database.find(sql, values![agent, seq])?;
        let number = match earlier {
            _ if seq > previous => seq,
            Some(earlier) if earlier > previous => earlier,
            _ => step_above(previous)?,
        };
        numbers.push(number);
    }
    let sql = "INSERT INTO renumbered (seq, recipient, number)
               SELECT seq, recipient, CAST(?3 AS BIGINT) FROM mail WHERE recipient = ?1 AND seq = ?2";
    for (&seq, &number) in seqs.iter().zip(&numbers) {
        if seq != number {
            database.execute("DELETE FROM renumbered WHERE recipient = ?1 AND seq = ?2", values![agent, seq])?;
            database.execute(sql, values![agent, seq, number])?;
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
