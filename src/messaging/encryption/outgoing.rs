//! Turning an outbox row into what the server gets. A row is sealed when its turn comes, to the keys of that moment.

use sha2::{Digest, Sha256};

use super::cards::CardsRequest;
use super::incoming::note_delivered;
use super::rules::{Hold, PeerKeys, Sent};
use super::sealing::Secrets;
use super::wire::SMALLEST_LIMIT;
use super::{keyring, letters, sealing, upkeep, wire};
use crate::error::{Error, Result};
use crate::messaging::model::{ConversationId, Protection};
use crate::messaging::store::outbox::{Handling, OutboxRow};
use crate::messaging::sync::fate::record_refusal;
use crate::oceanbus::{Failure, OpenId, api};
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};

/// A server's limit is found again after this long, in case it was raised.
const LIMIT_REMEMBERED: chrono::Duration = chrono::Duration::days(7);

/// What has to be asked of the server next for a row.
pub enum Request {
    Send(Transmission),
    /// Ask the hub first.
    Cards(CardsRequest),
}

/// One request to the server.
pub struct Transmission {
    pub client_msg_id: String,
    pub content: String,
    carries: Carries,
}

enum Carries {
    /// The row's content as it is.
    Bare,
    /// What goes before the first message.
    Hello,
    /// A whole letter, or its last fragment.
    Letter(Sent),
    Fragment,
}

/// Returns how a message that is queued now is expected to travel.
pub fn note_queued(db: &Db, to: &OpenId) -> Result<Protection> {
    let mut peer = db.peer_keys(to)?;
    if !peer.is_addressed {
        peer.is_addressed = true;
        if peer.reads_envelopes() && peer.card.is_none() {
            peer.channel.owe(|owed| owed.ask = true);
        }
        db.save_peer_keys(&mut peer)?;
    }
    Ok(if peer.is_protected() { Protection::Sealed } else { Protection::Clear })
}

/// A message has been taken out of the outbox, though an attempt to send it may have got through.
pub fn note_discarded(db: &Db, to: &OpenId) -> Result<()> {
    let mut peer = db.peer_keys(to)?;
    for channel in peer.channels() {
        channel.skip_a_stamp(db.now.timestamp_millis());
    }
    db.save_peer_keys(&mut peer)
}

/// A member is out of a group, and is sent nothing more of it.
pub fn stop_sending(db: &Db, group: &ConversationId, to: &OpenId) -> Result<()> {
    if db.forget_undelivered(group, to)? {
        note_discarded(db, to)?;
    }
    Ok(())
}

/// `has_asked_hub` says that a [`Request::Cards`] for this row has just been answered. `None` means that the outbox has
/// changed, and has to be read again.
pub fn prepare(cx: &Context, row: &OutboxRow, has_asked_hub: bool) -> Result<Option<Request>> {
    let transmit =
        |client_msg_id, content, carries| Ok(Some(Request::Send(Transmission { client_msg_id, content, carries })));
    if row.handling == Handling::Bare {
        return transmit(row.client_msg_id.clone(), row.content.clone(), Carries::Bare);
    }
    let mut peer = cx.read(|db| peer_for(db, row))?;
    if row.handling == Handling::Upkeep && (!peer.reads_envelopes() || peer.channel.purpose().is_none()) {
        cx.write(|db| db.dequeue(&row.client_msg_id))?;
        return Ok(None);
    }
    if row.handling == Handling::Sealed && !peer.reads_envelopes() {
        cx.write(|db| record_refusal(cx, db, row, &Failure::NotEncrypted))?;
        return Ok(None);
    }
    if must_wait(&peer, row.handling) {
        // The outbox goes by a column that saving brings up to date.
        cx.write(|db| db.save_peer_keys(&mut db.peer_keys(&row.to)?))?;
        return Ok(None);
    }
    if let Some((fragment, sent)) = cx.read(|db| db.next_fragment(row))?
        && is_still_fit_to_send(&sent, row, &peer)
    {
        let carries = if fragment.is_last { Carries::Letter(sent) } else { Carries::Fragment };
        return transmit(fragment.client_msg_id, fragment.content, carries);
    }
    let secrets = keyring::secrets(cx)?;
    if !has_asked_hub && let Some(request) = CardsRequest::before_writing(cx, &secrets, row, &peer)? {
        return Ok(Some(Request::Cards(request)));
    }
    if peer.reads_envelopes() {
        return prepare_letter(cx, &secrets, row, &mut peer);
    }
    if peer.identity.is_none() && !peer.notes.is_greeted && !cx.read(super::cards::server_has_cards)? {
        return transmit(derived_id(row, "hello"), wire::hello(&row.to), Carries::Hello);
    }
    note_clear_attempt(cx, row)?;
    // The server may have taken an envelope under the row's own id.
    let client_msg_id = if peer.allows_clear { derived_id(row, "bare") } else { row.client_msg_id.clone() };
    transmit(client_msg_id, row.content.clone(), Carries::Bare)
}

