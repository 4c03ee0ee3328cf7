//! Negotiating a meeting on the screen.

use chrono::{Datelike, Duration, Local, Utc};

use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

pub fn next_year() -> i32 {
    Local::now().year() + 1
}

fn offer(from: &User, to: &str, kind: &str, time: &str) {
    from.ok(&["date", to, kind, "--time", time, "--location", "Blue Door"]);
}

/// Alice and 老王 agree on a coffee at this time.
pub fn agree(alice: &User, wang: &User, time: &str) {
    alice.ok(&["date", "老王", "proposal", "--time", time, "--location", "Blue Door", "--title", "Coffee"]);
    wang.ok(&["check"]);
    wang.ok(&["date", "Alice", "accept"]);
    alice.ok(&["check"]);
}

/// What is agreed, as far as it must be the same for everyone.
pub fn booked(user: &User) -> Vec<[serde_json::Value; 5]> {
    let all = user.json(&["meetings"]);
    let agreed = all.as_array().unwrap().iter().filter(|it| it["state"] == "agreed");
    agreed.map(|it| ["time", "id", "title", "duration_minutes", "location"].map(|field| it[field].clone())).collect()
}

#[test]
fn two_screens_propose_counter_and_accept_and_end_with_the_same_booking_and_report() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let mut left = alice.screen();
    let mut right = wang.screen();

    left.choose("帮我约老王后天晚上，人均一百以内");
    left.wait_row(&["✓", "19:00"]);
    left.wait_row(&["Wishes", "人均一百以内"]);
    left.press(Key::Enter);
    left.wait_for("Fill in “Where” first.");
    assert_eq!(alice.json(&["meetings"]), serde_json::json!([]));
    left.enter("老街茶馆");
    left.wait_for("round 1 of 3 · ○ their turn");

    // It opens by itself, and has no keys until it is entered.
    right.wait_for("Alice asks to meet");
    right.wait_for("Accepting books the time");
    right.press(Key::Tab);
    right.type_text("c");
    right.wait_until("three slots are suggested", |screen| screen.matches("free  │").count() == 3);
    right.enter(&format!("{}年3月14日下午两点", next_year()));
    right.wait_row(&["✓", "14 Mar", "14:00"]);
    right.press(Key::Enter);
    right.wait_for("round 2 of 3 · ○ their turn");

    left.wait_for("老王 asks to meet");
    left.press(Key::Ctrl('g'));
    left.press_first_button();
    right.wait_for("Meeting · ✓ agreed");
    assert_eq!(right.screen().matches("╭ Meeting ·").count(), 1);
    right.press(Key::Alt('m'));
    for (term, first, second) in [(&mut left, "You", "老王"), (&mut right, "Alice", "You")] {
        term.wait_for(&format!("1 {first} proposed"));
        term.wait_for(&format!("2 {second} countered"));
        term.wait_for(&format!("✓ {first} accepted"));
        term.wait_row(&["│  │ ", "14 Mar", "14:00 · 2 h  老街茶馆"]);
        term.press(Key::Esc);
        term.press(Key::F(3));
        term.wait_for("Coming up · 1");
        term.wait_row(&["14 ", "███"]);
    }
    let booking =
        |user: &User| ["id", "state", "round", "time", "location"].map(|it| user.json(&["meetings"])[0][it].clone());
    assert_eq!(booking(&alice), booking(&wang));
    assert_eq!(booking(&alice)[1], "agreed");
}

#[test]
fn the_demo_has_a_peer_who_counters_and_its_top_bar_fits() {
    let mut term = Term::spawn(User::new().command().arg("demo"), 80, 24);
    term.wait_row(&["Demo", "Chats", "Contacts", "Meetings", "to review", "● online"]);
    term.choose("约老王下周六中午在老街茶馆见");
    term.wait_row(&["Where", "老街茶馆"]);
    term.enter("");
    // A draft keeps dialogs from opening by themselves.
    term.type_text("…");
    term.wait_for("round 2 of 3 · ● your turn");
    term.wait_row(&["Demo", "Chats", "Contacts", "Meetings  3", "to review", "● online"]);

    term.press(Key::Alt('m'));
    term.press_first_button();
    term.wait_for("✓ You accepted");
    term.enter("m");
    term.press(Key::Enter);
    term.wait_for("→ moved");
}

#[test]
fn an_offer_can_be_withdrawn_and_one_whose_time_passes_expires_without_a_key() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    offer(&alice, "老王", "proposal", "tomorrow noon");
    let mut term = alice.screen();
    term.wait_for("Alt-M withdraw");
    term.press(Key::Alt('m'));
    term.wait_for("Withdraw your offer to 老王?");
    term.wait_for("› Cancel");
    term.press_first_button();
    term.wait_for("✗ You withdrew");
    term.press(Key::Esc);
    term.press(Key::F(3));
    offer(&alice, "老王", "proposal", &(Utc::now() + Duration::seconds(8)).to_rfc3339());
    term.wait_for("Past · 2");
    term.press(Key::F(2));
    term.wait_for("Meeting · ✗ expired");
}

