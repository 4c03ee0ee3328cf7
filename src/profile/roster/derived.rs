//! The parts of the index that only some commands need. Each is loaded or worked out when it is first asked for, and
//! from then on follows the contacts that change.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::index::Index;
use super::{Contact, Roster};
use crate::text::search::{self, Subject};

pub trait Part: Default + Serialize + DeserializeOwned {
    const NAME: &str;

    /// With these contacts in place of whoever had their positions, which rise.
    fn updated(&self, changed: &[(usize, &Contact)]) -> Self;
}

pub struct Derived<T>(Mutex<State<T>>);

struct State<T> {
    value: Option<Arc<T>>,
    /// The positions that have changed since `value` was made or, without one, since the roster was stored.
    outdated: BTreeSet<usize>,
}

impl<T> Default for Derived<T> {
    fn default() -> Self {
        Self(Mutex::new(State { value: None, outdated: BTreeSet::new() }))
    }
}

impl<T: Part> Clone for Derived<T> {
    fn clone(&self) -> Self {
        let state = self.state();
        Self(Mutex::new(State { value: state.value.clone(), outdated: state.outdated.clone() }))
    }
}

impl<T> std::fmt::Debug for Derived<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Derived")
    }
}

impl<T: Part> Derived<T> {
    pub fn note_change(&self, position: usize) {
        self.state().outdated.insert(position);
    }

    pub fn get(&self, roster: &Roster) -> Arc<T> {
        let mut state = self.state();
        if let Some(value) = state.brought_up_to_date(roster) {
            return value;
        }
        let everyone: Vec<_> = roster.all().map(Arc::as_ref).enumerate().collect();
        let value = Arc::new(T::default().updated(&everyone));
        if let Some(index) = roster.index().filter(|_| state.outdated.is_empty()) {
            index.store(T::NAME, &value);
        }
        *state = State { value: Some(value.clone()), outdated: BTreeSet::new() };
        value
    }

    /// Stores it in the roster's next index, unless nobody has needed it so far.
    pub fn carry_over(&self, roster: &Roster, next: &Index) {
        let mut state = self.state();
        if let Some(value) = state.brought_up_to_date(roster) {
            next.store(T::NAME, &value);
        }
        state.outdated.clear();
    }

    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Part> State<T> {
    fn brought_up_to_date(&mut self, roster: &Roster) -> Option<Arc<T>> {
        let mut value = self.value.clone().or_else(|| roster.index()?.load(T::NAME))?;
        if !self.outdated.is_empty() {
            let outdated = std::mem::take(&mut self.outdated);
            let changed: Vec<_> = outdated.into_iter().map(|position| (position, &**roster.at(position))).collect();
            value = Arc::new(value.updated(&changed));
        }
        self.value = Some(value.clone());
        Some(value)
    }
}

impl Part for search::Index {
    const NAME: &str = "search";

    fn updated(&self, changed: &[(usize, &Contact)]) -> Self {
        let mut index = self.without(|position| changed.binary_search_by_key(&position, |(at, _)| *at).is_ok());
        let listed = changed.iter().filter(|(_, contact)| !contact.is_archived());
        index.extend(listed.map(|(position, contact)| {
            let notes = [&contact.notes].into_iter().chain(&contact.phones).chain(&contact.emails);
            let notes = notes.map(String::as_str).collect();
            (*position, Subject { name: &contact.name, aliases: &contact.aliases, tags: &contact.tags, notes })
        }));
        index
    }
}
