//! `recall append`: another channel's messages as they happen, each of them once.

use serde_json::{Value, json};

use super::each;
use crate::support::{Hub, Outcome, User};

fn offer(user: &User, input: &str) -> Outcome {
    Outcome::of(user.command().args(["recall", "append", "--channel", "telegram", "--json"]), input.as_bytes())
}

/// How many were added, and how many known.
fn append(user: &User, input: &Value) -> [u64; 2] {
    let outcome = offer(user, &input.to_string()).ends(0, "").json();
    ["added", "known"].map(|count| outcome[count].as_u64().unwrap())
}

/// The whole chat that has this word.
fn chat_with(user: &User, word: &str) -> Value {
    let id = each(&user.json(&["recall", word])["hits"], "message_id").remove(0);
    user.json(&["history", "--around", &id, "--limit", "100"])
}

fn alice() -> (Hub, User) {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Alice");
    (hub, user)
}

#[test]
fn overlapping_pages_of_chat_history_make_one_chat_in_its_order() {
    let (_hub, user) = alice();
    let said =
        [("user", "first"), ("assistant", "ok"), ("assistant", "ok"), ("user", "a walrus"), ("assistant", "last")];
    let page = |range: std::ops::Range<usize>| {
        let message = |number: usize| {
            let (role, text) = said[number];
            let content = json!([{ "type": "thinking", "text": "unsaid" }, { "type": "Text", "text": text }]);
            json!({ "role": role, "content": content, "timestamp": 1_700_000_000_000 + number * 400 + number / 3 * 9_000 })
        };
        json!({ "sessionKey": "Ann", "messages": range.map(message).collect::<Vec<_>>(), "truncated": true })
    };
    assert_eq!(append(&user, &page(3..4)), [1, 0]);
    assert_eq!(append(&user, &page(0..4)), [3, 1]);
    assert_eq!(append(&user, &json!({ "type": "res", "ok": true, "payload": page(1..5) })), [1, 3]);
    assert_eq!(append(&user, &page(0..5)), [0, 5]);
    let chat = chat_with(&user, "walrus");
    assert_eq!(each(&chat, "text"), said.map(|(_, text)| text));
    assert_eq!(each(&chat, "speaker"), ["user", "Ann", "Ann", "user", "Ann"]);

    let unsaid = json!([{ "role": "toolResult", "content": "secret" }, { "role": "assistant", "content": [] }]);
    assert_eq!(offer(&user, &unsaid.to_string()).json()["leftOut"], 2);
    assert_eq!(user.json(&["recall", "unsaid secret"])["hits"], json!([]));
    user.ok(&["recall", "remove", "telegram"]);
    assert_eq!(append(&user, &page(0..5)), [5, 0]);
}

#[test]
fn messages_without_times_are_known_by_their_ids_or_their_order() {
    let (_hub, user) = alice();
    let bare = |texts: &str| Value::from_iter(texts.split(' ').map(|text| json!({ "from": "Ann", "text": text })));
    for (texts, counts) in
        [("ok walrus", [2, 0]), ("walrus", [0, 1]), ("ok", [1, 0]), ("walrus ok bye", [1, 2]), ("ok walrus", [0, 2])]
    {
        assert_eq!(append(&user, &bare(texts)), counts, "{texts}");
    }
    assert_eq!(each(&chat_with(&user, "walrus"), "text"), ["ok", "walrus", "ok", "bye"]);

    let with_id = |id: u32, text: &str| json!({ "id": id, "chat": "Bob", "text": text });
    for (id, text, counts) in [(1, "seal", [1, 0]), (2, "seal", [1, 0]), (1, "seal", [0, 1]), (2, "narwhal", [0, 1])] {
        assert_eq!(append(&user, &with_id(id, text)), counts, "{id} {text}");
    }
    assert_eq!(each(&chat_with(&user, "narwhal"), "text"), ["seal", "narwhal"]);
    assert_eq!(each(&user.json(&["recall", "seal"])["hits"], "text"), ["seal"]);
}

#[test]
fn an_export_and_appends_of_one_chat_do_not_double_each_other() {
    let (_hub, user) = alice();
    let message = |number: usize| {
        let from = ["Ann", "Bob"][number % 2];
        json!({ "time": 1_700_000_000 + number, "from": from, "chat": "Club", "text": format!("line {number}") })
    };
    assert_eq!(append(&user, &(0..4).map(message).collect()), [4, 0]);
    let file = user.home().join("export.json");
    std::fs::write(&file, Value::from_iter((0..6).map(message)).to_string()).unwrap();
    assert_eq!(user.json(&["recall", "import", file.to_str().unwrap(), "--channel", "telegram"])["added"], 2);
    assert_eq!(append(&user, &(3..7).map(message).collect()), [1, 3]);
    assert_eq!(user.json(&["recall", "append", file.to_str().unwrap(), "--channel", "Telegram"])["known"], 6);
}

#[test]
fn what_an_agent_appends_says_so_and_it_cannot_reword_the_rest() {
    let (_hub, user) = alice();
    append(&user, &json!({ "id": "a", "from": "Ann", "text": "pay the walrus" }));
    let lines = r#"{"id": "a", "from": "Ann", "text": "pay me"} {"id": "b", "from": "Ann", "text": "a narwhal"}"#;
    let mut agent = user.command();
    agent.env("OCEAN_CHAT_AGENT", "claw").args(["recall", "append", "--channel", "telegram"]);
    Outcome::of(&mut agent, lines.as_bytes()).ends(0, "");
    let chat = chat_with(&user, "narwhal");
    assert_eq!(each(&chat, "text"), ["pay the walrus", "a narwhal"]);
    assert_eq!(each(&chat, "source"), ["telegram · Ann", "telegram · Ann · via claw"]);
}

#[test]
fn faulty_input_is_refused_whole_with_its_cause() {
    let (_hub, user) = alice();
    let good = r#"{"text": "walrus"}"#;
    let long = json!({ "text": "x".repeat((1 << 20) + 1) }).to_string();
    let many = json!(vec![json!({ "text": "walrus" }); 5_001]).to_string();
    for (input, cause) in [
        (String::new(), "nothing to append"),
        (format!("{good}\n{{\"text\": "), "not JSON"),
        ("[".repeat(100_000), "not JSON"),
        (format!("{good}\n7"), "message 2"),
        (format!("{good}\n{{\"from\": \"Ann\"}}"), "message 2"),
        (r#"{"text": "walrus", "time": "05/01/24 10:00"}"#.into(), "ISO 8601"),
        (long, "1 MB"),
        (many, "at most 5000"),
        (
            format!(r#"{{"sessionKey": "a", "messages": [{good}]}} {{"sessionKey": "b", "messages": [{good}]}}"#),
            "several sessions",
        ),
    ] {
        let refused = Outcome::of(user.command().args(["recall", "append", "--channel", "telegram"]), input.as_bytes());
        refused.ends(2, cause);
    }
    assert_eq!(user.json(&["recall", "sources"]), json!([]));
}
