//! One person's deals on one listing, read as one negotiation, so that starting again gains them nothing.

use crate::market::rules::conditions::is_same;
use crate::market::rules::{Deal, DealState, Ending, Offer, Side, Step, Terms};

pub struct History {
    /// Those of their other deals, and then this one's. An acceptance counts as an offer of the same terms.
    pub offers: Vec<(Side, Terms)>,
    /// How many of them are from the other deals.
    pub earlier: usize,
    /// How many of the other deals could have been a test of our limit.
    pub tries: usize,
}

impl History {
    pub fn of(deal: &Deal, other_deals: &[Deal]) -> Self {
        let mut offers = Vec::new();
        // A price that came with other conditions says nothing about the price with the usual ones.
        let usual = deal.with_hard(&deal.listed_conditions);
        for other in other_deals {
            let plain = other.offers().into_iter().filter(|offer| is_same(offer.conditions, &usual));
            offers.extend(plain.map(|offer| (offer.by, offer.terms)));
            offers.extend(other.moves().iter().find_map(|it| match &it.step {
                Step::Accept { terms, conditions, .. } if is_same(conditions, &usual) => Some((it.by, *terms)),
                _ => None,
            }));
        }
        let earlier = offers.len();
        let counts = |offer: &Offer| offer.by == Side::Me || deal.missing_from(offer.conditions).is_empty();
        offers.extend(deal.offers().into_iter().filter(counts).map(|offer| (offer.by, offer.terms)));
        Self { offers, earlier, tries: other_deals.iter().filter(|other| is_attempt(other)).count() }
    }

    pub fn by(&self, side: Side) -> Vec<Terms> {
        self.offers.iter().filter(|(by, _)| *by == side).map(|(_, terms)| *terms).collect()
    }
}

/// A purchase is none, nor is a deal that was cut short before its last word.
fn is_attempt(deal: &Deal) -> bool {
    let was_cut_short = matches!(deal.ending(), Some((_, Some(Ending::SoldOut | Ending::BoughtElsewhere))));
    deal.state() != DealState::Completed && !was_cut_short
}
