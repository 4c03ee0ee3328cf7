//! Negotiating meetings, between two real clients and with the Node client's messages.

use serde_json::{Value, json};

use super::forms::samples;
use super::{each, on_a_mock};
use crate::support::mock::{Answer, Mock, SEND, address};
use crate::support::term::Term;
use crate::support::{Hub, User, friends};

pub const FRIDAY: &str = "2077-01-08T19:00:00+08:00";
pub const SATURDAY: &str = "2077-01-09T14:00:00+08:00";
pub const SUNDAY: &str = "2077-01-10T12:00:00+08:00";

pub fn node_move(kind: &str, payload: &Value) -> String {
    let structured = json!({ "type": kind, "payload": payload });
    json!({ "type": "protocol", "protocol": "ocean-date/negotiate/v1", "structured": structured }).to_string()
}

pub fn offer(kind: &str, time: &str) -> String {
    node_move(kind, &json!({ "time": time, "location": "茶馆" }))
}

pub fn sent_moves(mock: &Mock) -> Vec<Value> {
    mock.sent("content").iter().map(|it| serde_json::from_str::<Value>(it).unwrap()["structured"].clone()).collect()
}

impl User {
    fn propose(&self, who: &str, time: &str) -> String {
        self.json(&["date", who, "proposal", "--time", time, "--location", "茶馆"])["id"].as_str().unwrap().to_owned()
    }

    /// After fetching mail, the latest activity first.
    fn meeting_states(&self) -> Vec<String> {
        self.ok(&["check"]);
        each(&self.json(&["meetings"]), "state")
    }
}

#[test]
fn proposal_counter_and_accept_book_the_same_meeting_on_both_sides() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let id = alice.propose("老王", FRIDAY);
    alice.run(&["date", "老王", "accept"]).ends(1, "not your turn");
    assert!(wang.ok(&["check"]).contains("Alice: [Meeting proposal] Fri 8 Jan 2077 19:00 · 茶馆"));
    assert_eq!(wang.json(&["meetings", "show", &id])["suggestions"].as_array().unwrap().len(), 3);
    wang.ok(&["date", "Alice", "counter", "--time", SATURDAY, "--notes", "周五有会"]);
    assert_eq!(alice.meeting_states(), ["our_turn"]);
    alice.run(&["date", "老王", "accept", "--time", FRIDAY]).ends(1, "not what was offered");
    let report = alice.ok(&["date", "老王", "accept"]);
    assert!(["Agreed with 老王", "Round 1", "Round 2", "周五有会"].iter().all(|it| report.contains(it)), "{report}");
    wang.ok(&["check"]);
    for (user, other) in [(&alice, "老王"), (&wang, "Alice")] {
        let shown = user.json(&["meetings", "show", &id]);
        assert_eq!(
            json!(["state", "round", "time", "location"].map(|it| &shown[it])),
            json!(["agreed", 2, SATURDAY, "茶馆"])
        );
        assert_eq!(shown["clashes"], json!([]));
        user.run(&["date", other, "withdraw"]).ends(1, "use move or cancel");
    }

    let clashing = ["date", "老王", "proposal", "--time", "2077-01-09T15:00:00+08:00", "--location", "球馆"];
    alice.run(&clashing).ends(1, "--force");
    alice.ok(&[&clashing[..], &["--force"]].concat());
    wang.ok(&["check"]);
    assert!(wang.ok(&["meetings"]).contains("clashes"));
    wang.run(&["date", "Alice", "accept"]).ends(1, "clashes with your calendar");
}

#[test]
fn crossing_proposals_stay_apart_and_an_accept_beats_a_withdraw() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.propose("老王", FRIDAY);
    wang.propose("Alice", SUNDAY);
    wang.ok(&["check"]);
    wang.ok(&["date", "Alice", "accept"]);
    alice.ok(&["date", "老王", "withdraw"]);
    for user in &[&alice, &wang] {
        assert!(user.ok(&["check"]).contains("the meeting stands"));
    }
    assert_eq!(alice.meeting_states(), ["agreed", "our_turn"]);
    assert_eq!(wang.meeting_states(), ["agreed", "their_turn"]);
}

