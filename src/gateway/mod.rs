//! The WebSocket API for agents and apps. `docs/reference/gateway.md` is its manual.
//!
//! One thread serves every socket, one follows the event log, and a few more run requests while there are any.
//! The gateway prints nothing, because it may run behind the screen.

mod bookmark;
mod connection;
mod events;
mod feed;
mod foreign_params;
mod frames;
pub mod generate;
mod guards;
mod handshake;

mod dispatch;
mod openclaw;
mod pool;
mod refusal;
mod server;
mod system;

mod socket;

pub use server::Gateway;

/// No guarded value is ever left half changed, so a panic elsewhere is no reason to stop.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
