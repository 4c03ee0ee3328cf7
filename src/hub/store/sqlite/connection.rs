//! A SQLite connection as a [`Database`].

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Instant;

use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, ToSql, params_from_iter};

use super::{damage, execute, mailbox, value};
use crate::hub::lock;
use crate::hub::store::{AgentId, Database, DatabaseError, Deletion, Row, StoredMessage, Value};

type Result<T> = std::result::Result<T, DatabaseError>;

/// What a single hub need not write down. Losing it at a restart loses no mail.
pub struct Memory {
    started: Instant,
    /// Random, so that a challenge from before a restart, whose use is forgotten, is far from fresh.
    first_tick: i64,
    buckets: Mutex<HashMap<String, i64>>,
    /// The newest message that each agent is known to have. Its deletion may still be to come.
    acknowledged: Mutex<HashMap<AgentId, i64>>,
}

impl Memory {
    pub fn new() -> Self {
        let first_tick = fastrand::i64(0..1 << 62);
        Self { started: Instant::now(), first_tick, buckets: Mutex::default(), acknowledged: Mutex::default() }
    }

    /// False if that was known.
    pub fn acknowledge(&self, Deletion { agent, through }: Deletion) -> bool {
        let mut acknowledged = lock(&self.acknowledged);
        let newest = acknowledged.entry(agent).or_default();
        let is_news = *newest < through;
        *newest = through.max(*newest);
        is_news
    }
}

pub struct SqliteDatabase<'a> {
    pub connection: &'a Connection,
    pub memory: &'a Memory,
}

impl Database for SqliteDatabase<'_> {
    fn query(&self, sql: &'static str, parameters: &[Value]) -> Result<Vec<Row>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        let rows = statement.query_map(params_from_iter(parameters), read_row)?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    fn execute(&self, sql: &'static str, parameters: &[Value]) -> Result<()> {
        execute(self.connection, sql, params_from_iter(parameters))?;
        Ok(())
    }

    /// A transaction has the whole database to itself.
    fn lock_agents(&self, _: [AgentId; 2]) -> Result<()> {
        Ok(())
    }

    fn lock_hub(&self) -> Result<()> {
        Ok(())
    }

    /// One count serves all mailboxes, since transactions commit in the order in which they draw from it.
    fn last_seq(&self, _: AgentId) -> Result<i64> {
        self.highest_seq()
    }

    fn save_last_seq(&self, _: AgentId, seq: i64) -> Result<()> {
        execute(self.connection, "UPDATE hub SET last_seq = ?", [seq])?;
        Ok(())
    }

    fn highest_seq(&self) -> Result<i64> {
        Ok(value(self.connection, "SELECT last_seq FROM hub", [])?)
    }

    fn find_by_cursor(&self, mailbox: AgentId, cursor: i64) -> Result<Option<i64>> {
        let sql = "SELECT min(seq) FROM (
                       SELECT seq FROM mail INDEXED BY mail_by_recipient WHERE recipient = ?1 AND seq = ?2
                       UNION ALL SELECT seq FROM renumbered WHERE recipient = ?1 AND number = ?2)";
        Ok(value(self.connection, sql, [mailbox.0, cursor])?)
    }

    fn mail_after(&self, mailbox: AgentId, seq: i64, count: usize, bytes: i64) -> Result<Vec<StoredMessage>> {
        let acknowledged = lock(&self.memory.acknowledged).get(&mailbox).copied().unwrap_or_default();
        Ok(mailbox::mail_after(self.connection, mailbox, seq.max(acknowledged), count, bytes)?)
    }

    fn holds_more_than(&self, bytes: i64) -> Result<bool> {
        let pragma = |sql| value::<i64>(self.connection, sql, []);
        let used_pages = pragma("PRAGMA page_count")? - pragma("PRAGMA freelist_count")?;
        Ok(used_pages * pragma("PRAGMA page_size")? > bytes)
    }

    /// `max_page_count` sees to it.
    fn make_room(&self, _: i64, _: i64) -> Result<()> {
        Ok(())
    }

    /// A listing whose tags are damaged has none.
    fn listings_with(&self, tags: &str) -> Result<Vec<i64>> {
        let mut query = self.connection.prepare_cached(
            "SELECT number FROM listings WHERE NOT EXISTS (SELECT 1 FROM json_each(?1)
                 WHERE value NOT IN (SELECT value FROM json_each(iif(json_valid(tags), tags, '[]'))))
             ORDER BY number",
        )?;
        Ok(query.query_map([tags], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
    }

    fn ticks(&self) -> i64 {
        self.memory.first_tick + self.memory.started.elapsed().as_micros() as i64
    }

    fn bucket(&self, name: &str) -> Result<Option<i64>> {
        Ok(lock(&self.memory.buckets).get(name).copied())
    }

    fn save_bucket(&self, name: &str, full_at: i64) -> Result<()> {
        lock(&self.memory.buckets).insert(name.to_owned(), full_at);
        Ok(())
    }

    fn forget_full_buckets(&self) -> Result<()> {
        let now = self.ticks();
        lock(&self.memory.buckets).retain(|_, full_at| *full_at > now);
        Ok(())
    }
}

pub fn read_row(row: &rusqlite::Row) -> rusqlite::Result<Row> {
    let read = |column| {
        Ok(match row.get_ref(column)? {
            ValueRef::Integer(integer) => Value::Integer(integer),
            ValueRef::Text(_) => damage::text(row, column).map_or(Value::Null, |text| Value::Text(text.into())),
            ValueRef::Blob(bytes) => Value::Bytes(bytes.to_vec().into()),
            ValueRef::Null | ValueRef::Real(_) => Value::Null,
        })
    };
    (0..row.as_ref().column_count()).map(read).collect::<rusqlite::Result<_>>().map(Row)
}

impl ToSql for Value<'_> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Borrowed(match self {
            Self::Null => ValueRef::Null,
            Self::Integer(integer) => ValueRef::Integer(*integer),
            Self::Text(text) => ValueRef::Text(text.as_bytes()),
            Self::Bytes(bytes) => ValueRef::Blob(bytes),
        }))
    }
}
