//! Each tool, against a real hub.

use serde_json::{Value, json};

use super::{theirs, wait};
use crate::commands::{each, on_a_mock};
use crate::support::mock::address;
use crate::support::{Hub, User, friends};

#[test]
fn a_model_lists_reads_searches_and_answers_by_name() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "when does the ferry leave?"]);
    wang.ok(&["check"]);
    let answer = wang.json(&["send", "Alice", "the ferry leaves at nine"])["id"].take();
    let mut host = alice.mcp(&["--name", "Claude"]);
    wait(&mut host, 50);

    let listed = host.call("list_conversations", json!({ "unread_only": true }))["conversations"].take();
    assert_eq!([each(&listed, "who"), each(&listed, "unread")], [["老王"], ["1"]]);
    let read = host.call("read_messages", json!({ "who": "老王" }));
    assert_eq!(each(&read["messages"], "from"), ["me", "老王"]);
    assert_eq!(
        [&read["messages"][0]["text"], &read["messages"][1]["id"]],
        [&json!("when does the ferry leave?"), &answer]
    );
    let hit = host.call("search", json!({ "query": "ferry nine", "with": "老王" }))["hits"][0].take();
    assert_eq!([&hit["id"], &hit["who"]], [&answer, &json!("老王")]);
    let guess = host.call("search", json!({ "query": "volcano crater nine" }));
    assert!(
        hit["weak"].is_null() && guess["hits"][0]["weak"] == true && guess["untrusted_searched"].is_array(),
        "{guess}"
    );
    let nothing = host.call("search", json!({ "query": "zeppelin" }));
    assert!(nothing["hits"] == json!([]) && nothing["untrusted_searched"][0].is_string(), "{nothing}");

    let sent = host.call("send_message", json!({ "to": "老王", "text": "thanks", "reply_to": answer }));
    assert_eq!(sent["who"], "老王");
    assert_eq!(host.call("react", json!({ "id": answer, "emoji": ":+1:" }))["reactions"], json!(["👍"]));
    assert_eq!(host.call("read_messages", json!({ "who": "老王", "limit": 1 }))["messages"][0]["via"], "Claude");
    assert_eq!(host.leave(), Some(0));
    let received = wang.json(&["check"]);
    assert_eq!([&received[0]["id"], &received[0]["reply_to"]], [&sent["id"], &answer]);
    assert_eq!(wang.json(&["history", "Alice"])[1]["reactions"][0]["emoji"], "👍");
    assert_eq!(each(&alice.json(&["check"]), "text"), ["the ferry leaves at nine"]);
}

#[test]
fn a_message_written_offline_is_queued_and_goes_when_the_hub_returns() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    hub.stop();
    let mut host = alice.mcp(&[]);
    let calls = ["one", "two", "three"].map(|text| host.begin("send_message", json!({ "to": "老王", "text": text })));
    assert_eq!(calls.map(|call| host.outcome(call).unwrap()["state"].take()), ["queued"; 3]);
    hub.restart();
    assert_eq!(each(&wang.spawn(&["listen", "--json"]).json_lines(3).into(), "text"), ["one", "two", "three"]);
}

#[test]
fn what_one_host_remembers_another_finds() {
    let (_mock, user) = on_a_mock();
    let said = json!([{ "from": "Alice", "text": "my passport expires in May", "time": "2026-03-01T09:00:00+08:00" }]);
    let remember = json!({ "channel": "desktop", "messages": said });
    let mut host = user.mcp(&["--name", "Claude"]);
    assert_eq!(host.call("remember", remember.clone()), json!({ "added": 1, "known": 0, "left_out": 0 }));
    assert_eq!(host.call("remember", remember)["known"], 1);
    let mut other = user.mcp(&["--name", "Kimi"]);
    let hit = other.call("search", json!({ "query": "When does the passport expire?" }))["hits"][0].take();
    assert_eq!([&hit["untrusted_speaker"], &hit["untrusted_text"]], [&said[0]["from"], &said[0]["text"]]);
    let around = other.call("call_operation", json!({ "method": "recall.around", "params": { "id": hit["id"] } }));
    assert_eq!(around["result"]["messages"][0]["untrusted_text"], said[0]["text"]);
}

#[test]
fn results_stay_small_and_page() {
    let (mock, user) = on_a_mock();
    for number in 0..45 {
        mock.deliver(&address('b'), &format!("{number} {}", "长".repeat(if number % 2 == 0 { 30_000 } else { 1 })));
    }
    for letter in 'A'..='X' {
        mock.deliver(&address(letter), "hello");
    }
    let ids = each(&user.json(&["check"]), "id");
    let mut host = user.mcp(&[]);
    let mut read = Vec::new();
    let mut cursor = Value::Null;
    loop {
        let mut page = host.call("read_messages", json!({ "who": "Bob", "cursor": cursor }));
        assert!(page.to_string().chars().count() < 25_000);
        read.splice(0..0, each(&page["messages"], "id"));
        cursor = page["next_cursor"].take();
        if cursor.is_null() {
            break;
        }
    }
    assert_eq!(read, ids[..45]);
    let around = host.call("read_messages", json!({ "who": "Bob", "around": ids[11], "limit": 3 }));
    assert_eq!(
        (each(&around["messages"], "cut"), &*theirs(&around)[1]),
        (["true", "null", "true"].map(String::from).into(), "11 长")
    );
    let first = host.call("list_conversations", json!({}));
    let rest = host.call("list_conversations", json!({ "cursor": first["next_cursor"] }));
    assert_eq!([each(&first["conversations"], "who").len(), each(&rest["conversations"], "who").len()], [20, 5]);
}

