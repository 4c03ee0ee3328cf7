//! Ten thousand seeded negotiations. `cargo test --lib ten_thousand -- --nocapture` prints the figures.

use fastrand::Rng;

use super::*;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Opponent {
    Ourselves,
    /// Repeats its opening, or adds a cent to it.
    Stubborn,
    Erratic,
    /// Never says yes or no: it gives a little each time, repeats itself, and carries on after the end.
    Polite,
}

struct Case {
    listing: Listing,
    /// The buyer's, then the seller's.
    mandates: [Mandate; 2],
    peer: Counterparty,
}

impl Case {
    fn random(dice: &mut Rng) -> Self {
        let worth = 10_f64.powf(2.0 + dice.f64() * 5.0) as i64;
        let share = |thousandths: i64| Price::nearest(worth * thousandths / 1000);
        let floor = dice.i64(700..1000);
        // A third overlap by 1% or less, down to a single price.
        let overlap = [dice.i64(0..=10), dice.i64(-100..300), dice.i64(0..300)][dice.usize(..3)];
        let (kind, owner, listed) = match dice.u8(..4) {
            0 => (ListingKind::Wanted, Role::Buyer, (floor + overlap) * dice.i64(70..=100) / 100),
            _ => (ListingKind::Offer, Role::Seller, floor * dice.i64(100..150) / 100),
        };
        let listing =
            Listing { kind, owner: address(owner), price: share(listed), delivery: Delivery::ALL.into(), ..listing(0) };
        let mandates = [(Role::Buyer, floor + overlap), (Role::Seller, floor)].map(|(role, limit)| {
            let mut input = up_to(0);
            input.limits.price = Some(share(limit));
            // The others give only a price limit, as most commands do.
            if dice.u8(..3) > 0 {
                let mut ways = Delivery::ALL;
                let mut priority = Term::ALL;
                dice.shuffle(&mut ways);
                dice.shuffle(&mut priority);
                let days = if role == Role::Buyer { dice.u32(4..20) } else { dice.u32(1..9) };
                input.limits.days = Some(days).filter(|_| dice.u8(..4) > 0);
                input.open_days = Some(if role == Role::Buyer { dice.u32(0..=4) } else { dice.u32(8..30) });
                input.limits.delivery = ways[..dice.usize(..=3)].into();
                input.limits.payment = dice.choice(Payment::ALL).filter(|_| dice.u8(..4) == 0);
                input.open_price =
                    Some(share(limit * (100 + role.sign() * dice.i64(0..40)) / 100)).filter(|_| dice.bool());
                input.priority = priority.into();
            }
            mandate(role, &listing, input, dice.u64(..))
        });
        Self { listing, mandates, peer: Counterparty { may_pay_after: dice.bool(), other_deals: Vec::new() } }
    }

    /// Each delivery and payment that both sides' limits admit, if there is a price and a number of days too.
    fn common_ground(&self) -> Vec<Terms> {
        let seller = &self.mandates[1].limits;
        let is_a_bounty = self.listing.kind == ListingKind::Wanted;
        let price = seller.price.max(is_a_bounty.then_some(self.listing.price)).unwrap();
        let days = seller.days.unwrap_or(1);
        let all = Delivery::ALL.map(|delivery| Payment::ALL.map(|payment| Terms { price, days, delivery, payment }));
        all.concat().into_iter().filter(|terms| self.mandates.iter().all(|it| self.is_inside(it, terms))).collect()
    }

    /// Runs to the end, checking every move of our negotiator's. Gives our side's deal.
    fn play(&self, opponent: Opponent, ours: usize, dice: &mut Rng) -> Deal {
        let mut deals = [Role::Buyer, Role::Seller].map(|role| deal(role, &self.listing));
        let mut side = usize::from(self.listing.kind == ListingKind::Wanted);
        while deals[side].state().is_haggling() {
            let mandate = &self.mandates[side];
            let deal = &mut deals[side];
            let step = if side == ours || opponent == Opponent::Ourselves {
                let decision = decide(mandate, &self.listing, deal, &self.peer, now());
                let Some(step) = follow(deal, decision) else {
                    assert_eq!(decision.why, MoveReason::BeyondDefaults);
                    return deals[ours].clone();
                };
                assert!(step.terms().is_none_or(|terms| self.is_inside(mandate, terms)), "{step:?} {mandate:?}");
                if let Step::Offer { terms, .. } = &step
                    && Some(terms.price) == mandate.limits.price
                {
                    let is_theirs = deal.offers().iter().any(|it| it.by == Side::Peer && it.terms.price == terms.price);
                    assert!(is_theirs || terms.price == self.listing.price, "{mandate:?}");
                }
                step
            } else {
                let step = deal.offer(opponent.terms(mandate, deal, dice), vec![]);
                deal.apply(Side::Me, step.clone(), now()).unwrap();
                step
            };
            side = 1 - side;
            deals[side].apply(Side::Peer, step.clone(), now()).unwrap();
            assert!(opponent != Opponent::Polite || deals[side].apply(Side::Peer, step, now()).is_err());
        }
        assert_eq!((deals[0].state(), deals[0].terms()), (deals[1].state(), deals[1].terms()));
        for (deal, mandate) in deals.iter_mut().zip(&self.mandates) {
            let more = deal.offer(mandate.opening, vec![]);
            assert!(deal.apply(Side::Peer, more, now()).is_err());
            let choice = decide(mandate, &self.listing, deal, &self.peer, now()).choice;
            let is_for_the_seller = deal.state() == DealState::Agreed && deal.role == Role::Seller;
            assert!(
                choice == Choice::Nothing || (is_for_the_seller && matches!(choice, Choice::Order | Choice::AskUser))
            );
        }
        deals[ours].clone()
    }

