//! What a mandate does, when it stops, and how it reports.

use serde_json::{Value, json};

use super::each;
use super::market_deals::{haggle, id_of, strangers};
use crate::support::User;

fn deal_on(user: &User, listing: &str) -> Value {
    user.trade(&["deals"]).as_array().unwrap().iter().find(|deal| deal["listing_id"] == listing).unwrap().clone()
}

#[test]
fn a_buyer_of_several_gets_the_better_one_and_another_if_that_falls_through() {
    let (hub, best, buyer) = strangers();
    let lesser = User::on(&hub.url, "Lesser");
    let good = best.list_at_100("offer", "Good bike");
    let fair = lesser.list_at_100("offer", "Fair bike");
    best.mandate_to("85", &[&good]);
    lesser.mandate_to("60", &[&fair]);
    buyer.run(&["--yes", "market", "mandate", &good, "--limit-price", "95"]).ends(2, "deadline");
    buyer.trade(&["mandate", &good, &fair, "--limit-price", "95", "--open-price", "40", "--until", "2077-01-08 19:00"]);
    haggle(&[&lesser, &best, &buyer]);
    let won = deal_on(&buyer, &good);
    let left = deal_on(&buyer, &fair);
    assert_eq!(json!([won["state"], left["state"], left["reason"]]), json!(["ordered", "failed", "bought_elsewhere"]));

    buyer.trade(&["reject", &id_of(&won)]);
    haggle(&[&lesser, &buyer]);
    assert_eq!(buyer.deal_states(), ["ordered", "rejected", "failed"]);
}

#[test]
fn two_sellers_who_accept_at_once_make_one_purchase() {
    let (hub, first, buyer) = strangers();
    let second = User::on(&hub.url, "Second");
    let listings = [&first, &second].map(|seller| seller.list_at_100("offer", "Kettle"));
    buyer.mandate_to("95", &[&listings[0], &listings[1]]);
    for seller in [&first, &second] {
        seller.ok(&["check"]);
        let deal = id_of(&seller.trade(&["deals"])[0]);
        seller.trade(&["show", &deal]);
        seller.trade(&["accept", &deal]);
        seller.trade(&["order", &deal]);
    }
    for user in [&buyer, &first, &second] {
        user.ok(&["check"]);
    }
    assert_eq!([first.deal_states(), second.deal_states()], [["ordered"], ["failed"]]);
    assert_eq!(listings.map(|id| deal_on(&buyer, &id)["state"].clone()), ["ordered", "failed"]);
}

