//! The market's requests, as approvals.

use super::ApprovalView;
use crate::api::{ApprovalState, Grant};
use crate::error::{Error, ErrorCode, Result};
use crate::market;
use crate::market::rules::DealRecord;
use crate::profile::Context;

pub fn waiting(cx: &Context) -> Result<Vec<ApprovalView>> {
    let mut waiting = Vec::new();
    for request in market::requests(cx)? {
        let summary = format!("{}\n{}", request.headline(), request.summary);
        waiting.push(view(request.id.to_string(), request.agent, ApprovalState::Waiting, Some(summary)));
    }
    for deal in market::deals_needing_user(cx)? {
        if let Some((id, request)) = deal.approval_id().zip(deal.request.as_ref()) {
            let summary = market::what_it_confirms(cx, &deal, &request.step);
            waiting.push(view(id, request.agent.clone(), ApprovalState::Waiting, Some(summary)));
        }
    }
    Ok(waiting)
}

/// What is left to say of one that no longer waits.
pub fn answered(cx: &Context, id: &str) -> Result<Option<ApprovalView>> {
    if id.starts_with(DealRecord::APPROVAL_PREFIX) {
        return Ok(Some(view(id.to_owned(), cx.caller.holder().unwrap_or_default(), ApprovalState::Closed, None)));
    }
    let answer = cx.read(|db| db.audited_answer(id))?;
    Ok(answer.map(|(agent, state)| view(id.to_owned(), agent, state, None)))
}

pub fn approve(cx: &Context, id: &str) -> Result<ApprovalState> {
    if let Ok(number) = id.parse() {
        let held_up = market::approve_request(cx, number)?;
        return held_up.map_or(Ok(ApprovalState::Approved), |reason| Err(Error::new(ErrorCode::Queued, reason)));
    }
    let deal = deal_of(cx, id)?;
    if let Some(request) = deal.request.clone() {
        market::take_step(cx, deal.key, request.step, deal.version)?;
    }
    Ok(ApprovalState::Approved)
}

pub fn dismiss(cx: &Context, id: &str) -> Result<ApprovalState> {
    match id.parse() {
        Ok(number) => market::dismiss_request(cx, number)?,
        Err(_) => market::dismiss_step_request(cx, deal_of(cx, id)?.key)?,
    }
    Ok(ApprovalState::Dismissed)
}

fn deal_of(cx: &Context, id: &str) -> Result<DealRecord> {
    let found = market::deals_needing_user(cx)?.into_iter().find(|deal| deal.approval_id().as_deref() == Some(id));
    found.ok_or_else(|| Error::failed(phrase!("approval.changed")))
}

fn view(id: String, agent: String, state: ApprovalState, summary: Option<String>) -> ApprovalView {
    ApprovalView { id, agent, kind: Grant::Market.name().to_owned(), state, summary, result: None, error: None }
}
