//! Sending, fetching, saving and opening files.

use std::fs;

use super::revising::talking;
use crate::support::term::{Key, Term, eventually};
use crate::support::{Hub, User};

/// The bytes of Alice's file of this name, and its caption.
#[track_caller]
fn received(user: &User, name: &str) -> (String, String) {
    let message = user.wait_message("Alice", |it| it["file"]["name"].as_str().is_some_and(|it| it.starts_with(name)));
    let saved = user.json(&["save", message["id"].as_str().unwrap(), "."]);
    let bytes = fs::read_to_string(user.home().join(saved["file"].as_str().unwrap())).unwrap();
    (bytes, message["text"].as_str().unwrap().to_owned())
}

#[test]
fn the_picker_completes_a_path_and_the_draft_goes_as_the_caption() {
    let hub = Hub::start();
    let (alice, wang, mut term) = talking(&hub);
    fs::create_dir(alice.home().join("My papers")).unwrap();
    fs::write(alice.home().join("My papers/季度 报告.txt"), "figures").unwrap();
    term.type_text("see this");
    term.press(Key::Alt('s'));
    term.enter("~/nowhere/x");
    term.wait_for(" ! ");
    term.press(Key::Ctrl('u'));
    term.type_text("～/my\tjidu");
    term.wait_row(&["季度 报告.txt", "7 B"]);
    term.press(Key::Enter);
    term.wait_for("With: see this");
    term.press(Key::Enter);
    assert_eq!(received(&wang, "季度 报告.txt"), ("figures".into(), "see this".into()));
    term.quit();
    alice.screen().wait_for("Write a message");
}

#[cfg(unix)]
#[test]
fn a_dragged_file_asks_however_the_terminal_writes_its_path() {
    let hub = Hub::start();
    let (alice, wang, mut term) = talking(&hub);
    let home = alice.home().display();
    fs::write(alice.home().join("a b.txt"), "one").unwrap();
    fs::write(alice.home().join("c.txt"), "two").unwrap();
    for dragged in [format!("'{home}/a b.txt' "), format!("{home}/a\\ b.txt"), format!("file://{home}/a%20b.txt\r")] {
        term.paste(&dragged);
        term.wait_for("a b.txt · 3 B");
        term.press(Key::Esc);
        term.wait_gone("Send this file?");
    }
    term.paste(&format!("{home}/a\\ b.txt {home}/c.txt"));
    term.wait_for("Send these 2 files?");
    term.press(Key::Enter);
    assert_eq!([received(&wang, "a b.txt").0, received(&wang, "c.txt").0], ["one", "two"]);

    term.paste(&home.to_string());
    term.wait_row(&[" ! ", "folder"]);
    term.press(Key::Ctrl('u'));

    // Whoever types on means the path as text, and so does one that names no file.
    term.paste("~/c.txt");
    term.wait_for("Send this file?");
    term.type_text(" or ");
    term.paste("/no/such/file");
    term.press(Key::Enter);
    assert!(wang.wait_message("Alice", |it| it["text"] == "~/c.txt or /no/such/file")["file"].is_null());
}

#[test]
fn a_file_that_has_gone_since_the_question_gives_the_caption_back() {
    let hub = Hub::start();
    let (alice, _wang, mut term) = talking(&hub);
    fs::write(alice.home().join("brief.txt"), "x").unwrap();
    term.type_text("my words");
    term.press(Key::Alt('s'));
    term.enter("brief");
    term.wait_for("Send this file?");
    fs::remove_file(alice.home().join("brief.txt")).unwrap();
    term.press(Key::Enter);
    term.wait_row(&[" ! ", "brief.txt"]);
    term.wait_for("│ my words ");
}

#[test]
fn a_long_paste_goes_as_a_file_or_stays_as_text() {
    let hub = Hub::start();
    let (_alice, wang, mut term) = talking(&hub);
    let log: String = (1..=300).map(|number| format!("line\t{number}\n")).collect();
    term.type_text("the log:");
    term.paste(&log.replace('\n', "\r"));
    term.wait_for("It has 300 lines");
    term.press(Key::Enter);
    assert_eq!(received(&wang, "paste-"), (log.clone(), "the log:".into()));

    term.paste(&log);
    term.wait_for("It has 300 lines");
    term.press(Key::Esc);
    term.press(Key::Enter);
    wang.wait_message("Alice", |it| it["text"].as_str().unwrap().trim() == log.trim());
}

#[cfg(target_os = "linux")]
#[test]
fn a_strangers_file_is_fetched_when_asked_saved_beside_a_namesake_and_opened() {
    use std::os::unix::fs::PermissionsExt;

    let hub = Hub::start();
    let [alice, stranger] = ["Alice", "Sam"].map(|name| User::on(&hub.url, name));
    fs::write(stranger.home().join("notes.txt"), "theirs").unwrap();
    stranger.ok(&["send", &alice.openid, "--file", "notes.txt"]);
    let [mine, opener, opened] = ["notes.txt", "xdg-open", "opened"].map(|name| alice.home().join(name));
    fs::write(&mine, "mine").unwrap();
    fs::write(&opener, "#!/bin/sh\n/bin/cat \"$1\" > opened").unwrap();
    fs::set_permissions(&opener, fs::Permissions::from_mode(0o700)).unwrap();
    alice.ok(&["check"]);
    let mut term = Term::spawn(alice.command().env("PATH", alice.home()).env("DISPLAY", "none"), 80, 24);
    term.select_message("notes.txt");
    term.wait_for("Enter fetch");
    term.press(Key::Enter);
    term.wait_for("s save");
    term.enter("s");
    term.wait_for("Saved as");
    assert_eq!(fs::read_to_string(&mine).unwrap(), "mine");

    term.enter("s~/notes.txt");
    term.wait_for("Replace it?");
    term.press(Key::Enter);
    term.type_text("o");
    assert!(eventually(|| fs::read_to_string(&opened).is_ok_and(|it| it == "theirs")), "{}", term.screen());
    assert_eq!(fs::read_to_string(&mine).unwrap(), "mine");
    term.enter("s~/notes.txt");
    term.wait_for("Replace it?");
    term.press_first_button();
    assert!(eventually(|| fs::read_to_string(&mine).unwrap() == "theirs"));
}

#[test]
fn a_file_that_is_still_going_up_can_be_cancelled() {
    let mut hub = Hub::start();
    let (alice, _wang, mut term) = talking(&hub);
    fs::write(alice.home().join("slow.bin"), "x").unwrap();
    hub.stop();
    term.press(Key::Alt('s'));
    term.enter("slow\r");
    term.wait_gone("Send this file?");
    term.select_message("slow.bin");
    term.wait_for("x cancel");
    term.type_text("x");
    term.press_first_button();
    term.wait_gone("slow.bin");
    assert_eq!(alice.json(&["outbox"]), serde_json::json!([]));
}
