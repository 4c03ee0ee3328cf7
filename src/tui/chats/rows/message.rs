//! One message as lines: its time and author, what it answers, its words, its file and its marks.

use chrono::Local;
use ratatui::layout::Size;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use super::{Names, Part, RowLayout};
use crate::i18n::Key;
use crate::messaging::model::{Delivery, FileState, Kind, Message};
use crate::text;
use crate::tui::action::Action;
use crate::tui::canvas::{cells, fitted, span, spread, width_of, wrapped};
use crate::tui::chats::context_hints;
use crate::tui::keymap::Place;
use crate::tui::theme::Theme;
use crate::tui::{pictures, prose};

/// A message of more rows than this folds, and shows so many of them.
const FOLDS_ABOVE: usize = 24;
const SHOWN_WHEN_FOLDED: usize = 12;
/// No more characters of a folded message are laid out.
const LONGEST_START: usize = 8_000;
const WIDEST_AGENT: usize = 16;
/// Narrower than this, a message goes beneath its time and name rather than beside them.
const NARROWEST_BESIDE: u16 = 20;
const NARROWEST_CARD_BESIDE: u16 = 44;
/// The widest delivery mark between two people, and the space before it.
const MARK: u16 = 3;

pub(super) type Lines = Vec<(Line<'static>, Part)>;

fn plain(lines: Vec<Line<'static>>) -> Lines {
    lines.into_iter().map(|line| (line, Part::Words)).collect()
}

/// Enough of a text to tell whether it folds.
fn start_of(words: &str) -> &str {
    let by_length = words.char_indices().nth(LONGEST_START).map_or(words.len(), |(at, _)| at);
    let start = words.split_at(by_length).0;
    start.match_indices('\n').nth(2 * FOLDS_ABOVE).map_or(start, |(at, _)| start.split_at(at).0)
}

/// The line above a reply: whom it answers, and how their message begins.
pub fn answered_line(answered: &Message, names: &Names, width: u16, theme: &Theme) -> Line<'static> {
    let name = names.of(&answered.author);
    let name = Span::styled(name.content, name.style.remove_modifier(Modifier::BOLD));
    let caution = if answered.protection.is_believed() { "" } else { "▲ " };
    let words = span(format!(" {caution}{}", prose::opening(&answered.summary(), theme)), theme.muted);
    fitted(vec![span("╭ ", theme.muted), name, words], width)
}

