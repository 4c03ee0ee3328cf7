//! The methods that OpenClaw's clients know.

use serde_json::{Value, json};

use crate::support::gateway::Client;
use crate::support::{Hub, User, friends};

fn said(client: &mut Client, params: Value) -> Vec<String> {
    let history = client.call("chat.history", params);
    let line = |it: &Value| format!("{} {}", it["role"].as_str().unwrap(), it["content"][0]["text"].as_str().unwrap());
    history["messages"].as_array().unwrap().iter().map(line).collect()
}

fn start_thread(from: &User, to: &str, id: &str) {
    let thread = from.json(&["thread", "create", to, "--subject", "Trip"]);
    let history = from.json(&["history", to, "--limit", "1"]);
    let copy = history[0]["raw"].as_str().unwrap().replace(thread["thread_id"].as_str().unwrap(), id);
    from.ok(&["send", to, "--raw", &copy]);
}

#[test]
fn they_answer_in_the_shapes_of_the_protocol_and_pass_over_harmless_params() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let served = alice.serve();
    let mut client = served.connect(&alice.token(&[]));

    let health = client.call("health", json!({ "probe": true }));
    assert!(health["ok"] == true && health["ts"].as_i64().unwrap() > 1_600_000_000_000, "{health}");
    assert_eq!(client.call("system.echo", json!({ "text": "你好" })), json!({ "ok": true, "text": "你好" }));
    let send = json!({ "to": "老王", "message": "one", "idempotencyKey": "a", "channel": "oceanbus", "threadId": null,
                "accountId": "default", "gifPlayback": false, "silent": false, "mediaUrls": [], "sessionKey": "main" });
    let sent = client.call("send", send);
    let id = &alice.json(&["history", "老王"])[0]["id"];
    assert_eq!(sent, json!({ "runId": "a", "messageId": id, "channel": "oceanbus" }));
    wang.ok(&["send", "Alice", "two"]);
    client.event("message.received");
    let chat = json!({ "sessionKey": wang.openid, "message": "three", "idempotencyKey": "b", "deliver": true,
                       "attachments": [], "thinking": "low", "timeoutMs": 30_000, "agentId": "main" });
    client.call("chat.send", chat);

    assert_eq!(said(&mut client, json!({ "sessionKey": "老王" })), ["user one", "assistant two", "user three"]);
    let latest = client.call("chat.history", json!({ "sessionKey": "老王", "limit": 1, "maxChars": 9 }));
    let timestamp = latest["messages"][0]["timestamp"].as_i64().unwrap();
    let message = json!({ "role": "user", "content": [{ "type": "text", "text": "three" }], "timestamp": timestamp });
    assert_eq!(latest, json!({ "sessionKey": "老王", "messages": [message] }));
    assert_eq!(said(&mut client, json!({ "sessionKey": "老王", "offset": 1, "limit": 1 })), ["assistant two"]);
    assert_eq!(
        said(&mut client, json!({ "sessionKey": "老王", "maxChars": 3 })),
        ["user one", "assistant two", "user th…"]
    );
}

