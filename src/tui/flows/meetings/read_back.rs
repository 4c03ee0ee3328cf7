//! What the form says beneath its fields after every key: how each is read, and what would be sent.

use chrono::{Duration, Local};

use super::form::{Draft, Field, Purpose, draft_poll};
use crate::error::Result;
use crate::language::when;
use crate::meetings::polls::Invitees;
use crate::meetings::rules::{Moment, usual_minutes};
use crate::meetings::{Booking, Plan, names};
use crate::messaging::Party;
use crate::profile::Context;
use crate::tui::app::App;
use crate::tui::chats::distinguishing_details;
use crate::tui::dialog::{Note, Tone};
use crate::tui::meetings::clash_warning;
use crate::{meetings, text};

/// More times than this share their lines.
const MOST_TIMES_ON_LINES_OF_THEIR_OWN: usize = 5;
const LONGEST_NAMES: usize = 80;

type Remarks = Vec<(Tone, String)>;

pub fn show(app: &mut App, purpose: Purpose, draft: Draft) {
    app.annotate(move |cx| notes(cx, &purpose, &draft));
}

/// The form warns of nothing else.
pub fn tells_of_a_clash(notes: &[Note]) -> bool {
    notes.iter().any(|note| note.tone == Tone::Warning)
}

pub fn notes(cx: &Context, purpose: &Purpose, draft: &Draft) -> Vec<Note> {
    let (about_who, is_poll) = match purpose {
        Purpose::New { chosen } => who(cx, chosen, &draft.who),
        Purpose::Counter(_) => (Vec::new(), false),
        Purpose::Move(booking) => (Vec::new(), matches!(booking, Booking::Polled(_))),
    };
    let typed_minutes = draft.minutes();
    let plan = draft.plan(purpose, typed_minutes.as_ref().ok().copied().flatten());
    let read = if is_poll { poll_times(cx, &plan, purpose) } else { offer_time(cx, &plan, purpose) };
    let (about_when, minutes) = read.unwrap_or_else(|error| (vec![(Tone::Fault, error.to_string())], None));
    let usual = || purpose.earlier().map_or_else(|| usual_minutes(&draft.title, &draft.place), |it| it.minutes());
    let about_length = match typed_minutes {
        Err(error) => (Tone::Fault, error.to_string()),
        Ok(Some(minutes)) => (Tone::Good, when::show_length(minutes)),
        Ok(None) => (Tone::Aside, tr!("offer.usual_length", length = when::show_length(minutes.unwrap_or_else(usual)))),
    };
    let earlier = purpose.earlier();
    let left_open = || (is_poll && draft.place.trim().is_empty()).then(|| (Tone::Optional, tr!("offer.place_open")));
    let about_where = kept(&draft.place, earlier.as_ref().and_then(Booking::place)).or_else(left_open);
    let about_title = kept(&draft.title, earlier.as_ref().and_then(Booking::title));
    let all = [
        (Field::Who, about_who),
        (Field::When, about_when),
        (Field::Where, Vec::from_iter(about_where)),
        (Field::Title, Vec::from_iter(about_title)),
        (Field::Length, vec![about_length]),
    ];
    let mut notes = Vec::new();
    for (field, remarks) in all {
        notes.extend(remarks.into_iter().map(|(tone, text)| Note { field: purpose.index_of(field), tone, text }));
    }
    notes
}

/// What a counter or a move keeps of a field that has been cleared.
fn kept(typed: &str, old: Option<&str>) -> Option<(Tone, String)> {
    let old = old.filter(|_| typed.trim().is_empty())?;
    Some((Tone::Optional, tr!("offer.keeps_words", words = text::quoted(old))))
}

