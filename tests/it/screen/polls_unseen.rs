//! No key sends what the screen has not shown of a poll.

use serde_json::json;

use super::meetings::next_year;
use super::polls::{circle, open_poll};
use crate::support::term::{Key, Term, eventually};
use crate::support::{Hub, User};

fn team(hub: &Hub) -> Vec<User> {
    let users = circle(hub, &["Ann", "Bob", "小陈"]);
    users[0].ok(&["group", "create", "Team", "Bob", "小陈"]);
    users
}

fn has_voted(user: &User, poll: &str) -> bool {
    user.ok(&["poll", "show", poll]).contains("2 of 3 voted")
}

#[test]
fn the_key_for_voting_enters_a_dialog_that_opened_by_itself_and_leaves_the_poll_beneath() {
    let hub = Hub::start();
    let users = team(&hub);
    let beneath = open_poll(&users[0], 14..=15);
    let mut bob = users[1].screen();
    bob.review_until("your vote");
    bob.press(Key::Esc);
    bob.wait_gone("Esc close");
    bob.choose("Team");
    bob.wait_for("Alt-V vote");

    users[0].ok(&["group", "create", "Choir", "Bob", "小陈"]);
    let above = users[0].json(&["poll", "create", "Choir", "--time", &format!("{}-04-20 19:00", next_year())]);
    bob.wait_for("20 Apr");
    bob.wait_for("Esc later");
    bob.press(Key::Alt('v'));
    bob.wait_for("Esc close");
    bob.press(Key::Enter);
    assert!(eventually(|| has_voted(&users[1], above["id"].as_str().unwrap())));
    assert!(!has_voted(&users[1], &beneath));
}

#[test]
fn one_key_opens_the_dialog_wherever_some_ticks_are_out_of_view() {
    let hub = Hub::start();
    let users = team(&hub);
    let id = open_poll(&users[0], 11..=20);
    let mut bob = users[1].screen();
    let opens_the_dialog = |bob: &mut Term, key| {
        bob.press(key);
        bob.wait_for("› Vote");
        bob.press(Key::Esc);
        bob.wait_gone("› Vote");
        assert!(!has_voted(&users[1], &id));
    };
    // Once it has been looked at, it does not open by itself.
    bob.review_until("your vote");
    bob.press(Key::Esc);
    bob.wait_gone("Esc close");
    bob.choose("Team");
    bob.wait_row(&["│  1) ", "[✓]"]);

    bob.resize(80, 14);
    bob.wait_until("the pane is lower than the card", |screen| screen.contains("10) ") && !screen.contains(" 1) "));
    opens_the_dialog(&mut bob, Key::Alt('v'));

    bob.resize(60, 30);
    bob.wait_row(&["│  1) ", "[✓]"]);
    bob.press(Key::Tab);
    bob.wait_gone("[✓]");
    opens_the_dialog(&mut bob, Key::Alt('v'));

    bob.resize(80, 18);
    bob.press(Key::F(3));
    bob.wait_until("the grid is cut", |screen| screen.contains(" 1) ") && !screen.contains("10) "));
    opens_the_dialog(&mut bob, Key::Alt('v'));

    bob.resize(80, 40);
    bob.wait_for("10) ");
    bob.type_text("y");
    assert!(eventually(|| has_voted(&users[1], &id)));
}

#[test]
fn a_clash_that_comes_up_while_the_form_is_open_is_shown_before_it_is_overridden() {
    let hub = Hub::start();
    let users = team(&hub);
    let id = open_poll(&users[0], 14..=15);
    users[1].ok(&["check"]);
    users[1].ok(&["poll", "vote", &id, "1"]);
    let mut bob = users[1].screen();
    bob.choose(&format!("coffee with Ann on {}-03-14 19:00 at Blue Door", next_year()));
    bob.wait_for("Clashes with Your vote for");
    users[0].ok(&["poll", "decide", &id, "1"]);
    assert!(eventually(|| super::meetings::booked(&users[1]).len() == 1));
    let has_offered = || users[1].ok(&["meetings"]).contains("Blue Door");

    bob.press(Key::Enter);
    bob.wait_for("Nothing was sent");
    bob.wait_for("Clashes with Meeting with Team");
    assert!(!has_offered());
    bob.press(Key::Enter);
    assert!(eventually(has_offered));
}

