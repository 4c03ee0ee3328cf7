use std::collections::{HashSet, VecDeque};

use DealAction::*;

use super::{
    Applied, Currency, Deal, DealAction, DealState, Fault, ListingId, MAX_ROUNDS, Payment, Refusal, Role, Side, Step,
    Terms, deal, deliver, listing, now, send, terms,
};

struct Pair {
    buyer: Deal,
    seller: Deal,
}

impl Pair {
    fn offered(payment: Payment) -> Self {
        let mut buyer = deal(Role::Buyer, &listing(100));
        let mut seller = deal(Role::Seller, &listing(100));
        let offer = buyer.offer(Terms { payment, ..terms(80) }, vec![]);
        deliver(&mut seller, &send(&mut buyer, offer)).unwrap();
        Self { buyer, seller }
    }

    fn after(payment: Payment, actions: &[DealAction]) -> Self {
        let mut pair = Self::offered(payment);
        for action in actions {
            let Self { buyer, seller } = &mut pair;
            let (from, to) = if buyer.next_steps().due == Some(*action) { (buyer, seller) } else { (seller, buyer) };
            assert_eq!(from.next_steps().due, Some(*action));
            assert_eq!(to.next_steps().due, None);
            deliver(to, &take(from, *action)).unwrap();
        }
        pair
    }
}

fn take(deal: &mut Deal, action: DealAction) -> String {
    send(deal, deal.step(action).unwrap())
}

fn refusal(deal: &Deal, step: Step) -> Refusal {
    let mut tried = deal.clone();
    let refusal = tried.apply(Side::Peer, step, now()).unwrap_err();
    assert_eq!(&tried, deal);
    refusal
}

#[test]
fn an_order_completes_whichever_comes_first_of_payment_and_delivery() {
    for (payment, actions, due_after) in [
        (Payment::Before, [Accept, Order, Confirm, Paid, Received, Delivered, Complete], 3),
        (Payment::After, [Accept, Order, Confirm, Delivered, Paid, Received, Complete], 4),
    ] {
        for taken in 0..=actions.len() {
            let Pair { buyer, seller } = Pair::after(payment, &actions[..taken]);
            assert_eq!(buyer.state(), seller.state());
            assert_eq!(buyer.state() == DealState::Completed, taken == actions.len());
            assert_eq!((seller.owes_payment_code(), buyer.owes_payment_code()), (taken == due_after, false));
            assert_eq!(seller.lapses_at(), (taken == 2).then(|| now() + chrono::TimeDelta::days(1)));
            assert_eq!(buyer.step(Cancel).is_ok(), matches!(taken, 2 | 3));
        }
    }
}

#[test]
fn a_wrong_step_changes_nothing_and_has_its_reason() {
    let offer = |round| Step::Offer { round, terms: terms(80), conditions: vec![] };
    let accept = |terms, conditions| Step::Accept { round: None, terms, conditions };
    let order = |terms, conditions| Step::Order { terms, conditions };
    assert_eq!(refusal(&deal(Role::Seller, &listing(100)), Step::Paid), Refusal::NoSuchDeal);

    let Pair { buyer, seller } = Pair::offered(Payment::Before);
    assert_eq!(refusal(&seller, offer(Some(1))), Refusal::Replayed);
    assert_eq!(refusal(&seller, offer(None)), Refusal::Replayed);
    assert_eq!(refusal(&seller, offer(Some(7))), Refusal::WrongRound { found: 7, expected: 2 });
    assert_eq!(refusal(&seller, accept(terms(80), vec![])), Refusal::NothingToAccept);
    assert_eq!(refusal(&seller, Step::Paid), Refusal::OutOfOrder { action: Paid, state: DealState::Negotiating });
    assert_eq!(refusal(&buyer, accept(terms(81), vec![])), Refusal::NotAsOffered);
    assert_eq!(refusal(&buyer, accept(terms(80), vec!["no returns".into()])), Refusal::NotAsOffered);

    let Pair { buyer, .. } = Pair::after(Payment::Before, &[Accept]);
    assert_eq!(refusal(&buyer, order(Terms { days: 30, ..terms(80) }, vec![])), Refusal::NotAsAgreed);
    assert_eq!(refusal(&buyer, order(terms(80), vec!["no returns".into()])), Refusal::NotAsAgreed);

    let Pair { buyer, seller } = Pair::after(Payment::Before, &[Accept, Order, Confirm]);
    assert_eq!(refusal(&seller, Step::Confirm), Refusal::Replayed);
    assert_eq!(refusal(&seller, Step::Received), Refusal::WrongRole { action: Received, role: Role::Seller });
    assert!(matches!(refusal(&buyer, Step::Delivered), Refusal::OutOfOrder { .. }));
    assert!(matches!(refusal(&seller, Step::Decline { reason: None }), Refusal::OutOfOrder { .. }));

    let Pair { mut seller, .. } = Pair::offered(Payment::Before);
    take(&mut seller, Decline);
    assert_eq!(refusal(&seller, offer(Some(2))), Refusal::Ended(DealState::Failed));
}

