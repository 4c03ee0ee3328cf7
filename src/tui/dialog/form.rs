//! Fields in a dialog.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::text::Line;

use super::{Dialog, Fields, Flow, Hint, Note, Outcome};
use crate::api::event::LogEntry;
use crate::error::Error;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, take_top, wrapped};
use crate::tui::field::TextField;

const WIDTH: u16 = 62;

type Submit = Box<dyn Fn(&mut App, &Fields)>;
type EventFilter = Box<dyn Fn(&LogEntry) -> bool>;

pub struct Form {
    title: String,
    introduction: Option<String>,
    fields: Fields,
    verb: String,
    submit: Submit,
    read_back: Option<Submit>,
    /// A field, and how to choose its value from a list.
    chooser: Option<(usize, Submit)>,
    /// What puts the form out of date.
    until: Option<EventFilter>,
    is_outdated: bool,
}

impl Form {
    /// `submit` calls [`App::submit`], which closes the form once the work has succeeded.
    pub fn new(title: String, fields: Fields, verb: String, submit: impl Fn(&mut App, &Fields) + 'static) -> Self {
        Self {
            title,
            introduction: None,
            fields,
            verb,
            submit: Box::new(submit),
            read_back: None,
            chooser: None,
            until: None,
            is_outdated: false,
        }
    }

    /// Opens the form. Now and after every key, `read_back` calls [`App::annotate`] to say how the fields are read.
    pub fn open_live(self, app: &mut App, read_back: impl Fn(&mut App, &Fields) + 'static) {
        read_back(app, &self.fields);
        app.open(Self { read_back: Some(Box::new(read_back)), ..self });
    }

    fn read_again(&self, app: &mut App) {
        if let Some(read_back) = &self.read_back {
            read_back(app, &self.fields);
        }
    }

    /// Enter in this field runs `choose` while a note finds fault with its text.
    pub fn offering_a_choice(self, field: usize, choose: impl Fn(&mut App, &Fields) + 'static) -> Self {
        Self { chooser: Some((field, Box::new(choose))), ..self }
    }

    /// Once an event `overtakes` it, the form says so and sends nothing. Its text stays until it is closed.
    pub fn until(self, overtakes: impl Fn(&LogEntry) -> bool + 'static) -> Self {
        Self { until: Some(Box::new(overtakes)), ..self }
    }

    pub fn introduced(self, introduction: String) -> Self {
        Self { introduction: Some(introduction), ..self }
    }
}

impl Dialog for Form {
    fn key(&mut self, key: KeyEvent, app: &mut App) -> Flow {
        if let Some((field, choose)) = &self.chooser
            && key.code == KeyCode::Enter
            && self.fields.is_stuck_in(*field)
        {
            choose(app, &self.fields);
            return Flow::Stay;
        }
        match self.fields.key(key) {
            Outcome::Cancelled => return Flow::Close,
            Outcome::Submitted if self.is_outdated => self.fields.error = Some(tr!("dialog.outdated")),
            Outcome::Submitted => (self.submit)(app, &self.fields),
            Outcome::Editing => self.read_again(app),
        }
        Flow::Stay
    }

    fn paste(&mut self, text: &str, app: &mut App) -> Flow {
        self.fields.paste(text);
        self.read_again(app);
        Flow::Stay
    }

    fn click(&mut self, part: usize, app: &mut App) -> Flow {
        self.fields.click(part);
        self.read_again(app);
        Flow::Stay
    }

    fn annotate(&mut self, notes: Vec<Note>) {
        self.fields.notes = notes;
    }

    fn on_event(&mut self, entry: &LogEntry) {
        if self.until.take_if(|overtakes| overtakes(entry)).is_some() {
            self.is_outdated = true;
            self.introduction = None;
            self.fields.error = Some(tr!("dialog.outdated"));
        }
    }

    fn fail(&mut self, error: &Error) {
        self.fields.error = Some(error.to_string());
    }

    fn field(&mut self) -> Option<&mut TextField> {
        self.fields.focused_text()
    }

    fn draw(&self, canvas: &mut Canvas, _: &App) {
        let width = canvas.dialog_width(WIDTH);
        let paragraph = |text: &String| wrapped(text, width, canvas.theme.muted).into_iter().chain([Line::default()]);
        let introduction: Vec<_> = self.introduction.iter().flat_map(paragraph).collect();
        let height = self.fields.height(width, canvas);
        let mut area = canvas.overlay(&self.title, width, cells(introduction.len()) + height);
        let spare = area.height.saturating_sub(height);
        canvas.lines(take_top(&mut area, spare), &introduction);
        self.fields.draw(canvas, area);
    }

    fn hints(&self) -> Vec<Hint> {
        self.fields.hints(&self.verb)
    }
}
