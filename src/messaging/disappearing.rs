//! Disappearing messages. A message's time runs from when it was sent on the author's side, and from when it arrived on
//! the others', so that nobody loses one by being away.

use super::model::header::{LONGEST_LIFETIME, later_than};
use super::model::{Author, ConversationId, Header, Kind, Message, MessageId, Protection, Timer};
use super::party::Party;
use super::{encryption, outbox};
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::language::when;
use crate::profile::Context;
use crate::profile::database::Db;
use crate::text;

/// They go in steps, so that no message waits long for the database.
const REMOVED_AT_ONCE: u32 = 500;

/// Sets the seconds after which new messages disappear, or with 0 ends that. Returns the notice that tells everyone.
pub fn set_lifetime(cx: &Context, party: &Party, seconds: u32) -> Result<Message> {
    if seconds > LONGEST_LIFETIME {
        return Err(Error::usage(phrase!("disappear.bad_duration", text = seconds)));
    }
    cx.write(|db| {
        let conversation = party.conversation()?;
        if let Some(address) = conversation.peer() {
            encryption::refuse_unless_protected(cx, db, address)?;
        }
        let set_at = later_than(db.timer(&conversation)?.set_at, db.now.timestamp_millis());
        let timer = Timer { set_at, seconds };
        let header = Header { timer: Some(timer), ..Header::default() };
        outbox::post_in(cx, db, party, &conversation, &timer.notice(), header)
    })
}

/// For a new member, who is told how the timer stands. The timer always follows from the notices in history.
pub(super) fn take_over(db: &Db, conversation: &ConversationId, from: Author, timer: Timer) -> Result<()> {
    if timer <= db.timer(conversation)? {
        return Ok(());
    }
    db.merge_timer(conversation, timer)?;
    let id = MessageId::of_notice(&format!("{}_{}", timer.set_at, timer.seconds));
    db.add_message(&mut Message {
        kind: Kind::TIMER,
        header: Header { timer: Some(timer), ..Header::default() },
        protection: Protection::Sealed,
        unread: false,
        ..Message::new(id, conversation.clone(), from, &timer.notice(), db.now)
    })?;
    db.log(Event::HistoryRevised.within(conversation))
}

/// The seconds in `off`, `30s`, `5m`, `1h`, `7d`, `2w`, `1 day` or `3天`.
pub fn parse_lifetime(typed: &str) -> Result<u32> {
    let folded = text::fold(typed.trim());
    if ["off", "0", "关", "关闭"].contains(&folded.as_str()) {
        return Ok(0);
    }
    let abbreviated = || {
        let units = [('s', 1), ('m', 60), ('h', 3_600), ('d', 86_400), ('w', 604_800)];
        let (count, unit) = units.iter().find_map(|(letter, unit)| Some((folded.strip_suffix(*letter)?, unit)))?;
        count.trim().parse::<i64>().ok()?.checked_mul(*unit)
    };
    let seconds = abbreviated().or_else(|| Some(when::ago(typed)?.num_seconds()));
    let seconds = seconds.and_then(|seconds| u32::try_from(seconds).ok());
    seconds
        .filter(|seconds| (1..=LONGEST_LIFETIME).contains(seconds))
        .ok_or_else(|| Error::usage(phrase!("disappear.bad_duration", text = text::quoted(typed))))
}

/// Such as "5 minutes", in the largest unit that gives a whole number.
pub fn lifetime_in_words(seconds: u32) -> String {
    let units = [
        (604_800, key!("disappear.weeks")),
        (86_400, key!("disappear.days")),
        (3_600, key!("disappear.hours")),
        (60, key!("disappear.minutes")),
    ];
    let fitting = units.into_iter().find(|(unit, _)| seconds.is_multiple_of(*unit));
    let (unit, key) = fitting.unwrap_or((1, key!("disappear.seconds")));
    tr!(key, count = seconds / unit)
}

impl Timer {
    /// What history says of the change.
    pub fn notice(self) -> String {
        match self.seconds {
            0 => tr!("disappear.now_off"),
            seconds => tr!("disappear.now_on", duration = lifetime_in_words(seconds)),
        }
    }
}

/// Removes the messages whose time is up. Whatever reads history without a running client calls it first.
pub fn remove_expired(cx: &Context) -> Result<()> {
    while cx.read(|db| db.has_expired_messages())? {
        cx.write(|db| {
            let mut changed = Vec::new();
            for message in db.expired_messages(REMOVED_AT_ONCE)? {
                outbox::drop_rows(db, &message)?;
                db.blank_edits(&message.id)?;
                db.remove_reactions_to(&(&message).into())?;
                db.remove_message(message.position)?;
                if !changed.contains(&message.conversation) {
                    db.log(Event::HistoryRevised.within(&message.conversation))?;
                    changed.push(message.conversation);
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}
