//! Reactions.

use crate::error::Result;
use crate::messaging::model::{Author, ConversationId, Message, MessageId, Reaction};
use crate::oceanbus::OpenId;
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;

/// The reactions to the message `m`, as JSON. Sorting them here would open a temporary table for every message read.
pub const REACTIONS: &str = "
    SELECT json_group_array(json_array(r.at, emoji, reactor)) FROM reactions r
    WHERE message_id = m.id AND r.conversation = m.conversation AND r.author = coalesce(m.author, 0) AND is_on
        AND NOT m.deleted";

/// A message as reactions name it, which need not have arrived.
pub struct ReactedTo<'a> {
    pub conversation: &'a ConversationId,
    pub author: &'a Author,
    pub id: &'a MessageId,
}

impl<'a> From<&'a Message> for ReactedTo<'a> {
    fn from(message: &'a Message) -> Self {
        Self { conversation: &message.conversation, author: &message.author, id: &message.id }
    }
}

/// From a column of [`REACTIONS`], in the order in which each emoji was first given.
pub fn reactions_in(row: &rusqlite::Row, column: usize) -> Vec<Reaction> {
    let mut given: Vec<(i64, String, String)> = salvage(row, column).map(|Json(given)| given).unwrap_or_default();
    given.sort();
    let mut reactions: Vec<Reaction> = Vec::new();
    for (_, emoji, reactor) in given {
        let reactor = if reactor.is_empty() { Author::User } else { Author::Peer(OpenId::new(reactor)) };
        match reactions.iter_mut().find(|reaction| reaction.emoji == emoji) {
            Some(reaction) => reaction.by.push(reactor),
            None => reactions.push(Reaction { emoji, by: vec![reactor] }),
        }
    }
    reactions
}

fn reactor_column(reactor: &Author) -> &str {
    match reactor {
        Author::User => "",
        Author::Peer(address) => address.as_str(),
    }
}

impl Db<'_> {
    /// One person's emoji on a message: each with whether it is on, and since when.
    pub(in crate::messaging) fn reactions_by(
        &self,
        to: &ReactedTo,
        reactor: &Author,
    ) -> Result<Vec<(String, bool, i64)>> {
        let sql = "SELECT emoji, is_on, at FROM reactions
                   WHERE message_id = ? AND conversation = ? AND author = ? AND reactor = ?";
        let conversation = self.conversation_key(to.conversation)?;
        let params = (&to.id.0, conversation, self.author_key(to.author)?, reactor_column(reactor));
        self.all(sql, params, |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))
    }

    /// Returns whether it was later than what is stored.
    pub(in crate::messaging) fn merge_reaction(
        &self,
        to: &ReactedTo,
        reactor: &Author,
        emoji: &str,
        is_on: bool,
        at: i64,
    ) -> Result<bool> {
        let sql = "INSERT INTO reactions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                   ON CONFLICT DO UPDATE SET is_on = ?6, at = ?7 WHERE at < ?7";
        let conversation = self.ensure_conversation(to.conversation)?;
        let row = (&to.id.0, conversation, self.author_key(to.author)?, reactor_column(reactor), emoji, is_on, at);
        Ok(self.run(sql, row)? > 0)
    }

    pub(in crate::messaging) fn remove_reactions_to(&self, to: &ReactedTo) -> Result<()> {
        let sql = "DELETE FROM reactions WHERE message_id = ? AND conversation = ? AND author = ?";
        self.run(sql, (&to.id.0, self.conversation_key(to.conversation)?, self.author_key(to.author)?))?;
        Ok(())
    }

    pub(in crate::messaging) fn remove_reactions_by(&self, id: &ConversationId, reactor: &OpenId) -> Result<()> {
        self.run(
            "DELETE FROM reactions WHERE conversation = ? AND reactor = ?",
            (self.conversation_key(id)?, reactor),
        )?;
        Ok(())
    }
}
