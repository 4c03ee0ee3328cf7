//! Deciding what a piece of mail is worth: which messages it brings, and how far they are to be believed.

use super::messages::{Incoming, Unsealed};
use super::opening::Contents;
use super::rules::{PeerKeys, Ranges, Signer};
use super::sealing::{Card, Opened, Opener, Secrets, Unopened};
use super::upkeep::own_address;
use super::wire::Letter;
use super::{early, trust, unreadable, wire};
use crate::error::Result;
use crate::messaging::model::{Protection, Receipt};
use crate::oceanbus::Mail;
use crate::profile::Context;
use crate::profile::database::{Db, StateKey};
use crate::text;

/// Bare text that comes sooner after our card was sent may simply have crossed it.
const CARD_TAKES: i64 = 60_000;
const WARN_EVERY: i64 = 12 * 3_600_000;

pub fn admit(cx: &Context, db: &Db, secrets: &Secrets, mail: &Mail, contents: Contents) -> Result<Vec<Incoming>> {
    let mut peer = db.peer_keys(&mail.from)?;
    let opened = match contents {
        Contents::Bare => return Ok(vec![admit_bare(cx, db, peer, mail)?]),
        // One of our own that has come back says nothing of their client.
        Contents::Hello(to) if own_address(cx, db, &mail.from, &to)?.is_none() => return Ok(Vec::new()),
        Contents::Hello(to) => {
            peer.select(&to);
            peer.notes.has_sent_hello = true;
            peer.offer_card(db.now.timestamp_millis());
            db.save_peer_keys(&mut peer)?;
            return Ok(Vec::new());
        }
        Contents::Envelope(opened) => opened,
        Contents::Fragment(fragment) => {
            let is_stranger = !trust::is_known(cx, db, &mail.from)?;
            let Some(envelope) = db.add_fragment(&mail.from, is_stranger, &fragment)? else { return Ok(Vec::new()) };
            Opener::new(secrets, db.now).open(&mail.from, &envelope)
        }
    };
    let read = opened.and_then(|opened| Ok((Letter::read(&opened.letter).ok_or(Unopened::Damaged)?, opened)));
    let messages = match read {
        Ok((_, Opened { signed_for: Some(address), .. }))
            if own_address(cx, db, &mail.from, &wire::address_end(&address))?.as_ref() != Some(&address) =>
        {
            return Ok(Vec::new());
        }
        Ok((letter, opened)) => admit_letter(db, secrets, &mut peer, mail, &opened, letter)?,
        Err(Unopened::Forged) => return Ok(Vec::new()),
        Err(why) => {
            unreadable::keep(cx, db, secrets, &mut peer, mail, why)?;
            Vec::new()
        }
    };
    db.save_peer_keys(&mut peer)?;
    Ok(messages)
}

fn admit_bare(cx: &Context, db: &Db, mut peer: PeerKeys, mail: &Mail) -> Result<Incoming> {
    if peer.reads_envelopes() {
        let now = db.now.timestamp_millis();
        let sent_at = mail.sent_at.unwrap_or(db.now).timestamp_millis();
        if !wire::is_refusal_of_envelopes(&mail.content) {
            if sent_at - peer.notes.card_offered_at > CARD_TAKES {
                peer.offer_card(now);
            }
        } else if (now - peer.notes.warned_of_old_client_at).abs() > WARN_EVERY && peer.is_addressed {
            peer.notes.warned_of_old_client_at = now;
            let person = cx.person_reached_at(&mail.from);
            db.warn(tr!("encryption.warn_old_client", name = person.name(), who = text::inert_line(&person.who())))?;
        }
        db.save_peer_keys(&mut peer)?;
    }
    let is_believed = !peer.is_protected() || was_waiting_when_pinned(db, &peer, mail)?;
    let protection = if is_believed { Protection::Clear } else { Protection::Unverified };
    Ok(Incoming { mail: mail.clone(), protection, signed: None })
}

/// Someone who has just upgraded has a card on the hub, while their earlier mail may still be in our mailbox. A hub
/// that lies about the time gains only what it could have had by lying about the card.
fn was_waiting_when_pinned(db: &Db, peer: &PeerKeys, mail: &Mail) -> Result<bool> {
    let pinned_at = peer.notes.pinned_from_hub_at;
    let Some(sent_at) = mail.sent_at.filter(|_| !peer.is_verified) else { return Ok(false) };
    Ok(pinned_at > db.state(StateKey::DrainedAt)? && sent_at.timestamp_millis() < pinned_at)
}

