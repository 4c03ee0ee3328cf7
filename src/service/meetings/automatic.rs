//! The two moves that the client makes unasked. Neither accepts anything.

use chrono::Duration;

use super::planning::{Offer, clashes, slots_for};
use super::stored;
use crate::error::Result;
use crate::meeting::{Meeting, Move, Notice};
use crate::service::{Person, Service};
use crate::store::Db;
use crate::wire::api;
use crate::wire::meeting::{MeetingMove, MoveType};

/// Each counter gives away one free slot, so a run of offers must not be able to map the calendar.
const COUNTERS_A_DAY: usize = 3;

impl Service {
    /// Queues whatever `step`, which has just come in, is answered with.
    pub(in crate::service) fn answer_automatically(&self, db: &Db, person: &Person, step: &Move) -> Result<()> {
        let Some(key) = step.meeting.filter(|_| step.said.kind.is_offer()) else { return Ok(()) };
        let may_counter = self.settings().auto_counter && person.contact.as_ref().is_some_and(|it| !it.is_service());
        let answer = match step.notice {
            Some(Notice::FourthOffer) => {
                let reject = stored(db, key)?.answer(MoveType::Reject, db.now);
                Some(MeetingMove { location: None, notes: Some(tr!("negotiation.note.fourth_offer")), ..reject })
            }
            None if may_counter => counter_to_a_clash(db, person, &stored(db, key)?)?,
            _ => None,
        };
        match answer.map(|answer| answer.write()).filter(|content| api::length(content) <= api::MAX_CONTENT) {
            Some(content) => self.post(db, person, &stored(db, key)?.peer, &content).map(drop),
            None => Ok(()),
        }
    }
}

fn counter_to_a_clash(db: &Db, person: &Person, meeting: &Meeting) -> Result<Option<MeetingMove>> {
    let (Some(time), Some(place), minutes) = (meeting.time(), meeting.place(), meeting.offer().minutes()) else {
        return Ok(None);
    };
    if !meeting.allows(MoveType::Counter, db.now) || clashes(db, time, minutes)?.is_empty() {
        return Ok(None);
    }
    let recent = db.meeting_candidates(&person.addresses, None)?;
    let is_todays = |offer: &&Move| {
        offer.is_ours() && offer.said.kind == MoveType::Counter && db.now - offer.at < Duration::days(1)
    };
    if recent.iter().flat_map(Meeting::offers_made).filter(is_todays).count() >= COUNTERS_A_DAY {
        return Ok(None);
    }
    Ok(slots_for(db, Some(meeting), 1)?.first().map(|&time| {
        let notes = tr!("negotiation.note.automatic");
        Offer { time, place: place.to_owned(), notes, minutes }.put_in(meeting.answer(MoveType::Counter, db.now))
    }))
}