#[test]
fn bad_params_are_refused_by_name_and_send_nothing() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let served = alice.serve();
    let mut client = served.connect(&alice.token(&[]));
    let good = json!({
        "system.echo": { "text": "hi" },
        "send": { "to": "老王", "message": "hi", "idempotencyKey": "k" },
        "chat.send": { "sessionKey": "老王", "message": "hi", "idempotencyKey": "k" },
        "chat.history": { "sessionKey": "老王" },
    });
    let cases = [
        ("system.echo", "text", json!(null)),
        ("system.echo", "text", json!(7)),
        ("send", "to", json!(["老王"])),
        ("send", "to", json!(" ")),
        ("send", "message", json!(null)),
        ("send", "message", json!("\n")),
        ("send", "message", json!("x".repeat(128_001))),
        ("send", "threadId", json!({})),
        ("send", "mediaUrl", json!("photo.png")),
        ("send", "buffer", json!("aGk=")),
        ("send", "thread_id", json!("th_20270104_7e40d9")),
        ("send", "channel", json!("telegram")),
        ("send", "accountId", json!("work")),
        ("send", "deliver", json!(false)),
        ("send", "silent", json!(true)),
        ("send", "parseMode", json!("HTML")),
        ("chat.send", "deliver", json!(false)),
        ("chat.send", "deliver", json!("false")),
        ("chat.send", "channel", json!("telegram")),
        ("chat.send", "threadId", json!("th_20270104_7e40d9")),
        ("chat.send", "originatingTo", json!("someone else")),
        ("chat.history", "cursor", json!("c1")),
        ("chat.history", "maxChars", json!(0)),
        ("system.echo", "txet", json!("hi")),
        ("status", "deep", json!(true)),
        ("send", "idempotencyKey", json!(null)),
        ("send", "idempotencyKey", json!("")),
        ("send", "idempotencyKey", json!("k".repeat(257))),
        ("chat.send", "idempotencyKey", json!(1)),
        ("chat.send", "attachments", json!([{ "type": "image" }])),
        ("chat.history", "sessionKey", json!(null)),
        ("chat.history", "limit", json!(0)),
        ("chat.history", "limit", json!(1001)),
        ("chat.history", "limit", json!(-1)),
        ("chat.history", "limit", json!("5")),
    ];
    for (method, field, value) in cases {
        let mut params = good[method].clone();
        params[field] = value;
        let refusal = client.refused(method, params);
        assert_eq!((&refusal["code"], &refusal["details"]["field"]), (&json!("INVALID_REQUEST"), &json!(field)));
        assert!(refusal["message"].as_str().unwrap().contains(field), "{refusal}");
    }
    assert_eq!(client.refused("send", json!(["老王", "hi"]))["code"], "INVALID_REQUEST");
    assert_eq!(alice.json(&["history", "老王"]), json!([]));
}

#[test]
fn a_thread_is_named_by_its_whole_id_and_nobody_is_guessed() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let li = User::on(&hub.url, "Li");
    alice.add("Li", &li);
    let served = alice.serve();
    let mut client = served.connect(&alice.token(&[]));
    let thread = alice.json(&["thread", "create", "老王", "--subject", "Trip"]);
    let id = thread["thread_id"].as_str().unwrap();
    let send = |to: &str, thread: Option<&str>, text: &str| json!({ "to": to, "threadId": thread, "message": text, "idempotencyKey": text });

    client.call("send", send(id, None, "by id"));
    client.call("send", send("老王", Some(id), "by both"));
    client.call("send", send("老王", None, "outside"));
    assert_eq!(said(&mut client, json!({ "sessionKey": id, "limit": 2 })), ["user by id", "user by both"]);

    assert_eq!(client.refused("send", send("laowang", None, "no"))["details"]["candidates"][0]["name"], "老王");
    client.refused("send", send(id.split_at(id.len() - 1).0, None, "no"));
    client.refused("send", send("Li", Some(id), "no"));
    client.refused("send", send(id, Some("th_other"), "no"));
    // A peer cannot catch the mail for a name by calling a thread so.
    start_thread(&wang, "Alice", "Bob");
    while client.event("thread.created")["thread_id"] != "Bob" {}
    assert_eq!(client.refused("send", send("Bob", None, "no"))["details"]["candidates"], json!([]));
    client.call("send", send("老王", Some("Bob"), "meant"));
    assert!(!said(&mut client, json!({ "sessionKey": "老王" })).contains(&"user no".to_owned()));
    assert_eq!(alice.json(&["history", "Li"]), json!([]));
}

#[test]
fn history_comes_in_pages_and_keeps_the_newest_of_what_fits_a_frame() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let served = alice.serve();
    let mut client = served.connect(&alice.token(&[]));
    let send = |client: &mut Client, number: usize, text: String| {
        client.call("send", json!({ "to": "老王", "message": text, "idempotencyKey": number.to_string() }));
    };
    for number in 0..60 {
        send(&mut client, number, number.to_string());
    }
    let expected: Vec<_> = (5..60).map(|number| format!("user {number}")).collect();
    assert_eq!(said(&mut client, json!({ "sessionKey": "老王", "limit": 55 })), expected);

    for number in 60..63 {
        send(&mut client, number, format!("{number}{}", "长".repeat(120_000)));
    }
    let history = client.call("chat.history", json!({ "sessionKey": "老王" }));
    assert_eq!((&history["truncated"], history["messages"].as_array().unwrap().len()), (&json!(true), 2));
    assert!(history["messages"][1]["content"][0]["text"].as_str().unwrap().starts_with("62"));
}
