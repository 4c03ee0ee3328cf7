//! Changes of members that cross messages, deletions and timers.

use serde_json::json;

use super::{around_one, settle};
use crate::commands::texts;
use crate::support::{Hub, User};

/// Ann, Bo and Cy are in Team, and Di is not.
pub fn team(hub: &Hub) -> [User; 4] {
    let users = around_one(&hub.url, ["Ann", "Bo", "Cy", "Di"]);
    users[0].ok(&["group", "create", "Team", "Bo", "Cy"]);
    settle(&users);
    users
}

impl User {
    fn group_lifetime(&self) -> u32 {
        self.database()
            .query_row("SELECT lifetime FROM conversations WHERE kind = 'group'", [], |row| row.get(0))
            .unwrap()
    }
}

#[test]
fn a_clock_that_runs_ahead_shows_a_newcomer_nothing_from_before() {
    let hub = Hub::start();
    let users = team(&hub);
    let [ann, bo, cy, di] = &users;
    cy.database().execute("UPDATE groups SET clock = clock + 3600000", []).unwrap();
    cy.say("Team", "from the future");
    settle(&users);
    for text in ["one", "two", "three"] {
        bo.say("Team", text);
    }
    ann.ok(&["group", "add", "Team", "Di"]);
    settle(&users);
    assert_eq!((di.members_of("Team").as_str(), di.group_texts("Team")), ("Ann* Bo Cy Di", Vec::new()));
}

#[test]
fn a_newcomer_gets_a_timer_that_their_adder_had_not_heard_of_and_a_removed_member_sets_none() {
    let hub = Hub::start();
    let users = team(&hub);
    let [ann, bo, cy, di] = &users;
    cy.ok(&["disappear", "Team", "1h"]);
    ann.ok(&["group", "add", "Team", "Di"]);
    settle(&users);
    assert_eq!(users.each_ref().map(User::group_lifetime), [3_600; 4]);
    assert!(di.ok(&["history", "Team"]).contains("disappear after 1 hour"));

    ann.ok(&["group", "remove", "Team", "Bo"]);
    di.take_mail();
    bo.ok(&["disappear", "Team", "5m"]);
    di.ok(&["check"]);
    assert_eq!(di.group_lifetime(), 300);
    ann.say("Team", "shows the gap");
    settle(&users);
    assert_eq!([ann, cy, di].map(User::group_lifetime), [3_600; 3]);
}

#[test]
fn a_deletion_reaches_a_member_who_was_out_for_a_moment() {
    let hub = Hub::start();
    let users = team(&hub);
    let [ann, bo, ..] = &users;
    let id = ann.say("Team", "regretted");
    bo.ok(&["check"]);
    ann.ok(&["group", "remove", "Team", "Bo"]);
    ann.ok(&["group", "add", "Team", "Bo"]);
    ann.ok(&["delete", &id, "--yes"]);
    settle(&users);
    assert_eq!(bo.group_texts("Team"), [""]);
}

#[test]
fn words_that_were_withheld_go_when_their_author_deletes_them() {
    let hub = Hub::start();
    let users = team(&hub);
    let [ann, bo, cy, _] = &users;
    ann.ok(&["group", "remove", "Team", "Bo"]);
    let id = bo.say("Team", "marmalade");
    cy.ok(&["check"]);
    let sql = "SELECT count(*) FROM withheld WHERE instr(mail, 'marmalade')";
    let kept = || cy.database().query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap();
    assert_eq!(kept(), 1);
    bo.ok(&["delete", &id, "--yes"]);
    cy.ok(&["check"]);
    assert_eq!(kept(), 0);
}

#[test]
fn a_reader_misses_no_message_that_is_moved_twice() {
    let hub = Hub::start();
    let users = team(&hub);
    let [ann, _, cy, _] = &users;
    cy.ok(&["check", "--reader", "bot"]);
    for text in ["one", "two", "three"] {
        ann.say("Team", text);
    }
    for envelope in cy.take_mail().iter().rev() {
        ann.post_bare(cy, envelope);
    }
    assert_eq!(texts(&cy.json(&["check", "--reader", "bot"])), ["one", "two", "three"]);
}

#[test]
fn what_is_discarded_or_deleted_for_me_tells_the_others_nothing() {
    let mut hub = Hub::start();
    let users = team(&hub);
    let [ann, bo, ..] = &users;
    hub.stop();
    let unsent = ann.run(&["--json", "send", "Team", "unsent"]).ends(75, "").json();
    let unsent = unsent["id"].as_str().unwrap();
    ann.run(&["edit", unsent, "marmalade"]).ends(75, "");
    ann.ok(&["outbox", "discard", unsent, "--yes"]);
    hub.restart();
    ann.ok(&["check"]);
    bo.ok(&["check"]);
    let lost = ann.say("Team", "lost");
    bo.take_mail();
    ann.ok(&["delete", &lost, "--for-me", "--yes"]);
    ann.say("Team", "next");
    settle(&users);
    assert_eq!(json!(bo.group_texts("Team")), json!(["next"]));
    assert_eq!(bo.database().query_row("SELECT count(*) FROM withheld", [], |row| row.get::<_, u32>(0)).unwrap(), 0);
}
