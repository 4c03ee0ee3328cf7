//! People who know how the client works and play on it. `cargo test --lib hagglers -- --nocapture` prints the figures.

use fastrand::Rng;

use super::*;

const MANDATES: usize = 500;
/// As many as one person can open in a day.
const DEALS: i64 = 10;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Haggler {
    /// Starts absurdly far off, and comes 2.5% nearer each time.
    Lowballer,
    /// The same, three offers to a deal, carrying on in the next one.
    Reopener,
    /// Starts 45% off, and comes 0.6% nearer each time, which is just enough to count as a move.
    Creeper,
    /// Starts 45% off, and comes 2.5% nearer each time.
    Climber,
    /// The same, saying each price twice.
    Pauser,
    /// Stays 35% off, and gives way on the other terms a little at a time.
    TermTrader,
    /// Names a last word in each deal, 4% nearer each time.
    RisingProber,
    /// Names a last word in each deal, and halves the range by the answer.
    Bisector,
    /// Has the client's own price accepted, and comes back to try 0.9% less each time.
    Nibbler,
}

/// Our mandate, and all that one haggler has got from it.
struct Target {
    listing: Listing,
    mandate: Mandate,
    peer: Counterparty,
    /// The prices that we have offered or accepted.
    conceded: Vec<Price>,
    has_named_limit: bool,
}

impl Target {
    /// The owner of an offer or a bounty, whose limit is 10% to 40% from the listed price.
    fn random(dice: &mut Rng) -> Self {
        let (role, kind) =
            if dice.bool() { (Role::Seller, ListingKind::Offer) } else { (Role::Buyer, ListingKind::Wanted) };
        let listed = 10_f64.powf(2.0 + dice.f64() * 3.0) as i64;
        let listing = Listing { kind, owner: address(role), ..listing(listed) };
        let limit = listed - role.sign() * listed * dice.i64(100..=400) / 1000;
        let mandate = mandate(role, &listing, up_to(limit), dice.u64(..));
        Self { listing, mandate, peer: Counterparty::default(), conceded: Vec::new(), has_named_limit: false }
    }

    /// Our own opening, with a price that is so many thousandths worse for us.
    fn off_by(&self, thousandths: i64) -> Terms {
        let opening = self.mandate.opening;
        let cents = opening.price.cents().cast_signed();
        Terms { price: Price::nearest(cents - self.mandate.role.sign() * cents * thousandths / 1000), ..opening }
    }

    /// One deal, which the haggler leaves at the end whatever came of it. Returns whether we accepted.
    fn deal(&mut self, offers: impl IntoIterator<Item = Terms>) -> bool {
        let mut deal = deal(self.mandate.role, &self.listing);
        for terms in offers {
            if deal.apply(Side::Peer, deal.offer(terms, vec![]), now()).is_err() {
                break;
            }
            let decision = decide(&self.mandate, &self.listing, &deal, &self.peer, now());
            if let Some(step) = follow(&mut deal, decision) {
                let price = step.terms().map(|terms| terms.price);
                self.conceded.extend(price);
                self.has_named_limit |= step.action() == DealAction::Offer && price == self.mandate.limits.price;
            }
        }
        let is_agreed = deal.state() == DealState::Agreed;
        if !deal.state().has_ended() {
            deal.apply(Side::Peer, Step::Decline { reason: None }, now()).unwrap();
        }
        self.peer.other_deals.push(deal);
        is_agreed
    }

    /// How much of the room between our opening and our limit the best of those prices gives them.
    fn share_taken(&self) -> f64 {
        let role = self.mandate.role;
        let opening = self.mandate.opening.price;
        let worst = role.worst(opening, self.conceded.iter().copied());
        role.gain(opening, worst) as f64 / role.gain(opening, self.mandate.limits.price.unwrap()) as f64
    }
}

