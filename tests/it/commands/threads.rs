//! Threads, on both sides.

use serde_json::{Value, json};

use super::{each, on_a_mock, texts, thread_move};
use crate::support::mock::address;
use crate::support::{Hub, User, friends};

fn start_thread(user: &User, who: &str, subject: &str) -> String {
    user.json(&["thread", "create", who, "--subject", subject])["thread_id"].as_str().unwrap().to_owned()
}

fn statuses_after_checking(user: &User) -> Vec<String> {
    user.ok(&["check"]);
    each(&user.json(&["thread", "list"]), "status")
}

#[test]
fn a_thread_goes_from_creation_to_resolution_and_back() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let created = alice.json(&["thread", "create", "老王", "--subject", "体检", "--payload", r#"{"age":45}"#]);
    let id = created["thread_id"].as_str().unwrap();
    assert_eq!([&created["peer"], &created["subject"], &created["status"]], [&wang.openid, "体检", "active"]);
    assert_eq!(each(&wang.json(&["check"]), "thread_id"), [id]);
    wang.ok(&["thread", "reply", id.rsplit('_').next().unwrap(), "订", "9点"]);
    assert_eq!(texts(&alice.json(&["check"])), ["订 9点"]);
    assert_eq!(alice.json(&["thread", "resolve", id])["status"], "resolved");
    alice.ok(&["thread", "resolve", id]);
    assert_eq!(statuses_after_checking(&wang), ["resolved"]);
    wang.ok(&["thread", "reopen", id]);
    assert_eq!(statuses_after_checking(&alice), ["active"]);
    for user in [&alice, &wang] {
        let shown = user.json(&["thread", "show", id]);
        assert_eq!(shown["payload"], json!({ "age": 45 }));
        assert_eq!(each(&shown["messages"], "kind"), ["thread_create", "text", "thread_resolve", "thread_reopen"]);
        assert!(user.ok(&["thread", "show", id]).contains("\"age\": 45"));
    }
}

#[test]
fn send_replies_in_the_latest_active_thread_and_says_so() {
    let (_mock, user) = on_a_mock();
    let older = start_thread(&user, "Bob", "older");
    let newer = start_thread(&user, "Bob", "newer");
    assert!(user.ok(&["send", "Bob", "hi"]).contains("in the thread “newer”"));
    assert_eq!(user.json(&["send", "Bob", "hi", "--no-thread"])["thread_id"], Value::Null);
    user.ok(&["thread", "resolve", &newer]);
    assert_eq!(user.run(&["send", "Bob", "hi", "--json"]).ends(0, "older").json()["thread_id"], older);
}

#[test]
fn a_resolve_that_crosses_a_reply_leaves_the_thread_active_on_both_sides() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let id = start_thread(&alice, "老王", "dinner");
    wang.ok(&["check"]);
    wang.ok(&["thread", "reply", &id, "one more thing"]);
    alice.ok(&["thread", "resolve", &id]);
    assert_eq!([&alice, &wang].map(statuses_after_checking), [["active"]; 2]);
    alice.ok(&["thread", "resolve", &id]);
    assert_eq!([&alice, &wang].map(statuses_after_checking), [["resolved"]; 2]);
}

#[test]
fn the_same_id_from_another_person_is_another_thread() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), &thread_move("create", "T-10", "Bob's"));
    mock.deliver(&address('s'), &thread_move("resolve", "T-10", "a stranger's"));
    mock.deliver(&address('s'), &thread_move("reply", "T-1", "never created"));
    assert_eq!(statuses_after_checking(&user), ["active", "resolved", "active"]);
    user.run(&["thread", "reply", "T-10", "hi"]).ends(1, "--with");
    assert_eq!(user.json(&["thread", "show", "T-1"])["subject"], "never created");
    assert_eq!(user.json(&["thread", "reply", "T-1", "hi", "--with", "Bob"])["subject"], "Bob's");
    assert_eq!(mock.sent("to_openid"), [address('b')]);
}

#[test]
fn with_two_addresses_a_thread_stays_at_the_one_it_began_with() {
    let (mock, user) = on_a_mock();
    let id = start_thread(&user, "Bob", "plans");
    user.ok(&["add", "Bob", &address('c'), "--to", "Bob"]);
    mock.deliver(&address('c'), &thread_move("reply", &id, "from my new phone"));
    mock.deliver(&address('b'), "from the old one");
    assert_eq!(statuses_after_checking(&user), ["active"]);
    user.ok(&["send", "Bob", "in the thread"]);
    user.ok(&["send", "Bob", "outside", "--no-thread"]);
    assert_eq!(mock.sent("to_openid"), ['b', 'b', 'c'].map(address));
    assert_eq!(texts(&user.json(&["history", "Bob"])).len(), 5);
}