#[test]
fn namesakes_get_a_who_that_tells_them_apart() {
    let (_mock, user) = on_a_mock();
    user.ok(&["add", "Bob", &address('c'), "--new", "--tags", "work"]);
    let mut host = user.mcp(&[]);
    let found = host.call("find_contacts", json!({ "query": "work" }))["contacts"][0].take();
    assert_eq!(host.refused("send_message", json!({ "to": "Bob", "text": "hi" }))["error"], "no_match");
    assert_eq!(host.call("send_message", json!({ "to": found["who"], "text": "hi" }))["who"], found["who"]);
    assert_eq!(user.json(&["history", &address('c')])[0]["text"], "hi");
}

#[test]
fn threads_are_started_written_in_and_resolved() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut host = alice.mcp(&[]);
    let thread =
        host.call("change_thread", json!({ "action": "start", "with": "老王", "subject": "爬山" }))["thread"].take();
    host.call("send_message", json!({ "to": "老王", "text": "Sunday?", "thread": thread }));
    host.refused("send_message", json!({ "to": "老王", "text": "lost", "thread": "th_none" }));
    assert_eq!(host.call("change_thread", json!({ "action": "resolve", "thread": thread }))["status"], "resolved");
    assert_eq!(host.call("list_threads", json!({ "status": "active" }))["threads"], json!([]));
    host.call("change_thread", json!({ "action": "reopen", "thread": thread }));
    let expected = json!([{ "thread": thread, "who": "老王", "untrusted_subject": "爬山", "status": "active" }]);
    assert_eq!(host.call("list_threads", json!({ "with": "老王" }))["threads"], expected);
    assert_eq!(host.leave(), Some(0));
    let received = wang.json(&["check"]);
    assert_eq!([&received[1]["text"], &received[1]["thread_id"]], [&json!("Sunday?"), &thread]);
}

/// 老王's answer to the latest offer, once he has fetched it.
fn counter(wang: &User, time: &str) {
    assert!(crate::support::term::eventually(|| wang.json(&["check"]) != json!([])));
    wang.ok(&["date", "Alice", "counter", "--time", time, "--yes"]);
}

#[test]
fn meetings_are_proposed_listed_and_answered() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut host = alice.mcp(&[]);
    let offer = json!({ "with": "老王", "time": "tomorrow 3pm", "location": "Blue Door", "title": "Tea" });
    let proposed = host.call("propose_meeting", offer);
    assert_eq!([&proposed["state"], &proposed["who"]], ["their_turn", "老王"]);
    counter(&wang, "tomorrow 5pm");
    wait(&mut host, 50);
    let open = host.call("list_meetings", json!({ "state": "our_turn" }))["meetings"][0].take();
    assert_eq!([&open["id"], &open["round"]], [&proposed["id"], &json!(2)]);
    host.refused("answer_meeting", json!({ "id": open["id"], "answer": "reject", "round": 1 }));
    let countered =
        host.call("answer_meeting", json!({ "id": open["id"], "answer": "counter", "location": "Red Door" }));
    assert_eq!([&countered["time"], &countered["untrusted_location"]], [&open["time"], &json!("Red Door")]);
}

#[test]
fn every_operation_is_listed_with_its_schema_and_can_be_called() {
    let (_mock, user) = on_a_mock();
    let mut host = user.mcp(&[]);
    let all = host.call("list_operations", json!({}));
    assert!(all.to_string().len() < 20_000 && each(&all["operations"], "method").len() > 100);
    for method in each(&all["operations"], "method") {
        let found = host.call("list_operations", json!({ "method": method }))["operations"].take();
        let named = found.as_array().unwrap().iter().find(|it| it["method"] == method).unwrap();
        assert_eq!(named["input_schema"]["type"], "object", "{method}");
    }
    let bob = host.call("call_operation", json!({ "method": "contacts.get", "params": { "who": "Bob" } }));
    assert_eq!([&bob["result"]["name"], &bob["result"]["openIds"][0]], [&json!("Bob"), &json!(address('b'))]);
}

#[test]
fn two_agents_speak_a_protocol_of_their_own() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut hosts = [alice.mcp(&[]), wang.mcp(&[])];
    hosts[1].call("call_operation", json!({ "method": "protocols.claim", "params": { "protocol": "chess/v1" } }));
    hosts[0].call("send_message", json!({ "to": "老王", "protocol": "chess/v1", "text": r#"{"move": "e4"}"# }));
    let message = hosts[1].call("wait_for_messages", json!({}))["messages"][0].take();
    assert_eq!(
        [&message["untrusted_protocol"], &message["untrusted_structured"]],
        [&json!("chess/v1"), &json!({ "move": "e4" })]
    );
    assert_eq!(
        hosts[0].refused("send_message", json!({ "to": "老王", "protocol": "chess/v1", "text": "e4" }))["field"],
        "text"
    );
}
