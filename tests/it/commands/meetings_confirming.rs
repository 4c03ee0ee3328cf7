//! An answer goes only to an offer that was shown, and a move that the server refuses changes nothing.

use serde_json::{Value, json};

use super::meetings::{FRIDAY, SATURDAY, SUNDAY, node_move, offer, sent_moves};
use super::{each, on_a_mock};
use crate::support::mock::{Answer, Mock, SEND, address};
use crate::support::term::{Term, eventually};
use crate::support::{Hub, Outcome, User, friends};

const UNSEEN: &str = "you have not been shown";
const ACCEPT: [&str; 3] = ["date", "Bob", "accept"];

fn withdrawal(time: &str) -> String {
    node_move("withdraw", &json!({ "time": time }))
}

/// Bob's moves reach the user's history through `serve`, which shows nothing.
fn arrive_unseen(mock: &Mock, user: &User, moves: &[String]) {
    let _served = user.serve();
    let stored = || -> usize {
        let history = rusqlite::Connection::open(user.data_dir().join("history.db")).unwrap();
        let count = history.query_row("SELECT count(*) FROM messages WHERE direction = 'in'", [], |row| row.get(0));
        count.map(|count: u32| count as usize).unwrap()
    };
    let expected = stored() + moves.len();
    for content in moves {
        mock.deliver(&address('b'), content);
    }
    assert!(eventually(|| stored() == expected));
}

/// The user has read Bob's offer of Friday.
fn offered_friday() -> (Mock, User) {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), &offer("proposal", FRIDAY));
    user.ok(&["check"]);
    (mock, user)
}

fn replace_friday_by_sunday(mock: &Mock, user: &User) {
    arrive_unseen(mock, user, &[withdrawal(FRIDAY), offer("proposal", SUNDAY)]);
}

#[track_caller]
fn refused(mock: &Mock, user: &User, command: &[&str]) -> Value {
    mock.script(SEND, [Answer::json(400, json!({ "code": 1001, "msg": "no" }))]);
    user.run(&[&["--json"], command].concat()).ends(1, "outbox").json()
}

fn states(user: &User) -> Vec<String> {
    each(&user.json(&["meetings"]), "state")
}

fn retry(user: &User) -> Outcome {
    user.run(&["outbox", "retry", user.json(&["outbox"])[0]["id"].as_str().unwrap()])
}

