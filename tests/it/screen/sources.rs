//! Notes and archives in the screen.

use crate::support::term::{Key, eventually};
use crate::support::{Hub, User};

/// Read from the database, because a command would look at the folder itself.
fn notes_known_to(user: &User) -> Vec<String> {
    let database = rusqlite::Connection::open(user.data_dir().join("sources.db")).unwrap();
    let mut query = database.prepare("SELECT title || ': ' || text FROM passages ORDER BY 1").unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn a_folder_is_added_followed_named_when_missing_and_removed() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let vault = alice.home().join("vault");
    std::fs::create_dir(&vault).unwrap();
    std::fs::write(vault.join("a.md"), "first").unwrap();
    let mut term = alice.screen();
    term.choose("folder of notes");
    term.enter("~/vaul");
    term.wait_for("~/vaul");
    term.enter("t");
    term.wait_for("vault is searchable: 1 note");

    let comes_to = |notes: &[&str]| assert!(eventually(|| notes_known_to(&alice) == notes), "{notes:?}");
    std::fs::write(vault.join("a.md"), "second").unwrap();
    comes_to(&["a.md: second"]);
    std::fs::create_dir(vault.join("new")).unwrap();
    std::fs::rename(vault.join("a.md"), vault.join("new/b.md")).unwrap();
    comes_to(&["b.md: second"]);
    std::fs::remove_file(vault.join("new/b.md")).unwrap();
    comes_to(&[]);
    std::fs::remove_dir_all(&vault).unwrap();
    term.wait_for("is missing");

    term.choose("remove sources");
    term.wait_row(&["▌ vault", "missing"]);
    term.press(Key::Enter);
    term.wait_for("Remove vault?");
    term.press(Key::Tab);
    term.press(Key::Enter);
    term.wait_for("Removed vault");
    assert_eq!(alice.ok(&["recall", "sources"]), "");
}

#[test]
fn keys_work_while_an_import_waits() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    std::fs::write(alice.home().join("one.jsonl"), "{\"text\":\"one\"}\n").unwrap();
    std::fs::write(alice.home().join("two.jsonl"), "{\"text\":\"two\"}\n{\"text\":\"three\"}\n").unwrap();
    alice.ok(&["recall", "import", "one.jsonl", "--channel", "Slack"]);
    let mut term = alice.screen();
    term.choose("chat archive");
    term.type_text("~/two.jsonl");
    term.press(Key::Tab);
    term.type_text("slack");
    term.wait_for("slack");

    let other_writer = rusqlite::Connection::open(alice.data_dir().join("sources.db")).unwrap();
    other_writer.execute_batch("BEGIN IMMEDIATE").unwrap();
    term.press(Key::Enter);
    term.wait_for("Working…");
    term.choose("remove sources");
    term.wait_row(&["Slack", "1 message"]);
    drop(other_writer);
    term.wait_for("Imported 2 messages into Slack");
    term.press(Key::Esc);
    term.wait_gone("Working…");
}

#[test]
fn unknown_columns_are_asked_about_and_the_report_corrects_the_dates() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let table = "Wann;Wer;Was\n05/01/24 10:30;Ann;eins\n05/01/24 10:31;Bob;\nbald;Cy;drei\n";
    std::fs::write(alice.home().join("chat.csv"), table).unwrap();
    let mut term = alice.screen();
    term.choose("chat archive");
    term.type_text("~/chat.csv");
    term.press(Key::Tab);
    term.enter("Old");
    term.wait_for("Which column is which?");
    term.press(Key::Enter);
    term.wait_for("Choose the column");
    for (steps, field) in [(2, "‹ Time ›"), (4, "‹ Speaker ›"), (1, "‹ Text ›")] {
        for _ in 0..steps {
            term.press(Key::Right);
        }
        term.wait_for(field);
        term.press(Key::Down);
    }
    term.press(Key::Enter);
    term.wait_for("Imported 1 message into Old");

    term.choose("remove sources");
    term.wait_for("Report of the last import");
    term.press(Key::Enter);
    term.wait_for("Skipped line 4");
    term.wait_for("on line 3");
    term.press(Key::Tab);
    term.press(Key::Enter);
    term.wait_for("1 corrected");
    assert!(alice.json(&["recall", "eins"])["hits"][0]["at"].as_str().unwrap().starts_with("2024-05-01"));
}