#[test]
fn tab_does_not_answer_a_question_about_an_empty_time() {
    let hub = Hub::start();
    let users = team(&hub);
    let mut ann = users[0].screen();
    ann.choose("call with Team on Zoom, payday");
    ann.wait_for("“payday” leaves the time");
    ann.type_text("\t\r\r");
    ann.wait_for("Answer the question about “When” first.");
    assert_eq!(users[0].json(&["poll", "list"]), json!([]));
}

#[test]
fn the_form_of_a_move_shows_the_old_notes_and_what_a_cleared_field_keeps() {
    let hub = Hub::start();
    let users = team(&hub);
    let [old, new] = [14, 20].map(|day| format!("{}-03-{day} 19:00", next_year()));
    let terms = ["--time", &old, "--title", "Dinner", "--location", "Blue Door", "--notes", "bring cash"];
    let poll = users[0].json(&[&["poll", "create", "Team"], &terms[..]].concat());
    let id = poll["id"].as_str().unwrap();
    users[0].ok(&["poll", "decide", id, "1"]);
    assert!(users[1].ok(&["check"]).contains(&format!("[{id}]")), "a command's line has the id");

    let mut ann = users[0].screen();
    ann.choose("Team");
    ann.wait_for("Alt-M move");
    ann.press(Key::Alt('m'));
    ann.type_text("m");
    ann.wait_row(&["Wishes", "bring cash"]);
    ann.type_text(&new);
    for _ in ["Where", "What", "Length", "Wishes"] {
        ann.press(Key::Tab);
        ann.press(Key::Ctrl('u'));
    }
    ann.wait_row(&["it stays", "Blue Door"]);
    ann.wait_row(&["it stays", "Dinner"]);
    ann.press(Key::Enter);
    ann.wait_row(&["Instead of", "14 Mar"]);
    let polls = users[0].json(&["poll", "list"]);
    let moving = polls.as_array().unwrap().iter().find(|it| it["id"] != id).unwrap();
    assert_eq!(json!([moving["title"], moving["location"], moving["notes"]]), json!(["Dinner", "Blue Door", null]));
}

#[test]
fn a_polls_id_is_in_no_notification() {
    let hub = Hub::start();
    let users = team(&hub);
    users[0].ok(&["send", "Bob", "open this one"]);
    users[1].ok(&["check"]);
    let mut bob = Term::spawn(users[1].command().env("TERM", "foot"), 80, 24);
    bob.wait_for("● online");
    bob.press(Key::F(3));
    bob.wait_for("This week");
    open_poll(&users[0], 14..=14);
    let notified = || bob.raw_output().split("]777;notify;").skip(1).any(|it| it.contains("14 Mar"));
    bob.wait_until("it notifies", |_| notified());
    assert!(!bob.raw_output().contains("[pl_"));
}

#[test]
fn a_key_that_puts_a_dialog_off_and_opens_it_again_leaves_its_hints_in_view() {
    let hub = Hub::start();
    let users = team(&hub);
    users[0].ok(&["send", "Team", "when?"]);
    open_poll(&users[0], 14..=14);
    users[1].ok(&["check"]);
    let mut bob = users[1].screen();
    bob.wait_for("Esc later");
    bob.press(Key::Alt('m'));
    bob.wait_until("it has the keys", |screen| !screen.contains("Esc later") && screen.contains("› Vote"));
    assert!(!bob.screen().contains("Left for later"), "{}", bob.screen());
}
