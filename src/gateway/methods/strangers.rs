//! Requests from strangers, and blocking.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::paging::Page;
use crate::error::{Error, Result};
use crate::gateway::method::{Call, Entry, Method, Scope, entry};
use crate::gateway::shapes::{Contact, Message};
use crate::service::{Person, Request, Service};

pub(super) fn all() -> Vec<Entry> {
    vec![
        entry::<RequestsList>(),
        entry::<RequestsAccept>(),
        entry::<RequestsIgnore>(),
        entry::<RequestsLink>(),
        entry::<PeersBlock>(),
        entry::<PeersUnblock>(),
    ]
}

/// Someone who has written and is not a contact.
#[derive(Serialize, JsonSchema)]
pub struct StrangerRequest {
    /// Their OpenID.
    id: String,
    /// What they call themselves, which proves nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// The id of the contact whose name they claim.
    #[serde(skip_serializing_if = "Option::is_none")]
    namesake: Option<String>,
    /// Their latest three, oldest first.
    messages: Vec<Message>,
}

impl StrangerRequest {
    fn of(service: &Service, request: &Request) -> Result<Self> {
        Ok(Self {
            id: request.address.to_string(),
            name: request.claimed_name.clone(),
            namesake: request.namesake.as_ref().map(|contact| contact.id.to_string()),
            messages: request.messages.iter().map(|message| Message::of(service, message)).collect::<Result<_>>()?,
        })
    }
}

/// Lists the strangers who wait for an answer, the latest first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RequestsList {
    /// How many to pass over: a page's `nextOffset`.
    offset: Option<u32>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for RequestsList {
    const NAME: &str = "requests.list";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Page<StrangerRequest>;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        Page::of(&call.service.requests()?, self.offset, self.limit, |request| {
            StrangerRequest::of(call.service, request)
        })
    }
}

/// Saves a stranger as a new contact. It never takes a name to which another contact answers, so the write scope
/// is enough.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RequestsAccept {
    /// The stranger's OpenID, or any unique part of it.
    id: String,
    /// In place of the name that they claim.
    name: Option<String>,
}

impl Method for RequestsAccept {
    const NAME: &str = "requests.accept";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = Contact;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let request = call.service.find_request(&self.id)?;
        saved(&call.service.save_stranger(&request.address, self.name.or(request.claimed_name).as_deref())?)
    }
}

/// Takes a stranger off the list until they write again. They are not told.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RequestsIgnore {
    /// The stranger's OpenID, or any unique part of it.
    id: String,
}

impl Method for RequestsIgnore {
    const NAME: &str = "requests.ignore";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = StrangerRequest;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let request = call.service.find_request(&self.id)?;
        call.service.ignore_request(&request.address)?;
        StrangerRequest::of(call.service, &request)
    }
}

/// Makes a stranger's address a contact's new one. Only the user changes an address, so this needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RequestsLink {
    /// The stranger's OpenID, or any unique part of it.
    id: String,
    /// A name, alias, `id:ID` or OpenID.
    who: String,
}

impl Method for RequestsLink {
    const NAME: &str = "requests.link";
    const SCOPE: Scope = Scope::Admin;
    const CHANGES: bool = true;
    type Payload = Contact;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let request = call.service.find_request(&self.id)?;
        let person = call.service.who(&self.who)?;
        saved(&call.service.link_request(&request.address, &person)?)
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Blocking {
    open_ids: Vec<String>,
    blocked: bool,
}

/// Has the server refuse mail from all of a person's addresses. The user would never see what was refused, so
/// this needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PeersBlock {
    /// A name, alias, `id:ID` or OpenID.
    who: String,
}

impl Method for PeersBlock {
    const NAME: &str = "peers.block";
    const SCOPE: Scope = Scope::Admin;
    const CHANGES: bool = true;
    const WAITS: bool = true;
    type Payload = Blocking;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        set_blocked(call.service, &self.who, true)
    }
}

/// Has the server accept a person's mail again. That overrules the user, so it needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PeersUnblock {
    /// A name, alias, `id:ID` or OpenID.
    who: String,
}

impl Method for PeersUnblock {
    const NAME: &str = "peers.unblock";
    const SCOPE: Scope = Scope::Admin;
    const CHANGES: bool = true;
    const WAITS: bool = true;
    type Payload = Blocking;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        set_blocked(call.service, &self.who, false)
    }
}

fn set_blocked(service: &Service, who: &str, blocked: bool) -> Result<Blocking> {
    let person = service.who(who)?;
    service.set_blocked(&person, blocked)?;
    Ok(Blocking { open_ids: person.addresses.iter().map(ToString::to_string).collect(), blocked })
}

fn saved(person: &Person) -> Result<Contact> {
    Contact::of(person.contact.as_deref().ok_or_else(|| Error::failed(phrase!("error.contact_gone")))?)
}
