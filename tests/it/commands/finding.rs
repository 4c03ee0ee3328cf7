//! Searching, showing and editing contacts, and rosters as other programs leave them.

use serde_json::json;

use super::{each, on_a_mock};
use crate::support::User;
use crate::support::mock::{SEND, address};
use crate::support::term::Term;

const VERSION_2: &str = include_str!("../../fixtures/node-client/roster-v2.json");

#[test]
fn a_search_lists_names_then_sounds_then_tags_then_notes() {
    let user = User::new();
    user.ok(&["add", "Ann", "--notes", "met at LW's party"]);
    user.ok(&["add", "Bob", "--tags", "lw"]);
    for name in ["老王", "LW", "曾伟"].iter() {
        user.ok(&["add", name, "--new"]);
    }
    assert_eq!(each(&user.json(&["contacts", "ｌｗ"]), "name"), ["LW", "老王", "Bob", "Ann"]);
    assert_eq!(each(&user.json(&["contacts", "zeng", "wei"]), "name"), ["曾伟"]);
}

#[test]
fn a_guess_is_only_ever_a_candidate() {
    let (mock, user) = on_a_mock();
    user.ok(&["add", "老王", &address('w'), "--tags", "friend"]);
    for guess in ["laowang", "lw", "老汪", "王", "friend"] {
        let refused = user.run(&["--yes", "--json", "send", guess, "secret"]).ends(3, "Did you mean");
        assert_eq!(each(&refused.json()["candidates"], "name"), ["老王"]);
        user.run(&["--yes", "remove", guess]).ends(3, "id:老王");
    }
    user.run(&["send", "Zoe", "secret"]).ends(3, "ocean-chat add");
    user.run(&["send", " ", "secret"]).ends(2, "whom you mean");
    assert_eq!(Term::spawn(user.command().args(["--yes", "send", "lw", "secret"]), 80, 24).wait_exit().exit_code(), 3);
    assert!(mock.requests(SEND).is_empty());
    assert_eq!(user.json(&["send", "ＢＯ b", "hi"])["contact"], "Bob");
}

#[test]
fn a_terminal_asks_about_a_guess_and_offers_to_add_an_unknown_name() {
    let (mock, user) = on_a_mock();
    let converse = |who: &str, dialogue: &[(&str, &str)]| {
        let mut term = Term::spawn(user.command().args(["send", who, "hi"]), 100, 24);
        for (question, answer) in dialogue {
            term.wait_for(question);
            term.type_text(&format!("{answer}\r"));
        }
        term.wait_exit().exit_code()
    };
    assert_eq!(converse("bo", &[("Type the number", "")]), 3);
    assert_eq!(converse("Zoe", &[("Add them", "")]), 3);
    assert!(mock.requests(SEND).is_empty());
    assert_eq!(converse("bo", &[("Type the number", "1"), ("Send it?", "y")]), 0);
    assert_eq!(converse("Zoe", &[("Add them", "y"), ("Their address", &address('z')), ("Send it?", "y")]), 0);
    assert_eq!(mock.sent("to_openid"), [address('b'), address('z')]);
}

