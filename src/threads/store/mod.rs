//! Threads in the database.

mod imports;
mod threads;
