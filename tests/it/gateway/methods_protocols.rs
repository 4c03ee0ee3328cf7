//! The tour's part about other agents' protocols.

use serde_json::json;

use super::methods::{Tour, each};

pub fn protocols(tour: &mut Tour) {
    let chess = json!({ "protocol": "chess/v1" });
    let claim = tour.change("protocols.claim", chess.clone());
    assert_eq!(tour.call("protocols.list", json!({}))["items"], json!([claim]));
    tour.wang.ok(&["protocol", "claim", "chess/v1"]);

    // Its nulls are its own, and stay.
    let structured = json!({ "move": "e4", "offer": null });
    let sent = tour.change("protocols.send", json!({ "to": "老王", "protocol": "chess/v1", "structured": structured }));
    assert_eq!(sent["structured"], structured);
    assert_eq!(tour.deliver(&sent["id"]).as_array().unwrap().last().unwrap()["structured"], structured);
    tour.wang.ok(&["send", "Alice", "--protocol", "chess/v1", r#"{"move":"e5","offer":null}"#]);
    let mut answer = tour.client.event("message.received");
    while answer["protocol"] != "chess/v1" {
        answer = tour.client.event("message.received");
    }
    assert_eq!(answer["structured"], json!({ "move": "e5", "offer": null }));

    let accept = json!({ "to": "老王", "protocol": "ocean-date/negotiate/v1", "structured": { "type": "accept" } });
    tour.refused("protocols.send", tour.keyed(accept), "own protocols");
    assert_eq!(each(&tour.change("protocols.release", chess)["released"], "protocol"), json!(["chess/v1"]));
}
