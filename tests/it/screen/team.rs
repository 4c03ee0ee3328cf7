//! Five people, each at a real screen, who use nothing but keys once their profiles exist.

use std::fs;

use crate::support::term::{Key, Term};
use crate::support::{Hub, StandIn, User};

const NAMES: [&str; 5] = ["Ann", "Bo", "小陈", "Di", "Eve"];

#[track_caller]
fn all_show(screens: &[Term], parts: &[&str]) {
    for screen in screens {
        screen.wait_row(parts);
    }
}

/// The others take up Ann's invitation, and she accepts each. None of them knows another.
fn meet(screens: &mut [Term; 5]) {
    let [ann, others @ ..] = screens;
    ann.choose("invite a friend");
    ann.wait_for("Copy invitation");
    ann.press(Key::Enter);
    let invitation = ann.last_copied();
    for (screen, name) in others.iter_mut().zip(&NAMES[1..]) {
        screen.paste(&invitation);
        screen.wait_for("Add and greet");
        screen.press(Key::Enter);
        ann.review_until(&format!("“{name}” wrote"));
        ann.type_text("a");
        ann.wait_for(&format!("To {name}"));
        ann.wait_row(&[&format!("To {name}"), "● encrypted"]);
        ann.wait_gone("to review");
    }
}

fn a_team_forms_talks_shares_a_picture_and_removes_a_member(url: &str) {
    let users = NAMES.map(|name| User::on(url, name));
    let mut screens = users.each_ref().map(|user| Term::spawn(&user.command(), 100, 40));
    all_show(&screens, &["● online"]);
    meet(&mut screens);

    screens[0].choose("new group");
    for name in ["bo", "xiaochen", "di", "eve"] {
        screens[0].enter(name);
    }
    screens[0].wait_for("4 ticked");
    screens[0].enter("\rLaunch");
    screens[0].wait_for("To Launch");
    for screen in &mut screens[1..] {
        screen.wait_for("Launch");
        screen.choose("Launch");
        screen.wait_for("To Launch");
    }
    screens[0].enter("ship on Fridya?");

    screens[1].select_message("Fridya?");
    screens[1].enter("rfine by me");
    all_show(&screens, &["fine by me"]);
    screens[0].press(Key::Ctrl('e'));
    screens[0].enter("\x7f\x7f\x7fay?");
    all_show(&screens, &["ship on Friday?"]);

    screens[2].select_message("fine by me");
    screens[2].enter("+qingzhu");
    all_show(&screens, &["🎉"]);

    let picture = image::RgbImage::from_fn(64, 32, |x, y| image::Rgb([4 * x as u8, 8 * y as u8, 200]));
    picture.save(users[3].home().join("mock up.png")).unwrap();
    screens[3].press(Key::Alt('s'));
    screens[3].enter("mock");
    screens[3].wait_for("Send this file?");
    screens[3].press(Key::Enter);
    all_show(&screens, &["mock up.png"]);
    all_show(&screens, &["▀▀▀▀"]);
    screens[1].select_message("mock up.png");
    screens[1].wait_for("Enter view");
    screens[1].press(Key::Enter);
    screens[1].wait_gone("Enter view");
    screens[1].press(Key::Esc);
    screens[1].enter("s");
    screens[1].wait_for("Saved as");
    let [sent, saved] = [3, 1].map(|index| fs::read(users[index].home().join("mock up.png")).unwrap());
    assert_eq!(sent, saved);

    // Bo has never met 小陈, and needs one key to keep her.
    screens[1].press(Key::Alt('g'));
    screens[1].wait_row(&["Ann", "admin"]);
    screens[1].type_text("jja");
    screens[1].wait_for("Added 小陈");
    screens[1].press(Key::Esc);

    screens[0].press(Key::Alt('g'));
    screens[0].press(Key::End);
    screens[0].type_text("x");
    screens[0].wait_for("Remove Eve from Launch?");
    screens[0].press_first_button();
    screens[0].wait_for("Launch · 4 members");
    screens[0].press(Key::Esc);
    all_show(&screens[..4], &["removed Eve"]);
    screens[4].wait_for("Ann removed you");
    screens[4].wait_gone("To Launch");

    screens[0].enter("just the four of us");
    all_show(&screens[..4], &["just the four of us"]);
    screens[0].select_message("just the four of us");
    let has_reached_three = crate::support::term::eventually(|| {
        screens[0].type_text("i");
        screens[0].wait_for("Esc close");
        let shown = screens[0].screen();
        screens[0].press(Key::Esc);
        screens[0].wait_gone("Esc close");
        shown
            .lines()
            .any(|row| ["read: ", "Bo", "小陈", "Di"].iter().all(|part| row.contains(part)) && !row.contains("Eve"))
    });
    assert!(has_reached_three);

    // Mail from one sender keeps its order, so this shows that nothing else is on its way to Eve.
    screens[0].choose("Eve");
    screens[0].wait_for("To Eve");
    screens[0].enter("thank you");
    screens[0].wait_until("it has gone or asks", |screen| screen.contains("Send this?") || screen.contains("✓"));
    screens[0].press(Key::Enter);
    screens[4].wait_for("thank you");
    assert!(!screens[4].raw_output().contains("four of us"));

    let history = users[3].json(&["history", "Launch", "--all"]);
    let with = |text: &str| history.as_array().unwrap().iter().find(|it| it["text"] == text).unwrap();
    assert_eq!(with("fine by me")["reply_to"], with("ship on Friday?")["id"]);
    assert_eq!(with("fine by me")["reactions"][0]["by"][0], users[2].openid);
}

#[test]
fn five_screens_work_as_a_team_on_our_hub() {
    a_team_forms_talks_shares_a_picture_and_removes_a_member(&Hub::start().url);
}

#[test]
#[ignore = "needs the stand-in"]
fn five_screens_work_as_a_team_on_the_stand_in() {
    StandIn::in_both_modes(&[], |server| a_team_forms_talks_shares_a_picture_and_removes_a_member(&server.url));
}
