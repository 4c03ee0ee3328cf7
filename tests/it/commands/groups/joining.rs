//! Strangers' groups, invitations into a group, and who can be a member.

use serde_json::json;

use super::{around_one, settle};
use crate::support::{Hub, StandIn, User};

#[test]
fn a_strangers_group_waits_in_requests_and_pins_no_key() {
    let hub = Hub::start();
    let users = ["Ann", "Bo", "Cy"].map(|name| User::on(&hub.url, name));
    let [ann, bo, cy] = &users;
    let made = ann.json(&["group", "create", "Bob", &bo.openid, &cy.openid]);
    ann.say("Bob", "welcome");
    settle(&users);
    let requests = bo.json(&["requests"]);
    assert_eq!(json!([requests[0]["id"], requests[0]["openid"]]), json!([made["id"], ann.openid]));
    assert_eq!(requests[0]["messages"][1]["text"], "welcome");
    assert_eq!(bo.json(&["group", "list"]), json!([]));
    let database = rusqlite::Connection::open(bo.data_dir().join("history.db")).unwrap();
    let pins = || database.query_row("SELECT count(identity) FROM peer_keys", [], |row| row.get::<_, u32>(0)).unwrap();
    assert_eq!(pins(), 1);

    // Its name catches nothing that may be meant for someone else.
    bo.run(&["send", "Bob", "private"]).ends(1, "waits in Requests");
    bo.ok(&["add", "Bobby", &User::on(&hub.url, "Bobby").openid]);
    bo.run(&["send", "Bob", "private"]).ends(3, "Bobby");

    cy.ok(&["requests", "ignore", "Bob"]);
    assert_eq!(cy.json(&["requests"]), json!([]));
    bo.ok(&["requests", "accept", made["id"].as_str().unwrap()]);
    assert_eq!(pins(), 2);
    bo.say("Bob", "thanks");
    assert_eq!(cy.json(&["requests"])[0]["messages"][2]["text"], "thanks");
    cy.ok(&["group", "leave", "Bob"]);
    settle(&users);
    assert_eq!(cy.json(&["requests"]), json!([]));
    assert_eq!(bo.json(&["group", "list"])[0]["members"].as_array().unwrap().len(), 2);
}

#[test]
fn an_invitation_leads_into_a_group_until_a_member_is_removed() {
    let hub = Hub::start();
    let [ann, bo] = around_one(&hub.url, ["Ann", "Bo"]);
    ann.ok(&["group", "create", "产品组", "Bo"]);
    bo.ok(&["check"]);
    bo.run(&["group", "invite", "产品组"]).ends(1, "Only an admin");
    let invitation = ann.ok(&["group", "invite", "产品组"]);
    let guest = User::new();
    assert!(guest.ok(&["join", &invitation, "--name", "Guest"]).contains("产品组"));
    let users = [ann, bo, guest];
    settle(&users);
    let [ann, bo, guest] = &users;
    guest.say("产品组", "hello all");
    assert_eq!(bo.json(&["check"])[0]["text"], "hello all");
    assert_eq!((bo.members_of("产品组").as_str(), ann.json(&["requests"])), ("Ann* Bo Guest", json!([])));

    ann.ok(&["group", "remove", "产品组", "Guest"]);
    guest.ok(&["join", &invitation]);
    settle(&users);
    assert_eq!(ann.members_of("产品组"), "Ann* Bo");
    assert!(guest.ok(&["history", "Ann"]).contains("no longer leads into the group"));
}

#[test]
#[ignore = "needs the stand-in"]
fn on_another_server_a_member_needs_a_key_and_a_guest_is_added_once_accepted() {
    let server = StandIn::start(&[]);
    let [ann, bo] = around_one(&server.url, ["Ann", "Bo"]);
    ann.add("Cy", &User::on(&server.url, "Cy"));
    ann.run(&["group", "create", "Team", "Bo", "Cy"]).ends(1, "No key is known for Cy");
    assert_eq!(ann.json(&["group", "list"]), json!([]));
    ann.ok(&["group", "create", "Team", "Bo"]);

    let guest = User::new();
    guest.ok(&["join", &ann.ok(&["group", "invite", "Team"]), "--name", "Guest"]);
    ann.ok(&["requests", "accept", "Guest"]);
    let users = [ann, bo, guest];
    settle(&users);
    assert_eq!(users[1].members_of("Team"), "Ann* Bo Guest");
    assert_eq!(users[2].members_of("Team"), "Ann* Bo Guest");
}

#[test]
fn a_name_that_fits_two_is_never_guessed() {
    let hub = Hub::start();
    let users = around_one(&hub.url, ["Ann", "Bo Li", "Cy"]);
    let [ann, bo, cy] = &users;
    let made = ann.json(&["group", "create", "Launch", "Bo Li", "Cy"]);
    let id = made["id"].as_str().unwrap();
    settle(&users);
    assert_eq!(ann.json(&["send", "Launch", "@bo, look"])["mentions"], json!([bo.openid]));
    assert_eq!(ann.json(&["send", "Launch", "@all"])["mentions"].as_array().unwrap().len(), 2);

    bo.add("Launch", cy);
    bo.run(&["send", "Launch", "for everyone"]).ends(3, id);

    let impostor = User::on(&hub.url, "Bo Li");
    impostor.ok(&["join", &ann.ok(&["group", "invite", id])]);
    ann.ok(&["check"]);
    ann.run(&["group", "remove", id, "Bo Li"]).ends(3, &impostor.openid);
    ann.ok(&["group", "remove", id, "~Bo Li"]);
    assert_eq!(ann.json(&["group", "show", id])["members"][1]["openid"], bo.openid);
    assert_eq!(ann.members_of(id), "Ann* Bo Li Cy");
}
