//! Where the compose box writes in All, and finding a thread.

use serde_json::Value;

use crate::support::term::{Key, Term, eventually};
use crate::support::{Hub, User, friends};

/// Alice's screen, under 老王's question in the thread "Trip".
fn under_a_question(hub: &Hub) -> (User, User, Term) {
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    wang.ok(&["check"]);
    wang.ok(&["thread", "create", "Alice", "--subject", "Trip"]);
    wang.ok(&["send", "Alice", "which day?"]);
    let term = alice.screen();
    term.wait_for("which day?");
    (alice, wang, term)
}

#[track_caller]
fn is_in_a_thread(user: &User, text: &str) -> bool {
    let mut found = Value::Null;
    let has_come = eventually(|| {
        user.ok(&["check"]);
        let history = user.json(&["history", "Alice"]);
        found = history.as_array().unwrap().iter().find(|it| it["text"] == text).cloned().unwrap_or_default();
        !found.is_null()
    });
    assert!(has_come, "{text:?} never came");
    !found["thread_id"].is_null()
}

#[test]
fn an_answer_under_a_threads_question_goes_into_the_thread() {
    let hub = Hub::start();
    let (_alice, wang, mut term) = under_a_question(&hub);
    term.wait_for("To 老王 › Trip");
    term.wait_for("Esc leave thread");
    assert!(!term.screen().contains("th_"), "{}", term.screen());
    term.enter("Friday");
    assert!(is_in_a_thread(&wang, "Friday"));

    term.type_text("by the");
    term.press(Key::Esc);
    term.wait_gone("› Trip");
    term.enter(" way");
    assert!(!is_in_a_thread(&wang, "by the way"));

    term.select_message("which day?");
    term.wait_for("To 老王 › Trip");
    term.press(Key::Tab);
    term.enter("or Monday");
    assert!(is_in_a_thread(&wang, "or Monday"));
}

#[test]
fn what_arrives_moves_neither_a_line_that_is_begun_nor_the_users_own_choice() {
    let hub = Hub::start();
    let (_alice, wang, mut term) = under_a_question(&hub);
    term.wait_for("› Trip");
    term.type_text("Fri");
    term.wait_for("│ Fri ");
    wang.ok(&["send", "Alice", "unrelated", "--no-thread"]);
    term.wait_for("unrelated");
    term.enter("day");
    assert!(is_in_a_thread(&wang, "Friday"));

    term.press(Key::Esc);
    term.wait_gone("› Trip");
    wang.ok(&["send", "Alice", "and the time?"]);
    term.wait_for("and the time?");
    term.enter("something else");
    assert!(!is_in_a_thread(&wang, "something else"));

    wang.ok(&["send", "Alice", "well?"]);
    term.wait_for("To 老王 › Trip");
    term.press(Key::Ctrl('r'));
    term.wait_gone("› Trip");
}

#[test]
fn the_palette_finds_a_thread_from_another_conversation_and_another_view() {
    let hub = Hub::start();
    let (alice, wang, mut term) = under_a_question(&hub);
    alice.add("Li", &User::on(&hub.url, "Li"));
    term.wait_for("Li ");
    term.choose("Li");
    term.wait_for("To Li");
    term.press(Key::F(3));
    term.press(Key::Ctrl('k'));
    term.type_text("trip");
    term.wait_row(&["# Trip", "老王", "active"]);
    assert!(!term.screen().contains("th_"), "{}", term.screen());
    term.enter("\rfound it");
    assert!(is_in_a_thread(&wang, "found it"));

    term.press(Key::Ctrl('t'));
    term.wait_for("Subject");
    assert!(!term.screen().contains("JSON"), "{}", term.screen());
}
