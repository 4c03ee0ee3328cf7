//! Answers with `date`. One goes only to terms that were shown, or that the command itself names.

use chrono::{Local, Utc};

use super::date::Date;
use super::old_time_line;
use super::poll_report::headline;
use crate::cli::Cli;
use crate::error::{Error, Result};
use crate::meetings::polls::{self, Poll};
use crate::meetings::rules::{Meeting, State, USUAL_MINUTES, usual_minutes};
use crate::meetings::wire::MoveType;
use crate::meetings::{Answer, Booking, Occasion};
use crate::messaging::Party;
use crate::messaging::model::Position;
use crate::profile::Person;
use crate::{meetings, text};

impl Cli {
    pub(super) fn answer_offer(&self, date: &Date, kind: MoveType, person: &Person, began: Position) -> Result<()> {
        let meeting = self.offer_to_answer(date, kind, person)?;
        let is_allowed = meeting.allows(kind, Utc::now());
        if kind == MoveType::Accept && is_allowed && !date.describes(&meeting.clone().into()) {
            meetings::note_moves_shown(&self.cx, [meeting.offer()]);
            let offer = meeting.offer().terms(&Local::now());
            let error = Error::failed(phrase!("negotiation.not_the_offer", offer = offer));
            return Err(old_time_line(&meeting).into_iter().fold(error, Error::and));
        }
        if matches!(kind, MoveType::Reject | MoveType::Withdraw) && is_allowed {
            self.require_described(date, &meeting.clone().into())?;
        }
        let notes = date.terms.notes().to_owned();
        let answer = match kind {
            MoveType::Accept => Answer::Accept { notes },
            MoveType::Reject => Answer::Reject { notes },
            MoveType::Withdraw => Answer::Withdraw { notes },
            _ => {
                let plan = date.terms.plan(date.time_words()?.unwrap_or_default());
                Answer::Counter(meetings::draft_offer(&self.cx, &plan, Occasion::Counter(&meeting))?)
            }
        };
        if kind != MoveType::Withdraw && is_allowed {
            self.require_seen(date, kind, &meeting, began)?;
        }
        let (meeting, message) = meetings::answer_offer(&self.cx, &meeting, &answer, date.terms.force)?;
        self.deliver_move(&meeting, message)
    }

    /// A counter's terms are new ones. Any other answer's say which offer it is for.
    fn offer_to_answer(&self, date: &Date, kind: MoveType, person: &Person) -> Result<Meeting> {
        if let Some(id) = &date.id {
            return meetings::find_negotiation(&self.cx, id, Some(person));
        }
        let turn = if kind == MoveType::Withdraw { State::TheirTurn } else { State::OurTurn };
        let is_wanted = |it: &Booking| kind != MoveType::Counter && it.state(Utc::now()) == turn;
        let spelled = self.only_described(date, &person.into(), |it| is_wanted(it) && date.spells_time_of(it))?;
        match spelled.or(self.only_described(date, &person.into(), is_wanted)?) {
            Some(Booking::Negotiated(meeting)) => Ok(*meeting),
            _ => meetings::find_to_answer(&self.cx, person, kind),
        }
    }

    /// Terms that were neither shown nor named are shown instead.
    fn require_seen(&self, date: &Date, kind: MoveType, meeting: &Meeting, began: Position) -> Result<()> {
        let names_time = kind != MoveType::Counter && date.spells_time_of(&meeting.clone().into());
        let news = match date.round {
            Some(round) if round == meeting.round() => return Ok(()),
            Some(_) => vec![meeting.clone()],
            None if kind == MoveType::Accept && names_time && names_the_rest(date, meeting) => return Ok(()),
            None if self.names_the_proposal(date, meeting)? => return Ok(()),
            None => meetings::unseen_changes(&self.cx, meeting, date.id.is_some() || names_time, began)?,
        };
        if news.is_empty() {
            return Ok(());
        }
        let name = self.cx.person_at(&meeting.peer).name();
        let now = Local::now();
        let mut error = Error::failed(phrase!("negotiation.unseen", name = name));
        for other in news.iter().filter(|other| other.key != meeting.key) {
            error = error.and(format!("  {}", other.result(&name, &now)));
        }
        let id = text::inert_line(&meeting.id.0);
        let round = tr!("negotiation.round", round = meeting.round());
        error = error.and(format!("  {} [{id}, {round}]", meeting.offer().line(&now)));
        if let Some(line) = old_time_line(meeting) {
            error = error.and(format!("  {line}"));
        }
        self.console.result(|| meetings::view_in(&self.cx, meeting), || None)?;
        meetings::note_moves_shown(&self.cx, news.iter().chain([meeting]).flat_map(Meeting::latest_moves));
        let next =
            if date.round.is_some() { key!("negotiation.name_the_round") } else { key!("negotiation.run_again") };
        Err(error.and(phrase!(next)))
    }

