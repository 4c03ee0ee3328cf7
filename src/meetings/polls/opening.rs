//! Starting a poll: whom it is for, and which times it offers.

use std::sync::Arc;

use chrono::Local;

use super::actions::post;
use super::lookup::{fits_in, stored};
use super::rules::Poll;
use super::wire::{Action, MOST_TIMES, PollId, Replaced, Step, Terms};
use crate::error::{Error, Result};
use crate::meetings::clashes::refuse_any;
use crate::meetings::drafting::{Occasion, Plan, check_title_and_length, filled, one_length, refuse_past};
use crate::meetings::negotiations::LONGEST_SERIES;
use crate::meetings::rules::Moment;
use crate::meetings::suggesting;
use crate::messaging::Party;
use crate::messaging::model::{Group, Message};
use crate::profile::database::Db;
use crate::profile::{Context, Person};
use crate::{groups, text};

const SUGGESTED_TIMES: usize = 4;
const LONGEST_GROUP_NAME_CELLS: usize = 60;

/// Whom a meeting is with. One person negotiates, and more get a poll.
#[derive(Debug, Clone)]
pub enum Invitees {
    One(Person),
    Group(Arc<Group>),
    /// They have no group of their own with the user yet, so the poll makes one.
    Several(Vec<Person>),
}

#[derive(Debug, Clone, PartialEq)]
pub struct PollDraft {
    pub title: String,
    pub times: Vec<Moment>,
    pub minutes: u32,
    /// It may be left open.
    pub place: String,
    pub notes: String,
}

impl Invitees {
    /// Several people are the group that has just them and the user, if there is one.
    pub fn of(cx: &Context, parties: &[Party]) -> Result<Self> {
        let mut distinct: Vec<&Party> = Vec::new();
        for party in parties {
            if !distinct.iter().any(|other| other.overlaps(party)) {
                distinct.push(party);
            }
        }
        let people: Vec<_> = distinct.iter().filter_map(|party| party.person().cloned()).collect();
        match distinct.as_slice() {
            [] => Err(Error::usage(phrase!("negotiation.needs_person"))),
            [Party::Person(person)] => Ok(Self::One(person.clone())),
            [Party::Group(group)] => Ok(Self::Group(group.clone())),
            _ if people.len() < distinct.len() => Err(Error::usage(phrase!("poll.one_group"))),
            _ => Ok(group_of(cx, &people)?.map_or(Self::Several(people), |group| Self::Group(Arc::new(group)))),
        }
    }

    /// Safe for a terminal.
    pub fn name(&self) -> String {
        match self {
            Self::One(person) => person.name(),
            Self::Group(group) => text::inert_line(&group.name).into_owned(),
            Self::Several(people) => people.iter().map(Person::name).collect::<Vec<_>>().join(&tr!("poll.and")),
        }
    }
}

fn group_of(cx: &Context, people: &[Person]) -> Result<Option<Group>> {
    let is_theirs = |group: &Group| {
        let is_in_it = |person: &Person| person.addresses.iter().any(|address| group.member(address).is_some());
        !group.has_left() && group.others().len() == people.len() && people.iter().all(is_in_it)
    };
    Ok(groups::list(cx)?.into_iter().rfind(is_theirs))
}

/// A poll of the times that the plan names. With none, or "any time", they come from the user's free time.
pub fn draft(cx: &Context, plan: &Plan, occasion: Occasion) -> Result<PollDraft> {
    draft_times(cx, plan, std::slice::from_ref(&plan.time_words), occasion)
}

/// As [`draft`], with these phrases in place of the plan's time.
pub fn draft_times(cx: &Context, plan: &Plan, phrases: &[String], occasion: Occasion) -> Result<PollDraft> {
    let read = |words: &str| Plan { time_words: words.to_owned(), ..plan.clone() }.read(occasion);
    let readings = phrases.iter().take(MOST_TIMES + 1).map(|words| read(words)).collect::<Result<Vec<_>>>()?;
    let minutes = one_length(readings.iter().filter(|it| it.has_length).map(|it| it.minutes))?;
    let mut whole = readings.first().cloned().map_or_else(|| read(""), Ok)?;
    whole.minutes = minutes.unwrap_or(whole.minutes);
    let mut times = whole.times.clone();
    for time in readings.into_iter().flat_map(|reading| reading.times) {
        if !times.contains(&time) {
            times.push(time);
        }
    }
    if phrases.len().max(times.len()) > MOST_TIMES {
        return Err(Error::usage(phrase!("poll.too_many_times", most = MOST_TIMES)));
    }
    if times.is_empty() {
        times = suggesting::slots_for_plan(cx, &whole, occasion, SUGGESTED_TIMES)?;
    }
    if times.is_empty() {
        return Err(Error::failed(phrase!("negotiation.no_free_slot")));
    }
    let earlier_notes = if let Occasion::Move(moved) = occasion { moved.notes() } else { None };
    let notes = filled(&plan.wishes).unwrap_or_else(|| earlier_notes.unwrap_or_default().to_owned());
    Ok(PollDraft { title: whole.title, times, minutes: whole.minutes, place: whole.place, notes })
}

