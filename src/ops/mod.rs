//! What a user, an agent or a program can ask for. Each operation is declared once, in its feature's `ops`, and the
//! gateway, the commands and the workflow actions are adapters around it.

mod entry;
mod paging;
pub mod params;
pub mod registry;
mod right;

pub use entry::{Entry, entry};
pub use paging::{FULL_PAGE_BYTES, Limit, Page, PageRange, checked_limit, fitting};
pub use right::Right;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::api::Scope;
use crate::error::Result;
use crate::profile::Context;

/// An operation is the type of its input. Its doc comments feed the schema and the reference page.
pub trait Operation: DeserializeOwned + JsonSchema {
    const NAME: &str;
    const RIGHT: Right;
    const EFFECT: Effect;
    type Output: Serialize + JsonSchema;

    /// Blocks. Adapters call [`perform`], which checks the right first.
    fn run(self, cx: &Context) -> Result<Self::Output>;

    /// Turns the first result into the answer to a repeat under the same idempotency key.
    fn repeat(_first: &mut Value) {}
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Reads,
    /// All that it changes commits together with its idempotency key.
    Changes,
    /// It must not hold the database while it waits. Its key is stored after it has succeeded, so it has to be safe to
    /// run again.
    ChangesOverTheNetwork,
}

/// Runs the operation, if the context's caller has its right. What an agent changes is audited.
pub fn perform<O: Operation>(cx: &Context, operation: O) -> Result<O::Output> {
    O::RIGHT.require(cx, O::NAME)?;
    // What a reader's right allows, such as moving its own position, is no change to the user's things.
    if O::EFFECT == Effect::Reads || O::RIGHT.scope() == Scope::Read {
        return operation.run(cx);
    }
    cx.audited(O::NAME, || operation.run(cx), subject_of)
}

/// What a change was made to, for the audit log: the first name or id in its result, and never a message's words.
fn subject_of(output: &impl Serialize) -> String {
    const NAMING: [&str; 9] = ["name", "who", "key", "id", "workflowId", "eventId", "thread_id", "messageId", "openid"];
    let output = serde_json::to_value(output).unwrap_or_default();
    let parts = std::iter::once(&output).chain(output.as_object().into_iter().flat_map(|fields| fields.values()));
    let mut names = parts.flat_map(|part| NAMING.iter().filter_map(|key| part.get(key)?.as_str()));
    names.next().unwrap_or_default().to_owned()
}
