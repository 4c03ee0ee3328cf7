//! Taking in mail. A page, all that it causes and the cursor commit together, before the server is asked again.

use chrono::Duration;

use super::encryption::{self, Incoming};
use super::model::content::{Content, Text};
use super::model::{Author, ConversationId, Header, Message, MessageId, Update, content};
use super::protocol::{self, Arrival, Reading};
use super::record::record;
use super::{claims, membership, mentions, ordering, outbox, updates};
use crate::api::PeerStatus;
use crate::api::event::{Event, LogEntry};
use crate::error::Result;
use crate::oceanbus::{Mail, OpenId, Page};
use crate::profile::database::{Db, StateKey};
use crate::profile::roster::Roster;
use crate::profile::{Context, Identity, Person};
use crate::time::Time;

/// How long the public service keeps unfetched mail, and how long our hub does by default.
const MAIL_KEPT: Duration = Duration::hours(72);
const MAIL_KEPT_BY_OUR_HUB: Duration = Duration::days(90);
/// One peer inventing protocols must not use up our day's sends.
const PROTOCOL_NOTICES_A_DAY: u32 = 10;

/// The last `seq_id` stored from an address's mailbox.
pub fn cursor(cx: &Context, address: &OpenId) -> Result<i64> {
    let identity = cx.identity()?;
    cx.read(|db| db.state(cursor_of(&identity, address)))
}

/// Returns how many messages were new. A page that another process has stored meanwhile adds nothing.
pub fn take_in(cx: &Context, address: &OpenId, page: &Page) -> Result<usize> {
    if page.mail.is_empty() && cx.read(|db| db.since(StateKey::LastSyncAt))?.abs() < Duration::minutes(10) {
        return Ok(0);
    }
    cx.refresh_own_name();
    let identity = cx.identity()?;
    let roster = cx.roster();
    let cursor_key = cursor_of(&identity, address);
    let opened = encryption::open_page(cx, &page.mail)?;
    cx.write(|db| {
        warn_if_away_too_long(db, if page.can_wait { MAIL_KEPT_BY_OUR_HUB } else { MAIL_KEPT })?;
        let mut cursor = db.state(cursor_key)?;
        let mut new = 0;
        let imported_until = db.state(StateKey::ImportedUntil)?;
        for (mail, contents) in page.mail.iter().zip(opened.contents) {
            if mail.seq > cursor {
                // A hub that was restored gives mail out again under new numbers.
                let is_repeat =
                    mail.original_seq.is_some() && is_stored(db, &incoming(mail, mail.sent_at.unwrap_or(db.now)))?;
                if !is_repeat {
                    for message in encryption::admit(cx, db, &opened.secrets, mail, contents)? {
                        receive(cx, db, &roster, message, imported_until)?;
                    }
                }
                cursor = mail.seq;
                new += 1;
            }
        }
        db.set_state(cursor_key, cursor)?;
        if !page.can_wait
            && let Some(sent_at) = page.mail.iter().filter_map(|mail| mail.sent_at).max()
        {
            let newest = StateKey::NewestMailAt(address.as_str());
            db.set_state(newest, db.state(newest)?.max(sent_at.timestamp_millis()))?;
        }
        db.stamp(StateKey::LastSyncAt)?;
        let ahead = page.answered_at.map_or(0, |theirs| (db.now - theirs).num_milliseconds());
        db.set_state(StateKey::AheadOfServer, ahead.max(0))?;
        Ok(new)
    })
}

/// Stores the messages that have waited too long for earlier ones.
pub fn take_in_overdue(cx: &Context) -> Result<()> {
    if !cx.read(encryption::has_overdue_messages)? {
        return Ok(());
    }
    let roster = cx.roster();
    cx.write(|db| {
        for message in encryption::take_overdue_messages(db)? {
            receive(cx, db, &roster, message, 0)?;
        }
        Ok(())
    })
}

/// Lets in the mail that has waited for a message or a group with this id.
pub(super) fn receive_withheld(cx: &Context, db: &Db, awaited: &str) -> Result<()> {
    for incoming in db.take_withheld(awaited)? {
        receive_again(cx, db, incoming)?;
    }
    Ok(())
}

