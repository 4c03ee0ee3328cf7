//! Contacts that may be the same person.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::ContactView;
use crate::api::Grant;
use crate::contacts::asking;
use crate::contacts::{self, MergeGroup};
use crate::error::Result;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::ApprovalRequest;
use crate::profile::Context;
use crate::profile::duplicates::Evidence;

pub fn all() -> Vec<Entry> {
    vec![
        entry::<DuplicatesList>(),
        entry::<DuplicatesMerge>(),
        entry::<DuplicatesDismiss>(),
        entry::<DuplicatesListCertain>(),
        entry::<DuplicatesMergeCertain>(),
    ]
}

/// Two contacts that may be one person.
#[derive(Serialize, JsonSchema)]
pub struct Duplicate {
    pub a: ContactView,
    pub b: ContactView,
    /// Such as `same_openid`, `same_phone`, `same_email` or `name_similarity`.
    pub reason: String,
    /// From 0 to 1.
    pub confidence: f64,
    /// What speaks for a merge, and then what speaks against it.
    pub evidence: Vec<Evidence>,
    /// Whether `duplicates.mergeCertain` would merge them.
    pub certain: bool,
}

/// Lists the pairs that may be one person, the likeliest first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DuplicatesList {
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for DuplicatesList {
    const NAME: &str = "duplicates.list";
    const RIGHT: Right = Right::ReadAll;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<Duplicate>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Page::of(&contacts::duplicates(cx), self.offset, self.limit, |found| {
            let [a, b] = &found.pair;
            let reason = found.reason();
            Ok(Duplicate {
                a: a.view(),
                b: b.view(),
                reason: reason.name,
                confidence: reason.confidence,
                evidence: found.evidence(),
                certain: found.is_certain(),
            })
        })
    }
}

/// Makes one contact of two, which `contacts.undo` takes back. The one that is kept gains the other's names and
/// addresses.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DuplicatesMerge {
    /// The WHO that stays.
    pub keep: String,
    /// The WHO that is folded in.
    pub drop: String,
}

impl Operation for DuplicatesMerge {
    const NAME: &str = "duplicates.merge";
    const RIGHT: Right = Right::Ask(Grant::Contacts);
    const EFFECT: Effect = Effect::Changes;
    type Output = ContactView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let keep = cx.contact_called(&self.keep)?;
        let drop = cx.contact_called(&self.drop)?;
        asking::to_merge(cx, &keep, &drop)?;
        Ok(contacts::merge(cx, &keep.id, &drop.id)?.view())
    }
}

#[derive(Serialize, JsonSchema)]
pub struct ContactPair {
    pub a: ContactView,
    pub b: ContactView,
}

/// Remembers that two contacts are different people.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DuplicatesDismiss {
    /// A WHO.
    pub a: String,
    /// Another WHO.
    pub b: String,
}

impl Operation for DuplicatesDismiss {
    const NAME: &str = "duplicates.dismiss";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = ContactPair;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let a = cx.contact_called(&self.a)?;
        let b = cx.contact_called(&self.b)?;
        contacts::tell_apart(cx, &a.id, &b.id)?;
        Ok(ContactPair { a: a.view(), b: b.view() })
    }
}

/// Contacts that are certainly one person, by their ids.
#[derive(PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CertainGroup {
    pub keep: String,
    pub drop: Vec<String>,
}

impl CertainGroup {
    fn of(group: &MergeGroup) -> Self {
        Self { keep: group.keep.id.to_string(), drop: group.drop.iter().map(|it| it.id.to_string()).collect() }
    }
}

#[derive(Serialize, JsonSchema)]
pub struct CertainMerge {
    pub group: CertainGroup,
    /// The contact that the merge leaves.
    pub result: ContactView,
}

impl CertainMerge {
    pub fn of(group: &MergeGroup) -> Self {
        Self { group: CertainGroup::of(group), result: group.result().view() }
    }
}

/// Previews `duplicates.mergeCertain`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DuplicatesListCertain {
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for DuplicatesListCertain {
    const NAME: &str = "duplicates.listCertain";
    const RIGHT: Right = Right::ReadAll;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<CertainMerge>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Page::of(&contacts::certain_merges(cx), self.offset, self.limit, |group| Ok(CertainMerge::of(group)))
    }
}

#[derive(Serialize, JsonSchema)]
pub struct MergedGroups {
    /// How many groups became one contact each.
    pub merged: usize,
    /// The groups that were left alone, because they are no longer certain or have other members now.
    pub skipped: Vec<CertainGroup>,
}

/// Merges the certain duplicates in one change, which one `contacts.undo` takes back.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DuplicatesMergeCertain {
    /// Those that the user has agreed to, as `duplicates.listCertain` gave them. All, unless given.
    pub groups: Option<Vec<CertainGroup>>,
}

impl Operation for DuplicatesMergeCertain {
    const NAME: &str = "duplicates.mergeCertain";
    const RIGHT: Right = Right::Ask(Grant::Contacts);
    const EFFECT: Effect = Effect::Changes;
    type Output = MergedGroups;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        cx.require_everyone(Self::NAME)?;
        let mut plan = contacts::certain_merges(cx);
        let mut skipped = Vec::new();
        if let Some(agreed) = self.groups {
            let mut certain: HashMap<_, _> = plan.drain(..).map(|group| (group.keep.id.to_string(), group)).collect();
            for wanted in agreed {
                match certain.remove(&wanted.keep).filter(|group| CertainGroup::of(group) == wanted) {
                    Some(group) => plan.push(group),
                    None => skipped.push(wanted),
                }
            }
        }
        ask_to_merge_all(cx, &plan)?;
        let report = contacts::merge_all(cx, &plan)?;
        skipped.extend(report.skipped.iter().map(CertainGroup::of));
        Ok(MergedGroups { merged: report.merged.len(), skipped })
    }
}

pub fn ask_to_merge_all(cx: &Context, plan: &[MergeGroup]) -> Result<()> {
    if plan.is_empty() && cx.caller.approved.is_none() {
        return Ok(());
    }
    cx.ask(Grant::Contacts, || {
        let params = serde_json::json!({ "groups": plan.iter().map(CertainGroup::of).collect::<Vec<_>>() });
        let line = |group: &MergeGroup| {
            let labels: Vec<_> = group.members().map(|contact| asking::label(contact)).collect();
            format!("  {}", labels.join(" + ")).into()
        };
        let headline = phrase!("approval.merge_all", count = plan.len());
        Ok(ApprovalRequest::new(DuplicatesMergeCertain::NAME, params, headline).and(plan.iter().map(line)))
    })
}
