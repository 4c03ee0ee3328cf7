//! What the server has dropped, or a restore has lost, comes again.

use serde_json::json;

use super::{acquainted, settle};
use crate::commands::meetings::{FRIDAY, SATURDAY};
use crate::commands::{each, numbered, texts};
use crate::support::{Hub, User};

#[test]
fn lost_messages_come_again_in_one_letter_with_their_own_ids_and_times() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let lost: Vec<_> = numbered(5).iter().map(|text| alice.json(&["send", "老王", text])).collect();
    wang.take_mail();
    alice.ok(&["send", "老王", "later"]);
    assert_eq!(texts(&wang.json(&["check"])), ["later"]);
    alice.ok(&["check"]);
    assert_eq!(each(&alice.history_with("老王"), "receipt")[2..], ["null", "null", "null", "null", "null", "read"]);
    assert_eq!(wang.waiting_mail().len(), 1);

    let repaired = wang.json(&["check"]);
    for field in ["id", "text", "at"] {
        assert_eq!(each(&repaired, field), each(&lost.clone().into(), field));
    }
    alice.ok(&["check"]);
    assert_eq!(each(&alice.history_with("老王"), "receipt")[2..], ["read"; 6]);
}

#[test]
fn a_repair_that_is_lost_too_is_made_again_at_the_next_message() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    alice.ok(&["send", "老王", "unlucky"]);
    for text in ["one", "two", "three"] {
        assert_eq!(wang.take_mail().len(), 1);
        alice.ok(&["send", "老王", text]);
        wang.ok(&["check"]);
        alice.ok(&["check"]);
    }
    wang.ok(&["check"]);
    assert_eq!(wang.texts_from("Alice"), ["hello", "unlucky", "one", "two", "three"]);
}

#[test]
fn a_restore_on_a_new_machine_gets_back_what_came_since_and_both_carry_on() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    let backup = wang.home().join("old.tar").to_str().unwrap().to_owned();
    wang.ok(&["backup", &backup]);
    alice.ok(&["send", "老王", "after the backup"]);
    wang.ok(&["send", "Alice", "forgotten by me"]);
    settle(&[&wang, &alice]);

    let moved = User::new();
    moved.ok(&["--yes", "restore", &backup]);
    moved.ok(&["check"]);
    alice.ok(&["check"]);
    assert_eq!(texts(&moved.json(&["check"])), ["after the backup"]);
    moved.ok(&["send", "Alice", "from the new machine"]);
    settle(&[&alice, &moved]);
    assert_eq!(alice.texts_from("老王"), ["你好", "forgotten by me", "from the new machine"]);
    assert_eq!(alice.json(&["verify", "老王"]), moved.json(&["verify", "Alice"]));
}

#[test]
fn a_message_that_a_restore_had_lost_starts_no_workflow_again() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    wang.note_incoming_text_in_a_workflow();
    wang.ok(&["backup", "old.tar"]);
    alice.ok(&["thread", "create", "老王", "--subject", "dealt with"]);
    settle(&[&wang, &alice]);
    wang.ok(&["restore", "old.tar", "--force"]);
    settle(&[&wang, &alice]);
    assert_eq!(each(&wang.json(&["thread", "list"]), "subject"), ["dealt with"]);
    assert_eq!(wang.runs_up_to_a_message_from(&alice), 1);
}

#[test]
fn restoring_over_a_profile_keeps_the_keys_that_it_has_pinned_and_verified_since() {
    let hub = Hub::start();
    let (alice, wang) = crate::support::friends(&hub.url);
    wang.ok(&["backup", "old.tar"]);
    alice.ok(&["send", "老王", "after the backup"]);
    settle(&[&wang, &alice]);
    let verified = wang.json(&["verify", "Alice", "--confirm"]);

    wang.ok(&["restore", "old.tar", "--force"]);
    alice.publish_card("AAAA");
    assert_eq!(wang.json(&["verify", "Alice"]), verified);
    settle(&[&wang, &alice]);
    assert_eq!(wang.texts_from("Alice"), ["after the backup"]);
}

#[test]
fn an_answer_waits_for_the_lost_step_before_it_and_text_does_not() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    alice.ok(&["date", "老王", "proposal", "--time", FRIDAY, "--location", "茶馆"]);
    wang.take_mail();
    alice.ok(&["date", "老王", "withdraw"]);
    alice.ok(&["date", "老王", "proposal", "--time", SATURDAY, "--location", "茶馆"]);
    alice.ok(&["send", "老王", "Saturday, sorry"]);
    assert_eq!(texts(&wang.json(&["check"])), ["Saturday, sorry"]);
    alice.ok(&["check"]);
    assert_eq!(each(&wang.json(&["check"]), "kind"), ["meeting"; 3]);
    assert_eq!(each(&wang.json(&["meetings"]), "state"), ["our_turn", "withdrawn"]);
}

#[test]
fn an_answer_whose_lost_step_never_comes_is_shown_after_a_day() {
    let hub = Hub::start();
    let (alice, wang) = acquainted(&hub.url);
    alice.ok(&["date", "老王", "proposal", "--time", FRIDAY, "--location", "茶馆"]);
    wang.take_mail();
    alice.ok(&["date", "老王", "withdraw"]);
    assert_eq!(wang.json(&["check"]), json!([]));
    wang.alter("UPDATE early_messages SET arrived_at = arrived_at - 86400001");
    assert_eq!(each(&wang.json(&["check"]), "kind"), ["meeting"]);
}
