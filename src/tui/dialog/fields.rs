//! Labelled fields, typed or chosen, one of which has the caret.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Hint, Note, Options, Tone, hint};
use crate::oceanbus::OpenId;
use crate::text;
use crate::tui::canvas::{Canvas, cells, row, span, take_left, take_top, wrapped};
use crate::tui::field::{Edit, TextField};
use crate::tui::keymap::Key;
use crate::tui::mouse::span_areas;
use crate::tui::theme::Theme;

const MAX_ROWS_OF_A_FIELD: u16 = 3;
/// A click names a field, and in multiples of this one of its options.
const PARTS_OF_AN_OPTION: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outcome {
    Editing,
    Submitted,
    Cancelled,
}

struct Field {
    label: String,
    placeholder: String,
    required: bool,
    text: TextField,
    /// With these, nothing is typed.
    options: Option<Options>,
    /// A doubt about the text that it was given. It stands until the text is changed or, if there is any, kept with Tab.
    question: Option<String>,
}

impl Field {
    fn typed(label: String, value: &str, placeholder: String, required: bool) -> Self {
        Self {
            label,
            placeholder,
            required,
            text: TextField::single_line().with_text(value),
            options: None,
            question: None,
        }
    }

    fn value(&self) -> String {
        self.options.as_ref().map_or_else(|| self.text.text(), Options::value)
    }

    fn is_empty(&self) -> bool {
        self.value().trim().is_empty()
    }

    fn key(&mut self, event: KeyEvent) -> Option<Edit> {
        match &mut self.options {
            Some(options) => options.key(event.into()).then_some(Edit::Changed),
            None => Some(self.text.handle_key(event)),
        }
    }

    fn height(&self, width: u16) -> u16 {
        match &self.options {
            Some(options) => cells(options.lines(width, false, &Theme::default()).len()),
            None => self.text.height(width).clamp(1, MAX_ROWS_OF_A_FIELD),
        }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, index: usize, focused: bool) {
        let Some(options) = &self.options else { return canvas.field(area, &self.text, &self.placeholder, focused) };
        let lines = options.lines(area.width, focused, canvas.theme);
        canvas.lines(area, &lines);
        let spans = (0..).zip(&lines).flat_map(|(number, line)| span_areas(line, row(area, number)));
        for (option, (place, _)) in (1..).zip(spans.filter(|(_, words)| !words.trim().is_empty())) {
            canvas.dialog_part(place, index + option * PARTS_OF_AN_OPTION);
        }
    }
}

#[derive(Default)]
pub struct Fields {
    fields: Vec<Field>,
    focused: usize,
    /// The field that a pasted address goes to, wherever the caret is.
    for_addresses: Option<usize>,
    pub error: Option<String>,
    pub notes: Vec<Note>,
}

impl Fields {
    /// Enter goes to a required field that is still empty before it submits. The caret starts in the first such.
    pub fn required(mut self, label: String, value: &str, placeholder: String) -> Self {
        self.fields.push(Field::typed(label, value, placeholder, true));
        self.focused = self.first_missing().unwrap_or(0);
        self
    }

    pub fn optional(mut self, label: String, value: &str, placeholder: String) -> Self {
        self.fields.push(Field::typed(label, value, placeholder, false));
        self
    }

    /// A field that is chosen rather than typed. Its text is the chosen values, with commas between them.
    pub fn choice(mut self, label: String, options: Options) -> Self {
        let field = Field::typed(label, "", String::new(), options.needs_a_tick());
        self.fields.push(Field { options: Some(options), ..field });
        self
    }

    /// Asks this beneath the field added last. Nothing is submitted while the question stands.
    pub fn asking(mut self, question: Option<String>) -> Self {
        if let Some(field) = self.fields.last_mut() {
            field.question = question;
        }
        self
    }

    pub fn question(&self, field: usize) -> Option<&String> {
        self.fields.get(field)?.question.as_ref()
    }

    /// Has typing replace the text of the field added last.
    pub fn selected(mut self) -> Self {
        if let Some(field) = self.fields.last_mut() {
            field.text.select_all();
        }
        self
    }

