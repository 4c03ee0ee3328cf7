//! Importing and exporting contacts.

use crate::support::term::Key;
use crate::support::{Hub, User};

#[test]
fn a_dragged_file_is_previewed_imported_and_exported_again() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let path = alice.home().join("my friends.csv");
    std::fs::write(&path, "姓名;手机\n老王;13800138000\n;139\n").unwrap();
    let mut term = alice.screen();
    let shown = path.display().to_string();
    for dragged in [shown.replace(' ', r"\ "), format!("file://{}", shown.replace(' ', "%20")), format!("'{shown}' ")] {
        term.choose("import contacts");
        term.paste(&dragged);
        term.press(Key::Enter);
        for line in ["1 contact to add", "+ 老王 · 13800138000", "Skipped line 3 (139): it has no name"] {
            term.wait_for(line);
        }
        assert_eq!(alice.ok(&["contacts"]), "");
        if !dragged.starts_with('\'') {
            term.press(Key::Tab);
        }
        term.press(Key::Enter);
        term.wait_gone("1 contact to add");
    }
    term.wait_for("Imported 1 contact");
    term.press(Key::F(6));
    term.wait_row(&["▌", "老王"]);

    term.choose("export contacts");
    term.enter("~/my friends.csv");
    term.wait_for("Replace it?");
    assert!(std::fs::read_to_string(&path).unwrap().starts_with("姓名"));
    term.press(Key::Tab);
    term.press(Key::Enter);
    term.wait_for("Exported 1 contact");
    assert!(std::fs::read_to_string(&path).unwrap().contains("\"老王\",\"13800138000\t\""));
}

#[test]
fn the_preview_names_an_encoding_that_is_not_utf8() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    alice.write_file("old.csv", encoding_rs::GBK.encode("姓名,手机,备注\n老王,13800138000,球友\n").0);
    let mut term = alice.screen();
    term.choose("import contacts");
    term.enter("~/old.csv");
    term.wait_for("Read as GBK");
    term.wait_for("+ 老王 · 13800138000");
}

#[test]
fn unknown_columns_are_chosen_and_corrected_from_the_preview() {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    let empty = ",".repeat(87);
    alice.write_file(
        "a.csv",
        format!("Nimi,Puhelin{empty},Ryhmä\nAda,555 0101{empty},Kuoro\nAda,555 0101{empty},Työ\n"),
    );
    let mut term = alice.screen();
    term.resize(80, 24);
    term.choose("import contacts");
    term.enter("~/a.csv");
    for line in ["Which column is which?", "555 0101 · 555 0101", "‹ Name ›", "90 Ryhmä", "87 empty columns hidden"]
    {
        term.wait_for(line);
    }
    term.press(Key::Left);
    term.press(Key::Enter);
    term.wait_for("Choose the column that holds the names.");
    term.press(Key::Right);
    term.press(Key::Enter);
    term.wait_for("Columns left out: Ryhmä ×2");

    term.type_text("c");
    term.wait_for("Which column is which?");
    term.press(Key::Esc);
    term.wait_gone("Which column is which?");
    term.press(Key::BackTab);
    term.press(Key::Enter);
    term.wait_for("Which column is which?");
    for key in [Key::Tab, Key::Down, Key::Left, Key::Left, Key::Left, Key::Left, Key::Left] {
        term.press(key);
    }
    term.wait_for("‹ Tags ›");
    term.press(Key::Enter);
    term.wait_for("2 contacts to add");
    term.press(Key::Enter);
    term.wait_for("Imported 2 contacts · Ctrl-G reviews likely duplicates");
    term.wait_gone("to add");
    assert_eq!(alice.json(&["contacts"])[0]["tags"][0], "Kuoro");
}
