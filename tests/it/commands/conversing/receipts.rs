//! Who hears that the user has read a message.

use serde_json::json;

use super::{acquainted, each, on_both_servers, settle, team};
use crate::support::term::eventually;
use crate::support::{Hub, User};

on_both_servers!(reading_is_told_at_once_unless_the_setting_is_off_or_a_named_reader_reads, listening_is_reading);

fn reading_is_told_at_once_unless_the_setting_is_off_or_a_named_reader_reads(url: &str) {
    let (alice, wang) = acquainted(url);
    let has_been_read = |id: &str| {
        alice.ok(&["check"]);
        alice.message("老王", id)["receipt"] == "read"
    };
    let id = alice.say("老王", "one");
    wang.ok(&["check", "--reader", "agent"]);
    wang.ok(&["history", "Alice"]);
    assert!(!has_been_read(&id));
    wang.ok(&["check"]);
    assert!(has_been_read(&id));
    assert_eq!(alice.ok(&["receipts", &id]), "老王  read\n");
    wang.run(&["receipts", &id]).ends(1, "only your own messages");

    std::fs::write(wang.data_dir().join("config.toml"), "send_read_receipts = false\n").unwrap();
    let id = alice.say("老王", "two");
    settle(&[&wang, &alice]);
    assert!(!has_been_read(&id));
}

fn listening_is_reading(url: &str) {
    let (alice, wang) = acquainted(url);
    let _listening = wang.spawn(&["listen"]);
    let id = alice.say("老王", "one");
    assert!(eventually(|| alice.run(&["check"]).code == 0 && alice.message("老王", &id)["receipt"] == "read"));
}

#[test]
fn a_stranger_is_never_told() {
    let hub = Hub::start();
    let [alice, stranger] = ["Alice", "Stranger"].map(|name| User::on(&hub.url, name));
    let id = stranger.say(&alice.openid, "are you there?");
    alice.ok(&["check"]);
    alice.say(&stranger.openid, "who are you?");
    settle(&[&stranger, &alice]);
    assert_eq!(stranger.message(&alice.openid, &id)["receipt"], "delivered");
}

#[test]
fn in_a_group_each_member_counts_and_only_a_contact_hears_of_reading() {
    let hub = Hub::start();
    let [ann, bo, cy] = &team(&hub.url);
    let anns = ann.say("Team", "one");
    settle(&[bo, ann]);
    let reach = json!({ "recipients": 2, "delivered": 1, "read": 1 });
    assert_eq!(ann.fields("Team", &anns, &["receipt", "reach"]), json!([null, reach]));
    let bos = bo.say("Team", "two");
    settle(&[cy, ann, bo]);
    assert_eq!(ann.message("Team", &anns)["receipt"], "read");
    let mut states = each(&bo.json(&["receipts", &bos]), "state");
    states.sort();
    assert_eq!(states, ["delivered", "read"]);
}
