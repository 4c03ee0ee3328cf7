//! What the Meetings view loads, off the drawing thread.

use chrono::{DateTime, Datelike, Local, NaiveDate, NaiveTime, TimeDelta};

use super::Group;
use super::card::Card;
use super::week::{Block, BlockKind};
use crate::error::Result;
use crate::meetings;
use crate::meetings::availability::{Busy, Source};
use crate::meetings::rules::Meeting;
use crate::profile::{Context, Person};
use crate::time::Time;
use crate::tui::theme::Theme;

#[derive(Clone)]
pub struct Entry {
    pub meeting: Meeting,
    pub person: Person,
    /// What else takes up its time.
    pub clashes: Vec<Busy>,
    pub(super) group: Group,
}

impl Entry {
    pub fn of(cx: &Context, meeting: Meeting, now: Time) -> Result<Self> {
        let group = Group::of(&meeting, now);
        let clashes = if group == Group::Past { Vec::new() } else { meetings::clashes_of(cx, &meeting)? };
        Ok(Self { person: cx.person_at(&meeting.peer), meeting, clashes, group })
    }

    pub fn card<'a>(&'a self, now: DateTime<Local>, theme: &'a Theme) -> Card<'a> {
        Card { meeting: &self.meeting, name: self.person.name(), clashes: &self.clashes, now, theme }
    }

    /// When the clock alone moves it to another group.
    pub(super) fn changes_at(&self) -> Option<Time> {
        let at = match self.group {
            Group::ForMe | Group::ForThem => self.meeting.time(),
            Group::ComingUp => self.meeting.offer().end(),
            Group::Past => None,
        };
        at.map(|at| at.to_utc())
    }

    fn block(&self) -> Option<Block> {
        let used = match self.group {
            Group::Past => return None,
            _ if !self.clashes.is_empty() => BlockKind::Clash,
            Group::ComingUp => BlockKind::Agreed,
            Group::ForMe | Group::ForThem => BlockKind::Offered,
        };
        Some(block(self.meeting.time()?.to_utc(), self.meeting.offer().end()?.to_utc(), used, self.person.name()))
    }
}

fn block(start: Time, end: Time, used: BlockKind, title: String) -> Block {
    let [start, end] = [start, end].map(|at| at.with_timezone(&Local).naive_local());
    Block { start, end, used, title }
}

/// The list and the week from this Monday, or while the view is hidden only what its badge and the cards need.
pub(super) fn load(cx: &Context, week: Option<NaiveDate>, now: Time) -> Result<(Vec<Entry>, Vec<Block>)> {
    let meetings = if week.is_some() { meetings::list(cx)? } else { meetings::current(cx)? };
    let mut entries = meetings.into_iter().map(|it| Entry::of(cx, it, now)).collect::<Result<Vec<_>>>()?;
    entries.sort_by_key(|entry| (entry.group, entry.changes_at()));
    let Some(monday) = week else { return Ok((entries, Vec::new())) };

    let rules = meetings::availability(cx)?;
    let mut blocks = Vec::new();
    for day in monday.iter_days().take(7) {
        let at = |minute: u32| day.and_time(NaiveTime::MIN) + TimeDelta::minutes(minute.into());
        let free = rules.hours(day.weekday()).iter();
        blocks.extend(free.map(|it| Block {
            start: at(it.start),
            end: at(it.end),
            used: BlockKind::Free,
            title: String::new(),
        }));
    }
    // A day more at each end covers any offset from UTC.
    let from = monday.and_time(NaiveTime::MIN).and_utc() - TimeDelta::days(1);
    blocks.extend(meetings::busy(cx, from, from + TimeDelta::days(9))?.into_iter().map(|busy| {
        let used = if matches!(busy.source, Source::Meeting(_)) { BlockKind::Agreed } else { BlockKind::Busy };
        block(busy.start, busy.end, used, busy.title)
    }));
    blocks.extend(entries.iter().filter_map(Entry::block));
    Ok((entries, blocks))
}
