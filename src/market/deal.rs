//! One deal. Both sides run these rules and end in the same state, however their messages cross.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Currency, DealAction, DealId, Ending, Fault, Instant, Listing, ListingId, ListingKind, Refusal, Role, Step, Terms,
    Why,
};
use crate::wire::OpenId;
use crate::wire::deal::{DealMove, tidy_conditions};

pub const MOST_ROUNDS: u32 = 30;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Me,
    Peer,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, strum::EnumString, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DealState {
    Negotiating,
    NeedsYou,
    Agreed,
    Failed,
    Ordered,
    Confirmed,
    Rejected,
    Cancelled,
    Paid,
    Received,
    Delivered,
    Completed,
}

/// A step that was applied. Its round is always filled in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub by: Side,
    pub step: Step,
    pub at: Instant,
    /// Set when the client made the move by itself. It is never sent.
    pub why: Option<Why>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Offer<'a> {
    pub by: Side,
    pub round: u32,
    pub terms: Terms,
    pub conditions: &'a [String],
    pub at: Instant,
    pub why: Option<Why>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Applied {
    Plainly,
    /// Their `paid` or `delivered` crossed our `cancel`, so the order stands again. The user must be told.
    OverOurCancel,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    pub id: DealId,
    pub listing_id: ListingId,
    pub kind: ListingKind,
    pub title: String,
    pub currency: Currency,
    pub peer: OpenId,
    /// Our own.
    pub role: Role,
    /// In the order in which we learnt of them.
    pub(super) moves: Vec<Move>,
    /// How far the deal has come. A cancellation is kept apart, since a crossing step can undo it.
    pub(super) stage: DealState,
    pub(super) cancelled_by: Option<Side>,
    pub(super) accepted: Option<(Side, u32)>,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Me { Self::Peer } else { Self::Me }
    }
}

impl DealState {
    pub fn label(self) -> String {
        tr!(&format!("deal_state.{self}"))
    }

    pub fn is_haggling(self) -> bool {
        matches!(self, Self::Negotiating | Self::NeedsYou)
    }

    pub fn has_ended(self) -> bool {
        matches!(self, Self::Failed | Self::Rejected | Self::Cancelled | Self::Completed)
    }

    /// Whether an order stands or was carried out.
    pub fn holds_stock(self) -> bool {
        matches!(
            self,
            Self::Ordered | Self::Confirmed | Self::Paid | Self::Received | Self::Delivered | Self::Completed
        )
    }
}

impl Deal {
    /// A deal before its first offer. The listing is the peer's or else our own.
    pub fn new(id: DealId, listing: &Listing, peer: OpenId) -> Self {
        Self {
            id,
            listing_id: listing.id.clone(),
            kind: listing.kind,
            title: listing.title.clone(),
            currency: listing.currency.clone(),
            role: Role::on(listing.kind, listing.owner != peer),
            peer,
            moves: Vec::new(),
            stage: DealState::Negotiating,
            cancelled_by: None,
            accepted: None,
        }
    }

    pub fn is_on_my_listing(&self) -> bool {
        self.role == Role::on(self.kind, true)
    }

    pub fn role_of(&self, side: Side) -> Role {
        if side == Side::Me { self.role } else { self.role.other() }
    }

    pub fn state(&self) -> DealState {
        match self.stage {
            _ if self.cancelled_by.is_some() => DealState::Cancelled,
            DealState::Negotiating if self.has_new_conditions() => DealState::NeedsYou,
            stage => stage,
        }
    }

    /// Only ever grows, so its length tells whether the deal has changed.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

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

    /// Whether their waiting offer adds a condition to our last one, or drops one.
    pub fn has_new_conditions(&self) -> bool {
        let (theirs, mine) = (self.conditions(), self.last_offer(Side::Me).map_or(&[][..], |offer| offer.conditions));
        self.is_my_turn() && !(is_within(theirs, mine) && is_within(mine, theirs))
    }

    /// Why the client made its latest move by itself.
    pub fn last_why(&self) -> Option<Why> {
        self.moves.iter().rfind(|it| it.by == Side::Me)?.why
    }

    /// Who ended the deal early, and the reason if one was given.
    pub fn ending(&self) -> Option<(Side, Option<Ending>)> {
        self.moves.iter().rev().filter(|_| self.state().has_ended()).find_map(|it| match it.step {
            _ if self.stage == DealState::Completed => None,
            Step::Decline { reason } | Step::Cancel { reason } => Some((it.by, reason)),
            Step::Reject => Some((it.by, None)),
            _ => None,
        })
    }