impl RowLayout<'_> {
    /// The lines of a message that starts at column `left`.
    pub(super) fn message(&self, message: &Message, left: u16, width: u16) -> Lines {
        let theme = self.theme;
        let time = message.at.with_timezone(&Local).format("%H:%M ").to_string();
        let mut head = Line::from(Span::styled(time, theme.muted));
        // A notice names its author itself, and starts further left than anybody's words can.
        if message.kind == Kind::GROUP_CHANGE {
            head.push_span(span("· ", theme.muted));
        } else {
            head.extend([self.names.padded(&message.author), "  ".into()]);
        }
        let narrowest = if self.has_card(message) { NARROWEST_CARD_BESIDE } else { NARROWEST_BESIDE };
        // A grid needs the whole width, and is not its last voter's.
        let caption = self.poll_caption(message);
        let beside = caption.is_none() && width >= width_of(&head) + MARK + narrowest;
        if let Some(caption) = caption {
            head.push_span(span(caption, theme.muted));
            head = fitted(head, width);
        }
        let indent = if beside { width_of(&head) } else { 2 };
        let (mark, mark_width) = self.mark(message);
        let room = width.saturating_sub(indent + mark_width + 1).max(1);

        let mut lines = self.content(message, left + indent, room);
        // An agent's name stands before the delivery mark, or beneath a first line that leaves it no room.
        let via = message.agent.as_ref().map(|name| tr!("agent.via", name = text::cut(name, WIDEST_AGENT)));
        let mut via = via.map(|via| span(via, theme.muted));
        let taken = if beside { indent + lines.first().map_or(0, |(line, _)| width_of(line)) } else { width_of(&head) };
        let is_crowded = |via: &mut Span| taken + 3 + cells(text::width(&via.content)) + mark_width > width;
        lines.extend(via.take_if(is_crowded).map(|via| (fitted(via, room), Part::Words)));
        lines.extend(self.footnotes(message, room));
        for (line, _) in lines.iter_mut().skip(beside.into()) {
            line.spans.insert(0, " ".repeat(indent.into()).into());
        }
        match lines.first_mut() {
            Some((first, _)) if beside => {
                first.spans.splice(0..0, head.spans);
            }
            _ => lines.insert(0, (head, Part::Words)),
        }
        if let Some(((first, _), mark)) = lines.first_mut().zip(mark) {
            let marks: Vec<_> = via.into_iter().flat_map(|via| [via, " ".into()]).chain([mark]).collect();
            *first = spread(std::mem::take(first), marks, width);
        }
        lines
    }

    /// What its author put in it, for a space that starts at column `x`.
    fn content(&self, message: &Message, x: u16, width: u16) -> Lines {
        let aside = self.theme.muted.add_modifier(Modifier::ITALIC);
        if message.is_deleted {
            return plain(wrapped(&message.summary(), width, aside));
        }
        let mut lines = Vec::new();
        if message.header.is_forwarded {
            lines.push((fitted(span(format!("» {}", tr!("row.forwarded")), aside), width), Part::Words));
        }
        lines.extend(self.answered(message, width));
        lines.extend(self.file(message, x, width));
        if message.header.file.is_none() || !message.text.is_empty() {
            lines.extend(self.body(message, width));
        }
        self.add_tags(&mut lines, message, width);
        lines
    }

    fn footnotes(&self, message: &Message, width: u16) -> Lines {
        let theme = self.theme;
        let mut lines = self.reactions(message, width);
        if let Delivery::Failed(failure) = &message.delivery {
            lines.extend(wrapped(&tr!("message.failed", reason = failure), width, theme.danger));
        }
        if let Some(caution) = message.protection.caution() {
            lines.extend(wrapped(&format!("▲ {caution}"), width, theme.warning));
        }
        let today = self.surroundings.now.date_naive();
        let context = self.contexts.of(message.position).filter(|_| !message.is_deleted);
        let context = context.map(|hit| (context_hints::line(hit, today, width, theme), Part::Context));
        plain(lines).into_iter().chain(context).collect()
    }

    fn answered(&self, message: &Message, width: u16) -> Option<(Line<'static>, Part)> {
        message.header.reply_to.as_ref()?;
        let muted = self.theme.muted;
        let Some(answered) = self.timeline.answered.get(&message.position) else {
            return Some((fitted(span(format!("╭ {}", tr!("row.answered_is_missing")), muted), width), Part::Words));
        };
        Some((answered_line(answered, &self.names, width, self.theme), Part::Answered(answered.position)))
    }

    fn file(&self, message: &Message, x: u16, width: u16) -> Lines {
        let theme = self.theme;
        let (Some(file), Some(transfer)) = (&message.header.file, self.timeline.files.get(&message.position)) else {
            return Vec::new();
        };
        let style = match message.file_state {
            Some(FileState::Failed) => theme.danger,
            Some(FileState::Sending | FileState::Fetching) => theme.accent,
            _ => theme.muted,
        };
        let status = span(format!(" · {}", transfer.status), style);
        // The name gives way in its middle, since its ending says what it is.
        let room = usize::from(width).saturating_sub(text::width(&status.content) + 2).max(usize::from(width) / 2);
        let name = span(text::cut_middle(&file.name(), room), theme.text);
        let mut lines = plain(vec![fitted(vec![span("▣ ", theme.accent), name, status], width)]);
        let most_rows = pictures::most_rows(self.surroundings.window, theme.depth);
        if let Some(cells) = pictures::cells_for(message, Size::new(width, most_rows)) {
            lines.extend((0..cells.height).map(|row| (Line::default(), Part::Picture { x, cells, row })));
        }
        // One of ours that has failed says why like any message.
        if let Some(problem) = transfer.problem.as_ref().filter(|_| !matches!(message.delivery, Delivery::Failed(_))) {
            lines.extend(plain(wrapped(problem, width, theme.danger)));
        }
        lines
    }

    fn body(&self, message: &Message, width: u16) -> Lines {
        let theme = self.theme;
        let aside = |key: Key| plain(wrapped(&tr!(key), width, theme.muted));
        let words = || if message.header.file.is_some() { message.text.clone() } else { message.summary() };
        match message.kind {
            Kind::THREAD_CREATE => aside(key!("thread.started")),
            Kind::THREAD_RESOLVE => aside(key!("thread.was_resolved")),
            Kind::THREAD_REOPEN => aside(key!("thread.was_reopened")),
            Kind::TIMER => plain(wrapped(&format!("◷ {}", message.summary()), width, theme.muted)),
            Kind::GROUP_CHANGE => plain(wrapped(&message.summary(), width, theme.muted)),
            Kind::SYSTEM => self.words(message, &format!("※ {}", message.text), width, theme.muted),
            Kind::PROTOCOL => {
                let words = message.structured_line().unwrap_or_else(|| tr!("chats.unsupported"));
                plain(self.card(&message.text, &words, width, theme.muted))
            }
            Kind::UNREADABLE => plain(wrapped(&format!("▲ {}", message.summary()), width, theme.warning)),
            // All of it, since the caution beneath a long one may be out of sight.
            _ if !message.protection.is_believed() => self.words(message, &words(), width, theme.warning),
            Kind::MEETING => plain(self.meeting(message, width)),
            Kind::POLL => plain(self.poll(message, width)),
            Kind::DEAL => plain(self.deal(message, width)),
            _ => self.words(message, &words(), width, theme.text),
        }
    }

    /// Text, folded if it is long and has not been unfolded.
    fn words(&self, message: &Message, words: &str, width: u16, style: Style) -> Lines {
        let is_unfolded = self.unfolded.contains(&message.position);
        let shown = if is_unfolded { words } else { start_of(words) };
        let found = self.found.filter(|(position, _)| *position == message.position).map(|(_, found)| found);
        let (lines, found_row) = prose::lines_marking(shown, found, width, style, self.theme);
        let mut lines = plain(lines);
        if let Some((_, part)) = found_row.and_then(|row| lines.get_mut(row)) {
            *part = Part::Found;
        }
        if lines.len() <= FOLDS_ABOVE && start_of(words).len() == words.len() {
            return lines;
        }
        let label = match words.lines().count() {
            _ if is_unfolded => format!("▴ {}", tr!("row.fold")),
            count if count > FOLDS_ABOVE => format!("▸ {}", tr!("row.unfold_lines", count = count)),
            _ => format!("▸ {}", tr!("row.unfold_characters", count = words.chars().count())),
        };
        if !is_unfolded {
            lines.truncate(SHOWN_WHEN_FOLDED);
        }
        let keys = format!("  {} {}", self.key(Place::Messages, Action::Up), self.key(Place::Messages, Action::Fold));
        lines.push((fitted(vec![span(label, self.theme.accent), span(keys, self.theme.muted)], width), Part::Fold));
        lines
    }
}
