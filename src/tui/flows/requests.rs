//! Answering a stranger who has written.

use ratatui::text::Line;

use super::invitations::announce_new_contact;
use super::{people, selection};
use crate::contacts::Request;
use crate::error::Result;
use crate::i18n::Key;
use crate::messaging::Party;
use crate::oceanbus::OpenId;
use crate::profile::{Context, Person};
use crate::tui::app::App;
use crate::tui::canvas::wrapped;
use crate::tui::dialog::Choice;
use crate::tui::review::{Kind, Review};
use crate::tui::theme::Theme;
use crate::{contacts, messaging, text};

const WIDTH: u16 = 66;
const LONGEST_NAME: usize = 24;

/// The list of chats knows who waits, so what they wrote is read only when it is wanted.
pub fn review(address: &OpenId) -> Review {
    let id = address.to_string();
    let address = address.clone();
    Review::new(Kind::Request, id, move |app| {
        let address = address.clone();
        app.work_first(
            move |cx| contacts::request_from(cx, &address),
            |app, request| match request {
                Ok(request) => open(app, &request),
                Err(error) => app.show_error(&error),
            },
        );
    })
}

/// For the stranger whose conversation or group is open.
pub fn answer(app: &mut App) {
    if let Some(Party::Group(group)) = app.party() {
        return super::groups::requests::open(app, &group);
    }
    let Some(person) = app.person() else { return };
    app.read(move |cx| contacts::request_from(cx, person.address()?), |app, request| open(app, &request));
}

fn open(app: &mut App, request: &Request) {
    let with = |callback: fn(&mut App, Request)| {
        let request = request.clone();
        move |app: &mut App| callback(app, request)
    };
    let shown = request.clone();
    let to_link = request.clone();
    let mut dialog = Choice::new(tr!("requests.title"), move |width, theme| describe(&shown, width, theme))
        .wide(WIDTH)
        .button(tr!("requests.accept"), Some('a'), with(accept))
        .button(tr!("requests.ignore"), Some('i'), with(ignore))
        .button(tr!("requests.block"), Some('b'), with(block))
        .button_over(tr!("requests.link"), Some('l'), move |app| link(app, to_link.clone()));
    // Someone invited from the address book arrives like this. The name is only a claim, so no letter says yes to it.
    if let Some(contact) = request.namesake.as_ref().filter(|contact| contact.open_ids.is_empty()) {
        let person = Person::of(contact);
        let address = request.address.clone();
        let label = tr!("requests.this_is", name = text::cut(&person.name(), LONGEST_NAME));
        dialog = dialog.button(label, None, move |app| link_to(app, address, person));
    }
    app.open(dialog);
}

fn describe(request: &Request, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let address = request.address.short();
    let headline = match &request.claimed_name {
        Some(name) => tr!("requests.from_named", name = name, address = address),
        None => tr!("requests.from_unnamed", address = address),
    };
    let mut lines = wrapped(&headline, width, theme.strong);
    // Above their words, which could otherwise push it out of sight.
    if let Some(contact) = &request.namesake {
        lines.extend(wrapped(&tr!("requests.namesake", name = Person::of(contact).name()), width, theme.warning));
    }
    lines.push(Line::default());
    for message in &request.messages {
        lines.extend(selection::excerpt(message, width, theme));
    }
    lines
}

fn accept(app: &mut App, request: Request) {
    save_as_contact(app, key!("contact.added"), move |cx| {
        contacts::save_stranger(cx, &request.address, request.claimed_name.as_deref())
    });
}

fn ignore(app: &mut App, request: Request) {
    let done = tr!("requests.ignored", name = request.person().name());
    app.work(move |cx| contacts::ignore_request(cx, &request.address), |app, ()| app.show_toast(done));
}

fn block(app: &mut App, request: Request) {
    let done = tr!("contact.blocked", name = request.person().name());
    app.background_first(
        move |cx| messaging::set_blocked(cx, &request.person(), true),
        |app, blocked| match blocked {
            Ok(()) => app.show_toast(done),
            Err(error) => app.show_error(&error),
        },
    );
}

fn link(app: &mut App, request: Request) {
    people::pick(app, tr!("requests.link_title"), move |app, person| {
        app.dialogs.clear();
        link_to(app, request.address.clone(), person);
    });
}

fn link_to(app: &mut App, address: OpenId, person: Person) {
    save_as_contact(app, key!("requests.linked"), move |cx| contacts::link_request(cx, &address, &person));
}

fn save_as_contact(app: &mut App, done: Key, work: impl FnOnce(&Context) -> Result<Person> + Send + 'static) {
    // Whoever answers in the middle of a line comes back to that line.
    let show = |app: &mut App, person: &Person| {
        if app.draft_is_empty() {
            app.switch_to_new_contact(person);
        }
    };
    app.work_first(work, move |app, person| match person {
        Ok(person) => {
            app.note_undoable_answer();
            announce_new_contact(app, person, done, show);
        }
        Err(error) => app.show_error(&error),
    });
}
