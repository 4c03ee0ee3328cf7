//! Moving and cancelling an agreed meeting on the screen.

use super::meetings::{agree, booked, next_year};
use crate::support::term::Key;
use crate::support::{Hub, friends};

#[test]
fn two_screens_move_a_meeting_and_then_cancel_it_with_a_note() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    agree(&alice, &wang, &format!("{}-03-14 10:00", next_year()));
    let before = booked(&alice);
    let mut left = alice.screen();
    let mut right = wang.screen();

    left.wait_for("Alt-M move · cancel");
    left.press(Key::Alt('m'));
    left.type_text("m");
    left.wait_until("three slots are suggested", |screen| screen.matches("free  │").count() == 3);
    left.type_text("3pm");
    left.wait_row(&["3pm", "14 Mar", "15:00"]);
    left.press(Key::Enter);
    left.wait_row(&["✓", "14 Mar", "15:00"]);
    left.press(Key::Enter);
    left.wait_for("○ their turn");
    left.wait_row(&["Instead of", "14 Mar", "10:00"]);
    assert_eq!(booked(&alice), before);

    right.review_until("Alice asks to move a meeting");
    right.wait_for("Accepting moves the meeting");
    right.press_first_button();
    right.wait_for("✓ You accepted");
    left.wait_gone("their turn");
    assert_eq!(booked(&alice), booked(&wang));
    assert!(booked(&alice).len() == 1 && booked(&alice)[0][0].as_str().unwrap().contains("T15:00"));

    left.press(Key::F(3));
    left.wait_row(&["→ 老王 · Coffee", "10:00"]);
    left.type_text("x");
    left.wait_for("› Keep it");
    left.type_text("n");
    left.enter("I have a cold");
    left.wait_for("Past · 2");

    // The report that was open offers a move and a cancel, which no longer hold.
    right.wait_for("has changed meanwhile");
    right.press(Key::Esc);
    right.wait_for("Alice cancelled it");
    right.wait_for("“I have a cold”");
    assert!(booked(&alice).is_empty() && booked(&wang).is_empty());
}

#[test]
fn a_move_that_is_being_written_is_not_sent_once_the_meeting_is_cancelled() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    agree(&alice, &wang, "tomorrow noon");
    let mut term = alice.screen();
    term.wait_for("Alt-M move · cancel");
    term.choose("move the meeting");
    term.enter("4pm");
    term.wait_for("stands until this is agreed");
    wang.ok(&["date", "Alice", "cancel"]);
    term.wait_for("This has changed meanwhile");
    term.wait_gone("stands until this is agreed");
    term.press(Key::Enter);
    term.press(Key::Esc);
    term.wait_for("Meeting · ✗ cancelled");
    assert_eq!(alice.json(&["meetings"]).as_array().unwrap().len(), 1);
}

#[test]
fn a_cancel_that_crossed_a_move_shows_that_both_times_are_off() {
    let mut hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    agree(&alice, &wang, "tomorrow noon");
    alice.ok(&["date", "老王", "move", "--time", "4pm"]);
    wang.ok(&["check"]);
    // Alice cancels before she fetches 老王's accept, and he accepts before he fetches her cancel.
    hub.stop();
    alice.run(&["date", "老王", "cancel"]);
    wang.run(&["date", "Alice", "accept"]);
    hub.restart();
    let _other = alice.screen();
    let term = wang.screen();
    term.wait_for("Alice cancelled it");
    term.wait_for("It had just been moved");
    assert!(!term.screen().contains("✓ agreed") && !term.screen().contains("→ moved"), "{}", term.screen());
}

#[cfg(unix)]
#[test]
fn the_card_and_the_list_show_both_times_once_someone_in_another_zone_has_accepted() {
    use crate::support::term::Term;

    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let time = format!("{}-03-10T11:00:00+00:00", next_year());
    alice.ok(&["date", "老王", "proposal", "--time", &time, "--location", "Zoom"]);
    for arguments in [&["check"][..], &["date", "Alice", "accept"]] {
        assert!(wang.command().env("TZ", "Asia/Shanghai").args(arguments).output().unwrap().status.success());
    }
    let mut term = Term::spawn(alice.command().env("TZ", "UTC"), 100, 24);
    term.wait_row(&["11:00", "19:00 UTC+08:00"]);
    term.wait_for("Meeting · ✓ agreed");
    term.press(Key::F(3));
    term.wait_row(&["✓ 老王", "11:00"]);
    term.wait_row(&["for them", "19:00"]);
}
