//! Mail that the server took after its author's seat had ended.
//!
//! Nothing in it can tell a repair, or a letter that crossed the removal, from one with a false date. So it counts only
//! once a member vouches that they had the same before the ending.

pub(super) mod copies;
mod marks;

use std::collections::BTreeSet;

use chrono::Duration;

use super::encryption::Incoming;
use super::inbox;
use super::membership::MESSAGES_LOOKED_AT;
use super::model::{Author, ConversationId, Group, GroupId, Marks, Message, Moment, Seat, Update};
use super::sealed::Audience;
use super::store::endings::Ending;
use crate::error::Result;
use crate::oceanbus::OpenId;
use crate::profile::Context;
use crate::profile::database::columns::time;
use crate::profile::database::{Db, StateKey};
use crate::time::Time;

/// Whoever hears of an ending later than this may have taken in what came after it, and vouches for nothing.
const LATEST_WITNESS: Duration = Duration::minutes(10);
/// For the questions about one seat, so that its former holder cannot use up our day's sends.
const MOST_SENDS: u32 = 300;
/// The same for the answers to one member about one seat. A question that gets none counts as one.
const MOST_SENDS_TO_ASKER: i64 = 100;
/// The server tells its time in whole seconds.
const ROUNDING_MS: i64 = 1_000;

/// How new records have reached us, with the time at which the server took them.
#[derive(Clone, Copy)]
pub enum Hearing {
    /// Removals that their author is sending to everyone, for the first time.
    FromRemover(Time),
    /// Someone's leaving, however it has come, since they may tell each of us when they please.
    OfLeaving(Time),
    /// Removals that are passed on, or sent again.
    Otherwise(Time),
}

impl Hearing {
    /// For records of our own.
    pub fn own(db: &Db) -> Result<Self> {
        let ahead = (db.state(StateKey::AheadOfServer)? - ROUNDING_MS).max(0);
        Ok(Self::FromRemover(db.now - Duration::milliseconds(ahead)))
    }

    /// A record's own time can only bring an ending forward.
    pub(super) fn ending(self, record: Moment) -> Ending {
        let made_at = time(record.time);
        match self {
            // However long it has waited in their outbox, nobody has heard of it much sooner.
            Self::FromRemover(at) => Ending { at, heard_at: at.min(made_at) },
            Self::OfLeaving(at) => Ending { at, heard_at: at },
            Self::Otherwise(at) => Ending { at: at.min(made_at), heard_at: at },
        }
    }
}

impl Ending {
    /// At which mail was still in time.
    fn last_moment(self) -> Time {
        self.at - Duration::milliseconds(1)
    }

    pub(super) fn was_heard_soon_after(self, ended_at: Time) -> bool {
        self.heard_at - ended_at <= LATEST_WITNESS
    }
}

/// Asks the members about the late mail that has come since the last time.
pub fn ask_members(cx: &Context) -> Result<()> {
    if cx.read(|db| db.seats_with_late_mail())?.is_empty() {
        return Ok(());
    }
    cx.write(|db| {
        for (id, address, seat) in db.seats_with_late_mail()? {
            db.clear_late_mail((&id, &address, seat))?;
            ask_about(db, db.stored_group(&id)?, address, seat)?;
        }
        Ok(())
    })
}

fn ask_about(db: &Db, group: Group, address: OpenId, seat: u32) -> Result<()> {
    let Some(ending) = db.ending((&group.id, &address, seat))? else { return Ok(()) };
    let messages = messages_by(db, &group, &address)?;
    let ours = marks::of_history(db, &group, &address, &messages)?;
    let withheld = db.withheld_from(&group.id.0, &address)?;
    let wanted = withheld.iter().filter_map(|(_, mail)| marks::of_mail(db, mail, seat));
    let marks: BTreeSet<_> = wanted.filter(|mark| !ours.contains(mark)).take(Marks::MOST).collect();
    if marks.is_empty() || group.has_left() {
        return Ok(());
    }
    // A deleted message has the mark of its deletion, and yet a copy is of use only once it has come.
    let message_count = withheld.iter().filter(|(_, mail)| !mail.is_aside()).count().to_string();
    let digest = marks::digest(&Vec::from_iter(marks.iter().chain([&message_count]).map(String::as_str)));
    if !db.claim_question((&group.id, &address, seat), &digest, group.others().len() as u32, MOST_SENDS)? {
        return Ok(());
    }
    let subjects: Vec<_> = withheld.iter().filter_map(|(_, mail)| marks::subject(mail)).take(Marks::MOST / 2).collect();
    let versions = messages.iter().filter(|message| subjects.contains(&message.id)).map(marks::of_message);
    let held = subjects.iter().map(marks::of_id).chain(versions).collect();
    let question = Update::Ask(Marks { address, seat, ended: ending.at.timestamp_millis().max(0), marks, held });
    Audience::in_group(group).post_update(db, serde_json::to_string(&question)?)
}

