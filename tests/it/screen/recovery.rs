//! Lost contacts, and a restored copy.

use super::Key;
use crate::commands::on_a_mock;
use crate::support::User;
use crate::support::mock::address;
use crate::support::term::Term;

fn empty_the_roster(user: &User) {
    std::fs::write(user.roster_path(), r#"{"version": 3, "contacts": []}"#).unwrap();
}

#[test]
fn one_key_puts_back_the_contacts_that_another_program_dropped() {
    let (_mock, user) = on_a_mock();
    let mut term = user.screen();
    empty_the_roster(&user);
    term.wait_for("1 contact has vanished from the roster (Bob). Alt-L");
    assert!(user.run(&["doctor"]).ends(1, "").stdout.contains("1 contact has vanished"));
    term.press(Key::Alt('l'));
    term.wait_for("Restored 1 contact");
    term.wait_gone("vanished");
    assert_eq!(user.json(&["show", "Bob"])["openIds"][0], address('b'));
}

#[test]
fn lost_contacts_are_let_go_only_after_a_question() {
    let (_mock, user) = on_a_mock();
    empty_the_roster(&user);
    let mut term = user.screen();
    term.wait_for("vanished");
    for is_meant in [false, true] {
        term.choose("let the lost");
        term.wait_for("cannot be undone");
        if is_meant {
            term.press(Key::Left);
        }
        term.press(Key::Enter);
        term.wait_gone("cannot be undone");
        if is_meant {
            term.wait_gone("vanished");
        }
        let lost = user.json(&["restore-roster", "--dry-run"])["lost"].take();
        assert_eq!(lost.as_array().unwrap().is_empty(), is_meant);
    }
}

#[test]
fn a_restored_copy_says_why_it_is_offline_and_goes_online_from_the_palette() {
    let (mock, user) = on_a_mock();
    let file = user.home().join("chat.tar").display().to_string();
    user.ok(&["backup", &file]);
    let copy = User::new();
    copy.ok(&["restore", &file]);
    mock.deliver(&address('b'), "for whoever is live");
    let mut term = Term::spawn(&copy.command(), 80, 24);
    term.wait_for("This is a restored copy");
    term.choose("go online");
    term.wait_for("Does this copy replace");
    assert!(!term.screen().contains("for whoever"));
    term.press(Key::Left);
    term.press(Key::Enter);
    term.wait_for("for whoever is live");
    term.wait_for("● online");
}
