//! What travels between a client and a server, and inside a message. No I/O and no clock.

pub mod api;
pub mod content;
pub mod deal;
pub mod directory;
pub mod invitation;
pub mod json;
pub mod meeting;
mod open_id;
pub mod proof_of_work;
#[cfg(test)]
mod tests;
pub mod thread;

pub use content::Content;
pub use open_id::OpenId;
