//! Writing the letter for an outbox row.

use super::messages::count_bare_twins;
use super::rules::{PeerKeys, Sent, SentMessage};
use super::sealing::{Card, Period, Secrets};
use super::store::sent::LostMessage;
use super::wire::{self, Item, Letter};
use crate::error::Result;
use crate::messaging::store::outbox::{Handling, OutboxRow};
use crate::messaging::store::updates::SentUpdate;
use crate::profile::database::Db;

/// Lost messages go together, so that a restore does not cost the other side a send for each.
const REPAIRS_IN_A_LETTER: usize = 300;
const REPAIR_BYTES_IN_A_LETTER: usize = 48 << 10;

/// `None` if the row's message has been moved or removed since the row was read.
pub fn write(db: &Db, secrets: &Secrets, row: &OutboxRow, peer: &PeerKeys) -> Result<Option<(Letter, Sent)>> {
    let channel = &peer.channel;
    let is_upkeep = row.handling == Handling::Upkeep;
    let is_sealed = peer.card.is_some() && !(is_upkeep && channel.owed.card);
    // A message has the same number at each attempt, since the server may have taken any of them.
    let clock = if is_upkeep { db.now.timestamp_millis() } else { row.queued_at() };
    let stamp = clock.max(channel.stamp + 1);

    let must_send_card = channel.card_sent != secrets.current(db.now) || channel.owed.card;
    let card = if must_send_card { Card::issue(secrets, &row.from, db.now) } else { None };
    let mut letter = Letter {
        to: wire::address_end(&row.to),
        stamp,
        last: channel.last,
        seen: channel.seen,
        have: channel.have.clone(),
        held: peer.card.as_ref().map_or(Period::NONE, |card| card.period),
        ask: channel.owed.ask || peer.card.is_none(),
        card: card.as_ref().map(|card| wire::encode(&card.to_bytes())),
        messages: Vec::new(),
    };
    let mut sent = Sent {
        stamp,
        identity: peer.identity,
        generation: channel.generation,
        is_sealed,
        asks: letter.ask,
        card: card.map(|card| card.period),
        leaves_repairs: channel.owed.repairs && peer.hold().is_none() && peer.card.is_some(),
        ..Sent::default()
    };

    if !is_upkeep {
        let message = row.message.map(|position| db.message(position)).transpose()?.flatten();
        let update = row.update.map(|key| db.update(key)).transpose()?.flatten();
        let mut item = match (&message, update) {
            (Some(message), _) => {
                let bare_twins = row.tried_clear.then(|| count_bare_twins(db, message)).transpose()?;
                let item = Item { was_clear: row.tried_clear, bare_twins, ..Item::of(message) };
                // A message that damage has made into a notice still goes as it was written.
                if item.edited.is_some() || item.deleted { item } else { Item { body: row.content.clone(), ..item } }
            }
            (None, _) if row.message.is_some() => return Ok(None),
            (None, Some(update)) => update.into(),
            (None, None) => Item {
                id: row.client_msg_id.clone(),
                time: clock,
                aside: row.is_aside(),
                header: row.header.clone(),
                body: row.content.clone(),
                ..Item::default()
            },
        };
        if message.is_some() || row.update.is_some() {
            item.number = stamp;
            item.previous = channel.last;
            letter.last = stamp;
            sent.message = Some(SentMessage { previous: channel.last, was_clear: row.tried_clear || !is_sealed });
        }
        letter.messages.push(item);
    } else if is_sealed && sent.leaves_repairs {
        (letter.messages, sent.leaves_repairs) = repairs(db, peer)?;
        sent.repairs = letter.messages.iter().map(|item| item.number).collect();
    } else if peer.card.is_none()
        && let Some(greeting) = db.unconfirmed_greeting(peer)?
    {
        // Without it we are in nobody's requests, and so would never be answered. The server has read it already.
        letter.messages.push(repeated(db, peer, &greeting)?);
    }
    Ok(Some((letter, sent)))
}

/// The oldest lost messages, from history, and whether there are more.
fn repairs(db: &Db, to: &PeerKeys) -> Result<(Vec<Item>, bool)> {
    let mut items = Vec::new();
    let mut bytes = 0;
    for lost in db.lost_messages(to, REPAIRS_IN_A_LETTER + 1)? {
        let item = repeated(db, to, &lost)?;
        bytes += serde_json::to_vec(&item.header)?.len() + item.body.len();
        if items.len() == REPAIRS_IN_A_LETTER || (bytes > REPAIR_BYTES_IN_A_LETTER && !items.is_empty()) {
            return Ok((items, true));
        }
        items.push(item);
    }
    Ok((items, false))
}

fn repeated(db: &Db, to: &PeerKeys, lost: &LostMessage) -> Result<Item> {
    let SentMessage { previous, was_clear } = lost.sent;
    let void = Item { id: lost.number.to_string(), ..Item::default() };
    let mut item = void.clone();
    if let Some(message) = db.message(lost.message)?
        && !db.is_deleted_here_alone(&message)?
    {
        let bare_twins = was_clear.then(|| count_bare_twins(db, &message)).transpose()?;
        item = Item { bare_twins, ..Item::of(&message) };
    } else if let Some(update) = lost.update.map(|key| db.update(key)).transpose()?.flatten() {
        item = update.into();
    }
    if let Some(stamp) = &item.header.group
        && db.group_around(&stamp.id, &to.address)?.is_none_or(|group| group.member(&to.address).is_none())
    {
        item = void;
    }
    Ok(Item { number: lost.number, previous, was_clear, ..item })
}

impl From<SentUpdate> for Item {
    fn from(SentUpdate { id, at, header, content, .. }: SentUpdate) -> Self {
        Self { id: id.0, time: at, aside: true, header, body: content, ..Self::default() }
    }
}
