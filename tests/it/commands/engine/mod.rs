//! The workflow engine, with shell scripts for agents.

mod chains;
mod durability;
mod operations;
mod order;
mod programs;
mod rights;
mod samples;
mod schemas;
mod slots;
mod steps;

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::built_ins::built_in;
use crate::support::term::eventually;
use crate::support::{Hub, Running, User};

/// Adds a line about this call to `calls`, and leaves the input in `$input`.
const RECORD: &str = r#"input=$(cat)
printf '{"agent":"%s","action":"%s","step":"%s","attempt":%s,"options":%s,"process":%s,"input":%s}\n' \
  "$OCEAN_CHAT_AGENT" "$OCEAN_CHAT_ACTION" "$OCEAN_CHAT_STEP_ID" "$OCEAN_CHAT_ATTEMPT" "$OCEAN_CHAT_OPTIONS" $$ \
  "$input" >> "$HOME/calls""#;
/// Holds a program until the test opens the gate of its action.
const GATE: &str = r#"until [ -e "$HOME/gate-$OCEAN_CHAT_ACTION" ]; do sleep 0.02; done"#;

struct Rig {
    user: User,
    hub: Hub,
}

impl Rig {
    fn new() -> Self {
        let hub = Hub::start();
        Self { user: User::on(&hub.url, "Alice"), hub }
    }

    /// Each has the other as a contact.
    fn friend(&self, name: &str) -> User {
        let friend = User::on(&self.hub.url, name);
        self.user.add(name, &friend);
        friend.add("Alice", &self.user);
        friend
    }

    fn write(&self, name: &str, content: &str) {
        let path = self.user.home().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.user.home().join(name)).unwrap_or_default()
    }

    fn set(&self, settings: &str) {
        self.write("data/config.toml", &format!("[automation]\n{settings}\n"));
    }

    /// A program that records its call and then runs `rest`.
    fn script(&self, name: &str, rest: &str) {
        // A file that this process has open for writing may be busy in a child that another test has just forked.
        self.write("draft", &format!("#!/bin/sh\n{RECORD}\n{rest}\n"));
        let path = self.user.home().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        assert!(self.user.program("/bin/cp").args(["draft", name]).status().unwrap().success());
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o700)).unwrap();
    }

    fn agent(&self, name: &str, rest: &str) {
        self.agent_with(name, rest, &json!({}));
    }

    fn agent_with(&self, name: &str, rest: &str, permissions: &Value) {
        self.script(name, rest);
        self.write("rights.json", &permissions.to_string());
        self.user.ok(&["agent", "register", "--name", name, "--program", name, "--permissions", "rights.json"]);
    }

    fn add(&self, id: &str, event_type: &str, steps: Value) {
        self.add_file(&json!({ "workflow_id": id, "trigger": { "event_type": event_type }, "steps": steps }));
    }

    fn add_file(&self, workflow: &Value) {
        self.write("workflow.json", &workflow.to_string());
        self.user.ok(&["workflow", "add", "workflow.json"]);
    }

    fn publish(&self, event_type: &str, payload: Value) {
        self.user.ok(&["events", "publish", "--type", event_type, "--payload", &payload.to_string()]);
    }

    fn serve(&self) -> Running {
        self.user.serve().process
    }

    /// All the calls so far, once there are `count`.
    #[track_caller]
    fn calls(&self, count: usize) -> Vec<Value> {
        let have_come = eventually(|| self.read("calls").matches('\n').count() >= count);
        assert!(have_come, "{}\n{:#?}", self.read("calls"), self.runs());
        self.read("calls").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Oldest first.
    fn runs(&self) -> Vec<Value> {
        let runs = self.user.json(&["workflow", "history", "--limit", "5000"]);
        runs.as_array().unwrap().iter().rev().cloned().collect()
    }

    /// All the runs, once there are `count` and none is under way.
    #[track_caller]
    fn ended(&self, count: usize) -> Vec<Value> {
        let mut runs = Vec::new();
        let have_ended = eventually(|| {
            runs = self.runs();
            runs.len() >= count && runs.iter().all(|run| !run["finished_at"].is_null())
        });
        assert!(have_ended, "{} runs: {:#?}", runs.len(), runs.last());
        runs
    }

    fn steer(&self, command: &str, run: &Value) -> Value {
        self.user.json(&["workflow", command, run["run_id"].as_str().unwrap()])
    }

    fn events(&self, pattern: &str) -> Vec<Value> {
        self.user.json(&["events", "query", "--type", pattern, "--count", "5000"]).as_array().unwrap().clone()
    }
}

/// What each item holds at a JSON pointer.
fn all(items: &[Value], pointer: &str) -> Value {
    items.iter().map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}

#[track_caller]
fn wait_for_the_end_of(process: impl ToString) {
    let number = process.to_string().trim().parse().unwrap();
    let is_gone = || rustix::process::test_kill_process(rustix::process::Pid::from_raw(number).unwrap()).is_err();
    // In a container there may be nobody to collect an orphan.
    let is_dead = || std::fs::read_to_string(format!("/proc/{number}/stat")).is_ok_and(|stat| stat.contains(") Z "));
    assert!(eventually(|| is_gone() || is_dead()), "process {number} still runs");
}
