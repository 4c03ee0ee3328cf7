//! The registry of agents. Their programs are the user's business: no path comes in or goes out here.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::bus::pattern;
use super::paging::Page;
use crate::agents;
use crate::agents::{NewAgent, agent_json};
use crate::api::{Pattern, Scope};
use crate::error::Result;
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::gateway::methods::typed;
use crate::workflows::rules;

pub(super) fn all() -> Vec<Entry> {
    vec![entry::<ListAgents>(), entry::<RegisterAgent>(), entry::<SetPermissions>(), entry::<RemoveAgent>()]
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Agent {
    name: String,
    capabilities: Vec<String>,
    /// The events that it announces.
    events: Vec<String>,
    /// Whether the user has registered a program for it.
    has_program: bool,
    permissions: Permissions,
    registered_at: String,
}

/// Whatever is not granted is denied.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Permissions {
    publish: Vec<String>,
    subscribe: Vec<String>,
    workflows: Vec<String>,
}

impl Agent {
    fn of(agent: &crate::agents::Agent) -> Result<Self> {
        let mut shown = agent_json(agent);
        shown["has_program"] = json!(agent.program.is_some());
        typed(shown)
    }
}

/// Lists the registered agents by name.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListAgents {
    /// Leaves out those that lack it.
    capability: Option<String>,
    /// Leaves out those that announce no event of this pattern.
    event: Option<String>,
    /// How many to pass over: a page's `nextOffset`.
    offset: Option<u32>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for ListAgents {
    // OpenClaw's own `agents.list` means something else.
    const NAME: &str = "registry.list";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Page<Agent>;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let event = self.event.map(|text| pattern("event", &text)).transpose()?;
        let agents = agents::query_agents(call.cx, self.capability.as_deref(), event.as_ref())?;
        Page::of(&agents, self.offset, self.limit, Agent::of)
    }
}

/// Registers an agent, with no program and no permissions. What is absent stays as it is for one that is known.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RegisterAgent {
    name: String,
    capabilities: Option<Vec<String>>,
    /// The events that it announces.
    events: Option<Vec<String>>,
}

impl Method for RegisterAgent {
    const NAME: &str = "registry.register";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = Agent;

    fn handle(self, call: &Call) -> Result<Agent> {
        let Self { name, capabilities, events } = self;
        Agent::of(&agents::register(call.cx, NewAgent { name, capabilities, events, ..NewAgent::default() })?)
    }
}

/// Replaces all of a registered agent's permissions.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetPermissions {
    name: String,
    /// Patterns of the events that it may publish.
    publish: Option<Vec<String>>,
    /// Patterns of the events that it may receive.
    subscribe: Option<Vec<String>>,
    /// The ids of the workflows that it may run and change, or `*`.
    workflows: Option<Vec<String>>,
}

impl Method for SetPermissions {
    const NAME: &str = "registry.setPermissions";
    const SCOPE: Scope = Scope::Admin;
    const CHANGES: bool = true;
    type Payload = Agent;

    fn handle(self, call: &Call) -> Result<Agent> {
        let patterns = |field, texts: Option<Vec<String>>| -> Result<Vec<Pattern>> {
            texts.iter().flatten().map(|text| pattern(field, text)).collect()
        };
        let permissions = Some(rules::Permissions {
            publish: patterns("publish", self.publish)?,
            subscribe: patterns("subscribe", self.subscribe)?,
            workflows: self.workflows.unwrap_or_default(),
        });
        let name = agents::agent_called(call.cx, &self.name)?.name;
        Agent::of(&agents::register(call.cx, NewAgent { name, permissions, ..NewAgent::default() })?)
    }
}

/// Removes an agent. The tokens that are tied to it lose every permission.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveAgent {
    name: String,
}

impl Method for RemoveAgent {
    const NAME: &str = "registry.remove";
    const SCOPE: Scope = Scope::Admin;
    const CHANGES: bool = true;
    type Payload = Agent;

    fn handle(self, call: &Call) -> Result<Agent> {
        Agent::of(&agents::remove(call.cx, &self.name)?)
    }
}
