//! What a plan would send, and what has to be asked first. Nothing here sends anything.

use schemars::JsonSchema;
use serde::Serialize;

use super::clashes::clashes;
use super::drafting::{Occasion, Offer, Plan, draft_offer, filled};
use super::polls::{self, Invitees, PollDraft};
use super::rules::{Moment, Part, usual_minutes};
use crate::error::{Error, ErrorCode, Result};
use crate::messaging::Party;
use crate::profile::Context;
use crate::text;

/// A part that is in doubt is `None`, and has a gap.
pub struct Preview {
    /// Each as the roster has them, or else as written. Safe for a terminal.
    pub names: Vec<String>,
    pub invitees: Option<Invitees>,
    pub is_poll: bool,
    pub draft: Option<Draft>,
    /// Every time that is named or suggested. One person is offered one of them.
    pub options: Vec<Moment>,
    pub title: Option<String>,
    pub minutes: u32,
    pub place: Option<String>,
    pub notes: String,
    /// In the order in which to ask. Nothing may be sent while there is one.
    pub gaps: Vec<Gap>,
}

pub enum Draft {
    Offer(Offer),
    Poll(PollDraft),
}

/// A part that is not said, in doubt or of no use.
pub struct Gap {
    pub part: Part,
    pub reason: Error,
}

/// What the user has to be asked before a meeting can be proposed.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "MeetingQuestion")]
pub struct Question {
    /// `person`, `time` or `location`.
    pub part: &'static str,
    /// In words, for the user.
    pub text: String,
}

/// A time that a sentence names, or that is suggested for it.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "MeetingOption")]
pub struct OptionView {
    /// ISO 8601 with an offset.
    pub time: String,
}

pub fn preview(cx: &Context, plan: &Plan) -> Result<Preview> {
    let mut preview = Preview {
        names: Vec::new(),
        invitees: None,
        is_poll: plan.people.len() > 1,
        draft: None,
        options: Vec::new(),
        title: filled(&plan.title),
        minutes: plan.minutes.unwrap_or_else(|| usual_minutes(&plan.title, &plan.place)),
        place: None,
        notes: plan.wishes.clone(),
        gaps: Vec::new(),
    };
    preview.find_people(cx, plan)?;
    preview.find_times(cx, plan)?;
    match plan.question(Part::Place) {
        Some(question) => preview.add_gap(Part::Place, Error::usage(question))?,
        None if plan.place.trim().is_empty() && !preview.is_poll => {
            preview.add_gap(Part::Place, Error::usage(phrase!("negotiation.needs_place")))?;
        }
        None => preview.place = filled(&plan.place),
    }
    Ok(preview)
}

impl Preview {
    /// The time, unless a poll offers several.
    pub fn time(&self) -> Option<Moment> {
        match self.draft.as_ref()?.times() {
            [time] => Some(*time),
            _ => None,
        }
    }

    /// The error for a name that is not exactly one contact's or group's.
    pub fn unknown_name(&self) -> Option<&Error> {
        self.gaps.iter().map(|gap| &gap.reason).find(|reason| matches!(reason.code, ErrorCode::NoMatch(_)))
    }

    pub fn missing(&self) -> Vec<&'static str> {
        let mut parts: Vec<_> = self.gaps.iter().map(Gap::field).collect();
        parts.dedup();
        parts
    }

    pub fn questions(&self) -> Vec<Question> {
        self.gaps.iter().map(|gap| Question { part: gap.field(), text: gap.reason.to_string() }).collect()
    }

    pub fn option_views(&self) -> Vec<OptionView> {
        self.options.iter().map(|time| OptionView { time: time.to_rfc3339() }).collect()
    }

    /// Each time that would be offered, with the titles of what is in its way.
    pub fn clashes(&self, cx: &Context) -> Result<Vec<(Moment, Vec<String>)>> {
        let mut found = Vec::new();
        for time in self.draft.iter().flat_map(Draft::times) {
            let busy = clashes(cx, *time, self.minutes, Occasion::New)?;
            found.push((*time, busy.into_iter().map(|busy| busy.title).collect()));
        }
        Ok(found)
    }

    fn find_people(&mut self, cx: &Context, plan: &Plan) -> Result<()> {
        let doubt = plan.question(Part::Person);
        let mut parties = Vec::new();
        for who in &plan.people {
            let found = cx.addressee(who);
            self.names.push(found.as_ref().map_or_else(|_| text::inert_line(who).into_owned(), Party::name));
            match found {
                Ok(party) => parties.push(party),
                Err(error) if doubt.is_none() => self.add_gap(Part::Person, error)?,
                // The doubt asks for all the names again.
                Err(_) => {}
            }
        }
        self.is_poll |= parties.iter().any(|party| party.group().is_some());
        if let Some(question) = doubt {
            return self.add_gap(Part::Person, Error::usage(question));
        }
        if self.gaps.is_empty() {
            match Invitees::of(cx, &parties) {
                Ok(invitees) => {
                    self.is_poll = !matches!(invitees, Invitees::One(_));
                    self.invitees = Some(invitees);
                }
                Err(error) => self.add_gap(Part::Person, error)?,
            }
        }
        Ok(())
    }

    fn find_times(&mut self, cx: &Context, plan: &Plan) -> Result<()> {
        let drafted = if self.is_poll {
            polls::draft(cx, plan, Occasion::New).map(Draft::Poll)
        } else {
            draft_offer(cx, plan, Occasion::New).map(Draft::Offer)
        };
        let draft = match drafted {
            Ok(draft) => draft,
            Err(error) => return self.add_gap(Part::Time, error),
        };
        match &draft {
            Draft::Offer(offer) => {
                self.options = plan.read(Occasion::New)?.times;
                self.minutes = offer.minutes;
                self.notes.clone_from(&offer.notes);
            }
            Draft::Poll(poll) => self.minutes = poll.minutes,
        }
        if self.options.is_empty() {
            self.options = draft.times().to_vec();
        }
        self.draft = Some(draft);
        Ok(())
    }

    /// An error that no other words would mend is returned instead.
    fn add_gap(&mut self, part: Part, reason: Error) -> Result<()> {
        if !matches!(reason.code, ErrorCode::Failed | ErrorCode::Usage | ErrorCode::NoMatch(_)) {
            return Err(reason);
        }
        self.gaps.push(Gap { part, reason });
        Ok(())
    }
}

impl Draft {
    fn times(&self) -> &[Moment] {
        match self {
            Self::Offer(offer) => std::slice::from_ref(&offer.time),
            Self::Poll(poll) => &poll.times,
        }
    }
}

impl Gap {
    fn field(&self) -> &'static str {
        match self.part {
            Part::Person => "person",
            Part::Time => "time",
            Part::Place => "location",
        }
    }
}
