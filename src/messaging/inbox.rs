//! Taking in mail. A page, all that it causes and the cursor commit together, before the server is asked again.

use chrono::Duration;

use super::encryption::{self, Incoming};
use super::model::content::{Content, Text};
use super::model::{Author, ConversationId, Message, MessageId, content};
use super::outbox;
use super::protocol::{self, Arrival, Reading};
use super::record::record;
use crate::api::PeerStatus;
use crate::api::event::Event;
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

/// `imported_until` is 0 unless history was copied from another client.
fn receive(cx: &Context, db: &Db, roster: &Roster, admitted: Incoming, imported_until: i64) -> Result<()> {
    if !admitted.settle_with_copy(db)? {
        return Ok(());
    }
    let Incoming { mail, protection, signed } = admitted;
    let mail = &mail;
    let sender = Person::at(roster, &mail.from);
    let at = mail.sent_at.unwrap_or(db.now);
    let may_be_imported = signed.is_none() && at.timestamp_millis() < imported_until;
    let mut message = incoming(mail, at);
    let mut was_had_before = false;
    if let Some(signed) = signed {
        message.id = signed.id;
        if signed.is_repair {
            message.at = signed.written_at.min(at);
            was_had_before = signed.written_at.timestamp_millis() < db.state(StateKey::RestoredAt)?;
        }
    }
    message.protection = protection;
    if !protection.is_believed() {
        return receive_as_text(db, &sender, &mail.from, message);
    }
    let arrival = Arrival { mail, sender: &sender, at, may_be_imported };
    let reading = protocol::read(&mail.content);
    if intercept(cx, db, &arrival, &reading)? {
        return Ok(());
    }

    // Mail that was already on its way when the sender was blocked is kept, quietly.
    let is_blocked = db.is_blocked(&mail.from)?;
    message.unread = !is_blocked;
    if was_had_before {
        // The profile that was lost may have answered it, and run its workflows.
        let last_event = db.last_event()?;
        record(db, &sender, message, &reading)?;
        return db.mark_events_as_repeats(last_event);
    }
    let message = record(db, &sender, message, &reading)?;
    if let Some(protocol) = protocol::of(&message) {
        protocol.received(cx, db, &message)?;
    }
    if let Reading::Other(Content::Protocol { name, .. }) = &reading
        && !is_blocked
        && db.claim_protocol_notice(&mail.from, name, db.now - Duration::days(1), PROTOCOL_NOTICES_A_DAY)?
    {
        let notice = content::write_system(&tr!("message.unsupported_notice", protocol = name));
        outbox::post(cx, db, &sender, &mail.from, &notice)?;
    }
    Ok(())
}

/// For what anyone may have written. It is shown, and has no other effect.
fn receive_as_text(db: &Db, sender: &Person, from: &OpenId, mut message: Message) -> Result<()> {
    let text = match Content::read(&message.text) {
        Content::Status { .. } => return Ok(()),
        Content::Text(text) => text,
        Content::System(notice) => Text::plain(&notice),
        Content::Protocol { .. } => Text::plain(&message.text),
    };
    message.unread = !db.is_blocked(from)?;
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
            db.log(Event::PeerStatusChanged(passing).about(&mail.from, None))?;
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
