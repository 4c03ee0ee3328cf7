//! What a tool is. Like an operation it is the type of its input, and its doc comments are what the model reads.

use std::sync::Arc;

use futures_util::future::BoxFuture;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::session::Session;
use super::untrusted;
use crate::error::{Error, Result};
use crate::ops::params;
use crate::profile::Context;

pub type Object = Map<String, Value>;

pub trait Tool: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &str;
    const HINT: Hint;
    type Output: Serialize + JsonSchema;

    fn run(self, call: Call) -> impl Future<Output = Result<Self::Output>> + Send;
}

/// What a host is told of a tool, so that it knows when to ask its user. It grants and refuses nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hint {
    Reads,
    /// It adds to the profile, and nobody else learns of that.
    Stores,
    /// It adds to a conversation.
    Sends,
    /// It binds the user, or ends something.
    Commits,
    /// It may read, or do any of the others.
    Anything,
}

/// One use of a tool.
pub struct Call {
    pub session: Arc<Session>,
    pub request_id: String,
}

impl Call {
    pub async fn work<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Context) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.session.work(work).await
    }
}

/// A tool in the list.
pub struct Entry {
    pub name: &'static str,
    pub hint: Hint,
    /// The tool's description, and the schema of its input.
    pub input: fn() -> (String, Object),
    pub output: fn() -> Object,
    pub call: fn(Call, Object) -> BoxFuture<'static, Result<Value>>,
}

pub const fn entry<T: Tool>() -> Entry {
    Entry {
        name: T::NAME,
        hint: T::HINT,
        input: || described_schema(T::json_schema),
        output: || or_a_failure(described_schema(T::Output::json_schema).1),
        call: |call, arguments| Box::pin(run::<T>(call, arguments)),
    }
}

async fn run<T: Tool>(call: Call, arguments: Object) -> Result<Value> {
    let tool = params::read::<T>(&arguments)?;
    let mut output = serde_json::to_value(tool.run(call).await?)?;
    untrusted::clean(&mut output);
    Ok(output)
}

/// A type's description, and its schema in one piece, since not every host follows a reference.
pub fn described_schema(of: fn(&mut SchemaGenerator) -> Schema) -> (String, Object) {
    let mut generator = SchemaSettings::draft2020_12().with(|it| it.inline_subschemas = true).into_generator();
    let mut schema = of(&mut generator);
    let definitions = generator.take_definitions(false);
    if !definitions.is_empty() {
        schema.insert("$defs".into(), definitions.into());
    }
    schemars::transform::Transform::transform(&mut RecursiveTransform(tidy), &mut schema);
    let mut schema = std::mem::take(schema.ensure_object());
    schema.entry("properties").or_insert_with(|| json!({}));
    let description = schema.shift_remove("description");
    (description.as_ref().and_then(Value::as_str).unwrap_or_default().to_owned(), schema)
}

/// Validators warn of formats such as `uint32`, and some models take no list of types. What is absent is left out.
fn tidy(schema: &mut Schema) {
    schema.remove("format");
    if let Some(Value::Array(choices)) = schema.get_mut("enum") {
        choices.retain(|choice| !choice.is_null());
    }
    if let Some([only, null]) = schema.get("type").and_then(Value::as_array).map(Vec::as_slice)
        && null == "null"
    {
        schema.insert("type".into(), only.clone());
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

/// Some clients hold a failure against the output schema too.
fn or_a_failure(mut schema: Object) -> Object {
    if let Some(required) = schema.shift_remove("required") {
        schema.insert("anyOf".into(), json!([{ "required": required }, { "required": ["error"] }]));
    }
    schema
}

/// For a field that only some of a tool's actions need.
pub fn required<T>(field: &'static str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Error::in_field(field, phrase!("method.required")))
}
