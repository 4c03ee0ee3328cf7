//! Deal messages that are wrong change nothing, and are shown with the reason.

use serde_json::{Value, json};

use super::market_deals::strangers;
use crate::support::User;

fn step(action: &str, deal: &str, listing: &str, cents: Value) -> Value {
    let terms = json!({ "priceCents": cents, "days": 3, "delivery": "mail", "payment": "before" });
    json!({ "action": action, "deal_id": deal, "listing_id": listing, "terms": terms })
}

fn send(from: &User, to: &User, step: &Value) {
    from.ok(&["send", &to.openid, "--protocol", "ocean-deal/v1", &step.to_string()]);
}

#[test]
fn each_bad_step_is_shown_with_its_reason_and_gets_no_answer() {
    let (hub, seller, buyer) = strangers();
    let third = User::on(&hub.url, "Third");
    let lamp = seller.list_at_100("offer", "Lamp");
    seller.mandate_to("80", &[&lamp]);
    let deal = buyer.bid(&lamp, "50");
    seller.ok(&["check"]);
    buyer.ok(&["check"]);
    let before = seller.trade(&["deals"]);

    let with = |field: &str, value: Value, mut step: Value| {
        step[field] = value;
        step
    };
    let priced = |action, cents: Value| step(action, &deal, &lamp, cents);
    for (from, step, reason) in [
        (&buyer, priced("offer", json!(-9000)), "cannot be negative"),
        (&buyer, priced("offer", json!(9000.5)), "fraction of a cent"),
        (&buyer, priced("offer", json!(1e30)), "too large"),
        (&buyer, with("currency", json!("USD"), priced("offer", json!(9000))), "must be CNY"),
        (&buyer, with("round", json!(1), priced("offer", json!(5000))), "repeats a step"),
        (&buyer, with("round", json!(9), priced("offer", json!(9000))), "round 9"),
        (&buyer, priced("accept", json!(1)), "not the ones that were offered"),
        (&buyer, priced("paid", json!(9000)), "out of order"),
        (&buyer, priced("order", json!(9000)), "a step for the seller"),
        (&buyer, step("offer", "new", "ls_none", json!(9000)), "no such listing"),
        (&third, priced("offer", json!(10000)), "somebody else"),
        (&third, priced("decline", json!(1)), "somebody else"),
    ] {
        send(from, &seller, &step);
        let shown = seller.ok(&["check"]);
        assert!(shown.contains("changed nothing") && shown.contains(reason), "{step}: {shown}");
        assert_eq!(seller.trade(&["deals"]), before, "{step}");
    }
    assert_eq!(buyer.ok(&["check"]) + &third.ok(&["check"]), "");
}

#[test]
fn one_person_can_open_only_so_many_deals_a_day() {
    let (_hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    seller.mandate_to("80", &[&lamp]);
    for number in 0..11 {
        send(&buyer, &seller, &step("offer", &format!("d{number}"), &lamp, json!(100)));
    }
    assert!(seller.ok(&["check"]).contains("too many deals"));
    assert_eq!(seller.deal_states().len(), 10);
}