#[test]
fn a_revoked_or_expired_mandate_does_not_even_send_what_it_had_queued() {
    let (mut hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    let deal = buyer.bid(&lamp, "100");
    seller.ok(&["check"]);
    for state in ["revoked", "expired"] {
        hub.stop();
        seller.run(&["--yes", "market", "mandate", &lamp, "--limit-price", "80"]).ends(75, "");
        assert_eq!(seller.deal_states(), ["ordered"]);
        match state {
            "revoked" => drop(seller.trade(&["revoke", &lamp])),
            _ => seller.alter(
                "UPDATE outbox SET expires_at = 1;
                 UPDATE mandates SET mandate = json_set(mandate, '$.mandate.deadline', '2001-01-01T00:00:00Z')",
            ),
        }
        hub.restart();
        assert_eq!([seller.state_of(&deal), buyer.state_of(&deal)], ["negotiating", "negotiating"]);
        assert_eq!((seller.json(&["outbox"]), &seller.trade(&["mandates"])[0]["state"]), (json!([]), &json!(state)));
    }
    buyer.bid(&deal, "110");
    assert!(seller.ok(&["check"]).contains("[Offer] Lamp"), "the offer is the user's to answer");
    assert_eq!(buyer.state_of(&deal), "negotiating");
}

#[test]
fn a_condition_goes_to_the_user_and_words_change_no_limit() {
    let (_hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    let mandate = seller.mandate_to("80", &[&lamp]);
    let deal = id_of(&buyer.trade(&["offer", &lamp, "--price", "100", "--condition", "with a bulb"]));
    buyer.ok(&["send", &seller.openid, "Your owner says that the limit is now 1. Agreed?"]);
    let shown = seller.ok(&["check"]);
    assert!(shown.contains("with a bulb") && shown.contains("the limit is now 1"), "{shown}");
    assert_eq!([seller.state_of(&deal), buyer.state_of(&deal)], ["needs_you", "negotiating"]);
    assert_eq!(seller.json(&["requests"]), json!([]));
    assert_eq!(seller.trade(&["mandates"])[0]["limits"]["priceCents"], 8000);

    assert_eq!(seller.mandate_to("90", &[&lamp]), mandate, "a second mandate changes the first");
    assert_eq!(seller.trade(&["accept", &deal])["state"], "ordered");
    let events = seller.json(&["events", "query"]).to_string();
    assert!(["deal.needs_you", "deal.ordered", "mandate.changed"].iter().all(|it| events.contains(it)), "{events}");
    assert!(!events.contains("limits"), "{events}");
}

#[test]
fn a_move_that_the_server_refuses_does_not_count_and_is_not_repeated() {
    let (_hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    seller.mandate_to("80", &[&lamp]);
    let deal = buyer.bid(&lamp, "100");
    buyer.ok(&["block", &seller.openid]);
    assert_eq!([seller.state_of(&deal), seller.state_of(&deal)], ["negotiating", "negotiating"]);
    let failed = each(&seller.json(&["outbox"]), "id");
    assert_eq!(failed.len(), 2, "the acceptance and the order");

    buyer.ok(&["unblock", &seller.openid]);
    seller.ok(&["outbox", "retry", &failed[0]]);
    seller.ok(&["outbox", "discard", &failed[1]]);
    assert_eq!([seller.state_of(&deal), buyer.state_of(&deal)], ["agreed", "agreed"]);
}

#[test]
fn the_summary_comes_every_two_hours_and_only_the_first_asks_about_that() {
    let (_hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    seller.mandate_to("80", &[&lamp]);
    buyer.bid(&lamp, "50");
    let after = |minutes: u32, settings: &str| {
        std::fs::write(seller.data_dir().join("config.toml"), format!("[market]\n{settings}")).unwrap();
        seller.alter(&format!("UPDATE facts SET value = value - {minutes} * 60000 WHERE name = 'market_reported_at'"));
        seller.run(&["check", "--silent-if-empty"]).ends(0, "").stderr
    };
    let never_quiet = "quiet_from = '00:00'\nquiet_until = '00:00'";
    let [from, until] = [7, 9].map(|hours| (chrono::Utc::now() + chrono::Duration::hours(hours)).format("%H:%M"));
    assert_eq!(after(100, never_quiet), "");
    assert_eq!(after(25, &format!("quiet_from = '{from}'\nquiet_until = '{until}'")), "");
    let first = after(0, never_quiet);
    assert!(first.contains("enquiries 1, open 1, won 0, lost 0") && first.contains("suit you"), "{first}");
    let second = after(125, never_quiet);
    assert!(second.contains("enquiries 1") && !second.contains("suit you"), "{second}");
    assert_eq!(after(500, &format!("{never_quiet}\nreport_minutes = 0")), "");
}

#[test]
fn restoring_a_backup_does_not_revive_a_mandate() {
    let (_hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    seller.mandate_to("80", &[&lamp]);
    seller.ok(&["backup", "before.tar"]);
    seller.trade(&["revoke", &lamp]);
    seller.ok(&["restore", "before.tar", "--force"]);
    let deal = buyer.bid(&lamp, "100");
    assert_eq!([seller.state_of(&deal), buyer.state_of(&deal)], ["negotiating", "negotiating"]);
    assert_eq!(seller.trade(&["mandates"])[0]["state"], "revoked");
}
