//! `meetings`, and what it shares with `date`, `meet` and `poll`.

mod answering;
mod date;
mod meet;
mod poll;
pub(super) mod poll_report;
mod reading;

use chrono::{Local, Utc};
pub use date::Date;
pub use meet::Meet;
pub use poll::PollAction;
use serde::Serialize;

use super::Cli;
use crate::api::{MeetingMoveView, MeetingView, PollView};
use crate::error::{Error, Result};
use crate::language::when;
use crate::meetings::ops::bookings::MeetingDetails;
use crate::meetings::rules::{Meeting, Moment, State};
use crate::meetings::{Booking, Plan, polls};
use crate::messaging::model::{Delivery, Message};
use crate::{meetings, messaging, text};

#[derive(clap::Subcommand)]
pub enum MeetingsAction {
    Export(super::exchange::Export),
    Show {
        id: String,
        #[arg(long, value_name = "WHO")]
        with: Option<String>,
    },
}

/// What `date` and `poll create` say of a meeting beside its time.
#[derive(clap::Args)]
pub struct Terms {
    #[arg(long, value_name = "L")]
    location: Option<String>,
    #[arg(long, value_name = "TITLE")]
    title: Option<String>,
    #[arg(long, value_name = "N")]
    minutes: Option<u32>,
    #[arg(long, value_name = "N")]
    notes: Option<String>,
    #[arg(long)]
    force: bool,
}

impl Terms {
    fn plan(&self, time_words: &str) -> Plan {
        let plan = Plan::at(time_words, self.location.as_deref().unwrap_or_default());
        plan.with(self.title.clone(), self.minutes, self.notes.clone())
    }

    fn notes(&self) -> &str {
        self.notes.as_deref().unwrap_or_default()
    }
}

/// A meeting as `meetings show --json` prints it.
#[derive(Serialize)]
struct MeetingOutput {
    #[serde(flatten)]
    meeting: MeetingView,
    moves: Vec<MeetingMoveView>,
    clashes: Vec<String>,
    suggestions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    poll: Option<PollView>,
}

impl Cli {
    pub(super) fn meetings(&self, action: Option<MeetingsAction>) -> Result<()> {
        self.cx.identity()?;
        match action {
            None => self.list_meetings(),
            Some(MeetingsAction::Export(export)) => self.export_meetings(&export),
            Some(MeetingsAction::Show { id, with }) => {
                let party = with.as_deref().map(|who| self.known_party(who)).transpose()?;
                self.show_meeting(&meetings::find(&self.cx, &id, party.as_ref())?)
            }
        }
    }

    fn list_meetings(&self) -> Result<()> {
        let bookings = meetings::bookings(&self.cx)?;
        let json = |booking| meetings::booking_view(&self.cx, booking);
        self.console.list(&bookings, json, |booking| self.meeting_row(booking), &tr!("negotiation.none"))?;
        self.note_bookings_shown(&bookings);
        Ok(())
    }

    fn meeting_row(&self, booking: &Booking) -> Vec<String> {
        let now = Local::now();
        let state = booking.state(now.to_utc());
        let (time, replaced) = match booking {
            Booking::Negotiated(meeting) => {
                let mut offer = meeting.offer().clone();
                offer.time = meeting.their_time();
                (offer.time_text(&now), meeting.moved_from.as_ref().map(|from| from.time))
            }
            Booking::Polled(poll) => (poll.decision().as_ref().map(show), None),
        };
        let mut remarks = Vec::new();
        if let Some(replaced) = replaced.filter(|_| state.is_open()) {
            remarks.push(tr!("negotiation.instead_of", time = show(&replaced)));
        }
        match meetings::clashes_ahead(&self.cx, booking) {
            Ok(clashes) if clashes.is_empty() => {}
            Ok(_) => remarks.push(tr!("negotiation.clashes")),
            Err(error) => tracing::warn!(%error, "cannot look for a meeting's clashes"),
        }
        vec![
            booking.id().to_owned(),
            state.to_string(),
            booking.party(&self.cx).name(),
            text::cut(booking.title().unwrap_or_default(), 30).into(),
            text::cut(&time.unwrap_or_default(), 60).into(),
            text::cut(booking.place().unwrap_or_default(), 40).into(),
            remarks.join(&tr!("negotiation.comma")),
        ]
    }