#[test]
fn edits_keep_the_id_and_other_programs_data_and_can_be_undone() {
    let (_mock, user) = on_a_mock();
    user.edit_roster(|roster| roster["contacts"][0]["apps"] = json!({ "crm": { "stage": "lead\u{1b}[2J" } }));
    user.ok(&["rename", "Bob", "Robert", "Li"]);
    user.ok(&["tag", "robert li", "friend，Golf,golf"]);
    user.ok(&["alias", "Robert Li", "小鲍,Rob"]);
    user.ok(&["tag", "rob", "GOLF", "--remove"]);
    user.ok(&["alias", "rob", "Rob", "--remove"]);
    user.ok(&["note", "小鲍", "likes", "tea"]);
    user.ok(&["note", "小鲍", "--append", "no sugar"]);
    user.run(&["tag", "小鲍", "friend,absent", "--remove"]).ends(1, "absent");
    user.run(&["rename", "小鲍", " "]).ends(2, "a name needs");
    user.run(&["alias", "小鲍", "two\nlines"]).ends(2, "on one line");
    let expected = json!({ "id": "bob", "name": "Robert Li", "openIds": [address('b')], "tags": ["friend"],
        "aliases": ["小鲍"], "notes": "likes tea\nno sugar", "phones": [], "emails": [] });
    assert_eq!(user.json(&["contacts"]), json!([expected]));
    assert_eq!(user.json(&["show", "小鲍"])["apps"]["crm"]["stage"], "lead\u{1b}[2J");
    let page = user.ok(&["show", "小鲍"]);
    assert!(page.contains("stage: lead") && page.contains(&address('b')) && !page.contains('\u{1b}'), "{page}");

    user.ok(&["remove", "小鲍"]);
    assert_eq!(user.roster()["contacts"][0]["status"], "archived");
    user.run(&["show", "id:bob"]).ends(3, "nobody is called");
    user.ok(&["undo"]);
    assert_eq!(user.json(&["contacts"]), json!([expected]));
}

#[test]
fn twenty_adds_at_once_keep_twenty_contacts() {
    let user = User::new();
    let mut names: Vec<_> = ('a'..='t').map(|letter| letter.to_string().repeat(5)).collect();
    let adds: Vec<_> = names.iter().zip('a'..).map(|(name, it)| user.spawn(&["add", name, &address(it)])).collect();
    for mut add in adds {
        assert_eq!(add.wait_exit(), Some(0), "{}", add.stderr());
    }
    let mut kept = each(&user.roster()["contacts"], "name");
    kept.sort();
    names.sort();
    assert_eq!(kept, names);
}

#[test]
fn a_roster_with_a_bom_reads_normally() {
    let (_mock, user) = on_a_mock();
    std::fs::write(user.roster_path(), format!("\u{feff}{:#}", user.roster()).replace('\n', "\r\n")).unwrap();
    assert_eq!(user.run(&["add", "李丽"]).ends(0, "").stderr, "");
    assert_eq!(each(&user.json(&["contacts"]), "name"), ["Bob", "李丽"]);
}

#[test]
fn a_truncated_roster_is_reported_and_no_edit_overwrites_it() {
    let (_mock, user) = on_a_mock();
    let mut bytes = std::fs::read(user.roster_path()).unwrap();
    bytes.truncate(bytes.len() / 2);
    std::fs::write(user.roster_path(), &bytes).unwrap();
    for words in [&["add", "李丽"][..], &["rename", "Bob", "Rob"], &["tag", "Bob", "x"], &["remove", "Bob"]] {
        user.run(words).ends(1, "roster.json");
    }
    assert_eq!(user.run(&["show", "Bob", "--json"]).ends(0, "roster.json").json()["name"], "Bob");
    assert_eq!(std::fs::read(user.roster_path()).unwrap(), bytes);
}

#[test]
fn a_version_2_roster_is_backed_up_and_upgraded_by_the_first_edit() {
    let user = User::new();
    let folder = user.roster_path().with_file_name("");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(user.roster_path(), VERSION_2).unwrap();
    let old = user.roster()["contacts"][0].clone();
    assert_eq!(user.json(&["show", "old wang"])["openIds"][0], old["agents"][0]["openId"]);
    assert_eq!(std::fs::read_to_string(user.roster_path()).unwrap(), VERSION_2);

    user.ok(&["tag", "id:laowang", "neighbour"]);
    let roster = user.roster();
    assert_eq!(roster["version"], 3);
    assert_eq!(roster["contacts"][0]["openIds"][0], old["agents"][0]["openId"]);
    for field in ["name", "aliases", "notes", "source", "provenance", "createdAt"] {
        assert_eq!(roster["contacts"][0][field], old[field], "{field}");
    }
    let mut files = std::fs::read_dir(folder).unwrap().map(|file| std::fs::read_to_string(file.unwrap().path()));
    assert!(files.any(|text| text.is_ok_and(|text| text == VERSION_2)));
}
