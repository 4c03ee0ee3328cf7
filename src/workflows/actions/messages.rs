//! The built-in actions `send` and `reply`.

use serde::Serialize;
use serde_json::Value;

use super::{Action, Step};
use crate::api::MessageView;
use crate::error::Result;
use crate::messaging::model::Kind;
use crate::profile::{Context, Person};
use crate::threads::Route;
use crate::workflows::rules::inputs;
use crate::workflows::rules::lenient::Text;
use crate::{messaging, threads};

#[derive(Serialize)]
pub struct Sent {
    sent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<MessageView>,
    /// Why it was held back.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
}

impl Action for inputs::Send {
    type Output = Sent;

    fn run(self, cx: &Context, step: &Step) -> Result<Sent> {
        let to = cx.who(self.to.required("to")?)?;
        send(cx, step, &to, self.thread.get(), self.text.required("text")?)
    }
}

impl Action for inputs::Reply {
    type Output = Sent;

    fn run(self, cx: &Context, step: &Step) -> Result<Sent> {
        let to = step.other_side(cx)?;
        let events_thread = Text::from(step.about.get("thread_id").cloned());
        send(cx, step, &to, self.thread.get().or(events_thread.get()), self.text.required("text")?)
    }
}

/// Holding a message back is no failure: a retry or an error handler would only feed the loop.
fn send(cx: &Context, step: &Step, to: &Person, thread: Option<&str>, text: &str) -> Result<Sent> {
    let party = to.into();
    let thread = thread.map(|id| threads::find(cx, id, Some(&party))).transpose()?;
    let (conversation, route) = match &thread {
        Some(thread) => (thread.conversation.clone(), Route::Thread(thread.key)),
        None => (party.conversation()?, Route::OutsideThreads),
    };
    let reason =
        if is_notice_from(to, step.about) { Some("notice") } else { messaging::holds_back(cx, &party, &conversation)? };
    if reason.is_some() {
        return Ok(Sent { sent: false, message: None, reason });
    }
    let message = threads::send_text(cx, to, text, route)?;
    Ok(Sent { sent: true, message: Some(messaging::view(cx, to, &message)), reason: None })
}

/// Whether the event is this person's client speaking, or the end of a thread, which an answer would reopen.
fn is_notice_from(person: &Person, about: &Value) -> bool {
    let notices = [Kind::SYSTEM, Kind::PROTOCOL, Kind::THREAD_RESOLVE];
    let is_notice = notices.iter().any(|kind| about["kind"] == kind.0);
    is_notice && person.addresses.iter().any(|address| about["peer"] == address.as_str())
}
