//! The messages around one message.

use super::disappearing::remove_expired;
use super::history::{NAMESAKES_LOOKED_AT, only_one};
use super::model::Message;
use super::party::Party;
use crate::error::Result;
use crate::profile::Context;

/// The one message with this party whose id is or holds `part`. Other conversations have no say, even in an error.
pub fn find_message_with(cx: &Context, party: &Party, part: &str) -> Result<Message> {
    remove_expired(cx)?;
    only_one(part, |part| cx.read(|db| db.messages_called_in(&party.conversations(), part, NAMESAKES_LOOKED_AT)))
}

/// At most `most` messages with the party: `focus` first, then outwards from it, so that any start of the list is a
/// stretch without gaps.
pub fn history_around(cx: &Context, party: &Party, focus: Message, most: usize) -> Result<Vec<Message>> {
    let conversations = party.conversations();
    let (earlier, later) = cx.read(|db| {
        let earlier = db.history_before(&conversations, focus.position, most)?;
        Ok((earlier, db.history_after(&conversations, focus.position, most)?))
    })?;
    Ok(outwards(focus, earlier, later, most))
}

/// Takes from each side in turn. Both sides begin next to the focus.
pub fn outwards<T>(focus: T, earlier: Vec<T>, later: Vec<T>, most: usize) -> Vec<T> {
    let turns = earlier.len().max(later.len());
    let mut earlier = earlier.into_iter();
    let mut later = later.into_iter();
    let sides = (0..turns).flat_map(|_| [earlier.next(), later.next()]).flatten();
    std::iter::once(focus).chain(sides).take(most).collect()
}
