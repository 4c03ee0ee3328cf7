//! `send`, `check`, `listen`, `history` and `outbox`.

use serde_json::{Value, json};

use super::{each, numbered, on_a_mock, texts};
use crate::support::mock::{SEND, address};
use crate::support::term::Term;
use crate::support::{Hub, Outcome, User, friends};

#[test]
fn a_message_is_shown_once_and_stays_in_both_histories() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let sent = alice.json(&["send", "老王", "周五打球？", "🏸"]);
    let shape = |message: &Value, direction, peer: &str, contact, state| {
        assert!(message["at"].as_str().unwrap().ends_with("+08:00"));
        let expected = json!({ "id": message["id"], "direction": direction, "peer": peer, "contact": contact,
            "kind": "text", "text": "周五打球？ 🏸", "thread_id": null, "state": state, "encrypted": true,
            "author": alice.openid, "group": null, "reply_to": null, "edited": false, "deleted": false,
            "reactions": [], "file": null, "forwarded": false, "mentions": [], "mentions_me": false,
            "receipt": null, "at": message["at"] });
        assert_eq!(*message, expected);
    };
    shape(&sent, "out", &wang.openid, "老王", "sent");
    shape(&wang.json(&["check"])[0], "in", &alice.openid, "Alice", "received");
    assert_eq!(wang.run(&["check"]).ends(0, "No new messages").stdout, "");
    let silent = wang.run(&["check", "--silent-if-empty"]).ends(0, "");
    assert_eq!(silent.stdout + &silent.stderr, "");

    assert_eq!(wang.ok(&["send", "alice", "好"]), "Sent to Alice\n");
    assert!(alice.ok(&["check"]).ends_with(" 老王: 好\n"));
    assert_eq!(each(&alice.json(&["history", "老王", "--all"]), "direction"), ["out", "in"]);
    assert_eq!(texts(&wang.json(&["history", "Alice", "--limit", "1"])), ["好"]);
}

#[test]
fn history_shows_the_last_fifty_unless_asked_for_all() {
    let (mock, user) = on_a_mock();
    let all = numbered(1_100);
    for text in &all {
        mock.deliver(&address('b'), text);
    }
    assert_eq!(texts(&user.json(&["check"])), all);
    assert_eq!(texts(&user.json(&["history", "Bob"])), all[1_050..]);
    assert_eq!(texts(&user.json(&["history", "Bob", "--all"])), all);
}

#[test]
fn a_strangers_messages_take_the_name_that_they_are_saved_under() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let stranger = User::on(&hub.url, "Eve");
    stranger.ok(&["send", &alice.openid, "hi", "--from", "Your Boss"]);
    let shown = alice.ok(&["check"]);
    assert!(shown.contains(&stranger.openid) && !shown.contains("Boss"), "{shown}");
    assert_eq!(alice.json(&["history", &stranger.openid])[0]["contact"], Value::Null);
    alice.add("Eve", &stranger);
    assert_eq!(each(&alice.json(&["history", "Eve"]), "contact"), ["Eve"]);
}

#[test]
fn each_way_of_sending_puts_its_own_form_on_the_wire() {
    let (mock, user) = on_a_mock();
    let notice = r#"{"type":"system","content":"x"}"#;
    let wire = |arguments: &[&str], input: &[u8]| {
        Outcome::of(user.command().args(["send", "Bob"]).args(arguments), input).ends(0, "");
        mock.sent("content").pop().unwrap()
    };
    let parsed = |arguments: &[&str]| serde_json::from_str::<Value>(&wire(arguments, b"")).unwrap();
    assert_eq!(wire(&["-"], "\u{feff}一\r\n二\r\n".as_bytes()), "一\n二");
    assert_eq!(wire(&["-"], b"\xff\xfe\x60\x4f\x7d\x59\n\0"), "你好");
    assert_eq!(wire(&["--", "--json", "is", "text"], b""), "--json is text");
    assert_eq!(wire(&["--raw", notice], b""), notice);
    assert_eq!(parsed(&[notice]), json!({ "type": "message", "content": notice, "meta": {} }));
    assert_eq!(parsed(&["hi", "--from", "林晓"])["meta"]["sender_name"], "林晓");
    let expected = json!({ "type": "protocol", "protocol": "poll/v1", "structured": { "a": 1 } });
    assert_eq!(parsed(&["--protocol", "poll/v1", r#"{"a":1}"#]), expected);
    user.run(&["send", "Bob", "--protocol", "poll/v1", "{oops"]).ends(2, "must be JSON");
}

#[test]
fn on_a_terminal_only_the_first_message_is_previewed() {
    let (mock, user) = on_a_mock();
    let send = || Term::spawn(user.command().args(["send", "Bob", "hello"]), 80, 24);
    for (answer, code) in [("n\r", 1), ("\r", 0)] {
        let mut terminal = send();
        terminal.wait_for("Send it?");
        assert!(mock.requests(SEND).is_empty());
        terminal.type_text(answer);
        assert_eq!(terminal.wait_exit().exit_code(), code);
    }
    assert!(send().wait_exit().success());
    assert_eq!(mock.sent("content"), ["hello", "hello"]);
}

#[test]
fn a_named_reader_has_its_own_position_and_leaves_the_marks_alone() {
    let (mock, user) = on_a_mock();
    let read_by = |reader| texts(&user.json(&["check", "--reader", reader]));
    mock.deliver(&address('b'), "one");
    assert_eq!(read_by("agent"), ["one"]);
    mock.deliver(&address('b'), "two");
    assert_eq!(texts(&user.json(&["check"])), ["one", "two"]);
    assert_eq!(read_by("agent"), ["two"]);
    assert!(read_by("agent").is_empty());
    assert_eq!(read_by("../助手"), ["one", "two"]);
    mock.deliver(&address('b'), "three");
    assert_eq!(texts(&user.spawn(&["listen", "--json", "--reader", "agent"]).json_lines(1).into()), ["three"]);
    assert_eq!(texts(&user.json(&["check"])), ["three"]);
}

#[test]
fn messages_written_offline_go_out_in_order_with_the_next_command() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    hub.stop();
    for text in ["one", "regret", "two"] {
        assert_eq!(alice.run(&["send", "老王", text, "--json"]).ends(75, "cannot reach").json()["state"], "queued");
    }
    alice.run(&["check"]).ends(1, "3 messages have not been sent");
    alice.run(&["outbox", "discard", "msg_"]).ends(1, "3 unsent messages match");
    alice.run(&["outbox", "discard", ""]).ends(1, "no unsent message");
    let listed = alice.ok(&["outbox"]);
    alice.ok(&["outbox", "discard", listed.lines().nth(1).unwrap().split(' ').next().unwrap()]);
    hub.restart();
    alice.ok(&["send", "老王", "three"]);
    assert_eq!(texts(&wang.json(&["check"])), ["one", "two", "three"]);
    assert_eq!(alice.json(&["outbox"]), json!([]));
    assert_eq!(each(&alice.json(&["history", "老王"]), "state"), ["sent"; 3]);
}

#[test]
fn a_running_client_sends_what_was_written_offline_when_the_hub_returns() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let writer = alice.spawn(&["listen"]);
    let reader = wang.spawn(&["listen", "--json"]);
    hub.stop();
    writer.wait_for_note("cannot reach");
    alice.run(&["send", "老王", "one"]).ends(75, "Saved");
    alice.run(&["send", "老王", "two"]).ends(75, "Saved");
    hub.restart();
    assert_eq!(texts(&reader.json_lines(2).into()), ["one", "two"]);
    writer.wait_for_note("Connected again");
}
