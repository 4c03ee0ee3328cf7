//! Tells every process on a profile that there is something to look at. It carries no data and may ring twice.

use std::io::Write;
use std::path::PathBuf;
use std::time::SystemTime;

use notify::Watcher;
use tokio::sync::watch;

use crate::private_file;

pub struct ChangeSignal {
    path: PathBuf,
    here: watch::Sender<()>,
}

impl ChangeSignal {
    pub fn new(path: PathBuf) -> Self {
        Self { path, here: watch::Sender::new(()) }
    }

    pub fn ring(&self) {
        self.ring_here();
        // On a full disk the others miss this ring, and find the change at their next look.
        let _ = self.touch();
    }

    pub fn ring_here(&self) {
        self.here.send_replace(());
    }

    pub fn listen(&self) -> watch::Receiver<()> {
        self.here.subscribe()
    }

    /// Passes on other processes' rings while the watcher lives. Without one, [`ChangeSignal::last_rung`] still shows them.
    pub fn relay(&self) -> Option<impl Watcher + use<>> {
        self.touch().ok()?;
        let here = self.here.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| !event.kind.is_access()) {
                here.send_replace(());
            }
        })
        .ok()?;
        watcher.watch(&self.path, notify::RecursiveMode::NonRecursive).ok()?;
        Some(watcher)
    }

    pub fn last_rung(&self) -> Option<SystemTime> {
        self.path.metadata().and_then(|file| file.modified()).ok()
    }

    fn touch(&self) -> std::io::Result<()> {
        private_file::open(&self.path)?.write_all(b"\n")
    }
}
