//! The one thread that writes. Changes that queue up during a flush share the next one.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio::sync::oneshot;

use crate::hub::failure::Failure;

const LARGEST_BATCH: usize = 256;
/// How long a change that nobody waits for may wait for company.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Writer {
    queue: Option<Sender<Box<dyn Job>>>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn start(database: Connection) -> io::Result<Self> {
        let (queue, jobs) = mpsc::channel();
        let thread = std::thread::Builder::new().name("hub writer".into()).spawn(move || work(database, &jobs))?;
        Ok(Self { queue: Some(queue), thread: Some(thread) })
    }

    pub async fn write<T: Send + 'static>(
        &self,
        change: impl Fn(&Connection) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let (reply, outcome) = oneshot::channel();
        self.enqueue(Change { change, outcome: None, reply: Some(reply) });
        outcome.await.unwrap_or(Err(Failure::Stopping))
    }

    pub fn write_later(&self, change: impl Fn(&Connection) -> Result<(), Failure> + Send + 'static) {
        self.enqueue(Change { change, outcome: None, reply: None });
    }

    fn enqueue(&self, job: impl Job + 'static) {
        // A job that cannot be queued is dropped with its reply channel, which tells whoever waits.
        let _ = self.queue.as_ref().map(|queue| queue.send(Box::new(job)));
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.queue = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

trait Job: Send {
    fn is_awaited(&self) -> bool;
    /// Fails only if the database does. A refusal is an outcome like any other.
    fn run(&mut self, database: &Connection) -> rusqlite::Result<()>;
    fn finish(self: Box<Self>, committed: rusqlite::Result<()>);
}

struct Change<F, T> {
    change: F,
    outcome: Option<Result<T, Failure>>,
    reply: Option<oneshot::Sender<Result<T, Failure>>>,
}

impl<F: Fn(&Connection) -> Result<T, Failure> + Send, T: Send> Job for Change<F, T> {
    fn is_awaited(&self) -> bool {
        self.reply.is_some()
    }

    fn run(&mut self, database: &Connection) -> rusqlite::Result<()> {
        match (self.change)(database) {
            Err(Failure::Storage(error)) => return Err(error),
            outcome => self.outcome = Some(outcome),
        }
        Ok(())
    }

    fn finish(self: Box<Self>, committed: rusqlite::Result<()>) {
        if let Some(reply) = self.reply {
            let outcome = self.outcome.unwrap_or(Err(Failure::Stopping));
            let _ = reply.send(committed.map_err(Failure::from).and(outcome));
        }
    }
}

fn work(mut database: Connection, jobs: &Receiver<Box<dyn Job>>) {
    while let Some(mut batch) = next_batch(jobs) {
        if commit(&mut database, &mut batch).is_ok() {
            batch.into_iter().for_each(|job| job.finish(Ok(())));
            continue;
        }
        // On a full disk a checkpoint lets the log be reused, and one by one the deletions can still make room.
        let _ = database.execute_batch("PRAGMA wal_checkpoint(PASSIVE)");
        for mut job in batch {
            let committed = commit(&mut database, std::slice::from_mut(&mut job));
            job.finish(committed);
        }
    }
}

fn next_batch(jobs: &Receiver<Box<dyn Job>>) -> Option<Vec<Box<dyn Job>>> {
    let mut batch = vec![jobs.recv().ok()?];
    let deadline = Instant::now() + PATIENCE;
    while batch.len() < LARGEST_BATCH && !batch.last()?.is_awaited() {
        match jobs.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(job) => batch.push(job),
            Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => break,
        }
    }
    batch.extend(jobs.try_iter().take(LARGEST_BATCH - batch.len()));
    Some(batch)
}

fn commit(database: &mut Connection, batch: &mut [Box<dyn Job>]) -> rusqlite::Result<()> {
    let transaction = database.transaction_with_behavior(rusqlite::TransactionBehavior::Immediate)?;
    batch.iter_mut().try_for_each(|job| job.run(&transaction))?;
    transaction.commit()
}
