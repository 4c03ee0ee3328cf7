//! `send --key`: a send that may be repeated, and happens once.

use serde_json::{Value, json};

use super::Cli;
use crate::api::Caller;
use crate::client::approvals::ops::ApprovalsGet;
use crate::error::{Error, ErrorCode, Result};
use crate::messaging;
use crate::messaging::model::Message;
use crate::profile::{Context, IdempotencyKey, Once};

const LONGEST_KEY: usize = 256;

impl Cli {
    /// Runs `queue`, unless the key has been used for this `request`. Gives the key's message as it is now, and
    /// `None` if that has been deleted since. `is_the_same` recognises one that went by way of an approval.
    pub(super) fn queue_once(
        &self,
        key: Option<&str>,
        request: &Value,
        queue: impl Fn(&Context) -> Result<Message>,
        is_the_same: impl Fn(&Message) -> bool,
    ) -> Result<Option<Message>> {
        let Some(key) = key else { return queue(&self.cx).map(Some) };
        if !(1..=LONGEST_KEY).contains(&key.chars().count()) {
            return Err(Error::in_field("key", phrase!("readers.bad_key", most = LONGEST_KEY)));
        }
        let owner = format!("command:{}", self.cx.caller.name.as_deref().unwrap_or_default());
        let cx = self.cx.acting_as(Caller { idempotency_key: Some(key.to_owned()), ..self.cx.caller.clone() });
        let id = match cx.once(&IdempotencyKey::new(&owner, key, request), |cx| Ok(json!(queue(cx)?.id.0))) {
            Ok(Once::Done(id)) => id,
            Ok(Once::Repeated(id)) => {
                self.console.note(&tr!("readers.repeated"));
                id
            }
            Ok(Once::Taken) => return Err(Error::in_field("key", phrase!("readers.key_taken"))),
            Err(error) => return self.approved_message(&error)?.filter(is_the_same).map(Some).ok_or(error),
        };
        messaging::own_message(&self.cx, id.as_str().unwrap_or_default())
    }

    /// The message that the key's first use had to ask for, if the user has let it go since.
    fn approved_message(&self, error: &Error) -> Result<Option<Message>> {
        let ErrorCode::NeedsApproval(id) = &error.code else { return Ok(None) };
        let result = self.perform(ApprovalsGet { id: id.clone() })?.result.unwrap_or_default();
        match result["messageId"].as_str() {
            Some(id) => messaging::own_message(&self.cx, id),
            None => Ok(None),
        }
    }
}
