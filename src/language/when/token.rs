//! What the words of a time stand for.

use chrono::Weekday;

use super::holidays::Feast;
use super::period::Period;
use super::zones::Zone;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Token {
    /// A value, and how many digits wrote it: none for words.
    Num(u32, usize),
    Nth(u32),
    DayName(Weekday),
    MonthName(u32),
    /// Days from today.
    Today(i32),
    /// This, next, last: weeks, months or years from the present one.
    Shift(i32),
    Of(Unit),
    During(Period),
    /// 晚 or 早 alone: a part of the day, unless an amount follows as in `晚半小时`.
    Terse(Period),
    /// `late`, `早一点`: towards the end of a part of the day, or its start.
    Lean(i64),
    /// The evening, except after a holiday.
    Eve,
    /// A month and a day.
    Holiday(u32, u32),
    /// The holiday is kept at night, so its 11 is not in the morning.
    ByNight,
    Movable(Feast),
    Lunar,
    /// 闰.
    Leap,
    InZone(Zone),
    /// 日 or 号.
    DayMark,
    OClock,
    /// 分, which unlike 分钟 belongs to the clock.
    MinuteMark,
    Half,
    Quarter,
    Past,
    To,
    Till,
    /// 到 and `~`, which never count minutes to an hour.
    Through,
    From,
    Between,
    Starting,
    For,
    /// 差.
    Short,
    Am,
    Pm,
    /// The article, or the `a` of `9a`.
    A,
    At,
    /// Before a number, and `Ish` after one, they show it to be an hour.
    Around,
    Ish,
    On,
    The,
    In,
    And,
    After,
    /// `from now`, 后.
    Hence,
    Later,
    Earlier,
    /// 推迟 or 提前.
    Move(i64),
    SameTime,
    ThisTime,
    Before,
    Ago,
    Coming,
    Final,
    Weekend,
    End,
    Utc,
    Or,
    Any,
    /// Turns down what follows.
    Not,
    /// Turns down the clause that it opens or ends: `can't do`, 取消.
    Cannot,
    /// Opens a time that no longer holds: 原定.
    Formerly,
    /// A correction in `Saturday, no Sunday`.
    No,
    /// Turns down what went before: 不行.
    Bad,
    /// Replaces what went before: `I mean`, 改成.
    Fix,
    /// `move`, which makes a correction of the next `to`.
    Change,
    But,
    /// `I think`, 咱们: it means nothing.
    Aside,
    /// `um`, 呃: it may begin a correction.
    Pause,
    /// A verb or a noun beside a length: `takes`, 吃.
    Lasting,
    /// 结束, after the end of a span.
    Finish,
    /// 待会儿, before an hour.
    Presently,
    /// `how about`, 怎么样: it can end a correction, and means nothing else.
    Chat,
    /// Starts like a time and is none: 一起.
    Foreign,
    Colon,
    Dot,
    Dash,
    Slash,
    Plus,
    Comma,
}

#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Unit {
    Second,
    Minute,
    Hour,
    Day,
    Week,
    Fortnight,
    Month,
    Year,
}

impl Token {
    /// Whether it names a day, or begins to.
    pub fn is_day(self) -> bool {
        use Token::*;
        matches!(
            self,
            Today(_) | DayName(_) | MonthName(_) | Nth(_) | Holiday(..) | Movable(_) | Lunar | DayMark | Weekend
        )
    }

    /// Whether it is said around a time, and is no part of one.
    pub fn is_talk(self) -> bool {
        use Token::*;
        matches!(self, Not | Cannot | Formerly | No | Bad | Fix | Change | But)
            || matches!(self, Aside | Pause | Chat | For | Lasting | Finish | Presently | Foreign)
    }

    /// Whether it shows a number beside it to be an hour.
    pub fn marks_clock(self) -> bool {
        matches!(self, Self::Colon | Self::OClock | Self::Am | Self::Pm)
    }
}
