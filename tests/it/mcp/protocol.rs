//! Starting the server, the list of its tools, and input that is wrong.

use std::process::Command;

use serde_json::{Value, json};

use crate::commands::{each, on_a_mock};
use crate::support::mcp::Host;
use crate::support::{Outcome, User};

#[test]
fn the_tools_are_few_and_each_has_schemas_hints_and_a_row_in_the_reference() {
    let (_mock, user) = on_a_mock();
    let tools = user.mcp(&[]).tools();
    let reference = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference/mcp.md")).unwrap();
    assert!(tools.len() <= 16 && json!(tools).to_string().len() < 28_000, "{}", json!(tools).to_string().len());
    for tool in &tools {
        let name = tool["name"].as_str().unwrap();
        assert_eq!([&tool["inputSchema"]["type"], &tool["outputSchema"]["type"]], ["object"; 2], "{name}");
        assert!(
            tool["annotations"]["readOnlyHint"].is_boolean() && tool["annotations"]["destructiveHint"].is_boolean()
        );
        assert!(tool["description"].as_str().unwrap().ends_with('.') && !tool.to_string().contains("$ref"), "{name}");
        let row = reference.lines().find(|line| line.starts_with(&format!("| `{name}` |"))).expect(name);
        let required = tool["inputSchema"]["required"].as_array().cloned().unwrap_or_default();
        for field in tool["inputSchema"]["properties"].as_object().unwrap().keys() {
            let optional = if required.contains(&json!(field)) { "" } else { "?" };
            assert!(row.contains(&format!("`{field}{optional}`")), "{name} lacks {field}{optional}");
        }
    }
}

#[test]
fn every_revision_that_begins_with_initialize_is_spoken() {
    let (_mock, user) = on_a_mock();
    for revision in ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"] {
        let client =
            json!({ "protocolVersion": revision, "capabilities": {}, "clientInfo": { "name": "t", "version": "1" } });
        let lines = [
            json!({ "jsonrpc": "2.0", "id": 1, "method": "initialize", "params": client }),
            json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }),
            json!({ "jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": { "name": "find_contacts" } }),
        ];
        let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let printed = Outcome::of(user.command().arg("mcp"), input.as_bytes()).ends(0, "").stdout;
        let answers: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!((answers.len(), &answers[0]["result"]["protocolVersion"]), (2, &json!(revision)));
        assert!(answers[1]["result"]["content"][0]["text"].as_str().unwrap().contains("Bob"));
    }
}

#[test]
fn wrong_input_is_named_and_the_session_goes_on() {
    let (mock, user) = on_a_mock();
    let mut host = user.mcp(&[]);
    host.tools();
    host.write("not JSON at all");
    let unknown = host.begin("send_mesage", json!({}));
    assert!(host.response(unknown)["error"]["message"].as_str().unwrap().contains("no tool called"));
    let cases = [
        ("send_message", json!({ "to": "Bob" }), "text"),
        ("send_message", json!({ "to": "Bob", "text": "hi", "thread_id": "th_1" }), "thread_id"),
        ("read_messages", json!({ "who": "Bob", "limit": 0 }), "limit"),
        ("list_conversations", json!({ "cursor": "next" }), "cursor"),
        ("wait_for_messages", json!({ "timeout_seconds": -1 }), "timeout_seconds"),
        ("change_thread", json!({ "action": "start", "with": "Bob" }), "subject"),
        ("answer_meeting", json!({ "id": "m", "answer": "accept", "time": "3pm" }), "answer"),
        ("call_operation", json!({ "method": "contacts.lst" }), "method"),
        ("call_operation", json!({ "method": "contacts.get", "params": { "who": 3 } }), "who"),
    ];
    for (tool, arguments, field) in cases {
        assert_eq!(host.refused(tool, arguments)["field"], field, "{tool}");
    }
    for text in [" ".to_owned(), "x".repeat(200_000)] {
        host.refused("send_message", json!({ "to": "Bob", "text": text }));
    }
    let nobody = host.refused("send_message", json!({ "to": "Bo", "text": "hi" }));
    assert_eq!((&nobody["error"], each(&nobody["candidates"], "name")), (&json!("no_match"), vec!["Bob".to_owned()]));
    assert_eq!(host.leave(), Some(0));
    assert_eq!(mock.sent("content"), [""; 0]);
}

#[test]
fn what_cannot_start_says_why_on_standard_error_alone() {
    assert_eq!(User::new().run(&["mcp"]).ends(1, "setup").stdout, "");
    let (_mock, user) = on_a_mock();
    assert_eq!(user.run(&["mcp", "--name", " "]).ends(2, "name").stdout, "");
    Outcome::of(user.command().env("OCEAN_CHAT_AGENT", "Kimi").args(["mcp", "--name", "Claude"]), b"").ends(2, "Kimi");
    assert_eq!(user.ok(&["mcp"]), "", "a host that says nothing is no failure");
}

#[test]
fn the_printed_settings_start_the_same_profile_without_its_environment() {
    let (_mock, user) = on_a_mock();
    let settings = user.run(&["mcp", "--print-config", "--name", "Claude", "--read-only"]).ends(0, "").json();
    let server = &settings["mcpServers"]["ocean-chat"];
    let args: Vec<_> = server["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()).collect();
    assert_eq!(args[..4], ["mcp", "--read-only", "--name", "Claude"]);
    let elsewhere = User::new();
    let mut command = Command::new(server["command"].as_str().unwrap());
    let mut host = Host::start(command.args(args).env_clear().env("HOME", elsewhere.home()));
    assert_eq!(host.call("find_contacts", json!({}))["contacts"], json!([{ "name": "Bob", "who": "Bob" }]));
}
