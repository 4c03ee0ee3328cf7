//! Which pairs leave no doubt.

use std::collections::{BTreeMap, HashSet};

use super::Likeness;
use super::clues::Clue;
use super::finder::Finder;
use super::name::Name;
use crate::formats::phone::LineKind;
use crate::profile::roster::Contact;

/// A group with more versions of a person than this is for the user to look at.
const MAX_VERSIONS: usize = 20;

/// Marks the pairs that are certain by themselves, unless a chain of such pairs joins two who may be different people.
pub fn mark(finder: &Finder, pairs: &mut [([usize; 2], Likeness)]) {
    for (pair, likeness) in pairs.iter_mut() {
        likeness.is_certain = is_certain(pair.map(|position| finder.contact(position).as_ref()), &likeness.clues);
    }
    let groups = connected(pairs.iter().filter(|(_, likeness)| likeness.is_certain).map(|(pair, _)| *pair));
    let doubtful: HashSet<usize> = groups.into_iter().filter(|group| !is_one_person(finder, group)).flatten().collect();
    for (pair, likeness) in pairs {
        likeness.is_certain &= !doubtful.contains(&pair[0]);
    }
}

/// Anyone can claim a name, a phone or an email, so neither may gain an address: messages would go to it.
fn is_certain([one, other]: [&Contact; 2], clues: &[Clue]) -> bool {
    let has_all = |one: &Contact, other: &Contact| other.open_ids.iter().all(|it| one.open_ids.contains(it));
    // A father and a son may share their name and their home's line.
    let is_personal = |clue: &Clue| clue.is_shared_detail() && !matches!(clue, Clue::SamePhone(_, LineKind::Landline));
    let notes_agree = one.notes.contains(&other.notes) || other.notes.contains(&one.notes);
    clues.iter().any(is_personal)
        && notes_agree
        && clues.iter().all(|clue| clue.weight() >= 0)
        && has_all(one, other)
        && has_all(other, one)
        && (one.name == other.name || Name::read(&one.name).is_written_as(&Name::read(&other.name)))
}

fn is_one_person(finder: &Finder, group: &[usize]) -> bool {
    let ids: HashSet<&str> = group.iter().map(|position| finder.contact(*position).id.as_str()).collect();
    let mut versions: Vec<usize> = Vec::new();
    for position in group {
        let contact = finder.contact(*position);
        if contact.distinct_from.iter().any(|id| ids.contains(id.as_str())) {
            return false;
        }
        // Each version adds to the contact that is kept, so these bound its size too.
        let is_copy = |known: &Contact| {
            (&known.phones, &known.emails, &known.tags, &known.aliases, &known.notes)
                == (&contact.phones, &contact.emails, &contact.tags, &contact.aliases, &contact.notes)
        };
        if versions.iter().any(|known| is_copy(finder.contact(*known))) {
            continue;
        }
        let is_separated = |known: &usize| finder.clues([*known, *position]).iter().any(|clue| clue.weight() < 0);
        if versions.len() == MAX_VERSIONS || versions.iter().any(is_separated) {
            return false;
        }
        versions.push(*position);
    }
    true
}

/// The groups that these pairs link, each in rising order.
pub fn connected(pairs: impl IntoIterator<Item = [usize; 2]>) -> Vec<Vec<usize>> {
    let mut links: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for [one, other] in pairs {
        links.entry(one).or_default().push(other);
        links.entry(other).or_default().push(one);
    }
    let mut groups = Vec::new();
    while let Some((first, mut waiting)) = links.pop_first() {
        let mut group = vec![first];
        while let Some(next) = waiting.pop() {
            if let Some(more) = links.remove(&next) {
                group.push(next);
                waiting.extend(more);
            }
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups
}
