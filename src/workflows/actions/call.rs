//! The built-in action `call`: any operation, by its name.

use serde_json::{Map, Value};

use super::Step;
use crate::error::{Error, ErrorCode, Result};
use crate::ops::{Effect, Entry, registry};
use crate::profile::Context;
use crate::text::quoted;
use crate::workflows::events::senders;
use crate::workflows::rules::lenient::Text;
use crate::workflows::rules::{Answer, inputs};

pub(super) fn run(cx: &Context, step: &Step, input: &Value) -> Result<Answer> {
    let input: inputs::Method = inputs::read(input)?;
    if !step.written.is_written("method") && senders::origin(cx)?.is_some() {
        return Err(step.chosen_by_sender(cx, "method"));
    }
    let method = method_named(input.method.required("method")?)?;
    method.right.require(cx, method.name)?;
    let mut params = match input.params {
        Value::Null => Map::new(),
        Value::Object(params) => params,
        _ => return Err(Error::usage(phrase!("method.not_an_object"))),
    };
    params.retain(|_, param| !param.is_null());
    if method.effect == Effect::Reads {
        refuse_senders_params(cx, step, &params)?;
    }
    let result = (method.perform)(cx, &params).map_err(naming_the_param)?;
    // The market's methods succeed when they have only asked the user. An error would roll their request back.
    Ok(match result["approval"].as_str().filter(|_| method.effect != Effect::Reads) {
        Some(approval) => Answer::FailedForGood(Error::awaiting(approval).to_string()),
        None => Answer::Done(result),
    })
}

pub fn method_named(name: &str) -> Result<&'static Entry> {
    let name = name.trim();
    registry::named(name).ok_or_else(|| {
        let names = registry::registered().iter().map(|entry| entry.name);
        let nearest = names.min_by_key(|known| strsim::osa_distance(&quoted(name), known)).unwrap_or_default();
        Error::usage(phrase!("built_in.unknown_method", method = quoted(name), nearest = nearest))
    })
}

/// What the operation that this filled-in input names does. `None` if there is none, and the step will say so.
pub fn effect_of(input: &Value) -> Option<Effect> {
    Some(registry::named(input["method"].as_str()?.trim())?.effect)
}

/// A param that a placeholder leaves out counts too, since without `with` a list is of everyone.
fn refuse_senders_params(cx: &Context, step: &Step, params: &Map<String, Value>) -> Result<()> {
    let Some(keys) = step.written.filled_in_keys("params") else {
        return step.refuse_senders_choice(cx, "params", "");
    };
    for key in keys {
        step.refuse_senders_choice(cx, key, Text::from(params.get(key).cloned()).get().unwrap_or_default())?;
    }
    Ok(())
}

/// A step keeps only the words of its error, and these leave the field to the code.
fn naming_the_param(error: Error) -> Error {
    match &error.code {
        ErrorCode::Input(field) => Error::usage(format!("params.{}: {error}", quoted(field))),
        _ => error,
    }
}
