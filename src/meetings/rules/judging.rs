//! What a move does to a negotiation. Both sides run these rules on the same moves, and must end in the same state
//! although moves that cross reach them in a different order.

use super::{MAX_ROUNDS, Meeting, Move, Notice};
use crate::meetings::wire::MoveType;

impl Meeting {
    /// Takes the move in, and notes on it whatever was out of the ordinary.
    pub(super) fn apply(&mut self, step: &mut Move) {
        step.meeting = Some(self.key);
        if step.said.kind == MoveType::Counter && step.earlier_minutes.is_some() {
            step.earlier_minutes = Some(self.offer().minutes());
        }
        step.notice = self.judge(step);
        self.last_message = step.position;
        match (step.notice, step.said.kind) {
            (None, MoveType::Counter) => self.counters.push(step.clone()),
            (None, MoveType::Cancel) => self.cancels.push(step.clone()),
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
            MoveType::Cancel => self.judge_cancel(step),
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

    /// Its sender's accept, or ours, has reached both sides before it does.
    fn judge_cancel(&self, step: &Move) -> Option<Notice> {
        if self.acceptance().is_none() {
            return Some(Notice::OutOfTurn);
        }
        if self.cancels.iter().any(|earlier| earlier.direction == step.direction) {
            return Some(Notice::Repeat);
        }
        self.offer().end().is_some_and(|end| end <= step.at).then_some(Notice::Over)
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
