//! Which step may follow which, from the first offer to the completed order.

use chrono::TimeDelta;

use super::{
    Applied, Deal, DealAction as Action, DealState as State, Instant, MAX_ROUNDS, Payment, Refusal, Role, Side, Step,
};

/// How long an unconfirmed order reserves stock.
pub(super) const TIME_TO_CONFIRM: TimeDelta = TimeDelta::days(1);
/// A seller may correct the code, but not without end.
const MAX_PAYMENT_CODES: usize = 5;
/// What users do, with what takes a deal forward first.
const BY_USERS: [Action; 11] = [
    Action::Accept,
    Action::Order,
    Action::Confirm,
    Action::Paid,
    Action::Received,
    Action::Delivered,
    Action::Complete,
    Action::Offer,
    Action::Reject,
    Action::Decline,
    Action::Cancel,
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NextSteps {
    /// The step of ours that the deal waits for.
    pub due: Option<Action>,
    /// All that the user may do now, starting with what is due.
    pub allowed: Vec<Action>,
}

impl Deal {
    pub fn next_steps(&self) -> NextSteps {
        let allowed: Vec<_> = BY_USERS.into_iter().filter(|action| self.allows(Side::Me, *action).is_ok()).collect();
        let is_optional = |action: &Action| matches!(action, Action::Offer | Action::Decline | Action::Cancel);
        NextSteps { due: allowed.first().copied().filter(|action| !is_optional(action)), allowed }
    }

    pub fn is_payment_due(&self) -> bool {
        self.cancelled_by.is_none() && self.awaited() == Some(Action::Paid)
    }

    pub fn is_payment_due_to_me(&self) -> bool {
        self.role == Role::Seller && self.is_payment_due()
    }

    /// Whether the buyer has to pay us, and has no code to pay to.
    pub fn owes_payment_code(&self) -> bool {
        self.is_payment_due_to_me() && self.payment_code().is_none()
    }

    pub fn payment_code(&self) -> Option<&str> {
        self.payment_codes().last()
    }

    /// When the order that waits for the buyer stops reserving stock.
    pub fn lapses_at(&self) -> Option<Instant> {
        let order = self.moves.iter().find(|it| it.step.action() == Action::Order)?;
        (self.state() == State::Ordered).then(|| order.at + TIME_TO_CONFIRM)
    }

    /// The step, by either side, that takes the deal forward.
    pub fn awaited(&self) -> Option<Action> {
        let pays_first = self.terms()?.payment == Payment::Before;
        Some(match (self.stage, pays_first) {
            (State::Negotiating | State::NeedsYou, _) => Action::Accept,
            (State::Agreed, _) => Action::Order,
            (State::Ordered, _) => Action::Confirm,
            (State::Confirmed, true) | (State::Delivered, false) => Action::Paid,
            (State::Paid, _) => Action::Received,
            (State::Confirmed, false) | (State::Received, true) => Action::Delivered,
            (State::Delivered, true) | (State::Received, false) => Action::Complete,
            (State::Failed | State::Rejected | State::Cancelled | State::Completed, _) => return None,
        })
    }

    /// Whether this side may take such a step now, whatever its details.
    pub(super) fn allows(&self, by: Side, action: Action) -> Result<(), Refusal> {
        let state = self.state();
        if self.moves.is_empty() {
            return if action == Action::Offer { Ok(()) } else { Err(Refusal::NoSuchDeal) };
        }
        if let Some(role) = taken_by(action).filter(|role| *role != self.role_of(by)) {
            return Err(Refusal::WrongRole { action, role });
        }
        let is_done = self.moves.iter().any(|it| it.by == by && it.step.action() == action);
        let could_have_crossed = by == Side::Peer && self.cancelled_by == Some(Side::Me);
        let is_in_order = match action {
            Action::Offer => self.stage == State::Negotiating,
            Action::PaymentCode => self.is_payment_due(),
            // A buyer may have declined before our order arrived.
            Action::Decline if self.stage == State::Ordered => by == Side::Peer && self.role == Role::Seller,
            Action::Decline => matches!(self.stage, State::Negotiating | State::Agreed),
            Action::Reject => self.stage == State::Ordered,
            Action::Cancel => matches!(self.stage, State::Ordered | State::Confirmed),
            _ => self.awaited() == Some(action),
        };
        match action {
            _ if is_done && !matches!(action, Action::Offer | Action::PaymentCode) => Err(Refusal::Replayed),
            _ if state.has_ended() && !(could_have_crossed && is_in_order) => Err(Refusal::Ended(state)),
            Action::Cancel if !is_in_order && state.holds_stock() => Err(Refusal::TooLateToCancel),
            _ if !is_in_order => Err(Refusal::OutOfOrder { action, state }),
            Action::Accept if by == Side::Me && !self.is_my_turn() => Err(Refusal::NothingToAccept),
            Action::Offer if by == Side::Me && self.round() >= MAX_ROUNDS => Err(Refusal::TooManyRounds),
            _ => Ok(()),
        }
    }

    /// Takes a step that is allowed.
    pub(super) fn advance(&mut self, by: Side, action: Action) -> Applied {
        self.stage = match action {
            Action::Offer | Action::PaymentCode | Action::Cancel => self.stage,
            Action::Accept => State::Agreed,
            Action::Decline => State::Failed,
            Action::Order => State::Ordered,
            Action::Confirm => State::Confirmed,
            Action::Reject => State::Rejected,
            Action::Paid => State::Paid,
            Action::Received => State::Received,
            Action::Delivered => State::Delivered,
            Action::Complete => State::Completed,
        };
        match action {
            Action::Cancel => self.cancelled_by = Some(by),
            // Whoever did this has already seen the deal end that way.
            Action::Decline | Action::Reject => self.cancelled_by = None,
            // Money or goods have left, and a message cannot call them back.
            Action::Paid | Action::Delivered if self.cancelled_by.is_some() => {
                self.cancelled_by = None;
                return Applied::OverOurCancel;
            }
            _ => {}
        }
        Applied::Plainly
    }

    pub(super) fn check_payment_code(&self, code: &str) -> Result<(), Refusal> {
        match self.payment_code() {
            Some(last) if last == code => Err(Refusal::Replayed),
            _ if self.payment_codes().count() >= MAX_PAYMENT_CODES => Err(Refusal::TooManyCodes),
            _ => Ok(()),
        }
    }

    fn payment_codes(&self) -> impl Iterator<Item = &str> {
        self.moves.iter().filter_map(|it| match &it.step {
            Step::PaymentCode { code } => Some(code.as_str()),
            _ => None,
        })
    }
}

fn taken_by(action: Action) -> Option<Role> {
    match action {
        Action::Offer | Action::Accept | Action::Decline | Action::Cancel => None,
        Action::Order | Action::PaymentCode | Action::Received | Action::Delivered => Some(Role::Seller),
        Action::Confirm | Action::Reject | Action::Paid | Action::Complete => Some(Role::Buyer),
    }
}
