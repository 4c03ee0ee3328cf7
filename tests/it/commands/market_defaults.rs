//! A mandate does what its owner meant, whoever is on the other side.

use serde_json::{Value, json};

use super::each;
use super::market_deals::{haggle, id_of, strangers};
use crate::support::{Hub, User, friends};

impl User {
    /// Returns the listing's id.
    pub(super) fn list_at(&self, kind: &str, price: &str) -> String {
        id_of(&self.trade(&[
            "post",
            kind,
            "--title",
            "Bike",
            "--description",
            "Red",
            "--price",
            price,
            "--delivery",
            "mail",
        ]))
    }

    /// Makes an offer, lets the other client answer it, and returns the deal as it then stands here.
    fn try_on(&self, other: &User, on: &str, price: u64, terms: &[&str]) -> Value {
        let deal = id_of(&self.trade(&[&["offer", on, "--price", &price.to_string()], terms].concat()));
        other.ok(&["check"]);
        self.ok(&["check"]);
        self.trade(&["show", &deal])
    }
}

fn price_of(deal: &Value) -> u64 {
    deal["terms"]["priceCents"].as_u64().unwrap() / 100
}

#[test]
fn small_steps_far_outside_the_range_earn_nothing_and_real_ones_never_draw_the_limit() {
    let (_hub, seller, buyer) = strangers();
    let bike = seller.list_at("offer", "1000");
    seller.mandate_to("713", &[&bike]);
    let answer = |price| price_of(&buyer.try_on(&seller, &bike, price, &[]));
    assert_eq!([1, 26, 51, 76, 101, 126, 151].map(answer), [1000; 7]);
    let answers = [500, 530, 560, 590, 620, 650].map(answer);
    assert!(answers[5] < 900 && answers.iter().all(|price| *price > 725), "{answers:?}");
}

#[test]
fn a_bounty_gives_nothing_for_steps_far_above_it() {
    let (_hub, taker, owner) = strangers();
    let bounty = owner.list_at("wanted", "500");
    owner.mandate_to("713", &[&bounty]);
    assert_eq!([5000, 4900, 4800].map(|price| price_of(&taker.try_on(&owner, &bounty, price, &[]))), [500; 3]);
}

#[test]
fn opening_deal_after_deal_does_not_find_the_limit() {
    let (_hub, seller, buyer) = strangers();
    let bike = seller.list_at("offer", "1000");
    seller.mandate_to("713", &[&bike]);
    let last_word = |price| {
        let mut deals = std::iter::repeat_with(|| buyer.try_on(&seller, &bike, price, &[]));
        deals.find(|deal| deal["state"] != "negotiating").unwrap()["state"].clone()
    };
    assert_eq!([680, 700, 720, 900].map(last_word), ["failed", "failed", "failed", "ordered"]);
    assert!(seller.ok(&["market", "show", &id_of(&seller.trade(&["deals"])[1])]).contains("tried before"));
}

#[test]
fn the_listed_price_is_never_passed_by_a_buyer_or_the_taker_of_a_bounty() {
    for (kind, limit, opening, asked) in
        [("offer", "800", "790", [795, 760, 700]), ("wanted", "400", "410", [405, 450, 500])]
    {
        let (_hub, owner, user) = strangers();
        let listing = owner.list_at(kind, "600");
        let mandate =
            ["mandate", &listing, "--limit-price", limit, "--open-price", opening, "--until", "2077-01-08 19:00"];
        user.run(&[&["--yes", "market"], &mandate[..]].concat()).ends(0, "It never goes");
        owner.ok(&["check"]);
        let deal = id_of(&owner.trade(&["deals"])[0]);
        assert_eq!(price_of(&owner.trade(&["show", &deal])), 600);
        for price in asked.into_iter().chain([asked[2]]) {
            assert_eq!(price_of(&owner.try_on(&user, &deal, price, &[])), 600);
        }
        owner.try_on(&user, &deal, asked[2], &[]);
        assert_eq!(user.deal_states(), ["needs_you"]);
    }
}

#[test]
fn a_buyer_is_asked_about_a_long_wait_and_a_wider_limit_settles_it() {
    let (_hub, seller, buyer) = strangers();
    let bike = seller.list_at("offer", "600");
    let mandate = ["--yes", "market", "mandate", &bike, "--limit-price", "550", "--until", "2077-01-08 19:00"];
    buyer.run(&mandate).ends(0, "within 14 days (default)").ends(0, "beyond a default");
    seller.ok(&["check"]);
    let deal = id_of(&seller.trade(&["deals"])[0]);
    seller.trade(&["offer", &deal, "--price", "300", "--days", "365", "--payment", "before"]);
    assert!(buyer.ok(&["check"]).contains("365 days"));
    assert_eq!([buyer.state_of(&deal), seller.state_of(&deal)], ["needs_you", "negotiating"]);
    assert!(buyer.ok(&["market", "show", &deal]).contains("beyond the mandate's defaults"));
    assert!(buyer.json(&["events", "query"]).to_string().contains("deal.needs_you"));

    buyer.ok(&[&mandate[..], &["--limit-days", "400"]].concat());
    assert_eq!(seller.state_of(&deal), "agreed");
}

