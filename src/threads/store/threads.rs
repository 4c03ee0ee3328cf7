//! Threads.

use std::collections::HashMap;

use rusqlite::Params;

use crate::api::Visibility;
use crate::error::Result;
use crate::messaging::conversation_id;
use crate::messaging::model::{ConversationId, Direction, Kind, TopicKey};
use crate::ops::PageRange;
use crate::profile::database::columns::{Json, stored_by_name};
use crate::profile::database::damage::salvage;
use crate::profile::database::{Db, limit};
use crate::threads::rules::{Revivals, Thread, ThreadStatus};
use crate::threads::wire::ThreadId;

stored_by_name!(ThreadStatus);

/// The condition for the threads of some conversations with the status `?2`, if that is given, and its `?1`.
fn listed(among: &Visibility) -> Result<(String, Option<String>)> {
    let (visible, among) = Db::visible_conversations("conversation", among)?;
    Ok((format!("{visible} AND (?2 IS NULL OR status = ?2)"), among))
}

impl Db<'_> {
    /// How many replies and reopens one side has made in the thread, apart from those that the server refused.
    pub(in crate::threads) fn revivals(&self, thread: TopicKey, direction: Direction) -> Result<Revivals> {
        let sql = "SELECT iif(?2 = 'in', replies_in, replies_out) - refused_replies,
                          iif(?2 = 'in', reopens_in, reopens_out) - refused_reopens
                   FROM threads, (
                       SELECT count(*) FILTER (WHERE kind = ?3) AS refused_replies,
                              count(*) FILTER (WHERE kind = ?4) AS refused_reopens
                       FROM messages NOT INDEXED
                       WHERE ?2 = 'out' AND topic = ?1
                         AND position IN (SELECT message FROM outbox WHERE failure IS NOT NULL))
                   WHERE key = ?1";
        let revivals = self.one(sql, (thread, direction, Kind::TEXT.0, Kind::THREAD_REOPEN.0), |row| {
            let count = |column| salvage::<u32>(row, column).unwrap_or(0).into();
            Ok(Revivals { replies: count(0), reopens: count(1) })
        })?;
        Ok(revivals.unwrap_or_default())
    }

    /// How many active threads there are in each conversation that has any.
    pub fn active_thread_count(&self, conversation: &ConversationId) -> Result<u32> {
        let sql = "SELECT count(*) FROM threads WHERE status = 'active' AND conversation = ?";
        Ok(self.value(sql, [self.conversation_key(conversation)?])?.unwrap_or(0))
    }

    pub fn active_thread_counts(&self) -> Result<HashMap<ConversationId, u32>> {
        let sql = "SELECT kind, address, count(*) FROM threads CROSS JOIN conversations c ON c.key = conversation
                   WHERE status = 'active' GROUP BY conversation";
        let counts = self.all(sql, [], |row| Ok((conversation_id(row, 0), row.get(2)?)))?;
        Ok(counts.into_iter().collect())
    }

    pub fn threads_where(&self, condition: &str, params: impl Params) -> Result<Vec<Thread>> {
        let sql = format!(
            "SELECT t.key, thread_id, clock, subject, status, payload, replies, t.unread, t.last_message,
                 c.kind, address
             FROM threads t CROSS JOIN conversations c ON c.key = t.conversation WHERE {condition}"
        );
        self.all(&sql, params, |row| {
            Ok(Thread {
                key: row.get(0)?,
                id: ThreadId(salvage(row, 1).unwrap_or_default()),
                conversation: conversation_id(row, 9),
                clock: salvage(row, 2).unwrap_or_default(),
                subject: salvage(row, 3).unwrap_or_default(),
                status: salvage(row, 4).unwrap_or(ThreadStatus::Active),
                payload: salvage(row, 5).map_or_else(|| serde_json::json!({}), |Json(payload)| payload),
                replies: row.get(6)?,
                unread: row.get(7)?,
                last_message: row.get(8)?,
            })
        })
    }

    /// Stores the thread, and gives a new one its key.
    pub fn save_thread(&self, thread: &mut Thread) -> Result<()> {
        let sql = "INSERT INTO threads (conversation, thread_id, subject, status, payload, clock)
                   VALUES (?1, ?2, ?3, ?4, ?5, ?6)
                   ON CONFLICT DO UPDATE SET subject = ?3, status = ?4, payload = ?5, clock = ?6 RETURNING key";
        let conversation = self.ensure_conversation(&thread.conversation)?;
        let Thread { id, subject, status, payload, clock, .. } = &*thread;
        let key = self.value(sql, (conversation, &id.0, subject, status, Json(payload), clock))?;
        thread.key = key.unwrap_or_default();
        Ok(())
    }

    /// Moves a thread's messages and drafts into another, and forgets it.
    pub(in crate::threads) fn fold_thread(&self, from: TopicKey, into: TopicKey) -> Result<()> {
        self.run("UPDATE messages SET topic = ?2 WHERE topic = ?1", (from, into))?;
        self.run("UPDATE OR IGNORE drafts SET topic = ?2 WHERE topic = ?1", (from, into))?;
        let recount = "UPDATE threads SET (replies, unread, last_message) =
                       (SELECT sum(kind = 'text'), sum(unread), max(position) FROM messages WHERE topic = ?1)
                       WHERE key = ?1";
        self.run(recount, [into])?;
        let add = "UPDATE threads AS kept
                   SET replies_in = kept.replies_in + gone.replies_in, replies_out = kept.replies_out + gone.replies_out,
                       reopens_in = kept.reopens_in + gone.reopens_in, reopens_out = kept.reopens_out + gone.reopens_out
                   FROM threads gone WHERE gone.key = ?1 AND kept.key = ?2";
        self.run(add, (from, into))?;
        self.remove_thread(from)
    }

    /// Forgets a thread that has no message left.
    pub(in crate::threads) fn remove_thread(&self, key: TopicKey) -> Result<()> {
        self.run("DELETE FROM drafts WHERE topic = ?", [key])?;
        self.run("DELETE FROM threads WHERE key = ?", [key])?;
        Ok(())
    }

    pub fn thread(&self, key: TopicKey) -> Result<Option<Thread>> {
        Ok(self.threads_where("t.key = ?", [key])?.pop())
    }

    /// The thread of this id with one person, who may have several addresses. Two of those may each have had one
    /// before they were known as one person, and then the earlier address in the list decides.
    pub fn thread_with(&self, conversations: &[ConversationId], id: &ThreadId) -> Result<Option<Thread>> {
        let namesakes = self.threads_called(&id.0)?;
        Ok(conversations.iter().find_map(|id| namesakes.iter().find(|thread| thread.conversation == *id)).cloned())
    }

    /// Everyone's threads of this id, the oldest first.
    pub(in crate::threads) fn threads_called(&self, id: &str) -> Result<Vec<Thread>> {
        self.threads_where("thread_id = ? ORDER BY t.key", [id])
    }

    /// The threads whose id holds `part` or shortens to it.
    pub(in crate::threads) fn threads_matching(&self, part: &str) -> Result<Vec<Thread>> {
        self.threads_where("?1 != '' AND (instr(thread_id, ?1) OR 'th_' || substr(thread_id, 13) = ?1)", [part])
    }

    /// The latest activity first.
    pub(in crate::threads) fn threads(
        &self,
        among: &Visibility,
        status: Option<ThreadStatus>,
        range: PageRange,
    ) -> Result<Vec<Thread>> {
        let (listed, among) = listed(among)?;
        let (most, skip) = range.limit_and_offset();
        let keys = format!("SELECT key FROM threads WHERE {listed} ORDER BY last_message DESC LIMIT ?3 OFFSET ?4");
        self.threads_where(&format!("t.key IN ({keys}) ORDER BY t.last_message DESC"), (among, status, most, skip))
    }

    pub(in crate::threads) fn count_threads(&self, among: &Visibility, status: Option<ThreadStatus>) -> Result<usize> {
        if !among.is_narrowed() && status.is_none() {
            // Without a condition, SQLite counts by the page and not by the row.
            return self.count("SELECT count(*) FROM threads", []);
        }
        let (listed, among) = listed(among)?;
        self.count(&format!("SELECT count(*) FROM threads WHERE {listed}"), (among, status))
    }

    /// A party's threads, the latest activity first.
    pub fn recent_threads(
        &self,
        conversations: &[ConversationId],
        only_active: bool,
        most: usize,
    ) -> Result<Vec<Thread>> {
        let status = if only_active { "AND status = 'active'" } else { "" };
        let condition = format!("t.conversation = ? {status} ORDER BY t.last_message DESC LIMIT ?");
        let mut threads = Vec::new();
        for conversation in self.conversation_keys(conversations)? {
            threads.extend(self.threads_where(&condition, (conversation, limit(most)))?);
        }
        threads.sort_by_key(|thread| -thread.last_message);
        threads.truncate(most);
        Ok(threads)
    }
}
