//! The words of a message that is edited, deleted or has disappeared are in no file of either profile.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::{acquainted, settle};
use crate::support::term::eventually;
use crate::support::{Hub, User};

impl User {
    pub(super) fn let_timers_run_out(&self) {
        let database = rusqlite::Connection::open(self.data_dir().join("history.db")).unwrap();
        database.execute("UPDATE messages SET expires_at = 1 WHERE expires_at IS NOT NULL", []).unwrap();
    }

    pub(super) fn files_with(&self, word: &str) -> Vec<PathBuf> {
        files_with(self.home(), word)
    }
}

fn files_with(path: &Path, word: &str) -> Vec<PathBuf> {
    if let Ok(entries) = path.read_dir() {
        return entries.flatten().flat_map(|entry| files_with(&entry.path(), word)).collect();
    }
    let bytes = if path.is_file() { std::fs::read(path).unwrap_or_default() } else { Vec::new() };
    if String::from_utf8_lossy(&bytes).contains(word) { vec![path.to_owned()] } else { Vec::new() }
}

#[track_caller]
fn assert_forgotten(users: &[&User], word: &str) {
    let holding = || users.iter().flat_map(|user| user.files_with(word)).collect::<Vec<_>>();
    assert!(eventually(|| holding().is_empty()), "{word} is in {:?}", holding());
}

/// The index keeps of each word only what differs from the one before, so a search of its file could miss one.
fn is_indexed(user: &User, word: &str) -> bool {
    let index = rusqlite::Connection::open(user.data_dir().join("recall.db")).unwrap();
    index.execute_batch("CREATE VIRTUAL TABLE temp.terms USING fts5vocab(main, words, row)").unwrap();
    index.query_row("SELECT count(*) > 0 FROM terms WHERE term GLOB ? || '*'", [word], |row| row.get(0)).unwrap()
}

#[test]
fn with_commands_alone_they_are_gone_when_the_command_ends() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let long = format!("{} zqlong", "padding ".repeat(3_000));
    let [edited, deleted, mine] =
        ["ask Emma about zqedited", &long, "tell Emma my zqmine"].map(|text| alice.say("老王", text));
    alice.say("老王", "I met Emma today");
    alice.ok(&["edit", &mine, "tell Emma zqsecond"]);
    alice.ok(&["disappear", "老王", "1h"]);
    alice.say("老王", "call Emma about zqfleeting 玳瑁");
    settle(&[&wang, &alice]);
    for user in [&alice, &wang] {
        assert_eq!(user.json(&["pending"])[0]["name"], "Emma");
        user.ok(&["recall", "anything"]);
        assert!(is_indexed(user, "zqfleet") && user.files_with("zqedited").contains(&user.roster_path()));
        assert!(user.files_with("玳瑁").contains(&user.data_dir().join("history.db")));
    }
    wang.ok(&["pending", "reject", "Emma"]);

    alice.ok(&["edit", &edited, "never mind"]);
    alice.ok(&["delete", &deleted]);
    wang.ok(&["check"]);
    for user in [&alice, &wang] {
        user.ok(&["delete", &mine, "--for-me"]);
        user.let_timers_run_out();
        user.ok(&["backup", "backup.tar"]);
        assert!(!is_indexed(user, "zq"));
    }
    for word in ["zqedited", "zqlong", "zqmine", "zqsecond", "zqfleeting", "瑁"] {
        assert_forgotten(&[&alice, &wang], word);
    }
}

#[test]
fn while_clients_run_they_also_leave_the_logs_the_gateways_answers_and_the_workflows() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let notify = json!({ "agent": "ocean-chat", "action": "notify", "input": { "text": "Heard: {{payload.text}}" } });
    let mut passing_on = notify.clone();
    passing_on["output_event"] = "heard.something".into();
    let recall = json!({ "agent": "ocean-chat", "action": "recall", "input": { "query": "secret" } });
    let failing =
        json!({ "agent": "ocean-chat", "action": "send", "input": { "to": "{{payload.text}}", "text": "x" } });
    for (id, event_type, steps) in [
        ("first", "message.received", json!([passing_on, recall])),
        ("second", "heard.*", json!([notify])),
        ("third", "message.received", json!([failing])),
    ] {
        wang.automate(id, json!({ "event_type": event_type }), steps.as_array().unwrap());
    }
    let served = [alice.serve(), wang.serve()];
    let mut agent = served[0].connect(&alice.token(&["--scopes", "admin"]));
    let mut change = |method: &str, mut params: serde_json::Value| {
        params["idempotencyKey"] = agent.frames.len().to_string().into();
        agent.call(method, params)
    };
    change("conversations.setTimer", json!({ "who": "老王", "seconds": 3600 }));
    let [edited, deleted, fleeting] = ["secret zqedited", "secret zqdeleted", "secret zqfleeting"].map(|text| {
        let id = change("send", json!({ "to": "老王", "message": text }))["messageId"].take();
        change("messages.react", json!({ "id": id, "emoji": "👀" }));
        change("conversations.markRead", json!({ "who": "老王" }));
        id
    });
    let ended = || {
        wang.json(&["workflow", "history"])
            .as_array()
            .unwrap()
            .iter()
            .filter(|run| !run["finished_at"].is_null())
            .count()
    };
    assert!(eventually(|| ended() == 12));
    alice.ok(&["recall", "secret"]);

    change("messages.edit", json!({ "id": edited, "text": "never mind" }));
    change("messages.delete", json!({ "id": deleted }));
    assert_forgotten(&[&alice, &wang], "zqedited");
    assert_forgotten(&[&alice, &wang], "zqdeleted");
    assert_eq!(wang.message("Alice", fleeting.as_str().unwrap())["text"], "secret zqfleeting");
    alice.let_timers_run_out();
    wang.let_timers_run_out();
    assert_forgotten(&[&alice, &wang], "zqfleeting");
    assert!(!is_indexed(&alice, "zq") && !is_indexed(&wang, "zq"));
    assert_eq!(ended(), 12);
}

