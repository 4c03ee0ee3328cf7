//! The tables, which live in a schema of their own, and their migrations.

use tokio_postgres::{Client, Transaction};

use super::PostgresError;

const MIGRATIONS: &[&str] = &[include_str!("../../../../assets/migrations/hub-postgres/001-hub.sql")];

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
    let sql = "SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'ocean_chat'),
                      EXISTS (SELECT FROM pg_tables WHERE schemaname = 'ocean_chat' AND tablename = 'migrations')";
    let found = transaction.query_one(sql, &[]).await?;
    if !found.try_get::<_, bool>(0)? {
        transaction.batch_execute("CREATE SCHEMA ocean_chat").await?;
    }
    if !found.try_get::<_, bool>(1)? {
        transaction.batch_execute("CREATE TABLE migrations (applied_at TIMESTAMPTZ NOT NULL)").await?;
    }
    let applied: i64 = transaction.query_one("SELECT count(*) FROM migrations", &[]).await?.try_get(0)?;
    for migration in MIGRATIONS.get(applied as usize..).ok_or(PostgresError::TooNew)? {
        transaction.batch_execute(migration).await?;
        transaction.batch_execute("INSERT INTO migrations VALUES (now())").await?;
    }
    Ok(())
}
