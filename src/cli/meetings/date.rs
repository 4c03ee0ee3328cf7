//! `date`: one move with a person, or its like in a group.

use chrono::{Local, Utc};

use super::poll_report::headline;
use super::{Terms, refuse_split_time, show};
use crate::cli::Cli;
use crate::error::{Error, Result};
use crate::language::when::{self, Options};
use crate::meetings::polls::{self, Invitees, Poll};
use crate::meetings::rules::{Meeting, Moment};
use crate::meetings::wire::MoveType;
use crate::meetings::{Booking, Occasion};
use crate::messaging::Party;
use crate::messaging::model::Message;
use crate::{meetings, text};

#[derive(clap::Args)]
pub struct Date {
    #[arg(id = "party", value_name = "WHO")]
    who: String,
    #[arg(value_name = "MOVE")]
    kind: Verb,
    #[arg(long, value_name = "T")]
    time: Vec<String>,
    #[command(flatten)]
    pub(super) terms: Terms,
    #[arg(long)]
    pub(super) id: Option<String>,
    #[arg(long, value_name = "N", requires = "id")]
    pub(super) round: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Verb {
    Proposal,
    Counter,
    Accept,
    Reject,
    Withdraw,
    Move,
    Cancel,
}

impl Cli {
    pub(in crate::cli) fn date(&self, date: &Date) -> Result<()> {
        self.cx.identity()?;
        // Finding the person may take a question, and what arrives meanwhile is not what the user set out to answer.
        let began = meetings::last_message(&self.cx)?;
        let party = self.party(&date.who)?;
        let kind = match date.kind {
            Verb::Proposal => return self.propose(date, &party),
            Verb::Move => return self.move_meeting(date, &party),
            Verb::Cancel => return self.cancel_meeting(date, &party),
            Verb::Counter => MoveType::Counter,
            Verb::Accept => MoveType::Accept,
            Verb::Reject => MoveType::Reject,
            Verb::Withdraw => MoveType::Withdraw,
        };
        date.time_words()?;
        if kind == MoveType::Accept {
            // An accept wins over a withdrawal that waits on the server.
            self.fetch_waiting_mail();
        }
        match (party.person(), kind) {
            (Some(person), _) => self.answer_offer(date, kind, person, began),
            (None, MoveType::Counter) => Err(Error::usage(phrase!("meeting_commands.no_counter_in_group"))),
            (None, MoveType::Withdraw) => self.withdraw_poll(date, &party),
            (None, _) => self.answer_decision(date, kind == MoveType::Accept, &party, began),
        }
    }

    fn propose(&self, date: &Date, party: &Party) -> Result<()> {
        if date.id.is_some() {
            return Err(Error::usage(phrase!("negotiation.proposal_has_no_id")));
        }
        let person = match party {
            Party::Person(person) => person,
            Party::Group(group) => return self.create_poll(&Invitees::Group(group.clone()), &date.time, &date.terms),
        };
        let plan = date.terms.plan(date.time_words()?.unwrap_or_default());
        let offer = meetings::draft_offer(&self.cx, &plan, Occasion::New)?;
        self.preview_first_message(person, &format!("{} · {}", show(&offer.time), offer.place))?;
        let (meeting, message) = meetings::propose(&self.cx, person, &offer, date.terms.force)?;
        self.deliver_move(&meeting, message)
    }

    fn move_meeting(&self, date: &Date, party: &Party) -> Result<()> {
        refuse_split_time(&date.time)?;
        self.fetch_unless_known(date, party)?;
        let booking = self.agreed_meeting(date, party)?;
        if date.id.is_none() {
            self.refuse_unseen_cancel(party)?;
        }
        match meetings::move_booking(&self.cx, &booking, date.terms.plan(""), &date.time, date.terms.force)? {
            (Booking::Negotiated(meeting), message) => self.deliver_move(&meeting, message),
            (Booking::Polled(poll), message) => self.deliver_step(&poll, message),
        }
    }

    /// A time, place or title that is given says which meeting is meant, and no other is cancelled.
    fn cancel_meeting(&self, date: &Date, party: &Party) -> Result<()> {
        date.time_words()?;
        self.fetch_unless_known(date, party)?;
        let booking = match self.only_described(date, party, |it| it.is_ahead(Utc::now()))? {
            Some(booking) => booking,
            None => self.agreed_meeting(date, party)?,
        };
        self.require_described(date, &booking)?;
        if date.id.is_none() && !date.spells_time_of(&booking) {
            self.refuse_unseen_cancel(party)?;
        }
        let (booking, message) = meetings::cancel_booking(&self.cx, &booking, date.terms.notes())?;
        self.deliver_booking(&booking, message)
    }

    /// The user means a meeting that they know of, and what crosses their change ends the same on both sides. So mail is
    /// fetched only when there is none, since its accept may be waiting.
    fn fetch_unless_known(&self, date: &Date, party: &Party) -> Result<()> {
        let known = match &date.id {
            Some(id) => meetings::find(&self.cx, id, Some(party)).into_iter().collect(),
            None => meetings::current_with(&self.cx, party)?,
        };
        if !known.iter().any(|it| it.is_ahead(Utc::now())) {
            self.fetch_waiting_mail();
        }
        Ok(())
    }

