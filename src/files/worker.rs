//! Moving files for as long as a client runs. Each transfer has a thread, which ends with it.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::mpsc;

use super::store::{FileKey, StoredFile};
use super::transfer::{self, Outcome};
use super::{cleanup, collecting, fetching, folder, pushing};
use crate::error::Result;
use crate::messaging::model::{FileState, LARGEST_SMALL_FILE};
use crate::oceanbus::BusError;
use crate::profile::Context;

/// Of small files and of large ones each, so that a picture never waits for a film.
const AT_ONCE: usize = 3;
/// While a transfer waits for its next attempt.
const LOOK_EVERY: Duration = Duration::from_millis(500);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);
/// A timer stands still while the machine sleeps.
const LONGEST_SLEEP: Duration = Duration::from_secs(900);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Job {
    Move { key: FileKey, is_large: bool },
    Withdraw,
}

#[derive(Default)]
struct Attempts {
    failures: u32,
    /// `None` while one is running.
    again_at: Option<Instant>,
}

struct Worker<'a> {
    cx: &'a Context,
    jobs: HashMap<Job, Attempts>,
    report: mpsc::UnboundedSender<(Job, Result<Outcome>)>,
    is_stopping: Arc<AtomicBool>,
}

/// Never returns. Dropping it stops the transfers, which the next client resumes.
pub async fn keep_moving(cx: &Context) {
    let mut changes = cx.signal().listen();
    let (report, mut reports) = mpsc::unbounded_channel();
    let mut worker = Worker { cx, jobs: HashMap::new(), report, is_stopping: Arc::default() };
    let mut last_trouble = None;
    loop {
        let turn = worker.turn();
        let sleep = turn.as_ref().map_or(Some(LOOK_EVERY), |sleep| *sleep);
        let trouble = turn.err();
        if let Some(error) = &trouble
            && trouble != last_trouble
        {
            tracing::warn!(%error, "files are held up");
        }
        last_trouble = trouble;
        tokio::select! {
            Some((job, outcome)) = reports.recv() => worker.settle(job, outcome),
            _ = changes.changed() => {}
            () = tokio::time::sleep(sleep.unwrap_or_default()), if sleep.is_some() => {}
        }
    }
}

/// Does the little that needs no thread, and returns the files that [`transfer::attempt`] can get on with, smallest
/// first, and how long it is until a sender has to be asked about another.
pub(super) fn plan(cx: &Context) -> Result<(Vec<StoredFile>, Option<Duration>)> {
    fetching::consider_new_files(cx)?;
    let mut ready = Vec::new();
    let mut waits = Vec::new();
    for file in cx.read(|db| db.moving_files())? {
        let is_ready = match file.state {
            _ if file.attachment.is_on_hub => true,
            FileState::Sending => continue,
            _ => folder::is_here(cx, &file.attachment) || cx.read(|db| collecting::missing(db, &file))?.is_empty(),
        };
        if is_ready {
            ready.push(file);
        } else {
            collecting::ask_if_due(cx, &file)?;
            waits.push(collecting::until_next_question(&file));
        }
    }
    ready.sort_by_key(|file| (file.attachment.size, file.key));
    Ok((ready, waits.into_iter().min()))
}

impl Worker<'_> {
    /// Returns how long to sleep, if anything waits for time to pass.
    fn turn(&mut self) -> Result<Option<Duration>> {
        // Most changes have nothing to do with files, and then this is the only read.
        if self.jobs.is_empty() && !self.cx.read(|db| db.has_file_work())? {
            return Ok(None);
        }
        pushing::queue_chunks(self.cx)?;
        let (files, next_question) = plan(self.cx)?;
        let to_move =
            |file: &StoredFile| Job::Move { key: file.key, is_large: file.attachment.size > LARGEST_SMALL_FILE };
        let mut wanted: Vec<Job> = files.iter().map(to_move).collect();
        if !self.cx.read(|db| db.leftovers())?.is_empty() {
            wanted.push(Job::Withdraw);
        }
        self.jobs.retain(|job, attempts| attempts.again_at.is_none() || wanted.contains(job));
        for job in wanted {
            let is_due = self.jobs.get(&job).is_none_or(|it| it.again_at.is_some_and(|at| at <= Instant::now()));
            if is_due && self.running_beside(job) < AT_ONCE {
                self.start(job)?;
            }
        }
        if self.jobs.values().any(|attempts| attempts.again_at.is_some()) {
            return Ok(Some(LOOK_EVERY));
        }
        Ok(next_question.map(|wait| wait.clamp(LOOK_EVERY, LONGEST_SLEEP)))
    }

    fn running_beside(&self, job: Job) -> usize {
        let is_large = |job: &Job| matches!(job, Job::Move { is_large: true, .. });
        self.jobs.iter().filter(|(other, it)| it.again_at.is_none() && is_large(other) == is_large(&job)).count()
    }

    fn start(&mut self, job: Job) -> Result<()> {
        let cx = self.cx.detach();
        let report = self.report.clone();
        let is_stopping = self.is_stopping.clone();
        std::thread::Builder::new().name("file transfer".into()).spawn(move || {
            let cx = cx.attach();
            let outcome = match job {
                Job::Move { key, .. } => transfer::attempt(&cx, key, &|_| !is_stopping.load(Ordering::Relaxed)),
                Job::Withdraw => cleanup::withdraw(&cx).map(|()| Outcome::Over),
            };
            // Nobody listens once the client is stopping.
            let _ = report.send((job, outcome));
        })?;
        self.jobs.entry(job).or_default().again_at = None;
        Ok(())
    }

    /// A job that is over is forgotten at the next turn, unless it is wanted again.
    fn settle(&mut self, job: Job, outcome: Result<Outcome>) {
        let attempts = self.jobs.entry(job).or_default();
        let trouble = match &outcome {
            Ok(Outcome::Over | Outcome::Taken) => None,
            Ok(Outcome::Interrupted(error)) => Some(error.redacted()),
            Err(error) => Some(error.to_string()),
        };
        if let Some(trouble) = trouble {
            if attempts.failures == 0 {
                tracing::warn!(trouble, "a file's transfer was interrupted");
            }
            attempts.failures += 1;
        }
        let pause = match outcome {
            Ok(Outcome::Interrupted(BusError::RateLimited(wait))) => wait,
            _ => LONGEST_PAUSE.min(LOOK_EVERY * attempts.failures.max(1)),
        };
        attempts.again_at = Some(Instant::now() + pause);
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.is_stopping.store(true, Ordering::Relaxed);
    }
}
