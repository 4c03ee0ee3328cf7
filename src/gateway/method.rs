//! What a method is, and the one way that it is called: scope, params, then the handler, once for each key.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::params::{self, KEY, LONGEST_KEY};
pub use super::refusal::{Code, Refusal};
use crate::api::Caller;
pub use crate::api::{Scope, Token};
use crate::error::Result;
use crate::profile::{Context, IdempotencyKey, Once};

/// A method is the type of its params. Its doc comments feed the schema and the reference page.
pub trait Method: DeserializeOwned + JsonSchema {
    const NAME: &str;
    const SCOPE: Scope;
    /// Adds the required `idempotencyKey`, and commits all that the handler changes together with that key.
    const CHANGES: bool;
    /// For a change that waits on the network, and so must not hold the database. Its key is stored after it has
    /// succeeded, so it has to be safe to run again.
    const WAITS: bool = false;
    /// Lets a tied token that may read and write do without [`Method::SCOPE`], since its agent's permissions decide.
    const BY_PERMISSION: bool = false;
    type Payload: Serialize + JsonSchema;

    /// Blocks.
    fn handle(self, call: &Call) -> Result<Self::Payload>;

    /// Turns the first result into the answer to a repeat.
    fn repeat(_first: &mut Value) {}
}

pub struct Call<'a> {
    pub cx: &'a Context,
    pub token: &'a Token,
    /// The idempotency key of a method that changes something.
    pub key: Option<&'a str>,
}

/// A method in the registry.
pub struct Entry {
    pub name: &'static str,
    pub scope: Scope,
    /// The object itself and not a reference, with the method's description and any `idempotencyKey`.
    pub params: fn(&mut SchemaGenerator) -> Schema,
    pub payload: fn(&mut SchemaGenerator) -> Schema,
    by_permission: bool,
    run: fn(&Context, &Token, Map<String, Value>) -> Answer,
}

type Answer = std::result::Result<Value, Refusal>;

pub fn entry<M: Method>() -> Entry {
    Entry {
        name: M::NAME,
        scope: M::SCOPE,
        params: params_schema::<M>,
        payload: SchemaGenerator::subschema_for::<M::Payload>,
        by_permission: M::BY_PERMISSION,
        run: run::<M>,
    }
}

/// Answers one request. It blocks, and acts with the token's rights and under its name.
pub fn dispatch(cx: &Context, token: &Token, name: &str, params: Value) -> Answer {
    let entry = super::methods::all().iter().find(|entry| entry.name == name);
    let entry = entry.ok_or_else(|| Refusal::unknown_method(name))?;
    let caller = Caller::of_token(token);
    let is_tied = caller.agent.is_some() && caller.has_scope(Scope::Read) && caller.has_scope(Scope::Write);
    if !(caller.has_scope(entry.scope) || entry.by_permission && is_tied) {
        return Err(Refusal::missing_scope(entry.name, entry.scope));
    }
    let params = params::object(params)?;
    (entry.run)(&cx.acting_as(caller), token, params)
}

fn run<M: Method>(cx: &Context, token: &Token, mut params: Map<String, Value>) -> Answer {
    // Some clients put a key on every request.
    let key = params.shift_remove(KEY);
    let method: M = params::read(&params)?;
    if !M::CHANGES {
        return Ok(handle(method, &Call { cx, token, key: None })?);
    }
    let key = params::key(key)?;
    let marker = IdempotencyKey::new(&format!("token:{}", token.id), &key, &json!([M::NAME, params]));

    // A change starts again when it turns out to need the roster's lock first.
    let change = |cx: &Context| handle(M::deserialize(&params)?, &Call { cx, token, key: Some(&key) });
    match if M::WAITS { cx.mark_after(&marker, || change(cx)) } else { cx.once(&marker, change) }? {
        Once::Done(payload) => Ok(payload),
        Once::Repeated(mut payload) => {
            M::repeat(&mut payload);
            Ok(payload)
        }
        Once::Taken => Err(Refusal::bad_field(KEY, &tr!("method.key_reused"))),
    }
}

fn handle<M: Method>(method: M, call: &Call) -> Result<Value> {
    let mut payload = serde_json::to_value(method.handle(call)?)?;
    leave_out_nulls(&mut payload);
    Ok(payload)
}

/// The fields that hold someone else's JSON.
const AS_WRITTEN: [&str; 7] = ["payload", "metadata", "value", "trigger", "steps", "input", "result"];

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
        Value::Array(items) => items.iter_mut().for_each(leave_out_nulls),
        _ => {}
    }
}

fn params_schema<M: Method>(generator: &mut SchemaGenerator) -> Schema {
    let mut schema = M::json_schema(generator);
    if M::CHANGES {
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
