//! Each agent as the user sees it, whichever way it comes in, and the user's changes to its rights.

pub mod ops;
mod wording;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
pub use wording::{ActivityLine, activity_lines};

use super::approvals;
use crate::api::{AgentRights, Caller, Grant, Scope};
use crate::error::{Error, Result};
use crate::ops::Right;
use crate::profile::Context;
use crate::profile::database::{Audit, Outcome};
use crate::time::{Time, iso};
use crate::{agents, text, workflows};

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(rename = "AgentRights")]
pub struct RightsView {
    /// A token's, an MCP client's or a command's name, or `workflow:ID`.
    pub name: String,
    /// What it does without asking.
    pub grants: Vec<Grant>,
    pub read_only: bool,
    /// The people, groups and tags that it is narrowed to. Absent when it sees everyone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only: Option<Vec<String>>,
    /// The same by their names.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_names: Option<Vec<String>>,
    pub revoked: bool,
    /// The agent that added this workflow, whose narrowing and revocation hold for it too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub added_by: Option<String>,
    /// What `mcp` was last started with under this name. It holds beside the above.
    pub started_read_only: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started_only: Option<Vec<String>>,
    /// How many of the gateway's tokens act under this name.
    pub tokens: usize,
    /// One of them has the admin scope, and so speaks for the user whatever is set here.
    pub admin: bool,
    pub registered: bool,
    /// What its permissions allow, if it was registered with any.
    pub reads_messages: bool,
    pub sends_messages: bool,
    /// How many of its requests wait for the user.
    pub waiting: usize,
    /// When it last changed something, asked or was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_active: Option<String>,
}

/// What is absent stays as it is.
#[derive(Debug, Clone, Default)]
pub struct RightsChange {
    pub grants: Option<Vec<Grant>>,
    pub read_only: Option<bool>,
    /// As the user has typed them. `Some(None)` is everyone.
    pub only: Option<Option<Vec<String>>>,
    pub is_revoked: Option<bool>,
}

/// Every agent that has a token, is registered, is a workflow, or has acted. By name.
pub fn list(cx: &Context) -> Result<Vec<RightsView>> {
    Right::Admin.require(cx, "rights.list")?;
    let mut all = BTreeMap::new();
    for (name, rights) in cx.read(|db| db.all_agent_rights())? {
        let AgentRights { grants, narrowing, is_revoked, author, started_with } = rights;
        let view = entry(&mut all, &name);
        view.added_by = author;
        view.started_read_only = started_with.read_only;
        view.started_only = started_with.only.map(|only| agents::names_in(cx, &only));
        view.only_names = narrowing.only.as_ref().map(|only| agents::names_in(cx, only));
        (view.grants, view.read_only, view.only, view.revoked) =
            (grants, narrowing.read_only, narrowing.only, is_revoked);
    }
    let ownerless = workflows::list(cx)?.into_iter().filter(|saved| saved.owner.is_none());
    let flows: Vec<_> = ownerless.map(|saved| format!("{}{}", Caller::WORKFLOW, saved.workflow.id)).collect();
    // A workflow that is gone keeps its row only while there is something in it for its successor.
    all.retain(|_, view| !view.name.starts_with(Caller::WORKFLOW) || flows.contains(&view.name) || view.is_changed());
    for name in &flows {
        entry(&mut all, name);
    }
    for agent in agents::list(cx)? {
        entry(&mut all, &agent.name).registered = true;
    }
    for token in agents::tokens(cx)? {
        let view = entry(&mut all, token.agent.as_ref().unwrap_or(&token.name));
        view.tokens += 1;
        view.admin |= token.allows(Scope::Admin) && token.agent.is_none();
    }
    for approval in approvals::waiting(cx)? {
        entry(&mut all, &approval.agent).waiting += 1;
    }
    for view in all.values_mut() {
        let standing = cx.acting_as(Caller::named(&view.name)).standing()?;
        view.reads_messages = standing.may_read_messages();
        view.sends_messages = standing.may_send_messages();
        view.last_active = activity(cx, &view.name, 1)?.pop().map(|(at, _)| iso(at));
    }
    Ok(all.into_values().collect())
}

fn entry<'a>(all: &'a mut BTreeMap<String, RightsView>, name: &str) -> &'a mut RightsView {
    all.entry(name.to_ascii_lowercase()).or_insert_with(|| RightsView { name: name.to_owned(), ..Default::default() })
}

impl RightsView {
    /// What holds it beside what the user has set here.
    pub fn limits_from_elsewhere(&self) -> Vec<String> {
        let comma = tr!("group.comma");
        let only = self.started_only.iter().map(|names| tr!("rights.brief.started_only", names = names.join(&comma)));
        only.chain(self.added_by.iter().map(|agent| tr!("rights.brief.added_by", agent = agent))).collect()
    }

