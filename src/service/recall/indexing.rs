//! Keeping the index up with the history, afterwards and in batches, so that moving mail never waits for it.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::INDEX;
use crate::chat::Position;
use crate::error::{Error, Result};
use crate::recall::{Label, tokens};
use crate::service::Service;
use crate::service::background::Background;
use crate::store::{Db, Progress, Store};

const BATCH: usize = 2_000;
const BATCH_BYTES: usize = 256 << 10;
/// A running client leaves fewer messages than this to the next search, which takes them in a few milliseconds.
const WORTH_A_COMMIT: Position = 200;
const PAUSE: Duration = Duration::from_secs(2);

impl Service {
    /// Indexes all that is not yet. `progress` is told how many of how many messages are done, after each batch.
    pub fn catch_up_index(&self, progress: &mut dyn FnMut(usize, usize)) -> Result<()> {
        self.with_index(|index| {
            let start = index.read(|db| db.index_progress())?.through;
            let end = self.read(|db| db.last_position())?;
            let mut through = start;
            while through < end {
                let Some(further) = self.index_batch(index)? else { break };
                through = further;
                progress(distance(start, through.min(end)), distance(start, end));
            }
            Ok(())
        })
    }

    /// Indexes in the background until it is dropped.
    pub fn watch_index(&self) -> Result<Background> {
        self.in_background("index", Self::index_until)
    }

    /// What fails here is tried again, and is reported by the next search.
    fn index_until(&self, stopped: &Receiver<()>) {
        let mut looked_at = 0;
        while stopped.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
            let Ok(last) = self.read(|db| db.last_position()) else { continue };
            if self.profile.index_is_behind.swap(false, Ordering::Relaxed) || last - looked_at >= WORTH_A_COMMIT {
                looked_at = last;
                let goes_on = || stopped.recv_timeout(Duration::ZERO) == Err(RecvTimeoutError::Timeout);
                let _ = self.with_index(|index| {
                    while goes_on() && self.index_batch(index)?.is_some() {}
                    Ok(())
                });
            }
        }
    }

    /// Indexes one batch, and returns about how many messages are left for the background.
    pub(super) fn index_the_latest(&self, index: &Store) -> Result<usize> {
        let last = self.read(|db| db.last_position())?;
        let left = self.index_batch(index)?.map_or(0, |through| distance(through, last));
        self.profile.index_is_behind.fetch_or(left > 0, Ordering::Relaxed);
        Ok(left)
    }

    /// Runs `work` on an index of this history. One that is damaged is thrown away, and `work` runs again.
    pub(super) fn with_index<T>(&self, mut work: impl FnMut(&Store) -> Result<T>) -> Result<T> {
        let path = self.store().map(|_| self.folder().join(INDEX))?;
        let mut run = |index: &Store| self.forget_another_history(index).and_then(|()| work(index));
        if let Ok(index) = Store::open_index(&path) {
            let outcome = run(&index);
            if outcome.is_ok() || !index.has_met_damage() {
                return outcome;
            }
        }
        tracing::warn!("the search index is unreadable, and is built again");
        for end in ["-wal", "-shm", ""] {
            let file = self.folder().join(format!("{INDEX}{end}"));
            match std::fs::remove_file(&file) {
                Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => return Err(Error::at(&file)(cause)),
                _ => {}
            }
        }
        run(&Store::open_index(&path)?)
    }

    /// After a restore, the same positions may hold other messages.
    fn forget_another_history(&self, index: &Store) -> Result<()> {
        let is_of_this_history = |index: &Db| {
            let Progress { through, witness: (position, id) } = index.index_progress()?;
            self.read(|db| {
                let found = db.said(position)?.map(|said| said.id).unwrap_or_default();
                Ok(found == id && through <= db.highest_position()?)
            })
        };
        if index.read(is_of_this_history)? {
            return Ok(());
        }
        index.write(|db| if is_of_this_history(db)? { Ok(()) } else { db.clear_index() })
    }

    /// Returns how far the index goes now, or `None` if there was nothing to add.
    fn index_batch(&self, index: &Store) -> Result<Option<Position>> {
        let before = index.read(|db| db.index_progress())?;
        let mut after = before.clone();
        let mut rows = Vec::new();
        for said in self.read(|db| db.said_after(before.through, BATCH, BATCH_BYTES))? {
            let labels = Vec::from_iter(said.thread.iter().map(Label::Thread).chain([Label::Peer(&said.peer)]));
            rows.push((said.position, said.at, tokens(&said.text, &labels)));
            after.through = said.position;
            if !said.is_unsent {
                after.witness = (said.position, said.id);
            }
        }
        if rows.is_empty() {
            return Ok(None);
        }
        index.write(|db| match db.index_progress()? {
            now if now == before => db.extend_index(&rows, &after).map(|()| Some(after.through)),
            // Another process was quicker.
            now => Ok(Some(now.through)),
        })
    }
}

fn distance(from: Position, to: Position) -> usize {
    usize::try_from(to - from).unwrap_or(0)
}
