//! Holidays by name, and the days of those that follow the moon or the sun.

use chrono::Weekday::{Mon, Sun, Thu};
use chrono::{Datelike, NaiveDate, TimeDelta};
use tyme4rs::tyme::lunar::{LunarDay, LunarMonth};
use tyme4rs::tyme::solar::{SolarDay, SolarTerm};

use super::Refusal;
use super::parts::{MonthDay, Parts};
use super::token::Token::*;
use super::token::{Token, Unit};

/// A holiday that no rule of months and weekdays can place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Feast {
    /// Days after Easter Sunday.
    Easter(i64),
    /// Days after the American Thanksgiving.
    Thanksgiving(i64),
    /// Which of the 24, counted from the winter solstice of the year before.
    SolarTerm(isize),
}

/// Where countries differ, an English name has its American day.
pub const HOLIDAYS: &[(&str, &[Token])] = &[
    ("new year's day|new years day|new year's|new years|new year day|new year|yuandan|元旦|元旦节", &[Holiday(1, 1)]),
    ("valentine's day|valentines day|valentine's|valentines|valentine day|情人节", &[Holiday(2, 14)]),
    ("women's day|womens day|international women's day|妇女节|三八节|三八妇女节", &[Holiday(3, 8)]),
    ("植树节", &[Holiday(3, 12)]),
    ("st patrick's day|st patricks day|st. patrick's day|saint patrick's day", &[Holiday(3, 17)]),
    ("april fools' day|april fool's day|april fools day|april fools|愚人节", &[Holiday(4, 1)]),
    ("may day|international workers' day|international workers day|五一|五一节|劳动节|五一劳动节", &[Holiday(5, 1)]),
    ("青年节|五四青年节", &[Holiday(5, 4)]),
    ("六一|儿童节|六一儿童节", &[Holiday(6, 1)]),
    ("教师节", &[Holiday(9, 10)]),
    ("十一国庆|十一国庆节|国庆|国庆节", &[Holiday(10, 1)]),
    ("halloween|万圣节", &[Holiday(10, 31)]),
    ("万圣夜|万圣节前夜|万圣前夜", &[Holiday(10, 31), ByNight]),
    ("双十一|双11|光棍节", &[Holiday(11, 11)]),
    ("christmas eve|xmas eve", &[Holiday(12, 24)]),
    ("平安夜|圣诞夜|圣诞前夜|圣诞节前夜", &[Holiday(12, 24), ByNight]),
    ("christmas|christmas day|xmas|xmas day|圣诞|圣诞节", &[Holiday(12, 25)]),
    ("boxing day", &[Holiday(12, 26)]),
    ("new year's eve|new years eve|new year eve|nye|跨年夜|跨年|元旦前夜", &[Holiday(12, 31), ByNight]),
    ("thanksgiving|thanksgiving day|thanks giving|thanks giving day|感恩节", &[Nth(4), DayName(Thu), MonthName(11)]),
    ("mother's day|mothers day|mothers' day|母亲节", &[Nth(2), DayName(Sun), MonthName(5)]),
    ("father's day|fathers day|fathers' day|父亲节", &[Nth(3), DayName(Sun), MonthName(6)]),
    ("双十二|双12", &[Holiday(12, 12)]),
    ("groundhog day", &[Holiday(2, 2)]),
    ("女生节", &[Holiday(3, 7)]),
    ("earth day", &[Holiday(4, 22)]),
    ("cinco de mayo", &[Holiday(5, 5)]),
    ("juneteenth", &[Holiday(6, 19)]),
    ("canada day", &[Holiday(7, 1)]),
    ("independence day", &[Holiday(7, 4)]),
    ("bastille day", &[Holiday(7, 14)]),
    ("建党节|七一建党节", &[Holiday(7, 1)]),
    ("建军节|八一建军节", &[Holiday(8, 1)]),
    ("st paddy's day|st paddys day|st patrick's|st patricks", &[Holiday(3, 17)]),
    ("all saints' day|all saints day", &[Holiday(11, 1)]),
    ("bonfire night|guy fawkes night|guy fawkes day", &[Holiday(11, 5)]),
    ("veterans day|veterans' day|veteran's day|singles day|singles' day", &[Holiday(11, 11)]),
    ("mlk day|martin luther king day|martin luther king jr day", &[Nth(3), DayName(Mon), MonthName(1)]),
    ("presidents day|presidents' day|president's day", &[Nth(3), DayName(Mon), MonthName(2)]),
    ("memorial day", &[Final, DayName(Mon), MonthName(5)]),
    ("labor day", &[Nth(1), DayName(Mon), MonthName(9)]),
    ("columbus day", &[Nth(2), DayName(Mon), MonthName(10)]),
    ("black friday|黑色星期五|黑五", &[Movable(Feast::Thanksgiving(1))]),
    ("cyber monday", &[Movable(Feast::Thanksgiving(4))]),
    ("mardi gras|shrove tuesday|pancake day", &[Movable(Feast::Easter(-47))]),
    ("ash wednesday", &[Movable(Feast::Easter(-46))]),
    ("palm sunday", &[Movable(Feast::Easter(-7))]),
    ("maundy thursday", &[Movable(Feast::Easter(-3))]),
    ("good friday", &[Movable(Feast::Easter(-2))]),
    ("easter|easter sunday|easter day|复活节", &[Movable(Feast::Easter(0))]),
    ("easter monday", &[Movable(Feast::Easter(1))]),
    ("pentecost|whit sunday", &[Movable(Feast::Easter(49))]),
    ("立春", &[Movable(Feast::SolarTerm(3))]),
    ("春分", &[Movable(Feast::SolarTerm(6))]),
    ("qingming|qingming festival|tomb sweeping day|清明|清明节", &[Movable(Feast::SolarTerm(7))]),
    ("立夏", &[Movable(Feast::SolarTerm(9))]),
    ("夏至", &[Movable(Feast::SolarTerm(12))]),
    ("立秋", &[Movable(Feast::SolarTerm(15))]),
    ("秋分", &[Movable(Feast::SolarTerm(18))]),
    ("立冬", &[Movable(Feast::SolarTerm(21))]),
    ("冬至|冬至节", &[Movable(Feast::SolarTerm(24))]),
    ("农历|阴历|旧历", &[Lunar]),
    ("闰", &[Lunar, Leap]),
    ("正月|大年", &[Lunar, MonthName(1)]),
    ("冬月", &[Lunar, MonthName(11)]),
    ("腊月", &[Lunar, MonthName(12)]),
    ("chinese new year|lunar new year|spring festival|cny|春节|农历新年|年初一", &[Lunar, Holiday(1, 1)]),
    ("lantern festival|元宵|元宵节", &[Lunar, Holiday(1, 15)]),
    ("龙抬头", &[Lunar, Holiday(2, 2)]),
    ("dragon boat festival|端午|端午节", &[Lunar, Holiday(5, 5)]),
    ("qixi|七夕|七夕节", &[Lunar, Holiday(7, 7)]),
    ("中元节", &[Lunar, Holiday(7, 15)]),
    ("mid-autumn|mid-autumn festival|mid autumn festival|moon festival|中秋|中秋节", &[Lunar, Holiday(8, 15)]),
    ("double ninth festival|重阳|重阳节", &[Lunar, Holiday(9, 9)]),
    ("腊八|腊八节", &[Lunar, Holiday(12, 8)]),
    ("除夕|大年三十|年三十|大年夜", NEW_YEARS_EVE),
    ("chinese new year's eve|chinese new year eve|lunar new year's eve|lunar new year eve", NEW_YEARS_EVE),
];
/// It is called the 30th even when the month has 29 days.
const NEW_YEARS_EVE: &[Token] = &[Lunar, MonthName(12), Final, Of(Unit::Day)];

