//! The `workflow` command: adding, validating, testing and inspecting.

use serde_json::{Value, json};

use crate::support::term::eventually;
use crate::support::{Hub, Outcome, User};

const NOTE: &str = "\
workflow_id: note
name: 记事
trigger:
  event_type: research.*
  conditions:
    payload.importance: { gte: 7 }
steps:
  - agent: ocean-chat
    action: context_set
    input: { key: '{{payload.key}}', value: '{{payload.importance}}' }
    output_event: note.taken
  - condition: { previous.changed: false }
    agent: ocean-chat
    action: notify
    input: { text: 'Still {{payload.importance}}' }
";

fn with_file(name: &str, text: &str) -> (Hub, User) {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    std::fs::write(alice.home().join(name), text).unwrap();
    (hub, alice)
}

#[track_caller]
fn once_it_is(state: &str, user: &User, run: &str) -> Value {
    let inspect = || user.json(&["workflow", "inspect", run]);
    assert!(eventually(|| inspect()["state"] == state), "{:#}", inspect());
    inspect()
}

#[test]
fn a_workflow_is_added_replaced_disabled_and_removed() {
    let (_hub, alice) = with_file("note.yaml", NOTE);
    alice.run(&["workflow", "list"]).ends(0, "No workflows");
    assert_eq!(alice.run(&["workflow", "add", "note.yaml"]).ends(0, "neither is now").stdout, "Added note.\n");
    let renamed = Outcome::of(alice.command().args(["workflow", "add", "-"]), NOTE.replace("记事", "笔记").as_bytes());
    assert_eq!(renamed.ends(0, "").stdout, "Replaced note.\n");
    assert_eq!(alice.json(&["workflow", "disable", "note"])["enabled"], false);
    assert_eq!(alice.ok(&["workflow", "list"]), "note  disabled  research.*  笔记\n");
    assert_eq!(alice.json(&["workflow", "enable", "note"])["enabled"], true);
    assert!(alice.ok(&["workflow", "inspect", "note"]).contains("only if: previous.changed eq false"));
    assert_eq!(alice.ok(&["workflow", "validate"]), "note is valid.\n");
    alice.ok(&["workflow", "remove", "note"]);
    for command in ["enable", "disable", "remove", "test", "run", "inspect", "history"] {
        alice.run(&["workflow", command, "note"]).ends(1, "note");
    }
}

#[test]
fn validation_names_the_file_the_step_and_the_mistake_and_adds_nothing() {
    let (_hub, alice) = with_file("bad.yaml", &NOTE.replace("false }", "{ over: 1 } }"));
    for command in ["validate", "add", "test"] {
        alice
            .run(&["workflow", command, "bad.yaml"])
            .ends(1, "bad.yaml: steps[1].condition: unknown operator \"over\"");
    }
    let shown = alice.run(&["--json", "--lang", "zh", "workflow", "validate", "bad.yaml"]).ends(1, "运算符").json();
    assert_eq!(
        json!([shown["valid"], shown["workflows"][0]["mistakes"][0]["place"]]),
        json!([false, "steps[1].condition"])
    );

    std::fs::write(alice.home().join("own.yaml"), NOTE.replace("note.taken", "message.received")).unwrap();
    alice.run(&["workflow", "add", "own.yaml"]).ends(1, "own.yaml: steps[0].output_event: ");
    alice.run(&["workflow", "add", "."]).ends(1, "not an ordinary file");
    alice.run(&["workflow", "add", "absent.yaml"]).ends(1, "absent.yaml");
    assert_eq!(alice.json(&["workflow", "list"]), json!([]));
}

#[test]
fn a_file_is_checked_without_a_profile_and_an_agent_that_nothing_provides_is_a_warning() {
    let nobody = User::new();
    std::fs::write(nobody.home().join("w.yml"), NOTE.replacen("ocean-chat", "writer", 1)).unwrap();
    assert_eq!(nobody.run(&["workflow", "validate", "w.yml"]).ends(0, "w.yml: steps[0]: ").stdout, "w.yml is valid.\n");
}

