//! Pins, safety numbers, changed keys and bare text from someone who has a key.

use serde_json::{Value, json};

use super::{acquainted, settle};
use crate::commands::meetings::{FRIDAY, offer};
use crate::commands::{each, texts, thread_move};
use crate::support::{Hub, Outcome, User, friends};

fn flags(shown: &Value) -> Value {
    json!([shown["encrypted"], shown["verified"], shown["key_changed"]])
}

#[test]
fn both_sides_have_one_safety_number_and_only_the_user_confirms_it() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let shown = alice.json(&["verify", "老王"]);
    assert_eq!(shown, wang.json(&["verify", "Alice"]));
    assert_eq!(flags(&shown), json!([true, false, false]));
    let number = shown["safety_number"].as_str().unwrap();
    assert!(alice.ok(&["verify", "老王"]).contains(number.split_at(23).0));

    let as_a_step = [("OCEAN_CHAT_AGENT", "helper"), ("OCEAN_CHAT_STEP_ID", "1")];
    for variables in [&as_a_step[..], &as_a_step[..1]] {
        let mut command = alice.command();
        Outcome::of(command.envs(variables.to_vec()).args(["verify", "老王", "--allow-clear"]), b"").ends(1, "helper");
    }
    alice.run(&["verify", "老王", "--accept-new-key"]).ends(1, "has not changed");
    alice.run(&["verify", "老王", "--confirm", "--allow-clear"]).ends(2, "--confirm");
    assert_eq!(flags(&alice.json(&["verify", "老王", "--confirm"])), json!([true, true, false]));
    assert_eq!(flags(&wang.json(&["verify", "Alice"])), json!([true, false, false]));
}

#[test]
fn bare_text_from_a_pinned_address_is_marked_and_moves_nothing() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    wang.note_incoming_text_in_a_workflow();
    let typing = r#"{"type":"status","status":"typing_start"}"#;
    for content in ["Hi, I'm Mallory", &thread_move("create", "t", "x"), &offer("proposal", FRIDAY), typing] {
        alice.post_bare(&wang, content);
    }
    assert_eq!(wang.runs_up_to_a_message_from(&alice), 1);
    assert!(wang.ok(&["history", "Alice"]).contains("Alice [unverified: not encrypted"));
    assert_eq!(wang.json(&["recall", "Mallory"])["hits"][0]["source"], "▲ Alice · unverified");
    let mail = wang.json(&["check"]);
    assert_eq!(each(&mail, "unverified"), ["clear", "clear", "clear", "null"]);
    assert_eq!(each(&mail, "encrypted"), ["false", "false", "false", "true"]);
    assert_eq!(each(&mail, "kind"), ["text"; 4]);
    assert_eq!([wang.json(&["thread", "list"]), wang.json(&["meetings"])], [json!([]), json!([])]);
}

#[test]
fn nothing_goes_in_clear_until_the_user_allows_it_and_a_sealed_message_ends_that() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let notice = json!({ "type": "system", "content": "This version of Ocean Chat does not support ocean-sealed/v1." });
    wang.post_bare(&alice, &notice.to_string());
    alice.run(&["check"]).ends(0, "--allow-clear");
    assert_eq!(alice.json(&["send", "老王", "sealed"])["encrypted"], true);
    settle(&[&wang, &alice]);

    assert_eq!(flags(&alice.json(&["verify", "老王", "--allow-clear"])), json!([false, false, false]));
    assert_eq!(alice.json(&["send", "老王", "in clear"])["encrypted"], false);
    assert_eq!(wang.take_mail(), ["in clear"]);
    wang.post_bare(&alice, &thread_move("create", "t", "from an old client"));
    assert_eq!(each(&alice.json(&["check"]), "kind"), ["thread_create"]);

    wang.ok(&["send", "Alice", "upgraded again"]);
    alice.ok(&["check"]);
    assert_eq!(alice.json(&["send", "老王", "good"])["encrypted"], true);

    alice.ok(&["verify", "老王", "--allow-clear"]);
    wang.lose_keys();
    wang.ok(&["send", "Alice", "and with new keys"]);
    alice.run(&["check"]).ends(0, "key has changed");
}

#[test]
fn mail_that_was_waiting_when_its_sender_upgraded_is_believed() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    wang.post_bare(&alice, &thread_move("create", "t", "from version 0.1"));
    alice.ok(&["send", "老王", "this pins his new card"]);
    wang.post_bare(&alice, "too late");
    assert_eq!(each(&alice.json(&["check"]), "unverified"), ["null", "clear"]);
}

#[test]
fn a_restore_does_not_make_backdated_text_believed_again() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["backup", "old.tar"]);
    // It stays on the hub with its early time, as if the hub had made it up later.
    wang.post_bare(&alice, "backdated");
    alice.ok(&["verify", "老王"]);
    alice.ok(&["restore", "old.tar", "--force"]);
    assert_eq!(each(&alice.json(&["check"]), "unverified"), ["clear"]);
}

