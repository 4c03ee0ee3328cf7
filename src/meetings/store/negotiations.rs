//! Meeting negotiations, and the moves among the messages.

use std::collections::BTreeSet;

use chrono::Duration;
use rusqlite::Params;

use crate::api::event::EventType;
use crate::error::Result;
use crate::meetings::protocol::{move_of, note_of};
use crate::meetings::rules::{LONGEST_MINUTES, Meeting, MeetingKey, Move};
use crate::meetings::wire::MeetingId;
use crate::messaging::model::{ConversationId, Message, Position};
use crate::oceanbus::OpenId;
use crate::profile::database::columns::Json;
use crate::profile::database::damage::salvage;
use crate::profile::database::{Db, StateKey, limit};
use crate::time::Time;

/// Moves that change nothing have no end, and each is in history anyway.
const MOVES_LOADED: usize = 50;
/// How many of an address's negotiations an answer without an id is tried against.
const CANDIDATES: usize = 50;

/// `None` for a damaged row, which must not hide the others. Its messages are still in history.
fn salvage_json<T: serde::de::DeserializeOwned>(row: &rusqlite::Row) -> rusqlite::Result<Option<T>> {
    Ok(salvage(row, 0).map(|Json(value)| value))
}

impl Db<'_> {
    /// Without their `moves`, which the rules do not need.
    fn courses_where(&self, condition: &str, params: impl Params) -> Result<Vec<Meeting>> {
        let courses = self.all(&format!("SELECT course FROM meetings WHERE {condition}"), params, salvage_json)?;
        Ok(courses.into_iter().flatten().collect())
    }

    fn meetings_where(&self, condition: &str, params: impl Params) -> Result<Vec<Meeting>> {
        let mut meetings = self.courses_where(condition, params)?;
        for meeting in &mut meetings {
            let sql =
                "SELECT note FROM messages WHERE protocol = 'meeting' AND object = ? ORDER BY position DESC LIMIT ?";
            let moves = self.all(sql, (meeting.key.0, limit(MOVES_LOADED)), salvage_json)?;
            meeting.moves = moves.into_iter().flatten().rev().collect();
            let sql =
                "SELECT 1 FROM messages JOIN outbox ON message = position WHERE protocol = 'meeting' AND object = ?";
            meeting.has_unsent = self.value::<bool>(sql, [meeting.key.0])?.is_some();
        }
        Ok(meetings)
    }

    pub(in crate::meetings) fn save_meeting(&self, meeting: &Meeting) -> Result<()> {
        let [starts, ends] = [meeting.time(), meeting.offer().end()].map(|it| it.map(|time| time.timestamp_millis()));
        let conversation = self.ensure_conversation(&ConversationId::with(&meeting.peer))?;
        let state = <&str>::from(meeting.state(self.now));
        let series = meeting.moved_from.as_ref().map(|_| meeting.series().0);
        let course = Json(meeting);
        let row =
            (meeting.key.0, conversation, &meeting.id.0, state, starts, ends, meeting.last_message, course, series);
        self.run("REPLACE INTO meetings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)?;
        Ok(())
    }

    pub(in crate::meetings) fn save_move(&self, step: &Move) -> Result<()> {
        self.save_note(step.position, &note_of(step)?)
    }

    pub(in crate::meetings) fn meeting(&self, key: MeetingKey) -> Result<Option<Meeting>> {
        Ok(self.meetings_where("key = ?", [key.0])?.pop())
    }

    /// Every negotiation, the latest activity first.
    pub fn meetings(&self) -> Result<Vec<Meeting>> {
        self.meetings_where("TRUE ORDER BY last_message DESC", [])
    }

    /// Those whose id holds `part`, the latest activity first.
    pub(in crate::meetings) fn meetings_called(&self, part: &str) -> Result<Vec<Meeting>> {
        self.meetings_where("?1 != '' AND instr(meeting_id, ?1) ORDER BY last_message DESC", [part])
    }

    /// Those that were open when last saved, or are agreed and have not ended, the latest activity first.
    pub(in crate::meetings) fn current_meetings(&self) -> Result<Vec<Meeting>> {
        let condition =
            "state IN ('our_turn', 'their_turn') OR (state = 'agreed' AND ends > ?) ORDER BY last_message DESC";
        self.meetings_where(condition, [self.now.timestamp_millis()])
    }

    /// Those that waited for our answer when last saved, the latest activity first.
    pub(in crate::meetings) fn meetings_to_answer(&self) -> Result<Vec<Meeting>> {
        self.meetings_where("state = 'our_turn' ORDER BY last_message DESC", [])
    }

    pub fn meetings_of<'a>(&self, messages: impl Iterator<Item = &'a Message>) -> Result<Vec<Meeting>> {
        let keys: BTreeSet<_> = messages.filter_map(|message| move_of(message)?.meeting).collect();
        keys.into_iter().filter_map(|key| self.meeting(key).transpose()).collect()
    }

    /// Every negotiation with one person, without its `moves`.
    pub(in crate::meetings) fn meetings_with(&self, addresses: &[OpenId]) -> Result<Vec<Meeting>> {
        let mut meetings = Vec::new();
        for conversation in self.conversation_keys(&ConversationId::with_each(addresses))? {
            meetings.extend(self.courses_where("conversation = ? ORDER BY key", [conversation])?);
        }
        Ok(meetings)
    }

    /// The negotiations with one person that a move may belong to, oldest first.
    pub(in crate::meetings) fn meeting_candidates(
        &self,
        addresses: &[OpenId],
        id: Option<&MeetingId>,
    ) -> Result<Vec<Meeting>> {
        let mut named = Vec::new();

        let conversations = self.conversation_keys(&ConversationId::with_each(addresses))?;
        for conversation in &conversations {
            named.extend(
                self.courses_where("meeting_id = ? AND +conversation = ?", (id.map(|id| &id.0), conversation))?,
            );
        }
        if named.is_empty() {
            for conversation in &conversations {
                let latest = "conversation = ? ORDER BY key DESC LIMIT ?";
                named.extend(self.courses_where(latest, (conversation, limit(CANDIDATES)))?);
            }
        }
        named.sort_by_key(|meeting| meeting.key);
        Ok(named)
    }

    /// Forgets the negotiations with these addresses, and returns the moves from which they came, in order.
    pub(in crate::meetings) fn take_meetings_apart(&self, addresses: &[OpenId]) -> Result<Vec<Message>> {
        let mut messages = Vec::new();
        for conversation in self.conversation_keys(&ConversationId::with_each(addresses))? {
            self.run("DELETE FROM meetings WHERE conversation = ?", [conversation])?;
            messages.extend(self.messages_where("m.conversation = ? AND m.protocol = 'meeting'", [conversation])?);
        }
        messages.sort_by_key(|message| message.position);
        Ok(messages)
    }

    /// The last message that has been printed for the named reader, or with `None` for whichever has read furthest.
    /// `None` if there is no such reader.
    pub(in crate::meetings) fn last_read_by(&self, reader: Option<&str>) -> Result<Option<Position>> {
        let furthest: Option<i64> = match reader {
            Some(name) => Some(self.state(StateKey::Reader(name))?).filter(|event| *event > 0),
            // A token's position moves while it is connected, whether or not anybody looks.
            None => {
                let sql = "SELECT max(value) FROM facts WHERE name GLOB 'reader:*' AND name NOT GLOB 'reader:token:*'";
                self.value(sql, [])?
            }
        };
        let Some(furthest) = furthest else { return Ok(None) };
        let sql = "SELECT message FROM events WHERE position <= ? AND kind = ? ORDER BY position DESC LIMIT 1";
        Ok(Some(self.value(sql, (furthest, EventType::MessageReceived.name()))?.unwrap_or(0)))
    }

    /// Those that were agreed for a time that overlaps a span, whatever has become of them. Without their `moves`.
    pub(in crate::meetings) fn meetings_between(&self, from: Time, to: Time) -> Result<Vec<Meeting>> {
        // The longest length bounds the part of the index that is read.
        let last_end = to + Duration::minutes(LONGEST_MINUTES.into());
        let condition = "state IN ('agreed', 'moved', 'cancelled') AND ends > ? AND ends <= ? AND starts < ?";
        let mut found = self.courses_where(condition, [from, last_end, to].map(|time| time.timestamp_millis()))?;
        found.retain(|meeting| meeting.acceptance().is_some());
        Ok(found)
    }

    /// A meeting, and every attempt to move it. Without their `moves`.
    pub(in crate::meetings) fn meetings_in_series(&self, first: MeetingKey) -> Result<Vec<Meeting>> {
        self.courses_where("key = ?1 OR series = ?1", [first.0])
    }

    /// Those that were open when last saved, and whose offer's time has passed since, or the other way round.
    pub(in crate::meetings) fn meetings_moved_by_the_clock(&self) -> Result<Vec<Meeting>> {
        let condition = "(state IN ('our_turn', 'their_turn') AND starts <= ?1) OR (state = 'expired' AND starts > ?1)";
        self.courses_where(condition, [self.now.timestamp_millis()])
    }
}
