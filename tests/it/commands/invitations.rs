//! `invite`, `join` and `requests`.

use serde_json::json;

use super::{each, texts, thread_move};
use crate::support::mock::address;
use crate::support::{Hub, User, friends};

fn invitation(user: &User) -> String {
    user.json(&["invite"])["text"].as_str().unwrap().to_owned()
}

#[test]
fn a_forwarded_invitation_registers_adds_and_greets_once() {
    let hub = Hub::start();
    let wang = User::on(&hub.url, "老王");
    let lin = User::new();
    let text: Vec<char> = wang.run(&["invite"]).ends(0, "only from this machine").stdout.chars().collect();
    let quoted: String = text.chunks(37).map(|row| format!("&gt; {}\r\n", String::from_iter(row))).collect();
    lin.ok(&["join", &format!("look at this:\n{quoted}see you"), "--name", "Lin"]);
    assert_eq!(lin.json(&["join", &quoted])["greeting"], json!(null));
    assert_eq!(each(&lin.json(&["contacts"]), "name"), ["老王"]);

    let requests = wang.json(&["requests"]);
    assert_eq!(texts(&requests[0]["messages"]), ["Hi, I'm Lin"]);
    assert_eq!(wang.json(&["requests", "accept", requests[0]["id"].as_str().unwrap()])["name"], "Lin");
    assert_eq!(wang.json(&["requests"]), json!([]));
    wang.ok(&["send", "Lin", "欢迎"]);
    assert_eq!(each(&lin.json(&["check"]), "contact"), ["老王"]);
}

#[test]
fn ones_own_a_cut_off_and_another_hubs_invitation_change_nothing() {
    let hub = Hub::start();
    let other_hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let far = User::on(&other_hub.url, "Far");
    let own = invitation(&alice);
    let profile = alice.json(&["whoami"]);
    alice.run(&["join", &own]).ends(0, "your own invitation");
    alice.run(&["join", own.split_at(own.len() - 3).0]).ends(2, "cut off");
    alice.run(&["join", "hello"]).ends(2, "no invitation");
    alice.run(&["join", &invitation(&far)]).ends(1, "nothing was changed");
    alice.run(&["join", &format!("node chat.js add 老王 {}", address('w'))]).ends(1, "this invitation is for https://");
    assert_eq!(alice.json(&["whoami"]), profile);
    assert_eq!((alice.json(&["contacts"]), alice.json(&["outbox"])), (json!([]), json!([])));
}

#[test]
fn an_inviter_or_a_stranger_with_a_friends_name_gets_none_of_their_mail() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let [inviter, stranger] = ["老王"; 2].map(|name| User::on(&hub.url, name));
    alice.ok(&["join", &invitation(&inviter)]);
    stranger.ok(&["join", &invitation(&alice)]);
    assert_eq!(alice.json(&["requests"])[0]["namesake"], "老王");
    alice.ok(&["requests", "accept", &stranger.openid]);
    let contacts = alice.json(&["contacts"]);
    assert_eq!((contacts.as_array().unwrap().len(), &contacts[0]["openIds"]), (3, &json!([wang.openid])));
    assert_eq!(alice.json(&["send", "老王", "secret"])["peer"], wang.openid);
}

#[test]
fn an_ignored_stranger_leaves_until_they_write_again_and_a_blocked_one_for_good() {
    let hub = Hub::start();
    let [alice, sam] = ["Alice", "Sam"].map(|name| User::on(&hub.url, name));
    sam.ok(&["join", &invitation(&alice)]);
    alice.run(&["requests", "ignore", "nobody at all"]).ends(1, "no request matches");
    alice.ok(&["requests", "ignore", &sam.openid]);
    assert_eq!((alice.json(&["requests"]), alice.json(&["check"])), (json!([]), json!([])));
    sam.ok(&["send", "Alice", "again"]);
    assert_eq!(each(&alice.json(&["requests"]), "name"), ["Sam"]);
    alice.ok(&["requests", "block", &sam.openid]);
    assert_eq!(alice.json(&["requests"]), json!([]));
    sam.run(&["send", "Alice", "and again"]).ends(1, "blocked");
}

#[test]
fn linking_a_new_address_applies_its_moves_to_the_friends_thread() {
    let hub = Hub::start();
    let (alice, _) = friends(&hub.url);
    let moved = User::on(&hub.url, "老王");
    let thread = alice.json(&["thread", "create", "老王", "--subject", "体检"]);
    let id = thread["thread_id"].as_str().unwrap();
    for action in ["reply", "resolve"] {
        moved.ok(&["send", &alice.openid, "--raw", &thread_move(action, id, "新手机")]);
    }
    alice.ok(&["requests"]);
    assert_eq!(alice.json(&["thread", "show", id, "--with", "老王"])["status"], "active");

    assert_eq!(alice.json(&["requests", "link", &moved.openid, "老王"])["openIds"][0], moved.openid);
    let threads = alice.json(&["thread", "list"]);
    assert_eq!(each(&threads, "status"), ["resolved"]);
    assert_eq!((&threads[0]["subject"], &threads[0]["unread"]), (&json!("体检"), &json!(2)));
    assert_eq!(texts(&alice.json(&["thread", "show", id])["messages"])[1], "新手机");
}
