use super::*;

/// Our seller, listed at 100, and a buyer whose offers the test chooses.
struct Stall {
    listing: Listing,
    mandate: Mandate,
    deal: Deal,
    peer: Counterparty,
}

impl Stall {
    fn new(input: MandateInput) -> Self {
        let listing = listing(100);
        let mandate = mandate(Role::Seller, &listing, input, 1);
        Self { mandate, deal: deal(Role::Seller, &listing), listing, peer: Counterparty::default() }
    }

    fn for_a_contact(input: MandateInput) -> Self {
        Self { peer: Counterparty { may_pay_after: true, other_deals: Vec::new() }, ..Self::new(input) }
    }

    /// The same buyer opens another deal.
    fn reopen(&mut self) {
        self.peer.other_deals.push(std::mem::replace(&mut self.deal, deal(Role::Seller, &self.listing)));
    }

    fn decision(&self) -> Decision {
        decide(&self.mandate, &self.listing, &self.deal, &self.peer, now())
    }

    fn hear(&mut self, terms: Terms) -> Choice {
        self.deal.apply(Side::Peer, self.deal.offer(terms, vec![]), now()).unwrap();
        let decision = self.decision();
        follow(&mut self.deal, decision);
        decision.choice
    }
}

#[test]
fn it_tries_once_more_and_gives_nothing_to_someone_who_does_not_really_move() {
    for cents in [[7000, 7000, 7000], [7000, 7001, 7002], [7000, 6000, 7000]] {
        let mut stall = Stall::new(up_to(80));
        let answers = cents.map(|cents| stall.hear(Terms { price: Price::nearest(cents), ..terms(0) }));
        assert_eq!(answers, [Choice::Counter(terms(100)), Choice::Counter(terms(100)), Choice::Decline]);
        assert_eq!(stall.decision().choice, Choice::Nothing);
    }
}

#[test]
fn a_small_step_earns_a_small_step() {
    let mut stall = Stall::new(up_to(10));
    stall.hear(terms(8));
    assert_eq!(stall.hear(terms(9)), Choice::Counter(terms(99)));
}

#[test]
fn a_higher_price_does_not_count_as_a_move_when_they_take_back_what_matters_more() {
    let mut stall = Stall::new(MandateInput { priority: vec![Term::Days], ..up_to(80) });
    stall.hear(terms(60));
    assert_eq!(stall.hear(Terms { days: 1, ..terms(70) }), Choice::Counter(terms(100)));
}

#[test]
fn inside_the_limits_it_counters_while_there_is_room_and_then_takes_their_last_word() {
    let mut stall = Stall::new(up_to(80));
    let answers = [85, 85, 85].map(|units| stall.hear(terms(units)));
    assert_eq!(answers, [Choice::Counter(terms(100)), Choice::Counter(terms(100)), Choice::Accept]);
    assert_eq!(stall.decision().choice, Choice::Order);
}

#[test]
fn the_listed_price_is_accepted_at_once_even_when_it_is_the_limit() {
    for limit in [80, 100] {
        assert_eq!(
            Stall::for_a_contact(up_to(limit)).hear(Terms { days: 1, payment: Payment::After, ..terms(100) }),
            Choice::Accept
        );
    }
    let unlisted_way = Terms { delivery: Delivery::Offline, ..terms(120) };
    assert_eq!(Stall::new(up_to(80)).hear(unlisted_way), Choice::Counter(terms(120)));
}

#[test]
fn it_gives_way_first_on_what_matters_least() {
    let theirs = |units| Terms { days: 1, payment: Payment::After, ..terms(units) };
    let first_concession = |priority: [Term; 3]| {
        let mut stall = Stall::for_a_contact(MandateInput { priority: priority.into(), ..up_to(80) });
        stall.hear(theirs(50));
        let Choice::Counter(terms) = stall.hear(theirs(60)) else { panic!() };
        (terms.price < price(100), terms.days < 3, terms.payment == Payment::After)
    };
    assert_eq!(first_concession([Term::Price, Term::Days, Term::Delivery]), (false, false, true));
    assert_eq!(first_concession([Term::Price, Term::Payment, Term::Delivery]), (false, true, false));
    assert_eq!(first_concession([Term::Payment, Term::Days, Term::Delivery]), (true, false, false));
}

