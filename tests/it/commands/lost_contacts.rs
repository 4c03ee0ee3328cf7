//! Contacts that another program drops from the roster by writing a stale or empty copy over it.

use std::fs;

use serde_json::{Value, json};

use super::{each, on_a_mock};
use crate::support::mock::address;
use crate::support::{Outcome, User};

const EMPTY: &str = r#"{"version": 3, "contacts": [], "autoDiscovery": {"ignoreList": []}}"#;
const LATER: &str = "2077-01-01T00:00:00.000Z";
const NODE_ROSTER: &str = include_str!("../../fixtures/node-client/home-v3/.oceanbus/roster.json");

fn with_contacts(names: &[(&str, char)]) -> User {
    let user = User::new();
    for (name, letter) in names {
        user.ok(&["add", name, &address(*letter)]);
    }
    user
}

/// A contact as the SDK makes one.
fn theirs(name: &str, letter: char) -> Value {
    json!({ "id": name.to_lowercase(), "name": name, "openIds": [address(letter)], "tags": [], "notes": "",
            "status": "active", "apps": {}, "lastContactAt": LATER, "createdAt": LATER, "updatedAt": LATER })
}

fn overwrite(user: &User, roster: &Value) {
    fs::write(user.roster_path(), format!("{roster:#}")).unwrap();
}

/// Runs a command in another profile that shares the user's roster.
#[track_caller]
fn elsewhere(user: &User, args: &[&str]) -> Outcome {
    user.run(&[&["--data-dir", "second"], args].concat()).ends(0, "")
}

/// The names that `contacts` lists without a word of warning.
#[track_caller]
fn quiet_names(user: &User) -> Vec<String> {
    let listed = user.run(&["--json", "contacts"]).ends(0, "");
    assert_eq!(listed.stderr, "");
    each(&listed.json(), "name")
}

#[test]
fn contacts_that_a_stale_copy_lacks_outlive_later_writes_and_come_back_beside_its_changes() {
    let user = with_contacts(&[("Bob", 'b')]);
    let mut stale = user.roster();
    user.ok(&["add", "李丽", &address('l'), "--tags", "球友"]);
    user.edit_roster(|roster| roster["contacts"][1]["apps"] = json!({ "crm": { "stage": "lead" } }));
    user.ok(&["contacts"]);
    let lost = user.roster()["contacts"][1].clone();
    stale["contacts"].as_array_mut().unwrap().push(theirs("Zed", 'z'));
    stale["contacts"][0]["notes"] = json!("theirs");
    stale["contacts"][0]["updatedAt"] = json!(LATER);
    overwrite(&user, &stale);

    for (name, letter) in [("Carol", 'c'), ("Dmitri", 'd')] {
        user.run(&["add", name, &address(letter)]).ends(0, "1 contact has vanished from the roster (李丽)");
        user.edit_roster(|roster| roster["theirs"] = json!(name));
    }
    let listed = user.json(&["restore-roster", "--dry-run"]);
    assert_eq!(listed["lost"], json!([{ "id": "李丽", "name": "李丽", "fields": [] }]));
    assert_eq!(user.json(&["restore-roster"])["restored"], listed["lost"]);
    assert_eq!(quiet_names(&user), ["Bob", "Zed", "Carol", "Dmitri", "李丽"]);
    let roster = user.roster();
    assert_eq!((&roster["contacts"][4], &roster["contacts"][0]["notes"]), (&lost, &json!("theirs")));
    assert_eq!(roster["indexes"]["byOpenId"][address('l')], "李丽");
    user.run(&["restore-roster"]).ends(1, "nothing to restore");
    user.ok(&["undo"]);
    assert_eq!(quiet_names(&user), ["Bob", "Zed", "Carol", "Dmitri"]);
}

