//! Threads in the database.

pub mod imports;
pub mod threads;
