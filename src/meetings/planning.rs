//! From the user's words to a concrete offer, with the calendar consulted.

use chrono::{Duration, Local, Utc};

use super::availability::{Busy, SlotQuery, Source};
use super::calendar;
use super::rules::{LONGEST_MINUTES, Meeting, Moment, Sentence, State, USUAL_MINUTES};
use super::wire::{MeetingMove, MoveType};
use crate::error::{Error, Result};
use crate::language::when;
use crate::language::when::Options;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::text;

const SUGGESTIONS: usize = 3;

/// How a sentence was read, as the fields of a form. What it did not say is empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plan {
    /// For [`Context::who`].
    pub who: String,
    /// For [`draft_offer`], as are the rest.
    pub time_words: String,
    pub place: String,
    pub wishes: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Offer {
    pub time: Moment,
    pub place: String,
    pub notes: String,
    pub minutes: u32,
}

pub fn plan(cx: &Context, sentence: &str) -> Plan {
    let roster = cx.roster();
    let names: Vec<&str> =
        roster.contacts().flat_map(|it| std::iter::once(&it.name).chain(&it.aliases)).map(String::as_str).collect();
    let Sentence { people, time_words, place, wishes, .. } = Sentence::read(sentence, &Local::now(), &names);
    let wishes = wishes.join(&tr!("negotiation.comma"));
    Plan { who: people.into_iter().next().unwrap_or_default(), time_words, place: place.unwrap_or_default(), wishes }
}

/// Reads the time, and sends nothing. Of several options the first free one is offered and the others go in the
/// notes; "any time" is the first free slot. A counter keeps the length of the offer that it is `answering`.
pub fn draft_offer(
    cx: &Context,
    time_words: &str,
    place: &str,
    notes: &str,
    answering: Option<&Meeting>,
) -> Result<Offer> {
    if time_words.trim().is_empty() {
        return Err(Error::usage(phrase!("negotiation.needs_time")));
    }
    let now = Local::now();
    let minutes = answering.map_or(USUAL_MINUTES, |meeting| meeting.offer().minutes());
    let mut times = cx.read(|db| options(db, time_words, answering))?;
    if times.iter().any(|time| *time > now) {
        times.retain(|time| *time > now);
    }
    let rules = calendar::availability(cx)?;
    let mut drawbacks = Vec::new();
    for time in &times {
        let fits = rules.allows(&time.with_timezone(&Local), Duration::minutes(minutes.into()));
        drawbacks.push((!clashes(cx, *time, minutes)?.is_empty(), !fits));
    }
    let best = (0..times.len()).min_by_key(|index| drawbacks[*index]);
    let time = times.remove(best.ok_or_else(|| Error::failed(phrase!("negotiation.no_free_slot")))?);
    refuse_past(time, &now)?;
    // An option for which the user is not free is not worth the other side's while.
    let mut others = Vec::new();
    for other in times {
        if clashes(cx, other, minutes)?.is_empty() {
            others.push(when::show(&other, &now));
        }
    }
    let comma = tr!("negotiation.comma");
    let others = (!others.is_empty()).then(|| tr!("negotiation.note.also", times = others.join(&comma)));
    let notes = filled(notes).into_iter().chain(others).collect::<Vec<_>>().join(&comma);
    Ok(Offer { time, place: place.trim().to_owned(), notes, minutes })
}

/// Drafts an offer from the parts that were given. What a counter leaves out stays as in the offer that it answers.
pub fn offer_from(
    cx: &Context,
    time_words: Option<&str>,
    place: Option<&str>,
    notes: &str,
    minutes: Option<u32>,
    answering: Option<&Meeting>,
) -> Result<Offer> {
    let kept_time = match (answering, place) {
        (Some(meeting), Some(_)) => meeting.time().map(|time| time.to_rfc3339()),
        _ => None,
    };
    let time_words = time_words.or(kept_time.as_deref()).unwrap_or_default();
    let place = place.or(answering.and_then(Meeting::place)).unwrap_or_default();
    let offer = draft_offer(cx, time_words, place, notes, answering)?;
    Ok(Offer { minutes: minutes.unwrap_or(offer.minutes), ..offer })
}

/// The titles of what is in the way of a meeting that may yet take place.
pub fn clashes_ahead(cx: &Context, meeting: &Meeting) -> Result<Vec<String>> {
    let state = meeting.state(Utc::now());
    let is_ahead = meeting.time().is_some_and(|time| time > Utc::now());
    if !is_ahead || !(state.is_open() || state == State::Agreed) {
        return Ok(Vec::new());
    }
    Ok(clashes_of(cx, meeting)?.into_iter().map(|busy| busy.title).collect())
}

/// What is in the way of a meeting at this time.
pub fn clashes(cx: &Context, time: Moment, minutes: u32) -> Result<Vec<Busy>> {
    cx.read(|db| clashes_in(db, time, minutes))
}

/// What is in the way of the latest offer. An agreed meeting is not in its own way.
pub fn clashes_of(cx: &Context, meeting: &Meeting) -> Result<Vec<Busy>> {
    let Some(time) = meeting.time() else { return Ok(Vec::new()) };
    let mut found = clashes(cx, time, meeting.offer().minutes())?;
    found.retain(|busy| busy.source != Source::Meeting(meeting.id.0.clone()));
    Ok(found)
}

