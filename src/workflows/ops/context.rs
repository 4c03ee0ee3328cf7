//! The values that workflows and agents share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::Result;
use crate::ops::{Effect, Entry, Limit, Operation, Page, Right, entry};
use crate::profile::Context;
use crate::workflows::events::context;

pub fn all() -> Vec<Entry> {
    vec![entry::<ContextGet>(), entry::<ContextSet>(), entry::<ContextList>(), entry::<ContextRemove>()]
}

#[derive(Serialize, JsonSchema)]
pub struct SharedValue {
    pub key: String,
    /// Absent when there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
}

#[derive(Serialize, JsonSchema)]
pub struct SharedKey {
    pub key: String,
}

/// Reads a shared value. A dotted key that was not set itself is looked for as a path.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ContextGet {
    pub key: String,
}

impl Operation for ContextGet {
    const NAME: &str = "context.get";
    const RIGHT: Right = Right::ReadBus;
    const EFFECT: Effect = Effect::Reads;
    type Output = SharedValue;

    fn run(self, cx: &Context) -> Result<SharedValue> {
        Ok(SharedValue { value: context::get(cx, &self.key)?, key: self.key })
    }
}

/// Sets a shared value to any JSON but `null`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ContextSet {
    pub key: String,
    pub value: Value,
}

impl Operation for ContextSet {
    const NAME: &str = "context.set";
    const RIGHT: Right = Right::WriteBus;
    const EFFECT: Effect = Effect::Changes;
    type Output = SharedKey;

    fn run(self, cx: &Context) -> Result<SharedKey> {
        context::set(cx, &self.key, &self.value)?;
        Ok(SharedKey { key: self.key })
    }
}

/// Lists the shared values by key.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ContextList {
    /// How many to pass over: a page's `nextOffset`.
    pub offset: Option<u32>,
    /// 50 unless given, and at most 500.
    pub limit: Option<Limit>,
}

impl Operation for ContextList {
    const NAME: &str = "context.list";
    const RIGHT: Right = Right::ReadBus;
    const EFFECT: Effect = Effect::Reads;
    type Output = Page<SharedValue>;

    fn run(self, cx: &Context) -> Result<Self::Output> {
        let shape = |(key, value)| Ok(SharedValue { key, value: Some(value) });
        Page::read(self.offset, self.limit, |range| context::page(cx, range), shape)
    }
}

/// Removes a shared value.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ContextRemove {
    pub key: String,
}

#[derive(Serialize, JsonSchema)]
pub struct RemovedValue {
    /// Whether it was there.
    pub removed: bool,
}

impl Operation for ContextRemove {
    const NAME: &str = "context.remove";
    const RIGHT: Right = Right::WriteBus;
    const EFFECT: Effect = Effect::Changes;
    type Output = RemovedValue;

    fn run(self, cx: &Context) -> Result<RemovedValue> {
        Ok(RemovedValue { removed: context::remove(cx, &self.key)? })
    }
}
