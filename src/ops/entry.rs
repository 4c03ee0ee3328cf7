//! An operation in the registry, for an adapter that has its name and its input as JSON.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value};

use super::{Effect, Operation, Right, params, perform};
use crate::error::Result;
use crate::profile::Context;

pub struct Entry {
    pub name: &'static str,
    pub right: Right,
    pub effect: Effect,
    /// The object itself and not a reference, with the operation's description.
    pub input: fn(&mut SchemaGenerator) -> Schema,
    pub output: fn(&mut SchemaGenerator) -> Schema,
    /// Refuses input that does not fit, and does nothing else.
    pub check: fn(&Map<String, Value>) -> Result<()>,
    pub perform: fn(&Context, &Map<String, Value>) -> Result<Value>,
    pub repeat: fn(&mut Value),
}

pub fn entry<O: Operation>() -> Entry {
    Entry {
        name: O::NAME,
        right: O::RIGHT,
        effect: O::EFFECT,
        input: <O as JsonSchema>::json_schema,
        output: SchemaGenerator::subschema_for::<O::Output>,
        check: |input| params::read::<O>(input).map(drop),
        perform: |cx, input| Ok(serde_json::to_value(perform(cx, params::read::<O>(input)?)?)?),
        repeat: O::repeat,
    }
}
