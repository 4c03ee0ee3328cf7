//! What the user should not have typed, and what a peer should not have sent.

use crate::commands::{on_a_mock, thread_move};
use crate::support::mock::address;
use crate::support::term::{Key, Term};

#[test]
fn an_empty_or_oversized_message_is_explained_and_the_text_is_kept() {
    let (mock, user) = on_a_mock();
    let mut term = user.screen();
    term.press(Key::Enter);
    term.wait_for("the message is empty");
    term.paste(&format!("{}the very end", "many words\n".repeat(13_000)));
    term.send_first("");
    term.wait_for("Split it");
    term.wait_for("the very end");
    term.press(Key::Enter);
    term.wait_for("Your first message to Bob");
    term.quit();
    user.screen().wait_for("the very end");
    assert!(mock.sent("content").is_empty());
}

#[test]
fn control_sequences_in_a_message_a_name_or_a_subject_never_reach_the_terminal() {
    let (mock, user) = on_a_mock();
    let hostile = |words: &str| format!("{words}\x1b]0;title\x07\x1b[31337m\u{9b}2J\u{202e}");
    user.edit_roster(|roster| roster["contacts"][0]["name"] = hostile("Bob").into());
    mock.deliver(&address('s'), &format!("from {} sssss\nto Alice mmmmm\n{}", hostile("Eve"), hostile("psst")));
    mock.deliver(&address('b'), &hostile("hello"));
    mock.deliver(&address('b'), &thread_move("create", "th_20261225_abcdef", &hostile("topic")));
    user.ok(&["check"]);
    let mut term = user.screen();
    term.wait_for("▾ topic");
    term.wait_for("hello");
    term.press(Key::Ctrl('n'));
    term.wait_for("› topic");
    term.press(Key::Ctrl('r'));
    term.wait_for("Resolved “topic");
    term.press(Key::Ctrl('k'));
    term.wait_for("unknown address");
    term.quit();
    for sequence in ["\x1b]0;", "\x07", "\x1b[31337m", "\u{9b}", "\u{202e}"] {
        assert!(!term.raw_output().contains(sequence), "{sequence:?} got through");
    }
}

#[test]
fn a_damaged_database_is_explained_on_a_restored_terminal() {
    let (_mock, user) = on_a_mock();
    std::fs::write(user.data_dir().join("history.db"), "not a database ".repeat(500)).unwrap();
    let mut term = Term::spawn(&user.command(), 300, 24);
    assert_eq!(term.wait_exit().exit_code(), 1);
    term.wait_for("the database is damaged");
    assert!(term.cursor().is_some());
}

#[cfg(unix)]
#[test]
fn on_a_full_disk_the_text_stays_in_the_box_and_is_printed_on_leaving() {
    let (mock, user) = on_a_mock();
    // No file may grow past 100 KiB, and the text is larger.
    let script = r#"trap "" XFSZ; ulimit -f 200; exec "$0""#;
    let mut term = Term::spawn(user.program("/bin/sh").args(["-c", script, crate::support::BINARY]), 80, 24);
    term.wait_for("● online");
    term.paste(&format!("{}the very end", "很多很多很多很多很多\n".repeat(6_000)));
    term.send_first("");
    term.wait_for("disk");
    term.wait_for("││ the very end");
    term.press(Key::Ctrl('c'));
    assert_eq!(term.wait_exit().exit_code(), 1);
    assert!(term.raw_output().split_once("could not be saved").unwrap().1.contains("the very end"));
    assert!(mock.sent("content").is_empty());
}
