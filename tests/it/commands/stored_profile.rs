//! Profiles that version 0.1 wrote, which every later version must open. The fixtures are never made again.

use std::fs;

use serde_json::Value;

use super::{each, texts};
use crate::support::term::Term;
use crate::support::{User, dead_url};

const FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/profile-0.1.tar");
/// It has a token, an agent, a workflow with a failed run, an archive, and a listing with its mandate and a deal.
pub const AGENTS_FIXTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/profile-0.1-agents.tar");
const ITS_TOKEN: &str = "oct_2NaGqzYtRIHf9YWJqVGaiUDAzwcul4-6slWyXOeMGyM";

pub fn unpacked(fixture: &str) -> User {
    let user = User::new();
    tar::Archive::new(fs::File::open(fixture).unwrap()).unpack(user.home()).unwrap();
    fs::create_dir(user.roster_path().parent().unwrap()).unwrap();
    fs::rename(user.home().join("roster.json"), user.roster_path()).unwrap();
    user
}

/// The hub that it was made on is gone, and its port may be someone else's.
fn cut_off(user: &User) {
    let path = user.data_dir().join("identity.json");
    let mut identity: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    identity["hub"] = dead_url().into();
    fs::write(path, identity.to_string()).unwrap();
}

fn finds_everything(user: &User, unsent_state: &str) {
    cut_off(user);
    assert_eq!(user.json(&["whoami"])["name"], "Alice");
    let history = texts(&user.json(&["history", "老王", "--all"]));
    for text in ["Hello, 老王", "你好 🌊", "带上水", "Not sent yet"] {
        assert!(history.contains(&text.into()), "{history:?}");
    }
    let threads = user.json(&["thread", "list"]);
    assert_eq!([each(&threads, "subject"), each(&threads, "status")], [["周日爬山"], ["resolved"]]);
    let outbox = user.json(&["outbox"]);
    assert_eq!([texts(&outbox), each(&outbox, "state")], [["Not sent yet"], [unsent_state]]);
    let meetings = user.json(&["meetings"]);
    assert_eq!([each(&meetings, "state"), each(&meetings, "location")], [["agreed"], ["西湖"]]);
    let week = user.json(&["availability", "--from", "2027-01-04T00:00:00+08:00", "--to", "2027-01-11T00:00:00+08:00"]);
    assert!(each(&week["busy"], "title").contains(&"Stand-up".into()), "{week}");

    assert_eq!(user.json(&["show", "老王"])["tags"], serde_json::json!(["badminton"]));
    user.ok(&["undo"]);
    assert_eq!(user.json(&["show", "老王"])["tags"], serde_json::json!([]));
    Term::spawn(&user.command(), 100, 30).wait_for("half a thought");
}

#[test]
fn its_files_open_as_they_are() {
    let user = unpacked(FIXTURE);
    // The journal names its roster by path, which the fixture leaves blank.
    let history = rusqlite::Connection::open(user.data_dir().join("history.db")).unwrap();
    history.execute("UPDATE roster_changes SET roster = ?", [user.roster_path().to_str()]).unwrap();
    drop(history);
    finds_everything(&user, "queued");
}

#[test]
fn it_is_restored_as_a_backup() {
    let user = User::new();
    user.ok(&["restore", FIXTURE]);
    finds_everything(&user, "failed");
}

