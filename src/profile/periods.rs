//! Exact times as commands and the gateway take and give them.

use chrono::{DateTime, Datelike, Duration, Local, NaiveDate, NaiveDateTime, Utc};

use crate::error::{Error, Result};
use crate::language::when;
use crate::text;
use crate::time::Time;

const USUAL_WINDOW: Duration = Duration::days(30);

/// A time with an offset, or a local time or day.
fn moment(typed: &str) -> Result<Time> {
    let typed: String = typed.trim().chars().map(text::narrow).collect();
    let forms = [typed.replace(' ', "T"), typed.replace(' ', "T") + ":00"];
    let wall = forms.iter().find_map(|it| it.parse::<NaiveDateTime>().ok());
    let wall = wall.or_else(|| typed.parse::<NaiveDate>().ok().map(Into::into));
    let exact = typed.parse().or_else(|_| DateTime::parse_from_str(&typed.replace('Z', "+00:00"), "%FT%R%:z")).ok();
    let found = exact.map(|at| at.to_utc()).or_else(|| Some(wall?.and_local_timezone(Local).earliest()?.to_utc()));
    found
        .filter(|at| (1..=9999).contains(&at.year()))
        .ok_or_else(|| Error::usage(phrase!("availability.bad_time", time = typed)))
}

/// A day given as the end is included.
fn end(typed: &str) -> Result<Time> {
    let next_day = typed.trim().parse::<NaiveDate>().ok().and_then(|day| day.succ_opt());
    next_day.and_then(|day| moment(&day.to_string()).ok()).map_or_else(|| moment(typed), Ok)
}

/// The stretch of the calendar to show. An end that is not given lies a month from the other, or from now.
pub fn calendar_window(from: Option<&str>, to: Option<&str>) -> Result<(Time, Time)> {
    let to = to.map(moment).transpose()?;
    let usual_start = || to.filter(|to| *to <= Utc::now()).map_or(Utc::now(), |to| to - USUAL_WINDOW);
    let from = from.map(moment).transpose()?.unwrap_or_else(usual_start);
    Ok((from, to.unwrap_or(from + USUAL_WINDOW)))
}

/// The bounds of a search, either of which may be open.
pub fn search_period(from: Option<&str>, to: Option<&str>) -> Result<(Option<Time>, Option<Time>)> {
    let from = from.map(moment).transpose()?;
    let to = to.map(end).transpose()?;
    if from.zip(to).is_some_and(|(from, to)| from >= to) {
        return Err(Error::usage(phrase!("recall.backwards")));
    }
    Ok((from, to))
}

/// An exact time, so long ago, or the start of a day or stretch such as `yesterday`.
pub fn past_moment(typed: &str) -> Result<Time> {
    let now = Local::now();
    let counted_back = || now.to_utc().checked_sub_signed(when::ago(typed)?);
    let start_of_stretch = || moment(&when::DateRange::read(typed, now.date_naive())?.first?.to_string()).ok();
    let found = moment(typed).ok().or_else(counted_back).or_else(start_of_stretch);
    found.ok_or_else(|| Error::usage(phrase!("event_commands.bad_since", time = text::inert_line(typed))))
}
