//! Running jobs on a few connections, each on a thread that may block.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::database::{PostgresDatabase, Usage};
use super::session::{Mode, Session};
use super::{Address, PostgresError};
use crate::hub::lock;
use crate::hub::store::DatabaseError;
use crate::hub::store::job::Job;

/// After this long in the queue a job fails, so that an outage does not pile up work that nobody waits for.
const LONGEST_WAIT: Duration = Duration::from_secs(10);
const TRIES_AFTER_A_DEADLOCK: usize = 3;

pub struct Pool {
    address: Address,
    places: Arc<Semaphore>,
    /// The one used last is on top, so that a quiet hub keeps few connections busy.
    idle: Mutex<Vec<Session>>,
    usage: Usage,
}

impl Pool {
    pub fn new(address: Address, connections: usize) -> Self {
        Self { address, places: Arc::new(Semaphore::new(connections)), idle: Mutex::default(), usage: Usage::default() }
    }

    pub fn start(self: &Arc<Self>, mut job: Box<dyn Job>, mode: Mode) {
        let pool = self.clone();
        tokio::spawn(async move {
            match timeout(LONGEST_WAIT, pool.places.clone().acquire_owned()).await {
                Ok(place) => {
                    tokio::task::spawn_blocking(move || {
                        let outcome = pool.run(job.as_mut(), mode);
                        drop(place);
                        job.finish(outcome);
                    });
                }
                Err(elapsed) => job.finish(Err(PostgresError::from(elapsed).into())),
            }
        });
    }

    /// A job whose connection is lost is not run again, since it may have committed. Its client asks again.
    fn run(&self, job: &mut dyn Job, mode: Mode) -> Result<(), DatabaseError> {
        let session = self.session()?;
        let database = PostgresDatabase { session: &session, usage: &self.usage };
        let mut tries = 0;
        loop {
            let outcome = session.transaction(mode, || job.run(&database));
            // A connection in an unknown state is closed, which undoes whatever it had begun.
            if outcome.is_err() && !session.roll_back() {
                return outcome;
            }
            tries += 1;
            let is_deadlock = matches!(&outcome, Err(DatabaseError::Postgres(error)) if error.is_deadlock());
            if !is_deadlock || tries > TRIES_AFTER_A_DEADLOCK {
                lock(&self.idle).push(session);
                return outcome;
            }
        }
    }

    fn session(&self) -> Result<Session, PostgresError> {
        loop {
            let Some(session) = lock(&self.idle).pop() else { break };
            if session.is_open() {
                return Ok(session);
            }
        }
        Session::connect(&self.address)
    }
}
