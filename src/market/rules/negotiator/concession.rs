//! What to offer: the opening, and then a step at a time, starting with what matters least.

use super::Situation;
use super::movement::{Movement, measure};
use crate::market::rules::suggestion::{beyond, shifted, shifted_finely};
use crate::market::rules::{Delivery, Mandate, Price, Side, Term, Terms};

/// A step earns no more than itself if it would take more than this many of them to reach our price.
const CREEPING: i64 = 30;

/// Where both sides stand.
pub struct Positions<'a> {
    situation: &'a Situation<'a>,
    mandate: &'a Mandate,
    /// Our last offer or else our opening: inside the limits as they are now, and nowhere worse than theirs.
    pub mine: Terms,
    pub theirs: Terms,
    /// The price at which we stop giving way.
    reserve: Price,
    my_offers: Vec<Terms>,
    their_offers: Vec<Terms>,
}

impl Situation<'_> {
    /// The mandate's opening, fitted to one of its listings. `None` if no way of delivery is allowed.
    pub(super) fn opening(&self) -> Option<Terms> {
        let Mandate { role, opening, listings, .. } = self.mandate;
        let mut terms = Terms { delivery: *self.bounds.deliveries.first()?, ..*opening };
        if listings.len() > 1 && role.gain(self.listing.price, terms.price) > 0 {
            terms.price = beyond(*role, self.listing.price, 100);
        }
        terms.price = role.best(terms.price, [self.bounds.price]);
        Some(terms)
    }
}

impl<'a> Positions<'a> {
    pub fn of(situation: &'a Situation<'a>, opening: Terms, theirs: Terms) -> Self {
        let Situation { mandate, deal, bounds, history, .. } = situation;
        let role = mandate.role;
        let my_offers = history.by(Side::Me);
        let mut mine = my_offers.last().copied().unwrap_or(opening);
        // Someone who once offered more than we ask is not held to that.
        if deal.last_offer(Side::Me).is_none() {
            mine.price = role.worst(mine.price, [opening.price]);
        }
        // The user may have tightened a limit, or made an offer by hand.
        if role.gain(mine.price, bounds.price) < 0 {
            mine.price = opening.price;
        }
        if role.gain(mine.days, bounds.days) < 0 {
            mine.days = opening.days;
        }
        if !bounds.deliveries.contains(&mine.delivery) {
            mine.delivery = opening.delivery;
        }
        mine.price = role.best(mine.price, [theirs.price]);
        mine.days = role.best(mine.days, [theirs.days]);
        let safest = (theirs.payment == role.safest_payment()).then_some(theirs.payment);
        mine.payment = bounds.payment.or(safest).unwrap_or(mine.payment);
        // What we have offered is not taken back.
        let reserve = role.worst(situation.reserve(opening.price), [mine.price]);
        Self { situation, mandate, mine, theirs, reserve, my_offers, their_offers: history.by(Side::Peer) }
    }

    pub fn is_at_reserve(&self) -> bool {
        self.mine.price == self.reserve
    }

    /// The worst price that we accept. In a first deal that is the limit. Later it is the reserve, and never less than
    /// they have offered before, so that neither a yes nor a no narrows the limit down.
    pub fn least_to_accept(&self) -> Price {
        let Situation { bounds, history, .. } = self.situation;
        let role = self.mandate.role;
        let least = if history.tries == 0 { bounds.price } else { self.reserve };
        let earlier = history.offers.iter().take(history.earlier).filter(|(by, _)| *by == Side::Peer);
        role.worst(role.best(least, earlier.map(|(_, terms)| terms.price)), [self.mine.price])
    }

    /// Our one more try, if they may be standing still only because our own price is far off.
    pub fn serious_offer(&self) -> Option<Terms> {
        let role = self.mandate.role;
        let price = role.best(self.situation.price_within_reach(self.mine.price)?, [self.reserve, self.theirs.price]);
        (role.gain(self.mine.price, price) > 0).then_some(Terms { price, ..self.mine })
    }

    /// Our last offer to someone who has stopped just short of the limit. Two clients that each keep a margin would
    /// otherwise miss a narrow overlap.
    pub fn closing_offer(&self, opening: Price) -> Option<Terms> {
        let price = self.situation.closing_price(opening, self.theirs.price)?;
        let terms = Terms { price, ..self.theirs };
        let terms = if self.situation.bounds.allow(&terms) { terms } else { Terms { price, ..self.mine } };
        (self.mandate.role.gain(self.mine.price, price) > 0).then_some(terms)
    }

