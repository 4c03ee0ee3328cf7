//! Events: who gets them, resuming, and a reader that stops.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::methods::{Tour, without_nulls};
use super::methods_automation::workflows;
use super::methods_market::market;
use super::methods_people::{contacts, duplicates, strangers};
use super::methods_talk::{conversations, meetings, outbox, threads};
use super::{history_of, served_with};
use crate::support::gateway::{Client, Served, connect_params};
use crate::support::mock::address;
use crate::support::term::eventually;

fn resumed(served: &Served, token: &str, after: &Value) -> Client {
    let mut client = served.open();
    let mut params = connect_params(token);
    params["after"] = after.clone();
    client.hello = client.call("connect", params);
    client
}

#[test]
fn a_message_reaches_those_who_may_read_and_no_others() {
    let (mock, user, served, token) = served_with("");
    let mut reader = served.connect(&token);
    let mut writer = served.connect(&user.token(&["--scopes", "write"]));
    mock.deliver(&address('b'), "周五见");
    let event = reader.event("message.received");
    let printed = user.json(&["history", "Bob"]);
    for field in ["id", "direction", "peer", "contact", "kind", "text", "state", "at"] {
        assert_eq!(event[field], printed[0][field], "{field}");
    }
    assert_eq!((&event["text"], event.get("thread_id")), (&json!("周五见"), None));
    writer.call("send", json!({ "to": "Bob", "message": "好", "idempotencyKey": "k" }));
    reader.event("message.sent");
    writer.refused("no.such", json!({}));
    assert_eq!(writer.frames.iter().filter(|frame| frame["type"] == "event").count(), 1, "{:?}", writer.frames);
}

