//! Haggles within a mandate. It keeps no state: each decision follows from the mandate and the offers so far.

mod concession;
mod movement;

use concession::Table;
use movement::Movement;

use super::{Deal, DealAction, DealState, Instant, Listing, MOST_ROUNDS, Mandate, Role, Side, Step, Term, Terms, Why};

/// An offer of this round or a later one gets a yes or a no.
const LAST_ROUND: u32 = MOST_ROUNDS - 2;
/// After one offer that does not move we try once more.
const MOST_STALLS: usize = 2;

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
    pub why: Why,
}

impl Decision {
    /// The step to apply and send, if there is one. A counter keeps the conditions that the user has set.
    pub fn step(&self, deal: &Deal) -> Option<Step> {
        match self.choice {
            Choice::Counter(terms) => {
                Some(deal.offer(terms, deal.last_offer(Side::Me).map(|it| it.conditions.to_vec()).unwrap_or_default()))
            }
            Choice::Accept => deal.step(DealAction::Accept).ok(),
            Choice::Decline => deal.step(DealAction::Decline).ok(),
            Choice::Order => deal.step(DealAction::Order).ok(),
            Choice::AskUser | Choice::Nothing => None,
        }
    }
}

/// What the client does next. On a deal without offers, it opens.
pub fn decide(mandate: &Mandate, listing: &Listing, deal: &Deal, now: Instant) -> Decision {
    let (choice, why) = match (deal.state(), deal.terms()) {
        _ if mandate.has_expired(now) => (Choice::Nothing, Why::MandateExpired),
        (DealState::Agreed, Some(terms)) if deal.role == Role::Seller => match mandate.allows(&terms, listing) {
            true => (Choice::Order, Why::AgreedWithinLimits),
            false => (Choice::AskUser, Why::AgreedOutsideLimits),
        },
        (DealState::NeedsYou, _) => (Choice::AskUser, Why::NewCondition),
        (DealState::Negotiating, None) => match concession::opening(mandate, listing) {
            Some(terms) => (Choice::Counter(terms), Why::Opening),
            None => (Choice::AskUser, Why::NoCommonDelivery),
        },
        (DealState::Negotiating, Some(theirs)) if deal.is_my_turn() => answer(mandate, listing, deal, theirs),
        _ => (Choice::Nothing, Why::NothingToAnswer),
    };
    Decision { choice, why }
}

fn answer(mandate: &Mandate, listing: &Listing, deal: &Deal, theirs: Terms) -> (Choice, Why) {
    let Some(table) = Table::of(mandate, listing, deal, theirs) else {
        return (Choice::Decline, Why::NoCommonDelivery);
    };
    let (movement, stalls) = movement::latest(mandate, deal);
    let (next, why) = match movement {
        _ if deal.last_offer(Side::Me).is_none() => (table.mine, Why::Opening),
        Movement::None => (table.mine, Why::TheyDidNotMove),
        _ => match table.concede(movement) {
            Some((terms, term)) if movement == Movement::FirstOffer => (terms, Why::FirstStep(term)),
            Some((terms, term)) => (terms, Why::GaveWay(term)),
            None => (table.mine, Why::NoRoomLeft),
        },
    };
    let is_inside = mandate.allows(&theirs, listing);
    let (has_stopped, is_late) = (stalls >= MOST_STALLS, deal.round() >= LAST_ROUND);
    match is_inside {
        true if theirs == table.mine => (Choice::Accept, Why::AsGoodAsOurs),
        true if leaves_little(mandate, listing, &next, &theirs) => (Choice::Accept, Why::LittleLeftToGain),
        true if has_stopped => (Choice::Accept, Why::TheirLastWord),
        true if is_late => (Choice::Accept, Why::LastRoundsInside),
        false if has_stopped => (Choice::Decline, Why::StoppedOutsideLimits),
        false if is_late => (Choice::Decline, Why::LastRoundsOutside),
        _ => (Choice::Counter(next), why),
    }
}

/// Whether they all but meet what we would ask next, on the price and on whatever matters more.
/// We would give way on the rest before we gave a cent.
fn leaves_little(mandate: &Mandate, listing: &Listing, next: &Terms, theirs: &Terms) -> bool {
    let role = mandate.role;
    let meets_price = role.gain(next.price, theirs.price) <= next.price.cents().cast_signed() / 100
        || (mandate.honours_listed_price && role.gain(theirs.price, listing.price) >= 0);
    let mut weightier = mandate.priority.iter().take_while(|term| **term != Term::Price);
    meets_price && weightier.all(|term| movement::is_met(role, *term, next, theirs))
}
