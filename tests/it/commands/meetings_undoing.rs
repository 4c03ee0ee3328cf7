//! Cancels and poll steps that do not reach everyone.

use serde_json::{Value, json};

use super::groups::around_one;
use super::meetings::{FRIDAY, SATURDAY, node_move};
use super::meetings_changing::{agreed_with_node, dinner_on_friday};
use crate::support::mock::address;
use crate::support::{Hub, User};

fn discard_unsent(user: &User) {
    user.ok(&["outbox", "discard", user.json(&["outbox"])[0]["id"].as_str().unwrap()]);
    assert_eq!(user.json(&["outbox"]), json!([]));
}

#[test]
fn a_cancel_that_the_server_refuses_holds_even_once_it_is_discarded() {
    let (_hub, alice, wang, id) = dinner_on_friday();
    wang.ok(&["block", "Alice"]);
    alice.run(&["date", "老王", "cancel"]).ends(1, "blocked");
    discard_unsent(&alice);
    assert!(alice.booked().is_empty());
    assert!(alice.ok(&["meetings", "show", &id]).contains("tell them another way"));
}

#[test]
fn a_cancel_that_never_left_is_undone_by_a_discard_and_a_calendar_follows() {
    let (hub, alice, ..) = dinner_on_friday();
    let exported = || (alice.exported("STATUS").remove(0), alice.exported("SEQUENCE").remove(0));
    assert_eq!(exported(), ("CONFIRMED".into(), "0".into()));
    drop(hub);
    alice.run(&["date", "老王", "cancel"]).ends(75, "");
    assert_eq!(exported(), ("CANCELLED".into(), "1".into()));
    discard_unsent(&alice);
    assert_eq!(exported(), ("CONFIRMED".into(), "2".into()));
}

#[test]
fn a_cancel_takes_an_open_move_back_from_the_node_client_and_its_late_accept_books_nothing() {
    let (mock, user) = agreed_with_node();
    user.ok(&["date", "Bob", "move", "--time", SATURDAY]);
    user.ok(&["date", "Bob", "cancel"]);
    let sent = mock.sent("content");
    let withdrawal: Value = serde_json::from_str(&sent[sent.len() - 2]).unwrap();
    assert_eq!(withdrawal["structured"]["type"], "withdraw");
    assert_eq!(withdrawal["structured"]["payload"]["time"], SATURDAY);
    mock.deliver(&address('b'), &node_move("accept", &Value::Null));
    assert_eq!(user.json(&["check"])[0]["move"]["notice"], "overtaken");
    assert!(user.booked().is_empty());
}

#[test]
fn a_decision_that_one_member_has_stands_when_the_rest_of_it_is_discarded() {
    let hub = Hub::start();
    let [ann, bo, cy] = around_one(&hub.url, ["Ann", "Bo", "Cy"]);
    let poll = ann.json(&["meet", "dinner with Bo and Cy next Friday"]);
    let id = poll["id"].as_str().unwrap();
    bo.ok(&["check"]);
    bo.ok(&["poll", "vote", id, "1"]);
    cy.ok(&["block", "Ann"]);
    ann.ok(&["poll", "decide", id, "1"]);
    // As if the connection had broken before Cy's copy went.
    let history = rusqlite::Connection::open(ann.data_dir().join("history.db")).unwrap();
    assert_eq!(history.execute("UPDATE outbox SET failure = NULL WHERE message IS NOT NULL", []).unwrap(), 1);
    discard_unsent(&ann);
    assert_eq!(ann.booked().len(), 1);
    assert_eq!(ann.booked(), bo.booked());
}

#[test]
fn a_member_who_is_added_again_is_not_booked_for_what_was_cancelled_meanwhile() {
    let hub = Hub::start();
    let [ann, bo, _cy] = around_one(&hub.url, ["Ann", "Bo", "Cy"]);
    ann.ok(&["group", "create", "Team", "Bo", "Cy"]);
    let poll = ann.json(&["poll", "create", "Team", "--time", FRIDAY]);
    let id = poll["id"].as_str().unwrap();
    bo.ok(&["check"]);
    bo.ok(&["poll", "vote", id, "1"]);
    ann.ok(&["poll", "decide", id, "1"]);
    assert_eq!(bo.booked(), [FRIDAY]);
    ann.ok(&["group", "remove", "Team", "Bo"]);
    assert!(bo.booked().is_empty());
    ann.ok(&["poll", "cancel", id]);
    ann.ok(&["group", "add", "Team", "Bo"]);
    assert!(bo.booked().is_empty());
}

#[test]
fn an_offer_to_move_that_crosses_a_cancel_is_marked_as_void() {
    let (_hub, alice, wang, _) = dinner_on_friday();
    alice.ok(&["date", "老王", "move", "--time", SATURDAY]);
    wang.ok(&["date", "Alice", "cancel"]);
    assert_eq!(wang.json(&["check"])[0]["move"]["notice"], "overtaken");
}