/// Whether a letter that is partly sent may be finished. If not, it is written again.
fn is_still_fit_to_send(sent: &Sent, row: &OutboxRow, peer: &PeerKeys) -> bool {
    let may_stay_unsealed = row.handling == Handling::Upkeep || peer.card.is_none();
    let has_right_keys = if sent.is_sealed { sent.identity == peer.identity } else { may_stay_unsealed };
    has_right_keys && peer.reads_envelopes() && sent.stamp > peer.channel.stamp
}

fn peer_for(db: &Db, row: &OutboxRow) -> Result<PeerKeys> {
    let mut peer = db.peer_keys(&row.to)?;
    peer.select(&wire::address_end(&row.from));
    Ok(peer)
}

/// The same rule as in the query for the outbox's next rows.
fn must_wait(peer: &PeerKeys, handling: Handling) -> bool {
    match (handling, peer.hold()) {
        (Handling::Bare | Handling::Upkeep, _) | (Handling::Greeting, Some(Hold::Card)) => false,
        (_, Some(_)) => true,
        (Handling::Private | Handling::Sealed, None) => peer.reads_envelopes() && peer.card.is_none(),
        (_, None) => false,
    }
}

fn prepare_letter(cx: &Context, secrets: &Secrets, row: &OutboxRow, peer: &mut PeerKeys) -> Result<Option<Request>> {
    let Some((letter, mut sent)) = cx.read(|db| letters::write(db, secrets, row, peer))? else {
        cx.write(|db| db.drop_if_orphaned(&row.client_msg_id))?;
        return Ok(None);
    };
    let letter = serde_json::to_vec(&letter)?;
    let envelope = match peer.card.as_ref().filter(|_| sent.is_sealed) {
        Some(card) => sealing::seal(secrets, &row.from, card, &letter, chrono::Utc::now()),
        None => sealing::sign(secrets, &row.from, &row.to, &letter),
    };
    let Some(envelope) = envelope else {
        // Only damage in the database gets here. Their card is asked for again.
        peer.card = None;
        cx.write(|db| db.save_peer_keys(peer))?;
        return Err(Error::failed(phrase!("encryption.card_damaged", address = row.to.short())));
    };
    if !sent.is_sealed {
        note_clear_attempt(cx, row)?;
    }
    let mut contents = wire::write(&envelope, cx.read(server_limit)?, fastrand::u64(..));
    sent.fragments = u32::try_from(contents.len()).unwrap_or(u32::MAX);
    if contents.len() > 1 {
        cx.write(|db| db.split_row(row, &sent, &contents))?;
        return Ok(None);
    }
    // A server drops a repeated id. That is right for a retry, but not for a letter that says more than before.
    let client_msg_id = match row.handling {
        Handling::Upkeep => derived_id(row, &sent.stamp.to_string()),
        _ if row.tried_clear => derived_id(row, if sent.is_sealed { "sealed" } else { "signed" }),
        _ => row.client_msg_id.clone(),
    };
    let content = contents.pop().unwrap_or_default();
    Ok(Some(Request::Send(Transmission { client_msg_id, content, carries: Carries::Letter(sent) })))
}

/// Comes before the request, since its outcome may never be known and a later attempt may be sealed.
fn note_clear_attempt(cx: &Context, row: &OutboxRow) -> Result<()> {
    if row.message.is_some() && !row.tried_clear {
        cx.write(|db| db.set_tried_clear(&row.client_msg_id))?;
    }
    Ok(())
}