    /// Has the field added last take any address that is pasted.
    pub fn taking_addresses(self) -> Self {
        Self { for_addresses: self.fields.len().checked_sub(1), ..self }
    }

    /// The fields' text, in order.
    pub fn values<const N: usize>(&self) -> [String; N] {
        std::array::from_fn(|index| self.fields.get(index).map(Field::value).unwrap_or_default())
    }

    fn has_note(&self, field: usize, tone: Tone) -> bool {
        self.notes.iter().any(|note| note.field == field && note.tone == tone)
    }

    fn is_missing(&self, index: usize) -> bool {
        let field = &self.fields[index];
        field.required && field.is_empty() && !self.has_note(index, Tone::Optional)
    }

    /// The first field with a question, or else the first that is empty or at fault.
    fn first_missing(&self) -> Option<usize> {
        let asked = self.fields.iter().position(|field| field.question.is_some());
        asked.or_else(|| (0..self.fields.len()).find(|it| self.is_missing(*it) || self.has_note(*it, Tone::Fault)))
    }

    pub fn focus_what_needs_the_user(&mut self) {
        self.focused = self.first_missing().unwrap_or(0);
    }

    /// Whether the caret is in this field, which is at fault and asks nothing.
    pub fn is_stuck_in(&self, field: usize) -> bool {
        self.focused == field && self.has_note(field, Tone::Fault) && self.question(field).is_none()
    }

    fn why_not_yet(&self, index: usize) -> String {
        let field = &self.fields[index];
        let key = match field.question {
            Some(_) => key!("dialog.answer_first"),
            None if self.is_missing(index) => key!("dialog.required"),
            None => key!("dialog.correct_first"),
        };
        tr!(key, field = field.label)
    }

    fn settle_question(&mut self) {
        if self.fields.get_mut(self.focused).and_then(|field| field.question.take()).is_some() {
            self.error = None;
        }
    }

    pub fn key(&mut self, event: KeyEvent) -> Outcome {
        let count = self.fields.len().max(1);
        match self.fields.get_mut(self.focused).and_then(|field| field.key(event)) {
            Some(Edit::Changed) => {
                self.error = None;
                self.settle_question();
            }
            Some(Edit::Moved) => {}
            _ => match Key::from(event) {
                Key { code: KeyCode::Esc, .. } => return Outcome::Cancelled,
                Key { code: KeyCode::Enter, .. } => match self.first_missing() {
                    None => return Outcome::Submitted,
                    Some(missing) if missing == self.focused => self.error = Some(self.why_not_yet(missing)),
                    Some(missing) => self.focused = missing,
                },
                Key { code: code @ (KeyCode::Tab | KeyCode::Down), modifiers } if modifiers.is_empty() => {
                    if code == KeyCode::Tab && self.fields.get(self.focused).is_some_and(|field| !field.is_empty()) {
                        self.settle_question();
                    }
                    self.focused = (self.focused + 1) % count
                }
                Key { code: KeyCode::Tab | KeyCode::Up, .. } => self.focused = (self.focused + count - 1) % count,
                _ => {}
            },
        }
        Outcome::Editing
    }

    pub fn focus(&mut self, field: usize) {
        self.focused = field.min(self.fields.len().saturating_sub(1));
    }

    pub fn click(&mut self, part: usize) {
        self.focus(part % PARTS_OF_AN_OPTION);
        let options = self.fields.get_mut(self.focused).and_then(|field| field.options.as_mut());
        if let Some((options, index)) = options.zip((part / PARTS_OF_AN_OPTION).checked_sub(1)) {
            options.choose(index);
        }
    }

    /// Unless the focused field is one of options.
    pub fn focused_text(&mut self) -> Option<&mut TextField> {
        self.fields.get_mut(self.focused).filter(|field| field.options.is_none()).map(|field| &mut field.text)
    }

