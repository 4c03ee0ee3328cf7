//! The queue folder, in which skills publish by dropping `ID.json`. They do not write atomically.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::filing::{self, FAILED, PROCESSED, last_written};
use super::publishing;
use super::publishing::NewEvent;
use crate::api::Envelope;
use crate::error::{Error, ErrorCode, Result};
use crate::private_file;
use crate::profile::Context;

/// How long a file that cannot be read must lie unchanged before we stop waiting for the rest of it.
const GRACE: Duration = Duration::from_secs(10);
const LOOK_AGAIN: Duration = Duration::from_secs(1);
/// For what sends no event: a network drive, or a folder that was removed and made again.
const LOOK_ANYWAY: Duration = Duration::from_secs(30);
/// This many share a commit.
const BATCH: usize = 16;

/// Since when each unreadable file has been seen with this time of writing. Its age by the wall clock may be wrong.
type Unchanged = HashMap<(PathBuf, SystemTime), Instant>;

/// What one look at the folder came to.
#[derive(Debug, Default)]
struct Intake {
    /// Files that may still be being written.
    waiting: Unchanged,
    /// Why each file that went to `failed` did.
    failed: Vec<String>,
    /// Why a file could not be moved. It stays in the queue, and its event is not doubled.
    stuck: Vec<String>,
}

#[derive(Serialize)]
pub struct QueueStatus {
    pub folder: String,
    pub waiting: usize,
    pub failed: usize,
}

/// Takes files in until it is dropped.
pub struct QueueWatch {
    is_over: Arc<AtomicBool>,
    wake: SyncSender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for QueueWatch {
    fn drop(&mut self) {
        self.is_over.store(true, Ordering::SeqCst);
        // A full channel wakes the thread just as well.
        let _ = self.wake.try_send(());
        if let Some(thread) = self.thread.take()
            && thread.join().is_err()
        {
            tracing::warn!("the queue's thread panicked");
        }
    }
}

/// Without a queue folder it starts nothing. Trouble reaches the user as a warning in the log.
pub fn watch_queue(cx: &Context) -> Result<Option<QueueWatch>> {
    let Some(folder) = cx.queue_folder() else { return Ok(None) };
    let cx = cx.detach();
    let is_over = Arc::new(AtomicBool::new(false));
    let (wake, woken) = sync_channel(1);
    let ends = is_over.clone();
    let wakes = wake.clone();
    let work = move || take_in_until(&cx.attach(), &ends, &folder, &wakes, &woken);
    Ok(Some(QueueWatch { is_over, wake, thread: Some(std::thread::Builder::new().name("queue".into()).spawn(work)?) }))
}

fn take_in_until(cx: &Context, is_over: &AtomicBool, folder: &Path, wake: &SyncSender<()>, woken: &Receiver<()>) {
    let mut watcher = None;
    let mut warned = HashSet::new();
    let mut waiting = Unchanged::new();
    while !is_over.load(Ordering::SeqCst) {
        if watcher.is_none() || !folder.is_dir() {
            watcher = watch(folder, wake.clone());
        }
        let unreadable = |error: Error| Intake { stuck: vec![error.to_string()], ..Intake::default() };
        let goes_on = || !is_over.load(Ordering::SeqCst);
        let intake = take_in_while(cx, folder, &waiting, goes_on).unwrap_or_else(unreadable);
        // One warning stands for a whole folder of bad files.
        let news = intake.stuck.iter().find(|reason| !warned.contains(*reason));
        let failed =
            intake.failed.first().map(|first| tr!("queue_folder.failed", count = intake.failed.len(), first = first));
        for text in news.into_iter().chain(&failed) {
            if let Err(error) = cx.write(|db| db.warn(text.clone())) {
                tracing::warn!(%error, "a warning about the queue folder was not stored");
            }
        }
        warned = intake.stuck.into_iter().collect();
        waiting = intake.waiting;
        let pause = if !waiting.is_empty() || watcher.is_none() { LOOK_AGAIN } else { LOOK_ANYWAY };
        if woken.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) && pause == LOOK_ANYWAY {
            watcher = None;
        }
    }
}

