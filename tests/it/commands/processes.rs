//! Several processes on one profile.

use std::thread::scope;

use serde_json::json;

use super::{each, numbered, on_a_mock, texts};
use crate::support::mock::{Mock, REGISTER, SYNC, address};
use crate::support::term::eventually;
use crate::support::{Hub, Running, User, friends};

/// Runs `work` on `count` threads at once.
fn at_once<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let work = &work;
    scope(|scope| {
        let threads: Vec<_> = (0..count).map(|number| scope.spawn(move || work(number))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn checks_beside_a_listener_get_fresh_mail_at_once() {
    let (mock, user) = on_a_mock();
    let listener = Running::spawn(user.command().env("OCEANBUS_POLL_INTERVAL", "600000").args(["listen", "--json"]));
    assert!(eventually(|| !mock.requests(SYNC).is_empty()));
    for text in numbered(3) {
        mock.deliver(&address('b'), &text);
        let seen = at_once(4, |reader| texts(&user.json(&["check", "--reader", &reader.to_string()])));
        assert_eq!(seen, [[text.as_str()]; 4]);
    }
    assert_eq!(texts(&listener.json_lines(3).into()), numbered(3));
}

#[test]
fn a_check_beside_a_long_poll_does_not_wait_for_it() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let listener = wang.spawn(&["listen", "--json", "--reader", "agent"]);
    alice.ok(&["send", "老王", "hi"]);
    listener.json_lines(1);
    assert_eq!(texts(&wang.json(&["check"])), ["hi"]);
    assert_eq!(wang.json(&["check"]), json!([]));
}

#[test]
fn checks_at_the_same_moment_show_each_message_once() {
    let (mock, user) = on_a_mock();
    for text in &numbered(50) {
        mock.deliver(&address('b'), text);
    }
    assert_eq!(at_once(5, |_| texts(&user.json(&["check"]))).concat(), numbered(50));
}

#[test]
fn another_process_takes_over_from_a_killed_poller() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let first = wang.spawn(&["listen", "--json"]);
    alice.ok(&["send", "老王", "one"]);
    first.json_lines(1);
    let second = wang.spawn(&["listen", "--json", "--reader", "second"]);
    second.json_lines(1);
    drop(first);
    alice.ok(&["send", "老王", "two"]);
    assert_eq!(texts(&second.json_lines(2).into()), ["one", "two"]);
}

#[cfg(unix)]
#[test]
fn a_suspended_poller_is_passed_and_doubles_nothing_when_it_wakes() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let sleeper = wang.spawn(&["listen", "--json", "--reader", "sleeper"]);
    alice.ok(&["send", "老王", "one"]);
    sleeper.json_lines(1);
    {
        // Holding the write lock makes sure that it is not stopped inside a transaction.
        let database = rusqlite::Connection::open(wang.data_dir().join("history.db")).unwrap();
        assert!(eventually(|| database.execute_batch("BEGIN IMMEDIATE").is_ok()));
        sleeper.signal("STOP");
    }
    alice.ok(&["send", "老王", "two"]);
    assert_eq!(texts(&wang.json(&["check"])), ["one", "two"]);
    sleeper.signal("CONT");
    alice.ok(&["send", "老王", "three"]);
    assert_eq!(texts(&sleeper.json_lines(3).into()), ["one", "two", "three"]);
}

/// Whether the process has been stopped by a signal.
#[cfg(target_os = "linux")]
fn is_stopped(process_id: u32) -> bool {
    std::fs::read_to_string(format!("/proc/{process_id}/status")).unwrap().contains("State:\tT")
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_z_never_stops_a_command_or_the_screen_inside_a_write() {
    use crate::support::term::Term;

    for is_screen in [false, true] {
        let (mock, user) = on_a_mock();
        let database = rusqlite::Connection::open(user.data_dir().join("history.db")).unwrap();
        database.busy_timeout(std::time::Duration::ZERO).unwrap();
        // Makes the write that stores a message last long enough to be caught. The ballast overflows SQLite's cache
        // into the write-ahead log, which tells this write from the short ones around it.
        let slow = "CREATE TABLE ballast (bytes);
                    CREATE TRIGGER slow AFTER INSERT ON messages BEGIN
                    INSERT INTO ballast VALUES (zeroblob(8000000));
                    SELECT count(*) FROM
                    (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000000) SELECT i FROM n);
                    END";
        database.execute_batch(slow).unwrap();
        let listener = (!is_screen).then(|| user.spawn(&["listen", "--reader", "agent"]));
        let screen = is_screen.then(|| Term::spawn(&user.command(), 100, 30));
        let process_id = listener.iter().map(Running::process_id).chain(screen.iter().map(Term::process_id)).sum();
        assert!(eventually(|| !mock.requests(SYNC).is_empty()));
        mock.deliver(&address('b'), "slow to store");
        let is_locked = || database.execute_batch("BEGIN IMMEDIATE; ROLLBACK").is_err();
        let wal = user.data_dir().join("history.db-wal");
        let has_ballast = || wal.metadata().is_ok_and(|wal| wal.len() > 4_000_000);
        assert!(eventually(|| has_ballast() && is_locked()));
        if let Some(listener) = &listener {
            listener.signal("TSTP");
        }
        if let Some(screen) = &screen {
            screen.signal("TSTP");
        }
        assert!(eventually(|| is_stopped(process_id)));
        assert!(!is_locked(), "screen: {is_screen}");
    }
}

#[test]
fn sends_at_the_same_moment_arrive_once_in_the_order_of_the_senders_history() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let _also_sending = alice.spawn(&["listen"]);
    at_once(4, |writer| {
        for text in numbered(8).iter() {
            alice.ok(&["send", "老王", &format!("{writer} {text}")]);
        }
    });
    let written = texts(&alice.json(&["history", "老王"]));
    assert_eq!(written.len(), 32);
    assert_eq!(texts(&wang.json(&["check"])), written);
}

#[test]
fn setups_at_the_same_moment_register_once() {
    let mock = Mock::start();
    let user = User::new();
    let made = at_once(6, |number| user.json(&["setup", "--hub", &mock.url, "--name", &number.to_string()]));
    assert!(made.iter().all(|identity| *identity == made[0]));
    assert_eq!(mock.requests(REGISTER).len(), 1);
}

#[test]
fn contacts_added_at_the_same_moment_are_all_kept() {
    let user = User::new();
    let names = numbered(8);
    at_once(names.len(), |number| user.ok(&["add", &names[number]]));
    let mut saved = each(&user.roster()["contacts"], "name");
    saved.sort();
    assert_eq!(saved, names);
}
