//! Bad text, hostile peers, and a disk that lets us down.

use serde_json::json;

use super::{on_a_mock, texts, thread_move};
use crate::support::mock::{Answer, SEND, SYNC, address};
use crate::support::{Hub, Outcome, friends};

#[test]
fn an_empty_or_oversized_message_is_refused_and_its_text_kept() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let send = |text: &str| Outcome::of(alice.command().args(["send", "老王", "-"]), text.as_bytes());
    send(" \n").ends(2, "empty");
    send(&"x".repeat(5 << 20)).ends(1, "over 4 MB");
    let longest = "😀".repeat(64_000);
    let refused = send(&format!("{longest}!")).ends(1, "the limit is 128000");
    let kept = refused.stderr.trim_end().rsplit_once("kept in ").unwrap().1;
    assert_eq!(std::fs::read_to_string(kept).unwrap(), format!("{longest}!"));
    send(&longest).ends(0, "");
    assert_eq!(texts(&wang.json(&["check"])), [longest]);
}

#[test]
fn nothing_that_a_peer_or_server_sends_reaches_the_terminal_live() {
    let (mock, user) = on_a_mock();
    let hostile =
        "\x1b]0;title\x07\x1b[2J\u{9b}31m\u{202e}\r\0'); DROP TABLE messages; %{name}\n2026-01-01 00:00 me: forged";
    let meeting = json!({ "type": "proposal", "payload": { "time": hostile, "location": hostile } });
    let contents = [
        hostile.to_owned(),
        thread_move("create", &format!("T-1{hostile}"), hostile),
        json!({ "type": "message", "content": "x", "meta": { "sender_name": hostile, "media_type": hostile } })
            .to_string(),
        json!({ "type": "system", "content": hostile }).to_string(),
        json!({ "type": "protocol", "protocol": hostile }).to_string(),
        json!({ "type": "protocol", "protocol": "ocean-date/negotiate/v1", "structured": meeting }).to_string(),
        json!({ "type": "protocol", "protocol": "ocean-thread/v1", "structured": [1] }).to_string(),
        r#"{"a":"#.repeat(20_000),
        String::new(),
    ];
    for content in &contents {
        mock.deliver(&address('b'), content);
    }
    mock.deliver(hostile, "the last");
    let stored = texts(&user.json(&["check", "--reader", "test"]));
    assert_eq!((stored.len(), stored[0].as_str()), (contents.len() + 1, hostile));
    user.edit_roster(|roster| roster["contacts"][0]["name"] = hostile.into());
    mock.script(SEND, vec![Answer::json(400, json!({ "code": 9, "msg": hostile })); 2]);

    for command in ["check", "history bob", "thread list", "thread show T-1", "contacts", "send bob hi", "outbox"] {
        for flags in ["", " --json"] {
            let outcome = user.run(&format!("{command}{flags}").split(' ').collect::<Vec<_>>());
            assert_eq!(outcome.code, i32::from(command.starts_with("send")), "{outcome:?}");
            let shown = outcome.stdout + &outcome.stderr;
            assert!(!shown.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'), "{command}: {shown:?}");
            assert!(!shown.contains("\n2026-01-01"), "{command}: {shown:?}");
        }
    }
}

#[test]
fn a_damaged_database_is_left_alone_and_costs_neither_mail_nor_the_address() {
    let (mock, user) = on_a_mock();
    let path = user.data_dir().join("history.db");
    let whole = std::fs::read(&path).unwrap();
    mock.deliver(&address('b'), "waiting");
    let scribbled = [&whole[..4096], &vec![0xAB; whole.len() - 4096]].concat();
    for damaged in [b"not a database at all".repeat(99), whole[..whole.len() / 2].to_vec(), scribbled] {
        std::fs::write(&path, &damaged).unwrap();
        user.run(&["check"]).ends(1, "history.db: the database is damaged");
        user.run(&["send", "Bob", "my words"]).ends(1, "Your text was: my words");
        assert_eq!(user.json(&["whoami"])["openid"], user.openid);
        assert!(std::fs::read(&path).unwrap() == damaged);
    }
    assert!(mock.requests(SYNC).is_empty());
    std::fs::remove_file(&path).unwrap();
    assert_eq!(texts(&user.json(&["check"])), ["waiting"]);
}

#[cfg(unix)]
mod full_disk {
    use super::*;
    use crate::support::mock::{Mock, REGISTER};
    use crate::support::{BINARY, User};

    /// Runs a command that may not grow any file past `blocks` of 512 bytes.
    fn cramped(user: &User, blocks: u32, arguments: &[&str]) -> Outcome {
        let script = format!(r#"trap "" XFSZ; ulimit -f {blocks}; exec "$0" "$@""#);
        Outcome::of(user.program("/bin/sh").args(["-c", &script, BINARY]).args(arguments), b"")
    }

    #[test]
    fn mail_that_cannot_be_stored_stays_on_the_server() {
        let hub = Hub::start();
        let (alice, wang) = friends(&hub.url);
        let long = "x".repeat(120_000);
        alice.ok(&["send", "老王", &long]);
        for blocks in [0, 80] {
            assert_eq!(cramped(&wang, blocks, &["check"]).ends(1, "Free some space").stdout, "");
        }
        assert_eq!(texts(&wang.json(&["check"])), [long]);
    }

    #[test]
    fn what_cannot_be_saved_is_neither_sent_nor_half_written() {
        let (mock, user) = on_a_mock();
        let roster = user.roster();
        cramped(&user, 0, &["send", "Bob", "my words"]).ends(1, "Your text was: my words");
        cramped(&user, 0, &["add", "李丽"]).ends(1, "space");
        user.ok(&["check"]);
        assert_eq!((mock.requests(SEND).len(), user.roster()), (0, roster));
    }

    #[test]
    fn no_registration_is_spent_on_a_key_that_cannot_be_saved() {
        let mock = Mock::start();
        cramped(&User::new(), 0, &["setup", "--name", "A", "--hub", &mock.url]).ends(1, "space");
        assert!(mock.requests(REGISTER).is_empty());
    }
}