/// Publishes each finished file, oldest first, and moves it away.
fn take_in_while(cx: &Context, folder: &Path, waiting: &Unchanged, goes_on: impl Fn() -> bool) -> Result<Intake> {
    check_queue_folder(cx, folder)?;
    let mut intake = Intake::default();
    for batch in files_in(folder)?.chunks(BATCH).take_while(|_| goes_on()) {
        let mut ready = Vec::new();
        for (written, path) in batch {
            let version = (path.clone(), *written);
            let since = waiting.get(&version).copied().unwrap_or_else(Instant::now);
            let is_settled = since.elapsed() > GRACE;
            let event = publishing::read_event_file(cx, path);
            // An id comes of the time of writing, so that must be the time of what was read.
            if last_written(path) == Some(*written) && (event.is_ok() || is_settled) {
                let checked = |new| {
                    publishing::check_from_outside(cx, &new)?;
                    Ok(with_id(new, path, *written))
                };
                ready.push((path, event.and_then(checked)));
            } else {
                intake.waiting.insert(version, since);
            }
        }
        if ready.is_empty() {
            continue;
        }
        let outcomes: Vec<_> = cx.write(|db| {
            let publish =
                |(path, new): (_, Result<_>)| match new.and_then(|new| publishing::publish_in(cx, db, new, None)) {
                    Err(error) if matches!(error.code, ErrorCode::Storage(_)) => Err(error),
                    outcome => Ok((path, outcome.err())),
                };
            ready.into_iter().map(publish).collect()
        })?;
        let mut filed = Vec::new();
        for (path, refusal) in outcomes {
            match filing::move_away(folder, path, refusal.as_ref()) {
                Ok(files) => {
                    filed.extend(files);
                    intake.failed.extend(refusal.map(|refusal| refusal.to_string()));
                }
                // Another process has moved it.
                Err(_) if !path.exists() => {}
                Err(error) => intake.stuck.push(error.to_string()),
            }
        }
        filing::remember(cx, &filed)?;
    }
    while goes_on() && filing::delete_some_old(cx)? {}
    Ok(intake)
}

/// Refuses a folder where the key or the roster would be taken for an event, or a file moved round and round.
fn check_queue_folder(cx: &Context, folder: &Path) -> Result<()> {
    let Ok(real) = folder.canonicalize() else { return Ok(()) };
    let run = cx.folder().join("run");
    let roster = private_file::folder_of(cx.roster_file().path());
    let taken = [cx.folder(), &run, roster, &folder.with_file_name(PROCESSED), &folder.with_file_name(FAILED)];
    if taken.iter().any(|other| other.canonicalize().is_ok_and(|other| other == real)) {
        return Err(Error::failed(phrase!("queue_folder.unfit", path = folder.display())));
    }
    Ok(())
}

/// `None` without a queue folder.
pub fn queue_status(cx: &Context) -> Option<QueueStatus> {
    let folder = cx.queue_folder()?;
    // A folder that cannot be read is reported by whoever watches it.
    let count = |folder: &Path| files_in(folder).map_or(0, |files| files.len());
    let waiting = count(&folder);
    let failed = count(&folder.with_file_name(FAILED));
    Some(QueueStatus { folder: folder.display().to_string(), waiting, failed })
}

/// Each with when it was last written, oldest first. A folder that is not there yet is empty.
fn files_in(folder: &Path) -> Result<Vec<(SystemTime, PathBuf)>> {
    let entries = match fs::read_dir(folder) {
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(Error::at(folder))?,
    };
    let paths = entries.flatten().filter(|it| !it.file_name().as_encoded_bytes().starts_with(b".")).map(|it| it.path());
    let events = paths.filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("json")));
    let mut files: Vec<_> = events.filter_map(|path| Some((last_written(&path)?, path))).collect();
    files.sort();
    Ok(files)
}

/// An event without an id gets one from its file, so that a crash before the move does not double it.
fn with_id(new: NewEvent, path: &Path, written: SystemTime) -> NewEvent {
    let derived = || {
        let hash = Sha256::digest(format!("{path:?} {written:?} {new:?}"));
        Envelope::id_at(written.into(), u32::from_be_bytes([hash[0] | 0x80, hash[1], hash[2], hash[3]]))
    };
    NewEvent { event_id: Some(new.event_id.clone().unwrap_or_else(derived)), ..new }
}

/// Without a watcher the folder is looked at every second, so a failure here loses nothing.
fn watch(folder: &Path, wake: SyncSender<()>) -> Option<RecommendedWatcher> {
    private_file::create_folder(folder).ok()?;
    let on_event = move |event: notify::Result<notify::Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            // A full channel wakes the thread just as well.
            let _ = wake.try_send(());
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).ok()?;
    watcher.watch(folder, RecursiveMode::NonRecursive).ok()?;
    Some(watcher)
}
