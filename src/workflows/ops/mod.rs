//! The operations on workflows, runs, events and the shared context.

pub mod context;
pub mod definitions;
pub mod events;
pub mod runs;

use crate::ops::Entry;

pub fn all() -> Vec<Entry> {
    [context::all(), definitions::all(), events::all(), runs::all()].into_iter().flatten().collect()
}
