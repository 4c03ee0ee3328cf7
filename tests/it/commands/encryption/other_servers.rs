//! Finding cards on a server that keeps none.

use serde_json::{Value, json};

use super::{acquainted, assert_holds_no_words, settle, spend_a_day};
use crate::commands::{each, on_a_mock, texts};
use crate::support::mock::{Answer, HELLO, SEND, address};
use crate::support::term::eventually;
use crate::support::{StandIn, User, friends};

#[test]
fn someone_without_a_key_gets_one_hello_and_then_only_bare_text() {
    let (mock, user) = on_a_mock();
    assert_eq!(user.json(&["send", "Bob", "one"])["encrypted"], false);
    mock.deliver(&address('b'), "from the Node client");
    // As a bot that echoes would.
    mock.deliver(&address('b'), mock.requests(HELLO)[0].body["content"].as_str().unwrap());
    assert_eq!(each(&user.json(&["check"]), "unverified"), ["null"]);
    user.ok(&["send", "Bob", "two"]);
    assert_eq!(mock.sent("content"), ["one", "two"]);
    assert_eq!(mock.requests(HELLO).len(), 1);
    let shown = user.json(&["verify", "Bob"]);
    assert_eq!(shown, json!({ "encrypted": false, "safety_number": null, "verified": false, "key_changed": false }));
    user.run(&["verify", "Bob", "--confirm"]).ends(1, "No key is known for Bob");
}

#[test]
fn a_refused_hello_fails_its_message_with_the_reason() {
    let (mock, user) = on_a_mock();
    mock.script(HELLO, [Answer::json(200, json!({ "code": 1002 }))]);
    assert_eq!(
        user.run(&["--json", "send", "Bob", "one"]).ends(1, "").json()["failure"]["reason"],
        "unknown_recipient"
    );
    assert!(mock.requests(SEND).is_empty());
}

#[test]
#[ignore = "needs the stand-in"]
fn with_an_invitation_only_the_greeting_can_be_read() {
    StandIn::in_both_modes(&[], |server| {
        let alice = User::on(&server.url, "Alice");
        let mut wang = User::new();
        wang.ok(&["join", alice.json(&["invite"])["link"].as_str().unwrap(), "--name", "老王"]);
        wang.openid = wang.json(&["whoami"])["openid"].as_str().unwrap().to_owned();
        wang.run(&["send", "Alice", "带上水壶"]).ends(75, "wait for their key");
        assert_eq!(texts(&alice.json(&["check"])), ["Hi, I'm 老王"]);
        assert_eq!(wang.waiting_mail(), [""; 0], "a stranger is not answered");

        alice.ok(&["requests", "accept", "老王"]);
        assert_eq!(wang.json(&["send", "Alice", "marmalade"])["encrypted"], true);
        assert_eq!(texts(&alice.json(&["check"])), ["带上水壶", "marmalade"]);
        spend_a_day(&alice, &wang, || ());
        for mail in server.mail_between(&alice, &wang) {
            assert_holds_no_words(&mail);
        }
    });
}

#[test]
#[ignore = "needs the stand-in"]
fn two_contacts_seal_after_one_exchange_and_nothing_that_crosses_it_is_distrusted() {
    StandIn::in_both_modes(&["--max-content", "2000"], |server| {
        let (alice, wang) = friends(&server.url);
        alice.ok(&["send", "老王", "a1"]);
        wang.ok(&["send", "Alice", "w1"]);
        wang.ok(&["check"]);
        alice.ok(&["send", "老王", "a2"]);
        wang.ok(&["send", "Alice", "w2"]);
        alice.ok(&["check"]);
        alice.ok(&["send", "老王", "a3"]);
        wang.ok(&["check"]);
        wang.ok(&["send", "Alice", "w3"]);
        settle(&[&alice, &wang]);
        for (user, who) in [(&alice, "老王"), (&wang, "Alice")] {
            let mut history: Vec<Value> = serde_json::from_value(user.history_with(who)).unwrap();
            history.sort_by_key(|it| it["text"].to_string());
            let history = history.into();
            assert_eq!(texts(&history), ["a1", "a2", "a3", "w1", "w2", "w3"]);
            assert_eq!(each(&history, "encrypted"), ["false", "false", "true"].repeat(2));
            assert_eq!(each(&history, "unverified"), ["null"; 6]);
        }
    });
}

