//! Merging, in one change, all the duplicates about which there is no doubt.

use std::collections::HashMap;
use std::sync::Arc;

use super::duplicates::duplicates;
use super::editing::saved;
use crate::api::ContactChange;
use crate::api::event::Event;
use crate::error::Result;
use crate::profile::Context;
use crate::profile::roster::likeness::connected;
use crate::profile::roster::{Contact, Roster};

/// Two or more contacts that are certainly one person.
#[derive(Debug, Clone)]
pub struct MergeGroup {
    pub keep: Arc<Contact>,
    pub drop: Vec<Arc<Contact>>,
}

/// What became of a plan.
#[derive(Debug, Clone, Default)]
pub struct MergeReport {
    pub merged: Vec<MergeGroup>,
    /// Those in which someone has changed since the plan was made.
    pub skipped: Vec<MergeGroup>,
}

impl MergeGroup {
    /// The one who is kept comes first.
    pub fn members(&self) -> impl Iterator<Item = &Arc<Contact>> {
        std::iter::once(&self.keep).chain(&self.drop)
    }

    /// The contact that the merge would leave.
    pub fn result(&self) -> Contact {
        self.drop.iter().fold(Contact::clone(&self.keep), |merged, other| merged.merged_with(other))
    }

    /// A message that has passed since is no change.
    fn is_unchanged(&self, roster: &Roster) -> bool {
        let untouched = |contact: &Contact| Contact { last_contact_at: None, was_in_touch: false, ..contact.clone() };
        self.members().all(|shown| roster.get(&shown.id).is_some_and(|it| untouched(it) == untouched(shown)))
    }
}

/// The plan for [`merge_all`], in the roster's order. The oldest of each group is kept.
pub fn certain_merges(cx: &Context) -> Vec<MergeGroup> {
    let duplicates = duplicates(cx);
    // Read after the list, so that it has everyone in it. The plan holds the contacts as they were judged.
    let roster = cx.roster();
    let mut contacts = HashMap::new();
    let mut pairs = Vec::new();
    for duplicate in duplicates.iter().filter(|duplicate| duplicate.is_certain()) {
        if let [Some(one), Some(other)] = duplicate.pair.each_ref().map(|contact| roster.position(&contact.id)) {
            contacts.extend([one, other].into_iter().zip(duplicate.pair.clone()));
            pairs.push([one, other]);
        }
    }
    let group = |positions: Vec<usize>| {
        let mut members = positions.iter().filter_map(|position| contacts.remove(position));
        Some(MergeGroup { keep: members.next()?, drop: members.collect() })
    };
    connected(pairs).into_iter().filter_map(group).collect()
}

/// One change to the roster, so one `undo` takes it all back.
pub fn merge_all(cx: &Context, plan: &[MergeGroup]) -> Result<MergeReport> {
    cx.change_roster(|edit, now, events| {
        let mut report = MergeReport::default();
        let mut successors = HashMap::new();
        for group in plan {
            if !group.is_unchanged(edit.roster()) {
                report.skipped.push(group.clone());
                continue;
            }
            for dropped in &group.drop {
                edit.merge(&group.keep.id, &dropped.id, now);
                successors.insert(dropped.id.as_str(), &group.keep.id);
                let contact = saved(edit.roster(), &group.keep.id)?.view();
                events.push(Event::ContactMerged(ContactChange { contact, dropped: Some(dropped.id.to_string()) }));
            }
            report.merged.push(group.clone());
        }
        edit.carry_distinctions(&successors, now);
        Ok(report)
    })
}
