//! The one list of what the features plug into the core.

use std::path::PathBuf;

use super::Service;
use super::protocol::{self, Protocol};
use crate::store::ProgressHandler;

static PROTOCOLS: &[&dyn Protocol] = &[
    #[cfg(test)]
    &super::toy::Polls,
    &super::thread_protocol::Threads,
    &super::meetings::Meetings,
    &super::market::Deals,
    &super::directory::DirectoryAnswers,
];

/// Opens a profile for the user, with every feature plugged in. Nothing is created until it is needed.
pub fn open(folder: PathBuf, roster: PathBuf, on_migration: ProgressHandler) -> Service {
    protocol::register(PROTOCOLS);
    Service::new(folder, roster, on_migration)
}
