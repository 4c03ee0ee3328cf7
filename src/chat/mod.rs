//! The plain types of a conversation and the rules of threads. No I/O and no clock.

pub mod event;
mod message;
mod thread;
mod token;

pub use event::{Cause, Event};
pub use message::{Delivery, Direction, Failure, Kind, Message, Position};
pub use thread::{Revivals, Thread, ThreadKey, ThreadStatus};
pub use token::{Scope, Token, TokenId};

pub type Time = chrono::DateTime<chrono::Utc>;
