//! The user's text, which goes into a thread or stands outside them.

use super::lookup;
use super::wire::ThreadAction;
use crate::error::{Error, Result};
use crate::messaging::model::{Attachment, Author, Header, Message, Position, TopicKey};
use crate::messaging::{Draft, Party, encryption, protocol, refuse_blank};
use crate::profile::Context;
use crate::profile::database::Db;
use crate::{messaging, text};

/// How much of a message is quoted to someone whose client cannot point at it.
const QUOTED_CELLS: usize = 200;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Route {
    #[default]
    OutsideThreads,
    Thread(TopicKey),
    /// The party's most recently active thread, if there is one.
    LatestThread,
}

/// A message that the caller has written.
#[derive(Debug, Clone, Default)]
pub struct Outgoing<'a> {
    /// With a file it is the caption, and may be empty.
    pub text: &'a str,
    /// A reply goes where its message is, whatever this says.
    pub route: Route,
    pub reply_to: Option<Position>,
    /// A name to go with a message outside threads.
    pub sender_name: Option<&'a str>,
    pub file: Option<Attachment>,
    pub is_forwarded: bool,
}

pub fn send(cx: &Context, party: &Party, outgoing: Outgoing) -> Result<Message> {
    cx.write(|db| post(cx, db, party, outgoing))
}

pub fn send_text(cx: &Context, party: impl Into<Party>, text: &str, route: Route) -> Result<Message> {
    send(cx, &party.into(), Outgoing { text, route, ..Outgoing::default() })
}

/// Queues a draft and forgets it, in one step. `owner` is the party as the draft was saved for them.
pub fn send_draft(
    cx: &Context,
    party: &Party,
    owner: &Party,
    draft: &Draft,
    reply_to: Option<Position>,
) -> Result<Message> {
    cx.write(|db| {
        db.save_draft(&owner.conversations(), &Draft { topic: draft.topic, text: String::new() })?;
        let route = draft.topic.map_or(Route::OutsideThreads, Route::Thread);
        post(cx, db, party, Outgoing { text: &draft.text, route, reply_to, ..Outgoing::default() })
    })
}

pub fn post(cx: &Context, db: &Db, party: &Party, outgoing: Outgoing) -> Result<Message> {
    let Outgoing { text, mut route, reply_to, sender_name, file, is_forwarded } = outgoing;
    if file.is_none() {
        refuse_blank(text)?;
    }
    let mut header = Header { file, is_forwarded, ..Header::default() };
    if let Some(group) = party.group().filter(|_| !is_forwarded) {
        header.mentions = messaging::mentioned(&cx.roster(), group, text);
    }
    let mut text = text.to_owned();
    let mut conversation = None;
    if let Some(position) = reply_to {
        let answered = messaging::stored(db, position)?;
        if !party.conversations().contains(&answered.conversation) {
            return Err(Error::failed(phrase!("revise.other_conversation", name = party.name())));
        }
        if can_point_at(db, &answered)? {
            header.reply_to = Some(answered.reference());
        } else {
            text = format!("{}\n\n{text}", quotation(cx, db, &answered)?);
        }
        route = answered.topic.map_or(Route::OutsideThreads, Route::Thread);
        conversation = Some(answered.conversation);
    }
    let thread = match route {
        Route::OutsideThreads => None,
        Route::Thread(key) => Some(lookup::stored(db, key)?),
        Route::LatestThread => db.recent_threads(&party.conversations(), true, 1)?.pop(),
    };
    let content = match &thread {
        Some(thread) => thread.step(ThreadAction::Reply { text }).write(),
        None => protocol::write_text(&text, sender_name),
    };
    let conversation = match conversation.or(thread.map(|thread| thread.conversation)) {
        Some(conversation) => conversation,
        None => party.conversation()?,
    };
    messaging::post_in(cx, db, party, &conversation, &content, header)
}

fn can_point_at(db: &Db, message: &Message) -> Result<bool> {
    match message.conversation.peer() {
        Some(address) => Ok(message.protection.has_shared_id() && encryption::is_protected(db, address)?),
        None => Ok(true),
    }
}

/// The roster's name for the other side is the user's own affair, so a name that they have given comes first.
fn quotation(cx: &Context, db: &Db, message: &Message) -> Result<String> {
    let author = match &message.author {
        Author::User => cx.identity()?.name.clone(),
        Author::Peer(address) => db.claimed_name(address)?.unwrap_or_else(|| cx.person_at(address).name()),
    };
    Ok(format!("> {}: {}", text::inert_line(&author), text::cut(&text::inert_line(&message.summary()), QUOTED_CELLS)))
}
