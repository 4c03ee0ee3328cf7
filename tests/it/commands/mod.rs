//! The commands, and through them the core.

use crate::support::{Hub, friends};

#[test]
fn a_message_crosses_a_hub_that_was_restarted() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    hub.restart();
    assert_eq!(wang.json(&["check"])[0]["text"], "hello");
}
