//! Folders of notes and imported archives: tier 3 of `recall`.

use std::fs;

use serde_json::json;

use super::each;
use crate::support::{Hub, User, friends};

/// Takes `sources.db` back to its third format, but for the version's number.
pub const BEFORE_APPENDING: &str = "
    DROP INDEX passages_by_given_id; DROP INDEX appended_passages; DROP INDEX passages_by_time; DROP TABLE unindexed;
    ALTER TABLE passages DROP COLUMN given_id; ALTER TABLE passages DROP COLUMN appended_by";

impl User {
    pub fn write_file(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.home().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn texts_recalled(&self, query: &str) -> Vec<String> {
        each(&self.json(&["recall", query])["hits"], "full_text")
    }

    /// How many messages were new, and how many known.
    fn import_archive(&self, path: &str) -> (u64, u64) {
        let imported = self.json(&["recall", "import", path, "--channel", "WhatsApp"]);
        (imported["added"].as_u64().unwrap(), imported["known"].as_u64().unwrap())
    }
}

fn alice() -> (Hub, User) {
    let hub = Hub::start();
    let alice = User::on(&hub.url, "Alice");
    (hub, alice)
}

const NOTHING: [&str; 0] = [];
const MONDAY: &str = "25/03/2024, 09:00 - Bob: ok\n25/03/2024, 09:00 - Bob: ok\n25/03/2024, 09:01 - Al: 体检改到周五\n";

#[test]
fn a_note_and_an_imported_line_are_tier_3_after_tiers_1_and_2() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let bob = User::on(&hub.url, "Bob");
    alice.add("Bob", &bob);
    alice.ok(&["send", "老王", "你的体检怎么样了"]);
    alice.ok(&["send", "Bob", "体检别迟到"]);
    alice.write_file("vault/健康.md", "# 运动\n跑步\n# 医院\n体检要空腹");
    alice.write_file("chat.txt", MONDAY);
    alice.ok(&["recall", "add-folder", "vault"]);
    alice.import_archive("chat.txt");

    let hits = &alice.json(&["recall", "体检", "--with", "老王"])["hits"];
    assert_eq!(each(hits, "tier"), ["1", "2", "3", "3"]);
    let found: Vec<_> = each(hits, "source").into_iter().zip(each(hits, "full_text")).skip(2).collect();
    assert!(found.iter().any(|(source, text)| source.contains("健康") && text == "医院\n体检要空腹"), "{found:?}");
    assert!(found.iter().any(|(source, text)| source.contains("WhatsApp") && text == "体检改到周五"), "{found:?}");
}

#[test]
fn edits_renames_and_deletions_are_found_when_no_client_ran() {
    let (_hub, alice) = alice();
    alice.write_file("vault/plan.md", "apples");
    alice.ok(&["recall", "add-folder", "vault"]);
    let path = alice.home().join("vault/plan.md");
    let vault = alice.home().join("vault");
    assert_eq!(alice.texts_recalled("apples"), ["apples"]);

    let old_date = path.metadata().unwrap().modified().unwrap();
    alice.write_file("vault/plan.md", "grapes");
    if cfg!(unix) {
        fs::File::options().write(true).open(&path).unwrap().set_modified(old_date).unwrap();
    }
    assert_eq!(alice.texts_recalled("apples"), NOTHING);
    assert_eq!(alice.texts_recalled("plan"), ["plan.md\ngrapes"]);
    fs::rename(&path, vault.join("预算.md")).unwrap();
    assert_eq!(alice.texts_recalled("plan"), NOTHING);
    assert_eq!(alice.texts_recalled("预算"), ["预算.md\ngrapes"]);
    assert_eq!(fs::read_dir(&vault).unwrap().count(), 1);
    fs::remove_file(vault.join("预算.md")).unwrap();
    assert_eq!(alice.texts_recalled("grapes"), NOTHING);
}

