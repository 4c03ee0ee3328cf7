//! The values that workflows and agents share. It is small, since every step of a workflow may read all of it.

use serde_json::Value;

use super::{is_plain_name, quoted, refuse_deep};
use crate::error::{Error, Result};
use crate::ops::PageRange;
use crate::profile::Context;

const LONGEST_KEY: usize = 200;
const MAX_KEY_PARTS: usize = 16;
const MAX_KEYS: u32 = 2_000;
const LARGEST_KB: u32 = 1 << 10;

/// What a workflow's path finds, so `user` has the `city` that was set as `user.city`.
pub fn get(cx: &Context, key: &str) -> Result<Option<Value>> {
    let first = key.split('.').next().unwrap_or(key);
    cx.read(|db| match key.split('.').try_fold(&db.context_under(first)?, |within, name| within.get(name)) {
        Some(value) => Ok(Some(value.clone())),
        // It was set beneath a value that is no object.
        None => db.context_value(key),
    })
}

pub fn set(cx: &Context, key: &str, value: &Value) -> Result<()> {
    let parts: Vec<_> = key.split('.').collect();
    if !is_plain_name(key, LONGEST_KEY) || parts.contains(&"") || parts.len() > MAX_KEY_PARTS {
        let message = tr!("shared_context.bad_key", name = quoted(key), most = LONGEST_KEY, parts = MAX_KEY_PARTS);
        return Err(Error::in_field("key", message));
    }
    refuse_deep("value", value)?;
    cx.write(|db| {
        db.set_context(key, value)?;
        let (keys, bytes) = db.context_size()?;
        if keys > MAX_KEYS || bytes > LARGEST_KB << 10 {
            return Err(Error::failed(phrase!("shared_context.full", keys = MAX_KEYS, size = LARGEST_KB)));
        }
        Ok(())
    })
}

/// Some of the keys with their values, in order, and how many there are.
pub fn page(cx: &Context, range: PageRange) -> Result<(Vec<(String, Value)>, usize)> {
    cx.read(|db| Ok((db.context_entries(range)?, db.count_context_keys()?)))
}

/// The whole context as a workflow's paths see it.
pub fn whole(cx: &Context) -> Result<Value> {
    cx.read(|db| db.context())
}

/// Returns whether it was there.
pub fn remove(cx: &Context, key: &str) -> Result<bool> {
    cx.write(|db| db.remove_context(key))
}
