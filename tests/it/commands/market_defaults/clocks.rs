//! Time that passes, and a clock that jumps ahead and comes back.

use chrono::Duration;

use super::turned_away;
use crate::commands::each;
use crate::commands::market_deals::{haggle, strangers};
use crate::support::clock::WrongClock;
use crate::support::{Hub, Outcome, User};

/// Fetches mail under a clock that is this far ahead. Returns the notes that were printed.
fn check_ahead(user: &User, shift: Duration) -> String {
    let clock = WrongClock::ahead_by(shift);
    Outcome::of(clock.apply(user.command().arg("check")), b"").ends(0, "").stderr
}

/// Fetches mail as if this much time had passed, for the hub too.
fn check_later(hub: &mut Hub, user: &User, shift: Duration) {
    let clock = WrongClock::ahead_by(shift);
    hub.restart_with(|command| _ = clock.apply(command));
    check_ahead(user, shift);
    hub.restart();
}

fn mandate_states(user: &User) -> Vec<String> {
    each(&user.trade(&["mandates"]), "state")
}

#[test]
#[ignore = "needs the wrong clock"]
fn a_buyer_who_is_not_told_that_a_listing_is_back_asks_again_after_a_while() {
    let (_hub, [_seller, buyer, _rival], _) = turned_away();
    check_ahead(&buyer, Duration::minutes(5));
    assert_eq!(buyer.deal_states(), ["failed"]);
    check_ahead(&buyer, Duration::minutes(20));
    assert_eq!(buyer.deal_states(), ["negotiating", "failed"]);
}

#[test]
#[ignore = "needs the wrong clock"]
fn an_order_that_lapsed_is_haggled_for_once_more() {
    let (mut hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    seller.mandate_to("70", &[&lamp]);
    buyer.mandate_to("95", &[&lamp]);
    for state in ["running", "finished"] {
        haggle(&[&seller, &buyer]);
        assert_eq!(buyer.deal_states()[0], "ordered");
        check_later(&mut hub, &seller, Duration::hours(25));
        buyer.ok(&["check"]);
        assert_eq!(mandate_states(&buyer), [state]);
        check_ahead(&buyer, Duration::minutes(20));
    }
}

#[test]
#[ignore = "needs the wrong clock"]
fn a_mandate_that_a_jump_expired_runs_again_unless_it_was_revoked() {
    let (_hub, seller, buyer) = strangers();
    let listings = ["Lamp", "Desk"].map(|title| seller.list_at_100("offer", title));
    for listing in &listings {
        seller.trade(&["mandate", listing, "--limit-price", "80", "--until", "in 3 hours"]);
    }
    let deals = listings.each_ref().map(|listing| buyer.bid(listing, "100"));
    check_ahead(&seller, Duration::days(200));
    assert_eq!(mandate_states(&seller), ["expired", "expired"]);
    seller.trade(&["revoke", &each(&seller.trade(&["mandates"]), "id")[0]]);

    seller.run(&["check"]).ends(0, "runs again");
    assert_eq!(mandate_states(&seller), ["running", "revoked"]);
    assert_eq!(deals.map(|deal| buyer.state_of(&deal)), ["ordered", "negotiating"]);
}

#[test]
#[ignore = "needs the wrong clock"]
fn a_jump_cancels_no_order_and_an_order_made_during_one_still_lapses() {
    let (mut hub, seller, buyer) = strangers();
    let [lamp, desk] = ["Lamp", "Desk"].map(|title| seller.list_at_100("offer", title));
    seller.mandate_to("80", &[&lamp]);
    seller.mandate_to("80", &[&desk]);
    let before = buyer.bid(&lamp, "100");
    assert_eq!(seller.state_of(&before), "ordered");
    let during = buyer.bid(&desk, "100");
    for days in [200, 2] {
        check_ahead(&seller, Duration::days(days));
        assert_eq!([seller.state_of(&before), seller.state_of(&during)], ["ordered", "ordered"]);
    }
    check_later(&mut hub, &seller, Duration::hours(25));
    assert_eq!(seller.deal_states(), ["cancelled", "cancelled"]);
}

#[test]
#[ignore = "needs the wrong clock"]
fn a_summary_given_during_a_jump_does_not_silence_the_next() {
    let (_hub, seller, _buyer) = strangers();
    let never_quiet = "[market]\nquiet_from = '00:00'\nquiet_until = '00:00'";
    std::fs::write(seller.data_dir().join("config.toml"), never_quiet).unwrap();
    seller.mandate_to("80", &[&seller.list_at_100("offer", "Lamp")]);
    for shift in [Duration::days(200), Duration::hours(3)] {
        assert!(check_ahead(&seller, shift).contains("enquiries 0"), "{shift}");
    }
}

#[test]
#[ignore = "needs the wrong clock"]
fn deals_and_descriptions_counted_during_a_jump_do_not_shut_a_person_out() {
    let (_hub, seller, buyer) = strangers();
    let lamp = seller.list_at_100("offer", "Lamp");
    for _ in 0..10 {
        buyer.trade(&["decline", &buyer.bid(&lamp, "50")]);
    }
    check_ahead(&seller, Duration::days(200));
    let far_ahead = (chrono::Utc::now() + Duration::days(200)).timestamp_millis();
    seller.alter(&format!("INSERT INTO descriptions VALUES ('{}', {far_ahead});", buyer.openid).repeat(30));
    buyer.alter("DELETE FROM deals");

    buyer.bid(&lamp, "60");
    buyer.trade(&["search"]);
    seller.ok(&["check"]);
    assert_eq!(seller.deal_states().len(), 11);
    buyer.ok(&["check"]);
    assert_eq!(buyer.trade(&["search"])[0]["description"], "Good");
}
