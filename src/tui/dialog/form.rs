//! Fields in a dialog.

use crossterm::event::KeyEvent;
use ratatui::text::Line;

use super::{Dialog, Fields, Flow, Hint, Note, Outcome};
use crate::error::Error;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, take_top, wrapped};

const WIDTH: u16 = 62;

type Submit = Box<dyn Fn(&mut App, &Fields)>;

pub struct Form {
    title: String,
    introduction: Option<String>,
    fields: Fields,
    verb: String,
    submit: Submit,
    read_back: Option<Submit>,
}

impl Form {
    /// `submit` calls [`App::submit`], which closes the form once the work has succeeded.
    pub fn new(title: String, fields: Fields, verb: String, submit: impl Fn(&mut App, &Fields) + 'static) -> Self {
        Self { title, introduction: None, fields, verb, submit: Box::new(submit), read_back: None }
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

    pub fn introduced(self, introduction: String) -> Self {
        Self { introduction: Some(introduction), ..self }
    }
}

impl Dialog for Form {
    fn key(&mut self, key: KeyEvent, app: &mut App) -> Flow {
        match self.fields.key(key) {
            Outcome::Cancelled => return Flow::Close,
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

    fn fail(&mut self, error: &Error) {
        self.fields.error = Some(error.to_string());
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
