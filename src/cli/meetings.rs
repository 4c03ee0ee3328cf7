//! `date` and `meetings`.

use chrono::{Local, Utc};
use serde::Serialize;

use super::Cli;
use crate::api::{MeetingMoveView, MeetingView};
use crate::error::{Error, Result};
use crate::language::when;
use crate::meetings::rules::{Meeting, Moment, USUAL_MINUTES};
use crate::meetings::wire::MoveType;
use crate::meetings::{Answer, Occasion, Offer, Plan};
use crate::messaging::model::{Delivery, Message, Position};
use crate::profile::Person;
use crate::{meetings, messaging, text};

#[derive(clap::Args)]
pub struct Date {
    who: String,
    #[arg(value_name = "MOVE")]
    kind: MoveType,
    #[arg(long, value_name = "T")]
    time: Option<String>,
    #[arg(long, value_name = "L")]
    location: Option<String>,
    #[arg(long, value_name = "N", default_value = "", hide_default_value = true)]
    notes: String,
    #[arg(long, value_name = "N")]
    minutes: Option<u32>,
    #[arg(long)]
    id: Option<String>,
    #[arg(long, value_name = "N", requires = "id")]
    round: Option<usize>,
    #[arg(long)]
    force: bool,
}

#[derive(clap::Subcommand)]
pub enum MeetingsAction {
    Export(super::exchange::Export),
    Show {
        id: String,
        #[arg(long, value_name = "WHO")]
        with: Option<String>,
    },
}

/// A negotiation as `meetings show --json` prints it.
#[derive(Serialize)]
struct MeetingOutput<'a> {
    #[serde(flatten)]
    meeting: MeetingView,
    moves: Vec<MeetingMoveView>,
    clashes: &'a [String],
    suggestions: Vec<String>,
}

impl Cli {
    pub(super) fn date(&self, date: &Date) -> Result<()> {
        self.cx.identity()?;
        // Finding the person may take a question, and what arrives meanwhile is not what the user set out to answer.
        let began = meetings::last_message(&self.cx)?;
        let person = self.who(&date.who)?;
        let (meeting, message) = if date.kind == MoveType::Proposal {
            if date.id.is_some() {
                return Err(Error::usage(phrase!("negotiation.proposal_has_no_id")));
            }
            let offer = self.offer_in(date, None)?;
            self.preview_first_message(&person, &format!("{} · {}", show(&offer.time), offer.place))?;
            meetings::propose(&self.cx, &person, &offer, date.force)?
        } else {
            if date.kind == MoveType::Accept {
                // An accept wins over a withdrawal that waits on the server. If that is down, sending will say so.
                if let Err(error) = self.with_server(|| messaging::exchange_mail(&self.cx)) {
                    tracing::warn!(%error, "cannot fetch mail before accepting");
                }
            }
            let (meeting, answer) = self.answer_in(date, &person)?;
            if date.kind != MoveType::Withdraw && meeting.allows(date.kind, Utc::now()) {
                self.require_seen(date, &meeting, began)?;
            }
            meetings::answer_offer(&self.cx, &meeting, &answer, date.force)?
        };
        self.deliver_move(&meeting, message)
    }

