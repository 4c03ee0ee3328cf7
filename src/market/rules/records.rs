//! Deals and mandates as a profile keeps them, with what only this side knows.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{
    Currency, Deal, DealAction, DealState, Instant, Listing, Mandate, MandateId, MoveReason, Refusal, Role, Step,
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DealKey(pub i64);

/// Tells whether a deal has changed since the user was shown it: the position of the last message that moved it.
pub type DealVersion = i64;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DealRecord {
    #[serde(skip)]
    pub key: DealKey,
    pub deal: Deal,
    /// As it was known when the deal opened.
    pub listing: Listing,
    pub opened_at: Instant,
    pub version: DealVersion,
    /// A step that an agent has asked the user for. It lasts until the deal moves.
    pub request: Option<StepRequest>,
    /// A message of ours was refused by the server, so it does not count. Nothing automatic happens meanwhile.
    pub has_failed_message: bool,
    /// The mandate lets their offer wait until then, while it haggles over a listing that the user likes better.
    pub held_until: Option<Instant>,
    /// When the unconfirmed order lapses, if the clock has jumped since it was made.
    #[serde(default)]
    pub lapse_moved_to: Option<Instant>,
    /// The mandate that it is or was under.
    #[serde(skip)]
    pub mandate: Option<MandateRecord>,
    #[serde(skip)]
    pub has_unsent: bool,
    /// The other side has written something in their own words that the user has not read.
    #[serde(skip)]
    pub has_unread_text: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StepRequest {
    pub agent: String,
    pub step: Step,
}

/// What a deal waits for from the user.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Step(DealAction),
    /// An agent asks for the step in [`DealRecord::request`].
    Approval(DealAction),
    /// Payment is due, and the user has set no code.
    PaymentCode,
    /// A failed message is to be retried or discarded.
    Resend,
}

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum MandateState {
    Running,
    Revoked,
    Expired,
    /// Nothing is left for it to do.
    Finished,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct MandateRecord {
    pub mandate: Mandate,
    /// In the mandate's order.
    pub subjects: Vec<Listing>,
    pub state: MandateState,
    pub started_at: Instant,
    /// When it next tries a listing that could not be had, such as one that was sold out.
    #[serde(default)]
    pub retry_at: Option<Instant>,
    /// Its deadline was found long past, as after a jump of the clock. It runs again if the clock comes back.
    #[serde(default)]
    pub may_resume: bool,
}

/// What one message did to its deal.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct DealNote {
    pub deal: Option<DealKey>,
    pub title: Option<String>,
    pub currency: Currency,
    pub action: Option<DealAction>,
    /// Absent when it could not be read.
    pub step: Option<Step>,
    /// Why it changed nothing.
    pub refusal: Option<Refusal>,
    /// Set when our client sent it by itself.
    pub why: Option<MoveReason>,
}

impl Deref for DealRecord {
    type Target = Deal;

    fn deref(&self) -> &Deal {
        &self.deal
    }
}

impl Deref for MandateRecord {
    type Target = Mandate;

    fn deref(&self) -> &Mandate {
        &self.mandate
    }
}

impl DealRecord {
    pub fn new(deal: Deal, listing: Listing, mandate: Option<MandateRecord>, now: Instant) -> Self {
        let record = Self {
            key: DealKey::default(),
            deal,
            listing,
            opened_at: now,
            version: 0,
            request: None,
            has_failed_message: false,
            held_until: None,
            lapse_moved_to: None,
            mandate: None,
            has_unsent: false,
            has_unread_text: false,
        };
        record.under(mandate)
    }

    pub fn under(mut self, mandate: Option<MandateRecord>) -> Self {
        self.deal.mandated_conditions = mandate.as_ref().map(|it| it.conditions.clone()).unwrap_or_default();
        Self { mandate, ..self }
    }

    /// Takes it back to before its first offer.
    pub fn forget_moves(&mut self) {
        let mandated_conditions = std::mem::take(&mut self.deal.mandated_conditions);
        self.deal = Deal { mandated_conditions, ..Deal::new(self.id.clone(), &self.listing, self.peer.clone()) };
    }

