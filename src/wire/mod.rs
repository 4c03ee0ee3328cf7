//! What travels between a client and a server, and inside a message. No I/O and no clock.

pub mod api;
pub mod json;
mod open_id;
pub mod proof_of_work;

pub use open_id::OpenId;
