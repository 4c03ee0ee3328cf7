//! The built-in actions that write to someone: `send`, `reply`, `thread_create` and `thread_resolve`.

use serde::Serialize;

use super::{Action, Step};
use crate::api::{MessageView, ThreadView};
use crate::error::{Error, Result};
use crate::messaging::Party;
use crate::messaging::model::{ConversationId, Kind};
use crate::messaging::ops::StoredMessage;
use crate::ops::perform;
use crate::profile::Context;
use crate::threads::ops::{MessagesSend, ThreadMoved, ThreadsCreate, ThreadsResolve};
use crate::workflows::rules::inputs;
use crate::workflows::rules::lenient::{Switch, Text};

#[derive(Default, Serialize)]
pub struct Sent {
    sent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    thread: Option<ThreadView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<MessageView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Unanswered>,
}

/// Why an event is not one to answer. That skips the step, where a refusal fails it.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Unanswered {
    Group,
    Notice,
}

impl Sent {
    pub(super) fn queued(stored: StoredMessage) -> Self {
        Self { sent: true, message: Some(stored.view), ..Self::default() }
    }

    pub(super) fn not(reason: Unanswered) -> Self {
        Self { reason: Some(reason), ..Self::default() }
    }

    pub(super) fn why_not(&self) -> Option<String> {
        Some(match self.reason? {
            Unanswered::Group => tr!("built_in.from_a_group"),
            Unanswered::Notice => tr!("built_in.only_a_notice"),
        })
    }
}

impl From<ThreadMoved> for Sent {
    fn from(moved: ThreadMoved) -> Self {
        let message = moved.message.map(|stored| stored.view);
        Self { sent: message.is_some(), thread: Some(moved.thread), message, reason: None }
    }
}

impl Action for inputs::Send {
    type Output = Sent;

    fn run(self, cx: &Context, step: &Step) -> Result<Sent> {
        let text = self.text.required("text")?;
        write(named(cx, step, self.to.required("to")?)?, step, |who| send(cx, who, self.thread.get(), text))
    }

    fn why_not_done(sent: &Sent) -> Option<String> {
        sent.why_not()
    }
}

impl Action for inputs::Reply {
    type Output = Sent;

    fn run(self, cx: &Context, step: &Step) -> Result<Sent> {
        let to = events_party(cx, step, &self.in_group)?;
        let events_thread = step.thread();
        let thread = self.thread.get().or(events_thread.get());
        write(to, step, |who| send(cx, who, thread, self.text.required("text")?))
    }

    fn why_not_done(sent: &Sent) -> Option<String> {
        sent.why_not()
    }
}

impl Action for inputs::ThreadCreate {
    type Output = Sent;

    fn run(self, cx: &Context, step: &Step) -> Result<Sent> {
        let to = match self.to.get() {
            Some(who) => named(cx, step, who)?,
            None => events_party(cx, step, &self.in_group)?,
        };
        let subject = self.subject.required("subject")?.to_owned();
        write(to, step, |who| Ok(perform(cx, ThreadsCreate { who, subject, payload: self.payload })?.into()))
    }

    fn why_not_done(sent: &Sent) -> Option<String> {
        sent.why_not()
    }
}

impl Action for inputs::ThreadResolve {
    type Output = Sent;

    fn run(self, cx: &Context, step: &Step) -> Result<Sent> {
        let events_thread = step.thread();
        let id = self.thread.get().or(events_thread.get());
        let id = id.ok_or_else(|| Error::failed(phrase!("built_in.no_thread")))?;
        let with = match self.with.get() {
            Some(who) => Some(who.to_owned()),
            // The other side chooses a thread's id, and may choose that of someone else's.
            None if Some(id) == events_thread.get() => match events_party(cx, step, &self.in_group)? {
                Some(party) => Some(party.who()),
                None => return Ok(Sent::not(Unanswered::Group)),
            },
            None => None,
        };
        Ok(perform(cx, ThreadsResolve { id: id.to_owned(), with })?.into())
    }

    fn why_not_done(sent: &Sent) -> Option<String> {
        sent.why_not()
    }
}

/// `None` for the author of a group's message: `to: "{{payload.peer}}"` is a reply by another name.
pub(super) fn named(cx: &Context, step: &Step, who: &str) -> Result<Option<Party>> {
    let to = cx.addressee(who)?;
    let answers_a_group = step.group.is_some() && !step.written.is_written("to") && is_the_author(&to, step);
    Ok((!answers_a_group).then_some(to))
}

/// Whom the event's conversation is with. `None` for a group that the step does not ask to answer.
fn events_party(cx: &Context, step: &Step, in_group: &Switch) -> Result<Option<Party>> {
    match &step.group {
        None => Ok(Some(step.other_side(cx)?.into())),
        Some(id) if in_group.is_on("in_group")? => cx.party_of(&ConversationId::Group(id.clone())).map(Some),
        Some(_) => Ok(None),
    }
}

/// `post` gets the party as a WHO.
fn write(to: Option<Party>, step: &Step, post: impl FnOnce(String) -> Result<Sent>) -> Result<Sent> {
    match to {
        None => Ok(Sent::not(Unanswered::Group)),
        Some(to) if answers_a_notice(&to, step) => Ok(Sent::not(Unanswered::Notice)),
        Some(to) => post(to.who()),
    }
}

fn send(cx: &Context, who: String, thread: Option<&str>, text: &str) -> Result<Sent> {
    let stored =
        perform(cx, MessagesSend { who, text: text.to_owned(), thread: thread.map(str::to_owned), reply_to: None })?;
    Ok(Sent::queued(stored))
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

impl Step<'_> {
    /// The id of the thread that the event is in.
    fn thread(&self) -> Text {
        Text::from(self.about.get("thread_id").cloned())
    }
}
