//! Runs blocking work on the runtime's few blocking threads, each with a [`Service`] of its own.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::method::{Code, Refusal};
use crate::error::Result;
use crate::service::{Detached, Service};

/// They start when there is work and end when there has been none for a while.
pub const THREADS: usize = 8;

thread_local! {
    static OWN: Cell<Option<Service>> = const { Cell::new(None) };
}

#[derive(Clone)]
pub struct Pool(Detached);

impl Pool {
    pub fn new(service: &Service) -> Self {
        Self(service.detach())
    }

    /// For a blocking thread. A panic costs only this piece of work, and the thread's database connection.
    pub fn with_service<T>(&self, work: impl FnOnce(&Service) -> T) -> std::result::Result<T, Refusal> {
        let service = OWN.take().unwrap_or_else(|| self.0.clone().attach());
        let done = catch_unwind(AssertUnwindSafe(|| work(&service))).map_err(|_| broken())?;
        OWN.set(Some(service));
        Ok(done)
    }

    /// The gateway's own reads, whose failure is never the client's fault.
    pub async fn read<T: Send + 'static>(
        &self,
        look: impl FnOnce(&Service) -> Result<T> + Send + 'static,
    ) -> std::result::Result<T, Refusal> {
        let pool = self.clone();
        let done = tokio::task::spawn_blocking(move || pool.with_service(look)).await.map_err(|_| broken())??;
        done.map_err(|error| Refusal::new(Code::Unavailable, error.to_string()))
    }
}

fn broken() -> Refusal {
    Refusal::new(Code::Unavailable, tr!("serve.internal"))
}
