//! The Python and JavaScript modules, as `events modules` writes them, over the real binary.

use std::path::Path;
use std::process::Command;

use serde_json::json;

use super::on_a_mock;
use crate::support::term::eventually;
use crate::support::{BINARY, Outcome, Running, User};

fn interpreter(user: &User, name: &str) -> Command {
    user.ok(&["events", "modules", "node_modules"]);
    let mut command = user.program(name);
    command.env("PATH", std::env::var_os("PATH").unwrap()).env("OCEAN_CHAT_BIN", BINARY);
    command.env("PYTHONPATH", user.home().join("node_modules"));
    command
}

/// The script is the same story in either language.
fn does_all_that_the_skill_documents(language: &str, script: &str, copy: &str) {
    let (_mock, user) = on_a_mock();
    let _served = user.serve();
    std::fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join(script), user.home().join(copy)).unwrap();
    let mut running = Running::spawn(interpreter(&user, language).arg(copy));
    let [refusals, found, kept] = running.json_lines(3).try_into().unwrap();
    assert_eq!(running.wait_exit(), Some(0), "{}", running.stderr());
    running.wait_for_note("a handler's own mistake");

    for (refusal, words) in refusals.as_array().unwrap().iter().zip(["message.received", "schedule"]) {
        assert!(refusal.as_str().unwrap().contains(words), "{refusal}");
    }
    let title = "海 $(touch owned) '\"";
    assert!(found["payload"] == json!({ "title": title, "long": "海".repeat(100_000) }));
    assert_eq!([&found["source_agent"], &found["metadata"]["priority"]], ["scout", "high"]);
    assert_eq!(kept["metadata"]["caused_by"], found["event_id"]);
    assert_eq!(user.json(&["events", "query", "--type", "receipt.given"])[0]["payload"]["id"], found["event_id"]);
    assert_eq!(user.json(&["events", "query", "--type", "researcher.*"])[0]["source_agent"], "scout");
    assert_eq!(user.json(&["context", "get", "last"]), json!({ "eventType": title }));
    assert_eq!(user.json(&["agent", "query", "--capability", "read"])[0]["name"], "scout");
    assert!(!user.home().join("owned").exists());
}

#[test]
#[ignore = "needs Python"]
fn a_python_script_publishes_subscribes_and_creates_a_workflow() {
    does_all_that_the_skill_documents("python3", "tests/python/use_module.py", "script.py");
}

#[test]
#[ignore = "needs Node"]
fn a_node_script_publishes_subscribes_and_creates_a_workflow() {
    does_all_that_the_skill_documents("node", "tests/node/use-module.js", "script.mjs");
}

#[test]
#[ignore = "needs Python and Node"]
fn a_script_that_cannot_go_on_says_why_and_does_not_hang() {
    let (_mock, user) = on_a_mock();
    let python = ("python3", "-c", "from agent_protocol import *\n");
    let node = ("node", "-e", "const { subscribe, createWorkflow } = require('agent-protocol');");
    for ((language, flag, opening), code, binary, words) in [
        (python, "subscribe(['a.*'], print)\nraise KeyError('later')", BINARY, "later"),
        (node, "subscribe(['a.*'], console.log); throw new Error('la' + 'ter')", BINARY, "later"),
        (python, "subscribe(['a b'], print)", BINARY, "OceanChatError"),
        (node, "subscribe(['a b'], console.log)", BINARY, "OceanChatError"),
        (python, "create_workflow('w', {'a': float('nan')}, [])", BINARY, "as JSON"),
        (python, "create_workflow('w', {}, [])", "./nowhere", "set OCEAN_CHAT_BIN"),
        (node, "createWorkflow('w', {}, [])", "./nowhere", "set OCEAN_CHAT_BIN"),
    ] {
        // This also waits for whatever has inherited the script's standard error.
        let mut command = interpreter(&user, language);
        Outcome::of(command.env("OCEAN_CHAT_BIN", binary).arg(flag).arg(format!("{opening}{code}")), b"")
            .ends(1, words);
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs Python and Node"]
fn a_subscriber_that_is_killed_leaves_no_process_behind() {
    let (_mock, user) = on_a_mock();
    let python = "import os, agent_protocol\nagent_protocol.subscribe('*', print)\nos.kill(os.getpid(), 9)";
    let node = "require('agent-protocol').subscribe('*', console.log); process.kill(process.pid, 9)";
    for (language, code) in [("python3", ["-c", python]), ("node", ["-e", node])] {
        let mut command = interpreter(&user, language);
        // Its standard error ends only when the `tail` that shares it has.
        let script = std::thread::spawn(move || Outcome::of(command.args(code), b""));
        assert!(eventually(|| script.is_finished()), "{language}");
        script.join().unwrap().ends(-1, "");
    }
}

#[test]
fn a_file_of_the_same_name_is_replaced_only_when_asked() {
    let user = User::new();
    let own = user.home().join("agent_protocol.py");
    std::fs::write(&own, "mine").unwrap();
    user.run(&["events", "modules", "."]).ends(1, "--force");
    assert!(std::fs::read_to_string(&own).unwrap() == "mine" && !user.home().join("agent-protocol").exists());
    assert_eq!(user.json(&["events", "modules", ".", "--force"])["files"].as_array().unwrap().len(), 4);
    assert!(std::fs::read_to_string(&own).unwrap().contains("def publish_event"));
}
