//! Inviting contacts who have no address: a message for each, to copy one by one or to save together.

use std::path::Path;
use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::text::Line;

use super::bulk;
use crate::contacts;
use crate::contacts::Invite;
use crate::profile::roster::Contact;
use crate::profile::{Context, Person};
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, take_top, wrapped};
use crate::tui::dialog::{Dialog, Fields, Flow, Form, Hint, Row, draw_rows, hint, steps_of};
use crate::tui::flows;
use crate::tui::keymap::Key;

const WIDTH: u16 = 70;
const MOST_ROWS: usize = 11;

pub fn invite(app: &mut App, people: Vec<Arc<Contact>>) {
    app.read(contacts::invite, |app, invite| match <[_; 1]>::try_from(people) {
        Ok([contact]) => invite_one(app, &invite, contact),
        Err(people) => app.open(Invitations::new(invite, people)),
    });
}

fn invite_one(app: &mut App, invite: &Invite, contact: Arc<Contact>) {
    let name = Person::of(&contact).name();
    let title = tr!("contacts.invite_title", who = name);
    let introduction = tr!("contacts.invite_one", name = name);
    let dialog = flows::invitations::dialog(title, introduction, invite.addressed_to(&contact));
    let ask = move |app: &mut App| flows::contacts::ask_for_address_of(app, &contact);
    app.open(dialog.button(tr!("contacts.enter_address"), Some('a'), ask).or(tr!("dialog.close_button")));
}

/// Its first row saves them all, and each of the others copies one.
struct Invitations {
    invite: Invite,
    people: Vec<Arc<Contact>>,
    /// Those who have an address, and so need none.
    left_out: Vec<Arc<Contact>>,
    rows: Vec<Row>,
    chosen: usize,
}

impl Invitations {
    fn new(invite: Invite, people: Vec<Arc<Contact>>) -> Self {
        let (people, left_out): (Vec<_>, Vec<_>) = people.into_iter().partition(|it| it.open_ids.is_empty());
        let mut rows = vec![Row { label: tr!("contacts.save_invitations"), ..Row::default() }];
        for contact in &people {
            let detail = contact.phones.iter().chain(&contact.emails).next().cloned().unwrap_or_default();
            rows.push(Row { label: contact.name.clone(), detail, aside: String::new() });
        }
        Self { invite, people, left_out, rows, chosen: 1 }
    }

    fn save(&self, app: &mut App) {
        let invite = self.invite.clone();
        let people = self.people.clone();
        let fields = Fields::default().required(tr!("import.file"), "~/invitations.txt", String::new()).selected();
        app.open(Form::new(tr!("contacts.save_invitations"), fields, tr!("people.save"), move |app, fields| {
            let [typed] = fields.values();
            let text = invite.for_each_of(&people);
            let count = people.len();
            let write = move |_: &Context, path: &Path, _| {
                contacts::write_export(path, text.as_bytes())?;
                Ok(tr!("contacts.invitations_saved", count = count, path = path.display()))
            };
            flows::writing_out::submit(app, typed, |_| Ok(()), write);
        }));
    }
}

impl Dialog for Invitations {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Flow {
        let key = Key::from(event);
        match key.code {
            KeyCode::Esc => return Flow::Close,
            KeyCode::Enter => return self.click(self.chosen, app),
            KeyCode::Char('s') if key.types() => self.save(app),
            _ => self.scroll(steps_of(key).unwrap_or(0)),
        }
        Flow::Stay
    }

    fn click(&mut self, part: usize, app: &mut App) -> Flow {
        self.chosen = part;
        match part.checked_sub(1).and_then(|index| self.people.get(index)) {
            Some(contact) => {
                flows::sending::copy(app, &self.invite.addressed_to(contact).text);
                self.rows[part].aside = tr!("contacts.copied");
                self.scroll(1);
            }
            None => self.save(app),
        }
        Flow::Stay
    }

    fn scroll(&mut self, rows: isize) {
        self.chosen = self.chosen.saturating_add_signed(rows).min(self.people.len());
    }

    fn draw(&self, canvas: &mut Canvas, _: &App) {
        let theme = canvas.theme;
        let width = canvas.dialog_width(WIDTH);
        let mut lines = wrapped(&tr!("contacts.invite_several"), width, theme.muted);
        if !self.left_out.is_empty() {
            let words = tr!("contacts.need_no_invitation", names = bulk::names(&self.left_out));
            lines.extend(wrapped(&words, width, theme.muted));
        }
        lines.extend(self.invite.warning.iter().flat_map(|warning| wrapped(warning, width, theme.warning)));
        lines.push(Line::default());
        let title = tr!("contacts.invite_title", who = bulk::who(&self.people));
        let mut area = canvas.overlay(&title, width, cells(lines.len() + self.rows.len().min(MOST_ROWS)));
        // In a low window the words make way for the rows.
        let room = area.height.saturating_sub(cells(self.rows.len().min(3)));
        canvas.lines(take_top(&mut area, cells(lines.len()).min(room)), &lines);
        draw_rows(canvas, area, &self.rows, Some(self.chosen));
    }

    fn hints(&self) -> Vec<Hint> {
        let enter = if self.chosen == 0 { key!("people.save") } else { key!("hint.copy_invitation") };
        vec![
            hint("Enter", enter),
            hint("↑↓", key!("dialog.choose")),
            hint("s", key!("hint.save_invitations")),
            hint("Esc", key!("dialog.close")),
        ]
    }
}