#[test]
fn a_missing_folder_is_named_and_is_searched_again_once_it_is_back() {
    let (_hub, alice) = alice();
    alice.write_file("disk/a.md", "apples");
    alice.ok(&["recall", "add-folder", "disk"]);
    fs::rename(alice.home().join("disk"), alice.home().join("away")).unwrap();
    let missed = alice.run(&["recall", "apples", "--json"]).ends(0, "disk is missing").json();
    assert!(missed["hits"] == json!([]) && !missed["searched"].to_string().contains("disk"), "{missed}");
    assert_eq!(each(&alice.json(&["recall", "sources"]), "missing"), ["true"]);
    fs::rename(alice.home().join("away"), alice.home().join("disk")).unwrap();
    assert_eq!(alice.texts_recalled("apples"), ["apples"]);
}

#[test]
fn any_encoding_reads_and_what_is_hidden_huge_or_binary_does_not() {
    let (_hub, alice) = alice();
    let note = "周五体检\r\n记得空腹";
    alice.write_file("vault/gbk.TXT", encoding_rs::GBK.encode(note).0);
    alice.write_file(
        "vault/deep/wide.md",
        format!("\u{feff}{note}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    for unread in ["vault/.trash/old.md", "vault/.hidden.md", "vault/scan.pdf"] {
        alice.write_file(unread, note);
    }
    alice.write_file("vault/photo.md", ["体检".as_bytes(), &[0, 1, 2, 3]].concat());
    alice.write_file("vault/huge.txt", note.repeat(400_000));
    let added = alice.run(&["recall", "add-folder", "vault"]).ends(0, "photo.md is not text");
    added.ends(0, "huge.txt is larger than 8 MB").ends(0, "gbk.TXT, was read as GBK");
    assert_eq!(alice.texts_recalled("体检"), ["周五体检\n记得空腹"; 2]);
    assert_eq!(alice.texts_recalled("huge"), ["huge.txt"]);
}

#[test]
fn no_note_is_in_two_sources_and_namesakes_are_told_apart() {
    let (_hub, alice) = alice();
    assert_eq!(alice.json(&["recall", "sources"]), json!([]));
    alice.run(&["recall", "add-folder", "nowhere"]).ends(1, "nowhere");
    assert!(alice.texts_recalled("apples").is_empty() && !alice.data_dir().join("sources.db").exists());
    alice.write_file("work/notes/old/a.md", "apples");
    alice.write_file("home/notes/b.md", "grapes");
    for folder in ["work/notes/old", "work/notes", "work/notes/", "work/notes/old", "home/notes"] {
        alice.ok(&["recall", "add-folder", folder]);
    }
    assert_eq!(each(&alice.json(&["recall", "sources"]), "name"), ["notes", "notes"]);
    assert_eq!(alice.texts_recalled("apples"), ["apples"]);

    alice.run(&["recall", "remove", "notes"]).ends(1, "several sources");
    alice.ok(&["recall", "remove", "work/notes"]);
    assert_eq!(alice.texts_recalled("apples"), NOTHING);
    assert_eq!(alice.texts_recalled("grapes"), ["grapes"]);
    assert!(alice.home().join("work/notes/old/a.md").exists());
}

#[test]
fn an_overlapping_export_adds_only_what_is_new_and_twin_lines_both_count() {
    let (_hub, alice) = alice();
    let events = || {
        let history = rusqlite::Connection::open(alice.data_dir().join("history.db")).unwrap();
        history.query_row("SELECT count(*) FROM events", [], |row| row.get::<_, i64>(0)).unwrap()
    };
    alice.ok(&["check"]);
    let before = events();
    alice.write_file("chat.txt", MONDAY);
    alice.write_file("chat (1).txt", format!("{MONDAY}26/03/2024, 09:00 - Bob: ok\n"));
    assert_eq!(alice.import_archive("chat.txt"), (3, 0));
    assert_eq!(alice.import_archive("chat.txt"), (0, 3));
    assert_eq!(alice.import_archive("chat (1).txt"), (1, 3));
    let abroad = ["recall", "import", "chat.txt", "--channel", "whatsapp"];
    assert!(alice.command().env("TZ", "Europe/Paris").args(abroad).output().unwrap().status.success());
    assert_eq!(each(&alice.json(&["recall", "sources"]), "passages"), ["4"]);
    assert_eq!(events(), before);
}

/// Each line is `MINUTE NAME: TEXT`, on one morning.
fn chat(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("25/03/2024, 09:{}\n", line.replacen(' ', " - ", 1))).collect()
}

