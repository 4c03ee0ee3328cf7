//! Envelopes that would not open. Each holds a place in history until its sender shows that nothing is missing.

use super::rules::PeerKeys;
use super::sealing::{Secrets, Unopened};
use super::{trust, wire};
use crate::api::event::{Event, Warning};
use crate::error::Result;
use crate::messaging::model::{Kind, Position, Protection};
use crate::messaging::store::outbox::Handling;
use crate::messaging::{inbox, outbox};
use crate::oceanbus::{Mail, api};
use crate::profile::database::Db;
use crate::profile::{Context, Person};

/// More would say nothing new, and anyone can make them.
const MOST_FROM_EACH: usize = 20;

pub fn keep(cx: &Context, db: &Db, secrets: &Secrets, peer: &mut PeerKeys, mail: &Mail, why: Unopened) -> Result<()> {
    let now = db.now.timestamp_millis();
    let knows_our_keys = peer.notes.sealed_to == Some(secrets.identity().hint());
    match why {
        // One of ours, sent back.
        Unopened::ForAnother(hint) if peer.identity.is_some_and(|theirs| theirs.hint() == hint) => return Ok(()),
        // Somebody else's, or ours with a damaged hint, whose number will be missed.
        Unopened::ForAnother(_) if knows_our_keys => {
            if peer.may_answer_a_sign(now) {
                peer.channel.owe(|owed| owed.ask = true);
            }
        }
        // It will not come again, since a message is only ever sealed to one identity.
        Unopened::ForAnother(_) => {
            if peer.notes.for_other_keys < MOST_FROM_EACH {
                hold_place(cx, db, mail, Protection::ForOtherKeys, peer.notes.for_other_keys == 0)?;
                peer.notes.for_other_keys += 1;
            }
            if peer.reads_envelopes() {
                peer.offer_card(now);
            }
        }
        Unopened::Damaged | Unopened::Forged => {
            let channel = &mut peer.channel;
            let is_first = channel.unreadable.is_empty();
            if channel.unreadable.len() < MOST_FROM_EACH {
                channel.unreadable.push(hold_place(cx, db, mail, Protection::Damaged, is_first)?);
            }
            if is_first {
                channel.start_asking_afresh();
                channel.owe(|owed| owed.ask = true);
            }
        }
    }
    // Such mail proves nothing about the sender's client, and a hello is harmless to any.
    let may_greet = !peer.reads_envelopes() && trust::is_known(cx, db, &mail.from)? && !db.is_blocked(&mail.from)?;
    if may_greet && peer.may_answer_a_sign(now) {
        peer.is_addressed = true;
        let from = outbox::sender_for(cx, db, &cx.person_at(&mail.from))?;
        outbox::post_row(db, &from, &mail.from, Handling::Bare, &wire::hello(&mail.from))?;
    }
    Ok(())
}

/// It is not mail: nobody is notified, and no reader or workflow gets it.
fn hold_place(cx: &Context, db: &Db, mail: &Mail, protection: Protection, must_warn: bool) -> Result<Position> {
    let mut message = inbox::incoming(mail, mail.sent_at.unwrap_or(db.now));
    message.raw = Some(std::mem::take(&mut message.text).chars().take(api::MAX_CONTENT).collect());
    message.kind = Kind::UNREADABLE;
    message.protection = protection;
    message.unread = false;
    db.add_message(&mut message)?;
    db.log(Event::HistoryRevised.about(&mail.from, None))?;
    if must_warn && trust::is_known(cx, db, &mail.from)? {
        let name = Person::at(&cx.roster(), &mail.from).name();
        let text = tr!("encryption.warn_unreadable", name = name, what = message.summary());
        db.log(Event::EnvelopeUnopened(Warning { text }).about(&mail.from, None))?;
    }
    Ok(message.position)
}

/// After a later letter. If that shows no gap, what would not open has come again, or was never theirs.
pub fn clear_if_made_good(db: &Db, peer: &mut PeerKeys) -> Result<()> {
    let channel = &mut peer.channel;
    if channel.unreadable.is_empty() || channel.has_gap() {
        return Ok(());
    }
    for position in std::mem::take(&mut channel.unreadable) {
        db.remove_message(position)?;
    }
    db.log(Event::HistoryRevised.about(&peer.address, None))
}
