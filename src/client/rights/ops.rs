//! The operations on agents' rights.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{RightsChange, RightsView};
use crate::api::Grant;
use crate::error::{Error, Result};
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;

pub fn all() -> Vec<Entry> {
    vec![entry::<RightsList>(), entry::<RightsSet>()]
}

/// Lists every agent by name, with what it may do.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RightsList {
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for RightsList {
    const NAME: &str = "rights.list";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<RightsView>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Page::of(&super::list(cx)?, self.offset, self.limit, |view| Ok(view.clone()))
    }
}

/// Changes what an agent may do, at once. What is absent stays as it is.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RightsSet {
    pub name: String,
    /// All that it is to do without asking.
    pub grants: Option<Vec<Grant>>,
    pub read_only: Option<bool>,
    /// People and groups, each as a WHO, and tags as `tag:NAME`.
    pub only: Option<Vec<String>>,
    /// Ends that narrowing.
    pub everyone: Option<bool>,
    /// Revoking also ends its tokens, and dismisses what it has asked for.
    pub revoked: Option<bool>,
}

impl Operation for RightsSet {
    const NAME: &str = "rights.set";
    const RIGHT: Right = Right::Admin;
    // Dismissing takes a lock of its own, for which it must not hold the database.
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = RightsView;

    fn run(self, cx: &Context) -> Result<RightsView> {
        cx.require(crate::profile::Permission::Manage(Self::NAME))?;
        let only = match (self.only, self.everyone == Some(true)) {
            (Some(_), true) => return Err(Error::in_field("everyone", phrase!("rights.only_or_everyone"))),
            (None, true) => Some(None),
            (only, false) => only.map(Some),
        };
        let change = RightsChange { grants: self.grants, read_only: self.read_only, only, is_revoked: self.revoked };
        super::change(cx, &self.name, change)
    }
}
