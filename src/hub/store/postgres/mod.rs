//! The store that any number of hubs share. A connection is held only while a job runs, never while a client waits.

mod address;
mod database;
mod error;
mod files;
mod import;
mod news;
mod pool;
mod schema;
mod session;
mod tls;

use std::sync::Arc;

pub use address::{Address, AddressError};
use async_trait::async_trait;
pub use error::{Advice, PostgresError};
pub use files::FilePieces;
pub use import::{ImportError, Imported, import};
use news::Channel;
use pool::Pool;
pub use schema::Contents;
use session::Mode;

use super::job::{self, Job};
use super::{Deletion, News, Store, values};
use crate::hub::error::ApiError;

const EXPIRED_AT_ONCE: i64 = 1000;

pub struct PostgresStore {
    pool: Arc<Pool>,
    channel: Channel,
}

impl PostgresStore {
    pub async fn inspect(address: &Address) -> Result<Contents, PostgresError> {
        let (client, connection) = address.connect().await?;
        // It ends with the client, in whose calls its failure shows.
        tokio::spawn(connection);
        schema::inspect(&client).await
    }

    /// Makes the tables, or brings them up to date.
    pub async fn open(address: &Address, connections: usize) -> Result<Self, PostgresError> {
        let (mut client, connection) = address.connect().await?;
        tokio::spawn(connection);
        schema::migrate(&mut client).await?;
        Ok(Self { pool: Arc::new(Pool::new(address.clone(), connections)), channel: Channel::new(address.clone()) })
    }

    /// The TLS key that all hubs show, in PEM. The first hub's `candidate` becomes it.
    pub async fn tls_key(&self, candidate: String) -> Result<String, ApiError> {
        let sql = "UPDATE hub SET tls_key = coalesce(tls_key, ?1) RETURNING tls_key";
        <dyn Store>::write(self, move |database| Ok(database.value(sql, values![&candidate])?)).await
    }
}

#[async_trait]
impl Store for PostgresStore {
    fn start_reading(&self, job: Box<dyn Job>) {
        self.pool.start(job, Mode::Read);
    }

    fn start_writing(&self, job: Box<dyn Job>) {
        self.pool.start(job, Mode::Write);
    }

    async fn delete_mail(&self, Deletion { agent, through }: Deletion) -> Result<(), ApiError> {
        let (job, outcome) = job::new(move |database| {
            // The senders' counts go down, and their rows are taken in the same order as by a send.
            let lock = "SELECT id FROM agents
                        WHERE id = ANY (ARRAY(SELECT DISTINCT sender FROM mail WHERE recipient = ?1 AND seq <= ?2))
                        ORDER BY id FOR NO KEY UPDATE";
            database.execute(lock, values![agent, through])?;
            Ok(database.execute("DELETE FROM mail WHERE recipient = ?1 AND seq <= ?2", values![agent, through])?)
        });
        self.pool.start(job, Mode::WriteWithoutFlush);
        outcome.await.unwrap_or(Err(ApiError::Stopping))
    }

    async fn expire_mail(&self, oldest_alive: i64) -> Result<(), ApiError> {
        let sql = "SELECT recipient, max(seq)
                   FROM (SELECT recipient, seq FROM mail WHERE stored_at < ?1 ORDER BY stored_at LIMIT ?2) expired
                   GROUP BY recipient";
        loop {
            let parameters = [oldest_alive.into(), EXPIRED_AT_ONCE.into()];
            let expired = <dyn Store>::read(self, move |database| Ok(database.query(sql, &parameters)?)).await?;
            if expired.is_empty() {
                return Ok(());
            }
            for row in expired {
                self.delete_mail(Deletion { agent: row.get(0)?, through: row.get(1)? }).await?;
            }
        }
    }

    async fn announce(&self, news: News) {
        self.channel.announce(news).await;
    }

    async fn listen(&self, hear: &(dyn Fn(News) + Sync)) {
        self.channel.run(hear).await;
    }

    async fn check_health(&self) -> Result<(), ApiError> {
        let sql = "SELECT pg_is_in_recovery()";
        if <dyn Store>::read(self, |database| Ok(database.value(sql, &[])?)).await? {
            return Err(PostgresError::ReadOnly.into());
        }
        if self.channel.is_connected() { Ok(()) } else { Err(PostgresError::Closed.into()) }
    }
}