    pub fn paste(&mut self, text: &str) {
        self.error = None;
        match self.for_addresses.zip(OpenId::parse(text)) {
            Some((index, address)) => self.fields[index].text.set_text(address.as_str()),
            None => {
                if let Some(field) = self.fields.get_mut(self.focused) {
                    field.text.insert(text.trim());
                }
                self.settle_question();
            }
        }
    }

    pub fn hints(&self, submit: &str) -> Vec<Hint> {
        let next = (self.fields.len() > 1).then(|| hint("Tab", key!("dialog.next_field")));
        let options = self.fields.get(self.focused).and_then(|field| field.options.as_ref());
        let mut hints = vec![("Enter".to_owned(), submit.to_owned())];
        if let Some(options) = options {
            hints.push(hint("←→", key!("dialog.choose")));
            if options.takes_several() {
                hints.push(hint("Space", key!("dialog.tick")));
            }
        }
        hints.extend(next);
        hints.push(hint("Esc", key!("dialog.cancel")));
        hints
    }

    /// The labels' column, with the pointer and a gap.
    fn margin(&self) -> u16 {
        cells(self.fields.iter().map(|field| text::width(&field.label)).max().unwrap_or(0) + 4)
    }

    fn heights(&self, width: u16) -> impl Iterator<Item = u16> {
        let width = width.saturating_sub(self.margin());
        self.fields.iter().map(move |field| field.height(width))
    }

    fn error_lines(&self, width: u16, canvas: &Canvas) -> Vec<Line<'static>> {
        let lines =
            |error| std::iter::once(Line::default()).chain(wrapped(&format!("✗ {error}"), width, canvas.theme.danger));
        self.error.iter().flat_map(lines).collect()
    }

    fn note_lines(&self, field: usize, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let width = width.saturating_sub(self.margin());
        let mut lines = Vec::new();
        if let Some(question) = self.question(field) {
            lines.extend(Tone::Warning.lines(question, width, theme));
            // It may not stay empty, so what that would mean is beside the point.
            if self.fields[field].is_empty() {
                return lines;
            }
            lines.extend(Tone::Aside.lines(&tr!("dialog.keep_or_change"), width, theme));
        }
        // Beneath a question, a fault would only ask the same again.
        let is_wanted =
            |note: &&Note| note.field == field && (self.question(field).is_none() || note.tone != Tone::Fault);
        for note in self.notes.iter().filter(is_wanted) {
            let is_in_doubt = note.tone == Tone::Good && self.question(field).is_some();
            let tone = if is_in_doubt { Tone::Aside } else { note.tone };
            lines.extend(tone.lines(&note.text, width, theme));
        }
        lines
    }

    pub fn height(&self, width: u16, canvas: &Canvas) -> u16 {
        let notes: usize = (0..self.fields.len()).map(|field| self.note_lines(field, width, canvas.theme).len()).sum();
        self.heights(width).sum::<u16>() + cells(notes + self.error_lines(width, canvas).len())
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        // In a low window the fields above the caret make way for it.
        let through_caret: u16 = self.heights(area.width).take(self.focused + 1).sum();
        let first = if through_caret > area.height { self.focused } else { 0 };
        let needed = self.heights(area.width).sum::<u16>() + cells(self.error_lines(area.width, canvas).len());
        let mut spare = area.height.saturating_sub(needed);
        for (index, (field, height)) in self.fields.iter().zip(self.heights(area.width)).enumerate().skip(first) {
            let mut row = take_top(&mut area, height);
            let focused = index == self.focused;
            canvas.dialog_part(row, index);
            let style = if focused { canvas.theme.accent } else { canvas.theme.muted };
            let label = Line::from(vec![canvas.theme.pointer(focused), " ".into(), span(&field.label, style)]);
            canvas.line(take_left(&mut row, self.margin()), &label);
            field.draw(canvas, row, index, focused);
            let notes = self.note_lines(index, area.width, canvas.theme);
            let mut beneath = take_top(&mut area, cells(notes.len()).min(spare));
            spare -= beneath.height;
            take_left(&mut beneath, self.margin());
            canvas.lines(beneath, &notes);
        }
        canvas.lines(area, &self.error_lines(area.width, canvas));
    }
}
