//! Contacts that may be the same person.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::paging::Page;
use crate::api::{ContactView, Scope};
use crate::contacts;
use crate::error::Result;
use crate::gateway::method::{Call, Entry, Method, entry};

pub(super) fn all() -> Vec<Entry> {
    vec![entry::<DuplicatesList>(), entry::<DuplicatesMerge>(), entry::<DuplicatesDismiss>()]
}

/// Two contacts that may be one person.
#[derive(Serialize, JsonSchema)]
pub struct Duplicate {
    a: ContactView,
    b: ContactView,
    /// Such as `same_openid`, `same_phone`, `same_email` or `name_similarity`.
    reason: String,
    /// From 0 to 1.
    confidence: f64,
}

/// Lists the pairs that may be one person, the likeliest first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DuplicatesList {
    /// How many to pass over: a page's `nextOffset`.
    offset: Option<u32>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for DuplicatesList {
    const NAME: &str = "duplicates.list";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Page<Duplicate>;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        Page::of(&contacts::duplicates(call.cx), self.offset, self.limit, |found| {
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
    keep: String,
    /// The WHO that is folded in.
    drop: String,
}

impl Method for DuplicatesMerge {
    const NAME: &str = "duplicates.merge";
    const SCOPE: Scope = Scope::Admin;
    const CHANGES: bool = true;
    type Payload = ContactView;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let keep = call.cx.contact_called(&self.keep)?;
        let drop = call.cx.contact_called(&self.drop)?;
        Ok(contacts::merge(call.cx, &keep.id, &drop.id)?.view())
    }
}

#[derive(Serialize, JsonSchema)]
pub struct ContactPair {
    a: ContactView,
    b: ContactView,
}

/// Remembers that two contacts are different people.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DuplicatesDismiss {
    /// A WHO.
    a: String,
    /// Another WHO.
    b: String,
}

impl Method for DuplicatesDismiss {
    const NAME: &str = "duplicates.dismiss";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = ContactPair;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let a = call.cx.contact_called(&self.a)?;
        let b = call.cx.contact_called(&self.b)?;
        contacts::tell_apart(call.cx, &a.id, &b.id)?;
        Ok(ContactPair { a: a.view(), b: b.view() })
    }
}
