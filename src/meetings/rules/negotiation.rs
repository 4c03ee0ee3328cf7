//! One meeting negotiation. Both sides run these rules on the same moves, and must end in the same state although
//! moves that cross reach them in a different order.

use serde::{Deserialize, Serialize};

use super::{Moment, Move, Notice};
use crate::meetings::wire::{MeetingId, MeetingMove, MoveType};
use crate::messaging::model::Position;
use crate::oceanbus::OpenId;
use crate::time::Time;

pub const MAX_ROUNDS: usize = 3;

/// The position of the proposal in history.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MeetingKey(pub Position);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(rename = "MeetingState")]
pub enum State {
    OurTurn,
    TheirTurn,
    Agreed,
    Rejected,
    Withdrawn,
    Expired,
}

impl State {
    pub fn is_open(self) -> bool {
        matches!(self, Self::OurTurn | Self::TheirTurn)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Meeting {
    pub key: MeetingKey,
    pub id: MeetingId,
    /// The address with which it began. Our moves go there.
    pub peer: OpenId,
    proposal: Move,
    counters: Vec<Move>,
    /// The accept, reject or withdraw that decided it, or a fourth offer.
    pub ending: Option<Move>,
    /// The loser of two moves that crossed, or the reject of a fourth offer. Both sides have then had their say.
    crossed: Option<Move>,
    pub last_message: Position,
    /// The moves in order, those that changed nothing included. The store fills this in, with the latest 50.
    #[serde(skip)]
    pub moves: Vec<Move>,
    /// One of our moves is still in the outbox.
    #[serde(skip)]
    pub has_unsent: bool,
}

impl Meeting {
    pub(super) fn begin(peer: OpenId, proposal: Move) -> Self {
        // It must come out the same when the moves are replayed, and differ from every other in this profile.
        let scattered = (proposal.position as u32).wrapping_mul(0x9e_3779);
        let id = proposal.said.id.clone().unwrap_or_else(|| MeetingId::new(proposal.at.date_naive(), scattered));
        let key = MeetingKey(proposal.position);
        let last_message = proposal.position;
        let counters = Vec::new();
        let moves = Vec::new();
        Self { key, id, peer, proposal, counters, ending: None, crossed: None, last_message, moves, has_unsent: false }
    }

    /// The offers, first to last.
    pub fn rounds(&self) -> impl DoubleEndedIterator<Item = &Move> {
        std::iter::once(&self.proposal).chain(&self.counters)
    }

    /// The rounds, and a counter that a withdraw overtook.
    pub fn offers_made(&self) -> impl Iterator<Item = &Move> {
        self.rounds().chain(self.crossed.iter().filter(|step| step.said.kind.is_offer()))
    }

    /// The offers that the other side has made.
    pub fn their_offers(&self) -> impl DoubleEndedIterator<Item = &Move> {
        self.rounds().filter(|offer| !offer.is_ours())
    }

    /// The move with which the other side took back its offer.
    pub fn their_withdrawal(&self) -> Option<&Move> {
        self.ending.as_ref().filter(|ending| ending.said.kind == MoveType::Withdraw && !ending.is_ours())
    }

    /// The moves that a look at where it stands tells of.
    pub fn latest_moves(&self) -> impl Iterator<Item = &Move> {
        std::iter::once(self.offer()).chain(&self.ending)
    }

    pub fn round(&self) -> usize {
        1 + self.counters.len()
    }

    /// The latest offer: the open one, or the one that was agreed.
    pub fn offer(&self) -> &Move {
        self.counters.last().unwrap_or(&self.proposal)
    }

    pub fn time(&self) -> Option<Moment> {
        self.offer().time
    }

    pub fn place(&self) -> Option<&str> {
        self.offer().said.location.as_deref()
    }

    /// Expiry is never stored, because a move that was made in time may still be on its way.
    pub fn state(&self, now: Time) -> State {
        match self.ending.as_ref().map(|ending| ending.said.kind) {
            Some(MoveType::Accept) => State::Agreed,
            Some(MoveType::Withdraw) => State::Withdrawn,
            Some(_) => State::Rejected,
            None if self.offer().has_passed(now) => State::Expired,
            None if self.offer().is_ours() => State::TheirTurn,
            None => State::OurTurn,
        }
    }

    /// Whether the user may make this move now.
    pub fn allows(&self, kind: MoveType, now: Time) -> bool {
        match (self.state(now), kind) {
            (State::OurTurn, MoveType::Accept) => self.time().is_some(),
            (State::OurTurn, MoveType::Counter) => self.round() < MAX_ROUNDS,
            (State::OurTurn, MoveType::Reject) | (State::TheirTurn, MoveType::Withdraw) => true,
            _ => false,
        }
    }

    /// Our next move, addressed to this negotiation. Any but a counter repeats the offer's time and place.
    pub fn answer(&self, kind: MoveType, now: Time) -> MeetingMove {
        let id = (!self.has_private_id()).then(|| self.id.clone());
        let step = MeetingMove { id, made_at: Some(now), ..MeetingMove::bare(kind) };
        if kind == MoveType::Counter {
            return MeetingMove { round: Some(self.round() + 1), ..step };
        }
        let (offer, round) = self.fourth_offer().map_or((self.offer(), self.round()), |it| (it, MAX_ROUNDS + 1));
        let time = offer.time.map(|time| time.to_rfc3339());
        MeetingMove { round: Some(round), time, location: offer.said.location.clone(), ..step }
    }

    /// We proposed without an id, as `send --protocol` can, so the other side has made up another.
    pub(super) fn has_private_id(&self) -> bool {
        self.proposal.is_ours() && self.proposal.said.id.is_none()
    }

    pub(super) fn fourth_offer(&self) -> Option<&Move> {
        self.ending.as_ref().filter(|ending| ending.said.kind == MoveType::Counter)
    }

    /// Takes the move in, and notes on it whatever was out of the ordinary.
    pub(super) fn apply(&mut self, step: &mut Move) {
        step.meeting = Some(self.key);
        step.notice = self.judge(step);
        self.last_message = step.position;
        match (step.notice, step.said.kind) {
            (None, MoveType::Counter) => self.counters.push(step.clone()),
            (None, _) if self.ending.is_some() => self.crossed = Some(step.clone()),
            (None | Some(Notice::FourthOffer | Notice::AcceptWins | Notice::WithdrawWins), _) => {
                self.crossed = self.ending.replace(step.clone());
                // The other side never counted the counter that their withdraw overtook, so neither do we.
                if step.notice == Some(Notice::WithdrawWins) && self.offer().direction != step.direction {
                    self.crossed = self.counters.pop();
                }
            }
            (Some(Notice::AlreadyWithdrawn), _) => self.crossed = Some(step.clone()),
            _ => {}
        }
    }

    /// What would be noted on the move. `None` for one that simply takes effect.
    pub(super) fn judge(&self, step: &Move) -> Option<Notice> {
        let is_repeat = self.rounds().chain(&self.ending).chain(&self.crossed).any(|it| step.is_repeat_of(it));
        // Without a round, a counter in its turn may well insist on what was offered before.
        let insists = step.said.round.is_none() && step.said.kind == MoveType::Counter && self.awaits(step);
        match step.said.kind {
            _ if is_repeat && !insists => Some(Notice::Repeat),
            MoveType::Proposal => Some(Notice::OutOfTurn),
            MoveType::Withdraw => self.judge_withdraw(step),
            MoveType::Reject if self.fourth_offer().is_some_and(|it| it.direction != step.direction) => {
                self.crossed.as_ref().map(|_| Notice::OutOfTurn)
            }
            _ => self.judge_answer(step),
        }
    }

    /// Whether the latest offer is unanswered, and was made to whoever makes this move.
    pub(super) fn awaits(&self, step: &Move) -> bool {
        self.ending.is_none() && self.offer().direction != step.direction
    }

    fn judge_answer(&self, step: &Move) -> Option<Notice> {
        let offer = self.offer();
        let kind = step.said.kind;
        let round = self.round() + usize::from(kind == MoveType::Counter);
        let crosses = self.crossed.is_none()
            && offer.direction != step.direction
            && self
                .ending
                .as_ref()
                .is_some_and(|it| it.said.kind == MoveType::Withdraw && it.direction == offer.direction);
        match kind {
            _ if !(self.awaits(step) || crosses) || step.said.round.is_some_and(|said| said != round) => {
                Some(Notice::OutOfTurn)
            }
            _ if offer.has_passed(step.at) => Some(Notice::TooLate),
            MoveType::Accept if !step.agrees_with(offer) => Some(Notice::Mismatch),
            MoveType::Accept if offer.time.is_none() => Some(Notice::NoTime),
            MoveType::Accept => crosses.then_some(Notice::AcceptWins),
            _ if crosses => Some(Notice::AlreadyWithdrawn),
            _ => (round > MAX_ROUNDS).then_some(Notice::FourthOffer),
        }
    }

    fn judge_withdraw(&self, step: &Move) -> Option<Notice> {
        let own = self.rounds().zip(1..).filter(|(offer, _)| offer.direction == step.direction).last();
        let Some((offer, round)) = own.filter(|(_, round)| step.said.round.is_none_or(|said| said == *round)) else {
            return Some(Notice::OutOfTurn);
        };
        let was_countered = round < self.round();
        let means_the_counter = was_countered && step.repeats_time_of(self.offer()) && !step.repeats_time_of(offer);
        let ending = self.ending.as_ref();
        match ending.map(|ending| ending.said.kind) {
            _ if means_the_counter || ending.is_some_and(|it| it.direction == step.direction) => {
                Some(Notice::OutOfTurn)
            }
            _ if offer.has_passed(step.at) => Some(Notice::TooLate),
            Some(MoveType::Accept) => Some(Notice::AlreadyAccepted),
            None if !was_countered => None,
            _ => Some(Notice::WithdrawWins),
        }
    }
}
