//! Laying a window of history out as rows of a given width.

use chrono::{DateTime, Local, NaiveDate};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::context_hints::{self, ContextHints};
use crate::client::{Item, Timeline};
use crate::i18n::Key;
use crate::market::rules::DealRecord;
use crate::market::{deal_key_of, deal_note_of};
use crate::meetings::rules::Meeting;
use crate::messaging::Party;
use crate::messaging::model::{Delivery, Direction, Kind, Message, Position, TopicKey};
use crate::text;
use crate::threads::rules::Thread;
use crate::time::Time;
use crate::tui::action::Action;
use crate::tui::canvas::{boxed, cells, fitted, span, spread, width_of, wrapped};
use crate::tui::keymap::{Keymap, Place};
use crate::tui::meetings::card::Card;
use crate::tui::meetings::{MeetingsView, most_urgent};
use crate::tui::theme::Theme;
use crate::tui::{deals, prose};

/// A longer message shows this much, and the rest when it is opened.
const LONGEST_SHOWN: usize = 8_000;
const WIDEST_NAME: usize = 12;
const WIDEST_AGENT: usize = 16;
const WIDEST_CARD: u16 = 64;
/// Narrower than this, a message goes beneath its time and name rather than beside them.
const NARROWEST_BESIDE: u16 = 20;
const NARROWEST_CARD_BESIDE: u16 = 44;
/// The widest delivery mark and the space before it.
const MARK: u16 = 3;

/// Something that can be selected.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Spot {
    Message(Position),
    /// A thread's heading.
    Thread(TopicKey),
}

impl Spot {
    pub fn message(self) -> Option<Position> {
        match self {
            Self::Message(position) => Some(position),
            Self::Thread(_) => None,
        }
    }

    pub fn thread(self) -> Option<TopicKey> {
        match self {
            Self::Thread(key) => Some(key),
            Self::Message(_) => None,
        }
    }
}

pub struct Row {
    pub line: Line<'static>,
    pub spot: Spot,
    /// Where its message or thread stands in the timeline.
    pub place: Position,
    /// A separator belongs to what follows it, but is not selected with it.
    pub is_separator: bool,
    /// The line that shows what its message refers to.
    pub is_context: bool,
    /// Seeing this row reads that thread, or the messages outside threads, up to that position.
    pub reads: Option<(Option<TopicKey>, Position)>,
}

/// What a card needs besides its meeting or deal.
pub struct Cards<'a> {
    pub view: &'a MeetingsView,
    pub keymap: &'a Keymap,
    pub now: DateTime<Local>,
}

/// How one conversation is laid out.
pub struct RowLayout<'a> {
    theme: &'a Theme,
    width: u16,
    cards: Cards<'a>,
    timeline: &'a Timeline,
    contexts: &'a ContextHints,
    first_unread: Option<Position>,
    /// The peer's name and ours, padded alike.
    names: [String; 2],
}

fn day_of(at: Time) -> NaiveDate {
    at.with_timezone(&Local).date_naive()
}

impl<'a> RowLayout<'a> {
    pub fn new(
        party: &Party,
        theme: &'a Theme,
        width: u16,
        cards: Cards<'a>,
        timeline: &'a Timeline,
        contexts: &'a ContextHints,
        first_unread: Option<Position>,
    ) -> Self {
        let names = [party.name(), tr!("common.me")];
        let widest = names.iter().map(|name| text::width(name)).max().unwrap_or(0).min(WIDEST_NAME);
        Self {
            theme,
            width,
            cards,
            timeline,
            contexts,
            first_unread,
            names: names.map(|name| text::pad(&name, widest)),
        }
    }

