//! The schema of each event: the fields that `workflows::fields_of` gives it, behind its position.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value};

use super::schema::Builder;
use crate::api::EventView;
use crate::api::event::{CauseFields, EventType, GroupFields, MessageFields, NamedSchema, PersonFields, Subject};
use crate::error::Result;
use crate::gateway::events::{CHALLENGE, Challenge, GAP, Gap, SHUTDOWN, Shutdown, TICK, Tick};

pub fn add_to(builder: &mut Builder) -> Result<()> {
    add::<Challenge>(builder, CHALLENGE, "The socket has opened. It has no `seq`, and needs no answer.")?;
    add::<Tick>(builder, TICK, "The server is alive. It comes every `policy.tickIntervalMs`.")?;
    add::<Shutdown>(builder, SHUTDOWN, "The server is about to close with 1012.")?;
    let gap = "Events that were asked for are not in the log, or one cannot be read. Read the current state afresh.";
    add::<Gap>(builder, GAP, gap)?;
    for event_type in EventType::public() {
        builder.logged_event(event_type.name(), event_type.description(), |generator| pushed(event_type, generator))?;
    }
    add::<EventView>(builder, EventType::Published.name(), EventType::Published.description())
}

fn add<T: JsonSchema>(builder: &mut Builder, name: &str, about: &str) -> Result<()> {
    builder.event(name, about, SchemaGenerator::subschema_for::<T>)
}

fn pushed(event_type: EventType, generator: &mut SchemaGenerator) -> NamedSchema {
    let subject = event_type.subject();
    let without_payload = |name: &str| NamedSchema { name: name.to_owned(), schema: Schema::default() };
    let own = match subject {
        Subject::Message => NamedSchema::of::<MessageFields>(generator),
        Subject::Person => event_type.payload_schema(generator).unwrap_or_else(|| without_payload("Peer")),
        _ => event_type.payload_schema(generator).unwrap_or_else(|| without_payload("Change")),
    };

    let mut fields = Fields::default();
    let about = "Its place in the event log. Give the last one as `after` in `connect` to resume.";
    let position = json_schema!({
        "properties": { "position": { "description": about, "type": "integer" } },
        "required": ["position"],
    });
    fields.add(&position, true);
    fields.add(&own.schema, true);
    if subject != Subject::Profile {
        fields.add(&PersonFields::json_schema(generator), subject != Subject::PersonOrProfile);
    }
    if matches!(subject, Subject::Message | Subject::Person) {
        fields.add(&GroupFields::json_schema(generator), false);
    }
    if matches!(subject, Subject::Person | Subject::PersonOrProfile) {
        fields.add(&CauseFields::json_schema(generator), false);
    }

    let mut schema = json_schema!({ "type": "object", "properties": fields.properties, "required": fields.required });
    if let Some(description) = own.schema.get("description") {
        schema.insert("description".to_owned(), description.clone());
    }
    NamedSchema { name: format!("{}Event", own.name), schema }
}

#[derive(Default)]
struct Fields {
    properties: Map<String, Value>,
    required: Vec<Value>,
}

impl Fields {
    /// Adds those of a struct's fields that are not there yet. Unless `is_always_there`, all of them are optional.
    fn add(&mut self, part: &Schema, is_always_there: bool) {
        let part = part.as_value();
        for (name, field) in part["properties"].as_object().into_iter().flatten() {
            if self.properties.contains_key(name) {
                continue;
            }
            self.properties.insert(name.clone(), field.clone());
            if is_always_there && part["required"].as_array().is_some_and(|names| names.iter().any(|it| it == name)) {
                self.required.push(name.as_str().into());
            }
        }
    }
}
