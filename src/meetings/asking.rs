//! What an agent has to ask the user for: whatever books them, or changes a booking.

use chrono::Local;
use serde_json::{Value, json};

use super::bookings::Booking;
use super::drafting::Plan;
use super::polls::Poll;
use super::rules::{Meeting, Moment};
use crate::api::Grant;
use crate::error::Result;
use crate::i18n::{Key, Phrase};
use crate::profile::{ApprovalRequest, Context};

pub fn to_accept(cx: &Context, meeting: &Meeting, notes: &str, force: bool) -> Result<()> {
    let params = || json!({ "round": meeting.round(), "notes": notes, "force": force });
    ask(cx, || meeting.clone().into(), "meetings.accept", key!("approval.accept_meeting"), params, Vec::new)
}

pub fn to_attend(cx: &Context, poll: &Poll, notes: &str, force: bool) -> Result<()> {
    let params = || json!({ "notes": notes, "force": force });
    ask(cx, || poll.clone().into(), "meetings.accept", key!("approval.accept_meeting"), params, Vec::new)
}

/// Also to drop out of a group's meeting.
pub fn to_cancel(cx: &Context, booking: impl FnOnce() -> Booking, notes: &str) -> Result<()> {
    ask(cx, booking, "meetings.cancel", key!("approval.cancel_meeting"), || json!({ "notes": notes }), Vec::new)
}

/// `times` are those that the plan's words come to.
pub fn to_move(cx: &Context, booking: &Booking, plan: &Plan, times: &[Moment], force: bool) -> Result<()> {
    let params = || {
        let times: Vec<_> = times.iter().map(Moment::to_rfc3339).collect();
        let Plan { title, minutes, place, wishes, .. } = plan;
        json!({ "times": times, "title": title, "durationMinutes": minutes, "location": place, "notes": wishes, "force": force })
    };
    let new_terms = || {
        let mut terms: Vec<_> = times.iter().map(in_full).collect();
        terms.extend([plan.title.clone(), plan.place.clone()].into_iter().filter(|it| !it.is_empty()));
        terms.extend(plan.minutes.map(|minutes| format!("{minutes}′")));
        vec![phrase!("approval.new_terms", terms = terms.join(" · "))]
    };
    ask(cx, || booking.clone(), "meetings.move", key!("approval.move_meeting"), params, new_terms)
}

/// A vote for a time books the user if the organiser chooses it.
pub fn to_vote(cx: &Context, poll: &Poll, times: &[Moment], force: bool) -> Result<()> {
    let params = || json!({ "options": numbers_of(poll, times), "force": force });
    ask(cx, || poll.clone().into(), "polls.vote", key!("approval.vote"), params, || time_lines(times))
}

pub fn to_decide(cx: &Context, poll: &Poll, time: Moment, force: bool) -> Result<()> {
    let params = || json!({ "option": numbers_of(poll, &[time]).first(), "force": force });
    ask(cx, || poll.clone().into(), "polls.decide", key!("approval.decide"), params, || time_lines(&[time]))
}

/// The id, and a negotiation's round, fix the terms. So they can be told in the local time without being compared.
fn ask(
    cx: &Context,
    booking: impl FnOnce() -> Booking,
    method: &'static str,
    headline: Key,
    params: impl FnOnce() -> Value,
    more: impl FnOnce() -> Vec<Phrase>,
) -> Result<()> {
    cx.ask(Grant::Meetings, || {
        let booking = booking();
        let mut params = params();
        params["id"] = booking.id().into();
        if method.starts_with("meetings.") {
            params["with"] = booking.conversation().as_str().into();
        }
        let mut terms: Vec<_> = booking.title().map(str::to_owned).into_iter().collect();
        terms.extend(booking.time().as_ref().map(in_full));
        terms.extend(booking.place().map(str::to_owned));
        let mut details = vec![phrase!("approval.terms", terms = terms.join(" · "), minutes = booking.minutes())];
        details.extend(more());
        details.extend((params["force"] == true).then(|| phrase!("approval.despite_clash")));
        let notes = params["notes"].as_str().unwrap_or_default().to_owned();
        let headline = phrase!(headline, name = booking.party(cx).name());
        Ok(ApprovalRequest::new(method, params, headline).noting(details).with_body(notes))
    })
}

fn numbers_of(poll: &Poll, times: &[Moment]) -> Vec<usize> {
    (1..).zip(&poll.terms.times).filter(|(_, time)| times.contains(time)).map(|(number, _)| number).collect()
}

fn time_lines(times: &[Moment]) -> Vec<Phrase> {
    times.iter().map(|time| format!("  {}", in_full(time)).into()).collect()
}

/// The user may read it days later.
fn in_full(time: &Moment) -> String {
    time.with_timezone(&Local).format("%Y-%m-%d %H:%M %:z").to_string()
}
