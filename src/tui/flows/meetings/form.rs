//! The one form of a proposal, a poll, a counter and a move.

use super::{answer, read_back, sending};
use crate::error::Result;
use crate::language::when;
use crate::meetings::names::{self, Named};
use crate::meetings::polls::{self, PollDraft};
use crate::meetings::rules::{Meeting, Part};
use crate::meetings::{Booking, Occasion, Plan};
use crate::messaging::Party;
use crate::profile::Context;
use crate::text;
use crate::tui::app::App;
use crate::tui::dialog::{Fields, Form, Note};
use crate::tui::flows::people;

const LONGEST_INTRODUCTION: usize = 120;

#[derive(Clone)]
pub enum Purpose {
    /// With those whom the user has picked, rather than typed.
    New {
        chosen: Vec<Party>,
    },
    Counter(Box<Meeting>),
    Move(Booking),
}

/// The fields that have notes, by their place in the form. Only a new meeting has the first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Field {
    Who = 0,
    When = 1,
    Where = 2,
    Title = 3,
    Length = 4,
}

/// What the form holds.
#[derive(Clone, Default)]
pub struct Draft {
    pub who: String,
    pub when: String,
    pub place: String,
    pub title: String,
    pub length: String,
    pub wishes: String,
    /// What is still to be answered about who, when and where.
    pub questions: [Option<String>; 3],
}

impl Purpose {
    pub fn occasion(&self) -> Occasion<'_> {
        match self {
            Self::New { .. } => Occasion::New,
            Self::Counter(meeting) => Occasion::Counter(meeting),
            Self::Move(booking) => Occasion::Move(booking),
        }
    }

    /// The meeting that is answered or moved.
    pub fn earlier(&self) -> Option<Booking> {
        match self {
            Self::New { .. } => None,
            Self::Counter(meeting) => Some(Booking::Negotiated(meeting.clone())),
            Self::Move(booking) => Some(booking.clone()),
        }
    }

    pub fn index_of(&self, field: Field) -> usize {
        (field as usize).saturating_sub(usize::from(!matches!(self, Self::New { .. })))
    }
}

impl Draft {
    pub fn of(plan: &Plan) -> Self {
        Self {
            who: plan.people.join(&tr!("poll.and")),
            when: plan.time_words.clone(),
            place: plan.place.clone(),
            title: plan.title.clone(),
            length: plan.minutes.map(when::show_length).unwrap_or_default(),
            wishes: plan.wishes.clone(),
            questions: [Part::Person, Part::Time, Part::Place].map(|part| plan.question(part)),
        }
    }

    /// The terms of an offer or a meeting, at another time.
    pub fn instead_of(earlier: &Booking, when: String) -> Self {
        let [place, title] = [earlier.place(), earlier.title()].map(|words| words.unwrap_or_default().to_owned());
        // An offer's notes go with that one offer, and may be the other side's words.
        let wishes = earlier.notes().filter(|_| matches!(earlier, Booking::Polled(_))).unwrap_or_default().to_owned();
        Self { when, place, title, wishes, ..Self::default() }
    }

    fn in_fields(fields: &Fields, purpose: &Purpose) -> Self {
        if !matches!(purpose, Purpose::New { .. }) {
            let [when, place, title, length, wishes] = fields.values();
            return Self { when, place, title, length, wishes, ..Self::default() };
        }
        let [who, when, place, title, length, wishes] = fields.values();
        let questions = [Field::Who, Field::When, Field::Where].map(|field| fields.question(field as usize).cloned());
        Self { who, when, place, title, length, wishes, questions }
    }

    fn fields(&self, purpose: &Purpose) -> Fields {
        let [about_who, about_when, about_where] = self.questions.clone();
        let mut fields = Fields::default();
        if matches!(purpose, Purpose::New { .. }) {
            fields = fields.required(tr!("offer.who"), &self.who, tr!("offer.who_hint")).asking(about_who);
        }
        fields
            .required(tr!("offer.when"), &self.when, tr!("offer.when_hint"))
            .asking(about_when)
            .required(tr!("offer.where"), &self.place, tr!("offer.where_hint"))
            .asking(about_where)
            .optional(tr!("offer.what"), &self.title, tr!("offer.what_hint"))
            .optional(tr!("offer.length"), &self.length, tr!("offer.length_hint"))
            .optional(tr!("offer.wishes"), &self.wishes, tr!("offer.wishes_hint"))
    }

    pub fn minutes(&self) -> Result<Option<u32>> {
        let typed = Some(self.length.trim()).filter(|typed| !typed.is_empty());
        Ok(typed.map(when::length).transpose()?)
    }

