//! Threads as a protocol: keeping each in step with the messages that it comes from.

use serde_json::Value;

use super::lookup::stored;
use super::rules::{Revivals, Thread, ThreadStatus};
use super::wire::{ThreadAction, ThreadId, ThreadMove};
use super::{imports, wire};
use crate::api::event::Event;
use crate::api::{MessageView, ThreadChange};
use crate::error::Result;
use crate::messaging::model::{ConversationId, Delivery, Direction, Kind, Message, Note, Position, TopicKey};
use crate::messaging::protocol::{Arrival, Body, Protocol};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::{Context, Person};

const NAME: &str = "thread";

impl Kind {
    pub const THREAD_CREATE: Self = Self("thread_create");
    pub const THREAD_RESOLVE: Self = Self("thread_resolve");
    pub const THREAD_REOPEN: Self = Self("thread_reopen");
}

pub struct Threads;

impl Protocol for Threads {
    fn name(&self) -> &'static str {
        NAME
    }

    fn wire_name(&self) -> Option<&'static str> {
        Some(wire::PROTOCOL)
    }

    fn kinds(&self) -> &'static [Kind] {
        &[Kind::THREAD_CREATE, Kind::THREAD_RESOLVE, Kind::THREAD_REOPEN]
    }

    fn read(&self, structured: &Value) -> Option<Box<dyn Body>> {
        Some(Box::new(ThreadMove::read(structured)?))
    }

    fn summarise(&self, message: &Message) -> Option<String> {
        let key = match message.kind {
            Kind::THREAD_CREATE => key!("message.thread_created"),
            Kind::THREAD_RESOLVE => key!("message.thread_resolved"),
            Kind::THREAD_REOPEN => key!("message.thread_reopened"),
            _ => return None,
        };
        Some(tr!(key, subject = message.text))
    }

    fn present(&self, message: &Message, shown: &mut MessageView) {
        shown.thread_id = thread_id_of(message).map(|id| id.0);
    }

    fn reworded(&self, message: &Message, text: &str) -> Option<String> {
        Some(ThreadMove { action: ThreadAction::Reply { text: text.to_owned() }, ..move_in(message)? }.write())
    }

    fn received(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn sent_raw(&self, _: &Context, _: &Db, _: &Message) -> Result<()> {
        Ok(())
    }

    fn refused(&self, _: &Context, db: &Db, message: &Message) -> Result<()> {
        replay_thread_of(db, message)
    }

    /// The move counts again as the latest one, which is how the other side will get it.
    fn retried(&self, _: &Context, db: &Db, message: &Message) -> Result<()> {
        let Some(key) = message.topic else { return Ok(()) };
        let Some(step) = move_in(message) else { return Ok(()) };
        let mut thread = stored(db, key)?;
        let before = thread.status;
        play(&mut thread, message, &step, db.revivals(key, Direction::In)?);
        save_changed(db, before, thread)
    }

    fn is_irrevocable(&self, _: &Db, _: &Message) -> Result<bool> {
        Ok(false)
    }

    fn discarded(&self, _: &Context, db: &Db, message: &Message) -> Result<()> {
        replay_thread_of(db, message)
    }

    /// A thread that went on at the new address is folded into the one that began at an earlier address.
    fn address_linked(&self, db: &Db, address: &OpenId, earlier: &[OpenId]) -> Result<()> {
        for apart in db.recent_threads(&[ConversationId::with(address)], false, usize::MAX)? {
            if let Some(thread) = db.thread_with(&ConversationId::with_each(earlier), &apart.id)? {
                db.fold_thread(apart.key, thread.key)?;
                replay(db, thread.key)?;
            }
        }
        Ok(())
    }

    fn restored(&self, _: &Db) -> Result<()> {
        Ok(())
    }

    fn time_passed(&self, _: &Context) -> Result<()> {
        Ok(())
    }
}

impl Body for ThreadMove {
    fn intercept(&self, _: &Context, db: &Db, arrival: &Arrival) -> Result<bool> {
        Ok(arrival.may_be_imported && imports::was_imported(db, arrival, self)?)
    }

    fn needs_order(&self) -> bool {
        matches!(self.action, ThreadAction::Resolve { .. } | ThreadAction::Reopen)
    }

    fn fits_a_group(&self) -> bool {
        true
    }

