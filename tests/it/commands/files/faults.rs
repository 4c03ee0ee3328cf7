//! What goes wrong with a file says why, and leaves nothing behind.

use super::*;
use crate::support::proxy::Proxy;
use crate::support::{BINARY, Outcome};

#[test]
fn what_cannot_be_sent_is_refused_with_the_reason_and_leaves_no_message() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    fs::File::create(alice.home().join("huge.bin")).unwrap().set_len((2 << 30) + 1).unwrap();
    alice.run(&["send", "老王", "--file", "huge.bin"]).ends(1, "at most 2 GiB");
    alice.run(&["send", "老王", "my caption", "--file", "gone.txt"]).ends(1, "gone.txt").ends(1, "my caption");
    alice.run(&["send", "老王", "--file", "data"]).ends(1, "is a folder");
    alice.write_file("a.txt", b"a");
    alice.ok(&["add", "Bob", &crate::support::mock::address('b')]);
    alice.run(&["send", "Bob", "--file", "a.txt"]).ends(1, "needs an encrypted conversation");
    assert_eq!(alice.json(&["outbox"]), serde_json::json!([]));
    assert_eq!(alice.kept_files().len(), 0);
}

#[test]
fn a_file_waits_for_a_hub_that_is_down_and_fails_if_its_copy_vanishes() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    hub.stop();
    for (name, bytes) in [("lost.txt", &b"lost"[..]), ("kept.txt", b"kept for later")] {
        alice.write_file(name, bytes);
        assert_eq!(alice.run(&["--json", "send", "老王", "--file", name]).ends(75, "").json()["state"], "queued");
    }
    let lost = alice.kept_files().into_iter().find(|copy| fs::read(copy).unwrap() == b"lost").unwrap();
    fs::remove_file(lost).unwrap();
    hub.restart();
    alice.ok(&["check"]);
    assert_eq!(alice.file_states(), ["failed", "ready"]);
    assert!(alice.ok(&["outbox"]).contains("has vanished"));
    assert_eq!(wang.saved(&id_of(&wang.json(&["check"])[1])), b"kept for later");
}

#[test]
fn a_file_past_the_quota_fails_and_can_be_tried_again() {
    let mut hub = Hub::start();
    let settings = hub.owner.data_dir().join("hub/hub.toml");
    fs::write(&settings, "file_mib_per_agent = 1").unwrap();
    hub.restart();
    let (alice, wang) = friends(&hub.url);
    alice.write_file("a.bin", noise(MIB));
    let failed = alice.run(&["--json", "send", "老王", "--file", "a.bin"]).ends(1, "your share of the hub").json();
    assert_eq!(failed["state"], "failed");
    fs::remove_file(settings).unwrap();
    hub.restart();
    alice.ok(&["outbox", "retry", &id_of(&failed)]);
    wang.ok(&["check"]);
    assert!(wang.saved(&id_of(&failed)) == noise(MIB));
}

#[test]
fn a_changed_or_missing_file_is_reported_and_never_saved() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let bytes = noise(3 * MIB);
    let id = alice.send_file("老王", "a.bin", &bytes);
    let on_hub = hub.files().remove(0);
    let sealed = fs::read(&on_hub).unwrap();
    let flipped = |bytes: &[u8]| [&bytes[..2 * MIB], &[!bytes[2 * MIB]], &bytes[2 * MIB + 1..]].concat();
    let refused = |reason| {
        wang.run(&["save", &id, "a.bin"]).ends(1, reason);
        assert!(wang.kept_files().is_empty() && !wang.home().join("a.bin").exists());
    };
    fs::write(&on_hub, flipped(&sealed)).unwrap();
    wang.ok(&["check"]);
    assert_eq!(wang.file_states(), ["failed"]);
    refused("wrong hash");
    fs::remove_file(&on_hub).unwrap();
    refused("no longer on the hub");

    fs::write(&on_hub, sealed).unwrap();
    assert!(wang.saved(&id) == bytes);
    fs::write(&wang.kept_files()[0], flipped(&bytes)).unwrap();
    refused("no longer has the right hash");
    assert!(wang.saved(&id) == bytes);
}

