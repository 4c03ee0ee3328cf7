//! The gateway as an adapter: a method is an operation, with an idempotency key if it changes anything.

use std::sync::LazyLock;

use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::refusal::Refusal;
use super::{foreign_params, openclaw, system};
use crate::api::{Caller, Token};
use crate::client;
use crate::error::Result;
use crate::ops::Right;
use crate::ops::{Effect, Entry};
use crate::profile::{Context, IdempotencyKey, Once};

const KEY: &str = "idempotencyKey";
const LONGEST_KEY: usize = 256;

type Answer<T> = std::result::Result<T, Refusal>;

/// The gateway's own, and then every feature's.
pub fn methods() -> &'static [Entry] {
    static ALL: LazyLock<Vec<Entry>> =
        LazyLock::new(|| [system::all(), openclaw::all(), client::operations()].into_iter().flatten().collect());
    &ALL
}

/// Answers one request. It blocks, and acts with the token's rights and under its name.
pub fn dispatch(cx: &Context, token: &Token, name: &str, params: Value) -> Answer<Value> {
    let method = methods().iter().find(|method| method.name == name).ok_or_else(|| Refusal::unknown_method(name))?;
    let caller = Caller::of_token(token);
    // A client without the right learns nothing of what else is wrong with its request.
    method.right.require(&cx.acting_as(caller.clone()), method.name)?;
    cx.refresh_own_name();
    let mut params = object(params)?;
    foreign_params::take_out(method.name, &mut params)?;
    // Some clients put a key on every request.
    let key = params.shift_remove(KEY);
    let perform = |cx: &Context| -> Result<Value> {
        let mut payload = (method.perform)(cx, &params)?;
        leave_out_nulls(&mut payload);
        Ok(payload)
    };
    if method.effect == Effect::Reads {
        return Ok(perform(&cx.acting_as(caller))?);
    }

    (method.check)(&params)?;
    let key = checked_key(key)?;
    let record = IdempotencyKey::new(&format!("token:{}", token.id), &key, &json!([method.name, params]));
    let cx = cx.acting_as(Caller { idempotency_key: Some(key), ..caller });
    let outcome = if method.effect == Effect::ChangesOverTheNetwork {
        cx.mark_after(&record, || perform(&cx))?
    } else {
        cx.once(&record, perform)?
    };
    match outcome {
        Once::Done(payload) => Ok(payload),
        Once::Repeated(mut payload) => {
            (method.repeat)(&mut payload);
            Ok(payload)
        }
        Once::Taken => Err(Refusal::bad_field(KEY, &tr!("method.key_reused"))),
    }
}

/// Missing params are `{}`, and a null field is an absent one.
pub fn object(params: Value) -> Answer<Map<String, Value>> {
    match params {
        Value::Null => Ok(Map::new()),
        Value::Object(mut fields) => {
            fields.retain(|_, field| !field.is_null());
            Ok(fields)
        }
        _ => Err(Refusal::bad_params(&tr!("method.not_an_object"))),
    }
}

fn checked_key(given: Option<Value>) -> Answer<String> {
    match given {
        Some(Value::String(key)) if (1..=LONGEST_KEY).contains(&key.chars().count()) => Ok(key),
        _ => Err(Refusal::bad_field(KEY, &tr!("method.bad_key", most = LONGEST_KEY))),
    }
}

/// The fields that hold someone else's JSON.
const AS_WRITTEN: [&str; 9] =
    ["payload", "metadata", "value", "trigger", "steps", "input", "result", "structured", "schema"];

/// Drops our absent fields. What lies within [`AS_WRITTEN`] stays.
pub fn leave_out_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            let ours = fields.iter_mut().filter(|(name, _)| !AS_WRITTEN.contains(&name.as_str()));
            for (_, field) in ours {
                leave_out_nulls(field);
            }
        }
        Value::Array(items) => {
            for item in items {
                leave_out_nulls(item);
            }
        }
        _ => {}
    }
}

/// The operation's input, with the key if it needs one.
pub fn params_schema(method: &Entry, generator: &mut SchemaGenerator) -> Schema {
    let mut schema = (method.input)(generator);
    if let Right::Ask(grant) = method.right
        && let Some(Value::String(description)) = schema.ensure_object().get_mut("description")
    {
        *description += &format!(" An agent needs the user's approval, or the grant `{}`.", grant.name());
    }
    if method.effect != Effect::Reads {
        let object = schema.ensure_object();
        object.entry("properties").or_insert_with(|| json!({}))[KEY] = json!({
            "description": "Chosen by the caller. A repeat within a day changes nothing and returns the first result.",
            "type": "string",
            "minLength": 1,
            "maxLength": LONGEST_KEY,
        });
        if let Value::Array(required) = object.entry("required").or_insert_with(|| json!([])) {
            required.push(KEY.into());
        }
    }
    schema
}
