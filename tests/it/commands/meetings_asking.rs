//! What a sentence leaves open is asked, and never guessed.

use serde_json::json;

use super::groups::around_one;
use super::meetings::{FRIDAY, sent_moves};
use super::{each, on_a_mock};
use crate::support::Hub;
use crate::support::term::Term;

const DOUBTFUL: &str = "dinner with Bob the day before his flight on Sunday at Blue Door";

#[test]
fn a_dry_run_has_the_title_and_the_length() {
    let (_mock, user) = on_a_mock();
    let read = user.json(&["meet", "--dry-run", "45 min call with Bob on 2077-01-08 at 7pm on Zoom"]);
    let fields = ["people", "poll", "time", "options", "durationMinutes", "location", "missing", "questions"];
    let expected = json!([["Bob"], false, FRIDAY, [{ "time": FRIDAY }], 45, "Zoom", [], []]);
    assert_eq!(json!(fields.map(|field| &read[field])), expected);
    assert!(read["title"].as_str().unwrap().eq_ignore_ascii_case("call"), "{read}");
}

#[test]
fn a_time_in_doubt_or_of_no_use_is_missing_and_the_rest_is_filled_in() {
    let (mock, user) = on_a_mock();
    for sentence in
        [DOUBTFUL, "dinner with Bob on February 30 at Blue Door", "dinner with Bob on 2020-01-08 at Blue Door"]
    {
        let read = user.json(&["meet", "--dry-run", sentence]);
        let fields = ["contact", "time", "location", "missing"].map(|field| &read[field]);
        assert_eq!(json!(fields), json!(["Bob", null, "Blue Door", ["time"]]), "{sentence}");
        assert_eq!(each(&read["questions"], "part"), ["time"]);
        user.run(&["meet", "--yes", sentence]).ends(2, &each(&read["questions"], "text")[0]).ends(2, "Blue Door");
    }
    assert!(sent_moves(&mock).is_empty());
}

#[test]
fn a_person_in_doubt_or_unknown_is_never_resolved_unasked() {
    let (mock, user) = on_a_mock();
    let read = user.run(&["--json", "meet", "--dry-run", "dinner with Bob's sister next Friday at Blue Door"]).json();
    assert!(read["contact"].is_null() && read["peer"].is_null(), "{read}");
    for flag in ["--yes", "--dry-run"] {
        user.run(&["meet", flag, "dinner with Bo next Friday at Blue Door"]).ends(3, "Blue Door");
    }
    user.run(&["meet", "--yes", "dinner with Bob and Zed next Friday at Blue Door"]).ends(2, "“Zed”");
    assert!(mock.sent("content").is_empty() && user.json(&["group", "list"]) == json!([]));
}

#[test]
fn on_a_terminal_a_doubt_is_asked_and_the_rest_is_kept() {
    let (mock, user) = on_a_mock();
    let mut term = Term::spawn(user.command().args(["meet", DOUBTFUL]), 100, 50);
    term.wait_for("When?");
    term.type_text("2077-01-08 7pm\r");
    term.wait_for("[Y/n]");
    term.type_text("n\r6\r90 min\r\r");
    assert!(term.wait_exit().success(), "{}", term.screen());
    let sent = &sent_moves(&mock)[0]["payload"];
    assert_eq!(json!(["time", "location", "durationMinutes"].map(|it| &sent[it])), json!([FRIDAY, "Blue Door", 90]));
}

#[test]
fn on_a_terminal_an_unknown_name_among_several_is_asked_and_the_others_are_kept() {
    let hub = Hub::start();
    let users = around_one(&hub.url, ["Ann", "Bob", "小陈"]);
    let mut term = Term::spawn(users[0].command().args(["meet", "dinner with Bob and Zed next Friday"]), 100, 50);
    term.wait_for("[y/N]");
    term.type_text("n\r");
    term.wait_for("Who is meant by “Zed”?");
    term.type_text("小陈\r");
    term.wait_for("Bob, 小陈 (a poll in a new group)");
    assert_eq!(users[0].json(&["group", "list"]), json!([]));
    term.type_text("\r");
    assert!(term.wait_exit().success(), "{}", term.screen());
    assert_eq!(users[0].json(&["poll", "list"])[0]["awaited"], json!([users[1].openid, users[2].openid]));
}
