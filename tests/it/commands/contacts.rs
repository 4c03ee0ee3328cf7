//! `add`, `contacts`, `block`, WHO, and the roster file that other programs share.

use serde_json::json;

use super::{each, on_a_mock, texts};
use crate::support::mock::{Answer, SEND, address};
use crate::support::{Hub, User, friends};

#[test]
fn a_contact_needs_no_profile_and_lands_in_the_shared_roster() {
    let user = User::new();
    let openid = address('a');
    assert_eq!(user.json(&["contacts"]), json!([]));
    let added = user.json(&["add", "Alice Chen", &openid, "--tags", "friend，球友", "--notes", "likes tea"]);
    let expected = json!({ "id": "alice-chen", "name": "Alice Chen", "openIds": [openid], "tags": ["friend", "球友"],
                           "aliases": [], "notes": "likes tea", "phones": [], "emails": [] });
    assert_eq!(added, expected);
    user.ok(&["add", "李丽"]);
    assert_eq!(user.json(&["contacts", "TEA"]), json!([expected]));
    assert_eq!(user.ok(&["contacts"]).lines().count(), 2);
    assert_eq!(user.roster()["indexes"]["byOpenId"][&openid], "alice-chen");
    user.run(&["add", "Eve", "too-short"]).ends(2, "not an address");
}

#[test]
fn a_likely_duplicate_needs_new_or_to() {
    let (mock, user) = on_a_mock();
    user.ok(&["add", "Bob", &address('b')]);
    user.run(&["add", "Robert", &address('b')]).ends(3, "--new");
    let refused = user.run(&["add", "bob", &address('c'), "--json"]).ends(3, "id:bob");
    assert_eq!(each(&refused.json()["candidates"], "id"), ["bob"]);
    assert_eq!(
        user.json(&["add", "Bob", &address('c'), "--to", "Bob"])["openIds"],
        json!([address('c'), address('b')])
    );

    let second = user.json(&["add", "Bob", &address('d'), "--new"]);
    user.run(&["send", "bob", "secret"]).ends(3, "2 contacts are called bob");
    user.run(&["send", "Bo", "secret"]).ends(3, "Your text was: secret");
    assert!(mock.requests(SEND).is_empty());
    user.ok(&["send", "id:bob", "hi"]);
    user.ok(&["send", second["id"].as_str().unwrap(), "hi"]);
    assert_eq!(mock.sent("to_openid"), [address('c'), address('d')]);
}

#[test]
fn an_alias_names_a_person_and_one_without_an_address_cannot_be_written_to() {
    let (mock, user) = on_a_mock();
    user.edit_roster(|roster| roster["contacts"][0]["aliases"] = json!(["小鲍"]));
    assert_eq!(user.json(&["send", "小鲍", "hi"])["contact"], "Bob");
    user.ok(&["add", "李丽"]);
    user.run(&["send", "李丽", "hi"]).ends(1, "has no address");
    assert_eq!(mock.sent("to_openid"), [address('b')]);
}

#[test]
fn an_openid_that_starts_with_a_dash_is_never_a_flag() {
    let (mock, user) = on_a_mock();
    for (name, start) in [("One", "-y"), ("Two", "--json"), ("Three", "-_9")] {
        let openid = format!("{start:x<80}");
        assert_eq!(user.json(&["add", name, &openid])["openIds"][0], openid);
        assert_eq!(user.json(&["send", &openid, "-5", "degrees", "-_-"])["contact"], name);
        assert_eq!(texts(&user.json(&["history", &openid])), ["-5 degrees -_-"]);
        user.ok(&["block", &openid]);
        assert_eq!(mock.sent("to_openid").last(), Some(&openid));
    }
}

#[test]
fn a_blocked_sender_is_refused_until_unblocked() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["add", "老王", &address('x'), "--to", "老王"]);
    assert_eq!(alice.json(&["block", "老王"])["blocked"], true, "an address of another server does not stop it");
    let refused = wang.run(&["send", "Alice", "hello", "--json"]).ends(1, "has blocked you").json();
    alice.ok(&["unblock", "老王"]);
    assert_eq!(wang.json(&["outbox", "retry", refused["id"].as_str().unwrap()])["state"], "sent");
    assert_eq!(texts(&alice.json(&["check"])), ["hello"]);
    alice.run(&["block", &address('y')]).ends(1, "another server");
}

#[test]
fn unblock_tries_the_other_route_only_after_a_404() {
    let (mock, user) = on_a_mock();
    let deletions = || mock.requests(&format!("DELETE /messages/block/{}", address('b'))).len();
    user.ok(&["unblock", "Bob"]);
    assert_eq!(deletions(), 0);
    mock.script("POST /messages/unblock", [Answer::Http(404, "<h1>Not Found</h1>".into(), "")]);
    user.ok(&["unblock", "Bob"]);
    assert_eq!(deletions(), 1);
}

#[test]
fn my_open_id_is_written_from_only_when_it_is_ours() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
    let reply = client.get(format!("{}/agents/me", hub.url)).bearer_auth(alice.api_key()).send().unwrap();
    let second = reply.json::<serde_json::Value>().unwrap()["data"]["my_openid"].as_str().unwrap().to_owned();
    for (saved, used) in [(&second, &second), (&wang.openid, &alice.openid), (&address('x'), &alice.openid)] {
        alice.edit_roster(|roster| roster["contacts"][0]["myOpenId"] = json!(saved));
        alice.ok(&["send", "老王", "hi"]);
        assert_eq!(each(&wang.json(&["check"]), "peer"), [used.as_str()]);
    }
}

#[test]
fn the_last_contact_reaches_the_roster_once_a_minute_or_with_another_change() {
    let (_mock, user) = on_a_mock();
    let last_contact = || user.roster()["contacts"][0]["lastContactAt"].as_str().unwrap_or_default().to_owned();
    let mut seen = last_contact();
    let mut moved = || std::mem::replace(&mut seen, last_contact()) < last_contact();
    user.ok(&["send", "Bob", "one"]);
    assert!(moved());
    let file = std::fs::read(user.roster_path()).unwrap();
    user.ok(&["send", "Bob", "two"]);
    assert_eq!(std::fs::read(user.roster_path()).unwrap(), file);
    user.let_minutes_pass(1);
    user.ok(&["check"]);
    assert!(moved());
    user.ok(&["send", "Bob", "three"]);
    assert!(!moved());
    user.ok(&["add", "李丽"]);
    assert!(moved());
}

#[test]
fn a_damaged_roster_is_left_alone_while_its_last_good_copy_serves() {
    let (mock, user) = on_a_mock();
    user.run(&["restore-roster"]).ends(1, "nothing to restore");
    let damaged = "{\n  \"version\": 3, \"contacts\": [{";
    std::fs::write(user.roster_path(), damaged).unwrap();
    user.run(&["send", "Bob", "hi"]).ends(0, "restore-roster");
    user.run(&["add", "李丽"]).ends(1, "line 2");
    assert_eq!(mock.sent("to_openid"), [address('b')]);
    assert_eq!(std::fs::read_to_string(user.roster_path()).unwrap(), damaged);

    let kept = user.json(&["restore-roster"]);
    assert_eq!(std::fs::read_to_string(kept["damaged"].as_str().unwrap()).unwrap(), damaged);
    user.ok(&["add", "李丽"]);
    assert_eq!(each(&user.roster()["contacts"], "name"), ["Bob", "李丽"]);
}
