//! The features' operations by name, for those beneath the list that is made of them.

use std::sync::OnceLock;

use super::Entry;

static LIST: OnceLock<fn() -> Vec<Entry>> = OnceLock::new();
/// Made at its first use, which most commands never come to.
static ENTRIES: OnceLock<Vec<Entry>> = OnceLock::new();

/// Called when a profile is opened. A process has one list.
pub fn register(list: fn() -> Vec<Entry>) {
    LIST.get_or_init(|| list);
}

pub fn registered() -> &'static [Entry] {
    LIST.get().map_or(&[], |list| ENTRIES.get_or_init(list))
}

pub fn named(name: &str) -> Option<&'static Entry> {
    registered().iter().find(|entry| entry.name == name)
}
