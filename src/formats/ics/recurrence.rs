//! Recurrence rules. Any day can be asked whether it is in the rule, so a window costs its own length however long
//! ago the rule began. Only `COUNT` needs the beginning: it is turned into a last start once, when the file is read.

use chrono::{Datelike, Duration, Months, NaiveDate, NaiveDateTime, Timelike, Weekday};
use serde::{Deserialize, Serialize};

use super::values::{DAY_SECONDS, DateOrTime};
use super::zones::Zone;

/// Counts and a file's own zones are followed up to this day.
pub const HORIZON: NaiveDate = NaiveDate::from_ymd_opt(2100, 1, 1).expect("a real day");
const WEEKDAYS: [&str; 7] = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];

#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize, Deserialize, strum::EnumString)]
#[strum(ascii_case_insensitive)]
enum Frequency {
    Secondly,
    Minutely,
    Hourly,
    #[default]
    Daily,
    Weekly,
    Monthly,
    Yearly,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Rule {
    frequency: Frequency,
    interval: i64,
    count: Option<u32>,
    pub until: Option<DateOrTime>,
    week_start: Option<Weekday>,
    months: Vec<i32>,
    weeks: Vec<i32>,
    year_days: Vec<i32>,
    month_days: Vec<i32>,
    /// Which of them in the month or year, or 0 for each.
    weekdays: Vec<(i32, Weekday)>,
    hours: Vec<i32>,
    minutes: Vec<i32>,
    seconds: Vec<i32>,
    positions: Vec<i32>,
}

/// The days and instances that reading one file may still step through.
pub struct StepBudget(pub i64);

impl StepBudget {
    pub fn spend(&mut self, steps: i64) -> Option<()> {
        self.0 -= steps;
        (self.0 >= 0).then_some(())
    }
}

fn numbers(list: &str, least: i32, most: i32) -> Option<Vec<i32>> {
    let number = |it: &str| it.trim().parse().ok().filter(|it| (least..=most).contains(it) && (*it != 0 || least == 0));
    let mut numbers: Vec<i32> = list.split(',').map(number).collect::<Option<_>>()?;
    numbers.sort_unstable();
    numbers.dedup();
    Some(numbers)
}

fn weekday(text: &str) -> Option<(i32, Weekday)> {
    let (day, which) = (0_u8..).zip(WEEKDAYS).find_map(|(day, name)| Some((day, text.trim().strip_suffix(name)?)))?;
    let which = if which.is_empty() { 0 } else { *numbers(which, -53, 53)?.first()? };
    Some((which, day.try_into().ok()?))
}

/// Whether the `place`th of `count` is wanted, where -1 is the last.
fn among(wanted: &[i32], place: u32, count: u32) -> bool {
    wanted.is_empty() || wanted.contains(&(place as i32)) || wanted.contains(&(place as i32 - count as i32 - 1))
}

/// The indexes that `BYSETPOS` picks out of `count`.
fn picked(positions: &[i32], count: usize) -> Vec<usize> {
    let index = |it: &i32| usize::try_from(if *it > 0 { it - 1 } else { count as i32 + it }).ok();
    let mut picked: Vec<_> = positions.iter().filter_map(index).filter(|index| *index < count).collect();
    picked.sort_unstable();
    picked.dedup();
    picked
}

impl Rule {
    /// What the rule leaves unsaid is taken from `start`.
    pub fn read(text: &str, start: DateOrTime) -> Option<Self> {
        let mut rule = Self { interval: 1, ..Self::default() };
        let mut frequency = None;
        for part in text.to_ascii_uppercase().split(';').filter(|part| !part.trim().is_empty()) {
            let (name, value) = part.trim().split_once('=')?;
            match name {
                "FREQ" => frequency = value.parse().ok(),
                "INTERVAL" => rule.interval = value.parse::<u32>().ok().filter(|it| *it > 0)?.into(),
                "COUNT" => rule.count = Some(value.parse().ok().filter(|it| *it > 0)?),
                "UNTIL" => rule.until = Some(DateOrTime::read(value, start.zone)?),
                "WKST" => rule.week_start = Some(weekday(value)?.1),
                "BYMONTH" => rule.months = numbers(value, 1, 12)?,
                "BYWEEKNO" => rule.weeks = numbers(value, -53, 53)?,
                "BYYEARDAY" => rule.year_days = numbers(value, -366, 366)?,
                "BYMONTHDAY" => rule.month_days = numbers(value, -31, 31)?,
                "BYDAY" if value.len() < 5_000 => {
                    rule.weekdays = value.split(',').map(weekday).collect::<Option<_>>()?
                }
                "BYHOUR" => rule.hours = numbers(value, 0, 23)?,
                "BYMINUTE" => rule.minutes = numbers(value, 0, 59)?,
                "BYSECOND" => rule.seconds = numbers(value, 0, 59)?,
                "BYSETPOS" => rule.positions = numbers(value, -366, 366)?,
                _ if name.starts_with("X-") || ["RSCALE=GREGORIAN", "SKIP=OMIT"].contains(&part) => {}
                _ => return None,
            }
        }
        rule.frequency = frequency?;
        if rule.year_days.is_empty() && rule.month_days.is_empty() && rule.weekdays.is_empty() {
            if rule.frequency == Frequency::Weekly || !rule.weeks.is_empty() {
                rule.weekdays.push((0, start.wall.weekday()));
            } else if rule.frequency >= Frequency::Monthly {
                rule.month_days.push(start.wall.day() as i32);
                if rule.frequency == Frequency::Yearly && rule.months.is_empty() {
                    rule.months.push(start.wall.month() as i32);
                }
            }
        }
        Some(rule)
    }

