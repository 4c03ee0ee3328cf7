//! The operations on meetings, polls and availability.

pub mod availability;
pub mod bookings;
pub mod negotiations;
pub mod polls;
mod reading;

use crate::ops::Entry;

/// How many titles of what is in the way one result holds.
const MAX_CLASHES: usize = 20;

pub fn all() -> Vec<Entry> {
    [availability::all(), bookings::all(), reading::all(), negotiations::all(), polls::all()]
        .into_iter()
        .flatten()
        .collect()
}
