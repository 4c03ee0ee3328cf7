//! The registry of agents. Their programs are the user's business: no path comes in or goes out here.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::registry;
use crate::agents::{Agent, NewAgent};
use crate::api::{self, Pattern};
use crate::error::Result;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;
use crate::time::iso;
use crate::workflows::ops::events::pattern;

pub fn all() -> Vec<Entry> {
    vec![entry::<ListAgents>(), entry::<RegisterAgent>(), entry::<SetPermissions>(), entry::<RemoveAgent>()]
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Agent")]
pub struct AgentView {
    pub name: String,
    pub capabilities: Vec<String>,
    /// The events that it announces.
    pub events: Vec<String>,
    /// Whether the user has registered a program for it.
    pub has_program: bool,
    pub permissions: Permissions,
    pub registered_at: String,
    /// With its program, for the user's own commands.
    #[serde(skip)]
    pub registered: Agent,
}

/// Whatever is not granted is denied.
#[derive(Serialize, JsonSchema)]
pub struct Permissions {
    pub publish: Vec<String>,
    pub subscribe: Vec<String>,
    pub workflows: Vec<String>,
}

impl From<Agent> for AgentView {
    fn from(agent: Agent) -> Self {
        let texts = |patterns: &[Pattern]| patterns.iter().map(Pattern::to_string).collect();
        let granted = &agent.permissions;
        let permissions = Permissions {
            publish: texts(&granted.publish),
            subscribe: texts(&granted.subscribe),
            workflows: granted.workflows.clone(),
        };
        Self {
            name: agent.name.clone(),
            capabilities: agent.capabilities.clone(),
            events: agent.events.clone(),
            has_program: agent.program.is_some(),
            permissions,
            registered_at: iso(agent.registered_at),
            registered: agent,
        }
    }
}

/// Lists the registered agents by name.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListAgents {
    /// Leaves out those that lack it.
    pub capability: Option<String>,
    /// Leaves out those that announce no event of this pattern.
    pub event: Option<String>,
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for ListAgents {
    // OpenClaw's own `agents.list` means something else.
    const NAME: &str = "registry.list";
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<AgentView>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let event = self.event.map(|text| pattern("event", &text)).transpose()?;
        let agents = registry::query(cx, self.capability.as_deref(), event.as_ref())?;
        Page::of(&agents, self.offset, self.limit, |agent| Ok(agent.clone().into()))
    }
}

/// Registers an agent, with no program and no permissions. What is absent stays as it is for one that is known.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RegisterAgent {
    pub name: String,
    pub capabilities: Option<Vec<String>>,
    /// The events that it announces.
    pub events: Option<Vec<String>>,
}

impl Operation for RegisterAgent {
    const NAME: &str = "registry.register";
    const RIGHT: Right = Right::WriteBus;
    const EFFECT: Effect = Effect::Changes;
    type Output = AgentView;

    fn run(self, cx: &Context) -> Result<AgentView> {
        let Self { name, capabilities, events } = self;
        Ok(registry::register(cx, NewAgent { name, capabilities, events, ..NewAgent::default() })?.into())
    }
}

/// Replaces all of a registered agent's permissions.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetPermissions {
    pub name: String,
    /// Patterns of the events that it may publish.
    pub publish: Option<Vec<String>>,
    /// Patterns of the events that it may receive.
    pub subscribe: Option<Vec<String>>,
    /// The ids of the workflows that it may run and change, or `*`.
    pub workflows: Option<Vec<String>>,
}

impl Operation for SetPermissions {
    const NAME: &str = "registry.setPermissions";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = AgentView;

    fn run(self, cx: &Context) -> Result<AgentView> {
        let patterns = |field, texts: Option<Vec<String>>| -> Result<Vec<Pattern>> {
            texts.iter().flatten().map(|text| pattern(field, text)).collect()
        };
        let permissions = Some(api::Permissions {
            publish: patterns("publish", self.publish)?,
            subscribe: patterns("subscribe", self.subscribe)?,
            workflows: self.workflows.unwrap_or_default(),
        });
        let name = registry::find(cx, &self.name)?.name;
        Ok(registry::register(cx, NewAgent { name, permissions, ..NewAgent::default() })?.into())
    }
}

/// Removes an agent. The tokens that are tied to it lose every permission.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RemoveAgent {
    pub name: String,
}

impl Operation for RemoveAgent {
    const NAME: &str = "registry.remove";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = AgentView;

    fn run(self, cx: &Context) -> Result<AgentView> {
        Ok(registry::remove(cx, &self.name)?.into())
    }
}
