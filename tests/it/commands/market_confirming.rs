//! Who may confirm what on the command line.

use serde_json::json;

use super::market_deals::strangers;
use crate::support::term::Term;
use crate::support::{Hub, Outcome, User, friends};

const POST: [&str; 11] = [
    "market",
    "post",
    "offer",
    "--title",
    "Kettle",
    "--description",
    "Copper",
    "--price",
    "79.50",
    "--delivery",
    "mail",
];

#[test]
fn a_listing_is_published_only_after_a_yes() {
    let hub = Hub::start();
    let (alice, wang) = friends(&hub.url);
    alice.run(&POST).ends(1, "¥79.50").ends(1, "--yes");
    for (answer, count) in [("\r", 0), ("y\r", 1)] {
        let mut term = Term::spawn(alice.command().args(POST), 80, 24);
        term.wait_for("[y/N]");
        term.type_text(answer);
        assert_eq!(term.wait_exit().success(), count == 1);
        assert_eq!(alice.json(&["market", "listings"]).as_array().unwrap().len(), count);
    }
    let id = alice.json(&["market", "listings"])[0]["id"].take();
    let part = id.as_str().unwrap().trim_start_matches("ls_");
    assert_eq!(wang.json(&["market", "offer", part, "--price", "70"])["listing_id"], id);
    let mandate = alice.json(&["market", "mandate", part, "--limit-price", "60", "--yes"])["id"].take();
    alice.ok(&["market", "revoke", mandate.as_str().unwrap().trim_start_matches("md_")]);
    assert_eq!(alice.json(&["market", "unlist", part])["id"], id);
}

#[test]
fn a_program_that_the_engine_started_may_look_but_not_confirm() {
    let hub = Hub::start();
    let (alice, _wang) = friends(&hub.url);
    let in_a_step = |args: &[&str]| {
        let step = [("OCEAN_CHAT_STEP_ID", "run-1/0"), ("OCEAN_CHAT_AGENT", "scout")];
        Outcome::of(alice.command().envs(step).args(args).arg("--yes"), b"")
    };
    in_a_step(&["market", "deals"]).ends(0, "");
    in_a_step(&["market", "payment-code", "set", "wxp://scout"]).ends(1, "scout");
    in_a_step(&POST).ends(77, "approval");
    assert_eq!(alice.json(&["market", "listings"]), json!([]));
    assert_eq!(super::each(&alice.json(&["events", "audit"]), "outcome"), ["refused", "asked"]);
}

#[test]
fn a_program_that_revokes_a_mandate_is_not_told_its_limits() {
    let (_hub, seller, _buyer) = strangers();
    let listing = seller.list_at("offer", "1000");
    let start = ["market", "mandate", &listing, "--limit-price", "600", "--yes"];
    let revoke = ["market", "revoke", &listing, "--json"];
    seller.ok(&start);
    assert!(seller.json(&revoke[..3])["limits"].is_object());

    seller.ok(&start);
    let step = [("OCEAN_CHAT_STEP_ID", "run-1/0"), ("OCEAN_CHAT_AGENT", "scout")];
    let output = seller.command().envs(step).args(revoke).output().unwrap();
    let revoked: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(revoked["state"], "revoked");
    assert!(revoked.get("limits").is_none() && revoked.get("opening").is_none(), "{revoked}");
}

/// The seller has answered the buyer's offer with 90, and the buyer has fetched that. Also gives the deal's id.
fn offered_90() -> (Hub, User, User, String) {
    let (hub, seller, buyer) = strangers();
    let deal = buyer.bid(&seller.list_at("offer", "1000"), "80");
    seller.ok(&["check"]);
    seller.bid(&deal, "90");
    buyer.ok(&["check"]);
    (hub, seller, buyer, deal)
}

