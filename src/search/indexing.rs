//! Keeping the index up with the history, afterwards and in batches, so that moving mail never waits for it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use super::databases::INDEX;
use super::rules::{Label, tokens};
use super::store::index::Progress;
use super::store::message_search::{SearchableMessage, searched_words};
use crate::error::{Error, Result};
use crate::messaging::model::{ConversationId, Position};
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::{ALL_WIPED, Db, Store};
use crate::threads::wire::ThreadId;
use crate::time::Time;

const BATCH: usize = 2_000;
const BATCH_BYTES: usize = 256 << 10;
/// A running client leaves fewer messages than this to the next search, which takes them in a few milliseconds.
const WORTH_A_COMMIT: Position = 200;
/// Taking words out costs far more than putting them in, so after more changes than this the index is built again.
const MOST_REVISED: usize = 2_000;
const PAUSE: Duration = Duration::from_secs(2);

/// Indexes all that is not yet. `progress` is told how many of how many messages are done, after each batch.
pub fn catch_up_index(cx: &Context, progress: &mut dyn FnMut(usize, usize)) -> Result<()> {
    with_index(cx, |index| {
        let start = index.read(|db| db.index_progress())?.through;
        let end = cx.read(|db| db.last_position())?;
        let mut through = start;
        while through < end {
            let Some(further) = index_batch(cx, index, BATCH)? else { break };
            through = further;
            progress(distance(start, through.min(end)), distance(start, end));
        }
        Ok(())
    })
}

/// Indexes until `stopped` is disconnected, and calls `beside` at each look. What fails here is tried again, and is
/// reported by the next search.
pub fn index_until(cx: &Context, stopped: &Receiver<()>, mut beside: impl FnMut()) {
    let mut looked_at = 0;
    while stopped.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
        beside();
        // A history that cannot be read also stops mail, and is reported there.
        let Ok(last) = cx.read(|db| db.last_position()) else { continue };
        if cx.shared::<IndexIsBehind>().0.swap(false, Ordering::Relaxed) || last - looked_at >= WORTH_A_COMMIT {
            looked_at = last;
            let goes_on = || stopped.recv_timeout(Duration::ZERO) == Err(RecvTimeoutError::Timeout);
            let outcome = with_index(cx, |index| {
                while goes_on() && index_batch(cx, index, BATCH)?.is_some() {}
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
    let left = index_batch(cx, index, BATCH)?.map_or(0, |through| distance(through, last));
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

/// After a restore, the same positions may hold other messages, or other words.
fn forget_another_history(cx: &Context, index: &Store) -> Result<()> {
    let is_of_this_history = |index: &Db| {
        let Progress { through, witness: (position, id), revised } = index.index_progress()?;
        cx.read(|db| {
            let found = db.searchable(position)?.map(|said| said.id).unwrap_or_default();
            let has_witness = found == id || db.was_at(position, &id, revised)?;
            Ok(through == 0 || (has_witness && through <= db.highest_position()? && db.has_old_words_since(revised)?))
        })
    };
    if index.read(is_of_this_history)? {
        return Ok(());
    }
    index.write(|db| if is_of_this_history(db)? { Ok(()) } else { db.clear_index() })
}

/// Takes the words that have left the history out of the index and its files, if there is an index.
pub fn forget_old_words(cx: &Context) -> Result<()> {
    if !cx.folder().join(INDEX).exists() {
        return Ok(());
    }
    with_index(cx, |index| {
        let last = cx.read(|db| db.last_old_words())?;
        while index.read(|db| db.index_progress())?.revised < last && index_batch(cx, index, 0)?.is_some() {}
        index.empty_log()
    })
}

/// As [`Store::wipe_unused_space`].
pub fn wipe_index(cx: &Context, done: u32) -> Result<u32> {
    if cx.folder().join(INDEX).exists() { with_index(cx, |index| index.wipe_unused_space(done)) } else { Ok(ALL_WIPED) }
}

/// What brings the index from one state of the history to a later one.
#[derive(Default)]
struct Batch {
    starts_afresh: bool,
    removed: Vec<(Position, String)>,
    added: Vec<(Position, Time, String)>,
    after: Progress,
}

impl Batch {
    /// With at most `most` new messages.
    fn read(history: &Db, before: &Progress, most: usize) -> Result<Self> {
        let mut batch = Self { after: before.clone(), ..Self::default() };
        let last = history.last_old_words()?;
        if last != before.revised {
            batch.revise(history)?;
            batch.after.revised = last;
        }
        for said in history.searchable_after(batch.after.through, most, BATCH_BYTES)? {
            batch.add(&said);
            batch.after.through = said.position;
            if !said.is_unsent {
                batch.after.witness = (said.position, said.id);
            }
        }
        Ok(batch)
    }

    /// The first old words of a position since the last revision are those that the index has.
    fn revise(&mut self, history: &Db) -> Result<()> {
        let Progress { through, revised, .. } = self.after;
        let stale = history.first_old_words(revised, through, MOST_REVISED + 1)?;
        if stale.len() > MOST_REVISED {
            self.starts_afresh = true;
            self.after = Progress::default();
            return Ok(());
        }
        for old in stale {
            let thread = old.topic.map(|key| history.thread(key)).transpose()?.flatten();
            let text = searched_words(&old);
            let thread = thread.as_ref().map(|thread| &thread.id);
            self.removed.push((old.position, labelled(&text, &old.conversation, thread, old.author.as_ref())));
            if let Some(said) = history.searchable(old.position)? {
                self.add(&said);
            }
        }
        self.after.witness = history.witness_through(through)?;
        Ok(())
    }

    fn add(&mut self, said: &SearchableMessage) {
        let tokens = labelled(&said.text, &said.conversation, said.thread.as_ref(), said.author.as_ref());
        self.added.push((said.position, said.at, tokens));
    }
}

fn labelled(text: &str, conversation: &ConversationId, thread: Option<&ThreadId>, author: Option<&OpenId>) -> String {
    let author = author.filter(|_| conversation.group().is_some());
    let labels = [thread.map(Label::Thread), author.map(Label::Author), Some(Label::Conversation(conversation))];
    tokens(text, &Vec::from_iter(labels.into_iter().flatten()))
}

/// Returns how far the index goes now, or `None` if there was nothing to do.
fn index_batch(cx: &Context, index: &Store, most: usize) -> Result<Option<Position>> {
    let before = index.read(|db| db.index_progress())?;
    let batch = cx.read(|history| Batch::read(history, &before, most))?;
    if batch.after == before {
        return Ok(None);
    }
    index.write(|db| {
        let now = db.index_progress()?;
        if now != before {
            // Another process was quicker.
            return Ok(Some(now.through));
        }
        if batch.starts_afresh {
            db.clear_index()?;
        }
        if !batch.removed.is_empty() {
            db.remove_words(&batch.removed)?;
        }
        db.extend_index(&batch.added, &batch.after)?;
        Ok(Some(batch.after.through))
    })
}

fn distance(from: Position, to: Position) -> usize {
    usize::try_from(to - from).unwrap_or(0)
}

/// A search has left messages for the background to index.
#[derive(Default)]
struct IndexIsBehind(AtomicBool);
