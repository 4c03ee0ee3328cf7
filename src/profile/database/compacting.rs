//! Writing a database's file afresh. SQLite uses freed pages again, but never gives them back by itself.

use rusqlite::Connection;

use super::Store;
use crate::error::Result;
use crate::suspend;

const LARGEST_REWRITTEN_IN_MEMORY: u64 = 16 << 20;
const LEAST_WORTH_FREEING: u64 = 1 << 20;

impl Store {
    /// For after much has been deleted.
    pub fn shrink_if_mostly_free(&self) {
        shrink_if_mostly_free(&self.connection);
    }
}

/// It copies less than was deleted. A failure, such as a full disk, leaves a sound file and so is only logged.
pub(super) fn shrink_if_mostly_free(connection: &Connection) {
    let shrink = || {
        let free = bytes_in(connection, "freelist_count")?;
        let is_worth_it = free >= LEAST_WORTH_FREEING && free * 2 > bytes_in(connection, "page_count")?;
        if is_worth_it { rewrite(connection) } else { Ok(()) }
    };
    if let Err(error) = shrink() {
        tracing::warn!(%error, "cannot shrink a database");
    }
}

/// Leaves nothing in the file but what its rows hold. Every writer waits for all of it.
pub(super) fn rewrite(connection: &Connection) -> Result<()> {
    let _not_now = suspend::postpone();
    if bytes_in(connection, "page_count")? > LARGEST_REWRITTEN_IN_MEMORY {
        connection.execute_batch("PRAGMA temp_store = FILE")?;
    }
    let outcome = connection.execute_batch("VACUUM");
    connection.execute_batch("PRAGMA temp_store = MEMORY")?;
    Ok(outcome?)
}

/// `pages` is a pragma that counts some.
pub(super) fn bytes_in(connection: &Connection, pages: &str) -> Result<u64> {
    let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, u32>(0)).map(u64::from);
    Ok(pragma(pages)? * pragma("page_size")?)
}