    /// What it may do, on one line that is safe for a terminal.
    pub fn in_brief(&self) -> String {
        if self.revoked && !self.admin {
            return tr!("rights.brief.revoked");
        }
        let comma = tr!("group.comma");
        let mut parts = Vec::new();
        parts.extend(self.admin.then(|| tr!("rights.brief.admin")));
        parts.extend(self.read_only.then(|| tr!("rights.brief.read_only")));
        parts.extend((self.started_read_only && !self.read_only).then(|| tr!("rights.brief.started_read_only")));
        parts.extend((!self.reads_messages).then(|| tr!("rights.brief.no_reading")));
        parts.extend((!self.sends_messages).then(|| tr!("rights.brief.no_sending")));
        if parts.is_empty() {
            parts.push(tr!("rights.brief.usual"));
        }
        parts.extend(self.only_names.as_ref().map(|names| match names.is_empty() {
            true => tr!("rights.brief.nobody"),
            false => tr!("rights.brief.only", names = names.join(&comma)),
        }));
        parts.extend(self.limits_from_elsewhere());
        if !self.read_only {
            parts.extend(self.grants.iter().map(|grant| tr!("rights.brief.may", what = tr!(grant.description()))));
        }
        parts.extend((self.waiting > 0).then(|| tr!("rights.brief.waiting", count = self.waiting)));
        text::inert_line(&parts.join(" · ")).into_owned()
    }

    /// Whether it has other than the default rights.
    pub fn is_changed(&self) -> bool {
        !self.grants.is_empty() || self.read_only || self.only.is_some() || self.revoked
    }
}

/// A workflow may be named by its id alone. A name that has never acted has the defaults.
pub fn find(cx: &Context, name: &str) -> Result<RightsView> {
    let name = name.trim();
    let all = list(cx)?;
    let called = |wanted: &str| all.iter().find(|view| view.name.eq_ignore_ascii_case(wanted)).cloned();
    if let Some(known) = called(name).or_else(|| called(&format!("{}{name}", Caller::WORKFLOW))) {
        return Ok(known);
    }
    if let Some(id) = name.strip_prefix(Caller::WORKFLOW) {
        return Err(Error::failed(phrase!("engine.no_workflow", id = text::inert_line(id))));
    }
    let name = agents::agent_name(name)?;
    Ok(RightsView { name, reads_messages: true, sends_messages: true, ..RightsView::default() })
}

/// For the page of agents, which cannot see a host's settings.
pub fn note_start(cx: &Context) -> Result<()> {
    let Some(name) = cx.caller.holder() else { return Ok(()) };
    let rights = cx.read(|db| db.agent_rights(&name))?;
    if rights.is_some_and(|rights| rights.started_with == cx.caller.narrowing) {
        return Ok(());
    }
    cx.write(|db| {
        let rights = db.agent_rights(&name)?.unwrap_or_default();
        db.save_agent_rights(&name, &AgentRights { started_with: cx.caller.narrowing.clone(), ..rights })
    })
}

/// What the agent has changed, asked for and been refused, oldest first.
pub fn activity(cx: &Context, name: &str, most: usize) -> Result<Vec<(Time, Audit)>> {
    cx.read(|db| db.audit_log(Some(name), None, most))
}

/// Revoking also ends its tokens, and dismisses what it has asked for.
pub fn change(cx: &Context, name: &str, change: RightsChange) -> Result<RightsView> {
    let name = find(cx, name)?.name;
    let only = change.only.map(|only| only.map(|typed| agents::resolve_only(cx, &typed)).transpose()).transpose()?;
    cx.write(|db| {
        let mut rights = db.agent_rights(&name)?.unwrap_or_default();
        rights.grants = change.grants.unwrap_or(rights.grants);
        rights.grants.sort_unstable();
        rights.grants.dedup();
        rights.narrowing.read_only = change.read_only.unwrap_or(rights.narrowing.read_only);
        rights.narrowing.only = only.unwrap_or(rights.narrowing.only);
        rights.is_revoked = change.is_revoked.unwrap_or(rights.is_revoked);
        db.save_agent_rights(&name, &rights)?;
        if rights.is_revoked {
            db.remove_claims_of(&name)?;
        }
        let by = cx.caller.holder();
        db.audit(&Audit::new(by.as_deref(), "rights", &name, Outcome::Done, &serde_json::to_string(&rights)?))
    })?;
    if change.is_revoked == Some(true) {
        for approval in approvals::waiting(cx)?.iter().filter(|it| it.agent.eq_ignore_ascii_case(&name)) {
            approvals::dismiss(cx, &approval.id)?;
        }
        for token in agents::tokens(cx)? {
            if token.agent.as_ref().unwrap_or(&token.name).eq_ignore_ascii_case(&name) {
                agents::revoke_token(cx, &token.id.to_string())?;
            }
        }
    }
    find(cx, &name)
}
