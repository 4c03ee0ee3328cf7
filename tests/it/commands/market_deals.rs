//! Deals between real clients, from a listing to a completed order.

use serde_json::{Value, json};

use super::each;
use crate::support::term::eventually;
use crate::support::{Hub, StandIn, User};

const UNTIL: [&str; 2] = ["--until", "2077-01-08T19:00:00+08:00"];

impl User {
    #[track_caller]
    pub(super) fn trade(&self, args: &[&str]) -> Value {
        self.json(&[&["--yes", "market"], args].concat())
    }

    /// Returns the listing's id.
    pub(super) fn list_at_100(&self, kind: &str, title: &str) -> String {
        let post = ["post", kind, "--title", title, "--description", "Good", "--price", "100", "--delivery", "mail"];
        id_of(&self.trade(&post))
    }

    /// Returns the mandate's id.
    pub(super) fn mandate_to(&self, limit: &str, listings: &[&str]) -> String {
        id_of(&self.trade(&[&["mandate"], listings, &["--limit-price", limit], &UNTIL].concat()))
    }

    /// Returns the deal's id.
    pub(super) fn bid(&self, on: &str, price: &str) -> String {
        id_of(&self.trade(&["offer", on, "--price", price]))
    }

    pub(super) fn deal_states(&self) -> Vec<String> {
        each(&self.trade(&["deals"]), "state")
    }

    /// After fetching mail.
    pub(super) fn state_of(&self, deal: &str) -> String {
        self.ok(&["check"]);
        self.trade(&["show", deal])["state"].as_str().unwrap().to_owned()
    }

    /// Changes what is stored, which is how these tests let time pass.
    pub(super) fn alter(&self, sql: &str) {
        rusqlite::Connection::open(self.data_dir().join("history.db")).unwrap().execute_batch(sql).unwrap();
    }
}

pub fn id_of(shown: &Value) -> String {
    shown["id"].as_str().unwrap().to_owned()
}

/// A hub, and a seller and a buyer who are strangers to each other.
pub fn strangers() -> (Hub, User, User) {
    let hub = Hub::start();
    let seller = User::on(&hub.url, "Seller");
    let buyer = User::on(&hub.url, "Buyer");
    (hub, seller, buyer)
}

/// Has each check in turn until the last one's deals have stopped haggling. Returns what all that printed.
pub fn haggle(users: &[&User]) -> String {
    let mut printed = String::new();
    for _ in 0..40 {
        printed.extend(users.iter().map(|user| user.ok(&["check"])));
        if users.last().unwrap().deal_states().iter().all(|state| state != "negotiating" && state != "agreed") {
            return printed;
        }
    }
    panic!("the haggling did not end: {printed}");
}

/// Each step by its user, after which both see the state.
fn walk(deal: &str, steps: &[(&User, &str, &User, &str)]) {
    for (user, step, other, state) in steps {
        user.ok(&["check"]);
        user.run(&["market", step, deal]).ends(1, "--yes");
        assert_eq!(user.trade(&[step, deal])["state"], *state);
        assert_eq!(other.state_of(deal), *state);
    }
}

#[test]
fn two_mandates_go_from_a_listing_to_a_completed_order_across_a_restart() {
    let (mut hub, seller, buyer) = strangers();
    let bike = seller.list_at_100("offer", "Bike");
    seller.mandate_to("71.13", &[&bike]);
    buyer.mandate_to("88.87", &[&bike]);
    assert_eq!(seller.ok(&["check"]) + &buyer.ok(&["check"]), "", "automatic rounds are not unread");
    hub.restart();
    assert!(haggle(&[&seller, &buyer]).contains("[Order] Bike"));

    let theirs = &seller.trade(&["deals"])[0];
    let ours = &buyer.trade(&["deals"])[0];
    assert_eq!((&theirs["state"], &theirs["terms"]), (&json!("ordered"), &ours["terms"]));
    assert!((7113..=8887).contains(&ours["terms"]["priceCents"].as_u64().unwrap()), "{ours}");
    assert_eq!(seller.json(&["requests"]), json!([]));
    for (user, other, limit) in [(&seller, &buyer, "8887"), (&buyer, &seller, "7113")] {
        let heard = each(&user.json(&["history", &other.openid]), "raw");
        assert!(!heard[..2].concat().contains(&format!(":{limit}")), "nobody opens at their limit: {heard:?}");
    }

    let deal = id_of(ours);
    seller.trade(&["payment-code", "set", "wxp://f2f0-bike"]);
    walk(&deal, &[(&buyer, "confirm", &seller, "confirmed")]);
    let payment = [(&buyer, "paid", &seller, "paid"), (&seller, "received", &buyer, "received")];
    let delivery = [(&seller, "delivered", &buyer, "delivered")];
    let pays_first = ours["terms"]["payment"] == "before";
    walk(&deal, &if pays_first { [&payment[..], &delivery].concat() } else { [&delivery[..], &payment].concat() });
    walk(&deal, &[(&buyer, "complete", &seller, "completed")]);
    assert!(buyer.json(&["history", &seller.openid]).to_string().contains("wxp://f2f0-bike"));
    for user in [&seller, &buyer] {
        assert_eq!(each(&user.trade(&["mandates"]), "state"), ["finished"]);
    }
    assert_eq!(buyer.trade(&["search", "bike"]), json!([]), "what is sold leaves the directory");
}

