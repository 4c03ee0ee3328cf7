//! The user's text, which goes into a thread or stands outside them.

use super::outbox::refuse_blank;
use super::{Person, Service, protocol};
use crate::chat::{Message, TopicKey};
use crate::error::Result;
use crate::store::{Db, Draft};
use crate::wire::thread::ThreadAction;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Route {
    OutsideThreads,
    Thread(TopicKey),
    /// The person's most recently active thread, if there is one.
    LatestThread,
}

impl Service {
    /// Queues text. `signed` is a name to go with a message outside threads.
    pub fn send_text(&self, person: &Person, text: &str, route: Route, signed: Option<&str>) -> Result<Message> {
        self.write(|db| self.post_text(db, person, text, route, signed))
    }

    /// Queues a draft and forgets it, in one step. `owner` is the person as the draft was saved for them.
    pub fn send_draft(&self, person: &Person, owner: &Person, draft: &Draft) -> Result<Message> {
        self.write(|db| {
            db.save_draft(&owner.conversations(), &Draft { topic: draft.topic, text: String::new() })?;
            self.post_text(db, person, &draft.text, draft.topic.map_or(Route::OutsideThreads, Route::Thread), None)
        })
    }

    fn post_text(&self, db: &Db, person: &Person, text: &str, route: Route, signed: Option<&str>) -> Result<Message> {
        refuse_blank(text)?;
        let thread = match route {
            Route::OutsideThreads => None,
            Route::Thread(key) => Some(super::threads::stored(db, key)?),
            Route::LatestThread => db.recent_threads(&person.addresses, true, 1)?.pop(),
        };
        match thread {
            Some(thread) => self.post_in_thread(db, person, &thread, ThreadAction::Reply { text: text.to_owned() }),
            None => self.post_for_user(db, person, person.address()?, &protocol::write_text(text, signed)),
        }
    }
}
