//! Names that keep coming up.

use serde_json::json;

use super::each;
use crate::support::term::eventually;
use crate::support::{Hub, User, friends};

impl User {
    fn pending(&self) -> Vec<String> {
        each(&self.json(&["pending"]), "name")
    }

    fn scan(&self, lines: &str) {
        std::fs::write(self.home().join("chat.txt"), lines).unwrap();
        self.ok(&["pending", "scan", "chat.txt"]);
    }
}

#[test]
fn the_third_mention_sent_or_received_makes_a_name_pending_and_each_counts_once() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "李丽周五有空吗"]);
    wang.ok(&["send", "Alice", "我问问李丽"]);
    alice.ok(&["check"]);
    assert!(alice.pending().is_empty());
    alice.ok(&["send", "老王", "李丽说周五可以，周五见"]);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            drop(scope.spawn(|| assert_eq!(alice.pending(), ["李丽"])));
        }
    });
    let entry = alice.roster()["autoDiscovery"]["pending"][0].take();
    assert_eq!((&entry["id"], &entry["mentionCount"]), (&json!("auto_李丽"), &json!(3)));
    assert_eq!(entry["contexts"], json!(["李丽周五有空吗", "我问问李丽", "李丽说周五可以，周五见"]));

    assert_eq!(alice.json(&["pending", "approve", "李丽"])["name"], "李丽");
    assert_eq!(alice.roster()["autoDiscovery"]["pending"], json!([]));
    alice.ok(&["undo"]);
    assert_eq!(alice.pending(), ["李丽"]);
}

#[test]
fn a_name_becomes_an_alias_in_one_change_that_undo_takes_back() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    alice.ok(&["add", "赵敏"]);
    alice.scan("老赵来了\n问问老赵\n老赵说好\n");
    alice.run(&["pending", "alias", "老赵", "Nobody"]).ends(3, "Nobody");
    alice.run(&["pending", "alias", "老李", "赵敏"]).ends(3, "not waiting");
    assert_eq!(alice.json(&["pending", "alias", "老赵", "赵敏"])["aliases"], json!(["老赵"]));
    assert!(alice.pending().is_empty());
    alice.ok(&["undo"]);
    assert_eq!(alice.pending(), ["老赵"]);
    assert!(!alice.ok(&["show", "赵敏"]).contains("老赵"));
}

#[test]
fn a_doubtful_name_counts_once_other_messages_bear_it_out() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let say = |lines: &[&str]| {
        for line in lines {
            alice.ok(&["send", "老王", line]);
            alice.pending();
        }
    };
    say(&["Oyelaran is out today", "not Oyelaran, surely", "Zentrack is down", "we plan in Zentrack"]);
    say(&["sync it with Zentrack first", "Zentrack just crashed"]);
    assert!(alice.pending().is_empty());
    say(&["ask Oyelaran about it"]);
    let pending = alice.json(&["pending"]);
    assert_eq!(each(&pending, "name"), ["Oyelaran"]);
    assert_eq!((&pending[0]["mentionCount"], &pending[0]["contexts"][0]), (&json!(3), &json!("Oyelaran is out today")));
}

#[test]
fn broken_bytes_are_reported_by_line_and_the_rest_is_read() {
    let user = User::new();
    std::fs::write(user.home().join("chat.txt"), [b"Emma\0\n", &b"Kevin \xff\n".repeat(12)[..]].concat()).unwrap();
    let scan = || user.run(&["--json", "pending", "scan", "chat.txt", "--dry-run", "--encoding", "utf-8"]);
    assert_eq!(scan().json()[12], json!(["Kevin"]));
    scan().ends(0, "line 2: some bytes are not UTF-8").ends(0, "and 2 more such lines");
}

