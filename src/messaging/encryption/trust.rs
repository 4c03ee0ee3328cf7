//! How a conversation is protected, and the user's decisions about that.

use super::rules::{Hold, PeerKeys, Signer};
use super::sealing::IdentityKey;
use super::{keyring, sealing};
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::messaging::model::Protection;
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};

/// How the next message to an address will travel.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Security {
    /// No key is known.
    #[default]
    NotEncrypted,
    /// A key is known, and the user has allowed bare text.
    ClearAllowed,
    /// It waits for the card of the pinned identity.
    AwaitingCard,
    /// It waits for the user's decision.
    KeyChanged,
    Encrypted,
    Verified,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TrustDecision {
    /// The safety number is the same on both sides.
    Confirm,
    AcceptNewKey,
    AllowClear,
}

impl Security {
    pub(super) fn of(peer: &PeerKeys) -> Self {
        match peer.hold() {
            Some(Hold::NewKey) => Self::KeyChanged,
            Some(Hold::Card) => Self::AwaitingCard,
            None if peer.identity.is_none() && !peer.allows_clear => Self::NotEncrypted,
            None if peer.allows_clear => Self::ClearAllowed,
            None if peer.is_verified => Self::Verified,
            None => Self::Encrypted,
        }
    }

    pub fn is_encrypted(self) -> bool {
        !matches!(self, Self::NotEncrypted | Self::ClearAllowed)
    }

    pub fn holds_outbox(self) -> bool {
        matches!(self, Self::AwaitingCard | Self::KeyChanged)
    }

    /// The explanation, and for a changed key the commands that settle it.
    pub fn advice(self, person: &Person) -> String {
        let explanation = self.explanation(&person.name());
        if self != Self::KeyChanged {
            return explanation;
        }
        let who = crate::text::inert_line(&person.who()).into_owned();
        format!("{explanation}\n{}", tr!("encryption.key_changed_commands", who = who))
    }

    /// A few words, for a title.
    pub fn label(self) -> String {
        match self {
            Self::NotEncrypted | Self::ClearAllowed => tr!("encryption.not_encrypted"),
            Self::AwaitingCard => tr!("encryption.awaiting_card"),
            Self::KeyChanged => tr!("encryption.key_changed"),
            Self::Encrypted => tr!("encryption.encrypted"),
            Self::Verified => tr!("encryption.verified"),
        }
    }

    /// What it means for messages to this person.
    pub fn explanation(self, name: &str) -> String {
        let key = match self {
            Self::NotEncrypted => key!("encryption.about_not_encrypted"),
            Self::ClearAllowed => key!("encryption.about_clear_allowed"),
            Self::AwaitingCard => key!("encryption.about_awaiting_card"),
            Self::KeyChanged => key!("encryption.about_key_changed"),
            Self::Encrypted => key!("encryption.about_encrypted"),
            Self::Verified => key!("encryption.about_verified"),
        };
        tr!(key, name = name)
    }
}

pub fn security(cx: &Context, address: &OpenId) -> Result<Security> {
    Ok(Security::of(&cx.read(|db| db.peer_keys(address))?))
}

/// The addresses whose new key awaits the user's decision, leaving out strangers to whom nothing was ever sent.
pub fn changed_keys(cx: &Context) -> Result<Vec<OpenId>> {
    cx.read(|db| {
        let mut known = Vec::new();
        for address in db.addresses_with_new_identity()? {
            if db.peer_keys(&address)?.is_addressed || is_known(cx, db, &address)? {
                known.push(address);
            }
        }
        Ok(known)
    })
}

/// While a new identity awaits the user's decision it is that one's, so that it can be compared first.
pub fn safety_number(cx: &Context, address: &OpenId) -> Result<Option<String>> {
    let peer = cx.read(|db| db.peer_keys(address))?;
    number_for(cx, &peer)
}

/// Three rows of four groups, which are easier to read aloud than one line.
pub fn safety_number_rows(number: &str) -> Vec<String> {
    let groups: Vec<_> = number.split(' ').collect();
    groups.chunks(4).map(|row| row.join(" ")).collect()
}

fn number_for(cx: &Context, peer: &PeerKeys) -> Result<Option<String>> {
    let Some(theirs) = peer.new_identity.or(peer.identity) else { return Ok(None) };
    Ok(Some(sealing::safety_number(&keyring::secrets(cx)?.identity(), &theirs)))
}