pub(super) fn receive_again(cx: &Context, db: &Db, withheld: Incoming) -> Result<()> {
    receive(cx, db, &cx.roster(), withheld, 0)
}

/// `imported_until` is 0 unless history was copied from another client.
fn receive(cx: &Context, db: &Db, roster: &Roster, admitted: Incoming, imported_until: i64) -> Result<()> {
    let Some(place) = membership::admit(db, &admitted)? else { return Ok(()) };
    let mail = &admitted.mail;
    let sender = Person::at(roster, &mail.from);
    let at = mail.sent_at.unwrap_or(db.now);
    let arrival = Arrival {
        mail,
        sender: &sender,
        conversation: &place.conversation,
        is_aside: admitted.is_aside(),
        is_repair: admitted.is_repair(),
        at,
        may_be_imported: admitted.signed.is_none() && at.timestamp_millis() < imported_until,
    };
    if arrival.is_aside {
        return receive_aside(cx, db, &arrival, &admitted);
    }
    if !admitted.settle_with_copy(db, &place.conversation)? {
        return Ok(());
    }
    let mut message = admitted.message(&place.conversation, at);
    // Mail that was already on its way when the sender was blocked is kept, quietly.
    let is_blocked = db.is_blocked(&mail.from)?;
    message.unread = !is_blocked && !place.is_quiet && !message.is_deleted;
    if !message.protection.is_believed() {
        return receive_as_text(db, &sender, message);
    }
    let reading = read_in(&place.conversation, &message);
    if place.conversation.peer().is_some() && intercept(cx, db, &arrival, &reading)? {
        return Ok(());
    }
    if let Some(own_address) = &place.own_address {
        message.mentions_user = message.header.mentions.contains(own_address)
            || mentions::mentions_name(&message.text, &cx.identity()?.name);
    }

    if let Reading::Other(Content::Protocol { name, .. }) = &reading {
        claims::mark_if_claimed(db, name, &mut message)?;
    }

    let last_event = db.last_event()?;
    let message = record(db, &sender, message, &reading)?;
    let mut is_deleted = message.is_deleted;
    if admitted.signed.is_some() {
        ordering::put_in_place(db, &message, last_event)?;
        is_deleted |= apply_early_updates(cx, db, &message)?;
    }
    // The profile that was lost may have answered it, and run its workflows.
    if is_deleted || place.is_quiet || admitted.was_written_before(db.state(StateKey::RestoredAt)?) {
        return db.mark_events_as_repeats(last_event);
    }
    if let Some(protocol) = protocol::of(&message) {
        protocol.received(cx, db, &message)?;
    }
    if let Reading::Other(Content::Protocol { name, .. }) = &reading
        && !message.was_claimed()
        && !is_blocked
        && place.conversation.peer().is_some()
        && db.claim_protocol_notice(&mail.from, name, db.now - Duration::days(1), PROTOCOL_NOTICES_A_DAY)?
    {
        let notice = content::write_system(&tr!("message.unsupported_notice", protocol = name));
        outbox::post(cx, db, &sender, &mail.from, &notice)?;
    }
    Ok(())
}

/// For what is between the clients alone. What nobody here understands is dropped.
fn receive_aside(cx: &Context, db: &Db, arrival: &Arrival, admitted: &Incoming) -> Result<()> {
    if !admitted.protection.is_believed() {
        return Ok(());
    }
    if let Some(update) = Update::read(&arrival.mail.content) {
        return updates::apply(cx, db, arrival.conversation, admitted, update);
    }
    let reading = protocol::read(&arrival.mail.content);
    if matches!(reading, Reading::Known(_) | Reading::Other(Content::Status { .. })) {
        intercept(cx, db, arrival, &reading)?;
    }
    Ok(())
}

/// Applies the edits and deletions that came before their message. Returns whether it is deleted.
fn apply_early_updates(cx: &Context, db: &Db, message: &Message) -> Result<bool> {
    let mut is_deleted = false;
    for early in db.take_withheld(&message.id.0)? {
        let group = early.header().and_then(|header| header.group.as_ref());
        let is_for_it = message.author == Author::Peer(early.mail.from.clone())
            && group.map(|stamp| &stamp.id) == message.conversation.group();
        match Update::read(&early.mail.content) {
            Some(update) if is_for_it => {
                is_deleted |= matches!(update, Update::Delete { .. });
                updates::apply(cx, db, &message.conversation, &early, update)?;
            }
            // Another author may use the same id.
            _ => db.withhold(&message.id.0, &early)?,
        }
    }
    Ok(is_deleted)
}

