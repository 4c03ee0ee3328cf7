//! Negotiations in words. Other people's text stays on one line, and is safe for a terminal.

use std::fmt::Display;

use chrono::{DateTime, TimeZone};

use super::{MAX_ROUNDS, Meeting, Move, Notice, State, USUAL_MINUTES};
use crate::language::when;
use crate::meetings::wire::MoveType;
use crate::text;

impl Display for Notice {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&tr!(match self {
            Self::NoMeeting => key!("negotiation.notice.no_meeting"),
            Self::OutOfTurn => key!("negotiation.notice.out_of_turn"),
            Self::Repeat => key!("negotiation.notice.repeat"),
            Self::Mismatch => key!("negotiation.notice.mismatch"),
            Self::NoTime => key!("negotiation.notice.no_time"),
            Self::TooLate => key!("negotiation.notice.too_late"),
            Self::Over => key!("negotiation.notice.over"),
            Self::Overtaken => key!("negotiation.notice.overtaken"),
            Self::FourthOffer => key!("negotiation.notice.fourth_offer"),
            Self::AcceptWins => key!("negotiation.notice.accept_wins"),
            Self::AlreadyAccepted => key!("negotiation.notice.already_accepted"),
            Self::WithdrawWins => key!("negotiation.notice.withdraw_wins"),
            Self::AlreadyWithdrawn => key!("negotiation.notice.already_withdrawn"),
            Self::Refused => key!("negotiation.notice.refused"),
        }))
    }
}

impl Display for State {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&tr!(match self {
            Self::OurTurn => key!("negotiation.state.our_turn"),
            Self::TheirTurn => key!("negotiation.state.their_turn"),
            Self::Agreed => key!("negotiation.state.agreed"),
            Self::Rejected => key!("negotiation.state.rejected"),
            Self::Withdrawn => key!("negotiation.state.withdrawn"),
            Self::Expired => key!("negotiation.state.expired"),
            Self::Cancelled => key!("negotiation.state.cancelled"),
            Self::Moved => key!("negotiation.state.moved"),
        }))
    }
}

impl Move {
    pub fn title(&self) -> String {
        tr!(match self.said.kind {
            MoveType::Proposal if self.old_time.is_some() => key!("message.meeting_move"),
            MoveType::Cancel => key!("message.meeting_cancel"),
            MoveType::Proposal => key!("message.meeting_proposal"),
            MoveType::Counter => key!("message.meeting_counter"),
            MoveType::Accept => key!("message.meeting_accept"),
            MoveType::Reject => key!("message.meeting_reject"),
            MoveType::Withdraw => key!("message.meeting_withdraw"),
        })
    }

    /// The time in the local zone, with the sender's words where it is our reading of them, or cannot be read.
    pub fn time_text<Tz: TimeZone>(&self, now: &DateTime<Tz>) -> Option<String> {
        let words = self.said.time.as_deref().map(text::inert_line);
        match (self.time.map(|time| when::show(&time, now)), words) {
            (Some(time), Some(words)) if self.is_our_reading => {
                Some(tr!("negotiation.our_reading", time = time, words = words))
            }
            (Some(time), _) => Some(time),
            (None, Some(words)) => Some(tr!("negotiation.unreadable_time", words = words)),
            (None, None) => self.said.kind.is_offer().then(|| tr!("negotiation.no_time")),
        }
    }

    /// The title, the time, an unusual length, the place and the notes.
    pub fn terms<Tz: TimeZone>(&self, now: &DateTime<Tz>) -> String {
        let length = (self.minutes() != USUAL_MINUTES).then(|| when::show_length(self.minutes()));
        let title = self.said.title.as_deref().map(|title| text::inert_line(title).into_owned());
        let words = [&self.said.location, &self.said.location_detail, &self.said.notes];
        let words = words.into_iter().flatten().map(|words| text::inert_line(words).into_owned());
        title.into_iter().chain(self.time_text(now)).chain(length).chain(words).collect::<Vec<_>>().join(" · ")
    }

