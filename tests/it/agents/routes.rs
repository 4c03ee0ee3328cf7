//! One agent, able to come in by each route.

use serde_json::{Value, json};

use super::world::{Case, World};
use crate::commands::built_ins::built_in;
use crate::support::Outcome;
use crate::support::gateway::Client;
use crate::support::mcp::Host;
use crate::support::term::eventually;

/// They are the gateway's own ways to do what other operations do.
const GATEWAY_ONLY: [&str; 6] = ["health", "status", "system.echo", "send", "chat.send", "chat.history"];

/// In the errors for params or flags that an operation does not have.
const MISFITS: [&str; 4] = ["it is required", "unknown field", "unexpected argument", "UNKNOWN_METHOD"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Route {
    Gateway,
    Mcp,
    Command,
    Workflow,
    /// A command that a workflow's program runs.
    Program,
}

pub const ROUTES: [Route; 5] = [Route::Gateway, Route::Mcp, Route::Command, Route::Workflow, Route::Program];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    Done,
    /// It had the right, and the operation itself objected.
    Failed,
    Asked,
    Refused,
}

pub struct Agent<'a> {
    pub name: &'static str,
    world: &'a World,
    gateway: Client,
    host: Host,
    /// Starts the workflow and reads its runs.
    admin: Client,
    requests: u32,
    is_registered: bool,
}

impl<'a> Agent<'a> {
    /// `rights` are the words after `agent VERB NAME`, with the verb first. `register` is the one that takes `--name`.
    pub fn new(world: &'a World, name: &'static str, rights: &[&str]) -> Self {
        let alice = &world.alice;
        let id = format!("as-{name}");
        let step = built_in("call", json!({ "method": "{{payload.method}}", "params": "{{payload.params}}" }));
        let workflow = json!({ "workflow_id": id, "trigger": { "event_type": "note.never" }, "steps": [step] });
        std::fs::write(alice.home().join("route.json"), workflow.to_string()).unwrap();
        let is_registered = rights.first() == Some(&"register");
        if is_registered {
            alice.ok(&[&["agent", "register", "--name", name], &rights[1..]].concat());
            alice.as_agent(name, &["workflow", "add", "route.json"]).ends(0, "");
        } else {
            alice.ok(&["workflow", "add", "route.json"]);
        }
        if let [verb, flags @ ..] = rights
            && !is_registered
        {
            for holder in [name, &id] {
                alice.ok(&[&["agent", verb, holder], flags].concat());
            }
        }
        let admin = world.served.connect(&alice.token(&["--name", "admin", "--scopes", "admin"]));
        let gateway = world.served.connect(&alice.token(&["--name", name]));
        Self { name, world, gateway, host: alice.mcp(&["--name", name]), admin, requests: 0, is_registered }
    }

    /// The name under which the audit log has what came by this route.
    pub fn holder(&self, route: Route) -> String {
        if route == Route::Workflow && !self.is_registered {
            format!("workflow:as-{}", self.name)
        } else {
            self.name.into()
        }
    }

    /// The answer, and all that the agent was told. `None` where the route has no such operation.
    pub fn run(&mut self, route: Route, case: &Case) -> Option<(Verdict, String)> {
        self.requests += 1;
        let is_shared = !GATEWAY_ONLY.contains(&case.method.as_str());
        let (verdict, told) = match route {
            Route::Gateway => self.by_gateway(case),
            Route::Mcp if is_shared => self.by_mcp(case),
            Route::Workflow if is_shared => self.by_workflow(case),
            Route::Command | Route::Program if !case.command.is_empty() => self.by_command(route, case),
            _ => return None,
        };
        // The market's operations give their request's id in a result.
        let is_asked = verdict == Verdict::Done && case.method.starts_with("market.") && told.contains("\"approval\"");
        Some((if is_asked { Verdict::Asked } else { verdict }, told))
    }

    fn by_gateway(&mut self, case: &Case) -> (Verdict, String) {
        let mut params = case.params.clone();
        params["idempotencyKey"] = self.requests.to_string().into();
        let id = self.gateway.request(&case.method, params);
        let response = self.gateway.response(&id);
        self.gateway.frames.clear();
        let code = response["error"]["details"]["code"].as_str().map(str::to_lowercase);
        (verdict_of(code.as_deref(), &response), response.to_string())
    }

    fn by_mcp(&mut self, case: &Case) -> (Verdict, String) {
        match self.host.try_call("call_operation", json!({ "method": case.method, "params": case.params })) {
            Ok(result) if result["status"] == "needs_approval" => (Verdict::Asked, result.to_string()),
            Ok(result) => (Verdict::Done, result.to_string()),
            Err(error) => (verdict_of(error["error"].as_str(), &error), error.to_string()),
        }
    }

    fn by_command(&self, route: Route, case: &Case) -> (Verdict, String) {
        let mut command = self.world.alice.command();
        command.env("OCEAN_CHAT_AGENT", self.name).args(["--json", "--yes"]).args(&case.command);
        if route == Route::Program {
            command.env("OCEAN_CHAT_STEP_ID", "run_1:1");
        }
        let outcome = Outcome::of(&mut command, b"");
        let told = format!("{}{}", outcome.stdout, outcome.stderr);
        if [0, 75].contains(&outcome.code) {
            return (Verdict::Done, told);
        }
        let error: Value = serde_json::from_str(&outcome.stdout).unwrap_or_default();
        let verdict = verdict_of(error["error"].as_str().or(Some("failed")), &error);
        assert_eq!(verdict == Verdict::Asked, outcome.code == 77, "{outcome:#?}");
        (verdict, told)
    }

    fn by_workflow(&mut self, case: &Case) -> (Verdict, String) {
        let payload = json!({ "method": case.method, "params": case.params });
        let key = format!("{}-{}", self.name, self.requests);
        let start = json!({ "workflowId": format!("as-{}", self.name), "payload": payload, "idempotencyKey": key });
        let id = self.admin.call("runs.start", start)["run_id"].take();
        let mut run = Value::Null;
        assert!(eventually(|| {
            run = self.admin.call("runs.get", json!({ "runId": id }));
            run["finished_at"].is_string()
        }));
        self.admin.frames.clear();
        // A step keeps only the words of its error.
        let Some(error) = run["error"].as_str() else { return (Verdict::Done, run["result"].to_string()) };
        let refusals = ["may not", "may only", "is narrowed", "has revoked", "do not let"];
        let verdict = if error.contains("waits for the user's approval") {
            Verdict::Asked
        } else if refusals.iter().any(|words| error.contains(words)) {
            Verdict::Refused
        } else {
            Verdict::Failed
        };
        (verdict, error.to_owned())
    }
}

fn verdict_of(code: Option<&str>, answer: &Value) -> Verdict {
    match code {
        None => Verdict::Done,
        Some("needs_approval") => Verdict::Asked,
        Some("forbidden" | "missing_scope") => Verdict::Refused,
        Some(_) if MISFITS.iter().any(|words| answer.to_string().contains(words)) => panic!("a wrong case: {answer}"),
        Some(_) => Verdict::Failed,
    }
}
