//! What the tests share.

pub mod term;