    /// A mandate answers in the transaction that stores an offer, so whatever is still due is the user's.
    pub fn need(&self) -> Option<Need> {
        match &self.request {
            _ if self.has_failed_message => (!self.state().has_ended()).then_some(Need::Resend),
            Some(request) => Some(Need::Approval(request.step.action())),
            None if self.held_until.is_some() => None,
            None if self.owes_payment_code() => Some(Need::PaymentCode),
            None => self.next_steps().due.map(Need::Step),
        }
    }

    pub fn running_mandate(&self, now: Instant) -> Option<&MandateRecord> {
        self.mandate.as_ref().filter(|mandate| mandate.state_at(now) == MandateState::Running)
    }

    pub fn mandate_id(&self) -> Option<&MandateId> {
        self.mandate.as_ref().map(|mandate| &mandate.id)
    }

    /// Whether it is alive and has no order yet.
    pub fn is_before_order(&self) -> bool {
        self.state().is_haggling() || self.state() == DealState::Agreed
    }

    /// When this client cancels the unconfirmed order: the seller's does, and so does a bounty's owner's.
    pub fn lapses_here_at(&self) -> Option<Instant> {
        let is_ours_to_free = self.role == Role::Seller || self.is_on_my_listing();
        if !is_ours_to_free {
            return None;
        }
        self.lapses_at().map(|at| self.lapse_moved_to.unwrap_or(at))
    }
}

impl Need {
    pub fn label(self) -> String {
        match self {
            Self::Step(DealAction::Accept) => tr!("dealing.need.answer"),
            Self::Step(action) => action.label(),
            Self::Approval(action) => tr!("dealing.need.approval", action = action.label()),
            Self::PaymentCode => tr!("dealing.need.payment_code"),
            Self::Resend => tr!("dealing.need.resend"),
        }
    }
}

impl MandateState {
    pub fn label(self) -> String {
        tr!(match self {
            Self::Running => key!("mandating.state.running"),
            Self::Revoked => key!("mandating.state.revoked"),
            Self::Expired => key!("mandating.state.expired"),
            Self::Finished => key!("mandating.state.finished"),
        })
    }
}

impl MandateRecord {
    pub fn state_at(&self, now: Instant) -> MandateState {
        match self.state {
            MandateState::Running if self.has_expired(now) => MandateState::Expired,
            state => state,
        }
    }

    pub fn covers(&self, listing: &Listing) -> bool {
        self.rank(listing).is_some()
    }

    /// 0 for the listing that the user likes best.
    pub fn rank(&self, listing: &Listing) -> Option<usize> {
        self.subjects.iter().position(|it| it.id == listing.id && it.owner == listing.owner)
    }

    pub fn titles(&self) -> String {
        self.subjects.iter().map(|listing| listing.title.as_str()).collect::<Vec<_>>().join(" / ")
    }
}

impl DealNote {
    /// The message in words. Not yet safe for a terminal.
    pub fn line(&self) -> String {
        let what = tr!(match self.action {
            Some(DealAction::Offer) => key!("dealing.did.offer"),
            Some(DealAction::Accept) => key!("dealing.did.accept"),
            Some(DealAction::Decline) => key!("dealing.did.decline"),
            Some(DealAction::Order) => key!("dealing.did.order"),
            Some(DealAction::Confirm) => key!("dealing.did.confirm"),
            Some(DealAction::Reject) => key!("dealing.did.reject"),
            Some(DealAction::Cancel) => key!("dealing.did.cancel"),
            Some(DealAction::PaymentCode) => key!("dealing.did.payment_code"),
            Some(DealAction::Paid) => key!("dealing.did.paid"),
            Some(DealAction::Received) => key!("dealing.did.received"),
            Some(DealAction::Delivered) => key!("dealing.did.delivered"),
            Some(DealAction::Complete) => key!("dealing.did.complete"),
            None => key!("dealing.did.unknown"),
        });
        let mut details: Vec<String> = self.title.iter().cloned().collect();
        if let Some(step) = &self.step {
            details.extend(step.terms().map(|terms| terms.shown(&self.currency)));
            details.extend(step.conditions().iter().map(|it| tr!("dealing.condition", text = it)));
            if let Step::Decline { reason: Some(reason) } | Step::Cancel { reason: Some(reason) } = step {
                details.push(reason.label());
            }
        }
        let line = format!("[{what}] {}", details.join(" · ")).trim_end().to_owned();
        match &self.refusal {
            Some(refusal) => tr!("dealing.refused", line = line, reason = refusal),
            None => line,
        }
    }
}
