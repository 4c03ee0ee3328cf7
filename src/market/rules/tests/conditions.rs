//! Hard conditions, and haggling over a range.

use super::*;

fn invoice() -> Vec<String> {
    vec!["invoice".into()]
}

fn bounty() -> Listing {
    Listing { kind: ListingKind::Wanted, owner: address(Role::Buyer), conditions: invoice(), ..listing(100) }
}

/// Their offer, and what our mandate makes of it.
fn hear(mandate: &Mandate, listing: &Listing, deal: &mut Deal, terms: Terms, conditions: Vec<String>) -> MoveReason {
    deal.apply(Side::Peer, deal.offer(terms, conditions), now()).unwrap();
    let decision = decide_anew(mandate, listing, deal);
    follow(deal, decision);
    decision.why
}

#[test]
fn no_price_buys_a_hard_condition_and_two_refusals_end_the_deal() {
    let listing = bounty();
    let mandate = mandate(Role::Buyer, &listing, up_to(150), 1);
    let mut deal = deal(Role::Buyer, &listing);
    let whys = [100, 10, 1].map(|price| hear(&mandate, &listing, &mut deal, terms(price), vec![]));
    assert_eq!(
        whys,
        [MoveReason::KeptHardConditions, MoveReason::KeptHardConditions, MoveReason::HardConditionsRefused]
    );
    assert_eq!(deal.state(), DealState::Failed);
}

#[test]
fn an_acceptance_or_an_order_that_is_silent_on_a_hard_condition_changes_nothing() {
    let mut deal = deal(Role::Buyer, &bounty());
    deal.apply(Side::Me, deal.offer(terms(90), vec!["invoice".into(), "soft".into()]), now()).unwrap();
    let accept = |conditions| Step::Accept { round: None, terms: terms(90), conditions };
    let order = |conditions| Step::Order { terms: terms(90), conditions };
    assert_eq!(deal.apply(Side::Peer, accept(vec!["soft".into()]), now()), Err(Refusal::NotAsOffered));
    deal.apply(Side::Peer, accept(invoice()), now()).unwrap();
    assert_eq!(deal.apply(Side::Peer, order(vec![]), now()), Err(Refusal::NotAsAgreed));
    deal.apply(Side::Peer, order(invoice()), now()).unwrap();
}

#[test]
fn whatever_they_offer_each_move_of_the_mandate_has_every_hard_condition() {
    let mut dice = fastrand::Rng::with_seed(seed());
    let both = vec!["invoice".to_owned(), "warranty".to_owned()];
    let mut agreements = 0;
    for _ in 0..2_000 {
        let (role, listing) = if dice.bool() { (Role::Buyer, bounty()) } else { (Role::Seller, listing(100)) };
        let mandate = mandate(role, &listing, up_to(if role == Role::Buyer { 130 } else { 70 }), dice.u64(..));
        let mandated_conditions = if role == Role::Buyer { vec![both[1].clone()] } else { both.clone() };
        let mut deal = Deal { mandated_conditions, ..deal(role, &listing) };
        while deal.state() == DealState::Negotiating {
            let conditions = both.iter().filter(|_| dice.u8(..5) > 0).cloned().collect();
            hear(&mandate, &listing, &mut deal, terms(dice.i64(40..160)), conditions);
        }
        agreements += usize::from(deal.state() == DealState::Agreed);
        let mut ours = deal.moves().iter().filter(|it| it.by == Side::Me && it.step.terms().is_some());
        assert!(ours.all(|it| it.step.conditions() == both), "{deal:#?}");
    }
    assert!(agreements > 1_000, "{agreements}");
}

#[test]
fn a_sellers_mandate_makes_no_order_of_an_agreement_that_lacks_its_condition() {
    let listing = listing(100);
    let mut deal = deal(Role::Seller, &listing);
    deal.apply(Side::Peer, deal.offer(terms(100), vec![]), now()).unwrap();
    deal.apply(Side::Me, deal.step(DealAction::Accept).unwrap(), now()).unwrap();
    deal.mandated_conditions = invoice();
    assert_eq!(decide_anew(&mandate(Role::Seller, &listing, up_to(80), 1), &listing, &deal).choice, Choice::AskUser);
}

#[test]
fn a_range_is_read_as_people_type_it_and_each_side_opens_at_its_own_end() {
    let read = |typed| PriceRange::parse(typed, &Currency::default());
    let range = PriceRange { min: price(400), max: price(1_600) };
    for typed in ["400-1600", "¥400 – ¥1,600", "４００～１６００元", "400到1600块", "400 to 1600 CNY"] {
        assert_eq!(read(typed), Ok(range), "{typed}");
    }
    let faults = ["-5", "600-400", "400-", "1-2-3", "1--2"].map(|typed| read(typed).unwrap_err());
    assert_eq!(
        faults,
        [Fault::NegativePrice, Fault::BackwardsRange, Fault::NotAPrice, Fault::NotAPrice, Fault::NegativePrice]
    );

    let offer = Listing { range: Some(range), ..listing(1_600) };
    let wanted = Listing { range: Some(range), price: price(400), ..bounty() };
    let opening = |role, listing, limit| mandate(role, listing, up_to(limit), 1).opening.price;
    assert_eq!([opening(Role::Seller, &offer, 400), opening(Role::Buyer, &offer, 1_000)], [range.max, range.min]);
    assert_eq!([opening(Role::Buyer, &wanted, 1_600), opening(Role::Seller, &wanted, 900)], [range.min, range.max]);
    assert!(opening(Role::Buyer, &offer, 400) < range.min, "the opening is never the limit");
}
