//! The OceanBus HTTP API: its types, which the hub shares, and our client.

mod address;
pub mod api;
mod client;
pub mod directory;
mod failure;
mod files;
mod fingerprint;
mod invitation_code;
pub mod json;
mod open_id;
pub mod proof_of_work;
mod proxy;
mod reply;
mod tls;

pub use address::HubUrl;
pub use client::{Bus, Registration, SyncRequest, block_on, explain};
pub use failure::Failure;
pub use files::FileError;
pub use fingerprint::Fingerprint;
pub use invitation_code::InvitationCode;
pub use open_id::OpenId;
pub use reply::{BusError, Mail, Obstacle, Page};
pub use tls::{Trust, authorities, crypto_provider};