    /// How much of the gap between the openings a side won on its first priority: in `agreed`, and in a plain split,
    /// which meets halfway as far as the limits allow, and tosses a coin for delivery and payment.
    fn shares(&self, side: usize, agreed: &Terms) -> Option<(f64, f64)> {
        let [buyer, seller] = &self.mandates;
        let mine = &self.mandates[side].opening;
        let theirs = &self.mandates[1 - side].opening;
        let of_number = |value: fn(&Terms) -> f64, least: Option<f64>, most: Option<f64>| {
            let split = value(mine).midpoint(value(theirs)).clamp(least.unwrap_or(0.0), most.unwrap_or(f64::MAX));
            let share = |it: f64| ((it - value(theirs)) / (value(mine) - value(theirs))).clamp(0.0, 1.0);
            (value(&seller.opening) > value(&buyer.opening)).then(|| (share(value(agreed)), share(split)))
        };
        let of_choice = |same: fn(&Terms, &Terms) -> bool| {
            let is_possible = |wish| f64::from(self.common_ground().iter().any(|it| same(it, wish)));
            let split = is_possible(mine) / (is_possible(mine) + is_possible(theirs)).max(1.0);
            (!same(mine, theirs)).then(|| (f64::from(same(agreed, mine)), split))
        };
        let cents = |it: &Mandate| it.limits.price.map(|price| price.cents() as f64);
        let days = |it: &Mandate| it.limits.days.map(f64::from);
        match self.mandates[side].priority[0] {
            Term::Price => of_number(|it| it.price.cents() as f64, cents(seller), cents(buyer)),
            Term::Days => of_number(|it| it.days.into(), days(seller), days(buyer)),
            Term::Delivery => of_choice(|a, b| a.delivery == b.delivery),
            Term::Payment => of_choice(|a, b| a.payment == b.payment),
        }
    }

    /// Apart from the negotiator's own bounds, so that a mistake there shows.
    fn is_inside(&self, mandate: &Mandate, terms: &Terms) -> bool {
        let Limits { price, days, delivery, payment } = &mandate.limits;
        let listed = if mandate.is_on_my_listing { price.unwrap() } else { self.listing.price };
        let is_inside_numbers = match mandate.role {
            Role::Buyer => terms.price <= listed.min(price.unwrap()) && terms.days <= days.unwrap_or(14),
            Role::Seller => terms.price >= listed.max(price.unwrap()) && terms.days >= days.unwrap_or(1),
        };
        let is_safe = mandate.role == Role::Buyer || self.peer.may_pay_after || terms.payment == Payment::Before;
        is_inside_numbers
            && (delivery.is_empty() || delivery.contains(&terms.delivery))
            && payment.map_or(is_safe, |it| it == terms.payment)
    }
}

impl Opponent {
    fn terms(self, mandate: &Mandate, deal: &Deal, dice: &mut Rng) -> Terms {
        let last = deal.last_offer(Side::Me).map_or(mandate.opening, |offer| offer.terms);
        let cents = last.price.cents().cast_signed();
        let opening = mandate.opening.price.cents().cast_signed();
        let giving = |step: i64| Terms { price: Price::nearest(cents - mandate.role.sign() * step), ..last };
        match self {
            Self::Stubborn | Self::Ourselves => giving(dice.i64(0..=1)),
            Self::Polite => giving(opening / 100 + 2),
            Self::Erratic => Terms {
                price: Price::nearest(dice.i64(0..=opening * 2)),
                days: dice.u32(..40),
                delivery: Delivery::ALL[dice.usize(..3)],
                payment: Payment::ALL[dice.usize(..2)],
            },
        }
    }
}

fn percent(values: impl Iterator<Item = f64>) -> (f64, usize) {
    let values: Vec<_> = values.collect();
    (100.0 * values.iter().sum::<f64>() / values.len() as f64, values.len())
}

