//! A database that has been emptied or removed, or has a damaged byte.

use std::fs;

use super::{on_a_mock, texts, thread_move};
use crate::support::mock::{SYNC, address};
use crate::support::term::Term;
use crate::support::{Hub, User, friends};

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

#[test]
fn a_backup_that_would_lack_a_database_is_refused_and_doctor_says_which() {
    let (_mock, user) = on_a_mock();
    user.write_file("notes/lease.md", "The lease ends in May");
    user.ok(&["recall", "add-folder", "notes"]);
    user.spawn(&["hub", "--listen", "127.0.0.1:0", "--json"]).json_lines(1);
    user.ok(&["backup", "good.tar"]);
    let good = fs::read(user.home().join("good.tar")).unwrap();
    for name in ["history.db", "sources.db", "hub/hub.db"] {
        let path = user.data_dir().join(name);
        fs::rename(&path, user.home().join("aside")).unwrap();
        user.run(&["backup", "good.tar", "--force"]).ends(1, name).ends(1, "is missing");
        assert!(user.run(&["doctor"]).ends(1, "").stdout.contains(name));
        fs::rename(user.home().join("aside"), &path).unwrap();
    }
    assert_eq!(fs::read(user.home().join("good.tar")).unwrap(), good);

    fs::remove_file(user.data_dir().join("sources.db")).unwrap();
    user.run(&["recall", "lease"]).ends(0, "sources.db was missing");
    assert!(!user.run(&["recall", "lease"]).stderr.contains("missing"));
}

#[cfg(unix)]
#[test]
fn mail_waits_on_the_server_while_a_running_client_has_lost_its_history() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let screen = alice.screen();
    for name in ["history.db", "history.db-wal", "history.db-shm"] {
        fs::remove_file(alice.data_dir().join(name)).unwrap();
    }
    wang.ok(&["send", "Alice", "after the loss"]);
    screen.wait_for("deleted or");
    drop(screen);
    assert_eq!(texts(&alice.json(&["check"])), ["after the loss"]);
}

#[cfg(unix)]
#[test]
fn a_hub_whose_database_is_deleted_takes_no_more_mail() {
    let host = User::new();
    let hub = host.spawn(&["hub", "--listen", "127.0.0.1:0", "--json"]);
    let (alice, _wang) = friends(hub.json_lines(1)[0]["base_url"].as_str().unwrap());
    fs::remove_file(host.data_dir().join("hub/hub.db")).unwrap();
    alice.run(&["send", "老王", "is this safe?"]).ends(75, "");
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
        ("messages", "note", b'?'),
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
