//! Hard conditions and ranges of prices, between real clients.

use serde_json::{Value, json};

use super::market_deals::{haggle, id_of, strangers};
use crate::support::User;

const UNTIL: [&str; 2] = ["--until", "2077-01-08 19:00"];
const BOUNTY: [&str; 10] =
    ["post", "wanted", "--title", "Camera", "--description", "Any", "--price", "400-600", "--delivery", "mail"];

fn post_bounty(buyer: &User) -> String {
    id_of(&buyer.trade(&[&BOUNTY[..], &["--condition", "有发票"]].concat()))
}

fn shown(user: &User, deal: &str) -> Value {
    user.ok(&["check"]);
    user.trade(&["show", deal])
}

#[test]
fn a_bountys_range_and_condition_reach_a_seller_whose_mandate_promises_it() {
    let (_hub, seller, buyer) = strangers();
    let camera = post_bounty(&buyer);
    let found = &seller.trade(&["search", "发票"])[0];
    assert_eq!(found["priceRange"], json!({ "minCents": 40_000, "maxCents": 60_000 }));
    assert_eq!((&found["priceCents"], &found["conditions"]), (&json!(40_000), &json!(["有发票"])));
    let listed = seller.ok(&["market", "search"]);
    assert!(listed.contains("¥400-600") && listed.contains("Must have: 有发票"), "{listed}");

    buyer.mandate_to("600", &[&camera]);
    let asked = seller.run(&["market", "mandate", &camera, "--limit-price", "480"]);
    assert!(format!("{asked:?}").contains("You promise what their listing asks: 有发票"), "{asked:?}");
    seller.mandate_to("480", &[&camera]);
    haggle(&[&seller, &buyer]);
    let deal = &buyer.trade(&["deals"])[0];
    assert_eq!((&deal["state"], &deal["conditions"]), (&json!("ordered"), &json!(["有发票"])));
    assert!((48_000..=60_000).contains(&deal["terms"]["priceCents"].as_u64().unwrap()), "{deal}");
}

#[test]
fn a_seller_who_has_not_seen_the_condition_is_asked_and_never_taken_to_have_agreed() {
    let (_hub, seller, buyer) = strangers();
    let camera = post_bounty(&buyer);
    buyer.mandate_to("600", &[&camera]);
    let deal = seller.bid(&camera, "400");
    assert_eq!(shown(&buyer, &deal)["state"], "negotiating");
    let counter = shown(&seller, &deal);
    assert_eq!((&counter["state"], &counter["conditions"]), (&json!("needs_you"), &json!(["有发票"])));

    let silent = json!({ "action": "accept", "deal_id": deal, "listing_id": camera, "terms": counter["terms"] });
    seller.ok(&["send", &buyer.openid, "--protocol", "ocean-deal/v1", &silent.to_string()]);
    let ours = shown(&buyer, &deal);
    assert!(ours["state"] == "negotiating" && ours["moves"][2]["refused"].is_string(), "{ours:#}");
}

#[test]
fn a_mandates_condition_waits_for_the_sellers_yes_and_outlasts_a_change_of_the_limit() {
    let (_hub, seller, buyer) = strangers();
    let bike = seller.list_at_100("offer", "Bike");
    seller.mandate_to("70", &[&bike]);
    let mandate = |more: &[&str]| buyer.trade(&[&["mandate", &bike][..], &UNTIL, more].concat())["conditions"].take();
    assert_eq!(mandate(&["--limit-price", "90", "--condition", "invoice；lock"]), json!(["invoice", "lock"]));
    assert_eq!(mandate(&["--limit-price", "95"]), json!(["invoice", "lock"]));
    let deal = id_of(&buyer.trade(&["deals"])[0]);
    assert_eq!(seller.state_of(&deal), "needs_you");

    seller.trade(&["offer", &deal, "--price", "75", "--condition", "lock"]);
    assert_eq!(shown(&buyer, &deal)["conditions"].as_array().unwrap().len(), 2);
    assert_eq!(seller.state_of(&deal), "needs_you");
    seller.trade(&["offer", &deal, "--price", "92", "--condition", "lock", "--condition", "invoice"]);
    haggle(&[&seller, &buyer]);
    let ordered = shown(&buyer, &deal);
    assert!(ordered["state"] == "ordered" && ordered["conditions"].as_array().unwrap().len() == 2, "{ordered:#}");
    assert_eq!(mandate(&["--limit-price", "95", "--condition", ""]), Value::Null);
}

#[test]
fn by_hand_a_hard_condition_stays_unless_the_user_knowingly_gives_it_up() {
    let (_hub, seller, buyer) = strangers();
    let camera = post_bounty(&buyer);
    let deal = seller.bid(&camera, "500");
    buyer.ok(&["check"]);
    assert_eq!(
        buyer.trade(&["offer", &deal, "--price", "450", "--condition", "box"])["conditions"],
        json!(["box", "有发票"])
    );
    seller.ok(&["check"]);
    seller.trade(&["offer", &deal, "--price", "450", "--condition", "box"]);
    buyer.ok(&["check"]);
    buyer.run(&["--yes", "market", "accept", &deal]).ends(1, "Without your hard condition: 有发票");
    let agreed = buyer.trade(&["accept", &deal]);
    assert_eq!((&agreed["state"], &agreed["missing_conditions"]), (&json!("agreed"), &json!(["有发票"])));
}

#[test]
fn a_backwards_range_and_conditions_that_do_not_belong_or_fit_are_refused() {
    let (_hub, _, user) = strangers();
    let post = |from: &str, to: &str, condition: &str| {
        let words = BOUNTY.map(|word| if word == from { to } else { word });
        user.run(&[&["--yes", "market"][..], &words, &["--condition", condition]].concat())
    };
    post("400-600", "600-400", "").ends(2, "starts with its lower price");
    post("wanted", "offer", "cash").ends(2, "only a wanted listing");
    post("", "", "a;b;c;d;e;f").ends(2, "at most 5");
    post("", "", &"长".repeat(61)).ends(2, "60 characters");
    assert_eq!(user.trade(&["listings"]), json!([]));
}
