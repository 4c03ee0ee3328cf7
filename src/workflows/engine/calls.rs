//! Which program a step runs, and what it is told. Only the workflow's author chooses either: an event's text goes
//! to standard input and nowhere else.

use std::ffi::OsString;
use std::path::PathBuf;

use serde_json::{Map, Value};

use super::active::Active;
use super::program::Program;
use crate::api::event::Cause;
use crate::error::{Error, Result};
use crate::profile::Context;
use crate::workflows::events::BUILT_IN_AGENT;
use crate::workflows::rules::{BuiltIn, StepPath};

pub struct Call {
    pub step: StepPath,
    pub attempt: u32,
    pub agent: String,
    pub action: String,
    pub input: Value,
    pub extra: Map<String, Value>,
}

#[derive(PartialEq)]
pub enum Way {
    Program,
    /// A built-in action that changes nothing and may take a while, so it gets a thread and holds no lock.
    Search,
    /// Any other built-in action.
    Change,
}

impl Call {
    pub fn way(&self) -> Way {
        if self.agent != BUILT_IN_AGENT {
            return Way::Program;
        }
        match self.action.parse() {
            Ok(BuiltIn::Recall | BuiltIn::Meetings) => Way::Search,
            _ => Way::Change,
        }
    }

    pub fn program(&self, cx: &Context, active: &Active) -> Result<Program> {
        let path = match &active.definition.subscription {
            Some(subscription) => subscription.handler.clone(),
            None => program_of(cx, &self.agent, &self.action)?,
        };
        let texts = [
            ("OCEAN_CHAT_AGENT", self.agent.clone()),
            ("OCEAN_CHAT_ACTION", self.action.clone()),
            ("OCEAN_CHAT_STEP_ID", active.step_id(self)),
            ("OCEAN_CHAT_ATTEMPT", self.attempt.to_string()),
            ("OCEAN_CHAT_OPTIONS", serde_json::to_string(&self.extra)?),
            ("OCEAN_CHAT_CAUSE", Cause::from(&active.event).to_string()),
            ("OCEAN_CHAT_WORKFLOW_ID", active.run.workflow_id.clone()),
            ("OCEAN_CHAT_RUN_ID", active.run.id.clone()),
            // Python would otherwise read and write in the system's code page.
            ("PYTHONIOENCODING", "utf-8".into()),
        ];
        let paths = [
            ("OCEAN_CHAT_BIN", own_binary()),
            ("OCEAN_CHAT_DIR", std::path::absolute(cx.folder())?),
            ("OCEANBUS_ROSTER", std::path::absolute(cx.roster_file().path())?),
        ];
        let texts = texts.into_iter().map(|(name, text)| (name, OsString::from(text)));
        let variables = texts.chain(paths.map(|(name, path)| (name, path.into()))).collect();
        let time_limit = cx.settings().automation.program_limit();
        Ok(Program { path, variables, input: self.input.clone(), time_limit })
    }
}

/// Linux marks the path of a binary that an upgrade has replaced.
fn own_binary() -> PathBuf {
    let path = std::env::current_exe().unwrap_or_else(|_| env!("CARGO_PKG_NAME").into());
    path.to_str().and_then(|path| path.strip_suffix(" (deleted)")).map(PathBuf::from).unwrap_or(path)
}

/// The agent's registered program, or else the action's script in the skills folder.
pub fn program_of(cx: &Context, agent: &str, action: &str) -> Result<PathBuf> {
    let scripts = cx.skills_folder().map(|skills| skills.join(agent).join("scripts"));
    let script = |end| Some(scripts.as_ref()?.join(format!("{action}.{end}"))).filter(|path| path.is_file());
    let registered = cx.read(|db| db.agent(agent))?.and_then(|agent| agent.program);
    registered.or_else(|| script("py")).or_else(|| script("js")).ok_or_else(|| {
        Error::failed(match &scripts {
            Some(folder) => tr!("engine.no_script", agent = agent, action = action, folder = folder.display()),
            None => tr!("engine.no_program", agent = agent),
        })
    })
}
