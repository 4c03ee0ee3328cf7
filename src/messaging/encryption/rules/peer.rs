//! Trust in one address: the first identity is pinned, and only the user replaces it.

use serde::{Deserialize, Serialize};

use super::Budget;
use super::channel::{Channel, Purpose};
use crate::messaging::encryption::sealing::{Card, IdentityKey};
use crate::oceanbus::OpenId;
use crate::time::Time;

const OTHERS_REMEMBERED: usize = 8;
const OTHER_CHANNELS: usize = 7;

#[derive(Debug, Clone, PartialEq)]
pub struct PeerKeys {
    pub address: OpenId,
    /// The pinned identity, and its latest card.
    pub identity: Option<IdentityKey>,
    pub card: Option<Card>,
    /// Another identity that has appeared at this address, and awaits the user's decision.
    pub new_identity: Option<IdentityKey>,
    pub new_card: Option<Card>,
    pub is_verified: bool,
    /// The user has allowed bare text in spite of the pin.
    pub allows_clear: bool,
    /// We have queued something for this address, so it may have our card.
    pub is_addressed: bool,
    /// The one in use. Nearly everyone knows us by one address, and so has no other.
    pub channel: Channel,
    pub notes: Notes,
}

/// What may be lost without weakening anything.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    pub other_channels: Vec<Channel>,
    /// The hint of our identity in the last envelope of theirs that we opened.
    pub sealed_to: Option<[u8; 4]>,
    pub has_sent_hello: bool,
    pub is_greeted: bool,
    /// When the user allowed bare text, when the hub was last asked for their card, and when ours last went unsealed.
    pub allowed_clear_at: i64,
    pub looked_up_at: i64,
    pub card_offered_at: i64,
    pub warned_of_old_client_at: i64,
    /// When the identity was pinned from the hub's card, and so without its owner's knowledge.
    pub pinned_from_hub_at: i64,
    /// The pin is only a third party's word, and the hub has not been asked.
    pub is_introduced: bool,
    /// How many envelopes for other keys than ours history shows.
    pub for_other_keys: usize,
    /// The highest stamp from each identity that is not the pinned one, so that a replay raises no alarm.
    pub others: Vec<(IdentityKey, i64)>,
    /// The states of their budgets.
    pub receipts_full_at: i64,
    pub reads_full_at: i64,
    pub repairs_full_at: i64,
    pub cards_full_at: i64,
}

/// Why the user's messages to an address wait.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hold {
    /// The identity is known, from an invitation or a signature, and the card is not.
    Card,
    NewKey,
}

/// How an identity that has signed something stands to the address.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Signer {
    Pinned,
    /// It is the first, and is pinned now.
    First,
    New,
    /// It is not the pinned one, and this was seen before.
    Stale,
}

impl PeerKeys {
    pub fn unknown(address: &OpenId) -> Self {
        Self {
            address: address.clone(),
            identity: None,
            card: None,
            new_identity: None,
            new_card: None,
            is_verified: false,
            allows_clear: false,
            is_addressed: false,
            channel: Channel::default(),
            notes: Notes::default(),
        }
    }

    /// Turns to the channel of one of our addresses. The one that has been unused for longest makes way for a new one.
    pub fn select(&mut self, via: &str) {
        if via.is_empty() || self.channel.via == via {
            return;
        }
        if self.channel.via.is_empty() {
            return via.clone_into(&mut self.channel.via);
        }
        let others = &mut self.notes.other_channels;
        let known = others.iter().position(|channel| channel.via == via).map(|place| others.remove(place));
        let channel = known.unwrap_or_else(|| Channel { via: via.to_owned(), ..Channel::default() });
        others.insert(0, std::mem::replace(&mut self.channel, channel));
        others.truncate(OTHER_CHANNELS);
    }

    pub fn channels(&mut self) -> impl Iterator<Item = &mut Channel> {
        std::iter::once(&mut self.channel).chain(&mut self.notes.other_channels)
    }

    /// Whether nothing goes to this address in clear, and nothing that comes from it in clear is believed.
    pub fn is_protected(&self) -> bool {
        self.identity.is_some() && !self.allows_clear
    }

    /// Whether envelopes go to this address, sealed or only signed.
    pub fn reads_envelopes(&self) -> bool {
        (self.identity.is_some() || self.notes.has_sent_hello) && !self.allows_clear
    }

    pub fn hold(&self) -> Option<Hold> {
        if !self.is_protected() {
            None
        } else if self.new_identity.is_some() {
            Some(Hold::NewKey)
        } else {
            self.card.is_none().then_some(Hold::Card)
        }
    }