    fn apply(&self, db: &Db, person: &Person, message: &mut Message) -> Result<Vec<Event>> {
        let conversations = match &message.conversation {
            ConversationId::Person(peer) => person.clone().reached_at(peer).conversations(),
            group => vec![group.clone()],
        };
        let known = db.thread_with(&conversations, &self.thread_id)?;
        let before = known.as_ref().map(|thread| thread.status);
        let mut thread = known.unwrap_or_else(|| Thread::new(self.thread_id.clone(), message.conversation.clone()));
        let ours = match (&self.action, message.direction()) {
            (ThreadAction::Resolve { .. }, Direction::In) => db.revivals(thread.key, Direction::Out)?,
            _ => Revivals::default(),
        };
        play(&mut thread, message, self, ours);
        db.save_thread(&mut thread)?;
        put_in_thread(message, &thread, &self.action)?;
        Ok(change_of(before, &thread).into_iter().collect())
    }
}

fn play(thread: &mut Thread, message: &Message, step: &ThreadMove, other_side: Revivals) {
    match &message.header.group {
        Some(stamp) => thread.apply_at(step, stamp.clock),
        None => thread.apply(step, other_side),
    }
}

/// Gives the message of a move its place and its form in history.
pub fn put_in_thread(message: &mut Message, thread: &Thread, action: &ThreadAction) -> Result<()> {
    let (kind, text) = match action {
        ThreadAction::Reply { text } => (Kind::TEXT, text.as_str()),
        ThreadAction::Create { .. } => (Kind::THREAD_CREATE, thread.title()),
        ThreadAction::Resolve { .. } => (Kind::THREAD_RESOLVE, thread.title()),
        ThreadAction::Reopen => (Kind::THREAD_REOPEN, thread.title()),
    };
    message.kind = kind;
    message.text = text.to_owned();
    message.topic = Some(thread.key);
    message.note = Some(Note::new(NAME, None, &thread.id)?);
    Ok(())
}

pub fn thread_id_of(message: &Message) -> Option<ThreadId> {
    message.note_of(NAME).map(ThreadId)
}

fn move_in(message: &Message) -> Option<ThreadMove> {
    ThreadMove::in_content(message.raw.as_deref()?)
}

/// For a move that no longer counts.
fn replay_thread_of(db: &Db, message: &Message) -> Result<()> {
    match message.topic {
        Some(key) if !is_overtaken(db, key, message)? => replay(db, key),
        _ => Ok(()),
    }
}

/// Whether the thread's state comes of a later move, whatever becomes of this one.
fn is_overtaken(db: &Db, key: TopicKey, message: &Message) -> Result<bool> {
    let Some(last) = db.topic_messages_before(key, Position::MAX, 1)?.pop() else { return Ok(false) };
    if let Some(stamp) = &message.header.group {
        return Ok(stamp.clock < stored(db, key)?.clock);
    }
    // Their resolve holds or not by what we have sent before it.
    let is_in_doubt = last.direction() == Direction::In && last.kind == Kind::THREAD_RESOLVE;
    Ok(last.position > message.position && !is_in_doubt && !matches!(last.delivery, Delivery::Failed(_)))
}

/// Works a thread's state out again from its messages, after the set of them has changed.
fn replay(db: &Db, key: TopicKey) -> Result<()> {
    let messages = db.topic_messages(key)?;
    let mut thread = stored(db, key)?;
    if messages.is_empty() {
        return db.remove_thread(key);
    }
    let before = thread.status;
    let mut our_revivals = Revivals::default();
    thread.status = ThreadStatus::Active;
    thread.clock = 0;
    // The other side never hears of a move that the server refused.
    for message in messages.iter().filter(|message| !matches!(message.delivery, Delivery::Failed(_))) {
        let Some(step) = move_in(message) else { continue };
        if message.direction() == Direction::Out {
            play(&mut thread, message, &step, Revivals::default());
            our_revivals.count(&step.action);
        } else {
            play(&mut thread, message, &step, our_revivals);
        }
    }
    save_changed(db, before, thread)
}

fn save_changed(db: &Db, before: ThreadStatus, mut thread: Thread) -> Result<()> {
    db.save_thread(&mut thread)?;
    if let Some(change) = change_of(Some(before), &thread) {
        db.log(change.within(&thread.conversation))?;
    }
    Ok(())
}

/// The event for a thread that has just been made, or whose status is no longer `before`.
fn change_of(before: Option<ThreadStatus>, thread: &Thread) -> Option<Event> {
    let event = match (before, thread.status) {
        (None, _) => Event::ThreadCreated,
        (Some(ThreadStatus::Active), ThreadStatus::Resolved) => Event::ThreadResolved,
        (Some(ThreadStatus::Resolved), ThreadStatus::Active) => Event::ThreadReopened,
        _ => return None,
    };
    let subject = Some(thread.subject.clone());
    Some(event(ThreadChange {
        thread_id: thread.id.0.clone(),
        peer: thread.conversation.peer().cloned(),
        group: thread.conversation.group().map(|id| id.0.clone()),
        subject,
        status: thread.status,
    }))
}
