//! The tables, which live in a schema of their own, and their migrations.

use tokio_postgres::{Client, Transaction};

use super::PostgresError;

const MIGRATIONS: &[&str] = &[include_str!("../../../../assets/migrations/hub-postgres/001-hub.sql")];
const HAS_TABLES: &str =
    "SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = 'ocean_chat' AND tablename = 'migrations')";

/// What a database holds, found without changing it.
#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    NoHub,
    OlderHub,
    Hub,
}

pub async fn inspect(client: &Client) -> Result<Contents, PostgresError> {
    if !client.query_one(HAS_TABLES, &[]).await?.try_get::<_, bool>(0)? {
        return Ok(Contents::NoHub);
    }
    let sql = "SELECT directory IS NOT NULL, (SELECT count(*) FROM ocean_chat.migrations) FROM ocean_chat.hub";
    let found = client.query_one(sql, &[]).await?;
    Ok(match (found.try_get(0)?, found.try_get::<_, i64>(1)? as usize) {
        (false, _) => Contents::NoHub,
        (true, applied) if applied < MIGRATIONS.len() => Contents::OlderHub,
        (true, _) => Contents::Hub,
    })
}

pub async fn migrate(client: &mut Client) -> Result<(), PostgresError> {
    let transaction = client.transaction().await?;
    migrate_within(&transaction).await?;
    Ok(transaction.commit().await?)
}

/// Hubs that start together take turns. Nothing is created that is there, so only the first start needs the right to.
pub async fn migrate_within(transaction: &Transaction<'_>) -> Result<(), PostgresError> {
    let begin = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL search_path = ocean_chat;
                 SELECT pg_advisory_xact_lock(hashtext('ocean_chat'))";
    transaction.batch_execute(begin).await?;
    let sql = "SELECT current_setting('server_encoding') IN ('UTF8', 'SQL_ASCII'),
                      EXISTS (SELECT FROM pg_namespace WHERE nspname = 'ocean_chat')";
    let found = transaction.query_one(sql, &[]).await?;
    if !found.try_get::<_, bool>(0)? {
        return Err(PostgresError::Encoding);
    }
    if !found.try_get::<_, bool>(1)? {
        transaction.batch_execute("CREATE SCHEMA ocean_chat").await?;
    }
    if !transaction.query_one(HAS_TABLES, &[]).await?.try_get::<_, bool>(0)? {
        transaction.batch_execute("CREATE TABLE migrations (applied_at TIMESTAMPTZ NOT NULL)").await?;
    }
    let applied: i64 = transaction.query_one("SELECT count(*) FROM migrations", &[]).await?.try_get(0)?;
    for migration in MIGRATIONS.get(applied as usize..).ok_or(PostgresError::TooNew)? {
        transaction.batch_execute(migration).await?;
        transaction.batch_execute("INSERT INTO migrations VALUES (now())").await?;
    }
    Ok(())
}
