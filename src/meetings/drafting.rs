//! From the user's words to a concrete offer, with the calendar consulted. Nothing here sends anything.

use chrono::{DateTime, Duration, Local};

use super::bookings::Booking;
use super::clashes::{clashes, refuse_clash};
use super::rules::{Doubt, LONGEST_MINUTES, LONGEST_TITLE, Meeting, Moment, Part, Sentence, usual_minutes};
use super::wire::MeetingMove;
use super::{calendar, suggesting};
use crate::error::{Error, Result};
use crate::language::when;
use crate::language::when::Options;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::{groups, text};

/// What the user has said of a meeting, as the fields of a form. What they did not say is empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plan {
    /// Each is a WHO: a person or a group.
    pub people: Vec<String>,
    pub title: String,
    pub time_words: String,
    pub minutes: Option<u32>,
    pub place: String,
    pub wishes: String,
    /// What the user has to be asked before anything is sent.
    pub doubts: Vec<Doubt>,
}

/// What an offer is for. A counter or a move keeps the title, time, length and place that the plan leaves out, and its
/// time may be as short as "3pm".
#[derive(Clone, Copy)]
pub enum Occasion<'a> {
    New,
    Counter(&'a Meeting),
    Move(&'a Booking),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    pub title: String,
    pub time: Moment,
    pub minutes: u32,
    pub place: String,
    pub notes: String,
}

/// A plan with its time read and its gaps filled.
#[derive(Clone)]
pub(super) struct Reading {
    pub title: String,
    /// In the order said, and all in the future. Empty when any time will do.
    pub times: Vec<Moment>,
    pub minutes: u32,
    /// The length was said, and is no default.
    pub has_length: bool,
    pub place: String,
}

pub fn plan(cx: &Context, sentence: &str) -> Result<Plan> {
    let roster = cx.roster();
    let groups = groups::list(cx)?;
    let in_use = groups.iter().filter(|group| !group.has_left());
    let names: Vec<&str> = roster.names().chain(in_use.map(|group| group.name.as_str())).collect();
    let read = Sentence::read(sentence, &Local::now(), &names);
    Ok(Plan {
        people: read.people,
        title: read.title.unwrap_or_default(),
        time_words: read.time_words,
        minutes: read.minutes,
        place: read.place.unwrap_or_default(),
        wishes: read.wishes.join(&tr!("negotiation.comma")),
        doubts: read.doubts,
    })
}

impl Plan {
    pub fn at(time_words: &str, place: &str) -> Self {
        Self { time_words: time_words.to_owned(), place: place.to_owned(), ..Self::default() }
    }

    /// With the parts that a request may leave out.
    pub fn with(self, title: Option<String>, minutes: Option<u32>, notes: Option<String>) -> Self {
        Self { title: title.unwrap_or_default(), minutes, wishes: notes.unwrap_or_default(), ..self }
    }

    /// What to ask the user about this part, if it is in doubt. Safe for a terminal.
    pub fn question(&self, part: Part) -> Option<String> {
        let mut doubted = Vec::new();
        for doubt in self.doubts.iter().filter(|doubt| doubt.part == part) {
            if !doubted.contains(&doubt.words.as_str()) {
                doubted.push(doubt.words.as_str());
            }
        }
        let key = match part {
            Part::Person => key!("negotiation.doubt.person"),
            Part::Time => key!("negotiation.doubt.time"),
            Part::Place => key!("negotiation.doubt.place"),
        };
        (!doubted.is_empty()).then(|| tr!(key, words = text::inert_line(&doubted.join(" … "))))
    }

    /// The user has answered for this part.
    pub fn settle(&mut self, part: Part) {
        self.doubts.retain(|doubt| doubt.part != part);
    }

    pub(super) fn read(&self, occasion: Occasion) -> Result<Reading> {
        if let Some(question) = self.question(Part::Time) {
            return Err(Error::usage(question));
        }
        let earlier = occasion.terms();
        let title = filled(&self.title).unwrap_or(earlier.title);
        let place = filled(&self.place).unwrap_or(earlier.place);
        let (mut times, span) = read_times(&self.time_words, earlier.time)?;
        if times.is_empty() && self.time_words.trim().is_empty() {
            times.extend(earlier.time.filter(|_| self.changes_more_than_the_time()));
        }
        let now = Local::now();
        if let Some(first) = times.first().copied() {
            times.retain(|time| *time > now);
            refuse_past(times.first().copied().unwrap_or(first), &now)?;
        }
        if let (Some(said), Some(span)) = (self.minutes, span)
            && said != span
        {
            let [said, span] = [said, span].map(when::show_length);
            return Err(Error::usage(phrase!("negotiation.two_lengths", length = said, span = span)));
        }
        let minutes = self.minutes.or(span).or(earlier.minutes).unwrap_or_else(|| usual_minutes(&title, &place));
        check_title_and_length(&title, minutes)?;
        Ok(Reading { title, times, minutes, has_length: self.minutes.or(span).is_some(), place })
    }

    fn changes_more_than_the_time(&self) -> bool {
        filled(&self.place).is_some() || filled(&self.title).is_some() || self.minutes.is_some()
    }
}

/// Of several times the first free one is offered and the others go in the notes. "Any time" is the first free slot.
pub fn draft_offer(cx: &Context, plan: &Plan, occasion: Occasion) -> Result<Offer> {
    let reading = plan.read(occasion)?;
    let mut times = reading.times.clone();
    if times.is_empty() && plan.time_words.trim().is_empty() {
        return Err(Error::usage(phrase!("negotiation.needs_time")));
    }
    if times.is_empty() {
        times = suggesting::slots_for_plan(cx, &reading, occasion, 1)?;
    }
    let Reading { title, minutes, place, .. } = reading;
    let rules = calendar::availability(cx)?;
    let mut options = Vec::new();
    for time in times {
        let is_taken = !clashes(cx, time, minutes, occasion)?.is_empty();
        let is_unusual = !rules.allows(&time.with_timezone(&Local), Duration::minutes(minutes.into()));
        options.push((is_taken, is_unusual, time));
    }
    let best = options.iter().min_by_key(|(is_taken, is_unusual, _)| (*is_taken, *is_unusual));
    let (.., time) = *best.ok_or_else(|| Error::failed(phrase!("negotiation.no_free_slot")))?;
    // An option for which the user is not free is not worth the other side's while.
    let others = options.iter().filter(|(is_taken, _, other)| !is_taken && *other != time);
    let others: Vec<_> = others.map(|(.., other)| when::show(other, &Local::now())).collect();
    let comma = tr!("negotiation.comma");
    let others = (!others.is_empty()).then(|| tr!("negotiation.note.also", times = others.join(&comma)));
    let notes = filled(&plan.wishes).into_iter().chain(others).collect::<Vec<_>>().join(&comma);
    Ok(Offer { title, time, minutes, place, notes })
}

/// What a counter or a move starts from.
#[derive(Default)]
struct EarlierTerms {
    title: String,
    time: Option<Moment>,
    minutes: Option<u32>,
    place: String,
}

impl Occasion<'_> {
    fn terms(self) -> EarlierTerms {
        let (title, time, minutes, place) = match self {
            Self::New => return EarlierTerms::default(),
            Self::Counter(it) => (it.title(), it.time(), it.offer().minutes(), it.place()),
            Self::Move(it) => (it.title(), it.time(), it.minutes(), it.place()),
        };
        let [title, place] = [title, place].map(|words| words.unwrap_or_default().to_owned());
        EarlierTerms { title, time, minutes: Some(minutes), place }
    }

    /// The meeting whose own time is not in the way.
    pub(super) fn identity(self) -> Option<String> {
        match self {
            Self::New => None,
            Self::Counter(meeting) => Some(meeting.identity()),
            Self::Move(booking) => Some(booking.identity()),
        }
    }
}