    /// The meeting that is left may not be the one that the user means.
    fn refuse_unseen_cancel(&self, party: &Party) -> Result<()> {
        let news = meetings::unseen_cancels(&self.cx, party.addresses())?;
        meetings::note_moves_shown(&self.cx, news.iter().flat_map(Meeting::latest_moves));
        let mut lines: Vec<_> = news.iter().map(|meeting| meeting.result(&party.name(), &Local::now())).collect();
        if let Some(group) = party.group() {
            lines.extend(polls::take_unseen_cancels(&self.cx, &group.id)?.iter().map(headline));
        }
        if lines.is_empty() {
            return Ok(());
        }
        let lines = lines.iter().map(|line| format!("  {line}"));
        let error = Error::failed(phrase!("negotiation.unseen", name = party.name()));
        Err(lines.fold(error, Error::and).and(phrase!("meeting_commands.other_is_left")))
    }

    fn agreed_meeting(&self, date: &Date, party: &Party) -> Result<Booking> {
        match &date.id {
            Some(id) => meetings::find(&self.cx, id, Some(party)),
            None => meetings::find_agreed(&self.cx, party),
        }
    }

    /// Without `--id`, the only one of their wanted meetings that the flags describe.
    pub(super) fn only_described(
        &self,
        date: &Date,
        party: &Party,
        is_wanted: impl Fn(&Booking) -> bool,
    ) -> Result<Option<Booking>> {
        if date.id.is_some() {
            return Ok(None);
        }
        let mut found = meetings::current_with(&self.cx, party)?;
        found.retain(|it| is_wanted(it) && date.describes(it));
        Ok(found.pop().filter(|_| found.is_empty()))
    }

    pub(super) fn require_described(&self, date: &Date, booking: &Booking) -> Result<()> {
        if date.describes(booking) {
            return Ok(());
        }
        let time = booking.time().as_ref().map(show).unwrap_or_default();
        Err(Error::failed(phrase!(
            "meeting_commands.other_meeting",
            time = time,
            meeting = booking.description(&self.cx)
        )))
    }

    /// In a group too, this prints the meeting as it now stands for the user.
    pub(super) fn deliver_booking(&self, booking: &Booking, message: Message) -> Result<()> {
        match booking {
            Booking::Negotiated(meeting) => self.deliver_move(meeting, message),
            Booking::Polled(poll) => {
                self.deliver(message, |_| meetings::booking_view(&self.cx, booking), headline(poll))
            }
        }
    }

    fn withdraw_poll(&self, date: &Date, party: &Party) -> Result<()> {
        let mut open = polls::current(&self.cx)?;
        open.retain(|poll| poll.is_ours() && poll.takes_votes(Utc::now()));
        open.retain(|poll| party.group().is_some_and(|group| group.id == poll.group.id));
        open.retain(|poll| date.id.as_ref().is_none_or(|id| poll.id.0.contains(id)));
        open.retain(|poll| date.describes_poll(poll));
        let [poll] = open.as_slice() else {
            return Err(Error::failed(phrase!("meeting_commands.no_single_poll", name = party.name())));
        };
        let (poll, message) = polls::cancel(&self.cx, poll.key, date.terms.notes())?;
        self.deliver_step(&poll, message)
    }
}

impl Date {
    pub(super) fn time_words(&self) -> Result<Option<&str>> {
        meetings::only_phrase(&self.time)
    }

    /// Whether all that the flags name is as in this meeting.
    pub(super) fn describes(&self, booking: &Booking) -> bool {
        let fits_time =
            |words: &String| self.spells_time_of(booking) || booking.time().is_some_and(|it| means(words, it));
        self.time.iter().all(fits_time) && self.describes_rest(booking.title(), booking.place(), booking.minutes())
    }

    /// The same for an open poll, of whose times `--time` may name any.
    fn describes_poll(&self, poll: &Poll) -> bool {
        let terms = &poll.terms;
        self.time.iter().all(|words| terms.times.iter().any(|time| means(words, *time)))
            && self.describes_rest(terms.title.as_deref(), terms.location.as_deref(), terms.minutes)
    }

    fn describes_rest(&self, title: Option<&str>, place: Option<&str>, minutes: u32) -> bool {
        let is_like = |given: &Option<String>, own: Option<&str>| {
            given.as_deref().is_none_or(|given| Some(text::fold(given)) == own.map(text::fold))
        };
        is_like(&self.terms.location, place)
            && is_like(&self.terms.title, title)
            && self.terms.minutes.is_none_or(|given| given == minutes)
    }

    /// Whether `--time` is its time without taking the day or the hour from it. Words that name no time may still be the
    /// very words of an offer.
    pub(super) fn spells_time_of(&self, booking: &Booking) -> bool {
        let Some(words) = self.time.first() else { return false };
        let is_as_sent = matches!(booking, Booking::Negotiated(it) if it.offer().said.time.as_ref() == Some(words));
        let read = || when::read(words, &Local::now()).ok().map(|time| time.fixed_offset());
        is_as_sent || Moment::parse_from_rfc3339(words).ok().or_else(read).is_some_and(|it| Some(it) == booking.time())
    }
}

/// "3pm" means this time if it is at 3pm, and "Friday" if it is on Friday.
fn means(words: &str, time: Moment) -> bool {
    let read = when::read_answer(words, &Local::now(), &time.with_timezone(&Local));
    matches!(read, Ok(Options::Times(spans)) if spans.len() == 1 && spans[0].start == time)
}
