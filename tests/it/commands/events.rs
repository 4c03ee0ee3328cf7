//! `events` and `context`.

use std::fs;

use serde_json::{Value, json};

use super::each;
use crate::support::{Hub, Outcome, User, friends};

impl User {
    pub fn publishes(&self, event_type: &str, payload: Value) -> Value {
        self.json(&["events", "publish", "--type", event_type, "--payload", &payload.to_string()])
    }

    pub fn events_that_fit(&self, flags: &[&str]) -> Value {
        self.json(&[&["events", "query"], flags].concat())
    }

    pub fn sets_automation(&self, lines: &str) {
        fs::create_dir_all(self.data_dir()).unwrap();
        fs::write(self.data_dir().join("config.toml"), format!("[automation]\n{lines}")).unwrap();
    }

    fn lets_events_age(&self, hours: i64) {
        let database = rusqlite::Connection::open(self.data_dir().join("history.db")).unwrap();
        database.execute("UPDATE events SET at = at - ?", [hours * 3_600_000]).unwrap();
        self.let_minutes_pass(hours * 60);
    }
}

#[test]
fn a_published_event_is_found_by_pattern_source_position_and_id() {
    let user = User::new();
    let flags = ["events", "publish", "--type", "research.a.b", "--payload", r#"{"题":1}"#, "--source", "scout"];
    let first = user.json(&[&flags[..], &["--priority", "high"]].concat());
    user.publishes("researcher.a", json!({}));
    user.publishes("research.a", json!({}));
    assert_eq!((&first["payload"], &first["metadata"]), (&json!({ "题": 1 }), &json!({ "priority": "high" })));
    let id = first["event_id"].as_str().unwrap();
    assert_eq!(id.split('_').map(str::len).collect::<Vec<_>>(), [3, 8, 6, 8]);
    assert_eq!(user.json(&["events", "show", id]), first);

    let types = |flags: &[&str]| each(&user.events_that_fit(flags), "event_type");
    assert_eq!(types(&["--type", "research.*"]), ["research.a.b", "research.a"]);
    assert_eq!(types(&["--source", "scout"]), ["research.a.b"]);
    assert_eq!(types(&["--count", "2"]), ["researcher.a", "research.a"]);
    assert_eq!(types(&["--after", &first["position"].to_string(), "--count", "1"]), ["researcher.a"]);
    assert_eq!(types(&["--type", "none.*,nor.this"]), [""; 0]);
    let metrics = user.json(&["events", "metrics"]);
    assert_eq!((&metrics["events"], &metrics["by_source"]), (&json!(3), &json!({ "scout": 1, "user": 2 })));
    assert_eq!(user.json(&["events", "status"])["position"], 3);
}

#[test]
fn since_reads_words_in_both_languages() {
    let user = User::new();
    user.publishes("old.one", json!({}));
    user.lets_events_age(3);
    user.publishes("new.one", json!({}));
    for (since, count) in [
        ("1 hour ago", 1),
        ("an hour ago", 1),
        ("半小时前", 1),
        ("200m", 2),
        ("四个小时前", 2),
        ("yesterday", 2),
        ("2999-01-01", 0),
    ] {
        assert_eq!(each(&user.events_that_fit(&["--since", since]), "event_id").len(), count, "{since}");
    }
    user.run(&["events", "query", "--since", "whenever"]).ends(2, "1 hour ago");
}

#[test]
fn a_file_in_any_encoding_published_twice_is_one_event_that_cannot_claim_a_cause() {
    let user = User::new();
    let event = json!({
        "event_id": "mine", "event_type": "goal.scored", "timestamp": "2026-01-28T09:30:00.123456", "team": "海",
        "payload": { "by": "老王" }, "metadata": { "caused_by": "evt_x", "depth": 99, "tags": ["a"] },
    });
    let utf16: Vec<u8> = format!("\u{feff}{event:#}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(user.home().join("event.json"), utf16).unwrap();
    let first = user.json(&["events", "publish", "--file", "event.json"]);
    let piped =
        Outcome::of(user.command().args(["--json", "events", "publish", "--file", "-"]), event.to_string().as_bytes());
    assert_eq!((&piped.json(), user.events_that_fit(&[])), (&first, json!([first])));
    assert_eq!(first["timestamp"], "2026-01-28T01:30:00.123Z");
    assert_eq!(first["metadata"], json!({ "priority": "normal", "team": "海", "tags": ["a"] }));
    let strftime = br#"{"event_type": " a.b ", "timestamp": "2026-01-28 09:30:00+0200"}"#;
    let piped = Outcome::of(user.command().args(["--json", "events", "publish", "--file", "-"]), strftime);
    assert_eq!(piped.json()["timestamp"], "2026-01-28T07:30:00.000Z");
    user.run(&["events", "publish", "--type", "other.type", "--id", "mine"]).ends(2, "another type");
}

#[test]
fn a_bad_event_is_refused_with_its_cause_and_nothing_is_stored() {
    let user = User::new();
    user.sets_automation("max_event_kb = 1");
    let publish = |flags: &[&str]| user.run(&[&["events", "publish"], flags].concat());
    publish(&["--type", "message.received"]).ends(1, "own events");
    publish(&["--type", "workflow.completed"]).ends(1, "own events");
    publish(&["--type", "a.b", "--source", "ocean-chat"]).ends(1, "built-in agent");
    publish(&["--file", "missing.json"]).ends(1, "missing.json");
    publish(&["--file", "."]).ends(1, "not an ordinary file");
    publish(&["--type", "a.*"]).ends(2, "a.*");
    publish(&["--type", "a.b", "--payload", "{oops}"]).ends(2, "--payload is not valid JSON");
    publish(&["--type", "a.b", "--payload", &json!("x".repeat(1024)).to_string()]).ends(2, "max_event_kb");
    publish(&["--type", "a.b", "--payload", &("[".repeat(65) + &"]".repeat(65))]).ends(2, "64 levels");
    for (content, cause) in [
        ("[]", "one JSON object"),
        (r#"{"event_type": "a.b", "timestamp": "noon"}"#, "ISO 8601"),
        (r#"{"event_type": "a.b", "metadata": {"priority": "urgent"}}"#, "low, normal or high"),
        (&" ".repeat(9_000), "too large"),
    ] {
        fs::write(user.home().join("bad.json"), content).unwrap();
        publish(&["--file", "bad.json"]).ends(2, "bad.json").ends(2, cause);
    }
    assert_eq!(user.events_that_fit(&[]), json!([]));
    assert_eq!(each(&user.json(&["events", "audit"]), "subject"), ["message.received", "workflow.completed", "a.b"]);
    user.publishes("message.summarised", json!({}));
}

#[test]
fn following_prints_what_other_processes_publish_and_keeps_it_inert() {
    let user = User::new();
    user.publishes("a.before", json!({}));
    let tail = user.spawn(&["--json", "events", "tail", "--follow", "--type", "a.*"]);
    tail.json_lines(1);
    user.publishes("b.other", json!({}));
    let last = user.publishes("a.after", json!({ "text": "\u{1b}[2J\u{9b}\u{202e}" }));
    assert_eq!(tail.json_lines(2)[1..], *std::slice::from_ref(&last));
    for shown in [user.ok(&["events", "tail"]), user.ok(&["events", "show", last["event_id"].as_str().unwrap()])] {
        assert!(shown.contains("a.after") && !shown.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{shown:?}");
    }
}

#[test]
fn our_own_events_say_who_did_what_and_internal_ones_stay_hidden() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["tag", "老王", "customer"]);
    wang.ok(&["thread", "create", "Alice", "--subject", "退款", "--payload", r#"{"order": 7}"#]);
    let message = &alice.json(&["check"])[0];
    alice.ok(&["gateway", "token"]);
    alice.ok(&["gateway", "revoke", "agent"]);

    let found = alice.events_that_fit(&["--type", "message.received,thread.created"]);
    let received = &found[0];
    let created = &found[1]["payload"];
    for field in ["id", "contact", "peer", "text", "thread_id", "direction"] {
        assert_eq!(received["payload"][field], message[field], "{field}");
    }
    assert_eq!(alice.json(&["events", "show", received["event_id"].as_str().unwrap()]), *received);
    let told =
        json!([created["direction"], created["contact"], created["tags"], created["subject"], created["payload"]]);
    assert_eq!(told, json!(["in", "老王", ["customer"], "退款", { "order": 7 }]));
    assert_eq!(wang.events_that_fit(&["--type", "thread.*"])[0]["payload"]["direction"], "out");
    assert_eq!(alice.events_that_fit(&["--type", "token.*"]), json!([]));
}

#[test]
fn events_stay_for_as_many_days_as_the_settings_say() {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Alice");
    user.sets_automation("keep_days = 10");
    let publish = || user.json(&["events", "publish", "--type", "a.b", "--id", "same"])["position"].clone();
    let first = publish();
    // It goes at the second clean-up that finds it old.
    for (hours, is_kept) in [(8 * 24, true), (7, true), (3 * 24, true), (7, false)] {
        user.lets_events_age(hours);
        user.ok(&["check"]);
        assert_eq!(publish() == first, is_kept);
    }
}

#[test]
fn the_context_keeps_json_under_dotted_keys_within_its_bounds() {
    let user = User::new();
    user.ok(&["context", "set", "user", r#"{"name": "Alice"}"#]);
    user.ok(&["context", "set", "user.city", r#""杭州""#]);
    user.ok(&["context", "set", "low", "-5"]);
    assert_eq!(user.json(&["context", "get", "user.name"]), "Alice");
    assert_eq!(user.json(&["context", "get", "user"]), json!({ "name": "Alice", "city": "杭州" }));
    user.run(&["context", "set", "city", "Hangzhou"]).ends(2, "own quotes");
    user.run(&["context", "set", "a..b", "1"]).ends(2, "cannot be a key");
    let large = json!("x".repeat(1 << 20)).to_string();
    Outcome::of(user.command().args(["context", "set", "low", "-"]), large.as_bytes()).ends(1, "nothing was changed");
    user.ok(&["context", "remove", "user"]);
    assert_eq!(user.json(&["context", "list"]), json!({ "low": -5, "user.city": "杭州" }));
    user.run(&["context", "get", "user.name"]).ends(1, "no key");
}
