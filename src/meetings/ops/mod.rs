//! The operations on meetings and availability.

pub mod availability;
pub mod negotiations;

use crate::ops::Entry;

pub fn all() -> Vec<Entry> {
    [availability::all(), negotiations::all()].into_iter().flatten().collect()
}
