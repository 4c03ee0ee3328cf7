//! The offers of a deal: which one stands, and which may be made or accepted.

use super::conditions::is_within;
use super::{Deal, DealState, Instant, Listing, Move, MoveReason, Refusal, Role, Side, Step, Terms, usual_terms};

pub const MAX_ROUNDS: u32 = 30;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Offer<'a> {
    pub by: Side,
    pub round: u32,
    pub terms: Terms,
    pub conditions: &'a [String],
    pub at: Instant,
    pub why: Option<MoveReason>,
}

impl Deal {
    /// Both sides' offers, in the same order on both.
    pub fn offers(&self) -> Vec<Offer<'_>> {
        let mut offers: Vec<_> = self.latest_offers().collect();
        offers.sort_by_key(|offer| self.place(offer.by, offer.round));
        offers
    }

    /// The offer on the table, or the one that was agreed.
    pub fn standing(&self) -> Option<Offer<'_>> {
        let lasts = self.last_offer(Side::Me).into_iter().chain(self.last_offer(Side::Peer));
        lasts.max_by_key(|offer| self.place(offer.by, offer.round))
    }

    pub fn last_offer(&self, by: Side) -> Option<Offer<'_>> {
        self.latest_offers().find(|offer| offer.by == by)
    }

    /// Newest first, without those that an acceptance crossed.
    fn latest_offers(&self) -> impl Iterator<Item = Offer<'_>> {
        self.moves.iter().rev().filter_map(|Move { by, step, at, why }| match step {
            Step::Offer { round: Some(round), terms, conditions }
                if self.accepted.is_none_or(|(side, last)| self.place(*by, *round) <= self.place(side, last)) =>
            {
                Some(Offer { by: *by, round: *round, terms: *terms, conditions, at: *at, why: *why })
            }
            _ => None,
        })
    }

    /// Of two offers that crossed in one round, the seller's counts as the later.
    fn place(&self, by: Side, round: u32) -> (u32, Role) {
        (round, self.role_of(by))
    }

    pub fn round(&self) -> u32 {
        self.standing().map_or(0, |offer| offer.round)
    }

    pub fn terms(&self) -> Option<Terms> {
        self.standing().map(|offer| offer.terms)
    }

    pub fn conditions(&self) -> &[String] {
        self.standing().map_or(&[], |offer| offer.conditions)
    }

    /// Whether their offer waits for our answer.
    pub fn is_my_turn(&self) -> bool {
        self.stage == DealState::Negotiating && self.standing().is_some_and(|offer| offer.by == Side::Peer)
    }

    /// Whether the days, payment or delivery are worse for us than in our last offer, or else than the usual ones.
    pub fn concedes_more_than_a_price(&self, terms: &Terms, listing: &Listing) -> bool {
        let ours = self.last_offer(Side::Me).map(|offer| offer.terms);
        let expected = ours.unwrap_or_else(|| usual_terms(listing));
        self.role.gain(expected.days, terms.days) > 0
            || (terms.payment != expected.payment && expected.payment == self.role.safest_payment())
            || ours.is_some_and(|ours| ours.delivery != terms.delivery)
    }

    /// Whether their offer is worse for us, on any term, than one that they made before or than their own listing.
    pub fn goes_back_on_their_word(&self, listing: &Listing) -> bool {
        let Some(latest) = self.last_offer(Side::Peer) else { return false };
        let is_our_delivery =
            self.last_offer(Side::Me).is_some_and(|ours| ours.terms.delivery == latest.terms.delivery);
        let is_better = |earlier: &Offer| {
            let has_lost_payment =
                earlier.terms.payment != latest.terms.payment && earlier.terms.payment == self.role.safest_payment();
            self.role.gain(earlier.terms.price, latest.terms.price) > 0
                || self.role.gain(earlier.terms.days, latest.terms.days) > 0
                || has_lost_payment
                || (earlier.terms.delivery != latest.terms.delivery && !is_our_delivery)
                || !is_within(latest.conditions, &self.with_hard(earlier.conditions))
        };
        let is_past_listed = !self.is_on_my_listing() && self.role.gain(listing.price, latest.terms.price) > 0;
        is_past_listed || self.offers().iter().filter(|offer| offer.by == Side::Peer).any(is_better)
    }

    /// An offer's round is one more than the last that its sender knew of, so it may lag behind ours but never lead.
    pub(super) fn round_for(
        &self,
        by: Side,
        round: Option<u32>,
        terms: &Terms,
        conditions: &[String],
    ) -> Result<u32, Refusal> {
        let expected = self.round() + 1;
        let is_a_repeat =
            self.standing().is_some_and(|it| (it.by, it.terms, it.conditions) == (by, *terms, conditions));
        match round.unwrap_or(expected) {
            _ if is_a_repeat && (round.is_none() || by == Side::Me) => Err(Refusal::Replayed),
            found if found == 0 || found > expected => Err(Refusal::WrongRound { found, expected }),
            found if self.last_offer(by).is_some_and(|last| found <= last.round) => Err(Refusal::Replayed),
            found if found > MAX_ROUNDS => Err(Refusal::TooManyRounds),
            found => Ok(found),
        }
    }

    /// Any offer that the accepter has not countered can be accepted. So an acceptance that crosses a newer offer
    /// wins, because the one who accepted has already been told that the deal is agreed.
    pub(super) fn round_accepted(
        &self,
        by: Side,
        round: Option<u32>,
        terms: &Terms,
        conditions: &[String],
    ) -> Result<u32, Refusal> {
        let offers = self.offers();
        let mut open = offers.iter().rev().take_while(|offer| offer.by != by);
        let offer =
            open.find(|offer| round.is_none_or(|round| round == offer.round)).ok_or(Refusal::NothingToAccept)?;
        let is_the_same = offer.terms == *terms && self.repeats(conditions, offer.conditions);
        if is_the_same { Ok(offer.round) } else { Err(Refusal::NotAsOffered) }
    }
}