fn admit_letter(
    db: &Db,
    secrets: &Secrets,
    peer: &mut PeerKeys,
    mail: &Mail,
    opened: &Opened,
    letter: Letter,
) -> Result<Vec<Incoming>> {
    let before = trust::Standing::of(peer);
    let signer = peer.meet(opened.sender, letter.stamp);
    if signer == Signer::Stale {
        return Ok(Vec::new());
    }
    let card = letter.card.as_deref().and_then(|card| Card::verify(&wire::decode(card)?, &mail.from));
    let card = card.filter(|card| card.identity == opened.sender);
    // They have gone back to sealing.
    let is_recent = mail.sent_at.unwrap_or(db.now).timestamp_millis() > peer.notes.allowed_clear_at;
    let ends_clear = is_recent && opened.signed_for.is_none() && letter.has_new_message();
    let messages = if signer == Signer::New {
        peer.allows_clear &= !ends_clear;
        if let Some(card) = card {
            peer.take_card(card, db.now);
        }
        admit_from_new_identity(mail, letter)
    } else {
        peer.select(&letter.to);
        peer.notes.pinned_from_hub_at = 0;
        let is_fresh = letter.stamp > peer.channel.seen;
        peer.allows_clear &= !(ends_clear && is_fresh);
        match card {
            // It is their latest, whatever our clock makes of its period.
            Some(card) if is_fresh => peer.card = Some(card),
            Some(card) => peer.take_card(card, db.now),
            None => {}
        }
        let is_sealed = opened.signed_for.is_none();
        if is_sealed {
            peer.notes.sealed_to = Some(secrets.identity().hint());
            peer.channel.owed.card &= !is_fresh;
        }
        // They cannot seal yet, or we cannot answer in kind.
        if signer == Signer::First && (!is_sealed || peer.card.is_none()) {
            peer.channel.owe(|owed| owed.answer = true);
        }
        let protection = if is_sealed { Protection::Sealed } else { Protection::Signed };
        admit_from_pinned(db, secrets, peer, mail, protection, &letter)?
    };
    before.announce_change(db, peer)?;
    Ok(messages)
}

/// They are shown with a mark and count as missing, so they come again once the user accepts the identity.
fn admit_from_new_identity(mail: &Mail, letter: Letter) -> Vec<Incoming> {
    let history = letter.messages.into_iter().filter(|item| item.number > 0 && !item.is_void() && !item.aside);
    history.map(|item| Unsealed::new(item, mail, Protection::NewKey, letter.stamp).into_incoming(&mail.from)).collect()
}

fn admit_from_pinned(
    db: &Db,
    secrets: &Secrets,
    peer: &mut PeerKeys,
    mail: &Mail,
    protection: Protection,
    letter: &Letter,
) -> Result<Vec<Incoming>> {
    let is_fresh = letter.stamp > peer.channel.seen;
    let mut messages = Vec::new();
    for item in &letter.messages {
        let channel = &mut peer.channel;
        let is_numbered = item.number > 0;
        // What is not history leaves no id by which to know a replay.
        if !is_fresh && !is_numbered {
            continue;
        }
        // What has left no trace in history would take effect again.
        let is_repeat = is_numbered && channel.have.contains(item.number) && !(is_fresh && item.number == letter.stamp);
        let is_spent = is_repeat && (item.aside || item.header.lifetime.is_some() || item.header.group.is_some());
        if is_numbered && (is_fresh || !channel.have.contains(item.number)) {
            channel.have.add(item.previous, item.number);
            channel.owe(|owed| owed.receipts = owed.receipts.saturating_add(1));
        }
        let is_wanted = !item.is_void() && !is_spent;
        let message = is_wanted.then(|| Unsealed::new(item.clone(), mail, protection, letter.stamp));
        messages.extend(early::put_in_order(db, peer, message)?);
    }
    if is_fresh {
        peer.dismiss_new_identity();
        take_in_receipt(db, peer, letter)?;
        peer.channel.take_in(letter, secrets.current(db.now), db.now.timestamp_millis());
        unreadable::clear_if_made_good(db, peer)?;
    } else if letter.ask && peer.may_answer_a_sign(db.now.timestamp_millis()) {
        // A replay, or a restored client whose clock was once ahead. Our answer tells that one where its stamps stood.
        peer.channel.owe(|owed| owed.answer = true);
    }
    Ok(messages)
}

/// Marks our messages with these numbers as delivered, and tells the screen of each conversation that they are in.
pub(super) fn note_delivered(db: &Db, peer: &PeerKeys, have: &Ranges) -> Result<()> {
    let delivered = db.mark_delivered(peer, have)?;
    if delivered.is_empty() {
        return Ok(());
    }
    db.log_receipt(&peer.address, Receipt::Delivered, &delivered)
}

/// Marks what they have as delivered, and what they should have and lack as lost.
fn take_in_receipt(db: &Db, peer: &mut PeerKeys, letter: &Letter) -> Result<()> {
    let channel = &peer.channel;
    if channel.has_forgotten_stamps(letter, db.now.timestamp_millis()) {
        // What they have under our latest numbers may be the messages that we have forgotten.
        db.mark_unconfirmed_as_lost(peer)?;
    } else {
        note_delivered(db, peer, &letter.have)?;
    }
    // A client asks only after it has read its mailbox.
    let asked_at = if letter.ask { letter.stamp } else { 0 };
    let through = letter.seen.max(asked_at).max(channel.confirmed.highest()).min(channel.last);
    for gap in letter.have.gaps(through) {
        db.mark_lost(peer, gap, letter.seen, asked_at)?;
    }
    if !db.lost_messages(peer, 1)?.is_empty() {
        peer.channel.owe(|owed| owed.repairs = true);
    }
    Ok(())
}