    /// Whether it may start more often than hourly.
    pub fn is_dense(&self) -> bool {
        self.frequency < Frequency::Hourly || self.minutes.len() > 1 || self.seconds.len() > 1
    }

    /// Whether it always starts at the hour of its first start.
    pub fn keeps_time_of_day(&self) -> bool {
        self.frequency >= Frequency::Daily && self.hours.is_empty() && self.minutes.is_empty()
    }

    /// Turns `COUNT` into `UNTIL`. `None` when that would exceed the budget.
    pub fn resolve_count(&mut self, start: NaiveDateTime, zone: Zone, budget: &mut StepBudget) -> Option<()> {
        let Some(count) = self.count.take() else { return Some(()) };
        let last = self.last_of(i64::from(count) - 1, start, budget)?;
        let until = last.map(|wall| DateOrTime { wall, zone, is_date: false });
        self.until = self.until.into_iter().chain(until).min_by_key(|it| (it.wall.date(), it.is_date, it.wall));
        Some(())
    }

    /// The start that is `left` after the first, unless it lies past the horizon.
    fn last_of(&self, mut left: i64, start: NaiveDateTime, budget: &mut StepBudget) -> Option<Option<NaiveDateTime>> {
        let lists = [&self.months, &self.weeks, &self.year_days, &self.month_days, &self.positions];
        let lists = lists.into_iter().chain([&self.hours, &self.minutes, &self.seconds]);
        if left == 0 || self.weekdays.is_empty() && lists.into_iter().all(Vec::is_empty) {
            let span = (self.tick() * self.interval).checked_mul(left).and_then(Duration::try_seconds);
            return Some(span.and_then(|span| start.checked_add_signed(span)).filter(|last| last.date() < HORIZON));
        }
        let starts = self.starts(start);
        let mut reached = start.date();
        for (day, times) in starts.days(start.date(), HORIZON) {
            budget.spend((day - reached).num_days() + DAY_SECONDS / self.tick() * starts.offsets.len() as i64)?;
            reached = day;
            for at in times.filter(|at| *at > start) {
                left -= 1;
                if left == 0 {
                    return Some(Some(at));
                }
            }
        }
        budget.spend((HORIZON - reached).num_days().max(0))?;
        Some(None)
    }

    /// The seconds in the unit of the clock that the rule steps by, which is at most a day.
    fn tick(&self) -> i64 {
        match self.frequency {
            Frequency::Secondly => 1,
            Frequency::Minutely => 60,
            Frequency::Hourly => 3600,
            _ => DAY_SECONDS,
        }
    }

    pub fn starts(&self, start: NaiveDateTime) -> Starts<'_> {
        let units = [
            (&self.hours, 3600, start.hour()),
            (&self.minutes, 60, start.minute()),
            (&self.seconds, 1, start.second()),
        ];
        let mut offsets = vec![0];
        for (wanted, size, own) in units.into_iter().filter(|(_, size, _)| *size < self.tick()) {
            let wanted = if wanted.is_empty() { &vec![own as i32] } else { wanted };
            offsets = offsets.iter().flat_map(|sum| wanted.iter().map(move |it| sum + i64::from(*it) * size)).collect();
        }
        if self.frequency <= Frequency::Daily && !self.positions.is_empty() {
            offsets = picked(&self.positions, offsets.len()).into_iter().map(|index| offsets[index]).collect();
        }
        Starts { rule: self, start, offsets }
    }

    fn first_of_week(&self, day: NaiveDate) -> NaiveDate {
        day - Duration::days(day.weekday().days_since(self.week_start.unwrap_or(Weekday::Mon)).into())
    }