    /// What the user should know about it, beyond what it says.
    pub fn remarks(&self) -> Vec<String> {
        let assumed = self.is_assumed.then(|| tr!("negotiation.assumed"));
        let untold = self.is_untold.then(|| tr!("negotiation.untold"));
        self.notice.map(|notice| notice.to_string()).into_iter().chain(assumed).chain(untold).collect()
    }

    pub fn line<Tz: TimeZone>(&self, now: &DateTime<Tz>) -> String {
        let old_time = self.old_time.map(|time| when::show(&time, now));
        let instead = old_time.map(|time| tr!("negotiation.instead_of", time = time));
        let remarks: String =
            instead.iter().chain(&self.remarks()).map(|remark| tr!("negotiation.remark", remark = remark)).collect();
        format!("[{}] {}", self.title(), self.terms(now)).trim_end().to_owned() + &remarks
    }
}

impl Meeting {
    /// The advice to talk directly, once three rounds have ended without an agreement.
    pub fn advice<Tz: TimeZone>(&self, name: &str, now: &DateTime<Tz>) -> Option<String> {
        let has_failed = matches!(self.state(now.to_utc()), State::Rejected | State::Withdrawn | State::Expired);
        (has_failed && !self.is_overtaken() && self.round() == MAX_ROUNDS)
            .then(|| tr!("negotiation.talk_directly", name = name))
    }

    /// The title, the time for both sides, and the place.
    pub fn brief<Tz: TimeZone>(&self, now: &DateTime<Tz>) -> String {
        let time = self.their_time().map(|time| when::show(&time, now));
        let parts = [self.title(), time.as_deref(), self.place()];
        parts.into_iter().flatten().map(text::inert_line).collect::<Vec<_>>().join(" · ")
    }

    /// Where it stands with the person called `name`, in a sentence.
    pub fn result<Tz: TimeZone>(&self, name: &str, now: &DateTime<Tz>) -> String {
        let terms = self.brief(now);
        let key = match self.state(now.to_utc()) {
            State::OurTurn => key!("negotiation.result.our_turn"),
            State::TheirTurn => key!("negotiation.result.their_turn"),
            State::Agreed => key!("negotiation.result.agreed"),
            State::Rejected => key!("negotiation.result.rejected"),
            State::Withdrawn if self.is_overtaken() => key!("negotiation.result.overtaken"),
            State::Withdrawn => key!("negotiation.result.withdrawn"),
            State::Expired => key!("negotiation.result.expired"),
            State::Cancelled => key!("negotiation.result.cancelled"),
            State::Moved => key!("negotiation.result.moved"),
        };
        let result = tr!(key, name = name, round = self.round(), most = MAX_ROUNDS);
        if terms.is_empty() { result } else { tr!("negotiation.with_terms", result = result, terms = terms) }
    }

    /// The result, every round and move, and any advice.
    pub fn report<Tz: TimeZone>(&self, name: &str, now: &DateTime<Tz>) -> Vec<String> {
        let mut moves: Vec<&Move> = self.rounds().chain(&self.ending).chain(&self.moves).collect();
        moves.sort_by_key(|step| step.position);
        moves.dedup_by_key(|step| step.position);
        let row = |step: &Move| {
            let round = self.rounds().position(|offer| offer.position == step.position);
            let round = round.map(|index| tr!("negotiation.round", round = index + 1)).unwrap_or_default();
            vec![format!("  {round}"), if step.is_ours() { tr!("common.me") } else { name.to_owned() }, step.line(now)]
        };
        let mut lines = vec![self.result(name, now)];
        lines.extend(text::columns(moves.into_iter().map(row)));
        if let Some(from) = self.moved_from.as_ref().filter(|_| self.state(now.to_utc()).is_open()) {
            lines.push(tr!("negotiation.old_time_stands", time = when::show(&from.time, now)));
        }
        if self.has_unsent {
            lines.push(tr!("negotiation.unsent", name = name));
        }
        lines.extend(self.advice(name, now));
        lines
    }
}
