//! Two copies of one profile: a restored one stays offline, and two live ones are noticed.

use std::fs;

use serde_json::json;

use super::{on_a_mock, texts};
use crate::support::mock::{SYNC, address};
use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

const OFFLINE: &str = "ocean-chat activate";
const OTHER_COPY: &str = "Another copy of this profile";

fn backup_of(user: &User) -> String {
    let file = user.home().join("chat.tar").display().to_string();
    user.ok(&["backup", &file]);
    file
}

#[test]
fn a_restored_copy_takes_no_mail_until_it_is_activated() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let file = backup_of(&alice);
    let copy = User::new();
    assert_eq!(copy.run(&["restore", &file, "--json"]).ends(0, OFFLINE).json()["offline"], true);
    // Restoring over a copy that is itself offline says nothing about the live one.
    copy.run(&["restore", &file, "--force"]).ends(0, OFFLINE);

    wang.ok(&["send", "Alice", "for the live one"]);
    let listener = copy.spawn(&["listen", "--json"]);
    listener.wait_for_note(OFFLINE);
    for command in [&["check"][..], &["renew-key"], &["block", "老王"], &["publish", "Alice"]] {
        copy.run(command).ends(1, OFFLINE);
    }
    copy.run(&["send", "老王", "held"]).ends(75, OFFLINE);
    assert!(copy.run(&["doctor"]).ends(1, "").stdout.contains(OFFLINE));
    assert_eq!(copy.json(&["history", "老王"]).as_array().unwrap().len(), 1);
    assert_eq!(wang.json(&["check"]), json!([]));
    assert_eq!(texts(&alice.json(&["check"])), ["for the live one"]);
    alice.ok(&["check"]);

    assert_eq!(copy.json(&["activate"])["activated"], true);
    wang.ok(&["send", "Alice", "for the copy"]);
    assert_eq!(texts(&listener.json_lines(1).into()), ["for the copy"]);
    assert_eq!(copy.json(&["activate"])["activated"], false);
    for _ in 0..2 {
        assert!(!copy.run(&["check"]).ends(0, "").stderr.contains(OTHER_COPY));
    }
    assert_eq!(texts(&wang.json(&["check"])), ["held"]);
}

#[test]
fn on_a_terminal_restore_asks_and_enter_alone_keeps_the_copy_offline() {
    let (_mock, alice) = on_a_mock();
    let file = backup_of(&alice);
    for (answer, exit_code) in [("", 1), ("y", 0)] {
        let copy = User::new();
        let mut term = Term::spawn(copy.command().args(["restore", &file]), 200, 24);
        term.wait_for("Does this copy replace");
        term.type_text(answer);
        term.press(Key::Enter);
        assert!(term.wait_exit().success());
        assert_eq!(copy.run(&["check"]).code, exit_code);
    }
}

#[test]
fn a_restored_copy_does_not_stand_in_for_the_hub_that_its_profile_hosts() {
    let mut hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let path = alice.data_dir().join("identity.json");
    let mut identity: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    identity["hosting"] = hub.url.split('/').nth(2).into();
    fs::write(path, identity.to_string()).unwrap();
    let copy = User::new();
    copy.ok(&["restore", &backup_of(&alice)]);
    hub.stop();
    copy.run(&["check"]).ends(1, OFFLINE);
    assert!(!copy.data_dir().join("hub").exists());
}

#[cfg(unix)]
#[test]
fn two_live_copies_both_say_so() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    alice.ok(&["check"]);
    let twin = User::new();
    let mut copying = std::process::Command::new("cp");
    assert!(copying.arg("-a").arg(alice.data_dir()).arg(twin.data_dir()).status().unwrap().success());

    let listeners = [&alice, &twin].map(|user| user.spawn(&["listen"]));
    for listener in &listeners {
        listener.wait_for_note(OTHER_COPY);
    }
    assert!(twin.run(&["doctor"]).ends(1, "").stdout.contains(OTHER_COPY));
}

#[test]
fn copies_that_only_run_check_in_turn_are_noticed_and_several_processes_are_one_copy() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let is_told = |user: &User| user.run(&["check"]).ends(0, "").stderr.contains(OTHER_COPY);
    let listener = alice.spawn(&["listen"]);
    assert_eq!([&alice; 3].map(is_told), [false; 3]);
    drop(listener);
    assert!(!is_told(&alice));

    let twin = User::new();
    twin.ok(&["restore", &backup_of(&alice), "--yes"]);
    assert_eq!([&twin, &alice, &twin].map(is_told), [false, true, true]);
}

#[test]
fn a_copy_is_named_only_to_a_server_that_counts_them() {
    let (mock, user) = on_a_mock();
    let is_named = || mock.requests(SYNC).last().unwrap().query.contains("copy=");
    user.ok(&["check"]);
    assert!(!is_named());
    mock.add_headers("OceanBus-Copies: 1\r\n");
    user.ok(&["check"]);
    assert!(is_named());
}

#[test]
fn the_history_that_a_restore_puts_aside_opens_offline() {
    let (mock, user) = on_a_mock();
    user.ok(&["backup", "old.tar"]);
    mock.deliver(&address('b'), "after the backup");
    user.ok(&["check"]);
    let restored = user.json(&["restore", "old.tar", "--force"]);
    let aside = restored["kept"][0].as_str().unwrap();
    assert_eq!(texts(&user.json(&["--data-dir", aside, "history", "Bob"])), ["after the backup"]);
    user.run(&["--data-dir", aside, "check"]).ends(1, "stays offline");
}

#[test]
fn a_backup_that_is_suspended_holds_up_no_other() {
    let (_mock, user) = on_a_mock();
    user.ok(&["backup", "first.tar"]);
    let held = std::fs::File::open(user.data_dir().join("run/scratch.lock")).unwrap();
    held.lock().unwrap();
    user.ok(&["backup", "second.tar"]);
    user.run(&["restore", "second.tar", "--force"]).ends(1, "Close");
}