    /// A title or place that is unchanged is left out, so that it does not count as the reason for a move.
    pub fn plan(&self, purpose: &Purpose, minutes: Option<u32>) -> Plan {
        let earlier = purpose.earlier();
        let changed =
            |typed: &str, old: Option<&str>| if old == Some(typed) { String::new() } else { typed.to_owned() };
        Plan {
            title: changed(&self.title, earlier.as_ref().and_then(Booking::title)),
            place: changed(&self.place, earlier.as_ref().and_then(Booking::place)),
            time_words: self.when.clone(),
            minutes,
            wishes: self.wishes.clone(),
            ..Plan::default()
        }
    }
}

/// Semicolons part phrases that are each read alone.
pub fn draft_poll(cx: &Context, plan: &Plan, occasion: Occasion) -> Result<PollDraft> {
    let phrases = plan.time_words.split([';', '；']).filter(|phrase| !phrase.trim().is_empty());
    let draft = polls::draft_times(cx, plan, &phrases.map(str::to_owned).collect::<Vec<_>>(), occasion)?;
    // A move's form starts with the old notes, so it has none only if the user has cleared them.
    Ok(PollDraft { notes: plan.wishes.trim().to_owned(), ..draft })
}

/// The caret starts in the first field that needs the user.
pub fn open(app: &mut App, purpose: Purpose, draft: Draft) {
    app.work_first(
        move |cx| {
            let name = purpose.earlier().map(|earlier| earlier.party(cx).name()).unwrap_or_default();
            Ok((read_back::notes(cx, &purpose, &draft), name, purpose, draft))
        },
        |app, loaded| match loaded {
            Ok((notes, name, purpose, draft)) => show(app, purpose, &draft, &name, notes),
            Err(error) => app.show_error(&error),
        },
    );
}

fn show(app: &mut App, purpose: Purpose, draft: &Draft, name: &str, notes: Vec<Note>) {
    let mut fields = draft.fields(&purpose);
    fields.notes = notes;
    fields.focus_what_needs_the_user();
    let now = app.now.local;
    let cut = |terms: String| text::cut(&terms, LONGEST_INTRODUCTION).into_owned();
    let (title, introduction) = match &purpose {
        Purpose::New { .. } => (tr!("action.propose_meeting"), tr!("offer.nothing_sent")),
        Purpose::Counter(meeting) => {
            (tr!("offer.counter_title", name = name), tr!("offer.theirs", terms = cut(meeting.offer().terms(&now))))
        }
        Purpose::Move(booking) => {
            let time = booking.time().map(|time| when::show(&time, &now)).unwrap_or_default();
            (tr!("offer.move_title", name = name), tr!("negotiation.old_time_stands", time = time))
        }
    };
    let submitted = purpose.clone();
    let mut form = Form::new(title, fields, tr!("offer.send"), move |app, fields| {
        sending::submit(app, submitted.clone(), Draft::in_fields(fields, &submitted), fields.notes.clone());
    });
    form = match (&purpose, purpose.earlier()) {
        (_, Some(earlier)) => form.until(move |entry| answer::has_changed(&earlier, entry)),
        (Purpose::New { chosen }, _) => {
            let chosen = chosen.clone();
            form.offering_a_choice(Field::Who as usize, move |app, fields| {
                let purpose = Purpose::New { chosen: chosen.clone() };
                choose_person(app, chosen.clone(), Draft::in_fields(fields, &purpose));
            })
        }
        _ => form,
    };
    form.introduced(introduction).open_live(app, move |app, fields| {
        read_back::show(app, purpose.clone(), Draft::in_fields(fields, &purpose));
    });
}

/// Asks about the first name that is not exactly one contact's, above the form, which comes back with the answer.
fn choose_person(app: &mut App, chosen: Vec<Party>, draft: Draft) {
    app.work_first(
        move |cx| Ok((names::read(cx, &chosen, &draft.who), draft)),
        |app, read| {
            let Ok((names, draft)) = read else { return };
            let unsettled = names.iter().position(|(_, party)| party.is_none());
            let query = unsettled.map(|index| names[index].0.clone()).unwrap_or_default();
            people::pick_party_like(app, tr!("offer.whom"), &query, move |app, party| {
                let mut names: Vec<Named> = names.clone();
                let named = (party.name(), Some(party));
                match unsettled {
                    Some(index) => names[index] = named,
                    None => names = vec![named],
                }
                let who = names.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(&tr!("poll.and"));
                let chosen = names.into_iter().filter_map(|(_, party)| party).collect();
                app.dialogs.pop();
                open(app, Purpose::New { chosen }, Draft { who, ..draft.clone() });
            });
        },
    );
}
