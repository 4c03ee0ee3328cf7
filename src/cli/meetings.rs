//! `date` and `meetings`.

use chrono::{Local, Utc};
use serde_json::{Value, json};

use super::Context;
use crate::chat::Message;
use crate::error::{Error, Result};
use crate::meeting::{Meeting, Moment};
use crate::service::{Answer, Offer, Person};
use crate::wire::meeting::MoveType;
use crate::{text, when};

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

impl Context {
    pub(super) fn date(&self, date: &Date) -> Result<()> {
        self.service.identity()?;
        let person = self.who(&date.who)?;
        let (meeting, message) = if date.kind == MoveType::Proposal {
            if date.id.is_some() {
                return Err(Error::usage(tr!("negotiation.proposal_has_no_id")));
            }
            let offer = self.offer_in(date, None)?;
            self.preview_first_message(&person, &format!("{} · {}", show(&offer.time), offer.place))?;
            self.service.propose_meeting(&person, &offer, date.force)?
        } else {
            let (meeting, answer) = self.answer_in(date, &person)?;
            self.service.answer_meeting(meeting.key, &answer, date.force)?
        };
        self.deliver_move(&meeting, message)
    }

    fn offer_in(&self, date: &Date, answering: Option<&Meeting>) -> Result<Offer> {
        self.service.offer_from(date.time.as_deref(), date.location.as_deref(), &date.notes, date.minutes, answering)
    }

    fn answer_in(&self, date: &Date, person: &Person) -> Result<(Meeting, Answer)> {
        let words = date.time.as_deref().filter(|_| date.kind != MoveType::Counter);
        let time = words.and_then(|words| {
            Moment::parse_from_rfc3339(words)
                .ok()
                .or_else(|| Some(when::read(words, &Local::now()).ok()?.fixed_offset()))
        });
        let meeting = match &date.id {
            Some(id) => self.service.find_meeting(id, Some(person))?,
            None => self.service.meeting_to_answer(person, date.kind, time)?,
        };
        let other_time = words.is_some()
            && (time.is_none() || time != meeting.time())
            && words != meeting.offer().said.time.as_deref();
        let other_place =
            date.location.as_deref().is_some_and(|place| Some(text::fold(place)) != meeting.place().map(text::fold));
        let notes = date.notes.clone();
        let answer = match date.kind {
            MoveType::Accept if (other_time || other_place) && meeting.allows(MoveType::Accept, Utc::now()) => {
                return Err(Error::failed(tr!(
                    "negotiation.not_the_offer",
                    offer = meeting.offer().terms(&Local::now())
                )));
            }
            MoveType::Accept => Answer::Accept { notes },
            MoveType::Reject => Answer::Reject { notes },
            MoveType::Withdraw => Answer::Withdraw { notes },
            MoveType::Proposal | MoveType::Counter => Answer::Counter(self.offer_in(date, Some(&meeting))?),
        };
        Ok((meeting, answer))
    }

    pub(super) fn deliver_move(&self, meeting: &Meeting, message: Message) -> Result<()> {
        let (name, now) = (self.service.person_at(&meeting.peer).name(), Local::now());
        let sent = match meeting.state(now.to_utc()).is_open() {
            true => format!("{} [{}]", meeting.result(&name, &now), text::inert_line(&meeting.id.0)),
            // This is printed only once the move has left.
            false => {
                let mut meeting = meeting.clone();
                meeting.has_unsent = false;
                meeting.report(&name, &now).join("\n")
            }
        };
        self.deliver(message, |_| self.meeting_json(meeting), sent)
    }

    pub(super) fn meetings(&self, action: Option<MeetingsAction>) -> Result<()> {
        self.service.identity()?;
        match action {
            None => self.list_meetings(),
            Some(MeetingsAction::Export(export)) => self.export_meetings(&export),
            Some(MeetingsAction::Show { id, with }) => {
                let person = with.as_deref().map(|who| self.known_person(who)).transpose()?;
                self.show_meeting(&self.service.find_meeting(&id, person.as_ref())?)
            }
        }
    }

    fn list_meetings(&self) -> Result<()> {
        let now = Local::now();
        let row = |meeting: &Meeting| {
            let (state, name) = (meeting.state(now.to_utc()), self.service.person_at(&meeting.peer).name());
            let clashes = self.service.clashes_ahead(meeting).is_ok_and(|found| !found.is_empty());
            let flag = if clashes { tr!("negotiation.clashes") } else { String::new() };
            let (time, place) =
                (meeting.offer().time_text(&now).unwrap_or_default(), meeting.place().unwrap_or_default());
            vec![
                meeting.id.0.clone(),
                state.to_string(),
                name,
                text::cut(&time, 60).into(),
                text::cut(place, 40).into(),
                flag,
            ]
        };
        self.console.list(
            &self.service.meetings()?,
            |meeting| self.meeting_json(meeting),
            row,
            &tr!("negotiation.none"),
        )
    }

    fn show_meeting(&self, meeting: &Meeting) -> Result<()> {
        let (name, now) = (self.service.person_at(&meeting.peer).name(), Local::now());
        let clashes = self.service.clashes_ahead(meeting)?;
        let slots = if meeting.allows(MoveType::Counter, now.to_utc()) {
            self.service.suggest_slots(meeting)?
        } else {
            Vec::new()
        };
        let json = || {
            let mut shown = self.meeting_json(meeting);
            shown["moves"] = meeting.moves.iter().map(Person::move_json).collect();
            shown["clashes"] = json!(clashes);
            shown["suggestions"] = slots.iter().map(Moment::to_rfc3339).collect();
            shown
        };
        self.console.result(json, || {
            let mut lines = meeting.report(&name, &now);
            lines.extend(clashes.iter().map(|title| tr!("negotiation.clashes_with", title = text::inert_line(title))));
            let times = slots.iter().map(show).collect::<Vec<_>>().join(&tr!("negotiation.comma"));
            lines.extend((!slots.is_empty()).then(|| tr!("negotiation.suggestions", times = times)));
            lines
        })
    }

    fn meeting_json(&self, meeting: &Meeting) -> Value {
        self.service.person_at(&meeting.peer).meeting_json(meeting, Utc::now())
    }
}

pub(super) fn show(time: &Moment) -> String {
    when::show(time, &Local::now())
}
