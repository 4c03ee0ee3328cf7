//! The two places where deleted bytes outlast `secure_delete`: the write-ahead log, and the unused parts of pages.
//!
//! When SQLite moves a row to another page, it now and then leaves a copy in the unused middle of the old one, where
//! no deletion reaches it. Pages are read and written through `sqlite_dbpage`, so wiping is an ordinary transaction.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::copies::open_existing;
use super::{DURABLE, Db, Store, compacting, pages};
use crate::error::{Error, Result, StorageFault};
use crate::suspend;

/// How far a wiping has come when it is over.
pub const ALL_WIPED: u32 = u32::MAX;

const LONGEST_WAIT_FOR_A_READER: Duration = Duration::from_millis(100);
/// Every writer waits while so many are wiped.
const PAGES_AT_ONCE: u32 = 512;
/// A command's end, or a running client's reminders, wait while so many are read.
const PAGES_IN_A_TURN: u32 = 8_192;
/// These keep a stream of disappearing messages from keeping the disk busy.
const WIPED_BYTES_A_SECOND: u64 = 1 << 20;
const REWRITTEN_BYTES_A_SECOND: u64 = 100 << 10;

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

    pub fn pause_between_wipings(&self) -> Result<Duration> {
        self.read(|db| {
            let rate = if db.can_wipe_pages()? { WIPED_BYTES_A_SECOND } else { REWRITTEN_BYTES_A_SECOND };
            Ok(Duration::from_secs(compacting::bytes_in(db.connection, "page_count")? / rate))
        })
    }

    /// One turn at leaving nothing in the file but what its rows hold. `done` is 0, or what the last turn has returned.
    pub fn wipe_unused_space(&self, done: u32) -> Result<u32> {
        if done == ALL_WIPED {
            return Ok(done);
        }
        if self.read(|db| db.can_wipe_pages())? {
            // It goes through the file twice, since a writer may renumber a page from ahead of us to behind us.
            let count = self.read(|db| db.pragma("page_count"))?;
            let end = done.saturating_add(PAGES_IN_A_TURN).min(2 * count);
            self.wipe_pages(done + 1..=end.min(count))?;
            self.wipe_pages(done.saturating_sub(count) + 1..=end.saturating_sub(count))?;
            if end < 2 * count {
                return Ok(end);
            }
        } else {
            compacting::rewrite(&self.connection)?;
        }
        self.empty_log()?;
        Ok(ALL_WIPED)
    }

    fn wipe_pages(&self, all: RangeInclusive<u32>) -> Result<()> {
        let (start, last) = all.into_inner();
        // The first page holds only the schema.
        for first in (start.max(2)..=last).step_by(PAGES_AT_ONCE as usize) {
            let numbers = first..=last.min(first + PAGES_AT_ONCE - 1);
            if self.read(|db| db.wiped_pages(&numbers))?.is_empty() {
                continue;
            }
            self.write(|db| {
                for (number, page) in db.wiped_pages(&numbers)? {
                    db.run("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?", (page, number))?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

impl Db<'_> {
    fn pragma(&self, name: &str) -> Result<u32> {
        Ok(self.connection.pragma_query_value(None, name, |row| row.get(0))?)
    }

    /// The table is there only if the build has read `.cargo/config.toml`, which `cargo install --git` does not.
    fn can_wipe_pages(&self) -> Result<bool> {
        let has_table = self.value("SELECT sqlite_compileoption_used('ENABLE_DBPAGE_VTAB')", [])? == Some(true);
        Ok(has_table && pages::is_plain(&self.page(1)?, self.pragma("page_count")?))
    }

    /// Empty past the file's end.
    fn page(&self, number: u32) -> Result<Vec<u8>> {
        Ok(self.value("SELECT data FROM sqlite_dbpage WHERE pgno = ?", [number])?.unwrap_or_default())
    }

    /// Those of these pages that wiping changes, as it leaves them.
    fn wiped_pages(&self, numbers: &RangeInclusive<u32>) -> Result<Vec<(u32, Vec<u8>)>> {
        let free = self.free_pages(numbers)?;
        let mut wiped = Vec::new();
        for number in numbers.clone() {
            let mut page = self.page(number)?;
            let has_changed = match free.get(&number) {
                Some(used) => pages::zero(&mut page[*used..]),
                None => pages::wipe_tree_page(&mut page),
            };
            if has_changed {
                wiped.push((number, page));
            }
        }
        Ok(wiped)
    }

    /// Those of these pages that are free, with how many of their first bytes list others. There are none if the
    /// list is damaged, since it might then name a page that is in use.
    fn free_pages(&self, numbers: &RangeInclusive<u32>) -> Result<HashMap<u32, usize>> {
        let mut free = HashMap::new();
        let mut left = self.pragma("freelist_count")? as usize;
        let page_numbers = 2..=self.pragma("page_count")?;
        let mut next = pages::first_trunk(&self.page(1)?);
        while next != 0 {
            let trunk = pages::Trunk::read(&self.page(next)?).filter(|trunk| trunk.leaves.len() < left);
            let Some(trunk) = trunk else { return Ok(HashMap::new()) };
            left -= 1 + trunk.leaves.len();
            for (number, used) in trunk.leaves.iter().map(|leaf| (*leaf, 0)).chain([(next, trunk.used())]) {
                if !page_numbers.contains(&number) || (numbers.contains(&number) && free.insert(number, used).is_some())
                {
                    return Ok(HashMap::new());
                }
            }
            next = trunk.next;
        }
        Ok(if left == 0 { free } else { HashMap::new() })
    }
}
