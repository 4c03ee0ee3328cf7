//! Laying a window of history out as rows of a given width.

mod cards;
mod marks;
mod message;
mod names;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub use cards::latest_poll_steps;
use chrono::{DateTime, Local, NaiveDate};
pub use message::answered_line;
pub use names::Names;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::context_hints::ContextHints;
use crate::client::{Item, Timeline};
use crate::meetings::polls::PollKey;
use crate::messaging::model::{Message, Position, TopicKey};
use crate::profile::roster::Roster;
use crate::text;
use crate::threads::rules::Thread;
use crate::time::Time;
use crate::tui::action::Action;
use crate::tui::canvas::{cells, fitted, span, width_of};
use crate::tui::keymap::{Keymap, Place};
use crate::tui::meetings::MeetingsView;
use crate::tui::prose::Found;
use crate::tui::theme::Theme;

/// The bar beside a thread's messages, and the space after it.
const BAR: u16 = 2;

/// Something that can be selected.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spot {
    Message(Position),
    /// One of a thread's headings, and where it stands.
    Thread(TopicKey, Position),
}

impl Spot {
    pub fn message(self) -> Option<Position> {
        match self {
            Self::Message(position) => Some(position),
            Self::Thread(..) => None,
        }
    }

    /// Where it stands in the timeline.
    pub fn place(self) -> Position {
        match self {
            Self::Message(position) | Self::Thread(_, position) => position,
        }
    }

    pub fn thread(self) -> Option<TopicKey> {
        match self {
            Self::Thread(key, _) => Some(key),
            Self::Message(_) => None,
        }
    }
}

/// What a row is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    Words,
    /// It belongs to what follows it, but is not selected with it.
    Separator,
    /// Holds what a search has found.
    Found,
    /// Shows the message that a reply points at.
    Answered(Position),
    /// Shows the earlier subject that its message takes up.
    Context,
    /// Folds or unfolds a long message.
    Fold,
    /// One of the blank rows that are kept for a picture of `cells`, from column `x` on.
    Picture {
        x: u16,
        cells: Size,
        row: u16,
    },
}

pub struct Row {
    pub line: Line<'static>,
    pub spot: Spot,
    pub part: Part,
    /// Seeing this row reads that thread, or the messages outside threads, up to that position.
    pub reads: Option<(Option<TopicKey>, Position)>,
}

/// What the rows need from the rest of the screen.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub meetings: &'a MeetingsView,
    pub keymap: &'a Keymap,
    pub roster: &'a Arc<Roster>,
    pub window: Rect,
    pub now: DateTime<Local>,
}

/// How one conversation is laid out.
pub struct RowLayout<'a> {
    pub theme: &'a Theme,
    pub width: u16,
    pub surroundings: Surroundings<'a>,
    pub timeline: &'a Timeline,
    pub latest_poll_steps: HashMap<PollKey, Position>,
    pub contexts: &'a ContextHints,
    pub first_unread: Option<Position>,
    /// The long messages that show whole.
    pub unfolded: &'a HashSet<Position>,
    pub found: Option<&'a (Position, Found)>,
    pub names: Names,
}

fn day_of(at: Time) -> NaiveDate {
    at.with_timezone(&Local).date_naive()
}

/// What the pane calls a thread. Its id is for programs.
pub fn subject_of(thread: &Thread) -> String {
    if thread.subject.is_empty() { tr!("row.untitled") } else { thread.subject.clone() }
}

