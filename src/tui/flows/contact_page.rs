//! A contact's page, and editing or removing them. The page follows what other programs write meanwhile.

use std::sync::Arc;

use crossterm::event::KeyEvent;
use ratatui::text::Line;

use crate::contacts::{Details, typed_address, typed_list};
use crate::error::Result;
use crate::oceanbus::OpenId;
use crate::profile::Person;
use crate::profile::roster::Contact;
use crate::tui::app::App;
use crate::tui::canvas::{Canvas, cells, span, wrapped};
use crate::tui::dialog::{Choice, Dialog, Fields, Flow, Form, Hint, Tone};
use crate::tui::theme::Theme;
use crate::tui::view::View;
use crate::{contacts, text};

const WIDTH: u16 = 66;
/// Stands for a line break in the one-line field of the notes.
const LINE_BREAK: &str = "↵";

struct Page {
    details: Details,
    choice: Choice,
}

impl Page {
    fn new(details: Details) -> Self {
        let rows = details.rows();
        let choice =
            Choice::new(Person::of(&details.contact).name(), move |width, theme| labelled_lines(&rows, width, theme));
        let edited = details.contact.clone();
        let removed = details.contact.clone();
        let mut choice = choice
            .wide(WIDTH)
            .or(tr!("dialog.close_button"))
            .button(tr!("people.edit"), Some('e'), |app| edit(app, edited))
            .button(tr!("people.remove"), Some('d'), |app| remove(app, removed));
        if details.safety_number.is_some() {
            let person = Person::of(&details.contact);
            choice = choice.button(tr!("encryption.verify"), Some('v'), |app| super::encryption::show(app, person));
        }
        Self { details, choice }
    }
}

/// Each value beside its label.
pub fn labelled_lines(rows: &[(String, String)], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let widest = rows.iter().map(|(label, _)| text::width(label)).max().unwrap_or(0);
    let column = (widest + 2).min(usize::from(width / 2));
    let mut lines = Vec::new();
    for (label, value) in rows {
        for (index, mut line) in wrapped(value, width - cells(column), theme.text).into_iter().enumerate() {
            line.spans.insert(0, span(text::pad(if index == 0 { label } else { "" }, column), theme.muted));
            lines.push(line);
        }
    }
    lines
}

