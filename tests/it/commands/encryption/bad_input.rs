//! What a server can do to envelopes. Here the test does it, with the keys to the users' accounts.

use serde_json::{Value, json};

use super::{acquainted, settle};
use crate::commands::{each, texts};
use crate::support::{Hub, User, friends};

/// The same content with one character changed, this many from its end.
pub fn damaged(content: &str, from_the_end: usize) -> String {
    let mut bytes = content.as_bytes().to_vec();
    let place = bytes.len() - from_the_end;
    bytes[place] = if bytes[place] == b'A' { b'B' } else { b'A' };
    String::from_utf8(bytes).unwrap()
}

pub fn hello(to: &str) -> String {
    json!({ "type": "status", "status": "done", "content": "", "ocean_sealed": to }).to_string()
}

fn fragment(set: usize, index: usize, data: &str) -> String {
    let structured = json!({ "set": set.to_string(), "index": index, "count": 800, "data": data });
    json!({ "type": "protocol", "protocol": "ocean-sealed/v1", "structured": structured }).to_string()
}

#[test]
fn a_damaged_or_cut_envelope_shows_as_such_until_its_message_has_come_again() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let spoilers: [fn(&str) -> String; 2] = [|it| damaged(it, 40), |it| it.split_at(900).0.to_owned()];
    for (number, spoil) in spoilers.into_iter().enumerate() {
        let text = format!("again {number}");
        alice.ok(&["send", "老王", &text]);
        let envelope = wang.take_mail().remove(0);
        alice.post_bare(&wang, &spoil(&envelope));

        assert_eq!(wang.run(&["--json", "check"]).ends(0, "Alice: A message arrived damaged").json(), json!([]));
        let last = wang.history_with("Alice").as_array().unwrap().last().unwrap().clone();
        assert_eq!([&last["kind"], &last["raw"]], ["unreadable", &spoil(&envelope)]);
        assert!(wang.ok(&["history", "Alice"]).contains("has been asked for again"));

        alice.ok(&["check"]);
        assert_eq!(texts(&wang.json(&["check"])), [text]);
        settle(&[&alice, &wang]);
    }
    assert_eq!(wang.texts_from("Alice"), ["hello", "again 0", "again 1"]);
}

#[test]
fn replayed_reflected_and_readdressed_envelopes_change_nothing() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let cy = User::on(&hub.url, "Cy");
    for (user, name, other) in [(&cy, "Alice", &alice), (&cy, "老王", &wang), (&wang, "Cy", &cy)] {
        user.add(name, other);
    }
    alice.ok(&["send", "老王", "once"]);
    alice.ok(&["send", "老王", "--raw", r#"{"type":"status","status":"typing_start"}"#]);
    let envelopes = wang.waiting_mail();
    cy.ok(&["send", "老王", "from Cy"]);
    let from_cy = wang.waiting_mail().pop().unwrap();
    cy.ok(&["send", "Alice", "for Alice"]);
    let for_alice = alice.waiting_mail().pop().unwrap();
    settle(&[&wang, &alice, &cy]);

    let state = |user: &User, who: &str| {
        json!([
            user.history_with(who),
            user.json(&["verify", who]),
            user.json(&["events", "query"]),
            user.json(&["requests"])
        ])
    };
    let states = || [state(&wang, "Alice"), state(&wang, "Cy"), state(&alice, "老王")];
    let before = states();
    for envelope in &envelopes {
        alice.post_bare(&wang, envelope);
        wang.post_bare(&alice, envelope);
        cy.post_bare(&wang, envelope);
    }
    alice.post_bare(&wang, &from_cy);
    cy.post_bare(&wang, &for_alice);
    assert_eq!([wang.json(&["check"]), alice.json(&["check"])], [json!([]), json!([])]);
    assert_eq!(states(), before);
}

#[test]
fn anothers_card_or_a_changed_one_is_not_pinned() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let cy = User::on(&hub.url, "Cy");
    let real = wang.published_card();
    for false_card in [cy.published_card(), damaged(&real, 500), "AAAA".into()] {
        wang.publish_card(&false_card);
        assert_eq!(alice.json(&["verify", "老王"])["safety_number"], Value::Null);
    }
    wang.publish_card(&real);
    let pinned = alice.json(&["verify", "老王"]);
    assert_eq!(pinned["encrypted"], true);
    wang.publish_card(&cy.published_card());
    assert_eq!(alice.json(&["verify", "老王"]), pinned);
    assert_eq!(alice.json(&["send", "老王", "still sealed"])["encrypted"], true);
}

#[test]
fn endless_fragments_and_rubbish_take_bounded_room_and_sends_and_block_no_mail() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let data = "A".repeat(100_000);
    for number in 0..60 {
        alice.post_bare(&wang, &fragment(0, number, &data));
        alice.post_bare(&wang, &fragment(number + 1, 0, &data));
        alice.post_bare(&wang, r#"{"type":"protocol","protocol":"ocean-sealed/v1","structured":{"data":"AQID"}}"#);
        alice.post_bare(&wang, &hello(wang.openid.split_at(72).1));
        if number % 3 == 0 {
            wang.ok(&["check"]);
        }
    }
    wang.ok(&["check"]);
    assert_eq!(each(&wang.history_with("Alice"), "kind").iter().filter(|it| *it == "unreadable").count(), 20);
    assert!(alice.waiting_mail().len() <= 6, "{}", alice.waiting_mail().len());
    let database = rusqlite::Connection::open(wang.data_dir().join("history.db")).unwrap();
    let kept: i64 = database.query_row("SELECT sum(length(data)) FROM fragments", [], |row| row.get(0)).unwrap();
    assert!(kept <= (1 << 20) + 3 * 75_000, "{kept}");

    alice.ok(&["send", "老王", "through it all"]);
    assert_eq!(texts(&wang.json(&["check"])), ["through it all"]);
    assert_eq!(wang.texts_from("Alice"), ["hello", "through it all"], "the rubbish was never hers");
}

#[test]
fn a_flood_of_requests_for_a_repair_brings_one() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    alice.ok(&["send", "老王", "lost"]);
    wang.take_mail();
    alice.ok(&["send", "老王", "next"]);
    wang.ok(&["check"]);
    let request = alice.take_mail().remove(0);
    for _ in 0..10 {
        for _ in 0..10 {
            wang.post_bare(&alice, &request);
        }
        alice.ok(&["check"]);
    }
    assert_eq!(wang.waiting_mail().len(), 1);
    assert_eq!(texts(&wang.json(&["check"])), ["lost"]);
}

#[test]
fn a_false_hello_does_not_hide_a_loss() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    alice.ok(&["send", "老王", "lost"]);
    wang.take_mail();
    for to in ["", "anything", alice.openid.split_at(72).1] {
        wang.post_bare(&alice, &hello(to));
    }
    alice.ok(&["check"]);
    alice.ok(&["send", "老王", "next"]);
    settle(&[&wang, &alice]);
    assert_eq!(wang.texts_from("Alice"), ["hello", "lost", "next"]);
}
