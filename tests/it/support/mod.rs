//! What the tests share. Everything stays on loopback and in temporary folders.

#[cfg(target_os = "linux")]
pub mod clock;
pub mod gateway;
pub mod mcp;
pub mod mock;
pub mod proxy;
pub mod relay;
mod running;
mod server_side;
mod servers;
pub mod term;
mod user;
pub mod workflows;

pub use running::Running;
pub use servers::{Hub, StandIn, corpus, dead_url, reserve};
pub use user::{BINARY, Outcome, User, friends};