#[test]
fn a_seller_is_asked_about_no_time_to_deliver_and_about_credit_for_a_stranger() {
    for terms in [["--days", "0"], ["--payment", "after"]] {
        let (_hub, seller, buyer) = strangers();
        let bike = seller.list_at("offer", "600");
        seller.trade(&["payment-code", "set", "wxp://bike"]);
        seller.mandate_to("500", &[&bike]);
        let deal = id_of(&buyer.try_on(&seller, &bike, 600, &terms));
        assert_eq!([seller.state_of(&deal), buyer.state_of(&deal)], ["needs_you", "negotiating"]);
        assert_eq!(seller.trade(&["accept", &deal])["state"], "ordered");
    }
}

#[test]
fn a_contact_may_pay_after_delivery_once_there_is_a_code_to_pay_to() {
    let hub = Hub::start();
    let (seller, buyer) = friends(&hub.url);
    let bike = seller.list_at("offer", "600");
    seller.run(&["--yes", "market", "mandate", &bike, "--limit-price", "500"]).ends(0, "no payment code");
    let deal = id_of(&buyer.try_on(&seller, &bike, 600, &["--payment", "after"]));
    assert_eq!(seller.deal_states(), ["needs_you"]);
    seller.trade(&["payment-code", "set", "wxp://bike"]);
    assert_eq!(buyer.state_of(&deal), "ordered");
}

/// A seller whose one lamp is held by a rival's order, and a buyer whose mandate has been turned away.
pub fn turned_away() -> (Hub, [User; 3], String) {
    let (hub, seller, buyer) = strangers();
    let rival = User::on(&hub.url, "Rival");
    let lamp = seller.list_at_100("offer", "Lamp");
    seller.mandate_to("70", &[&lamp]);
    buyer.trade(&["search"]);
    let order = id_of(&rival.try_on(&seller, &lamp, 100, &[]));
    buyer.mandate_to("95", &[&lamp]);
    haggle(&[&seller, &buyer]);
    assert_eq!(each(&buyer.trade(&["deals"]), "reason"), ["sold_out"]);
    (hub, [seller, buyer, rival], order)
}

#[test]
fn a_buyer_goes_back_to_a_listing_that_was_sold_out_for_a_moment() {
    let (_hub, [seller, buyer, rival], order) = turned_away();
    assert_eq!(each(&buyer.trade(&["mandates"]), "state"), ["running"]);
    rival.trade(&["reject", &order]);
    haggle(&[&seller, &buyer]);
    assert_eq!(buyer.deal_states(), ["ordered", "failed"]);
}

#[test]
fn a_mandate_waits_for_a_seller_who_has_had_enough_deals_today() {
    let (_hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    for _ in 0..10 {
        buyer.trade(&["decline", &buyer.bid(&lamp, "50")]);
    }
    buyer.mandate_to("95", &[&lamp]);
    assert_eq!(buyer.deal_states().len(), 10);
    buyer.alter(
        "UPDATE deals SET opened_at = opened_at - 25 * 3600000;
         UPDATE mandates SET mandate = json_set(mandate, '$.retry_at', '2001-01-01T00:00:00Z')",
    );
    buyer.ok(&["check"]);
    assert_eq!(buyer.trade(&["deals"])[0]["state"], json!("negotiating"));
}

#[test]
fn a_buyer_of_several_goes_back_to_the_others_when_its_acceptance_is_refused() {
    let (hub, first, buyer) = strangers();
    let second = User::on(&hub.url, "Second");
    let listings = [&first, &second].map(|seller| seller.list_at_100("offer", "Kettle"));
    buyer.mandate_to("95", &[&listings[0], &listings[1]]);
    first.ok(&["check"]);
    let deal = id_of(&first.trade(&["deals"])[0]);
    first.trade(&["show", &deal]);
    first.bid(&deal, "50");
    first.ok(&["block", &buyer.openid]);
    for user in [&buyer, &buyer, &second] {
        user.ok(&["check"]);
    }
    assert!(!buyer.deal_states().contains(&"agreed".into()));
    assert_eq!(second.deal_states(), ["negotiating", "failed"]);
}

#[cfg(target_os = "linux")]
mod clocks;
