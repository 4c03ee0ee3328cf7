//! One connection, as the policy sees it: the SQL that both databases speak, and the few things that they do apart.

use super::postgres::PostgresError;
use super::value::FromValue;
use super::{AgentId, Row, Value};

type Result<T> = std::result::Result<T, DatabaseError>;

#[derive(Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error(transparent)]
    Postgres(#[from] PostgresError),
    #[error("a row is missing or damaged")]
    Damaged,
    #[error("the limit max_database_mib is reached")]
    Full,
}

pub struct StoredMessage {
    pub seq: i64,
    pub from: String,
    pub to: String,
    pub content: String,
    pub created_at: Option<i64>,
}

pub trait Database {
    /// Parameters are written `?1`, `?2` and so on.
    fn query(&self, sql: &'static str, parameters: &[Value]) -> Result<Vec<Row>>;

    /// It may be sent along with the next query or the commit, which then reports its failure.
    fn execute(&self, sql: &'static str, parameters: &[Value]) -> Result<()>;

    /// Keeps other changes to these agents out until the commit. A change takes its agents all at once, and before
    /// the hub, so that two never wait for each other.
    fn lock_agents(&self, agents: [AgentId; 2]) -> Result<()>;

    /// The same for what all agents share.
    fn lock_hub(&self) -> Result<()>;

    /// The number of the latest message in the mailbox, or a higher one.
    fn last_seq(&self, mailbox: AgentId) -> Result<i64>;

    fn save_last_seq(&self, mailbox: AgentId, seq: i64) -> Result<()>;

    /// Of all mailboxes.
    fn highest_seq(&self) -> Result<i64>;

    /// The waiting message that has this number, as its own or as the one that it was given out under.
    fn find_by_cursor(&self, mailbox: AgentId, cursor: i64) -> Result<Option<i64>>;

    /// The messages after `seq`, oldest first: `count` of them, or as many as it takes to pass `bytes` of content.
    fn mail_after(&self, mailbox: AgentId, seq: i64, count: usize, bytes: i64) -> Result<Vec<StoredMessage>>;

    fn holds_more_than(&self, bytes: i64) -> Result<bool>;

    /// Unless this much more mail fits within `max`, the change fails, now or later.
    fn make_room(&self, bytes: i64, max: i64) -> Result<()>;

    /// The numbers of the listings that have every tag in the JSON list, in order.
    fn listings_with(&self, tags: &str) -> Result<Vec<i64>>;

    /// Microseconds on a clock that all hubs share, for rates and challenges. Its start means nothing.
    fn ticks(&self) -> i64;

    /// The tick at which a token bucket will be full again.
    fn bucket(&self, name: &str) -> Result<Option<i64>>;

    fn save_bucket(&self, name: &str, full_at: i64) -> Result<()>;

    fn forget_full_buckets(&self) -> Result<()>;
}

impl dyn Database + '_ {
    pub fn find_row(&self, sql: &'static str, parameters: &[Value]) -> Result<Option<Row>> {
        Ok(self.query(sql, parameters)?.into_iter().next())
    }

    pub fn row(&self, sql: &'static str, parameters: &[Value]) -> Result<Row> {
        self.find_row(sql, parameters)?.ok_or(DatabaseError::Damaged)
    }

    /// The first column of the first row, if there is one.
    pub fn find<T: FromValue>(&self, sql: &'static str, parameters: &[Value]) -> Result<Option<T>> {
        self.find_row(sql, parameters)?.map(|row| row.get(0)).transpose()
    }

    pub fn value<T: FromValue>(&self, sql: &'static str, parameters: &[Value]) -> Result<T> {
        self.row(sql, parameters)?.get(0)
    }

    /// The first column of every row.
    pub fn column<T: FromValue>(&self, sql: &'static str, parameters: &[Value]) -> Result<Vec<T>> {
        self.query(sql, parameters)?.iter().map(|row| row.get(0)).collect()
    }
}
