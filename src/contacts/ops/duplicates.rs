//! Contacts that may be the same person.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::ContactView;
use crate::contacts;
use crate::error::Result;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;

pub fn all() -> Vec<Entry> {
    vec![entry::<DuplicatesList>(), entry::<DuplicatesMerge>(), entry::<DuplicatesDismiss>()]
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
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<Duplicate>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Page::of(&contacts::duplicates(cx), self.offset, self.limit, |found| {
            let [a, b] = &found.pair;
            let likeness = &found.likeness;
            Ok(Duplicate { a: a.view(), b: b.view(), reason: likeness.reason.clone(), confidence: likeness.confidence })
        })
    }
}

/// Makes one contact of two, which `contacts.undo` takes back. The one that is kept gains the other's names and
/// addresses, so this needs the admin scope.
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
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = ContactView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let keep = cx.contact_called(&self.keep)?;
        let drop = cx.contact_called(&self.drop)?;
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
