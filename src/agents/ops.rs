//! The registry of agents. Their programs are the user's business: no path comes in or goes out here.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::agents;
use crate::agents::{NewAgent, agent_json};
use crate::api::Pattern;
use crate::error::Result;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry, typed};
use crate::profile::Context;
use crate::workflows::ops::events::pattern;
use crate::workflows::rules;

pub fn all() -> Vec<Entry> {
    vec![entry::<ListAgents>(), entry::<RegisterAgent>(), entry::<SetPermissions>(), entry::<RemoveAgent>()]
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Agent {
    pub name: String,
    pub capabilities: Vec<String>,
    /// The events that it announces.
    pub events: Vec<String>,
    /// Whether the user has registered a program for it.
    pub has_program: bool,
    pub permissions: Permissions,
    pub registered_at: String,
}

/// Whatever is not granted is denied.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Permissions {
    pub publish: Vec<String>,
    pub subscribe: Vec<String>,
    pub workflows: Vec<String>,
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
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<Agent>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let event = self.event.map(|text| pattern("event", &text)).transpose()?;
        let agents = agents::query_agents(cx, self.capability.as_deref(), event.as_ref())?;
        Page::of(&agents, self.offset, self.limit, Agent::of)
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
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = Agent;

    fn run(self, cx: &Context) -> Result<Agent> {
        let Self { name, capabilities, events } = self;
        Agent::of(&agents::register(cx, NewAgent { name, capabilities, events, ..NewAgent::default() })?)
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
    type Output = Agent;

    fn run(self, cx: &Context) -> Result<Agent> {
        let patterns = |field, texts: Option<Vec<String>>| -> Result<Vec<Pattern>> {
            texts.iter().flatten().map(|text| pattern(field, text)).collect()
        };
        let permissions = Some(rules::Permissions {
            publish: patterns("publish", self.publish)?,
            subscribe: patterns("subscribe", self.subscribe)?,
            workflows: self.workflows.unwrap_or_default(),
        });
        let name = agents::agent_called(cx, &self.name)?.name;
        Agent::of(&agents::register(cx, NewAgent { name, permissions, ..NewAgent::default() })?)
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
    type Output = Agent;

    fn run(self, cx: &Context) -> Result<Agent> {
        Agent::of(&agents::remove(cx, &self.name)?)
    }
}
