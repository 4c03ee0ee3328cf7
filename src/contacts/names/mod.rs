//! Names that keep coming up: counted in the database, offered in the shared roster, and settled by the user.

pub mod counting;
mod discovery;
mod forgetting;
pub mod watching;

use std::cmp::Reverse;
use std::sync::Arc;

pub use discovery::PendingName;
use discovery::{Discovery, SECTION};
pub use forgetting::forget_quotes;

use super::editing::{add_items, check_fields, saved};
use crate::api::IgnoredName;
use crate::api::event::Event;
use crate::error::{Error, ErrorCode, Result};
use crate::language::names::ShortForm;
use crate::profile::roster::{Contact, ContactId, Edit, Roster};
use crate::profile::{Context, checked_name};
use crate::text;

const MAX_LIKELY: usize = 5;

/// What waits in the roster, whichever program put it there. The most mentioned come first.
pub fn pending_names(cx: &Context) -> Result<Vec<PendingName>> {
    Ok(discovery(cx, &cx.roster())?.pending())
}

pub fn is_discovering_names(cx: &Context) -> bool {
    discovery::is_enabled(&cx.roster().section(SECTION))
}

/// Makes a pending name a contact, as yet without an address.
pub fn approve_name(cx: &Context, name: &str) -> Result<Arc<Contact>> {
    let contact = cx.change_roster(|edit, now, events| {
        let name = checked_name(&take_pending(cx, edit, name)?)?;
        let id = edit.add(Contact { name, ..Contact::default() }, now);
        let contact = edit.roster().get(&id).cloned().ok_or_else(|| Error::failed(phrase!("error.contact_gone")))?;
        events.push(Event::ContactAdded(contact.view().into()));
        Ok(contact)
    })?;
    // Otherwise renaming the contact would bring the name straight back.
    cx.write(|db| db.forget_tally(&text::fold(&contact.name)))?;
    Ok(contact)
}

/// Makes a pending name another name of a contact.
pub fn alias_name(cx: &Context, name: &str, id: &ContactId) -> Result<Arc<Contact>> {
    let contact = cx.change_roster(|edit, now, events| {
        let before = saved(edit.roster(), id)?;
        let alias = checked_name(&take_pending(cx, edit, name)?)?;
        let mut after = Contact::clone(&before);
        add_items(&mut after.aliases, [alias.as_str()]);
        check_fields(&before, &mut after)?;
        events.push(Event::ContactUpdated(after.view().into()));
        edit.update(id, now, |contact| *contact = after.clone());
        Ok(Arc::new(after))
    })?;
    // Otherwise removing the alias would bring the name straight back.
    cx.write(|db| db.forget_tally(&text::fold(name)))?;
    Ok(contact)
}

/// The few contacts whom a name may mean, as 老赵 may mean 赵敏. The best fit is first, then the latest in touch.
pub fn likely_meant(cx: &Context, name: &str) -> Vec<Arc<Contact>> {
    let short_form = ShortForm::of(name);
    let roster = cx.roster();
    let mut fitting = Vec::new();
    for contact in roster.contacts().filter(|contact| !contact.is_service()) {
        let names = contact.aliases.iter().chain([&contact.name]);
        if let Some(fit) = names.filter_map(|saved| short_form.fit(saved)).max() {
            fitting.push((fit, contact));
        }
    }
    fitting.sort_by_key(|(fit, contact)| Reverse((*fit, contact.last_contact_at)));
    fitting.into_iter().take(MAX_LIKELY).map(|(_, contact)| contact.clone()).collect()
}

/// Ignores a pending name for good, and returns it as it was listed.
pub fn reject_name(cx: &Context, name: &str) -> Result<String> {
    cx.change_roster(|edit, _, events| {
        let name = take_pending(cx, edit, name)?;
        edit.update_section(SECTION, |section| discovery::ignore(section, &name));
        events.push(Event::NameIgnored(IgnoredName { name: name.to_owned() }));
        Ok(name)
    })
}

fn take_pending(cx: &Context, edit: &mut Edit, name: &str) -> Result<String> {
    let pending = discovery(cx, edit.roster())?.pending();
    let key = text::fold(name);
    let Some(found) = pending.iter().find(|it| text::fold(&it.name) == key) else {
        let message = tr!("names.not_pending", name = text::cut(&text::inert_line(name), 40));
        let candidates = pending.iter().map(serde_json::to_value).collect::<serde_json::Result<_>>()?;
        return Err(Error::new(ErrorCode::NoMatch(candidates), message));
    };
    edit.update_section(SECTION, |section| discovery::remove(section, &key));
    Ok(found.name.clone())
}

fn discovery<'a>(cx: &Context, roster: &'a Roster) -> Result<Discovery<'a>> {
    Ok(Discovery::new(roster, cx.find_identity()?.map(|identity| identity.name.clone())))
}
