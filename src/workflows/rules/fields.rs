//! Reading the value of one key of a workflow's file.

use std::time::Duration;

use serde_json::{Map, Value};

use crate::api::check_name;

/// In seconds, for a backoff or a time limit.
pub const LONGEST_WAIT: u32 = 86_400;

pub type Fields = Map<String, Value>;

/// YAML gives `null` for a key with nothing after it.
pub fn given<'a>(fields: &'a Fields, key: &str) -> Option<&'a Value> {
    fields.get(key).filter(|value| !value.is_null())
}

pub fn inside(place: &str, key: &str) -> String {
    if place.is_empty() { key.to_owned() } else { format!("{place}.{key}") }
}

pub fn text(value: &Value) -> Result<&str, String> {
    value.as_str().ok_or_else(|| tr!("definition.needs_text"))
}

pub fn name(value: &Value) -> Result<String, String> {
    let name = text(value)?;
    check_name(name)?;
    Ok(name.to_owned())
}

pub fn object(value: &Value) -> Result<&Fields, String> {
    value.as_object().ok_or_else(|| tr!("definition.needs_object"))
}

pub fn list(value: &Value) -> Result<&[Value], String> {
    value.as_array().map(Vec::as_slice).filter(|it| !it.is_empty()).ok_or_else(|| tr!("definition.needs_items"))
}

pub fn time_limit(value: &Value) -> Result<Duration, String> {
    let seconds = value.as_f64().filter(|it| (0.001..=LONGEST_WAIT.into()).contains(it));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| tr!("definition.bad_time_limit", most = LONGEST_WAIT))
}

/// The words are true and false in the older YAML that Python reads.
pub fn flag(value: &Value) -> Result<bool, String> {
    match value.as_str() {
        Some("yes" | "on") => Ok(true),
        Some("no" | "off") => Ok(false),
        _ => value.as_bool().ok_or_else(|| tr!("definition.needs_flag")),
    }
}