#[test]
fn many_messages_of_all_sizes_leave_no_scrap_between_those_that_stay() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let served = alice.serve();
    let mut agent = served.connect(&alice.token(&[]));
    let mut random = fastrand::Rng::with_seed(15);
    let mut doomed = Vec::new();
    for number in 0..300 {
        let word = if number % 3 == 0 { "staying " } else { "zqgoing " };
        let params =
            json!({ "to": "老王", "message": word.repeat(random.usize(1..120)), "idempotencyKey": number.to_string() });
        let id = agent.call("send", params)["messageId"].take();
        doomed.extend((number % 3 != 0).then_some(id));
    }
    assert!(eventually(|| alice.json(&["outbox"]) == json!([])));
    settle(&[&wang, &alice]);
    wang.ok(&["recall", "staying"]);
    random.shuffle(&mut doomed);
    for id in &doomed {
        agent.call("messages.delete", json!({ "id": id, "idempotencyKey": id }));
    }
    let left = || wang.history_with("Alice").to_string().contains("zqgoing");
    assert!(eventually(|| wang.run(&["check"]).code == 0 && !left()));
    assert_eq!(wang.json(&["recall", "staying", "--limit", "500"])["hits"].as_array().unwrap().len(), 100);
    let _running = wang.serve();
    assert_forgotten(&[&alice, &wang], "zqgoing");
}

/// Pages split and merge, and rows go without being overwritten, as in a profile of version 0.1.
const SCRAPS: &str = "PRAGMA secure_delete = OFF;
    CREATE TABLE notes (key INTEGER PRIMARY KEY, text); CREATE INDEX notes_by_text ON notes (text);
    WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 6000)
    INSERT INTO notes SELECT i * 7919 % 6007,
        i || replace(printf('%.*c', 1 + i * 31 % 90, 'x'), 'x', iif(i % 3, 'zqgoing ', 'staying ')) FROM n;
    DELETE FROM notes WHERE instr(text, 'zqgoing')";

/// With auto-vacuum, as in a build without `sqlite_dbpage`.
#[test]
fn a_history_whose_pages_cannot_be_wiped_is_written_again() {
    let hub = Hub::start();
    let (alice, _wang) = acquainted(&hub.url);
    let id = alice.say("老王", "regretted");
    let database = alice.database();
    database.execute_batch("PRAGMA auto_vacuum = INCREMENTAL; VACUUM").unwrap();
    database.execute_batch(SCRAPS).unwrap();
    let number = |sql: &str| database.query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap();
    assert!(number("PRAGMA freelist_count") > 0 && !alice.files_with("zqgoing").is_empty());

    alice.ok(&["delete", &id, "--yes"]);
    assert_eq!(alice.files_with("zqgoing"), Vec::<PathBuf>::new());
    assert_eq!((number("PRAGMA freelist_count"), number("SELECT count(*) FROM notes")), (0, 2_000));
}

#[test]
fn a_large_history_is_wiped_in_turns_and_is_not_written_again() {
    let hub = Hub::start();
    let (alice, _wang) = acquainted(&hub.url);
    let id = alice.say("老王", "regretted");
    let database = alice.database();
    // Each of its overflow pages is full of the byte with which a leaf starts.
    let fill = "CREATE TABLE ballast (bytes); INSERT INTO ballast VALUES (printf('%.*c', 36000000, char(13)))";
    database.execute_batch(fill).unwrap();
    database.execute_batch(SCRAPS).unwrap();
    let value = |sql: &str| database.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap();
    let kept = || {
        let all = "SELECT group_concat(key || text) || (SELECT bytes FROM ballast) FROM notes";
        (blake3::hash(value(all).as_bytes()), value("SELECT '' || page_count FROM pragma_page_count"))
    };
    let before = kept();

    alice.ok(&["delete", &id, "--yes"]);
    assert!(!alice.files_with("zqgoing").is_empty(), "one command has gone through all of it");
    for _ in 0..2 {
        alice.history_with("老王");
    }
    assert_eq!(alice.files_with("zqgoing"), Vec::<PathBuf>::new());
    assert_eq!(value("PRAGMA integrity_check"), "ok");
    assert_eq!(kept(), before);
}
