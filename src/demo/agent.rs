//! The user's agent in the demo: a grant, a change, a refusal, a request that was dismissed and one that waits.

use serde_json::{Value, json};

use crate::api::{Caller, Grant};
use crate::client;
use crate::client::approvals;
use crate::client::rights::{self, RightsChange};
use crate::error::{ErrorCode, Result};
use crate::oceanbus::OpenId;
use crate::profile::Context;

/// `friend` is a contact's address, and `shop` one that has never written.
pub fn open(user: &Context, friend: &OpenId, shop: &OpenId) -> Result<()> {
    let name = tr!("demo.agent");
    rights::change(user, &name, RightsChange { grants: Some(vec![Grant::Meetings]), ..RightsChange::default() })?;
    let agent = user.acting_as(Caller::named(&name));
    attempt(&agent, "contacts.update", &json!({ "who": friend.as_str(), "notes": tr!("demo.agent_note") }))?;
    attempt(&agent, "market.setPaymentCode", &json!({ "code": "demo" }))?;
    attempt(&agent, "contacts.remove", &json!({ "who": "Alice Chan" }))?;
    for request in approvals::own_waiting(user)? {
        approvals::dismiss(user, &request.id)?;
    }
    attempt(&agent, "messages.send", &json!({ "who": shop.as_str(), "text": tr!("demo.agent_question") }))
}

/// Being refused, or having to ask, is part of the scene.
fn attempt(agent: &Context, method: &str, params: &Value) -> Result<()> {
    let operations = client::operations();
    let Some((operation, params)) = operations.iter().find(|it| it.name == method).zip(params.as_object()) else {
        return Ok(());
    };
    match (operation.perform)(agent, params) {
        Err(error) if !matches!(error.code, ErrorCode::Forbidden | ErrorCode::NeedsApproval(_)) => Err(error),
        _ => Ok(()),
    }
}
