//! The tour's part about the market, and what a token without the admin scope may do there.

use serde_json::{Value, json};

use super::methods::{Tour, each, without_nulls};
use crate::support::gateway::Client;
use crate::support::term::eventually;
use crate::support::{Hub, User, friends};

fn post(seller: &User, title: &str) -> String {
    let details = ["--description", "as new", "--price", "100", "--delivery", "mail", "--yes"];
    seller.json(&[&["market", "post", "offer", "--title", title], &details[..]].concat())["id"].as_str().unwrap().into()
}

/// Fetches mail until the only deal is in this state.
#[track_caller]
fn reaches(user: &User, state: &str) {
    let state_now = || (user.ok(&["check"]), user.json(&["market", "deals"])[0]["state"].take()).1;
    assert!(eventually(|| state_now() == state), "{} is not {state}", state_now());
}

fn kettle() -> Value {
    json!({ "kind": "offer", "title": "Kettle", "description": "Copper", "priceCents": 10_000, "delivery": ["mail"] })
}

pub fn market(tour: &mut Tour) {
    let listing = tour.change("market.post", kettle())["listing"].take();
    assert_eq!(tour.change("market.post", kettle())["listing"], listing);
    assert_eq!(tour.call("market.listings", json!({}))["items"], tour.alice.json(&["market", "listings"]));
    tour.change("market.setPaymentCode", json!({ "code": "wxp://kettle" }));

    let wishes = json!({ "listings": [listing["id"]], "limitPriceCents": 7_350 });
    let mandate = tour.change("market.mandate", wishes)["mandate"].take();
    assert_eq!(mandate["limits"]["priceCents"], 7_350);
    assert_eq!(
        tour.call("market.mandates", json!({}))["items"],
        without_nulls(tour.alice.json(&["market", "mandates"]))
    );
    let id = tour.wang.json(&["market", "offer", listing["id"].as_str().unwrap(), "--price", "50"])["id"].take();
    let deal = id.as_str().unwrap();
    tour.wait_for("deal.offered", "\"round\":2");
    assert_eq!(tour.call("market.report", json!({}))["mandates"][0]["open"], 1);
    assert!(eventually(|| tour.alice.json(&["outbox"]) == json!([])));
    assert_eq!(tour.change("market.revoke", json!({ "id": mandate["id"] }))["state"], "revoked");
    tour.wait_for("mandate.stopped", "revoked");

    let shown = tour.call("market.show", json!({ "id": id }));
    assert_eq!(shown["moves"], without_nulls(tour.alice.json(&["market", "show", deal]))["moves"]);
    assert!(shown["moves"][1]["explanation"].is_string(), "{shown}");
    let offered = tour.change("market.offer", json!({ "id": id, "priceCents": 8_000, "payment": "before" }));
    tour.deliver(&offered["message"]["id"]);
    tour.wang.ok(&["market", "accept", deal, "--yes"]);
    tour.wait_for("deal.agreed", "8000");
    let stale = tour.keyed(json!({ "id": id, "action": "order", "version": shown["version"] }));
    tour.refused("market.step", stale, "agreed");
    let ordered = tour.change("market.step", json!({ "id": id, "action": "order" }));
    assert_eq!([&ordered["deal"]["state"], &ordered["message"]["deal"]["action"]], ["ordered", "order"]);
    tour.deliver(&ordered["message"]["id"]);
    tour.wang.ok(&["market", "confirm", deal, "--yes"]);
    tour.wait_for("deal.payment_requested", deal);
    assert_eq!(tour.call("market.show", json!({ "id": id }))["paymentCode"], "wxp://kettle");
    tour.wang.ok(&["send", "Alice", "--protocol", "ocean-deal/v1", r#"{"action": "haggle"}"#]);
    tour.wait_for("deal.refused", "reason");
    let listed = tour.call("market.deals", json!({ "state": "confirmed", "with": "老王" }));
    assert_eq!(listed["items"], without_nulls(tour.alice.json(&["market", "deals"])));

    post(&tour.wang, "Lantern");
    let found = tour.call("market.search", json!({ "query": "lantern", "kind": "offer" }));
    assert_eq!(each(&found["listings"]["items"], "title"), json!(["Lantern"]));
    tour.change("market.unlist", json!({ "id": listing["id"] }));
    assert_eq!(tour.call("market.listings", json!({}))["total"], 0);
}

fn keyed(agent: &Client, mut params: Value) -> Value {
    params["idempotencyKey"] = format!("key-{}", agent.frames.len()).into();
    params
}

#[track_caller]
fn change(agent: &mut Client, method: &str, params: Value) -> Value {
    agent.call(method, keyed(agent, params))
}

#[test]
fn without_the_admin_scope_a_listing_or_mandate_only_waits_for_the_user_and_no_limit_is_told() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let served = alice.serve();
    let mut agent = served.connect(&alice.token(&["--name", "Claude"]));

    let replaced = change(&mut agent, "market.post", kettle())["requestId"].to_string();
    let asked = change(&mut agent, "market.post", kettle());
    let request = asked["requestId"].to_string();
    let listing = asked["listing"]["id"].as_str().unwrap();
    assert_eq!(wang.json(&["market", "search"]), json!([]));
    assert_eq!(each(&alice.json(&["market", "requests"]), "agent"), json!(["Claude"]));
    alice.run(&["market", "requests", "approve", &replaced, "--yes"]).ends(1, "is not waiting");
    alice.run(&["market", "requests", "approve", &request]).ends(1, "¥100");
    alice.ok(&["market", "requests", "approve", &request, "--yes"]);
    assert_eq!(agent.event("market.request_answered")["approved"], true);
    assert_eq!(each(&wang.json(&["market", "search"]), "id"), json!([listing]));

    let lowest = json!({ "listings": [listing], "limitPriceCents": 1 });
    let lower = change(&mut agent, "market.mandate", lowest.clone());
    alice.ok(&["market", "requests", "dismiss", &lower["requestId"].to_string()]);
    assert_eq!(agent.event("market.request_answered")["approved"], false);
    alice.ok(&["market", "mandate", listing, "--limit-price", "73.57", "--yes"]);
    assert_eq!(agent.refused("market.mandate", keyed(&agent, lowest))["code"], "FORBIDDEN");
    assert_eq!(alice.json(&["market", "mandates"])[0]["limits"]["priceCents"], 7_357);

    let id = wang.json(&["market", "offer", listing, "--price", "50"])["id"].take();
    while agent.event("deal.offered")["round"] != 2 {}
    assert_eq!(agent.call("market.show", json!({ "id": id }))["moves"][1]["automatic"], true);
    assert_eq!(agent.call("market.mandates", json!({}))["total"], 1);
    agent.call("market.report", json!({}));
    let heard = json!(agent.frames).to_string();
    for secret in [":7357,", ":7357}", "73.57", "explanation", "limits"] {
        assert!(!heard.contains(secret), "{secret} is in {heard}");
    }
    for (method, params) in [("market.unlist", json!({ "id": listing })), ("market.setPaymentCode", json!({}))] {
        assert_eq!(agent.refused(method, keyed(&agent, params))["code"], "FORBIDDEN");
    }
}

#[test]
fn without_the_admin_scope_no_step_is_sent() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let listing = post(&wang, "Lantern");
    let served = alice.serve();
    let mut agent = served.connect(&alice.token(&["--name", "Claude"]));
    let offer = json!({ "id": listing, "priceCents": 9_000 });
    assert_eq!(agent.refused("market.offer", keyed(&agent, offer.clone()))["details"]["field"], "id");
    agent.call("market.search", json!({}));
    let request = change(&mut agent, "market.offer", offer)["requestId"].to_string();
    assert_eq!(alice.json(&["market", "deals"]), json!([]));
    alice.ok(&["market", "requests", "approve", &request, "--yes"]);
    reaches(&wang, "negotiating");
    let id = wang.json(&["market", "deals"])[0]["id"].as_str().unwrap().to_owned();
    wang.ok(&["market", "accept", &id, "--yes"]);
    wang.ok(&["market", "order", &id, "--yes"]);
    agent.event("deal.ordered");

    let asked = change(&mut agent, "market.step", json!({ "id": id, "action": "confirm" }));
    assert_eq!(json!([asked["awaitsUser"], asked["deal"]["state"], asked["message"]]), json!([true, "ordered", null]));
    assert_eq!(agent.event("deal.step_requested")["agent"], "Claude");
    assert!(alice.ok(&["market", "show", &id]).contains("Claude asks you to confirm"));
    let early = agent.refused("market.step", keyed(&agent, json!({ "id": id, "action": "paid" })));
    assert!(early["message"].as_str().unwrap().contains("out of order"), "{early}");
    assert_eq!(alice.json(&["market", "deals"])[0]["state"], "ordered");
}

