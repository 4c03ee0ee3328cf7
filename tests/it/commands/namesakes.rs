//! Very many contacts with one name.

use std::fs;

use serde_json::Value;

use crate::support::User;

fn with_namesakes(count: usize, details: impl Fn(usize) -> String) -> User {
    let user = User::new();
    let card = |number| format!("BEGIN:VCARD\nVERSION:3.0\nFN:John Smith\n{}\nEND:VCARD\n", details(number));
    fs::write(user.home().join("all.vcf"), (0..count).map(card).collect::<String>()).unwrap();
    user.ok(&["import", "all.vcf"]);
    user
}

#[test]
fn their_hints_and_the_error_that_lists_them_stay_short() {
    let user = with_namesakes(1_200, |number| format!("NOTE:Number {number}"));
    let roster: Value = serde_json::from_slice(&fs::read(user.roster_path()).unwrap()).unwrap();
    assert_eq!(roster["contacts"].as_array().unwrap().len(), 1_200);
    assert_eq!(roster["duplicateHints"].as_array().unwrap().len(), 1_000);
    assert!(user.json(&["duplicates"]).as_array().unwrap().len() >= 1_199);

    let refusal = user.run(&["--json", "merge", "John Smith", "id:john-smith"]).ends(3, "1200 contacts are called");
    assert_eq!(refusal.json()["candidates"].as_array().unwrap().len(), 100);
}

#[test]
fn more_than_twenty_versions_of_one_person_are_not_merged_unasked() {
    for (count, groups) in [(20, 1), (21, 0)] {
        let user = with_namesakes(count, |number| format!("EMAIL:john@example.org\nCATEGORIES:tag{number}"));
        assert_eq!(user.json(&["duplicates", "merge"])["merged"].as_array().unwrap().len(), groups);
    }
}
