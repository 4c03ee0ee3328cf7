//! Choosing a person by typing. Choosing a row is the user's own choice, however loosely it fitted.

use std::collections::HashMap;
use std::rc::Rc;

use super::contacts;
use crate::client::Chat;
use crate::profile::Person;
use crate::text;
use crate::text::search::Fit;
use crate::tui::app::App;
use crate::tui::chats::{distinguishing_details, label};
use crate::tui::dialog::{Pick, Picker};

const MAX_PEOPLE: usize = 50;

pub type OnPick = Rc<dyn Fn(&mut App, Person)>;

/// Asks for a person, the latest conversations first.
pub fn pick(app: &mut App, title: String, then: impl Fn(&mut App, Person) + 'static) {
    pick_like(app, title, "", then);
}

/// The same, starting from a name that did not settle who is meant.
pub fn pick_like(app: &mut App, title: String, name: &str, then: impl Fn(&mut App, Person) + 'static) {
    let then: OnPick = Rc::new(then);
    let search = move |app: &App, query: &str| {
        let found: Vec<_> = picks(app, query, &then).into_iter().map(|(_, pick)| pick).collect();
        if found.is_empty() && !query.is_empty() { vec![offer_to_add(query)] } else { found }
    };
    app.open(Picker::new(app, title, tr!("people.placeholder"), search).with_query(name, app));
}

pub fn find(app: &mut App) {
    pick(app, tr!("people.find_title"), |app, person| app.open_chat(&person));
}

pub fn offer_to_add(name: &str) -> Pick {
    let name = name.to_owned();
    Pick::new(tr!("palette.add_name", name = name), move |app| contacts::add(app, &name, ""))
}

/// The people who fit, the best first, and among equals the latest conversation.
pub fn picks(app: &App, query: &str, then: &OnPick) -> Vec<(Fit, Pick)> {
    let chats = app.chats.list.chats().iter().filter(|chat| chat.party.person().is_some());
    let mut found: Vec<(Fit, &Chat)> = if query.is_empty() {
        chats.take(MAX_PEOPLE).map(|chat| (Fit::Start, chat)).collect()
    } else {
        let fits: HashMap<_, _, foldhash::fast::RandomState> =
            app.chats.index.search(query).map(|(fit, contact)| (&contact.id, fit)).collect();
        let folded = text::fold(query);
        let fit_of = |chat: &Chat| match chat.party.contact() {
            Some(contact) => fits.get(&contact.id).copied(),
            // A stranger who takes a friend's name never comes before the friend.
            None => text::fold(&label(chat)).contains(&folded).then_some(Fit::Note),
        };
        chats.filter_map(|chat| Some((fit_of(chat)?, chat))).collect()
    };
    found.sort_by_key(|(fit, chat)| (*fit, !query.is_empty() && chat.party.is_stranger()));
    let pick = |chat: &Chat| {
        let person = chat.party.person().cloned().unwrap_or_else(Person::nobody);
        let then = then.clone();
        let unread = (chat.unread > 0).then(|| tr!("thread.new", count = chat.unread));
        Pick::new(label(chat), move |app| then(app, person)).detail(detail(chat)).aside(unread.unwrap_or_default())
    };
    found.into_iter().take(MAX_PEOPLE).map(|(fit, chat)| (fit, pick(chat))).collect()
}

/// Namesakes may share their tags too, but never their id.
fn detail(chat: &Chat) -> String {
    match chat.party.contact() {
        Some(contact) if chat.has_namesake => format!("{} · id:{}", distinguishing_details(&chat.party), contact.id),
        _ => distinguishing_details(&chat.party),
    }
}
