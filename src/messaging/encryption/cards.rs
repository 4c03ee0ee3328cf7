//! Cards on our hub: publishing ours, and looking up somebody's, so that even a first message is sealed.

use chrono::Duration;

use super::rules::{PeerKeys, Signer};
use super::sealing::{Card, Period, Secrets};
use super::{keyring, trust, wire};
use crate::error::Result;
use crate::messaging::store::outbox::OutboxRow;
use crate::oceanbus::{Bus, BusError, OpenId, block_on, explain};
use crate::profile::Context;
use crate::profile::database::columns::time;
use crate::profile::database::{Db, StateKey};

/// Puts a card back on a hub that was restored from a backup.
const PUBLISH_EVERY: Duration = Duration::days(1);
/// For an expired card, whose owner is probably away. The fallback key serves meanwhile.
const LOOK_UP_EVERY: Duration = Duration::hours(1);

/// The requests to make. It holds no context, so that it can run beside the sends.
pub struct CardsRequest {
    /// Our address, while it is not known whether the server keeps cards.
    probe: Option<OpenId>,
    /// Each of our addresses with the name under which its publishing is noted, and its card.
    publish: Vec<(OpenId, String, String)>,
    wanted: Option<OpenId>,
}

#[derive(Default)]
pub struct CardsAnswer {
    published: Vec<String>,
    found: Option<(OpenId, Option<String>)>,
}

pub(super) fn server_has_cards(db: &Db) -> Result<bool> {
    Ok(db.state(StateKey::ServerHasCards)? > 0)
}

impl CardsRequest {
    /// Someone without a card is looked up before each message: once they have one, they believe no bare text. A key from
    /// a group is compared with the hub's before it seals anything that is not for that group.
    pub(super) fn before_writing(
        cx: &Context,
        secrets: &Secrets,
        row: &OutboxRow,
        to: &PeerKeys,
    ) -> Result<Option<Self>> {
        let now = chrono::Utc::now();
        let is_wanted = match &to.card {
            _ if to.allows_clear => false,
            Some(_) if to.notes.is_introduced && cx.read(|db| is_private(db, row))? => true,
            Some(card) => card.is_expired(now) && (now - time(to.notes.looked_up_at)).abs() > LOOK_UP_EVERY,
            None => true,
        };
        Self::new(cx, secrets, Some(&row.from), is_wanted.then_some(&to.address))
    }

    /// `None` when there is nothing to ask, or the server is known to keep no cards.
    fn new(cx: &Context, secrets: &Secrets, from: Option<&OpenId>, wanted: Option<&OpenId>) -> Result<Option<Self>> {
        let main = &cx.identity()?.openid;
        cx.read(|db| {
            let has_cards = db.state(StateKey::ServerHasCards)?;
            if has_cards < 0 {
                return Ok(None);
            }
            let mut publish = Vec::new();
            for address in [main].into_iter().chain(from.filter(|from| *from != main)) {
                let name = format!("{address}:{}", wire::encode(&secrets.identity().hint()));
                let published_at = time(db.state(StateKey::CardPublishedAt(&name))?);
                let is_due =
                    Period::at(published_at) != Period::at(db.now) || (db.now - published_at).abs() > PUBLISH_EVERY;
                if is_due && let Some(card) = Card::issue(secrets, address, db.now) {
                    publish.push((address.clone(), name, wire::encode(&card.to_bytes())));
                }
            }
            let probe = (has_cards == 0).then(|| main.clone());
            Ok((!publish.is_empty() || wanted.is_some()).then(|| Self { probe, publish, wanted: wanted.cloned() }))
        })
    }

    /// Ours is published first, so that whoever we pin can find it.
    pub async fn run(self, bus: &Bus) -> std::result::Result<CardsAnswer, BusError> {
        let mut answer = CardsAnswer::default();
        if let Some(address) = &self.probe {
            unless_refused(bus.peek(address).await)?;
            if bus.has_cards() != Some(true) {
                return Ok(answer);
            }
        }
        for (address, name, card) in self.publish {
            unless_refused(bus.publish_card(&address, &card).await)?;
            answer.published.push(name);
        }
        if let Some(address) = self.wanted {
            let card = unless_refused(bus.card(&address).await)?.flatten();
            answer.found = Some((address, card));
        }
        Ok(answer)
    }
}

fn is_private(db: &Db, row: &OutboxRow) -> Result<bool> {
    let message = row.message.map(|position| db.message(position)).transpose()?.flatten();
    Ok(message.is_some_and(|message| message.conversation.peer().is_some()))
}

/// A refusal is final, so waiting would gain nothing. Cards then travel as they do on any other server.
fn unless_refused<T>(result: std::result::Result<T, BusError>) -> std::result::Result<Option<T>, BusError> {
    match result {
        Err(error @ BusError::Refused(_)) => {
            tracing::warn!("a request for cards failed: {}", error.redacted());
            Ok(None)
        }
        result => result.map(Some),
    }
}

impl CardsAnswer {
    pub fn store(self, cx: &Context) -> Result<()> {
        let Self { published, found } = self;
        let mut found = found.map(|(address, card)| {
            let card = card.and_then(|card| Card::verify(&wire::decode(&card)?, &address));
            (address, card)
        });
        // Nothing is noted of someone who has never had a card, which saves a commit for each bare message.
        if let Some((address, None)) = &found
            && cx.read(|db| db.peer_keys(address))?.card.is_none()
        {
            found = None;
        }
        if published.is_empty() && found.is_none() {
            return Ok(());
        }
        cx.write(|db| {
            for name in &published {
                db.stamp(StateKey::CardPublishedAt(name))?;
            }
            match found {
                Some((address, card)) => take_in_card(db, &address, card),
                None => Ok(()),
            }
        })
    }
}

fn take_in_card(db: &Db, address: &OpenId, card: Option<Card>) -> Result<()> {
    let now = db.now.timestamp_millis();
    let mut peer = db.peer_keys(address)?;
    let before = trust::Standing::of(&peer);
    peer.notes.looked_up_at = now;
    peer.notes.is_introduced = false;
    if let Some(card) = card {
        if peer.meet(card.identity, 0) == Signer::First {
            peer.notes.pinned_from_hub_at = now;
            db.stamp(StateKey::PinnedFromHubAt)?;
        }
        peer.take_card(card, db.now);
    }
    before.announce_change(db, &peer)?;
    db.save_peer_keys(&mut peer)
}

/// Does nothing unless our card on the hub is out of date.
pub fn publish_card(cx: &Context) -> Result<()> {
    block_on(exchange_cards(cx, &cx.bus()?, None))
}

/// Asks the hub for an address's card, so that the user can be told how a message to it would travel.
pub fn look_up_card(cx: &Context, address: &OpenId) -> Result<()> {
    if cx.read(|db| db.state(StateKey::ServerHasCards))? < 0 {
        return Ok(());
    }
    block_on(exchange_cards(cx, &cx.bus()?, Some(address)))
}

/// Publishes our card if the hub's is out of date, and looks up the `wanted` one.
pub async fn exchange_cards(cx: &Context, bus: &Bus, wanted: Option<&OpenId>) -> Result<()> {
    let Some(request) = CardsRequest::new(cx, &keyring::secrets(cx)?, None, wanted)? else { return Ok(()) };
    let identity = cx.identity()?;
    let answer = request.run(&bus.with_key(&identity.api_key)).await;
    let answer = answer.map_err(|error| explain(&identity.hub, &error))?;
    cx.note_announcements(bus)?;
    answer.store(cx)
}
