//! The one list of what the features plug into the core.

use super::protocol::Protocol;

pub(super) static PROTOCOLS: &[&dyn Protocol] = &[
    #[cfg(test)]
    &super::toy::Polls,
    &super::thread_protocol::Threads,
    &super::meetings::Meetings,
    &super::market::Deals,
    &super::directory::DirectoryAnswers,
];
