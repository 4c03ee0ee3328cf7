//! What to offer: the opening, and then a step at a time, starting with what matters least.

use super::movement::{Movement, measure};
use crate::market::suggestion::{beyond, shifted};
use crate::market::{Deal, Delivery, Listing, Mandate, Price, Side, Term, Terms};

/// Where both sides stand.
pub struct Table<'a> {
    mandate: &'a Mandate,
    /// Our last offer or else our opening: inside the limits as they are now, and nowhere worse than theirs.
    pub mine: Terms,
    theirs: Terms,
    my_offers: Vec<Terms>,
    their_offers: Vec<Terms>,
    deliveries: Vec<Delivery>,
}

/// The mandate's opening, fitted to one of its listings.
pub fn opening(mandate: &Mandate, listing: &Listing) -> Option<Terms> {
    let mut terms = Terms { delivery: *mandate.deliveries(listing).first()?, ..mandate.opening };
    if mandate.listings.len() > 1 && mandate.role.gain(listing.price, terms.price) > 0 {
        terms.price = beyond(mandate.role, listing.price, 100);
    }
    Some(terms)
}

impl<'a> Table<'a> {
    /// `None` if no way of delivery is allowed.
    pub fn of(mandate: &'a Mandate, listing: &Listing, deal: &Deal, theirs: Terms) -> Option<Self> {
        let offers = deal.offers();
        let by = |side| offers.iter().filter(|offer| offer.by == side).map(|offer| offer.terms).collect::<Vec<_>>();
        let (my_offers, opening, deliveries) = (by(Side::Me), opening(mandate, listing)?, mandate.deliveries(listing));
        let (role, limits) = (mandate.role, &mandate.limits);
        let mut mine = my_offers.last().copied().unwrap_or(opening);
        // The user may have tightened a limit, or made an offer by hand.
        if limits.price.is_some_and(|limit| role.gain(mine.price, limit) < 0) {
            mine.price = opening.price;
        }
        if limits.days.is_some_and(|limit| role.gain(mine.days, limit) < 0) {
            mine.days = opening.days;
        }
        if !deliveries.contains(&mine.delivery) {
            mine.delivery = opening.delivery;
        }
        mine.price = role.best(mine.price, [theirs.price]);
        mine.days = role.best(mine.days, [theirs.days]);
        let safest = (theirs.payment == role.safest_payment()).then_some(theirs.payment);
        mine.payment = limits.payment.or(safest).unwrap_or(mine.payment);
        Some(Self { mandate, mine, theirs, my_offers, their_offers: by(Side::Peer), deliveries })
    }

    /// Gives way on the least important term that has room, and on the next too if they would not notice the step.
    pub fn concede(&self, earned: Movement) -> Option<(Terms, Term)> {
        let (mut terms, mut conceded) = (self.mine, None);
        for term in self.mandate.priority.iter().rev().copied() {
            let before = terms;
            match term {
                Term::Price => terms.price = self.next_price(earned),
                Term::Days => terms.days = self.next_days(),
                Term::Delivery => terms.delivery = self.next_delivery(),
                Term::Payment => terms.payment = self.mandate.limits.payment.unwrap_or(self.theirs.payment),
            }
            conceded = if terms == before { conceded } else { Some((terms, term)) };
            let noticed = measure(self.mandate.role.other(), &Term::ALL, &self.theirs, &self.my_offers, &terms);
            if terms != before && noticed != Movement::None {
                break;
            }
        }
        conceded
    }

    fn next_price(&self, earned: Movement) -> Price {
        let (role, limit) = (self.mandate.role, self.mandate.limits.price);
        let stride = self.stride(Term::Price, |terms| terms.price.cents(), limit.map(Price::cents));
        let step = match earned {
            Movement::Moved { cents, on_other_terms: true } => stride.min((cents * 2).max(stride * 2 / 3)),
            Movement::Moved { cents, on_other_terms: false } => stride.min(cents * 2),
            Movement::FirstOffer | Movement::None => stride / 2,
        };
        let least = (self.mine.price.cents().cast_signed() / 100).max(2);
        let stepped = shifted(self.mine.price, -role.sign() * step.max(least));
        role.best(stepped, limit.into_iter().chain([self.theirs.price]))
    }

    fn next_days(&self) -> u32 {
        let (role, limit) = (self.mandate.role, self.mandate.limits.days);
        let stride = self.stride(Term::Days, |terms| terms.days.into(), limit.map(u64::from));
        let step = stride.max((role.gain(self.mine.days, self.theirs.days) + 3) / 4).max(1);
        let stepped = u32::try_from(i64::from(self.mine.days) - role.sign() * step).unwrap_or(0);
        role.best(stepped, limit.into_iter().chain([self.theirs.days]))
    }

    /// One that they have offered, or else one that we have not tried.
    fn next_delivery(&self) -> Delivery {
        let offered =
            self.their_offers.iter().rev().map(|terms| terms.delivery).find(|way| self.deliveries.contains(way));
        let untried = self.deliveries.iter().copied().find(|way| self.my_offers.iter().all(|it| it.delivery != *way));
        offered.or(untried).unwrap_or(self.mine.delivery)
    }

    /// A full step: a share of the room that we started with. What matters most gets the smallest shares.
    fn stride(&self, term: Term, value: impl Fn(&Terms) -> u64, limit: Option<u64>) -> i64 {
        let Mandate { role, secret, priority, .. } = self.mandate;
        let start = value(self.my_offers.first().unwrap_or(&self.mine));
        let bounds =
            limit.into_iter().chain(self.their_offers.iter().map(&value).min_by_key(|it| role.gain(*it, 0_u64)));
        let room = bounds.map(|bound| role.gain(start, bound)).min().unwrap_or(0).max(0);
        let usual = if priority.first() == Some(&term) { 14..=22 } else { 28..=42 };
        let percent = fastrand::Rng::with_seed(u64::from(*secret)).i64(usual);
        let wobble = fastrand::Rng::with_seed(u64::from(*secret) + self.my_offers.len() as u64).i64(80..=120);
        (room * percent * wobble + 9_999) / 10_000
    }
}