#[test]
fn a_changed_key_holds_the_outbox_and_marks_its_messages_until_it_is_accepted() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let before = alice.json(&["verify", "老王", "--confirm"]);
    alice.ok(&["send", "老王", "for the old key"]);
    wang.lose_keys();
    wang.run(&["check"]).ends(0, "keys that are no longer in use");
    wang.ok(&["send", "Alice", "new laptop"]);
    wang.ok(&["date", "Alice", "proposal", "--time", FRIDAY, "--location", "茶馆"]);

    let mail = alice.run(&["--json", "check"]).ends(0, "老王's key has changed").json();
    assert_eq!(each(&mail, "unverified"), ["new_key"; 2]);
    alice
        .serve()
        .process
        .wait_for_note("老王's key has changed, and your messages to them wait. See `ocean-chat verify");
    assert_eq!(alice.json(&["meetings"]), json!([]));
    alice.run(&["send", "老王", "held"]).ends(75, "--accept-new-key");
    alice.run(&["verify", "老王", "--confirm"]).ends(1, "Accept the new key first");
    settle(&[&wang, &alice]);
    assert!(!wang.texts_from("Alice").contains(&"held".into()));
    let changed = alice.json(&["verify", "老王"]);
    assert_eq!(flags(&changed), json!([true, false, true]));
    assert_eq!(changed["safety_number"], wang.json(&["verify", "Alice"])["safety_number"]);
    assert!(alice.ok(&["verify", "老王"]).contains("You had verified"));
    assert_ne!(changed["safety_number"], before["safety_number"]);

    let accepted = alice.run(&["--json", "verify", "老王", "--accept-new-key"]).ends(0, "1 message to 老王's old key");
    assert!(
        alice.ok(&["history", "老王"]).contains("[may not have arrived: it went to their old key]: for the old key")
    );
    assert_eq!(flags(&accepted.json()), json!([true, false, false]));
    settle(&[&wang, &alice]);
    assert_eq!(wang.texts_from("Alice"), ["hello", "", "held"], "nothing for the old key goes to the new one");
    assert_eq!(each(&alice.json(&["meetings"]), "state"), ["our_turn"]);
    assert!(each(&alice.history_with("老王"), "unverified").iter().all(|it| it == "null"));
    assert_eq!(alice.texts_from("老王").len(), 3);
}

#[test]
fn someone_with_new_keys_says_so_before_anything_is_sealed_to_the_old_ones() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    wang.lose_keys();
    wang.run(&["check"]).ends(0, "This profile has new keys");
    alice.run(&["check"]).ends(0, "key has changed");
    let held = alice.run(&["send", "老王", "not lost"]).ends(75, "It waits in your outbox");
    assert_eq!(held.stderr.matches("key has changed").count(), 1, "{held:?}");
    alice.ok(&["verify", "老王", "--accept-new-key"]);
    assert_eq!(texts(&wang.json(&["check"])), ["not lost"]);
}

#[test]
fn a_key_that_is_swapped_after_it_was_shown_is_not_accepted_and_the_real_owner_ends_the_alarm() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let real_keys = std::fs::read(wang.data_dir().join("keys.json")).unwrap();
    let pinned = alice.json(&["verify", "老王"]);
    for text in ["first impostor", "second impostor"] {
        alice.ok(&["verify", "老王"]);
        wang.lose_keys();
        wang.ok(&["send", "Alice", text]);
        alice.ok(&["check"]);
    }
    alice.run(&["verify", "老王", "--accept-new-key"]).ends(1, "no longer the one that you were shown");
    alice.run(&["send", "老王", "held"]).ends(75, "key has changed");

    std::fs::write(wang.data_dir().join("keys.json"), real_keys).unwrap();
    wang.ok(&["send", "Alice", "the real one"]);
    assert_eq!(texts(&alice.json(&["check"])), ["the real one"]);
    assert_eq!(alice.json(&["verify", "老王"]), pinned);
    assert_eq!(texts(&wang.json(&["check"])), ["held"]);
}

#[test]
fn an_invitations_fingerprint_keeps_a_false_card_from_being_used() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let link = alice.json(&["invite"])["link"].as_str().unwrap().to_owned();
    let real_keys = std::fs::read(alice.data_dir().join("keys.json")).unwrap();
    alice.lose_keys();
    alice.ok(&["check"]);

    let wang = User::new();
    wang.run(&["join", &link, "--name", "老王"]).ends(75, "key has changed");
    wang.run(&["send", "Alice", "secret"]).ends(75, "key has changed");
    assert_eq!(wang.json(&["outbox"]).as_array().unwrap().len(), 2);

    std::fs::write(alice.data_dir().join("keys.json"), real_keys).unwrap();
    settle(&[&wang, &alice]);
    alice.ok(&["add", "老王", wang.json(&["whoami"])["openid"].as_str().unwrap()]);
    alice.ok(&["send", "老王", "welcome"]);
    settle(&[&wang, &alice]);
    assert_eq!(alice.texts_from("老王"), ["Hi, I'm 老王", "secret"]);
}