#[test]
fn a_test_shows_what_would_happen_and_does_nothing() {
    let (_hub, alice) = with_file("note.yaml", NOTE);
    let shown = alice.ok(&["workflow", "test", "note.yaml", "--payload", r#"{"importance": 3}"#]);
    assert!(shown.contains("does not match: needs payload.importance gte 7, but payload.importance is 3"), "{shown}");
    assert!(shown.contains("no value for: payload.key"), "{shown}");

    alice.ok(&["events", "publish", "--type", "research.found", "--payload", r#"{"importance": 8, "key": "k"}"#]);
    alice.ok(&["workflow", "add", "note.yaml"]);
    let state = || [&["events", "tail"], &["workflow", "history"], &["context", "list"]].map(|it| alice.json(it));
    let before = state();
    let shown = alice.json(&["workflow", "test", "note"]);
    assert_eq!(json!([shown["starts"], shown["event"]["event_type"]]), json!([true, "research.found"]));
    assert_eq!(shown["steps"][0]["input"], json!({ "key": "k", "value": 8 }));
    assert_eq!([&shown["steps"][0]["outlook"], &shown["steps"][1]["outlook"]], ["runs", "depends"]);
    assert_eq!(state(), before);

    std::fs::write(alice.home().join("event.json"), r#"{"event_type": "researcher.left"}"#).unwrap();
    assert_eq!(alice.json(&["workflow", "test", "note", "--event", "event.json"])["starts"], false);
}

#[test]
fn a_failed_run_is_inspected_retried_and_replayed() {
    let (_hub, alice) = with_file("note.yaml", &NOTE.replace("payload.key", "context.where"));
    alice.ok(&["workflow", "add", "note.yaml"]);
    let queued = alice.run(&["workflow", "run", "note", "--payload", r#"{"importance": 1}"#]).ends(0, "neither is now");
    let run = queued.stdout.trim();
    let _client = alice.spawn(&["serve", "--listen", "127.0.0.1:0"]);
    assert_eq!(once_it_is("failed", &alice, run)["failed_step"], "steps[0]");
    let shown = alice.ok(&["workflow", "inspect", run]);
    assert!(shown.contains("steps[0]  ocean-chat context_set  failed"), "{shown}");
    assert!(shown.contains("no value for: context.where"), "{shown}");

    alice.ok(&["context", "set", "where", "\"here\""]);
    alice.ok(&["workflow", "retry", run]);
    assert_eq!(once_it_is("completed", &alice, run)["steps"][1]["state"], "skipped");
    alice.run(&["workflow", "retry", run]).ends(1, run);

    let replay = alice.ok(&["workflow", "replay", run]);
    assert_eq!(once_it_is("completed", &alice, replay.trim())["steps"][1]["input"], json!({ "text": "Still 1" }));
    let history = alice.ok(&["workflow", "history", "note"]);
    assert_eq!(history.lines().filter_map(|line| line.split(' ').next()).collect::<Vec<_>>(), [replay.trim(), run]);
}

#[test]
fn each_example_is_added_as_it_is_printed() {
    let (_hub, alice) = with_file("note.yaml", NOTE);
    for language in ["en", "zh"] {
        let examples = alice.json(&["--lang", language, "workflow", "examples"]);
        assert_eq!(examples.as_array().unwrap().len(), 3);
        for example in examples.as_array().unwrap() {
            let file =
                alice.ok(&["--lang", language, "workflow", "examples", example["workflow_id"].as_str().unwrap()]);
            let added = Outcome::of(alice.command().args(["--json", "workflow", "add", "-"]), file.as_bytes());
            assert!(!added.stderr.contains("warning"), "{added:?}");
            assert_eq!(added.ends(0, "").json()["steps"], example["steps"]);
        }
    }
    alice.run(&["workflow", "examples", "evening"]).ends(1, "morning-meetings");
}
