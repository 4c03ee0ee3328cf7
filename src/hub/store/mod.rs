//! Where the hub keeps things: in SQLite, or in PostgreSQL for any number of hubs. The policy sees only [`Store`],
//! which runs its work, and [`Database`], which that work is given.

mod database;
mod job;
pub mod postgres;
pub mod sqlite;
mod value;

use async_trait::async_trait;
pub use database::{Database, DatabaseError, StoredMessage};
use job::Job;
pub(super) use value::values;
pub use value::{Row, Value};

use super::error::ApiError;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub i64);

/// One agent's mail, from the oldest through one message.
#[derive(Clone, Copy)]
pub struct Deletion {
    pub agent: AgentId,
    pub through: i64,
}

/// What the hubs of one database tell each other.
#[derive(Debug, Clone, PartialEq)]
pub enum News {
    /// The agent's waiting syncs should look again.
    Mail(AgentId),
    /// One of the agent's copies has begun a sync.
    Sync { agent: AgentId, copy: String },
    /// Some news may have been missed.
    Gap,
}

#[async_trait]
pub trait Store: Send + Sync {
    /// The job sees only what is on disk, and never waits for a change.
    fn start_reading(&self, job: Box<dyn Job>);

    /// The job runs in a transaction, and is finished once that is on disk.
    fn start_writing(&self, job: Box<dyn Job>);

    /// No read that begins afterwards gives this mail out. A crash may undo that, so it needs no flush of its own:
    /// the client's next cursor asks for it again.
    async fn delete_mail(&self, deletion: Deletion) -> Result<(), ApiError>;

    /// Deletes the mail that was stamped before `oldest_alive`, a little at a time, so that sends are not held up.
    async fn expire_mail(&self, oldest_alive: i64) -> Result<(), ApiError>;

    /// Tells the other hubs. For [`News::Mail`] it returns once they have been told, or cannot be.
    async fn announce(&self, news: News);

    /// Hands over the other hubs' news for as long as it is polled.
    async fn listen(&self, hear: &(dyn Fn(News) + Sync));

    /// Fails unless mail can be stored and announced.
    async fn check_health(&self) -> Result<(), ApiError>;
}

impl dyn Store {
    /// For short look-ups by index, since SQLite runs them on the caller's thread.
    pub async fn read<T: Send + 'static>(
        &self,
        query: impl Fn(&dyn Database) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let (job, outcome) = job::new(query);
        self.start_reading(job);
        outcome.await.unwrap_or(Err(ApiError::Stopping))
    }

    /// Answers once the change is on disk. The change may share a transaction with others, so it must refuse before it
    /// writes anything, and it runs again if that transaction fails.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl Fn(&dyn Database) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let (job, outcome) = job::new(change);
        self.start_writing(job);
        outcome.await.unwrap_or(Err(ApiError::Stopping))
    }
}