fn read_in(conversation: &ConversationId, message: &Message) -> Reading {
    let reading = protocol::read(&message.text);
    let is_plain = message.header.timer.is_some() || (conversation.group().is_some() && !reading.fits_a_group());
    match is_plain.then(|| Content::read(&message.text)) {
        None => reading,
        Some(content @ Content::Protocol { .. }) => Reading::Other(content),
        Some(_) => Reading::Other(Content::Text(Text::plain(&message.text))),
    }
}

/// For what anyone may have written. It is shown, and has no other effect.
fn receive_as_text(db: &Db, sender: &Person, mut message: Message) -> Result<()> {
    let text = match Content::read(&message.text) {
        Content::Status { .. } => return Ok(()),
        Content::Text(text) => text,
        Content::System(notice) => Text::plain(&notice),
        Content::Protocol { .. } => Text::plain(&message.text),
    };
    let Header { group, lifetime, .. } = message.header;
    message.header = Header { group, lifetime, ..Header::default() };
    record(db, sender, message, &Reading::Other(Content::Text(text)))?;
    Ok(())
}

/// Does what comes before storing. Returns true for mail that is not to be stored.
fn intercept(cx: &Context, db: &Db, arrival: &Arrival, reading: &Reading) -> Result<bool> {
    let mail = arrival.mail;
    match reading {
        Reading::Known(body) => body.intercept(cx, db, arrival),
        Reading::Other(Content::Status { status, detail }) => {
            let sent_at = mail.sent_at.map(|at| at.to_rfc3339());
            let passing = PeerStatus { status: status.clone(), content: detail.clone(), sent_at };
            let entry = Event::PeerStatusChanged(passing).about(&mail.from, None);
            let last_event = db.last_event()?;
            db.log(LogEntry { group: arrival.conversation.group().cloned(), ..entry })?;
            // It comes every few seconds, and a workflow that answered it would write to someone in mid-sentence.
            if status.starts_with("typing_") {
                db.mark_events_as_repeats(last_event)?;
            }
            Ok(true)
        }
        Reading::Other(Content::Text(text)) => {
            if arrival.may_be_imported && db.is_imported_mail(mail.seq, [&text.text, &mail.content])? {
                return Ok(true);
            }
            if let Some(name) = text.claimed_name() {
                db.set_claimed_name(&mail.from, &name)?;
            }
            Ok(false)
        }
        Reading::Other(Content::System(_) | Content::Protocol { .. }) => Ok(false),
    }
}

pub fn incoming(mail: &Mail, at: Time) -> Message {
    let id = MessageId::of_mail(at, mail.original_seq.unwrap_or(mail.seq));
    Message::new(id, ConversationId::with(&mail.from), Author::Peer(mail.from.clone()), &mail.content, at)
}

pub fn is_stored(db: &Db, message: &Message) -> Result<bool> {
    Ok(db.message_with_id(&message.conversation, &message.author, &message.id)?.is_some())
}

pub fn cursor_of<'a>(identity: &'a Identity, address: &'a OpenId) -> StateKey<'a> {
    if *address == identity.openid {
        StateKey::Cursor { agent_id: &identity.agent_id }
    } else {
        StateKey::AddressCursor(address.as_str())
    }
}

fn warn_if_away_too_long(db: &Db, kept: Duration) -> Result<()> {
    let away = db.since(StateKey::LastSyncAt)?;
    if db.state(StateKey::LastSyncAt)? == 0 || away <= kept {
        return Ok(());
    }
    encryption::ask_everyone(db)?;
    let key = if kept == MAIL_KEPT { key!("warning.away_hours") } else { key!("warning.away_days") };
    db.warn(tr!(key, away = away.num_days(), hours = kept.num_hours(), days = kept.num_days()))
}