#[test]
fn a_bounty_is_taken_once_and_completed_across_a_killed_client() {
    let (hub, taker, owner) = strangers();
    let late = User::on(&hub.url, "Late");
    let bounty = owner.list_at_100("wanted", "A logo");
    let deal = id_of(&taker.trade(&["offer", &bounty, "--price", "100", "--payment", "after"]));
    let other = late.bid(&bounty, "95");
    let listening = owner.spawn(&["listen"]);
    assert!(eventually(|| owner.deal_states().len() == 2));
    drop(listening);

    owner.mandate_to("120", &[&bounty]);
    assert_eq!([taker.state_of(&deal), late.state_of(&other)], ["agreed", "agreed"]);
    walk(&deal, &[(&taker, "order", &owner, "ordered")]);
    late.trade(&["order", &other]);
    assert_eq!([owner.state_of(&other), late.state_of(&other)], ["failed", "failed"]);
    assert!(owner.ok(&["market", "listings"]).contains("already taken"));
    walk(&deal, &[(&owner, "confirm", &taker, "confirmed"), (&taker, "delivered", &owner, "delivered")]);
    assert!(taker.ok(&["market", "deals"]).contains("Set your payment code"));
    taker.trade(&["payment-code", "set", "https://qr.example/logo"]);
    taker.ok(&["check"]);
    owner.ok(&["check"]);
    assert!(owner.ok(&["market", "show", &deal]).contains("https://qr.example/logo"));
    owner.run(&["--yes", "market", "complete", &deal]).ends(1, "out of order");
    walk(&deal, &[(&owner, "paid", &taker, "paid"), (&taker, "received", &owner, "received")]);
    walk(&deal, &[(&owner, "complete", &taker, "completed")]);
}

