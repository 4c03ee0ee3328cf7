//! The registry. Each file declares the methods of one subject, and lists them in its `all`.

mod availability;
mod bus;
mod contacts;
mod context;
mod conversations;
mod directory;
mod duplicates;
mod market;
mod meetings;
mod openclaw;
mod paging;
mod pending;
mod profile;
mod recall;
mod registry;
mod runs;
mod strangers;
mod system;
mod threads;
mod workflows;

use std::sync::LazyLock;

use super::method::Entry;

pub fn all() -> &'static [Entry] {
    static ALL: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let subjects = [
            system::all(),
            openclaw::all(),
            contacts::all(),
            duplicates::all(),
            strangers::all(),
            pending::all(),
            conversations::all(),
            threads::all(),
            meetings::all(),
            availability::all(),
            directory::all(),
            market::all(),
            profile::all(),
            recall::all(),
            bus::all(),
            context::all(),
            registry::all(),
            workflows::all(),
            runs::all(),
        ];
        subjects.into_iter().flatten().collect()
    });
    &ALL
}

/// Gives the JSON of a command its type.
fn typed<T: serde::de::DeserializeOwned>(json: serde_json::Value) -> crate::error::Result<T> {
    Ok(serde_json::from_value(json)?)
}
