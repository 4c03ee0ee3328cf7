//! Reviewing names that keep coming up.

use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

const TITLE: &str = "Someone you know?";

#[test]
fn a_name_is_put_off_and_after_a_restart_one_is_added_and_one_ignored() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut term = alice.screen();
    wang.ok(&["send", "Alice", "李丽推荐了老赵，老赵周三出诊。李丽说老赵人很好，李丽也去，问问李丽吧"]);
    term.wait_for("李丽 · mentions: 4");
    term.wait_row(&["▎", "李丽推荐了老赵"]);
    term.press(Key::Tab);
    term.type_text("l");
    term.wait_gone(TITLE);
    term.wait_for("2 to review");
    term.quit();

    let mut term = alice.screen();
    term.wait_for("2 to review");
    term.choose("review");
    term.wait_for("李丽 · mentions: 4");
    term.press(Key::Enter);
    term.wait_for("1 to review");
    term.choose("review");
    term.wait_for("老赵 · mentions: 3");
    term.type_text("i");
    term.wait_gone("to review");
    term.quit();
    let contacts = alice.ok(&["contacts"]);
    assert!(contacts.contains("李丽") && !contacts.contains("老赵"), "{contacts}");
    assert_eq!(alice.json(&["pending"]), serde_json::json!([]));
}

#[test]
fn the_demo_has_a_name_to_review() {
    let user = User::new();
    let mut term = Term::spawn(user.command().arg("demo"), 80, 24);
    term.wait_for("to review");
    term.review_until("李丽 · mentions: 3");
}
