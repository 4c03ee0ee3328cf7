//! The Contacts view: everyone in a list, beside the selected person's page.

mod actions;
mod bulk;
mod inviting;
mod list;
mod page;
mod tags;
mod view;

use std::sync::Arc;

use crossterm::event::KeyEvent;
use list::List;
pub use view::draw;

use super::action::Action;
use super::app::App;
use super::field::{Edit, TextField};
use super::flows;
use super::keymap::Place;
use super::view::View;
use crate::contacts::{ContactList, Filter, Inviter};
use crate::oceanbus::OpenId;
use crate::profile::roster::{Contact, ContactId};

/// What has the keys.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Focus {
    List,
    Page,
    Search,
    Filters,
}

const TAB_ORDER: [Focus; 4] = [Focus::List, Focus::Page, Focus::Search, Focus::Filters];

pub struct ContactsView {
    list: List,
    pub(super) query: TextField,
    focus: Focus,
    /// What Enter does on the page or among the filters.
    button: Action,
}

impl Default for ContactsView {
    fn default() -> Self {
        Self { list: List::default(), query: TextField::single_line(), focus: Focus::List, button: Action::Open }
    }
}

impl ContactsView {
    pub fn place(&self) -> Place {
        if self.focus == Focus::Search { Place::ContactsSearch } else { Place::ContactsView }
    }

    pub fn selected(&self) -> Option<&Arc<Contact>> {
        self.list.selected().map(|listed| &listed.contact)
    }

    pub fn type_key(&mut self, key: KeyEvent) {
        if self.focus == Focus::Search && self.query.handle_key(key) == Edit::Changed {
            self.list.search(&self.query.text());
        }
    }

    pub fn step(&mut self, steps: isize) {
        self.list.step(steps);
    }

    fn clear_query(&mut self) {
        self.query.set_text("");
        self.list.search("");
    }

    fn set_filter(&mut self, filter: Filter) {
        self.list.show(filter, self.list.order);
    }

    /// Gives up the search and the filters if they hide the contact.
    fn reveal(&mut self, id: &ContactId) {
        if self.list.row_of(id).is_none() {
            self.clear_query();
            self.set_filter(Filter::default());
        }
        if let Some(row) = self.list.row_of(id) {
            self.list.select_row(row);
        }
    }
}

impl App {
    pub fn enter_contacts(&mut self) {
        self.contacts.focus = Focus::List;
        self.load_contacts(None);
    }

    /// Selects someone who has just been saved.
    pub fn select_contact(&mut self, id: ContactId) {
        self.contacts.focus = Focus::List;
        self.load_contacts(Some(id));
    }

    /// Follows the roster, once the chats have been loaded from a new one.
    pub fn refresh_contacts(&mut self) {
        if self.contacts.list.loaded().is_some_and(|loaded| !Arc::ptr_eq(&loaded.index, &self.chats.index)) {
            self.load_contacts(None);
        }
    }

    /// The keys wait, so that each meets the rows that it was meant for.
    fn load_contacts(&mut self, wanted: Option<ContactId>) {
        self.work_first(ContactList::load, move |app, loaded| match loaded {
            Ok(loaded) => {
                app.contacts.list.replace(loaded);
                if let Some(id) = wanted {
                    app.contacts.reveal(&id);
                }
            }
            Err(error) => app.show_error(&error),
        });
    }

    pub fn sync_contacts(&mut self) {
        if self.view != View::Contacts {
            return self.contacts.list.unload();
        }
        if self.contacts.list.loaded().is_some() {
            self.contacts.list.keep_selection_in_view(view::list_height(self));
        }
        let buttons = self.focused_buttons();
        if !buttons.contains(&self.contacts.button) {
            self.contacts.button = buttons.first().copied().unwrap_or(Action::Open);
        }
    }

    /// An invitation or an address is taken up, and anything else is looked for.
    pub fn paste_in_contacts(&mut self, text: &str) {
        if let Some(found) = Inviter::find(text) {
            return flows::invitations::offer(self, found);
        }
        if let Some(address) = OpenId::parse(text) {
            return match self.roster().owner(&address).cloned() {
                Some(owner) => self.contacts.reveal(&owner.id),
                None => flows::contacts::add(self, "", address.as_str()),
            };
        }
        let contacts = &mut self.contacts;
        contacts.focus = Focus::Search;
        contacts.query.insert(text.trim());
        contacts.list.search(&contacts.query.text());
    }

    /// The marks go last, since they took the most work.
    pub fn go_back_in_contacts(&mut self) {
        let contacts = &mut self.contacts;
        match std::mem::replace(&mut contacts.focus, Focus::List) {
            Focus::Page | Focus::Filters => {}
            Focus::Search => contacts.clear_query(),
            Focus::List if !contacts.query.is_empty() => contacts.clear_query(),
            Focus::List if contacts.list.filter != Filter::default() => contacts.set_filter(Filter::default()),
            Focus::List if contacts.list.mark_count() > 0 => contacts.list.clear_marks(),
            Focus::List => self.show_view(View::Chats),
        }
    }
}
