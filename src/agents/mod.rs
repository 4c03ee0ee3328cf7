//! The user's agents: their registry, their names and the gateway's tokens.

mod name;
mod narrowing;
pub mod ops;
mod positions;
mod registry;
mod store;
mod tokens;

pub use name::agent_name;
pub use narrowing::{names_in, resolve_only};
pub use positions::{advance_token, token_position};
pub use registry::{NewAgent, list, register};
pub use store::registry::Agent;
pub use tokens::{create_token, is_token_live, revoke_token, token_for, tokens};
