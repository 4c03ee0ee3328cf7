//! `wait_for_messages`, which loses nothing.
//!
//! An answer may never reach the model: the host may have cancelled the call a moment before, or be killed. So mail is
//! acknowledged only when the host waits again, or says goodbye with all its answers read.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::message::{Message, messages};
use super::paging::PAGE;
use crate::error::{Error, Result};
use crate::mcp::session::Session;
use crate::mcp::tool::{Call, Hint, Tool};
use crate::messaging::readers::ops::{MailAck, MailPeek};
use crate::ops::perform;
use crate::profile::Context;

const USUAL_SECONDS: f64 = 25.0;
/// Hosts commonly give up on a call after a minute, and not all of them say so.
const MOST_SECONDS: f64 = 50.0;

/// Gives the messages that have come since your last call of this tool, from all conversations, or waits for one. The
/// first call gives about the last week's. Nothing is marked as read for the user.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WaitForMessages {
    /// 25 unless given. 0 does not wait, and more than 50 is taken as 50.
    #[schemars(range(min = 0))]
    timeout_seconds: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
pub struct NewMessages {
    /// In the order of arrival. Empty if none came in time.
    messages: Vec<Message>,
    /// More are waiting, so call again.
    more: bool,
}

impl Tool for WaitForMessages {
    const NAME: &str = "wait_for_messages";
    const HINT: Hint = Hint::Reads;
    type Output = NewMessages;

    async fn run(self, Call { session, request_id }: Call) -> Result<NewMessages> {
        let seconds = self.timeout_seconds.unwrap_or(USUAL_SECONDS).min(MOST_SECONDS);
        let timeout = Duration::try_from_secs_f64(seconds)
            .map_err(|_| Error::in_field("timeout_seconds", phrase!("mcp.bad_timeout")))?;
        let deadline = Instant::now() + timeout;
        session.handed_mail.state().latest_request = Some(request_id.clone());
        session.handed_mail.acknowledge(&session).await;
        let new = session.watch(deadline, peek, |new| !new.messages.is_empty()).await?;
        // A host that is leaving may empty the pipe without looking at it.
        if !session.has_ended() {
            session.handed_mail.hand_over(&request_id, &new.messages);
        }
        Ok(new)
    }
}

fn peek(cx: &Context) -> Result<NewMessages> {
    let waiting = perform(cx, MailPeek { reader: None, limit: Some(PAGE) })?;
    Ok(NewMessages { messages: messages(cx, waiting.messages, true), more: waiting.more })
}

/// The mail in the answer to the host's latest wait. An earlier wait that is still open may have been given up.
#[derive(Default)]
pub struct HandedMail(Mutex<State>);

#[derive(Default)]
struct State {
    latest_request: Option<String>,
    message_ids: Vec<String>,
}

impl HandedMail {
    pub fn is_pending(&self) -> bool {
        !self.state().message_ids.is_empty()
    }

    /// The host has cancelled a request, and drops its answer.
    pub fn take_back(&self, request_id: &str) {
        let mut state = self.state();
        if state.latest_request.as_deref() == Some(request_id) {
            *state = State::default();
        }
    }

    /// A failure is only logged, since it means no more than that the messages come again.
    pub async fn acknowledge(&self, session: &Session) {
        let ids = std::mem::take(&mut self.state().message_ids);
        if ids.is_empty() {
            return;
        }
        // The last one covers the others, unless it has disappeared since.
        let work = |cx: &Context| Ok(ids.into_iter().rev().any(|id| perform(cx, MailAck { id, reader: None }).is_ok()));
        if session.work(work).await != Ok(true) {
            tracing::warn!("mail that a host has read was not acknowledged");
        }
    }

    fn hand_over(&self, request_id: &str, messages: &[Message]) {
        let mut state = self.state();
        if state.latest_request.as_deref() == Some(request_id) {
            state.message_ids = messages.iter().map(|message| message.id.clone()).collect();
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
