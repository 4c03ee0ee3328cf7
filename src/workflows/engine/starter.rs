//! Starting the engine in a running client once there is something for it to do, and not before.

use std::fs::{File, TryLockError};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use super::News;
use crate::error::{Error, Result};
use crate::private_file;
use crate::profile::Context;

/// Every client that would run workflows holds a shared lock on it.
const PRESENCE: &str = "automation.lock";

/// Runs workflows until it is dropped.
pub struct EngineStarter {
    thread: Arc<Mutex<Option<Thread>>>,
    _presence: File,
}

pub struct Thread {
    news: Sender<News>,
    handle: JoinHandle<()>,
}

impl EngineStarter {
    pub fn new(cx: &Context) -> Result<Self> {
        let path = cx.run_file(PRESENCE)?;
        let presence = private_file::open(&path).map_err(Error::at(&path))?;
        // It only informs others, so a system without shared locks loses nothing else.
        let _ = presence.lock_shared();
        Ok(Self { thread: Arc::default(), _presence: presence })
    }

    /// To be called whenever the log may have changed, and no more once the starter is dropped.
    pub fn waker(&self) -> impl Fn(&Context) + Send + use<> {
        let shared = self.thread.clone();
        move |cx| {
            let mut thread = shared.lock().unwrap_or_else(PoisonError::into_inner);
            if thread.as_ref().is_some_and(|thread| thread.news.send(News::Rung).is_ok()) {
                return;
            }
            match cx.read(super::has_work) {
                Ok(false) => {}
                Ok(true) => match start(cx, &shared) {
                    Ok(started) => *thread = Some(started),
                    Err(error) => tracing::warn!(%error, "no engine"),
                },
                // The next change asks again, and may come within the second.
                Err(error) => tracing::debug!(%error, "cannot tell whether workflows have work"),
            }
        }
    }
}

fn start(cx: &Context, shared: &Arc<Mutex<Option<Thread>>>) -> std::io::Result<Thread> {
    let cx = cx.detach();
    let shared = shared.clone();
    let (news, heard) = channel();
    let tell = news.clone();
    let handle = std::thread::Builder::new().name("workflows".into()).spawn(move || {
        let cx = cx.attach();
        while super::run(&cx, &tell, &heard) == super::End::NothingToDo {
            // Under the lock, so that a workflow added just now either shows here or starts a new thread.
            let mut thread = shared.lock().unwrap_or_else(PoisonError::into_inner);
            // After an error the engine runs again, and reports it if it lasts.
            if !cx.read(super::has_work).unwrap_or(true) {
                thread.take();
                return;
            }
        }
    })?;
    Ok(Thread { news, handle })
}

impl Drop for EngineStarter {
    fn drop(&mut self) {
        let thread = self.thread.lock().unwrap_or_else(PoisonError::into_inner).take();
        if let Some(Thread { news, handle }) = thread {
            // It fails only if the thread has ended already.
            let _ = news.send(News::Stop);
            if handle.join().is_err() {
                tracing::warn!("the engine's thread panicked");
            }
        }
    }
}

/// Whether `serve` or the screen is open on this profile, in this process or another.
pub fn engine_is_running(cx: &Context) -> bool {
    let file = File::open(cx.folder().join("run").join(PRESENCE));
    file.is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
}
