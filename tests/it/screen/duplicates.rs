//! The merge dialog, and the review queue that it waits in.

use super::Key;
use crate::support::mock::address;
use crate::support::{Hub, User};

/// Someone with two pairs of likely duplicates.
fn with_duplicates(hub: &Hub) -> User {
    let user = User::on(&hub.url, "Me");
    let people = [("赵敏", 'a', "doctor"), ("小敏", 'a', "running"), ("Alice Chen", 'b', ""), ("Alice Chan", 'c', "")];
    for (name, letter, tags) in people {
        user.ok(&["add", name, &address(letter), "--tags", tags, "--new"]);
    }
    user
}

#[test]
fn duplicates_are_merged_told_apart_and_undone_by_keys_alone() {
    let hub = Hub::start();
    let user = with_duplicates(&hub);
    let mut term = user.screen();
    // A draft keeps dialogs from opening by themselves.
    term.type_text("draft");
    term.wait_for("2 to review");
    term.press(Key::Ctrl('g'));
    term.wait_for("Both have the address");
    term.wait_row(&["Tags", "doctor", "running", "doctor, running"]);
    term.press(Key::Enter);
    term.wait_for("Merged 小敏 into 赵敏");
    term.wait_for("1 to review");
    assert_eq!(user.json(&["contacts", "赵敏"])[0]["aliases"][0], "小敏");

    term.press(Key::Alt('z'));
    term.wait_for("2 to review");
    term.press(Key::Ctrl('g'));
    term.wait_row(&["Name", "Alice Chen", "Alice Chan"]);
    term.press(Key::Right);
    term.press(Key::Enter);
    term.wait_for("1 to review");
    assert_eq!(user.json(&["duplicates"]).as_array().unwrap().len(), 1);
}

#[test]
fn the_dialog_opens_by_itself_when_idle_and_later_leaves_it_behind_the_badge() {
    let hub = Hub::start();
    let user = with_duplicates(&hub);
    let mut term = user.screen();
    term.wait_for("The same person?");
    term.press(Key::Esc);
    term.wait_gone("The same person?");
    term.wait_for("2 to review");
    assert_eq!(user.json(&["contacts"]).as_array().unwrap().len(), 4);
}

#[test]
fn saying_someone_else_while_adding_is_not_asked_again() {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Me");
    user.ok(&["add", "Alice Chen", &address('a')]);
    let mut term = user.screen();
    term.wait_for("To Alice Chen");
    term.choose("add a contact");
    term.enter(&format!("Alice Chan\t{}", address('b')));
    term.wait_for("Someone else");
    term.press(Key::Enter);
    term.wait_for("To Alice Chan");
    assert_eq!(user.json(&["duplicates"]), serde_json::json!([]));
}

#[test]
fn a_merge_keeps_the_drafts_of_both() {
    let hub = Hub::start();
    for names in [["Alice Chen", "Alice Chan"], ["Alice Chan", "Alice Chen"]] {
        let user = User::on(&hub.url, "Me");
        user.ok(&["add", "Alice Chen", &address('b')]);
        user.ok(&["add", "Alice Chan", &address('c'), "--new"]);
        let mut term = user.screen();
        for name in names {
            term.press(Key::Ctrl('k'));
            term.type_text(name);
            term.press(Key::Enter);
            term.wait_for(&format!("To {name}"));
            term.type_text(&format!("words for {name}"));
        }
        term.wait_for("1 to review");
        term.press(Key::Ctrl('g'));
        term.wait_for("Not the same");
        term.press(Key::Enter);
        term.wait_for("Merged");
        for name in names {
            term.wait_for(&format!("│ words for {name}"));
        }

        term.press(Key::Alt('z'));
        term.wait_for("Draft: words");
        for [name, other] in [names, [names[1], names[0]]] {
            term.choose(name);
            term.wait_for(&format!("To {name}"));
            term.wait_for(&format!("│ words for {name}"));
            term.wait_gone(&format!("│ words for {other}"));
        }
    }
}

#[test]
fn a_merge_by_another_program_neither_sends_nor_drops_the_other_draft() {
    let hub = Hub::start();
    for [keep, drop] in [["Alice", "Zoe"], ["Zoe", "Alice"]] {
        let user = User::on(&hub.url, "Me");
        user.ok(&["add", "Alice", &address('b')]);
        user.ok(&["add", "Zoe", &address('c')]);
        let mut term = user.screen();
        for name in ["Zoe", "Alice"] {
            term.choose(name);
            term.wait_for(&format!("To {name}"));
            term.type_text(&format!("words for {name}"));
        }
        term.wait_for("Draft");
        user.ok(&["merge", keep, drop]);
        term.wait_gone("Draft");
        term.send_first(", sent");
        term.wait_for("Write a message");
        term.quit();
        let history = user.json(&["history", keep]);
        assert_eq!((history.as_array().unwrap().len(), &history[0]["text"]), (1, &"words for Alice, sent".into()));
        user.screen().wait_for("│ words for Zoe");
    }
}

#[test]
fn a_draft_stays_with_one_person_when_their_merge_is_undone() {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Me");
    user.ok(&["add", "Eve", &address('e')]);
    user.ok(&["add", "Dan", &address('d')]);
    user.ok(&["merge", "Eve", "Dan"]);
    let mut term = user.screen();
    term.choose("Eve");
    term.wait_for("To Eve");
    term.type_text("for her alone");
    user.ok(&["undo"]);
    // The new name shows that the screen has caught up.
    user.ok(&["rename", "Eve", "Evelyn"]);
    term.wait_for("To Evelyn");
    term.choose("Dan");
    term.wait_for("To Dan");
    term.send_first("hello");
    term.wait_row(&["me", "hello"]);
    assert_eq!(user.json(&["history", "Dan"])[0]["text"], "hello");
}