    /// A proposal's terms never change, so its id names them.
    fn names_the_proposal(&self, date: &Date, meeting: &Meeting) -> Result<bool> {
        let Some(id) = date.id.as_deref().filter(|id| *id == meeting.id.0 && meeting.round() == 1) else {
            return Ok(false);
        };
        // The other side chooses ids, and could give a new proposal the short form of an earlier one's.
        Ok(!meetings::list(&self.cx)?.iter().any(|other| other.id.0 != id && other.id.0.contains(id)))
    }

    /// Says whether the user is coming at the time that a group's poll has decided.
    pub(super) fn answer_decision(&self, date: &Date, is_coming: bool, group: &Party, began: Position) -> Result<()> {
        let poll = self.decision_to_answer(date, group)?;
        let booking = Booking::from(poll.clone());
        self.require_described(date, &booking)?;
        let is_named = date.id.is_some() || date.spells_time_of(&booking);
        if !is_named && !polls::was_decision_shown(&self.cx, &poll, began)? {
            self.console.result(|| meetings::booking_view(&self.cx, &booking), || None)?;
            polls::note_decisions_shown(&self.cx, [poll.key]);
            let error = Error::failed(phrase!("negotiation.unseen", name = group.name()));
            return Err(error.and(format!("  {}", headline(&poll))).and(phrase!("negotiation.run_again")));
        }
        let (poll, message) = polls::attend(&self.cx, poll.key, is_coming, date.terms.notes(), date.terms.force)?;
        self.deliver_booking(&poll.into(), message)
    }

    fn decision_to_answer(&self, date: &Date, group: &Party) -> Result<Poll> {
        let now = Utc::now();
        let mut found = polls::current(&self.cx)?;
        found.retain(|poll| group.group().is_some_and(|group| group.id == poll.group.id));
        let has_open_poll = found.iter().any(|poll| poll.takes_votes(now));
        match &date.id {
            Some(id) => found.retain(|poll| poll.id.0.contains(id)),
            None => found.retain(|poll| poll.is_ahead(now) && !poll.is_ours()),
        }
        // Whoever has answered may change their mind, but what the flags name comes first, and then an open question.
        let rank = |poll: &Poll| (date.describes(&poll.clone().into()), poll.meeting_state(now) == State::OurTurn);
        let best = found.iter().map(rank).max();
        found.retain(|poll| Some(rank(poll)) == best);
        if found.len() > 1 {
            let error = Error::failed(phrase!("negotiation.say_which", count = found.len(), name = group.name()));
            return Err(found.iter().map(|poll| format!("  {}", headline(poll))).fold(error, Error::and));
        }
        let key =
            if has_open_poll { key!("meeting_commands.poll_is_open") } else { key!("meeting_commands.not_asked") };
        found.pop().ok_or_else(|| Error::failed(phrase!(key, name = group.name())))
    }
}

/// Whether an accept that fits the offer leaves nothing unseen that matters: an unusual length, or a time that it frees.
fn names_the_rest(date: &Date, meeting: &Meeting) -> bool {
    let usual = usual_minutes(date.terms.title.as_deref().unwrap_or_default(), "");
    let knows_length = date.terms.minutes.is_some() || meeting.offer().minutes() <= usual.max(USUAL_MINUTES);
    date.terms.location.is_some() && knows_length && meeting.moved_from.is_none()
}
