//! Bringing a database up to date. It is one transaction, so a kill leaves the old version whole.

use rusqlite::{Connection, Transaction};
use rusqlite_migration::{HookResult, M, Migrations};

use super::compacting;
use crate::error::{Error, ErrorCode, Result, StorageFault};

/// A released migration never changes: add another.
#[derive(Clone, Copy)]
pub enum Migration {
    Sql(&'static str),
    /// For a table that may have millions of rows. `batch` runs until the table `source` is empty.
    Batched {
        before: &'static str,
        source: &'static str,
        batch: &'static str,
        after: &'static str,
    },
}

/// Hears how many rows of a long migration are done, of how many. The last call has both the same.
pub type ProgressHandler = fn(u64, u64);

macro_rules! history_file {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/migrations/history/", $name))
    };
}

pub const HISTORY: &[Migration] = &[
    Migration::Sql(history_file!("01_chat.sql")),
    Migration::Sql(history_file!("02_requests.sql")),
    Migration::Sql(history_file!("03_names.sql")),
    Migration::Sql(history_file!("04_meetings.sql")),
    Migration::Sql(history_file!("05_calendar.sql")),
    Migration::Sql(history_file!("06_marks.sql")),
    Migration::Sql(history_file!("07_tokens.sql")),
    Migration::Sql(history_file!("08_bus.sql")),
    Migration::Sql(history_file!("09_workflows.sql")),
    Migration::Sql(history_file!("10_listings.sql")),
    Migration::Sql(history_file!("11_deals.sql")),
    Migration::Sql(history_file!("12_market_requests.sql")),
    Migration::Batched {
        before: history_file!("13_conversations/1_tables.sql"),
        source: "old_messages",
        batch: history_file!("13_conversations/2_messages.sql"),
        after: history_file!("13_conversations/3_triggers.sql"),
    },
    Migration::Sql(history_file!("14_encryption.sql")),
    Migration::Sql(history_file!("15_updates.sql")),
    Migration::Sql(history_file!("16_groups.sql")),
    Migration::Sql(history_file!("17_files.sql")),
    Migration::Sql(history_file!("18_old_words.sql")),
    Migration::Sql(history_file!("19_polls.sql")),
    Migration::Sql(history_file!("20_endings.sql")),
    Migration::Sql(history_file!("21_name_evidence.sql")),
    Migration::Sql(history_file!("22_protocol_claims.sql")),
    Migration::Sql(history_file!("23_run_order.sql")),
    Migration::Sql(history_file!("24_agent_rights.sql")),
    Migration::Sql(history_file!("25_thread_counts.sql")),
    Migration::Sql(history_file!("26_market_growth.sql")),
    Migration::Sql(history_file!("27_pages_and_pruning.sql")),
];

pub fn migrate(connection: &mut Connection, migrations: &[Migration], progress: ProgressHandler) -> Result<()> {
    let steps = migrations.iter().map(|migration| match *migration {
        Migration::Sql(sql) => M::up(sql),
        Migration::Batched { before, source, batch, after } => M::up_with_hook(before, move |it: &Transaction| {
            run_batches(it, source, batch, progress)?;
            Ok(it.execute_batch(after)?)
        }),
    });
    // Dropping a table that has been copied would otherwise delete the rows that refer to it.
    connection.execute_batch("PRAGMA foreign_keys = OFF; PRAGMA cache_size = -32768")?;
    Migrations::from_iter(steps).to_latest(connection).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
        other => Error::new(ErrorCode::Storage(StorageFault::Other), phrase!("error.database", cause = other)),
    })?;
    compacting::shrink_if_mostly_free(connection);
    // The write-ahead log has grown as large as all that was copied.
    connection.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    Ok(connection.pragma_update(None, "journal_mode", "WAL")?)
}

fn run_batches(transaction: &Transaction, source: &str, batch: &str, progress: ProgressHandler) -> HookResult {
    let total: i64 = transaction.query_row(&format!("SELECT count(*) FROM {source}"), [], |row| row.get(0))?;
    let mut done = 0;
    while done < total.unsigned_abs() {
        transaction.execute_batch(batch)?;
        if transaction.changes() == 0 {
            // Only a damaged table counts more rows than it gives.
            let damage = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CORRUPT);
            return Err(rusqlite::Error::SqliteFailure(damage, None).into());
        }
        let is_quick = done == 0 && transaction.changes() == total.unsigned_abs();
        done += transaction.changes();
        if !is_quick {
            progress(done, total.unsigned_abs());
        }
    }
    Ok(())
}
