//! The built-in action `call`: any operation, by its name.

use serde_json::{Map, Value};

use super::{Action, Step};
use crate::error::{Error, ErrorCode, Result};
use crate::ops::{Effect, Entry, registry};
use crate::profile::Context;
use crate::text::quoted;
use crate::workflows::events::senders;
use crate::workflows::rules::inputs;
use crate::workflows::rules::lenient::Text;

impl Action for inputs::Method {
    type Output = Value;

    fn run(self, cx: &Context, step: &Step) -> Result<Value> {
        if !step.written.is_written("method") && senders::origin(cx)?.is_some() {
            return Err(step.chosen_by_sender(cx, "method"));
        }
        let method = method_named(self.method.required("method")?)?;
        method.right.require(cx, method.name)?;
        let mut params = match self.params {
            Value::Null => Map::new(),
            Value::Object(params) => params,
            _ => return Err(Error::usage(phrase!("method.not_an_object"))),
        };
        params.retain(|_, param| !param.is_null());
        if method.effect == Effect::Reads {
            refuse_senders_params(cx, step, &params)?;
        }
        (method.perform)(cx, &params).map_err(naming_the_param)
    }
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
