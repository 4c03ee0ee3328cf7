//! Groups on the screen: making one, its members, mentions, requests and leaving.

use serde_json::json;

use crate::commands::each;
use crate::support::term::{Key, Term, eventually};
use crate::support::{Hub, User};

/// Ann's group "Team". She knows the others, and they know only her.
fn team(hub: &Hub) -> [User; 3] {
    let users = ["Ann", "Bo", "小陈"].map(|name| User::on(&hub.url, name));
    for (user, name) in users[1..].iter().zip(["Bo", "小陈"]) {
        users[0].add(name, user);
        user.add("Ann", &users[0]);
    }
    users[0].ok(&["group", "create", "Team", "Bo", "小陈"]);
    for user in &users {
        user.ok(&["check"]);
    }
    users
}

#[test]
fn a_tag_makes_a_group_and_a_refusal_keeps_the_ticks() {
    let hub = Hub::start();
    let ann = User::on(&hub.url, "Ann");
    for (name, tags) in [("Bo", "设计"), ("Cy", "设计"), ("Di", "sales")] {
        ann.ok(&["add", name, &User::on(&hub.url, name).openid, "--tags", tags]);
    }
    let mut term = ann.screen();
    term.choose("new group");
    term.enter("sheji");
    term.wait_for("2 ticked");
    term.enter("di");
    term.enter("cy");
    term.wait_for("[ ] Cy");
    term.enter("\rBo");
    term.wait_for("A contact is called Bo");
    term.press(Key::Esc);
    term.wait_for("[✓] Di");
    term.enter("\r");
    term.wait_for("To 设计");
    let members = ann.json(&["group", "show", "设计"])["members"].clone();
    assert_eq!(each(&members, "name"), ["Ann", "Bo", "Di"]);

    term.press(Key::Ctrl('k'));
    term.enter("/propose a meeting");
    term.wait_for("Opens a poll in 设计");
}

#[test]
fn an_admin_renames_adds_names_an_admin_and_invites() {
    let hub = Hub::start();
    let [ann, bo, _chen] = team(&hub);
    ann.add("Di", &User::on(&hub.url, "Di"));
    let id = ann.json(&["group", "show", "Team"])["id"].as_str().unwrap().to_owned();
    let mut term = ann.screen();
    term.press(Key::Alt('g'));
    term.wait_row(&["Ann", "you", "admin"]);
    term.enter("rCrew");
    term.wait_for("Crew · 3 members");
    term.enter("ndi\r");
    term.wait_for("Crew · 4 members");
    term.type_text("jm");
    term.press_first_button();
    term.wait_row(&["▌ Bo", "admin"]);
    bo.wait_message(&id, |_| bo.json(&["group", "list"])[0]["members"][1]["admin"] == true);

    term.type_text("i");
    term.wait_for("For seven days");
    term.press(Key::Enter);
    let invitation = term.last_copied();
    let eve = User::on(&hub.url, "Eve");
    let mut screen = eve.screen();
    screen.paste(&invitation);
    screen.wait_for("into the group “Crew”");
    screen.press(Key::Enter);
    term.wait_for("Crew · 5 members");
    screen.wait_for("Crew");
}

#[test]
fn a_member_completes_a_name_by_pinyin_which_notifies_although_muted() {
    let hub = Hub::start();
    let [ann, bo, chen] = team(&hub);
    chen.ok(&["mute", "Team"]);
    ann.ok(&["send", "小陈", "elsewhere"]);
    chen.ok(&["check"]);
    let theirs = Term::spawn(chen.command().env("TERM", "foot"), 80, 24);
    theirs.wait_for("● online");
    let mut term = bo.screen();
    term.enter("for nobody");
    theirs.wait_for("Bo: for");
    term.type_text("mail bo@a");
    term.wait_for("│ mail bo@a ");
    assert!(term.screen().contains("Enter send"));
    term.press(Key::Ctrl('u'));
    term.type_text("@\t");
    term.wait_for("│ @Ann ");
    term.press(Key::Tab);
    term.wait_for("│ @小陈 ");
    term.press(Key::Ctrl('u'));
    term.type_text("请＠xc");
    term.wait_for("Tab @小陈");
    term.enter("\t看一下");
    theirs.wait_row(&["Team", "⊘", "@"]);
    theirs.wait_until("it notifies", |_| theirs.raw_output().contains("Bo in Team: 请@小陈 看一下"));
    assert!(!theirs.raw_output().contains("in Team: for nobody"));
}

#[test]
fn someone_who_is_removed_in_the_middle_of_a_line_keeps_it_and_sends_it_nowhere() {
    let hub = Hub::start();
    let [ann, bo, _chen] = team(&hub);
    let mut term = bo.screen();
    term.type_text("as I was");
    term.wait_for("│ as I was ");
    ann.ok(&["group", "remove", "Team", "Bo"]);
    term.wait_gone("To Team");
    term.enter(" saying");
    ann.ok(&["group", "add", "Team", "Bo"]);
    term.wait_for("│ as I was saying ");
    assert!(!bo.ok(&["history", "Team"]).contains("as I was"));
}

#[test]
fn the_author_of_a_message_is_saved_and_a_member_is_written_to_alone() {
    let hub = Hub::start();
    let [_ann, bo, chen] = team(&hub);
    chen.ok(&["send", "Team", "大家好"]);
    let mut term = bo.screen();
    term.select_message("大家好");
    term.type_text("a");
    term.wait_row(&["Name", "小陈"]);
    term.press(Key::Esc);
    term.press(Key::Alt('g'));
    term.enter("jj");
    term.send_first("just you");
    assert!(chen.wait_message(&bo.openid, |it| it["text"] == "just you")["group"].is_null());
}

#[test]
fn typing_in_a_group_names_the_member_and_shows_only_there() {
    let hub = Hub::start();
    let [ann, bo, _chen] = team(&hub);
    let mut term = ann.screen();
    let mut theirs = bo.screen();
    theirs.enter("here");
    term.wait_for("here");
    // Nobody is told while a receipt waits for them.
    let is_seen = eventually(|| {
        term.type_text("a\x7fa");
        theirs.screen().contains("Ann typing…")
    });
    assert!(is_seen, "{}", theirs.screen());
    theirs.choose("Ann");
    theirs.wait_for("To Ann");
    assert!(!theirs.screen().contains("Ann · typing"), "{}", theirs.screen());
}

#[test]
fn a_strangers_group_waits_in_requests_and_one_that_is_left_can_only_be_read() {
    let hub = Hub::start();
    let [sam, bo] = ["Sam", "Bo"].map(|name| User::on(&hub.url, name));
    sam.add("Bo", &bo);
    sam.ok(&["group", "create", "Spam", "Bo"]);
    let mut term = bo.screen();
    term.wait_for("Requests");
    term.review_until("added you to");
    term.type_text("i");
    term.wait_gone("to review");

    sam.ok(&["group", "create", "Club", "Bo"]);
    sam.ok(&["send", "Club", "welcome"]);
    term.review_until("“Club”");
    term.type_text("a");
    term.wait_for("To Club");
    assert_eq!(each(&bo.json(&["group", "list"]), "name"), ["Club"]);

    term.choose("leave the group");
    term.press(Key::Enter);
    term.choose("leave the group");
    term.wait_for("Leave Club?");
    term.press_first_button();
    term.wait_gone("To Club");
    term.press(Key::Enter);
    term.wait_for("c copy");
    term.press(Key::Up);
    term.type_text("r+c");
    term.wait_copied("welcome");
    assert_eq!(bo.json(&["group", "show", "Club"])["left"], json!(true));
}
