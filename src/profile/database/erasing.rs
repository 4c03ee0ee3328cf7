//! The two places where deleted bytes outlast `secure_delete`.

use std::time::Duration;

use super::copies::open_existing;
use super::{DURABLE, Store};
use crate::error::{Error, Result, StorageFault};
use crate::suspend;

const LONGEST_WAIT_FOR_A_READER: Duration = Duration::from_millis(100);
/// Every writer waits while the file is written again, and all of it is in memory.
const LARGEST_COMPACTED: u64 = 16 << 20;

impl Store {
    /// Empties the write-ahead log, which holds earlier versions of the pages. Every writer waits meanwhile, so it soon
    /// gives up on a reader.
    pub fn empty_log(&self) -> Result<()> {
        let _not_now = suspend::postpone();
        let impatient = open_existing(&self.path)?;
        impatient.busy_timeout(LONGEST_WAIT_FOR_A_READER)?;
        impatient.execute_batch(DURABLE)?;
        let is_busy = impatient.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        if is_busy { Err(Error::storage(StorageFault::Busy, phrase!("error.database_busy"))) } else { Ok(()) }
    }

    /// In bytes. `None` when it is too large to be compacted.
    pub fn size_to_compact(&self) -> Result<Option<u64>> {
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        let size: i64 = self.read(|db| db.value(sql, []))?.unwrap_or(0);
        Ok(Some(size.unsigned_abs()).filter(|size| *size <= LARGEST_COMPACTED))
    }

    /// Writes a small file again. When SQLite moves a row to another page, it now and then leaves a part of it in the
    /// unused middle of the old one, where no deletion reaches it.
    pub fn compact(&self) -> Result<()> {
        if self.size_to_compact()?.is_none() {
            return Ok(());
        }
        let _not_now = suspend::postpone();
        self.connection.execute_batch("VACUUM")?;
        self.empty_log()
    }
}
