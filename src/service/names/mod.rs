//! Names that keep coming up: counted in the database, offered in the shared roster, and settled by the user.

mod counting;
mod discovery;
mod watching;

use std::sync::Arc;

use serde_json::json;

pub use discovery::PendingName;

use super::people::checked_name;
use super::{Person, Service};
use crate::chat::{Event, event};
use crate::error::{Error, ErrorCode, Result};
use crate::roster::{Contact, Edit, Roster};
use crate::text;
use discovery::{Discovery, SECTION};

impl Service {
    /// What waits in the roster, whichever program put it there. The most mentioned come first.
    pub fn pending_names(&self) -> Result<Vec<PendingName>> {
        Ok(self.discovery(&self.roster())?.pending())
    }

    pub fn is_discovering_names(&self) -> bool {
        discovery::is_enabled(&self.roster().section(SECTION))
    }

    /// Makes a pending name a contact, as yet without an address.
    pub fn approve_name(&self, name: &str) -> Result<Arc<Contact>> {
        let contact = self.change_roster(|edit, now, events| {
            let name = checked_name(&self.take_pending(edit, name)?)?;
            let id = edit.add(Contact { name, ..Contact::default() }, now);
            let contact =
                edit.roster().get(&id).cloned().ok_or_else(|| Error::failed(phrase!("error.contact_gone")))?;
            events.push(Event::new(event::CONTACT_ADDED).with(json!({ "contact": Person::contact_json(&contact) })));
            Ok(contact)
        })?;
        // Otherwise renaming the contact would bring the name straight back.
        self.write(|db| db.forget_tally(&text::fold(&contact.name)))?;
        Ok(contact)
    }

    /// Ignores a pending name for good, and returns it as it was listed.
    pub fn reject_name(&self, name: &str) -> Result<String> {
        self.change_roster(|edit, _, events| {
            let name = self.take_pending(edit, name)?;
            edit.update_section(SECTION, |section| discovery::ignore(section, &name));
            events.push(Event::new(event::NAME_IGNORED).with(json!({ "name": name })));
            Ok(name)
        })
    }

    fn take_pending(&self, edit: &mut Edit, name: &str) -> Result<String> {
        let pending = self.discovery(edit.roster())?.pending();
        let key = text::fold(name);
        let Some(found) = pending.iter().find(|it| text::fold(&it.name) == key) else {
            let message = tr!("names.not_pending", name = text::cut(&text::inert_line(name), 40));
            return Err(Error::new(ErrorCode::NoMatch(pending.iter().map(PendingName::json).collect()), message));
        };
        edit.update_section(SECTION, |section| discovery::remove(section, &key));
        Ok(found.name.clone())
    }

    fn discovery<'a>(&self, roster: &'a Roster) -> Result<Discovery<'a>> {
        Ok(Discovery::new(roster, self.find_identity()?.map(|identity| identity.name.clone())))
    }
}
