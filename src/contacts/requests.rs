//! Strangers who have written, and the user's answer to each. What a stranger claims never changes a contact.

use std::sync::Arc;

use super::adding;
use super::adding::{NewContact, WhenAlike};
use super::editing::saved;
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::messaging::model::{ConversationId, Message, Peer, Position};
use crate::messaging::protocol;
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::roster::{Contact, Roster};
use crate::profile::{Context, Person, checked_name};
use crate::{messaging, text};

const MESSAGES_QUOTED: usize = 3;
/// Leaves room in a name for what tells it from a namesake.
const LONGEST_CLAIM: usize = 80;

#[derive(Debug, Clone)]
pub struct Request {
    pub address: OpenId,
    /// Safe for a terminal.
    pub claimed_name: Option<String>,
    /// The contact whose name they claim.
    pub namesake: Option<Arc<Contact>>,
    /// Their latest, oldest first.
    pub messages: Vec<Message>,
}

impl Request {
    fn of(cx: &Context, db: &Db, roster: &Roster, stranger: Stranger) -> Result<Self> {
        let mut messages =
            db.history_before(&[ConversationId::with(&stranger.address)], Position::MAX, MESSAGES_QUOTED)?;
        messages.reverse();
        let claimed_name = stranger.peer.claimed_name.map(|name| text::inert_line(&name).into_owned());
        let namesake = claimed_name.as_ref().and_then(|name| roster.answering_to(name)).cloned();
        let namesake = cx.visible(Vec::from_iter(namesake), |contact| format!("id:{}", contact.id))?.pop();
        Ok(Self { address: stranger.address, claimed_name, namesake, messages })
    }

    pub fn person(&self) -> Person {
        Person { contact: None, addresses: vec![self.address.clone()] }
    }
}

/// Those who wait for an answer, the latest first.
pub fn requests(cx: &Context) -> Result<Vec<Request>> {
    messaging::remove_expired(cx)?;
    let roster = cx.roster();
    cx.read(|db| {
        let partners = db.deal_partners()?;
        let mut waiting = cx.visible(strangers(db, &roster)?, |it| it.address.to_string())?;
        waiting
            .retain(|it| !it.peer.written_to && !it.peer.blocked && !it.is_ignored && !partners.contains(&it.address));
        waiting.into_iter().map(|stranger| Request::of(cx, db, &roster, stranger)).collect()
    })
}

/// What this address has asked, whether or not it still waits.
pub fn request_from(cx: &Context, address: &OpenId) -> Result<Request> {
    let roster = cx.roster();
    cx.read(|db| {
        let peer = db.peer(address)?.unwrap_or_default();
        let is_ignored = db.is_ignored(&ConversationId::with(address))?;
        Request::of(cx, db, &roster, Stranger { address: address.clone(), peer, is_ignored })
    })
}

/// The one stranger whose address holds `part` or who claims it as a name, even if they no longer wait.
pub fn find_request(cx: &Context, part: &str) -> Result<Request> {
    let roster = cx.roster();
    let part = part.trim().trim_end_matches('…');
    let claims = |peer: &Peer| peer.claimed_name.as_ref().is_some_and(|name| text::fold(name) == text::fold(part));
    cx.read(|db| {
        let mut found = cx.visible(strangers(db, &roster)?, |it| it.address.to_string())?;
        found.retain(|it| !part.is_empty() && (it.address.as_str().contains(part) || claims(&it.peer)));
        match (found.pop(), found.len(), text::inert_line(part)) {
            (Some(peer), 0, _) => Request::of(cx, db, &roster, peer),
            (None, _, id) => Err(Error::failed(phrase!("requests.unknown", id = id))),
            (_, others, id) => Err(Error::failed(phrase!("requests.ambiguous", count = others + 1, id = id))),
        }
    })
}

/// Makes a contact of an address, unless one has it. It never takes a name to which another contact answers.
pub fn save_stranger(cx: &Context, address: &OpenId, claimed_name: Option<&str>) -> Result<Person> {
    cx.change_roster(|edit, now, events| {
        if edit.roster().owner(address).is_none() {
            let id = edit.add(newcomer(edit.roster(), address, claimed_name.unwrap_or_default()), now);
            events.push(Event::ContactAdded(saved(edit.roster(), &id)?.view().into()));
        }
        Ok(Person::at(edit.roster(), address))
    })
}

/// Takes a stranger out of Requests until they write again. They are not told.
pub fn ignore_request(cx: &Context, address: &OpenId) -> Result<()> {
    cx.write(|db| {
        db.ignore(&ConversationId::with(address))?;
        db.log(Event::PeerIgnored.about(address, None))
    })
}

/// Gives a contact the stranger's address as their new one, and applies what came from it as theirs.
pub fn link_request(cx: &Context, address: &OpenId, to: &Person) -> Result<Person> {
    let contact = to.contact.as_ref().ok_or_else(|| Error::failed(phrase!("cli.not_a_contact")))?;
    let new = NewContact { name: contact.name.clone(), address: Some(address.clone()), ..NewContact::default() };
    let person = Person::of(&adding::add(cx, &new, &WhenAlike::AddTo(contact.id.clone()))?.or_refuse()?);
    let earlier: Vec<OpenId> = person.addresses.iter().filter(|other| *other != address).cloned().collect();
    cx.write(|db| {
        for protocol in protocol::all() {
            protocol.address_linked(db, address, &earlier)?;
        }
        db.log(Event::PeerLinked.about(address, None))
    })?;
    Ok(person)
}

/// Someone who has a conversation and is not in the roster.
struct Stranger {
    address: OpenId,
    peer: Peer,
    is_ignored: bool,
}

/// The latest to write first.
fn strangers(db: &Db, roster: &Roster) -> Result<Vec<Stranger>> {
    let mut peers = db.peers()?;
    let mut conversations = db.conversations()?;
    conversations.sort_by_key(|conversation| -conversation.last_message);
    let mut found = Vec::new();
    for conversation in conversations.iter().filter(|conversation| conversation.last_message > 0) {
        if let Some(address) = conversation.id.peer().filter(|address| roster.owner(address).is_none()) {
            let peer = peers.remove(address).unwrap_or_default();
            found.push(Stranger { address: address.clone(), peer, is_ignored: conversation.ignored });
        }
    }
    Ok(found)
}

/// A contact under a name that captures nobody else's mail: not a friend's name, an id or an address.
pub fn newcomer(roster: &Roster, address: &OpenId, claim: &str) -> Contact {
    let claim: String = text::inert_line(claim).chars().take(LONGEST_CLAIM).collect();
    let short = address.short().replace('…', "");
    let claim = checked_name(&claim).unwrap_or_else(|_| short.clone());
    let is_free = |name: &String| OpenId::parse(name).is_none() && roster.answering_to(name).is_none();
    let claim = if claim.starts_with("id:") { claim.replacen(':', " ", 1) } else { claim };
    let numbered = (2..).map(|number| format!("{claim} ({short} {number})"));
    let name = [claim.clone(), format!("{claim} ({short})")].into_iter().chain(numbered).find(is_free);
    Contact { name: name.unwrap_or(short), open_ids: vec![address.clone()], ..Contact::default() }
}