#[test]
fn an_emptied_or_deleted_roster_comes_back_whole() {
    let wipes: [fn(&User); 3] = [
        |user| fs::write(user.roster_path(), EMPTY).unwrap(),
        |user| fs::remove_file(user.roster_path()).unwrap(),
        |user| fs::remove_dir_all(user.home().join(".oceanbus")).unwrap(),
    ];
    for wipe in wipes {
        let user = with_contacts(&[("Bob", 'b')]);
        fs::write(user.roster_path(), NODE_ROSTER.replace(r#"ZUns": "赵敏""#, r#"ZUns": "赵医生""#)).unwrap();
        user.ok(&["restore-roster", "--discard"]);
        user.edit_roster(|roster| {
            roster["autoDiscovery"]["ignoreList"] = json!(["Siri"]);
            roster["autoDiscovery"]["enabled"] = json!(false);
            roster["identities"] = json!([{ "id": "work" }]);
        });
        user.ok(&["contacts"]);
        let before = user.roster();
        wipe(&user);
        for _ in 0..2 {
            user.run(&["contacts"]).ends(0, "13 contacts have vanished");
        }
        user.ok(&["restore-roster"]);
        let after = user.roster();
        assert_eq!((&after["contacts"], &after["identities"]), (&before["contacts"], &before["identities"]));
        assert_eq!(after["indexes"]["byOpenId"], before["indexes"]["byOpenId"]);
        assert!(after["autoDiscovery"]["ignoreList"].as_array().unwrap().contains(&json!("Siri")));
        assert_eq!(after["autoDiscovery"]["enabled"], false);
        assert_eq!(quiet_names(&user).len(), 13);
    }
}

#[test]
fn what_a_stale_copy_takes_from_a_remaining_contact_comes_back() {
    for is_edited_too in [false, true] {
        let (mock, user) = on_a_mock();
        user.ok(&["tag", "Bob", "old,kept"]);
        let mut stale = user.roster();
        user.ok(&["add", "Bob", &address('c'), "--to", "Bob", "--tags", "new", "--notes", "moved house"]);
        user.ok(&["tag", "Bob", "old", "--remove"]);
        user.ok(&["rename", "Bob", "Robert"]);
        let mut tags = vec!["kept", "new"];
        if is_edited_too {
            tags.push("theirs");
            stale["contacts"][0]["tags"] = json!(["old", "kept", "theirs"]);
            stale["contacts"][0]["updatedAt"] = json!(LATER);
        }
        overwrite(&user, &stale);
        user.run(&["contacts"]).ends(0, "1 contact has lost changes");
        user.ok(&["restore-roster"]);
        assert_eq!(quiet_names(&user), ["Robert"]);
        let bob = user.json(&["show", "Robert"]);
        assert_eq!((&bob["tags"], &bob["notes"]), (&json!(tags), &json!("moved house")));
        user.ok(&["send", "Robert", "hi"]);
        assert_eq!(mock.sent("to_openid"), [address('c')]);
    }
}

#[test]
fn a_merge_that_a_stale_copy_undoes_is_made_again() {
    let user = with_contacts(&[("Bob", 'b'), ("Carol", 'c')]);
    let stale = user.roster();
    user.ok(&["merge", "Bob", "Carol"]);
    let merged = user.json(&["contacts"]);
    overwrite(&user, &stale);
    user.run(&["contacts"]).ends(0, "2 contacts have lost changes");
    user.ok(&["restore-roster"]);
    assert_eq!(user.json(&["contacts"]), merged);
}

#[test]
fn a_namesake_who_takes_the_id_neither_hides_the_loss_nor_gets_the_address() {
    let user = with_contacts(&[("Bob", 'b')]);
    overwrite(&user, &json!({ "version": 3, "contacts": [theirs("Bob", 'x')] }));
    user.run(&["contacts"]).ends(0, "vanished");
    user.ok(&["restore-roster"]);
    assert_eq!(quiet_names(&user), ["Bob", "Bob"]);
    assert_eq!(user.json(&["show", "id:bob"])["openIds"], json!([address('x')]));
    assert_eq!(user.json(&["show", "id:bob-2"])["openIds"], json!([address('b')]));
}

#[test]
fn losses_add_up_and_end_when_the_contacts_return() {
    let user = with_contacts(&[("Bob", 'b')]);
    let first = user.roster();
    user.ok(&["add", "Carol", &address('c')]);
    let whole = user.roster();
    overwrite(&user, &first);
    user.run(&["contacts"]).ends(0, "(Carol)");
    fs::write(user.roster_path(), EMPTY).unwrap();
    user.run(&["contacts"]).ends(0, "(Carol, Bob)");
    fs::write(user.roster_path(), "{").unwrap();
    let restored = user.json(&["restore-roster"]);
    assert!(restored["damaged"].is_string());
    assert_eq!(quiet_names(&user), ["Carol", "Bob"]);
    overwrite(&user, &first);
    user.run(&["contacts"]).ends(0, "(Carol)");
    overwrite(&user, &whole);
    assert_eq!(quiet_names(&user), ["Bob", "Carol"]);
}

#[test]
fn contacts_that_are_let_go_are_missed_in_no_profile_until_they_are_lost_again() {
    let user = with_contacts(&[("Bob", 'b')]);
    let stale = user.roster();
    user.ok(&["add", "Carol", &address('c')]);
    user.ok(&["alias", "Bob", "Bobby"]);
    let whole = user.roster();
    elsewhere(&user, &["contacts"]);
    overwrite(&user, &stale);
    elsewhere(&user, &["contacts"]).ends(0, "Carol");
    assert_eq!(each(&user.json(&["restore-roster", "--discard"])["discarded"], "name"), ["Carol", "Bob"]);
    assert_eq!(quiet_names(&user), ["Bob"]);
    assert_eq!(elsewhere(&user, &["contacts"]).stderr, "");
    user.run(&["restore-roster"]).ends(1, "nothing to restore");

    overwrite(&user, &whole);
    // File times move in ticks, and this one must not fall in that of the decision.
    let file = fs::File::options().write(true).open(user.roster_path()).unwrap();
    file.set_modified(std::time::SystemTime::now()).unwrap();
    user.ok(&["contacts"]);
    overwrite(&user, &stale);
    user.run(&["contacts"]).ends(0, "(Carol)");
}

#[test]
fn changes_made_on_purpose_raise_no_alarm() {
    let (_mock, user) = on_a_mock();
    user.ok(&["backup", "early.tar"]);
    let changes: [&[&str]; 12] = [
        &["add", "Carol", &address('c'), "--tags", "a,b"],
        &["merge", "Bob", "Carol"],
        &["undo"],
        &["add", "Bob", &address('d'), "--to", "Bob", "--notes", "tea"],
        &["undo"],
        &["rename", "Bob", "Robert"],
        &["undo"],
        &["alias", "Bob", "Bobby"],
        &["tag", "Carol", "a", "--remove"],
        &["remove", "Carol"],
        &["undo"],
        &["restore", "early.tar", "--force", "--yes"],
    ];
    for change in changes {
        assert!(!user.run(change).ends(0, "").stderr.contains("restore-roster"), "{change:?}");
        assert_eq!(elsewhere(&user, &["contacts"]).stderr, "", "{change:?}");
    }
    assert_eq!(quiet_names(&user), ["Bob"]);

    user.ok(&["tag", "Bob", "ours"]);
    user.edit_roster(|roster| {
        roster["contacts"][0]["tags"] = json!([]);
        roster["contacts"][0]["status"] = json!("archived");
        roster["contacts"][0]["updatedAt"] = json!(LATER);
    });
    assert_eq!(quiet_names(&user), [""; 0]);
}

#[test]
fn each_roster_is_compared_only_with_itself() {
    let user = with_contacts(&[("Bob", 'b')]);
    let other = |args: &[&str]| user.run(&[&["--roster", "other.json"], args].concat()).ends(0, "");
    assert_eq!(other(&["add", "Carol"]).stderr, "");
    assert_eq!(quiet_names(&user), ["Bob"]);
    assert_eq!(other(&["contacts"]).stderr, "");
    fs::write(user.roster_path(), "{").unwrap();
    user.ok(&["restore-roster"]);
    assert_eq!(quiet_names(&user), ["Bob"]);
    fs::remove_file(user.home().join("other.json")).unwrap();
    other(&["contacts"]).ends(0, "(Carol)");
}

#[test]
fn a_running_client_says_so_when_it_happens() {
    let (_mock, user) = on_a_mock();
    let listener = user.spawn(&["listen"]);
    listener.wait_for_note("Listening");
    fs::write(user.roster_path(), EMPTY).unwrap();
    listener.wait_for_note("1 contact has vanished from the roster (Bob)");
    user.ok(&["restore-roster"]);
    assert_eq!(quiet_names(&user), ["Bob"]);
}

#[test]
fn an_unreadable_roster_without_a_good_copy_is_not_an_empty_list() {
    let user = User::new();
    fs::create_dir(user.home().join(".oceanbus")).unwrap();
    fs::write(user.roster_path(), "{ broken").unwrap();
    for command in [&["contacts"][..], &["--json", "contacts", "bob"], &["duplicates"], &["show", "Bob"]] {
        assert!(!user.run(command).ends(1, "no good copy").stdout.starts_with('['));
    }
}

#[test]
fn an_export_does_not_replace_the_one_that_still_holds_lost_contacts() {
    for file in ["out.vcf", "out.csv"] {
        let user = User::new();
        for change in [&["contacts"][..], &["add", "Bob", &address('b')], &["add", "李丽"], &["remove", "李丽"]] {
            user.ok(change);
            user.ok(&["export", file]);
        }
        user.ok(&["rename", "Bob", "Robert"]);
        user.ok(&["export", file]);
        fs::write(user.roster_path(), EMPTY).unwrap();
        user.run(&["export", file]).ends(1, "--force");
        assert!(fs::read_to_string(user.home().join(file)).unwrap().contains("Robert"));
    }
}
