//! A group choosing a time on the screen.

use super::meetings::{booked, next_year};
use crate::support::term::{Key, Term, eventually};
use crate::support::{Hub, User};

/// The first has saved all the others, and they have saved the first.
pub fn circle(hub: &Hub, names: &[&str]) -> Vec<User> {
    let users: Vec<_> = names.iter().map(|name| User::on(&hub.url, name)).collect();
    for (user, name) in users.iter().zip(names).skip(1) {
        users[0].add(name, user);
        user.add(names[0], &users[0]);
    }
    users
}

pub fn open_poll(organiser: &User, days: std::ops::RangeInclusive<u32>) -> String {
    let mut arguments = ["poll", "create", "Team"].map(str::to_owned).to_vec();
    arguments.extend(days.flat_map(|day| ["--time".to_owned(), format!("{}-03-{day} 19:00", next_year())]));
    let poll = organiser.json(&arguments.iter().map(String::as_str).collect::<Vec<_>>());
    poll["id"].as_str().unwrap().to_owned()
}

/// Waits for a row of a grid with these words and marks, whatever the gaps between them.
#[track_caller]
fn wait_cells(term: &Term, cells: &str) {
    let has_them = |row: &str| row.split_whitespace().collect::<Vec<_>>().join(" ").contains(cells);
    term.wait_until(cells, |screen| screen.lines().any(has_them));
}

#[track_caller]
fn all_have_booked(users: &[User], time: &str) {
    let has_it = |user: &User| matches!(&booked(user)[..], [only] if only[0].as_str().unwrap().contains(time));
    assert!(eventually(|| users.iter().all(has_it)), "{:?}", users.iter().map(booked).collect::<Vec<_>>());
    assert!(users.iter().all(|user| booked(user) == booked(&users[0])));
}

#[test]
fn three_screens_take_a_poll_from_a_sentence_to_equal_bookings_then_move_it_and_cancel_it() {
    let hub = Hub::start();
    let users = circle(&hub, &["Ann", "Bob", "小陈"]);
    let year = next_year();
    let file = users[1].home().join("work.ics");
    let event = format!("UID:1\nSUMMARY:Choir\nDTSTART:{year}0314T190000\nDTEND:{year}0314T200000");
    std::fs::write(&file, format!("BEGIN:VCALENDAR\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR\n")).unwrap();
    users[1].ok(&["availability", "import", file.to_str().unwrap()]);
    let [mut ann, mut bob, mut chen] = [0, 1, 2].map(|index| users[index].screen());

    ann.choose(&format!("dinner with Bob and 小陈 on {year}-03-14 or {year}-03-15 at Blue Door"));
    ann.wait_for("Opens a poll in a new group with Bob, 小陈");
    ann.wait_row(&["✓", "15 Mar", "19:00"]);
    ann.press(Key::Enter);
    ann.wait_for("Poll · ○ 1 of 3 voted");

    // Bob's calendar has ticked for him, and one key sends that.
    bob.wait_for("1 to review");
    bob.choose("Ann, Bob");
    // A draft keeps dialogs from opening by themselves.
    bob.type_text("…");
    wait_cells(&bob, "19:00 [!] ✓ ? 1");
    wait_cells(&bob, "19:00 [✓] ✓ ? 1");
    bob.wait_for("Clashes with Choir");
    bob.press(Key::Alt('v'));
    wait_cells(&ann, "19:00 ✓ · ? 1");
    wait_cells(&ann, "19:00 ✓ ✓ ? 2 ★");

    chen.review_until("your vote");
    chen.type_text("2");
    wait_cells(&chen, "19:00 [ ] ✓ ✓ 2 ★");
    chen.press(Key::Enter);

    ann.review_until("you decide");
    ann.wait_row(&["▌1", "14 Mar", "★"]);
    ann.wait_for("› Later");
    ann.type_text("2");
    ann.wait_for("Can: me, Bob · Cannot: 小陈");
    ann.wait_for("› Decide");
    ann.press(Key::Enter);
    ann.wait_for("Yet to answer: 小陈");
    chen.review_until("can you come?");
    chen.press_first_button();
    all_have_booked(&users, "03-15T19:00");
    assert!(!ann.raw_output().contains("Choir") && !chen.raw_output().contains("Choir"));

    ann.wait_for("Coming: me, Bob, 小陈");
    ann.press(Key::Alt('m'));
    ann.type_text("m");
    ann.enter(&format!("{year}-03-20 18:00; {year}-03-21 18:00"));
    ann.wait_row(&["Instead of", "15 Mar"]);
    chen.press(Key::F(3));
    chen.wait_for("Waiting for me · 1");
    chen.wait_for("● Dinner · Ann");
    chen.press(Key::Home);
    chen.wait_for("y vote");
    chen.type_text("y");
    bob.review_until("your vote");
    bob.press(Key::Enter);
    ann.review_until("you decide");
    all_have_booked(&users, "03-15T19:00");
    ann.enter("2");
    all_have_booked(&users, "03-21T18:00");

    ann.wait_for("Alt-M move · cancel");
    ann.choose("cancel the meeting");
    ann.wait_for("free again for everyone");
    ann.press_first_button();
    bob.wait_for("Meeting · ✗ cancelled");
    chen.wait_for("Past · 2");
    assert!(users.iter().all(|user| booked(user).is_empty()));
}

