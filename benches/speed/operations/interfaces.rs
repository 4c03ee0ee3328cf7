//! Timing one row through one interface.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::profile::Profile;
use super::{name_of, things};
use crate::support::Outcome;
use crate::world::Case;

#[derive(Clone, Copy)]
pub enum Interface {
    /// As the user.
    Command,
    /// With an admin's token.
    Gateway,
    /// As an agent with every grant.
    Mcp,
}

pub const INTERFACES: [Interface; 3] = [Interface::Command, Interface::Gateway, Interface::Mcp];

pub struct Timed {
    pub took: Duration,
    /// As text, or the error.
    pub answer: Result<String, String>,
}

impl Timed {
    /// `None` for what is the user's alone.
    fn json(call: impl FnOnce() -> Result<Value, Value>) -> Option<Self> {
        let started = Instant::now();
        let answer = call();
        let took = started.elapsed();
        if answer.as_ref().is_err_and(|error| error["error"] == "forbidden") {
            return None;
        }
        Some(Self { took, answer: answer.map(|it| it.to_string()).map_err(|error| error.to_string()) })
    }
}

impl Interface {
    /// `None` where it has no such operation.
    pub fn time(self, profile: &mut Profile, row: &str) -> Option<Timed> {
        let name = name_of(row).to_owned();
        let is_offered = match self {
            Self::Command => !row.ends_with('|'),
            Self::Gateway => profile.methods.contains(&name),
            Self::Mcp => profile.tools.contains(&name) || profile.agents_methods.contains(&name),
        };
        if !is_offered {
            return None;
        }
        let row = things::fill(profile, row);
        let Case { method, params, command, .. } = profile.world.cases(&row).remove(0);
        match self {
            Self::Command => {
                let started = Instant::now();
                let outcome = Outcome::of(profile.world.alice.command().arg("--yes").args(command), b"");
                let answer = if outcome.code == 0 { Ok(outcome.stdout) } else { Err(outcome.stderr.trim().into()) };
                Some(Timed { took: started.elapsed(), answer })
            }
            Self::Gateway => {
                // It takes the events that have come since the last call.
                profile.admin.call("health", json!({}));
                Timed::json(|| profile.admin.try_call(&method, params))
            }
            Self::Mcp if profile.tools.contains(&method) => Timed::json(|| profile.host.try_call(&method, params)),
            Self::Mcp => {
                Timed::json(|| profile.host.try_call("call_operation", json!({ "method": method, "params": params })))
            }
        }
    }
}
