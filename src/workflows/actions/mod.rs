//! The actions of the agent `ocean-chat`. The engine commits what one writes together with its step, so it happens once.

mod agenda;
mod call;
mod context;
mod messages;
mod notify;
mod recall;
mod send_protocol;
mod tag;

pub use call::{effect_of, method_named};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::events::senders;
use super::rules::{Answer, BuiltIn, Call, inputs};
use crate::api::Envelope;
use crate::error::{Error, Result};
use crate::messaging::model::{ConversationId, GroupId};
use crate::oceanbus::OpenId;
use crate::profile::{Context, Person};

/// An action is the type of its input.
trait Action: DeserializeOwned {
    type Output: Serialize;

    fn run(self, cx: &Context, step: &Step) -> Result<Self::Output>;

    /// For an action that may find that the event is not one for it.
    fn why_not_done(_output: &Self::Output) -> Option<String> {
        None
    }
}

/// What an action knows beside its input.
struct Step<'a> {
    /// The call as its file has it, with the placeholders.
    written: &'a Call,
    /// The payload of the event that started the run.
    about: &'a Value,
    /// The group in which that event has happened.
    group: Option<GroupId>,
}

/// Makes the call of a step, as it is `written`, on its filled-in input, in the run that `trigger` started.
pub fn run(cx: &Context, written: &Call, input: &Value, trigger: &Envelope) -> Result<Answer> {
    let run = match BuiltIn::named(&written.action).map_err(Error::usage)? {
        BuiltIn::Send => run_as::<inputs::Send>,
        BuiltIn::Reply => run_as::<inputs::Reply>,
        BuiltIn::SendProtocol => run_as::<inputs::SendProtocol>,
        BuiltIn::ThreadCreate => run_as::<inputs::ThreadCreate>,
        BuiltIn::ThreadResolve => run_as::<inputs::ThreadResolve>,
        BuiltIn::Tag => run_as::<inputs::Tag>,
        BuiltIn::Meetings => run_as::<inputs::Meetings>,
        BuiltIn::Recall => run_as::<inputs::Recall>,
        BuiltIn::Notify => run_as::<inputs::Notify>,
        BuiltIn::ContextGet => run_as::<inputs::ContextGet>,
        BuiltIn::ContextSet => run_as::<inputs::ContextSet>,
        BuiltIn::Call => call::run,
    };
    run(cx, &Step { written, about: &trigger.payload, group: trigger.group() }, input)
}

fn run_as<A: Action>(cx: &Context, step: &Step, input: &Value) -> Result<Answer> {
    let output = inputs::read::<A>(input)?.run(cx, step)?;
    let result = serde_json::to_value(&output)?;
    Ok(match A::why_not_done(&output) {
        Some(reason) => Answer::Skipped { result, reason },
        None => Answer::Done(result),
    })
}

impl Step<'_> {
    /// Whom the event is about, at the address that it names.
    fn other_side(&self, cx: &Context) -> Result<Person> {
        let peer = self.about["peer"].as_str().ok_or_else(|| Error::failed(phrase!("built_in.no_peer")))?;
        let address = OpenId::new(peer);
        Ok(cx.person_reached_at(&address))
    }

    /// For a `value` that a placeholder gave to `key`. Where that may be a sender's words, they must not choose which
    /// private values are read.
    fn refuse_senders_choice(&self, cx: &Context, key: &str, value: &str) -> Result<()> {
        let Some(sender) = senders::origin(cx)? else { return Ok(()) };
        // What is kept under the sender's own address, or their group's id, is about nobody else.
        let mut own = sender.peer.map(|address| cx.person_at(&address).conversations()).unwrap_or_default();
        own.extend(sender.group.map(ConversationId::Group));
        if own.iter().any(|conversation| value.starts_with(conversation.as_str())) {
            return Ok(());
        }
        Err(self.chosen_by_sender(cx, key))
    }

    fn chosen_by_sender(&self, cx: &Context, key: &str) -> Error {
        cx.refuse("read", &self.written.action, tr!("built_in.chosen_by_sender", key = key))
    }
}