#[test]
fn a_yes_never_agrees_to_terms_that_replaced_those_shown() {
    let changes: [(&[&str], &str); 4] = [
        (&["--price", "900"], "¥900"),
        (&["--price", "85"], "¥85"),
        (&["--price", "90", "--days", "365"], "365 days"),
        (&["--price", "90", "--condition", "no wheels"], "no wheels"),
    ];
    for (shown_by, (change, words)) in ["accept", "show", "deals", "accept"].into_iter().zip(changes) {
        let (_hub, seller, buyer, deal) = offered_90();
        let show = ["market", shown_by].into_iter().chain((shown_by != "deals").then_some(deal.as_str()));
        buyer.run(&show.collect::<Vec<_>>()).ends(i32::from(shown_by == "accept"), "");
        seller.trade(&[&["offer", &deal], change].concat());
        buyer.ok(&["check"]);
        if shown_by == "accept" {
            // A script that polls does not answer for the user.
            assert_eq!(buyer.state_of(&deal), buyer.deal_states()[0]);
        }
        buyer.run(&["market", "accept", &deal, "--yes"]).ends(1, words).ends(1, "has changed");
        assert_eq!(seller.state_of(&deal), "negotiating");
        assert_eq!(buyer.trade(&["accept", &deal])["state"], "agreed");
    }
}

#[test]
fn a_yes_to_what_no_market_command_has_shown_holds_unless_the_offer_got_worse() {
    for (price, code) in [("85", 0), ("900", 1)] {
        let (_hub, seller, buyer, deal) = offered_90();
        seller.bid(&deal, price);
        buyer.ok(&["check"]);
        buyer.run(&["market", "accept", &deal, "--yes"]).ends(code, &format!("¥{price}"));
    }
}

#[test]
fn a_list_or_a_poll_clears_nothing_that_the_user_has_not_read() {
    let changes: [(&[&str], &str); 3] = [
        (&["--price", "900"], "¥900"),
        (&["--price", "90", "--days", "365"], "365 days"),
        (&["--price", "90", "--condition", "no legs"], "no legs"),
    ];
    for (change, words) in changes {
        for is_read_first in [true, false] {
            let (_hub, seller, buyer, deal) = offered_90();
            if is_read_first {
                buyer.ok(&["market", "show", &deal]);
            }
            seller.trade(&[&["offer", &deal], change].concat());
            buyer.ok(&["check"]);
            buyer.ok(&["market", "deals"]);
            buyer.trade(&["deals"]);
            if is_read_first {
                buyer.trade(&["show", &deal]);
            }
            buyer.run(&["market", "accept", &deal, "--yes"]).ends(1, words);
        }
    }
}

#[test]
fn a_first_answer_that_asks_more_than_a_price_is_shown_before_it_is_taken_up() {
    for (change, words) in [(["--days", "365"], "365 days"), (["--condition", "no legs"], "no legs")] {
        let (_hub, seller, buyer) = strangers();
        let deal = buyer.bid(&seller.list_at_100("offer", "Desk"), "50");
        seller.ok(&["check"]);
        seller.trade(&[&["offer", &deal, "--price", "90"], &change[..]].concat());
        buyer.ok(&["check"]);
        buyer.run(&["market", "accept", &deal, "--yes"]).ends(1, words);
        assert_eq!(buyer.trade(&["accept", &deal])["state"], "agreed");
    }
    for (change, words) in [(["--days", "0"], "0 days"), (["--payment", "after"], "pay after delivery")] {
        let (_hub, seller, buyer) = strangers();
        let desk = seller.list_at_100("offer", "Desk");
        let deal = buyer.trade(&[&["offer", &desk, "--price", "50"], &change[..]].concat());
        seller.ok(&["check"]);
        seller.ok(&["market", "deals"]);
        seller.run(&["market", "offer", deal["id"].as_str().unwrap(), "--price", "90"]).ends(1, words);
    }
}

#[test]
fn changing_the_price_of_a_mandate_keeps_its_other_limits() {
    let (_hub, seller, buyer) = strangers();
    let desk = seller.list_at("offer", "500");
    let limits = ["--limit-days", "2", "--payment", "after", "--priority", "days", "--until", "2077-01-09 18:00"];
    let mut expected = buyer.trade(&[&["mandate", &desk, "--limit-price", "400"], &limits[..]].concat());
    let changed = buyer.trade(&["mandate", &desk, "--limit-price", "420"]);
    expected["limits"]["priceCents"] = json!(42_000);
    for kept in ["id", "limits", "priority", "deadline"] {
        assert!(!expected[kept].is_null(), "{kept}: {expected}");
        assert_eq!(changed[kept], expected[kept]);
    }
}

