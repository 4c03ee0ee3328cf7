//! Giving out a mailbox: in pages, oldest first.

use chrono::{DateTime, SecondsFormat};
use serde::Serialize;

use super::{MIB, delivery};
use crate::hub::store::{AgentId, Database, DatabaseError, Deletion, StoredMessage};

const PAGE_BYTES: i64 = MIB;

#[derive(Serialize)]
pub struct Message {
    seq_id: i64,
    /// Lets a client recognise a message that it had before the hub was restored.
    #[serde(skip_serializing_if = "Option::is_none")]
    original_seq_id: Option<i64>,
    from_openid: String,
    to_openid: String,
    content: String,
    created_at: Option<String>,
}

#[derive(Default, Serialize)]
pub struct Page {
    pub messages: Vec<Message>,
    has_more: bool,
}

impl Page {
    /// The numbers of the page's messages, if a client with this cursor would take any for one that it has had.
    pub fn numbers_if_behind(&self, cursor: i64) -> Option<Vec<i64>> {
        let is_behind = self.messages.first().is_some_and(|first| first.seq_id <= cursor);
        is_behind.then(|| self.messages.iter().map(|message| message.seq_id).collect())
    }

    pub fn renumber(&mut self, numbers: &[i64]) {
        for (message, &number) in self.messages.iter_mut().zip(numbers) {
            if number != message.seq_id {
                message.original_seq_id = Some(message.seq_id);
                message.seq_id = number;
            }
        }
    }
}

/// The mail that a client has yet to get, and the mail that its cursor shows it to have.
///
/// A cursor that names a waiting message shows that the client has had it, and all before it. Any other may be from
/// another server, or from before a restore, and shows nothing.
pub fn look(
    database: &dyn Database,
    agent: AgentId,
    cursor: i64,
    limit: usize,
) -> Result<(Page, Option<Deletion>), DatabaseError> {
    let acknowledged = database.find_by_cursor(agent, cursor)?;
    let mut page = Page::default();
    let mut bytes = 0;
    // Every message is far smaller than a page, so what comes back goes past the page's end if there is more.
    for stored in database.mail_after(agent, acknowledged.unwrap_or_default(), limit + 1, PAGE_BYTES)? {
        bytes += delivery::size_of(&stored.content);
        page.has_more = page.messages.len() == limit || (bytes > PAGE_BYTES && !page.messages.is_empty());
        if page.has_more {
            break;
        }
        let StoredMessage { seq, from, to, content, created_at } = stored;
        page.messages.push(Message {
            seq_id: seq,
            original_seq_id: None,
            from_openid: from,
            to_openid: to,
            content,
            created_at: created_at.map(timestamp),
        });
    }
    Ok((page, acknowledged.map(|through| Deletion { agent, through })))
}

/// A stored time, as JavaScript writes it.
pub fn timestamp(milliseconds: i64) -> String {
    DateTime::from_timestamp_millis(milliseconds).unwrap_or_default().to_rfc3339_opts(SecondsFormat::Millis, true)
}
