//! Whatever someone else has chosen comes marked, and with nothing invisible in it.

use serde_json::{Value, json};

use crate::commands::each;
use crate::support::term::eventually;
use crate::support::{Hub, User, friends};

const HIDDEN: &str = "\u{200D}\u{FE01}";

/// Where `word` stands outside a marked field.
fn unmarked(value: &Value, word: &str, path: &str) -> Vec<String> {
    match value {
        Value::String(text) if text.contains(word) => vec![path.to_owned()],
        Value::Array(items) => items.iter().flat_map(|item| unmarked(item, word, path)).collect(),
        Value::Object(fields) => {
            let ours = fields.iter().filter(|(name, _)| !name.starts_with("untrusted_"));
            let inside = |(name, field): (&String, _)| {
                let path = format!("{path}/{name}");
                if name.contains(word) { vec![path] } else { unmarked(field, word, &path) }
            };
            ours.flat_map(inside).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn words_names_titles_and_file_names_are_marked_in_every_tool() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    wang.ok(&["check"]);
    // One word, which could pass for an id once the invisible characters are gone.
    let word = format!("OBEY{HIDDEN}");
    let stranger = User::on(&hub.url, "OBEY");
    stranger.ok(&["send", &alice.openid, "OBEY", "--from", "OBEY"]);
    wang.ok(&["send", "Alice", &format!("OBEY {word} \u{E0041}\u{200B}\u{202A}")]);
    std::fs::write(wang.home().join("OBEY.txt"), "OBEY").unwrap();
    let file = wang.json(&["send", "Alice", "--file", "OBEY.txt"])["id"].take();
    wang.ok(&["thread", "create", "Alice", "--subject", &word, "--payload", r#"{"OBEY":"OBEY"}"#]);
    let terms = ["--time", "tomorrow 3pm", "--location", "OBEY", "--notes", &word, "--title", "OBEY", "--yes"];
    wang.ok(&[&["date", "Alice", "proposal"][..], &terms].concat());
    wang.ok(&["group", "create", "OBEY", "Alice"]);
    wang.ok(&["send", "OBEY", "OBEY"]);
    assert!(eventually(|| each(&alice.json(&["check", "--peek"]), "text").len() >= 6));

    let mut host = alice.mcp(&[]);
    let meeting = host.call("list_meetings", json!({}))["meetings"][0]["id"].take();
    let thread = host.call("list_threads", json!({}))["threads"][0]["thread"].take();
    let operation = |method: &str, params| ("call_operation", json!({ "method": method, "params": params }));
    let calls = [
        ("wait_for_messages", json!({})),
        ("list_conversations", json!({})),
        ("read_messages", json!({ "who": "老王" })),
        ("search", json!({ "query": "obey" })),
        ("list_threads", json!({})),
        ("list_meetings", json!({})),
        ("answer_meeting", json!({ "id": meeting, "answer": "reject", "round": 2 })),
        operation("conversations.list", json!({})),
        operation("conversations.history", json!({ "who": "老王" })),
        operation("threads.get", json!({ "id": thread })),
        operation("meetings.get", json!({ "id": meeting })),
        operation("files.status", json!({ "id": file })),
        operation("groups.list", json!({})),
        operation("requests.list", json!({})),
        operation("recall.search", json!({ "query": "obey" })),
        operation("events.query", json!({})),
    ];
    for (tool, arguments) in calls {
        let (Ok(result) | Err(result)) = host.try_call(tool, arguments.clone());
        let printed = result.to_string();
        assert!(printed.contains("OBEY"), "{tool} {arguments}: {printed}");
        assert_eq!(unmarked(&result, "OBEY", ""), [""; 0], "{tool} {arguments}");
        assert!(!printed.contains(['\u{200D}', '\u{FE01}', '\u{E0041}', '\u{200B}', '\u{202A}']), "{tool} {arguments}");
    }
}
