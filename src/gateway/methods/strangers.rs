//! Requests from strangers, and blocking.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::paging::Page;
use crate::api::{ContactView, MessageView, Scope};
use crate::contacts::Request;
use crate::error::{Error, Result};
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::profile::{Context, Person};
use crate::{contacts, messaging};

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
    messages: Vec<MessageView>,
}

impl StrangerRequest {
    fn of(cx: &Context, request: &Request) -> Result<Self> {
        Ok(Self {
            id: request.address.to_string(),
            name: request.claimed_name.clone(),
            namesake: request.namesake.as_ref().map(|contact| contact.id.to_string()),
            messages: request.messages.iter().map(|message| messaging::view_in(cx, message)).collect(),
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
        Page::of(&contacts::requests(call.cx)?, self.offset, self.limit, |request| {
            StrangerRequest::of(call.cx, request)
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
    type Payload = ContactView;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let request = contacts::find_request(call.cx, &self.id)?;
        saved(&contacts::save_stranger(call.cx, &request.address, self.name.or(request.claimed_name).as_deref())?)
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
        let request = contacts::find_request(call.cx, &self.id)?;
        contacts::ignore_request(call.cx, &request.address)?;
        StrangerRequest::of(call.cx, &request)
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
    type Payload = ContactView;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let request = contacts::find_request(call.cx, &self.id)?;
        let person = call.cx.who(&self.who)?;
        saved(&contacts::link_request(call.cx, &request.address, &person)?)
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
        set_blocked(call.cx, &self.who, true)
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
        set_blocked(call.cx, &self.who, false)
    }
}

fn set_blocked(cx: &Context, who: &str, blocked: bool) -> Result<Blocking> {
    let person = cx.who(who)?;
    messaging::set_blocked(cx, &person, blocked)?;
    Ok(Blocking { open_ids: person.addresses.iter().map(ToString::to_string).collect(), blocked })
}

fn saved(person: &Person) -> Result<ContactView> {
    Ok(person.contact.as_deref().ok_or_else(|| Error::failed(phrase!("error.contact_gone")))?.view())
}
