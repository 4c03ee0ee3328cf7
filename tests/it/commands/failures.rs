//! Each way that a server fails, and what else it may say.

use std::time::{Duration, Instant};

use serde_json::json;

use super::{each, on_a_mock, texts};
use crate::support::mock::{Answer, REGISTER, SEND, SYNC, address};
use crate::support::term::eventually;
use crate::support::{Outcome, Running};

fn unknown_outcomes() -> [Answer; 3] {
    [
        Answer::HangUp,
        Answer::Http(502, "<h1>Bad Gateway</h1>".into(), ""),
        Answer::Http(200, r#"{"code":0,"ms"#.into(), ""),
    ]
}

#[test]
fn a_refusal_is_final_keeps_the_text_and_holds_nothing_up() {
    let (mock, user) = on_a_mock();
    let refusals = [
        (200, json!({ "code": 1001, "msg": "missing field" }), "missing field"),
        (400, json!({ "code": 1003, "msg": "bad id" }), "code 1003"),
        (200, json!({ "code": 1002 }), "another server"),
        (200, json!({ "code": 1004 }), "too long"),
        (200, json!({ "code": 2001 }), "blocked you"),
        (403, json!({ "error": "agent_blocked" }), "blocked you"),
        (403, json!({ "error": "from_openid_not_owned" }), "not yours"),
        (400, json!({ "error": "from_openid_invalid" }), "not yours"),
    ];
    for (status, body, reason) in refusals.clone() {
        mock.script(SEND, [Answer::json(status, body)]);
        assert_eq!(user.run(&["send", "Bob", reason, "--json"]).ends(1, reason).json()["state"], "failed");
    }
    user.ok(&["send", "Bob", "fine"]);
    user.run(&["check"]).ends(0, "8 messages have not been sent");
    assert_eq!(mock.requests(SEND).len(), 9);
    assert_eq!(texts(&user.json(&["outbox"])), refusals.map(|(.., reason)| reason));
}

#[test]
fn a_refused_key_stops_everything_and_keeps_the_outbox() {
    for refusal in [Answer::Http(401, String::new(), ""), Answer::json(200, json!({ "code": 1005 }))] {
        let (mock, user) = on_a_mock();
        mock.script(SEND, vec![refusal.clone(); 9]);
        mock.script(SYNC, vec![refusal; 9]);
        user.run(&["send", "Bob", "hi"]).ends(75, "refuses this profile's key");
        assert_eq!(mock.requests(SEND).len(), 1);
        user.run(&["check"]).ends(1, "refuses this profile's key");
        let mut listener = user.spawn(&["listen"]);
        assert_eq!(listener.wait_exit(), Some(1));
        assert_eq!(each(&user.json(&["outbox"]), "state"), ["queued"]);

        for call in [SEND, SYNC] {
            mock.script(call, []);
        }
        mock.deliver(&address('b'), "welcome back");
        let listener = user.spawn(&["listen", "--json"]);
        listener.json_lines(1);
        assert!(eventually(|| user.json(&["outbox"]) == json!([])));
        assert_eq!(mock.requests(REGISTER).len(), 1);
    }
}

#[test]
fn a_short_rate_limit_is_waited_out() {
    let (mock, user) = on_a_mock();
    mock.script(SEND, [Answer::Http(200, r#"{"code":1007}"#.into(), "retry-after: 1\r\n")]);
    let started = Instant::now();
    user.ok(&["send", "Bob", "hi"]);
    assert!(started.elapsed() >= Duration::from_secs(1));
    assert_eq!(mock.sent("content"), ["hi", "hi"]);
}

#[test]
fn a_long_rate_limit_binds_later_commands_too() {
    let (mock, user) = on_a_mock();
    for call in [SEND, SYNC] {
        mock.script(call, [Answer::Http(429, String::new(), "retry-after: 3600\r\n")]);
    }
    for text in ["one", "two"] {
        user.run(&["send", "Bob", text]).ends(75, "rate limit");
        user.run(&["check"]).ends(1, "rate limit");
    }
    assert_eq!((mock.requests(SEND).len(), mock.requests(SYNC).len()), (1, 1));
    user.let_minutes_pass(60);
    user.ok(&["check"]);
    assert_eq!(mock.sent("content"), ["one", "one", "two"]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs the wrong clock"]
fn a_rate_limit_met_under_a_fast_clock_does_not_last_until_that_date() {
    let (mock, user) = on_a_mock();
    for call in [SEND, SYNC] {
        mock.script(call, [Answer::Http(429, String::new(), "retry-after: 60\r\n")]);
    }
    let clock = crate::support::clock::WrongClock::ahead_by(chrono::Duration::hours(5));
    Outcome::of(clock.apply(&mut user.command()).args(["send", "Bob", "hi"]), b"").ends(75, "rate limit");
    Outcome::of(clock.apply(&mut user.command()).arg("check"), b"").ends(1, "rate limit");
    mock.deliver(&address('b'), "hello");
    assert_eq!(texts(&user.json(&["check"])), ["hello"]);
    assert_eq!(user.json(&["outbox"]), json!([]));
}

#[test]
fn a_send_whose_fate_is_unknown_is_retried_under_the_same_id() {
    let (mock, user) = on_a_mock();
    mock.script(SEND, unknown_outcomes().into_iter().chain([Answer::json(201, json!({ "code": 0 }))]));
    let sent = user.json(&["send", "Bob", "hi"]);
    assert_eq!(mock.sent("client_msg_id"), [sent["id"].as_str().unwrap(); 4]);

    mock.script(SEND, [Answer::Silence]);
    let sent =
        Outcome::of(user.command().env("OCEANBUS_TIMEOUT", "1000").args(["send", "Bob", "again", "--json"]), b"");
    let ids = mock.sent("client_msg_id");
    assert!(ids.len() > 5 && ids[4..].iter().all(|id| sent.json()["id"] == **id), "{ids:?}");
}

#[test]
fn one_recipient_whose_send_hangs_does_not_hold_up_another() {
    let (mock, user) = on_a_mock();
    mock.script(SEND, [Answer::Silence]);
    let _stuck = Running::spawn(user.command().env("OCEANBUS_TIMEOUT", "600000").args(["send", "Bob", "stuck"]));
    assert!(eventually(|| !mock.requests(SEND).is_empty()));
    assert_eq!(user.json(&["send", &address('c'), "free"])["state"], "sent");
}

#[test]
fn only_stored_mail_is_acknowledged_and_a_repeated_page_adds_nothing() {
    let (mock, user) = on_a_mock();
    let page = |numbers: &[&str], has_more| {
        let mail =
            |seq| json!({ "seq_id": seq, "from_openid": address('b'), "content": seq, "created_at": 8e15 as i64 });
        let messages: Vec<_> = numbers.iter().map(mail).collect();
        Answer::json(200, json!({ "code": 0, "data": { "messages": messages, "has_more": has_more } }))
    };
    let pages = [page(&["10", "9"], true), page(&["9", "10", "14"], true), page(&["14"], true)];
    mock.script(SYNC, unknown_outcomes().into_iter().chain(pages));
    let messages = user.json(&["check"]);
    assert_eq!(texts(&messages), ["9", "10", "14"]);
    assert!(chrono::DateTime::parse_from_rfc3339(messages[0]["at"].as_str().unwrap()).is_ok());
    let cursors: Vec<_> = mock.requests(SYNC).iter().map(|it| it.query.split('&').next().unwrap().to_owned()).collect();
    assert_eq!(cursors, [0, 0, 0, 0, 10, 14].map(|seq| format!("since_seq={seq}")));
}

#[test]
fn wait_is_sent_only_to_a_server_that_offers_it() {
    let (mock, user) = on_a_mock();
    let waits = || mock.requests(SYNC).iter().filter(|request| request.query.contains("wait=")).count();
    let _listener = Running::spawn(user.command().env("OCEANBUS_POLL_INTERVAL", "20").arg("listen"));
    assert!(eventually(|| mock.requests(SYNC).len() > 3));
    assert_eq!(waits(), 0);
    mock.add_headers("OceanBus-Wait: supported\r\n");
    assert!(eventually(|| waits() > 0));
}

#[test]
fn a_deprecation_warning_reaches_the_user_once_from_any_command() {
    let (mock, user) = on_a_mock();
    mock.add_headers("x-oceanbus-deprecated: v2 ends in June\r\n");
    for command in [&["send", "Bob", "hi"][..], &["check"], &["block", "Bob"], &["renew-key"]] {
        assert_eq!(user.run(command).ends(0, "").stderr.matches("v2 ends in June").count(), 1, "{command:?}");
    }
    let mut listener = user.spawn(&["listen"]);
    listener.wait_for_note("v2 ends in June");
    mock.script(SYNC, [Answer::json(401, json!({}))]);
    listener.wait_for_note("refuses this profile's key");
    assert_eq!((listener.wait_exit(), listener.stderr().matches("v2 ends in June").count()), (Some(1), 1));
}

#[test]
fn someone_away_for_longer_than_mail_is_kept_is_warned_once() {
    let (mock, user) = on_a_mock();
    let warned_after_hours = |hours: i64| {
        user.let_minutes_pass(hours * 60);
        user.run(&["check"]).ends(0, "").stderr.contains("You were away")
    };
    assert_eq!([73, 0, 71].map(warned_after_hours), [true, false, false]);
    mock.add_headers("OceanBus-Wait: supported\r\n");
    assert_eq!([73, 91 * 24].map(warned_after_hours), [false, true]);
}
