use super::*;

/// Our seller, listed at 100, and a buyer whose offers the test chooses.
struct Stall {
    listing: Listing,
    mandate: Mandate,
    deal: Deal,
}

impl Stall {
    fn new(wishes: Wishes) -> Self {
        let listing = listing(100);
        Self { mandate: mandate(Role::Seller, &listing, wishes, 1), deal: deal(Role::Seller, &listing), listing }
    }

    fn decision(&self) -> Decision {
        decide(&self.mandate, &self.listing, &self.deal, now())
    }

    fn hear(&mut self, terms: Terms) -> Choice {
        self.deal.apply(Side::Peer, self.deal.offer(terms, vec![]), now()).unwrap();
        let decision = self.decision();
        self.deal.apply(Side::Me, decision.step(&self.deal).unwrap(), now()).unwrap();
        decision.choice
    }
}

#[test]
fn it_tries_once_more_and_gives_nothing_to_someone_who_does_not_really_move() {
    for cents in [[5000, 5000, 5000], [5000, 5001, 5002], [5000, 3000, 5000]] {
        let mut stall = Stall::new(up_to(80));
        let answers = cents.map(|cents| stall.hear(Terms { price: Price::nearest(cents), ..terms(0) }));
        assert_eq!(answers, [Choice::Counter(terms(100)), Choice::Counter(terms(100)), Choice::Decline]);
        assert_eq!(stall.decision().choice, Choice::Nothing);
    }
}

#[test]
fn a_small_step_earns_a_small_step() {
    let mut stall = Stall::new(up_to(10));
    stall.hear(terms(5));
    assert_eq!(stall.hear(terms(6)), Choice::Counter(terms(98)));
}

#[test]
fn a_higher_price_does_not_count_as_a_move_when_they_take_back_what_matters_more() {
    let mut stall = Stall::new(Wishes { priority: vec![Term::Days], ..up_to(80) });
    stall.hear(terms(50));
    assert_eq!(stall.hear(Terms { days: 1, ..terms(60) }), Choice::Counter(terms(100)));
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
            Stall::new(up_to(limit)).hear(Terms { days: 1, payment: Payment::After, ..terms(100) }),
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
        let mut stall = Stall::new(Wishes { priority: priority.into(), ..up_to(80) });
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
    let answers = [10, 20, 30, 40].map(|units| stall.hear(terms(units)));
    let Choice::Counter(last) = answers[3] else { panic!() };
    stall.mandate = mandate(Role::Seller, &stall.listing, up_to(95), 2);
    assert!(last.price < price(95));

    let mut accepted = stall.deal.clone();
    accepted.apply(Side::Peer, Step::Accept { round: None, terms: last, conditions: vec![] }, now()).unwrap();
    assert_eq!(decide(&stall.mandate, &stall.listing, &accepted, now()).choice, Choice::AskUser);
    assert!(matches!(stall.hear(terms(90)), Choice::Counter(next) if next.price >= price(95)));
}

#[test]
fn an_expired_mandate_does_nothing() {
    let Stall { listing, mandate, mut deal } = Stall::new(up_to(80));
    deal.apply(Side::Peer, deal.offer(terms(100), vec![]), now()).unwrap();
    assert_eq!(decide(&mandate, &listing, &deal, now()).choice, Choice::Accept);
    assert_eq!(decide(&mandate, &listing, &deal, mandate.deadline.unwrap()).choice, Choice::Nothing);
}