/// Queues a poll, in which the user votes for the times that do not clash. If all do, it is refused unless `force`d.
pub fn open(cx: &Context, invitees: &Invitees, draft: &PollDraft, force: bool) -> Result<(Poll, Message)> {
    let terms = draft.terms(None)?;
    let group = match invitees {
        Invitees::One(person) => return Err(Error::usage(phrase!("poll.needs_a_group", name = person.name()))),
        Invitees::Group(group) => group.id.clone(),
        Invitees::Several(people) => {
            // A poll that is refused must leave no group behind.
            cx.read(|db| own_times(cx, db, &terms, None, force))?;
            groups::create(cx, &name_for_group(cx, people)?, people)?.id
        }
    };
    cx.write(|db| post_opening(cx, db, db.stored_group(&group)?, &terms, None, force))
}

/// Queues a poll for another time for the user's own meeting. The old time stands until this one is decided.
pub fn open_move(cx: &Context, moved: &Poll, draft: &PollDraft, force: bool) -> Result<(Poll, Message)> {
    cx.write(|db| {
        let moved = stored(db, moved.key)?;
        moved.refuse_unless_ours(cx)?;
        let time = moved.decided_time(db.now)?;
        let series = moved.identity();
        let attempts = db.polls_in_series(&series)?;
        if attempts.len() >= LONGEST_SERIES {
            return Err(Error::failed(phrase!("negotiation.moved_too_often", most = LONGEST_SERIES)));
        }
        if let Some(open) = attempts.iter().find(|poll| poll.takes_votes(db.now)) {
            return Err(Error::failed(phrase!("poll.move_is_open", id = open.id.0)));
        }
        let generation = moved.terms.replaces.as_ref().map_or(0, |replaced| replaced.generation).saturating_add(1);
        let replaced = Replaced { poll_id: moved.id.clone(), time, first: moved.first().clone(), generation };
        let terms = draft.terms(Some(replaced))?;
        post_opening(cx, db, Group::clone(&moved.group), &terms, Some(&series), force)
    })
}

impl PollDraft {
    fn terms(&self, replaces: Option<Replaced>) -> Result<Terms> {
        check_title_and_length(&self.title, self.minutes)?;
        for time in &self.times {
            refuse_past(*time, &Local::now())?;
        }
        Ok(Terms {
            nonce: fastrand::u32(..),
            title: filled(&self.title),
            times: self.times.clone(),
            minutes: self.minutes,
            location: filled(&self.place),
            notes: filled(&self.notes),
            replaces,
        })
    }
}

fn post_opening(
    cx: &Context,
    db: &Db,
    group: Group,
    terms: &Terms,
    series: Option<&str>,
    force: bool,
) -> Result<(Poll, Message)> {
    let times = own_times(cx, db, terms, series, force)?;
    let terms = serde_json::to_value(terms)?;
    let poll_id = PollId::of(&group.id, &group.own_address, &terms)?;
    let stamp = db.now.timestamp_millis();
    let step = Step { action: Action::Open, poll_id, stamp, terms, times, decision: None, notes: None };
    post(cx, db, &Arc::new(group), &step)
}

/// The organiser has chosen these times, so only a clash speaks against one.
fn own_times(cx: &Context, db: &Db, terms: &Terms, series: Option<&str>, force: bool) -> Result<Vec<Moment>> {
    let fits = fits_in(cx, db, terms, series)?;
    let free: Vec<_> = fits.iter().filter(|fit| fit.clashes.is_empty()).map(|fit| fit.time).collect();
    match fits.first() {
        Some(first) if free.is_empty() && !force => refuse_any(first.time, &first.clashes).map(|()| free),
        _ if free.is_empty() => Ok(terms.times.clone()),
        _ => Ok(free),
    }
}

fn name_for_group(cx: &Context, people: &[Person]) -> Result<String> {
    let mut names = vec![cx.identity()?.name.clone()];
    for person in people {
        names.push(cx.read(|db| groups::public_name(db, person))?);
    }
    names.retain(|name| !name.is_empty());
    let names = names.join(&tr!("poll.and"));
    Ok(text::cut(&text::inert_line(&names), LONGEST_GROUP_NAME_CELLS).into_owned())
}
