//! Contacts that may be the same person: finding them, telling them apart for good, and merging them.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::editing::saved;
use crate::api::ContactChange;
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::profile::Context;
use crate::profile::duplicates::{Duplicate, hinted};
use crate::profile::roster::likeness::Finder;
use crate::profile::roster::{Contact, ContactId, Roster};

/// The duplicates of one reading of the roster.
#[derive(Default)]
struct Found(Mutex<Option<(Weak<Roster>, Duplicates)>>);

type Duplicates = Arc<[Duplicate]>;

/// What we find ourselves and what other programs have hinted, the likeliest first.
pub fn duplicates(cx: &Context) -> Arc<[Duplicate]> {
    let roster = cx.roster();
    let cache = cx.shared::<Found>();
    let mut found = cache.0.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, duplicates)) = found.as_ref().filter(|(of, _)| of.as_ptr() == Arc::as_ptr(&roster)) {
        return duplicates.clone();
    }
    let finder = Finder::new(&roster, &[]);
    let ours = finder.pairs();
    let theirs = hinted(&roster, &finder, ours.iter().map(|(pair, _)| *pair).collect());
    let ours = ours.into_iter().map(|(pair, likeness)| Duplicate::new(&finder, pair, likeness));
    let mut duplicates: Vec<_> = ours.chain(theirs).collect();
    duplicates.sort_by_cached_key(|duplicate| -duplicate.likeness.weight());
    let duplicates = Duplicates::from(duplicates);
    *found = Some((Arc::downgrade(&roster), duplicates.clone()));
    duplicates
}

/// Remembers that these are different people.
pub fn tell_apart(cx: &Context, one: &ContactId, other: &ContactId) -> Result<()> {
    cx.change_roster(|edit, now, events| {
        let [first, _] = two_people(edit.roster(), one, other)?;
        if !first.distinct_from.contains(&other.to_string()) {
            edit.update(one, now, |contact| contact.distinct_from.push(other.to_string()));
        }
        events.push(Event::ContactUpdated(first.view().into()));
        Ok(())
    })
}

/// No message moves: both histories show under `keep`, because it now has both addresses.
pub fn merge(cx: &Context, keep: &ContactId, drop: &ContactId) -> Result<Arc<Contact>> {
    cx.change_roster(|edit, now, events| {
        two_people(edit.roster(), keep, drop)?;
        edit.merge(keep, drop, now);
        edit.carry_distinctions(&[(drop.as_str(), keep)].into(), now);
        let merged = saved(edit.roster(), keep)?;
        events.push(Event::ContactMerged(ContactChange { contact: merged.view(), dropped: Some(drop.to_string()) }));
        Ok(merged)
    })
}

fn two_people(roster: &Roster, one: &ContactId, other: &ContactId) -> Result<[Arc<Contact>; 2]> {
    if one == other {
        return Err(Error::usage(phrase!("merge.same_contact")));
    }
    Ok([saved(roster, one)?, saved(roster, other)?])
}
