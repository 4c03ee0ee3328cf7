//! A host is an agent like any other: it asks, it can be narrowed, and it is audited.

use serde_json::{Value, json};

use super::wait;
use crate::commands::{each, on_a_mock};
use crate::support::mcp::Host;
use crate::support::mock::address;
use crate::support::{Hub, friends};

fn operation(method: &str, params: Value) -> Value {
    json!({ "method": method, "params": params })
}

#[track_caller]
fn approval_for(host: &mut Host, tool: &str, arguments: Value) -> String {
    let held = host.refused(tool, arguments);
    assert_eq!(held["error"], "needs_approval", "{held}");
    held["approval"].as_str().unwrap().to_owned()
}

#[test]
fn a_message_to_a_stranger_waits_for_the_user_and_the_host_cannot_answer_for_them() {
    let (mock, user) = on_a_mock();
    let mut host = user.mcp(&["--name", "Claude", "--yes"]);
    let [first, second] = ['s', 't']
        .map(|letter| approval_for(&mut host, "send_message", json!({ "to": address(letter), "text": "hi" })));
    let waiting = host.call("get_approval", json!({ "id": first }));
    assert!(
        waiting["state"] == "waiting" && waiting["untrusted_summary"].as_str().unwrap().contains("hi"),
        "{waiting}"
    );
    let own_yes = host.refused("call_operation", operation("approvals.approve", json!({ "id": first })));
    assert_eq!((&own_yes["error"], mock.sent("content").len()), (&json!("forbidden"), 0));
    user.mcp(&["--name", "Kimi"]).refused("get_approval", json!({ "id": first }));

    user.ok(&["approvals", "approve", &first]);
    user.ok(&["approvals", "dismiss", &second]);
    let states = [first, second].map(|id| host.call("get_approval", json!({ "id": id }))["state"].take());
    assert_eq!(states, ["approved", "dismissed"]);
    assert_eq!(mock.sent("to_openid"), [address('s')]);
}

#[test]
fn accepting_a_meeting_waits_for_the_user_unless_it_is_granted() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut host = alice.mcp(&["--name", "Claude"]);
    let offer = |host: &mut Host, time| {
        wang.ok(&["date", "Alice", "proposal", "--time", time, "--location", "Blue Door", "--yes"]);
        wait(host, 50);
        let open = host.call("list_meetings", json!({ "state": "our_turn" }));
        json!({ "id": open["meetings"][0]["id"], "answer": "accept" })
    };
    let accept = offer(&mut host, "tomorrow 3pm");
    alice.ok(&["approvals", "approve", &approval_for(&mut host, "answer_meeting", accept)]);
    assert_eq!(host.call("list_meetings", json!({}))["meetings"][0]["state"], "agreed");
    wang.ok(&["check"]);
    alice.ok(&["agent", "grant", "Claude", "meetings"]);
    let accept = offer(&mut host, "tomorrow 9am");
    assert_eq!(host.call("answer_meeting", accept)["state"], "agreed");
}

#[test]
fn a_read_only_host_reads_and_waits_and_changes_nothing() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), "one");
    let mut host = user.mcp(&["--read-only"]);
    let offered = each(&host.tools().into(), "name");
    assert!(offered.contains(&"search".into()) && !offered.contains(&"send_message".into()), "{offered:?}");
    assert_eq!(wait(&mut host, 50), ["one"]);
    assert!(wait(&mut host, 0).is_empty());
    let changes = [
        ("send_message", json!({ "to": "Bob", "text": "hi" })),
        ("call_operation", operation("contacts.update", json!({ "who": "Bob", "notes": "x" }))),
    ];
    for (tool, arguments) in changes {
        assert_eq!(host.refused(tool, arguments)["error"], "forbidden");
    }
    assert_eq!(each(&user.json(&["events", "audit", "--refused"]), "agent"), ["mcp", "mcp"]);
    assert_eq!(host.leave(), Some(0));
    assert_eq!(mock.sent("content"), [""; 0]);
}

#[test]
fn a_host_that_is_kept_to_some_people_learns_nothing_of_the_others() {
    let (mock, user) = on_a_mock();
    user.ok(&["add", "Carol", &address('c')]);
    user.ok(&["add", "Dan", &address('d'), "--tags", "work"]);
    for (letter, text) in [('c', "secret ferry"), ('b', "public ferry"), ('d', "office ferry"), ('s', "secret too")] {
        mock.deliver(&address(letter), text);
    }
    user.run(&["mcp", "--only", "Bobby"]).ends(3, "Bobby");
    user.run(&["mcp", "--only", " , "]).ends(2, "--only");
    let mut host = user.mcp(&["--only", "Bob,work"]);
    assert_eq!(wait(&mut host, 50), ["public ferry", "office ferry"]);
    assert!(wait(&mut host, 0).is_empty());
    for (tool, arguments) in
        [("list_conversations", json!({})), ("find_contacts", json!({})), ("search", json!({ "query": "ferry" }))]
    {
        let result = host.call(tool, arguments).to_string();
        assert!(result.contains("Bob") && result.contains("Dan"), "{tool}: {result}");
        assert!(!result.contains("Carol") && !result.contains("secret"), "{tool}: {result}");
    }
    host.refused("read_messages", json!({ "who": "Carol" }));
    let question = host.call("search", json!({ "query": "What did Carol say about the ferry today?" })).to_string();
    assert!(question.contains("public ferry") && !question.contains("secret"), "{question}");
    assert_eq!(
        host.refused("call_operation", operation("recall.around", json!({ "id": "passage:1" })))["error"],
        "forbidden"
    );
    host.refused("send_message", json!({ "to": "Carol", "text": "hi" }));
    assert!(!host.refused("read_messages", json!({ "who": "Car" })).to_string().contains("Carol"));
    assert_eq!(host.leave(), Some(0));
    assert_eq!(wait(&mut user.mcp(&[]), 0).len(), 4, "what it passed over is not lost to a host of the same name");
}
