//! What the calls of one host share: a thread that works on the profile, and the mail that the host has been given.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use tokio::sync::{oneshot, watch};
use tokio::time::Instant;

use super::tools::HandedMail;
use crate::client;
use crate::error::{Error, Result};
use crate::profile::{Context, Detached};

type Job = Box<dyn FnOnce(&Context) + Send>;

pub struct Session {
    jobs: mpsc::Sender<Job>,
    changes: watch::Receiver<()>,
    has_ended: watch::Sender<bool>,
    pub handed_mail: HandedMail,
}

impl Session {
    pub fn start(cx: &Context) -> Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let own = cx.detach();
        std::thread::Builder::new().name("tools".into()).spawn(move || work_through(&own, queue))?;
        let changes = client::watch_changes(cx);
        Ok(Self { jobs, changes, has_ended: watch::Sender::new(false), handed_mail: HandedMail::default() })
    }

    /// Work is done in the order in which it was asked for, so messages keep theirs. If the call is cancelled before
    /// its turn, it is not done.
    pub async fn work<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Context) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        let job = move |cx: &Context| {
            if !answer.is_closed() {
                cx.refresh_own_name();
                // The call may have been cancelled meanwhile.
                let _ = answer.send(work(cx));
            }
        };
        let broken = || Error::unavailable(phrase!("serve.internal"));
        self.jobs.send(Box::new(job)).map_err(|_| broken())?;
        answered.await.map_err(|_| broken())?
    }

    /// Looks again after each change to the profile, until `is_final` holds, the time is up or the host has gone.
    /// Gives what it saw last.
    pub async fn watch<T: Send + 'static>(
        &self,
        deadline: Instant,
        look: impl Fn(&Context) -> Result<T> + Clone + Send + 'static,
        is_final: fn(&T) -> bool,
    ) -> Result<T> {
        let mut changes = self.changes.clone();
        let mut has_ended = self.has_ended.subscribe();
        loop {
            changes.mark_unchanged();
            let seen = self.work(look.clone()).await?;
            if is_final(&seen) {
                return Ok(seen);
            }
            tokio::select! {
                biased;
                _ = has_ended.wait_for(|has_ended| *has_ended) => return Ok(seen),
                () = tokio::time::sleep_until(deadline) => return Ok(seen),
                Ok(()) = changes.changed() => {}
            }
        }
    }

    pub fn has_ended(&self) -> bool {
        *self.has_ended.borrow()
    }

    /// The host will ask for nothing more.
    pub fn end(&self) {
        self.has_ended.send_replace(true);
    }
}

/// A panic costs only that call, and the database connection.
fn work_through(own: &Detached, queue: mpsc::Receiver<Job>) {
    let mut cx = own.clone().attach();
    for job in queue {
        if catch_unwind(AssertUnwindSafe(|| job(&cx))).is_err() {
            cx = own.clone().attach();
        }
    }
}
