//! Choosing a person or a group by typing. Choosing a row is the user's own choice, however loosely it fitted.

use std::collections::HashMap;
use std::rc::Rc;

use super::contacts;
use crate::client::Chat;
use crate::messaging::Party;
use crate::profile::Person;
use crate::text;
use crate::text::search::{Fit, Index, Subject};
use crate::tui::app::App;
use crate::tui::chats::{distinguishing_details, label};
use crate::tui::dialog::{Pick, Picker};

const MAX_PEOPLE: usize = 50;

pub type OnPick = Rc<dyn Fn(&mut App, Person)>;
pub type OnPartyPick = Rc<dyn Fn(&mut App, Party)>;

/// Asks for a person, the latest conversations first.
pub fn pick(app: &mut App, title: String, then: impl Fn(&mut App, Person) + 'static) {
    let then: OnPick = Rc::new(then);
    let search = move |app: &App, query: &str| or_offer_to_add(picks(app, query, &then), query);
    app.open(Picker::new(app, title, tr!("people.placeholder"), search));
}

pub fn find(app: &mut App) {
    let then: OnPartyPick = Rc::new(|app, party| app.open_chat(party));
    let search = move |app: &App, query: &str| or_offer_to_add(party_picks(app, query, |_| true, &then), query);
    app.open(Picker::new(app, tr!("people.find_title"), tr!("people.placeholder"), search));
}

fn or_offer_to_add(found: Vec<(Fit, Pick)>, query: &str) -> Vec<Pick> {
    if found.is_empty() && !query.is_empty() {
        return vec![offer_to_add(query)];
    }
    found.into_iter().map(|(_, pick)| pick).collect()
}

pub fn offer_to_add(name: &str) -> Pick {
    let name = name.to_owned();
    Pick::new(tr!("palette.add_name", name = name), move |app| contacts::add(app, &name, ""))
}

/// Asks for a person or a group that can be written to.
pub fn pick_party(app: &mut App, title: String, then: impl Fn(&mut App, Party) + 'static) {
    pick_party_like(app, title, "", then);
}

/// The same, starting from a name that did not settle who is meant.
pub fn pick_party_like(app: &mut App, title: String, name: &str, then: impl Fn(&mut App, Party) + 'static) {
    let then: OnPartyPick = Rc::new(then);
    let search = move |app: &App, query: &str| {
        let found = party_picks(app, query, |chat| chat.party.can_be_written_to(), &then);
        found.into_iter().map(|(_, pick)| pick).collect()
    };
    app.open(Picker::new(app, title, tr!("people.party_placeholder"), search).with_query(name, app));
}

/// The people who fit, without the groups.
pub fn picks(app: &App, query: &str, then: &OnPick) -> Vec<(Fit, Pick)> {
    let then = then.clone();
    let with_person: OnPartyPick = Rc::new(move |app, party| {
        if let Party::Person(person) = party {
            then(app, person);
        }
    });
    party_picks(app, query, |chat| chat.party.person().is_some(), &with_person)
}

pub fn party_picks(app: &App, query: &str, is_wanted: impl Fn(&Chat) -> bool, then: &OnPartyPick) -> Vec<(Fit, Pick)> {
    let pick = |chat: &Chat| {
        let party = chat.party.clone();
        let then = then.clone();
        let unread = (chat.unread > 0).then(|| tr!("thread.new", count = chat.unread));
        Pick::new(label(chat), move |app| then(app, party)).detail(detail(chat)).aside(unread.unwrap_or_default())
    };
    fitting(app, query, is_wanted).into_iter().take(MAX_PEOPLE).map(|(fit, chat)| (fit, pick(chat))).collect()
}

/// The chats that fit, the best first, and among equals the latest conversation.
pub fn fitting<'a>(app: &'a App, query: &str, is_wanted: impl Fn(&Chat) -> bool) -> Vec<(Fit, &'a Chat)> {
    let chats = app.chats.list.chats().filter(|chat| is_wanted(chat));
    if query.is_empty() {
        return chats.map(|chat| (Fit::Start, chat)).collect();
    }
    let fits: HashMap<_, _, foldhash::fast::RandomState> =
        app.chats.index.search(query).map(|(fit, contact)| (&contact.id, fit)).collect();
    let folded = text::fold(query);
    let fit_of = |chat: &Chat| match (chat.party.contact(), chat.party.group()) {
        (Some(contact), _) => fits.get(&contact.id).copied(),
        (_, Some(group)) if group.is_accepted => name_fit(&group.name, query),
        // A stranger who takes a friend's name never comes before the friend.
        _ => text::fold(&label(chat)).contains(&folded).then_some(Fit::Note),
    };
    let mut found: Vec<_> = chats.filter_map(|chat| Some((fit_of(chat)?, chat))).collect();
    found.sort_by_key(|(fit, chat)| (*fit, chat.party.contact().is_none()));
    found
}

/// How well one name fits, also by its pinyin. A slip of the fingers does not count.
pub fn name_fit(name: &str, query: &str) -> Option<Fit> {
    let index = Index::new(std::iter::once(Subject { name, aliases: &[], tags: &[], notes: Vec::new() }));
    index.search(query).first().map(|(fit, _)| *fit).filter(|fit| *fit < Fit::Near)
}

/// Namesakes may share their tags too, but never their id.
pub fn detail(chat: &Chat) -> String {
    match chat.party.contact() {
        Some(contact) if chat.has_namesake => format!("{} · id:{}", distinguishing_details(&chat.party), contact.id),
        _ => distinguishing_details(&chat.party),
    }
}