#[test]
fn every_node_sample_is_handled_as_its_kind_says() {
    // The samples' dates move half a century on, so that they stay in the future.
    let samples = |kind| samples(kind).into_iter().map(|content| content.replace("2027-", "2077-"));
    let (mock, user) = on_a_mock();
    let hear = |content: &str| {
        mock.deliver(&address('b'), content);
        (user.json(&["check"])[0]["move"].clone(), user.json(&["meetings"])[0].clone())
    };
    let times = [Some(FRIDAY), None, Some("T19:00:00+08:00"), None, Some("2077-01-22T19:00:00+08:00")];
    for (content, time) in samples("date_proposal").zip(times) {
        let (step, meeting) = hear(&content);
        assert_eq!((&meeting["state"], &step["our_reading"]), (&json!("our_turn"), &json!(content.contains("周五19"))));
        match time {
            Some(time) => assert!(meeting["time"].as_str().unwrap().ends_with(time), "{meeting}"),
            None => drop(user.run(&["date", "Bob", "accept"]).ends(1, "cannot be accepted")),
        }
        user.ok(&["date", "Bob", if time.is_some() { "accept" } else { "reject" }]);
    }
    let answers =
        samples("date_counter").map(|it| (it, "our_turn")).chain(samples("date_reject").map(|it| (it, "rejected")));
    let accepts = samples("date_accept").zip(["agreed", "agreed", "their_turn", "agreed"]);
    for (content, state) in answers.chain(accepts) {
        let own = ["date", "Bob", "proposal", "--time", SATURDAY, "--location", "Blue Door Café", "--force"];
        let id = user.json(&own)["id"].clone();
        let (step, meeting) = hear(&content);
        assert_eq!((&meeting["id"], &meeting["state"]), (&id, &json!(state)), "{content}");
        assert_eq!(step["assumed"], !content.contains(SATURDAY), "{content}");
        assert_eq!(step["notice"], json!((state == "their_turn").then_some("mismatch")), "{content}");
    }
    for content in samples("date_withdraw") {
        hear(&offer("proposal", "2077-01-17T18:00:00+08:00"));
        assert_eq!(hear(&content).1["state"], "withdrawn");
    }
}

#[test]
fn a_fourth_offer_is_rejected_once_with_the_advice_to_talk() {
    let (mock, user) = on_a_mock();
    let id = user.propose("Bob", FRIDAY);
    mock.deliver(&address('b'), &offer("counter", SATURDAY));
    user.ok(&["check"]);
    user.ok(&["date", "Bob", "counter", "--time", SUNDAY]);
    for _ in 0..2 {
        mock.deliver(&address('b'), &offer("counter", "2077-01-11T12:00:00+08:00"));
    }
    assert!(user.ok(&["check"]).contains("a fourth offer"));
    let sent = json!(sent_moves(&mock));
    assert_eq!([each(&sent, "type"), each(&sent, "round")], [["proposal", "counter", "reject"], ["1", "3", "4"]]);
    assert_eq!(sent[0]["payload"], json!({ "time": FRIDAY, "location": "茶馆", "durationMinutes": 120 }));
    assert_eq!(user.meeting_states(), ["rejected"]);
    assert!(user.ok(&["meetings", "show", &id]).contains("talk to Bob directly"));
}

#[test]
fn a_move_by_anyone_else_changes_nothing_until_the_address_is_linked() {
    let (mock, user) = on_a_mock();
    let id = user.propose("Bob", FRIDAY);
    let accept = offer("accept", FRIDAY).replace(r#""payload""#, &format!(r#""negotiation_id":"{id}","payload""#));
    for content in &[accept, offer("reject", FRIDAY)] {
        mock.deliver(&address('s'), content);
    }
    assert_eq!(user.ok(&["check"]).matches("answers no offer").count(), 2);
    assert_eq!(user.meeting_states(), ["their_turn"]);
    user.ok(&["requests", "link", &address('s'), "Bob"]);
    assert_eq!(user.meeting_states(), ["agreed"]);
}

#[test]
fn moves_go_to_the_address_with_which_it_began() {
    let (mock, user) = on_a_mock();
    user.edit_roster(|roster| roster["contacts"][0]["openIds"] = json!([address('b'), address('c')]));
    mock.deliver(&address('c'), &offer("proposal", FRIDAY));
    user.ok(&["check"]);
    user.ok(&["date", "Bob", "accept"]);
    assert_eq!(mock.sent("to_openid"), [address('c')]);
}

#[test]
fn discarding_a_refused_move_leaves_the_meetings_as_they_were() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), &offer("proposal", FRIDAY));
    user.ok(&["check"]);
    let before = user.json(&["meetings"]);
    for command in [&["accept"][..], &["proposal", "--time", SUNDAY, "--location", "球馆"]] {
        mock.script(SEND, [Answer::json(400, json!({ "code": 1001, "msg": "no" }))]);
        user.run(&[&["date", "Bob"], command].concat()).ends(1, "outbox");
        assert_eq!(user.json(&["meetings"]), before);
        user.ok(&["outbox", "discard", user.json(&["outbox"])[0]["id"].as_str().unwrap()]);
        assert_eq!(user.json(&["meetings"]), before);
    }
}

