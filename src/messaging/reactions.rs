//! Reacting to a message. Each person has at most one of each emoji on it.

use super::model::header::later_than;
use super::model::{Author, Message, Position, Update};
use super::sealed::{Audience, new_update};
use super::store::reactions::ReactedTo;
use super::store::updates::UpdateKind;
use super::{history, membership, revising};
use crate::api::ReactionChange;
use crate::api::event::Event;
use crate::error::{Error, Result};
use crate::profile::Context;
use crate::profile::database::Db;
use crate::text::{self, Emoji};

/// On one message, from one person.
const MOST_EMOJI: usize = 20;

/// `typed` is an emoji, or a short code such as `:tada:`. Nothing is sent if the reaction already stands so.
pub fn react(cx: &Context, position: Position, typed: &str, is_on: bool) -> Result<Message> {
    let emoji = emoji_named(typed)?;
    cx.write(|db| {
        let message = history::stored(db, position)?;
        revising::refuse_unless_shared(cx, db, &message)?;
        revising::refuse_deleted(&message)?;
        let ours = db.reactions_by(&(&message).into(), &Author::User)?;
        let earlier = ours.iter().find(|(given, ..)| given == emoji);
        if earlier.is_some_and(|(_, was_on, _)| *was_on) == is_on {
            return Ok(message);
        }
        let at = later_than(earlier.map_or(0, |(.., at)| *at), db.now.timestamp_millis());
        if !apply(db, &(&message).into(), &Author::User, emoji, is_on, at)? {
            return Err(Error::failed(phrase!("react.too_many", most = MOST_EMOJI)));
        }
        let update = Update::React { message: message.reference(), emoji: emoji.to_owned(), on: is_on, at };
        if let Some(group) = message.conversation.group() {
            membership::accept_group(db, group)?;
        }
        let audience = Audience::of(cx, db, &message.conversation)?;
        let content = serde_json::to_string(&update)?;
        audience.post(db, new_update(db, UpdateKind::Reaction, audience.header(db)?, content))?;
        history::stored(db, position)
    })
}

fn emoji_named(typed: &str) -> Result<&'static str> {
    let typed = typed.trim();
    let code = typed.trim_matches([':', '：']);
    let found = Emoji::of(typed).or_else(|| Emoji::with_code(code));
    let not_one = || Error::usage(phrase!("react.not_an_emoji", text = text::quoted(typed)));
    found.map(|emoji| emoji.text).ok_or_else(not_one)
}

/// Returns whether it has changed anything. The message need not have arrived.
pub(super) fn apply(db: &Db, to: &ReactedTo, reactor: &Author, emoji: &str, is_on: bool, at: i64) -> Result<bool> {
    let emoji = Emoji::of(emoji).map_or(emoji, |known| known.text);
    let others = db.reactions_by(to, reactor)?.into_iter().filter(|(given, is_on, _)| *is_on && given != emoji);
    if (is_on && others.count() >= MOST_EMOJI) || !db.merge_reaction(to, reactor, emoji, is_on, at)? {
        return Ok(false);
    }
    if let Some(message) = db.message_with_id(to.conversation, to.author, to.id)? {
        let by = match reactor {
            Author::User => None,
            Author::Peer(address) => Some(address.clone()),
        };
        let change = ReactionChange { emoji: emoji.to_owned(), by, removed: !is_on };
        db.log(Event::MessageReacted(change).caused_by(&message))?;
    }
    Ok(true)
}
