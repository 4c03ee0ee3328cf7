//! The roster. A name or an address decides where mail goes, so no agent changes one by itself.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::ContactView;
use crate::api::Grant;
use crate::contacts;
use crate::contacts::asking;
use crate::contacts::{Added, NewContact, WhenAlike, add_items, typed_address};
use crate::error::{Error, Result};
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;
use crate::profile::Person;
use crate::profile::roster::Contact;

pub fn all() -> Vec<Entry> {
    vec![
        entry::<ContactsList>(),
        entry::<ContactsGet>(),
        entry::<ContactsAdd>(),
        entry::<ContactsUpdate>(),
        entry::<ContactsRename>(),
        entry::<ContactsSetAddresses>(),
        entry::<ContactsRemove>(),
        entry::<ContactsUndo>(),
    ]
}

const MAX_ITEMS: usize = 100;
const MAX_ALIKE: usize = 20;

/// Lists the contacts, or those that fit a query, the best first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsList {
    /// Part of a name, alias, tag or note. Pinyin and initials work too.
    pub query: Option<String>,
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for ContactsList {
    const NAME: &str = "contacts.list";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<ContactView>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let found = contacts::list(cx, &self.query.unwrap_or_default())?;
        Page::of(&found, self.offset, self.limit, |contact| Ok(contact.view()))
    }
}

/// Finds one contact. It never guesses: a name that fits nobody, or several, is refused with the candidates.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsGet {
    /// A name, alias, `id:ID` or OpenID.
    pub who: String,
}

impl Operation for ContactsGet {
    const NAME: &str = "contacts.get";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = ContactView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Ok(cx.contact_called(&self.who)?.view())
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum IfAlike {
    Ask,
    AddAnyway,
    SomeoneElse,
}

#[derive(Serialize, JsonSchema)]
pub struct AddedContact {
    /// Absent when nothing was saved, because of `alike`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contact: Option<ContactView>,
    /// False too when the same name and address were already saved.
    pub created: bool,
    /// Those who may be the same person. Ask the user, then edit one of them or repeat the call with `ifAlike`.
    pub alike: Vec<ContactView>,
}

/// Saves a new person, unless someone in the roster is alike. It never gives an existing contact another name or
/// address, so the write scope is enough.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsAdd {
    pub name: String,
    pub open_id: Option<String>,
    pub tags: Option<Vec<String>>,
    pub notes: Option<String>,
    /// `ask`, unless given, saves nothing and returns who is alike. `add_anyway` leaves the pair among the
    /// duplicates, and `someone_else` remembers that the user has told them apart.
    pub if_alike: Option<IfAlike>,
}

impl Operation for ContactsAdd {
    const NAME: &str = "contacts.add";
    const RIGHT: Right = Right::WriteAll;
    const EFFECT: Effect = Effect::Changes;
    type Output = AddedContact;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let tags = checked_list(self.tags.unwrap_or_default())?.join(",");
        let new =
            NewContact::typed(&self.name, &self.open_id.unwrap_or_default(), &tags, &self.notes.unwrap_or_default())?;
        let when_alike = match self.if_alike {
            None | Some(IfAlike::Ask) => WhenAlike::Ask,
            Some(IfAlike::AddAnyway) => WhenAlike::AddAnyway,
            Some(IfAlike::SomeoneElse) => WhenAlike::SomeoneElse,
        };
        let (contact, created, alike) = match contacts::add(cx, &new, &when_alike)? {
            Added::New(contact) => (Some(contact), true, Vec::new()),
            Added::Existing(contact) => (Some(contact), false, Vec::new()),
            Added::Alike(alike) => (None, false, alike),
        };
        let alike = alike.iter().take(MAX_ALIKE).map(|it| it.contact.view()).collect();
        Ok(AddedContact { contact: contact.as_ref().map(|contact| contact.view()), created, alike })
    }
}

/// Replaces the fields that are given, and leaves the rest.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsUpdate {
    /// A name, alias, `id:ID` or OpenID.
    pub who: String,
    pub tags: Option<Vec<String>>,
    pub notes: Option<String>,
    pub phones: Option<Vec<String>>,
    pub emails: Option<Vec<String>>,
    /// Puts `notes` on a line after those that are there.
    #[serde(skip)]
    pub append_notes: bool,
}

impl Operation for ContactsUpdate {
    const NAME: &str = "contacts.update";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = ContactView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        edit(cx, &self.who, |contact| {
            if let Some(notes) = self.notes {
                let kept = if self.append_notes { contact.notes.as_str() } else { "" };
                contact.notes = format!("{kept}\n{notes}").trim().to_owned();
            }
            replace(&mut contact.tags, self.tags)?;
            replace(&mut contact.phones, self.phones)?;
            replace(&mut contact.emails, self.emails)
        })
    }
}