#[test]
fn bytes_that_are_well_sealed_but_not_the_offered_ones_are_thrown_away() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    hub.stop();
    alice.write_file("a.txt", b"genuine");
    let id = id_of(&alice.run(&["--json", "send", "老王", "--file", "a.txt"]).json());
    fs::write(&alice.kept_files()[0], b"swapped").unwrap();
    hub.restart();
    alice.ok(&["check"]);
    wang.ok(&["check"]);
    wang.run(&["save", &id, "a.txt"]).ends(1, "wrong hash");
    assert_eq!(wang.kept_files().len(), 0);
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_up_leaves_no_part_of_a_file() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let with_little_room = |user: &User, args: &[&str]| {
        let script = r#"trap "" XFSZ; ulimit -f 8192; exec "$0" "$@""#;
        Outcome::of(user.program("/bin/sh").args(["-c", script, BINARY]).args(args), b"")
    };
    let bytes = noise(11 * MIB);
    alice.write_file("a.bin", &bytes);
    with_little_room(&alice, &["send", "老王", "--file", "a.bin"]).ends(1, "files");
    assert_eq!(alice.kept_files().len(), 0);

    let id = alice.send_file("老王", "a.bin", &bytes);
    wang.ok(&["check"]);
    with_little_room(&wang, &["save", &id, "a.bin"]).ends(1, "files");
    assert_eq!((wang.file_states(), wang.kept_files().len()), (vec!["failed".to_owned()], 0));
    assert!(wang.saved(&id) == bytes);
    let before = files_in(wang.home());
    with_little_room(&wang, &["save", &id, "a.bin"]).ends(1, "a.bin");
    assert_eq!(files_in(wang.home()), before);
}

#[test]
fn files_get_through_a_bad_network() {
    let hub = Hub::start();
    let proxy = Proxy::before(&hub.url);
    let (alice, wang) = friends(&proxy.url);
    alice.ok(&["send", "老王", "hello"]);
    proxy.misbehave(fastrand::Rng::with_seed(3));
    let _clients = [&alice, &wang].map(|user| user.spawn(&["listen"]));
    let mut sent = Vec::new();
    for number in 0..8 {
        let bytes = noise(number * 300_000);
        alice.write_file("a.bin", &bytes);
        sent.push((id_of(&alice.run(&["--json", "send", "老王", "--file", "a.bin"]).json()), bytes));
    }
    assert!(eventually(|| wang.file_states() == ["ready"; 8]), "{:?}", wang.file_states());
    assert!(proxy.faults_so_far() >= 8);
    assert!(sent.iter().all(|(id, bytes)| wang.saved(id) == *bytes));
}

#[test]
fn a_copy_that_has_changed_is_neither_forwarded_nor_sealed_again() {
    let hub = Hub::start();
    let gate = Gate::before(&hub.url);
    let (alice, wang) = friends(&gate.url);
    let id = alice.send_file("老王", "a.txt", b"genuine");
    wang.ok(&["check"]);
    fs::write(&wang.kept_files()[0], b"swapped").unwrap();
    wang.run(&["forward", &id, "Alice"]).ends(1, "has changed");
    wang.ok(&["forward", &id, "Alice"]);
    alice.ok(&["delete", &id]);

    alice.write_file("b.bin", noise(4 * MIB));
    gate.hold_after(2 * MIB);
    let sending = alice.spawn(&["send", "老王", "--file", "b.bin"]);
    gate.wait_until_it_holds();
    drop(sending);
    let copy = alice.kept_files().into_iter().max_by_key(|copy| copy.metadata().unwrap().len()).unwrap();
    fs::write(copy, vec![0; 4 * MIB]).unwrap();
    gate.open();
    alice.ok(&["check"]);
    assert!(alice.ok(&["outbox"]).contains("has changed"));
}

#[test]
fn an_offer_of_a_file_on_a_server_that_keeps_none_fails_at_once() {
    let hub = Hub::start();
    let gate = Gate::hiding_files(&hub.url);
    let alice = User::on(&hub.url, "Alice");
    let wang = User::on(&gate.url, "老王");
    wang.add("Alice", &alice);
    let id = alice.send_file(&wang.openid, "a.txt", b"on the hub");
    wang.ok(&["check"]);
    assert_eq!(wang.file_states(), ["failed"]);
    wang.run(&["save", &id, "a.txt"]).ends(1, "this server has none");
}
