//! What other clients send.

use serde_json::{Value, json};

use super::{each, on_a_mock, texts};
use crate::support::mock::address;

/// The Node client's samples whose kind starts with `prefix`.
pub fn samples(prefix: &str) -> Vec<String> {
    let lines = include_str!("../../fixtures/node-client/wire.jsonl").lines();
    let all = lines.map(|line| serde_json::from_str::<Value>(line).unwrap());
    let chosen = all.filter(|sample| sample["kind"].as_str().unwrap().starts_with(prefix));
    let contents = each(&chosen.collect(), "content");
    assert!(!contents.is_empty());
    contents
}

/// What `check` makes of the samples, as JSON and as text.
fn checked(prefix: &str, sender: char) -> (Value, String) {
    let (mock, user) = on_a_mock();
    for content in &samples(prefix) {
        mock.deliver(&address(sender), content);
    }
    (user.json(&["check", "--reader", "test"]), user.ok(&["check"]))
}

#[test]
fn old_headers_are_dropped_and_the_name_in_them_is_only_a_claim() {
    let (messages, _) = checked("plain", 'b');
    let bodies: Vec<_> = samples("plain").iter().map(|it| it.splitn(3, '\n').nth(2).unwrap().to_owned()).collect();
    assert_eq!(texts(&messages), bodies);
    assert_eq!(each(&messages, "raw"), samples("plain"));
    assert_eq!(each(&messages, "contact"), ["Bob"; 7]);
}

#[test]
fn wrapped_messages_show_their_content_and_statuses_are_never_history() {
    let (messages, shown) = checked("v220", 'b');
    assert_eq!(texts(&messages), ["周五打球？", "帮我看下日程", "hello", "示例", "示例", "示例", "示例"]);
    assert_eq!(messages[3]["media_type"], "image/jpeg");
    assert!(shown.lines().count() == 7 && shown.ends_with("Bob: [application/pdf] 示例\n"), "{shown}");
}

#[test]
fn thread_moves_land_in_their_threads() {
    let (messages, _) = checked("thread", 'b');
    let kinds = ["thread_create", "thread_create", "text", "text", "thread_resolve", "thread_reopen"];
    assert_eq!(each(&messages, "kind"), kinds);
    assert_eq!([&messages[3]["text"], &messages[3]["thread_id"]], ["推荐李丽医生\n周三出诊", "th_20261225_f796c1"]);
}

#[test]
fn every_meeting_move_is_a_card() {
    let (messages, shown) = checked("date", 'b');
    assert_eq!(each(&messages, "kind"), vec!["meeting"; samples("date").len()]);
    assert!(
        shown.contains("19:00 (our reading of “周五19:00”) · 渝信川菜") && shown.contains("B1层，靠窗位"),
        "{shown}"
    );
}

#[test]
fn a_directory_answer_is_text_only_from_a_saved_contact() {
    let requests: Vec<_> = samples("yp").into_iter().filter(|content| content.contains("\"action\"")).collect();
    assert_eq!(texts(&checked("yp", 's').0), requests);
    assert_eq!(texts(&checked("yp", 'b').0), samples("yp"));
}

#[test]
fn an_unknown_protocol_is_answered_once_a_day_for_each_peer_and_a_notice_never() {
    let (mock, user) = on_a_mock();
    let poll = &samples("unknown_protocol")[0];
    for sender in ['b', 'b', 's'] {
        mock.deliver(&address(sender), poll);
    }
    assert_eq!(user.ok(&["check"]).matches("[ocean-poll/v1] not supported").count(), 3);
    let notice = json!({ "type": "system", "content": "This version of Ocean Chat does not support ocean-poll/v1." });
    assert_eq!(mock.sent("content"), [notice.to_string(), notice.to_string()]);

    mock.deliver(&address('b'), poll);
    mock.deliver(&address('b'), &notice.to_string());
    assert_eq!(each(&user.json(&["check"]), "kind"), ["protocol", "system"]);
    assert_eq!(mock.sent("content").len(), 2);

    user.let_minutes_pass(24 * 60);
    mock.deliver(&address('b'), poll);
    user.ok(&["check"]);
    assert_eq!(mock.sent("content").len(), 3);
}