#[test]
fn only_with_the_setting_is_a_saved_contacts_clashing_offer_countered() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), &node_move("proposal", &json!({ "time": FRIDAY, "location": "secret clinic" })));
    user.ok(&["check"]);
    user.ok(&["date", "Bob", "accept"]);
    mock.deliver(&address('b'), &offer("proposal", FRIDAY));
    user.ok(&["check"]);
    assert_eq!(sent_moves(&mock).len(), 1);

    std::fs::write(user.data_dir().join("config.toml"), "auto_counter = true").unwrap();
    mock.deliver(&address('s'), &offer("proposal", FRIDAY));
    mock.deliver(&address('b'), &offer("proposal", SUNDAY));
    for minute in 10..15 {
        mock.deliver(&address('b'), &offer("proposal", &FRIDAY.replace("19:00", &format!("19:{minute}"))));
    }
    user.ok(&["check"]);
    let sent = json!(sent_moves(&mock)[1..]);
    assert_eq!(each(&sent, "type"), ["counter"; 3]);
    assert!(!sent.to_string().contains("clinic") && !sent.to_string().contains("2077-01-08T19"), "{sent}");
}

#[test]
fn an_offer_needs_a_future_time_and_a_place_and_expires() {
    let (mock, user) = on_a_mock();
    let propose = |flags: &[&str]| user.run(&[&["date", "Bob", "proposal"], flags].concat());
    propose(&["--time", FRIDAY]).ends(2, "needs a place");
    propose(&["--location", "茶馆"]).ends(2, "needs a time");
    propose(&["--location", "茶馆", "--time", "2020-01-01T12:00:00Z"]).ends(1, "has passed");
    propose(&["--location", "茶馆", "--time", "2月30日"]).ends(1, "");
    mock.deliver(&address('b'), &offer("proposal", "2020-01-01T12:00:00Z"));
    assert_eq!(user.meeting_states(), ["expired"]);
    user.run(&["date", "Bob", "accept"]).ends(1, "expired");
    assert!(sent_moves(&mock).is_empty());
}

#[test]
fn a_sentence_is_sent_only_when_nothing_is_left_to_guess() {
    let (mock, user) = on_a_mock();
    let read = user.json(&["meet", "dinner with Bob next Friday at 7", "--dry-run"]);
    assert_eq!((&read["contact"], &read["missing"]), (&json!("Bob"), &json!(["location"])));
    user.run(&["meet", "dinner with Bob next Friday at 7"]).ends(2, "needs a place");
    user.run(&["meet", "dinner with Zed next Friday at 7 at Blue Door"]).ends(3, "");
    assert!(sent_moves(&mock).is_empty());

    let first = user.json(&["meet", "约Bob下周四或下周五晚上在老街茶馆见"]);
    assert!(first["location"] == "老街茶馆" && first["notes"].as_str().unwrap().contains("also works"), "{first}");
    mock.deliver(&address('b'), &node_move("accept", &Value::Null));
    assert_eq!(user.meeting_states(), ["agreed"]);
    assert_eq!(user.json(&["meet", "约Bob下周四或下周五晚上在老街茶馆见"])["time"], read["time"]);
}

#[test]
fn on_a_terminal_meet_asks_for_what_is_missing_and_confirms() {
    let (mock, user) = on_a_mock();
    let mut term = Term::spawn(user.command().args(["meet", "dinner with Bob next Friday at 7"]), 100, 24);
    term.wait_for("Where?");
    term.type_text("Blue Door\r");
    term.wait_for("[Y/n]");
    assert!(sent_moves(&mock).is_empty());
    term.type_text("\r");
    assert!(term.wait_exit().success());
    assert_eq!(sent_moves(&mock)[0]["payload"]["location"], "Blue Door");
}

#[test]
fn the_other_option_in_their_notes_is_the_first_suggestion() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let sent = alice.json(&[
        "date",
        "老王",
        "proposal",
        "--time",
        "2077年1月8日19:00或2077年1月10日12:00",
        "--location",
        "茶馆",
    ]);
    wang.ok(&["check"]);
    assert_eq!(wang.json(&["meetings", "show", sent["id"].as_str().unwrap()])["suggestions"][0], SUNDAY);
}
