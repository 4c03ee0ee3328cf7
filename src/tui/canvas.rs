//! Drawing helpers that are safe at any size.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::field::TextField;
use super::mouse::Region;
use super::painter::{Frame, clear_for_overlay};
use super::pictures::Placement;
use super::theme::Theme;
use crate::text;

/// One frame being drawn.
pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: &'a Theme,
    /// Where the real cursor goes, so that an input method's candidates appear beside the text.
    caret: Option<Position>,
    pub regions: Vec<Region>,
    /// The pictures that the terminal draws by itself.
    pub placements: Vec<Placement>,
    /// While a dialog without the focus is drawn: the compose box, which has it.
    focus_beneath: Option<Rect>,
    /// Where the latest dialog lies, with its border.
    overlaid: Rect,
}

/// Anyone's text as a span: on one line, and inert.
pub fn span(words: impl AsRef<str>, style: Style) -> Span<'static> {
    Span::styled(text::inert_line(words.as_ref()).into_owned(), style)
}

/// Anyone's text as inert lines of at most `width` cells.
pub fn wrapped(words: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let words = text::inert(words);
    text::wrap(&words, width.into())
        .into_iter()
        .map(|row| Span::styled(row.trim_end().to_owned(), style).into())
        .collect()
}

pub fn width_of(line: &Line) -> u16 {
    cells(line.spans.iter().map(|span| text::width(&span.content)).sum())
}

/// A count as a size on the screen.
pub fn cells(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}

/// Cuts a line to `width` cells, ending it with `…` if that loses anything.
pub fn fitted<'a>(line: impl Into<Line<'a>>, width: u16) -> Line<'a> {
    let mut line = line.into();
    let mut left = usize::from(width);
    line.spans.retain_mut(|span| {
        let room = left;
        let needed = text::width(&span.content);
        if needed > room {
            span.content = text::cut(&span.content, room).into_owned().into();
        }
        left = room.saturating_sub(needed);
        room > 0
    });
    line
}

/// `left` and `right` at the two ends of `width` cells. The left one gives way.
pub fn spread<'a>(left: impl Into<Line<'a>>, right: impl Into<Line<'a>>, width: u16) -> Line<'a> {
    let right = fitted(right, width);
    let room = width - width_of(&right).min(width);
    let mut line = fitted(left, if right.spans.is_empty() { room } else { room.saturating_sub(1) });
    line.push_span(" ".repeat(room.saturating_sub(width_of(&line)).into()));
    line.extend(right.spans);
    line
}

/// A card around lines that are `inner` cells wide, with words in its top and bottom edges.
pub fn boxed<'a>(
    top: Vec<Span<'a>>,
    body: Vec<Line<'a>>,
    bottom: Vec<Span<'a>>,
    inner: u16,
    border: Style,
) -> Vec<Line<'a>> {
    let edge = |[left, right]: [&str; 2], words: Vec<Span<'a>>| {
        let gap = if words.is_empty() { "─" } else { " " };
        let mut line = fitted(words, inner);
        let dashes = "─".repeat(inner.saturating_sub(width_of(&line)).into());
        line.spans.insert(0, span(format!("{left}{gap}"), border));
        line.push_span(span(format!("{gap}{dashes}{right}"), border));
        line
    };
    let body = body.into_iter().map(|mut line| {
        line.spans.insert(0, span("│ ", border));
        spread(line, span("│", border), inner + 4)
    });
    [edge(["╭", "╮"], top)].into_iter().chain(body).chain([edge(["╰", "╯"], bottom)]).collect()
}

/// The `index`th row of an area. Past its end the row is empty.
pub fn row(area: Rect, index: u16) -> Rect {
    Rect { y: area.y.saturating_add(index), height: u16::from(index < area.height), ..area }
}

/// Takes rows off the top of an area.
pub fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    *area = Rect { y: taken.bottom(), height: area.height - taken.height, ..*area };
    taken
}

pub fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let rest = take_top(area, area.height.saturating_sub(rows));
    std::mem::replace(area, rest)
}

pub fn take_left(area: &mut Rect, columns: u16) -> Rect {
    let taken = Rect { width: columns.min(area.width), ..*area };
    *area = Rect { x: taken.right(), width: area.width - taken.width, ..*area };
    taken
}

pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

impl Canvas<'_> {
    /// Runs a view on a blank buffer and returns the caret and the pictures that it set.
    pub fn paint(buffer: &mut Buffer, theme: &Theme, view: impl FnOnce(&mut Canvas)) -> Frame {
        if theme.text != Style::new() {
            buffer.set_style(buffer.area, theme.text);
        }
        let mut canvas = Canvas {
            buffer,
            theme,
            caret: None,
            regions: Vec::new(),
            placements: Vec::new(),
            focus_beneath: None,
            overlaid: Rect::ZERO,
        };
        view(&mut canvas);
        // A wide character resets the cell under its second half, which shows once a dialog covers the first.
        if let Some(background) = theme.text.bg {
            for cell in canvas.buffer.content.iter_mut().filter(|cell| cell.bg == Color::Reset) {
                cell.bg = background;
            }
        }
        Frame { caret: canvas.caret, placements: canvas.placements }
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Draws on the area's first row.
    pub fn line(&mut self, area: Rect, line: &Line) {
        let area = area.intersection(self.area());
        if !area.is_empty() {
            self.buffer.set_line(area.x, area.y, line, area.width);
        }
    }

    pub fn lines<'a>(&mut self, area: Rect, lines: impl IntoIterator<Item = &'a Line<'a>>) {
        for (index, line) in (0..area.height).zip(lines) {
            self.line(row(area, index), line);
        }
    }

    /// Draws lines in the middle of an area, each centred.
    pub fn centre(&mut self, area: Rect, lines: &[Line]) {
        let block = centred(area, area.width, cells(lines.len()));
        for (index, line) in (0..).zip(lines) {
            self.line(centred(row(block, index), width_of(line), 1), line);
        }
    }

    /// Draws a border with a title, and returns the area inside it.
    pub fn panel<'a>(&mut self, area: Rect, title: impl Into<Line<'a>>, focused: bool) -> Rect {
        let style = if focused { self.theme.focused_border } else { self.theme.border };
        Block::bordered().border_type(BorderType::Rounded).border_style(style).render(area, self.buffer);
        self.label(row(area, 0), title.into(), false);
        area.inner(Margin::new(1, 1))
    }

    /// Writes on one row of a border, at its left or right end.
    pub fn label(&mut self, border: Rect, label: Line, at_the_right: bool) {
        if label.spans.is_empty() || border.width < 6 || border.is_empty() {
            return;
        }
        let label = fitted(label, border.width - 4);
        let width = width_of(&label) + 2;
        let x = if at_the_right { border.right() - 1 - width } else { border.x + 1 };
        let area = Rect { x, width, ..border };
        self.clear(area);
        self.line(area.inner(Margin::new(1, 0)), &label);
    }

    /// The first row of a panel's list to show, so that the selected one is in view. Marks the border if there are more.
    pub fn scrolled(&mut self, panel: Rect, selected: usize, count: usize, shown: usize) -> usize {
        let hidden = count.saturating_sub(shown);
        let first = selected.saturating_sub(shown / 2).min(hidden);
        if first < hidden {
            self.mark_more(panel, tr!("dialog.more"));
        }
        first
    }

    pub fn mark_more(&mut self, panel: Rect, words: String) {
        self.label(row(panel, panel.height.saturating_sub(1)), span(words, self.theme.accent).into(), true);
    }

    /// Fades all that is drawn, opens a dialog around content of this size, and returns the content's area.
    pub fn overlay(&mut self, title: &str, width: u16, height: u16) -> Rect {
        let mut room = self.area();
        take_bottom(&mut room, 1);
        let spared = self.focus_beneath.unwrap_or_default();
        let faded = Style::new().add_modifier(Modifier::DIM).remove_modifier(Modifier::BOLD | Modifier::REVERSED);
        for position in room.positions().filter(|position| !room.is_empty() && !spared.contains(*position)) {
            self.buffer[position].set_style(faded);
        }
        self.regions.clear();
        self.placements.clear();
        // The top bar shows the connection, which matters in a dialog too.
        take_top(&mut room, 1);
        if height.saturating_add(2) <= room.height.saturating_sub(spared.height) {
            take_bottom(&mut room, spared.height);
        }
        let padding = u16::from(height.saturating_add(4) <= room.height);
        let area = centred(room, width.saturating_add(6), height.saturating_add(2 + 2 * padding));
        self.caret = self.caret.filter(|caret| spared.contains(*caret) && !area.contains(*caret));
        self.overlaid = area;
        self.clear(area);
        self.panel(area, span(title, self.theme.strong), self.dialog_has_focus()).inner(Margin::new(2, padding))
    }

    pub fn has_dialog(&self) -> bool {
        !self.overlaid.is_empty()
    }

    /// Writes at the right of the latest dialog's top edge, or of its bottom edge if the title leaves no room.
    pub fn label_dialog(&mut self, title: &str, label: Span) {
        let needed = text::width(title) + text::width(&label.content) + 7;
        let edge = if needed <= self.overlaid.width.into() { 0 } else { self.overlaid.height.saturating_sub(1) };
        self.label(row(self.overlaid, edge), label.into(), true);
    }

    /// Blanks all but the hint line for a dialog without a border, and returns that area.
    pub fn cover_all(&mut self) -> Rect {
        let mut area = self.area();
        take_bottom(&mut area, 1);
        self.regions.clear();
        self.placements.clear();
        self.caret = None;
        self.clear(area);
        area
    }

    /// Draws a dialog that leaves the focus and the caret in the compose box, and returns where it lies.
    pub fn without_focus(&mut self, compose_box: Rect, dialog: impl FnOnce(&mut Self)) -> Rect {
        self.focus_beneath = Some(compose_box);
        dialog(self);
        self.focus_beneath = None;
        self.overlaid
    }

    pub fn dialog_has_focus(&self) -> bool {
        self.focus_beneath.is_none()
    }

    /// A dialog's button. The chosen one is marked only while Enter would press it.
    pub fn button(&self, label: &str, is_chosen: bool) -> Span<'static> {
        if is_chosen && self.dialog_has_focus() {
            span(format!("› {label}  "), self.theme.badge)
        } else {
            span(format!("  {label}  "), self.theme.accent)
        }
    }

    /// How wide a dialog's content can be, if it would like this much.
    pub fn dialog_width(&self, wanted: u16) -> u16 {
        wanted.min(self.area().width.saturating_sub(6))
    }

    /// Draws a text field, with a hint while it is empty.
    pub fn field(&mut self, area: Rect, field: &TextField, placeholder: &str, focused: bool) {
        let caret = field.draw(area, self.buffer, self.theme.text);
        if field.is_empty() {
            self.line(area, &fitted(span(placeholder, self.theme.muted), area.width));
        }
        if focused {
            self.caret = Some(caret);
        }
    }

    fn clear(&mut self, area: Rect) {
        clear_for_overlay(self.buffer, area);
        self.buffer.set_style(area, self.theme.text);
    }
}

impl Theme {
    /// A count that stands out, or nothing for zero.
    pub fn count(&self, count: u32) -> Option<Span<'static>> {
        (count > 0).then(|| Span::styled(if count > 999 { " 999+ ".into() } else { format!(" {count} ") }, self.badge))
    }

    /// The mark beside a list's row.
    pub fn pointer(&self, selected: bool) -> Span<'static> {
        Span::styled(if selected { "▌" } else { " " }, self.accent)
    }

    /// Keys and what they do, as many as fit. The last one always stays.
    pub fn hints(&self, hints: &[(String, String)], width: u16) -> Line<'static> {
        let one = |(key, meaning): &(String, String)| {
            Line::from(vec![" ".into(), span(key, self.accent), " ".into(), span(meaning, self.muted), " ".into()])
        };
        let Some((last, others)) = hints.split_last() else { return Line::default() };
        let last = one(last);
        let mut line = Line::default();
        let mut used = width_of(&last);
        for hint in others.iter().map(one) {
            if used + width_of(&hint) <= width {
                used += width_of(&hint);
                line.extend(hint.spans);
            }
        }
        line.extend(last.spans);
        line
    }
}
