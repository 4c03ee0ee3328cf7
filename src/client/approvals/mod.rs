//! All that agents wait for the user to approve, and the user's answers.
//!
//! The market keeps its own requests, with its drafts and deals. They are listed and answered here like the others.

mod market;
pub mod ops;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::api::ApprovalState;
use crate::error::{Error, ErrorCode, Result};
use crate::messaging::HeldMessage;
use crate::ops::{Effect, PageRange, Right};
use crate::profile::database::approvals::{Approval, StoredRequest};
use crate::profile::{Context, IdempotencyKey};
use crate::{files, messaging, text};

#[derive(Clone, Serialize, JsonSchema)]
#[schemars(rename = "Approval")]
pub struct ApprovalView {
    pub id: String,
    pub agent: String,
    /// The grant that it lacks, or `loop` for a message that the loop guard holds.
    pub kind: String,
    /// `failed` was approved, but could not be done or was no longer as shown. `closed` is a step in a deal that waits
    /// no more: the deal shows what became of it.
    pub state: ApprovalState,
    /// Exactly what would happen, while it waits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// What the operation gave, once it was approved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl ApprovalView {
    /// Who asks, or what has come of it. Safe for a terminal.
    pub fn headline(&self) -> String {
        match self.state {
            ApprovalState::Waiting => tr!("approval.state.waiting", agent = text::inert_line(&self.agent)),
            state => state.label(),
        }
    }
}

impl From<Approval> for ApprovalView {
    fn from(Approval { id, agent, kind, state, request, result, error, .. }: Approval) -> Self {
        let summary = request.map(|request| text::inert(&request.summary()).into_owned());
        Self { id, agent, kind, state, summary, result, error }
    }
}

/// Those outside the market, which has dialogs of its own. Oldest first.
pub fn own_waiting(cx: &Context) -> Result<Vec<ApprovalView>> {
    expire_overdue(cx)?;
    Ok(cx.read(|db| db.waiting_approvals())?.into_iter().map(Into::into).collect())
}

fn expire_overdue(cx: &Context) -> Result<()> {
    for approval in cx.read(|db| db.overdue_approvals())? {
        close(cx, approval, ApprovalState::Expired, None)?;
    }
    Ok(())
}

/// An agent gets only its own.
pub fn waiting(cx: &Context) -> Result<Vec<ApprovalView>> {
    Ok(waiting_page(cx, PageRange::ALL)?.0)
}

/// Some of those, and how many there are. The market's come last.
fn waiting_page(cx: &Context, range: PageRange) -> Result<(Vec<ApprovalView>, usize)> {
    expire_overdue(cx)?;
    let agent = (!cx.caller.stands_for_the_user()).then(|| cx.caller.holder().unwrap_or_default());
    let agent = agent.as_deref();
    let some = cx.read(|db| db.some_waiting_approvals(agent, range.limit_and_offset()))?;
    let count = cx.read(|db| db.count_waiting_approvals(agent))?;
    let mut in_the_market = market::waiting(cx)?;
    in_the_market.retain(|approval| is_for_caller(cx, approval));
    let total = count + in_the_market.len();
    let rest = PageRange { skip: range.skip.saturating_sub(count), most: range.most - some.len() };
    Ok((some.into_iter().map(Into::into).chain(rest.of(in_the_market)).collect(), total))
}

pub fn find(cx: &Context, id: &str) -> Result<ApprovalView> {
    let id = id.trim();
    expire_overdue(cx)?;
    let mut found = cx.read(|db| db.approval(id))?.map(ApprovalView::from);
    if found.is_none() {
        found = market::waiting(cx)?.into_iter().find(|approval| approval.id == id && is_for_caller(cx, approval));
    }
    if found.is_none() {
        found = market::answered(cx, id)?;
    }
    let found = found.filter(|approval| is_for_caller(cx, approval));
    found.ok_or_else(|| Error::failed(phrase!("approval.unknown", id = text::quoted(id))))
}

fn is_for_caller(cx: &Context, approval: &ApprovalView) -> bool {
    cx.caller.stands_for_the_user() || cx.caller.holder().is_some_and(|it| it.eq_ignore_ascii_case(&approval.agent))
}