    pub fn rows(&self, items: &[Item]) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut day = None;
        for item in items {
            let place = item.position();
            match item {
                Item::Message(message) => {
                    self.add_message(&mut rows, message, place, &mut day, self.is_first_unread(message), None)
                }
                Item::Thread { thread, at, messages, earlier, .. } => {
                    let row = |line, is_separator| Row {
                        line,
                        spot: Spot::Thread(thread.key),
                        place,
                        is_separator,
                        is_context: false,
                        reads: None,
                    };
                    // A thread that is new from its first message is new from its heading.
                    let is_new = !earlier && messages.first().is_some_and(|first| self.is_first_unread(first));
                    rows.extend(self.separator(*at, &mut day, is_new, self.width).map(|line| row(line, true)));
                    rows.push(row(self.heading(thread, messages.is_empty()), false));
                    let bar = span("│ ", self.thread_style(thread));
                    let more = earlier.then(|| vec![bar.clone(), span(tr!("thread.earlier"), self.theme.muted)]);
                    rows.extend(more.map(|line| row(line.into(), false)));
                    let mut inner_day = day;
                    for message in messages {
                        let starts_the_new = !is_new && self.is_first_unread(message);
                        self.add_message(&mut rows, message, place, &mut inner_day, starts_the_new, Some(&bar));
                    }
                }
            }
        }
        rows
    }

    fn thread_style(&self, thread: &Thread) -> Style {
        if thread.is_active() { self.theme.thread } else { self.theme.muted }
    }

    fn heading(&self, thread: &Thread, folded: bool) -> Line<'static> {
        let theme = self.theme;
        let style = self.thread_style(thread);
        let mut details = vec![text::cut(&thread.id.short(), 16).into_owned()];
        if !thread.is_active() {
            details.push(format!("✓ {}", tr!("thread.resolved")));
        }
        if folded {
            details.push(tr!("thread.messages", count = thread.replies));
        }
        let mut tail = Line::from(span(format!(" · {}", details.join(" · ")), theme.muted));
        if thread.unread > 0 {
            tail.extend([" ".into(), span(format!(" {} ", tr!("thread.new", count = thread.unread)), theme.badge)]);
        }
        let title = format!("{} {}", if folded { "▸" } else { "▾" }, text::cut(thread.title(), self.width.into()));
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
            .then(|| text::dates::day(day_of(at), self.cards.now.date_naive()));
        let labels: Vec<String> = date.into_iter().chain(is_new.then(|| tr!("chats.new_messages"))).collect();
        let theme = self.theme;
        let (line, words) = if is_new { (theme.accent, theme.accent) } else { (theme.border, theme.muted) };
        (!labels.is_empty()).then(|| rule(&labels.join(" · "), width, line, words))
    }

    fn add_message(
        &self,
        rows: &mut Vec<Row>,
        message: &Message,
        place: Position,
        day: &mut Option<NaiveDate>,
        is_new: bool,
        bar: Option<&Span<'static>>,
    ) {
        let width = self.width.saturating_sub(if bar.is_some() { 2 } else { 0 });
        let separator = self.separator(message.at, day, is_new, width).into_iter().map(|line| (line, true));
        for (mut line, is_separator) in
            separator.chain(self.message(message, width).into_iter().map(|line| (line, false)))
        {
            line.spans.splice(0..0, bar.cloned());
            // Seeing our own reply also reads what came before it.
            let reads = (!is_separator).then_some((message.topic, message.position));
            rows.push(Row {
                line,
                spot: Spot::Message(message.position),
                place,
                is_separator,
                is_context: false,
                reads,
            });
        }
        if let Some(last) = rows.last_mut() {
            last.is_context = self.contexts.of(message.position).is_some();
        }
    }

    fn message(&self, message: &Message, width: u16) -> Vec<Line<'static>> {
        let theme = self.theme;
        let (name, style) = match message.direction() {
            Direction::In => (&self.names[0], theme.peer),
            Direction::Out => (&self.names[1], theme.me),
        };
        let time = message.at.with_timezone(&Local).format("%H:%M ").to_string();
        let head = Line::from(vec![Span::styled(time, theme.muted), Span::styled(format!("{name}  "), style)]);
        let has_card = self.card_at(message).is_some() || self.deal_at(message).is_some();
        let narrowest = if has_card { NARROWEST_CARD_BESIDE } else { NARROWEST_BESIDE };
        let beside = width >= width_of(&head) + MARK + narrowest;
        let indent = if beside { width_of(&head) } else { 2 };
        let margin = if message.direction() == Direction::Out { MARK } else { MARK - 1 };
        let room = width.saturating_sub(indent + margin).max(1);

        let mut lines = self.body(message, room);
        // An agent's name stands before the delivery mark, or beneath a first line that leaves it no room.
        let mut via = message
            .agent
            .as_ref()
            .map(|name| span(tr!("agent.via", name = text::cut(name, WIDEST_AGENT)), theme.muted));
        let taken = if beside { indent + lines.first().map_or(0, width_of) } else { width_of(&head) };
        let is_crowded = |via: &mut Span| taken + 2 + cells(text::width(&via.content)) + MARK > width;
        lines.extend(via.take_if(is_crowded).map(|via| fitted(via, room)));
        if let Delivery::Failed(failure) = &message.delivery {
            lines.extend(wrapped(&tr!("message.failed", reason = failure), room, theme.danger));
        }
        if let Some(caution) = message.protection.caution() {
            lines.extend(wrapped(&format!("▲ {caution}"), room, theme.warning));
        }
        let today = self.cards.now.date_naive();
        lines.extend(self.contexts.of(message.position).map(|hit| context_hints::line(hit, today, room, theme)));
        for line in lines.iter_mut().skip(beside.into()) {
            line.spans.insert(0, " ".repeat(indent.into()).into());
        }
        match lines.first_mut() {
            Some(first) if beside => {
                first.spans.splice(0..0, head.spans);
            }
            _ => lines.insert(0, head),
        }
        let mark = match message.delivery {
            Delivery::Received => None,
            Delivery::Queued => Some(Span::styled("◌", theme.warning)),
            Delivery::Sent if message.receipt.is_some() => Some(Span::styled("✓✓", theme.muted)),
            Delivery::Sent => Some(Span::styled("✓", theme.muted)),
            Delivery::Failed(_) => Some(Span::styled("✗", theme.danger)),
        };
        if let Some((first, mark)) = lines.first_mut().zip(mark) {
            let marks: Vec<_> = via.into_iter().flat_map(|via| [via, " ".into()]).chain([mark]).collect();
            *first = spread(std::mem::take(first), marks, width);
        }
        lines
    }

    fn body(&self, message: &Message, width: u16) -> Vec<Line<'static>> {
        let theme = self.theme;
        let aside = |key: Key| wrapped(&tr!(key), width, theme.muted);
        match (message.kind, message.content()) {
            (Kind::THREAD_CREATE, _) => aside(key!("thread.started")),
            (Kind::THREAD_RESOLVE, _) => aside(key!("thread.was_resolved")),
            (Kind::THREAD_REOPEN, _) => aside(key!("thread.was_reopened")),
            (Kind::SYSTEM, _) => self.words(&format!("※ {}", message.text), width, theme.muted),
            (Kind::PROTOCOL, _) => self.card(&message.text, &tr!("chats.unsupported"), width, theme.muted),
            (Kind::UNREADABLE, _) => wrapped(&format!("▲ {}", message.summary()), width, theme.warning),
            // All of it, since the caution beneath a long one may be out of sight.
            _ if !message.protection.is_believed() => self.words(&message.summary(), width, theme.warning),
            (Kind::MEETING, _) => self.meeting(message, width),
            (Kind::DEAL, _) => self.deal(message, width),
            _ => self.words(&message.summary(), width, theme.text),
        }
    }

    fn card_at(&self, message: &Message) -> Option<&Meeting> {
        self.timeline.meetings.iter().find(|meeting| meeting.last_message == message.position)
    }

    /// A negotiation's card stands at its latest move, and each earlier one is a line.
    fn meeting(&self, message: &Message, width: u16) -> Vec<Line<'static>> {
        let Some(meeting) = self.card_at(message) else {
            return self.words(&message.summary(), width, self.theme.muted);
        };
        let Cards { view, now, .. } = self.cards;
        let is_first = most_urgent(&self.timeline.meetings, now.to_utc()).is_some_and(|it| it.key == meeting.key);
        let open_key = self.open_key(is_first.then_some(Action::AnswerMeeting));
        let name = self.names[0].trim_end().to_owned();
        let card = Card { meeting, name, clashes: view.clashes_of(meeting.key), now, theme: self.theme };
        card.boxed(width.min(WIDEST_CARD), &open_key)
    }

    /// The key that opens a card: its action's, or else those that select it.
    fn open_key(&self, action: Option<Action>) -> String {
        let key = |place, action| self.cards.keymap.key(place, action).map(|key| key.to_string()).unwrap_or_default();
        match action {
            Some(action) => key(Place::Compose, action),
            None => format!("{} {}", key(Place::Messages, Action::Up), key(Place::Messages, Action::Open)),
        }
    }

    /// Of the steps that moved a deal, a timeline holds only the latest.
    fn deal_at(&self, message: &Message) -> Option<&DealRecord> {
        let has_moved = deal_note_of(message)?.refusal.is_none() && !matches!(message.delivery, Delivery::Failed(_));
        self.timeline.deals.iter().find(|deal| has_moved && Some(deal.key) == deal_key_of(message))
    }

    /// A deal's card, or a step that changed nothing with the reason.
    fn deal(&self, message: &Message, width: u16) -> Vec<Line<'static>> {
        let Some(deal) = self.deal_at(message) else {
            return self.words(&message.summary(), width, self.theme.warning);
        };
        let is_first = deals::most_urgent(&self.timeline.deals).is_some_and(|it| it.key == deal.key);
        let card = deals::card::Card::of(deal, self.names[0].trim_end().to_owned(), self.theme);
        card.boxed(width.min(WIDEST_CARD), &self.open_key(is_first.then_some(Action::OpenDeal)))
    }

    fn words(&self, words: &str, width: u16, style: Style) -> Vec<Line<'static>> {
        let (shown, rest) = words.split_at(words.char_indices().nth(LONGEST_SHOWN).map_or(words.len(), |(at, _)| at));
        let mut lines = prose::lines(shown, width, style, self.theme);
        if !rest.is_empty() {
            lines.extend(wrapped(&tr!("chats.cut_short", count = rest.chars().count()), width, self.theme.muted));
        }
        lines
    }

    fn card(&self, title: &str, words: &str, width: u16, border: Style) -> Vec<Line<'static>> {
        let inner = width.min(WIDEST_CARD).saturating_sub(4).max(1);
        boxed(
            vec![span(title, self.theme.strong)],
            self.words(words, inner, self.theme.text),
            Vec::new(),
            inner,
            border,
        )
    }
}

/// A line across, with a label in its middle.
fn rule(label: &str, width: u16, line: Style, words: Style) -> Line<'static> {
    let room = usize::from(width.saturating_sub(cells(text::width(label)) + 2));
    let dashes = |count| Span::styled("─".repeat(count), line);
    fitted(vec![dashes(room / 2), span(format!(" {label} "), words), dashes(room - room / 2)], width)
}