#[test]
fn bad_params_are_refused_by_name_before_the_user_is_asked() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let listing = post(&wang, "Lantern");
    let served = alice.serve();
    let mut agent = served.connect(&alice.token(&[]));
    agent.call("market.search", json!({}));
    let mut refused = |method: &str, mut params: Value, field: &str, value: Value| {
        params[field] = value;
        assert_eq!(agent.refused(method, keyed(&agent, params))["details"]["field"], field);
    };
    for price in [json!(-1), json!(79.5), json!(1e30), json!(u64::MAX), json!("80")] {
        refused("market.post", kettle(), "priceCents", price);
    }
    refused("market.post", kettle(), "currency", json!("yuan!"));
    refused("market.post", kettle(), "delivery", json!([]));
    let wishes = json!({ "listings": [listing], "limitPriceCents": 9_000, "until": "tomorrow 5pm" });
    refused("market.mandate", wishes.clone(), "until", Value::Null);
    refused("market.mandate", wishes.clone(), "until", json!("purple"));
    refused("market.mandate", wishes, "openPriceCents", json!(9_500));
    refused("market.step", json!({ "id": "dl" }), "action", json!("payment_code"));
    assert_eq!(alice.json(&["market", "requests"]), json!([]));

    let titled = |number: u32| {
        let mut listing = kettle();
        listing["title"] = number.to_string().into();
        listing
    };
    for number in 0..20 {
        drop(change(&mut agent, "market.post", titled(number)));
    }
    agent.refused("market.post", keyed(&agent, titled(20)));
    assert_eq!(alice.json(&["market", "requests"]).as_array().unwrap().len(), 20);
}