/// `shown` is the safety number that the user has seen, to which the decision is bound. Returns how many messages to
/// an earlier identity were never confirmed.
pub fn decide(cx: &Context, person: &Person, decision: TrustDecision, shown: Option<&str>) -> Result<usize> {
    let address = person.address()?;
    let refuse = |key| Err(Error::failed(phrase!(key, name = person.name())));
    cx.write(|db| {
        let mut peer = db.peer_keys(address)?;
        let digits = |number: &str| number.replace(char::is_whitespace, "");
        if shown.is_some() && shown.map(digits) != number_for(cx, &peer)?.as_deref().map(digits) {
            return refuse(key!("encryption.number_differs"));
        }
        let mut unconfirmed = 0;
        match decision {
            TrustDecision::Confirm if peer.identity.is_none() => return refuse(key!("encryption.no_key")),
            TrustDecision::Confirm if peer.new_identity.is_some() => return refuse(key!("encryption.accept_first")),
            TrustDecision::Confirm => {
                peer.is_verified = true;
                peer.allows_clear = false;
            }
            TrustDecision::AcceptNewKey if peer.new_identity.is_none() => return refuse(key!("encryption.no_new_key")),
            TrustDecision::AcceptNewKey => {
                for position in peer.channels().flat_map(|channel| &channel.unreadable) {
                    db.set_protection(*position, Protection::ForOtherKeys)?;
                }
                peer.accept_new_identity();
                unconfirmed = db.forget_sent_messages(&peer)?;
            }
            TrustDecision::AllowClear if !peer.reads_envelopes() => return Ok(0),
            TrustDecision::AllowClear => {
                peer.allows_clear = true;
                peer.notes.allowed_clear_at = db.now.timestamp_millis();
            }
        }
        db.drop_fragments_to(address)?;
        db.save_peer_keys(&mut peer)?;
        db.log(Event::PeerSecurityChanged.about(address, None))?;
        Ok(unconfirmed)
    })
}

/// Takes an invitation's word for an address's identity. If another is pinned, that is a change like any other.
pub fn pin_invited(cx: &Context, address: &OpenId, identity: [u8; 32]) -> Result<()> {
    cx.write(|db| {
        let mut peer = db.peer_keys(address)?;
        let before = Standing::of(&peer);
        peer.notes.pinned_from_hub_at = 0;
        if peer.meet(IdentityKey(identity), 0) == Signer::First {
            peer.channel.owe(|owed| owed.ask = true);
        }
        before.announce_change(db, &peer)?;
        db.save_peer_keys(&mut peer)
    })
}

/// Whether nothing goes to this address but in an envelope.
pub fn is_protected(db: &Db, address: &OpenId) -> Result<bool> {
    Ok(db.peer_keys(address)?.is_protected())
}

/// Refuses what has no bare form, unless envelopes go to this address.
pub fn refuse_unless_protected(cx: &Context, db: &Db, address: &OpenId) -> Result<()> {
    if is_protected(db, address)? {
        return Ok(());
    }
    Err(Error::failed(phrase!("revise.needs_key", name = cx.person_at(address).name())))
}

/// Whether something for this address would be sealed at once.
pub fn can_seal_to(db: &Db, address: &OpenId) -> Result<bool> {
    Ok(matches!(Security::of(&db.peer_keys(address)?), Security::Encrypted | Security::Verified))
}

/// Whether the user has accepted the address or a group that it is in, or written to it.
pub(super) fn is_known(cx: &Context, db: &Db, address: &OpenId) -> Result<bool> {
    Ok(db.is_written_to(address)? || cx.roster().owner(address).is_some() || db.is_fellow_member(address)?)
}

/// What the user is shown of an address's keys, from before a change.
#[derive(PartialEq)]
pub(super) struct Standing {
    security: Security,
    new_identity: Option<IdentityKey>,
}

impl Standing {
    pub fn of(peer: &PeerKeys) -> Self {
        Self { security: Security::of(peer), new_identity: peer.new_identity }
    }

    pub fn announce_change(self, db: &Db, peer: &PeerKeys) -> Result<()> {
        if self.new_identity.is_none() && peer.new_identity.is_some() {
            db.log(Event::PeerKeyChanged.about(&peer.address, None))?;
        }
        if self != Self::of(peer) {
            db.log(Event::PeerSecurityChanged.about(&peer.address, None))?;
        }
        Ok(())
    }
}
