//! Which program a step runs, and what it is told. Only the workflow's author chooses either: an event's text goes
//! to standard input and nowhere else.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread::Builder;
use std::time::Duration;

use serde_json::{Map, Value};

use super::active::Active;
use super::program::Program;
use crate::api::event::Cause;
use crate::api::{Caller, Envelope};
use crate::error::{Error, ErrorCode, Result};
use crate::ops::Effect;
use crate::ops::Right;
use crate::profile::Context;
use crate::workflows::actions;
use crate::workflows::events::BUILT_IN_AGENT;
use crate::workflows::rules::{self, Answer, BuiltIn, StepPath, Workflow};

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
    /// An operation that changes something and waits on the network. It gets a thread too, and is never made again
    /// unless it is known to have failed.
    Network,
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
            Ok(BuiltIn::Call) => match actions::effect_of(&self.input) {
                Some(Effect::Reads) => Way::Search,
                Some(Effect::ChangesOverTheNetwork) => Way::Network,
                Some(Effect::Changes) | None => Way::Change,
            },
            _ => Way::Change,
        }
    }

    /// As the file has it.
    pub fn written<'a>(&self, workflow: &'a Workflow) -> Option<&'a rules::Call> {
        workflow.calls().into_iter().find(|(step, _)| **step == self.step).map(|(_, call)| call)
    }

    pub fn time_limit(&self, cx: &Context, active: &Active) -> Duration {
        let own = self.written(&active.workflow).and_then(|call| call.time_limit);
        own.unwrap_or_else(|| cx.settings().automation.program_limit())
    }

    pub fn program(&self, cx: &Context, active: &Active) -> Result<Program> {
        self.refuse_unless_entitled(cx, &active.event)?;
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
        let time_limit = self.time_limit(cx, active);
        Ok(Program { path, variables, input: self.input.clone(), time_limit })
    }

    /// The event is handed to the program, so it must be one that the program's agent may see.
    fn refuse_unless_entitled(&self, cx: &Context, event: &Envelope) -> Result<()> {
        let agent = cx.acting_as(Caller::named(&self.agent));
        Right::Basic.require(&agent, "run")?;
        let conversation = event.payload["group"].as_str().or(event.payload["peer"].as_str());
        match conversation {
            Some(it) if !agent.visibility()?.includes(it) => Err(agent.refuse_beyond_narrowing("run", it)),
            _ => Ok(()),
        }
    }
}

/// Another attempt would only be refused again, or ask the user a second time.
pub fn answer_of(outcome: Result<Answer>) -> Answer {
    match outcome {
        Ok(answer) => answer,
        Err(error)
            if matches!(
                error.code,
                ErrorCode::Forbidden | ErrorCode::MissingScope(_) | ErrorCode::NeedsApproval(_)
            ) =>
        {
            Answer::FailedForGood(error.to_string())
        }
        Err(error) => Answer::Failed(error.to_string()),
    }
}

/// Reports once, at the latest when the time is up. A thread cannot be stopped, so late work goes on unheard.
pub fn on_a_thread(
    way: Way,
    time_limit: Duration,
    work: impl FnOnce() -> Answer + Send + 'static,
    report: impl FnOnce(Answer) + Send + 'static,
) -> Result<()> {
    let (tell, heard) = channel();
    let seconds = time_limit.as_secs_f64();
    Builder::new().spawn(move || {
        if let Err(cause) = Builder::new().spawn(move || tell.send(work())) {
            return report(answer_of(Err(cause.into())));
        }
        report(match heard.recv_timeout(time_limit) {
            Ok(answer) => answer,
            Err(RecvTimeoutError::Disconnected) => Answer::FailedForGood(tr!("engine.cut_short")),
            Err(_) if way == Way::Network => Answer::FailedForGood(tr!("engine.may_yet_happen", seconds = seconds)),
            Err(_) => Answer::Failed(tr!("engine.timed_out", seconds = seconds)),
        });
    })?;
    Ok(())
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