    /// `stamp` is that of the letter, or 0 for a card from the hub.
    pub fn meet(&mut self, identity: IdentityKey, stamp: i64) -> Signer {
        let Some(pinned) = self.identity else {
            self.identity = Some(identity);
            return Signer::First;
        };
        if pinned == identity {
            return Signer::Pinned;
        }
        let is_replay = self.notes.others.iter().any(|(other, seen)| *other == identity && stamp <= *seen);
        if self.new_identity != Some(identity) {
            if is_replay {
                return Signer::Stale;
            }
            self.new_identity = Some(identity);
            self.new_card = None;
        }
        if stamp > 0 && !is_replay {
            self.remember(identity, stamp);
        }
        Signer::New
    }

    /// Keeps a verified card if it is the best so far of the pinned or the new identity.
    pub fn take_card(&mut self, card: Card, now: Time) {
        let place = match Some(card.identity) {
            identity if identity == self.identity => &mut self.card,
            identity if identity == self.new_identity => &mut self.new_card,
            _ => return,
        };
        if place.as_ref().is_none_or(|held| card.supersedes(held, now)) {
            *place = Some(card);
        }
    }

    /// Returns whether there was one. Sealing to the pinned identity is always safe, so that needs no decision.
    pub fn dismiss_new_identity(&mut self) -> bool {
        self.new_card = None;
        self.new_identity.take().is_some()
    }

    /// The new identity starts with fresh counters, so nothing that was sealed for the old one is ever sent to it.
    pub fn accept_new_identity(&mut self) {
        let Some(new) = self.new_identity.take() else { return };
        self.notes.others.retain(|(other, _)| *other != new);
        if let Some(old) = self.identity.replace(new) {
            let seen = self.channels().map(|channel| channel.seen).max().unwrap_or(0);
            self.remember(old, seen);
        }
        self.card = self.new_card.take();
        self.is_verified = false;
        self.allows_clear = false;
        self.notes.sealed_to = None;
        for channel in self.channels() {
            *channel = Channel { via: std::mem::take(&mut channel.via), stamp: channel.stamp, ..Channel::default() };
        }
        self.channel.owe(|owed| owed.ask = true);
    }

    fn remember(&mut self, identity: IdentityKey, stamp: i64) {
        let others = &mut self.notes.others;
        others.retain(|(other, _)| *other != identity);
        others.insert(0, (identity, stamp));
        others.truncate(OTHERS_REMEMBERED);
    }

    /// For a sign, which anyone could have forged, that they lack our card.
    pub fn offer_card(&mut self, now: i64) {
        if !self.channel.owed.card && self.may_answer_a_sign(now) {
            self.channel.owe(|owed| owed.card = true);
        }
    }

    pub fn may_answer_a_sign(&mut self, now: i64) -> bool {
        let may = Budget::CARDS_TO_EACH.ready_at(self.notes.cards_full_at, now) <= now;
        if may {
            self.notes.cards_full_at = Budget::CARDS_TO_EACH.spend(self.notes.cards_full_at, 1, now);
        }
        may
    }

    /// When a letter without a new message is next due, if ever.
    pub fn schedule(&mut self, now: i64) -> Option<i64> {
        if !self.reads_envelopes() {
            return None;
        }
        self.channel.schedule(self.card.is_none() && self.is_addressed, now);
        for channel in &mut self.notes.other_channels {
            channel.schedule(false, now);
        }
        let channels = std::iter::once(&self.channel).chain(&self.notes.other_channels);
        channels.filter_map(|channel| self.due_at(channel, now)).min()
    }

    pub fn due_at(&self, channel: &Channel, now: i64) -> Option<i64> {
        let Some(purpose) = channel.purpose() else { return channel.ask_again_at };
        let ready_at = channel.budget(purpose).map(|budget| budget.ready_at(self.notes.full_at(purpose), now));
        // A time in the past stays due whatever happens to the clock.
        Some(ready_at.filter(|at| *at > now).unwrap_or(0))
    }

    pub fn spend(&mut self, purpose: Purpose, sends: u32, now: i64) {
        let Some(budget) = self.channel.budget(purpose) else { return };
        let full_at = budget.spend(self.notes.full_at(purpose), sends, now);
        match purpose {
            Purpose::Receipt => self.notes.receipts_full_at = full_at,
            Purpose::Repair => self.notes.repairs_full_at = full_at,
        }
    }
}

impl Notes {
    fn full_at(&self, purpose: Purpose) -> i64 {
        match purpose {
            Purpose::Receipt => self.receipts_full_at,
            Purpose::Repair => self.repairs_full_at,
        }
    }
}
