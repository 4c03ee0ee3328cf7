//! The one thread that writes. Changes that queue up during a flush share the next one.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::connection::{Memory, SqliteDatabase};
use super::disk::Disk;
use super::receipts;
use crate::hub::store::job::Job;
use crate::hub::store::{AgentId, DatabaseError, Deletion};
use crate::hub::throttle::warn_throttled;

const MAX_BATCH: usize = 256;
/// How long a deletion waits for a change to share its flush, or after a failure for its next try.
const DELETION_DELAY: Duration = Duration::from_secs(1);

pub struct Writer {
    queue: Option<Sender<Command>>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn start(disk: Disk, memory: Arc<Memory>) -> io::Result<Self> {
        let (queue, commands) = mpsc::channel();
        let thread = std::thread::Builder::new().name("hub writer".into());
        let thread = thread.spawn(move || work(disk, &memory, &commands))?;
        Ok(Self { queue: Some(queue), thread: Some(thread) })
    }

    pub fn write(&self, job: Box<dyn Job>) {
        self.enqueue(Command::Change(job));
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
    fn run(&mut self, connection: &Connection, memory: &Memory) -> Result<(), DatabaseError> {
        for deletion in &self.deletions {
            deletion.run(connection)?;
        }
        for job in &mut self.jobs {
            job.run(&SqliteDatabase { connection, memory })?;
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

fn work(mut disk: Disk, memory: &Memory, commands: &Receiver<Command>) {
    let mut failed = FailedDeletions { through: HashMap::new(), tried_at: Instant::now() };
    let mut unfiled = receipts::count_unfiled(disk.database()).unwrap_or_default();
    while let Some(mut batch) = Batch::gather(commands) {
        if unfiled >= receipts::FILE_AFTER {
            // A failure is logged, and leaves the receipts where they are until next time.
            let _ = disk.commit_or_checkpoint(receipts::file);
            unfiled = 0;
        }
        unfiled += batch.jobs.len();
        if failed.tried_at.elapsed() >= DELETION_DELAY {
            failed.retry(&mut disk);
        }
        if disk.commit(|connection| batch.run(connection, memory)).is_ok() {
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
            let committed = disk.commit_or_checkpoint(|connection| job.run(&SqliteDatabase { connection, memory }));
            job.finish(committed);
        }
    }
}