/// Each event about a meeting, with the state that it tells of.
fn events(user: &User) -> Vec<String> {
    let history = rusqlite::Connection::open(user.data_dir().join("history.db")).unwrap();
    let sql = "SELECT kind || ' ' || (payload ->> 'state') FROM events WHERE kind GLOB 'meeting.*' ORDER BY position";
    history.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn a_proposal_that_replaced_the_one_shown_is_shown_instead_of_answered() {
    for answer in [&["accept", "--yes"][..], &["reject"], &["counter", "--location", "球馆"]] {
        let (mock, user) = offered_friday();
        replace_friday_by_sunday(&mock, &user);
        let command = [&["--json", "date", "Bob"], answer].concat();
        let shown = user.run(&command).ends(1, UNSEEN).ends(1, "Sun 10 Jan 2077 12:00").json();
        assert_eq!((&shown["state"], &shown["time"]), (&json!("our_turn"), &json!(SUNDAY)));
        assert!(sent_moves(&mock).is_empty());
        user.ok(&command);
        assert_eq!(sent_moves(&mock)[0]["payload"]["time"], SUNDAY);
    }
}

#[test]
fn an_offer_that_nothing_has_shown_is_shown_first() {
    let (mock, user) = on_a_mock();
    arrive_unseen(&mock, &user, &[offer("proposal", FRIDAY)]);
    user.run(&ACCEPT).ends(1, UNSEEN);
    assert_eq!(user.json(&ACCEPT)["state"], "agreed");
}

#[test]
fn showing_the_new_offer_or_naming_it_is_enough() {
    for look in [&["check"][..], &["meetings"], &["history", "Bob"]] {
        let (mock, user) = offered_friday();
        replace_friday_by_sunday(&mock, &user);
        user.ok(look);
        assert_eq!(user.json(&ACCEPT)["time"], SUNDAY);
    }
    let (mock, user) = offered_friday();
    replace_friday_by_sunday(&mock, &user);
    user.ok(&[&ACCEPT[..], &["--time", SUNDAY, "--location", "茶馆"]].concat());
}

#[test]
fn with_two_offers_an_unseen_withdrawal_does_not_choose_the_other() {
    let (mock, user) = offered_friday();
    mock.deliver(&address('b'), &offer("proposal", SUNDAY));
    user.ok(&["check"]);
    arrive_unseen(&mock, &user, &[withdrawal(SUNDAY)]);
    user.run(&ACCEPT).ends(1, "withdrawn");
    assert_eq!(user.json(&ACCEPT)["time"], FRIDAY);
}

#[test]
fn what_the_user_has_seen_and_what_an_agent_has_stay_apart() {
    let (mock, user) = on_a_mock();
    mock.deliver(&address('b'), &offer("proposal", SATURDAY));
    user.ok(&["check", "--reader", "script"]);
    user.ok(&ACCEPT);

    let (mock, user) = offered_friday();
    replace_friday_by_sunday(&mock, &user);
    user.ok(&["check", "--reader", "helper"]);
    user.run(&ACCEPT).ends(1, UNSEEN);

    let (mock, user) = offered_friday();
    user.ok(&["check", "--reader", "helper"]);
    replace_friday_by_sunday(&mock, &user);
    user.ok(&["check"]);
    user.ok(&["agent", "grant", "helper", "meetings"]);
    let accept = || Outcome::of(user.command().env("OCEAN_CHAT_AGENT", "helper").args(ACCEPT), b"");
    accept().ends(1, UNSEEN);
    accept().ends(0, "");
}

#[test]
fn an_offer_that_arrives_while_a_question_is_open_is_not_accepted() {
    let (mock, user) = offered_friday();
    let mut term = Term::spawn(user.command().args(["date", "Bo", "accept"]), 100, 24);
    term.wait_for("id:bob");
    mock.deliver(&address('b'), &withdrawal(FRIDAY));
    mock.deliver(&address('b'), &offer("proposal", SUNDAY));
    user.ok(&["check"]);
    term.type_text("1\r");
    term.wait_for(UNSEEN);
    assert!(!term.wait_exit().success());
    assert!(sent_moves(&mock).is_empty());
}

#[test]
fn a_clash_that_comes_up_while_meet_asks_is_shown_before_it_is_allowed() {
    let (mock, user) = on_a_mock();
    let book = |title: &str| {
        let event = format!("BEGIN:VEVENT\nSUMMARY:{title}\nDTSTART:20770108T110000Z\nDURATION:PT1H\nEND:VEVENT");
        std::fs::write(user.home().join(title), format!("BEGIN:VCALENDAR\n{event}\nEND:VCALENDAR\n")).unwrap();
        user.ok(&["availability", "import", title]);
    };
    book("Yoga");
    let mut term =
        Term::spawn(user.command().args(["meet", "dinner with Bob on 2077-01-08 at 19:00 at Blue Door"]), 100, 40);
    term.wait_for("Yoga");
    book("Dentist");
    term.type_text("y\r");
    term.wait_for("Dentist");
    assert!(sent_moves(&mock).is_empty());
}

#[test]
fn a_later_round_is_answered_only_by_a_caller_who_names_it_or_was_given_it() {
    let (mock, user) = offered_friday();
    let id = user.json(&["date", "Bob", "counter", "--time", SATURDAY])["id"].as_str().unwrap().to_owned();
    arrive_unseen(&mock, &user, &[offer("counter", SUNDAY)]);
    let served = user.serve();
    let mut client = served.connect(&user.token(&[]));
    user.ok(&["agent", "grant", "agent", "meetings"]);
    for method in ["meetings.accept", "meetings.reject"] {
        for params in
            [json!({ "id": id, "idempotencyKey": "a" }), json!({ "id": id, "round": 1, "idempotencyKey": "b" })]
        {
            let refusal = client.refused(method, params);
            assert!(refusal["message"].as_str().unwrap().contains("Sun 10 Jan 2077"), "{refusal}");
        }
    }
    user.run(&["date", "Bob", "accept", "--id", &id]).ends(1, UNSEEN);
    user.run(&["date", "Bob", "accept", "--id", &id, "--round", "1"]).ends(1, "Round 3");
    assert_eq!(sent_moves(&mock).len(), 1);
    client.call("meetings.get", json!({ "id": id }));
    let agreed = client.call("meetings.accept", json!({ "id": id, "idempotencyKey": "c" }));
    assert_eq!(agreed["meeting"]["time"], SUNDAY);
}

#[test]
fn a_refused_accept_books_and_exports_nothing_until_it_is_retried() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    wang.ok(&["date", "Alice", "proposal", "--time", FRIDAY, "--location", "茶馆"]);
    wang.ok(&["block", "Alice"]);
    alice.ok(&["check"]);
    let booked = || {
        let busy = alice.json(&["availability", "--from", "2077-01-01"])["busy"].as_array().unwrap().len();
        (busy, alice.json(&["meetings", "export", "out.ics"])["count"].as_u64().unwrap())
    };
    assert_eq!(alice.run(&["--json", "date", "老王", "accept"]).ends(1, "blocked").json()["state"], "our_turn");
    retry(&alice).ends(1, "blocked");
    assert_eq!((states(&alice), booked()), (vec!["our_turn".into()], (0, 0)));

    wang.ok(&["unblock", "Alice"]);
    retry(&alice).ends(0, "");
    wang.ok(&["check"]);
    assert_eq!([states(&alice), states(&wang)], [["agreed"]; 2]);
    assert_eq!(booked(), (1, 1));
    let agreed = "meeting.agreed agreed";
    let undone = "meeting.revised our_turn";
    assert_eq!(events(&alice), ["meeting.proposed our_turn", agreed, undone, agreed, undone, agreed]);
}

