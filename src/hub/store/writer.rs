//! The one thread that writes. Changes that queue up during a flush share the next one.

use std::collections::HashMap;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::agents::AgentId;
use super::deletion::Deletion;
use super::disk::Disk;
use crate::hub::error::ApiError;
use crate::hub::throttle::warn_throttled;

const MAX_BATCH: usize = 256;
/// How long a deletion waits for a change to share its flush, or after a failure for its next try.
const DELETION_DELAY: Duration = Duration::from_secs(1);

pub struct Writer {
    queue: Option<Sender<Command>>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn start(disk: Disk) -> io::Result<Self> {
        let (queue, commands) = mpsc::channel();
        let thread = std::thread::Builder::new().name("hub writer".into()).spawn(move || work(disk, &commands))?;
        Ok(Self { queue: Some(queue), thread: Some(thread) })
    }

    pub async fn write<T: Send + 'static>(
        &self,
        change: impl Fn(&Connection) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let (reply, outcome) = oneshot::channel();
        self.enqueue(Command::Change(Box::new(Change { change, outcome: None, reply })));
        outcome.await.unwrap_or(Err(ApiError::Stopping))
    }

    pub fn delete_later(&self, deletion: Deletion) {
        self.enqueue(Command::Deletion(deletion));
    }

    fn enqueue(&self, command: Command) {
        // A change that cannot be queued is dropped with its reply channel, which tells whoever waits.
        if let Some(queue) = &self.queue
            && queue.send(command).is_err()
        {
            warn_throttled!("hub cannot write: its writer thread has ended");
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.queue = None;
        if let Some(thread) = self.thread.take()
            && thread.join().is_err()
        {
            tracing::error!("hub's writer thread panicked");
        }
    }
}

enum Command {
    Change(Box<dyn Job>),
    Deletion(Deletion),
}

trait Job: Send {
    /// Fails only if the database does. A refusal is an outcome like any other.
    fn run(&mut self, database: &Connection) -> rusqlite::Result<()>;
    fn finish(self: Box<Self>, committed: rusqlite::Result<()>);
}

struct Change<F, T> {
    change: F,
    outcome: Option<Result<T, ApiError>>,
    reply: oneshot::Sender<Result<T, ApiError>>,
}

impl<F: Fn(&Connection) -> Result<T, ApiError> + Send, T: Send> Job for Change<F, T> {
    fn run(&mut self, database: &Connection) -> rusqlite::Result<()> {
        match (self.change)(database) {
            Err(ApiError::Storage(error)) => return Err(error),
            outcome => self.outcome = Some(outcome),
        }
        Ok(())
    }

    fn finish(self: Box<Self>, committed: rusqlite::Result<()>) {
        let outcome = match committed {
            Ok(()) => self.outcome.unwrap_or(Err(ApiError::Stopping)),
            Err(error) => Err(ApiError::Storage(error)),
        };
        // The client may have hung up.
        let _ = self.reply.send(outcome);
    }
}

#[derive(Default)]
struct Batch {
    deletions: Vec<Deletion>,
    jobs: Vec<Box<dyn Job>>,
}

impl Batch {
    fn gather(commands: &Receiver<Command>) -> Option<Self> {
        let mut batch = Self::default();
        batch.add(commands.recv().ok()?);
        let deadline = Instant::now() + DELETION_DELAY;
        while batch.deletions.len() + batch.jobs.len() < MAX_BATCH {
            let next = if batch.jobs.is_empty() {
                commands.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            } else {
                commands.try_recv().ok()
            };
            let Some(command) = next else { break };
            batch.add(command);
        }
        Some(batch)
    }

    fn add(&mut self, command: Command) {
        match command {
            Command::Change(job) => self.jobs.push(job),
            Command::Deletion(deletion) => self.deletions.push(deletion),
        }
    }

    /// Deletions come first, since they make room.
    fn run(&mut self, database: &Connection) -> rusqlite::Result<()> {
        for deletion in &self.deletions {
            deletion.run(database)?;
        }
        for job in &mut self.jobs {
            job.run(database)?;
        }
        Ok(())
    }
}

/// Deletions that have failed. Their clients may never sync again, so it is the hub that must come back to them.
struct FailedDeletions {
    through: HashMap<AgentId, i64>,
    tried_at: Instant,
}

impl FailedDeletions {
    fn add(&mut self, deletion: Deletion) {
        let through = self.through.entry(deletion.agent).or_default();
        *through = deletion.through.max(*through);
    }

    fn retry(&mut self, disk: &mut Disk) {
        for (agent, through) in std::mem::take(&mut self.through) {
            let deletion = Deletion { agent, through };
            if let Err(error) = deletion.run_in_chunks(disk) {
                warn_throttled!("hub cannot delete fetched or expired mail yet", %error);
                self.add(deletion);
            }
        }
        self.tried_at = Instant::now();
    }
}

fn work(mut disk: Disk, commands: &Receiver<Command>) {
    let mut failed = FailedDeletions { through: HashMap::new(), tried_at: Instant::now() };
    while let Some(mut batch) = Batch::gather(commands) {
        if failed.tried_at.elapsed() >= DELETION_DELAY {
            failed.retry(&mut disk);
        }
        if disk.commit(|database| batch.run(database)).is_ok() {
            for job in batch.jobs {
                job.finish(Ok(()));
            }
            continue;
        }
        // The disk is full or a row is damaged. One by one, whatever can still be done is.
        if !batch.deletions.is_empty() {
            for deletion in batch.deletions {
                failed.add(deletion);
            }
            failed.retry(&mut disk);
        }
        for mut job in batch.jobs {
            let committed = disk.commit_or_checkpoint(|database| job.run(database));
            job.finish(committed);
        }
    }
}
