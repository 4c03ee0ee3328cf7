//! A database that has been emptied or removed, or has a damaged byte.

use std::fs;

use super::{on_a_mock, texts, thread_move};
use crate::support::User;
use crate::support::mock::{SYNC, address};
use crate::support::term::Term;

#[test]
fn an_emptied_history_is_refused_and_left_as_it_is() {
    let (mock, user) = on_a_mock();
    user.ok(&["backup", "good.tar"]);
    mock.deliver(&address('b'), "waiting");
    let history = user.data_dir().join("history.db");
    let log = user.data_dir().join("history.db-wal");
    fs::write(&history, "").unwrap();
    fs::write(&log, "the latest commits").unwrap();
    for command in [&["check"][..], &["history", "Bob"], &["backup", "good.tar", "--force"]] {
        user.run(command).ends(1, "history.db: the database has been emptied");
    }
    assert!(user.run(&["doctor"]).ends(1, "").stdout.contains("has been emptied"));
    assert_eq!(fs::read(&history).unwrap(), b"");

    fs::remove_file(&history).unwrap();
    user.run(&["check"]).ends(1, "its -wal file is still here");
    assert_eq!(fs::read(&log).unwrap(), b"the latest commits");
    assert!(mock.requests(SYNC).iter().all(|request| request.query.starts_with("since_seq=0&limit=1&")));

    user.ok(&["restore", "good.tar", "--force"]);
    assert_eq!(texts(&user.json(&["check"])), ["waiting"]);
}

#[test]
fn emptied_notes_and_archives_are_refused_too() {
    let (_mock, user) = on_a_mock();
    fs::create_dir(user.home().join("notes")).unwrap();
    fs::write(user.home().join("notes/lease.md"), "The lease ends in May").unwrap();
    user.ok(&["recall", "add-folder", "notes"]);
    fs::write(user.data_dir().join("sources.db"), "").unwrap();
    user.run(&["recall", "sources"]).ends(1, "sources.db: the database has been emptied");
}

#[test]
fn a_missing_history_starts_afresh_and_says_so() {
    let (_mock, user) = on_a_mock();
    let history = user.data_dir().join("history.db");
    fs::remove_file(&history).unwrap();
    assert!(user.run(&["doctor"]).ends(1, "").stdout.contains("history.db is missing"));
    user.run(&["history", "Bob"]).ends(0, "history.db was missing");
    assert!(!user.run(&["check"]).ends(0, "").stderr.contains("missing"));

    fs::remove_file(&history).unwrap();
    Term::spawn(&user.command(), 200, 30).wait_for("was missing");
}

/// Sets the first byte of a column of the table's last row, as a bad sector would.
fn damage(user: &User, table: &str, column: &str, byte: u8) {
    let history = rusqlite::Connection::open(user.data_dir().join("history.db")).unwrap();
    let last = format!("rowid = (SELECT max(rowid) FROM {table} WHERE {column} IS NOT NULL)");
    let read = format!("SELECT CAST({column} AS BLOB) FROM {table} WHERE {last}");
    let mut bytes: Vec<u8> = history.query_row(&read, [], |row| row.get(0)).unwrap();
    bytes[0] = byte;
    history.execute(&format!("UPDATE {table} SET {column} = CAST(? AS TEXT) WHERE {last}"), [bytes]).unwrap();
}

#[test]
fn one_damaged_byte_hides_nothing_else_and_doctor_finds_it() {
    let proposal = serde_json::json!({
        "type": "protocol", "protocol": "ocean-date/negotiate/v1",
        "structured": { "type": "proposal", "payload": { "time": "2099-01-09T14:00:00+08:00", "location": "西湖" } },
    });
    for (table, column, byte) in [
        ("messages", "text", 0xff),
        ("messages", "id", 0xff),
        ("messages", "raw", 0xff),
        ("messages", "kind", b'?'),
        ("messages", "direction", b'?'),
        ("messages", "move", b'?'),
        ("threads", "subject", 0xff),
        ("threads", "payload", b'?'),
        ("threads", "status", b'?'),
        ("meetings", "course", b'?'),
        ("events", "payload", b'?'),
        ("events", "kind", 0xff),
    ] {
        println!("{table}.{column}");
        let (mock, user) = on_a_mock();
        for content in ["earlier words", &thread_move("create", "T-1", "Trip"), &proposal.to_string(), "the victim"] {
            mock.deliver(&address('b'), content);
        }
        user.ok(&["check", "--reader", "first"]);
        damage(&user, table, column, byte);
        mock.deliver(&address('b'), "later words");

        for command in [&["check"][..], &["check", "--reader", "second"], &["history", "Bob"]] {
            let shown = texts(&user.json(command));
            assert_eq!((shown.len(), shown[4].as_str()), (5, "later words"), "{command:?}");
            assert!(shown[3].contains("he victim"), "{shown:?}");
        }
        assert!(user.ok(&["recall", "earlier"]).contains("earlier words"));
        user.ok(&["pending"]);
        let report = user.run(&["doctor"]).ends(1, "faults found: 1").stdout;
        assert!(report.contains(&format!("{table}: 1")), "{report}");
        user.ok(&["backup", "what-is-left.tar"]);
        Term::spawn(&user.command(), 100, 40).wait_for("earlier words");
    }
}

#[test]
fn a_damaged_message_in_the_outbox_holds_up_no_other() {
    let (mock, user) = on_a_mock();
    mock.script(crate::support::mock::SEND, [crate::support::mock::Answer::json(401, serde_json::json!({}))]);
    user.run(&["send", "Bob", "first"]).ends(75, "");
    damage(&user, "outbox", "content", 0xff);
    user.ok(&["send", "Bob", "second"]);
    assert_eq!(mock.sent("content")[1..], ["\u{fffd}irst", "second"]);
}