impl Offer {
    pub(super) fn check(&self, cx: &Context, db: &Db, occasion: Occasion, force: bool) -> Result<()> {
        refuse_past(self.time, &db.now.with_timezone(&Local))?;
        if self.place.trim().is_empty() {
            return Err(Error::usage(phrase!("negotiation.needs_place")));
        }
        check_title_and_length(&self.title, self.minutes)?;
        if force { Ok(()) } else { refuse_clash(cx, db, self.time, self.minutes, occasion) }
    }

    pub(super) fn put_in(&self, step: MeetingMove) -> MeetingMove {
        MeetingMove {
            title: filled(&self.title),
            time: Some(self.time.to_rfc3339_opts(chrono::SecondsFormat::Secs, false)),
            minutes: Some(self.minutes),
            location: filled(&self.place),
            notes: filled(&self.notes),
            ..step
        }
    }
}

pub(super) fn filled(words: &str) -> Option<String> {
    (!words.trim().is_empty()).then(|| words.trim().to_owned())
}

/// The times that the words name, and the length if they name that too.
fn read_times(words: &str, earlier: Option<Moment>) -> Result<(Vec<Moment>, Option<u32>)> {
    if words.trim().is_empty() {
        return Ok((Vec::new(), None));
    }
    if let Ok(exact) = Moment::parse_from_rfc3339(words.trim()) {
        return Ok((vec![exact], None));
    }
    let options = match earlier {
        Some(earlier) => when::read_answer(words, &Local::now(), &earlier.with_timezone(&Local))?,
        None => when::read_options(words, &Local::now())?,
    };
    let Options::Times(spans) = options else { return Ok((Vec::new(), None)) };
    let minutes = one_length(spans.iter().filter_map(|span| span.minutes))?;
    Ok((spans.iter().map(|span| span.start.fixed_offset()).collect(), minutes))
}

/// A meeting has one length, whichever of its times is chosen.
pub(super) fn one_length(mut lengths: impl Iterator<Item = u32>) -> Result<Option<u32>> {
    let Some(first) = lengths.next() else { return Ok(None) };
    match lengths.find(|other| *other != first) {
        Some(other) => {
            let [first, other] = [first, other].map(when::show_length);
            Err(Error::usage(phrase!("negotiation.two_lengths", length = first, span = other)))
        }
        None => Ok(Some(first)),
    }
}

pub(super) fn check_title_and_length(title: &str, minutes: u32) -> Result<()> {
    if title.chars().count() > LONGEST_TITLE {
        return Err(Error::usage(phrase!("negotiation.long_title", most = LONGEST_TITLE)));
    }
    if !(1..=LONGEST_MINUTES).contains(&minutes) {
        return Err(Error::usage(phrase!("negotiation.bad_length", most = LONGEST_MINUTES)));
    }
    Ok(())
}

pub(super) fn refuse_past(time: Moment, now: &DateTime<Local>) -> Result<()> {
    if time > *now { Ok(()) } else { Err(Error::failed(phrase!("negotiation.past", time = when::show(&time, now)))) }
}
