//! The Model Context Protocol on standard input and output. Each tool is an adapter around operations, and the core
//! decides what its caller may do.

mod outcome;
mod server;
mod session;
mod tool;
mod tools;
mod untrusted;

pub use server::serve;