impl RowLayout<'_> {
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut day = None;
        for item in &self.timeline.items {
            match item {
                Item::Message(message) => {
                    self.add_message(&mut rows, message, &mut day, self.is_first_unread(message), None);
                }
                Item::Thread { thread, position, at, messages } => {
                    let row = |line, part| Row { line, spot: Spot::Thread(thread.key, *position), part, reads: None };
                    // What is new from its first message is new from its heading.
                    let is_new = messages.first().is_some_and(|first| self.is_first_unread(first));
                    rows.extend(
                        self.separator(*at, &mut day, is_new, self.width).map(|line| row(line, Part::Separator)),
                    );
                    rows.push(row(self.heading(thread, messages), Part::Words));
                    let bar = span("│ ", self.thread_style(thread));
                    for message in messages {
                        let starts_the_new = !is_new && self.is_first_unread(message);
                        self.add_message(&mut rows, message, &mut day, starts_the_new, Some(&bar));
                    }
                }
            }
        }
        rows
    }

    fn thread_style(&self, thread: &Thread) -> Style {
        if thread.is_active() { self.theme.thread } else { self.theme.muted }
    }

    fn heading(&self, thread: &Thread, messages: &[Message]) -> Line<'static> {
        let folded = messages.is_empty();
        let theme = self.theme;
        let style = self.thread_style(thread);
        let mut details = Vec::new();
        if !thread.is_active() {
            details.push(format!("✓ {}", tr!("thread.resolved")));
        }
        if folded {
            details.push(tr!("thread.messages", count = thread.replies));
        }
        let mut tail = Line::from_iter(details.iter().map(|detail| span(format!(" · {detail}"), theme.muted)));
        let unread = if folded { thread.unread as usize } else { messages.iter().filter(|it| it.unread).count() };
        if unread > 0 {
            tail.extend([" ".into(), span(format!(" {} ", tr!("thread.new", count = unread)), theme.badge)]);
        }
        let title = format!("{} {}", if folded { "▸" } else { "▾" }, text::cut(&subject_of(thread), self.width.into()));
        let style = if thread.is_active() { style.patch(theme.strong) } else { theme.text };
        let mut line = fitted(span(title, style), self.width.saturating_sub(width_of(&tail)).max(self.width / 2));
        line.extend(tail.spans);
        fitted(line, self.width)
    }

    fn is_first_unread(&self, message: &Message) -> bool {
        self.first_unread == Some(message.position)
    }

    /// One rule for a new day, for the start of what is unread, or for both.
    fn separator(&self, at: Time, day: &mut Option<NaiveDate>, is_new: bool, width: u16) -> Option<Line<'static>> {
        let date = (day.replace(day_of(at)) != Some(day_of(at)))
            .then(|| text::dates::day(day_of(at), self.surroundings.now.date_naive()));
        let labels: Vec<String> = date.into_iter().chain(is_new.then(|| tr!("chats.new_messages"))).collect();
        let theme = self.theme;
        let (line, words) = if is_new { (theme.accent, theme.accent) } else { (theme.border, theme.muted) };
        (!labels.is_empty()).then(|| rule(&labels.join(" · "), width, line, words))
    }

    fn add_message(
        &self,
        rows: &mut Vec<Row>,
        message: &Message,
        day: &mut Option<NaiveDate>,
        is_new: bool,
        bar: Option<&Span<'static>>,
    ) {
        let left = if bar.is_some() { BAR } else { 0 };
        let width = self.width.saturating_sub(left);
        let separator = self.separator(message.at, day, is_new, width).map(|line| (line, Part::Separator));
        for (mut line, part) in separator.into_iter().chain(self.message(message, left, width)) {
            line.spans.splice(0..0, bar.cloned());
            // Seeing our own reply also reads what came before it.
            let reads = (part != Part::Separator).then_some((message.topic, message.position));
            rows.push(Row { line, spot: Spot::Message(message.position), part, reads });
        }
    }

    fn key(&self, place: Place, action: Action) -> String {
        self.surroundings.keymap.key(place, action).map(|key| key.to_string()).unwrap_or_default()
    }
}

/// A line across, with a label in its middle.
fn rule(label: &str, width: u16, line: Style, words: Style) -> Line<'static> {
    let room = usize::from(width.saturating_sub(cells(text::width(label)) + 2));
    let dashes = |count| Span::styled("─".repeat(count), line);
    fitted(vec![dashes(room / 2), span(format!(" {label} "), words), dashes(room - room / 2)], width)
}