#[test]
fn every_refused_move_changes_nothing_and_counts_once_retried() {
    let proposal = ["date", "Bob", "proposal", "--time", SUNDAY, "--location", "球馆"];
    let cases: [(&[&str], &[&str]); 3] = [
        (&["date", "Bob", "reject"], &["rejected"]),
        (&["date", "Bob", "counter", "--time", SATURDAY], &["their_turn"]),
        (&proposal, &["their_turn", "our_turn"]),
    ];
    for (command, retried) in cases {
        let (mock, user) = offered_friday();
        let before = user.json(&["meetings"]);
        refused(&mock, &user, command);
        assert_eq!(user.json(&["meetings"]), before);
        assert!(user.ok(&["history", "Bob"]).contains("the server refused it"));
        retry(&user).ends(0, "");
        assert_eq!(states(&user), retried);
    }
    let (mock, user) = on_a_mock();
    user.ok(&proposal);
    assert_eq!(refused(&mock, &user, &["date", "Bob", "withdraw"])["state"], "their_turn");
}

#[test]
fn a_refused_automatic_counter_leaves_the_offer_to_the_user() {
    let (mock, user) = offered_friday();
    user.ok(&ACCEPT);
    std::fs::write(user.data_dir().join("config.toml"), "auto_counter = true").unwrap();
    mock.script(SEND, [Answer::json(400, json!({ "code": 1001, "msg": "no" }))]);
    mock.deliver(&address('b'), &offer("proposal", &FRIDAY.replace("19:00", "19:30")));
    user.ok(&["check"]);
    assert_eq!(each(&json!(sent_moves(&mock)), "type"), ["accept", "counter"]);
    assert_eq!(states(&user), ["our_turn", "agreed"]);
}

#[test]
fn a_refused_accept_is_not_retried_once_things_have_moved_on() {
    let (mock, user) = offered_friday();
    refused(&mock, &user, &ACCEPT);
    user.ok(&["date", "Bob", "reject"]);
    retry(&user).ends(1, "moved on");
    assert_eq!(states(&user), ["rejected"]);

    let (mock, user) = offered_friday();
    refused(&mock, &user, &ACCEPT);
    mock.deliver(&address('b'), &withdrawal(FRIDAY));
    user.ok(&["check"]);
    retry(&user).ends(1, "moved on");
    assert_eq!(states(&user), ["withdrawn"]);

    let (mock, user) = offered_friday();
    refused(&mock, &user, &ACCEPT);
    mock.deliver(&address('c'), &offer("proposal", FRIDAY));
    user.ok(&["check"]);
    user.ok(&["date", &address('c'), "accept"]);
    retry(&user).ends(1, "Another meeting");
    assert_eq!(states(&user), ["agreed", "our_turn"]);
}

#[test]
fn discarding_a_queued_accept_tells_the_log() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    wang.ok(&["date", "Alice", "proposal", "--time", FRIDAY, "--location", "茶馆"]);
    alice.ok(&["check"]);
    hub.stop();
    alice.run(&["date", "老王", "accept"]).ends(75, "");
    alice.ok(&["outbox", "discard", alice.json(&["outbox"])[0]["id"].as_str().unwrap()]);
    assert_eq!(events(&alice), ["meeting.proposed our_turn", "meeting.agreed agreed", "meeting.revised our_turn"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs the wrong clock"]
fn an_offer_that_expired_only_by_a_wrong_clock_waits_for_an_answer_again() {
    let (_mock, user) = offered_friday();
    let clock = crate::support::clock::WrongClock::ahead_by(chrono::Duration::days(365 * 100));
    crate::support::Outcome::of(clock.apply(&mut user.command()).arg("check"), b"").ends(0, "");
    user.ok(&["check"]);
    assert_eq!(user.json(&["events", "query", "--type", "meeting.revised"])[0]["payload"]["state"], "our_turn");
    user.screen().wait_for("Meetings  1 ");
}

#[test]
fn an_offer_whose_withdrawal_waits_on_the_server_is_not_accepted() {
    let (mock, user) = offered_friday();
    mock.deliver(&address('b'), &withdrawal(FRIDAY));
    mock.deliver(&address('b'), &offer("proposal", SUNDAY));
    user.run(&ACCEPT).ends(1, UNSEEN);
    assert!(sent_moves(&mock).is_empty());
}
