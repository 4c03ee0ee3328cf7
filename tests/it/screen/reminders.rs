//! The next meeting in the top bar, and its reminder.

use chrono::{Duration, Utc};
use serde_json::json;

use super::meetings::agree;
use crate::commands::built_ins::built_in;
use crate::support::term::{Key, Term};
use crate::support::{Hub, User, friends};

const NOTIFICATION: &str = "\x1b]777;notify;Ocean Chat;";

fn screen(user: &User) -> Term {
    Term::spawn(user.command().env("TERM", "foot").env("TZ", "UTC"), 80, 24)
}

fn notifications(term: &Term) -> Vec<String> {
    let raw = term.raw_output();
    raw.split(NOTIFICATION).skip(1).map(|rest| rest.split('\x1b').next().unwrap().to_owned()).collect()
}

#[test]
fn the_top_bar_shows_the_next_meeting_and_its_reminder_comes_once_across_a_restart() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let start = Utc::now() + Duration::minutes(8);
    let clock = start.format("%H:%M").to_string();
    agree(&alice, &wang, &start.to_rfc3339());

    let mut term = screen(&alice);
    term.wait_for(&format!("Reminder: {clock} · Coffee with 老王 · Blue Door"));
    term.wait_row(&["Meetings", "◆", &clock, "老王", "● online"]);
    term.wait_until("it notifies", |_| notifications(&term).iter().any(|it| it.contains("Coffee with 老王")));
    term.press(Key::Esc);
    term.wait_gone("Reminder");
    term.resize(44, 24);
    term.wait_until("the meeting gives way", |screen| !screen.contains('◆') && screen.contains("Contacts"));
    term.quit();

    // A second meeting's reminder shows that the first has had its chance.
    std::fs::write(alice.data_dir().join("config.toml"), "notification_text = false\nreminder_minutes = 600").unwrap();
    let later = start + Duration::hours(3);
    agree(&alice, &wang, &later.to_rfc3339());
    let term = screen(&alice);
    term.wait_for(&format!("Reminder: {}", later.format("%H:%M")));
    term.wait_until("it notifies without the words", |_| notifications(&term) == ["Reminder"]);
    assert_eq!(term.screen().matches("Reminder").count(), 1, "{}", term.screen());

    let id = alice.json(&["meetings"])[0]["id"].as_str().unwrap().to_owned();
    wang.ok(&["date", "Alice", "cancel", "--id", &id]);
    term.wait_gone("Reminder");
}

#[test]
fn a_workflows_notice_does_not_cover_a_reminder() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let step = built_in("notify", json!({ "text": "take an umbrella" }));
    alice.automate("Weather", json!({ "event_type": "meeting.due" }), &[step]);
    agree(&alice, &wang, &(Utc::now() + Duration::minutes(8)).to_rfc3339());
    let term = screen(&alice);
    term.wait_until("both show", |screen| screen.contains("◆ Reminder") && screen.contains("take an umbrella"));
    term.wait_until("both notify", |_| notifications(&term).len() == 2);
}

#[test]
fn two_reminders_that_are_due_together_both_show_and_notify() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let starts = [1, 4].map(|hours| Utc::now() + Duration::hours(hours));
    for start in starts {
        agree(&alice, &wang, &start.to_rfc3339());
    }
    std::fs::write(alice.data_dir().join("config.toml"), "reminder_minutes = 600").unwrap();
    let term = screen(&alice);
    let lines = starts.map(|start| format!("Reminder: {}", start.format("%H:%M")));
    term.wait_until("both show", |screen| lines.iter().all(|line| screen.contains(line)));
    term.wait_until("both notify", |_| notifications(&term).len() == 2);
}

#[test]
fn the_next_meeting_stays_beside_the_review_badge_at_eighty_columns() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let start = Utc::now() + Duration::days(2);
    agree(&alice, &wang, &start.to_rfc3339());
    let other = (start + Duration::days(1)).to_rfc3339();
    wang.ok(&["date", "Alice", "proposal", "--time", &other, "--location", "Blue Door"]);
    screen(&alice).wait_row(&["Contacts", &format!("◆ {}", start.format("%a")), "1 to review", "● online"]);
}
