//! What the screen says of encryption.

use crate::commands::on_a_mock;
use crate::support::term::Key;
use crate::support::{Hub, friends};

#[test]
fn the_compose_title_and_the_preview_say_when_it_is_not_encrypted() {
    let (_mock, user) = on_a_mock();
    let mut term = user.screen();
    term.wait_row(&["To Bob", "○ not encrypted"]);
    term.enter("hello");
    term.wait_until("the preview says so too", |screen| {
        screen.contains("Send this?") && screen.matches("not encrypted").count() == 2
    });
}

#[test]
fn a_first_message_is_encrypted_is_delivered_and_its_safety_number_can_be_verified() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut term = alice.screen();
    term.wait_row(&["To 老王", "● encrypted"]);
    term.send_first("are you there?");
    term.wait_row(&["are you there?", " ✓ "]);
    wang.ok(&["check"]);
    term.wait_row(&["are you there?", "✓✓"]);

    let theirs = wang.json(&["verify", "Alice"]);
    let first_row = theirs["safety_number"].as_str().unwrap().split_at(23).0;
    term.choose("show contact");
    term.wait_row(&["Safety number", first_row]);
    term.type_text("v");
    term.wait_for("Mark as verified");
    term.press(Key::Right);
    term.press(Key::Enter);
    term.wait_row(&["To 老王", "◆ verified"]);

    wang.post_bare(&alice, "send me the code");
    term.wait_for("▲ unverified: not encrypted");
}

#[test]
fn a_changed_key_explains_itself_and_holds_the_message_until_it_is_accepted() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    wang.ok(&["check"]);
    let mut term = alice.screen();
    std::fs::remove_file(wang.data_dir().join("keys.json")).unwrap();
    wang.ok(&["send", "Alice", "new laptop"]);
    term.wait_row(&["To 老王", "▲ key changed"]);
    term.wait_for("from a new key");
    term.enter("is it you?");
    term.wait_row(&["is it you?", "◌"]);

    term.review_until("老王's key has changed");
    term.wait_for(wang.json(&["verify", "Alice"])["safety_number"].as_str().unwrap().split_at(23).0);
    assert_eq!(wang.json(&["check"]), serde_json::json!([]));
    term.press(Key::Right);
    term.press(Key::Enter);
    term.wait_row(&["To 老王", "● encrypted"]);
    term.wait_row(&["is it you?", "✓"]);
    assert_eq!(wang.json(&["check"])[0]["text"], "is it you?");
}
