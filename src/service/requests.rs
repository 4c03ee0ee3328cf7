//! Strangers who have written, and the user's answer to each. What a stranger claims never changes a contact.

use std::sync::Arc;

use serde_json::json;

use super::contacts::checked_name;
use super::{Contact, NewContact, Person, Service, WhenAlike};
use crate::chat::{Event, Message, event};
use crate::error::{Error, Result};
use crate::roster::Roster;
use crate::store::{Db, Peer};
use crate::text;
use crate::wire::OpenId;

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
    fn of(db: &Db, roster: &Roster, peer: Peer) -> Result<Self> {
        let addresses = std::slice::from_ref(&peer.address);
        let messages =
            db.history_after(addresses, db.position_before_last(addresses, MESSAGES_QUOTED)?, MESSAGES_QUOTED)?;
        let claimed_name = peer.claimed_name.map(|name| text::inert_line(&name).into_owned());
        let namesake = claimed_name.as_ref().and_then(|name| answering_to(roster, name)).cloned();
        Ok(Self { address: peer.address, claimed_name, namesake, messages })
    }

    pub fn person(&self) -> Person {
        Person { contact: None, addresses: vec![self.address.clone()] }
    }
}

impl Service {
    /// Those who wait for an answer, the latest first.
    pub fn requests(&self) -> Result<Vec<Request>> {
        let roster = self.roster();
        self.read(|db| {
            let waiting = strangers(db, &roster)?
                .into_iter()
                .filter(|it| !it.written_to && !it.blocked && !it.ignored && !it.has_deal);
            waiting.map(|peer| Request::of(db, &roster, peer)).collect()
        })
    }

    /// The one stranger whose address holds `part` or who claims it as a name, even if they no longer wait.
    pub fn find_request(&self, part: &str) -> Result<Request> {
        let roster = self.roster();
        let part = part.trim().trim_end_matches('…');
        let claims = |peer: &Peer| peer.claimed_name.as_ref().is_some_and(|name| text::fold(name) == text::fold(part));
        self.read(|db| {
            let mut found = strangers(db, &roster)?;
            found.retain(|peer| !part.is_empty() && (peer.address.as_str().contains(part) || claims(peer)));
            match (found.pop(), found.len(), text::inert_line(part)) {
                (Some(peer), 0, _) => Request::of(db, &roster, peer),
                (None, _, id) => Err(Error::failed(phrase!("requests.unknown", id = id))),
                (_, others, id) => Err(Error::failed(phrase!("requests.ambiguous", count = others + 1, id = id))),
            }
        })
    }

    /// Makes a contact of an address, unless one has it. It never takes a name to which another contact answers.
    pub fn save_stranger(&self, address: &OpenId, claimed_name: Option<&str>) -> Result<Person> {
        self.change_roster(|edit, now, events| {
            if edit.roster().owner(address).is_none() {
                let id = edit.add(newcomer(edit.roster(), address, claimed_name.unwrap_or_default()), now);
                let added = edit.roster().get(&id).map(|contact| json!({ "contact": Person::contact_json(contact) }));
                events.extend(added.map(|added| Event::new(event::CONTACT_ADDED).with(added)));
            }
            Ok(Person::at(edit.roster(), address))
        })
    }

    /// Takes a stranger out of Requests until they write again. They are not told.
    pub fn ignore_request(&self, address: &OpenId) -> Result<()> {
        self.write(|db| {
            db.ignore(address)?;
            db.log(Event::about(event::PEER_IGNORED, address, None))
        })
    }

    /// Gives a contact the stranger's address as their new one, and applies what came from it as theirs.
    pub fn link_request(&self, address: &OpenId, to: &Person) -> Result<Person> {
        let contact = to.contact.as_ref().ok_or_else(|| Error::failed(phrase!("cli.not_a_contact")))?;
        let new = NewContact { name: contact.name.clone(), address: Some(address.clone()), ..NewContact::default() };
        let person = Person::of(&self.add_contact(&new, &WhenAlike::AddTo(contact.id.clone()))?.or_refuse()?);
        let earlier: Vec<OpenId> = person.addresses.iter().filter(|other| *other != address).cloned().collect();
        self.write(|db| {
            apply_as_theirs(db, address, &earlier)?;
            db.log(Event::about(event::PEER_LINKED, address, None))
        })?;
        Ok(person)
    }
}

/// Whatever is keyed by person was kept apart while `address` was a stranger's. Each such subject is folded here
/// into what began at the person's `earlier` addresses.
fn apply_as_theirs(db: &Db, address: &OpenId, earlier: &[OpenId]) -> Result<()> {
    fold_threads(db, address, earlier)?;
    super::meetings::replay(db, &[earlier, std::slice::from_ref(address)].concat())
}

fn fold_threads(db: &Db, address: &OpenId, earlier: &[OpenId]) -> Result<()> {
    for apart in db.recent_threads(std::slice::from_ref(address), false, usize::MAX)? {
        if let Some(thread) = db.thread_with(earlier, &apart.id)? {
            db.fold_thread(apart.key, thread.key)?;
            super::threads::replay(db, thread.key)?;
        }
    }
    Ok(())
}

fn strangers(db: &Db, roster: &Roster) -> Result<Vec<Peer>> {
    let mut peers = db.peers()?;
    peers.retain(|peer| peer.last_message > 0 && roster.owner(&peer.address).is_none());
    peers.sort_by_key(|peer| -peer.last_message);
    Ok(peers)
}

fn answering_to<'a>(roster: &'a Roster, name: &str) -> Option<&'a Arc<Contact>> {
    let wanted = text::fold(name);
    roster.contacts().find(|contact| {
        let names = [contact.name.as_str(), contact.id.as_str()];
        names.into_iter().chain(contact.aliases.iter().map(String::as_str)).any(|name| text::fold(name) == wanted)
    })
}

/// A contact under a name that captures nobody else's mail: not a friend's name, an id or an address.
pub(super) fn newcomer(roster: &Roster, address: &OpenId, claim: &str) -> Contact {
    let claim: String = text::inert_line(claim).chars().take(LONGEST_CLAIM).collect();
    let short = address.short().replace('…', "");
    let claim = checked_name(&claim).unwrap_or_else(|_| short.clone());
    let is_free = |name: &String| OpenId::parse(name).is_none() && answering_to(roster, name).is_none();
    let claim = if claim.starts_with("id:") { claim.replacen(':', " ", 1) } else { claim };
    let numbered = (2..).map(|number| format!("{claim} ({short} {number})"));
    let name = [claim.clone(), format!("{claim} ({short})")].into_iter().chain(numbered).find(is_free);
    Contact { name: name.unwrap_or(short), open_ids: vec![address.clone()], ..Contact::default() }
}