/// Does what was asked for, as the agent that asked. It may use the network.
pub fn approve(cx: &Context, id: &str) -> Result<ApprovalView> {
    answer(cx, id, "approvals.approve", market::approve, |approval| {
        let Some(request) = approval.request.clone() else { return Ok(()) };
        match carry_out(cx, &approval, &request) {
            // The request still stands, and may be approved again.
            Err(error) if matches!(error.code, ErrorCode::Unavailable | ErrorCode::Storage(_)) => Err(error),
            Err(error) => {
                close(cx, approval, ApprovalState::Failed, Some(error.to_string()))?;
                Err(Error::failed(phrase!("approval.not_done")).and(error.to_string()))
            }
            Ok(()) => Ok(()),
        }
    })
}

pub fn dismiss(cx: &Context, id: &str) -> Result<ApprovalView> {
    answer(cx, id, "approvals.dismiss", market::dismiss, |approval| close(cx, approval, ApprovalState::Dismissed, None))
}

/// Dismisses those of [`own_waiting`] that have these ids, and returns how many still waited.
pub fn dismiss_own(cx: &Context, ids: &[String]) -> Result<usize> {
    Right::Admin.require(cx, "approvals.dismiss")?;
    let _only_one = cx.lock("approvals")?;
    let mut waiting = cx.read(|db| db.waiting_approvals())?;
    waiting.retain(|approval| ids.contains(&approval.id));
    let count = waiting.len();
    for approval in waiting {
        close(cx, approval, ApprovalState::Dismissed, None)?;
    }
    Ok(count)
}

fn answer(
    cx: &Context,
    id: &str,
    action: &str,
    in_the_market: fn(&Context, &str) -> Result<ApprovalState>,
    elsewhere: impl FnOnce(Approval) -> Result<()>,
) -> Result<ApprovalView> {
    Right::Admin.require(cx, action)?;
    // Two answers at once could both find it waiting.
    let _only_one = cx.lock("approvals")?;
    let shown = find(cx, id)?;
    if shown.state != ApprovalState::Waiting {
        return Err(Error::failed(phrase!("approval.was_answered", id = shown.id, state = shown.state.label())));
    }
    match cx.read(|db| db.approval(&shown.id))? {
        Some(approval) => elsewhere(approval)?,
        None => return Ok(ApprovalView { state: in_the_market(cx, &shown.id)?, summary: None, ..shown }),
    }
    find(cx, &shown.id)
}

/// Where it can, the answer commits together with what it does.
fn carry_out(cx: &Context, approval: &Approval, request: &StoredRequest) -> Result<()> {
    let operations = super::operations();
    let operation = operations.iter().find(|operation| operation.name == request.method);
    let work = |cx: &Context| {
        let agent = cx.acting_as(request.approved_caller());
        let result = match (operation, &request.params) {
            (Some(operation), Value::Object(params)) => (operation.perform)(&agent, params)?,
            _ => {
                let message = files::release(&agent, serde_json::from_value(request.params.clone())?)?;
                serde_json::json!({ "messageId": message.id.0 })
            }
        };
        let approved = Approval { state: ApprovalState::Approved, result: Some(result), ..approval.clone() };
        cx.write(|db| db.settle_approval(&approved))?;
        Ok(Value::Null)
    };
    let key = IdempotencyKey::new("approvals", &approval.id, &Value::Null);
    if operation.is_some_and(|operation| operation.effect == Effect::ChangesOverTheNetwork) {
        work(cx)?;
    } else {
        cx.once(&key, work)?;
    }
    Ok(())
}

/// Ends a request without doing it.
fn close(cx: &Context, approval: Approval, state: ApprovalState, error: Option<String>) -> Result<()> {
    let held = approval.request.as_ref().filter(|request| request.method == HeldMessage::METHOD);
    let held = held.map(|request| serde_json::from_value::<messaging::HeldMessage>(request.params.clone()));
    cx.write(|db| db.settle_approval(&Approval { state, error, ..approval }))?;
    match held.transpose()?.and_then(|held| held.header.file) {
        Some(attachment) => files::remove_unless_used(cx, &attachment.id()),
        None => Ok(()),
    }
}
