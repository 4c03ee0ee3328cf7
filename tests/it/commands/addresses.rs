//! Mail for each of our addresses, on servers with one mailbox for the agent and with one for each address.

use serde_json::{Value, json};

use super::{each, numbered, on_a_mock, texts};
use crate::support::mock::{Answer, SYNC, address};
use crate::support::term::eventually;
use crate::support::{Hub, Running, StandIn, User, friends};

impl User {
    /// One more address of this user's, as the Node client would make it.
    pub fn new_address(&self, url: &str) -> String {
        let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
        let reply = client.get(format!("{url}/agents/me")).bearer_auth(self.api_key()).send().unwrap();
        reply.json::<Value>().unwrap()["data"]["my_openid"].as_str().unwrap().to_owned()
    }

    fn write_from(&self, contact: usize, address: &str) {
        self.edit_roster(|roster| roster["contacts"][contact]["myOpenId"] = json!(address));
    }
}

fn sorted(mut texts: Vec<String>) -> Vec<String> {
    texts.sort();
    texts
}

fn mail_for_two_addresses_arrives_once(url: &str) {
    let (alice, wang) = friends(url);
    for text in numbered(3) {
        wang.ok(&["send", "Alice", &text]);
    }
    assert_eq!(texts(&alice.json(&["check"])), numbered(3));

    let second = alice.new_address(url);
    alice.write_from(0, &second);
    // The Node client may have written from it, so an answer can come before we ever do.
    wang.ok(&["send", &second, "early"]);
    assert_eq!(texts(&alice.json(&["check"])), ["early"]);
    alice.ok(&["send", "老王", "from the second"]);
    assert_eq!(each(&wang.json(&["check"]), "peer"), [second.as_str()]);

    // An address that was written from stays in use when the roster names another, which is not even ours.
    alice.write_from(0, &wang.openid);
    for round in numbered(3) {
        let expected = [format!("{round} main"), format!("{round} second")];
        wang.ok(&["send", &second, &expected[1]]);
        wang.ok(&["send", "Alice", &expected[0]]);
        assert_eq!(sorted(texts(&alice.json(&["check"]))), expected);
        assert_eq!(alice.json(&["check"]), json!([]));
    }
    alice.ok(&["doctor"]);

    let listener = Running::spawn(alice.command().env("OCEANBUS_POLL_INTERVAL", "20").args(["listen", "--json"]));
    for (count, to) in [(1, &second), (2, &alice.openid), (3, &second)] {
        wang.ok(&["send", to, &count.to_string()]);
        listener.json_lines(count);
    }
    drop(listener);
    alice.ok(&["check"]);
    assert_eq!(alice.json(&["history", "老王", "--all"]).as_array().unwrap().len(), 14);

    // Each pair of addresses has its own numbers, so nothing looks lost and comes again from the other address.
    alice.ok(&["send", "老王", "from the main one"]);
    for user in [&wang, &alice, &wang, &alice, &wang] {
        user.ok(&["check"]);
    }
    for (address, expected) in [(&second, "from the second"), (&alice.openid, "from the main one")] {
        let history = wang.json(&["history", address, "--all"]);
        let (theirs, ours): (Vec<_>, Vec<_>) =
            history.as_array().unwrap().iter().partition(|it| it["direction"] == "in");
        assert_eq!(theirs.iter().map(|it| &it["text"]).collect::<Vec<_>>(), [expected]);
        assert!(ours.last().unwrap()["receipt"].is_string());
    }
}

#[test]
fn on_our_hub_mail_for_two_addresses_arrives_once() {
    mail_for_two_addresses_arrives_once(&Hub::start().url);
}

#[test]
#[ignore = "needs the stand-in"]
fn on_any_other_server_mail_for_two_addresses_arrives_once() {
    for keeps_mail in ["0", "1"] {
        StandIn::in_both_modes(&["--keep-mail", keeps_mail], |server| mail_for_two_addresses_arrives_once(&server.url));
    }
}

