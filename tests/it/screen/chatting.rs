//! Two people and a hub.

use crate::support::term::Key;
use crate::support::{Hub, StandIn, friends};

#[test]
#[ignore = "needs the stand-in"]
fn two_screens_talk_through_a_plain_server() {
    StandIn::in_both_modes(&[], |server| {
        let (alice, wang) = friends(&server.url);
        let mut left = alice.screen();
        let mut right = wang.screen();
        left.send_first("周日爬山？");
        right.wait_for("Alice  周日爬山？");
        right.send_first("好");
        left.wait_for("老王  好");
    });
}

#[test]
fn two_screens_talk_see_a_thread_through_and_come_back_as_they_were() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut left = alice.screen();
    let mut right = wang.screen();

    left.enter("周日爬山？");
    left.wait_for("Your first message to 老王");
    left.press(Key::Esc);
    left.wait_gone("Send this?");
    assert_eq!(alice.json(&["history", "老王"]), serde_json::json!([]));
    left.send_first("🌄");
    left.wait_row(&["me", "周日爬山？🌄", "✓"]);
    right.wait_for("Alice  周日爬山？🌄");
    right.send_first("好");
    right.enter("no preview now");
    left.wait_for("老王  no preview now");

    left.choose("json payload");
    left.enter("体检预约\t{\"age\": 45}");
    left.wait_for("To 老王 › 体检预约");
    left.wait_for("Ctrl-R resolve");
    left.enter("哪天方便？");
    right.wait_for("▾ 体检预约");
    right.wait_row(&["Alice", "#1"]);
    right.wait_for("Alice  哪天方便？");
    right.press(Key::Up);
    right.type_text(" ");
    right.wait_row(&["▸ 体检预约", "1 message"]);
    right.wait_gone("Alice  哪天方便？");
    right.type_text(" ");
    right.wait_for("Alice  哪天方便？");
    right.press(Key::Ctrl('o'));
    right.wait_for("\"age\": 45");
    right.press(Key::Esc);
    right.enter("r后天下午");
    left.wait_for("老王  后天下午");
    assert!(!left.screen().contains("no preview now"), "a tab shows its thread alone");

    right.press(Key::Ctrl('r'));
    left.wait_for("resolved the thread");
    left.wait_for("体检预约 ✓");
    right.wait_row(&["▸ 体检预约", "✓ resolved"]);
    left.press(Key::Ctrl('r'));
    right.wait_for("reopened the thread");

    left.type_text("draft in the thread");
    left.press(Key::Ctrl('n'));
    left.wait_for("Write a message");
    left.paste("draft outside\nits second line");
    left.quit();
    let mut left = alice.screen();
    for kept in ["周日爬山？🌄", "老王  后天下午", "│ draft outside", "│ its second line"] {
        left.wait_for(kept);
    }
    left.press(Key::Ctrl('n'));
    left.wait_for("│ draft in the thread");
    assert!(!right.screen().contains("draft"));
}

#[test]
fn a_command_sends_beside_the_running_screen() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let left = alice.screen();
    let right = wang.screen();
    alice.ok(&["send", "老王", "from a script"]);
    left.wait_row(&["me", "from a script", "✓"]);
    right.wait_for("Alice  from a script");
}

#[test]
fn a_message_written_offline_is_marked_queued_and_goes_when_the_hub_is_back() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut term = alice.screen();
    hub.stop();
    term.send_first("still there?");
    term.wait_for("○ offline");
    term.wait_for("cannot reach the server");
    term.wait_row(&["still there?", "◌"]);
    hub.restart();
    term.wait_row(&["still there?", "✓"]);
    term.wait_for("● online");
    assert_eq!(wang.ok(&["check"]).matches("still there?").count(), 1);
}

#[test]
fn a_refused_message_says_why_and_can_be_retried() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    wang.ok(&["block", "Alice"]);
    let mut term = alice.screen();
    term.send_first("let me in");
    term.wait_row(&["let me in", "✗"]);
    term.wait_for("not sent: the recipient has blocked");
    term.wait_for("Alt-R retry");
    wang.ok(&["unblock", "Alice"]);
    term.press(Key::Alt('r'));
    term.wait_row(&["let me in", "✓"]);
    assert_eq!(wang.ok(&["check"]).matches("let me in").count(), 1);
}

#[test]
fn a_refused_message_can_be_taken_back_and_edited() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    wang.ok(&["block", "Alice"]);
    let mut term = alice.screen();
    term.send_first("hello?");
    term.wait_row(&["hello?", "✗"]);
    term.press(Key::Up);
    term.press(Key::Delete);
    term.wait_for("Take this back?");
    term.press(Key::Enter);
    term.wait_for("││ hello?");
    term.press(Key::Backspace);
    term.type_text("!");
    term.wait_for("││ hello!");
    assert_eq!(alice.json(&["outbox"]), serde_json::json!([]));
}
