//! Free times to offer.

use chrono::{Duration, Local, Utc};

use super::availability::SlotQuery;
use super::bookings::Booking;
use super::calendar::{busy_in, free_slots_in};
use super::drafting::{Occasion, Reading};
use super::rules::{Meeting, Moment, usual_start};
use super::wire::MoveType;
use crate::error::Result;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::time::Time;

const SUGGESTIONS: usize = 3;

/// Up to three free slots to counter with, chosen by what the other side has offered and written.
pub fn suggest_slots(cx: &Context, meeting: &Meeting) -> Result<Vec<Moment>> {
    cx.read(|db| slots_to_counter(cx, db, meeting, meeting.offer().minutes(), SUGGESTIONS))
}

/// As [`suggest_slots`], but none unless the user may counter now.
pub fn counter_suggestions(cx: &Context, meeting: &Meeting) -> Result<Vec<Moment>> {
    if meeting.allows(MoveType::Counter, Utc::now()) { suggest_slots(cx, meeting) } else { Ok(Vec::new()) }
}

/// Up to three free slots near a meeting's own.
pub fn slots_to_move(cx: &Context, booking: &Booking) -> Result<Vec<Moment>> {
    cx.read(|db| slots_near(cx, db, booking, booking.minutes(), SUGGESTIONS))
}

pub(super) fn slots_for_plan(cx: &Context, plan: &Reading, occasion: Occasion, count: usize) -> Result<Vec<Moment>> {
    cx.read(|db| match occasion {
        Occasion::Counter(meeting) => slots_to_counter(cx, db, meeting, plan.minutes, count),
        Occasion::Move(booking) => slots_near(cx, db, booking, plan.minutes, count),
        Occasion::New => {
            let usual_start = usual_start(&plan.title, &plan.place);
            let query = SlotQuery { usual_start, ..query(plan.minutes, count) };
            Ok(in_local_time(free_slots_in(cx, db, &query)?))
        }
    })
}

fn slots_near(cx: &Context, db: &Db, booking: &Booking, minutes: u32, count: usize) -> Result<Vec<Moment>> {
    let near = booking.time().map(|time| time.to_utc());
    let query = SlotQuery { near, avoid: near.into_iter().collect(), ..query(minutes, count) };
    // Its own time counts as taken here, since whoever moves a meeting wants another.
    Ok(in_local_time(free_slots_in(cx, db, &query)?))
}

pub(super) fn slots_to_counter(
    cx: &Context,
    db: &Db,
    meeting: &Meeting,
    minutes: u32,
    count: usize,
) -> Result<Vec<Moment>> {
    let theirs = || meeting.their_offers().rev();
    let query = SlotQuery {
        near: theirs().find_map(|offer| offer.time).map(|time| time.to_utc()),
        avoid: meeting.rounds().filter_map(|offer| offer.time).map(|time| time.to_utc()).collect(),
        // Words that name no one time, such as 周末都行, still say when they are free.
        their_words: theirs()
            .flat_map(|offer| [offer.said.notes.clone(), offer.said.time.clone().filter(|_| offer.time.is_none())])
            .flatten()
            .collect(),
        ..query(minutes, count)
    };
    // A time that they have named as well is the likeliest to be accepted.
    let rules = db.availability()?;
    let mut slots = Vec::new();
    for time in theirs().flat_map(|offer| offer.alternatives(&Local)).map(|time| time.to_utc()) {
        let is_new = time > db.now && !query.avoid.contains(&time) && !slots.contains(&time);
        if is_new
            && rules.allows(&time.with_timezone(&Local), query.length)
            && busy_in(cx, db, time, time + query.length, None)?.is_empty()
        {
            slots.push(time);
        }
    }
    for slot in free_slots_in(cx, db, &query)? {
        if !slots.contains(&slot) {
            slots.push(slot);
        }
    }
    slots.truncate(count);
    Ok(in_local_time(slots))
}

fn query(minutes: u32, count: usize) -> SlotQuery {
    SlotQuery { count, length: Duration::minutes(minutes.into()), ..SlotQuery::default() }
}

fn in_local_time(slots: Vec<Time>) -> Vec<Moment> {
    slots.iter().map(|slot| slot.with_timezone(&Local).fixed_offset()).collect()
}
