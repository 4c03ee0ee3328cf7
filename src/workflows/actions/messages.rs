//! The built-in actions `send` and `reply`.

use serde::Serialize;

use super::{Action, Step};
use crate::api::MessageView;
use crate::error::Result;
use crate::messaging::Party;
use crate::messaging::model::{ConversationId, Kind, Message};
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

impl Sent {
    pub(super) fn queued(cx: &Context, message: &Message) -> Self {
        Self { sent: true, message: Some(messaging::view_in(cx, message)), reason: None }
    }

    pub(super) fn held_back(reason: &'static str) -> Self {
        Self { sent: false, message: None, reason: Some(reason) }
    }
}

impl Action for inputs::Send {
    type Output = Sent;

    fn run(self, cx: &Context, step: &Step) -> Result<Sent> {
        let to = cx.party(self.to.required("to")?)?;
        // `to: "{{payload.peer}}"` is a reply by another name.
        if step.group.is_some() && !step.written.is_written("to") && is_the_author(&to, step) {
            return Ok(Sent::held_back("group"));
        }
        send(cx, step, &to, self.thread.get(), self.text.required("text")?)
    }
}

impl Action for inputs::Reply {
    type Output = Sent;

    fn run(self, cx: &Context, step: &Step) -> Result<Sent> {
        let to = match &step.group {
            None => step.other_side(cx)?.into(),
            Some(id) if self.in_group.is_on("in_group")? => cx.party_of(&ConversationId::Group(id.clone()))?,
            Some(_) => return Ok(Sent::held_back("group")),
        };
        let events_thread = Text::from(step.about.get("thread_id").cloned());
        send(cx, step, &to, self.thread.get().or(events_thread.get()), self.text.required("text")?)
    }
}

/// Holding a message back is no failure: a retry or an error handler would only feed the loop.
fn send(cx: &Context, step: &Step, to: &Party, thread: Option<&str>, text: &str) -> Result<Sent> {
    let thread = thread.map(|id| threads::find(cx, id, Some(to))).transpose()?;
    let (conversation, route) = match &thread {
        Some(thread) => (thread.conversation.clone(), Route::Thread(thread.key)),
        None => (to.conversation()?, Route::OutsideThreads),
    };
    if answers_a_notice(to, step) {
        return Ok(Sent::held_back("notice"));
    }
    if let Some(reason) = messaging::holds_back(cx, to, &conversation)? {
        return Ok(Sent::held_back(reason));
    }
    let message = threads::send_text(cx, to, text, route)?;
    let person = to.person().cloned().unwrap_or_else(Person::nobody);
    Ok(Sent { sent: true, message: Some(messaging::view(cx, &person, &message)), reason: None })
}

/// Whether the event is this party's client speaking, or the end of a thread, which an answer would reopen.
fn answers_a_notice(to: &Party, step: &Step) -> bool {
    let notices = [Kind::SYSTEM, Kind::PROTOCOL, Kind::TIMER, Kind::GROUP_CHANGE, Kind::THREAD_RESOLVE];
    let is_notice = notices.iter().any(|kind| step.about["kind"] == kind.0);
    let is_its_group = to.group().is_some_and(|group| step.group.as_ref() == Some(&group.id));
    is_notice && (is_its_group || is_the_author(to, step))
}

pub(super) fn is_the_author(party: &Party, step: &Step) -> bool {
    party.addresses().iter().any(|address| step.about["peer"] == address.as_str())
}
