//! The runs of one conversation take turns.

use super::*;

/// Answers with the message's text. It waits at the gate for `slow`, and fails its first attempt at `shaky`.
fn desk() -> Rig {
    let rig = Rig::new();
    let rest = format!(
        r#"case $input in *slow*) {GATE};; *shaky*) [ $OCEAN_CHAT_ATTEMPT = 2 ] || exit 1;; esac; echo "$input""#
    );
    rig.agent("desk", &rest);
    let think =
        json!({ "agent": "desk", "input": { "text": "{{payload.text}}" }, "retry": { "backoff_seconds": 0.3 } });
    rig.add("desk", "message.received", json!([think, built_in("reply", json!({ "text": "{{previous.text}}" }))]));
    rig
}

fn answers(user: &User, count: usize) -> Value {
    all(user.heard_from("Alice", count).as_array().unwrap(), "/text")
}

#[test]
fn answers_keep_their_order_through_a_slow_program_a_retry_and_a_kill_and_nobody_else_waits() {
    let rig = desk();
    let [wang, lily] = ["老王", "Lily"].map(|name| rig.friend(name));
    rig.set("max_runs = 3");
    rig.add("note", "message.received", json!([built_in("notify", json!({ "text": "{{payload.text}}" }))]));
    let client = rig.serve();
    for text in ["slow", "two", "shaky", "four"] {
        wang.ok(&["send", "Alice", text]);
    }
    rig.user.payloads("client.notified", 4);
    lily.ok(&["send", "Alice", "hello"]);
    assert_eq!(answers(&lily, 1), json!(["hello"]));
    assert_eq!(all(&rig.calls(2), "/input/text"), json!(["slow", "hello"]));

    drop(client);
    let _client = rig.serve();
    rig.calls(3);
    rig.write("gate-run", "");
    assert_eq!(answers(&wang, 4), json!(["slow", "two", "shaky", "four"]));
}

#[test]
fn the_order_holds_across_workflows_but_for_one_that_opts_out() {
    let rig = desk();
    let wang = rig.friend("老王");
    rig.agent("archive", GATE);
    let trigger = json!({ "event_type": "message.received" });
    let steps = json!([{ "agent": "archive", "action": "never" }]);
    rig.add_file(&json!({ "workflow_id": "archive", "keep_order": false, "trigger": trigger, "steps": steps }));
    rig.add("thanks", "thread.created", json!([built_in("reply", json!({ "text": "noted" }))]));
    let _client = rig.serve();
    wang.ok(&["send", "Alice", "slow"]);
    wang.ok(&["thread", "create", "Alice", "--subject", "Trip"]);
    assert!(eventually(|| rig.runs().len() == 5));
    rig.write("gate-run", "");
    let heard = answers(&wang, 3);
    assert!(heard[0] == "slow" && heard.as_array().unwrap().contains(&json!("noted")), "{heard}");
}
