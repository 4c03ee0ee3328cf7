//! The built-in action `send_protocol`.

use super::messages::{Sent, is_the_author};
use super::{Action, Step};
use crate::error::Result;
use crate::messaging::model::Kind;
use crate::messaging::{self, claims};
use crate::profile::Context;
use crate::workflows::rules::{inputs, lenient};

impl Action for inputs::SendProtocol {
    type Output = Sent;

    fn run(self, cx: &Context, step: &Step) -> Result<Sent> {
        let to = cx.addressee(self.to.required("to")?)?;
        let protocol = self.protocol.required("protocol")?;
        let structured = self.structured.ok_or_else(|| lenient::missing("structured"))?;
        if is_the_author(&to, step) {
            // `to: "{{payload.peer}}"` is a reply by another name.
            if step.group.is_some() && !step.written.is_written("to") {
                return Ok(Sent::held_back("group"));
            }
            // It may well say that the protocol is not supported.
            if step.about["kind"] == Kind::SYSTEM.0 {
                return Ok(Sent::held_back("notice"));
            }
        }
        if let Some(reason) = messaging::holds_back(cx, &to, &to.conversation()?)? {
            return Ok(Sent::held_back(reason));
        }
        Ok(Sent::queued(cx, &claims::send(cx, &to, protocol, &structured)?))
    }
}