#[test]
fn what_agents_workflows_and_the_market_stored_opens_and_goes_on() {
    let user = unpacked(AGENTS_FIXTURE);
    cut_off(&user);
    assert_eq!(user.json(&["agent", "list"])[0]["permissions"]["publish"][0], "note.*");
    assert_eq!(user.json(&["context", "list"]), serde_json::json!({ "city": "杭州", "last": 1 }));
    assert_eq!(each(&user.json(&["recall", "lease"])["hits"], "full_text"), ["The lease ends in May"]);
    let run = user.json(&["workflow", "inspect", "run_87ef766a3791bd"]);
    assert_eq!(each(&run["steps"], "state"), ["done", "failed"]);

    assert_eq!(each(&user.trade(&["listings"]), "title"), ["山地车"]);
    let mandate = user.trade(&["mandates"])[0].clone();
    assert!(mandate["state"] == "running" && mandate["limits"]["priceCents"] == 48_000, "{mandate}");
    let deal = user.trade(&["show", "dl_35ca728d"]);
    assert_eq!([&deal["state"], &deal["payment_code"]], ["confirmed", "wxp://fixture"]);
    assert_eq!(
        each(&deal["moves"], "action"),
        ["offer", "offer", "offer", "accept", "order", "confirm", "payment_code"]
    );

    let served = user.serve();
    let mut client = served.connect(ITS_TOKEN);
    user.ok(&["events", "publish", "--type", "note.made", "--payload", r#"{"n": 2}"#]);
    client.event("workflow.failed");
    assert_eq!(user.json(&["context", "get", "last"]), 2);
}

#[test]
fn a_long_history_is_upgraded_with_progress_and_whole_after_a_kill() {
    const ADDED: i64 = 150_000;
    let user = unpacked(FIXTURE);
    cut_off(&user);
    let value = |sql: &str| -> i64 {
        let history = rusqlite::Connection::open(user.data_dir().join("history.db")).unwrap();
        history.query_row(sql, [], |row| row.get(0)).unwrap()
    };
    let crowd = format!(
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n <= {ADDED})
         INSERT INTO messages (id, peer, direction, kind, unread, at, text)
         SELECT 'id' || n, peer, iif(n % 2, 'in', 'out'), 'text', n % 2, at + n, 'line ' || n
         FROM numbers, messages WHERE position = 1;
         DELETE FROM messages WHERE position = (SELECT max(position) FROM messages)"
    );
    rusqlite::Connection::open(user.data_dir().join("history.db")).unwrap().execute_batch(&crowd).unwrap();
    let totals = || {
        [
            "SELECT count(*) FROM messages",
            "SELECT sum(position * length(id || direction || kind || text) + unread + at % 1000) FROM messages",
            "SELECT seq FROM sqlite_sequence WHERE name = 'messages'",
            "SELECT count(*) FROM outbox JOIN messages ON position = message",
        ]
        .map(value)
    };
    let before = totals();
    let version = value("PRAGMA user_version");

    let mut upgrading = user.spawn(&["history", "老王"]);
    upgrading.wait_for_note(&format!("10000 of {} messages", before[0]));
    upgrading.signal("KILL");
    upgrading.wait_exit();
    assert_eq!(value("PRAGMA user_version"), version);
    assert_eq!(totals(), before);

    let latest = user.run(&["history", "老王", "--limit", "2", "--json"]).ends(0, "Upgrading the history");
    let latest: Value = serde_json::from_str(&latest.stdout).unwrap();
    assert_eq!([texts(&latest), each(&latest, "direction")], [["line 149999", "line 150000"], ["in", "out"]]);
    assert_eq!(totals(), before);
    assert_eq!(value("SELECT count(*) FROM pragma_foreign_key_check"), 0);
    assert_eq!(value("SELECT count(*) FROM messages WHERE (author IS NULL) != (direction = 'out')"), 0);
    assert_eq!(value("SELECT sum(unread) FROM conversations"), value("SELECT sum(unread) FROM messages"));
    assert!(!user.run(&["outbox"]).stderr.contains("Upgrading"));
}

#[test]
fn an_upgrade_waits_for_a_running_earlier_version_and_several_may_start_it() {
    let user = unpacked(FIXTURE);
    cut_off(&user);
    let earlier = rusqlite::Connection::open(user.data_dir().join("history.db")).unwrap();
    earlier.execute_batch("PRAGMA journal_mode = WAL").unwrap();
    let read = || earlier.query_row("SELECT count(peer) FROM messages", [], |row| row.get::<_, i64>(0)).unwrap();
    let before = read();
    user.run(&["outbox"]).ends(1, "an earlier Ocean Chat still has it open");
    assert_eq!(read(), before);

    drop(earlier);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(texts(&user.json(&["outbox"])), ["Not sent yet"]));
        }
    });
}

#[test]
fn the_mentions_that_version_0_1_counted_still_count() {
    let user = unpacked(FIXTURE);
    cut_off(&user);
    user.edit_roster(|roster| roster["contacts"] = serde_json::json!([]));
    fs::write(user.home().join("chat.txt"), "老王来了\n问问老王\n").unwrap();
    user.ok(&["pending", "scan", "chat.txt"]);
    let pending = user.json(&["pending"]);
    assert_eq!([each(&pending, "name"), each(&pending, "mentionCount")], [["老王"], ["3"]]);
}
