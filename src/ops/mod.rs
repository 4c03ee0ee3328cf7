//! What a user, an agent or a program can ask for. Each operation is declared once, in its feature's `ops`, and the
//! gateway, the commands and the workflow actions are adapters around it.

mod entry;
mod paging;
pub mod params;
pub mod registry;

pub use entry::{Entry, entry};
pub use paging::{FULL_PAGE_BYTES, Limit, Page, checked_limit, fitting};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::api::{Caller, Scope};
use crate::error::{Error, ErrorCode, Result};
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

/// What a caller with a token needs. An agent's permissions may still refuse a particular event type or workflow.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Right {
    Read,
    Write,
    Admin,
    /// An agent that may read and write does without the admin scope, since its permissions decide.
    AdminOrPermitted,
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

impl Right {
    pub fn scope(self) -> Scope {
        match self {
            Self::Read => Scope::Read,
            Self::Write => Scope::Write,
            Self::Admin | Self::AdminOrPermitted => Scope::Admin,
        }
    }

    /// Refuses the operation called `name` to a caller who lacks this right.
    pub fn require(self, caller: &Caller, name: &str) -> Result<()> {
        let is_permitted = caller.agent.is_some() && caller.has_scope(Scope::Read) && caller.has_scope(Scope::Write);
        if caller.has_scope(self.scope()) || (self == Self::AdminOrPermitted && is_permitted) {
            return Ok(());
        }
        let scope = self.scope().name();
        Err(Error::new(ErrorCode::MissingScope(scope), phrase!("method.missing_scope", method = name, scope = scope)))
    }
}

/// Runs the operation, if the context's caller has its right.
pub fn perform<O: Operation>(cx: &Context, operation: O) -> Result<O::Output> {
    O::RIGHT.require(&cx.caller, O::NAME)?;
    operation.run(cx)
}
