//! Keeping the index up with the history, afterwards and in batches, so that moving mail never waits for it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::databases::INDEX;
use super::rules::{Label, tokens};
use super::store::index::Progress;
use crate::error::{Error, Result};
use crate::messaging::model::Position;
use crate::profile::database::{Db, Store};
use crate::profile::{Background, Context};

const BATCH: usize = 2_000;
const BATCH_BYTES: usize = 256 << 10;
/// A running client leaves fewer messages than this to the next search, which takes them in a few milliseconds.
const WORTH_A_COMMIT: Position = 200;
const PAUSE: Duration = Duration::from_secs(2);

/// Indexes all that is not yet. `progress` is told how many of how many messages are done, after each batch.
pub fn catch_up_index(cx: &Context, progress: &mut dyn FnMut(usize, usize)) -> Result<()> {
    with_index(cx, |index| {
        let start = index.read(|db| db.index_progress())?.through;
        let end = cx.read(|db| db.last_position())?;
        let mut through = start;
        while through < end {
            let Some(further) = index_batch(cx, index)? else { break };
            through = further;
            progress(distance(start, through.min(end)), distance(start, end));
        }
        Ok(())
    })
}

/// Indexes in the background until it is dropped.
pub fn watch_index(cx: &Context) -> Result<Background> {
    cx.in_background("index", index_until)
}

/// What fails here is tried again, and is reported by the next search.
fn index_until(cx: &Context, stopped: &Receiver<()>) {
    let mut looked_at = 0;
    while stopped.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
        // A history that cannot be read also stops mail, and is reported there.
        let Ok(last) = cx.read(|db| db.last_position()) else { continue };
        if cx.shared::<IndexIsBehind>().0.swap(false, Ordering::Relaxed) || last - looked_at >= WORTH_A_COMMIT {
            looked_at = last;
            let goes_on = || stopped.recv_timeout(Duration::ZERO) == Err(RecvTimeoutError::Timeout);
            let outcome = with_index(cx, |index| {
                while goes_on() && index_batch(cx, index)?.is_some() {}
                Ok(())
            });
            if let Err(error) = outcome {
                tracing::warn!(%error, "cannot index the history");
            }
        }
    }
}

/// Indexes one batch, and returns about how many messages are left for the background.
pub fn index_the_latest(cx: &Context, index: &Store) -> Result<usize> {
    let last = cx.read(|db| db.last_position())?;
    let left = index_batch(cx, index)?.map_or(0, |through| distance(through, last));
    cx.shared::<IndexIsBehind>().0.fetch_or(left > 0, Ordering::Relaxed);
    Ok(left)
}

/// Runs `work` on an index of this history. One that is damaged is thrown away, and `work` runs again.
pub fn with_index<T>(cx: &Context, mut work: impl FnMut(&Store) -> Result<T>) -> Result<T> {
    // Without a history, no index is created.
    cx.store()?;
    let path = cx.folder().join(INDEX);
    let mut run = |index: &Store| {
        forget_another_history(cx, index)?;
        work(index)
    };
    if let Ok(index) = Store::open_index(&path) {
        let outcome = run(&index);
        if outcome.is_ok() || !index.has_met_damage() {
            return outcome;
        }
    }
    tracing::warn!("the search index is unreadable, and is built again");
    for end in ["-wal", "-shm", ""] {
        let file = cx.folder().join(format!("{INDEX}{end}"));
        match std::fs::remove_file(&file) {
            Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => return Err(Error::at(&file)(cause)),
            _ => {}
        }
    }
    run(&Store::open_index(&path)?)
}

/// After a restore, the same positions may hold other messages.
fn forget_another_history(cx: &Context, index: &Store) -> Result<()> {
    let is_of_this_history = |index: &Db| {
        let Progress { through, witness: (position, id) } = index.index_progress()?;
        cx.read(|db| {
            let found = db.searchable(position)?.map(|said| said.id).unwrap_or_default();
            Ok(found == id && through <= db.highest_position()?)
        })
    };
    if index.read(is_of_this_history)? {
        return Ok(());
    }
    index.write(|db| if is_of_this_history(db)? { Ok(()) } else { db.clear_index() })
}

/// Returns how far the index goes now, or `None` if there was nothing to add.
fn index_batch(cx: &Context, index: &Store) -> Result<Option<Position>> {
    let before = index.read(|db| db.index_progress())?;
    let mut after = before.clone();
    let mut rows = Vec::new();
    for said in cx.read(|db| db.searchable_after(before.through, BATCH, BATCH_BYTES))? {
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
    index.write(|db| {
        let now = db.index_progress()?;
        if now != before {
            // Another process was quicker.
            return Ok(Some(now.through));
        }
        db.extend_index(&rows, &after)?;
        Ok(Some(after.through))
    })
}

fn distance(from: Position, to: Position) -> usize {
    usize::try_from(to - from).unwrap_or(0)
}

/// A search has left messages for the background to index.
#[derive(Default)]
struct IndexIsBehind(AtomicBool);