#[test]
fn a_status_is_passed_on_with_or_without_content() {
    let (mock, _user, served, token) = served_with("");
    let mut client = served.connect(&token);
    for status in [r#""typing_start""#, r#""done", "content": """#, r#""processing", "content": "50%""#] {
        mock.deliver(&address('b'), &format!(r#"{{"type": "status", "status": {status}}}"#));
    }
    for (status, content) in [("typing_start", None), ("done", None), ("processing", Some(&json!("50%")))] {
        let event = client.event("peer.status_changed");
        assert_eq!((&event["status"], event.get("content")), (&json!(status), content));
    }
}

#[test]
fn an_event_that_does_not_fit_its_shape_is_told_as_a_gap() {
    let (mock, user, served, token) = served_with("");
    let mut client = served.connect(&token);
    let history = history_of(&user);
    history.execute("INSERT INTO events (kind, at, payload) VALUES ('meeting.agreed', 0, '{}')", []).unwrap();
    let position = history.last_insert_rowid();
    mock.deliver(&address('b'), "next");
    assert_eq!(client.event("message.received")["text"], "next");
    let gaps: Vec<_> = client.frames.iter().filter(|it| it["event"] == "log.gap").map(|it| &it["payload"]).collect();
    assert_eq!(gaps, [&json!({ "reason": "unreadable", "after": position - 1, "position": position })]);
}

#[test]
fn a_client_resumes_across_a_crash_without_a_gap_or_a_repeat() {
    let (mock, user, served, token) = served_with("");
    let mut client = served.connect(&token);
    mock.deliver(&address('b'), "0");
    let last = client.event("message.received")["position"].clone();
    served.kill();
    for number in 1..=600 {
        mock.deliver(&address('b'), &number.to_string());
    }
    user.ok(&["check"]);

    let served = user.serve();
    for number in 601..=650 {
        mock.deliver(&address('b'), &number.to_string());
    }
    let mut client = resumed(&served, &token, &last);
    while client.frames.last().unwrap()["payload"]["text"] != "650" {
        client.receive().unwrap();
    }
    let texts = client.frames.iter().filter(|it| it["event"] == "message.received").map(|it| &it["payload"]["text"]);
    assert!(texts.map(|text| text.as_str().unwrap().parse::<u32>().unwrap()).eq(1..=650));
    assert!(client.frames.iter().filter_map(|frame| frame["seq"].as_u64()).zip(1..).all(|(seq, due)| seq == due));
}

#[test]
fn a_position_that_the_log_does_not_hold_is_told_as_a_gap() {
    let (mock, user, served, token) = served_with("");
    let mut client = served.connect(&token);
    mock.deliver(&address('b'), "pruned");
    let pruned = client.event("message.received")["position"].as_i64().unwrap();
    mock.deliver(&address('b'), "kept");
    client.event("message.received");
    served.kill();
    history_of(&user).execute("DELETE FROM events WHERE position <= ?", [pruned]).unwrap();

    let served = user.serve();
    let mut client = resumed(&served, &token, &json!(0));
    assert_eq!(client.event("log.gap"), json!({ "reason": "pruned", "after": 0, "position": pruned }));
    assert_eq!(client.event("message.received")["text"], "kept");
    assert_eq!(resumed(&served, &token, &json!(1_000_000)).event("log.gap")["reason"], "unknown");
}

#[test]
fn a_client_that_stops_reading_is_dropped_with_1008_and_the_others_get_everything() {
    let (mock, user, served, token) = served_with("max_buffered_bytes = 100000");
    let mut stopped = served.connect(&token);
    let mut reading = served.connect(&token);
    // More than the system's buffers hold.
    for number in 0..80 {
        mock.deliver(&address('b'), &format!("{number} {}", ".".repeat(100_000)));
    }
    for number in 0..80 {
        assert!(reading.event("message.received")["text"].as_str().unwrap().starts_with(&format!("{number} ")));
    }
    // Reading any sooner would count as having come back.
    let log = || std::fs::read_to_string(user.data_dir().join("ocean-chat.log")).unwrap_or_default();
    assert!(eventually(|| log().contains("had stopped reading")));
    assert_eq!(stopped.closed(), 1008);
    assert!(stopped.frames.len() < 80);
    assert_eq!(reading.call("health", json!({}))["ok"], true);
}

#[test]
fn a_pushed_event_holds_the_same_fields_as_a_queried_one() {
    let mut tour = Tour::start();
    for part in [conversations, threads, meetings, outbox, contacts, duplicates, strangers, workflows, market] {
        part(&mut tour);
    }
    // Names, tags and deliveries are as they are when an event is read, so both are read once nothing changes.
    assert!(eventually(|| tour.alice.json(&["outbox"]) == json!([])));
    let mut reader = resumed(&tour.served, &tour.alice.token(&["--scopes", "read"]), &json!(0));
    let mut queried = Vec::new();
    let mut after = json!(0);
    loop {
        let page = reader.call("events.query", json!({ "after": after, "source": "ocean-chat", "limit": 500 }));
        let Some(events) = page["events"].as_array().filter(|events| !events.is_empty()) else { break };
        queried.extend(events.iter().cloned());
        after = page["position"].clone();
    }

    let mut compared = BTreeSet::new();
    for event in &queried {
        let name = event["event_type"].as_str().unwrap();
        let is_of_a_discarded_message =
            name.starts_with("message.") && name != "message.discarded" && event["payload"].get("id").is_none();
        if is_of_a_discarded_message {
            continue;
        }
        let is_pushed = |frame: &&Value| frame["event"] == name && frame["payload"]["position"] == event["position"];
        while !reader.frames.iter().any(|frame| is_pushed(&frame)) {
            reader.receive().unwrap();
        }
        let mut expected = without_nulls(event["payload"].clone());
        expected["position"] = event["position"].clone();
        assert_eq!(reader.frames.iter().find(is_pushed).unwrap()["payload"], expected, "{name}");
        compared.insert(name);
    }
    assert!(compared.len() >= 30, "{compared:?}");
    let created = &queried.iter().find(|event| event["event_type"] == "thread.created").unwrap()["payload"];
    for field in ["thread_id", "subject", "payload", "direction", "message_id", "peer", "contact", "tags"] {
        assert!(created.get(field).is_some(), "{field}: {created}");
    }
}
