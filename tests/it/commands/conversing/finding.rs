//! Searching groups, and messages that have changed.

use serde_json::json;

use super::{acquainted, each, settle, team};
use crate::support::{Hub, User};

impl User {
    fn found(&self, query: &[&str]) -> Vec<String> {
        each(&self.json(&[&["recall"], query].concat())["hits"], "full_text")
    }

    fn index(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.data_dir().join("recall.db")).unwrap()
    }

    /// Leaves a mark that is lost when the index is built again.
    fn mark_index(&self) {
        self.index().execute("INSERT INTO days VALUES (1, 1, 1)", []).unwrap();
    }

    fn is_index_marked(&self) -> bool {
        self.index().query_row("SELECT count(*) FROM days WHERE day = 1", [], |row| row.get(0)).unwrap()
    }
}

#[test]
fn a_hit_names_its_group_and_speaker_and_a_group_narrows_the_search() {
    let hub = Hub::start();
    let [ann, bo, _] = &team(&hub.url);
    let id = bo.say("Team", "the ferry is late");
    bo.say("Ann", "the ferry is dear");
    ann.ok(&["check"]);
    ann.say("Team", "another ferry then");
    let hits = ann.json(&["recall", "ferry", "--with", "Team"])["hits"].take();
    assert_eq!(each(&hits, "source"), ["Team · Ann", "Team · Bo", "Bo"]);
    assert_eq!(each(&hits, "tier"), ["1", "1", "2"]);
    let group = ann.json(&["group", "show", "Team"])["id"].take();
    assert_eq!(json!([hits[1]["group"], hits[1]["peer"], hits[1]["message_id"]]), json!([group, bo.openid, id]));
    assert_eq!(ann.found(&["ferry", "--with", "Bo", "--only"]), ["the ferry is dear"]);
}

#[test]
fn edited_moved_and_vanished_messages_need_no_new_index() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let edited = alice.say("老王", "meet at the harbour 码头");
    wang.ok(&["check"]);
    let question = alice.say("老王", "which harbour ferry?");
    wang.take_mail();
    alice.ok(&["send", "老王", "the green ferry", "--reply-to", &question]);
    wang.ok(&["check"]);
    assert_eq!(wang.found(&["ferry"]), ["the green ferry"]);
    wang.mark_index();

    alice.ok(&["edit", &edited, "meet at the airport"]);
    alice.ok(&["edit", &edited, "meet at the station 车站"]);
    settle(&[&alice, &wang]);
    assert_eq!(wang.found(&["green"]), ["the green ferry"]);
    assert_eq!(wang.found(&["harbour"]), ["which harbour ferry?"]);
    assert_eq!([wang.found(&["码头"]), wang.found(&["airport"])].concat(), [""; 0]);
    for words in ["车站", "meet", "stat"] {
        assert_eq!(wang.found(&[words, "--with", "Alice", "--only"]), ["meet at the station 车站"]);
    }

    alice.ok(&["disappear", "老王", "1h"]);
    alice.say("老王", "the last ferry");
    wang.ok(&["check"]);
    assert_eq!(wang.found(&["last"]), ["the last ferry"]);
    wang.let_timers_run_out();
    assert_eq!(wang.found(&["last"]), [""; 0]);
    assert!(wang.is_index_marked());
}

#[test]
fn a_history_that_is_put_back_is_found_by_its_own_words() {
    let hub = Hub::start();
    let (alice, _wang) = acquainted(&hub.url);
    let id = alice.say("老王", "marmalade");
    let history = alice.data_dir().join("history.db");
    let earlier = std::fs::read(&history).unwrap();
    alice.ok(&["edit", &id, "quince"]);
    assert_eq!(alice.found(&["quince"]), ["quince"]);
    std::fs::write(&history, earlier).unwrap();
    assert_eq!(alice.found(&["marmalade"]), ["marmalade"]);
}

#[test]
fn a_file_is_found_by_its_name_until_it_is_deleted() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    std::fs::write(alice.home().join("预算-zqbudget.txt"), "three").unwrap();
    let id = alice.json(&["send", "老王", "here", "--file", "预算-zqbudget.txt"])["id"].take();
    assert!(wang.ok(&["check"]).contains("Alice: here\n  file: 预算-zqbudget.txt · 5 B"));
    for words in ["预算", "zqbudget"] {
        assert_eq!(wang.found(&[words]), ["here\n预算-zqbudget.txt"]);
    }
    alice.ok(&["delete", id.as_str().unwrap()]);
    wang.ok(&["check"]);
    assert_eq!((wang.found(&["预算"]).len(), wang.files_with("zqbudget").len()), (0, 0));
}