    /// Our next offer.
    pub fn offer(&self, terms: Terms, conditions: Vec<String>) -> Step {
        Step::Offer { round: Some(self.round() + 1), terms, conditions: tidy_conditions(conditions) }
    }

    /// Our step for an action that needs no more details, if it may be taken now.
    pub fn step(&self, action: DealAction) -> Result<Step, Refusal> {
        let Offer { round, terms, conditions, .. } = self.standing().ok_or(Refusal::NoSuchDeal)?;
        let conditions = conditions.to_vec();
        let step = match action {
            DealAction::Offer => self.offer(terms, conditions),
            DealAction::Accept => Step::Accept { round: Some(round), terms, conditions },
            DealAction::Decline => Step::Decline { reason: None },
            DealAction::Order => Step::Order { terms, conditions },
            DealAction::Confirm => Step::Confirm,
            DealAction::Reject => Step::Reject,
            DealAction::Cancel => Step::Cancel { reason: None },
            DealAction::PaymentCode => return Err(Fault::BadField("code".to_owned()).into()),
            DealAction::Paid => Step::Paid,
            DealAction::Received => Step::Received,
            DealAction::Delivered => Step::Delivered,
            DealAction::Complete => Step::Complete,
        };
        self.allows(Side::Me, action).map(|()| step)
    }

    /// What to send for one of our steps.
    pub fn message(&self, step: Step) -> DealMove {
        let currency = step.terms().map(|_| self.currency.clone());
        DealMove { deal_id: self.id.clone(), listing_id: self.listing_id.clone(), currency, step }
    }

    /// Applies a message by either side, after checking that it is about this listing and in its currency.
    pub fn receive(&mut self, by: Side, message: &DealMove, at: Instant) -> Result<Applied, Refusal> {
        match &message.currency {
            _ if message.listing_id != self.listing_id => Err(Refusal::OtherListing),
            Some(found) if *found != self.currency => {
                Err(Fault::OtherCurrency { found: found.clone(), expected: self.currency.clone() }.into())
            }
            _ => self.apply(by, message.step.clone(), at),
        }
    }

    /// Applies a step by either side. One that is refused changes nothing.
    pub fn apply(&mut self, by: Side, mut step: Step, at: Instant) -> Result<Applied, Refusal> {
        step.check()?;
        self.allows(by, step.action())?;
        match &mut step {
            Step::Offer { round, terms, conditions } => *round = Some(self.round_for(by, *round, terms, conditions)?),
            Step::Accept { round, terms, conditions } => {
                let accepted = self.round_accepted(by, *round, terms, conditions)?;
                (*round, self.accepted) = (Some(accepted), Some((by.other(), accepted)));
            }
            Step::Order { terms, conditions }
                if self.terms() != Some(*terms) || !is_within(conditions, self.conditions()) =>
            {
                return Err(Refusal::NotAsAgreed);
            }
            Step::PaymentCode { code } => self.check_payment_code(code)?,
            _ => {}
        }
        let applied = self.advance(by, step.action());
        self.moves.push(Move { by, step, at, why: None });
        Ok(applied)
    }

    /// Notes why the client made the move that was just applied.
    pub fn explain(&mut self, why: Why) {
        self.moves.last_mut().into_iter().for_each(|last| last.why = Some(why));
    }

    /// An offer's round is one more than the last that its sender knew of, so it may lag behind ours but never lead.
    fn round_for(&self, by: Side, round: Option<u32>, terms: &Terms, conditions: &[String]) -> Result<u32, Refusal> {
        let expected = self.round() + 1;
        let is_a_repeat =
            self.standing().is_some_and(|it| (it.by, it.terms, it.conditions) == (by, *terms, conditions));
        match round.unwrap_or(expected) {
            _ if is_a_repeat && (round.is_none() || by == Side::Me) => Err(Refusal::Replayed),
            found if found == 0 || found > expected => Err(Refusal::WrongRound { found, expected }),
            found if self.last_offer(by).is_some_and(|last| found <= last.round) => Err(Refusal::Replayed),
            found if found > MOST_ROUNDS => Err(Refusal::TooManyRounds),
            found => Ok(found),
        }
    }

    /// Any offer that the accepter has not countered can be accepted. So an acceptance that crosses a newer offer
    /// wins, because the one who accepted has already been told that the deal is agreed.
    fn round_accepted(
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
        let is_the_same = offer.terms == *terms && is_within(conditions, offer.conditions);
        if is_the_same { Ok(offer.round) } else { Err(Refusal::NotAsOffered) }
    }
}

fn is_within(some: &[String], all: &[String]) -> bool {
    some.iter().all(|condition| all.contains(condition))
}
