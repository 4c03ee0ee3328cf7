//! `import` and `export`.

use std::path::PathBuf;

use serde_json::Value;

use super::each;
use crate::support::User;
use crate::support::mock::address;
use crate::support::term::{Key, Term};

const SHEET: &str =
    "通讯录\n姓名,手机,分组\n老王,13800138000,球友\n李丽,1.39E+10,\n老王,13800138000,球友\n王建国,13800138000,\n";

fn file(user: &User, name: &str, content: impl AsRef<[u8]>) -> String {
    let path = user.home().join(name);
    std::fs::write(&path, content).unwrap();
    path.to_str().unwrap().into()
}

fn names(user: &User) -> Vec<String> {
    let mut names = each(&user.json(&["contacts"]), "name");
    names.sort();
    names
}

#[test]
fn an_import_reports_skipped_rows_hints_duplicates_adds_nothing_twice_and_is_undone_whole() {
    let user = User::new();
    let sheet = file(&user, "a.csv", encoding_rs::GBK.encode(SHEET).0);
    let preview = user.json(&["import", &sheet, "--dry-run"]);
    assert_eq!(each(&preview["added"], "resembles"), ["王建国", "老王"]);
    assert_eq!(each(&preview["skipped"], "reason"), ["rounded_phone", "repeated"]);
    assert!(!user.roster_path().exists());

    user.run(&["import", &sheet]).ends(0, "line 4 (李丽): a spreadsheet rounded the phone to 1.39E+10");
    let roster: Value = serde_json::from_slice(&std::fs::read(user.roster_path()).unwrap()).unwrap();
    assert_eq!(each(&roster["duplicateHints"], "reason"), ["same_phone"]);
    assert!(user.ok(&["import", &sheet]).starts_with("Imported 0 contacts"));
    assert_eq!(names(&user), ["王建国", "老王"]);
    assert!(user.ok(&["undo"]).starts_with("Undid the import"));
    assert!(names(&user).is_empty());
    assert!(user.ok(&["import", &sheet]).starts_with("Imported 2 contacts"));
}

#[test]
fn an_import_keeps_to_the_limits_of_an_edit() {
    let user = User::new();
    let long = |length| "x".repeat(length);
    let sheet =
        format!("Name,Tags,Notes\n{},,\nAl,{},\nBo,,{}\nCy,,{}\n", long(101), long(255), long(10_001), long(10_000));
    let import = user.json(&["import", &file(&user, "a.csv", sheet)]);
    assert_eq!(each(&import["skipped"], "reason"), ["bad_name", "bad_value", "bad_value"]);
    assert_eq!(names(&user), ["Cy"]);
}

#[test]
fn on_a_terminal_an_import_asks_first() {
    let user = User::new();
    let sheet = file(&user, "a.csv", SHEET);
    for (answer, added) in [("n", 0), ("", 2)] {
        let mut term = Term::spawn(user.command().args(["import", &sheet]), 120, 24);
        term.wait_for("Import these contacts?");
        term.wait_for("+ 老王 · 13800138000");
        term.type_text(answer);
        term.press(Key::Enter);
        term.wait_exit();
        assert_eq!(names(&user).len(), added);
    }
}

#[test]
fn an_export_is_private_and_brings_everything_back() {
    let user = User::new();
    let card = "BEGIN:VCARD\nFN:@x\nNICKNAME:-x,小王\nTEL:+86 138\nTEL:0101\nEMAIL:x@example.com\nEND:VCARD";
    user.ok(&["import", &file(&user, "in.vcf", card)]);
    user.ok(&["add", "=1+1", &address('-'), "--tags", "a,b", "--notes", "one, \"two\"\nthree"]);
    for name in ["out.csv", "out.VCF"] {
        let path = file(&user, name, "");
        let other = User::new();
        assert_eq!(user.json(&["export", &path])["count"], 2);
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(&path).unwrap()) & 0o777, 0o600);
        other.ok(&["import", &path]);
        assert_eq!(other.json(&["contacts"]), user.json(&["contacts"]));
        assert_eq!(each(&user.json(&["import", &path])["skipped"], "reason"), ["already_saved"; 2]);
        user.ok(&["export", &path]);
    }
}

#[test]
fn another_file_is_replaced_only_when_forced() {
    let user = User::new();
    let sheet = file(&user, "mine.csv", SHEET);
    user.run(&["export", &sheet]).ends(1, "--force");
    user.run(&["export", &file(&user, "mine.xlsx", "PK")]).ends(2, ".csv for Excel");
    assert_eq!(std::fs::read_to_string(&sheet).unwrap(), SHEET);
    user.ok(&["export", &sheet, "--force"]);
    assert!(std::fs::read_to_string(&sheet).unwrap().starts_with("\u{feff}Name,"));
}

#[test]
fn a_huge_file_a_workbook_and_a_folder_are_refused() {
    let user = User::new();
    let huge = file(&user, "huge.csv", "");
    std::fs::File::create(&huge).unwrap().set_len(65 << 20).unwrap();
    user.run(&["import", &huge]).ends(1, "larger than 64 MB");
    user.run(&["import", &file(&user, "book.xlsx", "PK\x03\x04")]).ends(1, "Save As");
    user.run(&["import", user.home().to_str().unwrap()]).ends(1, "not an ordinary file");
}

#[test]
#[ignore = "needs OCEAN_CHAT_CORPUS"]
fn public_vcards_give_the_expected_names_and_phones() {
    let folder = PathBuf::from(std::env::var_os("OCEAN_CHAT_CORPUS").unwrap()).join("data/public/files");
    let expected: Value = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let files = expected["vcards"].as_object().unwrap();
    assert!(!files.is_empty());
    for (name, cards) in files {
        let mut cards = cards.as_array().unwrap().clone();
        // A number that a card gives several times is kept once.
        for card in &mut cards {
            card["phones"].as_array_mut().unwrap().dedup();
        }
        let (nameless, named): (Vec<_>, Vec<_>) = cards.into_iter().partition(|card| card["name"].is_null());
        let import = User::new().json(&["import", folder.join(name).to_str().unwrap()]);
        for field in ["name", "phones"] {
            assert_eq!(each(&import["added"], field), each(&named.clone().into(), field), "{name}");
        }
        assert_eq!(each(&import["skipped"], "reason"), vec!["no_name"; nameless.len()], "{name}");
    }
}