const TO_ALL: &str = "10 Al: Happy new year";

#[test]
fn the_same_line_in_two_chats_is_kept_in_both_and_no_later_export_doubles_it() {
    let (_hub, alice) = alice();
    let with_ann = ["01 Ann: hi", TO_ALL, "11 Ann: thanks"];
    let with_bob = ["02 Bob: yo", TO_ALL, "12 Bob: you too"];
    let names = [
        ("WhatsApp Chat with Ann.txt", "WhatsApp Chat with Bob.txt"),
        ("ann.txt", "bob.txt"),
        ("ann/chat.txt", "bob/chat.txt"),
        ("export.txt", "export.txt"),
    ];
    for (hers, his) in names {
        for (path, lines) in [(hers, with_ann), (his, with_bob)] {
            alice.write_file(path, chat(&lines));
            assert_eq!(alice.import_archive(path), (3, 0), "{path}");
            assert_eq!(alice.import_archive(path), (0, 3), "{path}");
        }
        for (path, lines) in [(hers, with_ann), ("later.txt", with_bob)] {
            alice.write_file(path, chat(&lines) + &chat(&["30 Al: See you"]));
            assert_eq!(alice.import_archive(path), (1, 3), "{path}");
        }
        assert_eq!([alice.texts_recalled("happy").len(), alice.texts_recalled("see you").len()], [2, 2]);
        alice.ok(&["recall", "remove", "WhatsApp"]);
    }
}

#[test]
fn chats_that_hold_nothing_else_or_share_a_file_keep_the_same_line_too() {
    let (_hub, alice) = alice();
    for path in ["WhatsApp Chat with Ann.txt", "WhatsApp Chat with Bob.txt", "cat.txt", "dan.txt"] {
        alice.write_file(path, chat(&[TO_ALL]));
        assert_eq!(alice.import_archive(path), (1, 0), "{path}");
    }
    alice.write_file("cat copy.txt", chat(&[TO_ALL]));
    assert_eq!(alice.import_archive("cat copy.txt"), (0, 1));

    let said_in = |chats: &[&str]| -> String {
        chats.iter().map(|chat| json!({ "from": "Al", "chat": chat, "text": "ok" }).to_string() + "\n").collect()
    };
    alice.write_file("all.jsonl", said_in(&["Eve", "Fay"]));
    assert_eq!(alice.import_archive("all.jsonl"), (2, 0));
    alice.write_file("all.jsonl", said_in(&["Gus", "Fay", "Fay"]));
    assert_eq!(alice.import_archive("all.jsonl"), (2, 1));
}

#[test]
fn two_people_of_one_name_keep_the_same_line_too() {
    let (_hub, alice) = alice();
    let chats = [("work", "11 Alex: thanks"), ("home", "12 Alex: you too")];
    for (folder, answer) in chats {
        let path = format!("{folder}/WhatsApp Chat with Alex.txt");
        alice.write_file(&path, chat(&[TO_ALL, answer]));
        assert_eq!(alice.import_archive(&path), (2, 0), "{path}");
    }
    for (folder, answer) in chats {
        let path = format!("{folder}/WhatsApp Chat with Alex.txt");
        alice.write_file(&path, chat(&[TO_ALL, answer, "30 Al: See you"]));
        assert_eq!(alice.import_archive(&path), (1, 2), "{path}");
    }
}

#[test]
fn a_chat_that_was_renamed_doubles_nothing() {
    let (_hub, alice) = alice();
    let lines = ["01 Ann: hi", "02 Al: hello", "03 Bob: lunch?"];
    alice.write_file("WhatsApp Chat with Team.txt", chat(&lines[..2]));
    alice.write_file("WhatsApp Chat with Crew.txt", chat(&lines));
    alice.import_archive("WhatsApp Chat with Team.txt");
    assert_eq!(alice.import_archive("WhatsApp Chat with Crew.txt"), (1, 2));
}