#[test]
fn reading_the_new_terms_lets_a_yes_through() {
    let (_hub, seller, buyer, deal) = offered_90();
    buyer.run(&["market", "accept", &deal]).ends(1, "¥90");
    seller.bid(&deal, "900");
    buyer.ok(&["check"]);
    assert!(buyer.ok(&["market", "show", &deal]).contains("¥900"));
    assert_eq!(buyer.trade(&["accept", &deal])["state"], "agreed");
}

#[test]
fn a_question_that_an_offer_overtakes_gives_the_new_terms() {
    let (_hub, seller, buyer, deal) = offered_90();
    let mut term = Term::spawn(buyer.command().args(["market", "accept", &deal]), 200, 24);
    term.wait_for("[y/N]");
    seller.bid(&deal, "900");
    buyer.ok(&["check"]);
    term.type_text("y\r");
    term.wait_for("¥900");
    assert!(!term.wait_exit().success());
    assert_eq!(seller.state_of(&deal), "negotiating");
}

#[test]
fn a_first_counter_does_not_take_up_terms_that_replaced_those_shown() {
    let (_hub, seller, buyer) = strangers();
    let deal = buyer.bid(&seller.list_at_100("offer", "Lamp"), "80");
    assert_eq!(seller.state_of(&deal), "negotiating");
    buyer.trade(&["offer", &deal, "--price", "80", "--payment", "after"]);
    seller.ok(&["check"]);
    seller.run(&["market", "offer", &deal, "--price", "95"]).ends(1, "pay after delivery");
    assert_eq!(seller.trade(&["offer", &deal, "--price", "95", "--payment", "before"])["round"], 3);
}

#[test]
fn a_payment_is_not_declared_against_a_code_that_replaced_the_one_shown() {
    let (_hub, seller, buyer, deal) = offered_90();
    seller.trade(&["payment-code", "set", "wxp://first"]);
    for (user, step) in [(&buyer, "accept"), (&seller, "order"), (&buyer, "confirm")] {
        user.ok(&["check"]);
        user.trade(&[step, &deal]);
    }
    seller.ok(&["check"]);
    assert_eq!(buyer.state_of(&deal), "confirmed");
    seller.trade(&["payment-code", "set", "wxp://second"]);
    buyer.ok(&["check"]);
    buyer.run(&["market", "paid", &deal, "--yes"]).ends(1, "wxp://second");
    assert_eq!(buyer.trade(&["paid", &deal])["state"], "paid");
}

#[test]
fn a_mandate_starts_with_the_opening_and_the_listing_that_were_shown() {
    let (_hub, seller, buyer) = strangers();
    let bike = seller.list_at("offer", "1000");
    let start = ["market", "mandate", &bike, "--limit-price", "987.65", "--until", "2077-01-08 19:00"];
    let opening = |shown: &str| shown.lines().find(|line| line.starts_with("Opens at")).unwrap().to_owned();
    let first = opening(&buyer.run(&start).ends(1, "¥1000").stderr);
    for _ in 0..3 {
        assert_eq!(opening(&buyer.run(&start).ends(1, "--yes").stderr), first);
    }

    // No command changes a listing, but another client can.
    seller.alter("UPDATE listings SET listing = json_set(listing, '$.title', 'Bell')");
    seller.list_at_100("offer", "Lamp");
    buyer.trade(&["search"]);
    let confirmed = [&start[..], &["--yes"]].concat();
    buyer.run(&confirmed).ends(1, "Bell").ends(1, "has changed");
    assert_eq!(buyer.trade(&["mandates"]), json!([]));
    assert_eq!(opening(&buyer.run(&confirmed).ends(0, "Bell").stderr), first);
}

#[test]
fn an_acceptance_that_the_server_refuses_is_not_reported_as_agreed() {
    let (_hub, seller, buyer, deal) = offered_90();
    seller.ok(&["block", &buyer.openid]);
    let refused = buyer.run(&["--json", "--yes", "market", "accept", &deal]).ends(1, "outbox");
    assert_eq!(refused.json()["state"], "negotiating");
    assert_eq!(buyer.deal_states(), ["negotiating"]);
}
