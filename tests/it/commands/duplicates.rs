//! Likely duplicates, merging and undo.

use serde_json::{Value, json};

use super::{each, texts};
use crate::support::mock::address;
use crate::support::{Hub, User};

const NODE_ROSTER: &str = include_str!("../../fixtures/node-client/home-v3/.oceanbus/roster.json");

fn with_the_node_roster() -> User {
    let user = User::new();
    std::fs::create_dir_all(user.roster_path().parent().unwrap()).unwrap();
    std::fs::write(user.roster_path(), NODE_ROSTER).unwrap();
    user
}

fn pairs(hints: &Value) -> Vec<String> {
    let pair = |(one, other): (String, String)| format!("{} {}", (&one).min(&other), (&one).max(&other));
    let mut pairs: Vec<_> = each(hints, "contactA").into_iter().zip(each(hints, "contactB")).map(pair).collect();
    pairs.sort();
    pairs
}

fn record(roster: &Value, id: &str) -> Value {
    roster["contacts"].as_array().unwrap().iter().find(|contact| contact["id"] == id).unwrap().clone()
}

#[test]
fn services_and_archived_contacts_are_nobodys_duplicates() {
    let found = with_the_node_roster().json(&["duplicates"]);
    assert_eq!(pairs(&found), ["alice-chan alice-chen", "小敏 赵医生", "小敏 赵敏", "赵医生 赵敏"]);
    assert_eq!((&found[0]["reason"], &found[0]["confidence"]), (&json!("same_openid"), &json!(0.95)));
}

#[test]
fn a_likely_duplicate_is_asked_about_then_hinted_until_it_is_dismissed() {
    let user = User::new();
    user.ok(&["add", "Alice Chen", &address('a')]);
    user.run(&["add", "Alice Chan", &address('b')]).ends(3, "id:alice-chen");
    user.ok(&["add", "Alice Chan", &address('b'), "--new"]);
    assert_eq!(pairs(&user.roster()["duplicateHints"]), ["alice-chan alice-chen"]);

    user.ok(&["duplicates", "dismiss", "Alice Chan", "Alice Chen"]);
    user.ok(&["add", "Alice Chen", "--to", "Alice Chen", "--tags", "friend"]);
    assert_eq!((user.json(&["duplicates"]), &user.roster()["duplicateHints"]), (json!([]), &json!([])));
}

#[test]
fn a_merge_keeps_everything_and_undo_puts_it_all_back() {
    let user = with_the_node_roster();
    user.edit_roster(|roster| {
        let contact = roster["contacts"].as_array_mut().unwrap().iter_mut().find(|it| it["id"] == "小敏").unwrap();
        contact["apps"] = json!({ "ocean-agent": { "score": 1, "source": "展会" } });
        contact["notes"] = "邻居".into();
    });
    let before = user.roster();

    let merged = user.json(&["merge", "小敏", "赵敏"]);
    assert_eq!((&merged["aliases"], &merged["notes"]), (&json!(["赵敏"]), &json!("邻居\n奥森跑团")));
    assert_eq!(merged["tags"], json!(["friend", "doctor", "running"]));
    let after = user.roster();
    let shared = merged["openIds"][0].as_str().unwrap().to_owned();
    let agent = &record(&after, "小敏")["apps"]["ocean-agent"];
    assert_eq!((&agent["score"], &agent["source"], &agent["stage"]), (&json!(1), &json!("展会"), &json!("跟进中")));
    assert_eq!(record(&after, "小敏")["mergedFrom"][0]["apps"]["ocean-agent"]["score"], 82);
    assert_eq!(
        (&record(&after, "赵敏")["status"], &after["indexes"]["byOpenId"][&shared]),
        (&json!("archived"), &json!("小敏"))
    );
    assert!(!pairs(&after["duplicateHints"]).concat().contains("赵敏"));

    user.run(&["undo"]).ends(0, "");
    let undone = user.roster();
    assert_eq!((&undone["contacts"], &undone["indexes"]), (&before["contacts"], &before["indexes"]));
    assert_eq!(pairs(&undone["duplicateHints"]), pairs(&before["duplicateHints"]));
    user.run(&["undo"]).ends(1, "no change");
}

#[test]
fn undo_walks_back_and_spares_what_another_program_changed() {
    let user = User::new();
    user.ok(&["add", "Bob", &address('b')]);
    user.ok(&["add", "Carol", &address('c')]);
    user.ok(&["add", "Bob", "--to", "Bob", "--tags", "ours"]);
    user.edit_roster(|roster| roster["contacts"][0]["tags"] = json!(["ours", "theirs"]));
    user.ok(&["undo"]);
    assert!(user.ok(&["undo"]).contains("Undid adding Carol"));
    let left = user.json(&["contacts"]);
    assert_eq!((each(&left, "name"), &left[0]["tags"]), (vec!["Bob".to_owned()], &json!(["theirs"])));
    user.run(&["merge", "Bob", "Bob"]).ends(2, "two different");
}

#[test]
fn both_histories_show_after_a_merge_and_part_again_after_undo() {
    let hub = Hub::start();
    let user = User::on(&hub.url, "Me");
    let home = User::on(&hub.url, "a");
    let work = User::on(&hub.url, "b");
    for (name, sender) in [("老王", &home), ("王总", &work)] {
        user.add(name, sender);
        sender.ok(&["send", &user.openid, name]);
    }
    user.ok(&["check"]);
    user.ok(&["merge", "老王", "王总"]);
    assert_eq!(texts(&user.json(&["history", "王总"])), ["老王", "王总"]);
    user.ok(&["undo"]);
    assert_eq!(texts(&user.json(&["history", "王总"])), ["王总"]);
}
