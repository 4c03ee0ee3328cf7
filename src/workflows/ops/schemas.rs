//! The schemas that the payloads of event types must fit.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::Result;
use crate::ops::{Effect, Entry, Operation, Right, entry};
use crate::profile::Context;
use crate::workflows::events::schemas;

pub fn all() -> Vec<Entry> {
    vec![entry::<SchemasSet>(), entry::<SchemasGet>(), entry::<SchemasList>(), entry::<SchemasRemove>()]
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct SchemaChanged {
    pub event_type: String,
}

/// Gives an event type a JSON Schema, or replaces the one that it has. A payload that does not fit is then refused,
/// whoever publishes it.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SchemasSet {
    /// One type, not a pattern.
    pub event_type: String,
    /// An object of at most 64 KB, which refers to nothing outside itself.
    pub schema: Value,
}

impl Operation for SchemasSet {
    const NAME: &str = "schemas.set";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = SchemaChanged;

    fn run(self, cx: &Context) -> Result<SchemaChanged> {
        schemas::set(cx, &self.event_type, &self.schema)?;
        Ok(SchemaChanged { event_type: self.event_type })
    }
}

/// Gives an event type's schema.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SchemasGet {
    pub event_type: String,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EventSchema {
    pub event_type: String,
    pub schema: Value,
}

impl Operation for SchemasGet {
    const NAME: &str = "schemas.get";
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = EventSchema;

    fn run(self, cx: &Context) -> Result<EventSchema> {
        Ok(EventSchema { schema: schemas::get(cx, &self.event_type)?, event_type: self.event_type })
    }
}

/// Lists the event types that have a schema.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SchemasList {}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TypesWithSchemas {
    pub event_types: Vec<String>,
}

impl Operation for SchemasList {
    const NAME: &str = "schemas.list";
    const RIGHT: Right = Right::Basic;
    const EFFECT: Effect = Effect::Reads;
    type Output = TypesWithSchemas;

    fn run(self, cx: &Context) -> Result<TypesWithSchemas> {
        Ok(TypesWithSchemas { event_types: cx.read(|db| db.types_with_schemas())? })
    }
}

/// Lets an event type have any payload again.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SchemasRemove {
    pub event_type: String,
}

impl Operation for SchemasRemove {
    const NAME: &str = "schemas.remove";
    const RIGHT: Right = Right::Admin;
    const EFFECT: Effect = Effect::Changes;
    type Output = SchemaChanged;

    fn run(self, cx: &Context) -> Result<SchemaChanged> {
        schemas::remove(cx, &self.event_type)?;
        Ok(SchemaChanged { event_type: self.event_type })
    }
}
