//! Every import names an encoding that is not UTF-8, and `--encoding` overrides it.

use encoding_rs::{GBK, WINDOWS_1252};
use serde_json::Value;

use super::{each, on_a_mock};
use crate::support::{Outcome, User};

#[test]
fn contacts_name_their_encoding_and_take_another() {
    let user = User::new();
    user.write_file("a.vcf", WINDOWS_1252.encode("BEGIN:VCARD\r\nFN:Björn Größe\r\nEND:VCARD\r\n").0);
    let preview = user.run(&["import", "a.vcf", "--dry-run"]).ends(0, "Read as windows-1252");
    assert!(preview.stdout.contains("Björn Größe"), "{preview:?}");
    assert_eq!(user.json(&["import", "a.vcf", "--dry-run"])["encoding"], "windows-1252");

    // One character is too little to tell an encoding by.
    user.write_file("b.csv", GBK.encode("Name\n覃\n").0);
    let preview = user.json(&["import", "b.csv", "--dry-run", "--encoding", "gbk"]);
    assert_eq!(preview["encoding"], "GBK");
    assert_eq!(each(&preview["added"], "name"), ["覃"]);
    user.run(&["import", "b.csv", "--encoding", "utf-8"]).ends(1, "broken UTF-8 text at line 2 column 1");
    user.run(&["import", "b.csv", "--encoding", "chinese-ish"]).ends(2, "no encoding has this name");

    user.write_file("c.csv", "Name\n覃\n");
    assert_eq!(user.json(&["import", "c.csv"]).get("encoding"), None::<&Value>);
}

#[test]
fn a_calendar_names_its_encoding_and_takes_another() {
    let (_mock, user) = on_a_mock();
    let calendar = "BEGIN:VCALENDAR\r\nX-WR-CALNAME:我们部门的工作日程\r\nBEGIN:VEVENT\r\nSUMMARY:每周例会\r\n\
                    DTSTART:20300101T100000Z\r\nDURATION:PT1H\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n";
    user.write_file("a.ics", GBK.encode(calendar).0);
    let said = user.ok(&["availability", "import", "a.ics"]);
    assert!(said.contains("“我们部门的工作日程” · 1 busy event · read as GBK"), "{said}");
    user.write_file("a.ics", calendar.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let imported = &user.json(&["availability", "import", "a.ics", "--encoding", "utf-16le"])["imported"];
    assert_eq!([&imported["name"], &imported["encoding"]], ["我们部门的工作日程", "UTF-16LE"]);
}

#[test]
fn an_archive_that_was_misread_can_be_imported_again() {
    let (_mock, user) = on_a_mock();
    user.write_file("chat.txt", ["2024/1/5 10:30 - 老王: 体检".as_bytes(), b"\xf0\x9f"].concat());
    let import = ["recall", "import", "chat.txt", "--channel", "Phone"];
    let guessed = user.run(&[&import[..], &["--json"]].concat()).ends(0, "chat.txt: Read as ").json();
    assert!(guessed["files"][0]["encoding"].is_string());
    user.run(&[&import[..], &["--encoding", "utf-8"]].concat()).ends(0, "Broken characters, the first on line 1");
    assert_eq!(user.texts_recalled("体检"), ["体检\u{fffd}"]);
}

#[test]
fn what_we_define_and_what_is_sent_must_be_utf8() {
    let (mock, user) = on_a_mock();
    std::fs::write(user.data_dir().join("config.toml"), GBK.encode("# 设置\ntheme = 'dark'").0).unwrap();
    user.run(&["--lang", "zh", "check"]).ends(0, "第 1 行第 3 列的 UTF-8 文本已损坏，请保存为 UTF-8");
    let piped = Outcome::of(user.command().args(["send", "Bob", "-"]), &GBK.encode("你好").0);
    piped.ends(1, "save it as UTF-8");
    assert!(mock.sent("content").is_empty());
}