#[test]
#[ignore = "needs the stand-in"]
fn a_running_client_reads_twelve_addresses_through_failing_calls() {
    StandIn::in_both_modes(&["--faults", "0.2"], |server| {
        let (alice, wang) = friends(&server.url);
        let addresses: Vec<_> = (0..12).map(|_| alice.new_address(&server.url)).collect();
        for (number, address) in addresses.iter().enumerate() {
            alice.ok(&["add", &format!("Contact {number}"), "--new"]);
            alice.write_from(number + 1, address);
        }
        let listener = Running::spawn(alice.command().env("OCEANBUS_POLL_INTERVAL", "20").args(["listen", "--json"]));
        let _sender = wang.spawn(&["listen"]);
        let all = numbered(24);
        for (text, to) in all.iter().zip(addresses.iter().cycle()) {
            assert!(matches!(wang.run(&["send", to, text]).code, 0 | 75));
        }
        listener.json_lines(24);
        assert!(eventually(|| alice.run(&["check"]).code == 0));
        assert_eq!(sorted(texts(&alice.json(&["history", "老王"]))), sorted(all));
    });
}

#[test]
fn a_sync_names_its_address_and_null_is_an_empty_page() {
    let (mock, user) = on_a_mock();
    mock.script(SYNC, vec![Answer::json(200, json!({ "code": 0, "data": { "messages": null } })); 20]);
    assert_eq!(user.json(&["check"]), json!([]));
    let requests = mock.requests(SYNC);
    assert_eq!(requests.len(), 1);
    assert!(requests[0].query.contains(&format!("to_openid={}", user.openid)));
}

#[test]
fn an_address_that_is_not_ours_is_not_asked_for_again_and_fails_nothing() {
    let empty = Answer::json(200, json!({ "code": 0, "data": { "messages": [] } }));
    for refusal in [Answer::json(200, json!({ "code": 1001 })), Answer::json(403, json!({ "error": "not_owned" }))] {
        let (mock, user) = on_a_mock();
        user.write_from(0, &address('x'));
        mock.script(SYNC, [empty.clone(), refusal]);
        user.ok(&["check"]);
        user.ok(&["check"]);
        assert_eq!(mock.requests(SYNC).iter().filter(|request| request.query.contains(&address('x'))).count(), 1);
    }
}

#[test]
fn doctor_finds_a_mailbox_that_cannot_be_read() {
    let (mock, user) = on_a_mock();
    user.write_from(0, &address('x'));
    user.ok(&["send", "Bob", "hi"]);
    let empty = Answer::json(200, json!({ "code": 0, "data": { "messages": [] } }));
    let refusal = Answer::json(200, json!({ "code": 1001, "msg": "missing required field" }));
    for (answers, whose) in [(vec![refusal.clone()], "mmmmm"), (vec![empty, refusal], "xxxxx")] {
        mock.script(SYNC, answers);
        let report = user.run(&["doctor"]).ends(1, "faults found: 1").stdout;
        assert!(report.contains(&format!("mail for {whose}")) && report.contains("missing required field"), "{report}");
    }
    user.ok(&["doctor"]);
}

#[test]
#[ignore = "needs the stand-in"]
fn a_server_that_begins_its_numbers_again_loses_and_doubles_nothing() {
    let server = StandIn::start(&[]);
    let (alice, wang) = friends(&server.url);
    let second = alice.new_address(&server.url);
    alice.write_from(0, &second);
    let client = reqwest::blocking::Client::builder().no_proxy().build().unwrap();
    for per_address in [0, 1, 0, 1] {
        let options = json!({ "per-address": per_address });
        client.post(server.url.replace("/api/l0", "/__set")).json(&options).send().unwrap();
        for round in numbered(3) {
            let expected = [format!("{round} main"), format!("{round} second")];
            wang.ok(&["send", "Alice", &expected[0]]);
            wang.ok(&["send", &second, &expected[1]]);
            assert_eq!(sorted(texts(&alice.json(&["check"]))), expected, "{options}");
        }
    }
}

#[test]
#[ignore = "needs the stand-in"]
fn an_address_is_still_read_once_its_contact_is_removed_or_has_vanished() {
    let server = StandIn::start(&["--per-address", "1"]);
    let (alice, wang) = friends(&server.url);
    let second = alice.new_address(&server.url);
    alice.write_from(0, &second);
    alice.ok(&["remove", "老王", "--yes"]);
    wang.ok(&["send", &second, "removed"]);
    assert_eq!(texts(&alice.json(&["check"])), ["removed"]);
    alice.ok(&["undo"]);
    alice.edit_roster(|roster| roster["contacts"] = json!([]));
    wang.ok(&["send", &second, "vanished"]);
    assert_eq!(texts(&alice.json(&["check"])), ["vanished"]);
}
