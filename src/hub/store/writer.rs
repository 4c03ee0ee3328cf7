//! The one thread that writes. Changes that queue up during a flush share the next one.

use std::collections::HashMap;
use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio::sync::oneshot;

use super::agents::AgentId;
use super::disk::Disk;
use super::removal::Removal;
use crate::hub::failure::Failure;
use crate::hub::throttle::warn_throttled;

const LARGEST_BATCH: usize = 256;
/// How long a removal waits for company, or after a failure for its next try.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Writer {
    queue: Option<Sender<Order>>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn start(disk: Disk) -> io::Result<Self> {
        let (queue, orders) = mpsc::channel();
        let thread = std::thread::Builder::new().name("hub writer".into()).spawn(move || work(disk, &orders))?;
        Ok(Self { queue: Some(queue), thread: Some(thread) })
    }

    pub async fn write<T: Send + 'static>(
        &self,
        change: impl Fn(&Connection) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let (reply, outcome) = oneshot::channel();
        self.enqueue(Order::Change(Box::new(Change { change, outcome: None, reply })));
        outcome.await.unwrap_or(Err(Failure::Stopping))
    }

    pub fn remove_later(&self, removal: Removal) {
        self.enqueue(Order::Removal(removal));
    }

    fn enqueue(&self, order: Order) {
        // A change that cannot be queued is dropped with its reply channel, which tells whoever waits.
        if let Some(queue) = &self.queue
            && queue.send(order).is_err()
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

enum Order {
    Change(Box<dyn Job>),
    Removal(Removal),
}

trait Job: Send {
    /// Fails only if the database does. A refusal is an outcome like any other.
    fn run(&mut self, database: &Connection) -> rusqlite::Result<()>;
    fn finish(self: Box<Self>, committed: rusqlite::Result<()>);
}

struct Change<F, T> {
    change: F,
    outcome: Option<Result<T, Failure>>,
    reply: oneshot::Sender<Result<T, Failure>>,
}

impl<F: Fn(&Connection) -> Result<T, Failure> + Send, T: Send> Job for Change<F, T> {
    fn run(&mut self, database: &Connection) -> rusqlite::Result<()> {
        match (self.change)(database) {
            Err(Failure::Storage(error)) => return Err(error),
            outcome => self.outcome = Some(outcome),
        }
        Ok(())
    }

    fn finish(self: Box<Self>, committed: rusqlite::Result<()>) {
        let outcome = match committed {
            Ok(()) => self.outcome.unwrap_or(Err(Failure::Stopping)),
            Err(error) => Err(Failure::Storage(error)),
        };
        // The client may have hung up.
        let _ = self.reply.send(outcome);
    }
}

#[derive(Default)]
struct Batch {
    removals: Vec<Removal>,
    jobs: Vec<Box<dyn Job>>,
}

impl Batch {
    fn gather(orders: &Receiver<Order>) -> Option<Self> {
        let mut batch = Self::default();
        batch.add(orders.recv().ok()?);
        let deadline = Instant::now() + PATIENCE;
        while batch.removals.len() + batch.jobs.len() < LARGEST_BATCH {
            let next = if batch.jobs.is_empty() {
                orders.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
            } else {
                orders.try_recv().ok()
            };
            let Some(order) = next else { break };
            batch.add(order);
        }
        Some(batch)
    }

    fn add(&mut self, order: Order) {
        match order {
            Order::Change(job) => self.jobs.push(job),
            Order::Removal(removal) => self.removals.push(removal),
        }
    }

    /// Removals come first, since they make room.
    fn run(&mut self, database: &Connection) -> rusqlite::Result<()> {
        for removal in &self.removals {
            removal.at_once(database)?;
        }
        for job in &mut self.jobs {
            job.run(database)?;
        }
        Ok(())
    }
}

/// Removals that have failed. Their clients may never sync again, so it is the hub that must come back to them.
struct Overdue {
    through: HashMap<AgentId, i64>,
    tried_at: Instant,
}

impl Overdue {
    fn add(&mut self, removal: Removal) {
        let through = self.through.entry(removal.agent).or_default();
        *through = removal.through.max(*through);
    }

    fn try_again(&mut self, disk: &mut Disk) {
        for (agent, through) in std::mem::take(&mut self.through) {
            let removal = Removal { agent, through };
            if let Err(error) = removal.in_pieces(disk) {
                warn_throttled!("hub cannot delete fetched or expired mail yet", %error);
                self.add(removal);
            }
        }
        self.tried_at = Instant::now();
    }
}

fn work(mut disk: Disk, orders: &Receiver<Order>) {
    let mut overdue = Overdue { through: HashMap::new(), tried_at: Instant::now() };
    while let Some(mut batch) = Batch::gather(orders) {
        if overdue.tried_at.elapsed() >= PATIENCE {
            overdue.try_again(&mut disk);
        }
        if disk.commit(|database| batch.run(database)).is_ok() {
            for job in batch.jobs {
                job.finish(Ok(()));
            }
            continue;
        }
        // The disk is full or a row is damaged. One by one, whatever can still be done is.
        if !batch.removals.is_empty() {
            for removal in batch.removals {
                overdue.add(removal);
            }
            overdue.try_again(&mut disk);
        }
        for mut job in batch.jobs {
            let committed = disk.commit_making_room(|database| job.run(database));
            job.finish(committed);
        }
    }
}
