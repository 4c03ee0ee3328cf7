//! Something to read, which scrolls when it is long, and a row of buttons.

use std::cell::{Cell, RefCell};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::text::Line;

use super::buttons::{Button, ButtonRows, Press};
use super::{Callback, Dialog, Flow, Hint, Tone, hint};
use crate::api::event::LogEntry;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, span, take_bottom};
use crate::tui::keymap::Key;
use crate::tui::review::QueueButton;
use crate::tui::theme::Theme;

const USUAL_WIDTH: u16 = 58;

type Body = Box<dyn Fn(u16, &Theme) -> Vec<Line<'static>>>;
type TakeText = Box<dyn FnOnce(&mut App, &str)>;
/// The words for what has happened, if this event puts the question out of date.
type Overtakes = Box<dyn Fn(&LogEntry) -> Option<String>>;

pub struct Choice {
    title: String,
    width: u16,
    body: Body,
    /// The body at the width last drawn, since wrapping a long one for every frame would be felt.
    lines: RefCell<(u16, Vec<Line<'static>>)>,
    buttons: Vec<Button>,
    /// Past the last button, it counts on among those of the review queue.
    chosen: usize,
    /// The button that is chosen at first.
    usual: usize,
    top: usize,
    /// How many rows showed, and how many were hidden, when it was last drawn.
    extent: Cell<(usize, usize)>,
    /// What puts the question out of date, and how to show what stands in its place.
    until: Option<(Overtakes, Callback)>,
    /// Takes text that is typed or pasted, and the dialog closes.
    on_text: Option<TakeText>,
}

impl Choice {
    /// `body` lays the content out for a width.
    pub fn new(title: String, body: impl Fn(u16, &Theme) -> Vec<Line<'static>> + 'static) -> Self {
        let body = Box::new(body);
        let lines = RefCell::default();
        let extent = Cell::default();
        Self {
            title,
            width: USUAL_WIDTH,
            body,
            lines,
            buttons: Vec::new(),
            chosen: 0,
            usual: 0,
            top: 0,
            extent,
            until: None,
            on_text: None,
        }
    }

    pub fn wide(self, width: u16) -> Self {
        Self { width, ..self }
    }

    /// Opens scrolled down to this row.
    pub fn starting_at(self, top: usize) -> Self {
        Self { top, ..self }
    }

    /// The first button is the one that Enter presses at first. It closes the dialog.
    pub fn button(mut self, label: String, shortcut: Option<char>, callback: impl FnOnce(&mut App) + 'static) -> Self {
        self.buttons.push(Button { label, shortcut, press: Press::Close(Box::new(callback)) });
        self
    }

    /// A button that opens another dialog over this one, to which Esc comes back.
    pub fn button_over(mut self, label: String, shortcut: Option<char>, open: impl Fn(&mut App) + 'static) -> Self {
        self.buttons.push(Button { label, shortcut, press: Press::Stay(Box::new(open)) });
        self
    }

    /// A button that does nothing else.
    pub fn or(self, label: String) -> Self {
        self.button(label, None, App::leave_queue)
    }

    /// Like [`Choice::or`], and the one that Enter presses at first. Every dialog in which a button does what cannot
    /// be undone ends with this, or starts with [`Choice::or`].
    pub fn or_by_default(self, label: String) -> Self {
        Self { chosen: self.buttons.len(), usual: self.buttons.len(), ..self }.or(label)
    }

    pub fn chosen_label(&self) -> &str {
        self.buttons.get(self.chosen).map_or("", |button| &button.label)
    }

    /// Starts on the button with this label, or without one on the last.
    pub fn choosing(self, label: &str) -> Self {
        let found = self.buttons.iter().position(|button| button.label == label);
        Self { chosen: found.unwrap_or(self.buttons.len().saturating_sub(1)), ..self }
    }

    /// Withdraws the question once an event `overtakes` it. The dialog stays, with a button to `reload`: a key
    /// that is already on its way must neither answer a new question nor fall through to the compose box.
    pub fn until(
        self,
        overtakes: impl Fn(&LogEntry) -> bool + 'static,
        reload: impl FnOnce(&mut App) + 'static,
    ) -> Self {
        self.until_told(move |entry| overtakes(entry).then(|| tr!("dialog.overtaken")), reload)
    }

    /// [`Choice::until`], with words of its own for what has happened.
    pub fn until_told(
        self,
        overtakes: impl Fn(&LogEntry) -> Option<String> + 'static,
        reload: impl FnOnce(&mut App) + 'static,
    ) -> Self {
        Self { until: Some((Box::new(overtakes), Box::new(reload))), ..self }
    }

    /// For a dialog that can come between two lines of someone who types without looking.
    pub fn on_text(self, take: impl FnOnce(&mut App, &str) + 'static) -> Self {
        Self { on_text: Some(Box::new(take)), ..self }
    }

    /// Goes round the question's own buttons, or round those of the queue. There are `count` in all.
    fn step_in_row(&mut self, step: isize, count: usize) {
        let own = self.buttons.len();
        let row = if self.chosen < own { 0..own } else { own..count };
        let offset = (self.chosen - row.start) as isize + step;
        self.chosen = row.start + offset.rem_euclid(row.len().max(1) as isize) as usize;
    }

