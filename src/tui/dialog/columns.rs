//! Saying which column of a sheet is which.

use std::cell::Cell;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::{Dialog, Flow, Hint, Tone, hint, steps_of};
use crate::error::Error;
use crate::formats::columns::{Choices, ColumnField, Layout, label_of};
use crate::text;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, row, span, take_bottom, take_top, width_of};
use crate::tui::keymap::Key;
use crate::tui::mouse::span_areas;
use crate::tui::theme::Theme;

const WIDTH: u16 = 90;
/// The clickable parts. Rows follow the options.
const BUTTON: usize = 0;
const FIRST_OPTION: usize = 1;
const FIRST_ROW: usize = 100;

type Submit<F> = Box<dyn Fn(&mut App, Choices<F>)>;

pub struct Columns<F> {
    layout: Layout<F>,
    /// The columns that hold something.
    shown: Vec<usize>,
    /// 0 is the question about the first row, and the shown columns follow.
    chosen: usize,
    /// The first of the shown columns that is in view.
    top: Cell<usize>,
    fault: Option<String>,
    submit: Submit<F>,
}

impl<F: ColumnField> Columns<F> {
    /// `submit` is to call [`App::submit`], which closes the dialog or has it show the error.
    pub fn new(layout: Layout<F>, submit: impl Fn(&mut App, Choices<F>) + 'static) -> Self {
        let shown = layout.filled();
        let chosen = shown.len().min(1);
        Self { layout, shown, chosen, top: Cell::new(0), fault: None, submit: Box::new(submit) }
    }

    fn fields() -> Vec<Option<F>> {
        F::ALL.iter().map(|(field, ..)| Some(*field)).chain([None]).collect()
    }

    fn chosen_column(&self) -> Option<usize> {
        self.shown.get(self.chosen.checked_sub(1)?).copied()
    }

    /// What the chosen row can be set to, and which of those it is.
    fn options(&self) -> (Vec<String>, usize) {
        let Some(column) = self.chosen_column() else {
            return (vec![tr!("columns.headings"), tr!("columns.data")], usize::from(!self.layout.has_headings));
        };
        let fields = Self::fields();
        let current = fields.iter().position(|field| *field == self.layout.columns[column].field);
        (fields.into_iter().map(label_of).collect(), current.unwrap_or_default())
    }

    fn set(&mut self, option: usize) {
        self.fault = None;
        if let Some(column) = self.chosen_column() {
            self.layout.columns[column].field = Self::fields().get(option).copied().flatten();
        } else {
            self.layout.has_headings = option == 0;
            self.shown = self.layout.filled();
        }
    }

    /// The options on as many rows as they need.
    fn option_lines((labels, current): (Vec<String>, usize), width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let mut lines: Vec<Line> = Vec::new();
        for (index, label) in labels.iter().enumerate() {
            let option = if index == current {
                span(format!("[{label}]"), theme.accent)
            } else {
                span(format!(" {label} "), theme.muted)
            };
            match lines.last_mut().filter(|line| width_of(line) + cells(text::width(&option.content)) <= width) {
                Some(line) => line.push_span(option),
                None => lines.push(option.into()),
            }
        }
        lines
    }

    /// One row of the table: a column's name, its values and its field.
    fn table_line(parts: [(String, Style); 3], width: u16) -> Line<'static> {
        let labels = Self::fields().into_iter().map(label_of).chain([tr!("columns.headings")]);
        let field_width = labels.map(|label| text::width(&label)).max().unwrap_or_default() + 4;
        let rest = usize::from(width).saturating_sub(field_width + 1);
        let name_width = rest * 9 / 20;
        let widths = [name_width, rest - name_width, field_width + 1];
        let cell = |((words, style), width): ((String, _), usize)| {
            span(text::pad(&text::cut(&words, width.saturating_sub(1)), width), style)
        };
        parts.into_iter().zip(widths).map(cell).collect()
    }

    fn draw_row(&self, canvas: &mut Canvas, area: Rect, index: usize) {
        let theme = canvas.theme;
        let (name, values, field, is_used) = match index.checked_sub(1).map(|index| self.shown[index]) {
            Some(column) => {
                let field = self.layout.columns[column].field;
                let name = format!("{:>2} {}", column + 1, self.layout.heading(column));
                (name, self.layout.values(column).join(" · "), label_of(field), field.is_some())
            }
            None => {
                let firsts = self.layout.columns.iter().map(|column| column.first.as_str());
                let firsts: Vec<_> = firsts.filter(|first| !first.is_empty()).take(10).collect();
                let kind = if self.layout.has_headings { tr!("columns.headings") } else { tr!("columns.data") };
                (tr!("columns.first_row"), firsts.join(" · "), kind, true)
            }
        };
        let is_chosen = index == self.chosen;
        let field = if is_chosen { format!("‹ {field} ›") } else { format!("  {field}") };
        let field_style = if is_used { theme.accent } else { theme.muted };
        let parts = [(name, theme.text), (values, theme.muted), (field, field_style)];
        let mut line = Self::table_line(parts, area.width.saturating_sub(1));
        line.spans.insert(0, theme.pointer(is_chosen));
        canvas.line(area, &line);
        canvas.dialog_part(area, FIRST_ROW + index);
        if is_chosen {
            canvas.buffer.set_style(area, theme.selection);
        }
    }

    fn draw_table(&self, canvas: &mut Canvas, mut area: Rect) {
        let titles = [tr!("columns.column"), tr!("columns.values"), format!("  {}", tr!("columns.field"))];
        let mut titles = Self::table_line(titles.map(|it| (it, canvas.theme.strong)), area.width.saturating_sub(1));
        titles.spans.insert(0, " ".into());
        canvas.line(take_top(&mut area, 1), &titles);
        let height = usize::from(area.height).max(1);
        let place = self.chosen.saturating_sub(1);
        let top = self.top.get().clamp((place + 1).saturating_sub(height), place);
        self.top.set(top.min(self.shown.len().saturating_sub(height)));
        for (offset, index) in (0..area.height).zip(self.top.get()..self.shown.len()) {
            self.draw_row(canvas, row(area, offset), index + 1);
        }
    }

    /// Where the choice is among the columns, and how many are not listed.
    fn position(&self) -> String {
        let place = (self.chosen > 0).then(|| tr!("columns.place", number = self.chosen, total = self.shown.len()));
        let hidden = self.layout.columns.len() - self.shown.len();
        let hidden = (hidden > 0).then(|| tr!("columns.empty", count = hidden));
        place.into_iter().chain(hidden).collect::<Vec<_>>().join(" · ")
    }
}

