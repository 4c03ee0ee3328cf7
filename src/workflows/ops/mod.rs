//! The operations on workflows, runs, events and the shared context.

pub mod context;
pub mod definitions;
pub mod events;
pub mod runs;
pub mod schemas;

use serde_json::Value;

use crate::ops::Entry;

pub fn all() -> Vec<Entry> {
    [context::all(), definitions::all(), events::all(), runs::all(), schemas::all()].into_iter().flatten().collect()
}

/// A result leaves out what has no value.
fn unless_null(value: Value) -> Option<Value> {
    if value.is_null() { None } else { Some(value) }
}
