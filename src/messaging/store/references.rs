//! Finding a message by what another says of it, or by what the user has typed.

use crate::error::Result;
use crate::messaging::model::{Author, ConversationId, Header, Message, MessageId, Reference};
use crate::oceanbus::OpenId;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;
use crate::profile::database::{Db, limit};

impl Db<'_> {
    /// Who wrote the message that `writer` refers to.
    pub(in crate::messaging) fn author_of(
        &self,
        reference: &Reference,
        conversation: &ConversationId,
        writer: &Author,
    ) -> Result<Author> {
        let Some(address) = &reference.by else { return Ok(writer.clone()) };
        let is_user = match conversation {
            _ if *writer == Author::User => false,
            ConversationId::Person(_) => true,
            ConversationId::Group(id) => {
                self.value::<OpenId>("SELECT own_address FROM groups WHERE id = ?", [id])?.as_ref() == Some(address)
            }
        };
        Ok(if is_user { Author::User } else { Author::Peer(address.clone()) })
    }

    /// The message that this one replies to, if it is a reply and history has that one.
    pub fn replied_to(&self, reply: &Message) -> Result<Option<Message>> {
        let Some(reference) = &reply.header.reply_to else { return Ok(None) };
        let author = self.author_of(reference, &reply.conversation, &reply.author)?;
        self.message_with_id(&reply.conversation, &author, &reference.id)
    }

    /// The messages with this id, or else some of those whose id holds it.
    pub(in crate::messaging) fn messages_called(&self, part: &str, most: usize) -> Result<Vec<Message>> {
        let found = self.messages_where("m.id = ?", [part])?;
        if !found.is_empty() {
            return Ok(found);
        }
        let alike = "SELECT position FROM messages INDEXED BY messages_by_id WHERE instr(id, ?) LIMIT ?";
        self.messages_where(&format!("m.position IN ({alike})"), (part, limit(most)))
    }

    /// As [`Self::messages_called`], in these conversations alone.
    pub(in crate::messaging) fn messages_called_in(
        &self,
        conversations: &[ConversationId],
        part: &str,
        most: usize,
    ) -> Result<Vec<Message>> {
        let mut found = self.messages_where("m.id = ?", [part])?;
        found.retain(|message| conversations.contains(&message.conversation));
        if found.is_empty() {
            let alike = "m.conversation = ? AND instr(m.id, ?) LIMIT ?";
            for key in self.conversation_keys(conversations)? {
                found.extend(self.messages_where(alike, (key, part, limit(most)))?);
            }
        }
        Ok(found)
    }

    /// Among a conversation's last messages, those that all sides know by id: the id, the header and whether it is
    /// ours. Newest first.
    pub(in crate::messaging) fn latest_shared_messages(
        &self,
        conversation: &ConversationId,
        among: usize,
    ) -> Result<Vec<(MessageId, Header, bool)>> {
        let sql = "SELECT id, header, author IS NULL, protection IN ('sealed', 'signed')
                   FROM messages WHERE conversation = ? ORDER BY position DESC LIMIT ?";
        let found = self.all(sql, (self.conversation_key(conversation)?, limit(among)), |row| {
            let id = MessageId(salvage(row, 0).unwrap_or_default());
            let header = salvage(row, 1).map(|Json(header)| header).unwrap_or_default();
            let is_shared = salvage(row, 3).unwrap_or(false) && !id.is_of_notice();
            Ok(is_shared.then_some((id, header, row.get(2)?)))
        })?;
        Ok(found.into_iter().flatten().collect())
    }
}
