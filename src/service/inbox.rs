//! Taking in mail. A page, all that it causes and the cursor commit together, before the server is asked again.

use chrono::Duration;
use serde_json::json;

use super::record::{as_text, record};
use super::{Identity, Person, Service};
use crate::bus::{Bus, Mail, Page};
use crate::chat::{Direction, Event, Time, event};
use crate::error::Result;
use crate::roster::Roster;
use crate::store::{Db, Fact};
use crate::wire::deal::DealMessage;
use crate::wire::{Content, OpenId, content};

/// How long the public service keeps unfetched mail, and how long our hub does by default.
const MAIL_KEPT: Duration = Duration::hours(72);
const MAIL_KEPT_BY_OUR_HUB: Duration = Duration::days(90);
/// One peer inventing protocols must not use up our day's sends.
const PROTOCOL_NOTICES_A_DAY: u32 = 10;

impl Service {
    /// The last `seq_id` stored from an address's mailbox.
    pub(super) fn cursor(&self, address: &OpenId) -> Result<i64> {
        let identity = self.identity()?;
        self.read(|db| db.fact(cursor_of(&identity, address)))
    }

    /// Returns how many messages were new. A page that another process has stored meanwhile adds nothing.
    pub(super) fn take_in(&self, address: &OpenId, page: &Page) -> Result<usize> {
        if page.mail.is_empty() && self.read(|db| db.since(Fact::LastSyncAt))?.abs() < Duration::minutes(10) {
            return Ok(0);
        }
        let identity = self.identity()?;
        let roster = self.roster();
        let cursor_fact = cursor_of(&identity, address);
        self.write(|db| {
            warn_if_away_too_long(db, if page.can_wait { MAIL_KEPT_BY_OUR_HUB } else { MAIL_KEPT })?;
            let mut cursor = db.fact(cursor_fact)?;
            let mut new = 0;
            for mail in &page.mail {
                if mail.seq > cursor {
                    self.receive(db, &roster, mail)?;
                    cursor = mail.seq;
                    new += 1;
                }
            }
            db.set_fact(cursor_fact, cursor)?;
            if let Some(sent_at) = page.mail.iter().filter_map(|mail| mail.sent_at).max().filter(|_| !page.can_wait) {
                let newest = Fact::NewestMailAt(address.as_str());
                db.set_fact(newest, db.fact(newest)?.max(sent_at.timestamp_millis()))?;
            }
            db.stamp(Fact::LastSyncAt)?;
            let ahead = page.answered_at.map_or(0, |theirs| (db.now - theirs).num_milliseconds());
            db.set_fact(Fact::AheadOfServer, ahead.max(0))?;
            Ok(new)
        })
    }

    fn receive(&self, db: &Db, roster: &Roster, mail: &Mail) -> Result<()> {
        let from = &mail.from;
        let content = Content::read(&mail.content);
        let person = Person::at(roster, from);
        if super::takeover::was_taken_over(db, &person, mail, &content)? {
            return Ok(());
        }
        let at = mail.sent_at.unwrap_or(db.now);
        let id = message_id(mail, at);
        if mail.original_seq.is_some() && db.has_message(from, &id)? {
            return Ok(());
        }
        let is_saved_person = person.contact.as_ref().is_some_and(|contact| !contact.is_service());
        match &content {
            Content::Status { status, detail } => {
                let sent_at = mail.sent_at.map(|at| at.to_rfc3339());
                let passing = json!({ "status": status, "content": detail, "sent_at": sent_at });
                return db.log(Event::about(event::PEER_STATUS, from, None).with(passing));
            }
            Content::DirectoryAnswer { request_id }
                if !is_saved_person || db.fact(Fact::DirectoryRequest(request_id))? != 0 =>
            {
                let answer = json!({ "request_id": request_id, "content": mail.content });
                return db.log(Event::about(event::DIRECTORY_ANSWERED, from, None).with(answer));
            }
            Content::Deal(DealMessage::Describe(id)) => return self.describe_listing(db, from, id),
            Content::Deal(DealMessage::Listing(listing)) => return self.take_in_listing(db, from, listing),
            Content::Deal(_) => self.cancel_lapsed_orders(db, at.min(db.now))?,
            Content::Text(text) => {
                if let Some(name) = text.claimed_name() {
                    db.set_claimed_name(from, &name)?;
                }
            }
            _ => {}
        }
        let mut message = as_text(Direction::In, id, from, &mail.content, at);
        // Mail that was already on its way when the sender was blocked is kept, quietly.
        let blocked = db.is_blocked(from)?;
        message.unread = !blocked;
        let message = record(db, &person, message, &content)?;
        if let Some(step) = message.meeting.as_ref().filter(|_| !blocked) {
            self.answer_automatically(db, &person, step)?;
        }
        self.answer_deal_message(db, &message)?;

        if let Content::UnknownProtocol { protocol, .. } = &content
            && !blocked
            && db.claim_protocol_notice(from, protocol, db.now - Duration::days(1), PROTOCOL_NOTICES_A_DAY)?
        {
            let notice = content::write_system(&tr!("message.unsupported_notice", protocol = protocol));
            self.post(db, &person, from, &notice)?;
        }
        Ok(())
    }

    pub(super) fn pass_on_deprecation(&self, bus: &Bus) -> Result<()> {
        if let Some(text) = bus.take_deprecation() {
            self.write(|db| warn(db, tr!("warning.deprecated", text = text)))?;
        }
        Ok(())
    }
}

pub(super) fn message_id(mail: &Mail, at: Time) -> String {
    format!("msg_{}_{}", at.timestamp_millis(), mail.original_seq.unwrap_or(mail.seq))
}

pub(super) fn cursor_of<'a>(identity: &'a Identity, address: &'a OpenId) -> Fact<'a> {
    if *address == identity.openid {
        Fact::Cursor { agent_id: &identity.agent_id }
    } else {
        Fact::AddressCursor(address.as_str())
    }
}

fn warn_if_away_too_long(db: &Db, kept: Duration) -> Result<()> {
    let away = db.since(Fact::LastSyncAt)?;
    if db.fact(Fact::LastSyncAt)? == 0 || away <= kept {
        return Ok(());
    }
    let key = if kept == MAIL_KEPT { key!("warning.away_hours") } else { key!("warning.away_days") };
    warn(db, tr!(key, away = away.num_days(), hours = kept.num_hours(), days = kept.num_days()))
}

pub(super) fn warn(db: &Db, text: String) -> Result<()> {
    db.log(Event::new(event::WARNED).with(json!({ "text": text })))
}
