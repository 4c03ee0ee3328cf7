//! The plain types that every layer shares and that programs get: the caller, rights, events and typed results.

mod caller;
mod envelope;
pub mod event;
mod permissions;
mod token;

pub use caller::Caller;
pub use envelope::{Envelope, Metadata, Priority};
pub use permissions::{Pattern, Permissions, check_event_type, check_name};
pub use token::{Scope, Token, TokenId};
