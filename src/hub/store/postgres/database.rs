//! A PostgreSQL connection as a [`Database`].

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::session::Session;
use crate::hub::lock;
use crate::hub::store::{AgentId, Database, DatabaseError, Row, StoredMessage, Value, values};

type Result<T> = std::result::Result<T, DatabaseError>;

/// Adding up the mail reads every agent's row, so a sum is used for a time that keeps this a small part of the work.
const SUM_LASTS_PER_AGENT: Duration = Duration::from_micros(20);
/// More than all hubs together store in [`FAR_SUM_LASTS`].
const FAR_FROM_THE_LIMIT: i64 = 2 << 30;
const FAR_SUM_LASTS: Duration = Duration::from_secs(5);

/// The size of all unfetched mail. The database's own size would not do, since it does not shrink as mail is fetched.
#[derive(Default)]
pub struct Usage(Mutex<Option<Sum>>);

#[derive(Clone, Copy)]
struct Sum {
    bytes: i64,
    agents: u32,
    taken_at: Instant,
}

pub struct PostgresDatabase<'a> {
    pub session: &'a Session,
    pub usage: &'a Usage,
}

impl PostgresDatabase<'_> {
    fn sql(&self) -> &dyn Database {
        self
    }
}

impl Database for PostgresDatabase<'_> {
    fn query(&self, sql: &'static str, parameters: &[Value]) -> Result<Vec<Row>> {
        Ok(self.session.query(sql, parameters)?)
    }

    fn execute(&self, sql: &'static str, parameters: &[Value]) -> Result<()> {
        Ok(self.session.queue(sql, parameters)?)
    }

    fn lock_agents(&self, [one, other]: [AgentId; 2]) -> Result<()> {
        self.execute("SELECT id FROM agents WHERE id IN (?1, ?2) ORDER BY id FOR NO KEY UPDATE", values![one, other])
    }

    fn lock_hub(&self) -> Result<()> {
        self.execute("SELECT id FROM hub FOR NO KEY UPDATE", &[])
    }

    fn last_seq(&self, mailbox: AgentId) -> Result<i64> {
        self.sql().value("SELECT last_seq FROM agents WHERE id = ?1", values![mailbox])
    }

    fn save_last_seq(&self, mailbox: AgentId, seq: i64) -> Result<()> {
        self.execute("UPDATE agents SET last_seq = ?2 WHERE id = ?1", values![mailbox, seq])
    }

    fn highest_seq(&self) -> Result<i64> {
        self.sql().value("SELECT coalesce(max(last_seq), 0) FROM agents", &[])
    }

    fn find_by_cursor(&self, mailbox: AgentId, cursor: i64) -> Result<Option<i64>> {
        let sql = "SELECT least((SELECT seq FROM mail WHERE recipient = ?1 AND seq = ?2),
                                (SELECT min(seq) FROM renumbered WHERE recipient = ?1 AND number = ?2))";
        self.sql().value(sql, values![mailbox, cursor])
    }

    fn mail_after(&self, mailbox: AgentId, seq: i64, count: usize, bytes: i64) -> Result<Vec<StoredMessage>> {
        // Long content lies outside its row, and is fetched only for the rows that are returned.
        let sql = "SELECT seq, from_open_id, to_open_id, content, created_at FROM (
                       SELECT *, sum(length(content)) OVER (ORDER BY seq ROWS UNBOUNDED PRECEDING) AS running
                       FROM mail WHERE recipient = ?1 AND seq > ?2 ORDER BY seq LIMIT ?3
                   ) oldest WHERE running - length(content) <= ?4 ORDER BY seq";
        let message = |row: &Row| {
            let (seq, from, to) = (row.get(0)?, row.get(1)?, row.get(2)?);
            Ok(StoredMessage { seq, from, to, content: row.get(3)?, created_at: row.get(4)? })
        };
        self.query(sql, values![mailbox, seq, count as i64, bytes])?.iter().map(message).collect()
    }

    fn holds_more_than(&self, bytes: i64) -> Result<bool> {
        let last = *lock(&self.usage.0);
        if let Some(sum) = last {
            let age = sum.taken_at.elapsed();
            let is_far = sum.bytes + FAR_FROM_THE_LIMIT < bytes;
            if age < SUM_LASTS_PER_AGENT * sum.agents || (is_far && age < FAR_SUM_LASTS) {
                return Ok(sum.bytes > bytes);
            }
        }
        let row = self.sql().row("SELECT coalesce(sum(unfetched_bytes), 0)::BIGINT, count(*) FROM agents", &[])?;
        let sum = Sum { bytes: row.get(0)?, agents: row.get::<i64>(1)? as u32, taken_at: Instant::now() };
        *lock(&self.usage.0) = Some(sum);
        Ok(sum.bytes > bytes)
    }

    fn make_room(&self, bytes: i64, max: i64) -> Result<()> {
        if self.holds_more_than(max - bytes)? { Err(DatabaseError::Full) } else { Ok(()) }
    }

    /// Both lists were written by the same serialiser, so tags are compared as JSON, which may hold `\u0000`.
    fn listings_with(&self, tags: &str) -> Result<Vec<i64>> {
        let sql = "SELECT number FROM listings
                   WHERE ARRAY(SELECT json_array_elements(tags::json)::TEXT)
                      @> ARRAY(SELECT json_array_elements(?1::TEXT::json)::TEXT)
                   ORDER BY number";
        self.sql().column(sql, values![tags])
    }

    fn ticks(&self) -> i64 {
        self.session.now()
    }

    fn bucket(&self, name: &str) -> Result<Option<i64>> {
        self.sql().find("SELECT full_at FROM rates WHERE name = ?1", values![name])
    }

    fn save_bucket(&self, name: &str, full_at: i64) -> Result<()> {
        let sql = "INSERT INTO rates VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET full_at = excluded.full_at";
        self.execute(sql, values![name, full_at])
    }

    fn forget_full_buckets(&self) -> Result<()> {
        let sql = "DELETE FROM rates WHERE name IN (SELECT name FROM rates WHERE full_at < ?1 FOR UPDATE SKIP LOCKED)";
        self.execute(sql, values![self.ticks()])
    }
}
