//! A piece of the policy's work, on its way to a database and back.

use tokio::sync::oneshot;

use super::{Database, DatabaseError};
use crate::hub::error::ApiError;

pub trait Job: Send {
    /// Fails only if the database does. A refusal is an outcome like any other.
    fn run(&mut self, database: &dyn Database) -> Result<(), DatabaseError>;
    fn finish(self: Box<Self>, committed: Result<(), DatabaseError>);
}

pub fn new<T: Send + 'static>(
    work: impl Fn(&dyn Database) -> Result<T, ApiError> + Send + 'static,
) -> (Box<dyn Job>, oneshot::Receiver<Result<T, ApiError>>) {
    let (reply, outcome) = oneshot::channel();
    (Box::new(Work { work, outcome: None, reply }), outcome)
}

struct Work<F, T> {
    work: F,
    outcome: Option<Result<T, ApiError>>,
    reply: oneshot::Sender<Result<T, ApiError>>,
}

impl<F: Fn(&dyn Database) -> Result<T, ApiError> + Send, T: Send> Job for Work<F, T> {
    fn run(&mut self, database: &dyn Database) -> Result<(), DatabaseError> {
        match (self.work)(database) {
            Err(ApiError::Storage(error)) => return Err(error),
            outcome => self.outcome = Some(outcome),
        }
        Ok(())
    }

    fn finish(self: Box<Self>, committed: Result<(), DatabaseError>) {
        let outcome = match committed {
            Ok(()) => self.outcome.unwrap_or(Err(ApiError::Stopping)),
            Err(error) => Err(ApiError::Storage(error)),
        };
        // The client may have hung up.
        let _ = self.reply.send(outcome);
    }
}
