//! Unsent text: one draft for each conversation and topic.

use crate::error::Result;
use crate::messaging::conversation_id;
use crate::messaging::model::{ConversationId, TopicKey};
use crate::profile::database::Db;
use crate::profile::database::damage::salvage;

#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub topic: Option<TopicKey>,
    pub text: String,
}

impl Db<'_> {
    /// The drafts of these conversations with the one that each was saved in, the latest first.
    pub fn drafts(&self, conversations: &[ConversationId]) -> Result<Vec<(ConversationId, Draft)>> {
        let sql = "SELECT saved_at, nullif(topic, 0), text FROM drafts WHERE conversation = ?";
        let mut found = Vec::new();
        for id in conversations {
            found.extend(self.all(sql, [self.conversation_key(id)?], |row| {
                let draft = Draft { topic: row.get(1)?, text: salvage(row, 2).unwrap_or_default() };
                Ok((row.get::<_, i64>(0)?, id.clone(), draft))
            })?);
        }
        found.sort_by_key(|(saved_at, ..)| std::cmp::Reverse(*saved_at));
        Ok(found.into_iter().map(|(_, id, draft)| (id, draft)).collect())
    }

    /// Where each draft is, and when it was saved.
    pub fn draft_times(&self) -> Result<Vec<(ConversationId, i64)>> {
        let sql = "SELECT kind, address, saved_at FROM drafts CROSS JOIN conversations c ON c.key = conversation";
        self.all(sql, [], |row| Ok((conversation_id(row, 0), salvage(row, 2).unwrap_or_default())))
    }

    /// Saves it in the first conversation, in place of that topic's draft in any. Empty text only removes.
    pub fn save_draft(&self, conversations: &[ConversationId], draft: &Draft) -> Result<()> {
        let topic = draft.topic.unwrap_or_default();
        for key in self.conversation_keys(conversations)? {
            self.run("DELETE FROM drafts WHERE conversation = ? AND topic = ?", (key, topic))?;
        }
        if !draft.text.is_empty()
            && let Some(first) = conversations.first()
        {
            let row = (self.ensure_conversation(first)?, topic, self.now.timestamp_millis(), &draft.text);
            self.run("INSERT INTO drafts VALUES (?, ?, ?, ?)", row)?;
        }
        Ok(())
    }
}
