//! One deal. Both sides run these rules and end in the same state, however their messages cross.

use serde::{Deserialize, Serialize};

use super::{
    Currency, DealAction, DealId, DealState, Ending, Fault, Instant, Listing, ListingId, ListingKind, MoveReason,
    Offer, Refusal, Role, Step, Terms,
};
use crate::market::wire::{DealMove, tidy_conditions};
use crate::oceanbus::OpenId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Me,
    Peer,
}

/// A step that was applied. Its round is always filled in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub by: Side,
    pub step: Step,
    pub at: Instant,
    /// Set when the client made the move by itself. It is never sent.
    pub why: Option<MoveReason>,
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
    /// The mandate leaves the next step to the user, since the terms are beyond its defaults. Only this side knows.
    #[serde(default)]
    pub is_beyond_defaults: bool,
    /// Those of a wanted listing, whoever owns it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) listed_conditions: Vec<String>,
    /// The hard conditions of the mandate that it is or was under, as that is now.
    #[serde(skip)]
    pub(super) mandated_conditions: Vec<String>,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Me { Self::Peer } else { Self::Me }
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
            is_beyond_defaults: false,
            listed_conditions: listing.conditions.clone(),
            mandated_conditions: Vec::new(),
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
            DealState::Negotiating if self.is_beyond_defaults || self.has_new_conditions() => DealState::NeedsYou,
            stage => stage,
        }
    }

    /// Only ever grows, so its length tells whether the deal has changed.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Why the client made its latest move by itself, or has made none since.
    pub fn last_why(&self) -> Option<MoveReason> {
        if self.is_beyond_defaults {
            return Some(MoveReason::BeyondDefaults);
        }
        self.moves.iter().rfind(|it| it.by == Side::Me)?.why
    }

    /// Who ended the deal early, and the reason if one was given.
    pub fn ending(&self) -> Option<(Side, Option<Ending>)> {
        if !self.state().has_ended() || self.stage == DealState::Completed {
            return None;
        }
        self.moves.iter().rev().find_map(|it| match it.step {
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
        self.allows(Side::Me, action)?;
        Ok(step)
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
                *round = Some(accepted);
                self.accepted = Some((by.other(), accepted));
            }
            Step::Order { terms, conditions }
                if self.terms() != Some(*terms) || !self.repeats(conditions, self.conditions()) =>
            {
                return Err(Refusal::NotAsAgreed);
            }
            Step::PaymentCode { code } => self.check_payment_code(code)?,
            _ => {}
        }
        let applied = self.advance(by, step.action());
        self.is_beyond_defaults = false;
        self.moves.push(Move { by, step, at, why: None });
        Ok(applied)
    }

    /// Notes why the client made the move that was just applied.
    pub fn explain(&mut self, why: MoveReason) {
        if let Some(last) = self.moves.last_mut() {
            last.why = Some(why);
        }
    }
}
