//! What the Meetings view loads, off the drawing thread.

use std::cmp::Reverse;

use chrono::{Datelike, Local, NaiveDate, NaiveTime, TimeDelta};

use super::week::{Block, BlockKind};
use super::{Entry, Group, Item, NextMeeting, PollEntry};
use crate::error::Result;
use crate::meetings;
use crate::meetings::availability::Source;
use crate::meetings::polls;
use crate::meetings::rules::Moment;
use crate::profile::Context;
use crate::time::Time;

pub(super) struct Loaded {
    pub items: Vec<Item>,
    pub blocks: Vec<Block>,
    pub next: Option<NextMeeting>,
    /// When the clock alone makes any of this out of date.
    pub changes_at: Option<Time>,
}

/// The list and the week from this Monday, or while the view is hidden only what the top bar and the cards need.
pub(super) fn load(cx: &Context, week: Option<NaiveDate>, now: Time) -> Result<Loaded> {
    let meetings = if week.is_some() { meetings::list(cx)? } else { meetings::current(cx)? };
    let polls = if week.is_some() { polls::list(cx)? } else { polls::current(cx)? };
    let mut items = Vec::new();
    for meeting in meetings {
        items.push(Item::Meeting(Box::new(Entry::of(cx, meeting, now)?)));
    }
    for poll in polls {
        items.push(Item::Poll(Box::new(PollEntry::of(cx, poll, now)?)));
    }
    items.sort_by_cached_key(|item| {
        (item.group(), item.time().filter(|_| item.group() != Group::Past), Reverse(item.last_message()))
    });
    let mut blocks = Vec::new();
    if let Some(monday) = week {
        blocks = calendar_blocks(cx, monday)?;
        blocks.extend(items.iter().flat_map(blocks_of));
    }
    let next = NextMeeting::load(cx)?;
    let changes = items.iter().filter_map(|item| item.changes_at(now));
    let changes_at = changes.chain(next.as_ref().map(|next| next.until)).min();
    Ok(Loaded { items, blocks, next, changes_at })
}

fn block(start: Time, end: Time, used: BlockKind, title: String) -> Block {
    let [start, end] = [start, end].map(|at| at.with_timezone(&Local).naive_local());
    Block { start, end, used, title }
}

fn blocks_of(item: &Item) -> Vec<Block> {
    let of_time = |(time, clashes): (Moment, bool)| {
        let used = match item.group() {
            Group::Past => return None,
            // What takes its time shows instead, since nobody has chosen it yet.
            _ if clashes && item.poll().is_some_and(|poll| poll.decision().is_none()) => return None,
            _ if clashes => BlockKind::Clash,
            Group::ComingUp => BlockKind::Agreed,
            Group::ForMe | Group::ForThem => BlockKind::Offered,
        };
        Some(block(time.to_utc(), time.to_utc() + item.length(), used, item.headings().0))
    };
    item.times().into_iter().filter_map(of_time).collect()
}

fn calendar_blocks(cx: &Context, monday: NaiveDate) -> Result<Vec<Block>> {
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
    blocks.extend(meetings::busy(cx, from, from + TimeDelta::days(9))?.iter().map(|busy| {
        let used = if matches!(busy.source, Source::Meeting(_)) { BlockKind::Agreed } else { BlockKind::Busy };
        block(busy.start, busy.end, used, busy.title)
    }));
    Ok(blocks)
}
