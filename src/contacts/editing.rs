//! One contact: all that is known of them, and the user's changes to it.

use std::sync::Arc;

use chrono::Local;
use serde_json::{Value, json};

use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::messaging::encryption::{self, Security};
use crate::oceanbus::OpenId;
use crate::profile::roster::{Contact, ContactId, Roster, Status};
use crate::profile::{Context, checked_name, no_match};
use crate::text;

const LONGEST_ITEM: usize = 254;
const LONGEST_NOTES: usize = 10_000;
/// Of one program's data on a contact's page. `show --json` prints all of it.
const MAX_APP_ROWS: usize = 40;

/// A contact's page.
#[derive(Debug, Clone, PartialEq)]
pub struct Details {
    pub contact: Arc<Contact>,
    /// What other programs keep, by program.
    pub apps: Value,
    /// Both are of their first address.
    security: Option<Security>,
    pub safety_number: Option<String>,
}

impl Details {
    /// Labels and values, a line each and not yet safe for a terminal. Empty fields are left out.
    pub fn rows(&self) -> Vec<(String, String)> {
        let contact = &self.contact;
        let addresses: Vec<_> = contact.open_ids.iter().map(OpenId::as_str).collect();
        let last = contact.last_contact().map(|at| at.with_timezone(&Local).format("%Y-%m-%d %H:%M").to_string());
        let mut apps = Vec::new();
        match &self.apps {
            Value::Object(programs) => {
                for (name, data) in programs {
                    apps.extend(app_rows(name, data));
                }
            }
            other => apps.push(other.to_string()),
        }
        let safety_number = self.safety_number.as_deref().map(encryption::safety_number_rows).unwrap_or_default();
        let fields = [
            (key!("profile.name"), contact.name.clone()),
            (key!("people.aliases"), contact.aliases.join(", ")),
            (key!("contact.tags"), contact.tags.join(", ")),
            (key!("people.phones"), contact.phones.join(", ")),
            (key!("people.emails"), contact.emails.join(", ")),
            (key!("people.notes"), contact.notes.clone()),
            (key!("people.last_contact"), last.unwrap_or_else(|| tr!("people.never"))),
            (
                key!("profile.address"),
                if addresses.is_empty() { tr!("contact.no_address") } else { addresses.join("\n") },
            ),
            (key!("encryption.row"), self.security.map(Security::label).unwrap_or_default()),
            (key!("encryption.safety_number"), safety_number.join("\n")),
            (key!("people.id"), format!("id:{}", contact.id)),
            (key!("people.apps"), apps.join("\n")),
        ];
        let mut rows = Vec::new();
        for (key, value) in fields {
            let mut label = Some(tr!(key));
            rows.extend(value.lines().map(|line| (label.take().unwrap_or_default(), line.to_owned())));
        }
        rows
    }
}

fn app_rows(program: &str, data: &Value) -> Vec<String> {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    let Value::Object(fields) = data else { return vec![format!("{program}: {}", plain(data))] };
    let mut rows = vec![program.to_owned()];
    for (key, value) in fields.iter().take(MAX_APP_ROWS) {
        rows.push(format!("  {key}: {}", plain(value)));
    }
    if fields.len() > MAX_APP_ROWS {
        rows.push("  …".into());
    }
    rows
}

/// The items of a typed list, each once.
pub fn typed_list(typed: &str) -> Vec<String> {
    let mut items = Vec::new();
    add_items(&mut items, typed.split([',', '，', '、', ';', '；']));
    items
}

/// Adds those that the list lacks, whatever their case, spacing or width.
pub fn add_items<'a>(list: &mut Vec<String>, items: impl IntoIterator<Item = &'a str>) {
    let mut known: std::collections::HashSet<_> = list.iter().map(|item| text::fold(item)).collect();
    let new = items.into_iter().map(str::trim).filter(|item| !item.is_empty() && known.insert(text::fold(item)));
    list.extend(new.map(Into::into));
}

pub fn add_typed_items(list: &mut Vec<String>, typed: &str) -> Result<()> {
    let items = items_meant(list, typed)?;
    add_items(list, items.iter().map(String::as_str));
    Ok(())
}