/// Tells a member which of these we had in time.
pub(super) fn answer(db: &Db, id: &GroupId, question: &Incoming, mut asked: Marks) -> Result<()> {
    let group = db.stored_group(id)?;
    let asker = &question.mail.from;
    if group.member(asker).is_none() || group.has_left() || !group.is_accepted {
        return Ok(());
    }
    let has_ended =
        group.seats.iter().any(|it| it.address == asked.address && it.number == asked.seat && it.ended.is_some());
    if !has_ended {
        return db.withhold(&id.0, question);
    }
    if !db
        .ending((id, &asked.address, asked.seat))?
        .is_some_and(|ending| ending.was_heard_soon_after(time(asked.ended)))
    {
        return Ok(());
    }
    let name = format!("{}:{}:{}:{}", id.0, asked.address.as_str(), asked.seat, asker.as_str());
    let sends = StateKey::AnswersSent(&name);
    let sent = db.state(sends)?;
    if sent >= MOST_SENDS_TO_ASKER {
        return Ok(());
    }
    let mut messages = messages_by(db, &group, &asked.address)?;
    // A newcomer could otherwise try out guesses at earlier words.
    messages.retain(|message| was_meant_for(&group, asker, message));
    let ours = marks::of_history(db, &group, &asked.address, &messages)?;
    let copies = copies::wanted(&asked, &messages);
    db.set_state(sends, sent + 1 + copies.len() as i64)?;
    let audience = Audience::in_group(group).narrowed(|address| address == asker);
    for copy in copies {
        copies::send(db, &audience, copy)?;
    }
    asked.marks.retain(|mark| ours.contains(mark));
    if asked.marks.is_empty() {
        return Ok(());
    }
    audience.post_update(db, serde_json::to_string(&Update::Vouch(Marks { held: BTreeSet::new(), ..asked }))?)
}

fn was_meant_for(group: &Group, member: &OpenId, message: &Message) -> bool {
    let Some(stamp) = &message.header.group else { return false };
    let spans = |seat: &Seat| seat.since.precedes(stamp) && seat.ended.is_none_or(|ending| !ending.precedes(stamp));
    group.seats.iter().any(|seat| seat.address == *member && spans(seat))
}

/// Lets in what a member has vouched for, as if it had come just in time.
pub(super) fn accept(cx: &Context, db: &Db, id: &GroupId, witness: &OpenId, vouched: &Marks) -> Result<()> {
    let Some(ending) = db.ending((id, &vouched.address, vouched.seat))? else { return Ok(()) };
    if db.stored_group(id)?.member(witness).is_none() {
        return Ok(());
    }
    let in_time = ending.last_moment();
    for (key, mut mail) in db.withheld_from(&id.0, &vouched.address)? {
        if marks::of_mail(db, &mail, vouched.seat).is_some_and(|mark| vouched.marks.contains(&mark)) {
            db.drop_withheld(key)?;
            mail.mail.sent_at = Some(mail.mail.sent_at.map_or(in_time, |at| at.min(in_time)));
            inbox::receive_again(cx, db, mail)?;
        }
    }
    Ok(())
}

/// The recent ones that stand as their author left them.
fn messages_by(db: &Db, group: &Group, address: &OpenId) -> Result<Vec<Message>> {
    let author = Author::Peer(address.clone());
    let mut found = Vec::new();
    for message in db.history_before(&[ConversationId::Group(group.id.clone())], i64::MAX, MESSAGES_LOOKED_AT)? {
        if message.author == author && message.protection.is_believed() && !db.is_deleted_for_me(message.position)? {
            found.push(message);
        }
    }
    Ok(found)
}
