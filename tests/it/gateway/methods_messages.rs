//! The tour's part about what is done to one message, and about groups.

use serde_json::json;

use super::methods::{Tour, each};
use crate::support::User;

pub fn messages(tour: &mut Tour) {
    let question = tour.wang.json(&["send", "Alice", "tea or coffee?", "--no-thread"])["id"].take();
    tour.wait_for("message.received", "tea or coffee?");
    let id = tour.change("send", json!({ "to": "老王", "message": "tae", "replyToId": question }))["messageId"].take();
    tour.deliver(&id);
    while !tour.client.event("message.confirmed").to_string().contains(id.as_str().unwrap()) {}
    assert_eq!(tour.change("messages.edit", json!({ "id": id, "text": "tea" }))["edited"], true);
    assert_eq!(tour.client.event("message.edited")["text"], "tea");
    assert_eq!(tour.call("messages.get", json!({ "id": id }))["reply_to"], question);
    let receipts = tour.call("messages.receipts", json!({ "id": id }));
    assert_eq!(each(&receipts["recipients"], "contact"), json!(["老王"]));

    tour.wang.ok(&["react", id.as_str().unwrap(), "👍"]);
    let reaction = json!({ "emoji": "👍", "by": tour.wang.openid, "removed": false });
    assert_eq!(tour.client.event("message.reacted")["reaction"], reaction);
    let reacted = tour.change("messages.react", json!({ "id": id, "emoji": ":+1:" }));
    assert_eq!(reacted["reactions"], json!([{ "emoji": "👍", "by": [tour.wang.openid, tour.alice.openid] }]));
    assert_eq!(tour.change("messages.forward", json!({ "id": id, "who": "老王" }))["forwarded"], true);
    assert_eq!(tour.change("messages.delete", json!({ "id": id }))["text"], "");
    assert_eq!(tour.client.event("message.deleted")["id"], id);

    assert_eq!(tour.change("conversations.setTimer", json!({ "who": "老王", "seconds": 3600 }))["timer"], 3600);
    assert_eq!(tour.change("profile.rename", json!({ "name": "Alicia" }))["name"], "Alicia");
    assert_eq!(tour.call("identity.get", json!({}))["name"], "Alicia");
}

pub fn groups(tour: &mut Tour) {
    let id = tour.change("groups.create", json!({ "name": "Crew", "who": ["老王"] }))["id"].take();
    assert_eq!(tour.client.event("group.changed")["group"], id);
    let sent = tour.change("send", json!({ "to": "Crew", "message": "all aboard" }))["messageId"].take();
    tour.deliver(&sent);
    tour.wang.ok(&["send", "Crew", "aye @Alicia"]);
    let heard = loop {
        let event = tour.client.event("message.received");
        if event["text"] == "aye @Alicia" {
            break event;
        }
    };
    let fields = ["group", "group_name", "peer", "mentions_me"].map(|field| &heard[field]);
    assert_eq!(json!(fields), json!([id, "Crew", tour.wang.openid, true]));
    let listed = tour.call("conversations.list", json!({}))["items"][0].take();
    assert_eq!(json!([listed["who"], listed["groupName"], listed["mentioned"]]), json!([id, "Crew", true]));
    assert_eq!(tour.change("conversations.markRead", json!({ "who": "Crew" }))["unread"], 0);
    assert_eq!(tour.change("conversations.update", json!({ "who": "Crew", "muted": true }))["muted"], true);
    tour.change("chat.send", json!({ "sessionKey": "Crew", "message": "cast off" }));
    let transcript = tour.call("chat.history", json!({ "sessionKey": id, "limit": 2 }));
    assert_eq!(each(&transcript["messages"], "senderLabel"), json!(["老王", null]));
    let thread = tour.change("threads.create", json!({ "who": "Crew", "subject": "Provisions" }));
    assert_eq!(thread["thread"]["group"], id);

    let cook = User::on(&tour.hub.url, "Cook");
    tour.alice.add("Cook", &cook);
    let members = |group: serde_json::Value| group["members"].as_array().unwrap().len();
    assert_eq!(members(tour.change("groups.add", json!({ "group": id, "who": ["Cook"] }))), 3);
    let promoted = tour.change("groups.setAdmin", json!({ "group": id, "who": ["Cook"], "admin": true }));
    assert_eq!(each(&promoted["members"], "admin"), json!([true, false, true]));
    assert_eq!(members(tour.change("groups.remove", json!({ "group": id, "who": ["Cook"] }))), 2);
    tour.change("groups.rename", json!({ "group": id, "name": "船员" }));
    assert_eq!(tour.call("groups.get", json!({ "group": "船员" }))["id"], id);
    assert!(tour.change("groups.invite", json!({ "group": id }))["link"].is_string());
    assert_eq!(tour.change("groups.accept", json!({ "group": id }))["request"], false);
    assert_eq!(each(&tour.call("groups.list", json!({}))["items"], "name"), json!(["船员"]));
    assert_eq!(tour.change("groups.leave", json!({ "group": id }))["left"], true);
}

#[test]
fn a_usual_token_revises_only_what_it_has_sent() {
    let tour = Tour::start();
    let mut agent = tour.served.connect(&tour.alice.token(&["--name", "helper"]));
    let mut other = tour.served.connect(&tour.alice.token(&["--name", "other"]));
    let users = tour.alice.json(&["send", "老王", "my own words"])["id"].take();
    let its =
        agent.call("send", json!({ "to": "老王", "message": "its words", "idempotencyKey": "a" }))["messageId"].take();
    for (method, params) in [
        ("messages.edit", json!({ "id": users, "text": "other words" })),
        ("messages.delete", json!({ "id": users })),
        ("messages.delete", json!({ "id": users, "forMe": true })),
        ("messages.delete", json!({ "id": its })),
    ] {
        assert_eq!(other.refused(method, tour.keyed(params))["code"], "FORBIDDEN", "{method}");
    }
    agent.call("messages.edit", json!({ "id": its, "text": "better words", "idempotencyKey": "b" }));
    assert_eq!(each(&tour.alice.json(&["history", "老王"]), "text"), json!(["my own words", "better words"]));
}
