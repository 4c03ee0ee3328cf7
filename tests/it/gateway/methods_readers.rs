//! The tour's part about reading mail and acknowledging it.

use serde_json::json;

use super::methods::{Tour, each};

pub fn readers(tour: &mut Tour) {
    let peek = json!({ "reader": "clerk", "limit": 2 });
    let first = tour.call("mail.peek", peek.clone());
    assert_eq!((first["messages"].as_array().unwrap().len(), &first["more"]), (2, &json!(true)));
    assert_eq!(each(&tour.call("mail.peek", peek.clone())["messages"], "id"), each(&first["messages"], "id"));
    tour.change("mail.ack", json!({ "reader": "clerk", "id": first["messages"][0]["id"] }));
    assert_eq!(tour.call("mail.peek", peek)["messages"][0]["id"], first["messages"][1]["id"]);
    assert_eq!(tour.call("readers.list", json!({}))["items"][0]["name"], "clerk");
    tour.change("readers.remove", json!({ "name": "clerk" }));
    tour.refused("readers.remove", tour.keyed(json!({ "name": "clerk" })), "no reader called");
}