/// Fails on an item that the list lacks.
pub fn remove_typed_items(list: &mut Vec<String>, typed: &str) -> Result<()> {
    for item in items_meant(list, typed)? {
        let count = list.len();
        list.retain(|saved| text::fold(saved) != text::fold(&item));
        if list.len() == count {
            return Err(Error::failed(phrase!("people.no_such_item", item = item)));
        }
    }
    Ok(())
}

fn items_meant(list: &[String], typed: &str) -> Result<Vec<String>> {
    // Another program may have saved one that holds a comma.
    let is_saved = list.iter().any(|saved| text::fold(saved) == text::fold(typed));
    let items = if is_saved { vec![typed.to_owned()] } else { typed_list(typed) };
    if items.is_empty() {
        return Err(Error::usage(phrase!("people.no_items")));
    }
    Ok(items)
}

pub fn typed_address(typed: &str) -> Result<OpenId> {
    let unreadable = || Error::usage(phrase!("error.bad_address", address = text::cut(&text::inert_line(typed), 24)));
    OpenId::parse_pasted(typed).ok_or_else(unreadable)
}

pub(super) fn saved(roster: &Roster, id: &ContactId) -> Result<Arc<Contact>> {
    let contact = roster.get(id).filter(|contact| !contact.is_archived());
    contact.cloned().ok_or_else(|| Error::failed(phrase!("error.contact_gone")))
}

/// Checks only what changed, so that another program's odd value never stands in the way of an edit.
pub(super) fn check_fields(before: &Contact, after: &mut Contact) -> Result<()> {
    if after.name != before.name {
        after.name = checked_name(&after.name)?;
    }
    if after.notes != before.notes && after.notes.chars().count() > LONGEST_NOTES {
        return Err(Error::usage(phrase!("people.long_notes", most = LONGEST_NOTES)));
    }
    let items = |it: &Contact| [&it.tags[..], &it.aliases, &it.phones, &it.emails].concat();
    let is_bad = |item: &String| item.chars().count() > LONGEST_ITEM || item.contains(char::is_control);
    if items(after).iter().any(|item| is_bad(item) && !items(before).contains(item)) {
        return Err(Error::usage(phrase!("people.bad_item", most = LONGEST_ITEM)));
    }
    Ok(())
}

pub fn details(cx: &Context, id: &ContactId) -> Result<Details> {
    let roster = cx.roster();
    let mut record = cx.roster_file().record(id).unwrap_or_default();
    let apps = record.remove("apps").filter(|apps| !apps.is_null()).unwrap_or_else(|| json!({}));
    let contact = saved(&roster, id)?;
    let mut details = Details { contact: contact.clone(), apps, security: None, safety_number: None };
    // Contacts can be kept before there is a profile.
    if let Some(address) = contact.open_ids.first()
        && cx.find_identity()?.is_some()
    {
        details.security = Some(encryption::security(cx, address)?);
        details.safety_number = encryption::safety_number(cx, address)?;
    }
    Ok(details)
}

/// Applies `change` to the contact as the file has them now, so whatever it leaves alone stays as others left it.
pub fn edit(cx: &Context, id: &ContactId, change: impl FnOnce(&mut Contact) -> Result<()>) -> Result<Arc<Contact>> {
    cx.change_roster(|edit, now, events| {
        let before = saved(edit.roster(), id)?;
        let mut after = Contact::clone(&before);
        change(&mut after)?;
        check_fields(&before, &mut after)?;
        let mut new_addresses = after.open_ids.iter().filter(|address| !before.open_ids.contains(address));
        if let Some(owner) = new_addresses.find_map(|address| edit.roster().owner(address)) {
            return Err(no_match(tr!("people.address_taken"), &[owner]));
        }
        let event = if after.is_archived() { Event::ContactRemoved } else { Event::ContactUpdated };
        events.push(event(after.view().into()));
        edit.update(id, now, |contact| *contact = after.clone());
        Ok(Arc::new(after))
    })
}

/// Archives the contact, as the other programs do. Their history stays, under their address.
pub fn remove(cx: &Context, id: &ContactId) -> Result<Arc<Contact>> {
    edit(cx, id, |contact| {
        contact.status = Status::Archived;
        Ok(())
    })
}
