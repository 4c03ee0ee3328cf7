//! The one list of what the features plug into the core.

use std::path::PathBuf;

use crate::directory::DirectoryAnswers;
use crate::groups::{self, Groups};
use crate::market::Deals;
use crate::meetings::Meetings;
use crate::meetings::polls::Polls;
use crate::messaging::protocol;
use crate::messaging::protocol::Protocol;
use crate::ops::Entry;
use crate::profile::Context;
use crate::profile::database::ProgressHandler;
use crate::threads::Threads;
use crate::{agents, contacts, directory, market, meetings, messaging, search, threads, workflows};

static PROTOCOLS: &[&dyn Protocol] = &[
    #[cfg(test)]
    &crate::toy::Surveys,
    &Threads,
    &Groups,
    &Meetings,
    &Polls,
    &Deals,
    &DirectoryAnswers,
    &crate::files::Files,
    &messaging::claims::Claimed,
];

/// Opens a profile for the user, with every feature plugged in. Nothing is created until it is needed.
pub fn open(folder: PathBuf, roster: PathBuf, on_migration: ProgressHandler) -> Context {
    protocol::register(PROTOCOLS);
    crate::ops::registry::register(operations);
    Context::new(folder, roster, on_migration)
}

pub fn operations() -> Vec<Entry> {
    let features = [
        contacts::ops::all(),
        super::ops::all(),
        super::message_ops::all(),
        messaging::ops::all(),
        messaging::claims::ops::all(),
        messaging::readers::ops::all(),
        threads::ops::all(),
        crate::files::ops::all(),
        groups::ops::all(),
        meetings::ops::all(),
        directory::ops::all(),
        market::ops::all(),
        search::ops::all(),
        agents::ops::all(),
        super::approvals::ops::all(),
        super::rights::ops::all(),
        workflows::ops::all(),
    ];
    features.into_iter().flatten().collect()
}
