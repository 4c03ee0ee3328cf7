//! Whether 05/01/24 is in January or in May. No one date need tell, so the whole file is asked.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::stamp::{Date, Stamp};

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::EnumString, strum::IntoStaticStr,
)]
pub enum Order {
    #[strum(serialize = "dmy")]
    DayMonthYear,
    #[strum(serialize = "mdy")]
    MonthDayYear,
    #[strum(serialize = "ymd")]
    YearMonthDay,
}

/// What speaks against an order, the weightiest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Penalty {
    impossible_dates: usize,
    /// No country writes month.day.year.
    is_unconventional: bool,
    steps_out_of_order: usize,
    /// A short year seldom leads, so it takes several dates to believe it.
    is_far_fetched: bool,
    runs_backwards: bool,
    days_spanned: i64,
}

impl Penalty {
    fn of(order: Order, dates: &[Date]) -> Self {
        let days: Vec<NaiveDate> = dates.iter().filter_map(|date| date.day(order)).collect();
        let steps = || days.iter().zip(days.iter().skip(1)).map(|(from, to)| (*to - *from).num_days());
        let back = steps().filter(|step| *step < 0).count();
        let forth = steps().filter(|step| *step > 0).count();
        Self {
            impossible_dates: dates.len() - days.len(),
            is_unconventional: order == Order::MonthDayYear && matches!(dates.first(), Some(Date::Local(_, '.'))),
            steps_out_of_order: back.min(forth),
            is_far_fetched: order == Order::YearMonthDay && dates.len() < 3,
            runs_backwards: back > forth,
            days_spanned: steps().map(i64::abs).sum(),
        }
    }
}

/// The likeliest order, and another that fits as well, with a note for the user.
pub fn decide(stamps: impl Iterator<Item = Stamp>) -> (Order, Option<(Order, String)>) {
    let mut dates = Vec::new();
    let mut looks_american = false;
    for stamp in stamps {
        let Date::Local(_, separator) = stamp.date else { continue };
        looks_american |= separator == '/' && stamp.clock.has_am_or_pm;
        if dates.last() != Some(&stamp.date) {
            dates.push(stamp.date);
        }
    }
    let mut orders = [Order::DayMonthYear, Order::MonthDayYear, Order::YearMonthDay];
    if looks_american {
        orders.swap(0, 1);
    }
    // 31/02/24 among real days is a slip, not a day in 2031: a leading year stays the same while the days go by.
    let changes = |place: usize| {
        let numbers = dates.iter().filter_map(|date| if let Date::Local(it, _) = date { it.get(place) } else { None });
        numbers.clone().zip(numbers.skip(1)).filter(|(one, next)| one != next).count()
    };
    let orders = orders.into_iter().filter(|order| *order != Order::YearMonthDay || changes(2) > changes(0));
    let best = orders.min_by_key(|order| Penalty::of(*order, &dates)).unwrap_or(Order::DayMonthYear);
    let chosen = Penalty::of(best, &dates);
    let is_as_good = |order: &Order| {
        let other = Penalty::of(*order, &dates);
        !other.is_unconventional
            && other.impossible_dates == chosen.impossible_dates
            && other.steps_out_of_order == chosen.steps_out_of_order
    };
    // Any short date could start with its year. That is worth a word if it makes the chat a newer one.
    let could_start_with_year =
        changes(0) == 0 && matches!(dates.first(), Some(Date::Local([first, _, last], '/' | '-')) if first > last);
    let rivals = [Order::DayMonthYear, Order::MonthDayYear].into_iter();
    let rivals = rivals.chain(could_start_with_year.then_some(Order::YearMonthDay)).filter(|order| *order != best);
    let warning = rivals.filter(is_as_good).find_map(|rival| {
        dates.iter().find_map(|date| {
            let read = date.day(best)?;
            let other = date.day(rival)?;
            (read != other)
                .then(|| (rival, tr!("archive.order_unsure", read = read, other = other, order = <&str>::from(rival))))
        })
    });
    (best, warning)
}
