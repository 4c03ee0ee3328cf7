//! The tour's part about files, and who may name a path.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use super::methods::Tour;

pub fn files(tour: &mut Tour) {
    let params = json!({ "who": "老王", "text": "notes", "name": "a.txt", "content": STANDARD.encode("hello") });
    let sent = tour.change("files.send", params);
    assert_eq!(sent["file"], json!({ "name": "a.txt", "size": 5, "state": "sending" }));
    let arrived = tour.deliver(&sent["id"]);
    assert_eq!(arrived.as_array().unwrap().last().unwrap()["file"]["state"], "ready");
    tour.refused("files.send", tour.keyed(json!({ "who": "老王", "name": "a.txt" })), "name and content");
    tour.refused("files.send", tour.keyed(json!({ "who": "老王", "path": "a.txt" })), "absolute");

    let bytes: Vec<u8> = (0..(10 << 20) + 1).map(|at| (at % 251) as u8).collect();
    tour.wang.write_file("big.bin", &bytes);
    let id = tour.wang.json(&["send", "Alice", "--file", "big.bin"])["id"].take();
    tour.wait_for("message.received", "big.bin");
    tour.refused("files.read", json!({ "id": id }), "not been fetched");
    tour.hub.stop();
    assert_eq!(tour.change("files.fetch", json!({ "id": id }))["message"]["file"]["state"], "fetching");
    assert_eq!(tour.change("files.cancel", json!({ "id": id }))["message"]["file"]["state"], "offered");
    tour.hub.restart();
    tour.change("files.fetch", json!({ "id": id }));
    tour.wait_for("file.received", "big.bin");
    assert_eq!(tour.call("files.status", json!({ "id": id }))["done"], bytes.len());
    let end = tour.call("files.read", json!({ "id": id, "offset": bytes.len() - 9 }));
    assert_eq!(end, json!({ "content": STANDARD.encode(&bytes[bytes.len() - 9..]) }));
    let saved = tour.change("files.save", json!({ "id": id, "path": tour.alice.home() }));
    assert!(std::fs::read(saved["file"].as_str().unwrap()).unwrap() == bytes);
    tour.change("conversations.markRead", json!({ "who": "老王" }));
}

#[test]
fn only_an_admin_reads_or_writes_a_path() {
    let mut tour = Tour::start();
    let secret = tour.alice.data_dir().join("keys.json");
    let id = tour.change("files.send", json!({ "who": "老王", "path": secret }))["id"].take();
    let target = tour.alice.home().join("written");
    tour.client = tour.served.connect(&tour.alice.token(&["--name", "writer", "--scopes", "read,write"]));
    tour.refused("files.send", tour.keyed(json!({ "who": "老王", "path": secret })), "admin");
    tour.refused("files.save", tour.keyed(json!({ "id": id, "path": target })), "admin");
    assert!(!target.exists());
    assert_eq!(tour.alice.json(&["history", "老王"]).as_array().unwrap().len(), 1);
}
