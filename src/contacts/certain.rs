//! Merging, in one change, all the duplicates about which there is no doubt.

use std::collections::HashSet;
use std::sync::Arc;

use super::duplicates::duplicates;
use super::editing::saved;
use crate::api::ContactChange;
use crate::api::event::Event;
use crate::error::Result;
use crate::profile::Context;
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
        self.members().all(|shown| {
            let current = roster.get(&shown.id);
            current.is_some_and(|it| **it == Contact { last_contact_at: it.last_contact_at, ..Contact::clone(shown) })
        })
    }
}

/// The plan for [`merge_all`]. It changes nothing.
pub fn certain_merges(cx: &Context) -> Vec<MergeGroup> {
    let mut taken = HashSet::new();
    let mut plan = Vec::new();
    for duplicate in duplicates(cx).iter().filter(|duplicate| duplicate.is_certain()) {
        let [keep, drop] = duplicate.pair.clone();
        if !taken.contains(&keep.id) && !taken.contains(&drop.id) {
            taken.extend(duplicate.key());
            plan.push(MergeGroup { keep, drop: vec![drop] });
        }
    }
    plan
}

/// One change to the roster, so one `undo` takes it all back.
pub fn merge_all(cx: &Context, plan: &[MergeGroup]) -> Result<MergeReport> {
    cx.change_roster(|edit, now, events| {
        let mut report = MergeReport::default();
        for group in plan {
            if !group.is_unchanged(edit.roster()) {
                report.skipped.push(group.clone());
                continue;
            }
            for dropped in &group.drop {
                edit.merge(&group.keep.id, &dropped.id, now);
                let contact = saved(edit.roster(), &group.keep.id)?.view();
                events.push(Event::ContactMerged(ContactChange { contact, dropped: Some(dropped.id.to_string()) }));
            }
            report.merged.push(group.clone());
        }
        Ok(report)
    })
}