/// Up to three free slots to counter with, chosen by what the other side has offered and written.
pub fn suggest_slots(cx: &Context, meeting: &Meeting) -> Result<Vec<Moment>> {
    cx.read(|db| slots_for(db, Some(meeting), SUGGESTIONS))
}

/// As [`suggest_slots`], but none unless the user may counter now.
pub fn counter_suggestions(cx: &Context, meeting: &Meeting) -> Result<Vec<Moment>> {
    if meeting.allows(MoveType::Counter, Utc::now()) { suggest_slots(cx, meeting) } else { Ok(Vec::new()) }
}

impl Offer {
    pub fn check(&self, db: &Db, force: bool) -> Result<()> {
        refuse_past(self.time, &db.now.with_timezone(&Local))?;
        if self.place.trim().is_empty() {
            return Err(Error::usage(phrase!("negotiation.needs_place")));
        }
        if !(1..=LONGEST_MINUTES).contains(&self.minutes) {
            return Err(Error::usage(phrase!("negotiation.bad_length", most = LONGEST_MINUTES)));
        }
        if force { Ok(()) } else { refuse_clash(db, self.time, self.minutes) }
    }

    pub fn put_in(&self, step: MeetingMove) -> MeetingMove {
        let time = Some(self.time.to_rfc3339_opts(chrono::SecondsFormat::Secs, false));
        let minutes = Some(self.minutes);
        MeetingMove { time, minutes, location: filled(&self.place), notes: filled(&self.notes), ..step }
    }
}

pub fn filled(words: &str) -> Option<String> {
    (!words.trim().is_empty()).then(|| words.trim().to_owned())
}

fn options(db: &Db, words: &str, answering: Option<&Meeting>) -> Result<Vec<Moment>> {
    if let Ok(exact) = Moment::parse_from_rfc3339(words.trim()) {
        return Ok(vec![exact]);
    }
    match when::read_options(words, &db.now.with_timezone(&Local))
        .map_err(|refusal| Error::failed(refusal.to_string()))?
    {
        Options::Times(times) => Ok(times.iter().map(|time| time.start.fixed_offset()).collect()),
        Options::Any => slots_for(db, answering, 1),
    }
}

pub fn slots_for(db: &Db, meeting: Option<&Meeting>, count: usize) -> Result<Vec<Moment>> {
    let offers = || meeting.into_iter().flat_map(Meeting::rounds);
    let theirs = || offers().rev().filter(|offer| !offer.is_ours());
    let query = SlotQuery {
        count,
        length: Duration::minutes(meeting.map_or(USUAL_MINUTES, |it| it.offer().minutes()).into()),
        near: theirs().find_map(|offer| offer.time).map(|time| time.to_utc()),
        avoid: offers().filter_map(|offer| offer.time).map(|time| time.to_utc()).collect(),
        // Words that name no one time, such as 周末都行, still say when they are free.
        their_words: theirs()
            .flat_map(|offer| [offer.said.notes.clone(), offer.said.time.clone().filter(|_| offer.time.is_none())])
            .flatten()
            .collect(),
    };
    // A time that they have named as well is the likeliest to be accepted.
    let rules = db.availability()?;
    let mut slots = Vec::new();
    for time in theirs().flat_map(|offer| offer.alternatives(&Local)).map(|time| time.to_utc()) {
        let is_new = time > db.now && !query.avoid.contains(&time) && !slots.contains(&time);
        if is_new
            && rules.allows(&time.with_timezone(&Local), query.length)
            && db.busy(time, time + query.length)?.is_empty()
        {
            slots.push(time);
        }
    }
    let found: Vec<_> = db.free_slots(&query)?.into_iter().filter(|slot| !slots.contains(slot)).collect();
    Ok(slots.iter().chain(&found).take(count).map(|slot| slot.with_timezone(&Local).fixed_offset()).collect())
}

pub fn clashes_in(db: &Db, time: Moment, minutes: u32) -> Result<Vec<Busy>> {
    let start = time.to_utc();
    let end = time.to_utc() + Duration::minutes(minutes.into());
    Ok(db.busy(start, end)?.into_iter().filter(|busy| busy.overlaps(start, end)).collect())
}

pub fn refuse_clash(db: &Db, time: Moment, minutes: u32) -> Result<()> {
    let found = clashes_in(db, time, minutes)?;
    let now = db.now.with_timezone(&Local);
    if found.is_empty() {
        return Ok(());
    }
    let line = |busy: &Busy| {
        format!(
            "  {}  {}",
            when::show(&busy.start.with_timezone(&Local).fixed_offset(), &now),
            text::inert_line(&busy.title)
        )
    };
    let error = Error::failed(phrase!("negotiation.clash", time = when::show(&time, &now)));
    Err(found.iter().take(5).map(line).fold(error, Error::and))
}

fn refuse_past(time: Moment, now: &chrono::DateTime<Local>) -> Result<()> {
    if time > *now { Ok(()) } else { Err(Error::failed(phrase!("negotiation.past", time = when::show(&time, now)))) }
}