/// Another id of the usual form, the same at each attempt.
fn derived_id(row: &OutboxRow, purpose: &str) -> String {
    let digest = Sha256::new().chain_update(&row.client_msg_id).chain_update(purpose).finalize();
    let random = digest.first_chunk().copied().unwrap_or_default();
    format!("msg_{}_{}", row.queued_at(), uuid::Builder::from_random_bytes(random).into_uuid())
}

/// The longest content that the server is thought to take.
pub fn server_limit(db: &Db) -> Result<usize> {
    let is_known = db.since(StateKey::ContentLimitAt)?.abs() < LIMIT_REMEMBERED;
    let limit = usize::try_from(db.state(StateKey::ContentLimit)?).ok().filter(|_| is_known);
    Ok(limit.unwrap_or(api::MAX_CONTENT).max(SMALLEST_LIMIT))
}

/// The server has taken a transmission. Returns whether that has taken the row out of the outbox.
pub fn note_taken(cx: &Context, db: &Db, row: &OutboxRow, transmission: &Transmission) -> Result<bool> {
    let sent = match &transmission.carries {
        Carries::Hello => {
            let mut peer = db.peer_keys(&row.to)?;
            peer.notes.is_greeted = true;
            peer.is_addressed = true;
            db.save_peer_keys(&mut peer)?;
            return Ok(false);
        }
        Carries::Fragment => {
            db.remove_fragment(row, &transmission.client_msg_id)?;
            return Ok(false);
        }
        Carries::Bare => None,
        Carries::Letter(sent) => Some(sent),
    };
    if !db.dequeue(&row.client_msg_id)? {
        return Ok(false);
    }
    if let Some(position) = row.message {
        if row.handling == Handling::Sealed {
            db.start_lifetime(position)?;
        }
        let protection = match sent {
            Some(sent) if sent.is_sealed && !row.tried_clear => Protection::Sealed,
            Some(_) => Protection::Signed,
            None => Protection::Clear,
        };
        db.set_protection(position, protection)?;
    }
    if let Some(sent) = sent {
        note_letter(cx, db, row, sent)?;
    }
    Ok(true)
}

fn note_letter(cx: &Context, db: &Db, row: &OutboxRow, sent: &Sent) -> Result<()> {
    let mut peer = peer_for(db, row)?;
    // The user may have accepted another identity while the request was out.
    if sent.is_sealed && sent.identity != peer.identity {
        return Ok(());
    }
    if let Some(message) = sent.message {
        db.add_sent_message(&peer, sent.stamp, row, message)?;
        // The receipt may have been quicker than the server's reply.
        if peer.channel.confirmed.contains(sent.stamp) {
            note_delivered(db, &peer, &peer.channel.confirmed)?;
        }
    }
    for number in &sent.repairs {
        db.mark_repeated(&peer, *number, sent.stamp)?;
    }
    if sent.card.is_some() {
        peer.notes.card_offered_at = db.now.timestamp_millis();
    }
    peer.channel.note_sent(sent);
    if row.handling == Handling::Upkeep && sent.fragments > 1 {
        upkeep::charge_fragments(cx, db, &mut peer, sent.fragments - 1)?;
    }
    db.save_peer_keys(&mut peer)
}

/// The server has refused a transmission. Returns whether that is dealt with, and so does not fail the row.
pub fn note_refused(db: &Db, row: &OutboxRow, transmission: &Transmission, failure: &Failure) -> Result<bool> {
    db.drop_outgoing_fragments(row)?;
    let is_envelope = matches!(transmission.carries, Carries::Letter(_) | Carries::Fragment);
    let length = transmission.content.len();
    if *failure == Failure::TooLong && is_envelope && length > SMALLEST_LIMIT {
        let limit = (length / 2).max(SMALLEST_LIMIT).min(server_limit(db)?);
        db.set_state(StateKey::ContentLimit, i64::try_from(limit).unwrap_or(0))?;
        db.stamp(StateKey::ContentLimitAt)?;
        return Ok(true);
    }
    if row.handling != Handling::Upkeep || *failure == Failure::WrongSender {
        return Ok(false);
    }
    // The user never wrote it, so is not told. It is tried again with the next question or the next mail.
    let mut peer = peer_for(db, row)?;
    peer.channel.owed = Default::default();
    db.save_peer_keys(&mut peer)?;
    db.dequeue(&row.client_msg_id)?;
    Ok(true)
}
