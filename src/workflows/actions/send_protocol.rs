//! The built-in action `send_protocol`.

use super::messages::{Sent, Unanswered, is_the_author, named};
use super::{Action, Step};
use crate::error::Result;
use crate::messaging::claims::ops::ProtocolsSend;
use crate::messaging::model::Kind;
use crate::ops::perform;
use crate::profile::Context;
use crate::workflows::rules::{inputs, lenient};

impl Action for inputs::SendProtocol {
    type Output = Sent;

    fn run(self, cx: &Context, step: &Step) -> Result<Sent> {
        let protocol = self.protocol.required("protocol")?.to_owned();
        let structured = self.structured.ok_or_else(|| lenient::missing("structured"))?;
        let Some(to) = named(cx, step, self.to.required("to")?)? else { return Ok(Sent::not(Unanswered::Group)) };
        // It may well say that the protocol is not supported.
        if is_the_author(&to, step) && step.about["kind"] == Kind::SYSTEM.0 {
            return Ok(Sent::not(Unanswered::Notice));
        }
        Ok(Sent::queued(perform(cx, ProtocolsSend { to: to.who(), protocol, structured })?))
    }

    fn why_not_done(sent: &Sent) -> Option<String> {
        sent.why_not()
    }
}