/// Also says whether it makes a poll.
fn who(cx: &Context, chosen: &[Party], typed: &str) -> (Remarks, bool) {
    let names = names::read(cx, chosen, typed);
    let Some(parties) = names::parties(&names) else {
        let words = match names.iter().find(|(_, party)| party.is_none()) {
            Some((name, _)) => tr!("offer.choose_person", name = text::quoted(name)),
            None => tr!("offer.choose_anyone"),
        };
        return (vec![(Tone::Fault, words)], names.len() > 1);
    };
    let describe = || -> Result<(String, bool)> {
        for party in &parties {
            party.conversation()?;
        }
        let invitees = Invitees::of(cx, &parties)?;
        let name = text::cut(&invitees.name(), LONGEST_NAMES).into_owned();
        Ok(match invitees {
            Invitees::One(person) => (format!("{name} · {}", distinguishing_details(&person)), false),
            Invitees::Group(group) => (tr!("offer.poll_in", name = name, count = group.members().count()), true),
            Invitees::Several(_) => (tr!("offer.poll_in_new_group", names = name), true),
        })
    };
    match describe() {
        Ok((words, is_poll)) => (vec![(Tone::Good, words)], is_poll),
        Err(error) => (vec![(Tone::Fault, error.to_string())], names.len() > 1),
    }
}

/// The time that would be offered, what is in its way and the other options, and then the length.
fn offer_time(cx: &Context, plan: &Plan, purpose: &Purpose) -> Result<(Remarks, Option<u32>)> {
    if plan.time_words.trim().is_empty() {
        let remark = match purpose {
            Purpose::Move(_) => (Tone::Optional, tr!("offer.keeps_time")),
            _ => (Tone::Aside, tr!("offer.needs_time")),
        };
        return Ok((vec![remark], None));
    }
    let offer = meetings::draft_offer(cx, &Plan { wishes: String::new(), ..plan.clone() }, purpose.occasion())?;
    let here = offer.time.with_timezone(&Local);
    let mut remarks = vec![(Tone::Good, when::show(&offer.time, &Local::now()))];
    // Their zone is known only from the offset in an offer or accept of theirs.
    if let Some(Booking::Negotiated(earlier)) = purpose.earlier()
        && let Some(theirs) = earlier.their_time()
        && theirs.with_timezone(&Local).fixed_offset().offset() != theirs.offset()
    {
        let time = offer.time.with_timezone(theirs.offset());
        remarks.push((Tone::Aside, tr!("offer.for_them", time = when::show(&time, &time))));
    }
    remarks.extend(clash(cx, offer.time, offer.minutes, purpose)?.map(|words| (Tone::Warning, words)));
    if !meetings::availability(cx)?.allows(&here, Duration::minutes(offer.minutes.into())) {
        remarks.push((Tone::Aside, tr!("offer.unusual")));
    }
    if !offer.notes.is_empty() {
        remarks.push((Tone::Aside, tr!("offer.also", words = offer.notes)));
    }
    Ok((remarks, Some(offer.minutes)))
}

fn poll_times(cx: &Context, plan: &Plan, purpose: &Purpose) -> Result<(Remarks, Option<u32>)> {
    let draft = draft_poll(cx, plan, purpose.occasion())?;
    let mut remarks = Vec::new();
    if plan.time_words.trim().is_empty() {
        remarks.push((Tone::Optional, tr!("offer.suggested_times")));
    }
    let mut shared = Vec::new();
    for time in &draft.times {
        let shown = when::show(time, &Local::now());
        match clash(cx, *time, draft.minutes, purpose)? {
            Some(clash) => remarks.push((Tone::Warning, format!("{shown} · {clash}"))),
            None if draft.times.len() > MOST_TIMES_ON_LINES_OF_THEIR_OWN => shared.push(shown),
            None => remarks.push((Tone::Good, shown)),
        }
    }
    if !shared.is_empty() {
        remarks.insert(0, (Tone::Good, shared.join(" · ")));
    }
    Ok((remarks, Some(draft.minutes)))
}

fn clash(cx: &Context, time: Moment, minutes: u32, purpose: &Purpose) -> Result<Option<String>> {
    Ok(clash_warning(&meetings::clashes(cx, time, minutes, purpose.occasion())?))
}
