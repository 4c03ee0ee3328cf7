//! Keeping the folders of notes current in a running client, on a thread that nothing else waits for.
//!
//! The system's events only say when to scan. Without folders there is no watcher, and no database is held open.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::{folders, walking};
use crate::error::{Error, Result};
use crate::private_file;
use crate::profile::Context;

/// Looking this seldom makes one scan of an editor's burst of writes.
const PAUSE: Duration = Duration::from_secs(1);
/// For what sends no event: a network drive, a disk that is plugged in, or a system that has run out of watches.
const SCAN_ANYWAY: Duration = Duration::from_secs(60);
/// In `run/`, and rewritten whenever a source is added or removed.
const ANNOUNCEMENT: &str = "folders";

/// Watches until it is dropped. Leaving does not wait for a scan, which a slow disk could hold up.
pub struct FolderWatch {
    _stop: Sender<()>,
}

/// `warn` hears once of each folder or note that cannot be read.
pub fn watch_folders(cx: &Context, warn: impl Fn(String) + Send + 'static) -> Result<FolderWatch> {
    let cx = cx.detach();
    let (stop, stopped) = channel();
    std::thread::Builder::new().name("notes".into()).spawn(move || scan_until(&cx.attach(), &stopped, warn))?;
    Ok(FolderWatch { _stop: stop })
}

/// Tells the running clients to look at the list of folders again.
pub fn announce_folders(cx: &Context) -> Result<()> {
    let path = cx.run_file(ANNOUNCEMENT)?;
    private_file::replace(&path, b"").map_err(Error::at(&path))
}

fn scan_until(cx: &Context, stopped: &Receiver<()>, warn: impl Fn(String)) {
    let announcement = cx.folder().join("run").join(ANNOUNCEMENT);
    let is_stale = Arc::new(AtomicBool::new(true));
    let mut announced = None;
    let mut scanned_at = Instant::now();
    let mut warned = HashSet::new();
    let mut watched = Vec::new();
    let mut _watcher = None;
    loop {
        // There is none until a source is added.
        let latest = announcement.metadata().ok().map(|it| folders::stamp(&it));
        let is_due = !(watched.is_empty() && warned.is_empty()) && scanned_at.elapsed() > SCAN_ANYWAY;
        if is_stale.swap(false, Ordering::SeqCst) || latest != announced || is_due {
            let failed = |error: Error| folders::Scan { warnings: vec![error.to_string()], to_watch: Vec::new() };
            let scan = folders::scan_folders(cx, &mut drop).unwrap_or_else(failed);
            for warning in scan.warnings.iter().filter(|it| !warned.contains(*it)) {
                warn(warning.clone());
            }
            announced = latest;
            scanned_at = Instant::now();
            warned = scan.warnings.into_iter().collect();
            if scan.to_watch != watched {
                watched = scan.to_watch;
                _watcher = watch(&watched, cx.folder(), &is_stale).unwrap_or_else(|error| {
                    tracing::warn!(%error, "cannot watch the notes, so they are scanned once a minute");
                    None
                });
                // Whatever changed between the scan and now sent no event.
                is_stale.store(true, Ordering::SeqCst);
            }
        }
        if stopped.recv_timeout(PAUSE) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

/// The profile may lie inside a folder, where each scan's use of the database would otherwise set off the next.
fn watch(
    folders: &[PathBuf],
    profile: &Path,
    is_stale: &Arc<AtomicBool>,
) -> notify::Result<Option<RecommendedWatcher>> {
    if folders.is_empty() {
        return Ok(None);
    }
    let roots = folders.to_vec();
    let profile = profile.canonicalize()?;
    let is_stale = is_stale.clone();
    let shows = move |path: &Path| {
        let is_in_sight =
            |root: &PathBuf| path.strip_prefix(root).is_ok_and(|inside| !inside.iter().any(walking::is_hidden));
        !path.starts_with(&profile) && roots.iter().any(is_in_sight)
    };
    let on_event = move |event: notify::Result<notify::Event>| {
        let is_idle = |event: notify::Event| {
            !event.need_rescan() && (event.kind.is_access() || !event.paths.iter().any(|path| shows(path)))
        };
        is_stale.fetch_or(!event.is_ok_and(is_idle), Ordering::SeqCst);
    };
    let mut watcher = RecommendedWatcher::new(on_event, notify::Config::default().with_follow_symlinks(false))?;
    for folder in folders {
        if let Err(error) = watcher.watch(folder, RecursiveMode::Recursive) {
            tracing::warn!(kind = ?error.kind, "cannot watch a folder of notes, so it is scanned once a minute");
        }
    }
    Ok(Some(watcher))
}
