//! Files on a server that keeps none.

use super::*;
use crate::support::StandIn;

/// Alice and 老王, who have each other's keys.
fn acquainted(url: &str) -> (User, User) {
    let (alice, wang) = friends(url);
    alice.ok(&["send", "老王", "hello"]);
    for user in [&wang, &alice, &wang, &alice] {
        user.ok(&["check"]);
    }
    (alice, wang)
}

impl User {
    fn chunks_kept(&self) -> u32 {
        self.database().query_row("SELECT count(*) FROM file_chunks", [], |row| row.get(0)).unwrap()
    }
}

#[test]
fn a_file_goes_as_messages_and_needs_its_sender_no_more() {
    let hub = Hub::start();
    let gate = Gate::hiding_files(&hub.url);
    let (alice, wang) = acquainted(&gate.url);
    let files = [Vec::new(), noise(64 << 10), noise(MIB + 5)];
    let ids = files.each_ref().map(|bytes| alice.send_file("老王", "a.bin", bytes));
    assert_eq!(wang.json(&["check"]).as_array().unwrap().len(), 3);
    assert_eq!(wang.file_states(), ["ready"; 3]);
    assert!(ids.iter().zip(&files).all(|(id, bytes)| wang.saved(id) == *bytes));
    assert_eq!((hub.files().len(), wang.chunks_kept()), (0, 0));

    alice.write_file("big.bin", noise(10 * MIB + 1));
    alice.run(&["send", "老王", "--file", "big.bin"]).ends(1, "allows 10 MiB");

    // Each of the 19 notes has cost a minute of the budget's 2,000.
    let minutes_owed = "SELECT (value - unixepoch() * 1000) / 60000 FROM facts WHERE name GLOB '*files' AND value > 1";
    assert!((14..=19).contains(&alice.database().query_row(minutes_owed, [], |row| row.get(0)).unwrap()));
    let spend = "UPDATE facts SET value = value + 2000 * 60000 WHERE name GLOB '*files' AND value > 1";
    alice.database().execute(spend, []).unwrap();
    alice.run(&["send", "老王", "--file", "a.bin"]).ends(1, "have used their share");
    alice.ok(&["send", "老王", "text still goes"]);
}

#[test]
fn a_strangers_chunks_become_a_file_only_when_asked() {
    let hub = Hub::start();
    let gate = Gate::hiding_files(&hub.url);
    let [eve, wang] = ["Eve", "老王"].map(|name| User::on(&gate.url, name));
    let id = eve.send_file(&wang.openid, "a.bin", &noise(100_000));
    wang.ok(&["check"]);
    assert_eq!((wang.file_states(), wang.kept_files().len()), (vec!["offered".to_owned()], 0));
    assert!(wang.saved(&id) == noise(100_000));
}

#[test]
fn only_the_lost_chunks_are_asked_for_and_sent_again() {
    let hub = Hub::start();
    let gate = Gate::hiding_files(&hub.url);
    let (alice, wang) = acquainted(&gate.url);
    let lose_two = || {
        let pages = std::iter::repeat_with(|| wang.take_mail()).take_while(|page| !page.is_empty());
        for (index, content) in pages.flatten().collect::<Vec<_>>().iter().enumerate() {
            if index != 1 && index != 6 {
                alice.post_bare(&wang, content);
            }
        }
        wang.ok(&["check"]);
    };
    let id = alice.send_file("老王", "a.bin", &noise(MIB));
    lose_two();
    assert_eq!(wang.file_states(), ["fetching"]);
    alice.ok(&["check"]);
    assert_eq!(wang.waiting_mail().iter().filter(|content| content.len() > 50_000).count(), 2);
    assert!(wang.saved(&id) == noise(MIB));

    let id = alice.send_file("老王", "b.bin", &noise(MIB));
    lose_two();
    for copy in alice.kept_files() {
        fs::remove_file(copy).unwrap();
    }
    alice.ok(&["check"]);
    wang.run(&["save", &id, "b.bin"]).ends(1, "cannot send them any more");
    assert_eq!(wang.chunks_kept(), 0);

    let id = alice.send_file("老王", "c.bin", &noise(MIB));
    lose_two();
    fs::write(&alice.kept_files()[0], vec![0; MIB]).unwrap();
    alice.ok(&["check"]);
    wang.run(&["save", &id, "c.bin"]).ends(1, "cannot send them any more");
}

#[test]
fn a_sender_is_asked_about_sixteen_files_at_most_and_whole_ones_still_arrive() {
    let hub = Hub::start();
    let gate = Gate::hiding_files(&hub.url);
    let (alice, wang) = acquainted(&gate.url);
    for _ in 0..17 {
        alice.send_file("老王", "a.bin", &noise(16 << 10));
    }
    let pages = std::iter::repeat_with(|| wang.take_mail()).take_while(|page| !page.is_empty());
    for offer in pages.flatten().filter(|content| content.len() < 20_000).collect::<Vec<_>>() {
        alice.post_bare(&wang, &offer);
    }
    wang.ok(&["check"]);
    assert_eq!(wang.file_states(), [&["fetching"; 16][..], &["offered"]].concat());
    alice.send_file("老王", "b.txt", b"whole");
    wang.ok(&["check"]);
    assert_eq!(wang.file_states()[16..], ["offered", "ready"]);
}

#[test]
fn text_passes_a_file_whose_sender_was_killed_and_a_running_client_finishes_it() {
    let hub = Hub::start();
    let gate = Gate::hiding_files(&hub.url);
    let (alice, wang) = acquainted(&gate.url);
    alice.write_file("a.bin", noise(2 * MIB));
    gate.hold_after(MIB);
    let sending = alice.spawn(&["send", "老王", "the file", "--file", "a.bin"]);
    gate.wait_until_it_holds();
    drop(sending);
    gate.open();
    alice.ok(&["send", "老王", "meanwhile"]);
    assert_eq!(texts(&wang.json(&["check"])), ["meanwhile"]);
    let _clients = [&alice, &wang].map(|user| user.spawn(&["listen"]));
    assert!(eventually(|| wang.file_states() == ["ready"]));
    assert_eq!(texts(&wang.json(&["history", "Alice"])), ["hello", "the file", "meanwhile"]);
    assert_eq!(fs::read(&wang.kept_files()[0]).unwrap(), noise(2 * MIB));
}

#[test]
#[ignore = "needs the stand-in"]
fn the_largest_file_goes_through_the_stand_in_despite_its_faults() {
    let server = StandIn::start(&[]);
    let (alice, wang) = acquainted(&server.url);
    server.control("__set", &serde_json::json!({ "faults": 0.1 }));
    let id = alice.send_file("老王", "a.bin", &noise(10 * MIB));
    assert!(eventually(|| wang.run(&["check"]).code == 0 && wang.file_states() == ["ready"]));
    assert!(wang.saved(&id) == noise(10 * MIB));
    assert!(server.mail_between(&alice, &wang).len() < 175);
}

#[test]
#[ignore = "needs the stand-in"]
fn a_server_with_small_messages_takes_a_small_file_and_says_how_small() {
    let server = StandIn::start(&["--max-content", "2000"]);
    let (alice, wang) = acquainted(&server.url);
    let id = alice.send_file("老王", "a.bin", &noise(100_000));
    wang.ok(&["check"]);
    assert!(wang.saved(&id) == noise(100_000));
    alice.write_file("b.bin", noise(MIB));
    alice.run(&["send", "老王", "--file", "b.bin"]).ends(1, "allows 800 KiB");
}