    fn show_meeting(&self, booking: &Booking) -> Result<()> {
        if self.console.json {
            let MeetingDetails { meeting, moves, clashes, suggestions, poll } = MeetingDetails::of(&self.cx, booking)?;
            self.console.result(|| MeetingOutput { meeting, moves, clashes, suggestions, poll }, || None)?;
        } else {
            self.console.lines(match booking {
                Booking::Negotiated(meeting) => self.negotiation_report(meeting)?,
                Booking::Polled(poll) => poll_report::report(&self.cx, poll, &polls::fits(&self.cx, poll)?),
            })?;
        }
        self.note_bookings_shown(std::slice::from_ref(booking));
        Ok(())
    }

    fn negotiation_report(&self, meeting: &Meeting) -> Result<Vec<String>> {
        let mut lines = meeting.report(&self.cx.person_at(&meeting.peer).name(), &Local::now());
        lines.extend(meetings::clashes_ahead(&self.cx, &meeting.clone().into())?.iter().map(|it| clash_line(it)));
        let slots = meetings::counter_suggestions(&self.cx, meeting)?;
        if !slots.is_empty() {
            let times = slots.iter().map(show).collect::<Vec<_>>().join(&tr!("negotiation.comma"));
            lines.push(tr!("negotiation.suggestions", times = times));
        }
        Ok(lines)
    }

    fn note_bookings_shown(&self, bookings: &[Booking]) {
        let mut moves = Vec::new();
        let mut decisions = Vec::new();
        for booking in bookings {
            match booking {
                Booking::Negotiated(meeting) => moves.extend(meeting.latest_moves()),
                Booking::Polled(poll) if poll.meeting_state(Utc::now()) == State::OurTurn => decisions.push(poll.key),
                Booking::Polled(_) => {}
            }
        }
        meetings::note_moves_shown(&self.cx, moves);
        polls::note_decisions_shown(&self.cx, decisions);
    }

    /// If the server is down, sending will say so.
    fn fetch_waiting_mail(&self) {
        if let Err(error) = self.with_server(|| messaging::exchange_mail(&self.cx)) {
            tracing::warn!(%error, "cannot fetch the mail that waits");
        }
    }

    fn deliver_move(&self, meeting: &Meeting, message: Message) -> Result<()> {
        let person = self.cx.person_at(&meeting.peer);
        let now = Local::now();
        let sent = if meeting.state(now.to_utc()).is_open() {
            let waiting = format!("{} [{}]", meeting.result(&person.name(), &now), text::inert_line(&meeting.id.0));
            std::iter::once(waiting).chain(old_time_line(meeting)).collect()
        } else {
            // This is printed only once the move has left.
            let mut meeting = meeting.clone();
            meeting.has_unsent = false;
            meeting.report(&person.name(), &now)
        };
        // A move that the server refuses is undone by the time this is printed.
        let json = |message: &Message| match (&message.delivery, meetings::get(&self.cx, meeting.key)) {
            (Delivery::Failed(_), Ok(undone)) => meetings::view_in(&self.cx, &undone),
            (Delivery::Failed(_), Err(_)) => meetings::unmade_view(&person, meeting, now.to_utc()),
            _ => meetings::view_in(&self.cx, meeting),
        };
        self.deliver(message, json, sent.join("\n"))
    }
}

/// `--time Friday 7pm` must not become two times.
fn refuse_split_time(phrases: &[String]) -> Result<()> {
    let is_whole = |words: &String| Moment::parse_from_rfc3339(words).is_ok();
    let pairs = phrases.windows(2).take(polls::MOST_TIMES).filter(|pair| !pair.iter().any(is_whole));
    let mut pairs = pairs.map(|pair| pair.join(" "));
    match pairs.find(|words| when::read(words, &Local::now()).is_ok()) {
        Some(words) => Err(Error::usage(phrase!("meeting_commands.split_time", words = text::inert_line(&words)))),
        None => Ok(()),
    }
}

fn old_time_line(meeting: &Meeting) -> Option<String> {
    meeting.moved_from.as_ref().map(|from| tr!("negotiation.old_time_stands", time = show(&from.time)))
}

fn clash_line(title: &str) -> String {
    tr!("negotiation.clashes_with", title = text::inert_line(title))
}

pub(super) fn show(time: &Moment) -> String {
    when::show(time, &Local::now())
}
