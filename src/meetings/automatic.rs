//! The two moves that the client makes unasked. Neither accepts anything.

use chrono::Duration;

use super::clashes::clashes_in;
use super::drafting::Offer;
use super::moves::mention_old_time;
use super::negotiations::stored;
use super::rules::{Meeting, Move, Notice};
use super::suggesting::slots_to_counter;
use super::wire::{MeetingMove, MoveType};
use crate::error::Result;
use crate::messaging;
use crate::oceanbus::api;
use crate::profile::database::Db;
use crate::profile::{Context, Person};

/// Each counter gives away one free slot, so a run of offers must not be able to map the calendar.
const COUNTERS_A_DAY: usize = 3;

/// Queues whatever `step`, which has just come in, is answered with.
pub fn answer_automatically(cx: &Context, db: &Db, person: &Person, step: &Move) -> Result<()> {
    if !step.said.kind.is_offer() {
        return Ok(());
    }
    let Some(key) = step.meeting else { return Ok(()) };
    let may_counter = cx.settings().auto_counter && person.contact.as_ref().is_some_and(|it| !it.is_service());
    let answer = match step.notice {
        Some(Notice::FourthOffer) => {
            let reject = stored(db, key)?.answer(MoveType::Reject, db.now);
            Some(MeetingMove { location: None, notes: Some(tr!("negotiation.note.fourth_offer")), ..reject })
        }
        None if may_counter => counter_to_a_clash(cx, db, person, &stored(db, key)?)?,
        _ => None,
    };
    let Some(answer) = answer else { return Ok(()) };
    let content = answer.write();
    if api::length(&content) <= api::MAX_CONTENT {
        messaging::post(cx, db, person, &stored(db, key)?.peer, &content)?;
    }
    Ok(())
}

fn counter_to_a_clash(cx: &Context, db: &Db, person: &Person, meeting: &Meeting) -> Result<Option<MeetingMove>> {
    let (Some(time), Some(place)) = (meeting.time(), meeting.place()) else { return Ok(None) };
    let minutes = meeting.offer().minutes();
    if !meeting.allows(MoveType::Counter, db.now)
        || clashes_in(cx, db, time, minutes, Some(&meeting.identity()))?.is_empty()
    {
        return Ok(None);
    }
    let recent = db.meeting_candidates(&person.addresses, None)?;
    let is_todays = |offer: &&Move| {
        offer.is_ours() && offer.said.kind == MoveType::Counter && db.now - offer.at < Duration::days(1)
    };
    if recent.iter().flat_map(Meeting::offers_made).filter(is_todays).count() >= COUNTERS_A_DAY {
        return Ok(None);
    }
    let Some(time) = slots_to_counter(cx, db, meeting, minutes, 1)?.pop() else { return Ok(None) };
    let title = meeting.title().unwrap_or_default().to_owned();
    let offer = Offer { title, time, place: place.to_owned(), notes: tr!("negotiation.note.automatic"), minutes };
    let mut step = offer.put_in(meeting.answer(MoveType::Counter, db.now));
    mention_old_time(db, meeting, meeting.moved_from.as_ref().map(|from| from.time), &mut step)?;
    Ok(Some(step))
}