#[test]
fn a_channel_in_the_first_format_gets_back_the_line_that_it_lost_and_doubles_nothing() {
    let (_hub, alice) = alice();
    let with_ann = ["01 Ann: hi", TO_ALL, "11 Ann: thanks", "12 Al: bye", "13 Ann: bye"];
    alice.write_file("march.txt", chat(&with_ann[..3]));
    alice.write_file("april.txt", chat(&with_ann[..4]));
    alice.write_file("may.txt", chat(&with_ann));
    alice.write_file("bob.txt", chat(&["02 Bob: yo", TO_ALL]));
    alice.ok(&["recall", "import", "march.txt", "april.txt", "bob.txt", "--channel", "WhatsApp"]);
    let sources = rusqlite::Connection::open(alice.data_dir().join("sources.db")).unwrap();
    let first_format = "DELETE FROM passages WHERE title = 'bob' AND speaker = 'Al';
                        DROP INDEX passages_by_chat; ALTER TABLE passages DROP COLUMN chat;
                        DROP TABLE imports; PRAGMA user_version = 1";
    sources.execute_batch(BEFORE_APPENDING).unwrap();
    sources.execute_batch(first_format).unwrap();
    drop(sources);

    let outcomes = ["march.txt", "april.txt", "may.txt", "bob.txt", "bob.txt"].map(|path| alice.import_archive(path));
    assert_eq!(outcomes, [(0, 3), (0, 4), (1, 4), (1, 1), (0, 2)]);
}

#[test]
fn an_unreadable_file_and_a_skipped_line_are_named_and_the_rest_go_on() {
    let (_hub, alice) = alice();
    alice.write_file("logs/a.txt", b"\x89PNG\0\0\0\0");
    alice.write_file("logs/b/c.jsonl", "{\"text\":\"apples\"}\n{oops\n{\"text\":\"grapes\"}\n");
    alice.run(&["recall", "import", "logs/a.txt", "--channel", "Broken"]).ends(1, "a.txt");
    alice.run(&["recall", "import", "logs", "--channel", " "]).ends(2, "needs a name");
    let outcome = alice.run(&["recall", "import", "gone.json", "logs", "--channel", "Logs", "--json"]);
    let imported = outcome.ends(0, "gone.json").ends(0, "a.txt").ends(0, "c.jsonl: Skipped line 2").json();
    assert_eq!((&imported["added"], imported["failed"].as_array().unwrap().len()), (&json!(2), 2));
    assert_eq!(each(&alice.json(&["recall", "sources"]), "name"), ["Logs"]);
}

#[test]
fn a_large_archive_shows_progress_and_can_be_removed_and_imported_again() {
    let (_hub, alice) = alice();
    alice.write_file(
        "big.jsonl",
        (0..4_500).map(|number| format!("{{\"text\":\"line{number}x\"}}\n")).collect::<String>(),
    );
    alice.run(&["recall", "import", "big.jsonl", "--channel", "WhatsApp"]).ends(0, "Importing WhatsApp: 2000 messages");
    assert_eq!(alice.texts_recalled("line4499x"), ["line4499x"]);
    alice.run(&["recall", "remove", "whatsapp"]).ends(0, "Removing WhatsApp");
    assert_eq!(alice.texts_recalled("line4499x"), NOTHING);
    assert_eq!(alice.import_archive("big.jsonl"), (4_500, 0));
}

#[test]
fn removing_an_archive_gives_back_its_disk_and_leaves_the_others_whole() {
    let (_hub, alice) = alice();
    let line = |number| format!("{{\"text\":\"line{number}x {}\"}}\n", "padding ".repeat(40));
    alice.write_file("big.jsonl", (0..4_500).map(line).collect::<String>());
    alice.write_file("small.jsonl", "{\"text\":\"zeppelin\"}");
    alice.ok(&["recall", "import", "big.jsonl", "--channel", "big"]);
    alice.ok(&["recall", "import", "small.jsonl", "--channel", "small"]);
    let size = || fs::metadata(alice.data_dir().join("sources.db")).unwrap().len();
    assert!(size() > 1_500_000);
    alice.ok(&["recall", "remove", "big"]);
    assert!(size() < 200_000, "{}", size());
    assert_eq!(alice.texts_recalled("zeppelin"), ["zeppelin"]);
}
