//! The tour's part about the roster.

use serde_json::{Value, json};

use super::methods::{Tour, each};
use crate::support::User;

pub fn contacts(tour: &mut Tour) {
    let added = tour.change("contacts.add", json!({ "name": "Maria Silva", "tags": ["work"], "notes": "Lisbon" }));
    assert_eq!((&added["created"], &added["contact"]["tags"]), (&json!(true), &json!(["work"])));
    let first = tour.call("contacts.list", json!({ "limit": 1 }));
    let rest = tour.call("contacts.list", json!({ "offset": first["nextOffset"] }));
    assert_eq!(json!([first["items"][0], rest["items"][0]]), tour.alice.json(&["contacts"]));
    assert_eq!((&rest["total"], rest.get("nextOffset")), (&json!(2), None));
    assert_eq!(each(&tour.call("contacts.list", json!({ "query": "laowang" }))["items"], "name"), json!(["老王"]));

    tour.alice.ok(&["verify", "老王"]);
    let number = tour.call("encryption.get", json!({ "who": "老王" }))["safety_number"].clone();
    let confirm = |number: &Value| json!({ "who": "老王", "decision": "confirm", "safetyNumber": number });
    tour.refused("encryption.decide", tour.keyed(confirm(&"12345".into())), "no longer the one");
    assert_eq!(tour.change("encryption.decide", confirm(&number))["verified"], true);

    let updated = tour.change("contacts.update", json!({ "who": "Maria Silva", "phones": ["912 345 678", " "] }));
    assert_eq!((&updated["phones"], &updated["notes"]), (&json!(["912 345 678"]), &json!("Lisbon")));
    tour.change("contacts.rename", json!({ "who": "Maria Silva", "name": "Maria", "aliases": ["Mia"] }));
    let address = User::on(&tour.hub.url, "Maria").openid;
    tour.change("contacts.setAddresses", json!({ "who": "Mia", "openIds": [address] }));
    tour.refused("contacts.setAddresses", tour.keyed(json!({ "who": "Mia", "openIds": [tour.wang.openid] })), "老王");
    tour.change("contacts.remove", json!({ "who": "Mia" }));
    tour.refused("contacts.get", json!({ "who": "Mia" }), "Mia");
    assert_eq!(tour.change("contacts.undo", json!({}))["undone"], "contact.removed");
    assert_eq!(tour.call("contacts.get", json!({ "who": "Maria" }))["openIds"], json!([address]));
}

pub fn duplicates(tour: &mut Tour) {
    let asked = tour.change("contacts.add", json!({ "name": "Maria" }));
    assert_eq!((asked.get("contact"), each(&asked["alike"], "name")), (None, json!(["Maria"])));
    let second = tour.change("contacts.add", json!({ "name": "Maria", "tags": ["gym"], "ifAlike": "add_anyway" }));
    let [a, b] = [&asked["alike"][0], &second["contact"]].map(|it| format!("id:{}", it["id"].as_str().unwrap()));
    let listed = tour.call("duplicates.list", json!({}));
    assert_eq!(each(&listed["items"], "reason"), json!(["name_similarity"]));
    tour.change("duplicates.dismiss", json!({ "a": a, "b": b }));
    assert_eq!(tour.call("duplicates.list", json!({}))["total"], 0);
    assert_eq!(tour.change("duplicates.merge", json!({ "keep": a, "drop": b }))["tags"], json!(["work", "gym"]));

    for tag in ["choir", "chess"] {
        let added = tour.change("contacts.add", json!({ "name": "Ida Berg", "tags": [tag], "ifAlike": "add_anyway" }));
        let who = format!("id:{}", added["contact"]["id"].as_str().unwrap());
        tour.change("contacts.update", json!({ "who": who, "emails": ["ida@berg.example"] }));
    }
    let pair = &tour.call("duplicates.list", json!({}))["items"][0];
    assert_eq!((&pair["certain"], each(&pair["evidence"], "side")), (&json!(true), json!(["for", "for"])));
    let preview = &tour.call("duplicates.listCertain", json!({}))["items"][0];
    assert_eq!(preview["result"]["tags"], json!(["choir", "chess"]));
    let doubtful = json!({ "keep": "maria", "drop": ["ida-berg"] });
    let done = tour.change("duplicates.mergeCertain", json!({ "groups": [preview["group"], doubtful] }));
    assert_eq!(done, json!({ "merged": 1, "skipped": [doubtful] }));
}

pub fn strangers(tour: &mut Tour) {
    let [chen, seller, maria] = ["Chen", "Seller", "Maria"].map(|name| {
        let stranger = User::on(&tour.hub.url, name);
        stranger.ok(&["send", &tour.alice.openid, "hello", "--from", name]);
        tour.wait_for("message.received", &stranger.openid);
        stranger
    });
    let listed = tour.call("requests.list", json!({}))["items"].take();
    assert_eq!(each(&listed, "name"), json!(["Maria", "Seller", "Chen"]));
    assert_eq!(each(&listed, "namesake"), json!(["maria-silva", null, null]));
    assert_eq!(tour.change("requests.accept", json!({ "id": chen.openid }))["name"], "Chen");
    let linked = tour.change("requests.link", json!({ "id": maria.openid, "who": "Maria" }));
    assert_eq!(linked["openIds"][0], maria.openid);
    tour.change("requests.ignore", json!({ "id": seller.openid }));
    assert_eq!(tour.call("requests.list", json!({}))["total"], 0);

    tour.change("peers.block", json!({ "who": seller.openid }));
    seller.run(&["send", &tour.alice.openid, "buy"]).ends(1, "");
    tour.change("peers.unblock", json!({ "who": seller.openid }));
    seller.ok(&["send", &tour.alice.openid, "sorry"]);
    tour.wait_for("message.received", "sorry");
}

pub fn pending_names(tour: &mut Tour) {
    std::fs::write(tour.alice.home().join("chat.txt"), "Kevin\n".repeat(3) + &"Emma\n".repeat(4)).unwrap();
    tour.alice.ok(&["pending", "scan", "chat.txt"]);
    let listed = |tour: &mut Tour| -> Value { each(&tour.call("pending.list", json!({}))["items"], "name") };
    assert_eq!(listed(tour), json!(["Emma", "Kevin"]));
    assert_eq!(tour.change("pending.approve", json!({ "name": "emma" }))["name"], "Emma");
    assert_eq!(tour.change("pending.reject", json!({ "name": "kevin" }))["name"], "Kevin");
    assert_eq!(listed(tour), json!([]));
    for line in ["李丽去了", "我问李丽", "李丽说好"] {
        tour.change("send", json!({ "to": "老王", "message": line }));
    }
    assert_eq!(listed(tour), json!(["李丽"]));
    tour.change("pending.reject", json!({ "name": "李丽" }));
    std::fs::write(tour.alice.home().join("chat.txt"), "Lucy\n".repeat(3)).unwrap();
    tour.alice.ok(&["pending", "scan", "chat.txt"]);
    assert_eq!(tour.change("pending.alias", json!({ "name": "lucy", "who": "Emma" }))["aliases"], json!(["Lucy"]));
}
