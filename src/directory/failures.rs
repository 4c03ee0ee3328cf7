//! Logging what fails where nobody waits for the outcome.

use crate::error::Result;

/// Logs only the kind of error, since its words may quote the server.
pub fn log_failure<T>(work: &str, outcome: &Result<T>) {
    if let Err(error) = outcome {
        tracing::warn!(kind = ?error.code, "directory: {work} failed");
    }
}

/// For work that is tried again and again: a run of failures is logged once.
pub struct Retries {
    work: &'static str,
    is_failing: bool,
}

impl Retries {
    pub fn of(work: &'static str) -> Self {
        Self { work, is_failing: false }
    }

    pub fn note<T>(&mut self, outcome: &Result<T>) {
        if !self.is_failing {
            log_failure(self.work, outcome);
        }
        self.is_failing = outcome.is_err();
    }
}
