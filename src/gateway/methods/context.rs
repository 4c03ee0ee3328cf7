//! The values that workflows and agents share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::paging::Page;
use crate::api::Scope;
use crate::error::Result;
use crate::gateway::method::{Call, Entry, Method, entry};
use crate::workflows;

pub(super) fn all() -> Vec<Entry> {
    vec![entry::<ContextGet>(), entry::<ContextSet>(), entry::<ContextList>(), entry::<ContextRemove>()]
}

#[derive(Serialize, JsonSchema)]
pub struct SharedValue {
    key: String,
    /// Absent when there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Value>,
}

#[derive(Serialize, JsonSchema)]
pub struct SharedKey {
    key: String,
}

/// Reads a shared value. A dotted key that was not set itself is looked for as a path.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ContextGet {
    key: String,
}

impl Method for ContextGet {
    const NAME: &str = "context.get";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = SharedValue;

    fn handle(self, call: &Call) -> Result<SharedValue> {
        Ok(SharedValue { value: workflows::context_get(call.cx, &self.key)?, key: self.key })
    }
}

/// Sets a shared value to any JSON but `null`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ContextSet {
    key: String,
    value: Value,
}

impl Method for ContextSet {
    const NAME: &str = "context.set";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = SharedKey;

    fn handle(self, call: &Call) -> Result<SharedKey> {
        workflows::context_set(call.cx, &self.key, &self.value).map(|()| SharedKey { key: self.key })
    }
}

/// Lists the shared values by key.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ContextList {
    /// How many to pass over: a page's `nextOffset`.
    offset: Option<u32>,
    /// 50 unless given, and at most 500.
    limit: Option<u32>,
}

impl Method for ContextList {
    const NAME: &str = "context.list";
    const SCOPE: Scope = Scope::Read;
    const CHANGES: bool = false;
    type Payload = Page<SharedValue>;

    fn handle(self, call: &Call) -> Result<Self::Payload> {
        let all: Vec<_> = workflows::context_list(call.cx)?.into_iter().collect();
        Page::of(&all, self.offset, self.limit, |(key, it)| {
            Ok(SharedValue { key: key.clone(), value: Some(it.clone()) })
        })
    }
}

/// Removes a shared value.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ContextRemove {
    key: String,
}

#[derive(Serialize, JsonSchema)]
pub struct RemovedValue {
    /// Whether it was there.
    removed: bool,
}

impl Method for ContextRemove {
    const NAME: &str = "context.remove";
    const SCOPE: Scope = Scope::Write;
    const CHANGES: bool = true;
    type Payload = RemovedValue;

    fn handle(self, call: &Call) -> Result<RemovedValue> {
        Ok(RemovedValue { removed: workflows::context_remove(call.cx, &self.key)? })
    }
}
