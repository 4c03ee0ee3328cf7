//! Haggles within a mandate. It keeps no state: each decision follows from the mandate and the offers so far.

mod concession;
mod history;
mod movement;
mod reserve;

use concession::Positions;
use history::History;
use movement::{Movement, Progress};

use super::limits::Bounds;
use super::{
    Deal, DealAction, DealState, Instant, Listing, MAX_ROUNDS, Mandate, MoveReason, Role, Side, Step, Term, Terms,
};

/// An offer of this round or a later one gets a yes or a no.
const LAST_ROUND: u32 = MAX_ROUNDS - 2;
/// After one offer that does not move we try once more.
const MAX_STALLS: usize = 2;

/// What we know of the other side, apart from this deal.
#[derive(Debug, Clone, Default)]
pub struct Counterparty {
    /// Whether a seller may deliver to them before being paid, where the mandate does not say.
    pub may_pay_after: bool,
    /// Their other deals on this listing under this mandate, the latest activity last.
    pub other_deals: Vec<Deal>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// Also the offer that opens a deal.
    Counter(Terms),
    Accept,
    Decline,
    /// The seller's next step once terms are agreed, if there is stock.
    Order,
    AskUser,
    Nothing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Decision {
    pub choice: Choice,
    pub why: MoveReason,
}

impl Decision {
    /// The step to apply and send, if there is one. A counter keeps the conditions that the user has set, or has
    /// agreed to with the mandate.
    pub fn step(&self, deal: &Deal) -> Option<Step> {
        match self.choice {
            Choice::Counter(terms) => Some(deal.offer(terms, deal.standing_conditions())),
            Choice::Accept => deal.step(DealAction::Accept).ok(),
            Choice::Decline => deal.step(DealAction::Decline).ok(),
            Choice::Order => deal.step(DealAction::Order).ok(),
            Choice::AskUser | Choice::Nothing => None,
        }
    }
}

/// All that a decision rests on.
struct Situation<'a> {
    mandate: &'a Mandate,
    listing: &'a Listing,
    deal: &'a Deal,
    bounds: Bounds,
    history: History,
}

/// What the client does next. On a deal without offers, it opens.
pub fn decide(mandate: &Mandate, listing: &Listing, deal: &Deal, peer: &Counterparty, now: Instant) -> Decision {
    let bounds = mandate.bounds(listing, deal, peer.may_pay_after);
    let situation = Situation { mandate, listing, deal, bounds, history: History::of(deal, &peer.other_deals) };
    let (choice, why) = match (deal.state(), deal.terms()) {
        _ if mandate.has_expired(now) => (Choice::Nothing, MoveReason::MandateExpired),
        (DealState::Agreed, Some(terms)) if deal.role == Role::Seller => situation.order(&terms),
        _ if deal.has_new_conditions() => (Choice::AskUser, MoveReason::NewCondition),
        (DealState::Negotiating, None) => situation.open(),
        (_, Some(theirs)) if deal.lacks_hard_conditions() => situation.insist(theirs),
        (_, Some(theirs)) if deal.is_my_turn() => situation.answer(theirs),
        _ => (Choice::Nothing, MoveReason::NothingToAnswer),
    };
    Decision { choice, why }
}