#[test]
#[ignore = "needs the stand-in"]
fn a_message_whose_bare_attempt_is_in_doubt_is_shown_once_and_not_as_encrypted() {
    for has_arrived in [true, false] {
        let server = StandIn::start(&[]);
        let (alice, wang) = friends(&server.url);
        alice.ok(&["send", "老王", "ok"]);
        server.control("__set", &json!({ "max-content": 1 }));
        alice.run(&["send", "老王", "ok"]).ends(1, "too long");
        server.control("__set", &json!({ "max-content": 128_000 }));
        if has_arrived {
            alice.post_bare(&wang, "ok");
        }
        settle(&[&wang, &alice]);
        let id = alice.json(&["outbox"])[0]["id"].as_str().unwrap().to_owned();
        assert_eq!(alice.json(&["outbox", "retry", &id])["encrypted"], false);
        wang.ok(&["check"]);
        assert_eq!(wang.texts_from("Alice"), ["ok", "ok"]);
        assert_eq!(each(&wang.history_with("Alice"), "id")[1], id);
    }
}

#[test]
#[ignore = "needs the stand-in"]
fn no_readable_fragment_goes_once_the_card_has_come() {
    let server = StandIn::start(&["--max-content", "2000"]);
    let (alice, wang) = friends(&server.url);
    wang.ok(&["send", "Alice", "hi"]);
    alice.ok(&["check"]);
    wang.ok(&["check"]);
    // His card waits for her, while the server takes only the start of her message.
    server.control("__set", &json!({ "quota": 2 }));
    let long = "marmalade ".repeat(1_000);
    let sending = alice.spawn(&["send", "老王", &long]);
    assert!(eventually(|| wang.waiting_mail().len() == 2));
    drop(sending);
    alice.alter("DELETE FROM facts WHERE name GLOB 'no_*_before'; UPDATE outbox SET expires_at = 1");
    server.control("__set", &json!({ "quota": 0 }));
    alice.ok(&["check"]);
    let before = server.mail_between(&alice, &wang).len();
    alice.alter("UPDATE outbox SET expires_at = NULL");
    settle(&[&alice, &wang]);
    server.mail_between(&alice, &wang)[before..].iter().for_each(|mail| assert_holds_no_words(mail));
    assert_eq!(wang.texts_from("Alice"), [long]);
}

#[test]
#[ignore = "needs the stand-in"]
fn a_listings_private_answer_to_a_stranger_is_sealed() {
    let server = StandIn::start(&[]);
    let seller = User::on(&server.url, "Seller");
    let buyer = User::on(&server.url, "Buyer");
    let description = format!("{} marmalade", "A fine bike. ".repeat(80));
    let terms = ["--price", "100", "--delivery", "mail"];
    seller.trade(&[&["post", "offer", "--title", "Bike", "--description", &description], &terms[..]].concat());
    let _running = seller.spawn(&["listen"]);
    assert!(eventually(|| buyer.trade(&["search", "Bike"]).to_string().contains("marmalade")));
    for mail in server.mail_between(&seller, &buyer) {
        assert_holds_no_words(&mail);
    }
    assert_eq!(seller.json(&["requests"]), json!([]));
}

#[test]
#[ignore = "needs the stand-in"]
fn someone_who_has_lost_all_but_their_address_is_found_again_and_told_what_they_missed() {
    let server = StandIn::start(&[]);
    let (alice, wang) = acquainted(&server.url);
    wang.lose_keys();
    wang.alter("DELETE FROM peer_keys; DELETE FROM sent_messages");
    alice.ok(&["send", "老王", "for the old key"]);
    settle(&[&wang, &alice]);
    assert!(wang.ok(&["history", "Alice"]).contains("keys that are no longer in use"));
    assert_eq!(alice.json(&["verify", "老王"])["key_changed"], true);
    alice.ok(&["verify", "老王", "--accept-new-key"]);
    settle(&[&wang, &alice]);
    alice.ok(&["send", "老王", "again"]);
    assert_eq!(texts(&wang.json(&["check"])), ["again"]);
}
