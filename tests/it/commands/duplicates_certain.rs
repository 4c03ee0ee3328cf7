//! Merging all certain duplicates at once, and what a merge keeps.

use serde_json::{Value, json};

use super::duplicate_evidence::{contact, listed, with_contacts};
use super::each;
use crate::support::User;
use crate::support::mock::address;
use crate::support::term::{Key, Term};

const BOOK: [&str; 7] = [
    "Ada Brook|(415) 555-0143",
    "范晓东|13581069736",
    "Brook, Ada|+1 415 555 0143|Ada@brook.example",
    "范晓东|+86 135 8106 9736",
    "ada brook|ada@brook.example",
    "Bob Diaz|13912345601",
    "Robert Diaz|13912345601",
];

fn plan(user: &User) -> Vec<Value> {
    let preview = user.json(&["duplicates", "merge", "--dry-run"]);
    preview["merged"].as_array().unwrap().iter().map(|merge| merge["group"].clone()).collect()
}

fn with(mut contact: Value, field: &str, value: Value) -> Value {
    contact[field] = value;
    contact
}

#[test]
fn certain_duplicates_are_previewed_merged_and_undone_together() {
    let user = with_contacts(BOOK.map(contact));
    let before = user.json(&["contacts"]);
    assert_eq!(plan(&user), [json!({ "keep": "0", "drop": ["2", "4"] }), json!({ "keep": "1", "drop": ["3"] })]);
    assert_eq!(user.json(&["contacts"]), before);

    assert!(user.ok(&["duplicates", "merge"]).starts_with("Merged 5 contacts into 2"));
    let ada = user.json(&["show", "id:0"]);
    assert_eq!((&ada["phones"], &ada["emails"]), (&json!(["+1 415 555 0143"]), &json!(["Ada@brook.example"])));
    assert_eq!(listed(&user), [[5, 6]]);
    assert!(user.ok(&["duplicates", "merge"]).starts_with("No duplicate is certain"));

    user.ok(&["undo"]);
    assert_eq!(user.json(&["contacts"]), before);
}

#[test]
fn a_group_that_changes_while_the_question_waits_is_left_alone() {
    let user = with_contacts(BOOK.map(contact));
    let mut command = user.command();
    command.args(["duplicates", "merge"]);
    let mut term = Term::spawn(&command, 100, 24);
    term.wait_for("id:0 ← id:2 id:4");
    term.wait_for("Merge them?");
    user.edit_roster(|roster| roster["contacts"][3]["openIds"] = json!([address('s')]));
    term.press(Key::Enter);
    term.wait_for("changed after the preview: 范晓东");
    term.wait_for("Merged 3 contacts into 1");
    assert_eq!(user.json(&["show", "id:1"])["openIds"], json!([]));
}

#[test]
fn nobody_gains_an_address_by_claiming_a_name_a_number_or_an_address() {
    let ada = |letters: &str| {
        let addresses = letters.chars().map(address).collect();
        with(contact("Ada Brook|13912345601|ada@brook.example"), "openIds", addresses)
    };
    for (one, other, groups) in [("", "s", 0), ("s", "", 0), ("a", "s", 0), ("a", "sa", 0), ("a", "a", 1)] {
        let user = with_contacts([ada(one), ada(other)]);
        assert_eq!((listed(&user).len(), plan(&user).len()), (1, groups), "{one} {other}");
    }
}

#[test]
fn a_chain_never_joins_two_who_may_be_different() {
    let ada = contact("Ada Brook|13912345601");
    let told_apart = [ada.clone(), ada.clone(), with(ada.clone(), "distinctFrom", json!(["0"]))];
    let separated = [contact("Ada Brook|13912345601|a@a.example"), ada, contact("Ada Brook|13912345601|b@b.example")];
    for book in [told_apart, separated] {
        let user = with_contacts(book);
        assert!(plan(&user).is_empty() && listed(&user).len() >= 2);
    }
}

#[test]
fn many_copies_become_one() {
    let user = with_contacts((0..200).map(|_| contact("Ada Brook|13912345601")));
    user.ok(&["duplicates", "merge"]);
    assert_eq!(each(&user.json(&["contacts"]), "id"), ["0"]);
}

#[test]
fn who_was_told_apart_from_the_dropped_contact_stays_apart() {
    let ada = contact("Ada Brook");
    let user = with_contacts([ada.clone(), ada.clone(), ada]);
    user.ok(&["duplicates", "dismiss", "id:2", "id:1"]);
    user.ok(&["merge", "id:0", "id:1"]);
    assert_eq!(listed(&user).len(), 0);
}

#[test]
fn a_merge_keeps_the_later_last_contact_but_no_creation_time() {
    let day = |day: u32| json!(format!("2026-03-{day:02}T10:00:00.000Z"));
    let ada = |(created, last)| with(with(contact("Ada"), "createdAt", day(created)), "lastContactAt", day(last));
    let cases =
        [((1, 5), (2, 9), 9), ((1, 9), (2, 5), 9), ((1, 5), (9, 9), 5), ((9, 9), (1, 5), 5), ((1, 1), (9, 9), 1)];
    for (keep, drop, expected) in cases {
        let user = with_contacts([ada(keep), ada(drop)]);
        user.ok(&["merge", "id:0", "id:1"]);
        assert_eq!(user.roster()["contacts"][0]["lastContactAt"], day(expected), "{keep:?} {drop:?}");
        user.ok(&["undo"]);
        assert_eq!(user.roster()["contacts"][0]["lastContactAt"], day(keep.1));
    }
}

#[test]
fn a_file_adds_nothing_again_after_its_duplicates_were_merged() {
    let user = User::new();
    let sheet = user.home().join("a.csv");
    let import = |rows: &str| {
        std::fs::write(&sheet, format!("Name,Phone\n{rows}")).unwrap();
        user.json(&["import", sheet.to_str().unwrap()])["added"].as_array().unwrap().len()
    };
    let rows = "Ada Brook,(415) 555-0143\nAda Brook,+1 415 555 0143\n";
    assert_eq!(import(rows), 2);
    user.ok(&["duplicates", "merge"]);
    assert_eq!((import(rows), import("Ada Brook,(212) 555-0143\n")), (0, 1));
}
