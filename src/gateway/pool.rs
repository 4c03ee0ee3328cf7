//! Runs blocking work on the runtime's few blocking threads, each with a [`Context`] of its own.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::refusal::{Reason, Refusal};
use crate::error::Result;
use crate::profile::{Context, Detached};

/// They start when there is work and end when there has been none for a while.
pub const THREADS: usize = 8;

thread_local! {
    static OWN: Cell<Option<Context>> = const { Cell::new(None) };
}

#[derive(Clone)]
pub struct Pool(Detached);

impl Pool {
    pub fn new(cx: &Context) -> Self {
        Self(cx.detach())
    }

    /// For a blocking thread. A panic costs only this piece of work, and the thread's database connection.
    pub fn with_context<T>(&self, work: impl FnOnce(&Context) -> T) -> std::result::Result<T, Refusal> {
        let cx = OWN.take().unwrap_or_else(|| self.0.clone().attach());
        let done = catch_unwind(AssertUnwindSafe(|| work(&cx))).map_err(|_| broken())?;
        OWN.set(Some(cx));
        Ok(done)
    }

    /// The gateway's own use of the database, whose failure is never the client's fault.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Context) -> Result<T> + Send + 'static,
    ) -> std::result::Result<T, Refusal> {
        let pool = self.clone();
        let done = tokio::task::spawn_blocking(move || pool.with_context(work)).await.map_err(|_| broken())??;
        done.map_err(|error| Refusal::new(Reason::Unavailable, error.to_string()))
    }
}

fn broken() -> Refusal {
    Refusal::new(Reason::Unavailable, tr!("serve.internal"))
}
