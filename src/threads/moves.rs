//! The user's moves in threads.

use serde_json::{Map, Value};

use super::lookup::stored;
use super::rules::Thread;
use super::wire::{ThreadAction, ThreadId};
use crate::error::{Error, Result, in_words};
use crate::messaging::model::{Direction, Header, Message, TopicKey};
use crate::messaging::{self, Party};
use crate::oceanbus::json;
use crate::profile::Context;
use crate::profile::database::Db;

const LONGEST_SUBJECT: usize = 200;
/// The envelope around a payload takes two levels.
const DEEPEST_PAYLOAD: usize = json::MAX_DEPTH - 2;

/// `payload` is a JSON object as the user wrote it, or blank for none.
pub fn create(cx: &Context, party: &Party, subject: &str, payload: &str) -> Result<(Thread, Message)> {
    create_with_payload(cx, party, subject, parse_payload(payload)?)
}

pub(super) fn create_with_payload(
    cx: &Context,
    party: &Party,
    subject: &str,
    payload: Option<Value>,
) -> Result<(Thread, Message)> {
    let subject = subject.trim();
    if subject.is_empty() || subject.chars().count() > LONGEST_SUBJECT {
        return Err(Error::usage(phrase!("error.bad_subject", most = LONGEST_SUBJECT)));
    }
    let payload = payload.unwrap_or_else(|| Value::Object(Map::new()));
    if !payload.is_object() || json::depth(&payload) > DEEPEST_PAYLOAD {
        return Err(Error::usage(phrase!("error.payload_shape", most = DEEPEST_PAYLOAD)));
    }
    cx.write(|db| {
        let id = loop {
            let id = ThreadId::new(chrono::Local::now().date_naive(), fastrand::u32(..));
            if db.thread_with(&party.conversations(), &id)?.is_none() {
                break id;
            }
        };
        let thread = Thread { subject: subject.to_owned(), ..Thread::new(id, party.conversation()?) };
        let message = post_in_thread(cx, db, party, &thread, ThreadAction::Create { payload })?;
        Ok((stored(db, message.topic.unwrap_or_default())?, message))
    })
}

/// Resolves or reopens a thread. One that is already so is left alone, and nothing is sent.
pub fn set_resolved(cx: &Context, key: TopicKey, resolved: bool) -> Result<(Thread, Option<Message>)> {
    let roster = cx.roster();
    cx.write(|db| {
        let thread = stored(db, key)?;
        let action = match (thread.is_active(), resolved) {
            (true, true) => db.revivals(key, Direction::In)?.resolve(),
            (false, false) => ThreadAction::Reopen,
            _ => return Ok((thread, None)),
        };
        let message = post_in_thread(cx, db, &Party::of(db, &roster, &thread.conversation)?, &thread, action)?;
        Ok((stored(db, key)?, Some(message)))
    })
}

fn post_in_thread(cx: &Context, db: &Db, party: &Party, thread: &Thread, action: ThreadAction) -> Result<Message> {
    messaging::post_in(cx, db, party, &thread.conversation, &thread.step(action).write(), Header::default())
}

/// The JSON that the user has typed, or `None` if it is blank.
pub fn parse_payload(typed: &str) -> Result<Option<Value>> {
    let typed = typed.trim_start_matches('\u{feff}').trim();
    if typed.is_empty() {
        return Ok(None);
    }
    let payload = serde_json::from_str(typed)
        .map_err(|cause| Error::usage(phrase!("error.payload_json", cause = in_words(&cause))))?;
    Ok(Some(payload))
}
