//! The OceanBus HTTP API: its types, which the hub shares, and our client.

mod address;
pub mod api;
mod client;
pub mod directory;
mod failure;
pub mod json;
mod open_id;
pub mod proof_of_work;
mod proxy;
mod reply;

pub use address::HubUrl;
pub use client::{Bus, Registration, SyncRequest, block_on, explain};
pub use failure::Failure;
pub use open_id::OpenId;
pub use reply::{BusError, Mail, Page};
