//! A file goes where its message goes: to a group, on to someone else, and away.

use super::*;

/// Alice's group with 老王 and Cy, who do not know each other.
fn team(url: &str) -> [User; 3] {
    let (alice, wang) = friends(url);
    let cy = User::on(url, "Cy");
    alice.add("Cy", &cy);
    cy.add("Alice", &alice);
    alice.ok(&["group", "create", "Team", "老王", "Cy"]);
    for user in [&wang, &cy] {
        user.ok(&["check"]);
    }
    [alice, wang, cy]
}

#[test]
fn a_groups_file_is_uploaded_once_or_sent_to_each_and_a_removed_member_gets_none() {
    for keeps_files in [true, false] {
        let hub = Hub::start();
        let gate = if keeps_files { Gate::before(&hub.url) } else { Gate::hiding_files(&hub.url) };
        let [alice, wang, cy] = team(&gate.url);
        let id = wang.send_file("Team", "a.bin", &noise(200_000));
        assert_eq!(hub.files().len(), usize::from(keeps_files));
        for user in [&alice, &cy] {
            user.ok(&["check"]);
            assert_eq!(user.file_states(), ["ready"]);
            assert!(user.saved(&id) == noise(200_000));
        }
        alice.ok(&["group", "remove", "Team", "Cy"]);
        cy.ok(&["check"]);
        alice.send_file("Team", "b.bin", &noise(200_000));
        assert!(cy.waiting_mail().iter().all(|content| content.len() < 20_000));
        cy.ok(&["check"]);
        assert_eq!(cy.file_states().len(), 1);
    }
}

#[test]
fn a_removed_member_who_asks_for_lost_chunks_gets_none() {
    let hub = Hub::start();
    let gate = Gate::hiding_files(&hub.url);
    let [alice, _wang, cy] = team(&gate.url);
    alice.send_file("Team", "a.bin", &noise(200_000));
    alice.post_bare(&cy, cy.take_mail().last().unwrap());
    cy.ok(&["check"]);
    assert_eq!(cy.file_states(), ["fetching"]);
    alice.ok(&["group", "remove", "Team", "Cy"]);
    alice.ok(&["check"]);
    assert!(cy.waiting_mail().iter().all(|content| content.len() < 20_000));
}

#[test]
fn leaving_is_refused_until_the_last_file_has_gone() {
    let hub = Hub::start();
    let gate = Gate::before(&hub.url);
    let [alice, wang, _cy] = team(&gate.url);
    wang.write_file("a.bin", noise(4 * MIB));
    gate.hold_after(2 * MIB);
    let sending = wang.spawn(&["send", "Team", "--file", "a.bin"]);
    gate.wait_until_it_holds();
    wang.run(&["group", "leave", "Team"]).ends(1, "still on its way to Team");
    drop(sending);
    gate.open();
    wang.ok(&["check"]);
    wang.ok(&["group", "leave", "Team"]);
    alice.ok(&["check"]);
    assert_eq!(alice.file_states().len(), 1);
}

#[test]
fn deleting_for_everyone_removes_every_copy_and_deleting_for_me_only_mine() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let for_me = alice.send_file("老王", "a.txt", b"one");
    alice.ok(&["delete", &for_me, "--for-me"]);
    assert_eq!(alice.kept_files().len(), 0);
    alice.ok(&["check"]);
    let for_all = alice.send_file("老王", "b.txt", b"two");
    wang.ok(&["check"]);
    assert_eq!((hub.files().len(), wang.kept_files().len()), (2, 2));

    assert_eq!(alice.json(&["delete", &for_all])["file"], Value::Null);
    assert_eq!((hub.files().len(), alice.kept_files().len()), (1, 0));
    wang.ok(&["check"]);
    assert_eq!(wang.kept_files().len(), 1);
    wang.run(&["save", &for_all, "b.txt"]).ends(1, "has been deleted");
    assert_eq!(wang.saved(&for_me), b"one");
    alice.ok(&["delete", &for_me]);
    assert_eq!(hub.files().len(), 0);
}

#[test]
fn a_file_disappears_with_its_message() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    alice.ok(&["disappear", "老王", "1h"]);
    alice.send_file("老王", "a.txt", b"for an hour");
    wang.ok(&["check"]);
    let _listening = wang.spawn(&["listen"]);
    for user in [&alice, &wang] {
        assert_eq!(user.kept_files().len(), 1);
        user.database().execute("UPDATE messages SET expires_at = expires_at - 3600000", []).unwrap();
    }
    alice.ok(&["history", "老王"]);
    assert_eq!(alice.kept_files().len(), 0);
    assert!(eventually(|| wang.kept_files().is_empty()));
}

#[test]
fn a_forwarded_file_is_fetched_first_and_outlives_the_original() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let cy = User::on(&hub.url, "Cy");
    wang.add("Cy", &cy);
    let bytes = noise(11 * MIB);
    alice.write_file("a.bin", &bytes);
    let original = id_of(&alice.json(&["send", "老王", "look", "--file", "a.bin"]));
    wang.ok(&["check"]);
    let copy = wang.json(&["forward", &original, "Cy"]);
    assert_eq!([&copy["text"], &copy["state"]], ["look", "sent"]);
    assert_eq!(copy["file"], serde_json::json!({ "name": "a.bin", "size": bytes.len(), "state": "ready" }));
    alice.ok(&["delete", &original]);
    for user in [&wang, &cy] {
        user.ok(&["check"]);
        assert!(user.saved(&id_of(&copy)) == bytes);
    }
}

#[test]
fn discarding_a_restored_message_leaves_the_file_that_has_gone_out_since() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    hub.stop();
    alice.write_file("a.bin", noise(11 * MIB));
    let id = id_of(&alice.run(&["--json", "send", "老王", "--file", "a.bin"]).json());
    alice.ok(&["backup", "queued.tar", "--no-encryption"]);
    hub.restart();
    alice.ok(&["check"]);
    wang.ok(&["check"]);
    alice.ok(&["restore", "queued.tar", "--force", "--yes"]);
    alice.ok(&["outbox", "discard", &id]);
    alice.ok(&["check"]);
    assert!(wang.saved(&id) == noise(11 * MIB));
}