impl Situation<'_> {
    fn order(&self, agreed: &Terms) -> (Choice, MoveReason) {
        if !self.deal.missing_from(self.deal.conditions()).is_empty() {
            (Choice::AskUser, MoveReason::AgreedOutsideLimits)
        } else if self.bounds.allow(agreed) {
            (Choice::Order, MoveReason::AgreedWithinLimits)
        } else if self.mandate.allows(agreed, self.listing) {
            (Choice::AskUser, MoveReason::BeyondDefaults)
        } else {
            (Choice::AskUser, MoveReason::AgreedOutsideLimits)
        }
    }

    /// A deal that was cut short goes on from where it stood.
    fn open(&self) -> (Choice, MoveReason) {
        let Some(opening) = self.opening() else { return (Choice::AskUser, MoveReason::NoCommonDelivery) };
        let Some(theirs) = self.history.by(Side::Peer).pop() else {
            return (Choice::Counter(opening), MoveReason::Opening);
        };
        let positions = Positions::of(self, opening, theirs);
        let was_our_turn = self.history.offers.last().is_some_and(|(by, _)| *by == Side::Peer);
        let terms = if was_our_turn {
            let movement = movement::latest(self.mandate, &self.history).movement;
            let (terms, _) = self.counter(&positions, movement);
            terms
        } else {
            positions.mine
        };
        (Choice::Counter(terms), MoveReason::Resumed)
    }

    /// No price makes up for a hard condition, so an offer without one earns nothing.
    fn insist(&self, theirs: Terms) -> (Choice, MoveReason) {
        let Some(opening) = self.opening() else { return (Choice::Decline, MoveReason::NoCommonDelivery) };
        if self.deal.refusals_of_hard_conditions() >= MAX_STALLS || self.deal.round() >= LAST_ROUND {
            return (Choice::Decline, MoveReason::HardConditionsRefused);
        }
        (Choice::Counter(Positions::of(self, opening, theirs).mine), MoveReason::KeptHardConditions)
    }

    fn answer(&self, theirs: Terms) -> (Choice, MoveReason) {
        let Some(opening) = self.opening() else { return (Choice::Decline, MoveReason::NoCommonDelivery) };
        let positions = Positions::of(self, opening, theirs);
        let Progress { movement, stalls, pauses } = movement::latest(self.mandate, &self.history);
        let (next, why) = self.counter(&positions, movement);
        // Only their first pause counts, or they could pause after each small step and so find the limit.
        let is_standoff = stalls == 1 && pauses == 1 && self.history.tries == 0;
        let since_closing = self.offers_since_closing();
        // A closing offer is made twice, so that they too can see that we have stopped.
        let has_stopped = stalls >= MAX_STALLS && since_closing != 1;
        let is_over = has_stopped || self.deal.round() >= LAST_ROUND;
        let leaves_little = self.leaves_little(&next, &theirs);

        if self.bounds.allow(&theirs) {
            let is_final =
                has_stopped || (1..=2).contains(&since_closing) || (is_standoff && positions.is_at_reserve());
            let is_enough = self.mandate.role.gain(theirs.price, positions.least_to_accept()) >= 0;
            return if !is_enough {
                if is_over { (Choice::Decline, MoveReason::TriedBefore) } else { (Choice::Counter(next), why) }
            } else if theirs == positions.mine {
                (Choice::Accept, MoveReason::AsGoodAsOurs)
            } else if leaves_little {
                (Choice::Accept, MoveReason::LittleLeftToGain)
            } else if is_final {
                (Choice::Accept, MoveReason::TheirLastWord)
            } else if is_over {
                (Choice::Accept, MoveReason::LastRoundsInside)
            } else {
                (Choice::Counter(next), why)
            };
        }

        // Their best price, or lowering it until the silence ends would show them the limit.
        let their_prices = self.history.by(Side::Peer).into_iter().map(|terms| terms.price);
        let at_best = Terms { price: self.mandate.role.best(theirs.price, their_prices), ..theirs };
        let is_beyond_defaults = self.mandate.allows(&at_best, self.listing) && !self.bounds.allow(&at_best);
        let may_give_more = matches!(movement, Movement::Moved { .. }) && !self.is_far(&theirs);
        if is_beyond_defaults && (is_over || (leaves_little && !may_give_more)) {
            (Choice::AskUser, MoveReason::BeyondDefaults)
        } else if has_stopped {
            (Choice::Decline, MoveReason::StoppedOutsideLimits)
        } else if is_over {
            (Choice::Decline, MoveReason::LastRoundsOutside)
        } else if is_standoff && let Some(terms) = positions.closing_offer(opening.price) {
            (Choice::Counter(terms), MoveReason::ClosingOffer)
        } else {
            (Choice::Counter(next), why)
        }
    }

    /// How many offers we have made, starting with a closing offer.
    fn offers_since_closing(&self) -> usize {
        let mine = self.deal.offers().into_iter().filter(|offer| offer.by == Side::Me);
        mine.skip_while(|offer| offer.why != Some(MoveReason::ClosingOffer)).count()
    }

    /// What we would offer next.
    fn counter(&self, positions: &Positions, movement: Movement) -> (Terms, MoveReason) {
        if self.history.by(Side::Me).is_empty() {
            return (positions.mine, MoveReason::Opening);
        }
        if self.is_far(&positions.theirs) {
            return (positions.mine, MoveReason::TooFarOff);
        }
        if movement == Movement::None {
            return match positions.serious_offer() {
                Some(terms) => (terms, MoveReason::CameWithinReach),
                None => (positions.mine, MoveReason::TheyDidNotMove),
            };
        }
        match positions.concede(movement) {
            Some((terms, term)) if movement == Movement::FirstOffer => (terms, MoveReason::FirstStep(term)),
            Some((terms, term)) => (terms, MoveReason::GaveWay(term)),
            None => (positions.mine, MoveReason::NoRoomLeft),
        }
    }

    /// Whether they all but meet what we would ask next, on the price and on whatever matters more.
    /// We would give way on the rest before we gave a cent.
    fn leaves_little(&self, next: &Terms, theirs: &Terms) -> bool {
        let Mandate { role, priority, honours_listed_price, .. } = self.mandate;
        let meets_price = role.gain(next.price, theirs.price) <= next.price.cents().cast_signed() / 100
            || (*honours_listed_price && role.gain(theirs.price, self.listing.price) >= 0);
        let mut weightier = priority.iter().take_while(|term| **term != Term::Price);
        meets_price && weightier.all(|term| movement::is_met(*role, *term, next, theirs))
    }
}
