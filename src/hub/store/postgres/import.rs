//! Copying a SQLite hub into PostgreSQL, in one transaction.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::pin::pin;

use rusqlite::Connection;
use serde::Serialize;
use tokio_postgres::Transaction;
use tokio_postgres::binary_copy::BinaryCopyInWriter;

use super::files::PIECE_BYTES;
use super::{Address, PostgresError, schema};
use crate::hub::store::sqlite::{read_row, receipts};

/// Each with its columns, and the rows that move. The sums of bytes are worked out again.
const TABLES: &[(&str, &str, &str)] = &[
    ("agents", "id, public_id, created_at, sent, removed_at, invitation, invited_by", "true"),
    ("api_keys", "digest, agent, key_id", "true"),
    ("open_ids", "id, open_id, agent", "true"),
    ("blocks", "agent, blocked", "true"),
    ("receipts", "sender, number, digest", "true"),
    (
        "mail",
        "recipient, seq, sender, created_at, stored_at, size, from_open_id, to_open_id, content",
        "seq NOT IN undeletable",
    ),
    ("renumbered", "recipient, seq, number", "seq NOT IN undeletable"),
    (
        "listings",
        "number, agent, open_id, tags, description, public_key, registered_at, updated_at, last_heartbeat, renewed_at",
        "true",
    ),
    ("cards", "number, agent, open_id, card", "true"),
    ("files", "id, agent, size, received, stored_at", "true"),
];
const HUB_COLUMNS: &str = "directory, clock_wall, clock_likely, clock_sure, members, invite_only, secret";
/// The columns that PostgreSQL numbers by itself from here on.
const COUNTERS: [(&str, &str); 4] = [("agents", "id"), ("open_ids", "id"), ("listings", "number"), ("cards", "number")];

#[derive(Debug, Serialize)]
pub struct Imported {
    pub agents: i64,
    pub messages: i64,
    pub files: i64,
}

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("it already holds a hub")]
    Occupied,
    #[error(transparent)]
    Source(#[from] rusqlite::Error),
    #[error(transparent)]
    File(#[from] io::Error),
    #[error(transparent)]
    Target(#[from] PostgresError),
}

impl From<tokio_postgres::Error> for ImportError {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::Target(error.into())
    }
}

/// `before_commit` runs once all is copied, and nothing is kept if it fails.
pub async fn import(
    source: &Connection,
    file_folder: &Path,
    tls_key: Option<&str>,
    address: &Address,
    before_commit: impl FnOnce() -> io::Result<()>,
) -> Result<Imported, ImportError> {
    let (mut client, connection) = address.connect().await?;
    // Its failure shows in the client's next call.
    tokio::spawn(connection);
    let target = client.transaction().await?;
    schema::migrate_within(&target).await?;
    target.batch_execute("SET LOCAL synchronous_commit = on; SET LOCAL statement_timeout = 0").await?;
    if target.query_one("SELECT directory IS NOT NULL FROM hub FOR UPDATE", &[]).await?.try_get(0)? {
        return Err(ImportError::Occupied);
    }
    receipts::attach(source)?;
    for (table, columns, condition) in TABLES {
        copy_table(source, &target, table, columns, condition).await?;
    }
    copy_files(source, &target, file_folder).await?;

    let hub = source.query_row(&format!("SELECT {HUB_COLUMNS} FROM hub"), [], read_row)?;
    target.execute_raw(&format!("UPDATE hub SET ({HUB_COLUMNS}) = ($1, $2, $3, $4, $5, $6, $7)"), hub.0).await?;
    target.execute("UPDATE hub SET tls_key = $1", &[&tls_key]).await?;
    // Any client's cursor may be as high as the last number of all.
    let last_seq: i64 = source.query_row("SELECT last_seq FROM hub", [], |row| row.get(0))?;
    target.execute("UPDATE agents SET last_seq = $1", &[&last_seq]).await?;
    for (table, column) in COUNTERS {
        let sql = format!("SELECT setval(pg_get_serial_sequence('{table}', '{column}'), max({column})) FROM {table}");
        target.batch_execute(&sql).await?;
    }
    let sql = "SELECT members, (SELECT count(*) FROM mail), (SELECT count(*) FROM files) FROM hub";
    let counts = target.query_one(sql, &[]).await?;
    let imported = Imported { agents: counts.try_get(0)?, messages: counts.try_get(1)?, files: counts.try_get(2)? };
    before_commit()?;
    target.commit().await?;
    Ok(imported)
}

async fn copy_table(
    source: &Connection,
    target: &Transaction<'_>,
    table: &str,
    columns: &str,
    condition: &str,
) -> Result<(), ImportError> {
    let shape = target.prepare(&format!("SELECT {columns} FROM {table}")).await?;
    let types: Vec<_> = shape.columns().iter().map(|column| column.type_().clone()).collect();
    let sink = target.copy_in(&format!("COPY {table} ({columns}) FROM STDIN BINARY")).await?;
    let mut writer = pin!(BinaryCopyInWriter::new(sink, &types));
    let mut query = source.prepare(&format!("SELECT {columns} FROM {table} WHERE {condition}"))?;
    for row in query.query_map([], read_row)? {
        writer.as_mut().write_raw(row?.0).await?;
    }
    writer.finish().await?;
    Ok(())
}

/// As much of each as is really there, which after a restore may be less than the database says.
async fn copy_files(source: &Connection, target: &Transaction<'_>, folder: &Path) -> Result<(), ImportError> {
    let insert = target.prepare("INSERT INTO file_pieces VALUES ($1, $2, $3)").await?;
    let mut query = source.prepare("SELECT id, received FROM files")?;
    for row in query.query_map([], |row| <(String, i64)>::try_from(row))? {
        let (id, received) = row?;
        let mut file = match File::open(folder.join(&id)) {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            opened => opened?.take(received.unsigned_abs()),
        };
        for number in 0_i64.. {
            let mut piece = Vec::new();
            if file.by_ref().take(PIECE_BYTES).read_to_end(&mut piece)? == 0 {
                break;
            }
            target.execute(&insert, &[&id, &number, &piece]).await?;
        }
    }
    Ok(())
}
