//! The user watches what their agent sends.

use serde_json::json;

use crate::support::term::{Key, Term};
use crate::support::{Hub, friends};

#[test]
fn an_agents_message_appears_live_with_its_name_and_the_users_own_without() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "my own words"]);
    let english = alice.screen();
    let chinese = Term::spawn(alice.command().args(["--lang", "zh"]), 80, 24);
    chinese.wait_for("my own words");
    let served = alice.serve();
    let mut client = served.connect(&alice.token(&["--name", "Claude"]));

    client.call("send", json!({ "to": "老王", "message": "周五见", "idempotencyKey": "a" }));
    english.wait_row(&["me", "周五见", "via Claude ✓"]);
    chinese.wait_row(&["我", "周五见", "Claude 代发 ✓"]);

    // A full first line keeps all of its words, and the name goes beneath.
    client.call("send", json!({ "to": "老王", "message": "ox ".repeat(30), "idempotencyKey": "b" }));
    english.wait_until("both are marked, and no word is cut", |screen| {
        let pane: String = screen.lines().filter_map(|row| row.rsplit('│').nth(1)).collect();
        pane.matches("via Claude").count() == 2 && pane.matches("ox").count() == 30
    });
}

#[test]
fn an_agents_listing_is_published_only_when_the_user_approves_its_dialog() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    alice.ok(&["send", "老王", "hello"]);
    let mut screen = alice.screen();
    let served = alice.serve();
    // A draft keeps dialogs from opening by themselves.
    screen.type_text("draft");
    screen.wait_for("draft");
    let listing = json!({ "kind": "offer", "title": "Kettle", "description": "Copper", "priceCents": 7_950,
                          "delivery": ["mail"], "idempotencyKey": "a" });
    served.connect(&alice.token(&["--name", "Claude"])).call("market.post", listing);
    screen.wait_for("1 to review");
    screen.press(Key::Ctrl('g'));
    screen.wait_for("Claude asks to publish a listing");
    screen.wait_for("¥79.50");
    screen.press(Key::Enter);
    screen.wait_gone("Claude asks");
    screen.press(Key::Ctrl('g'));
    screen.wait_for("Claude asks");
    assert_eq!(alice.json(&["market", "listings"]), json!([]));
    screen.press(Key::Right);
    screen.press(Key::Enter);
    screen.wait_gone("1 to review");
    assert_eq!(alice.json(&["market", "listings"])[0]["title"], "Kettle");
}