/// The libraries panic far outside these years.
const YEARS: std::ops::RangeInclusive<i32> = 1900..=2200;

/// The day of the feast in the year that the parts name, or else the first from `from` on.
pub fn feast_day(feast: Feast, parts: &Parts, from: NaiveDate) -> Result<NaiveDate, Refusal> {
    let in_year = |year| match feast {
        _ if !YEARS.contains(&year) => None,
        Feast::Easter(days) => Some(computus::gregorian_naive(year).ok()? + TimeDelta::days(days)),
        Feast::Thanksgiving(days) => {
            Some(NaiveDate::from_weekday_of_month_opt(year, 11, Thu, 4)? + TimeDelta::days(days))
        }
        Feast::SolarTerm(index) => gregorian(SolarTerm::from_index(year as isize, index).get_solar_day()),
    };
    let day = match parts.named_year(from) {
        Some(year) => in_year(year),
        None => (from.year()..=from.year() + 1).filter_map(in_year).find(|day| *day >= from),
    };
    day.ok_or(Refusal::Impossible)
}

/// The day of a date in the Chinese calendar, from `from` on unless the parts name a year.
pub fn lunar_day(parts: &Parts, from: NaiveDate) -> Result<NaiveDate, Refusal> {
    let (Some(month @ 1..=12), Some(day), None) = (parts.month, parts.day, parts.months_ahead) else {
        return Err(if parts.month > Some(12) { Refusal::Impossible } else { Refusal::Vague });
    };
    let month = if parts.leap { -(month as isize) } else { month as isize };
    let in_year = |year| lunar_date(year, month, day);
    let Some(year) = parts.named_year(from) else {
        // A missing 30th is a slip, not a wish for some later year.
        let has_month_ahead = |year: &i32| lunar_date(*year, month, MonthDay::Last).is_some_and(|last| last >= from);
        let years = (from.year() - 1..=from.year() + 1).filter(has_month_ahead);
        return years.map(in_year).find(|day| day.is_none_or(|day| day >= from)).flatten().ok_or(Refusal::Impossible);
    };
    // The year may be either calendar's: around the new year they disagree.
    let is_before_new_year = lunar_date(from.year(), 1, MonthDay::Number(1)).is_some_and(|first| from < first);
    let by_moon = in_year(year - i32::from(parts.year.is_none() && is_before_new_year));
    let by_sun = [year, year - 1].into_iter().filter_map(in_year).find(|day| day.year() == year);
    match [by_moon, by_sun].map(|day| day.filter(|day| *day >= from)) {
        [Some(one), Some(other)] if one != other => Err(Refusal::Ambiguous),
        [one, other] => one.or(other).or(by_moon).ok_or(Refusal::Impossible),
    }
}

/// A leap month is negative.
fn lunar_date(year: i32, month: isize, day: MonthDay) -> Option<NaiveDate> {
    let year = YEARS.contains(&year).then_some(year as isize)?;
    let days = LunarMonth::new(year, month).ok()?.get_day_count();
    let day = match day {
        MonthDay::Number(day) => day as usize,
        MonthDay::Last => days,
        MonthDay::Nth(..) | MonthDay::LastOf(_) => return None,
    };
    gregorian(LunarDay::new(year, month, day).ok()?.get_solar_day())
}

fn gregorian(day: SolarDay) -> Option<NaiveDate> {
    NaiveDate::from_ymd_opt(day.get_year() as i32, day.get_month() as u32, day.get_day() as u32)
}
