//! The built-in actions `context_get` and `context_set`.

use serde::Serialize;
use serde_json::Value;

use super::{Action, Step};
use crate::error::Result;
use crate::ops::perform;
use crate::profile::Context;
use crate::workflows::ops::context::{ContextGet, ContextSet};
use crate::workflows::rules::inputs;
use crate::workflows::rules::lenient::missing;

#[derive(Serialize)]
pub struct Read {
    key: String,
    found: bool,
    value: Value,
}

impl Action for inputs::ContextGet {
    type Output = Read;

    fn run(self, cx: &Context, step: &Step) -> Result<Read> {
        let key = self.key.required("key")?;
        if !step.written.is_written("key") && !step.written.is_start_written("key") {
            step.refuse_senders_choice(cx, "key", key)?;
        }
        let shared = perform(cx, ContextGet { key: key.to_owned() })?;
        Ok(Read { key: shared.key, found: shared.value.is_some(), value: shared.value.unwrap_or(self.default) })
    }
}

#[derive(Serialize)]
pub struct Written {
    key: String,
    value: Value,
    changed: bool,
}

impl Action for inputs::ContextSet {
    type Output = Written;

    fn run(self, cx: &Context, _: &Step) -> Result<Written> {
        let key = self.key.required("key")?;
        let value = self.value.ok_or_else(|| missing("value"))?;
        // The write holds the database, so no other run comes between it and the look.
        let before = cx.write(|db| db.context_value(key))?;
        let set = perform(cx, ContextSet { key: key.to_owned(), value: value.clone() })?;
        Ok(Written { key: set.key, changed: before.as_ref() != Some(&value), value })
    }
}
