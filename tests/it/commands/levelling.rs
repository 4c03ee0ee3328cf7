//! What nobody wants any more leaves the disk, and nobody's mail does.

use std::fs;

use serde_json::json;

use super::{each, on_a_mock, texts};
use crate::support::User;
use crate::support::mock::address;
use crate::support::term::eventually;

impl User {
    /// As if this many days had gone by, with a clean-up at their end that has confirmed the clock.
    fn lets_days_pass(&self, days: i64) {
        let earlier = days * 86_400_000;
        let sql = format!(
            "UPDATE events SET at = at - {earlier};
             UPDATE approvals SET at = at - {earlier};
             UPDATE filed SET kept_until = kept_until - {earlier};
             REPLACE INTO facts VALUES ('pruned_at', (unixepoch() - 7 * 3600) * 1000)"
        );
        self.database().execute_batch(&sql).unwrap();
        self.ok(&["check"]);
    }

    fn rows_in(&self, table: &str) -> i64 {
        self.database().query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
    }
}

#[test]
fn a_reader_that_stays_away_lets_the_log_go_and_still_gets_all_its_mail() {
    let (mock, user) = on_a_mock();
    let peek = |reader| user.json(&["check", "--reader", reader, "--peek"]);
    peek("away");
    for text in ["one", "two", "three"] {
        mock.deliver(&address('b'), text);
        user.ok(&["check"]);
        user.ok(&["events", "publish", "--type", "note.made"]);
    }
    user.lets_days_pass(20);
    assert_eq!(user.rows_in("published"), 3, "it may be on holiday");
    user.lets_days_pass(20);
    assert_eq!([user.rows_in("events"), user.rows_in("kept_mail")], [0, 3]);

    mock.deliver(&address('b'), "four");
    assert_eq!(texts(&peek("new")), ["four"]);
    assert_eq!(texts(&peek("away")), ["one", "two", "three", "four"]);
    assert_eq!(each(&user.json(&["readers"]), "waiting"), ["4", "1"]);
    user.ok(&["ack", &each(&peek("away"), "id")[1], "--reader", "away"]);
    assert_eq!(texts(&peek("away")), ["three", "four"]);
    user.lets_days_pass(0);
    assert_eq!(user.rows_in("kept_mail"), 1);
    user.ok(&["readers", "remove", "away"]);
    user.lets_days_pass(0);
    assert_eq!(user.rows_in("kept_mail"), 0);
}

#[test]
fn a_token_that_stays_away_is_told_of_the_gap_and_gets_its_mail() {
    let (mock, user) = on_a_mock();
    let token = user.token(&["--name", "app"]);
    user.ok(&["agent", "narrow", "app", "--only", "Bob"]);
    user.serve().connect(&token);
    user.ok(&["events", "publish", "--type", "note.made"]);
    mock.deliver(&address('c'), "hidden");
    mock.deliver(&address('b'), "kept");
    user.ok(&["check"]);
    user.lets_days_pass(40);
    assert_eq!(user.rows_in("events"), 0);

    let served = user.serve();
    let mut client = served.connect(&token);
    assert_eq!(client.event("log.gap")["reason"], "pruned");
    let message = client.event("message.received");
    assert_eq!([&message["text"], &message["contact"]], ["kept", "Bob"]);
}

#[test]
fn an_approval_that_was_given_is_forgotten_in_time() {
    let (_mock, user) = on_a_mock();
    user.ok(&["approvals", "approve", &user.asks("Claude", &["rename", "Bob", "Rob"]), "--yes"]);
    user.lets_days_pass(10);
    assert_eq!(user.rows_in("approvals"), 1);
    user.lets_days_pass(10);
    assert_eq!(user.rows_in("approvals"), 0);
}

#[test]
fn only_the_unchanged_files_that_came_through_the_queue_are_deleted_beside_it() {
    let (_mock, user) = on_a_mock();
    user.sets_automation("queue_folder = '~/events/queue'");
    let at = |path: &str| user.home().join("events").join(path);
    let write = |path: &str, event_type: &str| {
        fs::create_dir_all(at(path).parent().unwrap()).unwrap();
        fs::write(at(path), json!({ "event_type": event_type }).to_string()).unwrap();
    };
    let serve_until_filed = |count| {
        let _served = user.serve();
        assert!(eventually(|| user.rows_in("filed") == count));
    };
    write("processed/foreign.json", "note.made");
    write("queue/taken.json", "note.made");
    write("queue/changed.json", "note.made");
    write("queue/refused.json", "message.received");
    serve_until_filed(4);
    let changed = fs::File::options().write(true).open(at("processed/changed.json")).unwrap();
    changed.set_modified(std::time::UNIX_EPOCH).unwrap();

    let files = ["processed/foreign.json", "processed/changed.json", "processed/taken.json", "failed/refused.json"];
    user.lets_days_pass(8);
    serve_until_filed(2);
    assert_eq!(files.map(|path| at(path).exists()), [true, true, false, true]);
    user.lets_days_pass(30);
    serve_until_filed(0);
    assert_eq!(files.map(|path| at(path).exists()), [true, true, false, false]);
    assert_eq!(at("failed").read_dir().unwrap().count(), 0);
}