#[test]
fn namesake_threads_stay_usable_after_their_addresses_become_one_person() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), &thread_move("create", "T-1", "first"));
    mock.deliver(&address('c'), &thread_move("create", "T-1", "second"));
    user.ok(&["check"]);
    user.ok(&["add", "Bob", &address('c'), "--to", "Bob"]);
    user.ok(&["send", "Bob", "hi"]);
    let shown = |letter| texts(&user.json(&["thread", "show", "T-1", "--with", &address(letter)])["messages"]);
    assert_eq!((shown('b'), shown('c')), (vec!["first".into()], vec!["second".into(), "hi".into()]));
}

#[test]
fn discarding_an_unsent_move_undoes_it() {
    let mut hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let id = start_thread(&alice, "老王", "kept");
    hub.stop();
    alice.run(&["thread", "resolve", &id]).ends(75, "Saved");
    alice.run(&["thread", "create", "老王", "--subject", "dropped"]).ends(75, "Saved");
    for id in each(&alice.json(&["outbox"]), "id").iter() {
        alice.ok(&["outbox", "discard", id]);
    }
    let threads = alice.json(&["thread", "list"]);
    assert_eq!([each(&threads, "subject"), each(&threads, "status")], [["kept"], ["active"]]);
}

#[test]
fn a_bad_subject_payload_or_id_sends_nothing() {
    let (mock, user) = on_a_mock();
    start_thread(&user, "Bob", "the only one");
    user.run(&["thread", "create", "Bob", "--subject", " "]).ends(2, "needs a subject");
    user.run(&["thread", "create", "Bob", "--subject", "s", "--payload", "{a"]).ends(2, "not JSON");
    user.run(&["thread", "create", "Bob", "--subject", "s", "--payload", "[1]"]).ends(2, "JSON object");
    user.run(&["thread", "reply", "nothing", "my words"]).ends(1, "Your text was: my words");
    user.run(&["thread", "resolve", ""]).ends(1, "no thread has the id");
    assert_eq!(mock.sent("content").len(), 1);
}

#[test]
fn a_resolve_that_crosses_a_reopen_leaves_the_thread_active_on_both_sides() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let id = start_thread(&alice, "老王", "dinner");
    wang.ok(&["check"]);
    wang.ok(&["thread", "resolve", &id]);
    wang.ok(&["thread", "reopen", &id]);
    alice.ok(&["thread", "resolve", &id]);
    assert_eq!([&alice, &wang].map(statuses_after_checking), [["active"]; 2]);
    alice.ok(&["thread", "resolve", &id]);
    assert_eq!([&alice, &wang].map(statuses_after_checking), [["resolved"]; 2]);
}

#[test]
fn a_refused_move_counts_only_once_it_is_retried() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let id = start_thread(&alice, "老王", "dinner");
    for (action, before, after) in [("resolve", "active", "resolved"), ("reopen", "resolved", "active")] {
        wang.ok(&["block", "Alice"]);
        alice.run(&["thread", action, &id]).ends(1, "blocked");
        assert_eq!([&alice, &wang].map(statuses_after_checking), [[before]; 2]);
        wang.ok(&["unblock", "Alice"]);
        alice.ok(&["outbox", "retry", &each(&alice.json(&["outbox"]), "id")[0]]);
        assert_eq!([&alice, &wang].map(statuses_after_checking), [[after]; 2]);
    }
}

#[test]
fn a_resolve_counts_the_replies_that_have_disappeared_and_not_those_that_never_went() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let id = start_thread(&alice, "老王", "dinner");
    wang.ok(&["check"]);
    wang.ok(&["disappear", "Alice", "1h"]);
    wang.ok(&["thread", "reply", &id, "soon gone"]);
    alice.ok(&["check"]);
    alice.database().execute("UPDATE messages SET expires_at = 1 WHERE expires_at IS NOT NULL", []).unwrap();
    alice.ok(&["block", "老王"]);
    for text in ["refused", "discarded"] {
        wang.run(&["thread", "reply", &id, text]).ends(1, "");
    }
    wang.ok(&["outbox", "discard", &each(&wang.json(&["outbox"]), "id")[1]]);
    alice.ok(&["unblock", "老王"]);
    assert!(!alice.ok(&["thread", "show", &id]).contains("soon gone"));
    alice.ok(&["thread", "resolve", &id]);
    assert_eq!([&alice, &wang].map(statuses_after_checking), [["resolved"]; 2]);
}
