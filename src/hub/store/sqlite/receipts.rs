//! Receipts are looked up at random, and an index on disk would cost a page for each message. So a new one is
//! appended to a log and indexed in memory, and many are filed in the index on disk together.

use rusqlite::Connection;

/// After this many changes, which are mostly messages. Their index takes about 1 MiB of memory.
pub const FILE_AFTER: usize = 32_768;

/// Gives this connection the table `receipts` that the policy knows.
pub fn attach(database: &Connection) -> rusqlite::Result<()> {
    database.execute_batch(
        "CREATE TEMP TABLE unfiled_receipts (sender INTEGER, digest BLOB, number INTEGER, PRIMARY KEY (sender, digest))
         WITHOUT ROWID;
         REPLACE INTO unfiled_receipts SELECT * FROM receipt_log;
         CREATE TEMP VIEW receipts AS SELECT * FROM unfiled_receipts UNION ALL SELECT * FROM filed_receipts;
         CREATE TEMP TRIGGER receipt_saved INSTEAD OF INSERT ON receipts BEGIN
             INSERT INTO receipt_log VALUES (new.sender, new.digest, new.number);
             INSERT INTO unfiled_receipts VALUES (new.sender, new.digest, new.number);
         END;
         CREATE TEMP TRIGGER receipt_forgotten INSTEAD OF DELETE ON receipts BEGIN
             DELETE FROM unfiled_receipts WHERE sender = old.sender AND digest = old.digest;
             DELETE FROM filed_receipts WHERE sender = old.sender AND digest = old.digest;
         END;",
    )
}

pub fn count_unfiled(database: &Connection) -> rusqlite::Result<usize> {
    super::value(database, "SELECT coalesce(max(rowid), 0) FROM receipt_log", []).map(|count: i64| count as usize)
}

/// From the log, which unlike the index in memory is the same for every process.
pub fn file(database: &Connection) -> rusqlite::Result<()> {
    database.execute_batch(
        "REPLACE INTO filed_receipts SELECT * FROM receipt_log ORDER BY sender, digest, number;
         DELETE FROM receipt_log; DELETE FROM unfiled_receipts;",
    )
}
