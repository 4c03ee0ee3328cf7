//! The operations on approvals.

use schemars::JsonSchema;
use serde::Deserialize;

use super::ApprovalView;
use crate::error::Result;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;

pub fn all() -> Vec<Entry> {
    vec![entry::<ApprovalsList>(), entry::<ApprovalsGet>(), entry::<ApprovalsApprove>(), entry::<ApprovalsDismiss>()]
}

/// Lists what waits for the user's approval. An agent gets its own requests.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ApprovalsList {
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for ApprovalsList {
    const NAME: &str = "approvals.list";
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<ApprovalView>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Page::read(self.offset, self.limit, |range| super::waiting_page(cx, range), Ok)
    }
}

/// Says what has become of a request, with its result once it was approved.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ApprovalsGet {
    pub id: String,
}

impl Operation for ApprovalsGet {
    const NAME: &str = "approvals.get";
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = ApprovalView;

    fn run(self, cx: &Context) -> Result<ApprovalView> {
        super::find(cx, &self.id)
    }
}

/// Does what an agent has asked for, unless it is no longer as its summary says.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ApprovalsApprove {
    pub id: String,
}

impl Operation for ApprovalsApprove {
    const NAME: &str = "approvals.approve";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = ApprovalView;

    fn run(self, cx: &Context) -> Result<ApprovalView> {
        super::approve(cx, &self.id)
    }
}

/// Turns an agent's request down.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ApprovalsDismiss {
    pub id: String,
}

impl Operation for ApprovalsDismiss {
    const NAME: &str = "approvals.dismiss";
    const RIGHT: Right = Right::Admin;
    // It takes a lock of its own, for which it must not hold the database.
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = ApprovalView;

    fn run(self, cx: &Context) -> Result<ApprovalView> {
        super::dismiss(cx, &self.id)
    }
}