#[test]
fn undo_passes_over_suggestions_and_takes_back_the_users_own_changes() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    alice.ok(&["add", "Okafor"]);
    alice.scan(&"Kevin\n".repeat(3));
    alice.ok(&["pending", "reject", "Kevin"]);
    alice.scan(&"Emma\n".repeat(4));
    assert_eq!(alice.json(&["undo"])["undone"], "name.ignored");
    assert_eq!(alice.json(&["undo"])["name"], "Okafor");
    assert_eq!(alice.pending(), ["Emma", "Kevin"]);
}

#[test]
fn known_and_ignored_names_are_never_offered() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice Chen");
    alice.ok(&["add", "Emma Stone"]);
    alice.edit_roster(|roster| roster["contacts"][0]["aliases"] = json!(["Lucy"]));
    let lines = "Alice, Emma, Lucy, Kevin\n".repeat(3);
    alice.scan(&lines);
    assert_eq!(alice.pending(), ["Kevin"]);
    alice.run(&["pending", "reject", "Kevn"]).ends(3, "not waiting");
    alice.ok(&["pending", "reject", "kevin"]);
    alice.scan(&lines);
    assert!(alice.pending().is_empty());
    assert!(alice.roster()["autoDiscovery"]["ignoreList"].as_array().unwrap().contains(&json!("Kevin")));
}

#[test]
fn the_rosters_settings_and_other_programs_entries_are_respected() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let theirs = json!([7, { "name": "Okafor", "mentionCount": 9, "source": "mail" }]);
    alice.edit_roster(|it| it["autoDiscovery"] = json!({ "enabled": false, "minMentions": 2, "pending": theirs }));
    alice.ok(&["send", "老王", "Kevin, Kevin, Kevin"]);
    assert_eq!(alice.pending(), ["Okafor"]);
    alice.edit_roster(|roster| roster["autoDiscovery"]["enabled"] = true.into());
    alice.ok(&["send", "老王", "Emma? Emma!"]);
    assert_eq!(alice.pending(), ["Okafor", "Emma"]);
    assert_eq!(alice.roster()["autoDiscovery"]["pending"][1], theirs[1]);
}

#[test]
fn a_stranger_cannot_crowd_the_list() {
    let hub = Hub::start();
    let [alice, stranger] = ["Alice", "Sam"].map(|name| User::on(&hub.url, name));
    for _ in 0..23 {
        stranger.ok(&["send", &alice.openid, "Emma, Kevin, Lucy, Brian, Nancy, Peter, Sarah"]);
    }
    alice.ok(&["check"]);
    assert_eq!(each(&alice.json(&["pending"]), "mentionCount"), ["20"; 5]);
    alice.scan(&"Oliver\n".repeat(3));
    assert!(alice.pending().contains(&"Oliver".into()));
}

#[test]
fn a_listening_client_counts_by_itself() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let _listening = alice.spawn(&["listen"]);
    wang.ok(&["send", "Alice", "Emma? Emma! Emma."]);
    assert!(eventually(|| alice.roster()["autoDiscovery"]["pending"][0]["name"] == "Emma"));
}

#[test]
fn a_dry_run_reads_any_encoding_and_changes_nothing() {
    let user = User::new();
    let lines = "李丽去找老赵\r\n\r\n周五很高兴\r\n";
    let scan = |bytes: &[u8]| {
        std::fs::write(user.home().join("chat.txt"), bytes).unwrap();
        user.run(&["--json", "pending", "scan", "chat.txt", "--dry-run"])
    };
    let utf16: Vec<_> = format!("\u{feff}{lines}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&*encoding_rs::GBK.encode(lines).0, &utf16] {
        assert_eq!(scan(bytes).json(), json!([["李丽", "老赵"], [], []]));
    }
    scan(&encoding_rs::GBK.encode(lines).0).ends(0, "Read as GBK");
    scan(b"PK\x03\x04\0\0").ends(1, "not a text file");
    scan(&vec![b'a'; 9 << 20]).ends(1, "larger than 8 MB");
    assert!(!user.roster_path().exists() && !user.data_dir().exists());
}