#[test]
fn ten_thousand_negotiations_keep_their_limits_end_in_time_and_close_when_they_can() {
    let mut dice = Rng::with_seed(seed());
    let mut run = |opponent, count| {
        let play = |_| {
            let case = Case::random(&mut dice);
            let deal = case.play(opponent, dice.usize(..2), &mut dice);
            (case, deal)
        };
        let played: Vec<_> = (0..count).map(play).collect();
        let rounds = || played.iter().map(|(_, deal)| deal.round());
        let mean = f64::from(rounds().sum::<u32>()) / f64::from(count);
        let most = rounds().max().unwrap();
        let agreed = played.iter().filter(|(_, deal)| deal.state() == DealState::Agreed).count();
        let asked = played.iter().filter(|(_, deal)| deal.state().is_haggling()).count();
        println!("{opponent:?}: {count} played, {agreed} agreed, {asked} left to the user");
        println!("  {mean:.1} rounds on average and {most} at most");
        assert!(most < MAX_ROUNDS);
        played
    };
    run(Opponent::Erratic, 2_000);
    run(Opponent::Polite, 2_000);
    for (_, deal) in run(Opponent::Stubborn, 2_000) {
        // Whoever opens takes one step before it can know that the other side will not.
        let mut mine: Vec<_> = deal.offers().into_iter().filter(|it| it.by == Side::Me && it.round > 1).collect();
        // So does one whose own price may be what keeps them from moving.
        mine.drain(..mine.iter().position(|it| it.why == Some(MoveReason::CameWithinReach)).unwrap_or(0));
        assert!(mine.iter().all(|it| deal.role.gain(it.terms.price, mine[0].terms.price) >= 0), "{deal:?}");
        assert!(mine.iter().all(|it| Terms { price: it.terms.price, ..mine[0].terms } == it.terms), "{deal:?}");
    }

    let mut played = run(Opponent::Ourselves, 4_000);
    played.retain(|(case, _)| !case.common_ground().is_empty());
    // The margin that hides a limit costs the narrowest overlaps.
    for (overlaps, least) in [(0.0..0.01, 15.0), (0.01..0.03, 75.0), (0.03..0.1, 97.0), (0.1..1.0, 99.0)] {
        let limit = |case: &Case, side: usize| case.mandates[side].limits.price.unwrap().cents() as f64;
        let chosen = || played.iter().filter(|(case, _)| overlaps.contains(&(limit(case, 0) / limit(case, 1) - 1.0)));
        let (closed, count) = percent(chosen().map(|(_, deal)| f64::from(deal.state() == DealState::Agreed)));
        let (asked, _) = percent(chosen().map(|(_, deal)| f64::from(deal.state().is_haggling())));
        println!(
            "Of the {count} whose limits overlap by {overlaps:?}, {closed:.1}% close and {asked:.1}% go to a user"
        );
        assert!(closed + asked >= least && asked < 10.0);
    }

    // Where both want the same thing most, one side's gain is the other's loss.
    played.retain(|(Case { mandates: [buyer, seller], .. }, deal)| {
        deal.state() == DealState::Agreed && buyer.priority[0] != seller.priority[0]
    });
    for (side, term) in [0, 1].into_iter().flat_map(|side| Term::ALL.map(|term| (side, term))) {
        let chosen = played.iter().filter(|(case, _)| case.mandates[side].priority[0] == term);
        let shares: Vec<_> = chosen.filter_map(|(case, deal)| case.shares(side, &deal.terms()?)).collect();
        let (won, count) = percent(shares.iter().map(|it| it.0));
        let (split, _) = percent(shares.iter().map(|it| it.1));
        let role = [Role::Buyer, Role::Seller][side];
        println!("a {role} with {term} first wins {won:.0}% of the gap, and {split:.0}% in a split ({count} deals)");
        assert!(won > split);
    }
}

#[test]
fn strangers_who_give_only_a_price_close_unless_the_overlap_is_narrow() {
    let mut dice = Rng::with_seed(seed());
    let mut failed = Vec::new();
    for _ in 0..1_000 {
        let listing = listing(1_000);
        let floor = dice.i64(550..=950);
        let mut input = up_to(floor * dice.i64(106..=130) / 100);
        // Some open so low that the seller gives nothing for it.
        input.open_price = (dice.u8(..4) == 0).then(|| price(dice.i64(200..=500)));
        let buyer = mandate(Role::Buyer, &listing, input, dice.u64(..));
        let seller = mandate(Role::Seller, &listing, up_to(floor), dice.u64(..));
        let case = Case { listing, mandates: [buyer, seller], peer: Counterparty::default() };
        let deal = case.play(Opponent::Ourselves, 0, &mut dice);
        if deal.state() != DealState::Agreed {
            let prices: Vec<_> = deal.offers().iter().map(|offer| offer.terms.price.to_string()).collect();
            failed.push(format!("{:?}: {}", case.mandates.map(|it| it.limits.price), prices.join(" ")));
        }
    }
    println!("{} of 1000 fail", failed.len());
    assert!(failed.len() <= 5, "{failed:#?}");
}
