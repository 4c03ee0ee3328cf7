//! Polls in the database. Each row can be worked out again from its messages.

use std::collections::HashMap;
use std::sync::Arc;

use rusqlite::Params;

use super::rules::{Poll, PollKey, Tally};
use super::wire::{PollId, Terms};
use crate::error::Result;
use crate::meetings::rules::fates;
use crate::messaging::model::{ConversationId, Group, GroupId, Message};
use crate::profile::database::Db;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;
use crate::time::Time;

struct Row {
    key: PollKey,
    id: PollId,
    group: GroupId,
    /// `None` if it is damaged.
    tally: Option<Tally>,
}

impl Db<'_> {
    /// A damaged row must not hide the others.
    fn poll_rows(&self, condition: &str, params: impl Params) -> Result<Vec<Row>> {
        let sql = format!(
            "SELECT p.key, poll_id, c.address, tally
             FROM polls p CROSS JOIN conversations c ON c.key = p.conversation WHERE {condition}"
        );
        self.all(&sql, params, |row| {
            Ok(Row {
                key: PollKey(row.get(0)?),
                id: PollId(salvage(row, 1).unwrap_or_default()),
                group: GroupId(salvage(row, 2).unwrap_or_default()),
                tally: salvage(row, 3).map(|Json(tally)| tally),
            })
        })
    }

    /// The latest activity first.
    fn polls_where(&self, condition: &str, params: impl Params) -> Result<Vec<Poll>> {
        let mut groups: HashMap<GroupId, Arc<Group>> = HashMap::new();
        let mut polls = Vec::new();
        for row in self.poll_rows(condition, params)? {
            let group = match groups.get(&row.group) {
                Some(group) => group.clone(),
                None => Arc::new(self.stored_group(&row.group)?),
            };
            groups.insert(row.group, group.clone());
            let Some(mut poll) = row.tally.and_then(|tally| Poll::of(row.key, row.id, group, tally)) else { continue };
            // A message in a group can move, so its position is not kept in the row.
            let sql = "SELECT position FROM messages WHERE protocol = 'poll' AND object = ? ORDER BY 1 DESC LIMIT 1";
            poll.last_message = self.value(sql, [row.key.0])?.unwrap_or(0);
            let sql = "SELECT 1 FROM messages JOIN outbox ON message = position WHERE protocol = 'poll' AND object = ?";
            poll.has_unsent = self.value::<bool>(sql, [row.key.0])?.is_some();
            polls.push(poll);
        }
        polls.sort_by_key(|poll| std::cmp::Reverse(poll.last_message));
        Ok(polls)
    }

    pub(in crate::meetings) fn polls(&self) -> Result<Vec<Poll>> {
        self.polls_where("TRUE", [])
    }

    /// Those whose id holds `part`.
    pub(in crate::meetings) fn polls_called(&self, part: &str) -> Result<Vec<Poll>> {
        self.polls_where("?1 != '' AND instr(poll_id, ?1)", [part])
    }

    pub(super) fn poll(&self, key: PollKey) -> Result<Option<Poll>> {
        Ok(self.polls_where("p.key = ?", [key.0])?.pop())
    }

    /// Those with a time that is not over.
    pub(in crate::meetings) fn current_polls(&self) -> Result<Vec<Poll>> {
        self.polls_where("ends > ?", [self.now.timestamp_millis()])
    }

    /// Those of them that were never decided.
    pub(in crate::meetings) fn open_polls(&self) -> Result<Vec<Poll>> {
        self.polls_where("ends > ? AND starts IS NULL", [self.now.timestamp_millis()])
    }

    /// Those whose decided time overlaps a span, whatever has become of them.
    pub(in crate::meetings) fn polls_between(&self, from: Time, to: Time) -> Result<Vec<Poll>> {
        self.polls_where("ends > ? AND starts < ?", (from.timestamp_millis(), to.timestamp_millis()))
    }

    pub(super) fn polls_in_series(&self, identity: &str) -> Result<Vec<Poll>> {
        self.polls_where("series = ?", [identity])
    }

    pub(super) fn count_polls_in_series(&self, identity: Option<&str>) -> Result<usize> {
        let count: Option<u32> = self.value("SELECT count(*) FROM polls WHERE series = ?", [identity])?;
        Ok(count.unwrap_or(0) as usize)
    }

    /// The polls that these messages are steps of.
    pub fn polls_of<'a>(&self, messages: impl Iterator<Item = &'a Message>) -> Result<Vec<Poll>> {
        let keys: std::collections::BTreeSet<_> =
            messages.filter_map(|message| Some(super::step_of(message)?.0)).collect();
        keys.into_iter().filter_map(|key| self.poll(key).transpose()).collect()
    }

    /// Makes an empty one for a poll that has not been heard of. `None` is a damaged one.
    pub(super) fn poll_tally(&self, group: &GroupId, id: &PollId) -> Result<(PollKey, Option<Tally>)> {
        let conversation = self.ensure_conversation(&ConversationId::Group(group.clone()))?;
        if let Some(row) = self.poll_rows("conversation = ? AND poll_id = ?", (conversation, &id.0))?.pop() {
            return Ok((row.key, row.tally));
        }
        let sql = "INSERT INTO polls (conversation, poll_id, tally) VALUES (?, ?, ?)";
        let key = self.insert(sql, (conversation, &id.0, Json(Tally::default())))?;
        Ok((PollKey(key), Some(Tally::default())))
    }

    pub(super) fn save_poll(&self, key: PollKey, series: Option<&str>, tally: &Tally) -> Result<()> {
        let terms = Terms::read(&tally.terms);
        let starts = tally.decision().map(|time| time.timestamp_millis());
        let ends = terms.and_then(|terms| {
            let last = tally.decision().or(terms.times.iter().max().copied())?;
            Some(last.timestamp_millis() + i64::from(terms.minutes) * 60_000)
        });
        let sql = "UPDATE polls SET series = ?, starts = ?, ends = ?, tally = ? WHERE key = ?";
        self.run(sql, (series, starts, ends, Json(tally), key.0))?;
        Ok(())
    }

    /// Works out again which poll of a series holds the time.
    pub(super) fn settle_polls(&self, series: &str) -> Result<()> {
        let rows = self.poll_rows("series = ?", [series])?;
        let rows: Vec<_> = rows.into_iter().filter_map(|row| Some((row.key, row.id, row.tally?))).collect();
        let standings: Vec<_> = rows.iter().map(|(_, id, tally)| tally.standing(id)).collect();
        for ((key, _, mut tally), fate) in rows.into_iter().zip(fates(&standings)) {
            if tally.fate != fate {
                tally.fate = fate;
                self.save_poll(key, Some(series), &tally)?;
            }
        }
        Ok(())
    }

    pub(super) fn poll_messages(&self, key: PollKey) -> Result<Vec<Message>> {
        self.messages_where("m.protocol = 'poll' AND m.object = ?", [key.0])
    }
}
