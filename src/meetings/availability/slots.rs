//! Choosing free times to suggest.

use std::cmp::Reverse;

use chrono::{DateTime, Datelike, Duration, NaiveDate, NaiveTime, TimeZone, Timelike, Weekday};

use super::rules::{DAY, Minutes};
use super::{Busy, Rules};
use crate::meetings::rules::USUAL_MINUTES;
use crate::time::Time;

/// Nobody is asked to come sooner than this.
const NOTICE_HOURS: i64 = 2;
const DAYS_SEARCHED: u64 = 60;
/// The hours at which people start to meet. Others are suggested only on a day that offers none of these.
const SOCIABLE: std::ops::RangeInclusive<Minutes> = 9 * 60..=21 * 60;
const DINNER: Minutes = 19 * 60;

/// What the slots are for.
#[derive(Debug, Clone)]
pub struct SlotQuery {
    pub count: usize,
    pub length: Duration,
    /// A time that the other side offered: slots keep close to its day and its hour.
    pub near: Option<Time>,
    /// Without `near`, slots keep close to this time of day.
    pub usual_start: Minutes,
    /// Times already offered or turned down.
    pub avoid: Vec<Time>,
    /// What the other side has written, such as `周末都行`. Slots that fit a clause which reads as rules come first.
    pub their_words: Vec<String>,
}

impl Default for SlotQuery {
    fn default() -> Self {
        let length = Duration::minutes(USUAL_MINUTES.into());
        Self { count: 3, length, near: None, usual_start: DINNER, avoid: Vec::new(), their_words: Vec::new() }
    }
}

impl SlotQuery {
    /// The time that the search covers.
    pub fn window(&self, now: Time) -> (Time, Time) {
        let earliest = now + Duration::hours(NOTICE_HOURS);
        let from = self.near.map_or(earliest, |near| earliest.max(near - Duration::days(3)));
        (from, from + Duration::days(DAYS_SEARCHED as i64 + 2))
    }
}

/// The best free starts, each on a day of its own, in order of time.
pub fn free_slots<Z: TimeZone>(rules: &Rules, busy: &[Busy], query: &SlotQuery, now: &DateTime<Z>) -> Vec<Time> {
    let zone = now.timezone();
    let from = query.window(now.to_utc()).0;
    let local = |at: Time| at.with_timezone(&zone).naive_local();
    let aim = local(query.near.map_or(from, |near| near.max(from))).date();
    let hour = query.near.map_or(query.usual_start, |near| local(near).num_seconds_from_midnight() / 60);
    let theirs = Rules::from_remarks(&query.their_words);
    let best_of = |day: NaiveDate| {
        let starts = starts(rules, day.weekday(), hour).into_iter().filter_map(|minute| {
            let clock = NaiveTime::from_num_seconds_from_midnight_opt(minute * 60, 0)?;
            let start = zone.from_local_datetime(&day.and_time(clock)).earliest()?;
            let at = start.to_utc();
            let end = start.to_utc() + query.length;
            let is_free = at >= from && !query.avoid.contains(&at) && !busy.iter().any(|it| it.overlaps(at, end));
            let suits_them = || theirs.as_ref().is_some_and(|theirs| theirs.allows(&start, query.length));
            (is_free && rules.allows(&start, query.length)).then(|| (Reverse(suits_them()), minute.abs_diff(hour), at))
        });
        let (suits_them, _, at) = starts.min()?;
        Some((suits_them, (day - aim).num_days().abs(), day < aim, at))
    };
    let mut ranked: Vec<_> = local(from).date().iter_days().take(DAYS_SEARCHED as usize).filter_map(best_of).collect();
    ranked.sort();
    let mut slots: Vec<_> = ranked.into_iter().take(query.count).map(|(.., at)| at).collect();
    slots.sort();
    slots
}

/// The starts worth trying on a day: every half hour, where a rule opens, and the hour that was asked for.
fn starts(rules: &Rules, day: Weekday, asked: Minutes) -> Vec<Minutes> {
    let open = rules.hours(day);
    let mut starts: Vec<_> = (0..DAY).step_by(30).chain(open.iter().map(|span| span.start)).chain([asked]).collect();
    starts.retain(|minute| open.iter().any(|span| span.contains(minute)));
    if starts.iter().any(|minute| SOCIABLE.contains(minute)) {
        starts.retain(|minute| SOCIABLE.contains(minute));
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::meetings::availability::Source;

    fn at(day_and_time: &str) -> Time {
        format!("2027-01-{day_and_time}:00Z").parse().unwrap()
    }

    /// Seen from noon on Monday the 4th.
    fn slots(query: SlotQuery) -> Vec<Time> {
        let rules = Rules::read("weekdays after 6:30pm, Saturday 10am-4pm").unwrap();
        let busy = Busy {
            start: at("05T18:00"),
            end: at("05T20:00"),
            title: String::new(),
            source: Source::Calendar("work".into()),
        };
        free_slots(&rules, &[busy], &query, &at("04T12:00"))
    }

    #[test]
    fn slots_keep_to_the_rules_and_off_busy_time() {
        assert_eq!(slots(SlotQuery::default()), ["04T19:00", "05T20:00", "06T19:00"].map(at));
    }

    #[test]
    fn slots_follow_what_the_other_side_offered_and_said() {
        let offered = SlotQuery { near: Some(at("08T20:00")), avoid: vec![at("08T20:00")], ..SlotQuery::default() };
        assert_eq!(slots(offered), ["07T20:00", "08T19:30", "09T14:00"].map(at));
        let said = SlotQuery { their_words: vec!["想吃粤菜，周末都行".into()], ..SlotQuery::default() };
        assert_eq!(slots(said), ["09T14:00", "16T14:00", "23T14:00"].map(at));
    }
}
