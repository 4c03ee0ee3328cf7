//! What importing a calendar left out stays on the screen until it has been read.

use crate::support::term::Key;
use crate::support::{Hub, User};

#[test]
fn a_skipped_event_is_shown_with_its_line() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    alice.write_file("a.ics", include_str!("../../fixtures/failing/one-bad-event.ics"));
    let mut term = alice.screen();
    term.press(Key::F(3));
    term.wait_for("No meetings yet");
    term.enter("ia.ics");
    term.wait_for("1 busy event · 1 unreadable and skipped");
    term.wait_for("line 10: RRULE cannot be");
    term.press(Key::Enter);
    term.wait_gone("line 10");
    term.quit();
}
