//! A message of another agent's protocol on the screen.

use crate::support::{Hub, friends};

#[test]
fn a_claimed_protocol_shows_what_it_holds_and_stays_inert() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["protocol", "claim", "chess/v1"]);
    alice.ok(&["send", "老王", "--protocol", "chess/v1", r#"{"move":"e4"}"#]);
    let screen = alice.screen();
    wang.ok(&["send", "Alice", "--protocol", "chess/v1", r#"{"move":"e5","clock":59,"say":"\u001b]0;mine\u0007"}"#]);
    screen.wait_for("move: e5 · clock: 59");
    screen.wait_for("move: e4");
    assert!(!screen.screen().contains("support"), "{}", screen.screen());
    assert!(!screen.raw_output().contains("\u{1b}]0;mine"));
}
