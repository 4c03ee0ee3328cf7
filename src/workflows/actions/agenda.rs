//! The built-in action `meetings`: what is agreed for some days, as data and as text that is ready to send.

use chrono::{Days, Local, NaiveDate, NaiveTime, TimeDelta};
use serde_json::{Value, json};

use super::input::Input;
use crate::error::{Error, Result};
use crate::meetings;
use crate::meetings::BusyTime;
use crate::meetings::availability::Source;
use crate::meetings::rules::State;
use crate::profile::Context;
use crate::text::{self, dates};
use crate::time::{Time, iso};

const MAX_DAYS: u32 = 366;

pub fn agenda(cx: &Context, input: Input) -> Result<Value> {
    let today = Local::now().date_naive();
    let days = input.number("days", 1..=MAX_DAYS)?.unwrap_or(1);
    let words = input.text("day").unwrap_or_default();
    let unreadable = || Error::usage(phrase!("built_in.bad_day", day = text::cut(&text::inert_line(&words), 40)));
    let first = day_named(&words, today).ok_or_else(unreadable)?;
    let end = first.checked_add_days(Days::new(days.into())).and_then(start_of);
    let (from, to) = start_of(first).zip(end).ok_or_else(unreadable)?;

    let mut lines = Vec::new();
    let mut meetings = Vec::new();
    let mut events = Vec::new();
    let (mut all, now) = cx.read(|db| Ok((db.meetings()?, db.now)))?;
    all.sort_by_key(|meeting| meeting.time());
    for meeting in all.iter().filter(|meeting| meeting.state(now) == State::Agreed) {
        let Some(start) = meeting.time().map(|at| at.to_utc()).filter(|at| (from..to).contains(at)) else {
            continue;
        };
        let person = cx.person_at(&meeting.peer);
        let place = meeting.place().map(|place| format!(" · {place}")).unwrap_or_default();
        lines.push((start, person.name() + &place));
        meetings.push(crate::meetings::view(&person, meeting, now));
    }
    // The titles in an imported calendar are private, and the text may be sent on.
    if input.switch("calendars")? == Some(true) {
        for busy in meetings::busy(cx, from, to)?.iter().filter(|busy| matches!(busy.source, Source::Calendar(_))) {
            lines.push((busy.start.max(from), busy.title.clone()));
            events.push(BusyTime::from(busy));
        }
    }
    lines.sort();
    let line = |(start, what): &(Time, String)| {
        let start = start.with_timezone(&Local);
        let day = if days > 1 { dates::date(start.date_naive(), today) + " " } else { String::new() };
        format!("{day}{} {}", start.format("%H:%M"), text::inert_line(what))
    };
    let text = match lines.is_empty() {
        true => tr!("built_in.no_meetings"),
        false => lines.iter().map(line).collect::<Vec<_>>().join("\n"),
    };
    Ok(json!({
        "from": iso(from), "to": iso(to), "count": lines.len(), "text": text, "meetings": meetings, "events": events,
    }))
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