fn all_at_once<T: Send>(users: &[User], act: impl Fn(&User) -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = users.iter().map(|user| scope.spawn(|| act(user))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn fifty_buyers_at_once_for_one_item_end_with_one_order() {
    let hub = Hub::start();
    let seller = User::on(&hub.url, "Seller");
    let buyers: Vec<_> = (0..50).map(|number| User::on(&hub.url, &format!("Buyer {number}"))).collect();
    let ticket = seller.list_at_100("offer", "Ticket");
    seller.mandate_to("80", &[&ticket]);
    let _listening = seller.spawn(&["listen"]);
    all_at_once(&buyers, |buyer| buyer.bid(&ticket, "60"));
    all_at_once(&buyers, |buyer| assert!(eventually(|| buyer.ok(&["check"]).contains("[Offer]"))));
    all_at_once(&buyers, |buyer| buyer.run(&["--yes", "market", "accept", "dl_"]));

    let count = |states: &[String], state: &str| states.iter().filter(|it| *it == state).count();
    assert!(eventually(|| count(&seller.deal_states(), "failed") == 49 && seller.json(&["outbox"]) == json!([])));
    assert_eq!(count(&seller.deal_states(), "ordered"), 1);
    assert_eq!(count(&each(&seller.trade(&["deals"]), "reason"), "sold_out"), 49);
    let seen = all_at_once(&buyers, |buyer| buyer.state_of("dl_"));
    assert_eq!((count(&seen, "ordered"), count(&seen, "failed")), (1, 49));
    assert_eq!(seller.json(&["requests"]), json!([]));
}

#[test]
fn an_order_that_is_rejected_cancelled_or_left_for_a_day_frees_the_stock() {
    let (_hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    seller.mandate_to("80", &[&lamp]);
    for (step, state) in [("reject", "rejected"), ("cancel", "cancelled"), ("", "cancelled"), ("confirm", "confirmed")]
    {
        let deal = buyer.bid(&lamp, "100");
        assert_eq!([seller.state_of(&deal), buyer.state_of(&deal)], ["ordered", "ordered"]);
        match step {
            "" => seller.alter("UPDATE deals SET lapses_at = lapses_at - 25 * 3600000"),
            _ => drop(buyer.trade(&[step, &deal])),
        }
        assert_eq!([seller.state_of(&deal), buyer.state_of(&deal)], [state, state]);
    }
    let too_late = buyer.bid(&lamp, "150");
    assert_eq!([seller.state_of(&too_late), buyer.state_of(&too_late)], ["failed", "failed"]);
    assert_eq!(each(&buyer.trade(&["deals"]), "reason"), ["sold_out", "null", "lapsed", "null", "null"]);
}

#[test]
fn a_payment_beats_the_cancellation_that_it_crosses_and_both_are_told() {
    let (_hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    let deal = buyer.bid(&lamp, "90");
    walk(&deal, &[(&seller, "accept", &buyer, "agreed"), (&seller, "order", &buyer, "ordered")]);
    walk(&deal, &[(&buyer, "confirm", &seller, "confirmed")]);
    buyer.trade(&["paid", &deal]);
    // Putting the lamp back in the directory fetches mail, and with it the payment.
    seller.run(&["market", "cancel", &deal]).ends(0, "stands");
    buyer.run(&["check"]).ends(0, "stands");
    assert_eq!([seller.deal_states(), buyer.deal_states()], [["paid"], ["paid"]]);
}

#[test]
fn a_corrected_payment_code_reaches_a_buyer_who_has_yet_to_pay() {
    let (_hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    seller.mandate_to("80", &[&lamp]);
    let deal = buyer.bid(&lamp, "100");
    haggle(&[&seller, &buyer]);
    buyer.run(&["--yes", "market", "confirm", &deal]).ends(0, "from “Seller”? ");
    for code in ["wxp://wrong", "wxp://right"] {
        seller.trade(&["payment-code", "set", code]);
        haggle(&[&seller, &buyer]);
        assert_eq!(buyer.trade(&["show", &deal])["payment_code"], code);
    }
}

#[test]
fn a_counter_that_names_only_a_price_concedes_nothing_else() {
    let (_hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    let deal = id_of(&buyer.trade(&["offer", &lamp, "--price", "50", "--payment", "after", "--days", "2"]));
    seller.ok(&["check"]);
    seller.trade(&["offer", &deal, "--price", "90", "--payment", "before", "--days", "9"]);
    buyer.ok(&["check"]);
    let terms = buyer.trade(&["offer", &deal, "--price", "70"])["terms"].clone();
    assert_eq!(terms, json!({ "priceCents": 7000, "days": 2, "delivery": "mail", "payment": "after" }));

    let summary = seller.run(&["market", "mandate", &lamp, "--limit-price", "120"]);
    summary.ends(1, "takes over: 1").ends(1, "past the listed price");
}

#[test]
fn a_deal_that_the_other_client_would_turn_away_is_not_opened() {
    let (_hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    for _ in 0..10 {
        buyer.trade(&["decline", &buyer.bid(&lamp, "50")]);
    }
    buyer.run(&["market", "offer", &lamp, "--price", "60"]).ends(1, "try tomorrow");
    assert_eq!(buyer.deal_states().len(), 10);
}

#[test]
fn a_buyer_who_blocks_the_seller_cannot_hold_the_stock() {
    let (hub, seller, buyer) = strangers();
    let next = User::on(&hub.url, "Next");
    let lamp = seller.list_at_100("offer", "Lamp");
    seller.mandate_to("80", &[&lamp]);
    next.trade(&["search"]);
    let deal = buyer.bid(&lamp, "100");
    assert_eq!(seller.state_of(&deal), "ordered");
    buyer.ok(&["block", &seller.openid]);
    seller.alter("UPDATE deals SET lapses_at = lapses_at - 25 * 3600000");
    assert_eq!(seller.state_of(&deal), "cancelled");
    assert_eq!(each(&seller.json(&["outbox"]), "state"), ["failed"]);
    assert_eq!(seller.state_of(&next.bid(&lamp, "100")), "ordered");
}

#[test]
#[ignore = "needs the stand-in"]
fn two_mandates_reach_a_completed_order_on_a_plain_server() {
    StandIn::in_both_modes(&[], two_mandates_reach_a_completed_order);
}

fn two_mandates_reach_a_completed_order(server: &StandIn) {
    let seller = User::on(&server.url, "Seller");
    let buyer = User::on(&server.url, "Buyer");
    let lamp = seller.list_at_100("offer", "Lamp");
    seller.mandate_to("70", &[&lamp]);
    buyer.trade(&[&["mandate", &lamp, "--limit-price", "90", "--payment", "before"], &UNTIL[..]].concat());
    haggle(&[&seller, &buyer]);
    let deal = buyer.trade(&["deals"])[0].clone();
    assert!((7_000..=9_000).contains(&deal["terms"]["priceCents"].as_u64().unwrap()), "{deal}");
    let steps = [
        (&buyer, "confirm", &seller, "confirmed"),
        (&buyer, "paid", &seller, "paid"),
        (&seller, "received", &buyer, "received"),
        (&seller, "delivered", &buyer, "delivered"),
        (&buyer, "complete", &seller, "completed"),
    ];
    walk(&id_of(&deal), &steps);
}
