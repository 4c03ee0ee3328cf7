//! Inviting a friend, and taking up an invitation.

use std::sync::Arc;

use chrono::Utc;

use super::requests;
use super::wire::{GroupTicket, Invitation, LONGEST_PASTE, Unreadable};
use crate::error::{Error, Result};
use crate::messaging::encryption;
use crate::messaging::model::Message;
use crate::oceanbus::{Fingerprint, HubUrl, InvitationCode, OpenId};
use crate::profile::roster::Contact;
use crate::profile::{Context, Identity, Person};
use crate::{groups, messaging, text};

/// The user's own invitation.
#[derive(Debug, Clone)]
pub struct Invite {
    pub link: String,
    /// The message to forward, which holds the link.
    pub text: String,
    /// Why it may not work for the friend.
    pub warning: Option<String>,
}

impl Invite {
    /// The same link, in a message that greets them by name.
    pub fn addressed_to(&self, contact: &Contact) -> Self {
        let salutation = tr!("contacts.salutation", name = text::inert_line(&contact.name));
        Self { text: format!("{salutation}\n{}", self.text), ..self.clone() }
    }

    /// A message for each, under a heading that says where to send it.
    pub fn for_each_of(&self, people: &[Arc<Contact>]) -> String {
        let mut messages = Vec::new();
        for contact in people {
            let heading = [std::slice::from_ref(&contact.name), &contact.phones, &contact.emails].concat().join(" · ");
            messages.push(format!("== {} ==\n{}\n", text::inert_line(&heading), self.addressed_to(contact).text));
        }
        messages.join("\n")
    }
}

/// Someone else's invitation.
#[derive(Debug, Clone)]
pub struct Inviter {
    pub hub: HubUrl,
    pub address: OpenId,
    /// A claim, safe for a terminal.
    pub name: String,
    /// The key that the hub shows over TLS.
    pub pin: Option<Fingerprint>,
    /// The inviter's identity key.
    pub identity: Option<[u8; 32]>,
    /// The group that it leads into.
    pub group: Option<Box<GroupTicket>>,
    pub code: Option<InvitationCode>,
}

pub enum Joined {
    OwnInvitation,
    /// The inviter is a contact. There is no greeting if the user has written to them before.
    Friend {
        person: Person,
        greeting: Option<Box<Message>>,
    },
}

impl Inviter {
    /// `None` when the text holds nothing like an invitation.
    pub fn find(pasted: &str) -> Option<Result<Self>> {
        let found = Invitation::find(pasted);
        (!matches!(found, Err(Unreadable::Absent | Unreadable::TooLong))).then(|| Self::read(pasted))
    }

    pub fn read(pasted: &str) -> Result<Self> {
        let Invitation { hub, address, name, pin, identity, group, code } =
            Invitation::find(pasted).map_err(|why| {
                Error::usage(match why {
                    Unreadable::Absent => tr!("invite.absent"),
                    Unreadable::Damaged => tr!("invite.damaged"),
                    Unreadable::Several => tr!("invite.several"),
                    Unreadable::TooLong => tr!("invite.too_long", most = LONGEST_PASTE >> 10),
                })
            })?;
        let hub = hub.map_or_else(|| Ok(HubUrl::public()), |hub| HubUrl::parse(&hub))?;
        Ok(Self {
            hub,
            address,
            name: text::cut(&text::inert_line(&name), 80).into_owned(),
            pin,
            identity,
            group: group.map(Box::new),
            code,
        })
    }

    /// An address works on one server only, and a profile never moves.
    pub fn check_hub(&self, identity: &Identity) -> Result<()> {
        let spelled = |hub: &HubUrl| hub.to_string().replacen("://localhost:", "://127.0.0.1:", 1);
        let ours = [identity.hub.clone(), identity.hub_for_others()];
        if self.address == identity.openid || ours.iter().any(|hub| spelled(hub) == spelled(&self.hub)) {
            return Ok(());
        }
        Err(Error::failed(phrase!("invite.other_hub", theirs = self.hub, ours = identity.hub)))
    }
}

pub fn invite(cx: &Context) -> Result<Invite> {
    invite_into(cx, None)
}

pub fn invite_into(cx: &Context, group: Option<GroupTicket>) -> Result<Invite> {
    let identity = cx.identity()?;
    let hub = identity.hub_for_others();
    let invitation = Invitation {
        hub: (hub != HubUrl::public()).then(|| hub.to_string()),
        address: identity.openid.clone(),
        name: identity.name.clone(),
        pin: cx.hub_fingerprint()?,
        identity: Some(encryption::identity_key(cx)?),
        group,
        code: InvitationCode::by_member(&identity.api_key, Utc::now()).filter(|_| hub != HubUrl::public()),
    };
    let link = invitation.link();
    let mut text = tr!("invite.text", name = identity.name, link = link);
    if let Some(group) = &invitation.group {
        text = tr!("group.invitation_text", name = identity.name, group = text::inert_line(&group.name), link = link);
    } else if let Some(command) = invitation.node_command() {
        text = format!("{text}\n{}\n{command}", tr!("invite.with_node"));
    }
    Ok(Invite { link, text, warning: hub.is_loopback().then(|| tr!("invite.loopback", hub = hub)) })
}

/// Saves the inviter and queues the greeting, and any request to be added to their group. It greets only once.
pub fn join(cx: &Context, inviter: &Inviter) -> Result<Joined> {
    let identity = cx.identity()?;
    inviter.check_hub(&identity)?;
    if inviter.address == identity.openid {
        return Ok(Joined::OwnInvitation);
    }
    if let Some(pin) = inviter.pin {
        cx.check_invited_fingerprint(pin)?;
    }
    let _only_one = cx.lock("join")?;
    if let Some(key) = inviter.identity {
        encryption::pin_invited(cx, &inviter.address, key)?;
    }
    let person = requests::save_stranger(cx, &inviter.address, Some(&inviter.name))?.reached_at(&inviter.address);
    let mut greeting = None;
    if messaging::is_first_message(cx, &person)? {
        let words = tr!("invite.greeting", name = identity.name);
        greeting = Some(Box::new(messaging::send_greeting(cx, &person, &words)?));
    }
    if let Some(ticket) = &inviter.group {
        groups::ask_to_join(cx, &inviter.address, ticket)?;
    }
    Ok(Joined::Friend { person, greeting })
}