#[test]
fn another_currency_or_listing_is_refused() {
    let Pair { mut buyer, seller } = Pair::offered(Payment::Before);
    let mut message = seller.message(seller.offer(terms(90), vec![]));
    message.currency = Currency::parse("USD").ok();
    assert!(matches!(deliver(&mut buyer, &message.write()), Err(Refusal::Malformed(Fault::OtherCurrency { .. }))));
    message.listing_id = ListingId::new(2);
    assert_eq!(deliver(&mut buyer, &message.write()), Err(Refusal::OtherListing));
    assert_eq!(buyer.round(), 1);
}

#[test]
fn the_last_round_can_only_be_answered() {
    let Pair { mut buyer, mut seller } = Pair::offered(Payment::Before);
    for round in 2..=MAX_ROUNDS {
        let offer = seller.offer(terms(200 - i64::from(round)), vec![]);
        deliver(&mut buyer, &send(&mut seller, offer)).unwrap();
    }
    assert_eq!(refusal(&buyer, seller.offer(terms(90), vec![])), Refusal::TooManyRounds);
    assert_eq!(buyer.next_steps().allowed, [Accept, Decline]);
}

#[test]
fn a_payment_that_crosses_a_cancellation_wins_and_both_learn_of_it() {
    let Pair { mut buyer, mut seller } = Pair::after(Payment::Before, &[Accept, Order]);
    let cancel = take(&mut seller, Cancel);
    let confirm = take(&mut buyer, Confirm);
    let paid = take(&mut buyer, Paid);
    assert_eq!((deliver(&mut seller, &confirm), seller.state()), (Ok(Applied::Plainly), DealState::Cancelled));
    assert_eq!(deliver(&mut seller, &paid), Ok(Applied::OverOurCancel));
    assert_eq!(deliver(&mut buyer, &cancel), Err(Refusal::TooLateToCancel));
    assert_eq!((buyer.state(), seller.state()), (DealState::Paid, DealState::Paid));
}

#[test]
fn whoever_cancelled_cannot_bring_the_order_back() {
    let Pair { mut buyer, mut seller } = Pair::after(Payment::Before, &[Accept, Order, Confirm]);
    deliver(&mut seller, &take(&mut buyer, Cancel)).unwrap();
    assert_eq!(refusal(&seller, Step::Paid), Refusal::Ended(DealState::Cancelled));
    assert_eq!(buyer.next_steps().allowed, []);
}

fn any_step(deal: &Deal, dice: &mut fastrand::Rng) -> Option<Step> {
    let next = deal.next_steps();
    let action = if dice.u8(..3) == 0 { dice.choice(next.allowed) } else { next.due }?;
    let other_terms = Terms { price: super::price(dice.i64(100..1_000_000)), ..deal.terms()? };
    if action == Offer { Some(deal.offer(other_terms, vec![])) } else { deal.step(action).ok() }
}

#[test]
fn both_sides_end_alike_however_their_messages_cross_and_a_replay_changes_nothing() {
    let mut reached = HashSet::new();
    for seed in 0..3_000 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let Pair { buyer, seller } = Pair::offered(Payment::ALL[dice.usize(..2)]);
        let mut deals = [buyer, seller];
        let mut inboxes: [VecDeque<String>; 2] = [VecDeque::new(), VecDeque::new()];
        for _ in 0..dice.usize(..50) {
            let side = dice.usize(..2);
            let deal = &mut deals[side];
            if dice.bool() {
                if let Some(content) = inboxes[side].pop_front() {
                    let _ = deliver(deal, &content);
                    let before = deal.clone();
                    assert!(deliver(deal, &content).is_err() && *deal == before, "seed {seed}: {content}");
                }
            } else if let Some(step) = any_step(deal, &mut dice) {
                inboxes[1 - side].push_back(send(deal, step));
            }
        }
        for (deal, inbox) in deals.iter_mut().zip(inboxes) {
            for content in &inbox {
                drop(deliver(deal, content));
            }
        }
        let [buyer, seller] = &deals;
        assert_eq!(buyer.state(), seller.state(), "seed {seed}");
        if buyer.state() != DealState::Failed {
            assert_eq!((buyer.round(), buyer.terms()), (seller.round(), seller.terms()), "seed {seed}");
        }
        assert_eq!(&serde_json::from_str::<Deal>(&serde_json::to_string(buyer).unwrap()).unwrap(), buyer);
        reached.insert(buyer.state());
    }
    assert_eq!(reached.len(), 11, "every state but needs_you: {reached:?}");
}
