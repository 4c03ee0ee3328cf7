//! The built-in action `meetings`: what is agreed for some days, as data and as text that is ready to send.

use chrono::{Days, Local, NaiveDate, NaiveTime, TimeDelta};
use serde::Serialize;

use super::{Action, Step};
use crate::api::MeetingView;
use crate::error::{Error, Result};
use crate::meetings;
use crate::meetings::BusyTime;
use crate::meetings::availability::Source;
use crate::ops::Right;
use crate::profile::Context;
use crate::text::{self, dates};
use crate::time::{Time, iso};
use crate::workflows::rules::inputs;

#[derive(Serialize)]
pub struct Agenda {
    from: String,
    to: String,
    count: usize,
    text: String,
    meetings: Vec<MeetingView>,
    /// Those of the imported calendars.
    events: Vec<BusyTime>,
}

impl Action for inputs::Meetings {
    type Output = Agenda;

    fn run(self, cx: &Context, step: &Step) -> Result<Agenda> {
        Right::Read.require(cx, "meetings")?;
        let given = [("day", &self.day), ("days", &self.days.0), ("calendars", &self.calendars.0)];
        let mut filled_in = given.into_iter().filter(|(key, _)| !step.written.is_written(key));
        if let Some((key, value)) = filled_in.find_map(|(key, value)| Some((key, value.get()?))) {
            step.refuse_senders_choice(cx, key, value)?;
        }
        agenda(cx, &self)
    }
}

fn agenda(cx: &Context, input: &inputs::Meetings) -> Result<Agenda> {
    let today = Local::now().date_naive();
    let days = input.days.get("days")?.unwrap_or(1);
    let words = input.day.get().unwrap_or_default();
    let unreadable = || Error::usage(phrase!("built_in.bad_day", day = text::cut(&text::inert_line(words), 40)));
    let first = day_named(words, today).ok_or_else(unreadable)?;
    let end = first.checked_add_days(Days::new(days.into())).and_then(start_of);
    let (from, to) = start_of(first).zip(end).ok_or_else(unreadable)?;

    let mut lines = Vec::new();
    let mut meetings = Vec::new();
    let mut events = Vec::new();
    for booking in meetings::agreed_between(cx, from, to)? {
        let Some(start) = booking.time().map(|at| at.to_utc()).filter(|at| *at >= from) else { continue };
        let heading = if booking.title().is_some() { booking.heading(cx) } else { booking.party(cx).name() };
        let place = booking.place().map(|place| format!(" · {place}")).unwrap_or_default();
        lines.push((start, heading + &place));
        meetings.push(meetings::booking_view(cx, &booking));
    }
    // The titles in an imported calendar are private, and the text may be sent on.
    if input.calendars.is_on("calendars")? {
        for busy in meetings::busy(cx, from, to)?.iter().filter(|busy| matches!(busy.source, Source::Calendar(_))) {
            lines.push((busy.start.max(from), busy.title.clone()));
            events.push(BusyTime::from(&busy));
        }
    }
    lines.sort();
    let line = |(start, what): &(Time, String)| {
        let start = start.with_timezone(&Local);
        let day = if days > 1 { dates::date(start.date_naive(), today) + " " } else { String::new() };
        format!("{day}{} {}", start.format("%H:%M"), text::inert_line(what))
    };
    let text = if lines.is_empty() {
        tr!("built_in.no_meetings")
    } else {
        lines.iter().map(line).collect::<Vec<_>>().join("\n")
    };
    Ok(Agenda { from: iso(from), to: iso(to), count: lines.len(), text, meetings, events })
}

fn day_named(words: &str, today: NaiveDate) -> Option<NaiveDate> {
    match text::fold(words).as_str() {
        "" | "today" | "今天" => Some(today),
        "tomorrow" | "明天" => today.succ_opt(),
        "yesterday" | "昨天" => today.pred_opt(),
        _ => words.trim().parse().ok(),
    }
}

/// Some zones skip midnight when the clocks go forward.
fn start_of(day: NaiveDate) -> Option<Time> {
    let at = |hour| day.and_time(NaiveTime::MIN + TimeDelta::hours(hour)).and_local_timezone(Local).earliest();
    at(0).or_else(|| at(1)).map(|at| at.to_utc())
}
