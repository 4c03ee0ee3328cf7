//! A token resumes where it stopped.

use serde_json::{Value, json};

use super::{served_with, stored_position};
use crate::support::gateway::{Client, connect_params};
use crate::support::mock::address;
use crate::support::term::eventually;

fn next_mail(client: &mut Client) -> Value {
    client.event("message.received")["text"].take()
}

/// The second answer comes after the ping that followed any earlier event has been answered.
fn answer_pings(client: &mut Client) {
    client.call("health", json!({}));
    client.call("health", json!({}));
}

#[test]
fn a_new_token_starts_with_new_mail_and_from_then_on_misses_none() {
    let (mock, user, served, token) = served_with("");
    mock.deliver(&address('b'), "before its first connection");
    assert!(eventually(|| user.json(&["history", "Bob"]) != json!([])));
    served.connect(&token);
    served.kill();
    mock.deliver(&address('b'), "while both were away");
    user.ok(&["check"]);
    assert_eq!(user.json(&["readers"])[0]["name"], "token:1");
    assert_eq!(next_mail(&mut user.serve().connect(&token)), "while both were away");
}

#[test]
fn what_was_written_to_a_client_but_not_read_comes_again() {
    let (mock, user, served, token) = served_with("settle_ms = 20");
    let asleep = served.connect(&token);
    let mut other = served.connect(&user.token(&[]));
    mock.deliver(&address('b'), "unread");
    let position = other.event("message.received")["position"].as_i64();
    answer_pings(&mut other);
    // As long has gone by for the one that sleeps.
    assert!(eventually(|| stored_position(&user, 2) >= position));
    drop(asleep);
    assert_eq!(next_mail(&mut served.connect(&token)), "unread");
}

#[test]
fn what_was_just_read_comes_again_after_a_crash_but_not_after_a_goodbye() {
    let (mock, _user, served, token) = served_with("settle_ms = 600000");
    let mut client = served.connect(&token);
    mock.deliver(&address('b'), "first");
    next_mail(&mut client);
    answer_pings(&mut client);
    drop(client);

    let mut client = served.connect(&token);
    assert_eq!(next_mail(&mut client), "first");
    answer_pings(&mut client);
    client.socket.close(None).unwrap();
    client.closed();
    mock.deliver(&address('b'), "second");
    assert_eq!(next_mail(&mut served.connect(&token)), "second");
}

#[test]
fn a_long_stream_is_confirmed_to_its_end() {
    let (mock, user, served, token) = served_with("settle_ms = 200");
    let mut client = served.connect(&token);
    let mut last = None;
    for number in 0..40 {
        mock.deliver(&address('b'), &number.to_string());
        last = client.event("message.received")["position"].as_i64();
    }
    assert!(eventually(|| {
        answer_pings(&mut client);
        stored_position(&user, 1) >= last
    }));
    served.kill();
    mock.deliver(&address('b'), "next");
    assert_eq!(next_mail(&mut user.serve().connect(&token)), "next");
}

#[test]
fn a_client_that_does_not_resume_leaves_the_tokens_mail_for_one_that_does() {
    let (mock, user, served, token) = served_with("settle_ms = 20");
    served.connect(&token);
    mock.deliver(&address('b'), "waiting");
    assert!(eventually(|| user.json(&["history", "Bob"]) != json!([])));

    let mut passing = served.open();
    let mut params = connect_params(&token);
    params["resume"] = false.into();
    passing.call("connect", params);
    mock.deliver(&address('b'), "new");
    assert_eq!(next_mail(&mut passing), "new");
    answer_pings(&mut passing);
    passing.socket.close(None).unwrap();
    passing.closed();
    assert_eq!(next_mail(&mut served.connect(&token)), "waiting");
}

#[test]
fn only_a_live_token_that_may_read_has_a_position() {
    let (_mock, user, served, token) = served_with("");
    served.connect(&user.token(&["--scopes", "write"]));
    let mut client = served.connect(&token);
    assert_eq!((stored_position(&user, 1).is_some(), stored_position(&user, 2)), (true, None));
    user.ok(&["gateway", "revoke", "1"]);
    client.closed();
    assert_eq!(stored_position(&user, 1), None);
}
