//! Builds the JSON Schema, from which everything else is generated.
//!
//! Beside `$defs` it has two indexes, `x-methods` and `x-events`. A response does not name its method, so a validator
//! looks up the payload's schema there.

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::{NOTICE, pascal_case, refuse};
use crate::api::event::NamedSchema;
use crate::error::Result;
use crate::gateway::refusal::Refusal;

/// The three frames, which OpenClaw's protocol fixes.
const FRAMES: [&str; 3] = ["RequestFrame", "ResponseFrame", "EventFrame"];

pub struct Builder {
    /// For what clients send, where a field with a default may be left out.
    incoming: SchemaGenerator,
    outgoing: SchemaGenerator,
    definitions: Map<String, Value>,
    methods: Map<String, Value>,
    events: Map<String, Value>,
}

impl Builder {
    pub fn new() -> Self {
        Self {
            incoming: SchemaSettings::draft2020_12().for_deserialize().into_generator(),
            outgoing: SchemaSettings::draft2020_12().for_serialize().into_generator(),
            definitions: Map::new(),
            methods: Map::new(),
            events: Map::new(),
        }
    }

    pub fn method(
        &mut self,
        name: &str,
        scope: Option<&str>,
        params: impl FnOnce(&mut SchemaGenerator) -> Schema,
        payload: impl FnOnce(&mut SchemaGenerator) -> Schema,
    ) -> Result<()> {
        // Params are named after their method, since a Rust name such as `List` says little outside its module.
        let params = params(&mut self.incoming).to_value();
        let params = self.define(format!("{}Params", pascal_case(name)), params)?;
        let payload = payload(&mut self.outgoing);
        let mut method = json!({ "params": params, "payload": self.named(name, "Payload", payload)? });
        if let Some(scope) = scope {
            method["scope"] = scope.into();
        }
        self.methods.insert(name.to_owned(), method);
        Ok(())
    }

    pub fn event(
        &mut self,
        name: &str,
        about: &str,
        payload: impl FnOnce(&mut SchemaGenerator) -> Schema,
    ) -> Result<()> {
        let payload = payload(&mut self.outgoing);
        let event = json!({ "description": about, "payload": self.named(name, "Event", payload)? });
        self.events.insert(name.to_owned(), event);
        Ok(())
    }

    /// An event whose payload is no Rust type, and so comes with a name.
    pub fn logged_event(
        &mut self,
        name: &str,
        about: &str,
        payload: impl FnOnce(&mut SchemaGenerator) -> NamedSchema,
    ) -> Result<()> {
        let payload = payload(&mut self.outgoing);
        let event = json!({ "description": about, "payload": self.define(payload.name, payload.schema.to_value())? });
        self.events.insert(name.to_owned(), event);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Value> {
        self.outgoing.subschema_for::<Refusal>();
        let frames: Map<String, Value> = serde_json::from_str(include_str!("frames.json"))?;
        let shared = [frames, self.incoming.take_definitions(false), self.outgoing.take_definitions(false)];
        for (name, definition) in shared.into_iter().flatten() {
            self.define(name, definition)?;
        }
        // schemars numbers the second type of a name, so a new method could rename the types that clients use.
        let mut numbered = self.definitions.keys().filter_map(|name| name.strip_suffix('2'));
        if let Some(name) = numbered.find(|name| self.definitions.contains_key(*name)) {
            return refuse(name, "two types have this name");
        }
        self.definitions.sort_keys();
        let rule = |kind: &str, key: &str, name: &str, field: &str, schema: &Value| {
            json!({
                "if": { "properties": { "type": { "const": kind }, key: { "const": name } }, "required": ["type", key] },
                "then": { "properties": { field: schema } },
            })
        };
        let requests = self.methods.iter().map(|(name, it)| rule("req", "method", name, "params", &it["params"]));
        let events = self.events.iter().map(|(name, it)| rule("event", "event", name, "payload", &it["payload"]));
        let rules: Vec<_> = requests.chain(events).collect();
        Ok(json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "$comment": NOTICE,
            "title": "A frame of the Ocean Chat gateway",
            "type": "object",
            "oneOf": FRAMES.map(reference),
            "allOf": rules,
            "x-methods": self.methods,
            "x-events": self.events,
            "$defs": self.definitions,
        }))
    }

    /// A reference to the schema, which is named after its owner if it has no name yet.
    fn named(&mut self, owner: &str, suffix: &str, schema: Schema) -> Result<Value> {
        match schema.get("$ref") {
            Some(target) => Ok(json!({ "$ref": target })),
            None => self.define(format!("{}{suffix}", pascal_case(owner)), schema.to_value()),
        }
    }

    fn define(&mut self, name: String, definition: Value) -> Result<Value> {
        let mut schema = Schema::try_from(definition)?;
        RecursiveTransform(tidy).transform(&mut schema);
        let definition = schema.to_value();
        if self.definitions.insert(name.clone(), definition.clone()).is_some_and(|other| other != definition) {
            return refuse(&name, "two types have this name, or one type reads and writes differently");
        }
        Ok(reference(&name))
    }
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

/// Absent fields are left out, never null. Formats such as `uint64` go too, since validators refuse unknown ones.
fn tidy(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    schema.shift_remove("format");
    schema.shift_remove("title");
    let mut optional = Vec::new();
    for (name, field) in schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        if field.as_object_mut().is_some_and(forbid_null) {
            optional.push(name.clone());
        }
    }
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        required.retain(|name| !optional.iter().any(|it| name == it));
    }
}

/// Returns whether null was allowed.
fn forbid_null(field: &mut Map<String, Value>) -> bool {
    field.retain(|keyword, value| keyword != "default" || !value.is_null());
    let mut was_allowed = false;
    for keyword in ["type", "enum", "anyOf"] {
        let Some(Value::Array(options)) = field.get_mut(keyword) else { continue };
        let count = options.len();
        options.retain(|it| !it.is_null() && it["type"] != "null" && (keyword, it.as_str()) != ("type", Some("null")));
        was_allowed |= options.len() < count;
        match (keyword, options.clone().as_slice()) {
            ("type", [only]) => drop(field.insert(keyword.to_owned(), only.clone())),
            ("anyOf", [Value::Object(only)]) => {
                let own = std::mem::replace(field, only.clone());
                field.extend(own.into_iter().filter(|(keyword, _)| keyword != "anyOf"));
            }
            _ => {}
        }
    }
    was_allowed
}
