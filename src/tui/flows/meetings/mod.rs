//! Proposing a meeting, and answering an offer. Nothing goes out without a dialog that shows what it is.

mod answer;
mod offer;

pub use answer::{act, reviews};
pub use offer::{pick, propose};