    /// An answer goes only to terms that were shown, or that the command itself names. Any others are shown instead.
    fn require_seen(&self, date: &Date, meeting: &Meeting, began: Position) -> Result<()> {
        let news = match date.round {
            Some(round) if round == meeting.round() => return Ok(()),
            Some(_) => vec![meeting.clone()],
            None if self.names_the_offer(date, meeting)? => return Ok(()),
            None => meetings::unseen_changes(&self.cx, meeting, date.id.is_some() || names_time(date), began)?,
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
        self.console.result(|| meetings::view_in(&self.cx, meeting), || None)?;
        meetings::note_moves_shown(&self.cx, news.iter().chain([meeting]).flat_map(Meeting::latest_moves));
        Err(error.and(phrase!(if date.round.is_some() {
            key!("negotiation.name_the_round")
        } else {
            key!("negotiation.run_again")
        })))
    }

    /// A proposal's terms never change, so its id names them. An accept may also spell them out.
    fn names_the_offer(&self, date: &Date, meeting: &Meeting) -> Result<bool> {
        let minutes = date.minutes.unwrap_or(USUAL_MINUTES);
        if date.kind == MoveType::Accept && date.time.is_some() && date.location.is_some() {
            return Ok(minutes == meeting.offer().minutes());
        }
        let Some(id) = date.id.as_deref().filter(|id| *id == meeting.id.0 && meeting.round() == 1) else {
            return Ok(false);
        };
        // The other side chooses ids, and could give a new proposal the short form of an earlier one's.
        Ok(!meetings::list(&self.cx)?.iter().any(|other| other.id.0 != id && other.id.0.contains(id)))
    }

    fn offer_in(&self, date: &Date, answering: Option<&Meeting>) -> Result<Offer> {
        let plan = Plan::at(date.time.as_deref().unwrap_or_default(), date.location.as_deref().unwrap_or_default());
        let plan = Plan { minutes: date.minutes, wishes: date.notes.clone(), ..plan };
        meetings::draft_offer(&self.cx, &plan, answering.map_or(Occasion::New, Occasion::Counter))
    }

    fn answer_in(&self, date: &Date, person: &Person) -> Result<(Meeting, Answer)> {
        let words = if names_time(date) { date.time.as_deref() } else { None };
        let time = words.and_then(read_time);
        let meeting = match &date.id {
            Some(id) => meetings::find_negotiation(&self.cx, id, Some(person))?,
            None => meetings::find_to_answer(&self.cx, person, date.kind, time)?,
        };
        let other_time = words.is_some()
            && (time.is_none() || time != meeting.time())
            && words != meeting.offer().said.time.as_deref();
        let other_place =
            date.location.as_deref().is_some_and(|place| Some(text::fold(place)) != meeting.place().map(text::fold));
        let notes = date.notes.clone();
        let answer = match date.kind {
            MoveType::Accept if (other_time || other_place) && meeting.allows(MoveType::Accept, Utc::now()) => {
                meetings::note_moves_shown(&self.cx, [meeting.offer()]);
                return Err(Error::failed(phrase!(
                    "negotiation.not_the_offer",
                    offer = meeting.offer().terms(&Local::now())
                )));
            }
            MoveType::Accept => Answer::Accept { notes },
            MoveType::Reject => Answer::Reject { notes },
            MoveType::Withdraw | MoveType::Cancel => Answer::Withdraw { notes },
            MoveType::Proposal | MoveType::Counter => Answer::Counter(self.offer_in(date, Some(&meeting))?),
        };
        Ok((meeting, answer))
    }

    pub(super) fn deliver_move(&self, meeting: &Meeting, message: Message) -> Result<()> {
        let name = self.cx.person_at(&meeting.peer).name();
        let now = Local::now();
        let sent = if meeting.state(now.to_utc()).is_open() {
            format!("{} [{}]", meeting.result(&name, &now), text::inert_line(&meeting.id.0))
        } else {
            // This is printed only once the move has left.
            let mut meeting = meeting.clone();
            meeting.has_unsent = false;
            meeting.report(&name, &now).join("\n")
        };
        let person = self.cx.person_at(&meeting.peer);
        // A move that the server refuses is undone by the time this is printed.
        let json = |message: &Message| match (&message.delivery, meetings::get(&self.cx, meeting.key)) {
            (Delivery::Failed(_), Ok(undone)) => meetings::view_in(&self.cx, &undone),
            (Delivery::Failed(_), Err(_)) => meetings::unmade_view(&person, meeting, now.to_utc()),
            _ => meetings::view_in(&self.cx, meeting),
        };
        self.deliver(message, json, sent)
    }

    pub(super) fn meetings(&self, action: Option<MeetingsAction>) -> Result<()> {
        self.cx.identity()?;
        match action {
            None => self.list_meetings(),
            Some(MeetingsAction::Export(export)) => self.export_meetings(&export),
            Some(MeetingsAction::Show { id, with }) => {
                let person = with.as_deref().map(|who| self.known_person(who)).transpose()?;
                self.show_meeting(&meetings::find_negotiation(&self.cx, &id, person.as_ref())?)
            }
        }
    }

    fn list_meetings(&self) -> Result<()> {
        let now = Local::now();
        let row = |meeting: &Meeting| {
            let state = meeting.state(now.to_utc());
            let name = self.cx.person_at(&meeting.peer).name();
            let flag = match meetings::clashes_ahead(&self.cx, &meeting.clone().into()) {
                Ok(clashes) if clashes.is_empty() => String::new(),
                Ok(_) => tr!("negotiation.clashes"),
                Err(error) => {
                    tracing::warn!(%error, "cannot look for a meeting's clashes");
                    String::new()
                }
            };
            let time = meeting.offer().time_text(&now).unwrap_or_default();
            let place = meeting.place().unwrap_or_default();
            vec![
                meeting.id.0.clone(),
                state.to_string(),
                name,
                text::cut(&time, 60).into(),
                text::cut(place, 40).into(),
                flag,
            ]
        };
        let meetings = meetings::list(&self.cx)?;
        self.console.list(&meetings, |meeting| meetings::view_in(&self.cx, meeting), row, &tr!("negotiation.none"))?;
        meetings::note_moves_shown(&self.cx, meetings.iter().flat_map(Meeting::latest_moves));
        Ok(())
    }

    fn show_meeting(&self, meeting: &Meeting) -> Result<()> {
        let name = self.cx.person_at(&meeting.peer).name();
        let clashes = meetings::clashes_ahead(&self.cx, &meeting.clone().into())?;
        let slots = meetings::counter_suggestions(&self.cx, meeting)?;
        let json = || MeetingOutput {
            meeting: meetings::view_in(&self.cx, meeting),
            moves: meeting.moves.iter().map(meetings::move_view).collect(),
            clashes: &clashes,
            suggestions: slots.iter().map(Moment::to_rfc3339).collect(),
        };
        self.console.result(json, || {
            let mut lines = meeting.report(&name, &Local::now());
            lines.extend(clashes.iter().map(|title| tr!("negotiation.clashes_with", title = text::inert_line(title))));
            if !slots.is_empty() {
                let times = slots.iter().map(show).collect::<Vec<_>>().join(&tr!("negotiation.comma"));
                lines.push(tr!("negotiation.suggestions", times = times));
            }
            lines
        })?;
        meetings::note_moves_shown(&self.cx, meeting.latest_moves());
        Ok(())
    }
}

/// A counter's time is a new one. Any other answer's says which offer it is for.
fn names_time(date: &Date) -> bool {
    date.time.is_some() && date.kind != MoveType::Counter
}

/// Words that name no time may still be the very words of an offer, so they are no error.
fn read_time(words: &str) -> Option<Moment> {
    if let Ok(exact) = Moment::parse_from_rfc3339(words) {
        return Some(exact);
    }
    when::read(words, &Local::now()).ok().map(|time| time.fixed_offset())
}

pub(super) fn show(time: &Moment) -> String {
    when::show(time, &Local::now())
}