/// Replaces a contact's name, aliases or both.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsRename {
    /// A name, alias, `id:ID` or OpenID.
    pub who: String,
    pub name: Option<String>,
    pub aliases: Option<Vec<String>>,
}

impl Operation for ContactsRename {
    const NAME: &str = "contacts.rename";
    const RIGHT: Right = Right::Ask(Grant::Contacts);
    const EFFECT: Effect = Effect::Changes;
    type Output = ContactView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let saved = cx.contact_called(&self.who)?;
        let aliases = self.aliases.as_ref().unwrap_or(&saved.aliases);
        let names = [std::slice::from_ref(self.name.as_ref().unwrap_or(&saved.name)), aliases].concat().join(", ");
        let params = serde_json::json!({ "name": self.name, "aliases": self.aliases });
        asking::about(cx, &Person::of(&saved), Self::NAME, key!("approval.rename"), params, &names)?;
        edit(cx, &self.who, |contact| {
            if let Some(name) = self.name {
                contact.name = name;
            }
            replace(&mut contact.aliases, self.aliases)
        })
    }
}

/// Replaces a contact's addresses. Only the user changes an address, so this needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsSetAddresses {
    /// A name, alias, `id:ID` or OpenID.
    pub who: String,
    /// New messages go to the first. One that another contact has is refused.
    pub open_ids: Vec<String>,
}

impl Operation for ContactsSetAddresses {
    const NAME: &str = "contacts.setAddresses";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = ContactView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        refuse_long(&self.open_ids)?;
        edit(cx, &self.who, |contact| {
            let saved = std::mem::take(&mut contact.open_ids);
            for typed in &self.open_ids {
                // Another program may have saved one that we would not take.
                let kept = saved.iter().find(|address| address.as_str() == typed).cloned();
                let address = kept.map_or_else(|| typed_address(typed), Ok)?;
                if !contact.open_ids.contains(&address) {
                    contact.open_ids.push(address);
                }
            }
            Ok(())
        })
    }
}

/// Archives a contact, and keeps their history. That frees their name for another address, so it needs the admin
/// scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsRemove {
    /// A name, alias, `id:ID` or OpenID.
    pub who: String,
}

impl Operation for ContactsRemove {
    const NAME: &str = "contacts.remove";
    const RIGHT: Right = Right::Ask(Grant::Contacts);
    const EFFECT: Effect = Effect::Changes;
    type Output = ContactView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let saved = cx.contact_called(&self.who)?;
        asking::about(cx, &Person::of(&saved), Self::NAME, key!("approval.remove"), serde_json::json!({}), "")?;
        Ok(contacts::remove(cx, &saved.id)?.view())
    }
}

#[derive(Serialize, JsonSchema)]
pub struct UndoneChange {
    /// The event of the change that was taken back, such as `contact.merged`.
    pub undone: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// False when later changes had left nothing to take back.
    pub changed: bool,
    /// In the user's language.
    #[serde(skip)]
    pub summary: String,
}

/// Takes back the latest change to the roster, whoever made it. That may be the user's change of a name or an
/// address, so it needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsUndo {}

impl Operation for ContactsUndo {
    const NAME: &str = "contacts.undo";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = UndoneChange;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let undone = cx.undo()?;
        let summary = undone.to_string();
        Ok(UndoneChange { undone: undone.kind, name: undone.name, changed: undone.changed, summary })
    }
}

fn edit(cx: &Context, who: &str, change: impl FnOnce(&mut Contact) -> Result<()>) -> Result<ContactView> {
    Ok(contacts::edit(cx, &cx.contact_called(who)?.id, change)?.view())
}

fn replace(list: &mut Vec<String>, given: Option<Vec<String>>) -> Result<()> {
    if let Some(given) = given {
        *list = checked_list(given)?;
    }
    Ok(())
}

/// Each item once, and none blank.
fn checked_list(given: Vec<String>) -> Result<Vec<String>> {
    refuse_long(&given)?;
    let mut list = Vec::new();
    add_items(&mut list, given.iter().map(String::as_str));
    Ok(list)
}

fn refuse_long(list: &[String]) -> Result<()> {
    if list.len() > MAX_ITEMS { Err(Error::usage(phrase!("people.too_many_items", most = MAX_ITEMS))) } else { Ok(()) }
}
