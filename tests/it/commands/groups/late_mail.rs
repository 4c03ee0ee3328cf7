//! What a member sends before, while and after they are removed.

use serde_json::{Value, json};

use super::crossing::team;
use super::settle;
use crate::support::{Hub, User};

/// Each text in Team, with how many emoji it has.
fn shown(user: &User) -> Value {
    let history = user.json(&["history", "Team", "--all"]);
    let texts = history.as_array().unwrap().iter().filter(|it| it["kind"] == "text");
    texts.map(|it| json!([it["text"], it["reactions"].as_array().unwrap().len()])).collect()
}

fn revise(user: &User, [edited, deleted]: &[String; 2]) {
    user.ok(&["edit", edited, "changed"]);
    user.ok(&["react", edited, "👍"]);
    user.ok(&["delete", deleted, "--yes"]);
}

#[test]
fn a_removed_member_changes_nothing_that_the_others_see() {
    let hub = Hub::start();
    let users = team(&hub);
    let [ann, bo, cy, _] = &users;
    let ids = ["one", "two"].map(|text| bo.say("Team", text));
    settle(&users);
    ann.ok(&["group", "remove", "Team", "Bo"]);
    revise(bo, &ids);
    settle(&users);
    for member in [ann, cy] {
        assert_eq!(shown(member), json!([["one", 0], ["two", 0]]));
    }
}

#[test]
fn what_the_server_took_before_the_removal_holds_with_no_other_member_to_vouch() {
    let hub = Hub::start();
    let users = team(&hub);
    let [ann, bo, ..] = &users;
    let ids = ["one", "two"].map(|text| bo.say("Team", text));
    revise(bo, &ids);
    ann.ok(&["group", "remove", "Team", "Cy"]);
    ann.ok(&["group", "remove", "Team", "Bo"]);
    settle(&users);
    assert_eq!(shown(ann), json!([["changed", 1], ["", 0]]));
}

#[test]
fn what_was_lost_before_the_removal_is_repaired_after_it() {
    let hub = Hub::start();
    let users = team(&hub);
    let [ann, bo, cy, _] = &users;
    let ids = ["one", "two"].map(|text| bo.say("Team", text));
    settle(&users);
    revise(bo, &ids);
    bo.say("Team", "three");
    cy.take_mail();
    bo.say("Team", "four");
    ann.ok(&["group", "remove", "Team", "Bo"]);
    settle(&users);
    settle(&users);
    for member in [ann, cy] {
        assert_eq!(shown(member), json!([["changed", 1], ["", 0], ["three", 0], ["four", 0]]));
    }
}

#[test]
fn what_was_lost_and_is_revised_after_the_removal_comes_from_the_members_as_it_stood() {
    let hub = Hub::start();
    let users = team(&hub);
    let [ann, bo, cy, _] = &users;
    let edited = bo.say("Team", "one");
    settle(&users);
    bo.ok(&["edit", &edited, "one, edited"]);
    let deleted = bo.say("Team", "marmalade");
    cy.take_mail();
    ann.ok(&["group", "remove", "Team", "Bo"]);
    revise(bo, &[edited, deleted.clone()]);
    settle(&users);
    settle(&users);
    for member in [ann, cy] {
        assert_eq!(shown(member), json!([["one, edited", 0], ["marmalade", 0]]));
    }
    let sql = "SELECT count(*) FROM updates WHERE instr(content, ?)";
    let copies_of = |words| ann.database().query_row(sql, [words], |row| row.get::<_, u32>(0)).unwrap();
    ann.ok(&["delete", &deleted, "--for-me", "--yes"]);
    assert_eq!(copies_of("marmalade"), 0);
    assert_ne!(copies_of("one, edited"), 0);
    ann.database().execute_batch("UPDATE updates SET at = 1; DELETE FROM facts WHERE name = 'pruned_at'").unwrap();
    ann.ok(&["check"]);
    assert_eq!(copies_of("one, edited"), 0);
}

#[test]
fn an_edit_that_crosses_a_removal_in_the_outbox_holds_for_all() {
    let mut hub = Hub::start();
    let users = team(&hub);
    let [ann, bo, cy, _] = &users;
    let ids = ["one", "two"].map(|text| bo.say("Team", text));
    settle(&users);
    hub.stop();
    ann.run(&["group", "remove", "Team", "Bo"]);
    hub.restart();
    revise(bo, &ids);
    settle(&users);
    assert_eq!(cy.members_of("Team"), "Ann* Cy");
    for member in [ann, cy] {
        assert_eq!(shown(member), json!([["changed", 1], ["", 0]]));
    }
}

#[test]
fn a_deleted_message_of_a_thread_is_repaired_after_the_removal() {
    let hub = Hub::start();
    let users = team(&hub);
    let [ann, bo, cy, _] = &users;
    let thread = bo.json(&["thread", "create", "Team", "--subject", "Plans"]);
    settle(&users);
    bo.ok(&["thread", "reply", thread["thread_id"].as_str().unwrap(), "regretted"]);
    let history = bo.json(&["history", "Team", "--all"]);
    let id = history.as_array().unwrap().last().unwrap()["id"].as_str().unwrap();
    bo.ok(&["delete", id, "--yes"]);
    cy.take_mail();
    bo.say("Team", "later");
    ann.ok(&["group", "remove", "Team", "Bo"]);
    settle(&users);
    settle(&users);
    for member in [ann, cy] {
        assert_eq!(shown(member), json!([["", 0], ["later", 0]]));
    }
}