    /// The week, month or year that a day is in: its number in a row of such, its first day and the next one's.
    fn period(&self, day: NaiveDate) -> (i64, NaiveDate, NaiveDate) {
        let year = i64::from(day.year());
        let back = |days: u32| day - Duration::days(days.into());
        match self.frequency {
            Frequency::Yearly => (year, back(day.ordinal0()), back(day.ordinal0()) + Months::new(12)),
            Frequency::Monthly => {
                (year * 12 + i64::from(day.month0()), back(day.day0()), back(day.day0()) + Months::new(1))
            }
            Frequency::Weekly => {
                let first = self.first_of_week(day);
                (i64::from(first.num_days_from_ce()).div_euclid(7), first, first + Duration::days(7))
            }
            _ => (day.num_days_from_ce().into(), day, day + Duration::days(1)),
        }
    }

    fn has_day(&self, day: NaiveDate) -> bool {
        let year_length = |day: NaiveDate| 365 + u32::from(day.leap_year());
        let in_month = || (day.day(), u32::from(day.num_days_in_month()));
        let is_that_weekday = |(which, weekday): &(i32, Weekday)| {
            let is_nth = || {
                let of_year = self.frequency == Frequency::Yearly && self.months.is_empty();
                let (place, count) = if of_year { (day.ordinal(), year_length(day)) } else { in_month() };
                among(&[*which], place.div_ceil(7), place.div_ceil(7) + (count - place) / 7)
            };
            *weekday == day.weekday() && (*which == 0 || self.frequency < Frequency::Monthly || is_nth())
        };
        // A week belongs to the year that holds its fourth day.
        let is_in_week = || {
            let middle = self.first_of_week(day) + Duration::days(3);
            let week = middle.ordinal().div_ceil(7);
            among(&self.weeks, week, week + (year_length(middle) - middle.ordinal()) / 7)
        };
        among(&self.months, day.month(), 12)
            && (self.weekdays.is_empty() || self.weekdays.iter().any(is_that_weekday))
            && (self.month_days.is_empty() || among(&self.month_days, in_month().0, in_month().1))
            && among(&self.year_days, day.ordinal(), year_length(day))
            && (self.weeks.is_empty() || is_in_week())
    }
}

/// A rule together with the start that it counts from.
pub struct Starts<'a> {
    rule: &'a Rule,
    start: NaiveDateTime,
    /// The seconds into each tick at which something starts, in order.
    offsets: Vec<i64>,
}

type Times<'a> = Box<dyn DoubleEndedIterator<Item = NaiveDateTime> + 'a>;

impl Starts<'_> {
    /// The rule's days from `first` to `last`, each with its starts in order. The caller applies `UNTIL`, and drops
    /// those starts of the first day that come before the rule's own.
    pub fn days(&self, first: NaiveDate, last: NaiveDate) -> impl Iterator<Item = (NaiveDate, Times<'_>)> {
        let rule = self.rule;
        let first = first.max(self.start.date());
        let origin = rule.period(self.start.date()).0;
        let periods = std::iter::successors(Some(rule.period(first)), move |(.., next)| Some(rule.period(*next)));
        let periods = periods.take_while(move |(_, begins, _)| *begins <= last);
        let periods = periods
            .filter(move |(number, ..)| rule.frequency < Frequency::Daily || (number - origin) % rule.interval == 0);
        periods.flat_map(move |(_, begins, next)| {
            let picks = rule.frequency > Frequency::Daily && !rule.positions.is_empty();
            let is_asked = move |day: &NaiveDate| (first..=last).contains(day);
            let days = begins.iter_days().take_while(|day| *day < next);
            let days: Vec<_> = days.filter(|day| (picks || is_asked(day)) && rule.has_day(*day)).collect();
            if !picks {
                return days.into_iter().map(|day| (day, self.times(day))).collect::<Vec<_>>();
            }
            let each = self.offsets.len();
            let chosen = picked(&rule.positions, days.len() * each).into_iter().map(|index| {
                let day = days[index / each];
                let at = NaiveDateTime::from(day) + Duration::seconds(self.offsets[index % each]);
                (day, Box::new(std::iter::once(at)) as Times)
            });
            chosen.filter(|(day, _)| is_asked(day)).collect()
        })
    }

    fn times(&self, day: NaiveDate) -> Times<'_> {
        let rule = self.rule;
        let midnight = NaiveDateTime::from(day);
        let tick = self.rule.tick();
        let step = if tick == DAY_SECONDS { tick } else { tick * rule.interval };
        let first = ((self.start - midnight).num_seconds().div_euclid(tick) * tick).rem_euclid(step);
        let ticks = (0..(DAY_SECONDS - first + step - 1) / step).map(move |index| first + index * step);
        let wanted = ticks.filter(move |second| {
            let units = [(&rule.hours, 3600), (&rule.minutes, 60), (&rule.seconds, 1)];
            units.iter().all(|(wanted, size)| {
                *size < tick || wanted.is_empty() || wanted.contains(&((second / size % 60) as i32))
            })
        });
        Box::new(
            wanted.flat_map(move |second| self.offsets.iter().map(move |it| midnight + Duration::seconds(second + it))),
        )
    }
}
