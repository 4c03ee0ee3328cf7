//! The operations on contacts, strangers and names.

pub mod duplicates;
pub mod editing;
pub mod invitations;
pub mod names;
pub mod requests;

use crate::ops::Entry;

pub fn all() -> Vec<Entry> {
    [duplicates::all(), editing::all(), invitations::all(), names::all(), requests::all()]
        .into_iter()
        .flatten()
        .collect()
}
