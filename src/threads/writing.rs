//! The user's text, which goes into a thread or stands outside them.

use super::wire::ThreadAction;
use super::{lookup, moves};
use crate::error::Result;
use crate::messaging;
use crate::messaging::model::{Message, TopicKey};
use crate::messaging::{Draft, protocol, refuse_blank};
use crate::profile::database::Db;
use crate::profile::{Context, Person};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Route {
    OutsideThreads,
    Thread(TopicKey),
    /// The person's most recently active thread, if there is one.
    LatestThread,
}

/// Queues text. `signed` is a name to go with a message outside threads.
pub fn send_text(cx: &Context, person: &Person, text: &str, route: Route, signed: Option<&str>) -> Result<Message> {
    cx.write(|db| post_text(cx, db, person, text, route, signed))
}

/// Queues a draft and forgets it, in one step. `owner` is the person as the draft was saved for them.
pub fn send_draft(cx: &Context, person: &Person, owner: &Person, draft: &Draft) -> Result<Message> {
    cx.write(|db| {
        db.save_draft(&owner.conversations(), &Draft { topic: draft.topic, text: String::new() })?;
        post_text(cx, db, person, &draft.text, draft.topic.map_or(Route::OutsideThreads, Route::Thread), None)
    })
}

fn post_text(
    cx: &Context,
    db: &Db,
    person: &Person,
    text: &str,
    route: Route,
    signed: Option<&str>,
) -> Result<Message> {
    refuse_blank(text)?;
    let thread = match route {
        Route::OutsideThreads => None,
        Route::Thread(key) => Some(lookup::stored(db, key)?),
        Route::LatestThread => db.recent_threads(&person.addresses, true, 1)?.pop(),
    };
    match thread {
        Some(thread) => moves::post_in_thread(cx, db, person, &thread, ThreadAction::Reply { text: text.to_owned() }),
        None => messaging::post_for_user(cx, db, person, person.address()?, &protocol::write_text(text, signed)),
    }
}