#[test]
fn a_step_binds_to_the_offer_that_the_caller_saw() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let listing = post(&alice, "Lantern");
    let served = alice.serve();
    let mut clients = [&["--scopes", "read,write,admin"][..], &[]].map(|flags| served.connect(&alice.token(flags)));
    let id = wang.json(&["market", "offer", &listing, "--price", "90"])["id"].take();
    for client in &mut clients {
        assert_eq!(client.event("deal.offered")["round"], 1);
        client.call("market.show", json!({ "id": id }));
    }
    wang.ok(&["market", "offer", &listing, "--price", "9"]);
    for client in &mut clients {
        assert_eq!(client.event("deal.offered")["round"], 2);
        for params in [json!({ "id": id, "action": "accept" }), json!({ "id": id, "action": "accept", "round": 1 })] {
            let refusal = client.refused("market.step", keyed(client, params));
            assert!(refusal["message"].as_str().unwrap().contains("¥9 "), "{refusal}");
        }
    }

    // An agent's request goes with the offer that it was for.
    let [admin, agent] = &mut clients;
    assert_eq!(change(agent, "market.step", json!({ "id": id, "action": "accept", "round": 2 }))["awaitsUser"], true);
    wang.ok(&["market", "offer", &listing, "--price", "8"]);
    assert_eq!(admin.event("deal.offered")["round"], 3);
    assert_eq!(admin.call("market.show", json!({ "id": id }))["requested"], Value::Null);
    assert_eq!(change(admin, "market.step", json!({ "id": id, "action": "accept" }))["deal"]["state"], "agreed");
}

#[test]
fn a_request_is_not_approved_for_a_listing_that_has_changed() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    let listing = post(&wang, "Lantern");
    let served = alice.serve();
    let mut agent = served.connect(&alice.token(&[]));
    agent.call("market.search", json!({}));
    let wishes = json!({ "listings": [listing], "limitPriceCents": 9_000, "until": "tomorrow 5pm" });
    let requests = [("market.mandate", wishes), ("market.offer", json!({ "id": listing, "priceCents": 9_000 }))]
        .map(|(method, params)| change(&mut agent, method, params)["requestId"].to_string());

    // No command changes a listing, but another client can.
    let history = rusqlite::Connection::open(wang.data_dir().join("history.db")).unwrap();
    history.execute("UPDATE listings SET listing = json_set(listing, '$.title', 'Wick')", []).unwrap();
    post(&wang, "Kettle");
    agent.call("market.search", json!({}));
    for request in requests {
        alice.run(&["market", "requests", "approve", &request, "--yes"]).ends(1, "has changed");
    }
    assert_eq!(alice.json(&["market", "deals"]), json!([]));
}

#[test]
fn a_listing_takes_a_range_and_conditions_and_a_mandate_conditions() {
    let mut tour = Tour::start();
    let range = json!({ "minCents": 100, "maxCents": 200 });
    let mut post = json!({ "kind": "wanted", "title": "Kettle", "description": "", "delivery": ["mail"] });
    tour.refused("market.post", tour.keyed(post.clone()), "either priceCents or priceRange");
    post["priceRange"] = json!({ "minCents": 200, "maxCents": 100 });
    tour.refused("market.post", tour.keyed(post.clone()), "lower price");
    post["priceRange"] = range.clone();
    post["conditions"] = json!([" invoice "]);
    let listing = tour.change("market.post", post)["listing"].take();
    assert_eq!(
        json!([listing["priceCents"], listing["priceRange"], listing["conditions"]]),
        json!([100, range, ["invoice"]])
    );
    let mandate =
        json!({ "listings": [listing["id"]], "limitPriceCents": 200, "until": "tomorrow 9am", "conditions": ["lid"] });
    assert_eq!(tour.change("market.mandate", mandate)["mandate"]["conditions"], json!(["lid"]));
}
