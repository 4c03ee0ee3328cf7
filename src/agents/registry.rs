//! The registry of agents: what each can do, which program does it, and what it is allowed.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::name::agent_name;
use super::store::registry::Agent;
use crate::api::{Pattern, Permissions, check_name};
use crate::error::{Error, Result, in_words};
use crate::ops::Right;
use crate::profile::database::{Audit, Outcome};
use crate::profile::{Context, Permission};
use crate::text;
use crate::workflows::{BUILT_IN_AGENT, is_plain_name, quoted, read_json_file};

const MAX_AGENTS: u32 = 1_000;
const MAX_ITEMS: usize = 200;
const LONGEST_ITEM: usize = 200;
const LARGEST_PERMISSIONS: usize = 64 << 10;

/// What is absent stays as it is for an agent that is registered already.
#[derive(Debug, Clone, Default)]
pub struct NewAgent {
    pub name: String,
    pub capabilities: Option<Vec<String>>,
    pub events: Option<Vec<String>>,
    pub program: Option<PathBuf>,
    pub permissions: Option<Permissions>,
}

impl NewAgent {
    pub fn permissions_in(path: &Path) -> Result<Permissions> {
        let place = path.display().to_string();
        Self::permissions_from(&place, read_json_file(path, LARGEST_PERMISSIONS)?)
    }

    /// Takes the permissions themselves, or an agent's description that has them under `permissions`.
    pub fn permissions_from(place: &str, mut value: Value) -> Result<Permissions> {
        let value = value.get_mut("permissions").map(Value::take).unwrap_or(value);
        let wrong = |cause: String| Error::usage(phrase!("registry.bad_permissions", place = place, cause = cause));
        let fields = value.as_object().ok_or_else(|| wrong(quoted(&value.to_string())))?;
        // A misspelt key would grant nothing, and say nothing.
        let known = |key: &str| ["publish", "subscribe", "workflows", "can_publish", "can_subscribe"].contains(&key);
        if let Some(key) = fields.keys().find(|key| !known(key)) {
            return Err(wrong(tr!("registry.unknown_key", name = quoted(key))));
        }
        serde_json::from_value(value).map_err(|cause| wrong(in_words(&cause)))
    }
}

pub fn register(cx: &Context, new: NewAgent) -> Result<Agent> {
    cx.require(Permission::Manage("agent register"))?;
    if new.program.is_some() || new.permissions.is_some() {
        Right::Admin.require(cx, "agent register")?;
    }
    let name = agent_name(&new.name)?;
    if name.eq_ignore_ascii_case(BUILT_IN_AGENT) {
        return Err(Error::in_field("name", phrase!("registry.reserved", name = BUILT_IN_AGENT)));
    }
    check_name(&name).map_err(|cause| Error::in_field("name", cause))?;
    for (field, items) in [("capabilities", &new.capabilities), ("events", &new.events)] {
        let items = items.as_deref().unwrap_or_default();
        if items.len() > MAX_ITEMS || items.iter().any(|item| !is_plain_name(item, LONGEST_ITEM)) {
            let message = tr!("registry.bad_list", field = field, most = MAX_ITEMS, longest = LONGEST_ITEM);
            return Err(Error::in_field(field, message));
        }
    }
    for announced in new.events.iter().flatten() {
        Pattern::parse(announced).map_err(|cause| Error::in_field("events", cause))?;
    }
    let program = new.program.as_deref().map(checked_program).transpose()?;
    cx.write(|db| {
        let known = db.agent(&name)?;
        if known.is_none() && db.count_agents()? >= MAX_AGENTS {
            return Err(Error::failed(phrase!("registry.too_many", most = MAX_AGENTS)));
        }
        let known = known.unwrap_or_else(|| Agent { name, registered_at: db.now, ..Agent::default() });
        let agent = Agent {
            capabilities: new.capabilities.unwrap_or(known.capabilities),
            events: new.events.unwrap_or(known.events),
            program: program.or(known.program),
            has_permissions: known.has_permissions || new.permissions.is_some(),
            permissions: new.permissions.unwrap_or(known.permissions),
            ..known
        };
        db.save_agent(&agent)?;
        let granted = serde_json::to_string(&agent.permissions)?;
        db.audit(&Audit::new(cx.caller.holder().as_deref(), "register", &agent.name, Outcome::Done, &granted))?;
        Ok(agent)
    })
}

/// By name.
pub fn list(cx: &Context) -> Result<Vec<Agent>> {
    cx.read(|db| db.agents())
}

pub fn find(cx: &Context, name: &str) -> Result<Agent> {
    let found = cx.read(|db| db.agent(name.trim()))?;
    found.ok_or_else(|| Error::failed(phrase!("registry.unknown", name = quoted(name))))
}

/// Those that have the capability, whatever its case, and that announce an event that the pattern matches.
pub fn query(cx: &Context, capability: Option<&str>, event: Option<&Pattern>) -> Result<Vec<Agent>> {
    let mut agents = list(cx)?;
    let capability = capability.map(text::fold);
    let meets = |wanted: &Pattern, announced: &str| {
        Pattern::parse(announced).is_ok_and(|announced| wanted.covers(&announced) || announced.covers(wanted))
    };
    agents.retain(|agent| {
        capability.as_ref().is_none_or(|wanted| agent.capabilities.iter().any(|it| text::fold(it) == *wanted))
            && event.is_none_or(|wanted| agent.events.iter().any(|announced| meets(wanted, announced)))
    });
    Ok(agents)
}

pub fn remove(cx: &Context, name: &str) -> Result<Agent> {
    cx.require(Permission::Manage("agent remove"))?;
    let agent = find(cx, name)?;
    cx.write(|db| {
        db.remove_agent(&agent.name)?;
        db.remove_claims_of(&agent.name)?;
        db.audit(&Audit::new(cx.caller.holder().as_deref(), "remove", &agent.name, Outcome::Done, ""))
    })?;
    Ok(agent)
}

/// A link is kept as it is, since a program may go by the name that it is called by.
fn checked_program(path: &Path) -> Result<PathBuf> {
    let whole = std::path::absolute(path).ok().filter(|whole| whole.is_file() && whole.to_str().is_some());
    whole.ok_or_else(|| Error::in_field("program", phrase!("registry.no_program", path = path.display())))
}
