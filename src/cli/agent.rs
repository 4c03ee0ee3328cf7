//! `agent`: the registry.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::Cli;
use crate::agents;
use crate::agents::ops::{ListAgents, RemoveAgent};
use crate::agents::{Agent, NewAgent};
use crate::api::{Pattern, Permissions};
use crate::contacts::typed_list;
use crate::error::{Error, Result};
use crate::ops::Limit;
use crate::time::iso;

#[derive(clap::Subcommand)]
pub enum AgentAction {
    Register(Register),
    List,
    Query {
        #[arg(long, value_name = "C", required_unless_present = "event")]
        capability: Option<String>,
        #[arg(long, value_name = "PATTERN")]
        event: Option<String>,
    },
    Remove {
        name: String,
    },
    #[command(flatten)]
    Rights(super::rights::RightsAction),
}

#[derive(clap::Args)]
pub struct Register {
    #[arg(long, value_name = "NAME")]
    name: String,
    #[arg(long, value_name = "A,B")]
    capabilities: Option<String>,
    #[arg(long, value_name = "A,B")]
    events: Option<String>,
    #[arg(long, value_name = "PATH")]
    program: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    permissions: Option<PathBuf>,
}

/// With the program's path, which the gateway keeps to itself.
#[derive(Serialize)]
struct PrintedAgent<'a> {
    name: &'a str,
    capabilities: &'a [String],
    events: &'a [String],
    program: Option<&'a Path>,
    permissions: &'a Permissions,
    registered_at: String,
}

impl<'a> From<&'a Agent> for PrintedAgent<'a> {
    fn from(agent: &'a Agent) -> Self {
        Self {
            name: &agent.name,
            capabilities: &agent.capabilities,
            events: &agent.events,
            program: agent.program.as_deref(),
            permissions: &agent.permissions,
            registered_at: iso(agent.registered_at),
        }
    }
}

impl Cli {
    pub(super) fn agent(&self, action: AgentAction) -> Result<()> {
        match action {
            AgentAction::Register(Register { name, capabilities, events, program, permissions }) => {
                let capabilities = capabilities.as_deref().map(typed_list);
                let events = events.as_deref().map(typed_list);
                let permissions = permissions.as_deref().map(NewAgent::permissions_in).transpose()?;
                let agent = agents::register(&self.cx, NewAgent { name, capabilities, events, program, permissions })?;
                self.console
                    .result(|| PrintedAgent::from(&agent), || [tr!("agent_commands.registered", name = agent.name)])?;
                let ungranted = agent.events.iter().find(|announced| !agent.permissions.may_publish(announced));
                if agent.program.is_some()
                    && let Some(event) = ungranted
                {
                    self.console.note(&tr!("agent_commands.not_granted", event = event));
                }
                Ok(())
            }
            AgentAction::Rights(action) => self.rights(action),
            AgentAction::List => self.list_agents(None, None, &tr!("agent_commands.none")),
            AgentAction::Query { capability, event } => {
                let event = event.as_deref().map(Pattern::parse).transpose().map_err(Error::usage)?;
                self.list_agents(capability, event, &tr!("agent_commands.none_fits"))
            }
            AgentAction::Remove { name } => {
                let agent = self.perform(RemoveAgent { name })?.registered;
                self.console
                    .result(|| PrintedAgent::from(&agent), || [tr!("agent_commands.removed", name = agent.name)])
            }
        }
    }

    fn list_agents(&self, capability: Option<String>, event: Option<Pattern>, empty: &str) -> Result<()> {
        let event = event.map(|pattern| pattern.to_string());
        let page = self.perform(ListAgents { capability, event, offset: None, limit: Some(Limit::All) })?;
        let agents: Vec<_> = page.items.into_iter().map(|view| view.registered).collect();
        self.console.list(&agents, PrintedAgent::from, row, empty)
    }
}

fn row(agent: &Agent) -> Vec<String> {
    let program = agent.program.as_ref().map(|path| path.display().to_string());
    vec![agent.name.clone(), agent.capabilities.join(","), agent.events.join(","), program.unwrap_or_default()]
}
