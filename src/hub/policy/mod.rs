//! What the hub allows and keeps, written once for both databases.

pub mod agents;
pub mod cards;
pub mod clock;
pub mod community;
pub mod delivery;
mod directory;
pub mod files;
pub mod invitations;
pub mod mailbox;
pub mod members;
mod quota;
mod rate_limit;
pub mod registration;
pub mod sequence;

pub const MIB: i64 = 1024 * 1024;
