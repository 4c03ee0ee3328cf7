//! Groups, through the commands.

mod crossing;
mod joining;
mod late_mail;
#[cfg(target_os = "linux")]
mod soak;

use serde_json::{Value, json};

use super::each;
use crate::support::{Hub, StandIn, User};

impl User {
    /// The group's messages of kind `text`.
    fn group_texts(&self, group: &str) -> Vec<String> {
        let history = self.json(&["history", group, "--all"]);
        each(&history.as_array().unwrap().iter().filter(|it| it["kind"] == "text").cloned().collect(), "text")
    }

    fn group_notices(&self, group: &str) -> Vec<String> {
        let history = self.json(&["history", group, "--all"]);
        each(&history.as_array().unwrap().iter().filter(|it| it["kind"] == "group_change").cloned().collect(), "text")
    }

    /// Admins have a star.
    fn members_of(&self, group: &str) -> String {
        let name =
            |it: &Value| format!("{}{}", it["name"].as_str().unwrap(), if it["admin"] == true { "*" } else { "" });
        let group = self.json(&["group", "show", group]);
        group["members"].as_array().unwrap().iter().map(name).collect::<Vec<_>>().join(" ")
    }

    pub fn say(&self, group: &str, text: &str) -> String {
        self.json(&["send", group, text, "--no-thread"])["id"].as_str().unwrap().to_owned()
    }
}

/// Has each check in turn, often enough for any question and its answer.
fn settle(users: &[User]) {
    for _ in 0..3 {
        for user in users {
            user.ok(&["check"]);
        }
    }
}

/// The first knows all the others and has their keys, and they know only the first.
pub fn around_one<const COUNT: usize>(url: &str, names: [&str; COUNT]) -> [User; COUNT] {
    let users = names.map(|name| User::on(url, name));
    for (user, name) in users.iter().zip(names).skip(1) {
        users[0].add(name, user);
        user.add(names[0], &users[0]);
        users[0].ok(&["send", name, "hello"]);
    }
    settle(&users);
    users
}

fn a_team_talks_and_a_removed_member_gets_nothing_more(url: &str) {
    let users = around_one(url, ["Ann", "Bo", "小陈", "Di"]);
    let [ann, bo, chen, di] = &users;
    let made = ann.json(&["group", "create", "Team", "Bo", "小陈"]);
    ann.say("Team", "before Di");
    settle(&users);
    assert_eq!(json!([bo.json(&["group", "list"])[0]["id"], made["left"]]), json!([made["id"], false]));
    assert_eq!(chen.members_of("Team"), "Ann* Bo 小陈");

    // They have never met, and need no exchange of keys.
    let id = bo.say("Team", "你好 @小陈");
    let arrived = chen.json(&["check"]);
    let fields = ["id", "author", "group", "encrypted"].map(|field| &arrived[0][field]);
    assert_eq!(json!(fields), json!([id, bo.openid, made["id"], true]));
    assert_eq!(chen.json(&["requests"]), json!([]));

    ann.ok(&["group", "add", "Team", "Di"]);
    ann.ok(&["group", "rename", "Team", "产品组"]);
    settle(&users);
    di.say("产品组", "new here");
    bo.ok(&["edit", &id, "你好"]);
    settle(&users);
    assert_eq!(di.group_texts("产品组"), ["new here"]);
    assert_eq!(di.group_notices("产品组"), ["Ann added you", "Ann renamed the group to “产品组”"]);
    assert_eq!(chen.group_texts("产品组"), ["before Di", "你好", "new here"]);

    ann.ok(&["group", "remove", "产品组", "Bo"]);
    bo.say("产品组", "too late");
    settle(&users);
    assert_eq!(bo.json(&["group", "show", "产品组"])["left"], true);
    bo.run(&["send", "产品组", "still here?"]).ends(1, "no longer in");
    let secret = chen.say("产品组", "without Bo");
    di.ok(&["check"]);
    di.ok(&["react", &secret, "👍"]);
    assert_eq!(bo.waiting_mail(), [""; 0]);
    settle(&users);
    for member in [ann, chen] {
        assert_eq!(member.members_of("产品组"), "Ann* 小陈 Di");
        assert_eq!(member.group_texts("产品组"), ["before Di", "你好", "new here", "without Bo"]);
    }
}

