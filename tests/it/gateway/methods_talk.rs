//! The tour's part about messages, threads and meetings.

use chrono::{Duration, Utc};
use serde_json::{Value, json};

use super::methods::{Tour, each, without_nulls};
use crate::support::{Hub, User};

pub fn conversations(tour: &mut Tour) {
    for text in ["one", "two", "three"] {
        tour.wang.ok(&["send", "Alice", text]);
    }
    tour.wait_for("message.received", "three");
    let listed = tour.call("conversations.list", json!({ "unreadOnly": true }))["items"][0].take();
    assert_eq!(json!([listed["contact"], listed["unread"], listed["preview"]]), json!(["老王", 3, "three"]));

    let latest = tour.call("conversations.history", json!({ "who": listed["who"], "limit": 2 }));
    assert_eq!(latest["messages"], without_nulls(tour.alice.json(&["history", "老王", "--limit", "2"])));
    let earlier = tour.call("conversations.history", json!({ "who": "老王", "before": latest["nextBefore"] }));
    assert_eq!((each(&earlier["messages"], "text"), earlier.get("nextBefore")), (json!(["one"]), None));
    let id = &latest["messages"][0]["id"];
    let around = tour.call("conversations.history", json!({ "who": "老王", "around": id, "limit": 3 }));
    assert_eq!((each(&around["messages"], "text"), around.get("nextBefore")), (json!(["one", "two", "three"]), None));
    let alone = tour.call("conversations.history", json!({ "who": "老王", "around": id, "limit": 1 }));
    assert_eq!((each(&alone["messages"], "text"), &alone["nextBefore"]), (json!(["two"]), &latest["nextBefore"]));
    tour.refused("conversations.history", json!({ "who": "老王", "around": id, "before": 1 }), "one of them");
    tour.refused("conversations.history", json!({ "who": "老王", "around": "no-such-id" }), "No message");

    let read = tour.change("conversations.markRead", json!({ "who": "老王", "through": earlier["through"] }));
    assert_eq!(read["unread"], 2);
    let marked = tour.change("conversations.update", json!({ "who": "老王", "pinned": true }));
    assert_eq!([&marked["pinned"], &marked["muted"]], [true, false]);
}

pub fn threads(tour: &mut Tour) {
    let created = tour.change("threads.create", json!({ "who": "老王", "subject": "Trip", "payload": { "days": 3 } }));
    let id = created["thread"]["thread_id"].as_str().unwrap();
    let replied = tour.change("threads.reply", json!({ "id": id, "text": "by train?" }));
    assert_eq!(each(&tour.deliver(&replied["message"]["id"]), "text"), json!(["Trip", "by train?"]));
    tour.wang.ok(&["thread", "reply", id, "by boat"]);
    tour.wait_for("message.received", "by boat");
    let got = tour.call("threads.get", json!({ "id": id, "with": "老王", "limit": 2 }));
    assert_eq!(each(&got["history"]["messages"], "text"), json!(["by train?", "by boat"]));
    assert_eq!(json!([got["thread"]]), tour.alice.json(&["thread", "list"]));
    assert_eq!((&got["thread"]["payload"], &got["thread"]["unread"]), (&json!({ "days": 3 }), &json!(1)));
    assert_eq!(tour.change("conversations.markRead", json!({ "who": "老王" }))["unread"], 0);

    let active = |tour: &mut Tour| tour.call("threads.list", json!({ "status": "active" }))["total"].take();
    assert_eq!(tour.change("threads.reopen", json!({ "id": id })).get("message"), None);
    tour.change("threads.resolve", json!({ "id": id }));
    assert_eq!(active(tour), 0);
    tour.change("threads.reopen", json!({ "id": id }));
    assert_eq!(active(tour), 1);
    assert_eq!(tour.change("messages.send", json!({ "who": "老王", "text": "ok", "thread": id }))["thread_id"], id);
}

pub fn meetings(tour: &mut Tour) {
    let plan = tour.call("meetings.read", json!({ "sentence": "约老王明天晚上七点在海边咖啡馆见面" }));
    assert_eq!([&plan["contact"], &plan["location"]], ["老王", "海边咖啡馆"]);
    assert_eq!(tour.call("meetings.list", json!({}))["total"], 0);
    let proposal = json!({ "who": plan["who"], "time": plan["time"], "location": plan["location"] });
    let id = tour.change("meetings.propose", proposal)["meeting"]["id"].take();
    assert_eq!(tour.change("meetings.withdraw", json!({ "id": id }))["meeting"]["state"], "withdrawn");

    let id = offer_from_wang(tour, 3, "pier");
    assert_eq!(tour.change("meetings.reject", json!({ "id": id, "notes": "away" }))["meeting"]["state"], "rejected");

    let id = offer_from_wang(tour, 4, "market");
    let got = tour.call("meetings.get", json!({ "id": id }));
    assert!(got["suggestions"][0].is_string() && got["moves"][0]["type"] == "proposal", "{got}");
    let countered = tour.change("meetings.counter", json!({ "id": id, "location": "library" }))["meeting"].take();
    assert_eq!((&countered["time"], &countered["round"]), (&got["meeting"]["time"], &json!(2)));

    let id = offer_from_wang(tour, 5, "lighthouse");
    tour.refused("meetings.accept", tour.keyed(json!({ "id": id, "round": 2 })), "not what was offered");
    let agreed = tour.change("meetings.accept", json!({ "id": id, "round": 1 }))["meeting"].take();
    assert_eq!(tour.call("meetings.list", json!({ "state": "agreed", "with": "老王" }))["items"], json!([agreed]));
    assert_eq!(tour.call("meetings.list", json!({}))["items"], without_nulls(tour.alice.json(&["meetings"])));
    assert_eq!(each(&tour.call("availability.busy", json!({}))["items"], "meeting"), json!([id]));
    let clashing = json!({ "who": "老王", "time": agreed["time"], "location": "park" });
    tour.refused("meetings.propose", tour.keyed(clashing), "clashes");
}

fn offer_from_wang(tour: &mut Tour, days_ahead: i64, place: &str) -> Value {
    let time = (Utc::now() + Duration::days(days_ahead)).format("%FT11:00:00+00:00").to_string();
    let id = tour.wang.json(&["date", "Alice", "proposal", "--time", &time, "--location", place])["id"].take();
    tour.wait_for("meeting.proposed", id.as_str().unwrap());
    id
}

pub fn outbox(tour: &mut Tour) {
    let elsewhere = User::on(&Hub::start().url, "Nobody").openid;
    let id = tour.change("send", json!({ "to": elsewhere, "message": "anyone there?" }))["messageId"].take();
    let ours = |tour: &mut Tour| {
        let listed = tour.call("outbox.list", json!({}));
        listed["items"].as_array().unwrap().iter().find(|message| message["id"] == id).cloned()
    };
    tour.wait_for("message.failed", id.as_str().unwrap());
    assert_eq!(ours(tour).unwrap()["failure"]["reason"], "unknown_recipient");
    assert_eq!(tour.change("outbox.retry", json!({ "id": id }))["state"], "queued");
    tour.wait_for("message.failed", id.as_str().unwrap());
    assert_eq!(tour.change("outbox.discard", json!({ "id": id }))["text"], "anyone there?");
    assert_eq!(ours(tour), None);
}
