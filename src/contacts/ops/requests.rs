//! Requests from strangers, and blocking.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::api::Grant;
use crate::api::{ContactView, MessageView};
use crate::contacts::Request;
use crate::contacts::asking;
use crate::error::{Error, Result};
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::{Context, Person};
use crate::{contacts, messaging};

pub fn all() -> Vec<Entry> {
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
    pub id: String,
    /// What they call themselves, which proves nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The id of the contact whose name they claim.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namesake: Option<String>,
    /// Their latest three, oldest first.
    pub messages: Vec<MessageView>,
    /// The latest message in words, not yet safe for a terminal.
    #[serde(skip)]
    pub last_words: String,
}

impl StrangerRequest {
    fn of(cx: &Context, request: &Request) -> Self {
        Self {
            id: request.address.to_string(),
            name: request.claimed_name.clone(),
            namesake: request.namesake.as_ref().map(|contact| contact.id.to_string()),
            messages: request.messages.iter().map(|message| messaging::view_in(cx, message)).collect(),
            last_words: request.messages.last().map(|message| message.summary()).unwrap_or_default(),
        }
    }
}

/// Lists the strangers who wait for an answer, the latest first.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RequestsList {
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for RequestsList {
    const NAME: &str = "requests.list";
    const RIGHT: Right = Right::Read;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<StrangerRequest>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        Page::of(&contacts::requests(cx)?, self.offset, self.limit, |request| Ok(StrangerRequest::of(cx, request)))
    }
}

/// Saves a stranger as a new contact. It never takes a name to which another contact answers, so the write scope
/// is enough.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RequestsAccept {
    /// The stranger's OpenID, or any unique part of it.
    pub id: String,
    /// In place of the name that they claim.
    pub name: Option<String>,
}

impl Operation for RequestsAccept {
    const NAME: &str = "requests.accept";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = ContactView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let request = contacts::find_request(cx, &self.id)?;
        saved(&contacts::save_stranger(cx, &request.address, self.name.or(request.claimed_name).as_deref())?)
    }
}

/// Takes a stranger off the list until they write again. They are not told.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RequestsIgnore {
    /// The stranger's OpenID, or any unique part of it.
    pub id: String,
}

impl Operation for RequestsIgnore {
    const NAME: &str = "requests.ignore";
    const RIGHT: Right = Right::Write;
    const EFFECT: Effect = Effect::Changes;
    type Output = StrangerRequest;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let request = contacts::find_request(cx, &self.id)?;
        contacts::ignore_request(cx, &request.address)?;
        Ok(StrangerRequest::of(cx, &request))
    }
}

/// Makes a stranger's address a contact's new one. Only the user changes an address, so this needs the admin scope.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RequestsLink {
    /// The stranger's OpenID, or any unique part of it.
    pub id: String,
    /// A name, alias, `id:ID` or OpenID.
    pub who: String,
}

impl Operation for RequestsLink {
    const NAME: &str = "requests.link";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = ContactView;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let request = contacts::find_request(cx, &self.id)?;
        let person = cx.person(&self.who)?;
        saved(&contacts::link_request(cx, &request.address, &person)?)
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Blocking {
    pub open_ids: Vec<String>,
    pub blocked: bool,
}

/// Has the server refuse mail from all of a person's addresses. The user never sees what was refused.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PeersBlock {
    /// A name, alias, `id:ID` or OpenID.
    pub who: String,
}

impl Operation for PeersBlock {
    const NAME: &str = "peers.block";
    const RIGHT: Right = Right::Ask(Grant::Contacts);
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = Blocking;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        set_blocked(cx, &self.who, true)
    }
}

/// Has the server accept a person's mail again.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PeersUnblock {
    /// A name, alias, `id:ID` or OpenID.
    pub who: String,
}

impl Operation for PeersUnblock {
    const NAME: &str = "peers.unblock";
    const RIGHT: Right = Right::Ask(Grant::Contacts);
    const EFFECT: Effect = Effect::ChangesOverTheNetwork;
    type Output = Blocking;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        set_blocked(cx, &self.who, false)
    }
}

fn set_blocked(cx: &Context, who: &str, blocked: bool) -> Result<Blocking> {
    let person = cx.person(who)?;
    let (method, headline) = match blocked {
        true => (PeersBlock::NAME, key!("approval.block")),
        false => (PeersUnblock::NAME, key!("approval.unblock")),
    };
    asking::about(cx, &person, method, headline, serde_json::json!({}), "")?;
    messaging::set_blocked(cx, &person, blocked)?;
    Ok(Blocking { open_ids: person.addresses.iter().map(ToString::to_string).collect(), blocked })
}

fn saved(person: &Person) -> Result<ContactView> {
    Ok(person.contact.as_deref().ok_or_else(|| Error::failed(phrase!("error.contact_gone")))?.view())
}