impl<F: ColumnField> Dialog for Columns<F> {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Flow {
        let key = Key::from(event);
        let (options, current) = self.options();
        match key.code {
            KeyCode::Esc => return Flow::Close,
            KeyCode::Enter => return self.click(BUTTON, app),
            KeyCode::Right | KeyCode::Char(' ') => self.set((current + 1) % options.len()),
            KeyCode::Left => self.set((current + options.len() - 1) % options.len()),
            KeyCode::Delete | KeyCode::Backspace if self.chosen > 0 => self.set(options.len() - 1),
            KeyCode::Home => self.scroll(isize::MIN),
            KeyCode::End => self.scroll(isize::MAX),
            _ => self.scroll(steps_of(key).unwrap_or_default()),
        }
        Flow::Stay
    }

    fn click(&mut self, part: usize, app: &mut App) -> Flow {
        match part {
            BUTTON => (self.submit)(app, self.layout.choices()),
            FIRST_ROW.. => self.chosen = (part - FIRST_ROW).min(self.shown.len()),
            _ => self.set(part - FIRST_OPTION),
        }
        Flow::Stay
    }

    fn scroll(&mut self, rows: isize) {
        self.chosen = self.chosen.saturating_add_signed(rows).min(self.shown.len());
    }

    fn fail(&mut self, error: &Error) {
        self.fault = Some(error.to_string());
    }

    fn draw(&self, canvas: &mut Canvas, _: &App) {
        let theme = canvas.theme;
        let width = canvas.dialog_width(WIDTH);
        // Room for the fields is kept on every row, so that the dialog holds still.
        let fields = Self::fields().into_iter().map(label_of).collect();
        let option_rows = cells(Self::option_lines((fields, 0), width, theme).len());
        let fault = self.fault.as_ref().map_or_else(Vec::new, |fault| Tone::Fault.lines(fault, width, theme));
        let height = cells(self.shown.len() + fault.len() + 6).saturating_add(option_rows);
        let mut area = canvas.overlay(&tr!("columns.title"), width, height);

        let button = Line::from(canvas.button(&tr!("columns.continue"), true));
        let button_area = Rect { width: width_of(&button).min(area.width), ..take_bottom(&mut area, 1) };
        canvas.line(button_area, &button);
        canvas.dialog_part(button_area, BUTTON);
        canvas.lines(take_bottom(&mut area, cells(fault.len())), &fault);
        take_bottom(&mut area, 1);

        let options = Self::option_lines(self.options(), width, theme);
        let option_area = take_bottom(&mut area, option_rows);
        canvas.lines(option_area, &options);
        let places = (0..).zip(&options).flat_map(|(index, line)| span_areas(line, row(option_area, index)));
        for (index, (place, _)) in places.enumerate() {
            canvas.dialog_part(place, FIRST_OPTION + index);
        }
        let rule = take_bottom(&mut area, 1);
        canvas.line(rule, &span("─".repeat(width.into()), theme.border).into());
        let position = self.position();
        if !position.is_empty() {
            canvas.label(rule, span(position, theme.muted).into(), true);
        }

        self.draw_row(canvas, take_top(&mut area, 1), 0);
        take_top(&mut area, 1);
        self.draw_table(canvas, area);
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            hint("↑↓", key!("dialog.choose")),
            hint("←→", key!("columns.change")),
            hint("Enter", key!("columns.continue")),
            hint("Esc", key!("dialog.close")),
        ]
    }
}