#[test]
fn a_condition_goes_to_the_user_however_good_the_price() {
    let mut stall = Stall::new(up_to(80));
    let conditional = |deal: &Deal, units| deal.offer(terms(units), vec!["with the case".into()]);
    stall.deal.apply(Side::Peer, conditional(&stall.deal, 500), now()).unwrap();
    assert_eq!((stall.deal.state(), stall.decision().choice), (DealState::NeedsYou, Choice::AskUser));

    stall.deal.apply(Side::Me, conditional(&stall.deal, 110), now()).unwrap();
    stall.deal.apply(Side::Peer, conditional(&stall.deal, 70), now()).unwrap();
    assert_eq!(stall.decision().step(&stall.deal).unwrap().conditions(), ["with the case"]);
}

#[test]
fn a_tightened_limit_holds_from_the_next_move_and_for_the_order() {
    let mut stall = Stall::new(up_to(50));
    let answers = [36, 39, 42, 45].map(|units| stall.hear(terms(units)));
    let Choice::Counter(last) = answers[3] else { panic!() };
    stall.mandate = mandate(Role::Seller, &stall.listing, up_to(95), 2);
    assert!(last.price < price(95));

    let mut accepted = stall.deal.clone();
    accepted.apply(Side::Peer, Step::Accept { round: None, terms: last, conditions: vec![] }, now()).unwrap();
    assert_eq!(decide_anew(&stall.mandate, &stall.listing, &accepted).choice, Choice::AskUser);
    assert!(matches!(stall.hear(terms(90)), Choice::Counter(next) if next.price >= price(95)));
}

#[test]
fn an_expired_mandate_does_nothing() {
    let Stall { listing, mandate, mut deal, peer } = Stall::new(up_to(80));
    deal.apply(Side::Peer, deal.offer(terms(100), vec![]), now()).unwrap();
    assert_eq!(decide(&mandate, &listing, &deal, &peer, now()).choice, Choice::Accept);
    assert_eq!(decide(&mandate, &listing, &deal, &peer, mandate.deadline.unwrap()).choice, Choice::Nothing);
}

#[test]
fn a_second_deal_goes_on_from_the_first_and_the_same_offers_earn_nothing_more() {
    let mut stall = Stall::new(up_to(60));
    let first = [45, 48].map(|units| stall.hear(terms(units)));
    assert_ne!(first[1], first[0]);
    stall.reopen();
    assert_eq!([45, 48].map(|units| stall.hear(terms(units))), [first[1]; 2]);
}

#[test]
fn someone_who_comes_back_gets_a_fair_last_word_accepted_but_not_one_at_the_limit() {
    for (second, answer) in [(71, Choice::Decline), (88, Choice::Accept)] {
        let mut stall = Stall::new(up_to(70));
        assert_eq!([60; 3].map(|units| stall.hear(terms(units)))[2], Choice::Decline);
        stall.reopen();
        assert!([second; 3].map(|units| stall.hear(terms(units))).contains(&answer), "{second}");
    }
}

#[test]
fn terms_beyond_the_defaults_are_countered_while_the_price_is_open_and_then_go_to_the_user() {
    for beyond in [Terms { days: 0, ..terms(0) }, Terms { payment: Payment::After, ..terms(0) }] {
        let at = |units| Terms { price: price(units), ..beyond };
        assert_eq!(Stall::new(up_to(80)).hear(at(100)), Choice::AskUser);
        let mut stall = Stall::new(up_to(80));
        let answers = [85, 85, 85].map(|units| stall.hear(at(units)));
        assert_eq!(answers, [Choice::Counter(terms(100)), Choice::Counter(terms(100)), Choice::AskUser]);
        assert_eq!(stall.hear(at(79)), Choice::AskUser, "or the silence would end at the limit");
    }
    let limits = Limits { days: Some(0), payment: Some(Payment::After), ..up_to(80).limits };
    let chosen = Terms { days: 0, payment: Payment::After, ..terms(100) };
    assert_eq!(Stall::new(MandateInput { limits, ..up_to(80) }).hear(chosen), Choice::Accept);
}
