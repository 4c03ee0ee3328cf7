//! The tour's part about polls, and about moving and cancelling meetings.

use serde_json::{Value, json};

use super::methods::{Tour, each};

const TIMES: [&str; 3] = ["2077-01-08T19:00:00+08:00", "2077-01-09T14:00:00+08:00", "2077-01-10T12:00:00+08:00"];

pub fn moving_and_cancelling(tour: &mut Tour) {
    let offer = json!({ "who": "老王", "time": TIMES[0], "location": "Zoom", "title": "Call" });
    let offered = tour.change("meetings.propose", offer);
    assert_eq!(json!([offered["meeting"]["title"], offered["meeting"]["durationMinutes"]]), json!(["Call", 30]));
    let id = &offered["meeting"]["id"];
    accept_as_wang(tour, &offered);

    let moved = tour.change("meetings.move", json!({ "id": id, "time": "8pm" }));
    assert_eq!(
        json!([moved["meeting"]["replaces"], moved["meeting"]["time"]]),
        json!([id, "2077-01-08T20:00:00+08:00"])
    );
    accept_as_wang(tour, &moved);
    tour.wait_for("meeting.moved", id.as_str().unwrap());
    tour.refused("meetings.cancel", tour.keyed(json!({ "id": id })), "has been moved");
    let cancelled = tour.change("meetings.cancel", json!({ "id": moved["meeting"]["id"], "notes": "ill" }));
    assert_eq!(cancelled["meeting"]["state"], "cancelled");
}

fn accept_as_wang(tour: &mut Tour, offered: &Value) {
    let id = offered["meeting"]["id"].as_str().unwrap();
    tour.deliver(&offered["message"]["id"]);
    tour.wang.ok(&["date", "Alice", "accept", "--id", id]);
    tour.wait_for("meeting.agreed", id);
}

pub fn polls(tour: &mut Tour) {
    let group = tour.change("groups.create", json!({ "name": "Diners", "who": ["老王"] }))["id"].take();
    let plan = tour.call("meetings.read", json!({ "sentence": "dinner with Diners next Friday or Saturday" }));
    assert_eq!(json!([plan["group"], plan["questions"], plan["time"]]), json!([group, [], null]));
    let times = each(&plan["options"], "time");
    let opened =
        tour.change("polls.create", json!({ "group": group, "times": times, "title": "Dinner", "force": true }));
    let id = opened["poll"]["id"].as_str().unwrap();
    assert_eq!(each(&opened["poll"]["options"], "time"), times);
    assert_eq!(tour.change("polls.cancel", json!({ "id": id }))["poll"]["state"], "cancelled");

    let opened = tour.change("polls.create", json!({ "group": "Diners", "times": TIMES[..2], "title": "Dinner" }));
    let id = opened["poll"]["id"].as_str().unwrap();
    tour.deliver(&opened["message"]["id"]);
    tour.wang.ok(&["poll", "vote", id, "2"]);
    tour.wait_for("poll.voted", id);
    let got = tour.call("polls.get", json!({ "id": id }));
    assert_eq!(json!([got["poll"]["best"], each(&got["fits"], "clashes")]), json!([2, [[], []]]));
    assert_eq!(tour.change("polls.decide", json!({ "id": id, "option": 2 }))["poll"]["awaited"], json!([]));
    assert_eq!(each(&tour.call("meetings.list", json!({ "with": "Diners" }))["items"], "time"), json!([TIMES[1]]));
    assert_eq!(tour.call("meetings.get", json!({ "id": id }))["poll"]["decided"], 2);
    tour.refused("meetings.get", json!({ "id": id, "with": "老王" }), "No meeting");
    let moved = tour.change("meetings.move", json!({ "id": id, "times": [TIMES[0], TIMES[2]] }));
    assert_eq!(json!([moved["poll"]["state"], moved["poll"]["replaces"]]), json!(["open", id]));
    tour.change("meetings.cancel", json!({ "id": id }));

    let theirs = tour.wang.json(&["poll", "create", "Diners", "--time", TIMES[0], TIMES[2]])["id"].take();
    let id = theirs.as_str().unwrap();
    tour.wait_for("poll.opened", id);
    tour.refused("polls.decide", tour.keyed(json!({ "id": id, "option": 1 })), "Only 老王");
    let voted = tour.change("polls.vote", json!({ "id": id, "options": [1] }));
    assert_eq!(voted["poll"]["options"][0]["votes"], json!([tour.wang.openid, tour.alice.openid]));
    assert_eq!(each(&tour.call("polls.list", json!({ "group": group, "state": "open" }))["items"], "id"), json!([id]));
    tour.wang.ok(&["poll", "decide", id, "2"]);
    tour.wait_for("poll.decided", id);
    tour.refused("meetings.counter", tour.keyed(json!({ "id": id, "time": "3pm" })), "poll vote");
    assert_eq!(tour.change("meetings.reject", json!({ "id": id }))["meeting"]["state"], "rejected");
    assert_eq!(tour.change("meetings.accept", json!({ "id": id }))["meeting"]["state"], "agreed");
}

#[test]
fn a_token_that_only_reads_takes_no_step_and_a_repeat_opens_no_second_poll() {
    let mut tour = Tour::start();
    tour.change("groups.create", json!({ "name": "Diners", "who": ["老王"] }));
    let mut reader = tour.served.connect(&tour.alice.token(&["--scopes", "read"]));
    for method in ["meetings.move", "meetings.cancel", "polls.create", "polls.vote", "polls.decide", "polls.cancel"] {
        assert_eq!(reader.refused(method, tour.keyed(json!({})))["code"], "FORBIDDEN", "{method}");
    }
    let params = tour.keyed(json!({ "group": "Diners" }));
    assert_eq!(tour.call("polls.create", params.clone())["poll"], tour.call("polls.create", params)["poll"]);
    assert_eq!(reader.call("polls.list", json!({}))["total"], 1);

    std::fs::write(tour.alice.home().join("scout.json"), r#"{ "subscribe": ["meeting.*"] }"#).unwrap();
    tour.alice.ok(&["agent", "register", "--name", "scout", "--permissions", "scout.json"]);
    let mut scout = tour.served.connect(&tour.alice.token(&["--agent", "scout"]));
    assert_eq!(scout.refused("events.query", json!({ "types": ["poll.*"] }))["code"], "FORBIDDEN");
}