#[test]
fn a_team_talks_on_our_hub() {
    a_team_talks_and_a_removed_member_gets_nothing_more(&Hub::start().url);
}

#[test]
#[ignore = "needs the stand-in"]
fn a_team_talks_on_a_small_server_that_reads_none_of_it() {
    let server = StandIn::start(&["--max-content", "2000"]);
    a_team_talks_and_a_removed_member_gets_nothing_more(&server.url);
    let log = server.control("__log", &json!({})).to_string();
    assert!(["Team", "产品组", "without Bo", "grp_"].iter().all(|words| !log.contains(words)));
}

#[test]
fn only_admins_change_it_and_it_outlives_its_creator() {
    let hub = Hub::start();
    let users = around_one(&hub.url, ["Ann", "Bo", "Cy", "Di"]);
    let [ann, bo, cy, di] = &users;
    ann.run(&["group", "create", "bo", "Cy"]).ends(1, "A contact is called bo");
    ann.ok(&["group", "create", "Team", "Bo", "Cy", "Di", "Bo"]);
    settle(&users);
    bo.run(&["group", "remove", "Team", "Cy"]).ends(1, "Only an admin");
    bo.run(&["group", "rename", "Team", "Mine"]).ends(1, "Only an admin");
    ann.run(&["group", "remove", "Team", "Nobody"]).ends(3, "not a member");
    ann.run(&["group", "show", "Other"]).ends(3, "no group called Other");

    ann.ok(&["group", "leave", "Team"]);
    settle(&users);
    assert_eq!(di.members_of("Team"), "Bo* Cy Di");
    bo.run(&["group", "admin", "Team", "Cy"]).ends(1, "Only the creator");
    bo.ok(&["group", "remove", "Team", "Di"]);
    settle(&users);
    assert_eq!(cy.members_of("Team"), "Bo* Cy");
    assert_eq!(cy.group_notices("Team")[1..], ["Ann made Bo an admin", "Ann left", "Bo removed Di"]);
}

#[test]
fn what_is_written_while_a_change_is_on_its_way_ends_the_same_everywhere() {
    let hub = Hub::start();
    let users = around_one(&hub.url, ["Ann", "Bo", "Cy", "Di", "Ed"]);
    let [ann, bo, cy, di, ed] = &users;
    ann.ok(&["group", "create", "Team", "Bo", "Cy", "Di"]);
    ann.ok(&["group", "admin", "Team", "Bo"]);
    settle(&users);

    di.say("Team", "before anything");
    ann.ok(&["group", "add", "Team", "Ed"]);
    cy.say("Team", "unaware of Ed");
    ann.ok(&["group", "admin", "Team", "Bo", "--remove"]);
    // No longer an admin, and yet to hear of it.
    bo.ok(&["group", "remove", "Team", "Di"]);
    bo.say("Team", "wrongly without Di");
    settle(&users);
    settle(&users);
    for member in &users {
        assert_eq!(member.members_of("Team"), "Ann* Bo Cy Di Ed");
        assert!(!member.group_notices("Team").iter().any(|notice| notice.contains("removed")));
    }
    assert_eq!(di.group_texts("Team"), ["before anything", "unaware of Ed", "wrongly without Di"]);
    let mut eds = ed.group_texts("Team");
    eds.sort();
    assert_eq!(eds, ["unaware of Ed", "wrongly without Di"]);
}

