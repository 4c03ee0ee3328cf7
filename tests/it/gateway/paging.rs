//! A list that is read a page at a time is the list that is read at once, for whoever reads it.

use serde_json::{Value, json};

use crate::commands::{each, on_a_mock};
use crate::support::gateway::Client;
use crate::support::mock::address;
use crate::support::{Hub, User, friends};

/// One field of each item, two items at a time.
#[track_caller]
fn paged(client: &mut Client, method: &str, mut params: Value, field: &str) -> Vec<String> {
    let mut found = Vec::new();
    params["limit"] = 2.into();
    loop {
        let page = client.call(method, params.clone());
        found.extend(each(&page["items"], field));
        if page["nextOffset"].is_null() {
            assert_eq!(page["total"], found.len());
            return found;
        }
        params["offset"] = page["nextOffset"].clone();
    }
}

#[test]
fn pages_follow_the_order_the_filter_and_what_the_caller_may_see() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    alice.add("Olga", &User::on(&hub.url, "Olga"));
    for (name, who) in [("a", "老王"), ("b", "Olga"), ("c", "老王"), ("d", "老王"), ("e", "Olga")] {
        let thread = alice.json(&["thread", "create", who, "--subject", name])["thread_id"].take();
        if name == "c" {
            alice.ok(&["thread", "resolve", thread.as_str().unwrap()]);
        }
        alice.ok(&["group", "create", name, who]);
        alice.ok(&["context", "set", name, "1"]);
        alice.asks(if who == "Olga" { "other" } else { "narrowed" }, &["rename", who, name]);
    }
    alice.ok(&["add", "Gone", &address('g')]);
    for (who, text) in [("Gone", "x"), (&address('h'), "y"), ("Gone", "z")] {
        alice.run(&["send", who, text]).ends(1, "");
    }
    alice.ok(&["agent", "narrow", "narrowed", "--only", "老王,Gone,b"]);
    let served = alice.serve();
    let admin = &mut served.connect(&alice.token(&["--scopes", "admin"]));
    let narrowed = &mut served.connect(&alice.token(&["--name", "narrowed"]));

    assert_eq!(paged(admin, "threads.list", json!({}), "subject"), ["e", "d", "c", "b", "a"]);
    assert_eq!(paged(admin, "threads.list", json!({ "status": "active" }), "subject"), ["e", "d", "b", "a"]);
    assert_eq!(paged(admin, "threads.list", json!({ "with": "老王", "status": "active" }), "subject"), ["d", "a"]);
    assert_eq!(paged(narrowed, "threads.list", json!({}), "subject"), ["d", "c", "a"]);
    assert_eq!(paged(admin, "groups.list", json!({}), "name"), ["a", "b", "c", "d", "e"]);
    assert_eq!(paged(narrowed, "groups.list", json!({}), "name"), ["b"]);
    let groups = paged(admin, "conversations.list", json!({}), "groupName");
    assert_eq!(groups[..5], ["null", "null", "e", "null", "d"]);
    assert_eq!(paged(admin, "outbox.list", json!({}), "text"), ["x", "y", "z"]);
    assert_eq!(paged(narrowed, "outbox.list", json!({}), "text"), ["x", "z"]);
    assert_eq!(paged(admin, "context.list", json!({}), "key"), ["a", "b", "c", "d", "e"]);
    let askers = ["narrowed", "other", "narrowed", "narrowed", "other"];
    assert_eq!(paged(admin, "approvals.list", json!({}), "agent"), askers);
    assert_eq!(paged(narrowed, "approvals.list", json!({}), "agent"), ["narrowed"; 3]);
}

#[test]
fn a_person_with_two_addresses_is_one_conversation_at_the_place_of_their_latest_message() {
    let (mock, user) = on_a_mock();
    user.ok(&["add", "Bob", &address('c'), "--to", "Bob"]);
    user.ok(&["add", "Silent", &address('s')]);
    for from in ['b', 'x'] {
        mock.deliver(&address(from), &from.to_string());
    }
    user.ok(&["check", "--peek"]);
    user.ok(&["send", &address('y'), "y"]);
    mock.deliver(&address('c'), "c");
    user.ok(&["check", "--peek"]);
    user.database().execute("UPDATE messages SET unread = 0 WHERE text = 'c'", []).unwrap();
    user.ok(&["agent", "narrow", "narrowed", "--only", "Bob"]);
    let served = user.serve();
    let admin = &mut served.connect(&user.token(&["--scopes", "admin"]));
    let narrowed = &mut served.connect(&user.token(&["--name", "narrowed"]));

    assert_eq!(paged(admin, "conversations.list", json!({}), "preview"), ["c", "y", "x"]);
    assert_eq!(paged(admin, "conversations.list", json!({ "unreadOnly": true }), "preview"), ["c", "x"]);
    assert_eq!(paged(narrowed, "conversations.list", json!({}), "contact"), ["Bob"]);
}
