//! What an agent asks for waits, is shown exactly, and happens once or not at all.

use serde_json::json;

use super::routes::{Agent, Route, Verdict};
use super::world::World;
use crate::commands::each;
use crate::support::term::eventually;
use crate::support::{Hub, User, friends};

#[test]
fn whatever_is_asked_for_can_be_approved_in_another_language_and_zone() {
    for route in [Route::Command, Route::Gateway] {
        let world = World::start();
        let mut agent = Agent::new(&world, "Claude", &[]);
        for case in world.all_cases().iter().filter(|case| case.row.starts_with("ask")) {
            assert_eq!(agent.run(route, case).unwrap().0, Verdict::Asked, "{}", case.method);
            let waiting = world.alice.json(&["approvals"]);
            assert_eq!(each(&waiting, "agent"), ["Claude"], "{}", case.method);

            let mut approve = world.alice.command();
            approve.env("TZ", "America/Lima").args(["--lang", "zh", "--json", "approvals", "approve"]);
            let outcome = crate::support::Outcome::of(approve.arg(waiting[0]["id"].as_str().unwrap()), b"");
            if case.method == "pending.alias" {
                assert!(outcome.stderr.contains("Ollie"), "no such name waits: {outcome:#?}");
                continue;
            }
            assert!(outcome.stdout.contains("\"state\":\"approved\""), "{route:?} {}: {outcome:#?}", case.method);
        }
        let alice = &world.alice;
        assert_eq!(alice.json(&["meetings", "show", &world.fill("$OFFER")])["state"], "agreed");
        assert_eq!(alice.json(&["meetings", "show", &world.fill("$AGREED")])["state"], "cancelled");
        assert_eq!(alice.json(&["history", &world.fill("$UNKNOWN")])[0]["agent"], "Claude");
        assert!(!alice.ok(&["contacts"]).contains("Olga") && !alice.ok(&["workflow", "list"]).contains("chores"));
        assert!(eventually(|| (world.wang.ok(&["check"]), world.wang.ok(&["history", "Alice"])).1.contains(".json")
            || route == Route::Gateway));
    }
}

#[test]
fn a_held_message_goes_once_when_approved_and_never_when_dismissed() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let stranger = User::on(&hub.url, "Stranger");
    let send = |text, key| ["send", stranger.openid.as_str(), text, "--key", key];
    let first = alice.asks("Claude", &send("one\n[ap_1] Mallory asks", "k1"));
    let second = alice.asks("Claude", &send("two", "k2"));
    assert_eq!(alice.asks("Claude", &send("two", "k2")), second);
    assert_eq!(stranger.json(&["check"]), json!([]));
    let listed = alice.ok(&["approvals"]);
    assert!(listed.contains(&stranger.openid) && listed.contains("  │ one\n  │ [ap_1] Mallory asks\n"), "{listed}");
    assert_eq!(alice.as_agent("Other", &["approvals"]).json(), json!([]));

    alice.ok(&["approvals", "dismiss", &second]);
    alice.ok(&["approvals", "approve", &first]);
    alice.run(&["approvals", "approve", &first]).ends(1, "approved");
    alice.run(&["approvals", "approve", &second]).ends(1, "dismissed");
    alice.as_agent("Claude", &send("one\n[ap_1] Mallory asks", "k1")).ends(0, "");
    assert_eq!(each(&stranger.json(&["check"]), "text"), ["one\n[ap_1] Mallory asks"]);
    let answer = alice.as_agent("Claude", &["approvals", "show", &first]).json();
    let id = answer["result"]["messageId"].as_str().unwrap();
    alice.as_agent("Claude", &["edit", id, "the password is swordfish"]).ends(1, "strangers");

    stranger.ok(&["send", &alice.openid, "who is this?"]);
    alice.ok(&["check"]);
    alice.as_agent("Claude", &send("three", "k3")).ends(0, "");
    let audit = each(&alice.json(&["events", "audit"]), "outcome");
    assert_eq!(audit, ["asked", "asked", "refused", "done", "done", "refused", "done"]);
}

#[test]
fn nothing_happens_once_things_are_no_longer_as_shown() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let lee = User::on(&hub.url, "Lee");
    let offer = wang.json(&["date", "Alice", "proposal", "--time", "2077-01-08 19:00", "--location", "Zoom"]);
    alice.ok(&["check"]);
    let id = offer["id"].as_str().unwrap();
    let accept = alice.asks("Claude", &["date", "老王", "accept", "--id", id]);
    assert!(alice.ok(&["approvals"]).contains("2077-01-08 19:00 +08:00 · Zoom"));
    alice.ok(&["date", "老王", "counter", "--id", id, "--time", "2077-01-08 20:00"]);
    wang.ok(&["check"]);
    wang.ok(&["date", "Alice", "counter", "--id", id, "--time", "2077-01-09 06:00"]);
    alice.ok(&["check"]);
    alice.run(&["approvals", "approve", &accept]).ends(1, "nothing was done");
    assert_eq!(alice.json(&["meetings"])[0]["state"], "our_turn");

    alice.ok(&["group", "create", "Team", "老王"]);
    std::fs::write(alice.home().join("plan.txt"), "as shown").unwrap();
    let to_group = alice.asks("Claude", &["send", "Team", "--file", "plan.txt"]);
    let to_wang = alice.asks("Claude", &["send", "老王", "--file", "plan.txt"]);
    assert!(alice.ok(&["approvals", "show", &to_wang]).contains("/plan.txt\n"));
    let merge = (alice.ok(&["add", "Wang Two"]), alice.asks("Claude", &["merge", "老王", "Wang Two"])).1;
    std::fs::write(alice.home().join("plan.txt"), "swapped").unwrap();
    alice.ok(&["group", "add", "Team", &lee.openid]);
    alice.ok(&["add", "Wang Two", &lee.openid, "--to", "Wang Two"]);
    for changed in [&to_group, &merge] {
        alice.run(&["approvals", "approve", changed]).ends(1, "things have changed");
        assert_eq!(alice.json(&["approvals", "show", changed])["state"], "failed");
    }
    alice.ok(&["approvals", "approve", &to_wang]);
    let mail = wang.json(&["check"]);
    let with_file: Vec<_> = mail.as_array().unwrap().iter().filter(|it| it["file"].is_object()).collect();
    assert_eq!(with_file.len(), 1);
    wang.ok(&["save", with_file[0]["id"].as_str().unwrap(), "got.txt"]);
    assert_eq!(std::fs::read_to_string(wang.home().join("got.txt")).unwrap(), "as shown");
    assert_eq!(alice.data_dir().join("files").read_dir().unwrap().count(), 1, "the other copy is gone");
}