#[test]
fn a_member_who_blocks_me_or_has_new_keys_holds_up_nobody() {
    let hub = Hub::start();
    let users = around_one(&hub.url, ["Ann", "Bo", "Cy", "Di"]);
    let [ann, bo, cy, di] = &users;
    ann.ok(&["group", "create", "Team", "Bo", "Cy", "Di"]);
    settle(&users);
    bo.ok(&["block", "Ann"]);
    std::fs::remove_file(cy.data_dir().join("keys.json")).unwrap();
    settle(&users);
    assert_eq!(ann.json(&["verify", "Cy"])["key_changed"], true);

    for text in ["one", "two"] {
        assert_eq!(ann.json(&["send", "Team", text])["state"], "sent");
    }
    assert_eq!(ann.json(&["outbox"]), json!([]));
    settle(&users);
    assert_eq!((di.group_texts("Team"), cy.group_texts("Team").len()), (vec!["one".into(), "two".into()], 0));
    ann.ok(&["verify", "Cy", "--accept-new-key", "--yes"]);
    settle(&users);
    assert_eq!(cy.group_texts("Team"), ["one", "two"]);
}

#[test]
fn nothing_of_a_group_goes_bare_to_someone_who_is_allowed_clear_text() {
    let hub = Hub::start();
    let users = around_one(&hub.url, ["Ann", "Bo", "Cy"]);
    let [ann, bo, _] = &users;
    ann.ok(&["group", "create", "Team", "Bo", "Cy"]);
    settle(&users);
    ann.ok(&["verify", "Bo", "--allow-clear", "--yes"]);
    ann.say("Team", "marmalade");
    assert_eq!(bo.waiting_mail(), [""; 0]);
}

#[test]
fn a_thread_in_a_group_ends_in_one_state_however_its_moves_cross() {
    let hub = Hub::start();
    let users = around_one(&hub.url, ["Ann", "Bo", "Cy"]);
    let [ann, bo, cy] = &users;
    ann.ok(&["group", "create", "Team", "Bo", "Cy"]);
    let thread = ann.json(&["thread", "create", "Team", "--subject", "Launch"]);
    let id = thread["thread_id"].as_str().unwrap();
    settle(&users);
    let statuses = || users.each_ref().map(|user| user.json(&["thread", "show", id])["status"].clone());
    bo.ok(&["thread", "resolve", id]);
    cy.ok(&["thread", "reply", id, "one more thing"]);
    settle(&users);
    assert_eq!(statuses(), ["active"; 3]);
    cy.ok(&["thread", "reply", id, "never mind"]);
    bo.ok(&["thread", "resolve", id]);
    settle(&users);
    assert_eq!(statuses(), ["resolved"; 3]);
    assert_eq!(ann.json(&["thread", "list"])[0]["group"], ann.json(&["group", "show", "Team"])["id"]);
}

#[test]
fn an_answer_that_overtakes_its_question_moves_below_it() {
    let hub = Hub::start();
    let users = around_one(&hub.url, ["Ann", "Bo", "Cy"]);
    let [ann, bo, cy] = &users;
    ann.ok(&["group", "create", "Team", "Bo", "Cy"]);
    settle(&users);
    ann.say("Team", "Friday?");
    cy.take_mail();
    bo.ok(&["check"]);
    bo.say("Team", "yes");
    cy.ok(&["check"]);
    cy.say("Team", "yes to what?");
    ann.ok(&["check"]);
    ann.say("Team", "to Friday");
    settle(&users);
    for member in &users {
        assert_eq!(member.group_texts("Team"), ["Friday?", "yes", "yes to what?", "to Friday"]);
    }
}

#[test]
fn an_admin_who_goes_back_to_a_backup_gets_their_own_changes_back() {
    let hub = Hub::start();
    let users = around_one(&hub.url, ["Ann", "Bo", "Cy"]);
    let [ann, _, cy] = &users;
    ann.ok(&["group", "create", "Team", "Bo", "Cy"]);
    settle(&users);
    ann.ok(&["backup", "old.tar"]);
    ann.ok(&["group", "remove", "Team", "Bo"]);
    settle(&users);
    cy.say("Team", "since the backup");
    settle(&users);
    ann.ok(&["restore", "old.tar", "--force"]);
    settle(&users);
    assert_eq!((ann.members_of("Team"), ann.group_texts("Team")), ("Ann* Cy".into(), vec!["since the backup".into()]));
}