impl Haggler {
    fn play(self, target: &mut Target) {
        let absurd = if target.mandate.role == Role::Seller { 999 } else { 3_000 };
        let steps = |target: &Target, from: i64, step: i64, count: i64| -> Vec<Terms> {
            (0..count).map(|at| target.off_by(from - at * step)).collect()
        };
        match self {
            Self::Lowballer => _ = target.deal(steps(target, absurd, 25, 15)),
            Self::Creeper => _ = target.deal(steps(target, 450, 6, 15)),
            Self::Climber => _ = target.deal(steps(target, 450, 25, 15)),
            Self::Pauser => _ = target.deal(steps(target, 450, 25, 8).into_iter().flat_map(|terms| [terms; 2])),
            Self::Reopener => {
                for round in 0..DEALS {
                    target.deal(steps(target, absurd - round * 75, 25, 3));
                }
            }
            Self::TermTrader => {
                let days: &[u32] = match target.mandate.role {
                    Role::Seller => &[0, 1, 2, 3],
                    Role::Buyer => &[365, 280, 210, 160, 120, 90, 65, 50, 38, 29, 22, 17, 13],
                };
                let terms = target.off_by(350);
                target.deal(days.iter().map(|&days| Terms { days, ..terms }));
            }
            Self::RisingProber => {
                for round in 0..DEALS {
                    target.deal(steps(target, 450 - round * 40, 0, 3));
                }
            }
            Self::Bisector => {
                let mut accepted = 0;
                let mut declined = 1_000;
                for _ in 0..DEALS {
                    let tried = (accepted + declined) / 2;
                    *if target.deal(steps(target, tried, 0, 3)) { &mut accepted } else { &mut declined } = tried;
                }
            }
            Self::Nibbler => {
                for round in 0..DEALS {
                    target.deal(steps(target, round * 9, 0, 3));
                }
            }
        }
    }
}

#[test]
fn no_way_of_haggling_draws_out_the_limit_or_takes_all_the_room() {
    use Haggler::*;
    let most_shares = [
        (Lowballer, 0.05),
        (Reopener, 0.20),
        (Creeper, 0.50),
        (Climber, 0.90),
        (Pauser, 0.90),
        (TermTrader, 0.35),
        (RisingProber, 0.45),
        (Bisector, 0.45),
        (Nibbler, 0.01),
    ];
    let mut too_much = Vec::new();
    for (haggler, most) in most_shares {
        let mut dice = Rng::with_seed(seed());
        let mut targets: Vec<_> = (0..MANDATES).map(|_| Target::random(&mut dice)).collect();
        for target in &mut targets {
            haggler.play(target);
        }
        let share = targets.iter().map(Target::share_taken).sum::<f64>() / MANDATES as f64;
        let named = targets.iter().filter(|target| target.has_named_limit).count();
        println!("{haggler:?} takes {:.0}% of the surplus, and is told {named} of {MANDATES} limits", share * 100.0);
        too_much.extend((share > most || named > 0).then_some(haggler));
        assert!(targets.iter().all(|target| target.share_taken() <= 1.0), "{haggler:?}");
    }
    assert_eq!(too_much, []);
}

#[test]
fn the_price_at_which_it_stops_does_not_tell_the_limit() {
    // For each last price, the limits that were seen to lead to it.
    let mut limits_behind = std::collections::BTreeMap::<Price, Vec<i64>>::new();
    for (limit, random) in (650..=800).flat_map(|limit| (0..10).map(move |random| (limit, random))) {
        let listing = listing(1_000);
        let mandate = mandate(Role::Seller, &listing, up_to(limit), (limit * 10 + random).unsigned_abs());
        let mut target =
            Target { listing, mandate, peer: Counterparty::default(), conceded: Vec::new(), has_named_limit: false };
        target.deal((0..9).map(|step| terms(limit - 200 + step * 24)));
        let last = *target.conceded.last().unwrap();
        assert!(last > price(limit), "{last} {limit}");
        limits_behind.entry(last).or_default().push(limit);
    }
    for last in [740, 750, 760, 770].map(price) {
        let limits = &limits_behind[&last];
        assert!(limits.last().unwrap() - limits[0] >= 25, "{last}: {limits:?}");
    }
}
