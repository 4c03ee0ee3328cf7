//! Which half of the day the start of a span falls in, and how long the span is.

use super::Refusal;
use super::clock::{self, Clock, DAY, HOUR};
use super::parts::{Parts, SpanEnd};
use super::period::Period;

const HALF_DAY: i64 = DAY / 2;

/// Seconds from the start of the named day.
#[derive(Clone, Copy)]
pub struct Hours {
    pub start: i64,
    pub end: Option<i64>,
}

/// The likeliest reading first.
pub fn readings(parts: &Parts) -> Result<Vec<Hours>, Refusal> {
    let (Some(clock), Some(end)) = (parts.clock, parts.end) else {
        return Ok(clock::readings(parts.clock, parts.period)?
            .into_iter()
            .map(|start| Hours { start, end: None })
            .collect());
    };
    let is_end_open = end.clock.is_open() && end.period.is_none();
    let end_of_span = clock::readings(Some(end.clock), end.period)?[0];
    let starts = match (clock.is_open() && parts.period.is_none(), is_end_open) {
        (true, false) => vec![start_before(clock, end, end_of_span)?],
        (true, true) => start_alone(clock, end.clock)?,
        (false, _) => clock::readings(Some(clock), parts.period)?,
    };
    let with_end = |start: i64| {
        let length = (end_of_span - start).rem_euclid(if is_end_open { HALF_DAY } else { DAY });
        let runs_through_the_night = start + length > DAY + 6 * HOUR || start + length > DAY && length > 8 * HOUR;
        // The afternoon of `11-1 in the afternoon` is the end's, and `22:00-05:00` after a date may be an offset.
        let is_doubtful = parts.period == Some(Period::Afternoon) && start >= 21 * HOUR
            || parts.year.is_some() && start + length > DAY && end.clock.afternoon.is_none() && !end.clock.is_open();
        // Many who write `10am-12am` mean noon.
        let may_end_at_noon = end.clock.hour == 12 && end.clock.afternoon == Some(false) && start < HALF_DAY;
        let is_likely = (HOUR / 6..=16 * HOUR).contains(&length) && !(is_end_open && runs_through_the_night);
        (is_likely && !is_doubtful && !may_end_at_noon).then_some(Hours { start, end: Some(start + length) })
    };
    let readings: Vec<_> = starts.into_iter().map_while(with_end).collect();
    if readings.is_empty() { Err(Refusal::Unclear) } else { Ok(readings) }
}

/// The start that an end beyond doubt implies: `11-1pm`, `9:00-17:00`.
fn start_before(start: Clock, end: SpanEnd, end_of_span: i64) -> Result<i64, Refusal> {
    let has_half = end.clock.afternoon.is_some() || end.period.is_some();
    if end.clock.hour == 12 && end.clock.afternoon == Some(false) {
        // Many who write `10-12am` mean noon.
        return Err(Refusal::Ambiguous);
    }
    if !has_half && end.clock.hour > 12 && start.hour >= 6 {
        return Ok(start.with_hour(start.hour));
    }
    let length = (end_of_span - start.with_hour(start.hour) - 1).rem_euclid(HALF_DAY) + 1;
    Ok((end_of_span - length).rem_euclid(DAY))
}

/// As for any hour without am or pm, except that `8-5` is a working day.
fn start_alone(start: Clock, end: Clock) -> Result<Vec<i64>, Refusal> {
    match (start.hour, end.hour) {
        (6..=8, 3..=7) if end.hour < start.hour => Ok(vec![start.with_hour(start.hour)]),
        (6..=8, 12 | 1 | 2) => Err(Refusal::Ambiguous),
        // `8:30-9:30` opens a working day as often as it follows dinner.
        (8, _) if start.with_hour(0) != 0 => Err(Refusal::Ambiguous),
        _ => clock::readings(Some(start), None),
    }
}