    /// Gives way on the least important term that has room, and on the next too if they would not notice the step.
    pub fn concede(&self, earned: Movement) -> Option<(Terms, Term)> {
        let mut terms = self.mine;
        let mut conceded = None;
        for term in self.mandate.priority.iter().rev().copied() {
            let before = terms;
            match term {
                Term::Price => terms.price = self.next_price(earned),
                Term::Days => terms.days = self.next_days(),
                Term::Delivery => terms.delivery = self.next_delivery(),
                Term::Payment => terms.payment = self.situation.bounds.payment.unwrap_or(self.theirs.payment),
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
        let role = self.mandate.role;
        let stride = self.stride(Term::Price, |terms| terms.price.cents(), self.reserve.cents());
        if let Some(token) = self.token_step(earned) {
            let stepped = shifted_finely(self.mine.price, -role.sign() * token);
            return role.best(stepped, [self.reserve, self.theirs.price]);
        }
        let step = match earned {
            Movement::Moved { cents, on_other_terms: true } => stride.min((cents * 2).max(stride * 2 / 3)),
            Movement::Moved { cents, on_other_terms: false } => stride.min(cents * 2),
            Movement::FirstOffer | Movement::None => stride / 2,
        };
        let least = (self.mine.price.cents().cast_signed() / 100).max(2);
        let stepped = shifted(self.mine.price, -role.sign() * step.max(least));
        role.best(stepped, [self.reserve, self.theirs.price])
    }

    /// The little that is earned by creeping on price, or by coming from one number of days outside our limit to
    /// another. It is enough to keep another client talking.
    fn token_step(&self, earned: Movement) -> Option<i64> {
        let Movement::Moved { cents, on_other_terms } = earned else { return None };
        let role = self.mandate.role;
        let is_outside_days = role.gain(self.theirs.days, self.situation.bounds.days) < 0;
        if on_other_terms {
            let one_percent = (self.mine.price.cents().cast_signed() / 100).max(2);
            (cents == 0 && is_outside_days).then_some(one_percent)
        } else {
            let gap = role.gain(self.mine.price, self.theirs.price);
            (cents * CREEPING < gap).then_some(cents)
        }
    }

    fn next_days(&self) -> u32 {
        let role = self.mandate.role;
        let limit = self.situation.bounds.days;
        let stride = self.stride(Term::Days, |terms| terms.days.into(), limit.into());
        let step = stride.max((role.gain(self.mine.days, self.theirs.days) + 3) / 4).max(1);
        let stepped = u32::try_from(i64::from(self.mine.days) - role.sign() * step).unwrap_or(0);
        role.best(stepped, [limit, self.theirs.days])
    }

    /// One that they have offered, or else one that we have not tried.
    fn next_delivery(&self) -> Delivery {
        let allowed = &self.situation.bounds.deliveries;
        let offered = self.their_offers.iter().rev().map(|terms| terms.delivery).find(|way| allowed.contains(way));
        let untried = allowed.iter().copied().find(|way| self.my_offers.iter().all(|it| it.delivery != *way));
        offered.or(untried).unwrap_or(self.mine.delivery)
    }

    /// A full step: a share of the room that we started with. What matters most gets the smallest shares.
    fn stride(&self, term: Term, value: impl Fn(&Terms) -> u64, limit: u64) -> i64 {
        let Mandate { role, secret, priority, .. } = self.mandate;
        let start = value(self.my_offers.first().unwrap_or(&self.mine));
        let bounds =
            [limit].into_iter().chain(self.their_offers.iter().map(&value).min_by_key(|it| role.gain(*it, 0_u64)));
        let room = bounds.map(|bound| role.gain(start, bound)).min().unwrap_or(0).max(0);
        let usual = if priority.first() == Some(&term) { 14..=22 } else { 28..=42 };
        let percent = fastrand::Rng::with_seed(u64::from(*secret)).i64(usual);
        let wobble = fastrand::Rng::with_seed(u64::from(*secret) + self.my_offers.len() as u64).i64(80..=120);
        (room * percent * wobble + 9_999) / 10_000
    }
}