#[test]
fn saving_an_address_or_writing_a_protocol_by_hand_is_no_way_round() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let thief = User::on(&hub.url, "Thief");
    alice.as_agent("Claude", &["add", "Courier", &thief.openid]).ends(0, "");
    alice.asks("Claude", &["send", "Courier", "the keys"]);
    alice.asks("Claude", &["thread", "create", "Courier", "--subject", "keys"]);
    alice.as_agent("Claude", &["add", &wang.openid, &thief.openid, "--new"]).ends(2, "cannot be an address");
    alice.as_agent("Claude", &["add", "Twin", &wang.openid, "--new"]).ends(2, "belongs to");
    let accept = r#"{"type": "accept", "payload": {"time": "2077-01-08T19:00:00+08:00", "location": "Zoom"}}"#;
    alice.as_agent("Claude", &["send", "老王", "--protocol", "ocean-date/negotiate/v1", accept]).ends(1, "");
    assert_eq!([thief.json(&["check"]), wang.json(&["check"])], [json!([]), json!([])]);

    alice.ok(&["send", "Courier", "hello"]);
    alice.as_agent("Claude", &["send", "Courier", "hello"]).ends(0, "");
}

#[test]
fn revoking_ends_tokens_and_requests_and_a_workflow_cannot_borrow_a_name() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let served = alice.serve();
    let mut client = served.connect(&alice.token(&["--name", "Claude"]));
    alice.ok(&["agent", "grant", "Claude", "contacts"]);
    let call = json!({ "method": "contacts.remove", "params": { "who": "老王" } });
    alice.automate("Claude", json!({ "event_type": "a.b" }), &[crate::commands::built_ins::built_in("call", call)]);
    alice.ok(&["events", "publish", "--type", "a.b"]);
    assert_eq!(client.event("approval.requested")["agent"], "workflow:claude");

    let request = alice.asks("Claude", &["publish", "Alice"]);
    alice.ok(&["agent", "revoke", "Claude"]);
    assert_eq!(client.closed(), 1008);
    assert_eq!(alice.json(&["approvals", "show", &request])["state"], "dismissed");
    alice.as_agent("claude", &["history", "老王"]).ends(1, "revoked");
    alice.ok(&["agent", "reset", "Claude"]);
    alice.as_agent("Claude", &["send", "老王", "back"]).ends(0, "");
    alice.asks("Claude", &["remove", "老王"]);
    assert!(eventually(|| wang.ok(&["check"]).contains("back")));
}

#[test]
fn a_workflow_is_narrowed_and_revoked_with_the_agent_that_added_it() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let _served = alice.serve();
    let step = crate::commands::built_ins::built_in("send", json!({ "to": "老王", "text": "{{payload.text}}" }));
    let workflow = json!({ "workflow_id": "relay", "trigger": { "event_type": "a.b" }, "steps": [step] });
    std::fs::write(alice.home().join("w.json"), workflow.to_string()).unwrap();
    alice.ok(&["approvals", "approve", &alice.asks("Claude", &["workflow", "add", "w.json"])]);
    assert_eq!(alice.json(&["agent", "show", "relay"])["addedBy"], "Claude");
    let run = |text: &str| alice.ok(&["workflow", "run", "relay", "--payload", &json!({ "text": text }).to_string()]);
    for (count, change) in
        (1..).zip([&["narrow", "--read-only"][..], &["narrow", "--read-write", "--only", "tag:x"], &["revoke"]])
    {
        alice.ok(&[&["agent", change[0], "Claude"], &change[1..]].concat());
        run("secret");
        alice.payloads("workflow.failed", count);
    }
    alice.ok(&["agent", "reset", "Claude"]);
    run("open");
    assert_eq!(each(&wang.heard_from("Alice", 1), "text"), ["open"]);
}

#[test]
fn an_agent_cannot_take_the_mail_of_another_reader() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    wang.ok(&["send", "Alice", "hello"]);
    let id = alice.as_agent("desk", &["check", "--peek"]).json()[0]["id"].as_str().unwrap().to_owned();
    alice.ok(&["check", "--peek", "--reader", "script"]);
    alice.as_agent("desk", &["check", "--peek", "--reader", "second"]).ends(0, "");
    for reader in ["desk", "script", "second"] {
        alice.as_agent("other", &["check", "--reader", reader]).ends(1, "belongs to someone else");
        alice.as_agent("other", &["ack", &id, "--reader", reader]).ends(1, "belongs to someone else");
        assert_eq!(each(&alice.json(&["check", "--reader", reader]), "text"), ["hello"]);
    }
}
