//! `agent`: the registry. And who a command acts as, when an agent runs it.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::arguments::Command;
use super::tokens::GatewayAction;
use super::{Cli, environment};
use crate::agents;
use crate::agents::ops::{ListAgents, RemoveAgent};
use crate::agents::{Agent, NewAgent, agent_name};
use crate::api::event::Cause;
use crate::api::{Caller, Pattern, Permissions, check_name};
use crate::contacts::typed_list;
use crate::error::{Error, Result};
use crate::ops::Limit;
use crate::profile::Permission;
use crate::time::iso;
use crate::workflows::rules::reads_everything;

const AGENT: &str = "OCEAN_CHAT_AGENT";
const STEP: &str = "OCEAN_CHAT_STEP_ID";
const CAUSE: &str = "OCEAN_CHAT_CAUSE";
const OPTIONS: &str = "OCEAN_CHAT_OPTIONS";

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
    /// Runs the command, unless it would take an agent past its permissions.
    pub(super) fn run_if_permitted(&self, command: Command) -> Result<()> {
        if let Some(words) = only_for_the_user(&command) {
            self.cx.require(Permission::Manage(words))?;
        }
        self.run(command)
    }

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

/// The commands that would take an agent past its permissions.
fn only_for_the_user(command: &Command) -> Option<&'static str> {
    match command {
        Command::Gateway { action: GatewayAction::Token { .. } } => Some("gateway token"),
        Command::Gateway { action: GatewayAction::Revoke { .. } } => Some("gateway revoke"),
        Command::Certificate(certificate) if certificate.accept.is_some() => Some("certificate --accept"),
        Command::Backup(_) | Command::Restore(_) | Command::Serve(_) => Some(command.into()),
        Command::Market { action } if action.is_only_for_the_user() => Some(action.into()),
        _ => None,
    }
}

fn row(agent: &Agent) -> Vec<String> {
    let program = agent.program.as_ref().map(|path| path.display().to_string());
    vec![agent.name.clone(), agent.capabilities.join(","), agent.events.join(","), program.unwrap_or_default()]
}

/// An agent that names itself has its messages marked. One that the engine started is bound by its permissions.
pub(super) fn whoever_asks() -> Result<Caller> {
    let is_bound = environment(STEP).is_some();
    let Some(typed) = environment(AGENT).or(is_bound.then(String::new)) else { return Ok(Caller::USER) };
    let name = if is_bound && check_name(&typed).is_ok() { Ok(typed) } else { agent_name(&typed) };
    let name = name.map_err(|error| Error::usage(format!("{AGENT}: {error}")))?;
    if !is_bound {
        return Ok(Caller::named(&name));
    }
    let unreadable = || Error::usage(phrase!("agent_commands.bad_cause", variable = CAUSE));
    let cause = environment(CAUSE).map(|text| Cause::parse(&text).ok_or_else(unreadable)).transpose()?;
    // Options that cannot be read grant nothing.
    let options = environment(OPTIONS).and_then(|text| serde_json::from_str(&text).ok());
    let reads_everything = options.as_ref().is_some_and(reads_everything);
    Ok(Caller { agent: Some(name.clone()), cause, automatic: true, reads_everything, ..Caller::named(&name) })
}
