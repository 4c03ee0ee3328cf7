use std::collections::BTreeSet;

use super::*;
use crate::error::ErrorCode;

fn faulty_field(role: Role, listings: &[Listing], input: MandateInput) -> ErrorCode {
    Mandate::draft(input, listings, &address(role), 1, now()).unwrap_err().code
}

#[test]
fn a_mandate_that_cannot_work_is_refused() {
    let one = [listing(100)];
    let field = ErrorCode::Field;
    assert_eq!(faulty_field(Role::Buyer, &one, MandateInput { deadline: None, ..up_to(80) }), field("until"));
    assert_eq!(faulty_field(Role::Seller, &one, MandateInput { deadline: Some(now()), ..up_to(80) }), field("until"));
    for (role, opening) in [(Role::Buyer, 81), (Role::Seller, 79)] {
        let input = MandateInput { open_price: Some(price(opening)), ..up_to(80) };
        assert_eq!(faulty_field(role, &one, input), field("open_price"));
    }
    let limits = Limits { delivery: vec![Delivery::Offline], ..Limits::default() };
    assert_eq!(faulty_field(Role::Buyer, &one, MandateInput { limits, ..up_to(80) }), field("delivery"));

    let in_dollars = Listing { currency: Currency::parse("USD").unwrap(), ..listing(20) };
    assert_eq!(faulty_field(Role::Buyer, &[listing(100), in_dollars], up_to(80)), field("listings"));
    assert_eq!(faulty_field(Role::Seller, &[listing(100), listing(90)], up_to(80)), field("listings"));
    assert_eq!(faulty_field(Role::Buyer, &[], up_to(80)), field("listings"));
}

#[test]
fn the_opening_is_never_the_limit_nor_a_fixed_share_of_it() {
    for (role, limit, opening) in [(Role::Buyer, 90, None), (Role::Buyer, 90, Some(90)), (Role::Seller, 110, None)] {
        let input = MandateInput { open_price: opening.map(price), ..up_to(limit) };
        let opening = |random| mandate(role, &listing(100), input.clone(), random).opening.price;
        let openings: BTreeSet<_> = (0..100).map(opening).collect();
        assert!(openings.len() >= 5 && openings.iter().all(|it| role.gain(*it, price(limit)) > 0), "{openings:?}");
    }
}

#[test]
fn a_buyer_of_several_opens_below_each_listed_price_and_in_a_way_that_it_offers() {
    let cheap = Listing { id: ListingId::new(2), delivery: vec![Delivery::Online], ..listing(40) };
    let mandate = Mandate::draft(up_to(90), &[listing(100), cheap.clone()], &address(Role::Buyer), 1, now()).unwrap();
    let Choice::Counter(opening) = decide_anew(&mandate, &cheap, &deal(Role::Buyer, &cheap)).choice else { panic!() };
    assert!(opening.price < cheap.price && opening.delivery == Delivery::Online, "{opening:?}");
}

#[test]
fn suggested_limits_ignore_an_outlier() {
    let prices = [100, 9_999, 120, 1, 110].map(price);
    let limit = |role| suggest_limits(role, &prices).unwrap().limit;
    assert_eq!((limit(Role::Buyer), limit(Role::Seller)), (price(110), price(90)));
    assert_eq!(suggest_limits(Role::Buyer, &[]), None);
}

#[test]
fn a_report_is_due_every_two_hours_but_not_at_night() {
    let at = |time: &str| format!("2026-05-{time}:00").parse().unwrap();
    for (last, now, next) in [
        ("01T12:00", "01T12:30", "01T14:00"),
        ("01T12:00", "01T19:00", "01T19:00"),
        ("01T20:00", "01T20:00", "02T08:00"),
        ("01T12:00", "02T03:00", "02T08:00"),
    ] {
        assert_eq!(ReportSchedule::default().next(at(last), at(now)), at(next));
    }
}

#[test]
fn no_opening_passes_the_listed_price() {
    let eager = MandateInput { open_price: Some(price(790)), ..up_to(800) };
    assert_eq!(mandate(Role::Buyer, &listing(600), eager, 1).opening.price, price(600));
    assert_eq!(mandate(Role::Seller, &listing(600), up_to(600), 1).opening.price, price(600));

    let bounty = Listing { kind: ListingKind::Wanted, owner: address(Role::Buyer), ..listing(600) };
    let modest = MandateInput { open_price: Some(price(410)), ..up_to(400) };
    assert_eq!(mandate(Role::Seller, &bounty, modest, 1).opening.price, price(600));

    // An earlier version stored such openings.
    let mut stored = mandate(Role::Buyer, &listing(600), up_to(800), 1);
    stored.opening.price = price(790);
    let first = decide_anew(&stored, &listing(600), &deal(Role::Buyer, &listing(600))).choice;
    assert_eq!(first, Choice::Counter(Terms { price: price(600), ..stored.opening }));
}
