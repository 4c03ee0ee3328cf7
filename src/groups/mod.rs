//! Groups. There is no server state and no group key: who is a member follows from signed records, which every member
//! keeps and which merge in any order.

mod asking;
mod changes;
mod invitations;
mod lookup;
mod merging;
mod notices;
pub mod ops;
mod protocol;
mod rules;
mod sharing;
mod store;
mod wire;

pub use changes::{accept, add, create, ignore, leave, may_remove, public_name, remove, rename, set_admin};
pub use invitations::{ask_to_join, ticket};
pub use lookup::{list, member_called, requests, save_member, view};
pub use protocol::Groups;
