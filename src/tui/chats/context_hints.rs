//! The quiet line beneath a message that takes up an earlier subject.
//!
//! Only messages in view are looked into, on a thread of their own. A line that has appeared stays.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use chrono::{Local, NaiveDate};
use ratatui::text::Line;

use super::rows::{Part, Spot};
use crate::messaging::model::{Message, Position};
use crate::search::may_continue;
use crate::search::rules::Hit;
use crate::tui::app::App;
use crate::tui::canvas::{fitted, span};
use crate::tui::keymap::Place;
use crate::tui::theme::Theme;
use crate::{search, text};

/// By then the match may have been imported or indexed, or have left the view.
const RETRY_MISS_AFTER: Duration = Duration::from_secs(10);
/// Messages that fly past, in a flood or while scrolling, are not worth a search.
const DEBOUNCE: Duration = Duration::from_millis(200);
const WIDEST_SOURCE: usize = 14;
/// On a narrower line, the words matter more than the day.
const NARROWEST_WITH_A_DAY: u16 = 48;
/// How many cells of the excerpt stand before its first match.
const LEAD_IN: usize = 8;

enum Lookup {
    Ordinary,
    Pending,
    Missed(Instant),
    Found(Box<Hit>),
}

/// What is known of each message that has been in view.
#[derive(Default)]
pub struct ContextHints {
    lookups: HashMap<Position, Lookup>,
    is_searching: bool,
    lowest_in_view: Option<Position>,
    /// When the view will have stood still for long enough.
    look_at: Option<Instant>,
}

impl ContextHints {
    pub fn of(&self, message: Position) -> Option<&Hit> {
        match self.lookups.get(&message)? {
            Lookup::Found(hit) => Some(hit),
            _ => None,
        }
    }

    fn has_settled(&mut self, lowest_in_view: Option<Position>, now: Instant) -> bool {
        if std::mem::replace(&mut self.lowest_in_view, lowest_in_view) != lowest_in_view {
            self.look_at = Some(now + DEBOUNCE);
        }
        self.look_at.take_if(|at| *at <= now);
        self.look_at.is_none()
    }

    /// Whether to search for this message now. If so, it is awaited from here on.
    fn begin_lookup(&mut self, message: &Message, now: Instant) -> bool {
        let lookup = match self.lookups.get(&message.position) {
            None if !may_continue(message) => Lookup::Ordinary,
            None => Lookup::Pending,
            Some(Lookup::Missed(at)) if *at + RETRY_MISS_AFTER <= now => Lookup::Pending,
            Some(_) => return false,
        };
        let is_pending = matches!(lookup, Lookup::Pending);
        self.lookups.insert(message.position, lookup);
        is_pending
    }
}

pub fn line(hit: &Hit, today: NaiveDate, width: u16, theme: &Theme) -> Line<'static> {
    let source = hit.source.split(" · ").next().unwrap_or_default();
    let day = hit
        .at
        .filter(|_| width >= NARROWEST_WITH_A_DAY)
        .map(|at| format!(" {}", text::dates::brief(at.with_timezone(&Local).naive_local(), today)));
    let first_match = hit.marks.first().map_or(0, |mark| mark.start);
    let (before, rest) = hit.excerpt.split_at_checked(first_match).unwrap_or(("", &hit.excerpt));
    let excerpt = if text::width(before) > LEAD_IN { format!("…{rest}") } else { hit.excerpt.clone() };
    let words = format!("↳ {}{} · {excerpt}", text::cut(source, WIDEST_SOURCE), day.unwrap_or_default());
    fitted(span(words, theme.muted), width)
}

impl App {
    pub fn next_context_tick(&self) -> Option<Instant> {
        self.chats.open.as_ref()?.contexts.look_at
    }

    pub(super) fn search_contexts(&mut self, is_showing: bool) {
        let Some(open) = self.chats.open.as_mut() else { return };
        let rows = if is_showing { open.rows_in_view() } else { &[] };
        let mut in_view: Vec<_> = rows.iter().filter_map(|row| row.spot.message()).collect();
        in_view.dedup();
        if !open.contexts.has_settled(in_view.last().copied(), self.now.instant) || open.contexts.is_searching {
            return;
        }
        let messages = open.timeline.items.iter().flat_map(|item| item.messages());
        let asked: Vec<_> = messages
            .filter(|message| {
                in_view.contains(&message.position) && open.contexts.begin_lookup(message, self.now.instant)
            })
            .cloned()
            .collect();
        if asked.is_empty() {
            return;
        }
        open.contexts.is_searching = true;
        self.in_background(
            move |cx| {
                let best = |message| search::context_of(cx, message, &in_view).into_iter().next();
                Ok(asked.iter().map(|message| (message.position, best(message))).collect())
            },
            Self::on_contexts_found,
        );
    }

    fn on_contexts_found(&mut self, found: Vec<(Position, Option<Hit>)>) {
        let Some(open) = &mut self.chats.open else { return };
        for (message, hit) in found {
            // Another conversation may have been opened since.
            if let Some(lookup @ Lookup::Pending) = open.contexts.lookups.get_mut(&message) {
                open.stale |= hit.is_some();
                *lookup = hit.map(Box::new).map_or(Lookup::Missed(self.now.instant), Lookup::Found);
                open.contexts.is_searching = false;
            }
        }
    }

    /// The message whose context the key opens: the selected one if it has any, else the lowest in view.
    pub fn message_with_context(&self) -> Option<Position> {
        let open = self.chats.open.as_ref()?;
        let selected = open.selected.filter(|_| self.focus == Place::Messages).and_then(Spot::message);
        let lowest = || open.rows_in_view().iter().rfind(|row| row.part == Part::Context)?.spot.message();
        selected.filter(|message| open.contexts.of(*message).is_some()).or_else(lowest)
    }

    pub fn open_context(&mut self, message: Option<Position>) {
        if let Some(hit) = self.chats.open.as_ref().and_then(|open| open.contexts.of(message?)).cloned() {
            self.open_hit(&hit);
        }
    }
}