impl Dialog for Page {
    fn key(&mut self, key: KeyEvent, app: &mut App) -> Flow {
        self.choice.key(key, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        self.choice.draw(canvas, app);
    }

    fn hints(&self) -> Vec<Hint> {
        self.choice.hints()
    }

    fn click(&mut self, part: usize, app: &mut App) -> Flow {
        self.choice.click(part, app)
    }

    fn scroll(&mut self, rows: isize) {
        self.choice.scroll(rows);
    }

    fn details(&self) -> Option<&Details> {
        Some(&self.details)
    }
}

/// The contact who is selected in the Contacts view, or elsewhere the one whose conversation is open.
pub fn current(app: &App) -> Option<Arc<Contact>> {
    if app.view == View::Contacts {
        return app.contacts.selected().cloned();
    }
    app.chats.open.as_ref()?.chat.party.contact().cloned()
}

pub fn show(app: &mut App, contact: Arc<Contact>) {
    app.work_first(
        move |cx| contacts::details(cx, &contact.id),
        |app, details| match details {
            Ok(details) => app.open(Page::new(details)),
            Err(error) => app.show_error(&error),
        },
    );
}

/// Brings an open page up to date. One whose contact has gone says so and stays, or keys on their way to it would be
/// typed into the compose box.
pub fn refresh(app: &mut App) {
    let Some(shown) = app.dialogs.last().and_then(|dialog| dialog.details()).cloned() else { return };
    let id = shown.contact.id.clone();
    app.work(
        move |cx| Ok(contacts::details(cx, &id).ok()),
        move |app, fresh| {
            if fresh.as_ref() != Some(&shown) && app.dialogs.pop_if(|top| top.details() == Some(&shown)).is_some() {
                match fresh {
                    Some(fresh) => app.open(Page::new(fresh)),
                    None => {
                        let words = |width, theme: &Theme| Tone::Warning.lines(&tr!("people.page_gone"), width, theme);
                        app.open(Choice::new(Person::of(&shown.contact).name(), words).or(tr!("dialog.close_button")));
                    }
                }
            }
        },
    );
}

pub fn edit(app: &mut App, contact: Arc<Contact>) {
    let addresses: Vec<_> = contact.open_ids.iter().map(OpenId::as_str).collect();
    let list =
        |fields: Fields, key, items: &[String]| fields.optional(tr!(key), &items.join(", "), tr!("contact.tags_hint"));
    let fields = Fields::default().required(tr!("profile.name"), &contact.name, tr!("contact.name_hint"));
    let fields = list(list(fields, key!("people.aliases"), &contact.aliases), key!("contact.tags"), &contact.tags);
    let fields = list(list(fields, key!("people.phones"), &contact.phones), key!("people.emails"), &contact.emails)
        .optional(tr!("people.notes"), &contact.notes.replace('\n', LINE_BREAK), String::new())
        .optional(tr!("people.addresses"), &addresses.join(", "), tr!("people.addresses_hint"));
    let shown = fields.values();
    let title = tr!("people.edit_title", name = Person::of(&contact).name());
    app.open(Form::new(title, fields, tr!("people.save"), move |app, fields| {
        let mut changed = fields.values().map(Some);
        for (typed, shown) in changed.iter_mut().zip::<&[String; 7]>(&shown) {
            typed.take_if(|it| it == shown);
        }
        let id = contact.id.clone();
        app.submit(
            move |cx| contacts::edit(cx, &id, |contact| apply_changes(contact, changed)),
            |app, contact| {
                app.show_toast(tr!("contact.updated", name = Person::of(&contact).name()));
                app.reload_chats_first(|_| ());
            },
        );
    }));
}

/// Takes only the fields that the user changed, in the form's order.
fn apply_changes(contact: &mut Contact, changed: [Option<String>; 7]) -> Result<()> {
    let [name, aliases, tags, phones, emails, notes, addresses] = changed;
    if let Some(name) = name {
        contact.name = name;
    }
    if let Some(notes) = notes {
        contact.notes = notes.replace(LINE_BREAK, "\n").trim().to_owned();
    }
    let lists = [&mut contact.aliases, &mut contact.tags, &mut contact.phones, &mut contact.emails];
    for (list, typed) in lists.into_iter().zip([aliases, tags, phones, emails]) {
        if let Some(typed) = typed {
            *list = typed_list(&typed);
        }
    }
    if let Some(typed) = addresses {
        let saved = std::mem::take(&mut contact.open_ids);
        for word in typed.split(|c: char| c.is_whitespace() || ",，、;；".contains(c)).filter(|word| !word.is_empty())
        {
            let address =
                saved.iter().find(|it| it.as_str() == word).cloned().map_or_else(|| typed_address(word), Ok)?;
            if !contact.open_ids.contains(&address) {
                contact.open_ids.push(address);
            }
        }
    }
    Ok(())
}

pub fn remove(app: &mut App, contact: Arc<Contact>) {
    let name = Person::of(&contact).name();
    let words = tr!("people.remove_question", name = name);
    let done = tr!("people.removed", name = name);
    let dialog = Choice::new(tr!("people.remove"), move |width, theme| wrapped(&words, width, theme.text));
    let archive = move |app: &mut App| {
        app.work_first(
            move |cx| contacts::remove(cx, &contact.id),
            |app, outcome| match outcome {
                Ok(_) => app.reload_chats_first(|app| app.show_toast(done)),
                Err(error) => app.show_error(&error),
            },
        );
    };
    app.open(dialog.button(tr!("people.remove"), None, archive).or_by_default(tr!("dialog.cancel_button")));
}
