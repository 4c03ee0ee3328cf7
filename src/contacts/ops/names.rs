//! Names that keep coming up.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::ContactView;
use crate::api::Grant;
use crate::contacts;
use crate::contacts::PendingName;
use crate::contacts::asking;
use crate::error::Result;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;
use crate::profile::Person;

pub fn all() -> Vec<Entry> {
    vec![entry::<PendingList>(), entry::<PendingApprove>(), entry::<PendingAlias>(), entry::<PendingReject>()]
}

/// Lists the pending names, the most mentioned first. Messages that have not been counted yet are counted now.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PendingList {
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for PendingList {
    const NAME: &str = "pending.list";
    const RIGHT: Right = Right::ReadAll;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<PendingName>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        contacts::catch_up_on_names(cx)?;
        Page::of(&contacts::pending_names(cx)?, self.offset, self.limit, |name| Ok(name.clone()))
    }
}

/// Makes a pending name a contact, as yet without an address.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PendingApprove {
    pub name: String,
}

impl Operation for PendingApprove {
    const NAME: &str = "pending.approve";
    const RIGHT: Right = Right::WriteAll;
    const EFFECT: Effect = Effect::Changes;
    type Output = ContactView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Ok(contacts::approve_name(cx, &self.name)?.view())
    }
}

/// Makes a pending name an alias of a contact. Mail to that name then goes to them.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PendingAlias {
    pub name: String,
    /// A name, alias, `id:ID` or OpenID.
    pub who: String,
}

impl Operation for PendingAlias {
    const NAME: &str = "pending.alias";
    const RIGHT: Right = Right::Ask(Grant::Contacts);
    const EFFECT: Effect = Effect::Changes;
    type Output = ContactView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let contact = cx.contact_called(&self.who)?;
        cx.require_everyone(Self::NAME)?;
        let params = serde_json::json!({ "name": self.name });
        asking::about(cx, &Person::of(&contact), Self::NAME, key!("approval.alias"), params, &self.name)?;
        Ok(contacts::alias_name(cx, &self.name, &contact.id)?.view())
    }
}

#[derive(Serialize, JsonSchema)]
pub struct RejectedName {
    pub name: String,
}

/// Ignores a pending name for good.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PendingReject {
    pub name: String,
}

impl Operation for PendingReject {
    const NAME: &str = "pending.reject";
    const RIGHT: Right = Right::WriteAll;
    const EFFECT: Effect = Effect::Changes;
    type Output = RejectedName;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Ok(RejectedName { name: contacts::reject_name(cx, &self.name)? })
    }
}
