//! Names that keep coming up.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::paging::Page;
use crate::api::{ContactView, Scope};
use crate::contacts;
use crate::error::Result;
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::gateway::methods::typed;

pub(super) fn all() -> Vec<Entry> {
    vec![entry::<PendingList>(), entry::<PendingApprove>(), entry::<PendingReject>()]
}

/// A name that has come up often, and is nobody's in the roster.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PendingName {
    name: String,
    mention_count: u64,
    /// Where it came up.
    contexts: Vec<String>,
}

/// Lists the pending names, the most mentioned first. Messages that have not been counted yet are counted now.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PendingList {
    /// How many to pass over: a page's `nextOffset`.
    offset: Option<u32>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for PendingList {
    const NAME: &str = "pending.list";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Page<PendingName>;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        contacts::catch_up_on_names(call.cx)?;
        Page::of(&contacts::pending_names(call.cx)?, self.offset, self.limit, |name| typed(name.json()))
    }
}

/// Makes a pending name a contact, as yet without an address.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PendingApprove {
    name: String,
}

impl Method for PendingApprove {
    const NAME: &str = "pending.approve";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = ContactView;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        Ok(contacts::approve_name(call.cx, &self.name)?.view())
    }
}

#[derive(Serialize, JsonSchema)]
pub struct RejectedName {
    name: String,
}

/// Ignores a pending name for good.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PendingReject {
    name: String,
}

impl Method for PendingReject {
    const NAME: &str = "pending.reject";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = RejectedName;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        Ok(RejectedName { name: contacts::reject_name(call.cx, &self.name)? })
    }
}