#[test]
fn a_question_about_an_offer_goes_when_the_other_side_moves_first() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    offer(&alice, "老王", "proposal", "tomorrow noon");
    wang.ok(&["check"]);
    let mut term = alice.screen();
    term.wait_for("Alt-M withdraw");
    term.press(Key::Alt('m'));
    term.wait_for("Withdraw your offer to 老王?");

    offer(&wang, "Alice", "counter", "tomorrow 3pm");
    term.wait_for("the question no longer stands");
    term.press(Key::Enter);
    term.wait_for("Accepting books the time");
    assert_eq!(alice.json(&["meetings"])[0]["round"], 2);

    wang.ok(&["date", "Alice", "withdraw"]);
    term.wait_for("the question no longer stands");
    term.press(Key::Enter);
    term.wait_for("✗ 老王 withdrew");
    assert_eq!(alice.json(&["meetings"])[0]["state"], "withdrawn");
}

#[test]
fn the_third_offer_cannot_be_countered_and_rejecting_it_gives_the_advice_to_talk() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    offer(&wang, "Alice", "proposal", "tomorrow noon");
    alice.ok(&["check"]);
    offer(&alice, "老王", "counter", "tomorrow 3pm");
    wang.ok(&["check"]);
    offer(&wang, "Alice", "counter", "tomorrow 7pm");
    let mut term = alice.screen();
    term.wait_for("This is the last round");
    assert!(!term.screen().contains("  Counter  "), "{}", term.screen());
    term.press(Key::Ctrl('g'));
    term.type_text("x");
    term.press_first_button();
    term.wait_for("✗ You rejected");
    term.wait_for("directly");
}

#[test]
fn a_name_that_only_resembles_a_contact_is_asked_about() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let mut term = alice.screen();
    term.choose("约王后天晚上在老街茶馆见");
    term.wait_for("“王” is not one contact's name");
    term.wait_row(&["Where", "老街茶馆"]);
    term.press(Key::Enter);
    term.wait_for("Meet whom?");
    term.press(Key::Ctrl('u'));
    term.enter("laowang");
    term.wait_row(&["Who", "老王"]);
    term.wait_row(&["Where", "老街茶馆"]);
    term.press(Key::Esc);
    term.wait_gone("Wishes");
    assert_eq!(alice.json(&["meetings"]), serde_json::json!([]));
}

#[test]
fn availability_is_shown_back_and_an_imported_event_flags_a_clash_at_any_size() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let year = next_year();
    let file = alice.home().join("work.ics");
    let event = format!("UID:1\nSUMMARY:Dentist\nDTSTART:{year}0314T140000\nDTEND:{year}0314T150000");
    std::fs::write(&file, format!("BEGIN:VCALENDAR\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR\n")).unwrap();
    let mut term = alice.screen();
    term.press(Key::F(3));
    term.wait_for("No meetings yet");
    term.type_text("a平日晚上六点半以后，周六整天");
    term.wait_row(&["✓", "18:30"]);
    term.press(Key::Enter);
    term.enter(&format!("i{}", file.display()));
    term.enter("n老王");
    term.type_text(&format!("{year}-03-14 14:30\tBlue Door"));
    term.wait_for("! Clashes with Dentist");
    term.press(Key::Enter);
    term.wait_for("Waiting for them · 1");
    term.wait_row(&["14 ", "╳╳╳"]);
    for (columns, rows) in [(24, 10), (68, 10), (200, 70), (67, 12), (80, 24)] {
        term.resize(columns, rows);
        term.wait_for("Waiting for them");
    }
    term.press(Key::Right);
    term.wait_gone("╳╳╳");
    let exported = alice.home().join("meetings.ics");
    term.enter(&format!("e{}", exported.display()));
    term.wait_for("Exported to");
    assert!(std::fs::read_to_string(exported).unwrap().starts_with("BEGIN:VCALENDAR"));
    term.quit();
}

#[cfg(unix)]
#[test]
fn an_offer_and_a_counter_say_what_time_it_is_for_a_peer_in_another_zone() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    offer(&wang, "Alice", "proposal", &format!("{}-03-10T19:00:00+08:00", next_year()));
    let mut term = Term::spawn(alice.command().env("TZ", "UTC"), 80, 24);
    term.wait_for("to review");
    term.review_until("老王 asks to meet");
    term.wait_row(&["11:00", "19:00 UTC+08:00"]);
    term.type_text("c");
    term.enter(&format!("{}-03-14 18:00", next_year()));
    term.wait_row(&["For them", "15 Mar", "02:00"]);
}
