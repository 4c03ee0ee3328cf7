//! The roster. Whatever changes a name or an address, and so where mail goes, needs the admin scope.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::paging::Page;
use crate::api::{ContactView, Scope};
use crate::contacts;
use crate::contacts::{Added, NewContact, WhenAlike, add_items, typed_address};
use crate::error::{Error, Result};
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::oceanbus::OpenId;

pub(super) fn all() -> Vec<Entry> {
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

const MOST_ITEMS: usize = 100;
const MOST_ALIKE: usize = 20;

/// Lists the contacts, or those that fit a query, the best first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsList {
    /// Part of a name, alias, tag or note. Pinyin and initials work too.
    query: Option<String>,
    /// How many to pass over: a page's `nextOffset`.
    offset: Option<u32>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for ContactsList {
    const NAME: &str = "contacts.list";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Page<ContactView>;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        call.cx.require_roster()?;
        let found = call.cx.contacts(&self.query.unwrap_or_default());
        Page::of(&found, self.offset, self.limit, |contact| Ok(contact.view()))
    }
}

/// Finds one contact. It never guesses: a name that fits nobody, or several, is refused with the candidates.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsGet {
    /// A name, alias, `id:ID` or OpenID.
    who: String,
}

impl Method for ContactsGet {
    const NAME: &str = "contacts.get";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = ContactView;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        Ok(call.cx.contact_called(&self.who)?.view())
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
    contact: Option<ContactView>,
    /// False too when the same name and address were already saved.
    created: bool,
    /// Those who may be the same person. Ask the user, then edit one of them or repeat the call with `ifAlike`.
    alike: Vec<ContactView>,
}

/// Saves a new person, unless someone in the roster is alike. It never gives an existing contact another name or
/// address, so the write scope is enough.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsAdd {
    name: String,
    open_id: Option<String>,
    tags: Option<Vec<String>>,
    notes: Option<String>,
    /// `ask`, unless given, saves nothing and returns who is alike. `add_anyway` leaves the pair among the
    /// duplicates, and `someone_else` remembers that the user has told them apart.
    if_alike: Option<IfAlike>,
}

impl Method for ContactsAdd {
    const NAME: &str = "contacts.add";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = AddedContact;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let tags = checked_list(self.tags.unwrap_or_default())?.join(",");
        let new =
            NewContact::typed(&self.name, &self.open_id.unwrap_or_default(), &tags, &self.notes.unwrap_or_default())?;
        // Names are tried before addresses, so such a contact would get that address's mail.
        if OpenId::parse(&new.name).is_some() {
            return Err(Error::in_field("name", phrase!("people.name_is_address")));
        }
        let owner = new.address.as_ref().map(|address| call.cx.person_at(address)).filter(|it| it.contact.is_some());
        let when_alike = match (self.if_alike, owner) {
            (None | Some(IfAlike::Ask), _) => WhenAlike::Ask,
            (_, Some(owner)) => {
                return Err(Error::in_field("openId", phrase!("people.address_has_owner", name = owner.name())));
            }
            (Some(IfAlike::AddAnyway), None) => WhenAlike::AddAnyway,
            (Some(IfAlike::SomeoneElse), None) => WhenAlike::SomeoneElse,
        };
        let (contact, created, alike) = match contacts::add(call.cx, &new, &when_alike)? {
            Added::New(contact) => (Some(contact), true, Vec::new()),
            Added::Existing(contact) => (Some(contact), false, Vec::new()),
            Added::Alike(alike) => (None, false, alike),
        };
        let alike = alike.iter().take(MOST_ALIKE).map(|it| it.view()).collect();
        Ok(AddedContact { contact: contact.as_ref().map(|contact| contact.view()), created, alike })
    }
}

/// Replaces the fields that are given, and leaves the rest.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsUpdate {
    /// A name, alias, `id:ID` or OpenID.
    who: String,
    tags: Option<Vec<String>>,
    notes: Option<String>,
    phones: Option<Vec<String>>,
    emails: Option<Vec<String>>,
}

impl Method for ContactsUpdate {
    const NAME: &str = "contacts.update";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = ContactView;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        edit(call, &self.who, |contact| {
            if let Some(notes) = self.notes {
                contact.notes = notes.trim().to_owned();
            }
            replace(&mut contact.tags, self.tags)?;
            replace(&mut contact.phones, self.phones)?;
            replace(&mut contact.emails, self.emails)
        })
    }
}

/// Replaces a contact's name, aliases or both. Only the user changes a name, so this needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsRename {
    /// A name, alias, `id:ID` or OpenID.
    who: String,
    name: Option<String>,
    aliases: Option<Vec<String>>,
}

impl Method for ContactsRename {
    const NAME: &str = "contacts.rename";
    const SCOPE: Scope = Scope::Admin;
    const CHANGES: bool = true;
    type Payload = ContactView;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        edit(call, &self.who, |contact| {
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
    who: String,
    /// New messages go to the first. One that another contact has is refused.
    open_ids: Vec<String>,
}

impl Method for ContactsSetAddresses {
    const NAME: &str = "contacts.setAddresses";
    const SCOPE: Scope = Scope::Admin;
    const CHANGES: bool = true;
    type Payload = ContactView;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        refuse_long(&self.open_ids)?;
        edit(call, &self.who, |contact| {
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
    who: String,
}

impl Method for ContactsRemove {
    const NAME: &str = "contacts.remove";
    const SCOPE: Scope = Scope::Admin;
    const CHANGES: bool = true;
    type Payload = ContactView;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        Ok(contacts::remove(call.cx, &call.cx.contact_called(&self.who)?.id)?.view())
    }
}

#[derive(Serialize, JsonSchema)]
pub struct UndoneChange {
    /// The event of the change that was taken back, such as `contact.merged`.
    undone: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// False when later changes had left nothing to take back.
    changed: bool,
}

/// Takes back the latest change to the roster, whoever made it. That may be the user's change of a name or an
/// address, so it needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ContactsUndo {}

impl Method for ContactsUndo {
    const NAME: &str = "contacts.undo";
    const SCOPE: Scope = Scope::Admin;
    const CHANGES: bool = true;
    type Payload = UndoneChange;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let undone = call.cx.undo()?;
        Ok(UndoneChange { undone: undone.kind, name: undone.name, changed: undone.changed })
    }
}

fn edit(
    call: &Call,
    who: &str,
    change: impl FnOnce(&mut crate::profile::roster::Contact) -> Result<()>,
) -> Result<ContactView> {
    Ok(contacts::edit(call.cx, &call.cx.contact_called(who)?.id, change)?.view())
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
    if list.len() > MOST_ITEMS {
        Err(Error::usage(phrase!("people.too_many_items", most = MOST_ITEMS)))
    } else {
        Ok(())
    }
}
