//! What is known of each address, and what follows from it: whom to trust, and when to write unasked.

mod budget;
mod channel;
mod peer;
mod ranges;
#[cfg(test)]
mod tests;

pub use budget::Budget;
pub use channel::{Channel, Purpose, Sent, SentMessage};
pub use peer::{Hold, PeerKeys, Signer};
pub use ranges::Ranges;
