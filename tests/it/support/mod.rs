//! What the tests share. Everything stays on loopback and in temporary folders.

pub mod bare_http;
#[cfg(target_os = "linux")]
pub mod clock;
pub mod gateway;
pub mod mcp;
pub mod mock;
#[cfg(unix)]
pub mod postgres;
pub mod proxy;
pub mod relay;
mod running;
mod server_side;
mod servers;
pub mod term;
#[cfg(unix)]
pub mod traffic;
mod user;
pub mod workflows;

pub use running::Running;
pub use servers::{Hub, StandIn, corpus, dead_url, reserve};
pub use user::{BINARY, Outcome, User, friends};