    fn press(&mut self, index: usize, app: &mut App) -> Flow {
        let Some(button) = self.buttons.get(index) else {
            if let Some(button) = queue_buttons(app).get(index - self.buttons.len()) {
                app.step_in_queue(button.step);
            }
            return Flow::Close;
        };
        if let Press::Stay(open) = &button.press {
            open(app);
            return Flow::Stay;
        }
        if let Press::Close(callback) = self.buttons.remove(index).press {
            callback(app);
        }
        Flow::Close
    }
}

/// For the dialog that is taking a key. Only the lowest one has them.
fn queue_buttons(app: &App) -> Vec<QueueButton> {
    if app.dialogs.is_empty() { app.queue_buttons() } else { Vec::new() }
}

impl Dialog for Choice {
    fn key(&mut self, key: KeyEvent, app: &mut App) -> Flow {
        // As it was typed: shortcuts take full-width letters for plain ones.
        let typed = if let KeyCode::Char(letter) = key.code { letter.to_string() } else { String::new() };
        if let Some(step) = app.queue_step_of(key).filter(|_| app.dialogs.is_empty()) {
            app.step_in_queue(step);
            return Flow::Close;
        }
        let key = Key::from(key);
        let own = self.buttons.iter().map(|button| button.shortcut);
        let shortcuts: Vec<_> = own.chain(queue_buttons(app).iter().map(|button| button.shortcut)).collect();
        let count = shortcuts.len().max(1);
        let page = self.extent.get().0 as isize;
        match key.code {
            KeyCode::Esc => {
                app.leave_queue();
                return Flow::Close;
            }
            KeyCode::Enter => return self.press(self.chosen, app),
            KeyCode::Tab if key.modifiers.is_empty() => self.chosen = (self.chosen + 1) % count,
            KeyCode::Tab => self.chosen = (self.chosen + count - 1) % count,
            KeyCode::Right => self.step_in_row(1, count),
            KeyCode::Left => self.step_in_row(-1, count),
            KeyCode::Up if self.chosen >= self.buttons.len().max(1) => self.chosen = self.usual,
            KeyCode::Up => self.scroll(-1),
            KeyCode::Down if self.top >= self.extent.get().1 && self.buttons.len() < shortcuts.len() => {
                self.chosen = self.chosen.max(self.buttons.len());
            }
            KeyCode::Down => self.scroll(1),
            KeyCode::PageUp => self.scroll(-page),
            KeyCode::PageDown => self.scroll(page),
            KeyCode::Home => self.scroll(isize::MIN),
            KeyCode::End => self.scroll(isize::MAX),
            KeyCode::Char(letter) if key.modifiers == KeyModifiers::NONE => {
                if let Some(index) = shortcuts.iter().position(|shortcut| *shortcut == Some(letter)) {
                    return self.press(index, app);
                }
                return self.paste(&typed, app);
            }
            _ => {}
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str, app: &mut App) -> Flow {
        if let Some(take) = self.on_text.take() {
            take(app, text);
            return Flow::Close;
        }
        // Whoever types words here means the Enter after them for the compose box.
        self.chosen = self.usual;
        Flow::Stay
    }

    fn click(&mut self, part: usize, app: &mut App) -> Flow {
        self.press(part, app)
    }

    fn on_event(&mut self, entry: &LogEntry) {
        if let Some(words) = self.until.as_ref().and_then(|(overtakes, _)| overtakes(entry))
            && let Some((_, reload)) = self.until.take()
        {
            let notice = move |width, theme: &Theme| Tone::Warning.lines(&words, width, theme);
            let dialog = Self::new(std::mem::take(&mut self.title), notice).wide(self.width);
            *self = dialog.button(tr!("dialog.look_again"), None, reload);
        }
    }

    fn scroll(&mut self, rows: isize) {
        let hidden = self.extent.get().1;
        self.top = self.top.min(hidden).saturating_add_signed(rows).min(hidden);
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let width = canvas.dialog_width(self.width);
        let mut cached = self.lines.borrow_mut();
        if cached.0 != width {
            *cached = (width, (self.body)(width, canvas.theme));
        }
        let lines = &cached.1;
        let is_lowest = !canvas.has_dialog();
        let in_queue = if is_lowest { app.queue_buttons() } else { Vec::new() };
        let buttons = ButtonRows::new(&self.buttons, &in_queue, self.chosen, width, canvas);
        let mut area = canvas.overlay(&self.title, width, cells(lines.len()).saturating_add(buttons.height()));
        if let Some(position) = app.queue_position().filter(|_| is_lowest) {
            canvas.label_dialog(&self.title, span(position, canvas.theme.accent));
        }
        let border = ratatui::layout::Rect { y: area.bottom(), height: 1, ..area };
        buttons.draw(canvas, take_bottom(&mut area, buttons.height()));
        let hidden = lines.len().saturating_sub(area.height.into());
        self.extent.set((area.height.into(), hidden));
        canvas.lines(area, lines.iter().skip(self.top.min(hidden)));
        if self.top < hidden {
            canvas.label(border, span(tr!("dialog.more"), canvas.theme.accent).into(), true);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let chosen = match self.buttons.get(self.chosen) {
            Some(button) => Some(("Enter".to_owned(), button.label.clone())),
            None => (self.chosen > 0).then(|| hint("Enter", key!("dialog.go"))),
        };
        let others = self.buttons.iter().enumerate().filter(|(index, _)| *index != self.chosen);
        let shortcuts = others.filter_map(|(_, button)| Some((button.shortcut?.to_string(), button.label.clone())));
        let moves = (self.buttons.len() > 1).then(|| hint("←→", key!("dialog.choose")));
        chosen.into_iter().chain(moves).chain(shortcuts).chain([hint("Esc", key!("dialog.close"))]).collect()
    }
}
