//! The registry and the tokens in the database.

pub mod registry;
pub mod tokens;
