//! Other agents' protocols: claiming, receiving and sending.

use serde_json::{Value, json};

use super::{each, on_a_mock};
use crate::support::mock::address;
use crate::support::term::eventually;
use crate::support::{Hub, Outcome, User, friends};

const CHESS: &str = "chess/v1";

fn chess(structured: &Value) -> String {
    json!({ "type": "protocol", "protocol": CHESS, "structured": structured }).to_string()
}

fn as_agent(user: &User, name: &str, args: &[&str]) -> Outcome {
    Outcome::of(user.command().env("OCEAN_CHAT_AGENT", name).args(args), b"")
}

fn nested(levels: usize) -> String {
    "[".repeat(levels) + &"]".repeat(levels)
}

#[test]
fn a_claim_stops_the_notice_until_the_last_one_is_released() {
    let (mock, user) = on_a_mock();
    for agent in ["white", "white", "black"] {
        as_agent(&user, agent, &["protocol", "claim", CHESS]).ends(0, "");
    }
    assert_eq!(each(&user.json(&["protocol", "list"]), "agent"), ["black", "white"]);
    as_agent(&user, "other", &["protocol", "release", CHESS]).ends(1, "no claim");
    as_agent(&user, "black", &["protocol", "release", CHESS]).ends(0, "");

    let structured = json!({ "move": "e4\u{1b}[2J", "offer": null });
    mock.deliver(&address('b'), &chess(&structured));
    let mail = user.json(&["check"]).take();
    assert_eq!([&mail[0]["kind"], &mail[0]["protocol"]], ["protocol", CHESS]);
    assert_eq!((&mail[0]["structured"], &user.json(&["history", "Bob"])), (&structured, &mail));
    assert_eq!(mock.sent("content"), [""; 0]);

    user.ok(&["protocol", "release", CHESS]);
    mock.deliver(&address('b'), &chess(&json!({ "move": "d4" })));
    assert_eq!(user.json(&["check"])[0]["structured"]["move"], "d4");
    assert!(mock.sent("content")[0].contains("does not support chess/v1"));
    let lines = user.ok(&["history", "Bob"]);
    assert!(lines.contains("[chess/v1] move: e4") && lines.contains("[chess/v1] not supported"), "{lines}");
    assert!(!lines.contains('\u{1b}'), "{lines:?}");

    let deleted = user.json(&["delete", mail[0]["id"].as_str().unwrap(), "--for-me"]);
    assert_eq!((&deleted["deleted"], deleted.get("structured")), (&json!(true), None));
}

#[test]
fn it_travels_bare_to_another_client_and_sealed_to_ours_and_in_a_group() {
    let structured = json!({ "move": "e4", "clock": { "left": [60, null] } });
    let (mock, user) = on_a_mock();
    user.ok(&["send", "Bob", "--protocol", CHESS, &structured.to_string()]);
    assert_eq!(mock.sent("content"), [chess(&structured)]);

    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    wang.ok(&["protocol", "claim", CHESS]);
    alice.ok(&["group", "create", "Club", "老王"]);
    for to in ["老王", "Club"] {
        let sent = as_agent(&alice, "white", &["send", to, "--protocol", CHESS, &structured.to_string(), "--json"]);
        assert_eq!(sent.ends(0, "").json()["structured"], structured);
        let mail = wang.json(&["check"]).as_array_mut().unwrap().pop().unwrap();
        assert_eq!((&mail["structured"], &mail["encrypted"]), (&structured, &json!(true)), "{mail}");
        assert_eq!(mail["group"].is_string(), to == "Club");
    }
    assert_eq!(alice.json(&["check"]), json!([]));
}

#[test]
fn our_own_protocols_bad_names_and_what_is_too_much_are_refused() {
    let (mock, user) = on_a_mock();
    let ours = ["thread/v1", "date/negotiate/v1", "date/poll/v1", "deal/v1", "file/v1", "group/v1", "sealed/v1"];
    for name in ours {
        user.run(&["protocol", "claim", &format!("ocean-{name}")]).ends(2, "own protocols");
    }
    for name in ["", " chess", "a\nb", &"x".repeat(101)] {
        user.run(&["protocol", "claim", name]).ends(2, "visible characters");
        user.run(&["send", "Bob", "--protocol", name, "{}"]).ends(2, "visible characters");
    }
    user.run(&["send", "Bob", "--protocol", CHESS, &nested(64)]).ends(2, "63 levels");
    let long = json!("x".repeat(128_000)).to_string();
    Outcome::of(user.command().args(["send", "Bob", "--protocol", CHESS, "-"]), long.as_bytes()).ends(2, "128000");
    assert_eq!((user.json(&["protocol", "list"]), mock.sent("content").len()), (json!([]), 0));

    user.ok(&["send", "Bob", "--protocol", CHESS, &nested(63)]);
    mock.deliver(&address('b'), &mock.sent("content")[0]);
    assert_eq!(user.json(&["check"])[0]["structured"].to_string(), nested(63));
}

#[test]
fn claims_are_limited_and_go_with_their_agent() {
    let (_mock, user) = on_a_mock();
    user.ok(&["agent", "register", "--name", "referee"]);
    as_agent(&user, "referee", &["protocol", "claim", CHESS]).ends(0, "");
    user.ok(&["agent", "remove", "referee"]);
    assert_eq!(user.json(&["protocol", "list"]), json!([]));

    let served = user.serve();
    let mut client = served.connect(&user.token(&["--name", "white"]));
    user.token(&["--name", "white"]);
    let claim = |number: u32| json!({ "protocol": format!("game/v{number}"), "idempotencyKey": number.to_string() });
    for number in 0..100 {
        client.call("protocols.claim", claim(number));
    }
    assert!(client.refused("protocols.claim", claim(100))["message"].as_str().unwrap().contains("at most 100"));
    user.ok(&["gateway", "revoke", "1"]);
    assert_eq!(user.json(&["protocol", "list"]).as_array().unwrap().len(), 100);
    user.ok(&["gateway", "revoke", "2"]);
    assert_eq!(user.json(&["protocol", "list"]), json!([]));
}

#[test]
fn a_workflow_reads_the_structured_part_and_answers_in_the_protocol_but_never_a_notice() {
    let (mock, user) = on_a_mock();
    user.ok(&["protocol", "claim", CHESS]);
    let structured = json!({ "heard": "{{payload.structured.moves | null}}" });
    let input = json!({ "to": "{{payload.peer}}", "protocol": CHESS, "structured": structured });
    let step = json!({ "agent": "ocean-chat", "action": "send_protocol", "input": input });
    let workflow = json!({ "workflow_id": "echo", "trigger": { "event_type": "message.received" }, "steps": [step] });
    Outcome::of(user.command().args(["workflow", "add", "-"]), workflow.to_string().as_bytes()).ends(0, "");
    let _served = user.serve();

    mock.deliver(&address('b'), &json!({ "type": "system", "content": "not supported" }).to_string());
    mock.deliver(&address('b'), &chess(&json!({ "moves": ["e4", 1] })));
    assert!(eventually(|| each(&user.json(&["workflow", "history"]), "state") == ["completed"; 2]));
    assert!(eventually(|| user.json(&["outbox"]) == json!([])));
    assert_eq!(mock.sent("content"), [chess(&json!({ "heard": ["e4", 1] }))]);
}
