//! Polls in words. Other people's text stays on one line, and is safe for a terminal.

use chrono::{DateTime, TimeZone};

use super::rules::Poll;
use super::wire::{Action, Step, Terms};
use crate::api::PollState;
use crate::language::when;
use crate::meetings::rules::{Moment, State};
use crate::text;

impl Terms {
    /// The title, the time if there is one, the length, the place and the notes.
    pub fn line<Tz: TimeZone>(&self, time: Option<Moment>, now: &DateTime<Tz>) -> String {
        let time = time.map(|time| when::show(&time, now));
        let length = Some(when::show_length(self.minutes));
        let parts = [&self.title, &time, &length, &self.location, &self.notes];
        parts.into_iter().flatten().map(|words| text::inert_line(words)).collect::<Vec<_>>().join(" · ")
    }
}

impl Step {
    pub fn title(&self) -> String {
        let is_move = || Terms::read(&self.terms).is_some_and(|terms| terms.replaces.is_some());
        tr!(match (self.action, self.decision) {
            (Action::Open, _) if is_move() => key!("poll.step.move"),
            (Action::Open, _) => key!("poll.step.open"),
            (Action::Vote, None) => key!("poll.step.vote"),
            (Action::Vote, Some(decision)) if self.times.contains(&decision) => key!("poll.step.coming"),
            (Action::Vote | Action::DropOut, _) => key!("poll.step.not_coming"),
            (Action::Decide, _) => key!("poll.step.decide"),
            (Action::Cancel, None) => key!("poll.step.cancel"),
            (Action::Cancel, Some(_)) => key!("message.meeting_cancel"),
        })
    }

    pub fn line<Tz: TimeZone>(&self, now: &DateTime<Tz>) -> String {
        let show = |time: &Moment| when::show(time, now);
        let comma = tr!("negotiation.comma");
        let terms = Terms::read(&self.terms);
        let mut parts = Vec::new();
        match (self.action, &terms, self.decision) {
            (Action::Open, Some(terms), _) => {
                let numbered = terms.times.iter().zip(1..).map(|(time, number)| format!("{number}) {}", show(time)));
                parts.extend([terms.line(None, now), numbered.collect::<Vec<_>>().join(&comma)]);
            }
            (_, Some(terms), decision) => parts.push(terms.line(decision, now)),
            (_, None, Some(decision)) => parts.push(show(&decision)),
            _ if self.times.is_empty() => parts.push(tr!("poll.none_suits")),
            _ => parts.push(self.times.iter().map(show).collect::<Vec<_>>().join(&comma)),
        }
        parts.extend(self.notes.as_deref().map(|notes| text::inert_line(notes).into_owned()));
        format!("[{}] {}", self.title(), parts.join(" · "))
    }

    /// Its author's own words, by which it can be found.
    pub(super) fn words(&self) -> String {
        let terms = Terms::read(&self.terms);
        let of_terms = terms.iter().flat_map(|terms| [&terms.title, &terms.location, &terms.notes]);
        let words: Vec<_> = of_terms.chain([&self.notes]).flatten().map(String::as_str).collect();
        format!("{} {}", self.action, words.join(" · ")).trim().to_owned()
    }
}

impl Poll {
    /// Where it stands, in a few words.
    pub fn status<Tz: TimeZone>(&self, now: &DateTime<Tz>) -> String {
        let voted = self.members().into_iter().filter(|member| self.ballot(member).is_some()).count();
        match (self.state(), self.meeting_state(now.to_utc())) {
            (PollState::Open, _) if self.has_lapsed(now.to_utc()) => tr!("poll.state.lapsed"),
            (PollState::Open, _) => tr!("poll.state.open", voted = voted, members = voted + self.silent().len()),
            (PollState::Cancelled, _) => State::Cancelled.to_string(),
            (PollState::Decided, State::Agreed) => tr!("poll.state.booked"),
            (PollState::Decided, State::OurTurn) => tr!("poll.state.asked"),
            (PollState::Decided, State::Moved) => State::Moved.to_string(),
            (PollState::Decided, _) => tr!("poll.state.not_coming"),
        }
    }
}