#[test]
fn a_dialog_follows_its_poll_so_a_late_enter_answers_nothing_and_a_member_can_drop_out() {
    let hub = Hub::start();
    let users = circle(&hub, &["Ann", "Bob", "小陈"]);
    users[0].ok(&["group", "create", "Team", "Bob", "小陈"]);
    let id = open_poll(&users[0], 14..=15);
    let mut bob = users[1].screen();
    bob.review_until("your vote");
    bob.wait_for("› Vote");
    users[0].ok(&["poll", "decide", &id, "1"]);
    bob.wait_for("can you come?");
    bob.wait_for("› Later");
    bob.press(Key::Enter);
    bob.choose("Team");
    bob.type_text("…");
    bob.wait_for("Alt-V I'm coming");
    assert!(booked(&users[1]).is_empty());
    bob.press(Key::Alt('v'));
    bob.wait_for("Alt-M drop out");
    bob.press(Key::Alt('m'));
    bob.type_text("x");
    bob.wait_for("meets without you");
    bob.press_first_button();
    bob.wait_for("Not coming: me");
    assert!(booked(&users[1]).is_empty());
}

#[test]
fn the_votes_of_others_do_not_notify_and_a_strangers_poll_is_not_one_to_review() {
    let hub = Hub::start();
    let users = circle(&hub, &["Ann", "Bob", "小陈"]);
    let stranger = User::on(&hub.url, "Sam");
    stranger.add("Bob", &users[1]);
    stranger.ok(&["group", "create", "Team", "Bob"]);
    open_poll(&stranger, 14..=15);
    users[0].ok(&["group", "create", "Team", "Bob", "小陈"]);
    let id = open_poll(&users[0], 14..=15);
    users[1].ok(&["check"]);
    users[1].ok(&["poll", "vote", &id, "1"]);
    users[1].ok(&["send", "Ann", "open this one"]);
    users[2].ok(&["check"]);

    let bob = Term::spawn(users[1].command().env("TERM", "foot"), 80, 24);
    bob.wait_row(&["Meetings  1", " 1 to review", "● online"]);
    bob.wait_for("open this one");
    users[2].ok(&["poll", "vote", &id, "2"]);
    users[0].ok(&["send", "Team", "the last word"]);
    bob.wait_until("it notifies", |_| bob.raw_output().contains("]777;notify;"));
    let raw = bob.raw_output();
    let notified: Vec<_> = raw.split("]777;notify;").skip(1).map(|it| it.split('\x1b').next().unwrap()).collect();
    assert!(notified.len() == 1 && notified[0].ends_with("the last word"), "{notified:?}");
}

#[test]
fn a_poll_of_thirty_members_and_ten_times_fits_eighty_columns_and_any_other_size() {
    let hub = Hub::start();
    let names: Vec<_> = (1..=30).map(|number| format!("同事{number}")).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let users = circle(&hub, &names);
    users[0].ok(&[&["group", "create", "Team"], &names[1..]].concat());
    let id = open_poll(&users[0], 11..=20);
    for user in &users[2..6] {
        user.ok(&["check"]);
        user.ok(&["poll", "vote", &id, "10"]);
    }
    let mut term = Term::spawn(users[1].command().args(["--lang", "zh"]), 80, 24);
    term.wait_for("● 在线");
    term.wait_for("Team");
    term.choose("Team");
    term.wait_for("其他 29 人");
    term.wait_row(&["│ 10) ", "20日", "19:00", "[✓]", "5 ★"]);
    term.wait_row(&["│  1) ", "11日", "19:00", "[✓]", " 1 "]);
    let screen = term.screen();
    let votes = super::message_rows(&screen).filter(|row| row.contains("[投票]"));
    assert_eq!(votes.count(), 1, "earlier votes show only in the grid: {screen}");
    term.wait_for("聊天  通讯录  约见");
    term.press(Key::Alt('m'));
    term.type_text("0");
    term.wait_row(&["▌10", "[ ]", "5 ★"]);
    term.wait_for("可以：同事1、");
    for (columns, rows) in [(24, 10), (200, 70), (40, 12), (80, 24)] {
        term.resize(columns, rows);
        term.wait_for("› 投票");
    }
}

#[test]
fn the_demos_peers_decide_their_poll_and_vote_in_the_users() {
    let mut term = Term::spawn(User::new().command().arg("demo"), 80, 24);
    term.wait_for("● online");
    term.choose("Sunday hike");
    term.wait_for("Alt-V vote");
    // The card is above the picture, and one key does not send ticks that cannot be seen.
    term.press(Key::Alt('v'));
    term.wait_for("› Vote");
    wait_cells(&term, "18:00 [✓] ✓ ✓ 2 ★");
    term.press(Key::Enter);
    // A draft keeps dialogs from opening by themselves.
    term.type_text("…");
    term.wait_for("Meeting · ✓ booked");
    term.choose("propose a meeting");
    term.wait_for("Opens a poll in Sunday hike");
    term.press(Key::Enter);
    term.wait_for("you decide · 3 of 3 voted");
    term.press(Key::Alt('m'));
    term.wait_row(&["▌2)", "3 ★"]);
}
