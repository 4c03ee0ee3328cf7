//! What messages said before they changed. Triggers keep it, until every copy of it has been cleared.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::conversations::conversation_id;
use crate::error::Result;
use crate::messaging::model::{ConversationId, Position, TopicKey};
use crate::oceanbus::OpenId;
use crate::profile::database::columns::stored_by_name;
use crate::profile::database::damage::salvage;
use crate::profile::database::{Db, limit};

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Fate {
    Edited,
    /// It was deleted or discarded, or has disappeared.
    Gone,
    /// Only its position is another.
    Moved,
}

stored_by_name!(Fate);

pub struct OldWords {
    pub key: i64,
    pub position: Position,
    pub id: String,
    pub conversation: ConversationId,
    pub topic: Option<TopicKey>,
    pub text: String,
    /// Empty without a file.
    pub file_name: String,
    pub kind: String,
    pub fate: Fate,
    /// `None` for the user.
    pub author: Option<OpenId>,
}

impl OldWords {
    /// The versions of each message, oldest first.
    pub fn by_id<'a>(all: &[&'a Self]) -> HashMap<&'a str, Vec<&'a Self>> {
        let mut by_id = HashMap::<_, Vec<_>>::new();
        for old in all {
            by_id.entry(old.id.as_str()).or_default().push(*old);
        }
        by_id
    }

    /// Of the versions with one id, those of the message that has these fields. Anyone can use another's id.
    pub fn of_copy<'a>(versions: &[&'a Self], fields: &Map<String, Value>) -> Vec<&'a Self> {
        let is_incoming = fields.get("direction").is_some_and(|direction| direction == "in");
        let author = fields.get("peer").and_then(Value::as_str).filter(|_| is_incoming);
        versions.iter().copied().filter(|old| old.author.as_ref().map(OpenId::as_str) == author).collect()
    }

    /// What is no longer to be kept anywhere.
    pub fn lost(&self) -> impl Iterator<Item = &str> {
        let lost = match self.fate {
            Fate::Gone => vec![self.text.as_str(), self.file_name.as_str()],
            Fate::Edited => vec![self.text.as_str()],
            Fate::Moved => Vec::new(),
        };
        lost.into_iter().filter(|words| !words.is_empty())
    }
}

impl Db<'_> {
    /// The oldest of those that wait.
    pub fn old_words(&self, most: usize) -> Result<Vec<OldWords>> {
        self.old_words_where("TRUE ORDER BY o.key LIMIT ?", [limit(most)])
    }

    /// For each position up to `through`, in their order: the first words that it has lost since the key `after`.
    pub fn first_old_words(&self, after: i64, through: Position, most: usize) -> Result<Vec<OldWords>> {
        let first = "SELECT min(key) FROM old_words WHERE key > ? AND position <= ? GROUP BY position";
        self.old_words_where(&format!("o.key IN ({first}) ORDER BY o.position LIMIT ?"), (after, through, limit(most)))
    }

    fn old_words_where(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<OldWords>> {
        let sql = format!(
            "SELECT o.key, o.position, o.id, c.kind, c.address, o.topic, o.text,
                    iif(json_valid(o.header), o.header ->> '$.file.name', NULL),
                    o.kind, o.fate, (SELECT openid FROM peers WHERE key = o.author)
             FROM old_words o LEFT JOIN conversations c ON c.key = o.conversation
             WHERE {condition}"
        );
        self.all(&sql, params, |row| {
            Ok(OldWords {
                key: row.get(0)?,
                position: salvage(row, 1).unwrap_or_default(),
                id: salvage(row, 2).unwrap_or_default(),
                conversation: conversation_id(row, 3),
                topic: salvage(row, 5),
                text: salvage(row, 6).unwrap_or_default(),
                file_name: salvage(row, 7).unwrap_or_default(),
                kind: salvage(row, 8).unwrap_or_default(),
                fate: salvage(row, 9).unwrap_or(Fate::Gone),
                author: salvage(row, 10),
            })
        })
    }

    /// The highest key that there has been.
    pub fn last_old_words(&self) -> Result<i64> {
        Ok(self.value("SELECT seq FROM sqlite_sequence WHERE name = 'old_words'", [])?.unwrap_or(0))
    }

    /// Whether this history has come to that key, and still has all that followed it.
    pub fn has_old_words_since(&self, key: i64) -> Result<bool> {
        let last = self.last_old_words()?;
        let first: Option<i64> = self.value("SELECT min(key) FROM old_words", [])?;
        Ok((first.map_or(last, |first| first - 1)..=last).contains(&key))
    }

    /// Whether the message with this id has been at this position since the key `after`.
    pub fn was_at(&self, position: Position, id: &str, after: i64) -> Result<bool> {
        let sql = "SELECT 1 FROM old_words WHERE key > ? AND position = ? AND id = ?";
        Ok(self.value(sql, (after, position, id))?.unwrap_or(false))
    }

    pub fn drop_old_words(&self, through: i64) -> Result<()> {
        self.run("DELETE FROM old_words WHERE key <= ?", [through])?;
        Ok(())
    }
}
